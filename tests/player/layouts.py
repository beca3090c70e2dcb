"""A writer for each layout that people keep a chart in. Each gives files, by name."""

import csv
import io
import json

from upcard.player.chart import ROWS, UPCARDS, points_label

WORDS = {"H": "hit", "S": "stand", "P": "split", "D": "double", "R": "surrender"}
DIGITS = {"S": "0", "H": "1", "Ds": "2", "Dh": "3", "P": "4", "Rh": "5", "Rs": "6", "Rp": "7"}
KINDS = ("hard", "soft", "pair")
HEADINGS = {"hard": "Hard totals", "soft": "SOFT HANDS", "pair": "Pairs"}


def words(code):
    return [WORDS[letter] for letter in code.upper()]


SPELLINGS = (
    str,
    str.upper,
    str.lower,
    lambda code: "/".join(words(code)),
    lambda code: "/".join(reversed(code.upper())),
    lambda code: "Or".join(map(str.title, words(code))),
)


def label(row, rng):
    card = points_label(row.number if row.kind == "pair" else row.number - 11)
    forms = [str(row), str(row).title().replace(" ", ""), row.kind[0] + str(row).split()[1]]
    forms.append({"hard": "n", "soft": "a", "pair": "s"}[row.kind] + str(row.number))
    if row.kind == "hard":
        forms.append(str(row.number))
    elif row.kind == "pair" or row.number > 12:
        forms += [(card if row.kind == "pair" else "A") + mark + card for mark in ("", ",", "-")]
    return rng.choice(forms)


def bare(row):
    return str(row).split()[1]


def grid(corner, rows, cell, name=str, upcards=UPCARDS):
    header = [corner, *map(points_label, upcards)]
    return [header, *([name(row), *(cell(row, up) for up in upcards)] for row in rows)]


def of_kind(kind):
    return [row for row in ROWS if row.kind == kind]


def as_csv(lines, separator=",", ending="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(lines)
    return text.getvalue()


def as_markdown(lines):
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def as_columns(lines):
    return "".join(
        (cells[0].ljust(16) + "".join(cell.center(5) for cell in cells[1:])).rstrip() + "\n"
        for cells in lines
    )


def as_any(lines, rng):
    return rng.choice(
        [
            as_csv(lines),
            as_csv(lines, ";"),
            as_csv(lines, "\t"),
            as_markdown(lines),
            as_columns(lines),
        ]
    )


def one_table(chart, rng):
    """In any order and any spelling, perhaps turned, among lines that are no rows."""
    upcards, rows, spell = rng.sample(UPCARDS, 10), rng.sample(ROWS, 38), rng.choice(SPELLINGS)
    names = {10: rng.choice(["10", "T", "Ten"]), 11: rng.choice(["A", "11", "1", "ace"])}
    lines = [[rng.choice(["", "Hand"]), *(names.get(up, str(up)) for up in upcards)]]
    lines += [[label(row, rng), *(spell(chart.code(row, up)) for up in upcards)] for row in rows]
    separator = rng.choice(",;\t| ")
    if separator == " ":
        return {"chart.txt": "\n".join("  ".join(cells) for cells in lines)}
    if rng.random() < 0.3:
        lines = list(zip(*lines, strict=True))
    for extra in (["My chart, 6 decks"], [], [""] * 11, ["H = hit"]):
        lines.insert(rng.randrange(len(lines) + 1), extra)
    return {"chart.csv": as_csv(lines, separator, rng.choice(["\n", "\r\n", "\r"]))}


def unquoted_pairs(chart, rng):
    def name(row):
        return f"P{bare(row)},{bare(row)}" if row.kind == "pair" else row.kind[0] + bare(row)

    return {"chart.csv": "\n".join(map(",".join, grid("hand", ROWS, chart.code, name)))}


def digits(chart, rng):
    legend = [f"{digit} = {' or '.join(words(code))}\n" for code, digit in DIGITS.items()]
    name = rng.choice([str, lambda row: bare(row) if row.kind == "hard" else str(row)])
    table = as_any(grid("hand", ROWS, lambda row, up: DIGITS[chart.code(row, up)], name), rng)
    return {"chart.txt": "".join(rng.choice([[*legend, table], [table, *legend]]))}


def _without_surrender(chart):
    def cell(row, up):
        code = chart.code(row, up)
        return code[1].upper() if code.startswith("R") else code

    return [line for kind in KINDS for line in grid(HEADINGS[kind], of_kind(kind), cell, bare)]


def _surrendered(chart):
    places = ((row, up) for row in ROWS for up in UPCARDS)
    return [place for place in places if chart.code(*place).startswith("R")]


def surrender_table(chart, rng):
    """Under every upcard or only those that it needs, with its other cells blank or marked."""
    taken = _surrendered(chart)
    yes, no = rng.choice([("SUR", ""), ("R", ""), ("Y", "N"), ("R", "-")])
    upcards = rng.choice([UPCARDS, sorted({up for _, up in taken} | {10})])

    # A row that ends before the ten could have lost its blanks, so the last column is marked.
    def cell(row, up):
        return yes if (row, up) in taken else no or ("N" if (row, 2) in taken and up == 10 else "")

    table = grid("Late surrender", dict.fromkeys(row for row, _ in taken), cell, str, upcards)
    return {"chart.txt": as_any(_without_surrender(chart) + table, rng)}


def surrender_in_words(chart, rng):
    taken = _surrendered(chart)
    sentences = [
        f"Surrender {row} {rng.choice(['against', 'vs', 'v.'])} "
        + rng.choice([", ", " or ", "/"]).join(points_label(up) for r, up in taken if r == row)
        for row in dict.fromkeys(row for row, _ in taken)
    ]
    return {"chart.txt": as_any(_without_surrender(chart), rng) + "\n".join(sentences)}


def one_row_a_cell(chart, rng):
    def flagged(row):
        return [row.number, row.kind == "soft", row.kind == "pair"]

    def apart(row):
        return [row.kind, "NA", row.number] if row.kind == "pair" else [row.kind, row.number, "NA"]

    header, hand = rng.choice(
        [
            (["hand"], lambda row: [label(row, rng)]),
            (["kind", "total"], lambda row: [row.kind, row.number]),
            (["PlayerTotal", "is_soft", "is_pair"], flagged),
            (["group", "total", "pair_rank"], apart),
        ]
    )
    lines = [[*hand(row), up, "-0.25", chart.code(row, up)] for row in ROWS for up in UPCARDS]
    rng.shuffle(lines)
    titles = [*header, rng.choice(["upcard", "DealerCard"]), "EV", rng.choice(["play", "Action"])]
    return {"chart.csv": as_csv([titles, *lines], rng.choice(",;\t"))}


def in_json(chart, rng):
    def plays(rows, name):
        return {
            name(row): {points_label(up): chart.code(row, up) for up in UPCARDS} for row in rows
        }

    by_kind = {kind: plays(of_kind(kind), bare) for kind in KINDS}
    whole = rng.choice([by_kind, plays(ROWS, str), {"rules": "6D", "chart": plays(ROWS, str)}])
    return {"chart.json": json.dumps(whole, indent=rng.choice([None, 2]))}


def three_files(chart, rng):
    name = rng.choice(["{}.csv", "soft17_{}_totals.csv", "soft/my {}s.txt"])
    return {
        name.format(kind): as_any(grid("Total", of_kind(kind), chart.code, bare), rng)
        for kind in rng.sample(KINDS, 3)
    }


WRITERS = (
    one_table,
    unquoted_pairs,
    digits,
    surrender_table,
    surrender_in_words,
    one_row_a_cell,
    in_json,
    three_files,
)
