"""Checking a database that has just been opened, and bringing it to today's version."""

import sqlite3
from contextlib import closing
from pathlib import Path

from upcard.errors import StorageError
from upcard.reading.migrations import SCHEMA_VERSION, migrate_database

APPLICATION_ID = int.from_bytes(b"UPCD")

_LAYOUT = """SELECT item.name, field.name, field.type, field.pk
    FROM sqlite_master item, pragma_table_info(item.name) field"""
_CHECKED_BYTES = 2_000_000  # A larger file is not read through at start; damage shows on use.


class NewerDataError(StorageError):
    """Nothing is wrong with the data: it is Upcard that needs an upgrade."""


def damaged(path: Path | None, what: str) -> StorageError:
    return StorageError(
        f"The saved data in {path} is damaged ({what}). It has been left as it is. Restore a "
        "backup, on the Backup page or with 'upcard restore FILE', or move the file away to "
        "start afresh."
    )


def prepare(db: sqlite3.Connection, path: Path | None) -> None:
    """A database that is refused is left as it was."""
    size = path.stat().st_size if path and path.exists() else 0
    if size == 1:  # SQLite takes it for an empty file, and would write over it.
        raise damaged(path, "file is not a database")
    version = _version(db, path)
    if size < _CHECKED_BYTES:
        check_whole(db, path)
    with db:
        if version < SCHEMA_VERSION:
            db.execute("BEGIN IMMEDIATE")
            migrate_database(db, _version(db, path))  # Another program may have got there first.
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        if not _sound_layout() <= set(db.execute(_LAYOUT)):
            raise damaged(path, "its tables are not as Upcard made them")
        db.execute("SELECT id, sitting FROM rounds ORDER BY id DESC LIMIT 1").fetchall()


def check_whole(db: sqlite3.Connection, path: Path | None) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise damaged(path, "it fails SQLite's own check")


def _version(db: sqlite3.Connection, path: Path | None) -> int:
    version, application, tables = db.execute(
        """SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)
        FROM pragma_user_version, pragma_application_id"""
    ).fetchone()
    if version > SCHEMA_VERSION:
        raise NewerDataError(
            f"The saved data in {path} is from a newer Upcard (schema {version}; this one reads "
            f"{SCHEMA_VERSION}). It has been left as it is. Upgrade Upcard."
        )
    if (version or tables) and (application != APPLICATION_ID or version < 1):
        raise damaged(path, "it is not an Upcard database")
    return int(version)


def _sound_layout() -> set[object]:
    with closing(sqlite3.connect(":memory:")) as sound:
        migrate_database(sound, 0)
        return set(sound.execute(_LAYOUT))
