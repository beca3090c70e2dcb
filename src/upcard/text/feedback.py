"""Right or wrong, in words: for the drills, and for the count quiz at the table."""

from typing import NamedTuple

from upcard.player.counting import count_text

RUNNING_COUNT = "What is the running count?"


class Feedback(NamedTuple):
    right: bool
    headline: str
    reason: str = ""


def mark(right: bool, answer: str, reason: str) -> Feedback:
    return Feedback(right, f"{'Right' if right else 'Wrong'}: {answer}.", reason)


def mark_quiz(right: bool, running: float, true: int | None) -> Feedback:
    answer = f"the running count is {count_text(running)}"
    return mark(right, answer, "" if true is None else f"The true count is {count_text(true)}.")
