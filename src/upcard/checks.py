"""Checking a setting that a user gave."""

import re
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from numbers import Integral

from upcard.errors import BetError, SettingError
from upcard.words import quoted

Amount = int | float | str


def whole_number(value: object, what: str, lowest: int, highest: int) -> int:
    """A number of decks or seats, say, or a port."""
    if isinstance(value, bool) or not (
        isinstance(value, Integral) and lowest <= int(value) <= highest
    ):
        raise SettingError(
            f"{what} is a whole number from {lowest:,} to {highest:,}, not {quoted(value)}."
        )
    return int(value)


def positive_number(value: object, what: str, highest: int) -> float:
    """A number of hours, say."""
    number = read_number(value)
    if number is None or not 0.01 <= float(number) <= highest:
        raise SettingError(f"{what} are a number from 0.01 to {highest:,}, not {quoted(value)}.")
    return float(number)


def check_seed(seed: object) -> int:
    if not isinstance(seed, Integral):
        raise SettingError(f"A seed is a whole number, not {quoted(seed)}.")
    return int(seed)


def read_number(value: object) -> Decimal | None:
    """A finite number, which as text may be `1e9`, `1,000,000` or `5M`."""
    with suppress(InvalidOperation, ValueError):
        text = str(value).strip().lower().removeprefix("$")
        if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?", text):
            text = text.replace(",", "")
        if power := {"k": "e3", "m": "e6", "b": "e9"}.get(text[-1:]):
            text = text[:-1] + power
        if len(text) <= 100 and (number := Decimal(text)).is_finite():
            return number
    return None


def read_chips(value: object) -> Decimal | None:
    """An amount of chips, which as text may be `1,000`, `$25`, `2.5k` or `2 units`.

    None for what is no amount. One that countries read differently is refused.
    """
    if not isinstance(value, str):
        return read_number(value)
    text = value.strip().lower()
    bare = re.sub(r"^[$€£]", "", text)
    if bare == text:
        bare = re.sub(r"(?<=[0-9km ])([$€£]|(chip|unit|dollar|euro)s?|u)$", "", text)
    bare = bare.strip()
    if re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{3})+|[0-9]+,[0-9]{1,2}", bare):
        raise BetError(
            f"The amount {quoted(value)} is ambiguous: write thousands as 1000 or 1,000, "
            "and a half as 0.5."
        )
    return None if "$" in bare else read_number(bare)


def read_share(value: object) -> float | None:
    """A part of a whole, which as text may be `0.05` or `5%`."""
    text = value.strip() if isinstance(value, str) else ""
    number = read_number(text[:-1] if text.endswith("%") else value)
    return None if number is None else float(number) / (100 if text.endswith("%") else 1)
