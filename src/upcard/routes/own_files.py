"""A player's own chart or list of indices, read into the parts of a `player`."""

from typing import NamedTuple

from upcard.game.actions import Action
from upcard.game.rules import Rules
from upcard.player.chart import CODES, ROWS, UPCARDS, Row, cell_name, is_played, points_label
from upcard.player.counting import USUAL_COUNT
from upcard.reading.index_lists.reader import MAX_BYTES
from upcard.reading.players import read_player, write_chart, write_plays
from upcard.room.choices import GivenChart, GivenFile
from upcard.routes.app_state import AppState
from upcard.routes.requests import request
from upcard.solver.playbooks import ANY_PLAY
from upcard.steps import Steps
from upcard.text.files_read import verdict
from upcard.text.sheet.by_cards import digit, listed_plays
from upcard.text.sheet.contents import code_meaning
from upcard.text.sheet.csv import to_csv
from upcard.uses.own_files import own_chart, own_indices
from upcard.words import percent


class OwnCell(NamedTuple):
    code: str
    action: Action
    play: str
    mark: str  # As on the chart's page.


class CostlyCell(NamedTuple):
    hand: str
    upcard: str
    name: str
    code: str
    basic_code: str
    play: str
    basic_play: str
    cost: str


class OwnChartPage(NamedTuple):
    reading: list[str]
    warnings: list[str]
    verdict: str
    edge: str
    basic_edge: str
    cost: str
    chart_ev: float
    basic_ev: float
    upcards: list[str]
    rows: dict[str, list[OwnCell]]
    charlie_plays: list[str]
    costly: list[CostlyCell]
    csv: str
    chart: str  # As a `player` has it.


@request("POST", "edge/chart")
def chart(rules: Rules, files: list[GivenFile] | None = None, text: str = "") -> OwnChartPage:
    own = own_chart(GivenChart(tuple(files or ()), text).chart_files(), rules)
    basic_value = own.value + own.cost

    def cell(row: Row, upcard: int) -> OwnCell:
        code = own.chart.code(row, upcard)
        mark = digit(own.chart, row, upcard) if rules.bonuses and not row.part else ""
        return OwnCell(code, CODES[code][0], code_meaning(rules, code, row.part == "doubled"), mark)

    costly = [
        CostlyCell(
            hand=str(miss.row),
            upcard=points_label(miss.upcard),
            name=cell_name(miss.row, miss.upcard),
            code=miss.code,
            basic_code=miss.basic_code,
            play=code_meaning(rules, miss.code, miss.row.part == "doubled"),
            basic_play=code_meaning(rules, miss.basic_code, miss.row.part == "doubled"),
            cost=percent(miss.cost, 4),
        )
        for miss in own.misses
    ]
    rows = [row for row in ROWS if row.kind != "pair" or rules.max_hands > 1]
    rows += [row for row in own.chart.rows if row.part and is_played(rules, row)]
    return OwnChartPage(
        reading=own.reading,
        warnings=own.warnings,
        verdict=verdict(own.cost, len(costly)),
        edge=percent(-own.value, 3),
        basic_edge=percent(-basic_value, 3),
        cost=percent(own.cost, 3),
        chart_ev=own.value,
        basic_ev=basic_value,
        upcards=[points_label(upcard) for upcard in UPCARDS],
        rows={str(row): [cell(row, upcard) for upcard in UPCARDS] for row in rows},
        charlie_plays=listed_plays(own.chart, rules),
        costly=costly,
        csv=to_csv(own.chart),
        chart=write_chart(own.chart),
    )


class OwnIndices(NamedTuple):
    indices: str
    reading: list[str]
    warnings: list[str]


@request("POST", "player/indices", upload=MAX_BYTES)
def indices(
    app: AppState, data: bytes, rules: str = ANY_PLAY, count: str = USUAL_COUNT.name
) -> Steps[OwnIndices]:
    own = yield from own_indices(data, Rules.parse(rules), read_player(count), app.store)
    reading = [line.strip() for line in own.reading]
    return OwnIndices(write_plays(own.indices), reading, own.warnings)
