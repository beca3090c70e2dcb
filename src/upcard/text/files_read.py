"""How a player's own chart or index list was read, in words."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import shorten

from upcard.player.chart import ROWS, Chart, Row, cell_name
from upcard.player.counting import count_text
from upcard.reading.charts.cells import NO
from upcard.reading.charts.reader import FoundTable, Reading, Remark, Spelling
from upcard.reading.index_lists.reader import IndexReading, ReadLine
from upcard.words import listing, percent, plural, quoted

SUSPECT_COST = 0.02
"""A chart that gives up this much is more often misread than played: see docs/charts.md."""

SHOWN_LINES = 3
SHOWN_LETTERS = 60
_KINDS = {"hard": "hard totals", "soft": "soft totals", "pair": "pairs", "surrender": "surrenders"}


def account_of(reading: Reading, differing: int) -> list[str]:
    """What was found, filled in and skipped, and how many cells differ from basic strategy."""
    said = [
        _found(file, list(tables))
        for file, tables in groupby(reading.tables, lambda table: table.file)
    ]
    several = len(said) > 1
    if reading.in_words:
        said.append(f"Plays in words were read from {_lines(reading.in_words, several)}.")
    if reading.spellings:
        said.append(f"Cells: {'; '.join(map(_spelling, reading.spellings))}.")
    if reading.filled:
        said.append(f"Filled in: {_filled(reading.filled, reading.chart)}.")
    if reading.skipped:
        said.append(f"Skipped: {_lines(reading.skipped, several)}.")
    if differing:
        verb = "differs" if differing == 1 else "differ"
        return [*said, f"{plural(differing, 'cell')} {verb} from basic strategy."]
    return [*said, "No cell plays otherwise than basic strategy."]


def warnings_of(reading: Reading, cost: float) -> list[str]:
    """Why the figures may not be those of the chart that the player meant."""
    said = []
    if reading.replaced:
        names = listing([name or "the pasted chart" for name in reading.replaced])
        said.append(f"Only the last whole chart counts, so {names} went unused.")
    if reading.unfollowed:
        several = len({table.file for table in reading.tables}) > 1
        said.append(
            "Plays outside the tables are left out of the figures: "
            f"{_lines(reading.unfollowed, several)}."
        )
    if reading.idle:
        why = "The number of cards counts only on the way to a Charlie"
        if any(row.part for row in reading.idle):
            why = "The chart is for another game"
        rows = plural(len(reading.idle), "row")
        said.append(f"{why}, so these rules leave {rows} unused, from {reading.idle[0]} on.")
    if cost > SUSPECT_COST:
        said.append(
            f"This chart costs {percent(cost)} against basic strategy, which few players do. "
            "Check that it was read as you meant it, and that it is for these rules."
        )
    return said


def verdict(cost: float, differing: int) -> str:
    if not differing:
        return "Your chart plays every hand as basic strategy does"
    verb = "costs" if cost >= 0 else "gains"
    return (
        f"Your chart {verb} {percent(abs(cost), 3)} against basic strategy, "
        f"in {plural(differing, 'cell')}"
    )


def _found(file: str, tables: list[FoundTable]) -> str:
    each = [
        f"{listing([_KINDS[kind] for kind in table.kinds])} ({plural(table.rows, 'row')})"
        for table in tables
    ]
    source = f" from {file}" if file else ""
    return f"Read {plural(len(tables), 'table')}{source}: {'; '.join(each)}."


def _spelling(spelling: Spelling) -> str:
    codes = listing(["no split" if code == NO else code for code in spelling.codes], "or")
    if spelling.needs_das:
        return f"{spelling.text} splits only with DAS, so here it is {codes}"
    return f"{spelling.text} is {codes}"


def _filled(rows: Sequence[Row], chart: Chart) -> str:
    def play(row: Row) -> str:
        if row.kind == "pair":
            return "not split"
        return "hit" if chart.code(row, 2).lower().endswith("h") else "stand"

    said = []
    for (kind, how, _), group in groupby(
        enumerate(rows), lambda at: (at[1].kind, play(at[1]), ROWS.index(at[1]) - at[0])
    ):
        first, *others = (row for _, row in group)
        last = f" to {str(others[-1]).removeprefix(f'{kind} ')}" if others else ""
        said.append(f"{first}{last} ({how})")
    return listing(said)


def _lines(remarks: Sequence[Remark], with_files: bool) -> str:
    """The first few in their own words, and how far the others reach."""

    def place(remark: Remark) -> str:
        return f"{remark.place} of {remark.file}" if with_files else remark.place

    def line(remark: Remark) -> str:
        text = shorten(remark.text, SHOWN_LETTERS, placeholder=" ...")
        return place(remark) if text in remark.place else f"{place(remark)} {quoted(text, 200)}"

    if len(remarks) <= SHOWN_LINES + 1:
        return listing([line(remark) for remark in remarks])
    more = f"{len(remarks) - SHOWN_LINES} more up to {place(remarks[-1])}"
    return listing([*map(line, remarks[:SHOWN_LINES]), more])


def account_of_list(reading: IndexReading) -> list[str]:
    plays, insurance = reading.indices
    found = plural(len(plays) + (insurance is not None), "index play")
    said = [f"Read {found}:", *(f"  Line {line.number}: {_sense(line)}" for line in reading.lines)]
    if not any(line.insurance for line in reading.lines):
        said.append("  No line is for insurance, so it is never taken.")
    return said


def _sense(line: ReadLine) -> str:
    said = [
        "never insure." if count is None else f"insure at {count_text(count)} or above."
        for count in line.insurance
    ]
    said += [
        f"{cell_name(row, upcard)}, {above} at {count_text(count)} or above, else {below}."
        for row, upcard, count, above, below in line.plays
    ]
    if not (said or line.is_header):
        return f"no play in {quoted(line.text, 60)}."
    sense = " ".join(said) or "the header."
    return f"{sense} Not followed: {quoted(line.unused, 60)}." if line.unused else sense
