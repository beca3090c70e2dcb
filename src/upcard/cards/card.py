"""One playing card."""

from functools import total_ordering

from upcard.cards.faces import ACE, FACES, RANKS, FaceValue, read_card
from upcard.cards.suit import Suit
from upcard.errors import CardError
from upcard.words import quoted

Points = int
"""What a card adds to a hand: 2 to 10, or 11 for an ace."""

ACE_POINTS: Points = 11


@total_ordering  # Writes `<=`, `>` and `>=` for us, from `==` and `<`.
class Card:
    """A card, which never changes. Cards sort by face value, ace first, and then by suit.

    >>> queen = Card(12, Suit.SPADES)
    >>> print(queen, queen.name, queen.points)
    Q♠ queen of spades 10
    """

    __slots__ = ("_face_value", "_points", "_suit")

    def __init__(self, face_value: FaceValue, suit: Suit | int) -> None:
        passes_for_int = isinstance(face_value, bool | float | Suit)  # True == 1.0 == Suit.CLUBS
        if passes_for_int or face_value not in range(1, 14):
            raise CardError(f"A face value is 1 (ace) to 13 (king), not {quoted(face_value)}.")
        self._face_value = int(face_value)
        self._suit = Suit(suit)
        self._points = ACE_POINTS if face_value == ACE else min(self._face_value, 10)

    # A property can be read but not set, so nobody can change a card.
    @property
    def face_value(self) -> FaceValue:
        return self._face_value

    @property
    def suit(self) -> Suit:
        return self._suit

    @property
    def points(self) -> Points:
        return self._points

    @staticmethod
    def all_suits() -> list[Suit]:
        return list(Suit)

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read `QS`, `q♠`, `10H` or `TH`. A card without a suit is a spade.

        >>> Card.parse("10h")
        Card(10, Suit.HEARTS)
        """
        face_value, suit = read_card(text)
        return cls(face_value, Suit.SPADES if suit is None else suit)

    @property
    def face(self) -> str:
        """`ace`, `two`, ... `king`."""
        return FACES[self.face_value - 1]

    @property
    def rank(self) -> str:
        """What the corner shows: `A`, `2`, ... `10`, `J`, `Q`, `K`."""
        return RANKS[self.face_value - 1]

    @property
    def name(self) -> str:
        """`queen of spades`."""
        return f"{self.face} of {self.suit.name.lower()}"

    @property
    def code(self) -> str:
        """Two plain letters, for saving in a file: `QS`, or `TH` for the ten of hearts."""
        return "A23456789TJQK"[self._face_value - 1] + self._suit.letter

    @property
    def is_ace(self) -> bool:
        return self._face_value == ACE

    @property
    def image(self) -> str:
        """The card's picture, as SVG text."""
        from upcard.art import face_svg  # Loaded only when a picture is wanted.

        return face_svg(self.face_value, self.suit)

    def reduced(self) -> "Card":
        """For an ace, an equal card that is worth 1. For any other card, itself.

        >>> Card.parse("AS").reduced().points
        1
        """
        if not self.is_ace:
            return self
        ace = Card(ACE, self._suit)
        ace._points = 1
        return ace

    def __eq__(self, other: object) -> bool:
        """Points are left out: a reduced ace is still the same card."""
        if not isinstance(other, Card):
            return NotImplemented
        return self._face_value == other._face_value and self._suit == other._suit

    def __lt__(self, other: "Card") -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return (self._face_value, self._suit) < (other._face_value, other._suit)

    def __hash__(self) -> int:
        """Equal cards must give equal numbers here, so that they can go in a set."""
        return hash((self._face_value, self._suit))

    def __str__(self) -> str:
        return self.rank + self.suit.symbol

    def __repr__(self) -> str:
        return f"Card({self.face_value}, Suit.{self.suit.name})"

    def _repr_svg_(self) -> str:
        """A notebook calls this to show the card as a picture."""
        return self.image
