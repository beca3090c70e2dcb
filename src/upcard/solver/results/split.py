"""The results of a split, nearly exactly.

The solver has a split's exact average, but not how its hands win and lose together. Here they meet
one dealer, and draw from a shoe that lacks only the upcard and the cards that were split.
"""

from functools import cache

import numpy as np

from upcard.cards.lists import POINTS, full_shoe
from upcard.game.actions import Action
from upcard.game.hand_state import (
    TAKES_A_CARD,
    HandState,
    after,
    extra_bets,
    simplified,
    split_hand,
    with_card,
)
from upcard.game.settle import DEALER_ENDINGS
from upcard.solver.hands import RANKS, Floats, Rank
from upcard.solver.results.spare import DOUBLE_COSTS, TENTHS, RoundPlayer, tenths_won

_ENDINGS = np.arange(len(DEALER_ENDINGS))
_MOST = 1 + DOUBLE_COSTS  # The bets that one hand can win or lose.


class SplitPair:
    """Chances are by upcard, the dealer's ending, and whole bets won, with 0 in the middle."""

    def __init__(self, player: RoundPlayer, pair: Rank) -> None:
        self.player, self.rules, self.pair = player, player.rules, pair
        self.reach = player.most_spare + 1
        results = np.arange(2 * self.reach + 1)
        self._less_won = (results[:, None] - np.arange(-_MOST, _MOST + 1)) % len(results)
        """By the seat's result and one hand's: what the other hands must win."""
        self._chances = cache(self._card_chances)
        self._seat, self._hand = cache(self._seat_results), cache(self._hand_results)

    def results(self, spare: int) -> Floats:
        """For a seat that has so many bets to spare before it splits."""
        pair = with_card(with_card(HandState(), POINTS[self.pair]), POINTS[self.pair])
        return self._split(pair, 0, spare)

    def _split(self, pair: HandState, waiting: int, spare: int) -> Floats:
        left = spare - extra_bets(pair, Action.SPLIT)
        return self._seat(after(pair, Action.SPLIT), waiting + 1, left)

    def _seat_results(self, card: HandState, waiting: int, spare: int) -> Floats:
        """From a split card that has yet to get its second, with so many more waiting behind it."""
        chances, pair = self._chances(card.hands).copy(), self.player.drawn(card)[self.pair]
        again = np.array([play is Action.SPLIT for play in self.player.plays(pair, spare)])
        results = np.zeros((len(RANKS), len(_ENDINGS), 2 * self.reach + 1))
        if again.any():
            resplit = chances[self.pair] * again
            results += resplit[:, None, None] * self._split(pair, waiting, spare)
            chances[self.pair] -= resplit

        usable = min(spare, DOUBLE_COSTS)
        ends = self._draw(card, chances, usable)
        for added in range(usable + 1):
            rest = self._waiting_results(card.hands, waiting, spare - added)
            results += (rest[..., self._less_won] @ ends[added, ..., None])[..., 0]
        return results

    def _waiting_results(self, hands: int, waiting: int, spare: int) -> Floats:
        if not waiting:
            return np.where(np.arange(-self.reach, self.reach + 1) == 0, 1.0, 0.0)
        card = simplified(self.rules, split_hand(POINTS[self.pair], hands, split_off=True))
        return self._seat(card, waiting - 1, spare)

    def _hand_results(self, hand: HandState, spare: int) -> Floats:
        """One hand, with a first axis for the bets that it adds."""
        results = np.zeros((1 + DOUBLE_COSTS, len(RANKS), len(_ENDINGS), 2 * _MOST + 1))
        plays = self.player.plays(hand, spare)
        for play in dict.fromkeys(plays):
            upcards = [upcard for upcard in RANKS if plays[upcard] is play]
            if play in TAKES_A_CARD:
                drawn = self._draw(after(hand, play), self._chances(hand.hands), spare)
                results[:, upcards] = drawn[:, upcards]
            elif play is Action.STAND:
                won = tenths_won(self.rules, hand) // TENTHS
                results[hand.stake - 1, np.array(upcards)[:, None], _ENDINGS, won + _MOST] = 1
        return results

    def _draw(self, hand: HandState, chances: Floats, spare: int) -> Floats:
        """One hand's results, if it takes a card with these chances."""
        by_card = [self._hand(drawn, spare) for drawn in self.player.drawn(hand)]
        results: Floats = np.einsum("cu,cauew->auew", chances, by_card)
        return results

    def _card_chances(self, hands: int) -> Floats:
        """By card and upcard, at a seat with so many hands."""
        left = np.array(full_shoe(self.rules.decks))[:, None] - np.eye(len(RANKS))
        left[self.pair] = np.maximum(left[self.pair] - hands, 0)
        chances: Floats = left / left.sum(axis=0)
        return chances
