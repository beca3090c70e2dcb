"""The Compare page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypedDict

from upcard.report import Report, Section
from upcard.routes.app_state import AppState
from upcard.routes.reports import ask_request, with_parameters
from upcard.routes.requests import request
from upcard.solver.basic import basic_strategy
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
@with_parameters(Question, names=list[str], own_chart=bool)
def compare(
    app: AppState, names: list[str] | None, own_chart: bool | None, **given: Any
) -> Steps[Compared]:
    """`names` are the player's own for the `tables`, or empty. `own_chart` is the saved one."""
    asked = ask_request(Question, given, app.store)
    tables = list(asked.question.tables)
    for place, (listed, name) in enumerate(zip(asked.question.tables, names or [], strict=False)):
        tables[place] = listed._replace(table=replace(listed.table, name=name))
    if own_chart:
        with app.session() as session:
            choices = session.choices
        tables = [
            it._replace(chart=choices.player_at(it.rules).chart or basic_strategy(it.rules))
            for it in tables
        ]
        asked.warnings.extend(filter(None, (choices.chart_fault(it.rules) for it in tables)))
    steps, app.compared = answer(replace(asked.question, tables=tables), app.store), 0
    found = yield from noting(steps, partial(setattr, app, "compared"))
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
