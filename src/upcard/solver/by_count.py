"""Every action's value at any true count, from solves at only a few.

Each rank's share of the typical shoe is a straight line in the count. So the value of any one way
of playing is a polynomial in it, whose higher terms are tiny, and a curve through a few solves
follows it closely. The best of several ways has corners, which no curve follows. But they all come
from the later choices, which are quick to make again. So the best of what may follow is taken out
of each value, the smooth rest is read off the curve, and the choices are made anew at each count.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import cos, pi, prod
from typing import NamedTuple

import numpy as np

from upcard.cards.lists import POINTS, full_shoe
from upcard.game.legal import offers_insurance
from upcard.game.rules import Rules
from upcard.model.hands import (
    ACE,
    COUNTS,
    DEALS,
    LEVELS,
    ONE_CARD,
    PAIRS,
    RANKS,
    TWO_CARDS,
    WITH_CARD,
    Floats,
)
from upcard.model.states import HIT, SPLIT, SURRENDER
from upcard.player.counting import CountingSystem
from upcard.solver.perfect import perfect_return, solve, solved_off_the_top
from upcard.solver.splits import allowed_lines
from upcard.steps import Steps

SOLVES = 5  # An odd number, so that one is the fresh shoe's, which is solved already.

_NEXT = WITH_CARD[ONE_CARD]  # By first and second card.


class AtCount(NamedTuple):
    values: Floats  # By action, hand and upcard, weighted as a `Solution` has them.
    insurance: Floats  # What insuring adds to a round, by two-card hand.
    round_value: float  # With perfect play, and no insurance.


def typical_shoe(rules: Rules, system: CountingSystem, true_count: float) -> tuple[float, ...]:
    """The whole shoe, with each rank's share moved in proportion to its tag.

    It stands for the average over all the shoes with that count, however deep they are dealt. A
    smaller one would overrate the hand's own cards, which are known to be out of the whole shoe.
    """
    shift = true_count / system.squares
    counts = zip(full_shoe(rules.decks), system.centred_tags, strict=True)
    return tuple(count * (1 - shift * tag) for count, tag in counts)


@lru_cache(maxsize=2 * SOLVES)
def solved_at(rules: Rules, system: CountingSystem, true_count: int) -> AtCount:
    """By a solve of its own. Kept, so that no two callers do the same step."""
    shoe = typical_shoe(rules, system, true_count)
    solution = solve(rules, shoe) if true_count else solved_off_the_top(rules)
    insurance = solution.insurance[TWO_CARDS, ACE] * DEALS * offers_insurance(rules, POINTS[ACE])
    return AtCount(solution.values, insurance, perfect_return(solution))


def by_count(rules: Rules, system: CountingSystem, true_counts: range) -> Steps[Iterator[AtCount]]:
    """One solve a step. `true_counts` reach as far below zero as above."""
    knots = _knots(true_counts)
    solved: dict[int, AtCount] = {}
    for knot in knots:
        yield len(solved) / len(knots)
        solved[knot] = solved_at(rules, system, knot)
    return _read_off(rules, system, solved, true_counts)


def _knots(true_counts: range) -> list[int]:
    """The counts nearest to Chebyshev's points, through which a polynomial strays least."""
    if len(true_counts) <= SOLVES:
        return list(true_counts)
    points = (cos(pi * (place + 0.5) / SOLVES) for place in range(SOLVES))
    return sorted({round(point * true_counts[-1]) for point in points})


def _read_off(
    rules: Rules, system: CountingSystem, solved: dict[int, AtCount], true_counts: range
) -> Iterator[AtCount]:
    choices = _Choices(rules)
    shoes = {count: np.array(typical_shoe(rules, system, count)) for count in true_counts}
    smooth = [choices.taken_out(at, shoes[knot]) for knot, at in solved.items()]
    parts = [np.array(part) for part in zip(*smooth, strict=True)]
    for count in true_counts:
        shares = [prod((count - k) / (knot - k) for k in solved if k != knot) for knot in solved]
        values, insurance, rest = (np.tensordot(shares, part, 1) for part in parts)
        yield choices.put_back(AtCount(values, insurance, float(rest)), shoes[count])


class _Choices:
    """The best of what may follow a hit, a split and the deal.

    It need only have its corners where the true value has them: any smooth error in it goes into
    the curve, and comes out again.
    """

    def __init__(self, rules: Rules) -> None:
        top = solved_off_the_top(rules)
        allowed = top.legal()[:, top.kind]
        allowed[SURRENDER, TWO_CARDS] |= top.early
        self._barred = np.where(allowed, 0, -np.inf)

        plain, aces = (top.legal(2, is_ace)[:, top.kind[_NEXT]] for is_ace in (False, True))
        plain[:, ACE] = aces[:, ACE]
        plain[[SPLIT, SURRENDER]] = False
        self._barred_once_split = np.where(plain, 0, -np.inf)
        lines = [line for line in allowed_lines(top) if not line.resplit]
        powers = max((len(line.ways) for line in lines), default=0)
        self._ways = np.zeros((len(RANKS), len(RANKS), len(RANKS), powers))
        """By pair, second card and upcard: to a split hand, as a polynomial in the pair's share."""
        for line in lines:
            seconds = (np.array(RANKS) == line.pair) == line.paired
            self._ways[line.pair, seconds, line.column] += line.ways

    def taken_out(self, at: AtCount, shoe: Floats) -> AtCount:
        values, best = at.values.copy(), (at.values + self._barred).max(axis=0)
        for level, drawn in LEVELS:
            values[HIT, level] -= best.take(drawn.T, axis=0).sum(axis=0)
        values[SPLIT, PAIRS] -= self._after_a_split(at.values, shoe)
        rest = at.round_value - self._after_the_deal(at.values)
        return AtCount(values / _weights(shoe), at.insurance, rest)

    def put_back(self, at: AtCount, shoe: Floats) -> AtCount:
        values = at.values * _weights(shoe)
        best = np.empty_like(values[HIT])
        for level, drawn in reversed(LEVELS):
            values[HIT, level] += best.take(drawn.T, axis=0).sum(axis=0)
            best[level] = (values[:, level] + self._barred[:, level]).max(axis=0)
        values[SPLIT, PAIRS] += self._after_a_split(values, shoe)
        return AtCount(values, at.insurance, at.round_value + self._after_the_deal(values))

    def _after_a_split(self, values: Floats, shoe: Floats) -> Floats:
        best = (values[:, _NEXT] + self._barred_once_split).max(axis=0)
        powers = (shoe / shoe.sum())[:, None] ** np.arange(self._ways.shape[-1])
        after: Floats = np.einsum("psuk,pk,psu->pu", self._ways, powers, best)
        # The first of those powers is for the pair's own second card, which is one of fewer.
        fewer: Floats = (shoe[:, None] - 1 - np.eye(len(RANKS))).clip(min=0) / shoe[:, None]
        return after * fewer

    def _after_the_deal(self, values: Floats) -> float:
        best = (values[:, TWO_CARDS] + self._barred[:, TWO_CARDS]).max(axis=0)
        return float(DEALS @ best.sum(axis=1))


def _weights(shoe: Floats) -> Floats:
    """By hand and upcard: roughly their chance, which moves with the count more than all else."""
    shares = shoe / shoe.sum()
    return np.outer(np.exp(COUNTS @ np.log(shares)), shares)
