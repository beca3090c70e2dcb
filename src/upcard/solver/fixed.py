"""The exact return of any fixed strategy, and what each of its decisions costs."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from upcard.cards.card import Points
from upcard.cards.lists import POINTS
from upcard.errors import IllegalActionError, RulesError
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.hand_state import HandState
from upcard.game.rules import Rules
from upcard.model.hands import COUNTS, RANKS, SIZE, Bools, Floats, Ints, Rank, rank_of, ranks_in
from upcard.model.states import ACTIONS, SPLIT, STAND, SURRENDER
from upcard.solver.charts import solution_for
from upcard.solver.shoes import Shoe
from upcard.solver.solution import TIE, Solution
from upcard.solver.splits import Split, Splits, split_values
from upcard.solver.walk import Walk, first_hands
from upcard.words import listing, quoted

Decide = Callable[[tuple[Points, ...], Points, tuple[Action, ...], HandState], Action]
"""Given a hand's points, the upcard's, the legal actions and the hand's state."""


class ResplitError(RulesError):
    """A split's exact value needs all its pairs to be split again alike."""


class Decision(NamedTuple):
    points: tuple[Points, ...]  # In an order that the strategy can be dealt; a split card is first.
    upcard: Points
    legal: tuple[Action, ...]
    state: HandState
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
    node: int
    upcard: Rank
    hands: int = 1
    pair: Rank | None = None  # What was split.


class _Interview:
    def __init__(self, solution: Solution, decide: Decide) -> None:
        self.solution, self.model, self.decide = solution, solution.model, decide
        self.split_values, self.dealable = cache(self._split_values), cache(self._dealable)
        self.nodes = cache(self._nodes)
        self.answers: dict[_Situation, Action] = {}
        self.orders: dict[tuple[int | None, ...], tuple[Points, ...]] = {}  # By situation.
        self.chances: dict[_Situation, float] = {}
        self.decisions: list[Decision] = []
        self.surrendered: set[_Situation] = set()

    def result(self) -> StrategyValue:
        solution, tree = self.solution, self.model.unsplit
        insurance = self._ask_before_the_peek()
        walk = Walk(tree, first_hands(self.model), self._play_unsplit)
        plays = np.full((len(tree), len(RANKS)), STAND)
        upcard, node, orders = walk.reached
        plays[node, upcard] = walk.actions
        chances = orders * solution.played[tree.hand[node], upcard]
        for *place, chance in zip(node.tolist(), upcard.tolist(), chances.tolist(), strict=True):
            self.chances[_Situation(*place)] = chance

        values = solution.sweep(tree, plays)
        if len(made := np.flatnonzero(walk.actions == SPLIT)):
            pairs = node[made], upcard[made]
            values[SPLIT][pairs] = self._play_splits(*pairs, orders[made])
        chosen = np.take_along_axis(values[:, tree.two_cards], plays[None, tree.two_cards], 0)[0]

        for at, answer in self.answers.items():
            self._price(at, answer, self._values(at), self.chances[at])
        self.decisions.sort(key=lambda decision: (-decision.cost, -decision.chance))
        return StrategyValue(solution.round_value(chosen) + insurance, self.decisions)

    def _ask_before_the_peek(self) -> float:
        """Offer early surrender and insurance. Returns what the insurance taken adds to a round."""
        solution, model, tree, insurance = self.solution, self.model, self.model.unsplit, 0.0
        for upcard in RANKS:
            for node, deals in zip(tree.two_cards.tolist(), model.deals.tolist(), strict=True):
                hand = tree.hand.item(node)
                if not (dealt := solution.dealt.item(hand, upcard)):
                    continue
                at, chance = _Situation(node, upcard), deals * dealt
                if model.may_surrender_early(self._state(at), POINTS[upcard]):
                    lost = solution.lost_to_peek.item(node, upcard)
                    play = max(self._values(at).values()) * solution.played.item(hand, upcard)
                    leave = solution.unsplit.item(SURRENDER, node, upcard)
                    values = {Action.SURRENDER: leave + lost, Action.DECLINE: play + lost}
                    values = {action: value / dealt for action, value in values.items()}
                    if self._offer(at, values, chance) is Action.SURRENDER:
                        self.surrendered.add(at)
                        continue
                if model.insures[upcard]:
                    worth = solution.insurance.item(hand, upcard) / dealt
                    values = {Action.INSURE: worth, Action.DECLINE: 0.0}
                    insurance += chance * values[self._offer(at, values, chance)]
        return insurance

    def _offer(self, at: _Situation, values: dict[Action, float], chance: float) -> Action:
        answer = self._ask(at, tuple(values))
        self._price(at, answer, values, chance)
        return answer

    def _play_unsplit(self, upcards: Ints, nodes: Ints) -> Ints:
        places = map(_Situation, nodes.tolist(), upcards.tolist())
        actions = [SURRENDER if at in self.surrendered else self._play(at) for at in places]
        return np.array(actions, np.intp)

    def _play_splits(self, nodes: Ints, upcards: Ints, deals: Floats) -> Floats:
        pairs = zip(map(self.model.unsplit.state_at, nodes.tolist()), upcards.tolist(), strict=True)
        made = [Split(pair, upcard, self._limit(pair, upcard)) for pair, upcard in pairs]
        splits = Splits(self.solution, made, by_hands=True)

        def situations(lines: Ints, nodes: Ints) -> list[_Situation]:
            by_line = (by[lines].tolist() for by in (splits.column, splits.hands, splits.rank))
            return list(map(_Situation, nodes.tolist(), *by_line))

        walk = splits.walk(lambda *at: np.array(list(map(self._play, situations(*at))), np.intp))
        line, node, _ = walk.reached
        chances = splits.reached(walk) * deals[splits.split[line]]
        for at, chance in zip(situations(line, node), chances.tolist(), strict=True):
            self.chances[at] = self.chances.get(at, 0.0) + chance
        return splits.values(walk)

    def _limit(self, pair: HandState, upcard: Rank) -> int:
        """Up to how many hands the strategy splits this pair."""
        model, rank, hands = self.model, rank_of(pair.pair_card), 2
        again = [made for card in model.split_cards(pair) for made, _ in model.drawn(card)[rank]]
        nodes = [model.split.node_of([rank, rank], made) for made in again]
        while True:
            splits = {self._play(_Situation(node, upcard, hands, rank)) == SPLIT for node in nodes}
            if len(splits) > 1:
                raise ResplitError("Whether a pair is split again depends on its suits or stake.")
            if not splits.pop():
                return hands
            hands += 1

    def _play(self, at: _Situation) -> int:
        """The strategy's action. A hand that cannot be dealt, or has no choice, stands unasked."""
        if at in self.answers:
            return PLAYING_ACTIONS.index(self.answers[at])
        node, upcard, hands, pair = at
        hand, _, choices = self.nodes(hands)[node]
        if len(choices[upcard]) == 1 or not self.dealable(upcard, hands, pair)[hand]:
            return STAND
        self.answers[at] = answer = self._ask(at, choices[upcard])
        action, links = PLAYING_ACTIONS.index(answer), self.model.tree(hands).links
        if action != STAND:
            move, points = node * ACTIONS + action, self._points(at)
            here = slice(links.first.item(move), links.first.item(move + 1))
            for rank, drawn in zip(links.rank[here].tolist(), links.to[here].tolist(), strict=True):
                self.orders.setdefault((drawn, upcard, hands, pair), (*points, POINTS[rank]))
        return action

    def _dealable(self, upcard: Rank, hands: int, pair: Rank | None) -> Bools:
        """By hand: whether the shoe has its cards."""
        solution, shoe = self.solution, self.solution.draws.shoe.copy()
        shoe[upcard] -= 1
        if pair is not None:
            shoe[pair] -= hands - 1
        dealable: Bools = np.logical_and.reduce(shoe >= COUNTS, axis=1)
        if solution.peeks[upcard]:  # Some card must be left that is not a natural's.
            hole_card = solution.hole_cards[upcard]
            dealable &= shoe.sum() - SIZE > shoe[hole_card] - COUNTS[:, hole_card]
        return dealable

    def _nodes(self, hands: int) -> list[tuple[int, HandState, list[tuple[Action, ...]]]]:
        """By node: its hand, its state, and its legal actions by upcard."""
        tree, states = self.model.tree(hands), self.model.states(hands)
        nodes = zip(tree.hand.tolist(), tree.state.tolist(), strict=True)
        return [(hand, states.listed[state], states.choices[state]) for hand, state in nodes]

    def _state(self, at: _Situation) -> HandState:
        return self.nodes(at.hands)[at.node][1]

    def _points(self, at: _Situation) -> tuple[Points, ...]:
        if at not in self.orders:
            ranks = ranks_in(self.nodes(at.hands)[at.node][0])
            ranks.sort(key=lambda rank: (rank != at.pair, -POINTS[rank]))
            self.orders[at] = tuple(POINTS[rank] for rank in ranks)
        return self.orders[at]

    def _ask(self, at: _Situation, legal: tuple[Action, ...]) -> Action:
        answer = self.decide(self._points(at), POINTS[at.upcard], legal, self._state(at))
        if answer not in legal:
            raise IllegalActionError(
                f"The strategy answers {quoted(str(answer))} where it may {listing(legal, 'or')}."
            )
        return legal[legal.index(answer)]  # It may have been the bare word.

    def _split_values(self, pair: HandState, limit: int) -> list[float]:
        """By upcard."""
        splits = [Split(pair, upcard, limit) for upcard in RANKS]
        values: list[float] = split_values(self.solution, splits).tolist()
        return values

    def _values(self, at: _Situation) -> dict[Action, float]:
        """Each legal action's value, if perfect play follows."""
        solution, (hand, state, choices) = self.solution, self.nodes(at.hands)[at.node]
        values, legal = solution.split if at.hands > 1 else solution.unsplit, choices[at.upcard]
        weighted = values[:, at.node, at.upcard].tolist()
        if Action.SPLIT in legal:
            limits = [self.model.most_hands(state, POINTS[at.upcard])]
            # A strategy that splits tens once is not to be charged as if it split them again.
            limits += [2] * (self.answers.get(at) is Action.SPLIT)
            weighted[SPLIT] = max(self.split_values(state, limit)[at.upcard] for limit in limits)
        played = solution.played.item(hand, at.upcard) or 1.0
        return {action: weighted[PLAYING_ACTIONS.index(action)] / played for action in legal}

    def _price(
        self, at: _Situation, chosen: Action, values: dict[Action, float], chance: float
    ) -> None:
        best = max(values, key=values.__getitem__)
        if values[best] - values[chosen] <= TIE:
            best = chosen
        cost = chance * (values[best] - values[chosen])
        asked = self._points(at), POINTS[at.upcard], tuple(values), self._state(at)
        self.decisions.append(Decision(*asked, chosen, best, chance, cost))
