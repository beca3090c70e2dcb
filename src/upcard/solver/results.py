"""How likely each result of a round is, for a player whose chips may not cover every play."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from upcard.cards.card import Points
from upcard.cards.lists import POINTS, full_shoe
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.hand_state import (
    BUST,
    TAKES_A_CARD,
    HandState,
    after,
    extra_bets,
    simplified,
    split_hand,
    with_card,
)
from upcard.game.legal import allowed_actions, may_surrender_early
from upcard.game.rules import Rules
from upcard.game.settle import DEALER_ENDINGS, winnings_by_ending
from upcard.model.hands import (
    DEALS,
    HANDS,
    NO_HAND,
    PAIRS,
    RANKS,
    TWO_CARDS,
    WITH_CARD,
    Floats,
    Ints,
    Rank,
)
from upcard.player.chart import Chart, choices
from upcard.solver.charts import ChartPlay
from upcard.solver.decision import dealer_totals
from upcard.solver.perfect import solved_off_the_top
from upcard.solver.tables import DEALER_NATURAL, DOUBLE, HIT, SPLIT, STAND, SURRENDER, states
from upcard.solver.walk import Held, Walk

TENTHS = 10
"""Every payout is a whole number of tenths of the bet."""

DOUBLE_COSTS = extra_bets(Rules(), HandState(), Action.DOUBLE)


class RoundPlayer:
    """Follows a chart, and remembers what each hand does."""

    def __init__(self, rules: Rules, chart: Chart) -> None:
        self.rules, self.chart = rules, chart
        self.most_spare = rules.max_hands * (1 + DOUBLE_COSTS) - 1
        """The bets that a seat can use besides its first, if it splits in full and doubles all."""
        self.plays, self.drawn = cache(self._plays), cache(self._drawn)

    def _plays(self, hand: HandState, spare: int) -> list[Action]:
        """By upcard: the chart's play among those that the spare bets cover."""
        if hand.finished:
            return [Action.STAND] * len(POINTS)
        return [self._play(hand, upcard, spare) for upcard in POINTS]

    def _play(self, hand: HandState, upcard: Points, spare: int) -> Action:
        rules, chart = self.rules, self.chart
        if may_surrender_early(rules, hand, upcard):  # It is offered before chips are asked for.
            play = chart.action(rules, hand, upcard, choices(rules, hand, upcard))
            if play is Action.SURRENDER:
                return play
        allowed = allowed_actions(rules, hand, upcard)
        covered = [action for action in allowed if extra_bets(self.rules, hand, action) <= spare]
        return chart.action(rules, hand, upcard, covered) if len(covered) > 1 else Action.STAND

    def _drawn(self, hand: HandState) -> list[HandState]:
        """What each card makes of a hand."""
        return [simplified(self.rules, with_card(hand, points)) for points in POINTS]


@lru_cache(maxsize=4096)
def tenths_won(rules: Rules, hand: HandState) -> Ints:
    """By the dealer's ending."""
    return np.array([int(won * TENTHS) for won in winnings_by_ending(rules, hand)], np.intp)


_ENDINGS = np.arange(len(DEALER_ENDINGS))
_MOST = 1 + DOUBLE_COSTS  # The bets that one hand can win or lose.


class SplitPair:
    """Chances are by upcard, the dealer's ending, and whole bets won, with 0 in the middle."""

    def __init__(self, player: RoundPlayer, pair: Rank) -> None:
        self.player, self.rules, self.pair = player, player.rules, pair
        self.reach = player.most_spare + 1
        results = np.arange(2 * self.reach + 1)
        self._less_won = (results[:, None] - np.arange(-_MOST, _MOST + 1)) % len(results)
        """By the seat's result and one hand's: what the other hands must win."""
        self._chances = cache(self._card_chances)
        self._seat, self._hand = cache(self._seat_results), cache(self._hand_results)

    def results(self, spare: int) -> Floats:
        """For a seat that has so many bets to spare before it splits."""
        pair = with_card(with_card(HandState(), POINTS[self.pair]), POINTS[self.pair])
        return self._split(pair, 0, spare)

    def _split(self, pair: HandState, waiting: int, spare: int) -> Floats:
        left = spare - extra_bets(self.rules, pair, Action.SPLIT)
        return self._seat(after(self.rules, pair, Action.SPLIT), waiting + 1, left)

    def _seat_results(self, card: HandState, waiting: int, spare: int) -> Floats:
        """From a split card that has yet to get its second, with so many more waiting behind it."""
        chances, pair = self._chances(card.hands).copy(), self.player.drawn(card)[self.pair]
        again = np.array([play is Action.SPLIT for play in self.player.plays(pair, spare)])
        results = np.zeros((len(RANKS), len(_ENDINGS), 2 * self.reach + 1))
        if again.any():
            resplit = chances[self.pair] * again
            results += resplit[:, None, None] * self._split(pair, waiting, spare)
            chances[self.pair] -= resplit

        usable = min(spare, DOUBLE_COSTS)
        ends = self._draw(card, chances, usable)
        for added in range(usable + 1):
            rest = self._waiting_results(card.hands, waiting, spare - added)
            results += (rest[..., self._less_won] @ ends[added, ..., None])[..., 0]
        return results

    def _waiting_results(self, hands: int, waiting: int, spare: int) -> Floats:
        if not waiting:
            return np.where(np.arange(-self.reach, self.reach + 1) == 0, 1.0, 0.0)
        card = simplified(
            self.rules, split_hand(self.rules, POINTS[self.pair], hands, split_off=True)
        )
        return self._seat(card, waiting - 1, spare)

    def _hand_results(self, hand: HandState, spare: int) -> Floats:
        """One hand, with a first axis for the bets that it adds."""
        results = np.zeros((1 + DOUBLE_COSTS, len(RANKS), len(_ENDINGS), 2 * _MOST + 1))
        plays = self.player.plays(hand, spare)
        for play in dict.fromkeys(plays):
            upcards = [upcard for upcard in RANKS if plays[upcard] is play]
            if play in TAKES_A_CARD:
                drawn = self._draw(after(self.rules, hand, play), self._chances(hand.hands), spare)
                results[:, upcards] = drawn[:, upcards]
            elif play is Action.STAND:
                won = tenths_won(self.rules, hand) // TENTHS
                results[hand.stake - 1, np.array(upcards)[:, None], _ENDINGS, won + _MOST] = 1
        return results

    def _draw(self, hand: HandState, chances: Floats, spare: int) -> Floats:
        """One hand's results, if it takes a card with these chances."""
        by_card = [self._hand(drawn, spare) for drawn in self.player.drawn(hand)]
        results: Floats = np.einsum("cu,cauew->auew", chances, by_card)
        return results

    def _card_chances(self, hands: int) -> Floats:
        """By card and upcard, at a seat with so many hands."""
        left = np.array(full_shoe(self.rules.decks))[:, None] - np.eye(len(RANKS))
        left[self.pair] = np.maximum(left[self.pair] - hands, 0)
        chances: Floats = left / left.sum(axis=0)
        return chances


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
        won = np.array(
            [tenths_won(self.rules, after(self.rules, hand, action)) for hand in states(self.rules)]
        )
        places = won[self.solution.kind[held.hand]] + self.reach
        chances = held.orders[:, None] * endings[held.hand, held.line]
        return np.bincount(places.ravel(), chances.ravel(), len(self.tenths)).astype(float)

    def _bust(self, held: Held, action: Action) -> Floats:
        """A draw busts with whatever chance the hands that it can lead to leave over."""
        drawn = WITH_CARD[held.hand]
        unbusted = self.endings[drawn, held.line[:, None]] * (drawn != NO_HAND)[..., None]
        chances = held.orders @ (self.endings[held.hand, held.line] - unbusted.sum(axis=1))
        won = tenths_won(self.rules, after(self.rules, HandState(BUST, cards=3), action))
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
