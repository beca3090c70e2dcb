"""Saved rounds, of which a damaged one is named and passed over. It stays in the database."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from upcard.errors import UpcardError
from upcard.reading.records import parse_saved_record, write_record
from upcard.reading.round_rows import HEADER, write_row
from upcard.records import Replay
from upcard.steps import Steps
from upcard.storage.database import HistoryChangedError
from upcard.storage.store import Store

Result = TypeVar("Result")


def from_one_history(job: Callable[[], Steps[Result]]) -> Steps[Result]:
    """Begin a job again whenever an import or a restore changes the rounds under it."""
    while True:
        with suppress(HistoryChangedError):
            return (yield from job())


def damage_of(number: int, error: UpcardError) -> str:
    return f"Saved round {number} is damaged, and is left out: {error}"


def export(store: Store, leave_out: Callable[[str], None], csv: bool = False) -> Iterator[str]:
    """Every round that plays out: as a record in today's format, or as a row of CSV."""
    if csv:
        yield HEADER
    for number, line in store.database.rounds():
        try:
            record = parse_saved_record(line)
            if csv:
                line = write_row(number, record)
            else:
                Replay(record).finish()
                line = write_record(record)
        except UpcardError as error:
            leave_out(damage_of(number, error))
        else:
            yield line
