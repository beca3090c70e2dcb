"""`upcard rules`"""

from typing import Annotated

from rich.text import Text
from typer import Argument, Option

from upcard.cli.options import JsonOption
from upcard.cli.output import console, figures, keep_typed_rules, name_rules, print_json
from upcard.errors import SettingError
from upcard.game.rules import RULE_BOOK, Rules, brief, preset_name
from upcard.rule_book.presets import PRESETS
from upcard.rule_book.shorthand import read_shorthand
from upcard.text.rules import explain
from upcard.text.rules_read import notes_on, reading_of, source_of


def command(
    shorthand: Annotated[
        list[str] | None,
        Argument(metavar="[RULES]", help="A preset, shorthand or words, such as '6D S17 LS'."),
    ] = None,
    rules: Annotated[str | None, Option(metavar="RULES", help="The same, as an option.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List the presets, or put one set of rules into plain words."""
    if shorthand and rules is not None:
        raise SettingError("Give the rules once: after the command, or with --rules.")
    text = " ".join(shorthand) if shorthand else rules
    if text is None:
        _list_presets(as_json)
    else:
        _explain(text, as_json)


def _list_presets(as_json: bool) -> None:
    if as_json:
        print_json({"rules": {name: str(Rules.parse(name)) for name in PRESETS}})
        return
    for name, preset in PRESETS.items():
        console().print(Text.assemble((name, "bold"), "  ", (brief(Rules.parse(name)), "dim")))
        words = figures("")
        words.add_row(preset.description)
        console().print(words)
    console().print("\nChange any of them by adding to its name: upcard rules strip 6:5")


def _explain(text: str, as_json: bool) -> None:
    rules, reading = Rules.parse(text), read_shorthand(text, RULE_BOOK)
    keep_typed_rules(None)  # This report says it all, rule by rule.
    if as_json:
        named = {"rules": str(rules), "preset": preset_name(rules)}
        print_json(named | {"words": explain(rules), "reading": reading_of(text)})
        return
    said = {reading.options[field].token for field in reading.said}
    mark = " *" if reading_of(text) else ""
    name_rules(rules)
    table = figures("", "", left=2)
    for token, meaning in explain(rules).items():
        table.add_row(Text(token, "dim"), meaning if token in said else meaning + mark)
    console().print(table)
    if mark and explain(rules).keys() - said:
        console().print(f"* Not said, so {source_of(reading)}.")
    for note in notes_on(text):
        console().print(note)
    console().print(f"In full: {rules}", soft_wrap=True)
