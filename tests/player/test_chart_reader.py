import re

import pytest

from tests.player.charts import BASIC, CLEAN, FOLDER, GRID, SPREADSHEET, joined, with_row
from upcard.errors import ChartError, FileError
from upcard.files import MAX_CHART_BYTES
from upcard.player.chart import Row
from upcard.reading.charts.labels import rows_in, section_in, upcards_in
from upcard.reading.charts.lines import MAX_TEXT
from upcard.reading.charts.reader import parse_chart, read_chart

HEADER = "2,3,4,5,6,7,8,9,10,A"


def respelled(**spellings):
    return joined([[spellings.get(cell, cell) for cell in cells] for cells in GRID], ";")


def side_by_side():
    blocks = [[GRID[0], *GRID[start:end]] for start, end in ((1, 19), (19, 29), (29, 39))]
    padded = [block + [[""] * 11] * (19 - len(block)) for block in blocks]
    return joined([[*hard, "", *soft, "", *pair] for hard, soft, pair in zip(*padded, strict=True)])


@pytest.mark.parametrize("path", sorted(FOLDER.iterdir()), ids=lambda path: path.name)
def test_every_sample_is_the_same_chart(path):
    assert read_chart(path) == BASIC


LAYOUTS = {
    "markdown": "# Mine\n\n| hand | " + HEADER.replace(",", " | ") + " |\n|:--" + "|:-:" * 10
    + "|\n" + "".join(f"| **{cells[0]}** | {' | '.join(cells[1:])} |\n" for cells in GRID[1:]),
    "box drawing": joined([["", *cells, ""] for cells in GRID], " │ "),
    "spaces": joined(GRID, " "),
    "tabs for alignment": CLEAN.replace("hand,", "hand\t\t").replace(",", "\t"),
    "no corner": CLEAN.removeprefix("hand,"),
    "labels last": joined([cells[::-1] for cells in GRID]),
    "labels last, no corner": joined([cells[::-1] for cells in GRID]).replace(",hand", ""),
    "turned": joined(zip(*GRID, strict=True)),
    "side by side": side_by_side(),
    "kind in its own column": CLEAN.replace("hand", "kind,total").replace(" ", ","),
    "row numbers": joined([[str(n - 1) if n else "", *cells] for n, cells in enumerate(GRID)]),
    "notes": joined([[*cells, "hit it hard" if n else "Notes"] for n, cells in enumerate(GRID)]),
    "a key beside": with_row("hard 5", "H H H H H H H H H H  H Hit"),
    "margins": "sep=,\n,,\n" + joined([["", "", *cells, ""] for cells in GRID]),
    "unquoted pairs of cards": SPREADSHEET.replace('"', "").replace("A,8", "A,8+"),
    "dates": SPREADSHEET.replace("5-8", "08-May").replace('"2,2"', "2/2/2025"),
    "decimals": re.sub(r'"(\d+),\1"', r"\1.\1", SPREADSHEET).replace("10.10", "10.1"),
    "typography": SPREADSHEET.replace("13-16", "13\u00a0–\u00a016").replace("17+", "≥17"),
    "styling": CLEAN.replace("Ds", "\x1b[32mDs\x1b[0m").replace(",P", ",<b>P</b>&nbsp;"),
    "two-line corner": CLEAN.replace("hand", '"Dealer\nPlayer"'),
    "words": respelled(H="Hit", S="STAY", P="split", Dh="Double/Hit", Ds="double or stand"),
    "titles and legend": "6 decks\nDealer stands on soft 17\n" + SPREADSHEET
    + "Key,Hit,Stand,Double,Split\nH,Hit,S,Stand,SP,Split\nAlways split aces\n",
    "its own legend": respelled(S="X", P="S") + "\nKey: X = stand, S = split",
    "a legend backwards": respelled(S="X") + "\nHit = H, Stand = X, Split = P",
    "merged cells": with_row("pair A", "Always_split").replace("_", " "),
    "merged cells, spaces": joined(GRID[:-1], " ") + "\nA,A always split",
    "the dealer's rule below": CLEAN + "S17",
    "totals that no hand has": CLEAN + "2" + ",H" * 10 + "\n3" + ",H" * 10,
    "fives as a ten": with_row("pair 5", "*treat_as_hard_10*").replace("_", " "),
    "a row twice": CLEAN + "16,S,S,S,S,S,H,H,H,H,H",
}  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    assert parse_chart(LAYOUTS[layout]) == BASIC


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(encoding):
    assert parse_chart(("Stratégie\n" + SPREADSHEET.replace("-", "–")).encode(encoding)) == BASIC


LABELS = {
    "hard 16": "16 | H16 | 16h | Hard-16 | hard_16 | 16 hard | 16.0 | 16,00 | Hard total 16",
    "soft 18": "A7 | A,7 | a-7 | 7-A | Ace Seven | A + 7 | S18 | 18s | 8/18 | A,7 (soft 18)",
    "soft 21": "A10 | AT | A,K",
    "pair 8": "88 | 8,8 | 8-8 | 8/8 | 8s | 8's | Eights | pair of 8s | P8 | 8.8 | 8-Aug | 8,8 (16)",
    "pair 10": "1010 | TT | K,Q | 10-10 | 10.1 | Tens | 10-Oct | 2025-10-10 00:00:00 | pT",
    "pair A": "AA | A-A | Aces | 11,11 | Pair A | pair 1 | 1111 | PA,A | s11",
    "hard 4, hard 5": "4-5 | 2-5 | 5 or less | <6 | ≤5 | 5- | 4 to 5 | 4..5 | 5-4 | up to 5",
    "hard 5, hard 6, hard 7": "5-7 | 5,6,7 | 7-May | May-07 | 05. Jul | 7/5/2025 | 07.05.25",
    "hard 20, hard 21": "20+ | 20 and up | >19 | >= 20 | 20, 21 | 20/21 | hard 20-21",
    "soft 13, soft 14": "A2-A3 | A,2-A,3 | A2-3 | A,2 A,3 | A2/A3 | soft 13-14 | A-2, A-3",
    "soft 20, soft 21": "A9+ | soft 20 or more",
    "pair 2, pair 3": "22-33 | 2,2 3,3 | 2-2, 3-3 | 2,2/3,3 | 2s and 3s | pairs 2-3",
    "": "10,6 | 3 | A | hard 22 | soft 7 | soft 8,8 | hard A7 | 45785 | A,7 (17) | 1-12 | #NAME?",
}


@pytest.mark.parametrize("rows", LABELS)
def test_row_labels(rows):
    read = {label: ", ".join(map(str, rows_in(label))) for label in LABELS[rows].split(" | ")}
    assert read == dict.fromkeys(read, rows)


def test_a_bare_number_takes_its_kind_from_the_section():
    assert rows_in("17", "soft") == (Row("soft", 17),)
    assert rows_in("9", "pair") == (Row("pair", 9),)
    assert rows_in("A", "pair") == (Row("pair", 11),)
    assert rows_in("16", "pair") == ()
    assert section_in("## Soft hands (ace counted as 11)") == "soft"
    assert section_in("Dealer hits soft 17") is None
    assert section_in("Hard, soft, pairs") is None


def test_column_labels():
    for label in ("10", "T", "Ten", "10.0", "vs 10", "Dealer 10", "10/J/Q/K", "10-K", "X", "Jack"):
        assert upcards_in(label) == (10,), label
    assert upcards_in("1") == upcards_in("11") == upcards_in("Ace") == (11,)
    assert upcards_in("2-4") == (2, 3, 4)
    assert upcards_in("12") == upcards_in("hand") == upcards_in("") == ()


@pytest.mark.parametrize(
    ("row", "bare", "code"),
    [
        (Row("hard", 16), "R", "Rh"),
        (Row("hard", 17), "R", "Rs"),
        (Row("soft", 17), "D", "Dh"),
        (Row("soft", 18), "D", "Ds"),
        (Row("pair", 7), "R", "Rh"),
        (Row("pair", 8), "R", "Rp"),
        (Row("pair", 9), "D", "Ds"),
        (Row("pair", 11), "D", "Dh"),
    ],
)
def test_what_a_bare_code_falls_back_to(row, bare, code):
    assert parse_chart(with_row(row, " ".join([bare] * 10))).rows[row] == (code,) * 10


def test_a_legend_can_name_the_fallback():
    text = with_row("soft 18", "S D D D D S S H H H") + "D,Double (hit if not allowed)"
    assert parse_chart(text).code(Row("soft", 18), 3) == "Dh"


@pytest.mark.parametrize("cell", ["Ph", "P/H", "Y/N", "Split if DAS"])
def test_splits_that_depend_on_the_rules(cell):
    text = with_row("pair 4", "H H H P P H H H H H").replace("4,H,H,H,P", f"4,H,H,H,{cell}")
    assert parse_chart(text, "DAS").code(Row("pair", 4), 5) == "P"
    assert parse_chart(text, "NDAS").code(Row("pair", 4), 5) == "H"
    with pytest.raises(ChartError, match=r"pair 4 .* column 5: .* doubling after a split"):
        parse_chart(text)


def test_a_table_of_surrenders_is_laid_over_the_others():
    chart = parse_chart(CLEAN + f"Late surrender,{HEADER}\n17,,,,,,,,,,SUR\n16,,,,,,,N,Y,Y,Y\n14\n")
    assert chart.rows[Row("hard", 16)] == ("S",) * 5 + ("H", "H", "Rh", "Rh", "Rh")
    assert chart.code(Row("hard", 17), 11) == "Rs"
    assert chart.rows[Row("pair", 8)] == ("P",) * 10


def test_a_pair_that_is_left_out_plays_its_total():
    chart = parse_chart(with_row("pair 5", "", with_row("hard 10", "H H H Dh Dh H H H H H")))
    assert chart.rows[Row("pair", 5)] == chart.rows[Row("hard", 10)] != BASIC.rows[Row("pair", 5)]


def test_two_aces_among_the_soft_totals_are_soft_12():
    chart = parse_chart(SPREADSHEET.replace('"A,2"', '"A,A",H,H,H,H,D,H,H,H,H,H\n"A,2"'))
    assert chart.code(Row("soft", 12), 6) == "Dh"
    assert chart.code(Row("pair", 11), 6) == "P"


REFUSALS = {
    r"hard 16 \(line 14\), column 9: 'X' is not": with_row("hard 16", "S S S S S H H X H H"),
    r"hard 8 .* column 3: the cell is empty": with_row("hard 8", "H  H H H H H H H H"),
    r"hard 17 .* column A: the cell is empty": with_row("hard 17", "S S S S S S S S S"),
    r"hard 18 .* column 3: the cell is empty": with_row("hard 18", "S"),
    r"'hard 9' .* more cells": with_row("hard 9", "H H D D D D H H H H H"),
    r"'16' .* more cells": joined(GRID, " ").replace("hard 16", "16 S"),
    r"hard 12 .* column 2: 'P' is for pairs": with_row("hard 12", "P H S S S H H H H H"),
    r"pair 8 .* column 2: no code doubles": with_row("pair 8", "D P P P P P P P P P"),
    r"no row for soft 19\.": with_row("soft 19", ""),
    r"no row for hard 9, .* more": f"hand,{HEADER}",
    r"hard 16 \(line 40\), column 7: 'S' contradicts 'H' in line 14": CLEAN + "16+" + ",S" * 10,
    r"hard 12 .* column 4: 'H' contradicts": CLEAN.replace("soft ", ""),
    r"hard 11 .* column 10: its columns disagree": joined(
        [[*cells, cells[-2]] for cells in GRID]
    ).replace("A,10", "A,K").replace("Dh,H,Dh\n", "Dh,H,H\n"),
    r"no column for the dealer's 7\.": joined([cells[:6] + cells[7:] for cells in GRID]),
    r"'45785' \(line 4\) does not name a hand": SPREADSHEET.replace("5-8", "45785"),
    r"'2' .* head the table 'Pairs'": CLEAN.replace("pair ", ""),
    r"line 6 has no label": CLEAN.replace("hard 8", ""),
    r"'hard 17;S;S.* does not name": CLEAN.replace("hard 17" + ",S" * 10, "hard 17" + ";S" * 10),
    r"'hard 3' .* no line of upcards above": "hard 3" + ",H" * 10 + "\n" + CLEAN,
    r"pair 2 .* S could be split": respelled(S="St", P="S"),
    r"hard 11 .* column 9: .* another to double": CLEAN + "Surrender\n11,,,,,,,,R",
    r"hard 16 .* column 2: a table of surrenders": CLEAN + "Surrender\n16,S",
    r"No line names the dealer's upcards": joined(GRID[1:]),
    r"Save the chart as CSV": b"PK\3\4" + bytes(100),
    r"at most 2,000,000 bytes": CLEAN + " " * MAX_CHART_BYTES,
    r"at most 200,000 characters": CLEAN + " " * MAX_TEXT,
    r"at most 500 lines": CLEAN * 13,
    r"A chart is a text, not None": None,
}  # fmt: skip


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals(message):
    with pytest.raises(ChartError, match=message):
        parse_chart(REFUSALS[message])


def test_a_refusal_names_the_file(tmp_path):
    (tmp_path / "empty.csv").touch()
    with pytest.raises(ChartError, match=r"empty\.csv: No line"):
        read_chart(tmp_path / "empty.csv")
    with pytest.raises(FileError, match=r"absent\.csv"):
        read_chart(tmp_path / "absent.csv")
