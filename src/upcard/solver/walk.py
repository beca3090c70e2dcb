"""Following a strategy forward, to find the hands that it reaches."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from upcard.model.hands import HANDS, NO_HAND, RANKS, WITH_CARD, Bools, Floats, Ints
from upcard.solver.tables import DOUBLE, HIT, SPLIT, STAND

Policy = Callable[[Ints, Ints], Ints]
"""Given lines and hands, the action for each."""


def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """Where one of each key is, and for every key which of those it equals.

    Keys are small, so a table does this several times faster than the sort in `np.unique`.
    """
    positions = np.arange(len(keys))
    table = np.empty(keys.max(initial=0) + 1, np.int32)
    table[keys] = positions
    examples = np.flatnonzero(table.take(keys) == positions)
    table[keys[examples]] = positions[: len(examples)]
    return examples, table.take(keys).astype(np.intp)


class Held(NamedTuple):
    """Hands, each in a line of play: against one upcard, say, or after one split."""

    line: Ints
    hand: Ints
    orders: Floats  # In how many orders the cards can come, under the strategy.

    def where(self, chosen: Bools | Ints) -> "Held":
        return Held(self.line[chosen], self.hand[chosen], self.orders[chosen])

    def with_card(self) -> "Held":
        """All that one more card can make of them, busts aside."""
        drawn = WITH_CARD.take(self.hand, axis=0)
        fits = np.flatnonzero(drawn != NO_HAND)
        source = fits // len(RANKS)
        line, hand = self.line[source], drawn.take(fits)
        examples, numbers = distinct(line * HANDS + hand)
        orders = np.bincount(numbers, self.orders[source]).astype(float)
        return Held(line[examples], hand[examples], orders)


def join(parts: list[Held]) -> Held:
    return Held(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


class Walk:
    """Every hand that a policy reaches from some two-card hands, and what it does with each."""

    def __init__(self, dealt: Held, policy: Policy) -> None:
        steps, actions = [dealt], [policy(dealt.line, dealt.hand)]
        while len((held := steps[-1].where(actions[-1] == HIT).with_card()).hand):
            steps.append(held)
            actions.append(policy(held.line, held.hand))
        self.reached, self.actions = join(steps), np.concatenate(actions)
        self.played = dealt.where(actions[0] != SPLIT)
        """The two-card hands that are played out."""

    def doubled(self) -> Held:
        return self.reached.where(self.actions == DOUBLE)

    def standing(self, doubled_stake: int) -> Held:
        """The hands that end unbusted. One that doubled counts as so many times its orders."""
        line, hand, orders = self.doubled().with_card()
        doubled = Held(line, hand, orders * doubled_stake)
        return join([self.reached.where(self.actions == STAND), doubled])
