"""Cards, hands and decks. Standard library only.

Read `suit`, `card`, `hand` and `deck`, in that order, and then `pile`, which the last two share.
Look in `faces` and `lists` when you wonder how a text such as `QS` becomes a card.
"""

from upcard.cards.card import Card
from upcard.cards.deck import Deck
from upcard.cards.hand import Hand
from upcard.cards.suit import Suit

__all__ = ["Card", "Deck", "Hand", "Suit"]
