"""Taking the luck out: it averages zero, and the errors are as wide as `stderr` says."""

import random
from dataclasses import replace
from itertools import permutations
from math import sqrt

import numpy as np
import pytest

from tests.simulation.support import CHART, ScriptedShoe, cards_at, checked, random_chart
from tests.support import random_rules
from upcard import Blackjack, Rules
from upcard.analysis import basic_strategy, chart_value
from upcard.cards.lists import POINTS
from upcard.player.spread import TRUE_COUNTS
from upcard.simulation import Result, simulate
from upcard.simulator import kernel
from upcard.simulator.arrays import Game, Style, build_arrays
from upcard.simulator.chunks import Chunk, TableBatch
from upcard.simulator.layout import BOTTOM, GRAINS, LANES
from upcard.simulator.round_luck import RoundLuck
from upcard.simulator.run import game_of

SEEDS = 200


def many_runs(rules, rounds, **play):
    """What `simulate` gives for each seed, without filling the arrays anew for each."""
    settings = checked(rules, rounds=rounds, seed=0, **play)
    arrays, runs = build_arrays(game_of(settings)), []
    for seed in range(SEEDS):
        batch = TableBatch(arrays, Chunk(seed, 0, rounds))
        batch.play(rounds)
        runs.append(Result.of(settings, batch.close()))
    return runs


def assert_honest(estimates, truth, doubt=0):
    """The errors, each over its own `stderr`, must centre on 0 and have a deviation of 1."""
    means, stderrs = np.transpose(estimates)
    assert abs(means.mean() - truth) < 4 * sqrt(means.var() / SEEDS + doubt**2)
    assert abs(np.sqrt(np.mean(((means - truth) / stderrs) ** 2)) - 1) < 4 / sqrt(2 * SEEDS)


def overall(runs):
    return [(run.ev, run.stderr) for run in runs]


@pytest.mark.parametrize(
    ("rules", "play"),
    [
        ("6D S17 CSM", {}),
        ("1D H17 RSA HSA DSA ES CSM", {"others": 3}),
        ("2D ENHC D9 NDAS SP2 6:5 ES10 CSM", {"chart": CHART}),
        ("2D ENHC OBO LS DAN SP3 5CC CSM", {}),
        ("4D PEEK-A OBO D10 HIT21 6CC SP2 CSM", {"chart": random_chart(random.Random(1))}),
        ("8D NOPEEK LS TIES-LOSE 2:1 NSP 7CC CSM", {}),
        ("2D H17 LS CSM", {"spread": "2x1", "others": 1}),
        ("spanish-21 CSM", {}),
        ("spanish-21 2D S17 RDBL ENHC CSM", {"others": 1}),
        ("free-bet CSM", {}),
        ("free-bet 2D ENHC LS DAN HSA DSA CSM", {"spread": "2x1"}),
        ("classic", {}),
        ("simple", {}),
    ],
)
def test_errors_against_the_exact_value(rules, play):
    exact = chart_value(play.get("chart") or basic_strategy(rules), rules)
    runs = many_runs(rules, 2000, **play)
    assert_honest(overall(runs), exact * runs[0].settings.spread.hands_at(0))
    assert np.median([run.sd / sqrt(run.rounds) / run.stderr for run in runs]) > 10


@pytest.mark.parametrize(
    ("rules", "rounds", "play"),
    [
        ("6D S17", 10_000, {}),
        ("downtown", 8000, {"count": "hi-lo", "spread": "1-8"}),
        ("free-bet 2D", 8000, {"count": "hi-lo", "plays": "none", "spread": "1-8"}),
        ("1D 90%", 2000, {"count": "zen", "plays": "none", "spread": "1-4", "others": 4}),
    ],
)
def test_errors_against_a_long_run_with_a_cut_card(rules, rounds, play):
    long = simulate(rules, rounds=300 * rounds, seed=SEEDS, workers=1, **play)
    assert abs(long.ev - long.played_ev) < 4 * long.sd / sqrt(long.rounds)
    runs = many_runs(rules, rounds, **play)
    assert_honest(overall(runs), long.ev, long.stderr)
    assert all(run.ev != run.played_ev for run in runs)
    assert runs[3].ev == simulate(rules, rounds=rounds, seed=3, **play).ev
    if play:
        watching, high = long.with_spread("<1:out, 1:1, 3:5"), long.edge_at(range(2, 201))
        others = [replace(run, settings=watching.settings) for run in runs]
        assert_honest(overall(others), watching.ev, watching.stderr)
        assert_honest([run.edge_at(range(2, 201)) for run in runs], *high)


def test_errors_of_a_player_who_enters_leaves_and_takes_two_hands():
    play = {"count": "red-7", "plays": "none", "spread": "-1:1, 0:2x3", "enter": -2, "leave": -3}
    long = simulate("2D", rounds=2e6, seed=SEEDS, workers=1, **play)
    assert abs(long.ev - long.played_ev) < 4 * long.sd / sqrt(long.rounds)
    assert long.sd**2 / long.rounds / long.stderr**2 > 30
    assert_honest(overall(many_runs("2D", 6000, **play)), long.ev, long.stderr)


@pytest.mark.parametrize("rounds", [100, 4000, 4400])
def test_errors_of_runs_with_barely_enough_shoes_or_too_few(rounds):
    runs = many_runs("6D S17", rounds)
    assert_honest(overall(runs), -0.00426)  # Hoppe's figure.
    assert all((run.ev == run.played_ev) == (rounds < 4400) for run in runs)


def test_the_batches_get_the_rest_of_a_shoe_that_is_broken_off():
    settings = checked("1D", rounds=2, count="hi-lo", plays="none")
    batch = TableBatch(build_arrays(game_of(settings)), Chunk(1, 0, 2))
    batch.play(2)
    tally, (table,) = batch.close(), batch.tables
    assert table["dealt"] <= table["cut"]
    assert sum(rounds.results.sum() for rounds in tally.values()) == 2
    assert sum(rounds.rounds.sum() for rounds in tally.values()) > 4


@pytest.mark.parametrize(
    ("play", "least"), [({}, 500), ({"count": "hi-lo", "spread": "1-12", "plays": "none"}, 200)]
)
def test_little_of_the_variance_is_left(play, least):
    result = simulate("6D S17", rounds=1e6, seed=1, workers=1, **play)
    assert result.sd**2 / result.rounds / result.stderr**2 > least


def engine_round(game, bot, cards):
    """The cards that the round took, and the answers given."""
    shoe = game._table.shoe
    shoe.script.clear()
    shoe.script.extend(cards)
    game.deal()
    actions = []
    while not game.is_over:
        actions.append(bot(game.view))
        game.act(actions[-1])
    return game._table.round.cards, actions


def scripted(rules):
    game = Blackjack(rules)
    game._table.shoe = ScriptedShoe(rules)
    return game


@pytest.mark.parametrize(
    ("seed", "rules"), [*enumerate([*[None] * 8, "spanish-21 RDBL", "free-bet"])]
)
def test_the_kernel_and_plain_python_find_the_same_luck(seed, rules):
    rng = random.Random(seed)
    rules = Rules.parse(rules) if rules else random_rules(rng)
    rules = replace(rules, **{"decks": 1, "penetration": 90} if seed % 2 else {})
    chart = random_chart(rng)
    batch = TableBatch(
        build_arrays(Game(rules, [Style(chart)] * len(TRUE_COUNTS))), Chunk(seed, 0, 1)
    )
    (table,), luck, game = batch.tables, RoundLuck(rules, chart), scripted(rules)
    for _ in range(150):
        dealt, before = table["dealt"], batch.sums["won"][TRUE_COUNTS.index(0)].sum()
        batch.play(1)
        places = range(table["top"] - 1, BOTTOM - 1, -1)
        shoe = [POINTS[table["shoe"][place]] for place in places]
        left = shoe[: dealt - BOTTOM] if table["redealt"] else shoe
        cards, actions = engine_round(game, chart, cards_at(table, places))
        kernels = game.net - (batch.sums["won"][TRUE_COUNTS.index(0)].sum() - before) / GRAINS
        ours = luck.of([left.count(points) for points in POINTS], cards, actions)
        assert ours == pytest.approx(kernels, abs=1e-9)


@pytest.mark.parametrize(
    "rules", ["8D ES RSA CSM", "8D ENHC LS CSM", "8D ES DDR RDBL CSM", "free-bet CSM"]
)
def test_over_every_order_of_a_shoe_luck_is_zero_whatever_the_player_does(rules):
    def whimsical(view):
        return view.legal_actions[(view.upcard.points + len(view.shown)) % len(view.legal_actions)]

    rules, shoe = Rules.parse(rules), [11, 10, 10, 8, 8, 6]
    luck, game = RoundLuck(rules, CHART), scripted(rules)
    left = [shoe.count(points) for points in POINTS]
    lucks = [
        luck.of(left, *engine_round(game, whimsical, [*order, *[10] * 20]))
        for order in sorted(set(permutations(shoe)))
    ]
    assert np.std(lucks) > 0.3
    assert np.mean(lucks) == pytest.approx(0, abs=1e-12)


def test_uncompiled_the_vector_sums_do_not_overflow():
    left, worths = np.full(LANES, 100, np.int16), np.full(LANES, -4000, np.int16)
    kernel.subtract(left, np.ones(LANES, np.int16))
    assert kernel.dot(worths, left) == -4000 * 99 * LANES
