"""The chance that given cards come off a shoe. Nearly all of the solver's time is spent here.

Every order of the same cards is equally likely. If a shoe of N cards has n of a rank, then m of
them can be picked in n(n-1)...(n-m+1) ways. One order's chance is the product of those ways over
the ranks, divided by the ways to pick that many cards from all N.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from upcard.model.dealer import DealerHands
from upcard.model.hands import COUNTS, HANDS, RANKS, SIZE, Floats, Ints, hands_up_to

MOST_CARDS = 48
"""More than a player's hand, the dealer's and a split's other pair cards can hold together."""

_MANY = 400_000  # From so many products on, it pays to sort the hands by size.
_BLOCK = 40_000  # Products are made so many at a time, to stay in the processor's cache.

# Once it has freed a block this large, glibc keeps a solve's memory for the next. Otherwise it
# gives that back each time, and a seventh of a solve goes on page faults. See mallopt(3).
np.empty(16_000_000, np.uint8)


def ways_to_pick(cards: Floats, most: int) -> Floats:
    """Adds an axis: the ways to pick 0, 1, ... `most` - 1 of so many cards, in order."""
    ways = np.ones((*cards.shape, most))
    ways[..., 1:] = np.maximum(cards[..., None] - np.arange(most - 1), 0).cumprod(axis=-1)
    return ways


class _Part:
    """Some of the ranks. Hands hold few different selections of them, so each is worked once."""

    def __init__(self, ranks: range, counts: Ints) -> None:
        self.ranks = ranks
        keys = counts[:, ranks] @ 32 ** np.arange(len(ranks), dtype=np.int64)
        _, examples, self.selection = np.unique(keys, return_index=True, return_inverse=True)
        self.counts = counts[examples]

    def ways(self, by_rank: Floats) -> Floats:
        """By two selections: the ways to pick them both."""
        ways = np.ones((len(self.counts),) * 2)
        for rank in self.ranks:
            held = self.counts[:, rank]
            ways *= by_rank[rank].take(np.arange(held.max() + 1)[:, None] + held).take(held, axis=0)
        return ways


@cache
def _parts(top: int) -> list[_Part]:
    return [_Part(ranks, hands_up_to(top).counts) for ranks in (RANKS[:2], RANKS[2:])]


class Draws:
    """The chances of one shoe. Its counts may be fractions."""

    def __init__(self, shoe: Sequence[float], top: int) -> None:
        """`top` is the highest total of the dealer's that will be asked about."""
        self.shoe = np.array(shoe, float)
        self._left = np.maximum(self.shoe - COUNTS, 0)
        by_rank = ways_to_pick(self.shoe, MOST_CARDS)
        from_all = ways_to_pick(np.array(self.shoe.sum().round()), MOST_CARDS)
        self.per_way = np.divide(1, from_all, out=np.zeros(MOST_CARDS), where=from_all > 0)
        """By number of cards: the chance of one way to pick them."""
        self._parts = [(part.selection, part.ways(by_rank)) for part in _parts(top)]
        (low, low_ways), (high, high_ways) = self._parts
        self.ways = low_ways[low[:HANDS], low[0]] * high_ways[high[:HANDS], high[0]]
        """By hand: the ways to pick its cards."""

    def left(self, hands: Ints, ranks: Ints) -> Floats:
        """How many cards of a rank are left once a hand is out."""
        left: Floats = self._left.take(hands * len(RANKS) + ranks)
        return left

    def dealer_ends(self, hands: Ints, dealer: DealerHands) -> Floats:
        """By hand and upcard: the chance of both, and that the dealer ends with one of these."""
        per_way = self.per_way.take(np.arange(SIZE.max() + 1)[:, None] + dealer.size)
        if len(hands) * len(dealer.hands) < _MANY:
            return self.sum_over(hands, dealer, per_way, SIZE[hands])
        # Hands of one size share their chance per way, which can then go into the last product.
        sums, factors = np.empty((len(hands), dealer.orders.shape[1])), self._factors(hands, dealer)
        for size in range(SIZE.max() + 1):
            here = np.flatnonzero(SIZE[hands] == size)
            picked = [(ways, rows[here]) for ways, rows in factors]
            sums[here] = _sum_of_products(picked, dealer.orders * per_way[size, :, None])
        return sums

    def sum_over(self, hands: Ints, dealer: DealerHands, per_way: Floats, rows: Ints) -> Floats:
        """The same, with the chance of one way given by a table, and each hand's row in it."""
        return _sum_of_products([(per_way, rows), *self._factors(hands, dealer)], dealer.orders)

    def _factors(self, hands: Ints, dealer: DealerHands) -> list[tuple[Floats, Ints]]:
        """For each part: the ways by row and dealer's hand, and each hand's row."""
        factors = []
        for selection, ways in self._parts:
            rows = selection.take(hands)
            if len(hands) < len(ways):  # So few are quicker with a row each.
                ways, rows = ways.take(rows, axis=0), np.arange(len(hands))
            factors.append((ways.take(selection.take(dealer.hands), axis=1), rows))
        return factors


def _sum_of_products(factors: list[tuple[Floats, Ints]], orders: Floats) -> Floats:
    """Multiply the chosen rows of some tables, and sum over the dealer's hands by `orders`."""
    (first, rows), *others = factors
    sums, step = np.empty((len(rows), orders.shape[1])), _BLOCK // max(len(orders), 1)
    room = np.empty((2, min(step, len(rows)), len(orders)))
    for start in range(0, len(rows), step):
        block = slice(start, start + step)
        chances, factor = room[:, : len(rows) - start]  # By player's hand and dealer's hand.
        first.take(rows[block], 0, chances, "clip")  # Any other mode would copy them twice.
        for table, chosen in others:
            chances *= table.take(chosen[block], 0, factor, "clip")
        np.dot(chances, orders, out=sums[block])
    return sums
