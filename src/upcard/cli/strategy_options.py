"""How a player counts: the flags, once for every command that takes `--count`."""

from functools import partial
from os import PathLike
from typing import Annotated, NamedTuple

from typer import Option

from upcard.cli.options import COUNTING
from upcard.cli.output import complain, console, progress_bar
from upcard.cli.own_chart import say_reading, take_chart, warn_of
from upcard.errors import CountError
from upcard.game.rules import Rules
from upcard.player.chart import Chart
from upcard.player.indices import IndexList
from upcard.player.player import Player
from upcard.reading.players import read_player
from upcard.reading.spreads import spread_warning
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


class Changes(NamedTuple):
    """The flags of a command that remembers the player. None leaves a part as it was."""

    system: str | None
    start: int | None
    indices: str | None
    deck_estimate: str | None
    rounding: str | None
    spread: str | None
    charts: list[str] | None

    @property
    def touch_the_count(self) -> bool:
        return any(given is not None for given in self[:-1])

    def made_to(self, before: Player, rules: Rules) -> Player:
        """How files were read goes to standard error, which a piped game leaves to people."""
        count = before.system if self.system is None else self.system
        kept = before.counting(read_player(count, start=self.start).system)
        spread = kept.spread if self.spread is None else self.spread
        if spread is not None and spread.lower() == FORGET:
            spread = None
        if spread is not None and kept.system is None:
            raise CountError("A spread follows the count: name one too, such as --count hi-lo.")
        player = read_player(
            kept.system,
            indices=kept.plays if self.indices is None else self.indices,
            deck_estimate=kept.deck_estimate if self.deck_estimate is None else self.deck_estimate,
            rounding=kept.rounding if self.rounding is None else self.rounding,
            spread=spread,
            chart=_chart(self.charts, rules) if self.charts else kept.chart,
            read_list=partial(take_list, rules, True),
        )
        warn_of_spread(self.spread)
        return player


def _chart(paths: list[str], rules: Rules) -> Chart | None:
    if paths[-1].lower() == FORGET:
        return None
    own = take_chart(paths, rules)
    warn_of(own)
    say_reading(own, as_json=True)
    return own.chart
