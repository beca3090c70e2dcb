"""How what each release stored becomes today's version. Nothing else reads an older one.

A database is migrated when it is opened. A record carries its own `format` and is migrated as it
is read, from a file or from the database, so a long history is never rewritten.

The values here are what the old versions meant. They must not follow today's defaults.
"""

import json
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from upcard.errors import UpcardError
from upcard.game.rules import Rules
from upcard.player.counting import CountingSystem

if TYPE_CHECKING:
    from sqlite3 import Connection

Json = dict[str, Any]

_TABLES_OF_1 = (
    "CREATE TABLE game (id INTEGER PRIMARY KEY, version INTEGER NOT NULL, state TEXT NOT NULL)",
    "CREATE TABLE rounds (id INTEGER PRIMARY KEY, sitting INTEGER, record TEXT NOT NULL)",
    "CREATE INDEX rounds_by_sitting ON rounds (sitting)",
    "CREATE TABLE drills (deck TEXT, item TEXT, progress TEXT NOT NULL, PRIMARY KEY (deck, item))",
    # Only a short cut: a summary can always be worked out again from the rounds.
    "CREATE TABLE summaries (name TEXT PRIMARY KEY, last_round INTEGER, summary TEXT NOT NULL)",
)
_TABLES_OF_2 = ("CREATE TABLE kept (name TEXT PRIMARY KEY, value TEXT NOT NULL)",)

# What a saved game of version 1 may lack.
_TABLE_IN_1: Json = {"limits": "", "side_bets": []}
_PLAYER_IN_1: Json = {"habits": None, "side_stakes": {}}


def _database_to_1(db: "Connection") -> None:
    for statement in _TABLES_OF_1:
        db.execute(statement)


def _database_to_2(db: "Connection") -> None:
    for statement in _TABLES_OF_2:
        db.execute(statement)
    db.execute("DELETE FROM summaries")  # An import or a restore could leave a wrong one.
    for (state,) in db.execute("SELECT state FROM game").fetchall():
        # A damaged game stays as it is, for its reader to name. The rounds can still be read.
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            game, choices = map(json.dumps, _game_to_2(json.loads(state)))
            db.execute("UPDATE game SET state = ?", [game])
            db.execute("INSERT INTO kept VALUES ('choices', ?)", [choices])


def _game_to_2(game: Json) -> tuple[Json, Json]:
    """The game, and the person's choices, which were part of it."""
    old, purse = _TABLE_IN_1 | game["table"], _PLAYER_IN_1 | game["player"]
    table = {key: old[key] for key in ("rules", "limits", "side_bets")}
    table["others"] = old["computers"] or None
    seated = {
        "seating": {"table": table, "seats": old["seats"]},
        "shoe": old["shoe"],
        "round": old["round"] and json.dumps(_record_to_2(json.loads(old["round"]))),
    }
    player = _whole_player(purse.pop("count"), purse.pop("habits"))
    choices: Json = {
        "table": table if Rules.parse(table["rules"]).has_chips else {"rules": "casino"},
        "tables": [],
        "player": player,
        "chart": None,
        "count_is_chosen": player["count"] is not None,
    }
    return {"table": seated, "purse": purse}, choices


class InBrowser(NamedTuple):
    """The choices that the pages of 0.2.0 kept. They held until the game's own were changed."""

    rules: str
    player: Json | None
    chart: Json | None
    game_rules: str
    game_player: Json


def choices_in_browser(kept: Json) -> InBrowser:
    """From the item "my table" in `localStorage`."""
    game = kept.get("game") or {}
    said = game | kept
    player = _whole_player(said.get("count"), said.get("player"))
    return InBrowser(
        kept.get("rules") or "",
        player if "count" in kept or "player" in kept else None,
        kept.get("chart"),
        game.get("rules") or "",
        _whole_player(game.get("count"), game.get("player")),
    )


def _whole_player(count: object, rest: str | None) -> Json:
    parts: Any = _player_to_2(count, json.loads(rest or "{}"))
    return {"count": count, **parts}


def _record_to_2(record: Json) -> Json:
    player = _player_to_2(record.get("count"), record.get("player"))
    return record | {"format": 2, "player": player}


def _player_to_2(count: object, player: object) -> object:
    """Version 1 left out whatever was at its default."""
    given = {} if player is None else player
    if not (count and isinstance(given, dict)):
        return given
    name = " ".join(map(str, count)) if isinstance(count, list) else str(count)
    meant = _left_out_in_1(name)
    said = {key: it for key, it in given.items() if key not in meant or it not in (None, "")}
    return meant | said


@lru_cache(maxsize=16)
def _left_out_in_1(count: str) -> Json:
    with suppress(UpcardError):  # Whoever uses the count says what is wrong with it.
        if CountingSystem.parse(count).is_balanced:
            return {"indices": "all", "deck_estimate": "exact", "rounding": "floor"}
    return {"indices": "all"}


_DATABASE_STEPS = (_database_to_1, _database_to_2)
_RECORD_STEPS = (_record_to_2,)

SCHEMA_VERSION = len(_DATABASE_STEPS)
RECORD_FORMAT = 1 + len(_RECORD_STEPS)


def migrate_database(db: "Connection", version: int) -> None:
    """Inside the caller's transaction. An empty database has version 0, so this makes new ones."""
    for step in _DATABASE_STEPS[version:]:
        step(db)
    db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def migrate_record(record: Json, version: int) -> Json:
    for step in _RECORD_STEPS[version - 1 :]:
        record = step(record)
    return record
