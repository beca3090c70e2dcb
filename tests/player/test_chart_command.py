import json
import re

import pytest

from tests.player.charts import BASIC, CLEAN
from tests.support import run
from upcard import Rules
from upcard.analysis import basic_strategy
from upcard.strategy.charts import parse_chart, to_html, to_svg

TERMINAL = {"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm-256color", "COLORTERM": "truecolor"}


def chart(*args, **options):
    return run("chart", "--rules", "6D S17", *args, **options)


def test_csv_on_standard_output():
    assert chart("--out", "-").stdout == CLEAN


def test_what_is_printed_reads_back_in_any_encoding():
    shown = chart(env={"PYTHONIOENCODING": "ascii"}).stdout
    assert shown.startswith("Rules: 6D S17 DAS\n")
    assert parse_chart(shown) == BASIC


@pytest.mark.parametrize(("columns", "side_by_side"), [(80, True), (40, False)])
def test_in_a_terminal_it_is_in_colour_and_fits(columns, side_by_side):
    shown = chart(env=TERMINAL | {"COLUMNS": str(columns)}).stdout
    assert "48;2;242;201;76m S " in shown
    lines = re.sub(r"\x1b\[[\d;]*m", "", shown).splitlines()
    assert max(map(len, lines)) <= columns
    assert any("Hard" in line and "Soft" in line for line in lines) == side_by_side


@pytest.mark.parametrize(("name", "export"), [("a.SVG", to_svg), ("a.html", to_html)])
def test_the_name_chooses_the_format(tmp_path, name, export):
    assert chart("--out", tmp_path / name).stdout == ""
    assert (tmp_path / name).read_text(encoding="utf-8") == export(BASIC, "6D S17")


def test_index_plays():
    options = ("chart", "--rules", "6D S17 NSP", "--count", "hi-lo", "--indices", "all")
    data = json.loads(run(*options, "--json").stdout)
    assert data["rules"] == str(Rules.parse("6D S17 NSP"))
    assert data["chart"]["hard 11"]["6"] == "Dh"
    play = next(one for one in data["plays"] if (one["hand"], one["upcard"]) == ("hard 12", "3"))
    assert (play["true_count"], play["at_or_above"], play["below"]) == (2, "stand", "hit")
    shown = run(*options).stdout
    assert re.search(r"hard 12 v 3 +\+2 +stand +hit", shown)
    assert shown.count(" v ") == len(data["plays"])
    assert run(*options, env=TERMINAL).stdout.count(" v ") == 24  # And insurance.
    assert "Insure at a true count of +3 or more" in shown


def test_a_books_own_numbers_are_listed_and_their_reading_said(tmp_path):
    (tmp_path / "mine.txt").write_text("13 v 2: hit at -9\n15 v 9: surrender at 2\n")
    result = chart("--count", "ko", "--indices", tmp_path / "mine.txt")
    assert re.search(r"hard 13 v 2 +−9 +stand +hit", result.stdout)
    assert "The running count starts at −20" in result.stdout
    assert "Line 1: hard 13 v 2, stand at −9 or above, else hit." in result.stderr
    assert "does not allow the index play in line 2" in result.stderr


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--count", "zen", "--indices", "i19"], "i18+fab4, a number or a file, not 'i19'"),
        (["--indices", "mine.csv"], "needs a count"),
        (["--out", "chart.pdf"], ".csv, .svg or .html"),
        (["--out", "-", "--count", "zen"], "no place for index plays"),
        (["--out", "-", "--json"], "either"),
        (["--out", "no/such/folder.csv"], "Cannot write"),
        (["--count", "-1 1 1 1 1 1 1 0 0 -1"], "unbalanced"),
        (["--count", "hi-lo", "--rules", "classic"], "CSM"),
    ],
)
def test_refusals(args, cause):
    result = run("chart", *args)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr and result.stderr.count("\n") == 1


def test_the_chart_as_a_wide_terminal_shows_it_reads_back():
    screen = run("chart", "--rules", "strip", env={"FORCE_COLOR": "1", "COLUMNS": "100"}).stdout
    assert any("Hard" in line and "Soft" in line for line in screen.splitlines())
    assert parse_chart(screen) == basic_strategy("strip")
