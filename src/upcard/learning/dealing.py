"""Real hands for a drill to ask about."""

from collections import Counter
from functools import cache
from itertools import permutations
from random import Random

import numpy as np

from upcard.cards.card import Points
from upcard.cards.hand import add_points
from upcard.cards.lists import POINTS, full_shoe
from upcard.game.actions import Action
from upcard.game.blackjack import Blackjack
from upcard.game.round import Phase
from upcard.game.rules import HoleCard, Rules
from upcard.game.view import View
from upcard.player.chart import Row, points_label
from upcard.solver.hands import SIZE, SOFT, TOTAL, ranks_in


def deal_hand(
    rules: Rules, row: Row, upcard: Points, rng: Random, stop_at: Phase = Phase.PLAYING
) -> View:
    """Stack a deck with a hand of this row and its number of cards, and play up to the decision."""
    hand = rng.choice(_hands(rules, row, upcard))
    first, second, *more = min(permutations(rng.sample(hand, len(hand))), key=_oddness)
    if more:
        stop_at = Phase.PLAYING  # A third card comes only after the offers.
    spare = next(points for points in range(2, 10) if points not in (*hand, upcard))
    hole = [] if rules.hole_card is HoleCard.NONE else [spare]
    ranks = [
        rng.choice("TJQK") if points == 10 else points_label(points)
        for points in (first, upcard, second, *hole, *more)
    ]
    game = Blackjack(rules, cards=ranks)
    game.deal(10 if rules.has_chips else 1)
    while Action.DECLINE in game.legal_actions and game.view.phase is not stop_at:
        game.decline()
    for _ in more:
        game.hit()
    return game.view


def can_be_dealt(rules: Rules, row: Row, upcard: Points) -> bool:
    """Whether a hand of this row and its number of cards comes to a decision without a split."""
    return bool(_hands(rules, row, upcard))


def _hands(rules: Rules, row: Row, upcard: Points) -> list[tuple[Points, ...]]:
    splits = rules.max_hands > 1
    if row.kind == "pair":
        return [(row.number, row.number)] if splits and row.cards == 2 else []
    if row.number == 21 and not (rules.hit_21 and row.cards > 2):
        return []
    shoe = dict(zip(POINTS, full_shoe(rules.decks), strict=True))
    return [
        hand
        for hand in _making(row)
        if not (splits and hand == (hand[0], hand[0]))
        and all(times <= shoe[points] for points, times in Counter((*hand, upcard)).items())
    ]


@cache
def _making(row: Row) -> list[tuple[Points, ...]]:
    fits = (row.number == TOTAL) & ((row.kind == "soft") == SOFT) & (row.cards == SIZE)
    return [
        tuple(POINTS[rank] for rank in ranks_in(hand)) for hand in np.flatnonzero(fits).tolist()
    ]


def _oddness(order: tuple[Points, ...]) -> tuple[int, bool]:
    """How strange it would be to have hit all the way to these cards, or not to have split."""
    total, soft, highest = 0, False, 16
    for points in order[:-1]:
        total, soft = add_points(total, soft, points)
        highest = max(highest, total - 2 if soft and total < 21 else total)
    return highest, order[0] == order[1]
