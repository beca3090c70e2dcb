"""The calculator."""

from typing import NamedTuple

from upcard.cards import Card, Hand
from upcard.game.actions import Action
from upcard.game.round import Phase
from upcard.game.rules import Rules
from upcard.routes.requests import request
from upcard.solver.decision import values_in
from upcard.text.advice import Bar, action_bars, dealer_bars, value_bars
from upcard.text.odds import about_blackjack
from upcard.text.rules import action_word, upcard_text
from upcard.text.scene import total_text
from upcard.uses.odds import hand_odds, read_hand
from upcard.words import percent


class OddsPage(NamedTuple):
    hand: Hand
    upcard: Card
    headline: str
    actions: list[Bar]
    dealer: list[Bar]
    earlier: list[str]
    before_peek: list[Bar]  # Surrendering against playing on, where that is asked first.
    assumes: str


@request("GET", "odds")
def calculate(rules: Rules, hand: str, up: str, seen: str = "", hands: int = 1) -> OddsPage:
    held, upcard = read_hand(rules, hand, up, seen)
    found, surrenders_early, insures = hand_odds(rules, held, upcard, seen, hands)
    earlier, before_peek = [], []
    if found.insurance is not None:
        verdict = "take it" if insures else "decline it"
        earlier.append(f"Insurance returns {percent(found.insurance, signed=True)}: {verdict}.")
    if found.before_peek is not None:
        values = values_in(Phase.EARLY_SURRENDER, found)
        before_peek = action_bars(
            {"Play on": values[Action.DECLINE], "Surrender": values[Action.SURRENDER]}
        )
    total = total_text(rules, held, hands > 1).capitalize()
    play = "surrender early" if surrenders_early else action_word(rules, found.best)
    headline = f"{total} against {upcard_text(upcard.points)}: {play}"
    actions = value_bars(rules, found.values)
    dealer, assumes = dealer_bars(found.dealer), about_blackjack(rules, upcard.points)
    return OddsPage(held, upcard, headline, actions, dealer, earlier, before_peek, assumes)
