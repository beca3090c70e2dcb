"""Bets and bankrolls, checked before a card moves."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import islice
from numbers import Number
from typing import NamedTuple

from upcard.checks import read_chips
from upcard.errors import BetError
from upcard.words import chips, plural, quoted

Chips = int | Fraction
"""An amount of play money. Bets are whole, but 5 chips at 3 to 2 win 7½."""

MAX_SEATS = 7
MAX_BET = 1_000_000_000
MAX_BANKROLL = 10**14


def check_bet(bet: object) -> int:
    amount = bet if type(bet) is int else _exact(bet)
    if amount is None or amount.denominator != 1 or not 1 <= amount <= MAX_BET:
        raise BetError(
            f"A bet is a whole number of chips from 1 to {MAX_BET:,}, not {quoted(bet)}."
        )
    return int(amount)


def read_bet(text: str) -> int:
    """A bet as it is typed: `25`, `$1,000` or `2 units`."""
    if not text.strip():
        raise BetError("Place a bet first.")
    amount = read_chips(text)
    whole = amount is not None and 1 <= amount <= MAX_BET and amount == int(amount)
    return check_bet(int(amount) if amount and whole else text)


def read_stake(text: str) -> int:
    """A side bet's stake as it is typed. Nothing, or 0, leaves its circle empty."""
    return 0 if not text.strip() or read_chips(text) == 0 else read_bet(text)


def check_bets(bets: object, seats: int) -> list[int]:
    """One bet for each seat. A single number is every seat's bet."""
    if isinstance(bets, (int, str, bytes)) or not isinstance(bets, Iterable):
        return [check_bet(bets)] * seats
    listed = list(islice(bets, MAX_SEATS + 1))
    if len(listed) != seats:
        raise BetError(
            f"The table has {plural(seats, 'seat')}, so it takes {plural(seats, 'bet')}, "
            f"not {quoted(bets)}."
        )
    return [check_bet(bet) for bet in listed]


def check_bankroll(bankroll: object) -> Fraction:
    amount = _exact(bankroll)
    if amount is None or not 0 <= amount <= MAX_BANKROLL:
        raise BetError(
            f"A bankroll is a number of chips from 0 to {MAX_BANKROLL:,}, not {quoted(bankroll)}."
        )
    return amount


def read_bankroll(given: object) -> Fraction:
    """The same, which may be typed: `$2,500`."""
    amount = read_chips(given) if isinstance(given, str) else None
    is_chips = amount is not None and 0 <= amount <= MAX_BANKROLL and amount == round(amount, 2)
    return check_bankroll(amount if is_chips else given)


def check_covered(total: Chips, bankroll: Fraction | None) -> None:
    if bankroll is not None and total > bankroll:
        raise BetError(f"A bankroll of {chips(bankroll)} cannot cover a bet of {chips(total)}.")


def as_number(amount: Chips) -> int | float:
    """Chips for JSON. Payouts come in hundredths, which a float prints exactly."""
    return int(amount) if amount.denominator == 1 else float(amount)


def _exact(value: object) -> Fraction | None:
    if type(value) is int:
        return Fraction(value)
    if isinstance(value, bool) or not isinstance(value, Number):
        return None
    try:
        return Fraction(str(value))  # By way of text, so that 0.1 is exactly a tenth.
    except ValueError:
        return None


class Limits(NamedTuple):
    """A table's smallest and largest first bet. They change no odds, so they are not rules."""

    minimum: int = 1
    maximum: int = MAX_BET

    def check(self, bet: int) -> int:
        if bet < self.minimum:
            raise BetError(f"The table's minimum is {self.minimum:,}, so you cannot bet {bet:,}.")
        if bet > self.maximum:
            raise BetError(f"The table's maximum is {self.maximum:,}, so you cannot bet {bet:,}.")
        return bet

    def nearest(self, bet: int) -> int:
        """The bet, or else the limit that it passes."""
        return max(self.minimum, min(bet, self.maximum))


NO_LIMITS = Limits()
