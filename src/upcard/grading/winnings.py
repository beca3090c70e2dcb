"""What a bot's rounds add up to, with each card's luck taken out as the simulator takes it out."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from upcard.cards.lists import POINTS, full_shoe
from upcard.game.round import Round
from upcard.game.rules import Rules
from upcard.game.shoe import cut_card
from upcard.grading.questions import points_of
from upcard.grading.report import Bets
from upcard.simulator.estimate import FEWEST_BATCHES, steady_mean
from upcard.simulator.layout import BATCHES
from upcard.simulator.round_luck import RoundLuck
from upcard.simulator.sample import Estimate, Sample
from upcard.solver.basic import basic_strategy

FEWEST_BIG_BETS = 30


class Played(NamedTuple):
    round: Round
    bet: int  # 0 if the bot sat out, and somebody else played it.
    is_fresh: bool  # Whether it is a shoe's first.


class Winnings:
    """Returns are in units of the smallest bet. A round that was sat out counts as 0."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._luck = rules, _luck_at(rules)
        self._bets: Counter[int] = Counter()
        self._nets: Counter[Fraction] = Counter()
        # Rounds of one shoe share the luck that is left, so these are by batch of whole shoes.
        self._rounds, self._staked, self._won = np.zeros((3, BATCHES))
        self._drifts = np.zeros((BATCHES, 2))
        self._shoes, self._left = 0, full_shoe(rules.decks)

    def add(self, rounds: Iterable[Played]) -> None:
        """In the order in which they were played."""
        for round, bet, is_fresh in rounds:
            if is_fresh:
                self._shoes, self._left = self._shoes + 1, full_shoe(self._rules.decks)
            self._add(round, bet)

    def _add(self, round: Round, bet: int) -> None:
        batch, cards = self._shoes % BATCHES, [points_of(card) for card in round.cards]
        net = round.seats[0].net if bet else Fraction(0)
        self._bets[bet] += 1
        self._nets[net] += 1
        self._rounds[batch] += 1
        if bet:
            self._staked[batch] += bet
            self._won[batch] += float(net) - bet * self._luck.of(self._left, cards, round.actions)

        size, before = sum(self._left), self._luck.richness(self._left)
        for points in cards[: size - 1]:  # A shoe that runs out is as rich as its last card.
            self._left[POINTS.index(points)] -= 1
        to_the_cut = cut_card(self._rules) - (self._rules.shoe_size - size)
        drift = (self._luck.richness(self._left) - before) * to_the_cut
        self._drifts[batch] += drift, drift * bet

    @property
    def bets(self) -> Bets | None:
        """None if every round was sat out."""
        made = {bet: times for bet, times in self._bets.items() if bet}
        if not made:
            return None
        played, staked, squares, fourths = (
            sum(bet**power * times for bet, times in made.items()) for power in (0, 1, 2, 4)
        )
        sat_out = self._bets[0] / self._bets.total()
        few_decide = squares**2 < FEWEST_BIG_BETS * fourths
        return Bets(min(made), max(made), staked / played, sat_out, few_decide)

    @property
    def sample(self) -> Sample:
        return Sample.of({net / self._unit: times for net, times in self._nets.items()})

    @property
    def estimate(self) -> Estimate:
        """With too few shoes to judge the error of that, the luck stays in."""
        if np.count_nonzero(self._staked) < FEWEST_BATCHES:
            return self.sample.as_played
        return steady_mean(self._won / self._unit, self._rounds, self._drifts)

    @property
    def _unit(self) -> int:
        return min(filter(None, self._bets), default=1)


@lru_cache(maxsize=4)
def _luck_at(rules: Rules) -> RoundLuck:
    return RoundLuck(rules, basic_strategy(rules))
