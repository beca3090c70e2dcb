"""The rules as arrays, filled by asking the game's own functions."""

from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from typing import NamedTuple

import numpy as np

from upcard.cards.hand import dealer_sticks
from upcard.cards.lists import POINTS
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.hand_state import (
    BUST,
    HandState,
    after,
    is_natural,
    many_cards,
    with_card,
)
from upcard.game.legal import allowed_actions
from upcard.game.rules import Rules
from upcard.game.settle import DEALER_TOTALS, winnings_by_ending
from upcard.model.hands import (
    ACE,
    HANDS,
    LEVELS,
    ONE_CARD,
    PAIRS,
    RANKS,
    SIZE,
    SOFT,
    TEN,
    TOTAL,
    Bools,
    Floats,
    Ints,
    Rank,
)

HIT, STAND, DOUBLE, SPLIT, SURRENDER = (
    PLAYING_ACTIONS.index(Action(word)) for word in ("hit", "stand", "double", "split", "surrender")
)

DEALER_BUST, DEALER_NATURAL = len(DEALER_TOTALS), len(DEALER_TOTALS) + 1
"""Places among the dealer's endings. The totals come before them."""


class Kinds(NamedTuple):
    """Hands that the rules cannot tell apart are of one kind."""

    states: list[HandState]  # One for each kind, before any split.
    of_hand: Ints


def kinds(rules: Rules) -> Kinds:
    return _kinds(many_cards(rules))


@cache
def _kinds(many: int) -> Kinds:
    traits = ((TOTAL * 2 + SOFT) * 32 + SIZE.clip(max=many)) * 2
    traits[PAIRS] += 1
    whole = np.flatnonzero(SIZE >= 2)
    _, examples, found = np.unique(traits[whole], return_index=True, return_inverse=True)
    of_hand = np.zeros(HANDS, np.intp)  # A hand of fewer cards passes for the lowest kind.
    of_hand[whole] = found
    listed = [
        HandState(TOTAL.item(hand), SOFT.item(hand), min(SIZE.item(hand), many), hand in PAIRS)
        for hand in whole[examples]
    ]
    return Kinds(listed, of_hand)


def state_with(ranks: Iterable[Rank], hands: int = 1, split_ace: bool = False) -> HandState:
    """The hand that these cards make, at a seat with so many hands."""
    start = HandState(hands=hands, split_ace=split_ace)
    return reduce(with_card, (POINTS[rank] for rank in ranks), start)


@lru_cache(maxsize=256)
def states(rules: Rules, hands: int = 1, split_ace: bool = False) -> list[HandState]:
    """The state of each kind of hand."""
    return [state._replace(hands=hands, split_ace=split_ace) for state in kinds(rules).states]


@lru_cache(maxsize=1024)
def legal(rules: Rules, upcard: Rank, hands: int = 1, split_ace: bool = False) -> Bools:
    """By kind of hand and action: whether the rules allow it."""
    hand_states = states(rules, hands, split_ace)
    allowed = (allowed_actions(rules, state, POINTS[upcard]) for state in hand_states)
    return np.array([[action in actions for action in PLAYING_ACTIONS] for actions in allowed])


class Payoffs(NamedTuple):
    """What hands win, by how the dealer ends."""

    standing: Floats  # And then by hand. An ace and a ten count as a plain 21 here.
    bust: Floats
    surrendered: Floats
    natural: Floats
    doubled_stake: int
    to_natural: Floats  # Against a dealer's natural: by whether it was split off, and doubled.


@lru_cache(maxsize=64)
def payoffs(rules: Rules) -> Payoffs:
    def pays(hand: HandState) -> Floats:
        return np.array([float(amount) for amount in winnings_by_ending(rules, hand)])

    any_hand = state_with([TEN, TEN])
    seat, ends = (any_hand, any_hand._replace(split_off=True)), (Action.STAND, Action.DOUBLE)
    return Payoffs(
        np.array([pays(state) for state in states(rules, 2)]).T.take(kinds(rules).of_hand, axis=1),
        pays(HandState(BUST, cards=3)),
        pays(after(rules, any_hand, Action.SURRENDER)),
        pays(state_with([ACE, TEN])),
        after(rules, any_hand, Action.DOUBLE).stake,
        np.array([[pays(after(rules, hand, it))[DEALER_NATURAL] for it in ends] for hand in seat]),
    )


@lru_cache(maxsize=64)
def naturals(rules: Rules) -> Bools:
    """By hand: whether it is a natural when dealt."""
    by_kind = [is_natural(rules, state) for state in states(rules)]
    return np.array(by_kind).take(kinds(rules).of_hand)


class DealerHands(NamedTuple):
    """The hands, upcard included, with which the dealer can end on one total."""

    hands: Ints
    orders: Floats  # By hand and upcard: in how many orders the dealer can draw the other cards.


@lru_cache(maxsize=256)
def dealer_hands(rules: Rules, upcards: tuple[Rank, ...]) -> list[DealerHands]:
    """For each total from 17 to 21. Naturals are left out."""
    orders = _final_orders(rules.hits_soft_17)[:, upcards]
    possible = orders.any(axis=1) & ~naturals(rules)
    endings = (np.flatnonzero(possible & (total == TOTAL)) for total in DEALER_TOTALS)
    return [DealerHands(hands, orders[hands]) for hands in endings]


@lru_cache(maxsize=2)
def _final_orders(hits_soft_17: bool) -> Floats:
    by_total = [[dealer_sticks(n, soft, hits_soft_17) for soft in (False, True)] for n in range(22)]
    sticks = np.array(by_total)[TOTAL, SOFT.astype(np.intp), None]
    orders = np.zeros((HANDS, len(RANKS)))
    orders[ONE_CARD, RANKS] = 1
    for level, drawn in LEVELS:
        orders[drawn] += (orders[level] * ~sticks[level])[:, None]
    final: Floats = orders * sticks
    return final
