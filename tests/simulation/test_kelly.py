"""Bets that fit a bankroll."""

from itertools import combinations_with_replacement

import pytest

from tests.simulation.support import made_up
from upcard.errors import UpcardError
from upcard.game.bets import Limits
from upcard.simulation import Money, report
from upcard.simulator.risk import lifetime_risk
from upcard.simulator.suggest import in_chips

# Edges of -0.4%, 1% and 3%, each with a mean square of 1.
TALLY = {0: {1: 39_840, -1: 40_160}, 2: {1: 7575, -1: 7425}, 5: {1: 2575, -1: 2425}}


def run(spread="10-80"):
    return made_up(TALLY, count="hi-lo", spread=spread)


def words(result, money):
    return " ".join(line for section in report(result, money).sections for line in section.lines)


@pytest.mark.parametrize(
    ("given", "bets"),
    [
        ({}, [10, 50, 150]),
        ({"kelly": "quarter"}, [10, 25, 75]),
        ({"kelly": 1, "limits": "5-200"}, [5, 100, 200]),
        ({"kelly": "37%", "limits": (40, 500)}, [40, 40, 100]),
    ],
)
def test_a_bet_is_its_share_of_the_bankroll_times_the_edge(given, bets):
    money = Money(10_000, **given)
    kelly = report(run(), money).numbers["kelly"]
    tried = run().with_spread(kelly["spread"])
    assert [tried.settings.spread.bet_at(count) for count in TALLY] == bets
    theirs = report(tried, money).numbers
    assert (kelly["hour"], kelly["lifetime_risk"]) == (theirs["hour"], theirs["lifetime_risk"])
    assert kelly["safe"] == (kelly["lifetime_risk"] <= 0.05)


@pytest.mark.parametrize(
    ("bet", "limits", "made"),
    [(28, (25, 500), 25), (48, (25, 500), 50), (93, (10, 500), 100), (33, (10, 500), 35),
     (3.2, (1, 8), 3), (118, (10, 120), 120), (16, (15, 99), 15), (-40, (25, 500), 25)],
)  # fmt: skip
def test_suggested_bets_are_those_that_people_make(bet, limits, made):
    assert in_chips(bet, Limits(*limits)) == made


def test_counts_sat_out_and_second_hands_are_kept():
    tally = TALLY | {5: {2: 2575, -2: 2425}}
    result = made_up(tally, count="hi-lo", spread="0:out, 2:10, 5:2x10")
    numbers = report(result, Money(4000, kelly=1)).numbers
    assert numbers["kelly"]["spread"] == "<=1:out, 2:40, 5:2x50"
    assert (numbers["by_count"][-1]["edge"], numbers["average_bet"]) == (0.03, 12.5)


def test_when_no_spread_is_safe_that_comes_first_and_then_the_safest():
    result, money = run(), Money(500, limits="10-50")
    found = report(result, money)
    (safest,) = found.sections[4:]
    assert safest.lines[0].startswith("No spread is safe")
    assert dict(safest.rows)["Spread"] == found.suggested_spread
    least = found.numbers["kelly"]["safest"]["lifetime_risk"]
    for bets in combinations_with_replacement(range(10, 51, 10), 3):
        other = result.with_spread("0:{}, 2:{}, 5:{}".format(*bets))
        assert least <= lifetime_risk(other.ev, other.sd, 500 / bets[0]) + 1e-12


def test_a_game_that_no_spread_beats_gets_no_suggestion():
    result = made_up({0: {1: 480, -1: 520}, 2: {1: 49, -1: 51}}, count="hi-lo", spread="1-8")
    assert "No spread is safe: none from 1 up won" in words(result, Money(1000))
    assert report(result, Money(1000)).suggested_spread is None


def test_a_spread_that_raises_the_risk_says_so():
    assert "raises your risk of ruin from under 0.01% to" in words(run(), Money(100_000))


def test_without_a_bankroll_the_best_score_is_suggested():
    numbers = report(run(), Money()).numbers
    assert numbers["kelly"] is None
    assert report(run(), Money()).suggested_spread == numbers["suggestion"]["spread"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"kelly": 0.5}, "need a bankroll"),
        *[({"bankroll": 9, "kelly": bad}, "share of Kelly") for bad in (0, 50, "nan", "x", True)],
        ({"bankroll": 9, "limits": "500-10"}, "above the maximum"),
        ({"bankroll": 9, "kelly": 1}, "need a count"),
    ],
)
def test_bad_input_is_refused_by_name(given, cause):
    with pytest.raises(UpcardError, match=cause):
        report(made_up({0: {1: 2}}), Money(**given))
