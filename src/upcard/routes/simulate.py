"""The simulator page. One simulation runs at a time, and every tab sees it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from upcard.errors import IllegalActionError, SimulationError
from upcard.reading.charts.reader import parse_chart
from upcard.reading.players import player_from_text
from upcard.report import Section
from upcard.routes.app_state import AppState, Simulation
from upcard.routes.requests import Reply, request
from upcard.simulator.figures import figures_of
from upcard.simulator.money import Money
from upcard.simulator.result import Result
from upcard.simulator.settings import check
from upcard.text.plots import panels_of, plot
from upcard.text.rules import rules_name
from upcard.text.simulation import headline, report

# Matplotlib styles its drawings inline.
_PICTURE_POLICY = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}


class RunUnderWay(NamedTuple):
    running: bool
    done: float
    label: str
    so_far: Sequence[Sequence[str]] = ()  # The headline, as it stands.


class FailedRun(NamedTuple):
    failure: str
    label: str
    running: bool = False


class FinishedRun(NamedTuple):
    name: str
    rules: str
    stopped: bool
    headline: Sequence[Sequence[str]]
    sections: Sequence[Section]
    warnings: Sequence[str]
    plots: Sequence[str]
    suggested_spread: str | None  # With a bankroll, one that fits it. Never the one played.
    label: str
    running: bool = False


RunState = RunUnderWay | FailedRun | FinishedRun


@request("POST", "simulate/start")
def start(
    app: AppState,
    rules: str,
    rounds: str,
    seed: int | None = None,
    chart: bytes | None = None,
    count: str | None = None,
    spread: str | None = None,
    others: int = 0,
    indices: bool = True,
    bankroll: str | None = None,
    rounds_per_hour: str = "100",
    hours: str = "20",
    risk: str = "5%",
    label: str = "",
    player: str = "",
    enter: int | None = None,
    leave: int | None = None,
    kelly: str | None = None,
    limits: str | None = None,
) -> RunState:
    """All as typed. What is left blank is None."""
    money = Money(bankroll, rounds_per_hour, hours, risk, kelly, limits)
    own = None if chart is None else parse_chart(chart, rules)
    strategy = player_from_text(count, player if count else None)
    strategy = replace(strategy, chart=own or strategy.chart)
    if spread is not None:
        strategy = replace(strategy, spread=spread)
    settings = check(
        rules,
        strategy,
        rounds=rounds,
        seed=seed,
        others=others,
        indices=indices,
        enter=enter,
        leave=leave,
    )
    money.check_for(settings)
    with app.lock:
        if app.simulation and app.simulation.is_running:
            raise IllegalActionError("A simulation is running already: stop it first.")
        app.simulation = Simulation(settings, money, label)
        app.launch(app.simulation)
    return look(app)


@request("POST", "simulate/stop")
def stop(app: AppState) -> RunState:
    if app.simulation:
        app.simulation.should_stop = True
    return look(app)


@request("GET", "simulate")
def look(app: AppState) -> RunState:
    run = app.simulation
    if run is None:
        return RunUnderWay(False, 0, "")
    if run.is_running:
        so_far = headline(run.so_far, run.money, under_way=True) if run.so_far else []
        return RunUnderWay(True, run.done, run.label, so_far)
    if run.result is None:
        return FailedRun(run.error, run.label)
    worded = report(run.result, run.money)
    return FinishedRun(
        run.name,
        rules_name(run.result.rules),
        run.result.stopped,
        headline(run.result, run.money),
        worded.sections,
        worded.warnings,
        panels_of(run.result) if run.result.rounds else [],
        _suggested_spread(run.result, run.money),
        run.label,
    )


@request("GET", "simulate/plot")
def picture(app: AppState, name: str, only: Literal["counts", "bankroll"]) -> Reply:
    run = app.simulation
    if run is None or run.result is None or run.name != name:
        raise SimulationError("That simulation is no longer here.")
    drawn = plot(run.result, run.money, only=only, dark=True)
    return Reply(drawn, "image/svg+xml", _PICTURE_POLICY)


def _suggested_spread(result: Result, money: Money) -> str | None:
    best = figures_of(result, money).advised if result.rounds else None
    return best.spread if best and best.spread != str(result.settings.spread) else None
