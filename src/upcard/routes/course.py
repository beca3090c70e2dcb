"""The course page. Each tab has a sitting of its own."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from upcard.cards import Card
from upcard.course.course import Course
from upcard.course.sitting import Option, Sitting
from upcard.course.standing import Standing
from upcard.game.view import View
from upcard.learning.drill_questions import Kind
from upcard.player.counting import USUAL_COUNT
from upcard.reading.players import PlayerText, player_from_text
from upcard.routes.app_state import AppState
from upcard.routes.requests import request
from upcard.routes.table import Felt, Happening, Moment, felt_of, shoe_level
from upcard.steps import Steps
from upcard.table import Table
from upcard.text.account import spoken
from upcard.text.advice import Feedback
from upcard.uses.drill import table_for
from upcard.uses.learn import open_course


class Overview(NamedTuple):
    title: str
    standing: Standing
    remark: str  # Why it is not at the table that was asked for.


class StepPage(NamedTuple):
    sitting: str
    step: int  # Sent back, so that a repeated request does not answer the next step.
    part: str
    done: float
    unsaved: str
    prompt: str
    options: Sequence[Option]
    heading: str
    rule: Sequence[str]
    words: Sequence[str]
    figures: Sequence[tuple[str, str]]
    standing: Standing | None
    table: Felt | None
    frames: list[Happening]
    now: Moment | None
    cards: Sequence[Card]
    pace: Literal["together", "flashed", "turned"]
    tray: tuple[int, int] | None
    feedback: Feedback | None


@request("POST", "course")
def overview(app: AppState, table: Table, counter: PlayerText | None = None) -> Steps[Overview]:
    course, remark = yield from _open(app, table, counter)
    return Overview(course.title, course.standing(), remark)


@request("POST", "course/card")
def card(app: AppState, table: Table, counter: PlayerText | None = None) -> Steps[dict[str, str]]:
    course, _ = yield from _open(app, table, counter)
    return {"html": course.pocket_card()}


@request("POST", "course/start")
def start(
    app: AppState, table: Table, counter: PlayerText | None = None, lesson: str | None = None
) -> Steps[StepPage]:
    course, _ = yield from _open(app, table, counter)
    sitting = course.sit(lesson)
    return _page(app.sittings.add((course, sitting)), course, sitting)


@request("GET", "course/step")
def open_step(app: AppState, sitting: str) -> dict[str, StepPage | None]:
    with app.lock:
        found = app.sittings.get(sitting)
        return {"step": _page(sitting, *found) if found else None}


@request("POST", "course/answer")
def answer(app: AppState, sitting: str, step: int, text: str) -> StepPage:
    with app.sittings.answering(sitting, lambda it: it[1].steps == step) as (course, found):
        found.answer(text)
        return _page(sitting, course, found)


def _open(app: AppState, table: Table, counter: PlayerText | None) -> Steps[tuple[Course, str]]:
    if counter is None:
        return (yield from open_course(app.store, table)), ""
    table, remark = table_for(table, Kind.RUNNING, "course")
    player = player_from_text(None, counter, USUAL_COUNT.name)
    return (yield from open_course(app.store, table, player)), remark


def _page(name: str, course: Course, sitting: Sitting) -> StepPage:
    step = sitting.step

    def moment(view: View) -> Moment:
        return Moment(step.scene(view), None, "", shoe_level(view))

    frames = [
        Happening(**vars(moment(it.view)), kind=it.event.kind, said=spoken(it, step.computers))
        for it in step.frames
    ]
    return StepPage(
        name,
        sitting.steps,
        sitting.part,
        sitting.done,
        course.unsaved,
        step.prompt,
        step.options,
        step.heading,
        step.rule,
        step.words,
        step.figures,
        step.standing,
        felt_of(step.seating) if step.seating else None,
        frames,
        moment(step.view) if step.view else None,
        step.cards,
        step.pace,
        step.tray,
        step.feedback,
    )
