"""Which item to drill next: spaced repetition, with mistakes from the table first."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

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
        self._wrong_answers: dict[str, str] = {}
        self._last = ""
        for item, text in database.drill_progress(deck).items():
            try:
                saved = json.loads(text)
                self._memories[item] = Memory.from_dict(saved["memory"])
                self._drilled_misses[item] = saved["missed"]
                self._wrong_answers[item] = str(saved.get("wrong", ""))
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
        known = self.by_due(items)
        due = [item for item in known if self._due(item) <= now]
        self._last = (missed or due or new or known)[0]
        return self._last

    def waiting(self, items: Sequence[str], now: datetime) -> list[str]:
        """Of these, what was last missed, then what is new, then what is due."""
        due = [item for item in self.by_due(items) if self._due(item) <= now]
        missed = [item for item in items if self.is_missed(item)]
        return list(dict.fromkeys([*missed, *(it for it in items if not self.is_met(it)), *due]))

    def by_due(self, items: Sequence[str]) -> list[str]:
        return sorted(filter(self.is_met, items), key=self._due)

    def is_met(self, item: str) -> bool:
        return item in self._memories

    def is_shown(self, item: str) -> bool:
        """Whether the last answer was right. A wrong one goes back to the first step."""
        return self.is_met(item) and self._memories[item].step != 0

    def is_missed(self, item: str) -> bool:
        return self.is_met(item) and not self.is_shown(item)

    def wrong_answer(self, item: str) -> str:
        """The last answer, if it was wrong and is known."""
        return self._wrong_answers.get(item, "")

    def note(self, item: str, right: bool, now: datetime | None = None, answer: str = "") -> None:
        memory = self._memories.get(item) or Memory(card_id=0, due=now)
        memory, _ = self._scheduler.review_card(memory, Rating.Good if right else Rating.Again, now)
        missed = self._missed.get(item) or self._drilled_misses.get(item, 0)
        self._memories[item], self._drilled_misses[item] = memory, missed
        self._wrong_answers[item] = "" if right else answer
        saved = {"memory": memory.to_dict(), "missed": missed, "wrong": self._wrong_answers[item]}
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
