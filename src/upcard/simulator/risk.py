"""The mean and variance of rounds as played, and from them the risk of ruin.

Amounts are in any one unit, and `ev` and `sd` are a round's.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, erfc, exp, gcd, lcm, log, nan, pi, sqrt
from typing import NamedTuple

# Following every path of a trip takes rounds times levels of the bankroll; this is about 0.2 s.
MOST_WORK, MOST_ROUNDS, MOST_LEVELS = 10_000_000, 5_000, 500_000


class Estimate(NamedTuple):
    mean: float
    stderr: float


class Sample(NamedTuple):
    """Some rounds' results, summed exactly. A round is one sample, however many hands it had."""

    rounds: int
    total: Fraction
    squares: Fraction

    @staticmethod
    def of(results: Mapping[Fraction, int]) -> "Sample":
        """From how many rounds had each result."""
        return Sample(
            sum(results.values()),
            Fraction(sum(result * rounds for result, rounds in results.items())),
            Fraction(sum(result**2 * rounds for result, rounds in results.items())),
        )

    @property
    def mean(self) -> float:
        return float(self.total / self.rounds) if self.rounds else nan

    @property
    def variance(self) -> float:
        if self.rounds < 2:
            return nan
        return float((self.squares - self.total**2 / self.rounds) / (self.rounds - 1))

    @property
    def as_played(self) -> Estimate:
        """With the luck left in, for rounds too few to judge what remains without it."""
        return Estimate(self.mean, sqrt(self.variance / self.rounds) if self.rounds else nan)


def lifetime_risk(ev: float, sd: float, bankroll: float) -> float:
    if sd == 0:
        return float(ev < 0)
    return 1.0 if ev <= 0 else exp(-2 * ev * bankroll / sd**2)


def score_of(ev: float, sd: float) -> float | None:
    """The win in 100 rounds from a bankroll of 10,000, with the bets scaled to suit it."""
    return 1e6 / (sd / ev) ** 2 if ev > 0 and sd > 0 else None


def bankroll_for(ev: float, sd: float, risk: float) -> float | None:
    """The bankroll with this lifetime risk. Without an edge there is none."""
    return -log(risk) * sd**2 / (2 * ev) if ev > 0 else None


def trip_risk(outcomes: Mapping[Fraction, int], bankroll: float, rounds: int) -> float:
    """The risk at any time within so many rounds, given how often a round wins each amount."""
    sample = Sample.of(outcomes)
    ev, sd = sample.mean, sqrt(sample.variance)
    if sd == 0:
        return float(bankroll + ev * rounds <= 0)
    if bankroll + min(outcomes) * rounds > 0:
        return 0.0
    step = Fraction(
        gcd(*(win.numerator for win in outcomes)), lcm(*(win.denominator for win in outcomes))
    )
    # From this far above the start, no path that is left out would have come back.
    safe = abs(ev) * rounds + 4 * sd * sqrt(rounds) + max(map(abs, outcomes)) * 4
    levels = ceil((bankroll + safe) / step)
    if rounds > MOST_ROUNDS or levels > MOST_LEVELS or rounds * levels > MOST_WORK:
        return _drifting_risk(ev, sd, bankroll, rounds)
    chances = {int(win / step): times / sample.rounds for win, times in outcomes.items()}
    return _exact_risk(chances, max(ceil(round(bankroll / step, 9)), 1), levels, rounds)


def _exact_risk(chances: dict[int, float], start: int, levels: int, rounds: int) -> float:
    """Carry the chance of each level of the bankroll forward, round by round."""
    import numpy as np

    worst, best = max(-min(chances), 0), max(max(chances), 0)
    size = 1 << (levels + worst + best).bit_length()
    moves = np.zeros(size)
    moves[[worst + win for win in chances]] = list(chances.values())
    spectrum = np.fft.rfft(moves)
    alive, ruined = np.zeros(levels), 0.0  # Position 0 is the lowest level above nothing.
    alive[start - 1] = 1
    for _ in range(rounds):
        moved = np.fft.irfft(np.fft.rfft(alive, size) * spectrum)
        ruined += moved[:worst].sum()
        alive = moved[worst : worst + levels]
    return min(max(float(ruined), 0.0), 1.0)


def _drifting_risk(ev: float, sd: float, bankroll: float, rounds: int) -> float:
    """First passage of Brownian motion: the paths that end ruined, and those that came back."""
    swing = sd * sqrt(rounds)
    ended = exp(_log_normal_below((-bankroll - ev * rounds) / swing))
    # In logarithms: for a losing game the first factor overflows as the second underflows.
    came_back = -2 * ev * bankroll / sd**2 + _log_normal_below((ev * rounds - bankroll) / swing)
    return min(ended + exp(min(came_back, 0)), 1.0)


def _log_normal_below(z: float) -> float:
    return log(erfc(-z / sqrt(2)) / 2) if z > -30 else -z * z / 2 - log(-z * sqrt(2 * pi))
