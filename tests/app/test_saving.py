"""Nothing is lost: not to a kill, a second program, damage or a full disk."""

import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.app.test_session import records, stand_out
from tests.support import DATA, database_path, own_luck, random_rules, saved_session
from upcard import Rules, UpcardError
from upcard.errors import StorageError
from upcard.records import Replay
from upcard.room.session import TableMovedError
from upcard.storage import database

PLAY_ON = """
import random, sys
from upcard.room.session import Session, TableMovedError
from upcard.storage.folder import data_folder
from upcard.storage.store import Store
session = Session("strip", store=Store(data_folder()))
random.seed(0)
for _ in range(int(sys.argv[1])):
    try:
        if session.table.is_over:
            session.deal(1)
        else:
            session.act(random.choice(session.table.view.legal_actions))
    except TableMovedError:
        continue
    assert not session.unsaved, session.unsaved
    print(session.version, flush=True)
"""


def player(moves):
    command = [sys.executable, "-c", PLAY_ON, str(moves)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=own_luck())


def open_round(session):
    while session.table.is_over:
        session.deal()


def check_books(session):
    """Each round starts from the bankroll that the one before left."""
    bankroll = 1000
    for record in records(session):
        assert record.bankroll == bankroll
        bankroll += sum(seat.net for seat in Replay(record).finish().seats)
    assert session.purse.bankroll == bankroll


@pytest.mark.parametrize("seed", range(8))
def test_the_game_reopens_just_as_it_was_after_every_move(seed):
    rng = random.Random(seed)
    rules = Rules.parse("1D 90%") if seed == 0 else random_rules(rng)
    session = saved_session(rules, seats=5 if seed == 0 else rng.randint(1, 3))
    for _ in range(60):
        if session.table.is_over:
            session.deal(1)
        else:
            session.act(rng.choice(session.table.view.legal_actions))
        with closing(session):
            reopened = saved_session()
            assert reopened.table.view == session.table.view
            assert reopened.table.save() == session.table.save()
            assert reopened.purse == session.purse
        session = reopened


def test_a_kill_in_play_loses_nothing_that_was_shown():
    for moves in (3, 11, 24, 37):
        with player(10**6) as process:
            shown = [int(process.stdout.readline()) for _ in range(moves)]
            process.kill()
            shown += map(int, process.stdout.read().split())
        with closing(saved_session()) as session:
            assert session.version - shown[-1] in (0, 1)
            check_books(session)


def test_two_programs_at_once_book_each_round_once():
    processes = [player(150), player(150)]
    shown = [line for process in processes for line in process.communicate()[0].split()]
    assert [process.returncode for process in processes] == [0, 0]
    session = saved_session()
    check_books(session)
    assert len(shown) >= 150 and records(session)


def test_a_move_in_a_game_that_has_moved_on_is_refused():
    one = saved_session("classic")
    one.deal()
    other = saved_session()
    one.act("stand")
    with pytest.raises(TableMovedError):
        other.act("hit")
    assert other.table.view == one.table.view
    assert len(records(other)) == 1


def test_an_open_round_is_finished_before_the_table_changes():
    open_round(saved_session("casino"))
    session = saved_session("simple")
    assert session.rules == Rules.parse("casino")
    stand_out(session)
    session.change_table(session.next_table)
    assert saved_session().rules == Rules.parse("simple")


@pytest.mark.parametrize("options", [{"seed": 1}, {"cards": "T 9 8 7"}, {"saves": False}])
def test_practice_neither_reads_nor_writes(home, options):
    saved_session(**options).deal()
    assert not home.exists()
    saved_session("strip").close()
    before = database_path().read_bytes()
    session = saved_session(**options)
    session.deal()
    assert session.rules == Rules.parse("classic")
    assert database_path().read_bytes() == before


def change(statement):
    def spoil(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
        (change("PRAGMA user_version = 3"), "newer Upcard"),
        (change("PRAGMA application_id = 5"), "not an Upcard database"),
        (change("DROP TABLE rounds"), "damaged"),
        (change("UPDATE game SET state = '{}'"), "open game cannot be read"),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_left_alone(spoil, cause):
    saved_session("casino").close()
    spoil(database_path())
    before = database_path().read_bytes()
    with pytest.raises(StorageError, match=cause) as refusal:
        saved_session("classic")
    assert str(database_path()) in str(refusal.value)
    assert database_path().read_bytes() == before


def test_on_a_full_disk_play_goes_on_and_is_saved_when_there_is_room():
    session = saved_session("casino")
    connection = session.database._db
    connection.execute("PRAGMA max_page_count = 1")  # No more pages than it has.
    for _ in range(40):
        session.deal(1)
        stand_out(session)
    assert "full" in session.unsaved and "not being saved" in session.unsaved
    connection.execute("PRAGMA max_page_count = 100000")
    session.deal(1)
    stand_out(session)
    assert not session.unsaved
    assert len(records(saved_session())) == 41
    check_books(saved_session())


def test_a_read_only_file_opens_and_play_goes_on_unsaved(monkeypatch):
    saved_session("strip").close()
    connect, read_only = sqlite3.connect, {database_path(): f"{database_path().as_uri()}?mode=ro"}
    monkeypatch.setattr(
        database.sqlite3,
        "connect",
        lambda path, **options: connect(read_only.get(path, path), uri=True, **options),
    )
    session = saved_session()
    open_round(session)
    assert session.rules == Rules.parse("strip")
    assert "readonly" in session.unsaved


def test_a_folder_that_cannot_be_made_is_reported(home):
    home.write_text("a file is in the way")
    session = saved_session()
    session.deal()
    stand_out(session)
    assert str(home) in session.unsaved and len(records(session)) == 1


def test_a_database_of_schema_1_opens_whole(home):
    home.mkdir()
    with closing(sqlite3.connect(database_path())) as connection:
        connection.executescript((DATA / "schema-1.sql").read_text(encoding="utf-8"))
    session = saved_session()
    check_books(session)
    assert (session.rules, len(records(session))) == (Rules.parse("downtown"), 3)
    assert (session.choices.player.system.name, session.purse.coaching) == ("hi-lo", "verdict")
    assert not session.table.is_over
    stand_out(session)
    check_books(session)


def test_a_locked_file_is_no_way_out_of_a_round(monkeypatch):
    open_round(saved_session("casino"))
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    with closing(sqlite3.connect(database_path(), isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(UpcardError, match="Another program has locked"):
            saved_session()
    assert not saved_session().table.is_over


def test_two_programs_may_start_at_the_same_moment():
    started = []

    def meanwhile(*_):
        if not started:
            started.append(saved_session("downtown"))

    assert (
        saved_session("strip", check=meanwhile).rules
        == saved_session().rules
        == Rules.parse("strip")
    )
