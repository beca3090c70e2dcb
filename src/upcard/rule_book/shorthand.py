"""Reading rules as players write them: `6D H17 DAS LS 3:2`, or the same in words."""

from collections.abc import Mapping

from upcard.rule_book.presets import PRESETS
from upcard.rule_book.reading import ALIASES, RulesRead, Said, fields_by_token, settle
from upcard.rule_book.rule import Rule


def read_shorthand(text: str, book: Mapping[str, Rule]) -> RulesRead:
    fields = fields_by_token(book)
    words = text.replace(",", " ").split()
    tokens = [w.lower() if w.lower() in PRESETS else w.upper() for w in words]
    tokens = [ALIASES.get(token, token) for token in tokens]
    # Two presets' names may be one phrase: `Vegas Strip`.
    if all(token in fields for token in tokens) and len(PRESETS.keys() & tokens) < 2:
        return settle([Said(w, (token,)) for w, token in zip(words, tokens, strict=True)], book)
    from upcard.rule_book.phrases import read_phrases  # Plain shorthand does not wait for these.

    return read_phrases(text, book)
