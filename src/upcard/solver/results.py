"""How likely each result of a round is, for a player whose chips may not cover every play.

All is exact but a split. The solver has a split's exact average, but not how its hands win and lose
together. Here they meet one dealer, and draw from a shoe that lacks only the upcard and the cards
that were split.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.hand_state import HandState
from upcard.game.rules import Rules
from upcard.model.dealer import DEALER_NATURAL, require
from upcard.model.game import Model, model_of
from upcard.model.hands import HANDS, NO_HAND, RANKS, WITH_CARD, Bools, Floats, Ints, Rank, rank_of
from upcard.model.states import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from upcard.player.chart import Chart
from upcard.solver.charts import ChartPlay, plays_of
from upcard.solver.decision import dealer_ends
from upcard.solver.perfect import solved_off_the_top
from upcard.solver.walk import Walk, first_hands

TENTHS = 10
"""Every payout is a whole number of tenths of the bet."""

Waves = NDArray[np.complex128]
"""The Fourier transform of the chances of results. Adding results multiplies these."""


class RoundResults(NamedTuple):
    tenths: Floats  # Each result that there can be, in tenths of the bet.
    chances: Floats  # By spare bets and result. The last row is for that many or more.
    doubt: float  # How far off, in bets, the average of a row but the last may be, for its splits.

    @property
    def returns(self) -> Floats:
        """By spare bets: the average result, in bets."""
        return self.chances @ self.tenths / TENTHS


@lru_cache(maxsize=8)
def round_results(rules: Rules, chart: Chart) -> RoundResults:
    """Shared between callers, so only to be read."""
    return _Round(model_of(rules), chart).results()


def _tenths(pays: Floats) -> Ints:
    tenths = np.rint(pays * TENTHS)
    require(np.allclose(tenths, pays * TENTHS), "every payout to be in tenths of the bet")
    return tenths.astype(np.intp)


class RoundPlayer:
    """Follows a chart, with only so many bets to spare."""

    def __init__(self, model: Model, chart: Chart) -> None:
        self.model, self.chart, self.plays = model, chart, cache(self._plays)
        self._covered = cache(lambda hands, spare: plays_of(chart, model, hands, spare))
        seats = [model.states(hands) for hands in range(1, min(model.max_hands, 2) + 1)]
        self._costs = {0, 1, *(spent for states in seats for spent in states.spent)}
        self.most_spare = model.max_hands * (1 + max(self._costs)) - 1
        """The bets that a seat can use besides its first, if it splits in full and doubles all."""
        self.reach = model.max_hands * max(int(abs(_tenths(it.pays)).max()) for it in seats)
        """The most that a round can win or lose, in tenths."""

    def usable(self, spare: int) -> int:
        """What one hand can use of so many spare bets."""
        return max(cost for cost in self._costs if cost <= spare)

    def _plays(self, hands: int, spare: int) -> Ints:
        """By state and upcard: the chart's play among those that the spare bets cover."""
        plays: Ints = self._covered(hands, self.usable(spare))
        if hands > 1:
            return plays
        # An early surrender is offered before chips are asked for.
        gives_up = self.model.states(1).early & (self._covered(1, None) == SURRENDER)
        return np.where(gives_up, SURRENDER, plays)


class SplitHands:
    """The results of splits. Arrays are by upcard, the dealer's ending, and result."""

    def __init__(self, player: RoundPlayer) -> None:
        self.player, self.model, self.states = player, player.model, player.model.split.states
        # A hand's outcome is what it has spent, and what it is paid against each ending.
        paid = _tenths(self.states.pays)
        spent = np.broadcast_to(np.array(self.states.spent)[:, None], (*paid.shape[:2], 1))
        listed = np.dstack([spent, paid]).reshape(-1, 1 + paid.shape[2])
        outcomes, numbers = np.unique(listed, axis=0, return_inverse=True)
        self._outcome, self._spent = numbers.reshape(paid.shape[:2]), outcomes[:, 0]
        self._step = int(np.gcd.reduce(paid, axis=None))
        self._size = 2 * (player.reach // self._step) + 1
        turns = outcomes[:, 1:, None] // self._step * np.fft.rfftfreq(self._size)
        self._waves = np.exp(-2j * np.pi * turns)
        self._chances, self._hand = cache(self._card_chances), cache(self._outcomes)
        self._seat, self._ends = cache(self._seat_waves), cache(self._hand_waves)

    def results(self, pair: HandState, spare: int) -> Floats:
        """In tenths from `-reach` on, for a seat with so many bets to spare before it splits."""
        waves = self._split(pair, self.model.split_off(pair), 0, spare)
        chances = np.fft.fftshift(np.fft.irfft(waves, self._size), axes=-1)
        results = np.zeros((*chances.shape[:2], 2 * self.player.reach + 1))
        results[..., self.player.reach % self._step :: self._step] = chances
        return results

    def _split(self, pair: HandState, later: HandState, waiting: int, spare: int) -> Waves:
        kept, _ = self.model.split_cards(pair)
        left = spare - self.model.cost(pair, Action.SPLIT)
        return self._seat(kept, later._replace(hands=kept.hands), waiting + 1, left)

    def _seat_waves(self, card: HandState, later: HandState, waiting: int, spare: int) -> Waves:
        """From a split card that has yet to get its second, with so many `later` ones behind it."""
        states, rank = self.model.states(card.hands), rank_of(card.total)
        number, plays = states.number[card], self.player.plays(card.hands, spare)
        waves = np.zeros((len(RANKS), *self._waves.shape[1:]), complex)
        for drawn, pair, share in states.links_of(number, Action.HIT):
            if (again := plays[pair] == SPLIT).any():
                chance = self._chances(rank, card.hands)[drawn] * share * again
                waves += chance[:, None, None] * self._split(
                    states.listed[pair], later, waiting, spare
                )
        for spent, ends in self._ends(rank, card.hands, number, self.player.usable(spare)).items():
            waves += (
                ends * self._seat(later, later, waiting - 1, spare - spent) if waiting else ends
            )
        return waves

    def _hand_waves(self, rank: Rank, hands: int, card: int, spare: int) -> dict[int, Waves]:
        """One hand that is not split again, by the bets that it adds."""
        chances = self._draw(rank, hands, card, Action.HIT, spare)
        return {
            spent: np.tensordot(chances * (self._spent == spent), self._waves, 1)
            for spent in set(self._spent[chances.any(axis=0)].tolist())
        }

    def _outcomes(self, rank: Rank, hands: int, state: int, spare: int) -> Floats:
        """By upcard and outcome: the chance that a hand in this state ends so."""
        chances = np.zeros((len(RANKS), len(self._spent)))
        plays = self.player.plays(hands, spare)[state]
        for play in set(plays.tolist()) - {SPLIT}:
            here = plays == play
            if play in (HIT, DOUBLE):
                chances[here] = self._draw(rank, hands, state, PLAYING_ACTIONS[play], spare)[here]
            else:
                chances[here, self._outcome[play, state]] = 1
        return chances

    def _draw(self, rank: Rank, hands: int, state: int, action: Action, spare: int) -> Floats:
        ranks, drawn, shares = zip(*self.states.links_of(state, action), strict=True)
        by_card = [self._hand(rank, hands, made, spare) for made in drawn]
        chances = self._chances(rank, hands).take(ranks, axis=0)
        outcomes: Floats = np.einsum("c,cu,cuo->uo", shares, chances, by_card)
        return outcomes

    def _card_chances(self, rank: Rank, hands: int) -> Floats:
        """By card and upcard, at a seat that has split this rank into so many hands."""
        left = np.array(self.model.shoe)[:, None] - np.eye(len(RANKS))
        left[rank] = np.maximum(left[rank] - hands, 0)
        chances: Floats = left / left.sum(axis=0)
        return chances


class _Round:
    def __init__(self, model: Model, chart: Chart) -> None:
        self.model, self.tree, self.player = model, model.unsplit, RoundPlayer(model, chart)
        self.solution = solution = solved_off_the_top(model.rules)
        self.tenths = np.arange(-self.player.reach, self.player.reach + 1.0)
        ends = dealer_ends(solution, np.arange(HANDS))
        bust = solution.dealt - solution.natural - ends.sum(axis=-1)
        self.endings = np.dstack([ends, bust, solution.natural - solution.peeked])
        """By hand, upcard and the dealer's ending: the chance of all three, past any peek."""
        drawn = (self.endings[to] * (to != NO_HAND)[:, None, None] for to in WITH_CARD.T)
        self.busts = self.endings - sum(drawn)
        """The same, and that one more card busts the hand."""

    def results(self) -> RoundResults:
        player, spares = self.player, range(self.player.most_spare + 1)
        unsplit = cache(self._unsplit)
        chances, doubt = np.array([unsplit(player.usable(spare)) for spare in spares]), 0.0
        if (made := self._splitting(player.most_spare)).any():
            hands = SplitHands(player)
            exact = ChartPlay(self.solution, player.chart).unsplit[SPLIT, self.tree.two_cards]
            found = self._splits(hands, player.most_spare) @ self.tenths / TENTHS
            misses = exact * made * self.model.deals[:, None] - found
            chances += [
                self._tilted(self._splits(hands, spare).sum(axis=(0, 1)), misses.sum())
                for spare in spares
            ]
            doubt = float(abs(misses).sum())
        possible = (chances > 1e-14).any(axis=0)  # Less than that is rounding.
        return RoundResults(self.tenths[possible], chances[:, possible].clip(min=0), doubt)

    def _unsplit(self, spare: int) -> Floats:
        tree, states, plays = self.tree, self.tree.states, self.player.plays(1, spare)
        walk = Walk(tree, first_hands(self.model), lambda up, node: plays[tree.state[node], up])
        (upcard, node, orders), actions = walk.reached, walk.actions
        hand, state, won = (
            tree.hand[node],
            tree.state[node],
            _tenths(states.pays) + self.player.reach,
        )
        draws = np.isin(actions, (HIT, DOUBLE))[:, None]
        ends = np.where(draws, self.busts[hand, upcard], self.endings[hand, upcard])
        ends *= (orders * (actions != SPLIT))[:, None]
        results = np.bincount(won[actions, state].ravel(), ends.ravel(), len(self.tenths))

        # A peek that finds a natural ends the round as it was dealt, unless a surrender came first.
        gave_up = (actions == SURRENDER) & states.early[state, upcard]
        paid = won[np.where(gave_up, SURRENDER, STAND), state, DEALER_NATURAL]
        peeked = orders * self.solution.peeked[hand, upcard]
        results += np.bincount(paid[walk.dealt], peeked[walk.dealt], len(self.tenths))
        return results.astype(float)

    def _splitting(self, spare: int) -> Bools:
        """By two-card hand and upcard."""
        splits: Bools = self.player.plays(1, spare)[self.tree.state[self.tree.two_cards]] == SPLIT
        return splits

    def _splits(self, hands: SplitHands, spare: int) -> Floats:
        """By two-card hand, upcard and result."""
        made = self._splitting(spare)
        chances = np.zeros((*made.shape, len(self.tenths)))
        for at in np.flatnonzero(made.any(axis=1)):
            node = self.tree.two_cards.item(at)
            endings = self.endings[self.tree.hand[node]] * made[at, :, None] * self.model.deals[at]
            results = hands.results(self.tree.state_at(node), spare)
            chances[at] = np.einsum("ue,uew->uw", endings, results)
        return chances

    def _tilted(self, chances: Floats, gain: float) -> Floats:
        """The same total chance, leant just enough to add `gain` bets to a round's average."""
        if not chances.any():
            return chances
        off = self.tenths - np.average(self.tenths, weights=chances)
        leant: Floats = chances * (1 + gain * TENTHS * off / (chances @ off**2))
        return leant
