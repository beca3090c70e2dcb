"""Index plays: where a counter departs from basic strategy."""

from dataclasses import dataclass, field
from typing import NamedTuple

from upcard.game.actions import Action
from upcard.game.rules import Rules
from upcard.player.chart import MOST_CARDS, ROWS, Chart, Row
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


def uncounted_sizes(rules: Rules) -> tuple[int, ...]:
    """The numbers of cards at which a Charlie or a bonus is so near that the count is ignored."""
    if rules.bonuses:
        return tuple(range(3, MOST_CARDS + 1))
    return (rules.charlie - 2, rules.charlie - 1) if rules.charlie else ()


def uncounted_rows(rules: Rules, chart: Chart) -> set[Row]:
    """Those that keep to the chart at any count: an index is for a plain hand on your own bet."""
    totals = [row for row in ROWS if row.kind != "pair"]
    rows = {row._replace(cards=cards) for row in totals for cards in uncounted_sizes(rules)}
    tokens = {row._replace(part="token") for row in totals if rules.free_bets}
    return rows | tokens | {row for row in chart.rows if row.part}


QUESTIONS = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND, Action.HIT)
"""The order in which a player asks whether to take each action."""


def _hard(action: Action, *cells: tuple[int, int]) -> list[tuple[Row, int, Action]]:
    return [(Row("hard", total), upcard, action) for total, upcard in cells]


# Don Schlesinger's choices, in Blackjack Attack. Insurance is the eighteenth.
ILLUSTRIOUS_18 = (
    *_hard(Action.STAND, (16, 10), (15, 10), (16, 9), (13, 2), (13, 3)),
    *_hard(Action.STAND, (12, 2), (12, 3), (12, 4), (12, 5), (12, 6)),
    *_hard(Action.DOUBLE, (11, 11), (10, 10), (10, 11), (9, 2), (9, 7)),
    (Row("pair", 10), 5, Action.SPLIT),
    (Row("pair", 10), 6, Action.SPLIT),
)
FAB_4 = tuple(_hard(Action.SURRENDER, (14, 10), (15, 10), (15, 9), (15, 11)))


def question_of(play: IndexPlay) -> Action:
    """What a play decides: whether to surrender, split, double or stand."""
    return min(play.at_or_above, play.below, key=QUESTIONS.index)


def insurance_rank(indices: Indices) -> int:
    """How many plays are worth more than insurance."""
    return sum(worth > indices.insurance_worth for worth in indices.worths)
