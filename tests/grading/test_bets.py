"""Bots that choose their bets, and the error of a return that was played out."""

import json
import random
import runpy
from math import sqrt

import numpy as np
import pytest

from tests.support import ROOT, run
from upcard import Blackjack, Rules
from upcard.analysis import basic_strategy, chart_value
from upcard.errors import BetError, BotError
from upcard.grading import grade
from upcard.grading.playing import BotAtTable, Winnings
from upcard.reading.players import read_player
from upcard.simulation import simulate
from upcard.uses.grade import doubts_about

HI_LO = read_player("hi-lo")
EXAMPLE = ROOT / "examples" / "hi_lo.py"


def basic(view):
    return basic_strategy(view.rules)(view)


def by_the_count(view):
    count = HI_LO.count(view)[1]
    return 0 if count < -3 else 5 if count < 2 else 20


def winnings(bot, rules, rounds, seed, bet=None):
    won = Winnings(Rules.parse(rules))
    won.add(BotAtTable(bot, Rules.parse(rules), seed, bet).play(rounds))
    return won


def assert_honest(estimates, truth):
    """The errors, each over its own `stderr`, must centre on 0 and have a deviation of 1."""
    means, stderrs = np.transpose(estimates)
    errors = (means - truth) / stderrs
    assert abs(errors.mean()) < 3 / sqrt(len(errors))
    assert abs(sqrt(np.mean(errors**2)) - 1) < 3 / sqrt(2 * len(errors))


def test_a_counter_s_errors_against_the_simulator():
    spread = "<-3:out, -3:5, 2:20"
    long = simulate("1D 50%", rounds=2e6, seed=1, count="hi-lo", plays="none", spread=spread)
    runs = [winnings(basic, "1D 50%", 600, seed, by_the_count) for seed in range(25)]
    assert_honest([won.estimate for won in runs], long.ev)
    assert all(won.estimate.stderr < won.sample.as_played.stderr / 5 for won in runs)


def test_errors_of_a_bot_far_from_basic_strategy():
    rules = "1D ES10 CSM"
    chart = basic_strategy("2D S17 TIES-LOSE 5CC ES")

    def reckless(view):
        return "insure" if "insure" in view.legal_actions else chart(view)

    exact = chart_value(chart, rules) - 1 / 13 * 0.5 * (1 - 3 * 16 / 51)
    assert_honest([winnings(reckless, rules, 150, seed).estimate for seed in range(50)], exact)


def test_with_few_shoes_the_luck_stays_in():
    result = grade(basic, "8D", bet=lambda _: 1, rounds=1000)
    assert (result.ev, result.stderr) == (result.played_ev, result.sd / sqrt(1000))


def test_a_few_thousand_rounds_tell_the_example_counter_from_basic_strategy():
    counter = runpy.run_path(EXAMPLE)
    result = grade(counter["play"], "1D 65%", bet=counter["bet"], rounds=3000)
    assert -result.gap > 5 * result.stderr
    assert result.bets[:2] == (1, 12) and 0.1 < result.bets.sat_out < 0.5
    assert result.score == pytest.approx(1e6 * (result.ev / result.sd) ** 2)
    assert doubts_about(result) == []


@pytest.mark.parametrize("rules", ["classic", "simple 75%", "1D 90%"])
def test_the_view_before_a_bet_is_true_of_the_shoe_that_is_dealt(rules):
    views, rng = [], random.Random(1)

    def bet(view):
        views.append(view)
        return rng.choice([0, 2, 3])

    game = Blackjack(rules, seed=4)
    rounds = BotAtTable(basic, game.rules, 4, bet).play(150)
    last_bet = 0
    for view, played in zip(views, rounds, strict=True):
        before = game.view
        is_fresh = before.shuffle_due or not before.seats
        assert view.shuffle_due == is_fresh
        assert view.seen == view.shown and view.legal_actions == ()
        assert [(seat.bet, seat.net) for seat in view.seats] == [
            (last_bet, game.net) for _ in range(last_bet > 0)
        ]
        game.deal(played.bet or 1)
        assert view.seen == game.view.seen or game.deck._ran_out
        while not game.is_over:
            game.act(basic(game.view))
        last_bet = played.bet


def test_the_return_is_in_units_of_the_smallest_bet():
    ones, fives = (
        grade(basic, "classic", bet=bet, rounds=1000) for bet in (lambda _: 1, lambda _: 5.0)
    )
    assert (fives.ev, fives.stderr, fives.sd) == pytest.approx((ones.ev, ones.stderr, ones.sd))
    assert fives.bets == (5, 5, 5, 0, False)
    assert "shuffles after every round" in doubts_about(fives)[0]


def test_a_bot_that_sits_out_is_not_asked_to_play():
    with pytest.raises(BotError, match="sat out all 1,000 rounds"):
        grade(lambda _: 1 / 0, "classic", bet=lambda _: 0, rounds=1000)


def test_a_martingale_s_error_is_doubted():
    def martingale(view):
        return 2 * view.seats[0].bet if view.seats and view.seats[0].net < 0 else 1

    result = grade(basic, "classic 50%", bet=martingale, rounds=1000)
    assert result.bets.largest >= 64
    assert "A few of the bets" in doubts_about(result)[0]


@pytest.mark.parametrize("answer", [None, "5", 2.5, -1, True, False, float("nan"), [5], 4, 51])
def test_a_bad_bet_is_reported_with_the_line_that_gave_it(answer):
    def bet(view):
        if view.seen:
            return answer
        return np.int64(5)

    line = bet.__code__.co_firstlineno + 2
    message = rf"test_bets.py, line {line}: Asked for a bet after \d+ cards, .* 5 to 50, or 0"
    with pytest.raises(BotError, match=message):
        grade(basic, bet=bet, limits=(5, 50))


def test_bad_arguments():
    with pytest.raises(BotError, match=r"line \d+: Asked for a bet on a fresh shoe, .* no upcard"):
        grade(basic, bet=lambda view: view.upcard.points)
    with pytest.raises(BotError, match="from a view to whole chips, not 10"):
        grade(basic, bet=10)
    with pytest.raises(BotError, match="chooses its bets"):
        grade(basic, limits="1-12")
    with pytest.raises(BetError, match="above the maximum"):
        grade(basic, bet=by_the_count, limits="12-1")


def test_the_command_needs_no_numba(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import sys\nassert 'numba' not in sys.modules\nsys.modules['numba'] = None\n"
        "def play(view):\n    return 'stand'\ndef bet(view):\n    return 2 if view.seen else 4\n"
    )
    bot = tmp_path / "bot.py"
    flags = "--rules", "simple 20%", "--rounds", "1k", "--limits", "2-4", "--json"
    data = json.loads(run("grade", f"{bot}:play", "--bet", f"{bot}:bet", *flags).stdout)
    assert (data["exact"], data["bets"]["smallest"], data["bets"]["largest"]) == (False, 2, 4)
    assert data["ev"] != data["played_ev"] and data["score"] is None


def test_the_limits_may_be_named_with_the_rules():
    def stands(view):
        return "decline" if "decline" in view.legal_actions else "stand"

    with pytest.raises(BotError, match="from 25 to 500"):
        grade(stands, "2D $25-$500", bet=lambda _: 10, rounds=1000)
