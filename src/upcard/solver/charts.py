"""A chart played exactly: what it returns, and the hands that it brings to each cell."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from upcard.cards.card import Points
from upcard.cards.lists import POINTS
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.hand_state import is_charlie, is_natural
from upcard.game.rules import Rules
from upcard.model.game import Model, model_of
from upcard.model.hands import HANDS, RANKS, SIZE, Floats, Ints
from upcard.model.states import SPLIT, STAND, Tree
from upcard.player.chart import UPCARDS, Chart, Row, action_of, check_chart, exact_row_of, total_of
from upcard.solver.perfect import solved_off_the_top
from upcard.solver.running_out import check_round
from upcard.solver.shoes import Shoe, read_shoe
from upcard.solver.solution import Solution
from upcard.solver.splits import Splits, allowed_splits
from upcard.solver.walk import Walk, first_hands

Place = tuple[Row, Points]
"""A cell's row and upcard."""

_SELDOM = 1e-9  # The weight of hands that are never reached: enough to fill a cell, and no more.


def chart_value(chart: Chart, rules: Rules | str = "casino", *, shoe: Shoe | None = None) -> float:
    """A round's exact return per unit of the first bet, for a player who follows the chart."""
    check_chart(chart)
    return ChartPlay(solution_for(Rules.parse(rules), shoe), chart).value()


def solution_for(rules: Rules, shoe: Shoe | None) -> Solution:
    if shoe is None:
        return solved_off_the_top(rules)
    counts = read_shoe(shoe, rules)
    check_round(model_of(rules), counts)
    return Solution(model_of(rules), counts)


class Reading(NamedTuple):
    """How a hand reads a chart against one upcard."""

    row: Row
    allowed: tuple[Action, ...]  # With a surrender that came before the others.


@lru_cache(maxsize=64)
def readings(model: Model, hands: int, spare: int | None = None) -> list[list[Reading]]:
    """By state and upcard, for a player with so many bets to spare. None is no limit.

    With a limit, the chart is read after any early surrender has been declined.
    """
    states, found = model.states(hands), []
    for hand, spent, choices, early in zip(
        states.listed, states.spent, states.choices, states.early.tolist(), strict=True
    ):
        offers = list(zip(choices, early, strict=True))
        read = {}
        for allowed, offered in set(offers):
            covered = tuple(
                action
                for action in allowed
                if spare is None or not (cost := model.cost(hand, action)) or spent + cost <= spare
            )
            row = exact_row_of(model.rules, hand, Action.SPLIT in covered)
            read[allowed, offered] = Reading(
                row, covered + (Action.SURRENDER,) * (offered and spare is None)
            )
        found.append([read[offer] for offer in offers])
    return found


def plays_of(chart: Chart, model: Model, hands: int, spare: int | None = None) -> Ints:
    """By state and upcard: the chart's action."""
    codes = cache(chart.codes)
    return np.array(
        [
            [
                _play(codes(row)[upcard - 2], allowed) if len(allowed) > 1 else STAND
                for upcard, (row, allowed) in zip(POINTS, by_upcard, strict=True)
            ]
            for by_upcard in readings(model, hands, spare)
        ],
        np.intp,
    )


@cache
def _play(code: str, allowed: tuple[Action, ...]) -> int:
    return PLAYING_ACTIONS.index(action_of(code, allowed))


class ChartPlay:
    """One chart against one shoe, for all ten upcards."""

    def __init__(self, solution: Solution, chart: Chart) -> None:
        self.solution, self.model, self.chart = solution, solution.model, chart
        self.plays = cache(self._plays)

    def _plays(self, hands: int) -> Ints:
        """By node and upcard: the chart's action at a seat with so many hands."""
        return plays_of(self.chart, self.model, hands).take(self.model.tree(hands).state, axis=0)

    @cached_property
    def splits(self) -> tuple[Splits, Walk, tuple[Ints, Ints]] | None:
        """Every split that the rules allow, whether or not the chart makes it, and where it is."""
        splits, places = allowed_splits(self.solution)
        if not splits:
            return None
        for at in np.flatnonzero(self.plays(1)[places] == SPLIT):
            pair, upcard, limit = splits[at]
            again = self.model.dealt(self.model.split_cards(pair)[0], pair.pair_card)
            allowed = self.model.allowed(again, POINTS[upcard])
            if self.chart.action(self.model.rules, again, POINTS[upcard], allowed) != Action.SPLIT:
                splits[at] = splits[at]._replace(limit=min(limit, 2))  # Only for its suits.
        hands = Splits(self.solution, splits)
        limits = np.array([split.limit for split in splits])[hands.split]
        seats, seat = np.unique(limits, return_inverse=True)
        plays = np.stack([self.plays(limit) for limit in seats.tolist()])
        return (
            hands,
            hands.walk(lambda line, node: plays[seat[line], node, hands.column[line]]),
            places,
        )

    @cached_property
    def unsplit(self) -> Floats:
        """By action, node and upcard: the weighted value, if the chart is followed afterwards."""
        values = self.solution.sweep(self.model.unsplit, self.plays(1))
        if self.splits:
            hands, walk, places = self.splits
            values[SPLIT][places] = hands.values(walk)
        return values

    @cached_property
    def split(self) -> Floats:
        """The same for the hands that come of a split, as if no other pair card were out."""
        return self.solution.sweep(self.model.split, self.plays(self.model.max_hands))

    def value(self) -> float:
        dealt = self.model.unsplit.two_cards
        chosen = np.take_along_axis(self.unsplit[:, dealt], self.plays(1)[None, dealt], 0)
        return self.solution.round_value(chosen[0])

    def node_orders(self) -> Floats:
        """By node and upcard: in how many orders the chart comes to it without splitting."""
        tree, plays = self.model.unsplit, self.plays(1)
        reached = Walk(tree, first_hands(self.model), lambda up, node: plays[node, up]).reached
        orders = np.zeros((len(tree), len(RANKS)))
        orders[reached.node, reached.line] = reached.orders
        return orders

    def orders(self) -> Floats:
        """The same by hand, for those that have not doubled."""
        tree, orders = self.model.unsplit, np.zeros((HANDS, len(RANKS)))
        undoubled = np.array([not hand.doubled for hand in tree.states.listed])[tree.state]
        np.add.at(orders, tree.hand[undoubled], self.node_orders()[undoubled])
        return orders


class Group(NamedTuple):
    """The hands of one cell that have the same choices."""

    allowed: tuple[Action, ...]
    values: dict[Action, float]  # Weighted by `chance`.
    chance: float
    frequency: float  # How often a round has one of them to decide.

    def worth(self, code: str) -> float:
        return self.values[action_of(code, self.allowed)]


def reached_groups(
    play: ChartPlay, then: Solution | ChartPlay, seldom: float = 0
) -> dict[Place, list[Group]]:
    """`then` is how play goes on. Every hand is reached at least `seldom` times."""
    solution, model, groups = play.solution, play.model, defaultdict(list)
    for hands, orders, weights in _situations(play, seldom):
        tree = model.tree(hands)
        nodes = np.flatnonzero(orders.any(axis=1) | weights.any(axis=1))
        nodes = nodes[np.argsort(tree.state[nodes], kind="stable")]
        if not len(nodes):
            continue
        hand, orders, weights = tree.hand[nodes], orders[nodes], weights[nodes]
        values = (then.unsplit if hands == 1 else then.split)[:, nodes]
        # Against an upcard that may be surrendered to early, values include the natural.
        played = solution.played[hand]
        chances = np.where(solution.early, solution.dealt[hand], played)
        lost = solution.lost_to_peek[nodes] if hands == 1 else played - chances
        asked = np.where((hands == 1) & (SIZE[hand, None] == 2), chances, played)
        by_node = [*(values + lost * solution.early) * weights, chances * weights, asked * orders]
        found, starts = np.unique(tree.state[nodes], return_index=True)
        sums = np.add.reduceat(np.stack(by_node, axis=-1), starts).tolist()
        for state, by_upcard in zip(found.tolist(), sums, strict=True):
            # A 21 that stands by itself still has its row.
            held, rules = tree.states.listed[state], model.rules
            has_row = hands == 1 and not (
                held.doubled or is_natural(rules, held) or is_charlie(rules, held)
            )
            cells = zip(POINTS, readings(model, hands)[state], by_upcard, strict=True)
            for upcard, (row, allowed), (*worth, chance, frequency) in cells:
                if (chance or frequency) and (len(allowed) > 1 or has_row):
                    worths = dict(zip(PLAYING_ACTIONS, worth, strict=True))
                    group = Group(allowed, worths, chance, frequency if len(allowed) > 1 else 0.0)
                    groups[row, upcard].append(group)
    return groups


def all_groups(play: ChartPlay, then: Solution | ChartPlay) -> dict[Place, list[Group]]:
    """The same for a full shoe, with something in every total's cell, reached or not."""
    groups = reached_groups(play, then, _SELDOM)
    # Only a pair that cannot be split again comes to hard 4 or soft 12, and perhaps none does.
    for pair in (Row("pair", 2), Row("pair", 11)):
        for upcard in UPCARDS:
            if (total_of(pair), upcard) not in groups:
                unsplit = groups[pair, upcard][0]
                stand_in = Group((Action.HIT, Action.STAND), unsplit.values, unsplit.chance, 0.0)
                groups[total_of(pair), upcard] = [stand_in]
    # Where the number of cards matters, a total that takes three has only rows by that number.
    for (row, upcard), found in list(groups.items()):
        if row.cards == 3 and (row.of_any_cards, upcard) not in groups:
            groups[row.of_any_cards, upcard] = [group._replace(frequency=0.0) for group in found]
    return groups


def _situations(play: ChartPlay, seldom: float) -> Iterator[tuple[int, Floats, Floats]]:
    """The seat's hands, and by node and upcard the orders that reach it and its weight.

    A split hand counts as the number of orders that would make the same cards as likely unsplit. A
    resplit has no weight, since the value of the first split includes it.
    """

    def least(tree: Tree) -> Floats:
        own_rows = [it.cards >= 2 and (it.hands == 1 or it.free > 0) for it in tree.states.listed]
        return np.where(own_rows, seldom, 0.0).take(tree.state)[:, None]

    model, orders = play.model, play.node_orders()
    yield 1, orders, orders + least(model.unsplit)
    if not play.splits:
        return
    hands, walk, (pairs, upcards) = play.splits
    line, node, _ = walk.reached
    made = orders[pairs, upcards] * (play.plays(1)[pairs, upcards] == SPLIT)
    chance = hands.reached(walk) * made[hands.split[line]]
    played = play.solution.played.take(model.split.hand, axis=0)
    for resplit in (True, False):
        here = (walk.actions == SPLIT) == resplit
        places = node[here] * len(RANKS) + hands.column[line[here]]
        orders = np.bincount(places, chance[here], played.size).astype(float).reshape(played.shape)
        np.divide(orders, played, out=orders, where=played > 0)
        if resplit:
            yield 2, orders, np.zeros_like(orders)
        else:
            yield model.max_hands, orders, orders + least(model.split)
