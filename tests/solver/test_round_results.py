"""The chances of a round's results, against the solver and against the engine."""

import random
from collections import Counter
from dataclasses import replace
from math import sqrt

import numpy as np
import pytest

from tests.support import random_rules
from upcard import Card, Rules
from upcard.analysis import basic_strategy, chart_value, odds
from upcard.game.round import Round
from upcard.game.rules import Double
from upcard.game.view import view_of
from upcard.model.game import model_of
from upcard.model.hands import rank_of
from upcard.solver.results import TENTHS, RoundPlayer, SplitHands, round_results


def engine_results(rules, chart, spare, rounds, first=()):
    """Counts of results in tenths, for a bankroll of one bet and `spare` more."""
    rng, found = random.Random(spare), Counter()
    shoe = [Card(face, suit) for face in range(1, 14) for suit in range(4)] * rules.decks
    for card in first:
        shoe.remove(card)
    for _ in range(rounds):
        played = Round(rules, [1], iter([*first, *rng.sample(shoe, 24)]).__next__)
        played.deal()
        while not played.is_over:
            left = 1 + spare - played.seats[0].staked
            played.act(chart(view_of(played, (), left, False)), left)
        found[played.seats[0].net * TENTHS] += 1
    return found


def assert_alike(counts, chances):
    rounds = counts.total()
    assert all(chances.get(result) for result in counts)
    for result, chance in chances.items():
        assert abs(counts[result] - rounds * chance) < 4 * sqrt(rounds * chance) + 2, result


@pytest.mark.parametrize("seed", range(4))
def test_the_average_is_the_solvers_with_every_chip_and_with_none(seed):
    rules = random_rules(random.Random(seed))
    chart = basic_strategy(rules)
    results = round_results(rules, chart)
    assert results.chances.sum(axis=1) == pytest.approx(1, abs=1e-11)
    assert results.returns[-1] == pytest.approx(chart_value(chart, rules), abs=1e-11)
    assert results.doubt < 0.0005 / rules.decks


@pytest.mark.parametrize("table", ["1D LS", "6D ENHC OBO 6:5", "2D 5CC DAN"])
def test_no_spare_bet_is_a_table_without_doubles_or_splits(table):
    rules = Rules.parse(table)
    chart = basic_strategy(rules)
    bare = replace(rules, double=Double.NEVER, max_hands=1, double_after_split=False)
    assert round_results(rules, chart).returns[0] == pytest.approx(chart_value(chart, bare))


@pytest.mark.parametrize(("table", "spare"), [("6D ES", 0), ("6D ES", 1), ("1D ENHC OBO 6:5", 2)])
def test_rounds_are_the_engines_with_few_chips(table, spare):
    rules = Rules.parse(table)
    chart = basic_strategy(rules)
    results = round_results(rules, chart)
    chances = dict(zip(results.tenths, results.chances[spare], strict=True))
    assert_alike(engine_results(rules, chart, spare, 4000), chances)


@pytest.mark.parametrize("spare", [1, 2, 3, 7])
def test_split_hands_share_the_spare_bets_and_the_dealer(spare):
    rules, first = Rules.parse("6D"), [Card.parse(code) for code in ("3S", "6D", "3H")]
    chart = basic_strategy(rules)
    dealer = odds("3 3", "6", rules).dealer
    endings = [dealer[str(ending)] for ending in [*range(17, 22), "bust"]] + [0]
    player = RoundPlayer(model := model_of(rules), chart)
    results = SplitHands(player).results(model.holding([rank_of(3)] * 2), spare)[rank_of(6)]
    tenths = np.arange(-player.reach, player.reach + 1)
    chances = dict(zip(tenths, (endings @ results).round(14).clip(min=0), strict=True))
    assert_alike(engine_results(rules, chart, spare, 1500, first), chances)
