"""`upcard simulate`"""

import logging
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Exit, Option

from upcard.cli.options import (
    COUNTING,
    CountOption,
    EnterOption,
    JsonOption,
    LeaveOption,
    RulesOption,
)
from upcard.cli.output import console, name_rules, print_json, progress_bar
from upcard.cli.own_chart import SEVERAL_FILES, say_reading, take_chart, warn_of
from upcard.cli.reports import check_plot_file, format_of, show_sections
from upcard.cli.strategy_options import (
    DeckEstimateOption,
    IndicesOption,
    RoundingOption,
    StartOption,
    take_player,
)
from upcard.files import write_file
from upcard.game.rules import Rules
from upcard.storage.folder import data_folder
from upcard.storage.store import Store

if TYPE_CHECKING:
    from upcard.simulation import Report

MONEY, EXPERTS = "Money", "For experts"


def command(
    context: Context,
    rules: RulesOption = "casino",
    rounds: Annotated[
        str, Option(metavar="N", help="How many rounds, such as 1e9 or 500M.")
    ] = "1e8",
    count: CountOption = None,
    spread: Annotated[
        str | None,
        Option(
            "--spread",
            "--bet",
            metavar="BETS",
            help="Chips: 10, or by the count: 10-80, '<0:out, 0:10, 2:40, 4:2x60'. Default: 1.",
            rich_help_panel=COUNTING,
        ),
    ] = None,
    indices: IndicesOption = None,
    no_indices: Annotated[bool, Option("--no-indices", hidden=True)] = False,  # --indices none
    deck_estimate: DeckEstimateOption = None,
    rounding: RoundingOption = None,
    start: StartOption = None,
    enter: EnterOption = None,
    leave: LeaveOption = None,
    chart: Annotated[
        list[str] | None,
        Option(metavar="FILE", help=f"Play this chart, not basic strategy. {SEVERAL_FILES}"),
    ] = None,
    others: Annotated[int, Option(metavar="N", help="Other players at the table, up to 6.")] = 0,
    bankroll: Annotated[
        str | None,
        Option(metavar="CHIPS", help="In the same chips as the bets.", rich_help_panel=MONEY),
    ] = None,
    kelly: Annotated[
        str | None,
        Option(
            metavar="SHARE",
            help="Suggest bets at this share of Kelly. Default: 0.5.",
            rich_help_panel=MONEY,
        ),
    ] = None,
    limits: Annotated[
        str | None,
        Option(metavar="MIN-MAX", help="The table's, for those bets.", rich_help_panel=MONEY),
    ] = None,
    rounds_per_hour: Annotated[
        str, Option(metavar="N", help="The table's pace.", rich_help_panel=MONEY)
    ] = "100",
    hours: Annotated[
        str, Option(metavar="N", help="The length of a trip.", rich_help_panel=MONEY)
    ] = "20",
    risk: Annotated[
        str,
        Option(
            metavar="SHARE",
            help="Find the bankroll with this lifetime risk of ruin.",
            rich_help_panel=MONEY,
        ),
    ] = "5%",
    within: Annotated[
        str | None,
        Option(
            metavar="ERROR",
            help="In place of --rounds, play to an error: 0.002%.",
            rich_help_panel=EXPERTS,
        ),
    ] = None,
    seed: Annotated[
        int | None,
        Option(metavar="N", help="The same seed gives the same figures.", rich_help_panel=EXPERTS),
    ] = None,
    workers: Annotated[
        int | None,
        Option(metavar="N", help="Threads. Without it, one a core.", rich_help_panel=EXPERTS),
    ] = None,
    scheduler: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="Run on this Dask cluster.", rich_help_panel=EXPERTS),
    ] = None,
    plot: Annotated[
        Path | None,
        Option(metavar="FILE", help="Draw edges and bankrolls, as .svg, .png or .pdf."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Play real shoes: win rate, risk of ruin and bet spreads. Ctrl-C reports what it has.

    The cut card is part of the rules: --rules '6D S17 80%'.
    """
    from upcard import simulation
    from upcard.simulator.result import BrokenOffError
    from upcard.simulator.run import play
    from upcard.simulator.settings import check

    money = simulation.Money(bankroll, rounds_per_hour, hours, risk, kelly, limits)
    if plot:
        check_plot_file(plot)
    if scheduler:
        logging.disable(logging.ERROR)  # Dask logs a traceback for what is refused in a line.
    table = Rules.parse(rules)
    own = take_chart(chart, table) if chart else None
    player = take_player(
        table,
        count,
        start=start,
        indices=indices,
        deck_estimate=deck_estimate,
        rounding=rounding,
        spread=spread,
        chart=own.chart if own else None,
        aside=as_json,
    )
    settings = check(
        table,
        player,
        rounds=rounds if within is None or _was_typed(context, "rounds") else None,
        within=within,
        seed=seed,
        workers=workers,
        others=others,
        indices=not no_indices,
        enter=enter,
        leave=leave,
        scheduler=scheduler,
    )
    money.check_for(settings)
    if own:
        warn_of(own)  # Before a long run, which a misreading would waste.
    with _stop_on_ctrl_c() as stop, progress_bar("Simulating") as progress:

        def go_on(done: float) -> bool:
            progress(done)
            return not stop.is_set()

        try:
            result, failure = play(settings, Store(data_folder()), go_on), None
        except BrokenOffError as error:
            result, failure = error.result, error
    report = simulation.report(result, money)
    if not as_json:
        name_rules(result.rules)
    if own:
        say_reading(own, as_json)
    if as_json:
        print_json(report.numbers)
    else:
        _show(report)
    if plot and result.rounds:
        write_file(plot, simulation.plot(result, money, format=format_of(plot)))
    if failure:
        raise failure
    if result.stopped:
        raise Exit(130)


def _was_typed(context: Context, option: str) -> bool:
    source = context.get_parameter_source(option)
    return source is not None and source.name == "COMMANDLINE"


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


def _show(report: "Report") -> None:
    show_sections(report.sections)
    for warning in report.warnings:
        console().print()
        console().print(warning, style="bold yellow")
