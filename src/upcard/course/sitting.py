"""One sitting of a course: a script that yields steps, and is sent the answer to each."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from random import Random
from string import ascii_lowercase
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from upcard.cards import Card
from upcard.course.standing import Standing
from upcard.errors import IllegalActionError
from upcard.game.view import Frame, View
from upcard.learning.drill_questions import (
    DecksQuestion,
    IndexQuestion,
    PlayQuestion,
    Question,
    RunningCountQuestion,
)
from upcard.player.counting import count_text
from upcard.reading.answers import read_count
from upcard.room.table import Seating
from upcard.text.advice import Feedback
from upcard.text.drill_marks import mark_answer, prompt_of
from upcard.text.scene import Scene, answer_word, buttons_of, scene_of
from upcard.words import MINUS, listing, quoted

T = TypeVar("T")
MOST_RETRIES = 8  # In one run of questions, so that it ends on a bad day too.
_RETRY_AFTER = 3  # Other questions.


class Option(NamedTuple):
    action: str  # The answer that it gives.
    label: str
    key: str
    legal: bool = True


def go_on(label: str = "Next") -> list[Option]:
    return [Option("next", label, "Enter")]


def lettered(labels: Sequence[str]) -> list[Option]:
    return [Option(it, it, key) for it, key in zip(labels, ascii_lowercase, strict=False)]


def moves_of(view: View) -> list[Option]:
    return [Option(it.action.value, it.label, it.key, it.legal) for it in buttons_of(view)]


@dataclass(frozen=True)
class Step:
    """One screen: a page to read, a table, some cards or a tray, and a question under it."""

    prompt: str = ""
    options: Sequence[Option] = ()  # With none, the answer is a number.
    heading: str = ""  # A page to read has this, a `rule`, `words` and `figures`.
    rule: Sequence[str] = ()  # Over a table, it is a reminder.
    words: Sequence[str] = ()
    figures: Sequence[tuple[str, str]] = ()
    standing: Standing | None = None  # Only the last step has one.
    view: View | None = None
    frames: Sequence[Frame] = ()  # What led to the view.
    seating: Seating | None = None  # For a round that is really being played.
    hides_total: bool = False
    cards: Sequence[Card] = ()
    # Cards lie `together`, are `flashed` one by one, or are `turned` two at a time by the player.
    pace: Literal["together", "flashed", "turned"] = "together"
    tray: tuple[int, int] | None = None  # Cards in the discard tray, and in the whole shoe.
    feedback: Feedback | None = None  # On the last answer.

    @property
    def computers(self) -> tuple[int, ...]:
        return self.seating.computer_seats if self.seating else ()

    def scene(self, view: View) -> Scene:
        scene = scene_of(view, self.computers)
        if not self.hides_total:
            return scene
        seats = [
            seat._replace(hands=[hand._replace(total="", stake="") for hand in seat.hands])
            for seat in scene.seats
        ]
        return scene._replace(seats=seats, message="")

    def read(self, text: str) -> str:
        """The answer that some text gives. A typo is refused, and is no answer."""
        if not self.options:
            read_count(text)
            return text
        legal, typed = [it for it in self.options if it.legal], _plain(text)
        for option in legal:
            names = ("", "next") if option.key == "Enter" else (option.action, option.key)
            if typed in map(_plain, (*names, option.label)):
                return option.action
        answers = listing([quoted(it.label) for it in legal], "or")
        raise IllegalActionError(f"{quoted(text.strip())} is not a choice here. Choose {answers}.")


def _plain(text: str) -> str:
    return " ".join(text.lower().replace(MINUS, "-").split()).removeprefix("+")


Script: TypeAlias = Generator[Step, str, T]


def asking(scene: Scene, count: str = "") -> str:
    if scene.message.endswith("?"):
        return f"{scene.message[:-1]}{count}?"
    return f"{scene.message}{count}. Your move?"


def step_for(question: Question) -> Step:
    """One of the drill's questions."""
    prompt = prompt_of(question)
    if isinstance(question, PlayQuestion):
        view = question.view
        count = ""
        if isinstance(question, IndexQuestion):
            count = f", at a {question.system.goes_by} of {count_text(question.true_count)}"
        return Step(asking(scene_of(view), count), moves_of(view), view=view)
    if isinstance(question, RunningCountQuestion):
        return Step(prompt, cards=question.cards, pace="flashed")
    if isinstance(question, DecksQuestion):
        return Step(prompt, tray=(question.discards, question.size))
    given, _, asks = prompt.partition(". ")
    return Step(asks, heading=given)


class Sitting:
    """`step` is what to show, and `answer` moves on. The rest is for the script."""

    def __init__(
        self,
        script: Callable[["Sitting"], Script[None]],
        rng: Random,
        now: Callable[[], datetime],
        on_answer: Callable[[], None],
    ) -> None:
        self.rng, self.now, self._on_answer = rng, now, on_answer
        self.part = ""  # Such as the lesson's title,
        self.done = 0.0  # and the share of it that is done.
        self.steps = self.asked = self.right = 0
        self._praise: Feedback | None = None
        self._script = script(self)
        self.step = next(self._script)

    @property
    def is_over(self) -> bool:
        return self.step.standing is not None

    def answer(self, text: str) -> None:
        if self.is_over:
            raise IllegalActionError("This sitting is over.")
        step = self._script.send(self.step.read(text))
        self.step = replace(step, feedback=step.feedback or self._praise)
        self.steps, self._praise = self.steps + 1, None

    def begin(self, part: str) -> None:
        self.part, self.done = part, 0.0

    def count(self, right: bool) -> None:
        self.asked, self.right = self.asked + 1, self.right + right
        self._on_answer()

    def tell(self, step: Step, feedback: Feedback, remark: str = "") -> Script[bool]:
        """A wrong answer waits to be read.

        A right one is acknowledged on the next step, in words that cannot be taken to be about it.
        """
        self.count(feedback.right)
        if feedback.right:
            self._praise = Feedback(True, f"That was right{remark}.")
        else:
            cards = step.cards if step.pace == "together" else ()
            still = replace(step, frames=(), cards=cards, pace="together", hides_total=False)
            yield replace(still, prompt="", rule=(), options=go_on(), feedback=feedback)
        return feedback.right

    def ask(
        self,
        question: Question,
        note: Callable[[str, bool], None] | None = None,
        step: Step | None = None,
        rule: str = "",
    ) -> Script[bool]:
        """`note` hears the answer and whether it was right. A `rule` replaces the coach's."""
        step = step or step_for(question)
        answer = yield step
        feedback = mark_answer(question, answer, rule)
        if note:
            note(answer, feedback.right)
        remark = ""
        if isinstance(question, DecksQuestion):
            remark = f": {question.answer:g} decks were left"
        elif isinstance(question, PlayQuestion) and answer != question.book:
            usual = answer_word(question.view, question.book)
            remark = f" for those very cards, though the rule says {usual}"
        return (yield from self.tell(step, feedback, remark))

    def practise(self, items: Sequence[T], ask: Callable[[T], Script[bool]]) -> Script[None]:
        """What is missed comes again a little later."""
        waiting, retries, start = list(items), 0, self.done
        while waiting:
            self.done = max(self.done, start + (1 - start) * (1 - len(waiting) / len(items)))
            item = waiting.pop(0)
            if not (yield from ask(item)) and retries < MOST_RETRIES:
                waiting.insert(_RETRY_AFTER, item)
                retries += 1

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.rng.sample(list(items), len(items))
