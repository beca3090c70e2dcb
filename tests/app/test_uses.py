"""A command, its routes and the library give the same figures for the same question."""

import base64
import json

import pytest

from tests.app.test_requests import ask
from tests.learning.test_review import play
from tests.support import DATA, run, saved_session
from upcard import analysis
from upcard.files import ChartFile
from upcard.room.session import Session
from upcard.routes.app_state import AppState
from upcard.routes.requests import endpoints_at
from upcard.strategy.charts import parse_chart, read_chart, to_csv
from upcard.uses import compare, questions

RULES = "1D S17 LS"
CHART = DATA / "charts" / "clean.csv"


@pytest.fixture
def route():
    state = AppState(Session("casino"), launch=None)

    def numbers(method, path, **given):
        status, reply = ask(state, method, path, rules=RULES, **given)
        assert status == 200, reply
        return reply["numbers"]

    return numbers


def command(*args):
    return json.loads(run(*args, "--rules", RULES, "--json").stdout)


def test_odds(route):
    found = command("odds", "8", "8", "--up", "A", "--seen", "5", "--seen", "K")
    for method in ("GET", "POST"):
        assert route(method, "odds", hand="8 8", up="A", seen="5 K") == found
    assert found["values"] == analysis.odds("8 8", "A", RULES, seen="5 K").values


def test_edge(route):
    found = command("edge", "--chart", CHART)
    assert route("POST", "edge", chart=base64.b64encode(CHART.read_bytes()).decode()) == found
    assert found["ev"] == analysis.expected_value(RULES)
    assert found["chart_ev"] == analysis.chart_value(read_chart(CHART, RULES), RULES)


def test_side_bet(route):
    found = command("side-bet", "perfect", "pairs", "--pays", "30 10 5", "--seen", "QH")
    asked = {"name": "perfect-pairs", "pays": "30 10 5", "seen": "QH"}
    assert route("POST", "side-bet", **asked) == route("GET", "side-bets/odds", **asked) == found
    assert found["ev"] == analysis.side_bet_odds(rules=RULES, **asked).ev


def test_count(route):
    found = command("count", "ko")
    assert route("POST", "count", name="ko") == found
    assert found["betting_correlation"] == analysis.rate_count("ko", RULES).betting_correlation


def test_rules(route):
    assert route("POST", "rules") == command("rules")


def test_review():
    session = saved_session(RULES)
    play(session, 5)
    found, state = (
        json.loads(run("review", "--all", "--json").stdout),
        AppState(session, launch=None),
    )
    for method in ("GET", "POST"):
        assert ask(state, method, "review", everything=True)[1]["numbers"] == found
    assert found["rounds"] == 5
    session.store.database.close()


def test_no_request_runs_a_bot():
    assert not endpoints_at("grade")


def test_the_page_may_send_a_saved_web_page_of_over_a_megabyte():
    rows = (line.replace(",", "<td>") for line in CHART.read_text().splitlines())
    page = f"<html><table><tr><td>{'<tr><td>'.join(rows)}</table><style>{'p{} ' * 400_000}</style>"
    files = [{"name": "saved.html", "content": base64.b64encode(page.encode()).decode()}]
    assert len(json.dumps(files)) < endpoints_at("edge/chart")["POST"].max_body
    _, read = ask(None, "POST", "edge/chart", rules=RULES, files=files)
    assert read["chart_ev"] == analysis.chart_value(read_chart(CHART, RULES), RULES)


def test_compare_plays_a_chart_as_it_reads_at_each_table():
    tables = ["1D H17 CSM", "1D H17 CSM NDAS"]
    text = to_csv(analysis.basic_strategy(tables[0])).replace("pair 2,P,P", "pair 2,Ph,Ph")
    charts = [parse_chart(text, rules=rules) for rules in tables]
    assert charts[0] != charts[1]
    wanted = list(map(analysis.chart_value, charts, tables))

    given = {"tables": tables, "chart": [ChartFile("", text)]}
    assert [it.chart_ev for it in questions.answer_now(compare, given).tables] == wanted

    app = AppState(Session(), launch=None)
    ask(app, "POST", "choices", chart={"text": text})
    _, found = ask(app, "POST", "compare", tables=tables, own_chart=True)
    assert [it["chart_ev"] for it in found["numbers"]["tables"]] == wanted
