"""A bet for each true count."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from upcard.game.bets import Limits

MAX_COUNT = 200  # Past every index of every system. A count further out is treated as this one.
TRUE_COUNTS = range(-MAX_COUNT, MAX_COUNT + 1)
MOST_HANDS = 2  # That a player bets on in one round.
ONE_HAND = (1,) * len(TRUE_COUNTS)


class Climb(NamedTuple):
    """The counts of a plain range such as `1-8`, and the first of a list such as `1,2,4`."""

    first: int  # The first count at which it bets more than its least.
    last: int  # From here on a range bets its most.


BY_TRUE_COUNT = Climb(2, 5)


class Bet(NamedTuple):
    chips: int  # On each hand. 0 sits the round out.
    hands: int = 1

    def __str__(self) -> str:
        return f"{self.hands}x{self.chips}" if self.hands > 1 else str(self.chips or "out")


@dataclass(frozen=True)
class Spread:
    """The chips bet at each count, and on how many hands. A bet of 0 sits the round out."""

    bets: tuple[int, ...]  # One for each of TRUE_COUNTS.
    hands: tuple[int, ...] = ONE_HAND  # Likewise. A round sat out is dealt with one.

    def at(self, count: int) -> Bet:
        place = min(max(count, -MAX_COUNT), MAX_COUNT) + MAX_COUNT
        return Bet(self.bets[place], self.hands[place])

    def bet_at(self, true_count: int) -> int:
        """On each hand."""
        return self.at(true_count).chips

    def hands_at(self, count: int) -> int:
        return self.at(count).hands

    def total_at(self, count: int) -> int:
        return self.bet_at(count) * self.hands_at(count)

    @property
    def base(self) -> int:
        """The smallest bet that is ever placed."""
        return min(bet for bet in self.bets if bet)

    @property
    def largest(self) -> int:
        return max(self.bets)

    @property
    def is_flat(self) -> bool:
        return len(set(self.bets)) == len(set(self.hands)) == 1

    def within(self, limits: Limits) -> "Spread":
        """Each bet moves inside a table's limits. A round that is sat out stays so."""
        return replace(self, bets=tuple(bet and limits.nearest(bet) for bet in self.bets))

    def steps(self) -> list[tuple[range, Bet]]:
        """Each run of counts with one bet."""
        runs = ((list(counts), bet) for bet, counts in groupby(TRUE_COUNTS, self.at))
        return [(range(counts[0], counts[-1] + 1), bet) for counts, bet in runs]

    def __str__(self) -> str:
        """Text that parses back."""
        (lowest, first), *rest = self.steps()
        if not rest:
            return str(first)
        higher = (f"{counts.start}:{bet}" for counts, bet in rest)
        return ", ".join([f"<={lowest[-1]}:{first}", *higher])
