"""`--chart`, for every command that takes a player's own chart."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from upcard.cli.output import complain, console
from upcard.game.rules import Rules

if TYPE_CHECKING:
    from upcard.uses.own_chart import OwnChart

SEVERAL_FILES = "Repeat it for a chart that is kept in several files."


def take_chart(paths: Sequence[str], rules: Rules, shoe: str | None = None) -> "OwnChart":
    from upcard.reading.charts.reader import open_charts
    from upcard.uses.own_chart import own_chart

    return own_chart(open_charts(paths), rules, shoe)


def say_reading(own: "OwnChart", as_json: bool) -> None:
    """Standard output is left to JSON, if there is any."""
    for sentence in own.reading:
        console(stderr=as_json).print(sentence, soft_wrap=True)


def warn_of(own: "OwnChart") -> None:
    for warning in own.warnings:
        complain(warning)
