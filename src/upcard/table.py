"""A table, as a player finds it in a casino. Every use takes the whole of it."""

from dataclasses import dataclass

from upcard.game.bets import NO_LIMITS, Limits
from upcard.game.rules import Rules
from upcard.game.side_bets import PayTable

USUAL_BET = 10

TYPICAL_PACE = 100
PACE_BY_PLAYERS = {1: 209, 2: 139, 3: 105, 4: 84, 5: 70, 6: 60, 7: 52}
"""Rounds an hour, from Jim Kilby's Casino Operations Management."""


@dataclass(frozen=True)
class Table:
    """By default, `casino` with no limits. `read_table` makes one from what a user gave."""

    rules: Rules = Rules()
    limits: Limits = NO_LIMITS
    side_bets: tuple[PayTable, ...] = ()  # On offer.
    others: int | None = None  # Other players. None: it was not said, and the pace is typical.
    rounds_per_hour: float | None = None  # None: it follows from `others`.
    name: str = ""  # The player's own name for it.

    @property
    def pace(self) -> float:
        """Rounds an hour."""
        if self.rounds_per_hour is not None:
            return self.rounds_per_hour
        return TYPICAL_PACE if self.others is None else PACE_BY_PLAYERS[1 + self.others]

    @property
    def usual_bet(self) -> int:
        return self.limits.nearest(USUAL_BET)
