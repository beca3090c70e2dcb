"""Odds off the top of a full shoe: solved once for a table's rules, and then only read."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from upcard.cards import Card, Hand
from upcard.game.rules import Rules, without_cut_card
from upcard.solver.decision import Odds, check_decision, dealer_totals, read_odds
from upcard.solver.hands import HANDS, Floats, hand_of, rank_of
from upcard.solver.perfect import solve
from upcard.solver.shoes import read_shoe, take_out
from upcard.solver.solution import Solution
from upcard.solver.splits import split_values


def solved_off_the_top(rules: Rules) -> Solution:
    """Shared between callers and threads, so only to be read."""
    return _solved(without_cut_card(rules))


@lru_cache(maxsize=8)
def _solved(rules: Rules) -> Solution:
    return solve(rules, read_shoe(None, rules))


class _Top(NamedTuple):
    solution: Solution
    dealer_totals: Floats
    splits: dict[int, Floats]  # By the most hands that the split may make.


@lru_cache(maxsize=16)
def _top(rules: Rules) -> _Top:
    solution = solved_off_the_top(rules)
    limits = range(2, rules.max_hands + 1)
    splits = {limit: split_values(solution, limit=limit) for limit in limits}
    return _Top(solution, dealer_totals(solution, np.arange(HANDS)), splits)


def odds_off_the_top(rules: Rules, hand: Hand, upcard: Card, hands: int = 1) -> Odds:
    """What `odds` gives for a full shoe and no seen cards."""
    check_decision(rules, hand, hands)
    solution, totals, splits = _top(without_cut_card(rules))
    ranks, up = [rank_of(card.points) for card in hand], rank_of(upcard.points)
    number = hand_of(ranks)
    if not solution.dealt[number, up]:
        take_out(read_shoe(None, rules), [*ranks, up])  # Refuses, and names the card.
    ends = totals[number, up].tolist()
    return read_odds(solution, hand, up, hands, ends, lambda most: splits[most].item(ranks[0], up))
