"""What a move and a round are worth: so what a mistake is, and what it costs."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from upcard.cards.lists import count_cards
from upcard.errors import ShoeError
from upcard.game.actions import Action
from upcard.game.rules import Rules
from upcard.game.view import View
from upcard.player.chart import Chart
from upcard.player.player import BASIC, Player
from upcard.solver.basic import basic_return
from upcard.solver.charts import chart_value
from upcard.solver.decision import Odds, odds_in, values_in
from upcard.solver.indices import kept_indices
from upcard.solver.playbooks import playbook
from upcard.solver.solution import TIE


@dataclass(frozen=True)
class Values:
    actions: dict[Action, float]  # In units of the first bet.
    dealer: dict[str, float]
    approximate: bool = False  # The shoe could run out, so the discards are counted in.

    @property
    def best(self) -> Action:
        return max(self.actions, key=self.actions.__getitem__)


def off_the_top(view: View) -> Values:
    """With only this hand and the upcard out of a full shoe."""
    return _legal(view, odds_in(view))


def in_this_shoe(view: View) -> Values:
    """With every card shown since the shuffle out of it."""
    own = count_cards((*view.hand, view.upcard))
    for known in (view, replace(view, seen=())):
        shoe = [left + held for left, held in zip(known.unseen, own, strict=True)]
        try:
            found = odds_in(view, shoe)
        except ShoeError:
            continue
        return replace(_legal(view, found), approximate=known is not view)
    return replace(off_the_top(view), approximate=True)


def _legal(view: View, found: Odds) -> Values:
    values = values_in(view.phase, found)
    if found.split_once is not None and Action.SPLIT in values:
        # Splitting once does not commit a player to splitting again.
        values[Action.SPLIT] = max(values[Action.SPLIT], found.split_once)
    return Values({action: values[action] for action in view.legal_actions}, dict(found.dealer))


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


@lru_cache(maxsize=256)
def chart_return(rules: Rules, chart: Chart | None) -> float:
    """Off the top. Without a chart, basic strategy's."""
    return chart_value(chart, rules) if chart else basic_return(rules)


def count_gain(view: View, player: Player) -> float:
    """What a typical shoe at this count adds to that."""
    rules, system = view.rules, player.system
    if system is None:
        return 0.0
    unseen = max(1, rules.shoe_size - (0 if view.shuffle_due else len(view.shown)))
    # Not rounded as the player does it: a floor would take half a count off every bet.
    exact = system.exact_true_count(rules, player.count(view).running, unseen)
    return kept_indices(rules, system, player.rounding).gain_at(exact)
