"""Side bets: wagers on the first cards, placed with the first bet.

A new one is a function that says which lines a deal makes, and an entry in `SIDE_BETS`.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple, TypeVar

from upcard.cards import Card, Suit
from upcard.game.bets import Chips
from upcard.game.hand_state import HandState, with_card
from upcard.game.rules import Rules

Lines = tuple[int, ...]
"""The places, in a pay table, of the lines that pay. None at all means that the stake is lost."""

AnyCard = TypeVar("AnyCard")


class Deal(NamedTuple):
    """All that a side bet can depend on."""

    first: Card
    second: Card
    upcard: Card
    dealer_natural: bool = False


def first_cards(dealt: Sequence[AnyCard], seat: int, seats: int) -> tuple[AnyCard, ...]:
    """A seat's two and the upcard. They went to the seats, the dealer, and the seats again."""
    return dealt[seat], dealt[seats + 1 + seat], dealt[seats]


class SideBet(NamedTuple):
    title: str
    short: str  # For its circle.
    about: str
    usual_pays: dict[str, float]  # Each line, the best first, and what it pays to 1.
    lines_made: Callable[[Deal], Lines]
    spanish_pays: tuple[float, ...] = ()  # Where tables with Spanish decks pay otherwise.

    def pays_at(self, rules: Rules | None) -> tuple[float, ...]:
        """The usual pays at a table with these rules."""
        if rules and rules.spanish_deck and self.spanish_pays:
            return self.spanish_pays
        return tuple(self.usual_pays.values())

    def name_of(self, lines: Lines) -> str:
        """`Flush`, or where both cards win, `Same rank, twice`."""
        first, *others = (list(self.usual_pays)[line] for line in lines)
        if others == [first]:
            return f"{first}, twice"
        return ", and ".join([first, *(other.lower() for other in others)])


class PayTable(NamedTuple):
    """A side bet as one table offers it."""

    name: str  # Its key in `SIDE_BETS`.
    pays: tuple[Fraction, ...]

    @property
    def bet(self) -> SideBet:
        return SIDE_BETS[self.name]

    def winnings(self, lines: Lines) -> Fraction:
        """What each chip at stake wins or loses."""
        return sum((self.pays[line] for line in lines), Fraction(0)) if lines else Fraction(-1)


class SideWager(NamedTuple):
    """One seat's chips on one side bet."""

    seat: int
    offer: PayTable
    stake: int
    lines: Lines | None = None  # None until it is settled.

    @property
    def net(self) -> Chips:
        return 0 if self.lines is None else self.stake * self.offer.winnings(self.lines)

    def settled(self, deal: Deal, dealer_natural: bool | None) -> "SideWager":
        """While `dealer_natural` is not known, a wager that depends on it stays open."""
        made = self.offer.bet.lines_made
        with_natural, without = made(deal._replace(dealer_natural=True)), made(deal)
        if dealer_natural is None and with_natural != without:
            return self
        return self._replace(lines=with_natural if dealer_natural else without)


def _best(*made: bool) -> Lines:
    """Only the first line that is made pays."""
    return (made.index(True),) if True in made else ()


def _perfect_pairs(deal: Deal) -> Lines:
    first, second = deal.first, deal.second
    pair = first.face_value == second.face_value
    return _best(first == second, pair and first.suit.is_red == second.suit.is_red, pair)


def _twenty_one_plus_three(deal: Deal) -> Lines:
    cards = deal.first, deal.second, deal.upcard
    low, middle, high = sorted(card.face_value for card in cards)
    flush, three = len({card.suit for card in cards}) == 1, low == high
    straight = (middle, high) == (low + 1, low + 2) or (low, middle, high) == (1, 12, 13)
    return _best(three and flush, straight and flush, three, straight, flush)


def _lucky_ladies(deal: Deal) -> Lines:
    first, second = deal.first, deal.second
    twenty = first.points + second.points == 20
    ladies = twenty and first == second and first == Card(12, Suit.HEARTS)
    matched, suited = twenty and first == second, twenty and first.suit == second.suit
    return _best(ladies and deal.dealer_natural, ladies, matched, suited, twenty)


def _royal_match(deal: Deal) -> Lines:
    suited = deal.first.suit == deal.second.suit
    return _best(suited and {deal.first.face, deal.second.face} == {"king", "queen"}, suited)


def _lucky_lucky(deal: Deal) -> Lines:
    cards = deal.first, deal.second, deal.upcard
    faces, suited = sorted(card.face_value for card in cards), len({c.suit for c in cards}) == 1
    sevens, run = faces == [7, 7, 7], faces == [6, 7, 8]
    total = reduce(with_card, [card.points for card in cards], HandState()).total
    three_of_them = sevens and suited, run and suited, sevens, run
    return _best(*three_of_them, total == 21 and suited, total == 21, total == 20, total == 19)


def _match_the_dealer(deal: Deal) -> Lines:
    """Here both cards may win."""
    first, second = (
        _best(card == deal.upcard, card.face_value == deal.upcard.face_value)
        for card in (deal.first, deal.second)
    )
    return tuple(sorted(first + second))


SIDE_BETS = {
    "perfect-pairs": SideBet(
        "Perfect Pairs",
        "Pairs",
        "Your first two cards are a pair",
        {"Same rank and suit": 25, "Same rank and colour": 12, "Same rank": 6},
        _perfect_pairs,
    ),
    "21+3": SideBet(
        "21+3",
        "21+3",
        "Your first two cards and the upcard make a poker hand",
        {
            "Suited three of a kind": 100,
            "Straight flush": 40,
            "Three of a kind": 30,
            "Straight": 10,
            "Flush": 5,
        },
        _twenty_one_plus_three,
    ),
    "lucky-ladies": SideBet(
        "Lucky Ladies",
        "Ladies",
        "Your first two cards make 20",
        {
            "Two queens of hearts, dealer blackjack": 1000,
            "Two queens of hearts": 125,
            "20 of one rank and suit": 19,
            "Suited 20": 9,
            "Any 20": 4,
        },
        _lucky_ladies,
    ),
    "royal-match": SideBet(
        "Royal Match",
        "Royal",
        "Your first two cards are of one suit",
        {"Suited king and queen": 25, "Suited": 2.5},
        _royal_match,
    ),
    "lucky-lucky": SideBet(
        "Lucky Lucky",
        "Lucky",
        "Your first two cards and the upcard make 19, 20 or 21",
        {
            "Suited 7-7-7": 200,
            "Suited 6-7-8": 100,
            "7-7-7": 50,
            "6-7-8": 30,
            "Suited 21": 15,
            "21": 3,
            "20": 2,
            "19": 2,
        },
        _lucky_lucky,
    ),
    "match-the-dealer": SideBet(
        "Match the Dealer",
        "Match",
        "One or both of your first two cards have the upcard's rank",
        {"Same rank and suit": 11, "Same rank": 4},
        _match_the_dealer,
        spanish_pays=(9, 4),
    ),
}
