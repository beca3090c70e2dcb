"""The exact return of any fixed strategy, and what each of its decisions costs."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from upcard.cards.card import Points
from upcard.cards.lists import POINTS
from upcard.errors import IllegalActionError
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.hand_state import HandState
from upcard.game.legal import allowed_actions, may_surrender_early, offers_insurance
from upcard.game.rules import Rules
from upcard.model.hands import (
    ACE,
    COUNTS,
    DEALS,
    HANDS,
    PAIRS,
    RANKS,
    TWO_CARDS,
    WITH_CARD,
    Bools,
    Floats,
    Ints,
    Rank,
    ranks_in,
)
from upcard.solver.charts import first_hands, solution_for
from upcard.solver.shoes import Shoe
from upcard.solver.solution import TIE, Solution
from upcard.solver.splits import SplitLine, Splits, lines_by_hands, most_hands, split_values
from upcard.solver.tables import HIT, SPLIT, STAND, SURRENDER, states
from upcard.solver.walk import Walk
from upcard.words import listing, quoted

Decide = Callable[[tuple[Points, ...], Points, tuple[Action, ...], int], Action]
"""Given a hand's points, the upcard's, the legal actions and the seat's number of hands."""


class Decision(NamedTuple):
    points: tuple[Points, ...]  # In an order that the strategy can be dealt; a split card is first.
    upcard: Points
    legal: tuple[Action, ...]
    hands: int
    chosen: Action
    best: Action
    chance: float  # How often it comes up, per round.
    cost: float  # Per round: the chance, times what it loses if perfect play follows.


class StrategyValue(NamedTuple):
    ev: float
    decisions: list[Decision]  # The costliest first.


def strategy_value(rules: Rules | str, decide: Decide, shoe: Shoe | None = None) -> StrategyValue:
    """Ask `decide` once about each hand that its own answers reach, and add up the return.

    Early surrender is asked with `(SURRENDER, DECLINE)` as the legal actions, and insurance with
    `(INSURE, DECLINE)`. A decision after a split is priced as the same cards unsplit.
    """
    return _Interview(solution_for(Rules.parse(rules), shoe), decide).result()


class _Situation(NamedTuple):
    hand: int
    upcard: Rank
    hands: int = 1
    pair: Rank | None = None  # What was split.


class _Interview:
    def __init__(self, solution: Solution, decide: Decide) -> None:
        self.solution, self.rules, self.decide = solution, solution.rules, decide
        self.split_values = cache(lambda limit: split_values(solution, limit=limit))
        self.answers: dict[_Situation, Action] = {}
        self.orders: dict[_Situation, tuple[Points, ...]] = {}  # For hands of three or more cards.
        self.chances: dict[_Situation, float] = {}
        self.decisions: list[Decision] = []
        self.surrendered = np.zeros((HANDS, len(RANKS)), bool)

    def result(self) -> StrategyValue:
        solution = self.solution
        insurance = self._ask_before_the_peek()
        walk = Walk(first_hands(solution), self._play_unsplit)
        plays = np.full((HANDS, len(RANKS)), STAND)
        upcard, hand, orders = walk.reached
        plays[hand, upcard] = walk.actions
        chances = orders * solution.played[hand, upcard]
        for *place, chance in zip(hand.tolist(), upcard.tolist(), chances.tolist(), strict=True):
            self.chances[_Situation(*place)] = chance

        values = solution.values.copy()
        values[HIT] = solution.hit(solution.legal(), plays)
        values[SPLIT, PAIRS] = self._play_splits(plays[PAIRS] == SPLIT)
        chosen = np.take_along_axis(values[:, TWO_CARDS], plays[None, TWO_CARDS], 0)[0]

        for at, answer in self.answers.items():
            self._price(at, answer, self._values(at), self.chances[at])
        self.decisions.sort(key=lambda decision: (-decision.cost, -decision.chance))
        return StrategyValue(solution.round_value(chosen) + insurance, self.decisions)

    def _ask_before_the_peek(self) -> float:
        """Offer early surrender and insurance. Returns what the insurance taken adds to a round."""
        solution, insurance = self.solution, 0.0
        for upcard in RANKS:
            for hand, deals in zip(TWO_CARDS.tolist(), DEALS.tolist(), strict=True):
                if not (dealt := solution.dealt.item(hand, upcard)):
                    continue
                at, chance = _Situation(hand, upcard), deals * dealt
                if may_surrender_early(self.rules, self._state(at), POINTS[upcard]):
                    lost = solution.lost_to_peek.item(hand, upcard)
                    play = max(self._values(at).values()) * solution.played.item(hand, upcard)
                    leave = solution.values.item(SURRENDER, hand, upcard)
                    values = {Action.SURRENDER: leave + lost, Action.DECLINE: play + lost}
                    values = {action: value / dealt for action, value in values.items()}
                    if self._offer(at, values, chance) is Action.SURRENDER:
                        self.surrendered[hand, upcard] = True
                        continue
                if offers_insurance(self.rules, POINTS[upcard]):
                    worth = solution.insurance.item(hand, upcard) / dealt
                    values = {Action.INSURE: worth, Action.DECLINE: 0.0}
                    insurance += chance * values[self._offer(at, values, chance)]
        return insurance

    def _offer(self, at: _Situation, values: dict[Action, float], chance: float) -> Action:
        answer = self._ask(at, tuple(values))
        self._price(at, answer, values, chance)
        return answer

    def _play_unsplit(self, upcards: Ints, hands: Ints) -> Ints:
        places = zip(hands.tolist(), upcards.tolist(), strict=True)
        actions = [
            SURRENDER if self.surrendered[place] else self._play(_Situation(*place))
            for place in places
        ]
        return np.array(actions, np.intp)

    def _play_splits(self, splits_first: Bools) -> Floats:
        lines: list[SplitLine] = []
        for pair, upcard in np.argwhere(splits_first).tolist():
            limit = 2
            while self._play(_Situation(PAIRS.item(pair), upcard, limit, pair)) == SPLIT:
                limit += 1
            lines += lines_by_hands(pair, upcard, limit)
        if not lines:
            return np.zeros(splits_first.shape)

        def situations(numbers: Ints, hands: Ints) -> list[_Situation]:
            return [
                _Situation(hand, (line := lines[number]).column, line.hands, line.pair)
                for number, hand in zip(numbers.tolist(), hands.tolist(), strict=True)
            ]

        def play(numbers: Ints, hands: Ints) -> Ints:
            return np.array([self._play(at) for at in situations(numbers, hands)], np.intp)

        splits = Splits(self.solution, lines, play)
        reached = situations(splits.walk.reached.line, splits.walk.reached.hand)
        for at, chance in zip(reached, splits.reached().tolist(), strict=True):
            self.chances[at] = self.chances.get(at, 0.0) + chance
        return splits.values()

    def _play(self, at: _Situation) -> int:
        """The strategy's action. A hand that cannot be dealt, or has no choice, stands unasked."""
        if at not in self.answers:
            legal = self._legal(at)
            if len(legal) == 1 or not self._can_be_dealt(at):
                return STAND
            self.answers[at] = self._ask(at, legal)
            if self.answers[at] is Action.HIT:
                points = self._points(at)
                for card, drawn in zip(POINTS, WITH_CARD[at.hand].tolist(), strict=True):
                    self.orders.setdefault(_Situation(drawn, *at[1:]), (*points, card))
        return PLAYING_ACTIONS.index(self.answers[at])

    def _can_be_dealt(self, at: _Situation) -> bool:
        solution = self.solution
        left = solution.draws.shoe - COUNTS[at.hand]
        left[at.upcard] -= 1
        if at.pair is not None:
            left[at.pair] -= at.hands - 1
        if solution.peeks[at.upcard]:  # Some card must be left that is not a natural's.
            return bool(left.min() >= 0 and left.sum() > left[solution.hole_cards[at.upcard]])
        return bool(left.min() >= 0)

    def _state(self, at: _Situation) -> HandState:
        return states(self.rules, at.hands, at.pair == ACE)[self.solution.kind.item(at.hand)]

    def _legal(self, at: _Situation) -> tuple[Action, ...]:
        return allowed_actions(self.rules, self._state(at), POINTS[at.upcard])

    def _points(self, at: _Situation) -> tuple[Points, ...]:
        if at in self.orders:
            return self.orders[at]
        cards = sorted(ranks_in(at.hand), key=lambda rank: (rank != at.pair, -POINTS[rank]))
        return tuple(POINTS[rank] for rank in cards)

    def _ask(self, at: _Situation, legal: tuple[Action, ...]) -> Action:
        answer = self.decide(self._points(at), POINTS[at.upcard], legal, at.hands)
        if answer not in legal:
            raise IllegalActionError(
                f"The strategy answers {quoted(str(answer))} where it may {listing(legal, 'or')}."
            )
        return Action(answer)

    def _values(self, at: _Situation) -> dict[Action, float]:
        """Each legal action's value, if perfect play follows."""
        weighted = self.solution.values_at(at.hand, at.upcard, at.hands, at.pair == ACE)
        legal = self._legal(at)
        if Action.SPLIT in legal:
            pair = ranks_in(at.hand)[0]
            limit = most_hands(self.rules, pair, at.upcard, at.hands)
            weighted[SPLIT] = self.split_values(limit).item(pair, at.upcard)
            # A strategy that splits tens once is not to be charged as if it split them again.
            if self.answers.get(at) is Action.SPLIT:
                weighted[SPLIT] = max(weighted[SPLIT], self.split_values(2).item(pair, at.upcard))
        played = self.solution.played.item(at.hand, at.upcard) or 1.0
        return {action: weighted[PLAYING_ACTIONS.index(action)] / played for action in legal}

    def _price(
        self, at: _Situation, chosen: Action, values: dict[Action, float], chance: float
    ) -> None:
        best = max(values, key=values.__getitem__)
        if values[best] - values[chosen] <= TIE:
            best = chosen
        cost = chance * (values[best] - values[chosen])
        asked = self._points(at), POINTS[at.upcard], tuple(values), at.hands
        self.decisions.append(Decision(*asked, chosen, best, chance, cost))
