"""Every hand that is not bust, numbered once and linked by "add a card".

The order of a hand's cards changes neither its total nor the shoe, so a hand is ten counts.
Nothing here depends on the rules or the shoe.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.cards.card import ACE_POINTS, Points
from upcard.cards.lists import POINTS
from upcard.game.hand_state import add_points

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

Rank = int
"""A position in the ten counts. `POINTS[rank]` is what such a card is worth."""

RANKS = range(len(POINTS))
ACE, TEN = POINTS.index(ACE_POINTS), POINTS.index(10)
NO_HAND = -1
"""What a hand links to where a card would bust it."""


def rank_of(points: Points) -> Rank:
    """The rank of a card with so many points. An ace has 11, or 1 once it has dropped."""
    return (points - 1) % 10


class Hands(NamedTuple):
    """By hand, in order of total with aces low. Hand 0 is the empty one."""

    counts: Ints
    total: Ints
    soft: Bools
    with_card: Ints  # And by rank: the hand with one more card.


@cache
def hands_up_to(top: int) -> Hands:
    """A higher `top` adds bust hands at the end, for rules that tell the dealer's busts apart."""
    # The counts are the digits of one number, so adding a card is an addition.
    digits = [32**rank for rank in RANKS]
    by_low_total: list[dict[int, tuple[int, bool]]] = [{} for _ in range(top + 1)]
    by_low_total[0][0] = (0, False)
    for low_total, level in enumerate(by_low_total):
        for rank in RANKS[: top - low_total]:
            above = by_low_total[low_total + rank + 1]
            for key, (total, soft) in level.items():
                if key + digits[rank] not in above:
                    above[key + digits[rank]] = add_points(total, soft, POINTS[rank])
    hands = {key: value for level in by_low_total for key, value in level.items()}
    # In a browser NumPy's usual integer has 32 bits, too few for these.
    keys, steps = np.array(list(hands), np.int64)[:, None], np.array(digits, np.int64)
    totals, softness = np.array(list(hands.values())).T
    order = np.argsort(keys[:, 0])
    found = order[np.searchsorted(keys[order, 0], keys + steps).clip(max=len(keys) - 1)]
    links = np.where(keys[found, 0] == keys + steps, found, NO_HAND)
    return Hands((keys // steps % 32).astype(np.intp), totals.copy(), softness > 0, links)


COUNTS, TOTAL, SOFT, WITH_CARD = hands_up_to(21)
HANDS = len(COUNTS)
SIZE: Ints = COUNTS.sum(axis=1)
ONE_CARD: Ints = WITH_CARD[0]
PAIRS: Ints = WITH_CARD[ONE_CARD, RANKS]
TWO_CARDS: Ints = np.flatnonzero(SIZE == 2)
DEALS: Floats = np.where(COUNTS[TWO_CARDS].max(axis=1) == 2, 1.0, 2.0)
"""In how many orders each of the two-card hands can be dealt."""

LEVELS: list[int] = np.searchsorted(COUNTS @ np.arange(1, 11), range(23)).tolist()
"""The first hand of each total with aces low, and then the end. A card leads to a later level."""

_LINKS: list[list[int]] = WITH_CARD.tolist()


def hand_of(ranks: Iterable[Rank]) -> int:
    """The number of the hand that has these cards, which must not be bust."""
    hand = 0
    for rank in ranks:
        hand = _LINKS[hand][rank]
    return hand


def ranks_in(hand: int) -> list[Rank]:
    return [rank for rank, count in enumerate(COUNTS[hand].tolist()) for _ in range(count)]


def containing(hand: int) -> Ints:
    """A hand, and every hand that it can grow into."""
    held = np.flatnonzero(COUNTS[hand])
    return np.flatnonzero((COUNTS[:, held] >= COUNTS[hand, held]).all(axis=1))
