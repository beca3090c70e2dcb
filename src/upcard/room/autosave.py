"""Keeps a sitting in step with the saved game and choices, and goes on when the disk fails."""

import json
import time
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from upcard.errors import FileError, UpcardError
from upcard.reading.json_forms import as_json, from_json
from upcard.reading.records import parse_saved_record
from upcard.records import SITTING_ENDS_AFTER, Record
from upcard.room.choices import Choices
from upcard.room.purse import Purse
from upcard.room.table import SeatedTable
from upcard.storage.database import BusyError
from upcard.storage.store import Store
from upcard.storage.unsaved import SavedGame

_CHOICES = "choices"  # Their name in the database.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)


class Autosave:
    def __init__(self, store: Store) -> None:
        self.unsaved = ""  # Why the game is not being saved, if it should be.
        self.version = 0  # Goes up with every change, saved or not.
        self._saved: SavedGame | None = None  # As this sitting last read or wrote it.
        self._choices: str | None = None  # The same.
        self._finished: list[Record] = []  # By the change that is about to be saved.
        self._sitting: int | str | None = None
        self._last_round_at = 0.0
        self._in_browser = store.in_browser
        self.database = store.database
        if self.database.fault:
            self._go_on_unsaved(self.database.fault)

    def load(self) -> tuple[Purse, SeatedTable] | None:
        """The saved game, if it has moved on since this sitting last read or wrote it."""
        if self.unsaved:
            with suppress(FileError):
                self.database.save_unsaved()
                self.unsaved = ""
        try:
            saved = self.database.load_game()
        except FileError as error:
            if isinstance(error, BusyError) and self.version == 0:
                raise  # The saved game is there, and a new one would be a way out of its round.
            self._go_on_unsaved(error)
            return None
        if saved is None or saved == self._saved:
            return None
        version, text = saved
        try:
            state = json.loads(text)
            purse = from_json(state["purse"], Purse)
            table = SeatedTable.restore(state["table"], purse.bankroll)
            self.version = max(version, self.version + 1)
        except DAMAGE:
            raise self.database.damaged("the open game cannot be read") from None
        self._saved = saved
        return purse, table

    @property
    def has_choices(self) -> bool:
        return self._choices is not None

    def load_choices(self) -> Choices | None:
        """The saved choices, if they have changed since this sitting last read or wrote them."""
        try:
            text = self.database.kept(_CHOICES)
        except FileError:
            return None  # `load` says so.
        try:
            changed = text is not None and text != self._choices
            choices = from_json(json.loads(text or ""), Choices) if changed else None
        except DAMAGE:
            raise self.database.damaged("your tables and settings cannot be read") from None
        self._choices = text
        return choices

    def save_choices(self, choices: Choices) -> None:
        self._choices = json.dumps(as_json(choices))
        try:
            self.database.keep(_CHOICES, self._choices)
        except FileError as error:
            self._go_on_unsaved(error)

    def book(self, record: Record) -> None:
        """Note a finished round, to be written with the next save."""
        now = time.time()
        if self._in_browser:
            self._join_last_sitting()
        if abs(now - self._last_round_at) > SITTING_ENDS_AFTER:
            self._sitting = int(now * 1000)
        self._last_round_at = now
        when = datetime.fromtimestamp(now, UTC).isoformat(timespec="seconds")
        self._finished.append(replace(record, time=when, sitting=self._sitting))

    def save(self, purse: Purse, table: SeatedTable) -> bool:
        """False if another program has played on, so that this change must be given up."""
        self.version += 1
        # Saving a shoe draws on its generator, and a seeded game must deal as `Blackjack` does.
        on_disk = self.database.path is not None
        state = json.dumps({"table": table.save() if on_disk else None, "purse": as_json(purse)})
        game, rounds, self._finished = (self.version, state), self._finished, []
        try:
            if not self.database.save_game(self._saved, game, rounds):
                return False
            self.unsaved = ""
        except FileError as error:
            self._go_on_unsaved(error)  # The database holds it until the disk takes it.
        self._saved = game
        return True

    def _join_last_sitting(self) -> None:
        """Every page and tab saves for itself, but they are one visit to the table."""
        with suppress(UpcardError):
            for _, line in self.database.rounds_up_to(self.database.last_round()[0], 1):
                last = parse_saved_record(line)
                if last.time and last.sitting is not None:
                    self._sitting = last.sitting
                    self._last_round_at = datetime.fromisoformat(last.time).timestamp()

    def _go_on_unsaved(self, error: FileError) -> None:
        self.unsaved = f"{error} You can play on, but the game is not being saved."
