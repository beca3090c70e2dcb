"""Several tables on one command line, where a shell has split any that was not in quotes."""

import re
from collections.abc import Sequence
from itertools import pairwise

from upcard.errors import UpcardError
from upcard.game.rules import Rules
from upcard.words import quoted

HOW_TO_PART = "Put each table's rules in quotes, or put vs between tables."

_UPCARD = r" +(?:an? +)?(?:aces?|tens?|a|10s?|2-10)(?![\w%])"
_VERSUS = re.compile(rf"(?<!\S)(?:vs\.?|versus)(?!\S)(?!{_UPCARD})", re.IGNORECASE)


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
