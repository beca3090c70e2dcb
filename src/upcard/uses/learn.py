"""Opening a course for one table: on basic strategy, or with a count, on counting."""

import json
from contextlib import suppress
from dataclasses import replace

from upcard import __version__
from upcard.course.basic import BasicCourse
from upcard.course.counting import CountingCourse
from upcard.course.course import Course
from upcard.errors import FileError
from upcard.game.rules import Rules
from upcard.learning.schedule import deck_of
from upcard.learning.syllabus import Priced, Rule, best_order, syllabus
from upcard.player.chart import points_label
from upcard.player.indices import USUAL_SPREAD
from upcard.player.player import Player
from upcard.solver.playbooks import playbook_steps
from upcard.steps import Steps
from upcard.storage.store import Store
from upcard.table import Table


def open_course(store: Store, table: Table, counter: Player | None = None) -> Steps[Course]:
    if counter is None:
        return BasicCourse(store, table, (yield from _syllabus(store, table.rules)))
    usual = "-".join(str(int(units) * table.usual_bet) for units in USUAL_SPREAD.split("-"))
    counter = replace(counter, spread=counter.spread or usual)
    return CountingCourse(store, table, (yield from playbook_steps(table.rules, counter, store)))


def _syllabus(store: Store, rules: Rules) -> Steps[list[Rule]]:
    """The order takes seconds to find, so it is kept until the next version."""
    name = f"lessons at {deck_of(rules)}"
    with suppress(ValueError, TypeError):
        version, kept = json.loads(store.database.kept(name) or "")
        if version == __version__:
            return syllabus(rules, [Priced(topic, part, float(ev)) for topic, part, ev in kept])
    order = yield from best_order(rules)
    with suppress(FileError):
        store.database.keep(name, json.dumps([__version__, order]))
    return syllabus(rules, order)


def numbers(course: Course) -> dict[str, object]:
    lessons = [
        {
            "title": lesson.title,
            "text": lesson.text,
            "cells": [
                {"hand": str(row), "upcard": points_label(upcard), "code": code}
                for (row, upcard), code in lesson.cells.items()
            ],
            "ev": lesson.ev,
            "done": course.progress.is_done(lesson.name),
        }
        for lesson in course.lessons
    ]
    return {"rules": str(course.rules), "lessons": lessons}
