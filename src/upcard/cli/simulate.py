"""`upcard simulate`"""

import logging
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Exit

from upcard.cli.output import complain, progress_bar
from upcard.cli.reports import ask_flags, check_plot_file, format_of, print_report, with_options
from upcard.files import write_file
from upcard.simulator.result import BrokenOffError
from upcard.storage.folder import data_folder
from upcard.storage.store import Store
from upcard.uses import plots
from upcard.uses.parts import Part
from upcard.uses.simulate import LENGTH, Question, report


@dataclass(frozen=True)
class Flags(Question):
    __doc__ = Question.__doc__

    workers: Annotated[int | None, Part("Threads to use. Default: all cores.", group=LENGTH)] = None
    scheduler: Annotated[str | None, Part("Run on this Dask cluster.", "ADDRESS", group=LENGTH)] = (
        None
    )


def _simulate(as_json: bool, plot: Path | None, **given: Any) -> None:
    if plot:
        check_plot_file(plot)
    store = Store(data_folder())
    asked = ask_flags(Flags, given, store)
    flags = asked.question
    settings = flags.settings(flags.workers, flags.scheduler)
    if flags.scheduler:
        logging.disable(logging.ERROR)  # Dask logs a traceback for what is refused in a line.
    for warning in asked.warnings:  # Before a long run, which a misreading would waste.
        complain(warning)
    from upcard.simulator.threads import play

    with _stop_on_ctrl_c() as stop, progress_bar("Simulating") as progress:

        def go_on(done: float) -> bool:
            progress(done)
            return not stop.is_set()

        try:
            result, failure = play(settings, store, go_on), None
        except BrokenOffError as error:
            result, failure = error.result, error
    print_report(asked._replace(warnings=[]), report(result), as_json)
    if plot and result.rounds:
        write_file(plot, plots.plot(result, format=format_of(plot)))
    if failure:
        raise failure
    if result.stopped:
        raise Exit(130)


command = with_options(_simulate, Flags, has_plot=True)


@contextmanager
def _stop_on_ctrl_c() -> Iterator[threading.Event]:
    """The first Ctrl-C sets the event. A second one interrupts as usual."""
    stop = threading.Event()

    def ask_to_stop(*_: object) -> None:
        signal.signal(signal.SIGINT, usual)
        stop.set()

    usual = signal.signal(signal.SIGINT, ask_to_stop)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, usual)
