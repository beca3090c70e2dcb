"""What each action but a split is worth, for every hand against one shoe.

Values are kept *weighted*: multiplied by the chance that the hand's cards, in one order, and the
upcard are dealt. A draw is then a plain sum over the next card, a hand that the shoe cannot deal is
worth zero, and nothing is divided until a figure is shown. Where the dealer peeks, the rounds that
the peek ends are left out of both the value and its chance.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from upcard.model.dealer import DEALER_BUST, DEALER_NATURAL
from upcard.model.game import Model
from upcard.model.hands import HANDS, RANKS, SIZE, TOTAL, Floats, Ints, Rank, containing
from upcard.model.states import DOUBLE, HIT, STAND, SURRENDER, Tree
from upcard.solver.draws import Draws

TIE = 1e-12
"""Values closer than this differ only by rounding. Standing wins a tie, then hitting."""


class Solution:
    """Arrays by hand or by node, and then by column: a column for each of `upcards`.

    With `start`, only that hand and those that it can grow into are solved.
    """

    def __init__(
        self, model: Model, shoe: Sequence[float], upcards: Sequence[Rank] = RANKS, start: int = 0
    ) -> None:
        self.model, self.rules, self.upcards = model, model.rules, np.array(upcards)
        self.draws = draws = Draws(shoe, model.dealer.top)
        self.dealer = model.dealer.hands_for(tuple(upcards))
        self.could_be_natural = model.could_be_natural[self.upcards]
        self.peeks, self.early = model.peeks[self.upcards], model.early[self.upcards]
        self.hole_cards = model.dealer.hole_cards[self.upcards]  # Those that make a natural.

        hands = np.arange(HANDS)[:, None]
        ways = draws.ways[hands] * draws.left(hands, self.upcards)
        self.dealt = ways * draws.per_way[SIZE[hands] + 1]
        """The chance of the hand and the upcard."""
        ways *= draws.left(hands, self.hole_cards) * self.could_be_natural
        self.natural = ways * draws.per_way[SIZE[hands] + 2]
        """The chance of those and a dealer's natural."""
        self.peeked = self.natural * self.peeks
        self.played = self.dealt - self.peeked
        """The chance that the hand gets to be played: what its values are weighted by."""
        self._no_natural, self._late_natural = self.dealt - self.natural, self.natural - self.peeked
        *_, lost, won = map(float, model.insurance_pays)
        self.insurance = lost * self._no_natural + won * self.natural
        """What insuring would add, weighted by `dealt`."""

        # Most endings pay what the dealer's bust pays, and then their chance is not needed.
        self._start, solved = start, containing(start)
        solved = solved[draws.ways[solved] > 0]
        self._ends = np.zeros((HANDS, len(self.dealer), len(upcards)))
        minded = model.unsplit.states.minded
        for ending, (dealer, totals) in enumerate(zip(self.dealer, minded, strict=True)):
            if len(needed := solved[totals[TOTAL[solved]]]):
                self._ends[needed, ending] = draws.dealer_ends(needed, dealer)

    @cached_property
    def unsplit(self) -> Floats:
        """By action and node, if perfect play follows. Splits are left at zero: see `solve`."""
        return self.sweep(self.model.unsplit)

    @cached_property
    def split(self) -> Floats:
        """The same for the hands that come of a split, as if no other pair card were out."""
        return self.sweep(self.model.split)

    @cached_property
    def lost_to_peek(self) -> Floats:
        """By unsplit node: the value of the rounds that the peek ends."""
        tree = self.model.unsplit
        pays = tree.states.pays[STAND, :, DEALER_NATURAL].take(tree.state)
        lost: Floats = pays[:, None] * self.peeked.take(tree.hand, axis=0)
        return lost

    def sweep(self, tree: Tree, plays: Ints | None = None) -> Floats:
        """Each action's value, if the best play follows, or else these `plays` by node and column.

        A hand is worth a bust plus its gain over one. A draw is then worth a bust plus the gains of
        the hands that it can lead to, and bust hands need no place in the arrays.
        """
        values, lost = self._paid(tree)
        gain = np.empty_like(lost)
        barred = tree.barred if len(self.upcards) == len(RANKS) else tree.barred[..., self.upcards]
        lowest = tree.hand.searchsorted(self._start)
        for level in (level for level in tree.levels if level.nodes.stop > lowest):
            level.add_drawn(values, gain)
            nodes = level.nodes
            if plays is None:
                chosen = (values[:, nodes] + barred[:, nodes]).max(axis=0)
            else:
                chosen = np.take_along_axis(values[:, nodes], plays[None, nodes], 0)[0]
            gain[nodes] = chosen - lost[nodes]
        return values

    @cached_property
    def best_split_plays(self) -> Ints:
        """By node and column: the best action short of splitting again."""
        tree, values = self.model.split, self.split
        plays, best = np.full(values[STAND].shape, STAND), values[STAND]
        margin = TIE * self.played.take(tree.hand, axis=0)
        for action in (it for it in (HIT, DOUBLE, SURRENDER) if tree.states.allowed[it].any()):
            better = (values[action] > best + margin) & tree.allowed[action][:, self.upcards]
            plays[better] = action
            best = np.where(better, values[action], best)
        return plays

    def round_value(self, played: Floats) -> float:
        """A round's return, given the weighted value of each two-card node as it is played."""
        peeked = self.lost_to_peek[self.model.unsplit.two_cards]
        return float(self.model.deals @ (played + peeked).sum(axis=1))

    def _paid(self, tree: Tree) -> tuple[Floats, Floats]:
        """By action and node, the value if the action ends or busts the hand; by node, a bust's."""
        states, no_natural = tree.states, self._no_natural.take(tree.hand, axis=0)
        has_late_naturals = self._late_natural.any()

        def settled(pays: Floats, values: Floats) -> Floats:
            """Of ending with such `pays`. A dealer's bust is whatever chance is left over."""
            bust = pays[:, DEALER_BUST, None]
            np.multiply(bust.take(tree.state, axis=0), no_natural, out=values)
            if (more := pays[:, :DEALER_BUST] - bust).any():
                ends = self._ends.take(tree.hand, axis=0)
                values += (more.take(tree.state, axis=0)[:, None] @ ends)[:, 0]
            if has_late_naturals:
                late = self._late_natural.take(tree.hand, axis=0)
                values += pays[:, DEALER_NATURAL, None].take(tree.state, axis=0) * late
            return values

        paid = np.zeros((len(states.pays), *no_natural.shape))
        for pays, values in zip(states.pays, paid, strict=True):
            if pays.any():
                settled(pays, values)
        if tree is self.model.unsplit and self.early.any():
            # Giving up early also saves what the peek would have taken.
            nodes = tree.two_cards
            pays = states.pays[SURRENDER, tree.state[nodes], DEALER_NATURAL, None]
            saved = pays * self.peeked[tree.hand[nodes]] - self.lost_to_peek[nodes]
            paid[SURRENDER, nodes] += saved * self.early
        return paid, settled(states.lost, np.empty_like(no_natural))
