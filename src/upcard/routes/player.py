"""Turning what a player gives into the parts of a `player`, which other requests then take."""

from typing import NamedTuple

from upcard.game.rules import Rules
from upcard.reading.index_lists.reader import MAX_BYTES, read_index_list
from upcard.reading.players import read_player, write_plays
from upcard.routes.app_state import AppState
from upcard.routes.requests import request
from upcard.solver.playbooks import ANY_PLAY, check_steps
from upcard.steps import Steps
from upcard.text.files_read import account_of_list


class OwnIndices(NamedTuple):
    indices: str
    reading: list[str]
    warnings: list[str]


@request("POST", "player/indices", upload=MAX_BYTES)
def indices(
    app: AppState, data: bytes, rules: str = ANY_PLAY, count: str = "hi-lo"
) -> Steps[OwnIndices]:
    written = read_index_list(data, "The list")
    table, player = Rules.parse(rules), read_player(count)
    reading, warnings = yield from check_steps(written, table, player, app.store)
    account = [line.strip() for line in account_of_list(reading)]
    return OwnIndices(write_plays(reading.indices), account, warnings)
