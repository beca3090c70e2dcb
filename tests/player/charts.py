"""Charts to test with."""

import io
import re

from hypothesis import strategies as st
from openpyxl import Workbook

from tests.support import DATA
from upcard.player.chart import CODES, ROWS, UPCARDS, Chart

FOLDER = DATA / "charts"
CLEAN = (FOLDER / "clean.csv").read_text(encoding="utf-8")
SPREADSHEET = (FOLDER / "from-a-spreadsheet.csv").read_text(encoding="utf-8-sig")
GRID = [line.split(",") for line in CLEAN.splitlines()]
# Built without the reader, so that the reader can be tested against it.
BASIC = Chart({row: cells[1:] for row, cells in zip(ROWS, GRID[1:], strict=True)})


def joined(grid, separator=","):
    return "\n".join(separator.join(cells) for cells in grid)


def with_row(label, cells, text=CLEAN):
    """The chart with one row replaced, or left out."""
    line = f"{label},{cells.replace(' ', ',')}\n" if cells else ""
    changed, found = re.subn(rf"(?m)^{label},.*\n", line, text)
    assert found == 1
    return changed


def workbook(edit=lambda book: None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    edit(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def random_chart(rng):
    for_totals = [code for code in CODES if code not in ("P", "Rp")]
    return Chart(
        {
            row: rng.choices(list(CODES) if row.kind == "pair" else for_totals, k=len(UPCARDS))
            for row in ROWS
        }
    )


any_rng = st.randoms(use_true_random=True)
