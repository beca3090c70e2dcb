"""Charts in workbooks and web pages."""

import io
import zipfile
from datetime import datetime

import pytest

from tests.player.charts import BASIC, CLEAN, GRID, with_row, workbook
from upcard.analysis import basic_strategy
from upcard.errors import ChartError
from upcard.files import ChartFile
from upcard.player.chart import Row
from upcard.reading.charts.reader import parse_chart, reading_of
from upcard.strategy.charts import to_csv

HEADER = ["", *range(2, 11), "A"]
SHEET = "xl/worksheets/sheet1.xml"


def patched(old, new, part=SHEET):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Chart=GRID))) as source,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        assert old in source.read(part)
        for name in source.namelist():
            data = source.read(name)
            target.writestr(name, data.replace(old, new, 1) if name == part else data)
    return saved.getvalue()


def bare(kind):
    rows = (cells for cells in GRID if cells[0].startswith(kind))
    numbers = (([label.split()[1]], cells) for label, *cells in rows)
    return [HEADER, *([int(n) if n.isdecimal() else n, *cells] for (n,), cells in numbers)]


def merges(book):
    for cells in ("B2:K6", "B11:F14", "G11:K14", "B39:K39"):
        book["Chart"].merge_cells(cells)


def hide(book):
    book["Old"].sheet_state = "hidden"


H17 = [line.split(",") for line in to_csv(basic_strategy("6D H17")).splitlines()]
WORKBOOKS = {
    "plain": workbook(Chart=GRID),
    "away from the corner": workbook(A=[[], ["My chart"], *([None, None, *row] for row in GRID)]),
    "turned": workbook(Chart=zip(*GRID, strict=True)),
    "a sheet a kind": workbook(Hard=bare("hard"), Soft=bare("soft"), Pairs=bare("pair")),
    "a whole chart, whatever its name": workbook(Surrender=GRID),
    "a legend on its own sheet": workbook(
        Key=[["X", "Stand"]], Empty=[], Chart=[["X" if c == "S" else c for c in r] for r in GRID]
    ),
    "merged cells": workbook(merges, Chart=GRID),
    "5-8 as a date": workbook(Chart=[*GRID[:2], [datetime(2025, 5, 8), *"H" * 10], *GRID[6:]]),
    "a hidden sheet": workbook(hide, Chart=GRID, Old=H17),
    "a wrong size": patched(b"A1:K39", b"A1"),
}


@pytest.mark.parametrize("name", WORKBOOKS)
def test_workbooks(name):
    assert parse_chart(WORKBOOKS[name]) == BASIC


def test_a_workbooks_blank_cells_keep_their_places():
    chart = workbook(
        lambda book: book["Surrender"].merge_cells("I3:K3"),
        Chart=GRID,
        Surrender=[HEADER, [15, *[None] * 8, "R"], [16, *[None] * 7, "R"]],
    )
    expected = with_row("hard 15", "S S S S S H H H Rh H")
    expected = with_row("hard 16", "S S S S S H H Rh Rh Rh", expected)
    assert to_csv(parse_chart(chart)) == expected


def test_a_refusal_names_the_sheet_and_its_row():
    book = workbook(Notes=[["Mine"]], Chart=[[], [], GRID[0], ["hard 4", "?", *"H" * 9]])
    with pytest.raises(ChartError, match=r"a\.xlsx \(sheet 'Chart'\): Row hard 4 \(line 4\)"):
        reading_of([ChartFile("a.xlsx", book)])


END = b"</sheetData>"
ENTITIES = b'<!DOCTYPE x [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]><worksheet'
REFUSALS = {
    "different charts. Hide all but one": workbook(S17=GRID, H17=H17),
    "cells are empty": workbook(Chart=[]),
    "No line names the dealer's upcards": workbook(Bills=[["Rent", 500]], More=[["Gas", 70]]),
    "formula in cell B40": workbook(Chart=[*GRID, ["hard 4", "=B2"]]),
    "at most 20 sheets": workbook(**{f"S{number}": [] for number in range(21)}),
    "unpacks to at most": patched(END, END + b" " * 6_000_000),
    "at most 200,000 cells": patched(
        END, END + b'<mergeCells><mergeCell ref="M1:XFD1048576"/></mergeCells>'
    ),
    "past row 5,000": patched(END, b'<row r="999999"><c r="A999999"><v>1</v></c></row>' + END),
    "200,000 characters": workbook(Chart=[["x" * 30_000] * 10]),
    r"no \.xlsx workbook": patched(b"<worksheet", ENTITIES),
    "a damaged one": workbook(Chart=GRID)[:-300],
    "old or locked workbook": b"\xd0\xcf\x11\xe0" + bytes(100),
    "tables have at most": "<table><tr><td rowspan=9999 colspan=9999>",
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals(message):
    with pytest.raises(ChartError, match=message):
        parse_chart(REFUSALS[message])


def table(grid, cell="<td>{}</td>", row="<tr>{}</tr>\n"):
    rows = (row.format("".join(map(cell.format, cells))) for cells in grid)
    return f"<table>\n{''.join(rows)}</table>"


KINDS = [f"<h2>{kind}</h2>{table(bare(kind))}" for kind in ("hard", "soft", "pair")]
PAGES = {
    "plain": table(GRID),
    "no end tags": table(GRID, "<TD>{}", "<TR>{}"),
    "styled": table(GRID, '<td class="a">\n <p><b>{}</b>&nbsp;<br></p></td>'),
    "headings": "".join(KINDS),
    "captions": "".join(KINDS).replace("<h2>", "<table><caption>").replace("</h2><table>", ""),
    "tables in a table": table([KINDS]),
    "scripts and comments": f"<script>'{table(H17)}'</script><!--{table(H17)}-->{table(GRID)}",
    "a header of two rows": table(GRID).replace(
        "<tr><td>hand</td>", "<tr><th rowspan=2>Hand<th colspan=10>Dealer's upcard<tr>"
    ),
    "merged plays": table(GRID).replace("<td>S</td>" * 5, '<td colspan="5">S</td>'),
    "preformatted": f"<html><body><pre>{CLEAN}</pre></body></html>",
    "in Markdown": f"# Mine\nX = stand\n{table(GRID).replace('>S<', '>X<')}",
}


@pytest.mark.parametrize("name", PAGES)
def test_pages(name):
    assert parse_chart(PAGES[name].encode()) == BASIC


def test_a_refusal_names_the_pages_line():
    with pytest.raises(ChartError, match=r"hard 9 \(line 8\), column 3"):
        parse_chart(table(GRID).replace("Dh", "?", 1))


@pytest.mark.parametrize("mark", ["*", "<sup>*</sup>", "<sup>1</sup>", "<sup><a>[1]</a></sup>"])
def test_a_pages_footnote(mark):
    page = table(GRID).replace("pair 6</td><td>P", f"pair 6</td><td>P{mark}")
    chart = parse_chart(f"{page}<p>{mark} Only with DAS.</p>", "NDAS")
    assert chart.rows[Row("pair", 6)][0] == "H"
