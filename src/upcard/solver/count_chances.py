"""How often each count comes up, and what exact true count it stands for."""

from math import ceil, floor, sqrt
from typing import NamedTuple

import numpy as np

from upcard.game.rules import Rules
from upcard.game.shoe import cut_card
from upcard.model.hands import Floats, Ints
from upcard.player.counting import CountingSystem, DeckEstimate, Rounding
from upcard.player.player import Player
from upcard.player.spread import BY_TRUE_COUNT, MAX_COUNT, Climb

USUAL_DEPTH = 0.75  # For a balanced count, whose indices serve every cut card.
TOP_BET_EDGE = 0.015  # A plain range of bets reaches its most at this edge.

_HI_LO_SQUARES, _HI_LO_REACH = 40, 14
_DEPTHS, _DEVIATIONS = 16, 4.5


class Chances(NamedTuple):
    """One entry for each depth and running count."""

    counted: Ints  # What the player makes of it.
    exact: Floats
    chance: Floats


def true_counts_of(system: CountingSystem) -> range:
    """As wide for the system's tags as ±14 is for Hi-Lo, unless a rank would then be used up."""
    reach = ceil(_HI_LO_REACH * sqrt(system.squares / _HI_LO_SQUARES))
    reach = max(1, min(reach, floor(system.squares / max(map(abs, system.centred_tags))) - 1))
    return range(-reach, reach + 1)


def counts_of(rules: Rules, system: CountingSystem, rounding: Rounding) -> tuple[range, Floats]:
    """The counts that a player goes by, and the exact true count at the middle of each.

    A running count stands for the true count that it makes half-way to the cut card.
    """
    solved = true_counts_of(system)
    if system.is_balanced:
        return solved, np.array([rounding.middle(count) for count in solved], float)
    unseen, middle = rules.shoe_size - cut_card(rules) // 2, (1 - _step(system)) / 2
    exact = {
        count: system.exact_true_count(rules, count + middle, unseen)
        for count in range(-MAX_COUNT, MAX_COUNT + 1)
    }
    counts = [count for count in exact if abs(exact[count]) <= solved.stop]
    return range(counts[0], counts[-1] + 1), np.array([exact[count] for count in counts])


def chances_of(rules: Rules, system: CountingSystem, rounding: Rounding) -> Chances:
    """Over a whole shoe. At each depth the running count is taken to be normal."""
    size, step = rules.shoe_size, _step(system)
    counter = Player(system, deck_estimate=DeckEstimate.EXACT, rounding=rounding)
    deepest = size * USUAL_DEPTH if system.is_balanced else cut_card(rules)
    entries = []
    for depth in range(_DEPTHS):
        dealt = ceil(deepest * (depth + 0.5) / _DEPTHS)
        unseen = size - dealt
        mean = system.start_at(rules) + system.surplus * dealt / 52
        deviation = sqrt(system.squares / 52 * dealt * unseen / (size - 1))
        reach = _DEVIATIONS * deviation
        runnings = np.arange(floor(mean - reach), ceil(mean + reach) + step, step)
        weights = np.exp(-(((runnings - mean) / max(deviation, step / 2)) ** 2) / 2)
        entries += [
            (counter.count_for(running, unseen), system.exact_true_count(rules, running, unseen), p)
            for running, p in zip(runnings.tolist(), weights / weights.sum() / _DEPTHS, strict=True)
        ]
    return Chances(*(np.array(column) for column in zip(*entries, strict=True)))


def climb_of(system: CountingSystem, chances: Chances, returns: Floats) -> Climb:
    """From where the player first has the edge, taking a running count at all its depths."""
    if system.is_balanced:
        return BY_TRUE_COUNT
    counts, places = np.unique(chances.counted, return_inverse=True)
    won = chances.chance * np.interp(chances.exact, true_counts_of(system), returns)
    edges = np.bincount(places, won) / np.bincount(places, chances.chance)
    first, last = (
        int(counts[edges <= edge].max(initial=counts[0])) + 1 for edge in (0, TOP_BET_EDGE)
    )
    return Climb(first, last)


def _step(system: CountingSystem) -> float:
    """The least by which a running count moves."""
    return 0.5 if any(tag % 1 for tag in system.tags) and not system.red_sevens else 1
