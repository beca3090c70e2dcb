"""A hand of cards, and what it is worth."""

from upcard.cards.card import ACE_POINTS, Card
from upcard.cards.lists import Cards, parse_cards
from upcard.cards.pile import Pile
from upcard.errors import CardError

Total = int
"""A hand's value: what its cards add up to. Over 21, the hand is *bust*."""

ACE_DROP = 10  # From 11 to 1.


def dealer_sticks(total: Total, soft: bool, hits_soft_17: bool) -> bool:
    """The dealer sticks (takes no card) on 17 or more. Some tables hit (take one) on soft 17."""
    if total == 17 and soft:
        return not hits_soft_17
    return total >= 17


class Hand(Pile):
    """The cards in front of a player or the dealer.

    >>> hand = Hand("AS 6D")
    >>> hand.value, hand.is_soft
    (17, True)
    >>> hand.add("9C")
    >>> hand.value, hand.is_soft
    (16, False)
    """

    __slots__ = ("_cards", "_value")

    def __init__(self, cards: Cards = ()) -> None:
        self._cards: list[Card] = []
        self._value = 0
        if cards != ():  # Most hands start empty, with nothing to parse.
            for card in parse_cards(cards):
                self.add(card)

    def add(self, card: Card | str) -> None:
        """Take one more card: `hand.add(card)`, or `hand.add("QS")`."""
        if not isinstance(card, Card):
            card = Card.parse(card)
        points = card.points
        if points == 1:  # An ace that another hand reduced starts at 11 again in this one.
            card, points = Card(card.face_value, card.suit), ACE_POINTS
        self._cards.append(card)
        self._value += points
        if self._value > 21:
            self._reduce_aces()

    def _reduce_aces(self) -> None:
        """Drop aces from 11 to 1, one at a time, for as long as the hand is over 21."""
        for position, card in enumerate(self._cards):
            if card.points == ACE_POINTS and self._value > 21:
                self._cards[position] = card.reduced()
                self._value -= ACE_DROP

    def remove(self, card: Card | str) -> None:
        """Take a card out. An ace that had to drop counts 11 again if it now can."""
        if card not in self:
            held = str(self) if self._cards else "it is empty"
            raise CardError(f"There is no {card} in the hand ({held}).")
        position = self.index(card)
        rest = Hand(self._cards[:position] + self._cards[position + 1 :])
        self._cards, self._value = rest._cards, rest._value

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards in the order dealt. Their points add up to the hand's value."""
        return tuple(self._cards)

    @property
    def value(self) -> Total:
        return self._value

    @property
    def is_soft(self) -> bool:
        """Whether an ace still counts 11."""
        return ACE_POINTS in [card.points for card in self._cards]

    @property
    def is_bust(self) -> bool:
        return self._value > 21

    @property
    def is_pair(self) -> bool:
        """Whether it is just two cards of equal points, such as a king and a queen."""
        if len(self._cards) != 2:
            return False
        first, second = self._cards
        return first.points == second.points or (first.is_ace and second.is_ace)

    @property
    def reduced_aces(self) -> int:
        """How many aces have had to drop from 11 to 1."""
        return [card.points for card in self._cards].count(1)

    def dealer_sticks(self, hits_soft_17: bool = False) -> bool:
        """Whether a dealer who holds this hand takes no more cards.

        >>> Hand("AS 6D").dealer_sticks(), Hand("AS 6D").dealer_sticks(hits_soft_17=True)
        (True, False)
        """
        return dealer_sticks(self._value, self.is_soft, hits_soft_17)

    def copy(self) -> "Hand":
        twin = Hand()
        twin._cards, twin._value = self._cards.copy(), self._value
        return twin

    __copy__ = copy  # What Python's own `copy.copy(hand)` calls.

    def __len__(self) -> int:
        return len(self._cards)

    def __eq__(self, other: object) -> bool:
        return self._cards == other._cards if isinstance(other, Hand) else NotImplemented

    def __str__(self) -> str:
        return " ".join(str(card) for card in self._cards)

    def __repr__(self) -> str:
        return f"Hand({str(self)!r})"
