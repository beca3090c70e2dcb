"""Tables as people give them, such as `2D H17 60% $100-$300`, and their one form in JSON."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from upcard.checks import Amount, positive_number, read_chips, whole_number
from upcard.errors import BetError, SettingError, UpcardError
from upcard.game.bets import MAX_BET, MAX_SEATS, NO_LIMITS, Limits
from upcard.game.rules import RULE_BOOK, Rules
from upcard.reading.pay_tables import read_side_bets, saved_side_bets, write_side_bet
from upcard.rule_book.shorthand import read_shorthand
from upcard.table import Table
from upcard.words import listing, quoted

MAX_PACE, MAX_NAME = 10_000, 40
MAX_LENGTH = 100

_MIN, _MAX = r"min(?:imum)?[.:]?", r"max(?:imum)?[.:]?"
_AMOUNT = r"[$€£]? ?[0-9](?:[0-9.,]*[0-9])?(?: ?(?:[km$€£]|chips|units))?"
_LOW, _HIGH = f"(?P<low>{_AMOUNT})", f"(?P<high>{_AMOUNT})"
_BETWEEN = r"(?: ?(?:[-–—−/:;]|to|\.\.) ?|,? )"
_FORMS = (
    f"(?:{_MIN} ?)?{_LOW}{_BETWEEN}(?:{_MAX} ?)?{_HIGH}",
    f"{_LOW} ?{_MIN}(?:{_BETWEEN}{_HIGH} ?{_MAX})?",
    f"{_MIN} ?{_LOW}",
    f"{_LOW} ?[-+]",
    f"(?:{_MAX}|up to) ?{_HIGH}",
    f"{_HIGH} ?{_MAX}",
)

HOW_TO_PART = "Put each table's rules in quotes, or put vs between tables."

_UPCARD = r" +(?:an? +)?(?:aces?|tens?|a|10s?|2-10)(?![\w%])"
_VERSUS = re.compile(rf"(?<!\S)(?:vs\.?|versus)(?!\S)(?!{_UPCARD})", re.IGNORECASE)


def read_table(rules: Table | Rules | str | None = None, **parts: Any) -> Table:
    """A whole table from its rules, and any other parts that `changed_table` takes."""
    return changed_table(Table(), rules=rules, **parts)


def changed_table(
    table: Table,
    *,
    rules: Table | Rules | str | None = None,
    limits: str | Sequence[int] | None = None,
    side_bets: str | Sequence[str] | None = None,
    others: int | None = None,
    rounds_per_hour: Amount | None = None,
    name: str | None = None,
) -> Table:
    """None leaves a part as it is. Typed rules may hold the limits too."""
    if isinstance(rules, Table):
        table, rules = rules, None
    changes: dict[str, Any] = {}
    if rules is not None:
        changes["rules"] = Rules.parse(rules)
    if isinstance(rules, str) and (typed := limits_in(rules)):
        changes["limits"] = typed
    if limits is not None and changes.setdefault("limits", given := read_limits(limits)) != given:
        raise BetError(f"The limits are given twice, in {quoted(rules)} and as {quoted(limits)}.")
    if side_bets is not None:
        changes["side_bets"] = read_side_bets(side_bets, changes.get("rules", table.rules))
    if others is not None:
        changes["others"] = whole_number(others, "The number of other players", 0, MAX_SEATS - 1)
    if rounds_per_hour is not None:
        changes["rounds_per_hour"] = positive_number(rounds_per_hour, "Rounds an hour", MAX_PACE)
    if name is not None:
        changes["name"] = read_name(name)
    return replace(table, **changes)


def table_as_json(table: Table) -> dict[str, Any]:
    return {
        "rules": str(table.rules),
        "limits": write_limits(table.limits),
        "side_bets": [write_side_bet(offer) for offer in table.side_bets],
        "others": table.others,
        "rounds_per_hour": table.rounds_per_hour,
        "name": table.name,
    }


def table_from_json(given: object) -> Table:
    """Any key may be left out."""
    keys = list(table_as_json(Table()))
    if not isinstance(given, Mapping) or given.keys() - keys:
        raise SettingError(f"A table is a JSON object of {listing(keys)}, not {quoted(given)}.")
    offers = given.get("side_bets") or []
    if not isinstance(offers, list):
        raise SettingError(f"A table's side bets are a list, not {quoted(offers)}.")
    # Blank limits leave room for those in the rules' own text.
    parts = dict(given) | {"limits": given.get("limits") or None, "side_bets": None}
    return replace(changed_table(Table(), **parts), side_bets=saved_side_bets(offers))


def limits_in(rules: str) -> Limits | None:
    """The limits that typed rules name, as in `6D S17 $25-$1,000` or `min $10, 2 decks`."""
    phrases = read_shorthand(rules, RULE_BOOK).limits
    said = [read_limits(_plain_limits(phrase)) for phrase in phrases]
    minimums = {it.minimum for it in said} - {NO_LIMITS.minimum}
    maximums = {it.maximum for it in said} - {NO_LIMITS.maximum}
    if len(minimums) > 1 or len(maximums) > 1:
        named = listing([quoted(phrase) for phrase in phrases])
        raise BetError(f"{named} may be several limits. Write one pair, such as $10-$500.")
    if not said:
        return None
    return read_limits((min(minimums, default=1), min(maximums, default=MAX_BET)))


def _plain_limits(phrase: str) -> str:
    """An amount that stands alone is the minimum, as in `a $25 table`."""
    text = re.sub(r"\b(bets?|limits?|tables?)\b:?", "", phrase.lower())
    text = re.sub(r"\b(min|max)(imum)?s\b", r"\1", text).strip()
    if re.fullmatch(_AMOUNT, text):
        return f"{'max' if 'limit' in phrase.lower() else 'min'} {text}"
    return text


def read_name(given: object) -> str:
    name = " ".join(given.split()) if isinstance(given, str) else None
    if name is None or len(name) > MAX_NAME or not name.isprintable():
        raise SettingError(f"A table's name has up to {MAX_NAME} letters, not {quoted(given)}.")
    return name


def read_limits(given: str | Sequence[int]) -> Limits:
    """Text, or the two numbers. Empty text and `none` mean no limits."""
    if isinstance(given, list | tuple) and len(given) == 2:
        given = f"{given[0]}-{given[1]}"
    text = " ".join(str(given).lower().split())
    if text in ("", "none"):
        return NO_LIMITS
    forms = _FORMS if len(text) <= MAX_LENGTH else ()
    found = next(filter(None, (re.fullmatch(form, text) for form in forms)), None)
    said = found.groupdict() if found else {}
    low, high = read_chips(said.get("low") or 1), read_chips(said.get("high") or MAX_BET)
    if not (found and low and high and low == int(low) and high == int(high) and high <= MAX_BET):
        raise BetError(
            f"Limits are a minimum and a maximum in whole chips, from 1 to {MAX_BET:,}. "
            f"Write them like 10-500, not {quoted(given)}."
        )
    if low > high:
        raise BetError(f"The minimum, {int(low):,}, is above the maximum, {int(high):,}.")
    return Limits(int(low), int(high))


def write_limits(limits: Limits) -> str:
    """Text that `read_limits` reads back."""
    if limits.maximum == MAX_BET:
        return "" if limits == NO_LIMITS else f"min {limits.minimum}"
    return f"{limits.minimum}-{limits.maximum}"


def tables_in(words: Sequence[str]) -> list[str]:
    """Each word is a table, unless `vs` parts them. That in `surrender vs ace` parts nothing."""
    parts = _VERSUS.split(" ".join(words))
    return [part.strip() for part in parts] if len(parts) > 1 else list(words)


def doubt_about(words: Sequence[str]) -> str | None:
    """A warning, if neighbouring words were taken as two tables and could be one."""
    if tables_in(words) != list(words):
        return None
    for one, other in pairwise(words):
        if is_one_word(one) and is_one_word(other) and _are_one_table(one, other):
            return f"{quoted(one)} and {quoted(other)} were taken as two tables. {HOW_TO_PART}"
    return None


def is_one_word(text: str) -> bool:
    return len(text.split()) == 1


def _are_one_table(one: str, other: str) -> bool:
    try:
        Rules.parse(f"{one} {other}")
    except UpcardError:
        return False
    return one != other
