"""What typed rules were taken to mean, and what was filled in."""

from collections.abc import Iterable

from upcard.game.rules import RULE_BOOK, Rules
from upcard.rule_book.presets import PRESETS
from upcard.rule_book.reading import RulesRead
from upcard.rule_book.rule import ClashError
from upcard.rule_book.shorthand import read_shorthand
from upcard.words import listing, quoted

# Placards differ in these, so filling one in is always worth a word. Of the others, only
# a preset's departures from the default are.
_OFTEN_DIFFERENT = (
    "decks", "hits_soft_17", "natural_pays", "hole_card", "double", "double_after_split",
    "max_hands", "resplit_aces", "surrender", "penetration", "original_bets_only",
)  # fmt: skip


def reading_of(text: str, takes_limits: bool = False) -> list[str]:
    """Sentences for whoever typed these rules. A preset's name needs none."""
    rules = Rules.parse(text)
    if text.strip().lower() in PRESETS:
        return []
    reading = read_shorthand(text, RULE_BOOK)
    said = [name for name in RULE_BOOK if name in reading.said]
    filled = [
        name
        for name, rule in RULE_BOOK.items()
        if name not in reading.said
        and rule.matters(rules)
        and (name in _OFTEN_DIFFERENT or getattr(rules, name) != rule.default)
    ]
    parts = {"Read as": said, source_of(reading).capitalize(): filled}
    lines = [f"{head}: {_in_words(reading, names)}." for head, names in parts.items() if names]
    return lines + notes_on(text, takes_limits)


def source_of(reading: RulesRead) -> str:
    """Where the rules that were not said came from."""
    return f"from the preset {reading.preset}" if reading.preset else "assumed"


def notes_on(text: str, takes_limits: bool = False) -> list[str]:
    """What was typed but did not go into the rules as it stands."""
    rules, reading = Rules.parse(text), read_shorthand(text, RULE_BOOK)
    # Whoever asks for RSA at a table with no resplit has probably forgotten another rule.
    idle = [
        name
        for name, rule in RULE_BOOK.items()
        if name in reading.said
        and getattr(rules, name)
        and not (rule.default or rule.matters(rules))
    ]
    lines = [f"Of no effect at this table: {_in_words(reading, idle)}."] if idle else []
    if rules.spanish_deck and not (reading.preset or "twenty_one_wins" in reading.said):
        lines.append("SPANISH is only the deck without its 10s. The whole game is spanish-21.")
    if rules.free_bets and not (reading.preset or "push_22" in reading.said):
        lines.append("FREE is only the free doubles and splits. The whole game is free-bet.")
    unused = () if takes_limits else reading.limits
    passed = [f"Passed over {quoted(it)}: limits change no odds." for it in unused]
    return [*lines, *passed, *reading.notes]


def in_editors_words(clash: ClashError) -> str:
    """The refusal for someone who chose from the editor's lists, and has seen no shorthand."""
    first, *others = (
        f"“{option.words}” ({RULE_BOOK[name].label})" for name, option in clash.options.items()
    )
    return f"{first} does not go with {listing(others, 'or')}."


def _in_words(reading: RulesRead, names: Iterable[str]) -> str:
    words = (reading.options[name].words for name in names)
    return "; ".join(it[0].lower() + it[1:] for it in words)
