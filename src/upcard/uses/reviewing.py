"""Reviews of saved rounds and of files."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from upcard import __version__
from upcard.errors import FileError, UpcardError
from upcard.learning.summary import Review
from upcard.reading.players import player_from_text
from upcard.reading.records import parse_record, parse_saved_record
from upcard.records.record import Record
from upcard.solver.indices import index_steps
from upcard.steps import Steps
from upcard.storage.store import Store
from upcard.uses.saved_rounds import damage_of, from_one_history

_STEP = 100  # rounds
_KEEP_EVERY = 20_000  # rounds, so that an interrupted first review loses little


def review_saved(store: Store, everything: bool) -> Steps[Review]:
    """All history, or the last sitting. It is kept, so that only new rounds are read next time."""
    return from_one_history(lambda: _review_saved(store, everything))


def _review_saved(store: Store, everything: bool) -> Steps[Review]:
    database = store.database
    edition = database.edition()
    last, sitting = database.last_round()
    name, done = ("all", 0) if everything else ("sitting", database.before_last_sitting())
    # Another sitting, or another version's way of judging, starts a summary afresh.
    label = f"{__version__} {done} {'' if everything else sitting}\n"
    review = Review()
    kept = database.load_summary(name)
    if kept and kept[1].startswith(label):
        with suppress(ValueError, LookupError, TypeError):
            review, done = Review.from_json(kept[1].removeprefix(label)), kept[0]

    def keep(last_round: int) -> None:
        with suppress(FileError):
            database.save_summary(name, last_round, label + review.to_json(), edition)

    first = number = None
    for number, line in database.rounds(done, None if everything else sitting):
        first = first or number
        share = (number - first) / max(1, last - first)
        try:
            yield from add_round(review, parse_saved_record(line), store, share)
        except UpcardError as error:
            review.leave_out(damage_of(number, error))
        if (review.rounds + review.left_out) % _KEEP_EVERY == 0:
            keep(number)
    if number is not None:
        keep(number)
    database.check_edition(edition)
    return review


def review_lines(
    store: Store, lines: Iterable[tuple[int, str]], leave_out: Callable[[str], None]
) -> Steps[Review]:
    """Review a file of records. `leave_out` is told of each line that cannot be played."""
    review = Review()
    for number, line in lines:
        try:
            yield from add_round(review, parse_record(line), store)
        except UpcardError as error:
            leave_out(f"Line {number} is left out: {error}")
    return review


def add_round(review: Review, record: Record, store: Store, done: float = 0.0) -> Steps[None]:
    """`done` is the share of the whole review, which stands still while indices are computed."""
    player = player_from_text(record.count, record.player)
    if player.system:
        for _ in index_steps(record.rules, player.system, store, player.rounding):
            yield done
    review.add(record)
    if review.rounds % _STEP == 0:
        yield done
