"""Any chart in any layout reads back as itself, and damage never passes unseen."""

import io
import random
import re
from collections import Counter
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from tests.player.charts import BASIC, FOLDER, any_rng, random_chart
from tests.player.layouts import WRITERS, one_table
from upcard import Rules
from upcard.analysis import basic_strategy, chart_value
from upcard.cli import chart as chart_command
from upcard.cli import output
from upcard.errors import ChartError
from upcard.files import ChartFile, decode
from upcard.reading.charts.lines import MAX_TEXT
from upcard.reading.charts.reader import parse_chart, reading_of
from upcard.solver.basic import misses
from upcard.strategy.charts import to_csv, to_html
from upcard.text.files_read import account_of

SAMPLES = [decode(path.read_bytes()) for path in sorted(FOLDER.iterdir())]
SURRENDERING = basic_strategy("6D H17 LS")


def read(files, rules=None):
    return reading_of([ChartFile(*file) for file in files.items()], rules)


def read_or_refused(text):
    try:
        return parse_chart(text)
    except ChartError as error:
        assert "\n" not in str(error) and len(str(error)) < 300
        return None


@given(any_rng)
@settings(max_examples=25)
def test_csv_reads_back(rng):
    chart = random_chart(rng)
    assert parse_chart(to_csv(chart)) == chart


@pytest.mark.parametrize("write", WRITERS)
def test_any_chart_in_any_layout_reads_back(write):
    for seed in range(30 if write is one_table else 12):
        rng = random.Random(seed)
        chart = random_chart(rng) if seed % 3 else SURRENDERING
        encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16"])
        files = write(chart, rng)
        reading = read({name: text.encode(encoding) for name, text in files.items()})
        assert (reading.chart, reading.filled, reading.unfollowed) == (chart, (), ()), files


def damaged(text, rng, marks, lost=0):
    """With a character changed, a line lost, doubled or joined to the next, or cut short."""
    at, lines = rng.randrange(len(text)), text.splitlines(keepends=True)
    line = rng.randrange(len(lines))
    ways = [
        text[:at] + rng.choice(marks) + text[at + lost :],
        "".join(lines[:line] + lines[line + 1 :]),
        "".join(lines[: line + 1] + lines[line:]),
        "".join([*lines[:line], lines[line].rstrip(), *lines[line + 1 :]]),
        text[:at],
    ]
    return rng.choice(ways)


@pytest.mark.parametrize("write", WRITERS)
def test_a_damaged_chart_is_equal_refused_or_reported_as_different(write):
    rules, outcomes = Rules.parse("6D H17 LS"), Counter()
    value = chart_value(SURRENDERING, rules)
    for seed in range(25):
        rng = random.Random(seed)
        files = write(SURRENDERING, rng)
        name = rng.choice(list(files))
        files[name] = damaged(files[name], rng, ["", *',;|\t\n "?01HS'], lost=seed % 2)
        try:
            reading = read(files, rules)
        except ChartError as error:
            assert "\n" not in str(error)
            outcomes["refused"] += 1
            continue
        if reading.chart == SURRENDERING or chart_value(reading.chart, rules) == value:
            outcomes["equal"] += 1
        else:
            said = account_of(reading, len(misses(reading.chart, rules)))
            assert re.match(r"\d+ cells? differs? from basic strategy", said[-1]), seed
    assert outcomes["refused"] and outcomes["equal"]


@pytest.mark.parametrize("sample", range(len(SAMPLES)))
def test_damage_is_refused_or_harmless(sample):
    rng, text, refused = random.Random(sample), SAMPLES[sample], 0
    for _ in range(80):
        broken = damaged(text, rng, ',;|\t\n "?é0')
        chart = read_or_refused(broken)
        assert chart in (None, BASIC), broken
        refused += chart is None
    assert 10 < refused < 70


PIECES = [
    "hand,2,3,4,5,6,7,8,9,10,A\n",
    ",H" * 10,
    "pairs",
    "A",
    "10",
    "May",
    "²",
    "٣",
    *'\n,;| "-+(=',
]


@given(st.binary() | st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
@settings(max_examples=300)
def test_noise_is_refused(noise):
    assert read_or_refused(noise) is None


@pytest.mark.parametrize(
    "piece",
    [
        ",",
        '"',
        "(",
        "2,",
        "H ",
        "hit or ",
        "x hit ",
        "\n",
        "\ufdfa",
        "* ",
        "*a",
        "<tr><td>",
        "<tr <a ",
    ],
)
def test_a_file_full_of_one_thing_is_refused(piece):
    assert read_or_refused(piece * (MAX_TEXT // len(piece))) is None


def on_a_terminal(chart, rules, **console):
    shown = io.StringIO()
    with pytest.MonkeyPatch.context() as patch:
        screen = Console(file=shown, **console)
        for module in (chart_command, output):
            patch.setattr(module, "console", lambda stderr=False: screen)
        chart_command.show(chart, rules, None)
    return shown.getvalue()


PRINTERS = {
    "csv": lambda chart, rules: to_csv(chart),
    "html": to_html,
    "pipe": partial(on_a_terminal, force_terminal=False),
    "narrow": partial(on_a_terminal, force_terminal=True, width=60, height=50),
    "wide": partial(on_a_terminal, force_terminal=True, width=80, height=50),
}
TABLES = [
    "6D S17",
    "1D H17 NDAS LS",
    "2D ES",
    "6D ENHC ES10",
    "6D 5CC",
    "6D 7CC LS",
    "classic",
    "simple",
]


@pytest.mark.parametrize("printer", PRINTERS)
@pytest.mark.parametrize("table", TABLES)
def test_whatever_is_printed_reads_back(table, printer):
    rules, rng = Rules.parse(table), random.Random(table)
    for chart in (basic_strategy(rules), random_chart(rng)):
        reading = read({"": PRINTERS[printer](chart, rules).encode()}, rules)
        # A table with no splitting is shown without pairs.
        rows = [
            row
            for row in {*chart.rows, *reading.chart.rows}
            if row.kind != "pair" or rules.max_hands > 1
        ]
        assert {row: reading.chart.rows.get(row) for row in rows} == {
            row: chart.rows.get(row) for row in rows
        }
        assert not reading.unfollowed
