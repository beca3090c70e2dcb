"""A side bet's exact odds, by counting every deal that the shoe can make."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import perm, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.cards import Card
from upcard.cards.lists import ONE_DECK, Cards, suited_cards
from upcard.errors import ShoeError
from upcard.game.rules import Rules
from upcard.game.shoe import check_in_deck
from upcard.game.side_bets import SIDE_BETS, Deal, Lines, PayTable
from upcard.reading.pay_tables import read_pay_table
from upcard.words import plural

_POINTS = np.array([card.points for card in ONE_DECK])


class LineOdds(NamedTuple):
    name: str
    chance: float  # In one round.
    pays: float  # To 1.


class SideBetOdds(NamedTuple):
    """`ev` and `sd` are for each chip at stake."""

    ev: float
    sd: float
    lines: tuple[LineOdds, ...]


def side_bet_odds(
    name: str,
    rules: Rules | str = "casino",
    *,
    pays: str | Sequence[float] | None = None,
    seen: Cards = (),
) -> SideBetOdds:
    """`side_bet_odds("perfect-pairs", "8D", pays=[25, 12, 6], seen="QH 5S")`"""
    table = Rules.parse(rules)
    return odds_of(read_pay_table(name, pays, table), table, suited_cards(seen, table.decks))


@lru_cache(maxsize=256)  # A review asks again at every round.
def odds_of(offer: PayTable, rules: Rules, seen: tuple[Card, ...] = ()) -> SideBetOdds:
    """`seen` are out of the shoe, and must be cards that it holds."""
    chances = _chances(offer.name, rules, seen)
    mean = sum(chance * offer.winnings(lines) for lines, chance in chances.items())
    square = sum(chance * offer.winnings(lines) ** 2 for lines, chance in chances.items())
    # A line that this shoe cannot make keeps its place. So does each mix, where two lines can pay.
    possible = {(line,) for line in range(len(offer.pays))} | set(chances) - {()}
    listed = [
        LineOdds(
            offer.bet.name_of(lines), float(chances.get(lines, 0)), float(offer.winnings(lines))
        )
        for lines in sorted(possible, key=lambda lines: (-len(lines), lines))
    ]
    return SideBetOdds(float(mean), sqrt(square - mean**2), tuple(listed))


@lru_cache(maxsize=64)
def _chances(name: str, rules: Rules, seen: tuple[Card, ...]) -> dict[Lines, Fraction]:
    """Arrays here are by the first card, the second and the upcard, each one of the 52."""
    check_in_deck(rules, seen)
    full = [rules.decks if card in rules.deck else 0 for card in ONE_DECK]
    left = np.array(full, np.int64) - [seen.count(card) for card in ONE_DECK]
    if (cards := int(left.sum())) < 4:
        raise ShoeError(f"A deal takes 4 cards, but the shoe has {plural(cards, 'card')}.")
    first, second, upcard = np.indices((len(ONE_DECK),) * 3)
    ways = left[first] * (left[second] - (second == first))
    ways *= left[upcard] - (upcard == first) - (upcard == second)

    # By upcard and hole card: whether they are a natural.
    is_natural = (_POINTS[:, None] + _POINTS == 21) & (rules.natural_pays is not None)
    naturals = (is_natural @ left)[upcard] - is_natural[upcard, first] - is_natural[upcard, second]
    ways = np.stack([ways * (cards - 3 - naturals), ways * naturals])

    results, made = _results(name)
    return {
        lines: Fraction(int(ways[made == number].sum()), perm(cards, 4))
        for number, lines in enumerate(results)
    }


@cache
def _results(name: str) -> tuple[list[Lines], NDArray[np.uint8]]:
    """All that a bet can come to, and which of those each deal does, without a natural and with."""
    lines_made, results = SIDE_BETS[name].lines_made, dict[Lines, int]()
    made = np.zeros((2, *[len(ONE_DECK)] * 3), np.uint8)
    for (one, first), (other, second) in combinations_with_replacement(enumerate(ONE_DECK), 2):
        for natural in (0, 1):
            deals = (Deal(first, second, upcard, bool(natural)) for upcard in ONE_DECK)
            numbers = [results.setdefault(lines_made(deal), len(results)) for deal in deals]
            made[natural, one, other] = made[natural, other, one] = numbers
    return list(results), made
