"""The chart page."""

from typing import NamedTuple

from upcard.game.actions import Action
from upcard.game.rules import Rules
from upcard.player.chart import CODES, ROWS, UPCARDS, Row, points_label
from upcard.player.counting import CountingSystem
from upcard.player.playbook import Playbook
from upcard.reading.players import player_from_text
from upcard.reading.tables import read_table
from upcard.routes.app_state import AppState
from upcard.routes.requests import Reply, request
from upcard.solver.basic import Cell, basic_strategy, cell_values
from upcard.steps import Steps
from upcard.table import Table
from upcard.text.advice import Bar, value_bars
from upcard.text.indices import PlayTable, play_table
from upcard.text.rules import upcard_text
from upcard.text.sheet.by_cards import listed_plays
from upcard.text.sheet.contents import Strip, block_note, blocks, code_meaning, digit_notes, legend
from upcard.uses.chart import FileKind, chart_file, counting_at
from upcard.words import number

_TYPES = {"csv": "text/csv", "svg": "image/svg+xml", "html": "text/html"}


class LegendEntry(NamedTuple):
    code: str
    action: Action
    play: str


class ChartCell(NamedTuple):
    code: str
    action: Action
    play: str
    name: str
    bars: list[Bar]
    often: str
    mark: str  # Shown after the code: from so many cards on, the hand hits.


class ChartLine(NamedTuple):
    label: str
    rows: list[str]  # Those that it stands for, by name.
    cells: list[ChartCell]


class ChartGrid(NamedTuple):
    title: str
    note: str
    lines: list[ChartLine]


class ChartPage(NamedTuple):
    upcards: list[str]
    rows: dict[str, list[ChartCell]]
    legend: list[LegendEntry]
    charlie_plays: list[str]
    grids: list[ChartGrid]
    notes: list[str]


@request("GET", "chart")
def chart(rules: Rules) -> ChartPage:
    basic, cells = basic_strategy(rules), cell_values(rules)

    def entry(code: str) -> LegendEntry:
        return LegendEntry(code, CODES[code][0], code_meaning(rules, code))

    def cell(row: Row, upcard: int, mark: str = "") -> ChartCell:
        found, code = cells.get((row, upcard), Cell({}, 0)), basic.code(row, upcard)
        play = code_meaning(rules, code, row.part == "doubled")
        play += f". Hit with {mark} cards or more" if mark else ""
        name = f"{_capital(str(row))} against {upcard_text(upcard)}"
        often = f"About 1 round in {number(1 / found.frequency)}" if found.frequency > 0 else ""
        bars = value_bars(rules, found.values, row.part == "doubled")
        return ChartCell(code, CODES[code][0], play, name, bars, often, mark)

    def grid(title: str, strips: list[Strip]) -> ChartGrid:
        note = "".join(digit_notes({title: strips})) or block_note(title, strips)
        return ChartGrid(title, note, list(map(line, strips)))

    def line(strip: Strip) -> ChartLine:
        shown = [cell(strip.rows[0], *it) for it in zip(UPCARDS, strip.digits, strict=True)]
        return ChartLine(strip.label, list(map(str, strip.rows)), shown)

    rows = [row for row in ROWS if row.kind != "pair" or rules.max_hands > 1]
    # Each row has a line to itself, since each has its own odds to show.
    tables, listed = blocks(basic, rules, apart=frozenset(basic.rows)), listed_plays(basic, rules)
    return ChartPage(
        [points_label(upcard) for upcard in UPCARDS],
        {str(row): [cell(row, upcard) for upcard in UPCARDS] for row in rows},
        list(map(entry, legend(tables, rules))),
        listed,
        [grid(*table) for table in tables.items()],
        listed,
    )


@request("GET", "chart/plays")
def plays_and_worths(
    app: AppState, rules: str, count: str, player: str = "", limits: str = ""
) -> Steps[PlayTable]:
    table = play_table((yield from _playbook(app, _table(rules, limits), count, player)))
    return table._replace(rows=[(_capital(hand), *rest) for hand, *rest in table.rows])


@request("GET", "chart/file")
def file(
    app: AppState, rules: str, kind: FileKind, count: str = "", player: str = "", limits: str = ""
) -> Steps[Reply]:
    table, found = _table(rules, limits), None
    if count and kind != "csv":
        found = yield from _playbook(app, table, count, player)
    headers = {"Content-Disposition": f'attachment; filename="chart.{kind}"'}
    return Reply(chart_file(table.rules, kind, found), _TYPES[kind], headers)


def _table(rules: str, limits: str) -> Table:
    return read_table(rules, limits=limits or None)


def _playbook(app: AppState, table: Table, count: str, player: str) -> Steps[Playbook]:
    counter = player_from_text(CountingSystem.parse(count).name, player)
    book, _ = yield from counting_at(table, counter, app.store)
    return book


def _capital(text: str) -> str:
    """Unlike `str.capitalize`, this keeps an ace's A."""
    return text[0].upper() + text[1:]
