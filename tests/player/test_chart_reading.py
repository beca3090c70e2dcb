"""Surrenders apart from the tables, charts in several files, and what a reading says."""

import json

import pytest

from tests.player.charts import BASIC, CLEAN, GRID, SPREADSHEET, joined, with_row
from tests.player.layouts import KINDS, as_csv, bare, grid, of_kind
from upcard.errors import ChartError
from upcard.files import ChartFile
from upcard.player.chart import Chart, Row
from upcard.reading.charts.reader import FoundTable, parse_chart, read_charts, reading_of
from upcard.strategy.charts import to_csv
from upcard.text.files_read import account_of, warnings_of

SURRENDERING = Chart(
    dict(BASIC.rows)
    | {
        Row("hard", 15): ["S", "S", "S", "S", "S", "H", "H", "H", "Rh", "H"],
        Row("hard", 16): ["S", "S", "S", "S", "S", "H", "H", "Rh", "Rh", "Rh"],
    }
)
SPACED = joined(GRID, " ") + "\n"
NARROW = "Surrender,9,10,A\n16,SUR,SUR,SUR\n15,,SUR,\n"
PARTS = {kind: as_csv(grid("Total", of_kind(kind), BASIC.code, bare)) for kind in KINDS}
LISTED = "hand,upcard,play\n" + "".join(
    f"{cells[0]},{upcard},{play}\n"
    for cells in GRID[1:]
    for upcard, play in zip(GRID[0][1:], cells[1:], strict=True)
)


def read(text, rules=None):
    return reading_of([ChartFile("", text)], rules)


def read_files(files, rules=None):
    return reading_of([ChartFile(*file) for file in files.items()], rules)


def beside(text, table):
    lines = text.splitlines()
    for at, line in enumerate(table.splitlines()):
        lines[at] += ",," + line
    return "\n".join(lines)


SURRENDERS = {
    "three columns": CLEAN + NARROW,
    "heading above": CLEAN + "Late surrender\nHand,9,10,A\n16 (not 8-8),R,R,R\n15,,R",
    "beside the table": beside(CLEAN, NARROW),
    "own marks": CLEAN + NARROW.replace("SUR", "X") + "X = surrender",
    "tabs": (CLEAN + "LATE SURRENDER\n,9,10,A\n16,R,R,R\n15,,R").replace(",", "\t"),
    "aligned": SPACED + "Surrender  9   10  A\n16         R   R   R\n15             R",
    "a space a cell": SPACED + NARROW.replace(",", " "),
    "dashes": SPACED + "Surrender 9 10 A\n16 R R R\n15 - R -",
    "a sentence": CLEAN + "Surrender 16 against 9 to A and 15 against 10",
    "a list": CLEAN + '"Surrender: hard 16 (but not 8,8) vs 9, 10, or Ace; hard 15 vs a 10",,,',
    "under a heading": CLEAN + "Late surrender:\n- 16 against 9 through Ace\n- 15 v 10",
    "hand first": SPACED + "16 surrenders against dealer 9-A\n15 surrenders against dealer 10",
}


@pytest.mark.parametrize("layout", SURRENDERS)
def test_surrenders_apart_from_the_tables(layout):
    reading = read(SURRENDERS[layout])
    assert (reading.chart, reading.unfollowed) == (SURRENDERING, ())


@pytest.mark.parametrize(
    ("cell", "code"),
    {"S/R": "Rs", "H/R": "Rh", "R/P": "Rp", "S/D": "Ds", "S/P": "S", "H/P": "H"}.items(),
)
def test_two_plays_in_a_cell(cell, code):
    chart = parse_chart(with_row("pair 8", f"{cell} P P P P P P P P P"), "NDAS")
    assert chart.code(Row("pair", 8), 2) == code


@pytest.mark.parametrize(
    ("legend", "code"),
    [
        ("PH = split if possible otherwise hit", "P"),
        ("PH: Split if allowed, else hit", "P"),
        ("PH = Split if allowed to double after split, otherwise hit", "H"),
        ("PH = split/hit", "H"),
    ],
)
def test_a_legend_says_whether_a_split_depends_on_doubling(legend, code):
    chart = parse_chart(with_row("pair 2", "PH P P P P P H H H H") + legend, "NDAS")
    assert chart.code(Row("pair", 2), 2) == code


def test_a_table_without_splitting_needs_no_pairs():
    totals = joined(GRID[:29])
    reading = read(totals, "6D NSP")
    assert reading.chart.rows[Row("pair", 8)] == BASIC.rows[Row("hard", 16)]
    assert "Filled in: pair 2 to A (not split)." in account_of(reading, 0)
    with pytest.raises(ChartError, match="no row for pair 2"):
        read(totals, "6D")


REFUSALS = {
    r"'15' \(line 42\) does not show which upcards": CLEAN + "Surrender,9,10,A\n16,R,R,R\n15,R",
    r"'16' \(line 41\) does not show which upcards": SPACED + "Surrender\n16 SUR SUR SUR",
    r"'15' .* Write N or -": SPACED + "Surrender\n   9 T A\n16 R R R\n15   R",
    r"Only a table headed 'Surrender'": CLEAN + "Hand,9,10,A\n16,R,R,R",
    r"'l6' \(line 41\) does not name a hand": CLEAN + NARROW.replace("16", "l6"),
    r"'Rs' contradicts 'H' in another table": CLEAN + NARROW.replace("SUR", "Rs"),
    r"surrenders in line 40, .* cannot be read": CLEAN + "Surrender 15 and 16 against high cards",
    r"surrenders in line 40, 'Surrender 16 v 9, 10, 15": CLEAN + "Surrender 16 v 9, 10, 15 v 10",
    r"hard 8 .* column 3: the cell is empty": with_row("hard 8", "") + "8,Double",
    r"'1' is not a play. Add a legend": CLEAN.replace(",H", ",1"),
    r"'3\+' is an index": with_row("hard 12", "3+ 2+ S S S H H H H H"),
    r"unless their table is headed 'Soft'": CLEAN.replace("soft ", ""),
    r"Row hard 8 has no play against 6": LISTED.replace("hard 8,6,H\n", ""),
    r"'1O' \(line 10\) is not an upcard": LISTED.replace("hard 4,10", "hard 4,1O"),
    r"several columns of plays": LISTED.replace("play\n", "play,move\n").replace("H\n", "H,S\n"),
    r'such as "A,7" in quotes': LISTED.replace("soft 18", "A,7"),
    r"at most 2,000 cells": LISTED * 6,
    r"JSON is broken in line 1": '{"hard 4": {"2": "H"',
    r"JSON holds no chart": json.dumps({"hard": {"16": ["S"] * 10}}),
    r"nested too deeply": '{"a":' + "[" * 100_000,
    r"column 2: its columns disagree": '{"hard 4": {"2": "H", "2": "S"}}',
}  # fmt: skip


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals(message):
    with pytest.raises(ChartError, match=message):
        parse_chart(REFUSALS[message])


@pytest.mark.parametrize(
    "line",
    [
        "four cards: hit 15 against anything",
        "With five cards always hit",
        "Double 11 against an ace",
        "Never split 4s",
        "16 v 10: stand at 0",
        "R: 16 vs 9-A",
        "Surrender 15 against A if the dealer hits soft 17",
        "Surrender 17 against A",
    ],
)
def test_plays_outside_the_tables_are_never_dropped_in_silence(line, caplog):
    text = to_csv(SURRENDERING) + line
    (warning,) = warnings_of(read(text, "LS"), 0)
    assert f"line 40 {line!r}" in warning
    assert parse_chart(text, "LS") == SURRENDERING
    assert f"leaves out the plays in line 40: {line!r}" in caplog.text


def test_plays_by_the_number_of_cards():
    text = CLEAN + "four cards: hit 15 against anything; double, else stand soft 19 and 20 v 6"
    chart = parse_chart(text + "\n16 (3+ cards),S,S,S,S,S,H,H,H,S,H", "5CC")
    assert chart.rows[Row("hard", 15, 4)] == ("H",) * 10
    assert chart.rows[Row("soft", 20, 4)] == ("S",) * 4 + ("Ds",) + ("S",) * 5
    assert [chart.code(Row("hard", 16, cards), 10) for cards in (0, 3, 4)] == ["H", "S", "S"]
    (warning,) = warnings_of(read(to_csv(chart), "6D"), 0)
    assert warning.endswith("leave 7 rows unused, from hard 16 with 3 cards on.")


def test_nor_are_plays_beside_a_row():
    reading = read(with_row("hard 16", "S S S S S H H H H H  stand_with_3_cards").replace("_", " "))
    assert [line.text for line in reading.unfollowed] == ["stand with 3 cards"]


@pytest.mark.parametrize(
    "line",
    [
        "Always split aces and eights",
        "Never split 5s or 10s",
        "Never surrender 8,8",
        "Dealer stands on soft 17, late surrender, 6 decks",
        "4-8 decks, surrender allowed, blackjack pays 3:2",
        "Double on 9-11 only, split to 4 hands, no surrender",
        "Blackjack 21, late surrender",
        "Decks: 6; Surrender: none",
        "Bet,5,10",
    ],
)
def test_rules_and_reminders_are_only_skipped(line):
    reading = read(CLEAN.replace("soft 12", f"{line}\nsoft 12"))
    assert (reading.chart, reading.unfollowed) == (BASIC, ())
    assert [(skipped.place, skipped.text) for skipped in reading.skipped] == [("line 20", line)]


def test_a_reading_in_words():
    text = SPREADSHEET.replace('"4,4",H,H,H,SP', '"4,4",H,H,H,Ph') + "Surrender 15 against 10"
    assert account_of(read(text, "DAS"), 1) == [
        "Read 3 tables: hard totals (7 rows); soft totals (8 rows); pairs (10 rows).",
        "Plays in words were read from line 34 'Surrender 15 against 10'.",
        "Cells: D is Dh; Ph splits only with DAS, so here it is P.",
        "Filled in: hard 4 (hit), soft 12 (hit) and soft 21 (stand).",
        "Skipped: line 1 'My chart for Friday'.",
        "1 cell differs from basic strategy.",
    ]


def test_partial_charts_add_up_under_their_names(tmp_path):
    files = {"HardTotals.csv": PARTS["hard"], "soft17-soft.csv": PARTS["soft"]}
    files |= {"splits.csv": PARTS["pair"], "surrender.csv": NARROW.replace("Surrender", "Hand")}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    reading = read_charts([tmp_path / name for name in files])
    assert reading.chart == SURRENDERING
    assert reading.tables[1] == FoundTable(str(tmp_path / "soft17-soft.csv"), ("soft",), 10)


def test_the_last_whole_chart_counts_whatever_its_name():
    other = with_row("hard 12", "S S S S S S S S S S")
    files = {
        "a.csv": other,
        "b.csv": "?",
        "give-up.csv": NARROW,
        "soft.csv": CLEAN.replace("hard ", ""),
    }
    reading = read_files(files)
    assert reading.chart == SURRENDERING
    assert warnings_of(reading, 0) == [
        "Only the last whole chart counts, so a.csv and b.csv went unused."
    ]


def test_files_that_disagree_or_leave_a_gap_are_named():
    with pytest.raises(ChartError, match=r"^b: Row hard 12 .* 'S' in line 10 of a\. Bare numbers"):
        read_files({"a": PARTS["hard"], "b": PARTS["soft"]})
    with pytest.raises(ChartError, match=r"^hard and soft: The chart has no row for pair 2"):
        read_files({"hard": PARTS["hard"], "soft": PARTS["soft"]})
    with pytest.raises(ChartError, match="1 to 10 files, not 11"):
        read_charts(["absent.csv"] * 11)
