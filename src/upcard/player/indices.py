"""Index plays: where a counter departs from basic strategy."""

from dataclasses import dataclass, field
from typing import NamedTuple

from upcard.game.actions import Action
from upcard.game.rules import Rules
from upcard.player.chart import Chart, Row
from upcard.player.counting import CountingSystem, Rounding
from upcard.player.spread import Climb

USUAL_SPREAD = "1-8"  # The bets by which a play's worth is weighed.


class IndexPlay(NamedTuple):
    """Two actions for one cell, and the count at which the better one changes."""

    row: Row
    upcard: int
    true_count: int  # For an unbalanced system, a running count.
    at_or_above: Action
    below: Action


class IndexList(NamedTuple):
    """What a counter learns by heart."""

    plays: tuple[IndexPlay, ...] = ()
    insurance: int | None = None  # Insure at or above this count. None: never.


@dataclass(frozen=True)
class Indices:
    """All of one system's plays for one table, as solved."""

    system: CountingSystem
    rounding: Rounding
    plays: tuple[IndexPlay, ...]  # The most valuable first.
    worths: tuple[float, ...]  # What each gains in a round, in the usual spread's least bets.
    insurance: int | None
    insurance_worth: float
    counts: range  # Beyond this range, a count is played as the nearest one in it.
    charts: tuple[Chart, ...] = field(hash=False)  # For each count, with the plays applied.
    true_counts: range  # Those that were solved. For a balanced system they are the counts.
    gains: tuple[float, ...]  # For each true count, a round's return less that at zero.
    climb: Climb

    def chart_at(self, count: int) -> Chart:
        return self.charts[place_in(self.counts, count)]

    def gain_at(self, true_count: float) -> float:
        """For an exact count, which may lie between two of those that were solved."""
        whole, part = divmod(true_count, 1)
        below, above = (self.gains[place_in(self.true_counts, int(whole) + n)] for n in (0, 1))
        return below + part * (above - below)


def place_in(counts: range, count: int) -> int:
    """Of a count, or of the nearest one that is there."""
    return min(max(count - counts.start, 0), len(counts) - 1)


def close_to_charlie(rules: Rules) -> tuple[int, ...]:
    """The numbers of cards at which a hand keeps to its chart, whatever the count."""
    return (rules.charlie - 2, rules.charlie - 1) if rules.charlie else ()
