"""What version 1 left out keeps its meaning. tests/promises/ opens each release's whole folder."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.app.test_session import stand_out
from tests.support import DATA, database_path, saved_session
from upcard.errors import StorageError
from upcard.history import export_rounds, import_rounds
from upcard.reading.records import parse_record, write_record
from upcard.storage.store import Store
from upcard.uses.backups import restore

ROUND = {"rules": "6D S17", "cards": "TS 7H 6D TC", "actions": "stand"}
MEANT = {"indices": "all", "deck_estimate": "exact", "rounding": "floor"}


def stored(query):
    with closing(sqlite3.connect(database_path())) as database, database:
        return [row[0] for row in database.execute(query)]


@pytest.fixture
def old_data(home):
    home.mkdir()
    with closing(sqlite3.connect(database_path())) as database:
        database.executescript((DATA / "schema-1.sql").read_text(encoding="utf-8"))
    return database_path().read_bytes()


@pytest.mark.parametrize(
    ("old", "player"),
    [
        ({}, {}),
        ({"count": "hi-lo"}, MEANT),
        ({"count": "hi-lo", "format": 1, "player": {"indices": None}}, MEANT),
        ({"count": [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]}, MEANT),
        ({"count": "zen", "player": {"indices": 0}}, MEANT | {"indices": 0}),
        ({"count": "zen", "player": {"deck_estimate": "half"}}, MEANT | {"deck_estimate": "half"}),
        ({"count": "ko", "player": {"spread": "1-8"}}, {"indices": "all", "spread": "1-8"}),
    ],
)
def test_a_record_of_format_1_gets_its_player_spelled_out(old, player):
    new = json.loads(write_record(parse_record(json.dumps(ROUND | old))))
    assert (new["format"], new["player"]) == (2, player)


def test_a_saved_game_gets_its_player_spelled_out_and_summaries_go(old_data):
    stored("INSERT INTO summaries VALUES ('all', 1000, 'wrong')")
    saved_session().close()
    game = json.loads(stored("SELECT state FROM game")[0])
    in_round = json.loads(game["table"]["round"])
    choices = json.loads(stored("SELECT value FROM kept WHERE name = 'choices'")[0])
    assert (choices["player"], in_round["player"]) == (MEANT | {"count": "hi-lo"}, MEANT)
    assert (stored("PRAGMA user_version"), stored("SELECT name FROM summaries")) == ([2], [])


def test_new_rounds_and_games_are_written_in_full():
    with closing(saved_session("casino")) as session:
        session.set_coach(session.purse.coaching, "hi-lo", False)
        session.deal()
        stand_out(session)
    choices = json.loads(stored("SELECT value FROM kept WHERE name = 'choices'")[0])
    record = json.loads(stored("SELECT record FROM rounds")[0])
    usual = {"indices": "i18+fab4", "deck_estimate": "half", "rounding": "floor"}
    assert record["player"] == usual and usual.items() <= choices["player"].items()


def test_an_old_export_or_backup_adds_nothing_and_the_backup_restores(old_data, home, tmp_path):
    for content in ("\n".join(stored("SELECT record FROM rounds")).encode(), old_data):
        (tmp_path / "old").write_bytes(content)
        assert import_rounds(tmp_path / "old") == (0, 3)
    stand_out(saved_session())
    assert restore(Store(home), old_data).rounds == 3
    assert not saved_session().table.is_over


def test_an_old_game_that_is_damaged_does_not_take_the_rounds_with_it(old_data):
    stored("UPDATE game SET state = '[1]'")
    with pytest.raises(StorageError, match="open game cannot be read"):
        saved_session()
    assert len(list(export_rounds())) == 3 and stored("SELECT state FROM game") == ["[1]"]


def test_old_data_that_is_refused_is_not_migrated(old_data):
    stored("DROP TABLE drills")
    before = database_path().read_bytes()
    with pytest.raises(StorageError, match="damaged"):
        saved_session()
    assert database_path().read_bytes() == before
