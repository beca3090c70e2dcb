"""Import, export for a spreadsheet, backup and restore."""

import csv
import io
import json
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support import UPCARD, database_path, run, saved_session
from upcard.errors import FileError, RecordError, UpcardError
from upcard.history import export_rounds, import_rounds
from upcard.room.session import Session
from upcard.routes.app_state import AppState
from upcard.routes.requests import endpoints_at
from upcard.steps import finish
from upcard.storage import backups
from upcard.storage.store import Store
from upcard.uses import saved_rounds
from upcard.uses.backups import back_up, restore
from upcard.uses.review import review_saved
from upcard.uses.saved_rounds import Imported

SPLIT = {"cards": "8S 6H 8D TC 3C 9H KD 7S", "actions": "split double stand"}
TWO_SEATS = {"bets": [10, 10], "cards": "TS 9S 7H 6D 9D TC", "actions": "stand stand"}


def record(day, **changes):
    time = f"2025-03-{day:02}T20:00:00+00:00"
    usual = {"rules": "6D S17", "bets": [10], "cards": "TS 7H 6D TC", "actions": "stand"}
    return json.dumps(usual | {"time": time, "sitting": day} | changes)


@pytest.fixture
def bring(tmp_path):
    def bring(*lines, content=None):
        (tmp_path / "rounds").write_bytes(content or "\n".join(lines).encode())
        return import_rounds(tmp_path / "rounds")

    return bring


def days():
    return [json.loads(line)["sitting"] for line in export_rounds()]


def play(session, rounds):
    for _ in range(rounds):
        session.deal()
        while not session.table.is_over:
            session.act("stand")


def test_rounds_are_added_once_and_in_order_of_time(bring, home):
    assert bring(record(2), record(5), record(2)) == (2, 1)
    with closing(Store(home)) as store:
        assert finish(review_saved(store, everything=True)).ledger.net == -20
        assert bring(record(7), record(5), record(1), record(3, **SPLIT)) == (3, 1)
        assert days() == [1, 2, 3, 5, 7]
        assert store.database.last_round() == (5, 7)
        # Not the kept summary's.
        assert finish(review_saved(store, everything=True)).ledger.net == -10


def test_what_makes_two_rounds_one(bring):
    bring(record(1))
    same = [
        record(1, time="2025-03-01T21:00:00.000+01:00", cards="ts 7h 6d tc", actions=["stand"]),
        record(1, time="2025-03-01 20:00:00", sitting=2**70),
    ]
    assert bring(*same) == (0, 2)
    other = [
        record(1, rules="6D H17"),
        record(1, cards="TH 7H 6D TC"),
        record(1, actions="hit", cards="TS 7H 6D TC KC"),
        record(1, time=None, sitting="\ud800"),
        record(2, sitting=2**70),
        record(1, bets=[25]),
        record(1, side_bets=[{"name": "21+3", "stake": 5}]),
        record(1, side_bets=[{"name": "21+3", "stake": 6}]),
        record(1, sat_out=True),
        record(1, computers=[0], **TWO_SEATS),
        record(1, computers=[1], **TWO_SEATS),
    ]
    assert (bring(*other), bring(*other)) == ((11, 0), (0, 11))


def net_of(store, everything=True):
    review = finish(review_saved(store, everything))
    return review.rounds, review.ledger.net


def test_the_same_cards_with_other_bets_all_count(bring, home):
    won = {"cards": "T 9 T 9", "time": None}
    lines = [record(1, bets=[bet], **won) for bet in (10, 500)]
    lines += [record(1, bets=[bet], **won | {"time": "2025-03-01"}) for bet in (25, 100)]
    assert (bring(*lines), bring(*lines)) == ((4, 0), (0, 4))
    assert net_of(Store(home)) == (4, 635)


def test_equal_rounds_with_no_time_all_count_but_only_once(bring):
    line = record(1, time=None)
    assert [bring(*[line] * times) for times in (3, 3, 2, 5)] == [(3, 0), (0, 3), (0, 2), (2, 3)]
    assert bring(*export_rounds()) == (0, 5)


def many(rounds, **changes):
    times = (f"2025-03-09T{n // 60:02}:{n % 60:02}:00Z" for n in range(rounds))
    return [record(9, time=time, **changes) for time in times]


def test_two_imports_at_once_add_a_round_once(bring, home):
    bring(*many(250))
    slow = saved_rounds.import_rounds(
        Store(home), io.BufferedReader(io.BytesIO(record(1).encode()))
    )
    next(slow)
    assert (bring(record(1)), finish(slow)) == ((1, 0), (0, 1))


@pytest.mark.parametrize("everything", [True, False])
@pytest.mark.parametrize("how", ["import", "restore", "replace"])
def test_a_review_that_the_history_changes_under_begins_again(bring, home, how, everything):
    bring(record(1), record(2))
    backup = back_up(Store(home)).content
    bring(*many(250, cards="T 9 T 9"))
    store = Store(home)
    under_way = review_saved(store, everything)
    next(under_way)
    if how == "import":
        bring(record(3, bets=[500]))
        right = (253, 1980) if everything else (250, 2500)
    else:
        if how == "restore":
            restore(Store(home), backup)
        else:
            (home / "synced").write_bytes(backup)
            (home / "synced").replace(database_path())
        right = (2, -20) if everything else (1, -10)
    review = finish(under_way)
    assert (review.rounds, review.ledger.net) == net_of(Store(home), everything) == right


def test_an_export_never_mixes_two_histories(bring, home):
    bring(*many(501))
    by_command = export_rounds()
    by_page = endpoints_at("backup/export")["GET"].answer(AppState(saved_session(), None), {}, b"")
    next(by_command), next(by_page)
    bring(record(1))
    with pytest.raises(FileError, match="just changed your history"):
        list(by_command)
    assert finish(by_page).content.splitlines() == list(export_rounds())


def test_rounds_that_name_no_sitting_or_a_used_one_are_parted_by_time(bring, home):
    store = Store(home)
    bring(record(1), record(2), record(3, sitting=None), record(1, time=None, sitting=None))
    assert net_of(store, everything=False) == (1, -10)
    bring(record(4, sitting=None), record(4, sitting=None, time="2025-03-04T21:30Z"))
    assert net_of(store, everything=False) == (2, -20)
    bring(record(5, sitting=1))
    assert net_of(store, everything=False) == (1, -10)


def test_in_a_browser_a_sitting_outlasts_the_page(home, monkeypatch):
    now = time.time()
    for minutes, rounds in [(0, 2), (100, 4), (200, 6), (330, 2)]:
        monkeypatch.setattr(time, "time", lambda minutes=minutes: now + 60 * minutes)
        with closing(Session("simple", store=Store(home, in_browser=True))) as page:
            play(page, 2)
            assert net_of(page.store, everything=False)[0] == rounds


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("{", "Not JSON"),
        (record(3, actions="hit hit hit"), "Too few cards"),
        (record(3, time="last Tuesday"), "not a time"),
        (record(3, time="0001-01-01T00:00:00+10:00"), "not a time"),
        (record(3, count="mine"), "mine"),
        (record(3, computers=[0]), "computer"),
        (record(3, format=3), "newer Upcard"),
    ],
)
def test_a_bad_line_changes_nothing(bring, line, why):
    bring(record(1))
    before = database_path().read_bytes()
    with pytest.raises(RecordError, match=f"Nothing was imported. Line 2: .*{why}"):
        bring(record(2), line)
    assert database_path().read_bytes() == before


def test_a_file_with_no_rounds_starts_no_database(bring, home):
    with pytest.raises(FileError, match="no rounds"):
        bring("\n")
    with pytest.raises(RecordError, match="CSV for spreadsheets"):
        bring(*export_rounds(csv=True))
    assert not home.exists()


def test_the_csv_has_a_row_a_round_with_its_result(bring):
    tags = "-1 1 1 1 1 1 0 0 0 -1"
    natural = {"rules": "6D 6:5", "bets": [3, 10], "computers": [1], "count": tags}
    bring(record(1, bankroll=100, **SPLIT), record(2, cards="AS 9H 7H KD 9C TC", **natural))
    first, second = csv.DictReader(export_rounds(csv=True))
    assert first | {"rules": first["rules"][:6]} == {
        "round": "1",
        "time": "2025-03-01 20:00:00",
        "rules": "6D S17",
        "count": "",
        "bet": "10",
        "staked": "30",
        "hands": "8S 3C 9H | 8D KD",
        "totals": "20 | 18",
        "dealer": "6H TC 7S",
        "dealer_total": "23",
        "actions": "split double stand",
        "result": "win",
        "net": "30",
        "bankroll": "130",
    }
    assert (second["hands"], second["actions"], second["net"]) == ("AS KD", "", "3.6")
    assert second["count"] == f"tags {tags}"  # Not a formula.


def test_the_commands():
    done = run("import", "-", "--json", stdin=f"{record(1)}\n{record(1)}\n")
    assert json.loads(done.stdout) == {"added": 1, "known": 1}
    assert run("export", "--csv").stdout.splitlines() == list(export_rounds(csv=True))


@pytest.fixture
def backup():
    """Of three rounds, and an open one."""
    with closing(saved_session("simple")) as session:
        play(session, 3)
        while session.table.is_over:
            session.deal()
        return (
            back_up(session.store).content,
            session.table.view.hand,
            list(export_rounds()),
        )


def test_a_restored_backup_is_the_game_as_it_was(backup):
    content, hand, rounds = backup
    with closing(saved_session()) as session:
        session.act("stand")
        play(session, 2)
        version = session.version
        assert restore(session.store, content).rounds == len(rounds)
        session.refresh()
        assert session.version > version  # A page that saw the old game is refused.
        assert (session.table.view.hand, list(export_rounds())) == (hand, rounds)


@pytest.mark.parametrize("damage", [b"rubbish", b"SQLite format 3\0" + bytes(5000)])
def test_damaged_data_can_be_backed_up_and_restored_over(backup, home, damage):
    database_path().write_bytes(damage)
    assert back_up(Store(home)).content == damage
    assert restore(Store(home), backup[0]).replaced.read_bytes() == damage
    assert list(export_rounds()) == backup[2]


def test_a_restore_mends_damage_anywhere_in_the_file(backup, home):
    content, hand, rounds = backup
    places = [16, 18, 44, 56, 60, 68, 100, *range(4096, len(content), 4096)]
    spoilt = [content[:at] + b"\x7f" * 4 + content[at + 4 :] for at in places]
    for damaged in [*spoilt, content[:5000], content[:1], b""]:
        database_path().write_bytes(damaged)
        with closing(Store(home)) as store:
            restore(store, content)
            assert Session(store=store).table.view.hand == hand
        assert list(export_rounds()) == rounds


def test_backup_and_restore_as_commands(backup, home, tmp_path):
    file, rounds = tmp_path / "mine.sqlite3", backup[2]
    assert f"{len(rounds)} rounds" in run("backup", str(file)).stdout
    assert "saved data itself" in run("backup", str(database_path())).stderr
    database_path().write_bytes(b"rubbish")
    assert "upcard restore FILE" in run("export").stderr
    refused = run("backup", str(file))
    assert refused.returncode == 2 and "may be a good backup" in refused.stderr
    said = [run("restore", str(file)).stdout for _ in range(2)]
    damaged, sound = (Path(line.partition(" kept in ")[2].strip()) for line in said)
    assert (damaged.parent, damaged.read_bytes()) == (home, b"rubbish")
    assert list(export_rounds()) == rounds
    assert import_rounds(sound) == (0, len(rounds))


def test_the_server_starts_on_damaged_data_so_that_it_can_be_restored(backup):
    database_path().write_bytes(b"rubbish")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*UPCARD, "--no-browser", "--port", "0"], **pipes) as server:
        try:
            url = server.stdout.readline().split()[-1]
            assert "is damaged" in server.stderr.readline()
            with httpx.Client(base_url=url, trust_env=False) as http:
                assert "Backup page" in http.get("api/table").json()["error"]
                assert http.get("backup.html").is_success
                kind = {"Content-Type": "application/octet-stream"}
                assert http.post("api/backup/restore", content=backup[0], headers=kind).is_success
                assert http.get("api/table").json()["over"] is False
        finally:
            server.terminate()


def test_a_backup_of_no_game_starts_afresh(backup, tmp_path):
    with closing(Store(tmp_path / "new")) as new, closing(saved_session()) as session:
        restore(session.store, back_up(new).content)
        session.refresh()
        assert (session.purse.tallies, days()) == ({}, [])


def test_a_backups_rounds_can_be_imported(backup, bring):
    database_path().unlink()
    assert bring(content=backup[0]).added == len(backup[2])
    assert list(export_rounds()) == backup[2]


def edited(content, statement):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        database.deserialize(content)
        database.execute(statement)
        return database.serialize()


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda _: record(1).encode(), "not a backup"),
        (lambda good: edited(good, "PRAGMA application_id = 0"), "not a backup"),
        (lambda good: edited(good, "PRAGMA user_version = 99"), "newer Upcard"),
        (lambda good: edited(good, "DROP TABLE drills"), "damaged"),
        (lambda good: edited(good, "UPDATE game SET state = '{}'"), "damaged"),
        (lambda good: good[:-4096], "damaged"),
        (lambda good: good[:-1], "damaged"),
        (lambda good: good[:80], "damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(backup, home, spoil, why):
    before = database_path().read_bytes()
    with pytest.raises(FileError, match=why):
        restore(Store(home), spoil(backup[0]))
    assert database_path().read_bytes() == before


def test_practice_has_nothing_to_carry():
    with pytest.raises(FileError, match="practice"):
        finish(saved_rounds.import_rounds(Store(), io.BufferedReader(io.BytesIO(b""))))


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(place=st.integers(0, 250), junk=st.binary(max_size=4))
def test_a_spoilt_record_is_refused_or_can_be_read_back(bring, place, junk):
    line = record(1, **SPLIT).encode()
    try:
        bring(content=line[:place] + junk + line[place + 1 :])
    except UpcardError:
        return
    assert list(export_rounds(csv=True, leave_out=pytest.fail))


def test_an_import_says_how_much_was_new():
    assert str(Imported(1, 9)).endswith("It already had the other 9.")
    assert str(Imported(0, 9)) == "Nothing is new: your history already had the 9 rounds."


def test_a_file_that_is_no_backup_is_not_read_to_its_end(home):
    film = io.BytesIO(bytes(1_000_000))
    with pytest.raises(FileError, match="not a backup"):
        restore(Store(home), backups.read(film))
    assert film.tell() < 1000
