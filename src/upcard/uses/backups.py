"""Backing up all that is saved, and putting a backup in its place."""

from pathlib import Path
from typing import NamedTuple

from upcard.errors import FileError, StorageError
from upcard.room.autosave import Autosave
from upcard.room.session import FIRST_TABLE, Session
from upcard.storage import backups
from upcard.storage.store import Store
from upcard.words import plural


class Backup(NamedTuple):
    content: bytes
    rounds: int = 0
    fault: str = ""  # Why the saved data could only be copied as it is.


class Restored(NamedTuple):
    rounds: int
    replaced: Path | None  # Where the data that gave way is kept.

    def __str__(self) -> str:
        done = f"The backup is restored, with {plural(self.rounds, 'round')}."
        return f"{done} What it replaced is kept in {self.replaced}" if self.replaced else done


def back_up(store: Store) -> Backup:
    """The game, the choices, the history and the progress in drills, saved or not."""
    path = store.saved_file()
    try:
        store.database.check_whole()
        saved = Autosave(store)
        saved.load()  # Shows that the game can be read,
        saved.load_choices()  # and the choices.
        return Backup(store.database.copy(), store.database.last_round()[0])
    except StorageError as error:
        return Backup(backups.as_it_is(path), fault=str(error))


def back_up_to(store: Store, file: Path) -> Backup:
    backup = back_up(store)
    if file.is_file():
        if store.saved_file().exists() and file.samefile(store.saved_file()):
            raise FileError(f"{file} is the saved data itself. Name another file.")
        if backup.fault:
            raise FileError(f"{file} may be a good backup, so it is kept. {backup.fault}")
    backups.write(file, backup.content)
    return backup


def restore(store: Store, backup: bytes) -> Restored:
    """Put a backup in place of everything. What it replaces is kept beside it."""
    path = store.saved_file()
    with backups.opened(backup) as copy:
        rounds = copy.database.last_round()[0]
        # Sitting down shows that the game can be read. Where there is none, it saves a new one.
        Session(None if copy.database.load_game() else FIRST_TABLE, store=copy)
        replaced = None
        if path.exists() and not store.in_browser:
            replaced = backups.keep_beside(path, back_up(store).content)
        try:
            copy.database.mark_as_restored()
            backups.write_over(path, copy.saved_file())
        except FileError:
            if replaced:
                replaced.unlink()
            raise
    return Restored(rounds, replaced)
