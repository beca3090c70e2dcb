"""What each legal action is worth, off the top of the shoe or with the cards really left."""

from dataclasses import dataclass, replace

from upcard.cards.lists import count_cards
from upcard.errors import ShoeError
from upcard.game.actions import Action
from upcard.game.view import View
from upcard.solver.decision import Odds, odds, values_in
from upcard.solver.top import odds_off_the_top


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
    return _legal(view, odds_off_the_top(view.rules, view.hand, view.upcard, view.hands))


def in_this_shoe(view: View) -> Values:
    """With every card shown since the shuffle out of it."""
    own = count_cards((*view.hand, view.upcard))
    for known in (view, replace(view, seen=())):
        shoe = [left + held for left, held in zip(known.unseen, own, strict=True)]
        try:
            found = odds(view.hand, view.upcard, view.rules, shoe=shoe, hands=view.hands)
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
