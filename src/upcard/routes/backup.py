"""The backup page: everything as one file, and rounds to and from another Upcard."""

import io
from datetime import date
from typing import NamedTuple

from upcard.routes.app_state import AppState
from upcard.routes.requests import Reply, request
from upcard.steps import Steps
from upcard.uses import saved_rounds
from upcard.uses.backups import back_up, restore
from upcard.uses.saved_rounds import export, from_one_history

MAX_UPLOAD = 200_000_000
_STEP = 200  # rounds


class Saved(NamedTuple):
    rounds: int


class Done(NamedTuple):
    message: str


@request("GET", "backup")
def saved(app: AppState) -> Saved:
    return Saved(app.store.database.last_round()[0])


@request("GET", "backup/file")
def backup(app: AppState) -> Reply:
    content = back_up(app.store).content
    return Reply(content, "application/octet-stream", _named("backup", "sqlite3"))


@request("POST", "backup/restore", upload=MAX_UPLOAD)
def put_back(app: AppState, data: bytes) -> Done:
    with app.lock:
        restored = restore(app.store, data)
        app.drills.clear()
        app.sittings.clear()
    return Done(str(restored))


@request("GET", "backup/export")
def rounds(app: AppState, csv: bool = False) -> Steps[Reply]:
    """A damaged round is left out. History and Review name it."""
    return from_one_history(lambda: _exported(app, csv))


def _exported(app: AppState, csv: bool) -> Steps[Reply]:
    last, lines = app.store.database.last_round()[0], []
    for line in export(app.store, lambda _: None, csv):
        lines.append(f"{line}\n")
        if len(lines) % _STEP == 0:
            yield len(lines) / max(last, len(lines))
    kind, media_type = ("csv", "text/csv") if csv else ("jsonl", "application/jsonl")
    return Reply("".join(lines), media_type, _named("rounds", kind))


@request("POST", "backup/import", upload=MAX_UPLOAD)
def add_rounds(app: AppState, data: bytes) -> Steps[Done]:
    imported = yield from saved_rounds.import_rounds(app.store, io.BufferedReader(io.BytesIO(data)))
    return Done(str(imported))


def _named(what: str, kind: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="upcard-{what}-{date.today()}.{kind}"'}
