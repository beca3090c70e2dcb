"""Playing real shoes by the billion: win rates, risks of ruin and bet spreads.

Numba, Matplotlib and Dask are loaded by the calls that need them.
"""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Any, Literal, cast

from upcard.checks import Amount
from upcard.errors import SettingError
from upcard.game.bets import NO_LIMITS, Limits
from upcard.game.rules import Rules
from upcard.player.chart import Chart
from upcard.player.counting import CountingSystem
from upcard.player.spread import Spread
from upcard.reading.players import changed_player, read_player
from upcard.reading.tables import changed_table, read_table
from upcard.report import Report
from upcard.simulator.comparison import Comparison
from upcard.simulator.result import Result
from upcard.simulator.settings import USUAL_HOURS, USUAL_RISK, read_hours, read_kelly, read_risk
from upcard.simulator.trips import Trip
from upcard.uses import compare as _compare
from upcard.uses import plots as _plots
from upcard.uses import simulate as _simulate
from upcard.uses import trip as _trip
from upcard.uses.plots import plot_comparison
from upcard.uses.questions import answer_now, ask_now
from upcard.words import quoted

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


@dataclass(frozen=True, init=False)
class Money:
    """Another bankroll, pace or limits for the same rounds. What is left out stays as it was."""

    bankroll: float | None
    rounds_per_hour: float
    hours: float
    risk: float
    kelly: float | None
    limits: Limits | None
    given: dict[str, Any] = field(compare=False, repr=False)  # Those that were not left out.

    def __init__(
        self,
        bankroll: Amount | None = None,
        rounds_per_hour: Amount | None = None,
        hours: Amount | None = None,
        risk: Amount | None = None,
        kelly: Amount | None = None,
        limits: str | Sequence[int] | None = None,
    ) -> None:
        """Each may be text: `Money("10,000", risk="1%")`."""
        named = {name for name, value in locals().items() if value is not None}
        table = read_table(limits=limits, rounds_per_hour=rounds_per_hour)
        checked = {
            "bankroll": read_player(bankroll=bankroll).bankroll,
            "rounds_per_hour": float(table.pace),
            "hours": read_hours(USUAL_HOURS if hours is None else hours),
            "risk": read_risk(USUAL_RISK if risk is None else risk),
            "kelly": None if kelly is None else read_kelly(kelly),
            "limits": None if table.limits == NO_LIMITS else table.limits,
        }
        vars(self).update(checked, given={key: checked[key] for key in named & checked.keys()})


def _given_in(money: object) -> dict[str, Any]:
    if not isinstance(money, Money | None):
        raise SettingError(f"Give the bankroll as Money(10_000), not as {quoted(money)}.")
    return money.given if money else {}


def _with_money(result: Result, money: Money | None) -> Result:
    given, was = _given_in(money), result.settings
    pace, limits = given.get("rounds_per_hour"), given.get("limits")
    settings = replace(
        was,
        table=changed_table(was.table, limits=limits, rounds_per_hour=pace),
        player=changed_player(was.player, bankroll=given.get("bankroll")),
        hours=given.get("hours", was.hours),
        risk=given.get("risk", was.risk),
    )
    return replace(result, settings=settings.with_kelly(given.get("kelly")))


def simulate(
    rules: Rules | str = "casino",
    *,
    limits: str | Sequence[int] | None = None,
    others: int | None = None,
    rounds_per_hour: Amount | None = None,
    chart: Chart | None = None,
    bankroll: Amount | None = None,
    bet: Amount | None = None,
    count: CountingSystem | str | None = None,
    spread: Spread | str | int | None = None,
    plays: str | int | PathLike[str] | None = None,
    start: int | None = None,
    deck_estimate: str | None = None,
    rounding: str | None = None,
    enter: int | None = None,
    leave: int | None = None,
    risk: Amount | None = None,
    rounds: Amount | None = None,
    within: Amount | None = None,
    hours: Amount | None = None,
    kelly: Amount | None = None,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[float], None] | None = None,
    stop: threading.Event | None = None,
    so_far: Callable[[Result], None] | None = None,
) -> Result:
    """Play real shoes, in the last seat after `others` players. `plays` is `--indices`.

    `progress` is told the share that is done and `so_far` the result until then, in the calling
    thread. Once `stop` is set, that result is the answer. Other threads keep running meanwhile.
    """
    question, store = ask_now(_simulate.Question, locals() | {"indices": plays})
    settings = question.settings(workers, scheduler)
    from upcard.simulator.threads import play

    def go_on(done: float) -> bool:
        if progress:
            progress(done)
        return not (stop and stop.is_set())

    return play(settings, store, go_on, so_far)


def report(result: Result, money: Money | None = None) -> Report:
    """All that a result says."""
    return _simulate.report(_with_money(result, money))


def plot(
    result: Result,
    money: Money | None = None,
    *,
    format: str = "svg",
    only: Literal["counts", "bankroll"] | None = None,
    dark: bool = False,
) -> bytes:
    """The edge by count above a fan of bankrolls, or `only` one of them."""
    return _plots.plot(_with_money(result, money), format=format, only=only, dark=dark)


def compare(
    tables: Sequence[Rules | str],
    *,
    limits: str | Sequence[int] | None = None,
    others: int | None = None,
    rounds_per_hour: Amount | None = None,
    chart: Chart | None = None,
    bankroll: Amount | None = None,
    bet: Amount | None = None,
    count: CountingSystem | str | None = None,
    spread: Spread | str | int | None = None,
    plays: str | int | PathLike[str] | None = None,
    start: int | None = None,
    deck_estimate: str | None = None,
    rounding: str | None = None,
    enter: int | None = None,
    leave: int | None = None,
    risk: Amount | None = None,
    rounds: Amount | None = None,
    within: Amount | None = None,
    money: Money | None = None,
    seed: int = 0,
    progress: Callable[[float], None] | None = None,
) -> Comparison:
    """Put tables side by side: `compare(["strip", "2D H17 $25-$500"]).best.rules`.

    Without Numba the exact figures are there, and `missing` says what the rest needs.
    """
    said = {name: value for name, value in locals().items() if value is not None}
    given = _given_in(money) | said | {"tables": tables or [], "indices": plays}
    return cast(Comparison, answer_now(_compare, given, progress))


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
