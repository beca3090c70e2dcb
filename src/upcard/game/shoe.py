"""The deck as a table uses it, named after the box that a casino deals from.

Used cards are set aside as discards. A marker in the shoe, the cut card, says when to shuffle.
"""

from collections.abc import Iterable
from typing import TypedDict

from upcard.cards import Card, Deck
from upcard.cards.lists import Cards, codes, parse_cards, pick_cards
from upcard.errors import CardError, EmptyDeckError, IllegalActionError
from upcard.game.rules import Rules


def cut_card(rules: Rules) -> int:
    """How many cards must have been dealt for a shuffle to come before the next round."""
    if rules.penetration is None:  # Shuffled after every round.
        return 1
    return rules.shoe_size * rules.penetration // 100


def check_in_deck(rules: Rules, cards: Iterable[Card]) -> None:
    if rules.spanish_deck and any(card.face_value == 10 for card in cards):
        raise CardError("A Spanish deck has no 10s. For a ten-value, write J, Q or K.")


class SavedShoe(TypedDict):
    cards: str
    table: str
    discards: str
    ran_out: bool


class Shoe(Deck):
    """Every card is in the shoe, on the table or among the discards.

    A shuffle picks the top card at random from all the cards, the next from the rest, and so on.
    Here each pick waits until its card comes to the top, which saves most of the work.

    >>> shoe = Shoe(Rules(decks=1), stacked="AS KH")
    >>> print(shoe.draw(), shoe.draw(), len(shoe))
    A♠ K♥ 50
    """

    def __init__(self, rules: Rules, seed: int | None = None, stacked: Cards = ()) -> None:
        super().__init__(rules.decks, seed)
        self._all = rules.deck * rules.decks
        self.in_round = False
        self.discards: tuple[Card, ...] = ()
        self._on_table: list[Card] = []
        self._cut_card = cut_card(rules)
        self._unpicked = 0  # So many cards, from the bottom, have no place yet.
        self._stacked = 0  # How many cards were put on top. No shuffle comes until they are out.
        self._ran_out = False
        self.shuffle()
        cards = pick_cards(stacked, rules.decks)
        check_in_deck(rules, cards)
        if cards:  # Move them to the top, which is the end of the list.
            for card in cards:
                self._cards.remove(card)
            self._unpicked, self._stacked = len(self._cards), len(cards)
            self._cards += reversed(cards)

    def shuffle(self) -> None:
        if self.in_round:
            raise IllegalActionError("Cannot shuffle: the round is not over.")
        self._on_table, self._stacked, self._ran_out = [], 0, False
        self._fill(self._all)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that are left, in the order that they will be dealt."""
        cards, before = self._cards.copy(), self._random.getstate()
        self._pick_all(cards)
        self._random.setstate(before)  # Wind chance back, so that dealing makes the same picks.
        return tuple(reversed(cards))

    @property
    def needs_shuffle(self) -> bool:
        dealt = self.dealt
        return self._ran_out or (dealt >= self._cut_card and dealt >= self._stacked)

    def clear_table(self) -> None:
        self.discards += tuple(self._on_table)
        self._on_table = []

    def draw(self) -> Card:
        """Take the top card. An empty shoe goes on from its shuffled discards."""
        if not self._cards:
            self._ran_out = True
            self._fill(self.discards)
        if not self._cards:
            raise EmptyDeckError("The shoe is empty, and there are no discards.")
        card = self._cards.pop()
        self._on_table.append(card)
        self._pick_top()
        return card

    def draw_random(self) -> Card:
        card = super().draw_random()
        self._on_table.append(card)
        self._unpicked = min(self._unpicked, len(self._cards))
        self._pick_top()
        return card

    def save(self) -> SavedShoe:
        """The shoe as plain data. This picks the place of every card."""
        self._pick_all(self._cards)
        self._unpicked = 0
        return {
            "cards": codes(reversed(self._cards)),
            "table": codes(self._on_table),
            "discards": codes(self.discards),
            "ran_out": self._ran_out,
        }

    def restore(self, saved: SavedShoe) -> None:
        self._cards, self._unpicked = parse_cards(saved["cards"])[::-1], 0
        self._on_table, self._ran_out = parse_cards(saved["table"]), saved["ran_out"]
        self.discards = tuple(parse_cards(saved["discards"]))

    def _fill(self, cards: tuple[Card, ...]) -> None:
        self._cards = list(cards)
        self._unpicked = len(cards)
        self.discards = ()
        self._pick_top()

    def _pick_top(self) -> None:
        """Give the top card its place, unless it has one: swap it with any card, or with itself."""
        cards = self._cards
        if cards and self._unpicked == len(cards):
            picked = self._random.randrange(self._unpicked)
            cards[-1], cards[picked] = cards[picked], cards[-1]
            self._unpicked -= 1

    def _pick_all(self, cards: list[Card]) -> None:
        """The same for every place that is open, from the top down."""
        for place in reversed(range(self._unpicked)):
            picked = self._random.randrange(place + 1)
            cards[place], cards[picked] = cards[picked], cards[place]
