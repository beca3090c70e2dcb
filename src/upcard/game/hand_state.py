"""All that the rules can ask about a hand, and what each card and action makes of it.

The round calls these functions with real cards. The solver and the simulator call them for every
hand that there could be, so all three play the same game.
"""

from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from upcard.cards.card import ACE_POINTS, Points
from upcard.cards.hand import ACE_DROP, Hand, Total
from upcard.cards.suit import Suit
from upcard.game.actions import Action
from upcard.game.rules import Rules

BUST: Total = 22
"""Stands for any total over 21, where it makes no difference which."""

TAKES_A_CARD = (Action.HIT, Action.DOUBLE)
RUN_CARDS = (6, 7, 8)
"""Any three of these that make 21 are a *run*, 6-7-8 or 7-7-7, which may earn a bonus."""


class HandState(NamedTuple):
    """A hand as the rules see it. It never changes: each step makes a new one.

    >>> eleven = with_card(with_card(HandState(), 5), 6)
    >>> doubled = with_card(after(Rules(), eleven, Action.DOUBLE), 10)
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
    finished: bool = False  # It has made its last decision.
    surrendered: bool = False
    free: int = 0  # How many of the bets in its stake are the house's tokens.
    run: bool = False  # It is a run, or two cards of one.
    suit: Suit | None = None  # The suit that its cards share, while they may become a run.

    @property
    def doubled(self) -> bool:
        return self.stake > 1

    @property
    def paid(self) -> int:
        """How many of the bets in its stake are the player's own."""
        return self.stake - self.free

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
def with_card(hand: HandState, points: Points, suit: Suit | None = None) -> HandState:
    """The hand after one more card. Give its suit where `suits_matter`, to keep track of runs."""
    total, soft = add_points(hand.total, hand.soft, points)
    pair = hand.cards == 1 and points == hand.total  # The total of one card is its points.
    run, shared = False, None
    if suit is not None and points in RUN_CARDS:
        if hand.cards == 1:  # One more of the three must be able to make 21.
            run = hand.total in RUN_CARDS and 21 - total in RUN_CARDS
        elif hand.cards == 2:
            run = hand.run and total == 21
        if hand.cards == 0 or (run and suit == hand.suit):
            shared = suit
    cards = hand.cards + 1
    return hand._replace(total=total, soft=soft, cards=cards, pair=pair, run=run, suit=shared)


@lru_cache(maxsize=16384)
def after(rules: Rules, hand: HandState, action: Action) -> HandState:
    """The hand after an action, but before any card that it takes. A split keeps one of the two."""
    if action is Action.STAND:
        return hand._replace(finished=True)
    if action is Action.DOUBLE:
        asked_again = rules.rescue or rules.redouble
        free = hand.free + (hand.stake if is_free(rules, hand, action) else 0)
        return hand._replace(finished=not asked_again, stake=2 * hand.stake, free=free)
    if action is Action.SURRENDER:
        return hand._replace(finished=True, surrendered=True)
    if action is Action.SPLIT:
        kept = split_hand(rules, hand.pair_card, hand.hands + 1, hand.split_off, hand.suit)
        return kept._replace(free=hand.free)
    return hand  # A hit changes nothing until its card comes.


def is_free(rules: Rules, hand: HandState, action: Action) -> bool:
    """Whether the house pays for an action, with a token that can win a bet but lose nothing."""
    if action is Action.DOUBLE:
        return rules.free_bets and hand.cards == 2 and not hand.soft and 9 <= hand.total <= 11
    return action is Action.SPLIT and hand.pair and _splits_free(rules, hand.pair_card)


def _splits_free(rules: Rules, points: Points) -> bool:
    return rules.free_bets and points != 10


def extra_bets(rules: Rules, hand: HandState, action: Action) -> int:
    """How many more times the seat's bet an action puts out, for a larger stake or a new hand."""
    if is_free(rules, hand, action):
        return 0
    then = after(rules, hand, action)
    return then.stake - hand.stake + then.hands - hand.hands


def split_hand(
    rules: Rules, points: Points, hands: int, split_off: bool, suit: Suit | None = None
) -> HandState:
    """One card of a split pair, at a seat that has so many hands."""
    free = int(split_off and _splits_free(rules, points))
    empty = HandState(hands=hands, split_ace=points == ACE_POINTS, split_off=split_off, free=free)
    return with_card(empty, points, suit)


def state_of(hand: Hand, hands: int = 1) -> HandState:
    """The state of real cards that are still to act. After a split, the split card is the first."""
    state = HandState(hands=hands, split_ace=hands > 1 and hand.cards[0].is_ace)
    for card in hand.cards:
        state = with_card(state, ACE_POINTS if card.is_ace else card.points, card.suit)
    return state


def is_natural(rules: Rules, hand: HandState) -> bool:
    """A natural, or "blackjack", is an ace and a ten-value as the first two cards."""
    dealt_21 = hand.total == 21 and hand.cards == 2 and hand.hands == 1
    return dealt_21 and rules.natural_pays is not None


def is_charlie(rules: Rules, hand: HandState) -> bool:
    """At some tables a hand wins by taking five, six or seven cards without going bust."""
    return rules.charlie is not None and hand.cards >= rules.charlie and hand.total <= 21


def suits_matter(rules: Rules) -> bool:
    return rules.bonuses


# A round needs nothing below. It is for those who go through every hand that there could be.


def simplified(rules: Rules, hand: HandState) -> HandState:
    """A player's hand that these rules cannot tell from this one, so that there are fewer."""
    if hand.split_off and not (rules.original_bets_only or hand.free):
        hand = hand._replace(split_off=False)
    many = many_cards(rules)
    if rules.bonuses and (hand.doubled or hand.total > 21):  # It can earn none.
        hand = hand._replace(cards=min(hand.cards, 3), run=False, suit=None)
    elif not rules.bonuses and (hand.run or hand.suit is not None):
        hand = hand._replace(run=False, suit=None)
    if hand.total <= BUST and hand.cards <= many:
        return hand
    return _cut_down(hand, many)


@cache  # Only for speed.
def _cut_down(hand: HandState, many: int) -> HandState:
    return hand._replace(total=min(hand.total, BUST), cards=min(hand.cards, many))


def many_cards(rules: Rules) -> int:
    """From so many cards on, no rule minds how many a hand has."""
    if rules.bonuses:
        return 7
    return 3 if rules.charlie is None else rules.charlie


def ways_to_draw(
    rules: Rules, hand: HandState, points: Points
) -> tuple[tuple[HandState, float], ...]:
    """The simplified hands that a card of unknown suit can make, each with its chance.

    A suit has its chance in full decks, less the hand's own cards. Hearts stand for any one suit
    but spades. A first card's suit is left open until the second comes.
    """
    if not suits_matter(rules) or points not in RUN_CARDS or hand.cards not in (1, 2):
        return ((simplified(rules, with_card(hand, points)), 1.0),)
    unknown = hand.cards == 1 and hand.suit is None
    starts = [hand._replace(suit=suit) for suit in Suit] if unknown else [hand]
    sevens = points == 7 and (hand.pair_card if hand.pair else hand.total) == 7
    ways: dict[HandState, Fraction] = {}
    for start in starts:
        held = hand.cards if sevens and start.suit is not None else 0  # Of the very same card.
        for suit in Suit:
            left = max(0, rules.decks - held) if suit == start.suit else rules.decks
            chance = Fraction(left, 4 * rules.decks - min(held, rules.decks)) / len(starts)
            made = simplified(rules, with_card(start, points, suit))
            if made.suit in (Suit.CLUBS, Suit.DIAMONDS):
                made = made._replace(suit=Suit.HEARTS)
            if chance:
                ways[made] = ways.get(made, Fraction(0)) + chance
    return tuple((made, float(chance)) for made, chance in ways.items())
