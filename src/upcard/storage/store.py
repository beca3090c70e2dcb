"""All that is kept for one user. A front end makes the store and hands it to the app."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from upcard.errors import FileError
from upcard.game.rules import Rules
from upcard.player.counting import CountingSystem, Rounding
from upcard.player.indices import Indices
from upcard.storage.database import Database

DATABASE = "upcard.sqlite3"


class Store:
    """Making one touches no file. One that does not save has its database in memory."""

    def __init__(
        self, folder: Path | None = None, *, saves: bool = True, in_browser: bool = False
    ) -> None:
        self.in_browser = in_browser  # Where each page starts anew, and no file can be reached.
        self.folder, self.saves = folder, saves and folder is not None
        self._indices_on_disk: set[tuple[Rules, CountingSystem, Rounding]] = set()

    @classmethod
    def existing(cls, folder: Path) -> "Store":
        """For a reader, which starts no database where there is none."""
        return cls(folder, saves=(folder / DATABASE).exists())

    @cached_property
    def database(self) -> Database:
        return Database(self.folder / DATABASE if self.folder and self.saves else None)

    def saved_file(self) -> Path:
        """The database's, for a job that a practice game must refuse."""
        if not (self.folder and self.saves):
            raise FileError("This is a practice game, which has no saved data.")
        return self.folder / DATABASE

    @property
    def is_open(self) -> bool:
        return "database" in vars(self)

    def close(self) -> None:
        if self.is_open:
            self.database.close()

    def load_indices(
        self, rules: Rules, system: CountingSystem, rounding: Rounding = Rounding.FLOOR
    ) -> Indices | None:
        from upcard.storage.index_files import read_indices  # Hashing is slow to load.

        return read_indices(self.folder, rules, system, rounding) if self.folder else None

    def save_indices(self, rules: Rules, indices: Indices) -> None:
        """If the disk refuses, they are only computed again next time."""
        from upcard.storage.index_files import write_indices

        key = rules, indices.system, indices.rounding
        if self.folder and self.saves and key not in self._indices_on_disk:
            self._indices_on_disk.add(key)
            if self.load_indices(*key) is None:
                with suppress(OSError):
                    write_indices(self.folder, rules, indices)
