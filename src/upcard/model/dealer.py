"""How the dealer's hand can end, and which of those ends a table's payouts tell apart."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from upcard.cards.lists import POINTS
from upcard.errors import RulesError
from upcard.game import hand_state, settle
from upcard.game.hand_state import HandState
from upcard.game.rules import Rules
from upcard.game.settle import Bets, Need
from upcard.model.hands import (
    LEVELS,
    NO_HAND,
    ONE_CARD,
    RANKS,
    Bools,
    Floats,
    Ints,
    Rank,
    hands_up_to,
)

DEALER_BUST, DEALER_NATURAL = -2, -1
"""Places among the endings. The totals come before them, and any bust that has its own payout."""

_NATURAL = HandState(21, soft=True, cards=2)

_End = tuple[int, bool]  # A total, and whether it is soft.


def require(holds: bool | np.bool_, what: str) -> None:
    """Refuse a rule that the tables cannot hold, since their figures would be wrong."""
    if not holds:
        raise RulesError(f"These rules have no exact values: the method needs {what}.")


def pays_against(rules: Rules, hand: HandState, dealers: Iterable[HandState]) -> tuple[Bets, ...]:
    pays: list[Bets] = []
    last = None
    for dealer in dealers:
        outcome = settle.outcome_of(rules, hand, dealer)
        pays.append(pays[-1] if outcome is last else settle.winnings(rules, hand, outcome))
        last = outcome
    return tuple(pays)


class DealerHands(NamedTuple):
    """The hands, upcard included, that make one ending."""

    hands: Ints  # Their numbers in `hands_up_to(top)`.
    counts: Ints
    size: Ints
    orders: Floats  # By hand and upcard: in how many orders the dealer can draw the other cards.


class Dealer:
    """`endings` are an example of each: the totals in order, then a bust, and last a natural."""

    def __init__(self, rules: Rules, hands: Sequence[HandState]) -> None:
        """`hands` are the player's finished ones, whose payouts tell the endings apart."""
        self.rules, self.hands_for = rules, cache(self._hands_for)
        self._drawing: set[_End] = set()
        self._finals = self._walk()
        self._ending = self._tell_apart(hands)
        examples = {self._ending[end]: finals[0] for end, finals in self._finals.items()}
        self.endings = (*(examples[place] for place in sorted(examples)), _NATURAL)
        self.top = max(21, *(ending.total for ending in self.endings[:DEALER_BUST]))

        dealt = ([_holding(upcard, hole_card) for hole_card in RANKS] for upcard in RANKS)
        naturals = np.array([[hand_state.is_natural(rules, it) for it in row] for row in dealt])
        require(naturals.sum(axis=1).max() <= 1, "one rank of hole card to make a natural")
        self.could_be_natural: Bools = np.logical_or.reduce(naturals, axis=1)
        self.hole_cards = naturals.argmax(axis=1)

    def ending_of(self, dealer: HandState) -> int:
        """A dealer who has stopped short gets the first, since no payout then minds the total."""
        if hand_state.is_natural(self.rules, dealer):
            return len(self.endings) - 1
        return self._ending.get((dealer.total, dealer.soft), 0)

    def check_alike(self, hands: Sequence[HandState]) -> None:
        """That these hands too are paid alike wherever the dealer's ending is the same."""
        paid = {(self._ending[end], pays) for end, pays in self._columns(hands).items()}
        require(
            len(paid) == len(self.endings) - 1,
            "a split hand to tell no more of the dealer's endings apart than an unsplit one",
        )

    def _walk(self) -> dict[_End, tuple[HandState, ...]]:
        """The shortest and the longest hand with which the dealer can reach each end."""
        finals: dict[_End, list[HandState]] = {}
        hands = {_holding(upcard) for upcard in RANKS}
        while hands:
            drawing = {it for it in hands if settle.dealer_draws(self.rules, it, Need.WHOLE_HAND)}
            self._drawing |= {(hand.total, hand.soft) for hand in drawing}
            for hand in hands - drawing:
                if not hand_state.is_natural(self.rules, hand):
                    finals.setdefault((hand.total, hand.soft), []).append(hand)
            hands = {hand_state.with_card(hand, points) for hand in drawing for points in POINTS}
        require(not self._drawing & finals.keys(), "the dealer to draw by the total alone")
        return {end: (finals[end][0], finals[end][-1]) for end in sorted(finals)}

    def _columns(self, hands: Sequence[HandState]) -> dict[_End, tuple[Bets, ...]]:
        """For each end: what every hand is paid against it."""
        dealers = [dealer for finals in self._finals.values() for dealer in finals]
        rows = {pays_against(self.rules, hand, dealers) for hand in hands}
        columns = list(zip(*rows, strict=True))
        require(columns[::2] == columns[1::2], "no payout to mind how many cards the dealer has")
        return dict(zip(self._finals, columns[::2], strict=True))

    def _tell_apart(self, hands: Sequence[HandState]) -> dict[_End, int]:
        """The totals are always told apart, since the odds show them."""
        columns = self._columns(hands)
        any_bust = columns[max(columns)]
        keys = {
            (total, soft): (total, pays) if total <= 21 or pays != any_bust else None
            for (total, soft), pays in columns.items()
        }
        in_order = [*dict.fromkeys(key for key in keys.values() if key), None]
        return {end: in_order.index(key) for end, key in keys.items()}

    @cached_property
    def _final_hands(self) -> tuple[Ints, Floats]:
        """By hand: its ending, and by upcard the orders in which the dealer ends with it."""
        listed = hands_up_to(self.top)
        endings = np.full((self.top + 1, 2), NO_HAND)
        for (total, soft), ending in self._ending.items():
            if total <= self.top:
                endings[total, int(soft)] = ending
        by_hand = endings[listed.total, listed.soft.astype(np.intp)]
        for upcard in np.flatnonzero(self.could_be_natural):
            by_hand[listed.with_card[ONE_CARD[upcard], self.hole_cards[upcard]]] = NO_HAND
        return by_hand, _orders(self.top, frozenset(self._drawing))

    def _hands_for(self, upcards: tuple[Rank, ...]) -> list[DealerHands]:
        """For each ending but the last two."""
        endings, orders = self._final_hands
        orders, counts = orders[:, upcards], hands_up_to(self.top).counts
        possible = orders.any(axis=1)
        found = (np.flatnonzero(possible & (endings == it)) for it in range(len(self.endings) - 2))
        return [DealerHands(at, counts[at], counts[at].sum(axis=1), orders[at]) for at in found]


def _holding(*ranks: Rank) -> HandState:
    hand = HandState()
    for rank in ranks:
        hand = hand_state.with_card(hand, POINTS[rank])
    return hand


@lru_cache(maxsize=8)
def _orders(top: int, drawing: frozenset[_End]) -> Floats:
    """By hand and upcard: in how many orders the dealer comes to hold it."""
    listed = hands_up_to(top)
    by_end = np.array([[(n, soft) in drawing for soft in (False, True)] for n in range(top + 1)])
    draws = by_end[listed.total, listed.soft.astype(np.intp), None]
    orders = np.zeros((len(draws), len(RANKS)))
    orders[ONE_CARD, RANKS] = 1
    for low, level in enumerate(map(slice, LEVELS, LEVELS[1:])):
        orders[listed.with_card[level, : top - low]] += (orders[level] * draws[level])[:, None]
    return orders
