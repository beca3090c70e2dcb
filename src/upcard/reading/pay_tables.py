"""Side bets as people name them: `21+3`, or `perfect pairs:25/12/6`."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from upcard.errors import BetError
from upcard.game.bets import as_number
from upcard.game.rules import Rules
from upcard.game.side_bets import SIDE_BETS, PayTable
from upcard.words import listing, quoted

MAX_PAYS = 1_000_000
MAX_LENGTH = 500

_CENTS = r"(?:\.[0-9]{1,2})?"
_TO = r" ?(?::|to|-to-) ?"
# In a list a comma parts the pays, except in round thousands: no line pays 000.
_LISTED = re.compile(
    rf"((?:[1-9][0-9]{{0,2}}(?:,000)+|[0-9]+){_CENTS})(?:{_TO}([1-9][0-9]?))?"
    r"(?:$| ?[,;/] ?| - |[ -])"
)
# Where every pay is odds, `30-1` and `5/2` are odds too. `30-10` is still two pays.
_ODDS = re.compile(
    rf"((?:[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+|(?!00)[0-9]+){_CENTS})"
    rf"(?:{_TO}| ?[-/] ?(?=[12]\b))([1-9][0-9]?)(?:$| ?[,;] ?(?=.)| / | )"
)


def read_side_bets(texts: str | Iterable[str], rules: Rules | None = None) -> tuple[PayTable, ...]:
    """All that a table offers. `none` is none."""
    listed = list(texts) if isinstance(texts, Iterable) and not isinstance(texts, str) else [texts]
    named = [str(text) for text in listed]
    if [text.strip().lower() for text in named] == ["none"]:
        return ()
    return tuple(read_side_bet(text, rules) for text in named)


def saved_side_bets(texts: Iterable[str]) -> tuple[PayTable, ...]:
    """Those of a saved table, which opens whatever the order of its pays."""
    return tuple(_pay_table(*_name_and_pays(str(text))) for text in texts)


def read_side_bet(text: str, rules: Rules | None = None) -> PayTable:
    """A name, and after a colon the pays if they are not the usual ones at such a table."""
    return read_pay_table(*_name_and_pays(text), rules)


def read_pay_table(name: object, pays: object = None, rules: Rules | None = None) -> PayTable:
    """`pays` are in the order of the bet's lines. Each is so much to 1, or odds such as `5:2`."""
    offer = _pay_table(name, pays, rules)
    # Real tables do not always fall line by line, but their commonest win pays the least.
    paid = [pay for pay in offer.pays if pay]
    if isinstance(pays, str) and paid and paid[-1] > min(paid):
        raise BetError(
            f"{SIDE_BETS[offer.name].title} takes its pays with the highest first, "
            + _how_to_write(offer.name, pays)
        )
    return offer


def write_side_bet(offer: PayTable) -> str:
    """Text that `read_side_bet` reads back."""
    return f"{offer.name}:{write_pays(offer)}"


def write_pays(offer: PayTable) -> str:
    return "/".join(str(as_number(pay)) for pay in offer.pays)


def _name_and_pays(text: str) -> tuple[str, str | None]:
    name, colon, pays = text.partition(":")
    return name, pays if colon else None


def _pay_table(name: object, pays: object, rules: Rules | None = None) -> PayTable:
    key = _key_of(name)
    lines = SIDE_BETS[key].usual_pays
    if pays is None:
        pays = SIDE_BETS[key].pays_at(rules)
    if isinstance(pays, str):
        amounts = _amounts(pays, len(lines))
    else:
        amounts = [_amount(pay) for pay in pays] if isinstance(pays, Sequence) else []
    good = [amount for amount in amounts if amount is not None]
    if len(good) != len(amounts) or len(good) != len(lines):
        raise BetError(
            f"{SIDE_BETS[key].title} needs {len(lines)} pays, each from 0 to {MAX_PAYS:,} in "
            f"hundredths at the finest, {_how_to_write(key, pays)}"
        )
    return PayTable(key, tuple(good))


def _how_to_write(key: str, pays: object) -> str:
    lines = SIDE_BETS[key].usual_pays
    usual = " ".join(f"{pay:g}" for pay in lines.values())
    return f"for: {'; '.join(lines).lower()}. Write them like '{usual}', not {quoted(pays)}."


def _key_of(name: object) -> str:
    def squeezed(text: str) -> str:
        return re.sub(r"[\s_'+-]|plus|the", "", text.lower())

    for key in SIDE_BETS:
        if isinstance(name, str) and squeezed(name[:MAX_LENGTH]) == squeezed(key):
            return key
    raise BetError(
        f"The side bet {quoted(name)} is not covered. Those that are: {listing(list(SIDE_BETS))}."
    )


def _amounts(text: str, lines: int) -> list[Fraction | None]:
    """A pay for each line, if the text can be read so. Odds that stand alone are every line's."""
    words = " ".join(text.lower().replace("–", "-").split()).strip("[]() ")
    odds, listed = _each(_ODDS, words), _each(_LISTED, words)
    if len(odds) == 1 and not re.search("[-/] ?2$", words):  # `25/2` is more likely two pays.
        odds = listed if len(listed) == lines else odds * lines
    return odds if len(odds) == lines else listed


def _each(pay: re.Pattern[str], words: str) -> list[Fraction | None]:
    found = list(pay.finditer(words[:MAX_LENGTH]))
    if "".join(it[0] for it in found) != words:
        return []
    return [_checked(Fraction(it[1].replace(",", "")) / int(it[2] or 1)) for it in found]


def _amount(pay: object) -> Fraction | None:
    if isinstance(pay, bool) or not isinstance(pay, int | float | Fraction):
        return None
    return _checked(Fraction(str(pay))) if 0 <= pay <= MAX_PAYS else None


def _checked(pay: Fraction) -> Fraction | None:
    return pay if pay <= MAX_PAYS and (100 * pay).denominator == 1 else None
