"""A deck of cards, or several shuffled together."""

import random

from upcard.cards.card import Card
from upcard.cards.hand import Hand
from upcard.cards.lists import ONE_DECK
from upcard.cards.pile import Pile
from upcard.chance import unseeded
from upcard.checks import check_seed, whole_number
from upcard.errors import EmptyDeckError

MAX_DECKS = 8
_EMPTY = "The deck is empty: shuffle it to put the cards back."


class Deck(Pile):
    """52 different cards, in order until shuffled. `Deck(decks=6)` has six of each.

    >>> deck, hand = Deck(), Hand()
    >>> print(deck.deal_to(hand), deck.top, len(deck))
    A♥ 2♥ 51
    """

    def __init__(self, decks: int = 1, seed: int | None = None) -> None:
        """A `seed` is any whole number. The same seed gives the same shuffles on every run."""
        decks = whole_number(decks, "The number of decks", 1, MAX_DECKS)
        self._all = ONE_DECK * decks
        # The seed goes in as text, because as numbers 5 and -5 would shuffle alike.
        self._random = unseeded() if seed is None else random.Random(format(check_seed(seed), "x"))
        self._cards = list(reversed(self._all))  # The top card is last, where it is quick to take.

    def shuffle(self) -> None:
        """Put every card back, in random order."""
        self._cards = list(self._all)
        self._random.shuffle(self._cards)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that are left, in the order that they will be dealt."""
        return tuple(reversed(self._cards))

    @property
    def top(self) -> Card:
        """The card that `draw` will give."""
        if not self._cards:
            raise EmptyDeckError(_EMPTY)
        return self._cards[-1]

    @property
    def dealt(self) -> int:
        """How many cards are out."""
        return len(self._all) - len(self._cards)

    def draw(self) -> Card:
        """Take the top card."""
        if not self._cards:
            raise EmptyDeckError(_EMPTY)
        return self._cards.pop()

    def deal_to(self, hand: Hand) -> Card:
        """Move the top card to a hand, and return it."""
        hand.add(self.top)  # First, so that no card is lost if this fails.
        return self.draw()

    def draw_random(self) -> Card:
        """Take any card that is left, each equally likely."""
        if not self._cards:
            raise EmptyDeckError(_EMPTY)
        return self._cards.pop(self._random.randrange(len(self._cards)))

    def __len__(self) -> int:
        """How many cards are left."""
        return len(self._cards)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self)} of {len(self._all)} cards left>"
