"""All that the rules can ask about a hand, and what each card and action makes of it.

The round calls these functions with real cards. The solver and the simulator call them for every
hand that there could be, so all three play the same game.
"""

from functools import cache
from typing import NamedTuple

from upcard.cards.card import ACE_POINTS, Points
from upcard.cards.hand import ACE_DROP, Hand, Total
from upcard.game.actions import Action
from upcard.game.rules import Rules

BUST: Total = 22
"""Stands for any total over 21, where it makes no difference which."""

TAKES_A_CARD = (Action.HIT, Action.DOUBLE)


class HandState(NamedTuple):
    """A hand without its suits and faces. It never changes: each step makes a new one.

    >>> eleven = with_card(with_card(HandState(), 5), 6)
    >>> doubled = with_card(after(eleven, Action.DOUBLE), 10)
    >>> doubled.total, doubled.cards, doubled.stake, doubled.finished
    (21, 3, 2, True)
    """

    total: Total = 0
    soft: bool = False
    cards: int = 0  # How many.
    pair: bool = False
    hands: int = 1  # How many the seat has. More than one means that this came from a split.
    split_ace: bool = False  # It began as one of a split pair of aces.
    split_off: bool = False  # It is not the seat's first hand, which has the original bet.
    stake: int = 1  # How many times the seat's bet rides on it.
    finished: bool = False  # It has stood, doubled or surrendered.
    surrendered: bool = False

    @property
    def pair_card(self) -> Points:
        """What each card of a pair is worth. The only soft pair is two aces."""
        return ACE_POINTS if self.soft else self.total // 2


def add_points(total: Total, soft: bool, points: Points) -> tuple[Total, bool]:
    """The total after one more card, and whether it is soft. Aces drop as they do in a `Hand`.

    >>> add_points(17, True, 9)
    (16, False)
    """
    total += points
    high_aces = int(soft) + int(points == ACE_POINTS)
    while total > 21 and high_aces > 0:
        total -= ACE_DROP
        high_aces -= 1
    return total, high_aces > 0


@cache  # Remembers its answers, only for speed.
def with_card(hand: HandState, points: Points) -> HandState:
    """The hand after one more card."""
    total, soft = add_points(hand.total, hand.soft, points)
    pair = hand.cards == 1 and points == hand.total  # The total of one card is its points.
    return hand._replace(total=total, soft=soft, cards=hand.cards + 1, pair=pair)


@cache
def after(hand: HandState, action: Action) -> HandState:
    """The hand after an action, but before any card that it takes. A split keeps one of the two."""
    if action is Action.STAND:
        return hand._replace(finished=True)
    if action is Action.DOUBLE:
        return hand._replace(finished=True, stake=2 * hand.stake)
    if action is Action.SURRENDER:
        return hand._replace(finished=True, surrendered=True)
    if action is Action.SPLIT:
        return split_hand(hand.pair_card, hand.hands + 1, hand.split_off)
    return hand  # A hit changes nothing until its card comes.


def extra_bets(hand: HandState, action: Action) -> int:
    """How many more times the seat's bet an action puts out, for a larger stake or a new hand."""
    then = after(hand, action)
    return then.stake - hand.stake + then.hands - hand.hands


def split_hand(points: Points, hands: int, split_off: bool) -> HandState:
    """One card of a split pair, at a seat that has so many hands."""
    empty = HandState(hands=hands, split_ace=points == ACE_POINTS, split_off=split_off)
    return with_card(empty, points)


def state_of(hand: Hand, hands: int = 1) -> HandState:
    """The state of real cards that are still to act. After a split, the split card is the first."""
    split_ace = hands > 1 and hand.cards[0].is_ace
    return HandState(hand.value, hand.is_soft, len(hand), hand.is_pair, hands, split_ace)


def is_natural(rules: Rules, hand: HandState) -> bool:
    """A natural, or "blackjack", is an ace and a ten-value as the first two cards."""
    dealt_21 = hand.total == 21 and hand.cards == 2 and hand.hands == 1
    return dealt_21 and rules.natural_pays is not None


def is_charlie(rules: Rules, hand: HandState) -> bool:
    """At some tables a hand wins by taking five, six or seven cards without going bust."""
    return rules.charlie is not None and hand.cards >= rules.charlie and hand.total <= 21


def simplified(rules: Rules, hand: HandState) -> HandState:
    """A hand that these rules cannot tell from this one. It keeps the solver's tables small."""
    if hand.split_off and not rules.original_bets_only:
        hand = hand._replace(split_off=False)
    many = many_cards(rules)
    if hand.total <= BUST and hand.cards <= many:
        return hand
    return hand._replace(total=min(hand.total, BUST), cards=min(hand.cards, many))


def many_cards(rules: Rules) -> int:
    """From so many cards on, no rule minds how many a hand has."""
    return 3 if rules.charlie is None else rules.charlie
