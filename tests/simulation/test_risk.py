from fractions import Fraction
from math import sqrt

import numpy as np
import pytest

from tests.simulation.support import made_up
from upcard.simulation import Money, _with_money, report, simulate
from upcard.simulator.arrays import build_arrays
from upcard.simulator.chunks import Chunk, TableBatch
from upcard.simulator.layout import EVEN, TENTHS
from upcard.simulator.risk import MOST_ROUNDS, bankroll_for, lifetime_risk, trip_risk
from upcard.simulator.run import game_of
from upcard.uses.plots import PATHS, bankroll_paths

FAIR = {Fraction(1): 1, Fraction(-1): 1}


@pytest.fixture(scope="module")
def counter():
    return simulate("downtown", rounds=1e7, seed=1, count="hi-lo", plays="none", spread="1-12")


def assert_share(ruined, risk):
    assert 0.05 < risk < 0.95
    assert abs(ruined.mean() - risk) < 4 * sqrt(risk * (1 - risk) / len(ruined))


def ruined_in(result, bankroll, rounds, trips):
    """Which of so many bankrolls are ever gone, with every round drawn from the result's."""
    rng = np.random.default_rng(1)
    wins = np.array([float(win) for win in result.outcomes])
    chances = np.array(list(result.outcomes.values())) / result.rounds
    urn = np.repeat(wins, np.round(chances * 1e7).astype(int)).astype(np.float32)
    return np.array([rng.choice(urn, rounds).cumsum().min() <= -bankroll for _ in range(trips)])


def test_ruin_is_at_any_time_not_only_at_the_end():
    assert trip_risk(FAIR, 2, 4) == pytest.approx(3 / 8)
    fair = report(made_up({0: {1: 2, -1: 2}}, spread=5), Money(10, rounds_per_hour=2, hours=2))
    assert fair.numbers["trip_risk"] == pytest.approx(3 / 8)


@pytest.mark.parametrize(
    ("bankroll", "rounds", "risk"), [(0.01, 1, 1 / 2), (1.5, 4, 3 / 8), (4, 4, 1 / 16), (5, 4, 0)]
)
def test_short_trips_are_exact(bankroll, rounds, risk):
    assert trip_risk(FAIR, bankroll, rounds) == pytest.approx(risk)


@pytest.mark.parametrize("ev", [0, -1e-9, -0.005])
def test_without_an_edge_ruin_is_certain(ev):
    assert lifetime_risk(ev, 1.15, 1e14) == 1
    assert bankroll_for(ev, 1.15, 0.05) is None


def test_the_lifetime_risk_is_the_gamblers_ruin():
    assert lifetime_risk(0.02, sqrt(1 - 0.02**2), 50) == pytest.approx((49 / 51) ** 50, rel=1e-3)


def test_the_bankroll_needed_has_the_risk_asked_for(counter):
    needed = report(counter, Money(risk="13.5%")).numbers["bankroll_needed"]
    assert report(counter, Money(needed)).numbers["lifetime_risk"] == pytest.approx(0.135)


@pytest.mark.parametrize(("bankroll", "rounds", "trips"), [(8, 50, 4000), (300, 8000, 1500)])
def test_a_trips_risk_against_simulated_bankrolls(counter, bankroll, rounds, trips):
    risk = trip_risk(counter.outcomes, bankroll, rounds)
    assert_share(ruined_in(counter, bankroll, rounds, trips), risk)


def test_the_lifetime_risk_against_simulated_bankrolls():
    lucky = made_up({0: {-2: 40, -1: 380, 0: 90, 1: 380, "3/2": 50, 2: 60}})
    rounds = round(30 * lucky.n0)
    assert_share(ruined_in(lucky, 10, rounds, 2000), lifetime_risk(lucky.ev, lucky.sd, 10))


def test_a_trips_risk_against_bankrolls_at_real_tables(counter):
    """In a real shoe the large bets come in runs, which the formula knows nothing of."""
    arrays = build_arrays(game_of(counter.settings))
    batch = TableBatch(arrays, Chunk(2, 0, 1))
    (table,), bets = batch.tables, counter.settings.spread.bets
    wins = np.zeros((500, 300))
    for place in np.ndindex(wins.shape):
        batch.play(1)
        count = arrays.true_counts[table["counts"][table["top"]]]
        result = batch.results[count].argmax()
        batch.results[count, result] = 0
        wins[place] = bets[count] * (result - EVEN) / TENTHS
    assert_share(wins.cumsum(axis=1).min(axis=1) <= -80, trip_risk(counter.outcomes, 80, 300))


def test_the_two_ways_to_a_trips_risk_meet():
    edge = {Fraction(1): 505, Fraction(-1): 495}
    exact, drifting = (trip_risk(edge, 60, rounds) for rounds in (MOST_ROUNDS, MOST_ROUNDS + 1))
    assert exact == pytest.approx(drifting, abs=1e-3)
    assert trip_risk(edge, 60, 10**9) == pytest.approx(lifetime_risk(0.01, 1, 60), rel=1e-2)


@pytest.mark.parametrize(("bankroll", "risk"), [(1e6, 1), (1e9, 0)])
def test_a_long_losing_trip_overflows_nothing(bankroll, risk):
    assert trip_risk({Fraction(1): 495, Fraction(-1): 505}, bankroll, 10**10) == risk


def test_the_fan_is_ruined_as_often_as_the_report_says(counter):
    result = _with_money(counter, money := Money(40, hours=2))
    rounds, paths = bankroll_paths(result)
    assert (rounds[0], rounds[-1], len(paths)) == (0, 200, PATHS)
    assert (paths[:, 0] == 40).all()
    assert_share(paths[:, -1] == 0, report(counter, money).numbers["trip_risk"])
