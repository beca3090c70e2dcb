"""Entering a shoe at one count, and leaving it at another."""

from typing import NamedTuple

from upcard.player.spread import MAX_COUNT

WATCHED = MAX_COUNT + 1
"""In place of a count, for the rounds that are watched before entering."""


class Wonging(NamedTuple):
    """By default, every shoe is played from its first round to its last."""

    enter: int | None = None  # Watch each shoe until the count is this or more.
    leave: int | None = None  # Once in, take a fresh shoe when the count is below this.
