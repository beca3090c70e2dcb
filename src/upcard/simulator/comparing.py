"""Working out a comparison: exactly as far as that goes, and by simulation for the rest."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from upcard.checks import Amount
from upcard.errors import BetError, MissingExtraError, RulesError, UpcardError
from upcard.game.bets import read_bet
from upcard.game.rules import Rules
from upcard.player.player import Player
from upcard.reading.spreads import spread_warning
from upcard.simulator.comparison import (
    Compared,
    ComparedPlayer,
    Comparison,
    Counting,
    are_too_close,
    merit,
)
from upcard.simulator.money import Money, money_or_usual
from upcard.simulator.result import Result
from upcard.simulator.risk import bankroll_for, lifetime_risk
from upcard.simulator.settings import Settings, check
from upcard.simulator.wonging import Wonging
from upcard.solver.basic import basic_return
from upcard.solver.perfect import effects_between, expected_value
from upcard.steps import Steps, in_parts
from upcard.storage.store import Store
from upcard.words import quoted

MAX_TABLES = 20
BET = 10
ROUNDS = 3_000_000


class _Runs(NamedTuple):
    """What is to be simulated at one table."""

    flat: Settings | None = None
    counting: Settings | None = None


def comparison_steps(
    tables: Sequence[Rules | str],
    store: Store,
    strategy: Player,
    *,
    bet: Amount | None = None,
    enter: int | None = None,
    leave: int | None = None,
    money: Money | None = None,
    rounds: Amount | None = None,
    within: Amount | None = None,
    seed: int = 0,
) -> Steps[Comparison]:
    """Whatever is wrong with the arguments is refused before the first step."""
    listed, strategy = read_tables(tables), _with_bets(strategy, bet)
    player = ComparedPlayer(strategy, Wonging(enter, leave), money_or_usual(money))
    rounds = ROUNDS if rounds is None and within is None else rounds
    checked = partial(check, rounds=rounds, within=within, seed=seed)
    dealt_down = [rules for rules in listed if rules.penetration is not None]
    try:
        # Even if no table is simulated, a fault in these settings is refused.
        checked(next(iter(dealt_down), Rules()), strategy, enter=enter, leave=leave)
        runs, missing = [_runs_at(rules, player, checked) for rules in listed], None
    except MissingExtraError as error:
        runs = [_Runs()] * len(listed)
        missing = str(error) if strategy.system or dealt_down else None

    work = [_table(rules, run, player, store) for rules, run in zip(listed, runs, strict=True)]
    found = yield from in_parts(work)
    best_first = sorted(range(len(found)), key=lambda place: -merit(found[place]).mean)
    ranked = []
    for place, table in enumerate(found):
        yield 1
        close = tuple(
            rank
            for rank, other in enumerate(best_first, 1)
            if other != place and are_too_close(table, found[other])
        )
        effects = tuple(effects_between(listed[best_first[0]], table.rules, expected_value))
        rank = best_first.index(place) + 1
        ranked.append(replace(table, rank=rank, too_close_to=close, rule_effects=effects))
    doubt = spread_warning(strategy.spread or "")
    return Comparison(tuple(ranked), player, seed, missing, (doubt,) if doubt else ())


def read_tables(tables: Sequence[Rules | str]) -> list[Rules]:
    if isinstance(tables, str) or not isinstance(tables, Sequence):
        raise RulesError(f"Tables are a list, such as ['strip', '2D H17'], not {quoted(tables)}.")
    if not 0 < len(tables) <= MAX_TABLES:
        raise RulesError(f"Name from 1 to {MAX_TABLES} tables to compare, not {len(tables):,}.")
    listed = []
    for number, table in enumerate(tables, 1):
        if isinstance(table, str) and not table.strip():
            raise RulesError(f"Table {number} is blank.")
        try:
            listed.append(Rules.parse(table))
        except UpcardError as error:
            raise RulesError(f"Table {number}, {quoted(table)}: {error}") from None
    return listed


def _with_bets(strategy: Player, bet: Amount | None) -> Player:
    if strategy.spread is None:
        return replace(strategy, spread=str(BET if bet is None else read_bet(str(bet))))
    if bet is not None:
        raise BetError("Give either a bet or a spread. A spread is in chips, such as 25-200.")
    return strategy


def _runs_at(rules: Rules, player: ComparedPlayer, checked: Callable[..., Settings]) -> _Runs:
    """With a shuffle after every round, the exact return holds and a counter bets the least."""
    flat = checked(rules, Player(spread=str(player.spread.base)))
    if player.count is None:
        return _Runs(None if rules.penetration is None else flat)
    if rules.penetration is None:
        return _Runs(None, flat)
    return _Runs(flat, checked(rules, player.strategy, **player.wonging._asdict()))


def _table(rules: Rules, runs: _Runs, player: ComparedPlayer, store: Store) -> Steps[Compared]:
    yield 0
    basic_ev, results = basic_return(rules), {}
    if wanted := [settings for settings in runs if settings]:
        from upcard.simulator.stepwise import play_in_steps  # It loads Numba.

        played = yield from in_parts([play_in_steps(settings, store) for settings in wanted])
        results = dict(zip(wanted, played, strict=True))
    cut_card, stderr = (0.0 if rules.penetration is None else None), 0.0
    if runs.flat:
        cut_card, stderr = results[runs.flat].ev - basic_ev, results[runs.flat].stderr
    hour = (basic_ev + (cut_card or 0)) * player.spread.base * player.money.rounds_per_hour
    counter = _counting(results[runs.counting], player.money) if runs.counting else None
    return Compared(rules, expected_value(rules), basic_ev, cut_card, stderr, hour, counter)


def _counting(result: Result, money: Money) -> Counting:
    base = result.settings.spread.base
    win, sd, an_hour = result.ev * base, result.sd * base, base * money.rounds_per_hour
    return Counting(
        result.ev,
        result.stderr,
        result.sd,
        result.ev * an_hour,
        result.stderr * an_hour,
        result.n0,
        result.score,
        bankroll_for(win, sd, money.risk),
        None if money.bankroll is None else lifetime_risk(win, sd, money.bankroll),
    )
