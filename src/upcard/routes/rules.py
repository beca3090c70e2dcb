"""The table picker and the rules editor."""

from dataclasses import dataclass
from typing import NamedTuple

from upcard.errors import RulesError
from upcard.game.rules import RULE_BOOK, Rules, options_of
from upcard.reading.tables import read_table
from upcard.room.table import Seating
from upcard.routes.requests import request
from upcard.routes.table import Felt, felt_of
from upcard.rule_book.presets import PRESETS, Preset
from upcard.rule_book.rule import ClashError
from upcard.text.rules_read import in_editors_words, reading_of
from upcard.words import percent

# The order of `Rules` is fixed, but in the editor a rule stands beside the one that it refines.
_SHOWN_AFTER = {"original_bets_only": "hole_card", "double_split_aces": "hit_split_aces"}


class EditorField(NamedTuple):
    label: str
    options: dict[str, str]  # Each token, and its meaning.


class Editor(NamedTuple):
    presets: dict[str, Preset]
    fields: dict[str, EditorField]


@dataclass
class EditedRules(Felt):
    tokens: dict[str, str]
    idle: list[str]  # The fields that make no difference at this table.
    reading: list[str]  # What the text was taken to mean, and what was filled in.


@request("GET", "rules/choices")
def choices() -> Editor:
    order = [field for field in RULE_BOOK if field not in _SHOWN_AFTER]
    for field, before in _SHOWN_AFTER.items():
        order.insert(order.index(before) + 1, field)
    fields = {
        field: EditorField(rule.label, {option.token: option.words for option in rule.options})
        for field, rule in RULE_BOOK.items()
    }
    return Editor(PRESETS, {field: fields[field] for field in order})


@request("GET", "rules")
def read(rules: str, editor: bool = False) -> EditedRules:
    """`editor` is for a text that the editor's lists made, so that a refusal uses their labels."""
    try:
        table = Rules.parse(rules)
    except ClashError as clash:
        if editor:
            raise RulesError(in_editors_words(clash)) from None
        raise
    idle = [field for field, rule in RULE_BOOK.items() if not rule.matters(table)]
    tokens = {field: option.token for field, option in options_of(table).items()}
    felt = felt_of(Seating(read_table(rules)))
    reading = reading_of(rules, takes_limits=True)
    return EditedRules(**vars(felt), tokens=tokens, idle=idle, reading=reading)


@request("GET", "rules/edge")
def edge(rules: Rules) -> dict[str, str]:
    # The table picker must open without the solver.
    from upcard.solver.basic import basic_return
    from upcard.solver.perfect import expected_value

    return {
        "basic": percent(-basic_return(rules), 3),
        "perfect": percent(-expected_value(rules), 3),
    }
