"""The kinds of drill. Apart from the drills, so that listing them loads no solver."""

from enum import StrEnum


class Kind(StrEnum):
    ALL = "all"
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    RUNNING = "running"
    DECKS = "decks"
    TRUE = "true"
    INDEX = "index"
    BETS = "bets"

    @property
    def is_counting(self) -> bool:
        return self in (Kind.RUNNING, Kind.DECKS, Kind.TRUE, Kind.INDEX, Kind.BETS)
