"""How one player plays and bets, at any table. Every use takes the whole of it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from upcard.game.rules import Rules
from upcard.game.view import View
from upcard.player.chart import Chart
from upcard.player.counting import CountingSystem, DeckEstimate, Rounding, true_count, why_not_count
from upcard.player.indices import IndexList


class NamedPlays(StrEnum):
    ALL = "all"
    NONE = "none"
    I18 = "i18"
    I18_FAB4 = "i18+fab4"


Plays = NamedPlays | int | IndexList
"""The index plays that a player knows: by name, the best so many, or with a book's numbers."""


class Count(NamedTuple):
    running: float
    value: int  # What indices and bets go by: the true count, or an unbalanced running count.


@dataclass(frozen=True)
class Player:
    """By default, basic strategy. `read_player` makes one from what a user gave."""

    system: CountingSystem | None = None
    plays: Plays = NamedPlays.I18_FAB4
    deck_estimate: DeckEstimate = DeckEstimate.HALF
    rounding: Rounding = Rounding.FLOOR
    spread: str | None = None  # As typed, since where `1-8` climbs can depend on the table.
    chart: Chart | None = None
    enter: int | None = None  # Watch each shoe until the count is this or more.
    leave: int | None = None  # Once in, take a fresh shoe when the count is below this.
    bankroll: float | None = None

    @property
    def judges_decks(self) -> bool:
        """Only a true count needs the deck estimate and the rounding."""
        return self.system is not None and self.system.is_balanced

    def at(self, rules: Rules) -> "Player":
        """Nobody counts at a table that shuffles after every round, or has Spanish decks."""
        return self.counting(None) if why_not_count(rules) else self

    def counting(self, system: CountingSystem | None) -> "Player":
        """Another count starts afresh, since indices and bets belong to theirs."""
        if system == self.system:
            return self
        return Player(system, chart=self.chart, bankroll=self.bankroll)

    def count(self, view: View) -> Count:
        """The count that the next bet or play rests on."""
        if self.system is None:
            return Count(0, 0)
        shown = () if view.shuffle_due else view.shown
        running = self.system.start_at(view.rules) + self.system.running_count(shown)
        return Count(running, self.count_for(running, view.rules.shoe_size - len(shown)))

    def count_for(self, running: float, unseen: int) -> int:
        """What this player makes of a running count, with so many cards unseen."""
        if self.system and not self.system.is_balanced:
            return int(running // 1)
        return true_count(running, unseen, self.deck_estimate, self.rounding)


BASIC = Player()
