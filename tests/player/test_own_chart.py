"""Whatever takes a player's own chart says how it was read."""

import json
from base64 import b64encode

import pytest

from tests.app.test_requests import ask
from tests.player.charts import BASIC, CLEAN, with_row
from tests.player.layouts import KINDS, as_csv, bare, grid, of_kind
from tests.support import run
from upcard.analysis import basic_strategy, chart_value
from upcard.strategy.charts import parse_chart, read_charts, to_csv

TIMID = with_row("hard 12", "S S S S S H H H H H")
PARTS = {
    f"{kind}.csv": as_csv(grid("Total", of_kind(kind), parse_chart(TIMID).code, bare))
    for kind in KINDS
}


@pytest.mark.parametrize("rules", ["simple", "6CC H17 LS DAN"])
def test_every_form_of_our_own_chart_reads_back(rules, tmp_path):
    basic = basic_strategy(rules)
    shown = [run("chart", "--rules", rules, *form).stdout for form in ([], ["--json"])]
    for text in (*shown, to_csv(basic)):
        (tmp_path / "chart").write_text(text, "utf-8")
        reading = read_charts(tmp_path / "chart", rules)
        assert (reading.unfollowed, reading.idle) == ((), ())
        assert reading.filled or reading.chart == basic
        assert chart_value(reading.chart, rules) == chart_value(basic, rules)


def test_the_edge_takes_several_files_and_keeps_json_clean(tmp_path):
    for name, text in PARTS.items():
        (tmp_path / name).write_text(text)
    files = [word for name in PARTS for word in ("--chart", tmp_path / name)]
    done = run("edge", "--rules", "6D S17", "--json", *files)
    assert json.loads(done.stdout)["chart_ev"] == chart_value(parse_chart(TIMID), "6D S17")
    assert "soft.csv: soft totals (10 rows)." in done.stderr
    assert done.stderr.endswith("2 cells differ from basic strategy.\n")


def test_a_simulation_says_the_reading_and_warns(tmp_path):
    (tmp_path / "a.csv").write_text(CLEAN)
    (tmp_path / "b.csv").write_text(CLEAN.replace(",H", ",S"))
    files = ["--chart", tmp_path / "a.csv", "--chart", tmp_path / "b.csv"]
    done = run("simulate", "--rules", "6D S17", "--rounds", "1000", *files)
    assert "b.csv: hard totals, soft totals and pairs (38 rows)." in done.stdout
    assert "a.csv went unused" in done.stderr and "which few players do" in done.stderr


def test_the_page_gets_the_reading_the_cost_and_the_cells():
    files = [
        {"name": name, "content": b64encode(text.encode("utf-16")).decode()}
        for name, text in PARTS.items()
    ]
    status, page = ask(None, "POST", "edge/chart", rules="6D S17", files=files)
    assert (status, page["csv"], page["warnings"]) == (200, TIMID, [])
    assert page["reading"][0] == "Read 1 table from hard.csv: hard totals (18 rows)."
    assert page["chart_ev"] == chart_value(parse_chart(TIMID), "6D S17")
    assert page["basic_ev"] == pytest.approx(chart_value(BASIC, "6D S17"))
    assert page["rows"]["hard 12"][0] == {
        "code": "S",
        "action": "stand",
        "play": "Stand",
        "mark": "",
    }
    assert [(cell["name"], cell["basic_code"]) for cell in page["costly"]] == [
        ("hard 12 v 2", "H"),
        ("hard 12 v 3", "H"),
    ]
    _, pasted = ask(None, "POST", "edge/chart", rules="6D S17", text=page["csv"])
    assert pasted["verdict"] == page["verdict"]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"text": " "}, "paste its text"),
        ({"text": "hello"}, "No line names"),
        ({"files": [{"name": "a.csv"}]}, "Malformed request (files)"),
    ],
)
def test_the_page_s_refusals(given, words):
    status, reply = ask(None, "POST", "edge/chart", rules="6D", **given)
    assert status == 400 and words in reply["error"]
