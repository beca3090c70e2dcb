"""Many trips at once, each round's result drawn by its chances. NumPy is all that it needs.

Amounts are whole tenths of a chip. They are held as floats, which are exact at these sizes and have
64 bits in a browser too.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count, islice
from math import ceil, floor, hypot, inf, sqrt
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.game.rules import without_cut_card
from upcard.model.hands import Bools, Floats, Ints
from upcard.player.player import Player
from upcard.simulator.progressions import FLAT, Progression
from upcard.solver.basic import basic_strategy
from upcard.solver.results import TENTHS, RoundResults, round_results
from upcard.steps import Steps
from upcard.table import Table

PERCENTILES = (5, 25, 50, 75, 95)
_ROUNDS_IN_ALL, _FEWEST_TRIPS, _MOST_TRIPS = 10_000_000, 2_000, 40_000

_CUT_CARD = 0.0015
"""Rounds are dealt off the top. A cut card would add about this, over the decks, to the edge."""
_TICKETS = 2**16  # A round's results share so many, by their chances.
_ROUNDS_A_STEP = 500_000
_MOST_BANDS = 10
_RARE = 0.5  # The percent of trips at each end for which the outermost band will do.

Kind = Literal["win", "even", "loss", "broke"]


@dataclass(frozen=True)
class TripPlan:
    """What a player means to do, checked."""

    table: Table
    bankroll: Fraction
    bet: int
    rounds: int
    progression: Progression
    stop_win: Fraction | None
    stop_loss: Fraction | None
    player: Player
    seed: int


@dataclass(frozen=True)
class Trip:
    """Chances are shares of 1. Amounts are in chips, as changes of the bankroll."""

    ahead: float
    even: float
    behind: float
    broke: float  # A part of `behind`.
    mean: float
    stderr: float  # Of the mean.
    wagered: float  # The first bets of an average trip.
    percentiles: dict[int, float]
    ev: float  # The return on each chip bet, while chips cover every double and split.
    stopped_ahead: float  # By the stop-win.
    stopped_behind: float  # By the stop-loss, and not broke.
    rounds_played: float  # On average.
    trips: int  # How many were drawn.
    seed: int
    results: Floats = field(repr=False, compare=False)  # Of each trip drawn.
    plan: TripPlan = field(repr=False, compare=False)
    flat: "Trip | None" = field(default=None, repr=False)  # Beside a progression.


class Drawn(NamedTuple):
    """By trip, in chips."""

    net: Floats
    expected: Floats  # What its bets were worth when they were made: its net without the luck.
    wagered: Floats
    rounds: Floats
    broke: Bools
    stopped_ahead: Bools
    stopped_behind: Bools


def trip_steps(plan: TripPlan) -> Steps[Trip]:
    results = round_results(
        without_cut_card(plan.table.rules), plan.player.chart or basic_strategy(plan.table.rules)
    )
    trips = min(max(_ROUNDS_IN_ALL // plan.rounds, _FEWEST_TRIPS), _MOST_TRIPS)
    drawn = yield from draw_trips(plan, results, trips)
    found = _sum_up(plan, results, drawn)
    if plan.progression is FLAT:
        return found
    flat = yield from trip_steps(replace(plan, progression=FLAT))
    return replace(found, flat=flat)


def _sum_up(plan: TripPlan, results: RoundResults, drawn: Drawn) -> Trip:
    net, wagered = drawn.net, float(drawn.wagered.mean())
    sampling = drawn.expected.std(ddof=1) / sqrt(len(net))
    cut_card = 0 if plan.table.rules.penetration is None else _CUT_CARD / plan.table.rules.decks
    rounding = 1e-9
    return Trip(
        ahead=float((net > 0).mean()),
        even=float((net == 0).mean()),
        behind=float((net < 0).mean()),
        broke=float(drawn.broke.mean()),
        mean=float(drawn.expected.mean()),
        stderr=hypot(sampling, wagered * hypot(results.doubt, cut_card, rounding)),
        wagered=wagered,
        percentiles={
            share: float(np.percentile(net, share, method="inverted_cdf")) for share in PERCENTILES
        },
        ev=float(results.returns[-1]),
        stopped_ahead=float(drawn.stopped_ahead.mean()),
        stopped_behind=float((drawn.stopped_behind & ~drawn.broke).mean()),
        rounds_played=float(drawn.rounds.mean()),
        trips=len(net),
        seed=plan.seed,
        results=net,
        plan=plan,
    )


def draw_trips(plan: TripPlan, results: RoundResults, trips: int) -> Steps[Drawn]:
    random = np.random.default_rng(plan.seed)
    bets, moves = _ladder(plan)
    tickets, returns, most_spare = _tickets(results), results.returns, len(results.chances) - 1
    start = floor(plan.bankroll * TENTHS)
    least = plan.bet * TENTHS
    top, bottom = start + _tenths(plan.stop_win), start - _tenths(plan.stop_loss)

    ends = np.zeros((4, trips))  # Each trip's chips, expected net, wagers and rounds.
    going, step = np.arange(trips), np.zeros(trips, np.intp)
    chips, expected, wagered = np.full(trips, float(start)), np.zeros(trips), np.zeros(trips)
    for played in range(1, plan.rounds + 1):
        whole = np.floor(chips / TENTHS)
        bet = np.minimum(bets.take(step), whole)
        spare = np.minimum(whole / bet - 1, most_spare).astype(np.intp)
        result = tickets.take(spare * _TICKETS + random.integers(_TICKETS, None, len(bet), "u2"))
        chips += bet * result
        expected += bet * returns.take(spare)
        wagered += bet
        step = moves.take(3 * step + 1 + np.sign(result))

        stays = (chips > max(bottom, least - 1)) & (chips < top) & (played < plan.rounds)
        if not stays.all():
            out = np.flatnonzero(~stays)
            ends[:3, going[out]] = chips[out], expected[out], wagered[out]
            ends[3, going[out]] = played
            on = np.flatnonzero(stays)
            going, step = going.take(on), step.take(on)
            chips, expected, wagered = chips.take(on), expected.take(on), wagered.take(on)
            if not len(going):
                break
        if played % ceil(_ROUNDS_A_STEP / trips) == 0:
            yield played / plan.rounds

    chips, expected, wagered, rounds = ends
    net = (chips - start) / TENTHS
    return Drawn(net, expected, wagered, rounds, chips < least, chips >= top, chips <= bottom)


def _tenths(stop: Fraction | None) -> float:
    return inf if stop is None else ceil(stop * TENTHS)


def _ladder(plan: TripPlan) -> tuple[Floats, Ints]:
    """Each step's bet at this table, and in threes the steps after a loss, a push and a win."""
    progression = plan.progression
    units = islice(progression.units(), plan.rounds)
    bets = [min(plan.bet * each, plan.table.limits.maximum) for each in units]
    moves = [
        (progression.after_loss(step), step, progression.after_win(step))
        for step in range(len(bets))
    ]
    return np.array(bets, float), np.array(moves, np.intp).ravel() % len(bets)


def _tickets(results: RoundResults) -> NDArray[np.int16]:
    """For each number of spare bets in turn: results, each as often as its chance calls for."""
    last = np.rint(results.chances.cumsum(axis=1) * _TICKETS).astype(np.intp)
    counts = np.diff(last, prepend=0)
    return np.repeat(np.tile(results.tenths.astype(np.int16), len(counts)), counts.ravel())


class Band(NamedTuple):
    """Wins or losses of at least one size, and less than another."""

    kind: Kind
    least: int
    under: int | None  # None for the outermost.
    chances: list[float]  # One for each of the trips compared.


def bands_of(compared: Sequence[Trip]) -> list[Band]:
    """The best results first. Trips that go broke are in that band alone."""
    plan = compared[0].plan
    # Half a tenth keeps rounding out of it.
    solvent = [it.results[it.results > float(plan.bet - plan.bankroll) - 0.05] for it in compared]
    low = min(0.0, *(np.percentile(it.results, _RARE) for it in compared))
    high = max(0.0, *(np.percentile(it.results, 100 - _RARE) for it in compared))
    widths = (plan.bet * factor * 10**power for power in count() for factor in (1, 2, 5))
    width = next(width for width in widths if high - low <= _MOST_BANDS * width)

    def side(kind: Kind, sign: int, reach: float) -> list[Band]:
        last = max(int(reach // width), 1)
        chances = []
        for trip, results in zip(compared, solvent, strict=True):
            sizes = sign * results[sign * results > 0]
            places = np.minimum(sizes // width, last).astype(np.intp)
            chances.append(np.bincount(places, minlength=last + 1) / trip.trips)
        by_band = np.transpose(chances).tolist()
        while by_band and not any(by_band[-1]):
            by_band.pop()
        ends = [*range(width, (last + 1) * width, width), None]
        return [Band(kind, at * width, ends[at], each) for at, each in enumerate(by_band)]

    bands = [
        *reversed(side("win", 1, high)),
        Band("even", 0, None, [trip.even for trip in compared]),
        *side("loss", -1, -low),
        Band("broke", 0, None, [trip.broke for trip in compared]),
    ]
    return [band for band in bands if any(band.chances)]
