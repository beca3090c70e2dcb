"""Saved rounds, listed, replayed and reviewed, and the review of an uploaded file."""

import io
from datetime import datetime
from typing import NamedTuple

from upcard.checks import whole_number
from upcard.errors import RecordError, SettingError, UpcardError
from upcard.learning.summary import Review
from upcard.reading.records import numbered_lines, parse_saved_record
from upcard.records import Record
from upcard.room.table import Seating
from upcard.routes.app_state import AppState
from upcard.routes.requests import request
from upcard.routes.table import Felt, felt_of
from upcard.steps import Steps
from upcard.table import Table
from upcard.text.account import account_of, frames_of, spoken
from upcard.text.bet_advice import listed_bets
from upcard.text.rules import table_title
from upcard.text.scene import Scene, scene_of
from upcard.uses.review import ReviewReport, add_round, report, retry_of, review_lines, review_saved
from upcard.uses.saved_rounds import damage_of
from upcard.words import quoted

PAGE = 25
SEARCHED = 2000  # Rounds that one request looks through for mistakes.
LAST_ROUND = 2**63 - 1  # SQLite's largest integer.
MAX_UPLOAD = 20_000_000
MAX_FAULTS, FAULTS_SHOWN = 1000, 5


class ListedRound(NamedTuple):
    number: int
    time: str | None
    title: str
    scene: Scene
    mistakes: int


class HistoryPage(NamedTuple):
    rounds: list[ListedRound]
    older: int | None
    faults: list[str]


class ReplayedFrame(NamedTuple):
    kind: str
    said: str
    scene: Scene


class ReplayedRound(NamedTuple):
    table: Felt
    frames: list[ReplayedFrame]
    decisions: list[str]
    mistakes: list[str]


@request("GET", "history")
def rounds(
    app: AppState, up_to: int = LAST_ROUND, only_mistakes: bool = False
) -> Steps[HistoryPage]:
    most = SEARCHED if only_mistakes else PAGE
    listed: list[ListedRound] = []
    faults: list[str] = []
    for looked_at, (number, line) in enumerate(_rounds(app, up_to, most + 1)):
        if len(listed) == PAGE or looked_at == most:
            return HistoryPage(listed, number, faults)
        if looked_at and not looked_at % PAGE:
            yield looked_at / most
        try:
            record = parse_saved_record(line)
            review = yield from _review(app, record)
        except UpcardError as error:
            faults.append(damage_of(number, error))
            continue
        mistakes = len(review.mistakes) + review.bets.wrong_bets
        if mistakes or not only_mistakes:
            title, ending = table_title(record.rules), account_of(record).ending
            listed.append(ListedRound(number, record.time, title, ending, mistakes))
    return HistoryPage(listed, None, faults)


@request("GET", "history/before")
def last_before(app: AppState, time: str) -> dict[str, int | None]:
    try:
        moment = datetime.fromisoformat(time)
    except ValueError:
        raise SettingError(f"{quoted(time)} is not a time such as 2026-03-01T00:00Z.") from None
    return {"number": app.store.database.round_at(moment.isoformat())}


@request("GET", "history/round")
def one_round(app: AppState, number: int) -> Steps[ReplayedRound]:
    line = dict(_rounds(app, number, 1)).get(number)
    if line is None:
        raise RecordError(f"There is no round {number}.")
    record = parse_saved_record(line)
    computers = record.computers
    frames = [
        ReplayedFrame(frame.event.kind, spoken(frame, computers), scene_of(frame.view, computers))
        for frame in frames_of(record)
    ]
    felt = felt_of(
        Seating(Table(record.rules, others=len(computers)), len(record.bets) - len(computers))
    )
    review = yield from _review(app, record)
    retries = map(retry_of, review.mistakes.values())
    mistakes = listed_bets(review.bets, 1)
    mistakes += [f"{retry.question}. {retry.answer} {retry.price}" for retry in retries]
    return ReplayedRound(felt, frames, account_of(record).decisions, mistakes)


def _rounds(app: AppState, last: int, count: int) -> list[tuple[int, str]]:
    last = whole_number(last, "A round's number", 1, LAST_ROUND)
    return app.store.database.rounds_up_to(last, count)


def _review(app: AppState, record: Record) -> Steps[Review]:
    review = Review()
    yield from add_round(review, record, app.store)
    return review


@request("GET", "review")
def review_of_saved(app: AppState, everything: bool = False) -> Steps[ReviewReport]:
    return report((yield from review_saved(app.store, everything)))


@request("POST", "review/file", upload=MAX_UPLOAD)
def review_of_file(app: AppState, data: bytes) -> Steps[ReviewReport]:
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
