"""A player from a command's flags, for the commands that have a view of their own."""

from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, cast

from typer import Option

from upcard.cli.output import complain, console, progress_bar
from upcard.errors import CountError
from upcard.game.rules import Rules
from upcard.player.indices import IndexList
from upcard.player.player import Player
from upcard.reading.players import changed_player
from upcard.reading.spreads import spread_warning
from upcard.room.choices import Choices, GivenChart, GivenFile
from upcard.steps import finish
from upcard.storage.folder import data_folder
from upcard.storage.store import Store

FORGET = "none"  # For a chart or a spread that is remembered.

OwnChartOption = Annotated[
    list[str] | None,
    Option(
        "--chart",
        metavar="FILE",
        help=f"Be judged by your own chart. It is remembered until you give --chart {FORGET}.",
    ),
]


def _take_list(rules: Rules, path: str | PathLike[str], player: Player) -> IndexList:
    from upcard.uses.own_files import own_indices

    with progress_bar("Checking the index plays") as progress:
        own = finish(own_indices(path, rules, player, Store(data_folder())), progress)
    _say_reading(own.reading, own.warnings)
    return own.indices


def _say_reading(reading: list[str], warnings: list[str]) -> None:
    """On standard error, which a piped game or a printed chart leaves to people."""
    for sentence in reading:
        console(stderr=True).print(sentence, soft_wrap=True)
    for warning in warnings:
        complain(warning)


def take_player(player: Player, rules: Rules, spread: str | None, **flags: Any) -> Player:
    """A flag that is None leaves its part as it was."""
    player = changed_player(player, spread=spread, read_list=partial(_take_list, rules), **flags)
    if spread is not None and player.system is None:
        raise CountError("A spread follows the count: name one too, such as --count hi-lo.")
    if spread and (doubt := spread_warning(spread)):
        complain(doubt)
    return player


def take_changes(
    choices: Choices, rules: Rules, charts: list[str] | None, *, spread: str | None, **flags: Any
) -> Choices:
    """For a command that remembers the player."""
    player = choices.player_at(rules)
    if spread is not None and spread.lower() == FORGET:
        player, spread = replace(player, spread=None), None
    choices = choices.with_player(take_player(player, rules, spread, **flags), rules)
    return choices.with_chart(_chart(charts, rules)) if charts else choices


def _chart(paths: list[str], rules: Rules) -> GivenChart | None:
    if paths[-1].lower() == FORGET:
        return None
    from upcard.reading.charts.reader import open_charts
    from upcard.uses.own_files import own_chart

    files = open_charts(paths)
    own = own_chart(files, rules)
    _say_reading(own.reading, own.warnings)
    # Files are opened as bytes. Where they lay is nothing that a backup should tell.
    kept = (GivenFile(Path(name).name, cast(bytes, content)) for name, content in files)
    return GivenChart(tuple(kept))
