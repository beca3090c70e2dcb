"""The saved game, its finished rounds and the progress in drills, in one SQLite file."""

import json
import os
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from upcard.errors import FileError, StorageError
from upcard.reading.records import write_record
from upcard.records import SITTING_ENDS_AFTER, Record
from upcard.storage import schema
from upcard.storage.unsaved import SavedGame, Unsaved, read_game, write_game, write_rounds

PATIENCE = 5.0  # Seconds to wait for another program,
_GLANCE = 0.02  # and once that has been in vain, until a write succeeds.
_BATCH = 500
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, 0)

_RECORDS = "SELECT id, CAST(ifnull(record, '') AS TEXT) FROM {rounds}"  # Damage can change a type.
_TIME = "ifnull(CASE WHEN json_valid(record) THEN json_extract(record, '$.time') END, '')"
# Only if both halves have the same types does SQLite use the indexes, and not sort every round.
_WITH_UNSAVED = """(SELECT id, sitting, record FROM rounds UNION ALL SELECT
    CAST((SELECT ifnull(max(id), 0) FROM rounds) + key + 1 AS INTEGER),
    CAST(json_extract(value, '$.sitting') AS INTEGER), CAST(value AS TEXT)
    FROM json_each(:unsaved))"""
_EDITION, _RESTORED_AT = "edition", "restored at"  # Names in the table `kept`.


class BusyError(FileError):
    """Another program has kept the file locked for seconds on end."""


class HistoryChangedError(FileError):
    """The rounds that were being read may have other numbers now, or be gone."""

    def __init__(self) -> None:
        super().__init__("An import or a restore has just changed your history. Try again.")


class Database:
    """Safe to share between threads and between programs. It follows a file that is replaced.

    Damage is a `StorageError`. A disk that is full, read-only or busy is a `FileError`. What such
    a disk refuses is held: every read includes it, and the next write that succeeds saves it.
    """

    def __init__(self, path: Path | None = None) -> None:
        """With no path it lives in memory, for practice."""
        self.path = path
        self.fault: FileError | None = None  # Why the file is not open, if it is not.
        self._lock = threading.RLock()
        self._patience = PATIENCE
        self._unsaved: Unsaved | None = None
        self._renumbered = 0  # Counts the changes to `edition` that the file does not show.
        self._db = _connect(None, PATIENCE)
        self._file: object = "none yet"
        try:
            with self._using():
                pass
        except (StorageError, BusyError):
            self._db.close()
            raise
        except FileError as error:
            self.fault = error  # Each use tries again.

    def close(self) -> None:
        with self._lock:
            self.try_to_save()
            self._unsaved = None
            self._db.close()

    def try_to_save(self) -> None:
        """The lock may have been lifted, or the disk have room again."""
        with self._lock, suppress(StorageError, FileError):
            if self._unsaved:
                self.save_unsaved()

    def damaged(self, what: str) -> StorageError:
        return schema.damaged(self.path, what)

    def save_unsaved(self) -> None:
        with self._transaction():
            pass

    def load_game(self) -> SavedGame | None:
        with self._using() as unsaved:
            return unsaved.game_over(read_game(self._db))

    def save_game(self, over: SavedGame | None, game: SavedGame, rounds: Sequence[Record]) -> bool:
        """Save the game and book its finished rounds, all or nothing.

        False, with nothing saved, if another program has moved the game on from `over`.
        """
        lines = [write_record(record) for record in rounds]
        with self._lock:
            try:
                with self._transaction():
                    if read_game(self._db) not in (over, None):
                        return False
                    write_game(self._db, game)
                    write_rounds(self._db, lines)
            except FileError:
                self._hold().add_game(over, game, lines)
                raise
        return True

    def edition(self) -> str:
        """While this stays the same, every round keeps its number, and new ones come last."""
        with self._using():
            return f"{self._renumbered} {self._stored(_EDITION)}"

    def check_edition(self, edition: str) -> None:
        if self.edition() != edition:
            raise HistoryChangedError

    def rounds(self, after: int = 0, sitting: int | None = None) -> Iterator[tuple[int, str]]:
        """Stream rounds with their numbers, oldest first. No lock is held between batches."""
        where = "id > :after" if sitting is None else "id > :after AND sitting = :sitting"
        query = f"{_RECORDS} WHERE {where} ORDER BY id LIMIT {_BATCH}"
        edition = self.edition()
        while True:
            with self._selecting(query, after=after, sitting=sitting) as rows:
                batch = rows.fetchall()
            self.check_edition(edition)
            if not batch:
                return
            yield from batch
            after = batch[-1][0]

    def rounds_up_to(self, last: int, count: int) -> list[tuple[int, str]]:
        """So many rounds, newest first, from round number `last` back."""
        query = f"{_RECORDS} WHERE id <= :last ORDER BY id DESC LIMIT :count"
        with self._selecting(query, last=last, count=count) as rows:
            return rows.fetchall()

    def round_at(self, time: str) -> int | None:
        """The round played last before an ISO time. Imported rounds may be out of order."""
        query = f"""SELECT id FROM (SELECT id, julianday({_TIME}) AS played FROM {{rounds}})
            WHERE played < julianday(:time) ORDER BY played DESC, id DESC LIMIT 1"""
        with self._selecting(query, time=time) as rows:
            row = rows.fetchone()
        return row[0] if row else None

    def last_round(self) -> tuple[int, int | None]:
        """The newest round's number and sitting: 0 and None if there is none."""
        with self._selecting("SELECT id, sitting FROM {rounds} ORDER BY id DESC LIMIT 1") as rows:
            row = rows.fetchone()
        return (row[0], row[1]) if row else (0, None)

    def before_last_sitting(self) -> int:
        """The number just below that of its first round.

        Imported rounds may name no sitting, or one that another file used too. So a long pause
        also parts two sittings.
        """
        first, sitting = self.last_round()
        where = "id <= :last" if sitting is None else "id <= :last AND sitting = :sitting"
        query = f"""SELECT id, sitting, 86400 * julianday({_TIME}) FROM {{rounds}}
            WHERE {where} ORDER BY id DESC"""
        later = None
        with self._selecting(query, last=first, sitting=sitting) as rows:
            for number, its_sitting, played in rows:
                if played and later:
                    is_apart = abs(later - played) > SITTING_ENDS_AFTER
                else:
                    is_apart = sitting is None and bool(later)  # From rounds with no time.
                if is_apart or its_sitting != sitting:
                    break
                first, later = number, played or later
        return max(first - 1, 0)

    def merge_rounds(self, records: Iterable[str], edition: str) -> None:
        """Put rounds in their places by time, all or none. Later rounds get new numbers.

        They were found to be new in this `edition`: another import may have added them since.
        """
        with self._transaction():
            self.check_edition(edition)
            run = self._db.execute
            run("CREATE TEMP TABLE new (record TEXT)")
            self._db.executemany("INSERT INTO new VALUES (?)", zip(records))
            (kept,) = run(
                f"""SELECT total(id) FROM (SELECT id FROM rounds
                WHERE {_TIME} < (SELECT min({_TIME}) FROM new) ORDER BY id DESC LIMIT 1)"""
            ).fetchone()
            run("CREATE TEMP TABLE later (sitting, record)")
            run(
                "INSERT INTO later SELECT sitting, record FROM rounds WHERE id > ? ORDER BY id",
                (kept,),
            )
            run("INSERT INTO later SELECT json_extract(record, '$.sitting'), record FROM new")
            run("DELETE FROM rounds WHERE id > ?", (kept,))
            run("DELETE FROM summaries WHERE last_round > ?", (kept,))
            run(f"INSERT INTO rounds (sitting, record) SELECT * FROM later ORDER BY {_TIME}, rowid")
            run("DROP TABLE new")
            run("DROP TABLE later")
            self._store(_EDITION, os.urandom(8).hex())

    def drill_progress(self, deck: str, only: str | None = None) -> dict[str, str]:
        """By item: all of a deck's, or `only` one."""
        query = "SELECT item, progress FROM drills WHERE deck = :deck"
        query += "" if only is None else " AND item = :only"
        with self._using() as unsaved:
            saved = dict(self._db.execute(query, {"deck": deck, "only": only}))
            for (its_deck, item), progress in unsaved.drills.items():
                if its_deck == deck and only in (None, item):
                    saved[item] = progress
            return saved

    def save_drill(self, deck: str, item: str, progress: str) -> None:
        with self._lock:
            self._hold().drills[deck, item] = progress
            self.save_unsaved()

    def kept(self, name: str) -> str | None:
        """Any small thing that needs no table of its own."""
        with self._using() as unsaved:
            return unsaved.kept.get(name, self._stored(name))

    def keep(self, name: str, value: str) -> None:
        with self._lock:
            self._hold().kept[name] = value
            self.save_unsaved()

    def load_summary(self, name: str) -> tuple[int, str] | None:
        """A kept summary, and the number of the last round in it."""
        query = "SELECT last_round, summary FROM summaries WHERE name = ?"
        with self._using():
            row = self._db.execute(query, (name,)).fetchone()
        return (row[0], row[1]) if row else None

    def save_summary(self, name: str, last_round: int, summary: str, edition: str) -> None:
        """Only if the rounds of this `edition` are still the ones in the file."""
        with self._using() as unsaved:
            if unsaved.rounds:  # Their numbers are not settled.
                return
            with self._transaction():
                self.check_edition(edition)
                self._db.execute(
                    "REPLACE INTO summaries SELECT ?, id, ? FROM rounds WHERE id = ?",
                    (name, summary, last_round),
                )

    def check_whole(self) -> None:
        with self._using():
            schema.check_whole(self._db, self.path)

    def copy(self) -> bytes:
        """A file of all that there is at one moment, saved or not. It needs no room on the disk."""
        with self._using() as unsaved, closing(_connect(None, PATIENCE)) as copy:
            copy_between(self._db, copy)
            unsaved.write_to(copy)
            return copy.serialize()

    def mark_as_restored(self) -> None:
        """Tells every program that has the file open to give up what it held, or was reading."""
        with self._transaction():
            self._store(_EDITION, os.urandom(8).hex())
            self._store(_RESTORED_AT, json.dumps(time.time()))

    def _stored(self, name: str) -> str | None:
        row = self._db.execute("SELECT value FROM kept WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def _store(self, name: str, value: str) -> None:
        self._db.execute("REPLACE INTO kept VALUES (?, ?)", (name, value))

    def _hold(self) -> Unsaved:
        with suppress(FileError), self._using():
            pass  # What a restore has done away with must not take the new with it.
        self._unsaved = self._unsaved or Unsaved()
        return self._unsaved

    def _held(self) -> Unsaved:
        if self._unsaved:
            with suppress(ValueError):
                if self._unsaved.since < float(self._stored(_RESTORED_AT) or 0) <= time.time():
                    self._unsaved = None
        return self._unsaved or Unsaved()

    @contextmanager
    def _selecting(self, query: str, **values: object) -> Iterator[sqlite3.Cursor]:
        """`{rounds}` in the query stands for all the rounds, saved or not."""
        with self._using() as unsaved:
            query = query.format(rounds=_WITH_UNSAVED if unsaved.rounds else "rounds")
            values["unsaved"] = json.dumps(unsaved.rounds)
            with closing(self._db.execute(query, values)) as rows:
                yield rows

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._reporting():
            if self.fault or self._is_replaced():
                self._open()
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                unsaved = self._held()
                unsaved.write_to(self._db)
                yield
            self._unsaved = None
            self._renumbered += bool(unsaved.rounds)
            self._wait_at_most(PATIENCE)

    def _wait_at_most(self, seconds: float) -> None:
        if seconds != self._patience:
            self._patience = seconds
            self._db.execute(f"PRAGMA busy_timeout = {round(1000 * seconds)}")

    @contextmanager
    def _using(self) -> Iterator[Unsaved]:
        """SQLite would keep to a file that a backup or a sync tool has put another in place of."""
        with self._reporting():
            if self._is_replaced():
                try:
                    self._open()
                except BusyError:
                    raise
                except FileError as error:
                    self._open_stand_in(error)
            yield self._held()

    def _open(self) -> None:
        with self._reporting():
            if self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            self._move_to(_connect(self.path, self._patience), None)

    def _open_stand_in(self, fault: FileError) -> None:
        """A file that cannot be made or migrated is read from a copy in memory, which can."""
        db = _connect(None, self._patience)
        if self.path and self.path.exists() and self.path.stat().st_size:
            with closing(_connect(self.path, self._patience)) as file:
                copy_between(file, db)
        self._move_to(db, fault)

    def _move_to(self, db: sqlite3.Connection, fault: FileError | None) -> None:
        try:
            schema.prepare(db, self.path)
        except BaseException:
            db.close()
            raise
        self._db.close()
        self._db, self.fault = db, fault
        self._file = self._file_now()
        self._renumbered += 1

    def _is_replaced(self) -> bool:
        return not self._db.in_transaction and self._file != self._file_now()

    def _file_now(self) -> object:
        if not (self.path and self.path.exists()):
            return None
        now = self.path.stat()
        # A stand-in does not see what other programs write to the file.
        return now.st_dev, now.st_ino, now.st_size if self.fault else None

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.DatabaseError as error:
                if cause_of(error) in _DAMAGE:
                    raise self.damaged(str(error)) from None
                if cause_of(error) == sqlite3.SQLITE_BUSY:
                    self._wait_at_most(_GLANCE)
                    raise BusyError(f"Another program has locked {self.path}.") from None
                raise FileError(f"Cannot use {self.path}: {error}.") from None
            except UnicodeDecodeError:  # SQLite's own message quotes the damaged letter.
                raise self.damaged("its tables cannot be read") from None
            except OSError as error:
                raise FileError(f"Cannot use {self.path}: {error.strerror}.") from None


def cause_of(error: sqlite3.Error) -> int:
    """SQLite's primary result code. 0 for an error that Python's module raised itself."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def copy_between(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    def stop_if_locked(status: int, *_: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise BusyError("Another program has locked the saved data.")

    source.backup(target, progress=stop_if_locked)


def _connect(path: Path | None, patience: float) -> sqlite3.Connection:
    db = sqlite3.connect(
        path or ":memory:", timeout=patience, isolation_level=None, check_same_thread=False
    )
    # A damaged letter is the fault of its own round, not of every query that meets it.
    db.text_factory = lambda text: text.decode(errors="replace")
    return db
