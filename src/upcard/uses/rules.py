"""The presets, or one set of rules in plain words."""

from dataclasses import dataclass
from typing import Annotated

from upcard.errors import SettingError
from upcard.game.rules import RULE_BOOK, Rules, brief, preset_name
from upcard.report import Cell, Marked, Report, Section
from upcard.rule_book.presets import PRESETS
from upcard.rule_book.shorthand import read_shorthand
from upcard.steps import Steps, at_once
from upcard.storage.store import Store
from upcard.text.rules import explain, rules_name
from upcard.text.rules_read import notes_on, reading_of, source_of
from upcard.uses.parts import Part, Words

_HELP = "A preset, shorthand or words, such as '6D S17 LS'."


@dataclass(frozen=True)
class Question:
    """List the presets, or put one set of rules into plain words."""

    shorthand: Annotated[str | None, Part(_HELP, "[RULES]", kind=Words, is_argument=True)] = None
    rules: Annotated[str | None, Part("Another way to give the rules.", "RULES")] = None


def answer(question: Question, store: Store) -> Steps[str | None]:
    """The rules as they were typed, since the report tells what was said from what was not."""
    if question.shorthand is not None and question.rules is not None:
        raise SettingError("Give the rules once: after the command, or with --rules.")
    return at_once(question.rules if question.shorthand is None else question.shorthand)


def report(typed: str | None) -> Report:
    if typed is None:
        return _presets()
    rules, reading = Rules.parse(typed), read_shorthand(typed, RULE_BOOK)
    words, told = explain(rules), reading_of(typed)
    said = {reading.options[field].token for field in reading.said}
    unsaid = words.keys() - said if told else set()
    rows: list[list[Cell]] = [
        [Marked(token, "faint"), f"{meaning} *" if token in unsaid else meaning]
        for token, meaning in words.items()
    ]
    star = [f"* Not said, so {source_of(reading)}."] if unsaid else []
    named = {"rules": str(rules), "preset": preset_name(rules)}
    return Report(
        numbers=named | {"words": words, "reading": told},
        rules=rules_name(rules),
        sections=[Section("", rows=rows)],
        notes=[*star, *notes_on(typed), f"In full: {rules}"],
    )


def _presets() -> Report:
    rows: list[list[Cell]] = []
    for name, preset in PRESETS.items():
        rows.append([Marked(name, "strong"), Marked(brief(Rules.parse(name)), "faint")])
        rows.append(["", preset.description])
    return Report(
        numbers={"rules": {name: str(Rules.parse(name)) for name in PRESETS}},
        sections=[Section("", rows=rows)],
        notes=["Change any of them by adding to its name: upcard rules strip 6:5"],
    )
