"""What a run found. It is kept as whole numbers of rounds, so no figure depends on their order."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from math import sqrt
from typing import TYPE_CHECKING

from upcard.errors import SimulationError
from upcard.game.rules import Rules
from upcard.player.spread import TRUE_COUNTS, Spread
from upcard.simulator.risk import Estimate, Sample, score_of
from upcard.simulator.settings import SMALL_ERROR, Settings
from upcard.simulator.wonging import WATCHED

if TYPE_CHECKING:
    from upcard.simulator.tally import Tally

RARE = 0.005  # The counts at either end are taken together until they are this share of the rounds.


@dataclass(frozen=True)
class Result:
    """A run's figures, in units of the base bet. With no round played, they are NaN."""

    settings: Settings
    # For each count at the bet, how many rounds won each multiple of one hand's bet.
    tally: Mapping[int, Mapping[Fraction, int]]
    seconds: float = field(compare=False)  # Of playing only.
    batches: "Tally" = field(default_factory=dict, compare=False)  # With the luck taken out.
    has_enough: bool = False  # Whether it got within the error that was asked for.
    watched: int = 0  # Rounds before entering a shoe. They are not in `tally`.

    @staticmethod
    def of(settings: Settings, batches: "Tally") -> "Result":
        played = {count: wins for count, rounds in batches.items() if (wins := rounds.by_win())}
        watched = sum(played.pop(WATCHED, {}).values())
        return Result(settings, played, 0.0, batches, watched=watched)

    @property
    def rules(self) -> Rules:
        return self.settings.rules

    @property
    def seed(self) -> int:
        """The one that was given, or else the one that was picked."""
        return self.settings.seed

    @property
    def rounds(self) -> int:
        """How many were played, those sat out or watched included."""
        return self._sample.rounds

    @property
    def stopped(self) -> bool:
        """Whether the run was cut short."""
        return self.rounds < self.settings.rounds and not self.has_enough

    @property
    def progress(self) -> float:
        """The share of the run that is done. The error falls with the root of the rounds."""
        settings = self.settings
        goal = SMALL_ERROR * abs(self.ev) if settings.is_open else settings.within
        by_error = (goal / max(self.stderr, goal)) ** 2 if goal else 0
        return max(self.rounds / settings.rounds, by_error)

    @property
    def ev(self) -> float:
        """The player's return per round, as well as these rounds can tell it."""
        return self._estimate.mean

    @property
    def played_ev(self) -> float:
        """The plain mean of the rounds dealt, luck and all."""
        return self._sample.mean

    @property
    def stderr(self) -> float:
        """The standard error of `ev`."""
        return self._estimate.stderr

    @property
    def sd(self) -> float:
        """The standard deviation of one round, as played."""
        return sqrt(self._sample.variance)

    @property
    def n0(self) -> float | None:
        """The rounds after which the expected win is one standard deviation, if there is a win."""
        return (self.sd / self.ev) ** 2 if self.ev > 0 and self.sd > 0 else None

    @property
    def score(self) -> float | None:
        """The win in 100 rounds from a bankroll of 10,000, with all these bets scaled alike."""
        return score_of(self.ev, self.sd)

    @cached_property
    def outcomes(self) -> dict[Fraction, int]:
        """How many rounds won each amount."""
        spread = self.settings.spread
        outcomes = Counter({Fraction(0): self.watched} if self.watched else {})
        for count, results in self.tally.items():
            bet = Fraction(spread.bet_at(count), spread.base)
            for result, rounds in results.items():
                outcomes[result * bet] += rounds
        return dict(sorted(outcomes.items()))

    @cached_property
    def count_groups(self) -> list[range]:
        """All counts, one by one, but with the rare ones at either end together.

        No group mixes rounds of one hand with rounds of two.
        """
        rounds = [sum(self.tally.get(count, {}).values()) for count in TRUE_COUNTS]
        seated, hands_at = sum(rounds), self.settings.spread.hands_at
        cuts = [
            count + 1
            for count, up_to in zip(TRUE_COUNTS[:-1], accumulate(rounds), strict=False)
            if RARE * seated <= up_to <= seated - RARE * seated
            or hands_at(count) != hands_at(count + 1)
        ]
        return [range(*ends) for ends in pairwise([TRUE_COUNTS.start, *cuts, TRUE_COUNTS.stop])]

    def at(self, true_counts: range) -> Sample:
        """The rounds dealt at these counts, with a bet of one on each hand."""
        results: Counter[Fraction] = Counter()
        for count in true_counts:
            results.update(self.tally.get(count, {}))
        return Sample.of(results)

    def edge_at(self, true_counts: range) -> Estimate:
        """A round's return at these counts, with a bet of one on each hand."""
        from upcard.simulator.estimate import edge

        among = {c: sums for c, sums in self.batches.items() if c in true_counts and c != WATCHED}
        return edge(among) or self.at(true_counts).as_played

    def with_spread(self, spread: Spread | str | int) -> "Result":
        """What the same rounds would have given with other bets."""
        settings = self.settings.with_spread(spread)
        if settings.spread.hands != self.settings.spread.hands:
            raise SimulationError(
                "That spread plays another number of hands at some count, so other cards would "
                "have been dealt. Simulate it anew."
            )
        return replace(self, settings=settings)

    def __repr__(self) -> str:
        return f"<Result of {self.rounds:,} rounds: ev={self.ev:.6f}, stderr={self.stderr:.6f}>"

    @cached_property
    def _sample(self) -> Sample:
        return Sample.of(self.outcomes)

    @cached_property
    def _estimate(self) -> Estimate:
        from upcard.simulator.estimate import mean_win

        return mean_win(self.batches, self.settings.spread) or self._sample.as_played


class BrokenOffError(SimulationError):
    """A cluster failed in mid-run. `result` has the rounds that it had played."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message)
        self.result = result
