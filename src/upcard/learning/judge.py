"""What a mistake is, and what it costs."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from upcard.game.actions import Action
from upcard.game.view import View
from upcard.learning.values import Values, in_this_shoe, off_the_top
from upcard.player.player import BASIC, Player
from upcard.solver.playbooks import playbook
from upcard.solver.solution import TIE


class BetterPlay(NamedTuple):
    """A play that beats the book's this time."""

    action: Action
    gain: float  # In units of the first bet.
    by_the_shoe: bool  # Or else by the hand's own cards.


@dataclass(frozen=True)
class Judgement:
    """A move beside the book's, both valued for the exact cards."""

    view: View
    player: Player
    chosen: Action
    book: Action
    values: Values

    @property
    def bet(self) -> int:
        return self.view.seats[self.view.seat].bet

    @property
    def cost(self) -> float:
        """Chips given up. A move that is worth as much as the book's costs nothing."""
        loss = self.values.actions[self.book] - self.values.actions[self.chosen]
        return loss * self.bet if loss > TIE else 0.0

    @property
    def sound(self) -> list[Action]:
        """The actions that cost nothing, which are the right answers to this hand."""
        return [each for each in self.view.legal_actions if not replace(self, chosen=each).cost]

    def better_play(self) -> BetterPlay | None:
        if self.player.system:
            return self._better(self.values, by_the_shoe=True)
        by_the_hand = self._better(self.values, by_the_shoe=False)
        return by_the_hand or self._better(in_this_shoe(self.view), by_the_shoe=True)

    def _better(self, values: Values, by_the_shoe: bool) -> BetterPlay | None:
        gain = values.actions[values.best] - values.actions[self.book]
        return BetterPlay(values.best, gain, by_the_shoe) if gain > TIE else None


def judge(
    view: View,
    chosen: Action | None = None,
    player: Player = BASIC,
    book: Action | None = None,
) -> Judgement:
    """Judge a move, by default the book's own.

    A counter answers for the shoe as it was; anyone else only for the hand and the upcard.
    """
    book = book or playbook(view.rules, player)(view)
    values = in_this_shoe(view) if player.system else off_the_top(view)
    return Judgement(view, player, chosen or book, book, values)
