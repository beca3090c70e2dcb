"""A chart played exactly: what it returns, and the hands that it brings to each cell."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from upcard.cards.card import Points
from upcard.cards.lists import POINTS
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.hand_state import is_charlie
from upcard.game.rules import Rules
from upcard.model.hands import ACE, DEALS, HANDS, PAIRS, RANKS, SIZE, TWO_CARDS, Floats, Ints
from upcard.player.chart import (
    UPCARDS,
    Chart,
    Row,
    action_of,
    check_chart,
    choices,
    exact_row_of,
    total_of,
)
from upcard.solver.perfect import solved_off_the_top
from upcard.solver.running_out import check_round
from upcard.solver.shoes import Shoe, read_shoe
from upcard.solver.solution import Solution
from upcard.solver.splits import Splits, allowed_lines, follow
from upcard.solver.tables import HIT, SPLIT, naturals, states
from upcard.solver.walk import Held, Walk


def chart_value(chart: Chart, rules: Rules | str = "casino", *, shoe: Shoe | None = None) -> float:
    """A round's exact return per unit of the first bet, for a player who follows the chart."""
    check_chart(chart)
    return ChartPlay(solution_for(Rules.parse(rules), shoe), chart).value()


def solution_for(rules: Rules, shoe: Shoe | None) -> Solution:
    if shoe is None:
        return solved_off_the_top(rules)
    counts = read_shoe(shoe, rules)
    check_round(rules, counts)
    return Solution(rules, counts)


def first_hands(solution: Solution) -> Held:
    """The two-card hands that are played, in a line for each column."""
    played = ~naturals(solution.rules)[TWO_CARDS]
    columns, hands = np.nonzero(np.tile(played, (len(solution.upcards), 1)))
    return Held(columns, TWO_CARDS[hands], DEALS[hands])


class ChartPlay:
    """One chart against one shoe, for all ten upcards."""

    def __init__(self, solution: Solution, chart: Chart) -> None:
        self.solution, self.chart = solution, chart
        self.plays = self._plays(1, False)
        """By hand and upcard: the chart's action, before any split."""

    @cached_property
    def splits(self) -> Splits | None:
        """The hands of every split that the rules allow, whether or not the chart makes it."""
        lines, most = allowed_lines(self.solution), self.solution.rules.max_hands
        if not lines:
            return None
        return follow(self.solution, lines, self._plays(most, False), self._plays(most, True))

    @cached_property
    def values(self) -> Floats:
        """By action, hand and upcard: the weighted value, if the chart is followed afterwards."""
        values = self.solution.values.copy()
        values[HIT] = self.solution.hit(self.solution.legal(), self.plays)
        if self.splits:
            values[SPLIT, PAIRS] = self.splits.values()
        return values

    def value(self) -> float:
        chosen = np.take_along_axis(self.values[:, TWO_CARDS], self.plays[None, TWO_CARDS], 0)
        return self.solution.round_value(chosen[0])

    def orders(self) -> Floats:
        """By hand and upcard: in how many orders the chart comes to it without splitting."""
        reached = Walk(first_hands(self.solution), lambda up, hand: self.plays[hand, up]).reached
        orders = np.zeros((HANDS, len(RANKS)))
        orders[reached.hand, reached.line] = reached.orders
        return orders

    def _plays(self, hands: int, split_ace: bool) -> Ints:
        rules = self.solution.rules
        by_kind = [
            [
                PLAYING_ACTIONS.index(
                    self.chart.action(rules, hand, upcard, choices(rules, hand, upcard))
                )
                for hand in states(rules, hands, split_ace)
            ]
            for upcard in POINTS
        ]
        return np.array(by_kind).T.take(self.solution.kind, axis=0)


Place = tuple[Row, Points]
"""A cell's row and upcard."""

_SELDOM = 1e-9  # The weight of hands that are never reached: enough to fill a cell, and no more.


class Group(NamedTuple):
    """The hands of one cell that have the same choices."""

    allowed: tuple[Action, ...]
    values: dict[Action, float]  # Weighted by `chance`.
    chance: float
    frequency: float  # How often a round has one of them to decide.

    def worth(self, code: str) -> float:
        return self.values[action_of(code, self.allowed)]


def reached_groups(play: ChartPlay, values: Floats, seldom: float = 0) -> dict[Place, list[Group]]:
    """`values` are by action, hand and upcard. Every hand is reached at least `seldom` times."""
    solution, rules = play.solution, play.solution.rules
    values = values + solution.lost_to_peek * solution.early
    chances = np.where(solution.early, solution.dealt, solution.played)
    in_order = np.argsort(solution.kind, kind="stable")
    kind_starts = np.searchsorted(solution.kind[in_order], range(len(states(rules))))
    groups = defaultdict(list)
    for hands, split_ace, orders, priced in _situations(play):
        unsplit = (SIZE[:, None] >= 2) & (hands == 1)
        weights = orders * priced + seldom * unsplit
        asked = np.where(unsplit & (SIZE[:, None] == 2), chances, solution.played)
        by_hand = np.stack([*values * weights, chances * weights, asked * orders])
        sums = np.add.reduceat(by_hand.take(in_order, axis=1), kind_starts, axis=1)
        for upcard, by_kind in zip(POINTS, sums.T.tolist(), strict=True):
            kinds = zip(states(rules, hands, split_ace), by_kind, strict=True)
            for hand, (*worth, chance, frequency) in kinds:
                if not (chance or frequency) or is_charlie(rules, hand):
                    continue
                allowed = choices(rules, hand, upcard)
                if hands == 1 or len(allowed) > 1:
                    worths = dict(zip(PLAYING_ACTIONS, worth, strict=True))
                    group = Group(allowed, worths, chance, frequency if len(allowed) > 1 else 0.0)
                    groups[exact_row_of(rules, hand, Action.SPLIT in allowed), upcard].append(group)
    return groups


def all_groups(play: ChartPlay, values: Floats) -> dict[Place, list[Group]]:
    """The same for a full shoe, with something in every total's cell, reached or not."""
    groups = reached_groups(play, values, _SELDOM)
    # Only a pair that cannot be split again comes to hard 4 or soft 12, and perhaps none does.
    for pair in (Row("pair", 2), Row("pair", 11)):
        for upcard in UPCARDS:
            if (total_of(pair), upcard) not in groups:
                unsplit = groups[pair, upcard][0]
                stand_in = Group((Action.HIT, Action.STAND), unsplit.values, unsplit.chance, 0.0)
                groups[total_of(pair), upcard] = [stand_in]
    # At a Charlie table, a total that takes three cards has only rows by number of cards.
    for (row, upcard), found in list(groups.items()):
        if row.cards == 3 and (row.of_any_cards, upcard) not in groups:
            groups[row.of_any_cards, upcard] = [group._replace(frequency=0.0) for group in found]
    return groups


def _situations(play: ChartPlay) -> Iterator[tuple[int, bool, Floats, bool]]:
    """The seat's hands, whether aces were split, the orders that reach each hand, and if priced.

    A split hand counts as the number of orders that would make the same cards as likely unsplit. A
    resplit is not priced, since the value of the first split includes it.
    """
    yield 1, False, play.orders(), True
    if not (splits := play.splits):
        return
    (line, hand, _), played = splits.walk.reached, play.solution.played
    pair, upcard = splits.pair[line], splits.column[line]
    chance = splits.reached() * (play.plays[PAIRS[pair], upcard] == SPLIT)
    for hands, resplit in ((2, True), (play.solution.rules.max_hands, False)):
        for split_ace in (False, True):
            here = ((splits.walk.actions == SPLIT) == resplit) & ((pair == ACE) == split_ace)
            orders = np.zeros((HANDS, len(RANKS)))
            np.add.at(orders, (hand[here], upcard[here]), chance[here])
            np.divide(orders, played, out=orders, where=played > 0)
            yield hands, split_ace, orders, not resplit
