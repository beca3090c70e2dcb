"""Finding rounds in the history."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.app.test_requests import ask
from tests.support import saved_session
from upcard.routes import history
from upcard.routes.app_state import AppState

RIGHT = {"rules": "6D S17", "cards": "T 7 T T", "actions": "stand"}
WRONG = RIGHT | {"cards": "T 7 6 T"}


@pytest.fixture
def app_with(home):
    def app_with(*records):
        app = AppState(saved_session(), launch=None)
        lines = [[it if isinstance(it, str) else json.dumps(it)] for it in records]
        with closing(sqlite3.connect(home / "upcard.sqlite3")) as database, database:
            database.executemany("INSERT INTO rounds (record) VALUES (?)", lines)
        return app

    return app_with


def test_paging_through_the_mistakes_finds_each_once(app_with, monkeypatch):
    monkeypatch.setattr(history, "SEARCHED", 40)
    wrong = [*range(1, 31), 99, 100]
    app = app_with(*(WRONG if number in wrong else RIGHT for number in range(1, 101)))
    pages, older = [], 100
    while older:
        _, page = ask(app, "GET", "history", up_to=str(older), only_mistakes="true")
        pages.append([listed["number"] for listed in page["rounds"]])
        older = page["older"]
    assert pages == [[100, 99], list(range(30, 20, -1)), list(range(20, 0, -1))]


def test_a_time_finds_the_round_played_last_before_it(app_with):
    days = [RIGHT | {"time": f"2026-03-0{day}T12:00:00+00:00"} for day in (3, 5, 5, 1)]
    app = app_with(*days, RIGHT, "{damaged")
    for time, number in {
        "2026-03-01T00:00:00.000Z": None,
        "2026-03-02": 4,
        "2026-03-05T13:00+02:00": 1,
        "2027-01-01": 3,
    }.items():
        assert ask(app, "GET", "history/before", time=time) == (200, {"number": number})
    assert ask(app, "GET", "history/before", time="March")[0] == 400
