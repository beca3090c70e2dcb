"""The table of requests, dispatched with no server."""

import json
import subprocess
import sys
from importlib import import_module

import pytest

from upcard.room.session import Session
from upcard.routes.app_state import AppState
from upcard.routes.requests import ENDPOINTS, MODULES, endpoints_at, module_for
from upcard.steps import finish


def ask(app, method, path, **given):
    query, body = (given, b"") if method == "GET" else ({}, json.dumps(given).encode())
    reply = finish(endpoints_at(path)[method].answer(app, query, body))
    return reply.status, json.loads(reply.content)


@pytest.fixture
def app():
    return AppState(Session("6D S17", cards="T T 8 9"), launch=None)


def test_each_request_is_in_the_module_that_its_path_names():
    for name in MODULES:
        import_module(f"upcard.routes.{name}")
    assert len(ENDPOINTS) > 25
    for path, endpoints in ENDPOINTS.items():
        modules = {each.function.__module__.split(".")[-1] for each in endpoints.values()}
        assert modules - {"reports"} <= {module_for(path)}  # Those are uses.


def test_the_table_s_requests_load_no_solver_and_no_server():
    program = (
        "import sys; from upcard.routes.requests import endpoints_at;"
        "assert all(map(endpoints_at, ['deal', 'coach/settings', 'rules', 'choices']));"
        "assert not {'numpy', 'fastapi', 'pydantic', 'rich', 'typer'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    "given",
    [
        {"bets": "12"},
        {"bets": [1.5]},
        {"bets": ["\ud800"]},
        {"version": 1.5},
        {"version": None},
        {"bet": ["1"]},
    ],
    ids=ascii,
)
def test_a_value_of_the_wrong_kind_is_refused_not_converted(app, given):
    status, reply = ask(app, "POST", "deal", **{"version": 1} | given)
    assert status == 400 and reply["error"].startswith("Malformed request")
    assert ask(app, "GET", "table")[1]["version"] == 1


def test_the_next_step_is_a_deal_or_else_a_buy_in(app):
    assert ask(app, "POST", "deal", version=1, bets=["1000"])[1]["next_step"] == "Deal"
    assert ask(app, "POST", "act", version=2, action="stand")[1]["next_step"] == "Buy in for 1,000"
    state = ask(app, "POST", "buy-in", version=3)[1]
    assert (state["next_step"], state["bought"], state["over"]) == ("Deal", "2,000", True)


@pytest.mark.parametrize(("hand", "play"), [("T 6", "surrender early"), ("T 9", "stand")])
def test_the_odds_headline_takes_an_early_surrender(app, hand, play):
    odds = ask(app, "GET", "odds", rules="6D ES", hand=hand, up="A")[1]
    assert odds["answer"].endswith(f"against an ace: {play}")
