"""A mean and its error, from rounds with their luck taken out.

Rounds of one shoe share much of what luck is left, so errors come from batches of whole shoes.
"""

from math import sqrt

import numpy as np

from upcard.player.spread import Spread
from upcard.simulator.layout import BATCHES, GRAINS
from upcard.simulator.luck import Floats
from upcard.simulator.risk import Estimate
from upcard.simulator.tally import Tally
from upcard.simulator.wonging import WATCHED

FEWEST_BATCHES = 100  # With fewer, their scatter says too little about the error.
REACH = 0.7  # How far a shoe's count goes on to move, as a share of the counts' own deviation.


def mean_win(tally: Tally, spread: Spread) -> Estimate | None:
    """Of all rounds, in base bets. None if too few shoes had a bet."""
    counts = np.array(list(tally), np.float64)
    seated = counts != WATCHED
    bets = np.array([spread.bet_at(count) for count in tally], np.float64) * seated / spread.base
    rounds, won, drift = _by_count_and_batch(tally)
    if np.count_nonzero(bets @ rounds) < FEWEST_BATCHES:
        return None
    staked = bets * [spread.hands_at(count) for count in tally]
    later_bets = _later_bets(counts[seated], rounds[seated].sum(axis=1), staked[seated])
    drifts = np.stack([drift.sum(axis=0), later_bets @ drift[seated], *drift[~seated]], axis=1)
    return steady_mean(bets @ won, rounds.sum(axis=0), drifts)


def steady_mean(won: Floats, rounds: Floats, drifts: Floats) -> Estimate:
    """A round's, from sums by batch. `drifts` has a column for each measure of the drift."""
    return _ratio(_without_drift(won, rounds, drifts), rounds)


def edge(tally: Tally) -> Estimate | None:
    """Of the rounds at some true counts, with a bet of one. None if too few shoes had any."""
    rounds, won, _ = (sums.sum(axis=0) for sums in _by_count_and_batch(tally))
    return _ratio(won, rounds) if np.count_nonzero(rounds) >= FEWEST_BATCHES else None


def _by_count_and_batch(tally: Tally) -> tuple[Floats, Floats, Floats]:
    rows = [(row.rounds, row.won, row.drift) for row in tally.values()]
    rounds, won, drift = np.array(rows, np.float64).reshape(-1, 3, BATCHES).swapaxes(0, 1)
    return rounds, won / GRAINS, drift


def _later_bets(counts: Floats, rounds: Floats, bets: Floats) -> Floats:
    """Roughly what is bet in the rest of a shoe, for each count that it may be at now."""
    deviation = sqrt(np.cov(counts, aweights=rounds, ddof=0))
    near = np.exp(-0.5 * ((counts[:, None] - counts) / max(REACH * deviation, 1)) ** 2)
    later: Floats = near @ bets / near.sum(axis=1)
    return later


def _without_drift(won: Floats, rounds: Floats, drifts: Floats) -> Floats:
    """Take out what the batches won because their shoes grew richer, which averages zero.

    How much that is, each half of the batches learns from the other, so the fit adds no bias.
    """
    surplus, steady = won - rounds * won.sum() / rounds.sum(), won.copy()
    halves = slice(0, None, 2), slice(1, None, 2)
    for half, other in (halves, halves[::-1]):
        steady[half] -= drifts[half] @ np.linalg.lstsq(drifts[other], surplus[other], 1e-9)[0]
    return steady


def _ratio(won: Floats, rounds: Floats) -> Estimate:
    mean, batches = won.sum() / rounds.sum(), np.count_nonzero(rounds)
    squares = ((won - mean * rounds) ** 2).sum() * batches / (batches - 1)
    return Estimate(float(mean), float(sqrt(squares) / rounds.sum()))
