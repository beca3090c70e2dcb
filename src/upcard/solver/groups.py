"""The hands that a chart reaches, gathered by the cell that they are played from."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from upcard.cards.card import Points
from upcard.cards.lists import POINTS
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.hand_state import is_charlie
from upcard.player.chart import UPCARDS, Row, action_of, choices, exact_row_of, total_of
from upcard.solver.charts import ChartPlay
from upcard.solver.hands import ACE, HANDS, PAIRS, RANKS, SIZE, Floats
from upcard.solver.tables import SPLIT, states

Place = tuple[Row, Points]
"""A cell's row and upcard."""

_SELDOM = 1e-9  # The weight of hands that are never reached: enough to fill a cell, and no more.


class Group(NamedTuple):
    """The hands of one cell that have the same choices."""

    allowed: tuple[Action, ...]
    values: dict[Action, float]  # Weighted by `chance`.
    chance: float
    frequency: float  # How often a round has one of them to decide.

    def worth(self, code: str) -> float:
        return self.values[action_of(code, self.allowed)]


def reached_groups(play: ChartPlay, values: Floats, seldom: float = 0) -> dict[Place, list[Group]]:
    """`values` are by action, hand and upcard. Every hand is reached at least `seldom` times."""
    solution, rules = play.solution, play.solution.rules
    values = values + solution.lost_to_peek * solution.early
    chances = np.where(solution.early, solution.dealt, solution.played)
    in_order = np.argsort(solution.kind, kind="stable")
    kind_starts = np.searchsorted(solution.kind[in_order], range(len(states(rules))))
    groups = defaultdict(list)
    for hands, split_ace, orders, priced in _situations(play):
        unsplit = (SIZE[:, None] >= 2) & (hands == 1)
        weights = orders * priced + seldom * unsplit
        asked = np.where(unsplit & (SIZE[:, None] == 2), chances, solution.played)
        by_hand = np.stack([*values * weights, chances * weights, asked * orders])
        sums = np.add.reduceat(by_hand.take(in_order, axis=1), kind_starts, axis=1)
        for upcard, by_kind in zip(POINTS, sums.T.tolist(), strict=True):
            kinds = zip(states(rules, hands, split_ace), by_kind, strict=True)
            for hand, (*worth, chance, frequency) in kinds:
                if not (chance or frequency) or is_charlie(rules, hand):
                    continue
                allowed = choices(rules, hand, upcard)
                if hands == 1 or len(allowed) > 1:
                    worths = dict(zip(PLAYING_ACTIONS, worth, strict=True))
                    group = Group(allowed, worths, chance, frequency if len(allowed) > 1 else 0.0)
                    groups[exact_row_of(rules, hand, Action.SPLIT in allowed), upcard].append(group)
    return groups


def all_groups(play: ChartPlay, values: Floats) -> dict[Place, list[Group]]:
    """The same for a full shoe, with something in every total's cell, reached or not."""
    groups = reached_groups(play, values, _SELDOM)
    # Only a pair that cannot be split again comes to hard 4 or soft 12, and perhaps none does.
    for pair in (Row("pair", 2), Row("pair", 11)):
        for upcard in UPCARDS:
            if (total_of(pair), upcard) not in groups:
                unsplit = groups[pair, upcard][0]
                stand_in = Group((Action.HIT, Action.STAND), unsplit.values, unsplit.chance, 0.0)
                groups[total_of(pair), upcard] = [stand_in]
    # At a Charlie table, a total that takes three cards has only rows by number of cards.
    for (row, upcard), found in list(groups.items()):
        if row.cards == 3 and (row.of_any_cards, upcard) not in groups:
            groups[row.of_any_cards, upcard] = [group._replace(frequency=0.0) for group in found]
    return groups


def _situations(play: ChartPlay) -> Iterator[tuple[int, bool, Floats, bool]]:
    """The seat's hands, whether aces were split, the orders that reach each hand, and if priced.

    A split hand counts as the number of orders that would make the same cards as likely unsplit. A
    resplit is not priced, since the value of the first split includes it.
    """
    yield 1, False, play.orders(), True
    if not (splits := play.splits):
        return
    (line, hand, _), played = splits.walk.reached, play.solution.played
    pair, upcard = splits.pair[line], splits.column[line]
    chance = splits.reached() * (play.plays[PAIRS[pair], upcard] == SPLIT)
    for hands, resplit in ((2, True), (play.solution.rules.max_hands, False)):
        for split_ace in (False, True):
            here = ((splits.walk.actions == SPLIT) == resplit) & ((pair == ACE) == split_ace)
            orders = np.zeros((HANDS, len(RANKS)))
            np.add.at(orders, (hand[here], upcard[here]), chance[here])
            np.divide(orders, played, out=orders, where=played > 0)
            yield hands, split_ace, orders, not resplit
