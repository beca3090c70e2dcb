"""The database is damaged, replaced or locked while Upcard needs it."""

import json
import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest

from tests.app.test_requests import ask
from tests.app.test_saving import change, check_books
from tests.app.test_session import records, stand_out
from tests.support import UPCARD, database_path, run, saved_session
from upcard.errors import StorageError
from upcard.room.session import TableMovedError
from upcard.routes.app_state import AppState
from upcard.storage import database
from upcard.storage.database import Database
from upcard.uses.saved_rounds import export


def play(session, rounds):
    for _ in range(rounds):
        session.deal(10)
        stand_out(session)
    return session


def saved_rounds():
    with closing(saved_session()) as session:
        check_books(session)
        return len(records(session))


@contextmanager
def locked(how):
    with closing(sqlite3.connect(database_path(), isolation_level=None)) as other:
        other.execute(f"BEGIN {how}")
        yield


def test_a_damaged_byte_of_the_schema_is_named_at_once_or_does_no_harm():
    play(saved_session("casino"), 1).close()
    path, refused = database_path(), 0
    sound = path.read_bytes()
    first = min(sound.index(b"CREATE TABLE " + name) for name in (b"summaries", b"game")) - 30
    for place in range(first, 4096, 3):
        damage = b"\xe9" if place % 2 else b"q"
        spoilt = sound[:place] + damage + sound[place + 1 :]
        path.write_bytes(spoilt)
        try:
            opened = Database(path)
        except StorageError as error:
            assert "damaged" in str(error) and path.read_bytes() == spoilt
            refused += 1
            continue
        with closing(opened):
            assert opened.load_game() and len(list(opened.rounds(sitting=opened.last_round()[1])))
            assert (opened.load_summary("all"), opened.drill_progress("6D")) == (None, {})
    assert refused > 100


DAMAGE = {
    "cut short": "substr(record, 1, 50)",
    "not UTF-8": "replace(record, 'rules\": \"', 'rules\": \"' || CAST(x'ff' AS TEXT))",
    "not text": "x'00ff'",
    "a key": "replace(record, 'bets', 'bats')",
    "an action": "replace(record, 'actions\": \"', 'actions\": \"stand stand stand ')",
    "the time": "replace(record, '+00:00', '+0x:00')",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_round_is_named_and_the_others_are_still_there(damage):
    session = play(saved_session("casino"), 3)
    lines = [line for _, line in session.database.rounds()]
    change(f"UPDATE rounds SET record = {DAMAGE[damage]} WHERE id = 2")(database_path())
    faults, app = [], AppState(session, launch=None)
    assert list(export(session.store, faults.append)) == [lines[0], lines[2]]
    assert len(faults) == 1 and faults[0].startswith("Saved round 2 is damaged")

    history = ask(app, "GET", "history")[1]
    assert ([each["number"] for each in history["rounds"]], history["faults"]) == ([3, 1], faults)
    for _ in range(2):  # The second review is from the kept summary.
        review = ask(app, "GET", "review", everything="true")[1]
        assert (review["rounds"], review["faults"]) == (2, faults)
    assert ask(app, "POST", "drill/start", rules="casino", kind="all")[0] == 200


def test_the_commands_go_on_past_a_damaged_round_and_end_with_status_2():
    play(saved_session("casino"), 3).close()
    change("UPDATE rounds SET record = '{' WHERE id = 2")(database_path())
    exported, reviewed = run("export"), run("review", "--json")
    assert len(exported.stdout.splitlines()) == json.loads(reviewed.stdout)["rounds"] == 2
    for done in (exported, reviewed):
        (line,) = done.stderr.splitlines()
        assert done.returncode == 2 and line.startswith("upcard: Saved round 2 is damaged")


def test_rounds_go_on_being_saved_in_a_copy_that_takes_the_file_s_place(tmp_path):
    session = play(saved_session("casino"), 2)
    shutil.copy(database_path(), tmp_path / "copy").replace(database_path())
    assert not play(session, 3).unsaved
    assert saved_rounds() == 5


def test_a_backup_that_is_put_back_is_the_game_from_then_on(tmp_path):
    session = play(saved_session("casino"), 2)
    backup = shutil.copy(database_path(), tmp_path / "backup")
    play(session, 2)
    backup.replace(database_path())
    with pytest.raises(TableMovedError):
        session.deal(10)
    play(session, 3)
    assert saved_rounds() == 5


def test_a_file_that_is_taken_away_is_begun_anew_with_the_game_as_it_stands():
    session = play(saved_session("casino"), 2)
    database_path().unlink()
    play(session, 3)
    reopened = saved_session()
    assert (reopened.purse, len(records(reopened))) == (session.purse, 3)


def test_a_damaged_file_that_takes_its_place_is_named_and_left_alone(tmp_path):
    session = play(saved_session("casino"), 1)
    good = database_path().replace(tmp_path / "good")
    database_path().write_bytes(b"not a database" * 99)
    with pytest.raises(StorageError, match="damaged"):
        session.refresh()
    assert database_path().read_bytes() == b"not a database" * 99
    good.replace(database_path())
    play(session, 1)
    assert saved_rounds() == 2


@pytest.mark.parametrize("how", ["EXCLUSIVE", "IMMEDIATE"])
def test_a_lock_is_waited_for_once_and_the_rounds_are_saved_on_leaving(monkeypatch, how):
    def patience():
        return session.database._db.execute("PRAGMA busy_timeout").fetchone()[0]

    monkeypatch.setattr(database, "PATIENCE", 0.1)
    session = play(saved_session("casino"), 1)
    with locked(how):
        play(session, 1).refresh()
        assert "locked" in session.unsaved and patience() == 20
    assert not play(session, 1).unsaved and patience() == 100
    with locked(how):
        play(session, 1)
    session.close()
    assert saved_rounds() == 4


def test_rounds_played_under_a_lock_are_kept_though_another_program_plays_on(monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    session = saved_session("casino")
    with locked("EXCLUSIVE"):
        play(session, 2)
    play(saved_session(), 1)
    session.refresh()
    assert len(records(play(session, 1))) == 4


@pytest.mark.parametrize("has_played", [False, True])
def test_a_piped_drill_says_when_the_disk_is_full(has_played):
    if has_played:
        saved_session("classic").close()
    done = subprocess.run(
        [*UPCARD, "drill", "--save"],
        input="stand\nstand\nstand\n",
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    (line,) = done.stderr.splitlines()
    assert "not being saved" in line and " of 3 right" in done.stdout
