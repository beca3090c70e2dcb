"""The odds of one hand, and what to do with it."""

import re
from typing import NamedTuple

from upcard.cards import Card, Hand
from upcard.cards.deck import MAX_DECKS
from upcard.cards.lists import Cards, check_suits
from upcard.game.actions import Action
from upcard.game.round import Phase
from upcard.game.rules import Rules
from upcard.solver.decision import Odds, odds, values_in
from upcard.solver.solution import TIE


class HandOdds(NamedTuple):
    odds: Odds
    surrenders_early: bool | None  # None where it is not offered.
    insures: bool | None


def read_hand(
    rules: Rules, hand: str, up: str, seen: str, shoe: str | None = None
) -> tuple[Hand, Card]:
    """The hand and the upcard as they were typed, if the decks hold all the cards named."""
    hand = re.sub(r"(?<=\w)[-–](?=\w)", " ", hand)  # Among seen cards, `2-6` might be a range.
    held, upcard = Hand(hand), Card.parse(up)
    check_suits(f"{hand}, {up}, {seen}", rules.decks if shoe is None else MAX_DECKS)
    return held, upcard


def hand_odds(
    rules: Rules, hand: Hand, upcard: Card, seen: Cards, hands: int, shoe: str | None = None
) -> HandOdds:
    found = odds(hand, upcard, rules, shoe=shoe, seen=seen, hands=hands)

    def takes(offer: Action, phase: Phase) -> bool:
        values = values_in(phase, found)
        return values[offer] > values[Action.DECLINE] + TIE

    return HandOdds(
        found,
        None if found.before_peek is None else takes(Action.SURRENDER, Phase.EARLY_SURRENDER),
        None if found.insurance is None else takes(Action.INSURE, Phase.INSURANCE),
    )
