"""The simulator page. One simulation runs at a time, and every tab sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from upcard.errors import IllegalActionError, SimulationError
from upcard.routes.app_state import AppState, Simulation
from upcard.routes.reports import ask_request, with_parameters
from upcard.routes.requests import Reply, request
from upcard.text.plots import as_svg
from upcard.uses.plots import panels_of, plot_of
from upcard.uses.simulate import Question, SimulationReport, headline_so_far, report


class RunUnderWay(NamedTuple):
    running: bool
    done: float
    label: str
    so_far: Sequence[Sequence[str]] = ()  # The headline, as it stands.
    doing: str = ""  # What `done` is a share of.


class FailedRun(NamedTuple):
    failure: str
    label: str
    running: bool = False


@dataclass(frozen=True, kw_only=True)
class FinishedRun(SimulationReport):
    label: str
    name: str
    stopped: bool
    plots: Sequence[str]
    running: bool = False


RunState = RunUnderWay | FailedRun | FinishedRun


@request("POST", "simulate/start")
@with_parameters(Question, label=str)
def start(app: AppState, label: str | None, **given: Any) -> RunState:
    asked = ask_request(Question, given, app.store)
    run = Simulation(asked, asked.question.settings(), label or "")
    with app.lock:
        if app.simulation and app.simulation.is_running:
            raise IllegalActionError("A simulation is running already: stop it first.")
        app.launch(run)
        app.simulation = run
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
        so_far = headline_so_far(run.so_far) if run.so_far else []
        return RunUnderWay(True, run.done, run.label, so_far, run.doing)
    if run.result is None:
        return FailedRun(run.error, run.label)
    return FinishedRun(
        **vars(run.asked.told_in(report(run.result))),
        label=run.label,
        name=run.name,
        stopped=run.result.stopped,
        plots=panels_of(run.result) if run.result.rounds else [],
    )


@request("GET", "simulate/plot")
def picture(app: AppState, name: str, only: Literal["counts", "bankroll"]) -> Reply:
    run = app.simulation
    if run is None or run.result is None or run.name != name:
        raise SimulationError("That simulation is no longer here.")
    return Reply(as_svg(plot_of(run.result, only)), "image/svg+xml")
