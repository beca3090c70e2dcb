"""Following a strategy forward, to find the hands that it reaches."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from upcard.model.game import Model
from upcard.model.hands import RANKS, Bools, Floats, Ints
from upcard.model.states import ACTIONS, Tree

Policy = Callable[[Ints, Ints], Ints]
"""Given lines and nodes, the action for each."""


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
    node: Ints
    orders: Floats  # In how many orders the cards can come, times the chance of their suits.

    def where(self, chosen: Bools | Ints) -> "Held":
        return Held(self.line[chosen], self.node[chosen], self.orders[chosen])

    def after(self, tree: Tree, actions: Ints | int) -> "Held":
        """All that the cards taken by these actions can make of them, busts aside."""
        links, source = tree.links.of(self.node * ACTIONS + actions)
        line, node = self.line.take(source), tree.links.to.take(links)
        examples, numbers = distinct(line * len(tree) + node)
        orders = np.bincount(numbers, self.orders.take(source) * tree.links.share.take(links))
        return Held(line[examples], node[examples], orders.astype(float))


class Walk:
    """Every hand that a policy reaches from some two-card hands, and what it does with each."""

    def __init__(self, tree: Tree, dealt: Held, policy: Policy) -> None:
        steps, actions = [dealt], [policy(dealt.line, dealt.node)]
        while len((held := steps[-1].after(tree, actions[-1])).node):
            steps.append(held)
            actions.append(policy(held.line, held.node))
        self.reached = Held(*(np.concatenate(arrays) for arrays in zip(*steps, strict=True)))
        self.actions = np.concatenate(actions)
        self.dealt = slice(len(dealt.node))
        """Where the two-card hands are among those reached."""


def first_hands(model: Model) -> Held:
    """The two-card hands, in a line for each upcard."""
    nodes = model.unsplit.two_cards
    upcard, at = np.divmod(np.arange(len(RANKS) * len(nodes)), len(nodes))
    return Held(upcard, nodes[at], model.deals[at])
