"""Every action's value at any true count, from solves at only a few.

Each rank's share of the typical shoe is a straight line in the count. So the value of any one way
of playing is a polynomial in it, whose higher terms are tiny, and a curve through a few solves
follows it closely. The best of several ways has corners, which no curve follows. But they all come
from the later choices, which are quick to make again. So the best of what may follow is taken out
of each value, the smooth rest is read off the curve, and the choices are made anew at each count.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from math import cos, pi, prod
from typing import NamedTuple

import numpy as np

from upcard.cards.lists import full_shoe
from upcard.game.rules import Rules
from upcard.model.game import Model
from upcard.model.hands import ACE, COUNTS, DEALS, TWO_CARDS, Floats
from upcard.model.states import SPLIT, Tree
from upcard.player.counting import CountingSystem
from upcard.solver.perfect import best_first_plays, perfect_return, solve, solved_off_the_top
from upcard.solver.solution import Solution
from upcard.solver.splits import Splits, allowed_splits
from upcard.steps import Steps

SOLVES = 5  # On the curve. An odd number, so that one is the fresh shoe's, which is solved already.
MOST_CARDS, MOST_ONCE_SPLIT = 7, 6  # Longer hands are too few to put a corner in any value.


class AtCount(NamedTuple):
    unsplit: Floats  # By action, node of `trees` and upcard, weighted as a `Solution` has them.
    split: Floats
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


@lru_cache(maxsize=4)
def trees(model: Model) -> list[Tree]:
    """The unsplit hands whose choices are made anew, and any split ones."""
    found = [Tree(model.states(1), MOST_CARDS)]
    return found + ([Tree(model.states(2), MOST_ONCE_SPLIT)] if model.max_hands > 1 else [])


@lru_cache(maxsize=2 * (SOLVES + 1))
def solved_at(rules: Rules, system: CountingSystem, true_count: int) -> AtCount:
    """By a solve of its own. Kept, so that no two callers do the same step."""
    shoe = typical_shoe(rules, system, true_count)
    solution = solve(rules, shoe) if true_count else solved_off_the_top(rules)
    insurance = solution.insurance[TWO_CARDS, ACE] * DEALS * solution.model.insures[ACE]
    model, split = solution.model, np.zeros(0)
    if model.max_hands > 1:
        split = solution.split.take(model.split.nodes_of(trees(model)[1]), axis=1)
    return AtCount(unsplit_part(solution), split, insurance, perfect_return(solution))


def unsplit_part(solution: Solution) -> Floats:
    model = solution.model
    return solution.unsplit.take(model.unsplit.nodes_of(trees(model)[0]), axis=1)


def by_count(rules: Rules, system: CountingSystem, true_counts: range) -> Steps[Iterator[AtCount]]:
    """One solve a step. `true_counts` reach as far below zero as above."""
    knots = _knots(true_counts)
    solved: dict[int, AtCount] = {}
    for knot in knots:
        yield len(solved) / (len(knots) + 1)
        solved[knot] = solved_at(rules, system, knot)
    # Splitting small pairs stops paying near the lowest count, which the curve follows least well.
    yield len(solved) / (len(knots) + 1)
    lowest = solved_at(rules, system, true_counts[0])
    return chain([lowest], _read_off(rules, system, solved, true_counts[1:]))


def _knots(true_counts: range) -> list[int]:
    """The counts nearest to Chebyshev's points, through which a polynomial strays least."""
    if len(true_counts) <= SOLVES:
        return list(true_counts)
    points = (cos(pi * (place + 0.5) / SOLVES) for place in range(SOLVES))
    return sorted({round(point * true_counts[-1]) for point in points})


def _read_off(
    rules: Rules, system: CountingSystem, solved: dict[int, AtCount], true_counts: range
) -> Iterator[AtCount]:
    choices = _Choices(solved_off_the_top(rules))
    shoes = {it: np.array(typical_shoe(rules, system, it)) for it in (*solved, *true_counts)}
    smooth = [choices.taken_out(at, shoes[knot]) for knot, at in solved.items()]
    parts = [np.array(part) for part in zip(*smooth, strict=True)]
    for count in true_counts:
        shares = [prod((count - k) / (knot - k) for k in solved if k != knot) for knot in solved]
        *arrays, rest = (np.tensordot(shares, part, 1) for part in parts)
        yield choices.put_back(AtCount._make([*arrays, float(rest)]), shoes[count])


class _Choices:
    """The best of what may follow a card, a split and the deal.

    It need only have its corners where the true value has them: any smooth error in it goes into
    the curve, and comes out again.
    """

    def __init__(self, top: Solution) -> None:
        self._model = top.model
        self._trees, (splits, (pairs, upcards)) = trees(top.model), allowed_splits(top)
        self._pairs = top.model.unsplit.nodes_of(self._trees[0]).searchsorted(pairs), upcards
        self._splits = Splits(top, splits) if splits else None

    def taken_out(self, at: AtCount, shoe: Floats) -> AtCount:
        unsplit, split = at.unsplit.copy(), at.split.copy()
        unsplit[SPLIT][self._pairs] -= self._after_a_split(split, shoe)
        rest = at.round_value - self._after_the_deal(at.unsplit)
        weights = _weights(shoe)
        for tree, values in zip(self._trees, (unsplit, split), strict=False):
            best = (values + tree.barred).max(axis=0)
            for level in tree.levels:
                level.add_drawn(values, -best)
            values /= weights.take(tree.hand, axis=0)
        return AtCount(unsplit, split, at.insurance, rest)

    def put_back(self, at: AtCount, shoe: Floats) -> AtCount:
        weights = _weights(shoe)
        for tree, values in zip(self._trees, (at.unsplit, at.split), strict=False):
            values *= weights.take(tree.hand, axis=0)
            best = np.empty_like(values[0])
            for level in tree.levels:
                level.add_drawn(values, best)
                best[level.nodes] = (values[:, level.nodes] + tree.barred[:, level.nodes]).max(0)
        at.unsplit[SPLIT][self._pairs] += self._after_a_split(at.split, shoe)
        return at._replace(round_value=at.round_value + self._after_the_deal(at.unsplit))

    def _after_a_split(self, values: Floats, shoe: Floats) -> Floats | float:
        if not self._splits:
            return 0.0
        nodes, barred = self._trees[1].two_cards, self._trees[1].barred
        return self._splits.roughly((values[:, nodes] + barred[:, nodes]).max(axis=0), shoe)

    def _after_the_deal(self, values: Floats) -> float:
        return float(self._model.deals @ best_first_plays(self._trees[0], values).sum(axis=1))


def _weights(shoe: Floats) -> Floats:
    """By hand and upcard: roughly their chance, which moves with the count more than all else."""
    shares = shoe / shoe.sum()
    return np.outer(np.exp(COUNTS @ np.log(shares)), shares)
