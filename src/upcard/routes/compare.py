"""The Compare page."""

from collections.abc import Sequence
from functools import partial
from typing import Any, TypedDict

from upcard.report import Report, Section
from upcard.routes.app_state import AppState
from upcard.routes.reports import ask_request, with_parameters
from upcard.routes.requests import request
from upcard.steps import Steps, noting
from upcard.uses.compare import Bars, Question, answer, bars_of, differences, report


class Compared(TypedDict):
    report: Report
    plots: list[Bars]
    best: int
    numbers: dict[str, Any]
    readings: Sequence[Section]
    answer: dict[str, object]


@request("POST", "compare")
@with_parameters(Question)
def compare(app: AppState, **given: Any) -> Steps[Compared]:
    asked = ask_request(Question, given, app.store)
    app.compared = 0
    found = yield from noting(answer(asked.question, app.store), partial(setattr, app, "compared"))
    told, against = asked.told_in(report(found)), differences(found)
    return {
        "report": told,
        "plots": bars_of(found),
        "best": found.tables.index(found.best),  # Its place in the list given.
        "numbers": told.numbers,
        "readings": told.readings,
        "answer": {
            "verdict": told.answer,
            "doubts": told.warnings,
            "sections": [section for section in told.sections if section not in against],
            "differences": against,
        },
    }


@request("GET", "compare/progress")
def progress(app: AppState) -> float:
    return app.compared
