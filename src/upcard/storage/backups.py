"""A backup is a copy of the database's file."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from io import BufferedReader
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from upcard.errors import FileError, StorageError
from upcard.reading.migrations import SCHEMA_VERSION
from upcard.storage.database import PATIENCE, cause_of, copy_between
from upcard.storage.schema import APPLICATION_ID
from upcard.storage.store import DATABASE, Store

SQLITE_MARK = b"SQLite format 3\0"
_PAGE_SIZE_AT, _SCHEMA_AT, _APPLICATION_AT = slice(16, 18), slice(60, 64), slice(68, 72)
_DAMAGED = "This backup is damaged, or was not copied whole."


def as_it_is(path: Path) -> bytes:
    """For a file that is too damaged to be opened."""
    with _reporting("back up"):
        return path.read_bytes()


def write(path: Path, backup: bytes) -> None:
    """All or nothing, so that a full disk does not spoil the backup that was there."""
    with _reporting(f"write {path}"):
        if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
            path.write_bytes(backup)
            return
        path = path.resolve()
        with TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, DATABASE)
            draft.write_bytes(backup)
            with suppress(FileNotFoundError):
                shutil.copymode(path, draft)
            draft.replace(path)


def keep_beside(path: Path, replaced: bytes) -> Path:
    """Under a name that no other file has."""
    stem = f"upcard-replaced-{datetime.now():%Y-%m-%d}"
    names = (path.with_stem(stem if n == 1 else f"{stem}-{n}") for n in count(1))
    kept = next(name for name in names if not name.exists())
    write(kept, replaced)
    return kept


def read(stream: BufferedReader) -> bytes:
    """Another kind of file may be endless, so only its start is read, for `opened` to refuse."""
    start = stream.read(_APPLICATION_AT.stop)
    return start + stream.read() if _is_ours(start) else start


def _is_ours(backup: bytes) -> bool:
    application = int.from_bytes(backup[_APPLICATION_AT])
    return backup.startswith(SQLITE_MARK) and application == APPLICATION_ID


@contextmanager
def opened(backup: bytes) -> Iterator[Store]:
    """A store that holds the backup for a while. Damage in it is a `FileError`."""
    if not _is_ours(backup):
        raise FileError("This file is not a backup of Upcard.")
    if int.from_bytes(backup[_SCHEMA_AT]) > SCHEMA_VERSION:
        raise FileError("This backup is from a newer Upcard. Upgrade this one first.")
    if len(backup) % max(int.from_bytes(backup[_PAGE_SIZE_AT]), 1):  # SQLite would fill in zeros.
        raise FileError(_DAMAGED)
    with _reporting("open the backup"), TemporaryDirectory() as folder:
        Path(folder, DATABASE).write_bytes(backup)
        try:
            with closing(Store(Path(folder))) as store:
                store.database.check_whole()
                yield store
        except StorageError:
            raise FileError(_DAMAGED) from None


def write_over(path: Path, source: Path) -> None:
    """Replace a database with another, all or nothing. Programs that have it open follow."""
    with _reporting("restore the backup"):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not _copy(source, path):
            write(path, source.read_bytes())


def _copy(source: Path, target: Path) -> bool:
    """False if either is too damaged for SQLite."""
    with (
        closing(sqlite3.connect(source, timeout=PATIENCE)) as old,
        closing(sqlite3.connect(target, timeout=PATIENCE)) as new,
    ):
        try:
            copy_between(old, new)
        except sqlite3.DatabaseError as error:
            if cause_of(error) in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                return False
            raise
    return True


@contextmanager
def _reporting(job: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise FileError(f"Cannot {job}: {error}.") from None
    except OSError as error:
        raise FileError(f"Cannot {job}: {error.strerror}.") from None
