"""Where a player stands in a course: what is saved of it, and what is shown."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Literal, NamedTuple

from upcard.errors import FileError
from upcard.game.actions import Action
from upcard.storage.database import Database

_LESSON, _DAY, _BEST = "lesson ", "day ", "best seconds"


class Progress:
    """The lessons done and the days practised. What is known of each hand is the drill's."""

    def __init__(self, database: Database, deck: str) -> None:
        self.fault: FileError | None = None  # Why it could not be saved.
        self._database, self._deck = database, f"{deck}, course"
        self._saved = database.drill_progress(self._deck)

    def is_done(self, lesson: str) -> bool:
        return _LESSON + lesson in self._saved

    def finish(self, lesson: str) -> None:
        self._save(_LESSON + lesson, "")

    @property
    def days(self) -> int:
        return sum(name.startswith(_DAY) for name in self._saved)

    def has_practised_on(self, now: datetime) -> bool:
        return _day(now) in self._saved

    def practise_on(self, now: datetime) -> None:
        self._save(_day(now), "")

    @property
    def best(self) -> float | None:
        """The quickest right countdown of a deck, in seconds."""
        with suppress(KeyError, ValueError):
            return float(self._saved[_BEST])
        return None

    def keep_best(self, seconds: float) -> None:
        with suppress(FileError):  # Another tab or program may have set a better time since.
            self._saved |= self._database.drill_progress(self._deck, _BEST)
        self._save(_BEST, str(min(seconds, self.best or seconds)))

    def _save(self, name: str, value: str) -> None:
        if self._saved.get(name) != value:
            self._saved[name] = value
            try:
                self._database.save_drill(self._deck, name, value)
                self.fault = None
            except FileError as error:
                self.fault = error


def _day(now: datetime) -> str:
    return f"{_DAY}{now.astimezone():%Y-%m-%d}"


class LessonLine(NamedTuple):
    name: str
    title: str
    text: str
    worth: str  # Such as the house edge once it is learned.
    state: Literal["done", "next", "later"]


class Square(NamedTuple):
    """One cell of the chart. Its code is empty until it has been taught, or shown."""

    code: str
    action: Action | None
    state: Literal["blank", "taught", "shown", "missed"]


class Line(NamedTuple):
    label: str
    squares: list[Square]


class Grid(NamedTuple):
    title: str
    lines: list[Line]


class Standing(NamedTuple):
    figures: Sequence[tuple[str, str]]
    note: str  # What the figures rest on.
    grids: list[Grid]
    lessons: list[LessonLine]
    next: str  # What the next sitting brings.
    is_finished: bool
