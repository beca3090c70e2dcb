"""The review page: of saved rounds, or of an uploaded file."""

import io

from upcard.errors import RecordError
from upcard.reading.records import numbered_lines
from upcard.routes.app_state import AppState
from upcard.routes.requests import request
from upcard.steps import Steps
from upcard.uses.review import ReviewReport, report, review_lines, review_saved

MAX_UPLOAD = 20_000_000
MAX_FAULTS, FAULTS_SHOWN = 1000, 5


@request("GET", "review")
def saved(app: AppState, everything: bool = False) -> Steps[ReviewReport]:
    return report((yield from review_saved(app.store, everything)))


@request("POST", "review/file", upload=MAX_UPLOAD)
def uploaded(app: AppState, data: bytes) -> Steps[ReviewReport]:
    faults: list[str] = []

    def leave_out(fault: str) -> None:
        faults.append(fault)
        if len(faults) > MAX_FAULTS:
            raise RecordError(f"Over {MAX_FAULTS:,} lines of this file are not rounds. {faults[0]}")

    lines = numbered_lines(io.BufferedReader(io.BytesIO(data)))
    review = yield from review_lines(app.store, lines, leave_out)
    if len(faults) > FAULTS_SHOWN:
        faults[FAULTS_SHOWN:] = [f"So are {len(faults) - FAULTS_SHOWN:,} more."]
    return report(review, faults)
