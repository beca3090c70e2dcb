"""Tables side by side, as figures."""

from dataclasses import asdict, dataclass
from math import hypot
from typing import TYPE_CHECKING

from upcard.game.rules import Rules
from upcard.player.counting import CountingSystem
from upcard.player.player import NamedPlays, Player
from upcard.player.spread import Spread
from upcard.reading.spreads import parse_spread
from upcard.simulator.figures import SURE
from upcard.simulator.money import Money
from upcard.simulator.sample import Estimate
from upcard.simulator.wonging import Wonging

if TYPE_CHECKING:
    from upcard.solver.perfect import RuleEffect

SAME = 1e-12  # Exact returns that are closer than this differ only by rounding.


@dataclass(frozen=True)
class Counting:
    """A counter's figures, as in a simulation. One that does not exist is None."""

    ev: float
    stderr: float
    sd: float
    hour: float
    hour_stderr: float
    n0: float | None
    score: float | None
    bankroll_needed: float | None
    lifetime_risk: float | None


@dataclass(frozen=True)
class Compared:
    """One table. Returns are in bets a round, and an `hour` is the chips won in one."""

    rules: Rules
    ev: float  # Exact, off the top of the shoe: of perfect play,
    basic_ev: float  # and of basic strategy.
    cut_card: float | None  # What playing to the cut card adds to that. None without the simulator.
    stderr: float  # Of `cut_card`, and so of `flat_ev`.
    hour: float  # At `flat_ev`.
    counter: Counting | None
    rank: int = 1
    too_close_to: tuple[int, ...] = ()  # The ranks of tables that it cannot be told from.
    rule_effects: "tuple[RuleEffect, ...]" = ()  # From the best table's `ev` to this one's.

    @property
    def flat_ev(self) -> float:
        """Of basic strategy at flat bets, as well as it is known."""
        return self.basic_ev + (self.cut_card or 0)


@dataclass(frozen=True)
class ComparedPlayer:
    strategy: Player
    wonging: Wonging
    money: Money

    @property
    def count(self) -> CountingSystem | None:
        return self.strategy.system

    @property
    def spread(self) -> Spread:
        """Its base is the flat bet. Under a running count, each table moves where it climbs."""
        return parse_spread(self.strategy.spread or 1)


@dataclass(frozen=True)
class Comparison:
    tables: tuple[Compared, ...]  # In the order given.
    player: ComparedPlayer
    seed: int
    missing: str | None  # Why the cut card and the counter are left out, and what to install.
    warnings: tuple[str, ...]

    @property
    def ranked(self) -> list[Compared]:
        """The best first."""
        return sorted(self.tables, key=lambda table: table.rank)

    @property
    def best(self) -> Compared:
        return self.ranked[0]


def merit(table: Compared) -> Estimate:
    """What tables are ranked by. For a counter who wins, it grows with SCORE."""
    if not (counter := table.counter):
        return Estimate(table.flat_ev, table.stderr)
    scale = counter.sd if counter.score else 1
    return Estimate(counter.ev / scale, counter.stderr / scale)


def are_too_close(one: Compared, other: Compared) -> bool:
    first, second = merit(one), merit(other)
    return abs(first.mean - second.mean) <= max(SURE * hypot(first.stderr, second.stderr), SAME)


def as_json(comparison: Comparison) -> dict[str, object]:
    player = comparison.player
    spread, count, money = player.spread, player.count, player.money
    tables = [
        asdict(table)
        | {
            "rules": str(table.rules),
            "flat_ev": table.flat_ev,
            "rule_effects": [effect._asdict() for effect in table.rule_effects],
        }
        for table in comparison.tables
    ]
    return {
        "tables": tables,
        "base_bet": spread.base,
        "spread": player.strategy.spread,
        "count": count and count.name,
        "indices": count is not None and player.strategy.plays is not NamedPlays.NONE,
        "bankroll": money.bankroll,
        "rounds_per_hour": money.rounds_per_hour,
        "risk": money.risk,
        "seed": comparison.seed,
        "missing": comparison.missing,
        "warnings": comparison.warnings,
    }
