"""What has been shown to the player but refused by the disk."""

import sqlite3
import time
from dataclasses import dataclass, field

SavedGame = tuple[int, str]  # Its version, which goes up with every change, and its state.


@dataclass
class Unsaved:
    since: float = field(default_factory=time.time)
    game: SavedGame | None = None
    played_from: SavedGame | None = None  # The game in the file, of which `game` is the sequel.
    rounds: list[str] = field(default_factory=list)
    drills: dict[tuple[str, str], str] = field(default_factory=dict)  # By deck and item.
    kept: dict[str, str] = field(default_factory=dict)

    def add_game(self, over: SavedGame | None, game: SavedGame, rounds: list[str]) -> None:
        if over != self.game:
            self.played_from = over
        self.game = game
        self.rounds += rounds

    def game_over(self, stored: SavedGame | None) -> SavedGame | None:
        """The game as it stands. If another program has played on, its game is the one."""
        return self.game if self.game and stored in (self.played_from, None) else stored

    def write_to(self, db: sqlite3.Connection) -> None:
        if self.game:
            write_game(db, self.game_over(read_game(db)) or self.game)
        write_rounds(db, self.rounds)
        drills = [(*key, progress) for key, progress in self.drills.items()]
        db.executemany("REPLACE INTO drills VALUES (?, ?, ?)", drills)
        db.executemany("REPLACE INTO kept VALUES (?, ?)", self.kept.items())


def read_game(db: sqlite3.Connection) -> SavedGame | None:
    row = db.execute("SELECT version, state FROM game").fetchone()
    return (row[0], row[1]) if row else None


def write_game(db: sqlite3.Connection, game: SavedGame) -> None:
    db.execute("REPLACE INTO game VALUES (1, ?, ?)", game)


def write_rounds(db: sqlite3.Connection, rounds: list[str]) -> None:
    db.executemany(
        "INSERT INTO rounds (sitting, record) VALUES (json_extract(:record, '$.sitting'), :record)",
        ({"record": record} for record in rounds),
    )
