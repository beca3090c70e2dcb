"""A round written down: all that is needed to play it again."""

from dataclasses import dataclass
from fractions import Fraction

from upcard.cards import Card
from upcard.game.actions import Action
from upcard.game.bets import NO_LIMITS, Limits
from upcard.game.rules import Rules
from upcard.game.side_bets import SideWager

SITTING_ENDS_AFTER = 2 * 3600  # seconds without a round


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    cards: tuple[Card, ...]  # In the order in which they left the shoe.
    actions: tuple[Action, ...] = ()
    bets: tuple[int, ...] = (1,)
    seen: tuple[Card, ...] = ()  # Shown since the shuffle, before this round.
    time: str | None = None
    sitting: int | str | None = None
    bankroll: Fraction | None = None  # Before the bet.
    count: str | None = None  # The counting system in use.
    computers: tuple[int, ...] = ()  # Seats, from 0, that the computer played.
    side_bets: tuple[SideWager, ...] = ()
    sat_out: bool = False  # The player watched, and a stand-in took the seat.
    limits: Limits = NO_LIMITS  # The table's, where the bets are to be judged.
    player: str | None = None  # All else about how it was to be played, as JSON.

    @property
    def own_seats(self) -> list[int]:
        """Those that had the player's chips on them."""
        if self.sat_out:
            return []
        return [seat for seat in range(len(self.bets)) if seat not in self.computers]
