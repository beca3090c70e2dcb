"""What to simulate, checked before anything heavy is loaded."""

import os
import re
import sys
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.util import find_spec

from upcard.chance import unseeded
from upcard.checks import Amount, positive_number, read_number, read_share, whole_number
from upcard.errors import MissingExtraError, SettingError, SimulationError
from upcard.game.bets import MAX_SEATS
from upcard.game.rules import Rules
from upcard.player.counting import CountingSystem, count_text
from upcard.player.player import Player
from upcard.player.spread import Spread
from upcard.reading.spreads import parse_spread
from upcard.simulator.wonging import Wonging
from upcard.table import Table
from upcard.words import quoted

IN_A_BROWSER = sys.platform == "emscripten"  # There a script plays in Numba's place.

MAX_ROUNDS = 10**15  # Within a 64-bit counter, and exact in every JSON reader.
LEAST_ERROR = 1e-8  # About what so many rounds give a counter.
MAX_WORKERS = 1024
MAX_SEED = 2**64 - 1
# With no length given, a run ends once its error is this share of the return, or at so many rounds.
SMALL_ERROR, MOST_OPEN_ROUNDS = 0.01, 10**8
USUAL_HOURS, MAX_HOURS = 20, 1_000_000
USUAL_RISK = 0.05
USUAL_KELLY, MAX_KELLY = 0.5, 2  # At twice Kelly's bets, a bankroll no longer grows.
_KELLY_WORDS = {"full": 1, "half": 0.5, "third": 1 / 3, "quarter": 0.25}
_KELLY_WORDS |= {f"1/{parts}": 1 / parts for parts in range(1, 11)}


@dataclass(frozen=True)
class Settings:
    """What is simulated, and what its figures are for. The same settings give the same figures."""

    table: Table
    player: Player
    wanted: Spread  # The player's. Under a running count, a range moves once `worked_out`.
    seed: int
    rounds: int  # With `within` or `is_open`, the most that there can be.
    within: float | None  # Play until the standard error is this small.
    is_open: bool  # Play until it is small beside the return.
    workers: int | None  # None: on the cluster.
    scheduler: str | None
    hours: float = USUAL_HOURS  # A trip's.
    risk: float = USUAL_RISK  # The lifetime risk of ruin for which to find the bankroll.
    kelly: float = USUAL_KELLY  # The share of Kelly's bets to suggest.

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def others(self) -> int:
        return self.table.others or 0

    @property
    def count(self) -> CountingSystem | None:
        return self.player.system

    @property
    def wonging(self) -> Wonging:
        return Wonging(self.player.enter, self.player.leave)

    @cached_property
    def spread(self) -> Spread:
        """The bets that are made."""
        return self.wanted.within(self.table.limits)

    @property
    def trip_rounds(self) -> int:
        return max(round(self.hours * self.table.pace), 1)

    def with_spread(self, spread: Spread | str | int) -> "Settings":
        from upcard.solver.playbooks import playbook

        bets = parse_spread(spread)
        if self.count is None and not bets.is_flat:
            raise SimulationError("A spread follows the true count, and this run kept none.")
        player = replace(self.player, spread=str(spread))
        if self.count and not self.count.is_balanced and not isinstance(spread, Spread):
            bets = playbook(self.rules, player).spread or bets
        return replace(self, player=player, wanted=bets)

    def with_kelly(self, share: float | None) -> "Settings":
        if share is None:
            return self
        if self.player.bankroll is None:
            raise SettingError("Kelly bets need a bankroll: give one too.")
        if self.count is None:
            raise SettingError("Kelly bets need a count: name one, such as hi-lo.")
        return replace(self, kelly=share)


def check(
    table: Table,
    player: Player,
    *,
    rounds: Amount | None = None,
    within: Amount | None = None,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Settings:
    """Refuse at once whatever cannot be simulated."""
    bets = parse_spread(1 if player.spread is None else player.spread)
    if player.system:
        player.system.check_table(table.rules)
        _check_leaving(player, player.system.start_at(table.rules))
    elif not bets.is_flat:
        raise SimulationError("A spread follows the true count: name a count too, such as hi-lo.")
    if (others := table.others or 0) + max(bets.hands) > MAX_SEATS:
        raise SimulationError(
            f"A table has {MAX_SEATS} seats: with {others} other players you have only one hand."
        )
    if rounds is not None and within is not None:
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
    is_open = rounds is None and within is None
    most = MOST_OPEN_ROUNDS if is_open else MAX_ROUNDS
    settings = Settings(
        table,
        player,
        bets,
        read_seed(seed),
        most if rounds is None else _rounds(rounds),
        None if within is None else _within(within),
        is_open,
        workers,
        scheduler,
    )
    if scheduler is not None:
        need("distributed", "cluster", "Simulating on a cluster")
    if not IN_A_BROWSER:
        need("numba", "sim", "Simulating")
    return settings


def need(module: str, extra: str, job: str) -> None:
    if find_spec(module) is None:
        raise MissingExtraError.naming(extra, job)


def read_seed(seed: int | None) -> int:
    return unseeded().getrandbits(32) if seed is None else whole_number(seed, "A seed", 0, MAX_SEED)


def read_hours(value: Amount) -> float:
    return positive_number(value, "A trip's hours", MAX_HOURS)


def read_kelly(value: object) -> float:
    share = _KELLY_WORDS.get(str(value).strip().lower()) or read_share(value)
    if share is None or not 0 < share <= MAX_KELLY:
        raise SettingError(
            f"A share of Kelly is above 0 and up to {MAX_KELLY}, such as 0.5, not {quoted(value)}."
        )
    return share


def read_risk(value: object) -> float:
    share = read_share(value)
    if share is None or not 0 < share < 1:
        raise SettingError(
            f"A risk of ruin is between 0% and 100%, written as 5% or 0.05, not {quoted(value)}."
        )
    return share


def _check_leaving(player: Player, start: int) -> None:
    first = start if player.enter is None else player.enter
    if player.leave is not None and player.leave > first:
        raise SimulationError(
            f"You would leave below {count_text(player.leave)} as soon as you sat down at "
            f"{count_text(first)}. Leave at a lower count, or enter at a higher one."
        )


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
