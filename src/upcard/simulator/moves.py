"""Every hand that a seat or the dealer can hold, with the move that each action makes.

What an action does, what is legal and what a hand wins all come from the engine's own functions.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from upcard.cards.card import Points
from upcard.cards.lists import POINTS
from upcard.errors import SimulationError
from upcard.game.actions import Action
from upcard.game.hand_state import (
    BUST,
    TAKES_A_CARD,
    HandState,
    after,
    is_natural,
    simplified,
    split_hand,
    with_card,
)
from upcard.game.rules import Rules
from upcard.game.settle import (
    DEALER_ENDINGS,
    DEALER_TOTALS,
    Bets,
    Need,
    insurance_winnings,
    need_of,
    winnings_by_ending,
)
from upcard.player.spread import MOST_HANDS
from upcard.simulator.layout import EVEN, RESULT_BITS, TENTHS


class Turn(NamedTuple):
    """A seat's hand in play, and what the seat must remember while it plays it."""

    hand: HandState
    split_card: Points = 0  # Once the seat has split.
    waiting: int = 0  # Split hands that have yet to get their second card.
    insured: bool = False  # Only until the first move, which books the insurance.


class Dealer(NamedTuple):
    hand: HandState
    need: Need

    def ending(self, rules: Rules) -> int:
        """Its place in DEALER_ENDINGS. Short of 17 any will do: no result depends on the total."""
        if is_natural(rules, self.hand):
            return len(DEALER_ENDINGS) - 1
        return min(max(self.hand.total, DEALER_TOTALS[0]), BUST) - DEALER_TOTALS[0]


class Move(NamedTuple):
    after: tuple[Turn, ...] = ()  # What each card would make, if one comes next.
    pays: int = 0
    needs: int = Need.NOTHING


def move_of(rules: Rules, turn: Turn, action: Action) -> Move:
    """A hand that is finished, or has no choice, makes the move of standing."""
    hand, split_card, waiting = after(turn.hand, action), turn.split_card, turn.waiting
    pays, need = 0, Need.NOTHING
    if turn.insured:
        pays = _pack(insurance_winnings(rules, dealer) for dealer in DEALER_ENDINGS)
        need = Need.SECOND_CARD
    if action is Action.SPLIT:
        split_card, waiting = turn.hand.pair_card, waiting + 1
    elif action not in TAKES_A_CARD:
        pays, need = pays + _settled(rules, hand), max(need, need_of(rules, hand))
        if not waiting:
            return Move((), pays, need)
        hand, waiting = split_hand(split_card, hand.hands, split_off=True), waiting - 1
    return Move(_with_each_card(rules, Turn(hand, split_card, waiting)), pays, need)


@lru_cache(maxsize=4096)
def _with_each_card(rules: Rules, turn: Turn) -> tuple[Turn, ...]:
    return tuple(Turn(hand, turn.split_card, turn.waiting) for hand in _drawn(rules, turn.hand))


@lru_cache(maxsize=4096)
def _drawn(rules: Rules, hand: HandState) -> list[HandState]:
    return [simplified(rules, with_card(hand, points)) for points in POINTS]


@lru_cache(maxsize=4096)
def _settled(rules: Rules, hand: HandState) -> int:
    amounts = winnings_by_ending(rules, hand)
    # Even if all the player's hands end like this one, and are insured, the sum must fit.
    if MOST_HANDS * (hand.hands * max(max(amounts), -min(amounts)) + 1) * TENTHS >= EVEN:
        raise SimulationError("A round at this table can win or lose more than the tally holds.")
    return _pack(amounts)


def _pack(amounts: Iterable[Bets]) -> int:
    """An amount for each of the dealer's endings in one number, so that one addition adds all."""
    return sum(int(amount * TENTHS) << RESULT_BITS * place for place, amount in enumerate(amounts))
