"""What a chart shows to a reader, be it in the terminal, on a page or in a picture."""

from itertools import groupby
from textwrap import wrap
from typing import NamedTuple

from upcard.cards.card import ACE_POINTS
from upcard.game.actions import Action
from upcard.game.legal import offers_early_surrender
from upcard.game.rules import RULE_BOOK, Rules, options_of
from upcard.player.chart import CODES, ROWS, Chart, Row, check_chart, points_label
from upcard.player.counting import count_text
from upcard.player.indices import IndexList
from upcard.player.playbook import Playbook
from upcard.text.charlie_plays import charlie_plays
from upcard.text.indices import index_line, index_notes
from upcard.text.rules import action_word, rules_name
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


class Strip(NamedTuple):
    """One line of a chart. It stands for several rows where the lowest or highest are alike."""

    label: str
    rows: tuple[Row, ...]
    codes: tuple[str, ...]


def blocks(
    chart: Chart, rules: Rules, apart: frozenset[Row] = frozenset()
) -> dict[str, list[Strip]]:
    """The chart's tables by their titles. Rows named in `apart` get a line of their own."""
    tables = {"Hard": _strips(chart, "hard", apart), "Soft": _strips(chart, "soft", apart)}
    if rules.max_hands > 1:
        tables["Pairs"] = [
            Strip(",".join([points_label(row.number)] * 2), (row,), chart.rows[row])
            for row in ROWS
            if row.kind == "pair"
        ]
    return tables


def legend(tables: dict[str, list[Strip]], rules: Rules) -> dict[str, str]:
    """What each code in use means."""
    used = {code for strips in tables.values() for strip in strips for code in strip.codes}
    return {code: code_meaning(rules, code) for code in CODES if code in used}


def code_meaning(rules: Rules, code: str) -> str:
    return " if allowed, else ".join(action_word(rules, step) for step in CODES[code]).capitalize()


def notes(rules: Rules, indices: Playbook | None) -> list[str]:
    """What a player must know beside the cells."""
    said = [
        "Your hand is on the left, the dealer's upcard on top.",
        "A hand is soft while an ace counts 11.",
    ]
    if rules.max_hands > 1:
        said.append("A pair that cannot be split plays its total.")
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


def _strips(chart: Chart, kind: str, apart: frozenset[Row]) -> list[Strip]:
    rows = (row for row in ROWS if row.kind == kind)
    alike = groupby(rows, lambda row: row if row in apart else chart.rows[row])
    runs = [tuple(run) for _, run in alike]
    # Only the two ends are merged: a reader looks for 14, not for 13–16.
    lines = [runs[0], *((row,) for run in runs[1:-1] for row in run), *runs[1:][-1:]]
    return [Strip(_label(line), line, chart.rows[line[0]]) for line in lines]


def _label(rows: tuple[Row, ...]) -> str:
    return str(rows[0].number) if len(rows) == 1 else f"{rows[0].number}–{rows[-1].number}"


class Sheet:
    """All that goes on one printed page, which has room for the most valuable index plays."""

    def __init__(self, chart: Chart, rules: Rules | str, indices: Playbook | None) -> None:
        check_chart(chart)
        rules = Rules.parse(rules)
        self.charlie_plays = by_cards = charlie_plays(chart, rules)
        self.charlie_lines = [part for line in by_cards for part in wrap(line, LETTERS_A_LINE)]
        plays = indices.plays[: PRINTED_PLAYS - len(self.charlie_lines)] if indices else ()
        self.title = "Blackjack strategy"
        self.rules = f"Rules: {rules_name(rules)}"
        self.summary = ". ".join(_summary(rules)) + "."
        self.blocks = blocks(chart, rules, frozenset(play.row for play in plays))
        self.lines = sum(len(strips) + 1 for strips in self.blocks.values())
        self.legend = legend(self.blocks, rules)
        self.notes = notes(rules, indices)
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
    return [options[field].words for field in fields if RULE_BOOK[field].matters(rules)]
