"""The Compare page."""

from typing import Any

from upcard.routes.app_state import AppState
from upcard.routes.reports import ask_request, with_parameters
from upcard.routes.requests import request
from upcard.steps import Steps
from upcard.uses.compare import Question, answer, bars_of, differences, report


@request("POST", "compare")
@with_parameters(Question)
def compare(app: AppState, **given: Any) -> Steps[dict[str, object]]:
    asked = ask_request(Question, given, app.store)
    found = yield from answer(asked.question, app.store)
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
