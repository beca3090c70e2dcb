"""From what a text says of single rules to a whole table."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from upcard.errors import RulesError
from upcard.rule_book.presets import PRESETS
from upcard.rule_book.rule import Option, Rule
from upcard.words import quoted

PRESET = "preset"  # Stands where a field of `Rules` would.
ALIASES = {
    "SD": "1D", "DD": "2D", "DOA": "DA2",
    "SPL0": "NSP", "SPL1": "SP2", "SPL2": "SP3", "SPL3": "SP4",
}  # fmt: skip


class Said(NamedTuple):
    """What some words say of one rule."""

    typed: str
    tokens: tuple[str, ...]  # Several where it is left open, as by `surrender`: the usual first.


class RulesRead(NamedTuple):
    """What a text was taken to mean."""

    options: dict[str, Option]  # For every field of `Rules`.
    preset: str | None
    said: frozenset[str]  # The fields that the text settled itself. The rest were filled in.
    left_open: frozenset[str]  # The fields of which it allowed several options.
    notes: tuple[str, ...] = ()
    limits: tuple[str, ...] = ()  # The words that name a table's limits, which are no rules.


def fields_by_token(book: Mapping[str, Rule]) -> dict[str, str]:
    rules = {option.token: name for name, rule in book.items() for option in rule.options}
    return rules | dict.fromkeys(PRESETS, PRESET)


def settle(statements: Iterable[Said], book: Mapping[str, Rule]) -> RulesRead:
    """Every rule of the table: as it was said, or else as the preset has it."""
    fields = fields_by_token(book)
    said: dict[str, Said] = {}
    for new in statements:
        field = fields[new.tokens[0]]
        old = said.setdefault(field, new)
        agreed = tuple(token for token in old.tokens if token in new.tokens)
        if not agreed:
            raise RulesError(
                f"{quoted(old.typed)} and {quoted(new.typed)} contradict each other: keep one."
            )
        if agreed != old.tokens:
            said[field] = Said(new.typed, agreed)
    preset = said.pop(PRESET).tokens[0] if PRESET in said else None
    options = {
        name: next(it for it in rule.options if it.value == rule.default)
        for name, rule in book.items()
    }

    def choose(field: str, token: str) -> None:
        options[field] = next(it for it in book[field].options if it.token == token)

    for token in PRESETS[preset].shorthand.split() if preset else []:
        choose(fields[token], token)
    changed = {field for field, it in said.items() if options[field].token not in it.tokens}
    for field in changed:
        choose(field, said[field].tokens[0])
    left_open = frozenset(field for field, it in said.items() if len(it.tokens) > 1)
    return RulesRead(options, preset, frozenset(said.keys() - left_open | changed), left_open)
