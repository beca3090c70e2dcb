"""What a player carries from table to table."""

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from upcard.game.bets import Chips
from upcard.game.rules import Rules
from upcard.game.seat import winner_of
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
    bought: Fraction = Fraction(BUY_IN)  # Buy-ins are not winnings.
    bets: list[int] = field(default_factory=list)  # The last ones, to repeat.
    tallies: dict[str, dict[str, int]] = field(default_factory=dict)  # By rules, then winner.
    coaching: Coaching = Coaching.OFF
    quiz: bool = False  # Hide the count, and ask for it now and then.
    side_stakes: dict[str, list[int]] = field(default_factory=dict)  # The last, by name and seat.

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
