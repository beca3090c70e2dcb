"""What a full disk refuses is still in every backup and export, and is saved once there is room."""

import resource
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest

from tests.app.test_mishaps import play, saved_rounds
from tests.app.test_requests import ask
from tests.app.test_saving import check_books
from tests.app.test_session import records
from tests.support import DATA, database_path, saved_session
from upcard.errors import FileError
from upcard.room.session import Session
from upcard.routes.app_state import AppState
from upcard.storage import backups, retrying
from upcard.storage.store import Store
from upcard.uses.backups import Backup, back_up, back_up_to, restore
from upcard.uses.saved_rounds import export


@contextmanager
def full_disk():
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def rounds_in(backup):
    with backups.opened(backup.content) as copy:
        check_books(Session(store=copy))
        return copy.database.last_round()[0]


@pytest.mark.parametrize("saved", [0, 5])
def test_every_reader_has_the_unsaved_rounds_and_saving_resumes(saved):
    if saved:
        play(saved_session("casino"), saved).close()
    with full_disk():
        session = play(saved_session("casino"), 20)
        app = AppState(session, launch=None)
        warning, backup = session.unsaved, back_up(session.store)
        found = [
            len(list(export(session.store, pytest.fail))),
            ask(app, "GET", "backup")[1]["rounds"],
            ask(app, "GET", "history")[1]["rounds"][0]["number"],
            ask(app, "GET", "review", everything="true")[1]["rounds"],
        ]
        in_sitting = ask(app, "GET", "review")[1]["rounds"]
    assert "not being saved" in warning and in_sitting == 20
    assert [*found, rounds_in(backup)] == [saved + 20] * 5
    session.refresh()
    assert not session.unsaved and saved_rounds() == saved + 20


def test_saving_resumes_while_the_player_makes_no_move(monkeypatch):
    monkeypatch.setattr(retrying, "EVERY", 0.01)
    session = play(saved_session("casino"), 1)
    with retrying.retrying(session.store):
        with full_disk():
            play(session, 2)
        until = time.monotonic() + 20
        # The books are checked afterwards, since a save could fall between the two readings.
        with closing(saved_session()) as other:
            while len(records(other)) < 3 and time.monotonic() < until:
                time.sleep(0.01)
    assert saved_rounds() == 3


def test_drills_and_kept_values_wait_for_room_too(home):
    database = saved_session("casino").database
    with full_disk():
        with pytest.raises(FileError):
            database.save_drill("deck", "item", "progress")
        with pytest.raises(FileError):
            database.keep("name", "value")
        held = database.drill_progress("deck"), database.kept("name")
    database.close()
    reopened = Store(home).database
    saved = reopened.drill_progress("deck"), reopened.kept("name")
    assert held == saved == ({"item": "progress"}, "value")


@pytest.mark.parametrize("by_another_program", [False, True])
def test_unsaved_rounds_give_way_to_a_restore(home, by_another_program):
    session = play(saved_session("casino"), 5)
    backup = back_up(session.store)
    with full_disk():
        play(session, 7)
    restored = restore(Store(home) if by_another_program else session.store, backup.content)
    session.refresh()
    play(session, 1).close()
    assert saved_rounds() == 6
    replaced = Backup(restored.replaced.read_bytes())
    assert rounds_in(replaced) == (5 if by_another_program else 12)


def test_a_full_disk_spoils_neither_an_earlier_backup_nor_the_data(tmp_path):
    session, file = play(saved_session("casino"), 2), tmp_path / "backup"
    earlier = back_up_to(session.store, file).content
    play(session, 1)
    with full_disk():
        with pytest.raises(FileError):
            back_up_to(session.store, file)
        with pytest.raises(FileError):
            restore(session.store, earlier)
    assert (file.read_bytes(), saved_rounds()) == (earlier, 3)


def test_old_data_opens_on_a_full_disk_and_is_migrated_once_there_is_room(home):
    home.mkdir()
    with closing(sqlite3.connect(database_path())) as connection:
        connection.executescript((DATA / "schema-1.sql").read_text(encoding="utf-8"))
    before = database_path().read_bytes()
    with full_disk():
        session = saved_session()
        session.act("stand")
    assert "not being saved" in session.unsaved and database_path().read_bytes() == before
    session.close()
    assert saved_rounds() == 4
