"""Saved rounds, out to a file and in from another Upcard.

One that is damaged is named and passed over. It stays in the database.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from io import BufferedReader
from typing import NamedTuple, TypeVar

from upcard.errors import FileError, RecordError, UpcardError
from upcard.reading.players import player_from_text, spell_out_player
from upcard.reading.records import numbered_lines, parse_record, parse_saved_record, write_record
from upcard.reading.round_rows import HEADER, write_row
from upcard.records import Record, Replay
from upcard.steps import Steps
from upcard.storage import backups
from upcard.storage.database import HistoryChangedError
from upcard.storage.store import Store
from upcard.words import plural, quoted

_STEP = 200  # rounds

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


class Imported(NamedTuple):
    added: int
    known: int  # Were there already, or stood twice in the file with one time.

    def __str__(self) -> str:
        if self.known and not self.added:
            return f"Nothing is new: your history already had the {plural(self.known, 'round')}."
        added = f"Added {plural(self.added, 'round')} to your history."
        return f"{added} It already had the other {self.known:,}." if self.known else added


class _Round(NamedTuple):
    identity: bytes
    line: str  # As it would be saved.


def import_rounds(store: Store, stream: BufferedReader) -> Steps[Imported]:
    """Add the rounds in a file of records, or in a backup. One bad round, and none is added."""
    store.saved_file()
    if stream.peek(len(backups.SQLITE_MARK)).startswith(backups.SQLITE_MARK):
        with backups.opened(backups.read(stream)) as copy:
            rounds, total = yield from _read(copy.database.rounds(), "Round")
    else:
        rounds, total = yield from _read(numbered_lines(stream), "Line")
    if not total:
        raise FileError("There are no rounds in this file.")
    added = yield from from_one_history(lambda: _add_new(store, rounds))
    return Imported(added, total - added)


def _read(lines: Iterable[tuple[int, str]], unit: str) -> Steps[tuple[list[_Round], int]]:
    """The rounds that count, and how many stand in the file. Only a time shows a repeat."""
    rounds: list[_Round] = []
    met: set[bytes] = set()
    total = 0
    for total, (number, line) in enumerate(lines, 1):
        try:
            record = _checked(line)
        except UpcardError as error:
            raise RecordError(f"Nothing was imported. {unit} {number}: {error}") from None
        identity = _identity(record)
        if record.time is None or identity not in met:
            rounds.append(_Round(identity, write_record(record)))
            met.add(identity)
        if total % _STEP == 0:
            yield 0.0
    return rounds, total


def _add_new(store: Store, rounds: list[_Round]) -> Steps[int]:
    """Each round in the history stands for one equal round in the file."""
    database = store.database
    edition, last = database.edition(), database.last_round()[0]
    wanted, known = {each.identity for each in rounds}, Counter[bytes]()
    for number, line in database.rounds():
        with suppress(UpcardError):  # A damaged round is no copy of a sound one.
            if (identity := _identity(parse_record(line))) in wanted:
                known[identity] += 1
        if number % _STEP == 0:
            yield 0.5 + 0.5 * number / max(last, number)
    new = []
    for identity, line in rounds:
        known[identity] -= 1
        if known[identity] < 0:
            new.append(line)
    if new:
        database.merge_rounds(new, edition)
    return len(new)


def _checked(line: str) -> Record:
    if line.startswith(HEADER[:16]):
        raise RecordError("This is the CSV for spreadsheets. Export the rounds as records instead.")
    record = parse_record(line)
    Replay(record).finish()
    if not (record.own_seats or record.sat_out):
        raise RecordError("Every seat is a computer's.")
    player = player_from_text(record.count, record.player)
    if player.system:
        player.system.check_table(record.rules)
    time = None if record.time is None else _in_utc(record.time)
    return replace(record, time=time, player=spell_out_player(player))


def _in_utc(time: str) -> str:
    try:
        moment = datetime.fromisoformat(time)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat()
    except (ValueError, OverflowError):
        raise RecordError(f"{quoted(time)} is not a time like 2026-01-31T20:15:00Z.") from None


def _identity(record: Record) -> bytes:
    """When it was played, and all that decides whose chips it moves, and how many."""
    bare = Record(
        record.rules,
        record.cards,
        record.actions,
        record.bets,
        time=record.time,
        computers=tuple(sorted(set(record.computers))),
        side_bets=tuple(sorted(record.side_bets, key=lambda bet: (bet.seat, bet.offer.name))),
        sat_out=record.sat_out,
    )
    return hashlib.sha256(write_record(bare).encode()).digest()
