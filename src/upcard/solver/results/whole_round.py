"""The results of a round off the top. All but those of a split are exact."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.hand_state import BUST, HandState, after
from upcard.game.rules import Rules
from upcard.player.chart import Chart
from upcard.solver.charts import ChartPlay
from upcard.solver.decision import dealer_totals
from upcard.solver.hands import DEALS, HANDS, NO_HAND, PAIRS, RANKS, TWO_CARDS, WITH_CARD, Floats
from upcard.solver.results.spare import TENTHS, RoundPlayer, tenths_won
from upcard.solver.results.split import SplitPair
from upcard.solver.tables import DEALER_NATURAL, DOUBLE, HIT, SPLIT, STAND, SURRENDER, states
from upcard.solver.top import solved_off_the_top
from upcard.solver.walk import Held, Walk


class RoundResults(NamedTuple):
    tenths: Floats  # Each result that there can be, in tenths of the bet.
    chances: Floats  # By spare bets and result. The last row is for that many or more.
    doubt: float  # How far off, in bets, the average of a row between the first and last may be.

    @property
    def returns(self) -> Floats:
        """By spare bets: the average result, in bets."""
        return self.chances @ self.tenths / TENTHS


@lru_cache(maxsize=8)
def round_results(rules: Rules, chart: Chart) -> RoundResults:
    """Shared between callers, so only to be read."""
    return _Round(rules, chart).results()


class _Round:
    def __init__(self, rules: Rules, chart: Chart) -> None:
        self.rules, self.player = rules, RoundPlayer(rules, chart)
        self.solution = solution = solved_off_the_top(rules)
        self.reach = (self.player.most_spare + 1) * TENTHS
        self.tenths = np.arange(-self.reach, self.reach + 1.0)
        totals = dealer_totals(solution, np.arange(HANDS))
        bust = solution.dealt - solution.natural - totals.sum(axis=-1)
        self.endings = np.dstack([totals, bust, solution.natural - solution.peeked])
        """By hand, upcard and the dealer's ending: the chance of all three, past any peek."""

    def results(self) -> RoundResults:
        splits = self._splits()
        by_pair = splits[-1] @ self.tenths / TENTHS
        exact = ChartPlay(self.solution, self.player.chart).values[SPLIT, PAIRS]
        misses = np.where(splits[-1].any(axis=-1), exact - by_pair, 0)
        # One spare bet covers whatever a seat does without splitting.
        short, covered = self._unsplit(0), self._unsplit(1)
        rows = [covered + self._tilted(row.sum(axis=(0, 1)), misses.sum()) for row in splits[1:]]
        chances = np.array([short, *rows])
        possible = (chances > 1e-14).any(axis=0)  # Less than that is rounding.
        return RoundResults(
            self.tenths[possible], chances[:, possible].clip(min=0), float(abs(misses).sum())
        )

    def _unsplit(self, spare: int) -> Floats:
        by_kind = [self.player.plays(hand, spare) for hand in states(self.rules)]
        plays = np.array([list(map(PLAYING_ACTIONS.index, row)) for row in by_kind])
        upcards, places = np.divmod(np.arange(len(RANKS) * len(TWO_CARDS)), len(TWO_CARDS))
        dealt = Held(upcards, TWO_CARDS[places], DEALS[places])
        walk = Walk(dealt, lambda upcard, hand: plays[self.solution.kind[hand], upcard])
        stood, gave_up, hit, doubled = (
            walk.reached.where(walk.actions == play) for play in (STAND, SURRENDER, HIT, DOUBLE)
        )
        first_plays = walk.actions[: len(places)]
        # A peek that finds a natural ends the round as it was dealt, unless a surrender came first.
        peeked = np.zeros_like(self.endings)
        peeked[..., DEALER_NATURAL] = self.solution.peeked
        return (
            self._ended(stood, Action.STAND, self.endings)
            + self._ended(doubled.with_card(), Action.DOUBLE, self.endings)
            + self._ended(gave_up, Action.SURRENDER, self.endings + peeked)
            + self._ended(dealt.where(first_plays != SURRENDER), Action.STAND, peeked)
            + self._bust(hit, Action.HIT)
            + self._bust(doubled, Action.DOUBLE)
        )

    def _ended(self, held: Held, action: Action, endings: Floats) -> Floats:
        won = np.array([tenths_won(self.rules, after(hand, action)) for hand in states(self.rules)])
        places = won[self.solution.kind[held.hand]] + self.reach
        chances = held.orders[:, None] * endings[held.hand, held.line]
        return np.bincount(places.ravel(), chances.ravel(), len(self.tenths)).astype(float)

    def _bust(self, held: Held, action: Action) -> Floats:
        """A draw busts with whatever chance the hands that it can lead to leave over."""
        drawn = WITH_CARD[held.hand]
        unbusted = self.endings[drawn, held.line[:, None]] * (drawn != NO_HAND)[..., None]
        chances = held.orders @ (self.endings[held.hand, held.line] - unbusted.sum(axis=1))
        won = tenths_won(self.rules, after(HandState(BUST, cards=3), action))
        return np.bincount(won + self.reach, chances, len(self.tenths)).astype(float)

    def _splits(self) -> Floats:
        """By spare bets, pair, upcard and result."""
        most = self.player.most_spare
        chances = np.zeros((most + 1, len(RANKS), len(RANKS), len(self.tenths)))
        for pair, hand in enumerate(PAIRS):
            state = states(self.rules)[self.solution.kind[hand]]
            plays = self.player.plays(state, most)
            if Action.SPLIT in plays:
                endings = self.endings[hand] * [[play is Action.SPLIT] for play in plays]
                split = SplitPair(self.player, pair)
                for spare in range(1, most + 1):
                    results = np.einsum("ue,uew->uw", endings, split.results(spare))
                    chances[spare, pair, :, ::TENTHS] = results
        return chances

    def _tilted(self, chances: Floats, gain: float) -> Floats:
        """The same total chance, leant just enough to add `gain` bets to a round's average."""
        if not chances.any():
            return chances
        off = self.tenths - np.average(self.tenths, weights=chances)
        leant: Floats = chances * (1 + gain * TENTHS * off / (chances @ off**2))
        return leant
