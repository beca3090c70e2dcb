"""Which item to drill next: spaced repetition, with mistakes from the table first."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from fsrs import Card as Memory
from fsrs import Rating, Scheduler, State

from upcard.errors import FileError
from upcard.learning.summary import RepeatedMistake
from upcard.storage.database import Database


class Schedule:
    def __init__(
        self,
        database: Database,
        deck: str,
        items: Sequence[str],
        mistakes: Mapping[str, RepeatedMistake],
    ) -> None:
        """`items` are in the order to meet them in; each of the `mistakes` is an item too."""
        self.fault: FileError | None = None  # Why progress could not be saved.
        self._database, self._deck, self._items = database, deck, items
        self._scheduler = Scheduler()
        self._memories: dict[str, Memory] = {}
        self._drilled_misses: dict[str, int] = {}
        self._last = ""
        for item, text in database.drill_progress(deck).items():
            try:
                saved = json.loads(text)
                self._memories[item] = Memory.from_dict(saved["memory"])
                self._drilled_misses[item] = saved["missed"]
            except (ValueError, LookupError, TypeError):
                raise database.damaged(f"the drill of {item} cannot be read") from None

        # Upcard 0.1 kept, under each cell, how many of its mistakes had been drilled.
        in_cell = Counter[str]()
        for mistake in mistakes.values():
            in_cell[mistake.cell] += mistake.times
        self._missed = {
            name: mistake.times
            for name, mistake in sorted(mistakes.items(), key=lambda pair: -pair[1].cost)
            if in_cell[mistake.cell] > self._drilled_misses.get(mistake.cell, 0)
        }

    def next(self, now: datetime | None = None) -> str:
        """A fresh mistake from the table, else what is due, what is new, or what is due next."""
        now = now or datetime.now(UTC)
        every = [*self._missed, *self._items]
        items = [item for item in every if item != self._last] or every
        missed = [i for i in items if self._missed.get(i, 0) > self._drilled_misses.get(i, 0)]
        new = [item for item in items if item not in self._memories]
        known = sorted((i for i in items if i in self._memories), key=self._due)
        due = [item for item in known if self._due(item) <= now]
        self._last = (missed or due or new or known)[0]
        return self._last

    def note(self, item: str, right: bool, now: datetime | None = None) -> None:
        memory = self._memories.get(item) or Memory(card_id=0, due=now)
        memory, _ = self._scheduler.review_card(memory, Rating.Good if right else Rating.Again, now)
        missed = self._missed.get(item) or self._drilled_misses.get(item, 0)
        self._memories[item], self._drilled_misses[item] = memory, missed
        saved = {"memory": memory.to_dict(), "missed": missed}
        try:
            self._database.save_drill(self._deck, item, json.dumps(saved))
            self.fault = None
        except FileError as error:
            self.fault = error

    @property
    def progress(self) -> tuple[int, int, int]:
        """How many items have been seen, how many there are, and how many are learned."""
        met = [self._memories[item] for item in self._items if item in self._memories]
        learned = sum(memory.state is State.Review for memory in met)
        return len(met), len(self._items), learned

    def _due(self, item: str) -> datetime:
        return self._memories[item].due
