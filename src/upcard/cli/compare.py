"""`upcard compare`"""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from upcard.cli.options import COUNTING, CountOption, EnterOption, JsonOption, LeaveOption
from upcard.cli.output import complain, console, print_json, progress_bar
from upcard.cli.reports import check_plot_file, format_of, show_sections
from upcard.cli.strategy_options import (
    DeckEstimateOption,
    IndicesOption,
    RoundingOption,
    SpreadOption,
    StartOption,
    take_list,
)
from upcard.errors import CountError, RulesError
from upcard.files import write_file
from upcard.reading.players import read_player
from upcard.reading.table_lists import HOW_TO_PART, doubt_about, is_one_word, tables_in
from upcard.steps import finish
from upcard.storage.folder import data_folder
from upcard.storage.store import Store
from upcard.text.rules_read import notes_on

RUN = "The simulated figures"


def command(
    words: Annotated[
        list[str],
        Argument(metavar="RULES...", help="Each table in quotes: strip '6D H17 6:5' '2 decks'."),
    ],
    bet: Annotated[
        str | None, Option(metavar="CHIPS", help="For the cost an hour. Default: 10.")
    ] = None,
    rounds_per_hour: Annotated[str, Option(metavar="N", help="The tables' pace.")] = "100",
    count: CountOption = None,
    spread: SpreadOption = None,
    start: StartOption = None,
    indices: IndicesOption = None,
    no_indices: Annotated[
        bool, Option("--no-indices", help="The same as --indices none.", rich_help_panel=COUNTING)
    ] = False,
    deck_estimate: DeckEstimateOption = None,
    rounding: RoundingOption = None,
    enter: EnterOption = None,
    leave: LeaveOption = None,
    bankroll: Annotated[
        str | None,
        Option(metavar="CHIPS", help="Find its lifetime risk of ruin.", rich_help_panel=COUNTING),
    ] = None,
    risk: Annotated[
        str,
        Option(metavar="SHARE", help="Find the bankroll with this risk.", rich_help_panel=COUNTING),
    ] = "5%",
    rounds: Annotated[
        str | None, Option(metavar="N", help="At each table. Default: 3M.", rich_help_panel=RUN)
    ] = None,
    within: Annotated[
        str | None,
        Option(metavar="ERROR", help="Instead, play to an error: 0.002%.", rich_help_panel=RUN),
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="For other shoes.", rich_help_panel=RUN)] = 0,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the wins an hour, as .svg, .png or .pdf.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Put tables side by side: which is best, by how much, and why."""
    from upcard.simulator import comparison
    from upcard.simulator.comparing import comparison_steps, read_tables
    from upcard.simulator.money import Money
    from upcard.text.comparison import answer, readings
    from upcard.text.plots import plot_comparison

    typed = tables_in(words)
    try:
        tables = read_tables(typed)
    except RulesError as error:
        if len(words) > 1 and typed == words and any(map(is_one_word, words)):
            raise RulesError(f"{error} {HOW_TO_PART}") from None
        raise
    if plot:
        check_plot_file(plot)
    if no_indices and indices is not None:
        raise CountError("Give either --indices or --no-indices.")
    indices = "none" if no_indices else indices
    strategy = read_player(
        count,
        start=start,
        indices=indices,
        deck_estimate=deck_estimate,
        rounding=rounding,
        spread=spread,
        read_list=partial(take_list, tables[0], as_json),
    )
    steps = comparison_steps(
        tables,
        Store(data_folder()),
        strategy,
        bet=bet,
        enter=enter,
        leave=leave,
        money=Money(bankroll, rounds_per_hour, risk=risk),
        rounds=rounds,
        within=within,
        seed=seed,
    )
    with progress_bar("Comparing") as progress:
        found = finish(steps, progress)
    if as_json:
        print_json(comparison.as_json(found))
        for note in (note for text in typed for note in notes_on(text)):
            print(note, file=sys.stderr)
    else:
        worded = answer(found)
        console().print(worded.verdict, style="bold")
        for doubt in worded.doubts:
            console().print(doubt, style="bold yellow")
        show_sections([*worded.sections, *worded.differences, *readings(typed)])
    if split := doubt_about(words):
        complain(split)
    if plot:
        write_file(plot, plot_comparison(found, format=format_of(plot)))
