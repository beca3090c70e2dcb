"""The Compare page."""

from dataclasses import replace
from typing import NamedTuple

from upcard.reading.players import player_from_text
from upcard.report import Section
from upcard.routes.app_state import AppState
from upcard.routes.requests import request
from upcard.simulator.comparing import comparison_steps
from upcard.simulator.comparison import as_json
from upcard.simulator.money import Money
from upcard.steps import Steps
from upcard.text.comparison import Bars, Conclusion, answer, bars_of, readings


class ComparePage(NamedTuple):
    answer: Conclusion
    plots: list[Bars]
    readings: list[Section]
    best: int  # Its place in the list given.
    numbers: dict[str, object]


@request("POST", "compare")
def compare(
    app: AppState,
    tables: list[str],
    bet: str | None = None,
    count: str | None = None,
    spread: str | None = None,
    player: str = "",
    bankroll: str | None = None,
    rounds_per_hour: str = "100",
    rounds: str | None = None,
) -> Steps[ComparePage]:
    found = yield from comparison_steps(
        tables,
        app.store,
        replace(player_from_text(count, player), spread=spread),
        bet=bet,
        money=Money(bankroll, rounds_per_hour),
        rounds=rounds,
    )
    best = found.tables.index(found.best)
    return ComparePage(answer(found), bars_of(found), readings(tables), best, as_json(found))
