"""Turning what a player gives into the parts of a `player`, which other requests then take."""

from upcard.game.rules import Rules
from upcard.reading.index_lists.reader import MAX_BYTES
from upcard.reading.players import read_player, write_plays
from upcard.routes.app_state import AppState
from upcard.routes.requests import request
from upcard.solver.playbooks import ANY_PLAY
from upcard.steps import Steps
from upcard.uses.own_files import own_indices


@request("POST", "player/indices", upload=MAX_BYTES)
def indices(
    app: AppState, data: bytes, rules: str = ANY_PLAY, count: str = "hi-lo"
) -> Steps[dict[str, object]]:
    own = yield from own_indices(data, Rules.parse(rules), read_player(count), app.store)
    reading = [line.strip() for line in own.reading]
    return {"indices": write_plays(own.indices), "reading": reading, "warnings": own.warnings}
