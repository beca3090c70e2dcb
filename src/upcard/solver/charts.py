"""A chart played exactly: the hands that it reaches, and what it returns."""

from functools import cached_property

import numpy as np

from upcard.cards.lists import POINTS
from upcard.game.actions import PLAYING_ACTIONS
from upcard.game.rules import Rules
from upcard.player.chart import Chart, check_chart, choices
from upcard.solver.hands import DEALS, HANDS, PAIRS, RANKS, TWO_CARDS, Floats, Ints
from upcard.solver.running_out import check_round
from upcard.solver.shoes import Shoe, read_shoe
from upcard.solver.solution import Solution
from upcard.solver.splits import Splits, allowed_lines, follow
from upcard.solver.tables import HIT, SPLIT, naturals, states
from upcard.solver.top import solved_off_the_top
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
