"""Means, variances and errors, against the solver, outside figures and plain arithmetic."""

from dataclasses import replace
from fractions import Fraction
from math import sqrt
from unittest.mock import ANY

import pytest

from tests.simulation.support import made_up
from tests.support import load
from upcard import Rules
from upcard.analysis import basic_strategy
from upcard.simulation import Money, report, simulate
from upcard.simulator.risk import Sample

PUBLISHED = load("published.json")


@pytest.mark.parametrize("case", PUBLISHED["cut_card"], ids=lambda case: case["rules"])
def test_published_edges_with_a_cut_card(case):
    result = simulate(case["rules"], rounds=2e6, seed=1)
    assert abs(result.ev + case["house_edge_percent"] / 100) < 4 * result.stderr


def variance_with_the_usual_chart(rules, **play):
    """The variance and its standard error, playing the chart for six decks with DAS."""
    usual = replace(Rules.parse(rules), decks=6, double_after_split=True)
    result = simulate(rules, rounds=2e6, seed=1, chart=basic_strategy(usual), **play)
    fourth = sum((win - result.ev) ** 4 * times for win, times in result.outcomes.items())
    return result.sd**2, sqrt((fourth / result.rounds - result.sd**4) / result.rounds)


# The source does not give its chart. Its NDAS figures are those of the usual chart, which splits
# more: the best NDAS chart is 0.008 lower in all five. A few cells move a variance that much.
@pytest.mark.parametrize("case", PUBLISHED["variance"], ids=lambda case: case["rules"])
def test_published_variances(case):
    variance, stderr = variance_with_the_usual_chart(case["rules"])
    if Rules.parse(case["rules"]).decks > 2:
        assert abs(variance - case["variance"]) < 4 * stderr
    else:
        # At two decks the charts differ in four cells, and the figure lies between theirs.
        assert variance < case["variance"] < simulate(case["rules"], rounds=2e6, seed=1).sd ** 2


@pytest.mark.parametrize("case", PUBLISHED["variance"][:2], ids=lambda case: case["rules"])
def test_published_covariance_between_two_hands(case):
    """Two hands have twice the variance of one, and twice the covariance."""
    one, one_error = variance_with_the_usual_chart(case["rules"])
    two, two_error = variance_with_the_usual_chart(case["rules"], spread="2x1")
    stderr = sqrt(one_error**2 + (two_error / 2) ** 2)
    assert abs(two / 2 - one - case["covariance_between_seats"]) < 4 * stderr < 0.011


def test_the_sample_variance_is_the_same_merged_or_not():
    whole = made_up({0: {1: 2, -1: 2}})
    merged = made_up({0: {1: 1, -1: 1}, 1: {1: 1, -1: 1}}, count="hi-lo")
    for result in (whole, merged):
        assert (result.rounds, result.ev) == (4, 0)
        assert result.sd**2 == pytest.approx(4 / 3)
        assert result.stderr == pytest.approx(sqrt(1 / 3))


def test_sums_are_exact_however_long_the_run():
    sample = Sample.of({Fraction(10**9): 5 * 10**14, Fraction(10**9 + 2): 5 * 10**14})
    assert (sample.mean, sample.variance) == (10**9 + 1, pytest.approx(1))


def test_a_return_is_a_share_of_first_bets_and_says_so():
    lost_double_then_win = report(made_up({0: {-2: 1, 1: 1}}))
    assert lost_double_then_win.numbers["ev"] == -0.5
    assert lost_double_then_win.sections[1].rows[0][:2] == ["A round, of the base bet", "−50%"]


def test_bets_weigh_the_rounds_and_those_sat_out_count_as_nothing():
    tally = {-2: {-1: 4}, 0: {1: 1, -1: 2}, 3: {"3/2": 2, -1: 1}}
    result = made_up(tally, count="hi-lo", spread="<0:out, 0:10, 2:40")
    assert result.outcomes == {-4: 1, -1: 2, 0: 4, 1: 1, 6: 2}
    numbers = report(result, Money(rounds_per_hour=80, hours=2)).numbers
    assert (numbers["rounds"], numbers["ev"], numbers["base_bet"]) == (10, 0.7, 10)
    assert (numbers["sat_out"], numbers["average_bet"]) == (0.4, 25)  # Of the rounds played.
    assert numbers["hour"]["win"] == pytest.approx(560)
    assert numbers["hour"]["stderr"] == pytest.approx(800 * result.stderr)
    assert numbers["trip"]["sd"] == pytest.approx(10 * result.sd * sqrt(160))
    by_count = [(row["frequency"], row["edge"], row["bets"]) for row in numbers["by_count"]]
    assert by_count == [(0.4, -1, [0, 0]), (0.3, -1 / 3, [10, 10]), (0.3, 2 / 3, [40, 40])]


def test_a_suggested_spread_comes_with_its_own_risk():
    tally = {0: {1: 4950, -1: 5050}, 2: {1: 1050, -1: 950}, 5: {1: 105, -1: 95}}
    result, money = made_up(tally, count="hi-lo", spread="10-80"), Money(5000)
    ours = report(result, money)
    best = ours.numbers["suggestion"]
    tried = report(result.with_spread(best["spread"]), money).numbers
    assert best["lifetime_risk"] == tried["lifetime_risk"] != ours.numbers["lifetime_risk"]
    assert "against your" in dict(ours.sections[-1].rows)["Ruin over a lifetime"]


def test_n0_and_score():
    result = made_up({0: {1: 505_000, -1: 495_000}})
    assert (result.n0, result.score) == pytest.approx((10_000, 100), rel=1e-3)
    losing = made_up({0: {1: 495_000, -1: 505_000}})
    assert (losing.n0, losing.score) == (None, None)


def test_counting_wins_and_its_edge_rises_with_the_count():
    result = simulate("downtown", rounds=1e6, seed=1, count="hi-lo", spread="1-8")
    assert result.ev > 4 * result.stderr
    edges = [result.at(range(count, count + 2)).mean for count in range(-6, 7, 2)]
    assert edges == sorted(edges)
    assert result.with_spread(1).ev < result.ev / 4


def test_the_headline_gives_only_the_figures_that_exist():
    def of(wins, losses, *bankroll):
        result = made_up({0: {1: wins, -1: losses}}, spread=10)
        return dict(report(result, Money(*bankroll)).headline)

    # A round wins 0.2 chips with a deviation of 10, so a bankroll of 250 has a risk of 1/e.
    assert of(510_000, 490_000, 250) == {
        "Chips an hour": "+20.00 ± 1.00",
        "Ruin within 20 hours": ANY,
        "Ruin over a lifetime": "36.8%",
        "Bankroll for a 5% lifetime risk": "749",
    }
    assert list(of(490_000, 510_000)) == ["Chips an hour"]
