"""Turning what a player gives into the parts of a `player`, which other requests then take."""

from typing import NamedTuple

from upcard.analysis.own_indices import ANY_PLAY, check_steps
from upcard.app.desk import Desk
from upcard.app.requests import request
from upcard.formats.index_lists.reader import MAX_BYTES, read_index_list
from upcard.formats.players import write_plays
from upcard.formats.strategies import read_strategy
from upcard.game.rules import Rules
from upcard.steps import Steps
from upcard.text.index_reading import account_of


class OwnIndices(NamedTuple):
    indices: str
    reading: list[str]
    warnings: list[str]


@request("POST", "player/indices", upload=MAX_BYTES)
def indices(
    desk: Desk, data: bytes, rules: str = ANY_PLAY, count: str = "hi-lo"
) -> Steps[OwnIndices]:
    written = read_index_list(data, "The list")
    table, strategy = Rules.parse(rules), read_strategy(count)
    reading, warnings = yield from check_steps(written, table, strategy, desk.store)
    account = [line.strip() for line in account_of(reading)]
    return OwnIndices(write_plays(reading.indices), account, warnings)
