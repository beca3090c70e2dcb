"""What a player types in answer to a drill or a quiz. A typo is refused, and is no answer."""

import re

from upcard.errors import IllegalActionError, SettingError
from upcard.game.actions import Action
from upcard.game.bets import read_bet
from upcard.game.view import View
from upcard.player.spread import Bet
from upcard.words import MINUS, listing, quoted

_HANDS = re.compile(r"\s*([1-7]) ?[x×*](.+)", re.IGNORECASE)


def read_count(text: str) -> float:
    plain = text.strip().replace(MINUS, "-").replace(",", ".")
    if not re.fullmatch(r"[+-]?(\d{1,4}\.?\d{0,4}|\.\d{1,4})", plain):
        raise SettingError(f"{quoted(text)} is not a number. Answer with one, such as 3 or -1.5.")
    return float(plain)


def says_hands(text: str) -> bool:
    return _HANDS.fullmatch(text) is not None


def read_hands(text: str) -> Bet:
    """`8`, or `2x8` for two hands of 8."""
    found = _HANDS.fullmatch(text)
    return Bet(read_bet(found[2]), int(found[1])) if found else Bet(read_bet(text))


def read_bet_or_out(text: str) -> Bet:
    return Bet(0) if text.strip().lower() in ("0", "out", "sit out") else read_hands(text)


def read_action(text: str, view: View) -> Action:
    action = Action(text)
    if action not in view.legal_actions:
        raise IllegalActionError(f"Cannot {action} here: {listing(view.legal_actions, 'or')}.")
    return action
