"""Other bets for the same rounds: the best by SCORE, Kelly's, and the safest.

Each bets in proportion to a count's edge over its mean square, as far as the limits allow. They
differ only in the scale. All sit out the counts that the run did, and play as many hands.
"""

from bisect import bisect
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import groupby
from math import sqrt
from typing import NamedTuple

from upcard.game.bets import Limits
from upcard.player.spread import TRUE_COUNTS, Spread
from upcard.simulator.result import Result

SCALES = 1000
CHIPS = (1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000)  # As casinos have them.


class _Pool(NamedTuple):
    """Counts that get one bet."""

    counts: range
    won: float  # What their rounds should have won with a bet of one,
    squares: float  # and the squares as played.

    @property
    def share(self) -> float:
        """Of the bankroll, by Kelly."""
        return self.won / (self.squares or 1)


def best_spread(result: Result) -> Spread | None:
    """By SCORE, between the run's own smallest and largest bet. None if no such spread wins."""
    spread = result.settings.spread
    pools = _rising(result, (range(count, count + 1) for count in TRUE_COUNTS))
    limits = Limits(spread.base, spread.largest)
    return _search(spread, pools, limits, lambda won, squares: won / sqrt(squares))


def kelly_spread(result: Result, chips: float, limits: Limits) -> Spread:
    """`chips` is the bankroll times the share of Kelly."""
    pools = _rising(result, result.count_groups)
    return _with_bets(result.settings.spread, pools, _bets(pools, chips, limits))


def safest_spread(result: Result, limits: Limits) -> Spread | None:
    """With the least risk of ruin, whatever the bankroll. None if no spread wins."""
    pools = _rising(result, result.count_groups)
    return _search(result.settings.spread, pools, limits, lambda won, squares: won / squares)


def _search(
    spread: Spread,
    pools: list[_Pool],
    limits: Limits,
    merit: Callable[[float, float], float],
) -> Spread | None:
    shares = [pool.share for pool in pools if pool.share > 0]
    if not shares:
        return None

    def merit_of(bets: tuple[int, ...]) -> float:
        won = sum(bet * pool.won for bet, pool in zip(bets, pools, strict=True))
        squares = sum(bet**2 * pool.squares for bet, pool in zip(bets, pools, strict=True))
        return merit(won, squares)

    lowest, highest = limits.minimum / max(shares), limits.maximum / min(shares)
    scales = (lowest * (highest / lowest) ** (step / SCALES) for step in range(SCALES + 1))
    best = max(dict.fromkeys(_bets(pools, scale, limits) for scale in scales), key=merit_of)
    return _with_bets(spread, pools, best) if merit_of(best) > 0 else None


def _bets(pools: list[_Pool], scale: float, limits: Limits) -> tuple[int, ...]:
    return tuple(in_chips(scale * pool.share, limits) for pool in pools)


def in_chips(bet: float, limits: Limits) -> int:
    """The nearest bet that people make: a stack of one colour, or a limit."""
    if not limits.minimum < bet < limits.maximum:
        return limits.nearest(round(bet))
    chip = CHIPS[bisect(CHIPS, max(limits.minimum, bet / 2)) - 1]
    stack = limits.nearest(round(bet / chip) * chip)
    return min(stack, *limits, key=lambda near: abs(near - bet))


def _with_bets(spread: Spread, pools: list[_Pool], bets: tuple[int, ...]) -> Spread:
    by_count = {count: bet for pool, bet in zip(pools, bets, strict=True) for count in pool.counts}
    return replace(spread, bets=tuple(spread.bet_at(c) and by_count[c] for c in TRUE_COUNTS))


def _rising(result: Result, groups: Iterable[range]) -> list[_Pool]:
    """The groups, pooled with their neighbours wherever the share would fall.

    Rare counts are noisy, and nobody should bet less at +9 than at +8 because of that. A bet
    does fall where a second hand joins it.
    """
    spread, rising = result.settings.spread, []
    for _, alike in groupby(groups, lambda counts: spread.hands_at(counts.start)):
        pools: list[_Pool] = []
        for counts in alike:
            pool = _pool(result, counts)
            while pools and pools[-1].won * pool.squares >= pool.won * pools[-1].squares:
                below = pools.pop()
                both = range(below.counts.start, counts.stop)
                pool = _Pool(both, pool.won + below.won, pool.squares + below.squares)
            pools.append(pool)
        rising += pools
    return rising


def _pool(result: Result, counts: range) -> _Pool:
    """Only the counts that have a bet add to its sums."""
    won = squares = 0.0
    for has_bet, run in groupby(counts, lambda count: result.settings.spread.bet_at(count) > 0):
        alike = list(run)
        played = range(alike[0], alike[-1] + 1)
        if has_bet and (sample := result.at(played)).rounds:
            won += result.edge_at(played).mean * sample.rounds
            squares += float(sample.squares)
    return _Pool(counts, won, squares)
