"""Trips, against a calculation that follows every way in which one can go."""

from collections import Counter
from fractions import Fraction
from math import inf, sqrt

import numpy as np
import pytest

from tests.support import load, run
from upcard import Rules, UpcardError
from upcard.analysis import basic_strategy, chart_value
from upcard.player.chart import ROWS, Chart
from upcard.simulation import simulate, trip
from upcard.simulator.progressions import PROGRESSIONS, progression_named
from upcard.simulator.trips import bands_of
from upcard.solver.results import round_results
from upcard.uses.trip import report

NAMES = [progression.name for progression in PROGRESSIONS]


def next_bet(name, memory, made, won):
    """The units of the next bet, and what to remember. `made` is the last bet, in units."""
    if name == "martingale":
        return (1 if won else 2 * made), 0
    if name == "paroli":
        return (2 * made, memory + 1) if won and memory < 2 else (1, 0)
    if name == "dalembert":
        memory = max(memory - 1, 0) if won else memory + 1
        return memory + 1, memory
    if name == "fibonacci":
        memory = max(memory - 2, 0) if won else memory + 1
        return round(((1 + sqrt(5)) / 2) ** (memory + 1) / sqrt(5)), memory
    if name == "1-3-2-6":
        memory = (memory + 1) % 4 if won else 0
        return (1, 3, 2, 6)[memory], memory
    return 1, 0


def exactly(rules, name, bankroll, bet, rounds, most=inf, stop_win=inf, stop_loss=inf):
    """The chance of each net in tenths, and the average of the bets' sum."""
    results = round_results(Rules.parse(rules), basic_strategy(rules))
    going, ended, wagered = {(0, 1, 0): 1.0}, Counter(), 0
    for _ in range(rounds):
        now, going = going, Counter()
        for (net, units, memory), chance in now.items():
            chips = int(bankroll * 10 + net) // 10
            if chips < bet or not -stop_loss < net / 10 < stop_win:
                ended[net] += chance
                continue
            made = int(min(units * bet, most, chips))
            wagered += chance * made
            row = results.chances[min(chips // made - 1, len(results.chances) - 1)]
            for tenths, share in zip(results.tenths[row > 1e-7], row[row > 1e-7], strict=True):
                then = next_bet(name, memory, Fraction(made, bet), tenths > 0)
                then = then if tenths else (units, memory)
                going[net + made * int(tenths), *then] += chance * share
    for (net, *_), chance in going.items():
        ended[net] += chance
    return ended, wagered


def assert_exact(found, ended, wagered):
    def chance(holds):
        return sum(share for net, share in ended.items() if holds(net / 10))

    close = 4 * sqrt(0.25 / found.trips)
    assert found.ahead == pytest.approx(chance(lambda net: net > 0), abs=close)
    assert found.even == pytest.approx(chance(lambda net: net == 0), abs=close)
    assert found.behind == pytest.approx(chance(lambda net: net < 0), abs=close)
    broke = chance(lambda net: found.plan.bankroll + net < found.plan.bet)
    assert found.broke == pytest.approx(broke, abs=close)
    assert found.wagered == pytest.approx(wagered, rel=0.01)
    mean = sum(net * share for net, share in ended.items()) / 10
    assert found.mean == pytest.approx(mean, abs=4 * found.stderr)
    for percent, amount in found.percentiles.items():
        assert chance(amount.__gt__) - close < percent / 100 < chance(amount.__ge__) + close


@pytest.mark.parametrize("name", NAMES)
def test_each_progression_with_few_chips(name):
    found = trip("classic", bankroll=75, bet=10, rounds=12, progression=name, seed=1)
    assert_exact(found, *exactly("classic", name, 75, 10, 12))


@pytest.mark.parametrize("name", NAMES)
def test_each_progression_with_stops_and_limits(name):
    plan = {"bankroll": 500, "bet": 10, "rounds": 12, "stop_win": 60, "stop_loss": 90}
    found = trip("classic", progression=name, limits="5-35", seed=2, **plan)
    ended, wagered = exactly("classic", name, most=35, **plan)
    assert_exact(found, ended, wagered)
    ahead = sum(chance for net, chance in ended.items() if net >= 600)
    behind = sum(chance for net, chance in ended.items() if net <= -900)
    assert (found.stopped_ahead, found.stopped_behind) == pytest.approx((ahead, behind), abs=0.01)


@pytest.mark.parametrize("name", ["flat", "martingale"])
def test_doubles_and_splits_depend_on_the_chips_left(name):
    found = trip("6D LS CSM", bankroll=17.5, bet=5, rounds=4, progression=name, seed=3)
    assert_exact(found, *exactly("6D LS CSM", name, 17.5, 5, 4))
    assert found.mean < found.ev * found.wagered - 4 * found.stderr


def test_no_progression_changes_the_cost_of_a_chip():
    found = trip(bankroll="1M", rounds=10, progression="fibonacci", seed=4)
    value = chart_value(basic_strategy())
    assert found.wagered > 1.5 * found.flat.wagered == 150
    for each in (found, found.flat):
        assert each.mean == pytest.approx(value * each.wagered)
        error = each.results.std() / sqrt(each.trips)
        assert each.results.mean() == pytest.approx(each.mean, abs=4 * error)


def test_the_error_is_that_of_the_mean_from_seed_to_seed():
    found = [trip("classic", bankroll=20, rounds=4, seed=seed) for seed in range(20)]
    assert 0.7 < np.std([each.mean for each in found], ddof=1) / found[0].stderr < 1.4
    assert trip("classic", bankroll=20, rounds=4, seed=0) == found[0]


@pytest.mark.parametrize("published", load("published.json")["cut_card"][:3])
def test_the_error_allows_for_a_cut_card(published):
    found = trip(published["rules"], bankroll=1000, bet=100, rounds=1)
    assert 0.6 < abs(found.mean + published["house_edge_percent"]) / found.stderr < 1


@pytest.mark.parametrize("table", ["spanish-21 CSM", "free-bet CSM"])
def test_a_trips_rounds_end_as_often_as_the_simulators(table):
    rules, rounds = Rules.parse(table), 500_000
    results = round_results(rules, basic_strategy(rules))
    played = simulate(rules, rounds=rounds, seed=1).outcomes
    expected = dict(zip(results.tenths, results.chances[-1] * rounds, strict=True))
    assert {10 * win for win in played} <= expected.keys()
    for tenths, times in expected.items():
        assert abs(played.get(Fraction(int(tenths), 10), 0) - times) < 4 * sqrt(times) + 2


def test_the_largest_amounts_stay_exact():
    found = trip("classic", bankroll=10**14, bet=10**9, rounds=1, seed=5)
    assert set(found.results) == {-1e9, 0, 1e9}


@pytest.mark.parametrize(
    "plan",
    [
        {"bankroll": 10, "rounds": 1},
        {"bankroll": "$37.55", "bet": 7, "progression": "D'Alembert"},
        {"stop_win": 0.5, "stop_loss": "1k", "progression": "1326"},
    ],
)
def test_every_trip_is_in_one_band(plan):
    found = trip(**{"rounds": 8, "seed": 6} | plan)
    bands = bands_of([found, found.flat or found])
    assert np.sum([band.chances for band in bands], axis=0) == pytest.approx([1, 1])
    assert sum(band.chances[0] for band in bands if band.kind == "win") == pytest.approx(
        found.ahead
    )
    assert len(report(found).bands) <= 14


def test_an_own_chart_is_played():
    stands = Chart(dict.fromkeys(ROWS, "S" * 10))
    found = trip(rounds=1, chart=stands)
    assert found.mean == pytest.approx(10 * chart_value(stands))
    assert "by your own chart" in report(found).answer


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"bankroll": "lots"}, "A bankroll is"),
        ({"bankroll": ""}, "A bankroll is"),
        ({"bankroll": "1e-999999999"}, "A bankroll is"),
        ({"bankroll": 5}, "cannot cover a bet of 10"),
        ({"bet": 2.5}, "A bet is"),
        ({"rounds": 0}, "rounds are a whole number"),
        ({"rounds": "1e999999999"}, "at most 10,000 rounds"),
        ({"hours": 101}, "at most 10,000 rounds, not the 10,100"),
        ({"hours": "nan"}, "hours are"),
        ({"hours": 1, "rounds": 5}, "not both"),
        ({"rounds_per_hour": 0}, "Rounds an hour"),
        ({"progression": "oscar"}, "A progression is flat, martingale"),
        ({"limits": (25, 500), "bet": 10}, "minimum is 25"),
        ({"stop_win": 0}, "A stop-win"),
        ({"stop_loss": "-50"}, "A stop-loss"),
        ({"seed": -1}, "A seed"),
        ({"chart": "mine.csv"}, "A chart comes from"),
    ],
)
def test_bad_input_is_refused_by_name(plan, cause):
    with pytest.raises(UpcardError, match=cause):
        trip(**plan)


def test_the_default_bet_keeps_to_the_limits():
    assert "bet 25 a round" in run("trip", "--limits", "25-500", "--rounds", 1).stdout


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("reverse martingale", "paroli"),
        ("Anti-Martingale", "paroli"),
        ("the Martingale system", "martingale"),
        ("flat betting", "flat"),
    ],
)
def test_progressions_by_their_other_names(typed, name):
    assert progression_named(typed).name == name
