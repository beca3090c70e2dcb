"""The chart page."""

from typing import NamedTuple

from upcard.game.actions import Action
from upcard.game.rules import Rules
from upcard.player.chart import CODES, ROWS, UPCARDS, Row, points_label
from upcard.player.counting import CountingSystem
from upcard.player.playbook import Playbook
from upcard.reading.players import player_from_text
from upcard.routes.app_state import AppState
from upcard.routes.requests import Reply, request
from upcard.solver.basic import basic_strategy, cell_values
from upcard.solver.playbooks import playbook_steps
from upcard.steps import Steps
from upcard.text.advice import Bar, value_bars
from upcard.text.charlie_plays import charlie_plays
from upcard.text.indices import PlayTable, play_table
from upcard.text.rules import upcard_text
from upcard.text.sheet.contents import code_meaning
from upcard.uses.chart import FileKind, chart_file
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


class ChartPage(NamedTuple):
    upcards: list[str]
    rows: dict[str, list[ChartCell]]
    legend: list[LegendEntry]
    charlie_plays: list[str]


@request("GET", "chart")
def chart(rules: Rules) -> ChartPage:
    basic, cells = basic_strategy(rules), cell_values(rules)

    def entry(code: str) -> LegendEntry:
        return LegendEntry(code, CODES[code][0], code_meaning(rules, code))

    def cell(row: Row, upcard: int) -> ChartCell:
        found = cells[row, upcard]
        name = f"{_capital(str(row))} against {upcard_text(upcard)}"
        often = f"About 1 round in {number(1 / found.frequency)}" if found.frequency > 0 else ""
        bars = value_bars(rules, found.values)
        return ChartCell(*entry(basic.code(row, upcard)), name, bars, often)

    rows = [row for row in ROWS if row.kind != "pair" or rules.max_hands > 1]
    used = {code for row in rows for code in basic.rows[row]}
    return ChartPage(
        [points_label(upcard) for upcard in UPCARDS],
        {str(row): [cell(row, upcard) for upcard in UPCARDS] for row in rows},
        [entry(code) for code in CODES if code in used],
        charlie_plays(basic, rules),
    )


@request("GET", "chart/plays")
def plays_and_worths(app: AppState, rules: Rules, count: str, player: str = "") -> Steps[PlayTable]:
    table = play_table((yield from _playbook(app, rules, count, player)))
    return table._replace(rows=[(_capital(hand), *rest) for hand, *rest in table.rows])


@request("GET", "chart/file")
def file(
    app: AppState, rules: Rules, kind: FileKind, count: str = "", player: str = ""
) -> Steps[Reply]:
    found = None
    if count and kind != "csv":
        found = yield from _playbook(app, rules, count, player)
    headers = {"Content-Disposition": f'attachment; filename="chart.{kind}"'}
    return Reply(chart_file(rules, kind, found), _TYPES[kind], headers)


def _playbook(app: AppState, rules: Rules, count: str, player: str) -> Steps[Playbook]:
    return playbook_steps(
        rules, player_from_text(CountingSystem.parse(count).name, player), app.store
    )


def _capital(text: str) -> str:
    """Unlike `str.capitalize`, this keeps an ace's A."""
    return text[0].upper() + text[1:]
