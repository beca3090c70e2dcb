"""Following a chart with only so many bets to spare."""

from functools import cache, lru_cache

import numpy as np

from upcard.cards.card import Points
from upcard.cards.lists import POINTS
from upcard.game.actions import Action
from upcard.game.hand_state import HandState, extra_bets, simplified, with_card
from upcard.game.legal import allowed_actions, may_surrender_early
from upcard.game.rules import Rules
from upcard.game.settle import winnings_by_ending
from upcard.player.chart import Chart, choices
from upcard.solver.hands import Ints

TENTHS = 10
"""Every payout is a whole number of tenths of the bet."""

DOUBLE_COSTS = extra_bets(HandState(), Action.DOUBLE)


class RoundPlayer:
    """Follows a chart, and remembers what each hand does."""

    def __init__(self, rules: Rules, chart: Chart) -> None:
        self.rules, self.chart = rules, chart
        self.most_spare = rules.max_hands * (1 + DOUBLE_COSTS) - 1
        """The bets that a seat can use besides its first, if it splits in full and doubles all."""
        self.plays, self.drawn = cache(self._plays), cache(self._drawn)

    def _plays(self, hand: HandState, spare: int) -> list[Action]:
        """By upcard: the chart's play among those that the spare bets cover."""
        if hand.finished:
            return [Action.STAND] * len(POINTS)
        return [self._play(hand, upcard, spare) for upcard in POINTS]

    def _play(self, hand: HandState, upcard: Points, spare: int) -> Action:
        rules, chart = self.rules, self.chart
        if may_surrender_early(rules, hand, upcard):  # It is offered before chips are asked for.
            play = chart.action(rules, hand, upcard, choices(rules, hand, upcard))
            if play is Action.SURRENDER:
                return play
        allowed = allowed_actions(rules, hand, upcard)
        covered = [action for action in allowed if extra_bets(hand, action) <= spare]
        return chart.action(rules, hand, upcard, covered) if len(covered) > 1 else Action.STAND

    def _drawn(self, hand: HandState) -> list[HandState]:
        """What each card makes of a hand."""
        return [simplified(self.rules, with_card(hand, points)) for points in POINTS]


@lru_cache(maxsize=4096)
def tenths_won(rules: Rules, hand: HandState) -> Ints:
    """By the dealer's ending."""
    return np.array([int(won * TENTHS) for won in winnings_by_ending(rules, hand)], np.intp)
