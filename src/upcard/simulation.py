"""Playing real shoes by the billion: win rates, risks of ruin and bet spreads.

Numba, Matplotlib and Dask are loaded by the calls that need them.
"""

from collections.abc import Sequence
from typing import cast

from upcard.checks import Amount
from upcard.game.rules import Rules
from upcard.player.chart import Chart
from upcard.report import Report
from upcard.simulator.compare import compare
from upcard.simulator.comparison import Comparison
from upcard.simulator.money import Money
from upcard.simulator.result import Result
from upcard.simulator.run import simulate
from upcard.simulator.trips import Trip
from upcard.text.plots import plot, plot_comparison
from upcard.text.simulation import report
from upcard.uses import trip as _trip
from upcard.uses.questions import answer_now

__all__ = [
    "Comparison",
    "Money",
    "Report",
    "Result",
    "Trip",
    "compare",
    "plot",
    "plot_comparison",
    "report",
    "simulate",
    "trip",
]


def trip(
    rules: Rules | str = "casino",
    *,
    bankroll: Amount | None = None,
    bet: Amount | None = None,
    rounds: Amount | None = None,
    hours: Amount | None = None,
    rounds_per_hour: Amount | None = None,
    others: int | None = None,
    progression: str | None = None,
    limits: str | Sequence[int] | None = None,
    stop_win: Amount | None = None,
    stop_loss: Amount | None = None,
    chart: Chart | None = None,
    seed: int | None = None,
) -> Trip:
    """What happens on a visit of so many `rounds` or `hours`. The defaults are `upcard trip`'s."""
    return cast(Trip, answer_now(_trip, locals()))
