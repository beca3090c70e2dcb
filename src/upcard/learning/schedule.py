"""Which item to drill next: spaced repetition, with mistakes from the table first."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from fsrs import Card as Memory
from fsrs import Rating, Scheduler, State

from upcard.errors import FileError
from upcard.game.rules import Rules, without_cut_card
from upcard.learning.summary import RepeatedMistake
from upcard.player.counting import CountingSystem
from upcard.storage.database import Database


def deck_of(rules: Rules, system: CountingSystem | None = None) -> str:
    """The name that progress is saved under. The cut card changes no play."""
    game = without_cut_card(rules)
    return f"{game}, {system}" if system else str(game)


StillCounts = Callable[[str, str], bool]
"""Given an item and the code that it was last asked for: whether that answer holds today."""


class _Drilled(NamedTuple):
    """What is saved of one item."""

    memory: Memory
    missed: int  # How many mistakes at the table have been drilled.
    wrong: str  # The last answer, if it was wrong and is known.
    code: str  # The play that was asked for, as a chart has it. Empty if that is not known.


class Schedule:
    def __init__(
        self,
        database: Database,
        deck: str,
        items: Sequence[str],
        mistakes: Mapping[str, RepeatedMistake],
        still_counts: StillCounts | None = None,
    ) -> None:
        """`items` are in the order to meet them in; each of the `mistakes` is an item too."""
        self.fault: FileError | None = None  # Why progress could not be saved.
        self._database, self._deck, self._items = database, deck, items
        self._scheduler = Scheduler()
        self._last = ""
        self._drilled = self._read()
        # These keep their history, but are asked again before they count as known.
        self._in_doubt = {
            item
            for item, it in self._drilled.items()
            if still_counts and not still_counts(item, it.code)
        }

        # Upcard 0.1 kept, under each cell, how many of its mistakes had been drilled.
        in_cell = Counter[str]()
        for mistake in mistakes.values():
            in_cell[mistake.cell] += mistake.times
        self._missed = {
            name: mistake.times
            for name, mistake in sorted(mistakes.items(), key=lambda pair: -pair[1].cost)
            if in_cell[mistake.cell] > self._drilled_misses(mistake.cell)
        }

    def next(self, now: datetime | None = None) -> str:
        """A fresh mistake from the table, else what is due, what is new, or what is due next."""
        now = now or datetime.now(UTC)
        every = [*self._missed, *self._items]
        items = [item for item in every if item != self._last] or every
        missed = [item for item in items if self._missed.get(item, 0) > self._drilled_misses(item)]
        known = self.by_due(items)
        due = [item for item in known if self._due(item) <= now]
        self._last = (missed or due or list(filter(self._is_new, items)) or known)[0]
        return self._last

    def waiting(self, items: Sequence[str], now: datetime) -> list[str]:
        """Of these, what was last missed, then what is new, then what is due."""
        due = [item for item in self.by_due(items) if self._due(item) <= now]
        missed, new = filter(self.is_missed, items), filter(self._is_new, items)
        return list(dict.fromkeys([*missed, *new, *due]))

    def by_due(self, items: Sequence[str]) -> list[str]:
        return sorted(filter(self.is_met, items), key=self._due)

    def is_met(self, item: str) -> bool:
        return item in self._drilled

    def is_shown(self, item: str) -> bool:
        """Whether the last answer was right, and was to the play that is being learned."""
        return not (self._is_new(item) or self.is_missed(item))

    def is_missed(self, item: str) -> bool:
        """A wrong answer goes back to the first step."""
        return self.is_met(item) and self._drilled[item].memory.step == 0

    def wrong_answer(self, item: str) -> str:
        return self._drilled[item].wrong if self.is_met(item) else ""

    def note(
        self, item: str, right: bool, now: datetime | None = None, answer: str = "", code: str = ""
    ) -> None:
        with suppress(FileError):  # Another tab or program may have asked it since.
            self._drilled |= self._read(item)
        memory = self._drilled[item].memory if self.is_met(item) else Memory(card_id=0, due=now)
        memory, _ = self._scheduler.review_card(memory, Rating.Good if right else Rating.Again, now)
        missed = self._missed.get(item) or self._drilled_misses(item)
        self._drilled[item] = drilled = _Drilled(memory, missed, "" if right else answer, code)
        self._in_doubt.discard(item)
        saved = drilled._asdict() | {"memory": memory.to_dict()}
        try:
            self._database.save_drill(self._deck, item, json.dumps(saved))
            self.fault = None
        except FileError as error:
            self.fault = error

    @property
    def progress(self) -> tuple[int, int, int]:
        """How many items have been seen, how many there are, and how many are learned."""
        met = list(filter(self.is_met, self._items))
        shown = filter(self.is_shown, met)
        learned = sum(self._drilled[item].memory.state is State.Review for item in shown)
        return len(met), len(self._items), learned

    def _is_new(self, item: str) -> bool:
        return not self.is_met(item) or item in self._in_doubt

    def _drilled_misses(self, item: str) -> int:
        return self._drilled[item].missed if self.is_met(item) else 0

    def _due(self, item: str) -> datetime:
        return self._drilled[item].memory.due

    def _read(self, only: str | None = None) -> dict[str, _Drilled]:
        drilled = {}
        for item, text in self._database.drill_progress(self._deck, only).items():
            try:
                saved = json.loads(text)
                memory, missed = Memory.from_dict(saved["memory"]), int(saved["missed"])
                wrong, code = str(saved.get("wrong", "")), str(saved.get("code", ""))
                drilled[item] = _Drilled(memory, missed, wrong, code)
            except (ValueError, LookupError, TypeError):
                raise self._database.damaged(f"the drill of {item} cannot be read") from None
        return drilled
