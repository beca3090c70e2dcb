"""The backup page: everything as one file, and rounds to and from another Upcard."""

import io
from datetime import date
from typing import NamedTuple

from upcard.routes.desk import Desk
from upcard.routes.requests import Reply, request
from upcard.steps import Steps
from upcard.uses import carrying
from upcard.uses.saved_rounds import export, from_one_history

MAX_UPLOAD = 200_000_000
_STEP = 200  # rounds


class Saved(NamedTuple):
    rounds: int


class Done(NamedTuple):
    message: str


@request("GET", "backup")
def saved(desk: Desk) -> Saved:
    return Saved(desk.store.database.last_round()[0])


@request("GET", "backup/file")
def backup(desk: Desk) -> Reply:
    content = carrying.back_up(desk.store).content
    return Reply(content, "application/octet-stream", _named("backup", "sqlite3"))


@request("POST", "backup/restore", upload=MAX_UPLOAD)
def restore(desk: Desk, data: bytes) -> Done:
    with desk.lock:
        restored = carrying.restore(desk.store, data)
        desk.drills.clear()
    return Done(str(restored))


@request("GET", "backup/export")
def rounds(desk: Desk, csv: bool = False) -> Steps[Reply]:
    """A damaged round is left out. History and Review name it."""
    return from_one_history(lambda: _exported(desk, csv))


def _exported(desk: Desk, csv: bool) -> Steps[Reply]:
    last, lines = desk.store.database.last_round()[0], []
    for line in export(desk.store, lambda _: None, csv):
        lines.append(f"{line}\n")
        if len(lines) % _STEP == 0:
            yield len(lines) / max(last, len(lines))
    kind, media_type = ("csv", "text/csv") if csv else ("jsonl", "application/jsonl")
    return Reply("".join(lines), media_type, _named("rounds", kind))


@request("POST", "backup/import", upload=MAX_UPLOAD)
def add_rounds(desk: Desk, data: bytes) -> Steps[Done]:
    imported = yield from carrying.import_rounds(desk.store, io.BufferedReader(io.BytesIO(data)))
    return Done(str(imported))


def _named(what: str, kind: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="upcard-{what}-{date.today()}.{kind}"'}
