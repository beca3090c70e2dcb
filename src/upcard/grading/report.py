"""A bot's grade."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from upcard.game.actions import Action
from upcard.game.round import Phase
from upcard.game.rules import Rules
from upcard.grading.questions import Question
from upcard.player.chart import part_of, points_label, row_of
from upcard.simulator.risk import score_of
from upcard.solver.solution import TIE


class Mistake(NamedTuple):
    """One wrong action, over all the hands of one total against one upcard."""

    hand: str  # `hard 16`, `pair 8`; for insurance, `any hand`.
    upcard: str
    chosen: Action
    best: Action
    chance: float  # How often it is made in a round.
    cost: float  # In bets a round.
    example: str  # The cards with which it costs most: `10 6`.


class Bets(NamedTuple):
    """In chips, of the rounds that the bot played."""

    smallest: int
    largest: int
    average: float
    sat_out: float  # The share of the rounds.
    few_decide: bool  # A handful of huge bets make most of the error, so it is not to be trusted.


@dataclass(frozen=True)
class Grade:
    """Returns are in smallest bets a round. `best_ev` is perfect play's, off the top."""

    rules: Rules
    ev: float
    best_ev: float
    mistakes: tuple[Mistake, ...] = field(repr=False)  # The costliest first.
    stderr: float = 0.0
    rounds: int = 0  # How many were played for `ev`: none where it is exact,
    why_played: str = ""  # and what showed that it could not be.
    played_ev: float | None = None  # The plain mean of those rounds, with their luck left in,
    sd: float | None = None  # and the standard deviation of one.
    bets: Bets | None = None  # If the bot chose them.

    @property
    def exact(self) -> bool:
        return self.rounds == 0

    @property
    def gap(self) -> float:
        """The distance from perfect play."""
        return self.best_ev - self.ev

    @property
    def score(self) -> float | None:
        """For a bot that wins by its bets: a rank that larger stakes alone do not raise."""
        return score_of(self.ev, self.sd) if self.bets and self.sd else None


class Priced(NamedTuple):
    question: Question
    chosen: Action
    best: Action
    chance: float
    cost: float


def mistakes_among(decisions: Iterable[Priced]) -> tuple[Mistake, ...]:
    """Decisions gathered as a bot's author thinks of them: by total, not by exact cards."""
    alike = defaultdict(list)
    for decision in decisions:
        question, chosen, best, _, cost = decision
        if chosen is not best and cost > TIE:
            alike[_hand(question), points_label(question.upcard), chosen, best].append(decision)
    mistakes = []
    for kind, found in alike.items():
        worst = max(found, key=lambda decision: decision.cost).question
        chance, cost = sum(one.chance for one in found), sum(one.cost for one in found)
        mistakes.append(Mistake(*kind, chance, cost, " ".join(map(points_label, worst.points))))
    return tuple(sorted(mistakes, key=lambda mistake: -mistake.cost))


def _hand(question: Question) -> str:
    if question.phase is Phase.INSURANCE:
        return "any hand"
    may_split = Action.SPLIT in question.legal or question.phase is Phase.EARLY_SURRENDER
    return str(row_of(question.state, may_split)._replace(part=part_of(question.state, may_split)))
