"""What both courses share: lessons in order, and a sitting of what is due and one new lesson."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from random import Random
from typing import NamedTuple

from upcard.chance import unseeded
from upcard.course.sitting import Script, Sitting, Step, go_on
from upcard.course.standing import Grid, LessonLine, Progress, Standing
from upcard.errors import SettingError
from upcard.learning.schedule import Schedule, StillCounts
from upcard.solver.charts import Place
from upcard.storage.store import Store
from upcard.table import Table
from upcard.words import plural, quoted

TEST = "test"
WARM_UP = 40  # Questions at most, however long the player has been away.


def clock() -> datetime:
    return datetime.now(UTC)


class Lesson(NamedTuple):
    name: str  # What it is saved under.
    title: str
    text: str
    script: Callable[[Sitting], Script[bool]]  # Says whether the lesson is done.
    worth: str = ""
    ev: float | None = None  # The return of a flat bettor who knows it and those before it.
    cells: Mapping[Place, str] = {}
    leads_on: bool = False  # It is so short that the next one shares its sitting.


class Course(ABC):
    title: str
    lessons: list[Lesson]

    def __init__(
        self, store: Store, table: Table, deck: str, still_counts: StillCounts | None = None
    ) -> None:
        self.table, self.rules = table, table.rules
        self.progress = Progress(store.database, deck)
        self.schedule = Schedule(store.database, deck, (), {}, still_counts)

    @abstractmethod
    def taught(self) -> list[str]:
        """The schedule's items that a warm-up may ask."""

    @abstractmethod
    def ask(self, sitting: Sitting, item: str) -> Script[bool]: ...

    @abstractmethod
    def figures(self) -> tuple[list[tuple[str, str]], str]:
        """The player's own figures, and what they rest on."""

    @abstractmethod
    def last_words(self) -> list[str]:
        """For someone who has passed the test."""

    @abstractmethod
    def pocket_card(self) -> str:
        """A page to print."""

    def grids(self) -> list[Grid]:
        return []

    def welcome(self, sitting: Sitting) -> Script[None]:
        """Before a sitting of the player's next lesson."""
        yield from ()

    def warm_up(self, sitting: Sitting, items: Sequence[str]) -> Script[None]:
        return sitting.practise(sitting.shuffled(items), lambda item: self.ask(sitting, item))

    @property
    def next_lesson(self) -> Lesson | None:
        """None once the test is passed, even if that was without the lessons."""
        if self.progress.is_done(TEST):
            return None
        return next(it for it in self.lessons if not self.progress.is_done(it.name))

    @property
    def unsaved(self) -> str:
        fault = self.progress.fault or self.schedule.fault
        return f"{fault} Your progress is not being saved." if fault else ""

    def standing(self) -> Standing:
        coming, (figures, note) = self.next_lesson, self.figures()
        lines = [
            LessonLine(
                it.name,
                it.title,
                it.text,
                it.worth,
                "done" if self.progress.is_done(it.name) else "next" if it is coming else "later",
            )
            for it in self.lessons
        ]
        done = sum(line.state == "done" for line in lines)
        figures += [("Days practised", str(self.progress.days))]
        figures += [("Lessons done", f"{done} of {len(lines)}")]
        title = coming.title if coming else "Practice"
        return Standing(figures, note, self.grids(), lines, title, coming is None)

    def sit(
        self,
        lesson: str | None = None,
        rng: Random | None = None,
        now: Callable[[], datetime] | None = None,
    ) -> Sitting:
        """Today's sitting, or just one `lesson`, by its name or its number."""
        time = now or clock
        chosen = None if lesson is None else self._lesson(lesson)
        return Sitting(
            lambda sitting: self._script(sitting, chosen),
            rng or unseeded(),
            time,
            lambda: self.progress.practise_on(time()),
        )

    def _lesson(self, name: str) -> Lesson:
        for number, lesson in enumerate(self.lessons, 1):
            if name.strip().lower() in (lesson.name, str(number)):
                return lesson
        raise SettingError(f"The lessons are 1 to {len(self.lessons)}, not {quoted(name)}.")

    def _script(self, sitting: Sitting, chosen: Lesson | None) -> Script[None]:
        was_finished = self.next_lesson is None
        if chosen:
            yield from self._take(sitting, chosen)
        else:
            yield from self.welcome(sitting)
            yield from self._what_is_due(sitting)
            while lesson := self.next_lesson:
                yield from self._take(sitting, lesson)
                if not lesson.leads_on:
                    break
        sitting.part, sitting.done = "Summary", 1.0
        standing = self.standing()
        words = [f"You got {sitting.right} of {plural(sitting.asked, 'answer')} right."]
        words = words if sitting.asked else []
        if standing.is_finished and not was_finished:
            yield Step(heading="You have finished", words=self.last_words(), standing=standing)
        else:
            words += [] if standing.is_finished else [f"Next comes “{standing.next}”."]
            yield Step(heading="That is all for today", words=[" ".join(words)], standing=standing)

    def _what_is_due(self, sitting: Sitting) -> Script[None]:
        coming, taught = self.next_lesson, self.taught()
        due = self.schedule.waiting(taught, sitting.now())
        if coming and coming.name == TEST:  # It fills a sitting by itself.
            due = list(filter(self.schedule.is_missed, due))
        elif coming is None or not self.progress.has_practised_on(sitting.now()):
            # What will be due next fills the time, so that each day mixes the rules.
            due = list(dict.fromkeys([*due, *self.schedule.by_due(taught)]))
        if due := due[:WARM_UP]:
            sitting.begin("Warm-up" if coming else "Practice")
            then = [f"Then comes today's lesson, “{coming.title}”."] if coming else []
            words = ["First, a warm-up on what you have learned so far.", *then]
            if coming:
                yield Step(options=go_on("Start"), heading="Welcome back", words=words)
            yield from self.warm_up(sitting, due)

    def _take(self, sitting: Sitting, lesson: Lesson) -> Script[None]:
        sitting.begin(f"{self.lessons.index(lesson) + 1}. {lesson.title}")
        if (yield from lesson.script(sitting)):
            self.progress.finish(lesson.name)
