"""How a player counts: the flags, once for every command that takes `--count`."""

from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, cast

from typer import Option

from upcard.cli.options import COUNTING
from upcard.cli.output import complain, console, progress_bar
from upcard.cli.own_chart import say_reading, warn_of
from upcard.errors import CountError
from upcard.game.rules import Rules
from upcard.player.chart import Chart
from upcard.player.indices import IndexList
from upcard.player.player import Player
from upcard.reading.players import changed_player, read_player
from upcard.reading.spreads import spread_warning
from upcard.room.choices import Choices, GivenChart, GivenFile
from upcard.steps import finish
from upcard.storage.folder import data_folder
from upcard.storage.store import Store

FORGET = "none"  # For a chart or a spread that is remembered.

StartOption = Annotated[
    int | None,
    Option(
        "--start",
        metavar="N",
        help="An unbalanced count's running count after a shuffle.",
        rich_help_panel=COUNTING,
    ),
]
IndicesOption = Annotated[
    str | None,
    Option(
        "--indices",
        metavar="PLAYS",
        help="The index plays that you know: i18+fab4, i18, all, none, the best N, or a file.",
        rich_help_panel=COUNTING,
    ),
]
DeckEstimateOption = Annotated[
    str | None,
    Option(
        "--deck-estimate",
        metavar="STEP",
        help="How finely you judge the decks left: half, full, quarter or exact.",
        rich_help_panel=COUNTING,
    ),
]
RoundingOption = Annotated[
    str | None,
    Option(
        "--rounding",
        metavar="WAY",
        help="How you make a true count whole: floor, truncate or round.",
        rich_help_panel=COUNTING,
    ),
]
SpreadOption = Annotated[
    str | None,
    Option(
        "--spread",
        metavar="BETS",
        help="Your bets by the count: 10-80, 10,20,40 or '0:10, 2:40, 4:80'.",
        rich_help_panel=COUNTING,
    ),
]
OwnChartOption = Annotated[
    list[str] | None,
    Option(
        "--chart",
        metavar="FILE",
        help=f"Be judged by your own chart. It is remembered until you give --chart {FORGET}.",
    ),
]


def take_list(rules: Rules, aside: bool, path: str | PathLike[str], player: Player) -> IndexList:
    """`--indices FILE`, saying how it was read. With `aside`, that goes to standard error."""
    from upcard.reading.index_lists.reader import read_index_file
    from upcard.solver.playbooks import check_steps
    from upcard.text.files_read import account_of_list

    steps = check_steps(read_index_file(path), rules, player, Store(data_folder()))
    with progress_bar("Checking the index plays") as progress:
        reading, warnings = finish(steps, progress)
    for sentence in account_of_list(reading):
        console(stderr=aside).print(sentence, soft_wrap=True)
    for warning in warnings:
        complain(warning)
    return reading.indices


def take_player(
    rules: Rules,
    count: str | None,
    *,
    start: int | None = None,
    indices: str | None = None,
    deck_estimate: str | None = None,
    rounding: str | None = None,
    spread: str | None = None,
    chart: Chart | None = None,
    aside: bool = False,
) -> Player:
    """For a command that goes by its flags alone."""
    player = read_player(
        count,
        start=start,
        indices=indices,
        deck_estimate=deck_estimate,
        rounding=rounding,
        spread=spread,
        chart=chart,
        read_list=partial(take_list, rules, aside),
    )
    if player.system:
        player.system.check_table(rules)
    return player


def warn_of_spread(typed: str | None) -> None:
    """For a command with no report of its own to hold the warning."""
    if typed and (doubt := spread_warning(typed)):
        complain(doubt)


def take_changes(
    choices: Choices,
    rules: Rules,
    charts: list[str] | None,
    *,
    spread: str | None,
    **flags: Any,
) -> Choices:
    """For a command that remembers the player. A flag that is None leaves its part as it was.

    How files were read goes to standard error, which a piped game leaves to people.
    """
    player = choices.player_at(rules)
    if spread is not None and spread.lower() == FORGET:
        player, spread = replace(player, spread=None), None
    read_list = partial(take_list, rules, True)
    player = changed_player(player, spread=spread, read_list=read_list, **flags)
    if spread is not None and player.system is None:
        raise CountError("A spread follows the count: name one too, such as --count hi-lo.")
    choices = choices.with_player(player, rules)
    warn_of_spread(spread)
    return choices.with_chart(_chart(charts, rules)) if charts else choices


def _chart(paths: list[str], rules: Rules) -> GivenChart | None:
    if paths[-1].lower() == FORGET:
        return None
    from upcard.reading.charts.reader import open_charts
    from upcard.uses.own_chart import own_chart

    files = open_charts(paths)
    own = own_chart(files, rules)
    warn_of(own)
    say_reading(own, as_json=True)
    # Files are opened as bytes. Where they lay is nothing that a backup should tell.
    kept = (GivenFile(Path(name).name, cast(bytes, content)) for name, content in files)
    return GivenChart(tuple(kept))
