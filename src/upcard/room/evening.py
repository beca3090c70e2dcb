"""All that lasts at a shared table, and the file that it is saved in."""

import json
import secrets
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from upcard.errors import FileError, ServerError
from upcard.game.bets import MAX_SEATS
from upcard.game.shoe import SavedShoe, Shoe
from upcard.reading.json_forms import as_json, from_json
from upcard.reading.records import parse_record, write_record
from upcard.records import Record
from upcard.room.guests import Guest, Match
from upcard.room.purse import BUY_IN
from upcard.storage.database import Database
from upcard.storage.token import make_token
from upcard.storage.unsaved import SavedGame
from upcard.table import Table

USUAL_WAIT = 30  # seconds
COMPUTER = 0  # In place of a guest's number.
_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None is mistaken for another.


def _make_code() -> str:
    """Short, since a laptop has no camera to scan it with."""
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(10))


@dataclass
class Evening:
    table: Table = field(default_factory=Table)  # Its other players are computers.
    next_table: Table | None = None  # Waits for the round and any match to end.
    seats: int = MAX_SEATS  # For people. Computers give up theirs as people come.
    buy_in: Fraction = Fraction(BUY_IN)
    wait: int = USUAL_WAIT
    code: str = field(default_factory=_make_code)  # Lets a person join.
    host_key: str = field(default_factory=make_token)
    is_closed: bool = False  # To newcomers.
    guests: list[Guest] = field(default_factory=list)  # In the order in which they get seats.
    dealt: list[int] = field(default_factory=list)  # Whose each seat of the last deal is.
    turn: int = 0  # A bet or a move names it, so that a late or repeated one is refused.
    match: Match | None = None
    next_match: Match | None = None  # Waits for the round to end.
    saved_at: float = 0.0


class Saved(NamedTuple):
    evening: Evening
    shoe: SavedShoe
    round: Record | None


class EveningFile:
    """A database of its own, so nothing here can touch the host's game or history."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.unsaved = ""  # Why the last change is not on the disk, if it is not.
        self._last: SavedGame | None = None

    @property
    def version(self) -> int:
        return self._last[0] if self._last else 0

    def load(self) -> Saved | None:
        self._last = self.database.load_game()
        if self._last is None:
            return None
        state = json.loads(self._last[1])
        round = parse_record(state["round"]) if state["round"] else None
        return Saved(from_json(state["evening"], Evening), state["shoe"], round)

    def save(
        self, evening: Evening, shoe: Shoe, round: Record | None, finished: list[Record]
    ) -> None:
        """The table and the guests' records of a round that has just ended, all or nothing."""
        state = {
            "evening": as_json(evening),
            # Saving a shoe draws on its generator, and a seed must deal as it does elsewhere.
            "shoe": shoe.save() if self.database.path else None,
            "round": round and write_record(round),
        }
        game = self.version + 1, json.dumps(state)
        try:
            if not self.database.save_game(self._last, game, finished):
                raise ServerError("The table's file has been replaced. The host must start again.")
            self.unsaved = ""
        except FileError as error:  # The database holds it until the disk takes it.
            self.unsaved = f"{error} You can play on, but the table is not being saved."
        self._last = game

    def records_of(self, guest: Guest) -> str:
        return "".join(f"{line}\n" for _, line in self.database.rounds(sitting=guest.number))
