"""The many ways to say where the cut card goes. Some are easily taken for each other."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from upcard.errors import RulesError
from upcard.words import quoted


class Depth(NamedTuple):
    """How much of the shoe is dealt, which may depend on its number of decks."""

    share: Callable[[int], Fraction]
    decks: str | None = None  # Where the words give that number too.
    needs_decks: bool = False  # The words are plain only if others give the same number.


_N = r"([0-9]*\.?[0-9]+)"
_PEN = "(?:deck |shoe )?pen (?:: )?"
_CUT = "(?:cut off|cutoff|cut|behind cut card)"
_OUT_OF = f"{_N} (?:/|out) ([1-8])"
_UNCLEAR = "may be the part dealt or the part cut off. Write as in 75%, or '1.5 decks cut off'."


def _per_cent(number: str) -> Depth:
    return Depth(lambda decks: Fraction(number) / 100)


def _per_cent_cut(number: str) -> Depth:
    return Depth(lambda decks: _most(1 - Fraction(number) / 100))


def _dealt(number: str, unit: str) -> Depth:
    return Depth(lambda decks: Fraction(number) / decks / (52 if unit == "card" else 1))


def _cut_off(number: str, unit: str) -> Depth:
    return Depth(lambda decks: 1 - _dealt(number, unit).share(decks))


def _out_of(dealt: str, whole: str) -> Depth:
    """`4.5/6` gives the decks too, but `2/3` is only a share."""
    names_decks = "." in dealt or whole in ("6", "8")
    share = Fraction(dealt) / int(whole)
    return Depth(lambda decks: _most(share), whole if names_decks else None)


def _out_of_those_decks(dealt: str, whole: str) -> Depth:
    return _out_of(dealt, whole)._replace(decks=whole, needs_decks=True)


def _without_unit(text: str) -> Depth:
    def share(decks: int) -> Fraction:
        number = Fraction(text)
        # Surveys give the decks cut off, which in a game of one or two decks is less than 1.
        if 1 <= number < 10 or (number < 1 and decks <= 2):
            raise RulesError(_UNCLEAR)
        return _most(number if number < 1 else number / 100)

    return Depth(share)


def _unclear(number: str) -> Depth:
    def share(decks: int) -> Fraction:
        raise RulesError(_UNCLEAR)

    return Depth(share)


def _most(share: Fraction) -> Fraction:
    """Tables deal half of the shoe or more, so less was probably meant the other way round."""
    if share < Fraction(1, 2):
        raise RulesError(_UNCLEAR)
    return share


# Patterns as in `spellings.py`.
DEPTHS: dict[str, Callable[..., Depth]] = {
    f"(?:{_PEN}|cut (?:card )?at |shuffle (?:at|after) )?{_N} %": _per_cent,
    f"{_N} % (?:(?:deck |shoe )?pen|dealt)": _per_cent,
    f"{_N} % cut ?off": _per_cent_cut,
    f"{_N} (deck|card) dealt(?! face)": _dealt,
    f"{_N} (deck|card) {_CUT}(?! card| [0-9.]+ (?:deck|%))": _cut_off,
    f"(?:half|1 / 2) deck {_CUT}": lambda: _cut_off("0.5", "deck"),
    f"{_CUT} (?:: )?{_N} (deck|card)": _cut_off,
    f"{_PEN}{_OUT_OF}(?: deck)?": _out_of,
    f"{_OUT_OF} (?:deck )?(?:pen|dealt)": _out_of,
    r"([0-9]\.[0-9]+|[57](?= / [68])) / ([1-8])(?: deck)?": _out_of,
    # Alone, `4/6` may as well be a choice of two shoes.
    "([1-4](?= / [4-8])|6(?= / 8)) / ([4-8])": _out_of_those_decks,
    f"{_PEN}{_N}": _without_unit,
    f"{_N} pen": _without_unit,
    f"{_N} deck pen(?! (?:: )?[0-9.]+ [%/])": _unclear,
    f"{_PEN}{_N} deck": _unclear,
}


def per_cent_dealt(typed: str, depth: Depth, decks: int) -> Fraction:
    try:
        share = 100 * depth.share(decks)
    except RulesError as error:
        raise RulesError(f"{quoted(typed)} {error}") from None
    if not 10 <= round(share) <= 90:
        raise RulesError(
            f"{quoted(typed)} is out of range: the shuffle comes once 10% to 90% of the shoe is "
            "dealt, or after every round (CSM)."
        )
    return share
