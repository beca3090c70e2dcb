"""What a chart shows to a reader, be it in the terminal, on a page or in a picture."""

from collections.abc import Collection
from itertools import groupby
from textwrap import wrap
from typing import NamedTuple

from upcard.cards.card import ACE_POINTS
from upcard.game.actions import Action
from upcard.game.legal import offers_early_surrender
from upcard.game.rules import RULE_BOOK, Rules, options_of
from upcard.player.chart import (
    CODES,
    DIGIT_NOTE,
    ROWS,
    RUN_LABELS,
    UPCARDS,
    Chart,
    Row,
    check_chart,
    in_order,
    is_played,
    points_label,
)
from upcard.player.counting import count_text
from upcard.player.indices import IndexList
from upcard.player.playbook import Playbook
from upcard.text.indices import index_line, index_notes
from upcard.text.rules import action_word, rules_name
from upcard.text.sheet.by_cards import digit, listed_plays
from upcard.words import plural

INK, FELT = "#1c2420", "#0f5132"
COLOURS = {
    Action.HIT: "#f4efe2",
    Action.STAND: "#f2c94c",
    Action.DOUBLE: "#6fcf97",
    Action.SPLIT: "#7fb8f0",
    Action.SURRENDER: "#eb8f8f",
}
PRINTED_PLAYS = 40
LETTERS_A_LINE = 112
LINE = 4.2  # Millimetres.
TALLEST_ROW = 9  # Millimetres.

RUNS, TOKENS, DOUBLED = "6-7-8 chance", "Token hands", "Doubled"
_BLOCK_NOTES = {
    RUNS: "Two cards with a 6-7-8 chance play the last such line that fits them, if any.",
    TOKENS: "A split hand on a free token plays as any other, but for the token hands.",
}
_ONCE_DOUBLED = {"R": "After a double, Rs means rescue.", "D": "After a double, Ds means redouble."}


class Strip(NamedTuple):
    """One line of a chart. It stands for several rows where the lowest or highest are alike."""

    label: str
    rows: tuple[Row, ...]
    codes: tuple[str, ...]
    digits: tuple[str, ...] = ("",) * len(UPCARDS)  # From so many cards on, the hand hits.

    @property
    def cells(self) -> list[str]:
        return [code + digit for code, digit in zip(self.codes, self.digits, strict=True)]


def blocks(
    chart: Chart, rules: Rules, apart: frozenset[Row] = frozenset()
) -> dict[str, list[Strip]]:
    """The chart's tables by their titles. Rows named in `apart` get a line of their own."""
    tables = {kind.title(): _strips(chart, rules, kind, apart) for kind in ("hard", "soft")}
    if rules.max_hands > 1:
        tables["Pairs"] = [
            Strip(",".join([points_label(row.number)] * 2), (row,), chart.rows[row])
            for row in ROWS
            if row.kind == "pair"
        ]
    return tables | other_blocks(chart, [it for it in chart.rows if is_played(rules, it)], apart)


def other_blocks(
    chart: Chart, rows: Collection[Row], apart: Collection[Row] = ()
) -> dict[str, list[Strip]]:
    """Of these rows, the ones that only some games have."""
    runs = [Strip(RUN_LABELS[it], (it,), chart.rows[it]) for it in RUN_LABELS if it in rows]
    tables = {RUNS: runs}
    for title, part in ((TOKENS, "token"), (DOUBLED, "doubled")):
        lines: list[tuple[Row, ...]] = []
        for row in in_order(row for row in rows if row.part == part):
            before = row._replace(number=row.number - 1)
            joins = row not in apart and chart.rows.get(before) == chart.rows[row]
            lines.append((*lines.pop(), row) if joins else (row,))
        tables[title] = [Strip(_full_label(it), it, chart.rows[it[0]]) for it in lines]
    return {title: strips for title, strips in tables.items() if strips}


def block_note(title: str, strips: list[Strip]) -> str:
    """How to use a table that not every chart has."""
    if title == DOUBLED:
        firsts = {code[0] for strip in strips for code in strip.codes}
        meanings = [words for first, words in _ONCE_DOUBLED.items() if first in firsts]
        return " ".join([*meanings, "A doubled hand with no line stands."])
    return _BLOCK_NOTES.get(title, "")


def legend(tables: dict[str, list[Strip]], rules: Rules) -> dict[str, str]:
    """What each code in use means."""
    used = {code for strips in tables.values() for strip in strips for code in strip.codes}
    return {code: code_meaning(rules, code) for code in CODES if code in used}


def code_meaning(rules: Rules, code: str, doubled: bool = False) -> str:
    words = (action_word(rules, step, doubled) for step in CODES[code])
    return " if allowed, else ".join(words).capitalize()


def digit_notes(tables: dict[str, list[Strip]]) -> list[str]:
    has_digits = any(any(strip.digits) for strips in tables.values() for strip in strips)
    return [DIGIT_NOTE] if has_digits else []


def notes(tables: dict[str, list[Strip]], rules: Rules, indices: Playbook | None) -> list[str]:
    """What a player must know beside the cells."""
    said = [
        "Your hand is on the left, the dealer's upcard on top.",
        "A hand is soft while an ace counts 11.",
    ]
    if rules.max_hands > 1:
        said.append("A pair that cannot be split plays its total.")
    said += digit_notes(tables)
    said += filter(None, (block_note(*table) for table in tables.items()))
    if rules.charlie:
        said.append(f"A hand of {rules.charlie} cards that is not bust wins.")
    if offers_early_surrender(rules, ACE_POINTS) or offers_early_surrender(rules, 10):
        said.append("Surrender before the dealer checks for blackjack.")
    if indices and indices.player.system and indices.insurance is not None:
        goes_by = indices.player.system.goes_by
        said.append(f"Insure at a {goes_by} of {count_text(indices.insurance)} or more.")
    elif rules.insurance:
        said.append("Never take insurance.")
    return said


def colour(code: str) -> str:
    return COLOURS[CODES[code][0]]


def _strips(chart: Chart, rules: Rules, kind: str, apart: frozenset[Row]) -> list[Strip]:
    def digits(row: Row) -> tuple[str, ...]:
        return tuple(digit(chart, row, upcard) if rules.bonuses else "" for upcard in UPCARDS)

    rows = (row for row in ROWS if row.kind == kind)
    alike = groupby(rows, lambda row: row if row in apart else (chart.rows[row], digits(row)))
    runs = [tuple(run) for _, run in alike]
    # Only the two ends are merged: a reader looks for 14, not for 13–16.
    lines = [runs[0], *((row,) for run in runs[1:-1] for row in run), *runs[1:][-1:]]
    return [Strip(_label(line), line, chart.rows[line[0]], digits(line[0])) for line in lines]


def _label(rows: tuple[Row, ...]) -> str:
    return str(rows[0].number) if len(rows) == 1 else f"{rows[0].number}–{rows[-1].number}"


def _full_label(rows: tuple[Row, ...]) -> str:
    cards = f" with {rows[0].cards} cards" if rows[0].cards else ""
    return f"{rows[0].kind} {_label(rows)}{cards}"


class Sheet:
    """All that goes on one printed page, which has room for the most valuable index plays."""

    def __init__(self, chart: Chart, rules: Rules | str, indices: Playbook | None) -> None:
        check_chart(chart)
        rules = Rules.parse(rules)
        self.listed_plays = by_cards = listed_plays(chart, rules)
        self.listed_lines = [part for line in by_cards for part in wrap(line, LETTERS_A_LINE)]
        plays = indices.plays[: PRINTED_PLAYS - len(self.listed_lines)] if indices else ()
        self.title = "Blackjack strategy"
        self.rules = f"Rules: {rules_name(rules)}"
        self.summary = ". ".join(_summary(rules)) + "."
        self.blocks = blocks(chart, rules, frozenset(play.row for play in plays))
        titles = list(self.blocks)
        self.columns = [titles]
        """The blocks' titles. Index plays leave room for one column only."""
        if not plays and titles[-1] in (RUNS, TOKENS, DOUBLED):
            self.columns = [titles[:2], titles[2:]]
        self.lines = max(sum(len(self.blocks[it]) + 1 for it in column) for column in self.columns)
        self.legend = legend(self.blocks, rules)
        self.notes = notes(self.blocks, rules, indices)
        self.plays = [index_line(play, rules) for play in plays]
        self.plays_title = ""
        self._marked = {(play.row, play.upcard) for play in plays}
        if indices and indices.player.system:
            self.plays_title = f"{indices.player.system.title}: index plays"
            self.notes += index_notes(indices)
        if indices and plays:
            is_own = isinstance(indices.player.plays, IndexList)
            order = "" if is_own else "; the most valuable is listed first"
            self.notes.append(f"A dot marks an index play{order}.")
            if more := len(indices.plays) - len(plays):
                self.notes.append(f"The page leaves out {plural(more, 'lesser play')}.")

    def letters(self, column: list[str]) -> int:
        """In the longest of a column's titles and labels."""
        labels = (strip.label for title in column for strip in self.blocks[title])
        return max(map(len, (*column, *labels)))

    def is_marked(self, strip: Strip, upcard: int) -> bool:
        """Whether a cell has an index play."""
        return (strip.rows[0], upcard) in self._marked


def differs(code: str, other: str) -> bool:
    """Whether a line parts two neighbouring cells. Such lines show the plays without colour."""
    return CODES[code][0] is not CODES[other][0]


def _summary(rules: Rules) -> list[str]:
    """The rules that a player checks at the table before trusting a chart."""
    options = options_of(rules)
    fields = ("decks", "hits_soft_17", "hole_card", "double", "double_after_split", "surrender")
    said = [options[field].words for field in fields if RULE_BOOK[field].matters(rules)]
    others = ("spanish_deck", "bonuses", "rescue", "redouble", "free_bets", "push_22")
    return said + [options[field].words for field in others if getattr(rules, field)]
