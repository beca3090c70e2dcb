"""What a player carries from table to table."""

from dataclasses import asdict, dataclass, field, fields
from enum import StrEnum
from fractions import Fraction
from typing import Any

from upcard.game.bets import Chips, as_number
from upcard.game.rules import Rules
from upcard.game.seat import winner_of
from upcard.player.player import Player
from upcard.reading.players import player_from_text
from upcard.words import plural

BUY_IN = 1000


class Coaching(StrEnum):
    OFF = "off"
    HINT = "hint"  # when asked
    VERDICT = "verdict"  # after each move
    WARN = "warn"  # before a mistake is played, and verdicts too

    @property
    def warns(self) -> bool:
        return self is Coaching.WARN

    @property
    def gives_verdicts(self) -> bool:
        return self in (Coaching.VERDICT, Coaching.WARN)


@dataclass
class Purse:
    bankroll: Fraction = Fraction(BUY_IN)  # Between rounds.
    bought: Chips = BUY_IN  # Buy-ins are not winnings.
    bets: list[int] = field(default_factory=list)  # The last ones, to repeat.
    tallies: dict[str, dict[str, int]] = field(default_factory=dict)  # By rules, then winner.
    coaching: Coaching = Coaching.OFF
    count: str | None = None
    habits: str | None = None  # The rest of the strategy, as a record's `player` has it.
    quiz: bool = False  # Hide the count, and ask for it now and then.
    side_stakes: dict[str, list[int]] = field(default_factory=dict)  # The last, by name and seat.

    @property
    def player(self) -> Player:
        return player_from_text(self.count, self.habits)

    @property
    def winnings(self) -> Fraction:
        return self.bankroll - self.bought

    def add_to_tally(self, rules: Rules, net: Chips) -> None:
        tally = self.tallies.setdefault(str(rules), {})
        tally[winner_of(net)] = tally.get(winner_of(net), 0) + 1

    def tally(self, rules: Rules) -> list[str]:
        """`3 wins`, `1 loss`, `0 draws`."""
        tally = self.tallies.get(str(rules), {})
        return [
            plural(tally.get("player", 0), "win"),
            plural(tally.get("dealer", 0), "loss", "losses"),
            plural(tally.get("draw", 0), "draw"),
        ]

    def save(self) -> dict[str, Any]:
        return asdict(self) | {"bankroll": str(self.bankroll), "bought": as_number(self.bought)}

    @classmethod
    def restore(cls, saved: dict[str, Any]) -> "Purse":
        if lost := {each.name for each in fields(cls)} - saved.keys():
            raise KeyError(min(lost))  # A new field needs its line in the migrations.
        purse = cls(**saved)
        purse.bankroll, purse.coaching = Fraction(purse.bankroll), Coaching(purse.coaching)
        player_from_text(purse.count, purse.habits)  # Damage is found now, not in mid-round.
        return purse
