"""What to simulate, checked before anything heavy is loaded."""

import os
import re
import secrets
from dataclasses import dataclass, field, replace
from importlib.util import find_spec

from upcard.checks import Amount, read_number, read_share, whole_number
from upcard.errors import MissingExtraError, SimulationError
from upcard.game.bets import MAX_SEATS
from upcard.game.rules import Rules
from upcard.player.chart import Chart
from upcard.player.counting import CountingSystem
from upcard.player.player import NamedPlays, Player
from upcard.player.spread import Spread
from upcard.reading.spreads import parse_spread, spread_warning
from upcard.simulator.wonging import Wonging, check_wonging
from upcard.words import quoted

MAX_ROUNDS = 10**15  # Within a 64-bit counter, and exact in every JSON reader.
LEAST_ERROR = 1e-8  # About what so many rounds give a counter.
MAX_WORKERS = 1024
MAX_SEED = 2**64 - 1


@dataclass(frozen=True)
class Settings:
    """What is simulated. The same settings always give the same figures."""

    rules: Rules
    rounds: int  # With `within`, the most that there can be.
    within: float | None  # Play until the standard error is this small.
    seed: int
    player: Player
    spread: Spread  # The strategy's. Under a running count, a range moves once `worked_out`.
    wonging: Wonging
    others: int
    workers: int | None  # None: on the cluster.
    scheduler: str | None
    spread_warning: str | None = field(default=None, compare=False)  # About how it was typed.

    @property
    def count(self) -> CountingSystem | None:
        return self.player.system

    @property
    def chart(self) -> Chart | None:
        """None: basic strategy."""
        return self.player.chart

    @property
    def indices(self) -> bool:
        """Whether the count also guides play."""
        return self.count is not None and self.player.plays is not NamedPlays.NONE

    def with_spread(self, spread: Spread | str | int) -> "Settings":
        from upcard.solver.playbooks import playbook

        bets = parse_spread(spread)
        if self.count is None and not bets.is_flat:
            raise SimulationError("A spread follows the true count, and this run kept none.")
        player = replace(self.player, spread=str(spread))
        if self.count and not self.count.is_balanced and not isinstance(spread, Spread):
            bets = playbook(self.rules, player).spread or bets
        return replace(self, player=player, spread=bets)


def check(
    rules: Rules | str = "casino",
    player: Player | None = None,
    *,
    rounds: Amount | None = None,
    within: Amount | None = None,
    seed: int | None = None,
    workers: int | None = None,
    others: int = 0,
    indices: bool = True,
    enter: int | None = None,
    leave: int | None = None,
    scheduler: str | None = None,
) -> Settings:
    """Refuse at once whatever `simulate` would refuse without running."""
    rules, player = Rules.parse(rules), player or Player()
    system, bets = player.system, parse_spread(1 if player.spread is None else player.spread)
    if system:
        system.check_table(rules)
    elif not bets.is_flat:
        raise SimulationError("A spread follows the true count: name a count too, such as hi-lo.")
    if not indices:
        player = _for_betting_only(player)
    others = whole_number(others, "The number of other players", 0, MAX_SEATS - 1)
    if others + max(bets.hands) > MAX_SEATS:
        raise SimulationError(
            f"A table has {MAX_SEATS} seats: with {others} other players you have only one hand."
        )
    if (rounds is None) == (within is None):
        raise SimulationError("Give either a number of rounds, or an error to get within.")
    if scheduler is None:
        workers = _cores() if workers is None else workers
        workers = whole_number(workers, "The number of workers", 1, MAX_WORKERS)
    elif workers is not None:
        raise SimulationError(
            "A cluster has its own workers: give a scheduler or a number of them."
        )
    else:
        _check_address(scheduler)
    settings = Settings(
        rules,
        MAX_ROUNDS if rounds is None else _rounds(rounds),
        None if within is None else _within(within),
        secrets.randbits(32) if seed is None else whole_number(seed, "A seed", 0, MAX_SEED),
        player,
        bets,
        check_wonging(rules, system, enter, leave),
        others,
        workers,
        scheduler,
        spread_warning(player.spread) if player.spread else None,
    )
    if scheduler is not None:
        need("distributed", "cluster", "Simulating on a cluster")
    need("numba", "sim", "Simulating")
    return settings


def need(module: str, extra: str, job: str) -> None:
    if find_spec(module) is None:
        raise MissingExtraError.naming(extra, job)


def _for_betting_only(player: Player) -> Player:
    if player.system is None:
        raise SimulationError("Without a count there are no index plays to leave out.")
    if player.plays not in (Player().plays, NamedPlays.NONE):
        raise SimulationError("Either choose some index plays or leave them all out, not both.")
    return replace(player, plays=NamedPlays.NONE)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, MAX_WORKERS)


def _check_address(address: object) -> None:
    form = r"((tcp|tls|ws|wss)://)?([\w.-]{1,253}|\[[0-9a-fA-F:.]{2,45}\]):([0-9]{1,5})/?"
    match = re.fullmatch(form, address) if isinstance(address, str) else None
    if not match or not 0 < int(match[4]) < 2**16:
        raise SimulationError(
            f"A scheduler's address looks like tcp://HOST:8786, not {quoted(address)}."
        )


def _within(value: object) -> float:
    share = read_share(value.strip().removeprefix("±") if isinstance(value, str) else value)
    if share is None or not LEAST_ERROR <= share < 1:
        raise SimulationError(
            f"An error is from {LEAST_ERROR:.6%} to under 100% of the base bet, "
            f"written as 0.002% or 0.00002, not {quoted(value)}."
        )
    return share


def _rounds(value: object) -> int:
    rounds = read_number(value)
    if rounds is not None and rounds > MAX_ROUNDS:
        raise SimulationError(f"The counters hold at most 1e15 rounds, not {quoted(value)}.")
    if rounds is None or rounds < 2 or rounds != int(rounds):
        raise SimulationError(
            f"Rounds are a whole number from 2 up, such as 1e9 or 500M, not {quoted(value)}."
        )
    return int(rounds)
