"""Entering a shoe at one count, and leaving it at another."""

from typing import NamedTuple

from upcard.checks import whole_number
from upcard.errors import SimulationError
from upcard.game.rules import Rules
from upcard.player.counting import CountingSystem, count_text
from upcard.player.spread import MAX_COUNT

WATCHED = MAX_COUNT + 1
"""In place of a count, for the rounds that are watched before entering."""


class Wonging(NamedTuple):
    """By default, every shoe is played from its first round to its last."""

    enter: int | None = None  # Watch each shoe until the count is this or more.
    leave: int | None = None  # Once in, take a fresh shoe when the count is below this.


def check_wonging(
    rules: Rules, system: CountingSystem | None, enter: int | None, leave: int | None
) -> Wonging:
    if system is None:
        if enter is not None or leave is not None:
            raise SimulationError("Entering and leaving go by a count: name one, such as hi-lo.")
        return Wonging()
    if enter is not None:
        enter = whole_number(enter, "The count to enter at", -MAX_COUNT, MAX_COUNT)
    if leave is not None:
        leave = whole_number(leave, "The count to leave below", -MAX_COUNT, MAX_COUNT)
        first = system.start_at(rules) if enter is None else enter
        if leave > first:
            raise SimulationError(
                f"You would leave below {count_text(leave)} as soon as you sat down at "
                f"{count_text(first)}. Leave at a lower count, or enter at a higher one."
            )
    return Wonging(enter, leave)
