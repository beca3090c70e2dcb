"""Tables side by side, as figures: exact as far as that goes, and simulated for the rest."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from math import hypot
from typing import Any, NamedTuple

from upcard.errors import MissingExtraError
from upcard.game.bets import NO_LIMITS
from upcard.game.rules import Rules
from upcard.player.player import NamedPlays, Player
from upcard.player.spread import Spread
from upcard.reading.spreads import parse_spread
from upcard.reading.tables import write_limits
from upcard.simulator.figures import SURE, figures_of
from upcard.simulator.result import Result
from upcard.simulator.risk import Estimate
from upcard.simulator.settings import Settings
from upcard.solver.basic import basic_return
from upcard.solver.charts import chart_value
from upcard.solver.perfect import RuleEffect, effects_between, expected_value
from upcard.steps import Steps, in_parts
from upcard.storage.store import Store
from upcard.table import Table

SAME = 1e-9  # Exact wins that are closer than this differ only by rounding.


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
    score_without_limits: float | None


@dataclass(frozen=True)
class Compared:
    """One table. Returns are in bets a round, and an `hour` is the chips won in one."""

    table: Table
    spread: Spread = field(repr=False)  # Cut to its limits. The smallest is the flat bet.
    ev: float  # Exact, off the top of the shoe: of perfect play,
    basic_ev: float  # of basic strategy,
    chart_ev: float  # and of the player's chart, which may be the same.
    cut_card: float | None  # What playing to the cut card adds to that. None without the simulator.
    stderr: float  # Of `cut_card`, and so of `flat_ev`.
    counter: Counting | None
    rank: int = 1
    too_close_to: tuple[int, ...] = ()  # The ranks of tables that it cannot be told from.
    rule_effects: tuple[RuleEffect, ...] = ()  # From the best table's `ev` to this one's.

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def limits(self) -> str | None:
        return write_limits(self.table.limits) or None

    @property
    def bet(self) -> int:
        """The chips bet in a round, at flat bets."""
        return self.spread.total_at(0) if self.spread.is_flat else self.spread.base

    @property
    def flat_ev(self) -> float:
        """Of the player's chart at flat bets, as well as it is known."""
        return self.chart_ev + (self.cut_card or 0)

    @property
    def hour(self) -> float:
        return self.flat_ev * self.bet * self.table.pace

    @property
    def hour_stderr(self) -> float:
        return self.stderr * self.bet * self.table.pace


@dataclass(frozen=True)
class Comparison:
    tables: tuple[Compared, ...]  # In the order given.
    player: Player
    risk: float
    seed: int
    missing: str | None  # Why the cut card and the counter are left out, and what to install.
    typed: tuple[str, ...] = ()  # The tables that were given as text.

    @property
    def ranked(self) -> list[Compared]:
        """The best first."""
        return sorted(self.tables, key=lambda table: table.rank)

    @property
    def best(self) -> Compared:
        return self.ranked[0]


class _Runs(NamedTuple):
    """What is to be simulated at one table."""

    flat: Settings | None = None
    counting: Settings | None = None


Check = Callable[[Table, Player], Settings]


def comparison_steps(
    tables: Sequence[Table], players: Sequence[Player], checked: Check, store: Store
) -> Steps[tuple[tuple[Compared, ...], str | None]]:
    """Gives the tables with their ranks, and what is `missing`. Refusals come before any step.

    `players` are one player at each table, who differ only in how their chart reads there.
    """
    player, seated = players[0], list(zip(tables, players, strict=True))
    dealt_down = [table for table in tables if table.rules.penetration is not None]
    try:
        # Even if no table is simulated, a fault in these settings is refused.
        checked(next(iter(dealt_down), Table()), player)
        runs, missing = [_runs_at(*seat, checked) for seat in seated], None
    except MissingExtraError as error:
        runs = [_Runs()] * len(tables)
        missing = str(error) if player.system or dealt_down else None

    work = [_table(*seat, run, store) for seat, run in zip(seated, runs, strict=True)]
    found = yield from in_parts(work)
    best_first = sorted(range(len(found)), key=lambda place: -_merit(found[place]).mean)
    ranked = []
    for place, table in enumerate(found):
        yield 1
        close = tuple(
            rank
            for rank, other in enumerate(best_first, 1)
            if other != place and _are_too_close(table, found[other])
        )
        effects = tuple(effects_between(found[best_first[0]].rules, table.rules, expected_value))
        rank = best_first.index(place) + 1
        ranked.append(replace(table, rank=rank, too_close_to=close, rule_effects=effects))
    return tuple(ranked), missing


def wanted_by(player: Player) -> Spread:
    return parse_spread(player.spread or 1)


def _runs_at(table: Table, player: Player, checked: Check) -> _Runs:
    """With a shuffle after every round, the exact return holds and a counter bets the least."""
    flat = checked(table, replace(player.counting(None), spread=str(wanted_by(player).base)))
    if table.rules.penetration is None:
        return _Runs(None, flat if player.system else None)
    return _Runs(flat, checked(table, player) if player.system else None)


def _table(table: Table, player: Player, runs: _Runs, store: Store) -> Steps[Compared]:
    yield 0
    rules = table.rules
    basic_ev = basic_return(rules)
    chart_ev = chart_value(player.chart, rules) if player.chart else basic_ev
    wanted = [settings for settings in runs if settings]
    played = yield from in_parts([_played(settings, store) for settings in wanted])
    results = dict(zip(wanted, played, strict=True))
    cut_card, stderr = (0.0 if rules.penetration is None else None), 0.0
    if runs.flat:
        cut_card, stderr = results[runs.flat].ev - chart_ev, results[runs.flat].stderr
    counter = results[runs.counting] if runs.counting else None
    spread, perfect = wanted_by(player).within(table.limits), expected_value(rules)
    return Compared(table, spread, perfect, basic_ev, chart_ev, cut_card, stderr, counter)


_kept: dict[Settings, Counting] = {}
_MOST_KEPT = 200


def _played(settings: Settings, store: Store) -> Steps[Counting]:
    """A seed gives the same figures each time, so adding a table plays only that one."""
    from upcard.simulator.run import play_in_steps, worked_out

    if (figures := _kept.get(settings)) is None:
        # Solving a counter's index plays takes about as long as playing, so it has its own share.
        solving: list[Steps[Any]] = [worked_out(settings, store)] if settings.player.system else []
        *_, result = yield from in_parts([*solving, play_in_steps(settings, store)])
        figures = _counting(result)
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        _kept[settings] = figures
    return figures


def _counting(result: Result) -> Counting:
    figures, settings = figures_of(result, quick=True), result.settings
    unlimited = replace(settings, table=replace(settings.table, limits=NO_LIMITS))
    return Counting(
        result.ev,
        result.stderr,
        result.sd,
        figures.hour.win,
        figures.hour.stderr,
        result.n0,
        result.score,
        figures.bankroll_needed,
        figures.lifetime_risk,
        replace(result, settings=unlimited).score,
    )


def _merit(table: Compared, beside: Compared | None = None) -> Estimate:
    """What tables are ranked by: the chips an hour, but for a counter who wins, SCORE.

    A table that loses is measured as a winner is, when it stands `beside` one.
    """
    if not (counter := table.counter):
        return Estimate(table.hour, table.hour_stderr)
    if counter.sd and (counter.score or (beside and beside.counter and beside.counter.score)):
        return Estimate(counter.ev / counter.sd, counter.stderr / counter.sd)
    return Estimate(counter.hour, counter.hour_stderr)


def _are_too_close(one: Compared, other: Compared) -> bool:
    first, second = _merit(one, other), _merit(other, one)
    return abs(first.mean - second.mean) <= max(SURE * hypot(first.stderr, second.stderr), SAME)


def as_numbers(comparison: Comparison) -> dict[str, Any]:
    player = comparison.player
    plain = (
        *("limits", "bet", "ev", "basic_ev", "chart_ev", "cut_card", "stderr", "flat_ev", "hour"),
        *("rank", "too_close_to"),
    )
    tables = [
        {
            "rules": str(table.rules),
            **{key: getattr(table, key) for key in plain},
            "counter": table.counter and asdict(table.counter),
            "rule_effects": [effect._asdict() for effect in table.rule_effects],
        }
        for table in comparison.tables
    ]
    return {
        "tables": tables,
        "base_bet": wanted_by(player).base,
        "spread": player.spread,
        "count": player.system and player.system.name,
        "indices": player.system is not None and player.plays is not NamedPlays.NONE,
        "bankroll": player.bankroll,
        "rounds_per_hour": float(comparison.best.table.pace),
        "risk": comparison.risk,
        "seed": comparison.seed,
        "missing": comparison.missing,
    }
