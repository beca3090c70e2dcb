"""The kernel against the engine, round by round, and its shuffle."""

import random
from collections import Counter
from dataclasses import fields, replace
from itertools import pairwise, permutations, product

import numpy as np
import pytest

from tests.simulation.support import CHART, checked, flat_game, play_both, random_game, tiny_shoe
from tests.support import random_rules
from upcard import Rules
from upcard.analysis import basic_strategy
from upcard.cards.lists import POINTS
from upcard.cards.suit import Suit
from upcard.player.chart import ROWS, Chart, Row
from upcard.player.counting import MAX_TAG, SYSTEMS, CountingSystem, DeckEstimate, Rounding
from upcard.player.spread import MAX_COUNT, TRUE_COUNTS
from upcard.simulation import simulate
from upcard.simulator.arrays import build_arrays
from upcard.simulator.chunks import Chunk, TableBatch
from upcard.simulator.layout import BOTTOM, EVEN
from upcard.simulator.run import game_of
from upcard.simulator.wonging import Wonging
from upcard.solver.indices import true_counts_of
from upcard.solver.playbooks import playbook

LARGEST_TAGS = CountingSystem.parse("12 12 12 12 12 12 -6 -6 -12 -12")


@pytest.mark.parametrize("seed", range(20))
def test_the_engine_plays_the_same_rounds(seed):
    rng = random.Random(seed)
    rules, others = random_rules(rng), rng.choice([0, 0, 0, 1, 2, 6])
    system = CountingSystem.parse(rng.choice([*SYSTEMS, LARGEST_TAGS]))
    counts = seed % 4 and rules.penetration and not rules.spanish_deck
    game, bot = random_game(rng, rules, others, system if counts else None)
    play_both(game, bot, 500 // (others + 1), seed)


@pytest.mark.parametrize(
    ("rules", "others"),
    [
        ("1D 90% ES RSA HSA", 6),
        ("1D 90% ENHC ES10 HIT21", 2),
        ("1D 90% NOPEEK TIES-LOSE", 1),
        ("1D 90% DAN HSA", 2),
        ("1D 90% ENHC OBO LS DSA 5CC", 2),
        ("1D 90% PEEK-A OBO ES 6CC DAN", 2),
        ("simple 90%", 3),
    ],
)
def test_a_shoe_that_runs_out_goes_on_as_in_the_engine(rules, others):
    rng, system = random.Random(others), CountingSystem.parse("halves")
    game, bot = random_game(rng, Rules.parse(rules), others, system)
    assert play_both(game, bot, 1200 // (others + 1), seed=1).times_run_out >= 5


@pytest.mark.parametrize(
    ("rules", "others", "count"),
    [
        ("spanish-21", 0, None),
        ("spanish-21 1D 90% RDBL ENHC", 4, None),
        ("2D 21WINS BONUS DDR RDBL ES DAN", 1, "red-7"),
        ("2D ENHC OBO DDR RDBL 5CC", 0, "hi-lo"),
        ("free-bet", 0, "hi-lo"),
        ("free-bet 1D 90% ENHC ES DAN HSA DSA 6CC", 3, "ko"),
        ("2D SPANISH 21WINS FREE D10 NDAS", 1, None),
        ("2D PUSH22 21WINS BONUS DDR NOPEEK", 0, "zen"),
    ],
)
def test_other_games_are_played_as_in_the_engine(rules, others, count):
    system = count and CountingSystem.parse(count)
    game, bot = random_game(random.Random(others), Rules.parse(rules), others, system)
    play_both(game, bot, 1000 // (others + 1), seed=1)


def test_a_run_is_paid_by_its_suits_in_every_hand_of_a_split():
    def runs_first(cards):
        wanted = {(points, suit) for points in (6, 7, 8) for suit in (Suit.CLUBS, Suit.SPADES)}
        wanted |= {(7, Suit.HEARTS)}
        return np.argsort([card not in wanted for card in cards], kind="stable")

    def watch(view):
        for seat in view.seats:
            paid.update(
                (min(n, 2), it.state.suit) for n, it in enumerate(seat.hands) if it.state.run
            )

    hits = {row: "P" if row.kind == "pair" else "SH"[row.number < 17] for row in ROWS}
    chart, paid = Chart({row: code * 10 for row, code in hits.items()}), set()
    game = flat_game("spanish-21 8D 50%", chart, hands=(2,) * len(TRUE_COUNTS))
    play_both(game, chart, 800, 1, runs_first, watch)
    assert paid >= set(product(range(3), [None, Suit.CLUBS, Suit.SPADES]))


def test_free_splits_and_doubles_are_paid_in_every_hand():
    def pairs_first(cards):
        return np.argsort([card not in (4, 5, 7) for card in cards], kind="stable")

    def watch(view):
        stakes.update((hand.state.stake, hand.state.free) for hand in view.seats[0].hands)

    plain = {row: ["P" if row.kind == "pair" else "Dh" if row.number < 14 else "S"] for row in ROWS}
    chart, stakes = Chart({row: code * 10 for row, code in plain.items()}), set()
    play_both(flat_game("free-bet 8D 20%", chart), chart, 200, 1, pairs_first, watch)
    assert stakes == {(1, 0), (1, 1), (2, 0), (2, 1), (2, 2)}


@pytest.mark.parametrize(("dealers", "won"), [((10, 6, 10), 32), ((10, 10), -32)])
def test_a_seat_wins_or_loses_32_bets(dealers, won):
    def twos_and_the_dealers(cards):
        """Four hands of twos, which each double three times."""
        wanted = [2, dealers[0], 2, dealers[1], *[2] * 18, *dealers[2:]]
        rest = list(range(len(cards)))
        first = [rest.pop([cards[at] for at in rest].index(points)) for points in wanted]
        return first + rest

    doubled = {Row("hard", total, part="doubled"): ["Ds"] * 10 for total in (6, 8)}
    chart = Chart({row: ["P" if row.kind == "pair" else "Ds"] * 10 for row in ROWS} | doubled)
    nets = []
    game = flat_game("8D RDBL", chart)
    play_both(game, chart, 2, 1, twos_and_the_dealers, lambda view: nets.append(view.seats[0].net))
    assert nets[-1] == won


@pytest.mark.parametrize("rounding", Rounding)
@pytest.mark.parametrize("estimate", DeckEstimate)
def test_decks_are_judged_and_counts_rounded_as_the_coach_does(estimate, rounding):
    rng = random.Random(f"{estimate} {rounding}")
    system = CountingSystem.parse(rng.choice(["hi-lo", "halves", "zen"]))
    judging = {"deck_estimate": estimate, "rounding": rounding}
    game, bot = random_game(rng, Rules.parse("2D 90%"), 1, system, **judging)
    play_both(game, bot, 120, seed=1)


@pytest.mark.parametrize(
    ("rules", "others", "count", "two_from", "wonging"),
    [
        ("2D", 0, "ko", None, Wonging()),
        ("1D 90% ES", 4, "red-7", None, Wonging()),
        ("2D ENHC", 0, "red-7", None, Wonging()),
        ("2D", 1, "-2 1 1 1 2 1 0.5 0 0 -1.5 from 7", None, Wonging()),
        ("6D ES RSA HSA", 0, "hi-lo", 0, Wonging()),
        ("1D 90% ENHC OBO LS 5CC", 5, "halves", 1, Wonging()),
        ("4D CSM DAN DSA", 2, None, -MAX_COUNT, Wonging()),
        ("2D", 0, "hi-lo", None, Wonging(enter=2)),
        ("2D", 1, "hi-lo", None, Wonging(leave=-1)),
        ("2D", 0, "ko", -2, Wonging(enter=-1, leave=-3)),
        ("1D 90%", 4, "red-7", 1, Wonging(enter=-1, leave=-1)),
    ],
)
def test_running_counts_two_hands_entering_and_leaving(rules, others, count, two_from, wonging):
    system = count and CountingSystem.parse(count)
    game, bot = random_game(random.Random(others), Rules.parse(rules), others, system)
    hands = tuple(1 if two_from is None or count < two_from else 2 for count in TRUE_COUNTS)
    shoe = play_both(game._replace(hands=hands, wonging=wonging), bot, 400, seed=1)
    assert shoe.times_run_out or "90%" not in rules


@pytest.mark.parametrize("player", [{"count": "hi-lo"}, {"count": "ko", "plays": "i18"}])
def test_a_counter_plays_the_index_plays_that_the_coach_has(player):
    settings = checked("downtown", rounds=2, others=1, **player)
    play_both(game_of(settings), playbook(settings.rules, settings.player), 300, seed=2)


def test_index_plays_are_laid_over_the_players_own_chart():
    own = Chart(CHART.rows | {Row("hard", 20): ["H"] * 10})
    game = game_of(checked("downtown", rounds=2, count="hi-lo", chart=own, others=1))
    high = game.player[TRUE_COUNTS.index(8)]
    assert high.chart.code(Row("hard", 20), 6) == "H"
    assert (own.code(Row("hard", 12), 2), high.chart.code(Row("hard", 12), 2)) == ("H", "S")
    assert high.insures
    assert game.others == [basic_strategy("downtown")]


def test_without_indices_the_count_changes_no_play():
    run = {"rules": "downtown", "rounds": 50_000, "seed": 1}
    plain = simulate(**run).outcomes
    assert simulate(**run, count="hi-lo", plays="none").outcomes == plain
    assert simulate(**run, count="hi-lo").outcomes != plain


def test_every_index_of_every_system_is_within_the_counts_kept():
    widest = CountingSystem("", "", tuple(MAX_TAG * tag for tag in (0, *[1] * 6, -1, -1, -1)))
    assert true_counts_of(widest).stop <= MAX_COUNT


@pytest.mark.parametrize("habits", [False, True])
def test_tables_side_by_side_play_as_each_would_alone(habits):
    system = CountingSystem.parse("zen")
    game, _ = random_game(random.Random(1), Rules.parse("8D ES RSA"), 2, system)
    if habits:
        game = game._replace(hands=tuple(1 + c % 2 for c in TRUE_COUNTS), wonging=Wonging(1, -2))
    arrays = build_arrays(game)
    together, alone = TableBatch(arrays, Chunk(5, 0, 10**9)), TableBatch(arrays, Chunk(5, 0, 1))
    fresh = together.tables.copy()
    together.play(300 * len(fresh))
    for table in fresh:
        alone.tables[0] = table
        alone.play(300)
    assert len(fresh) > 1
    assert (together.results == alone.results).all()


def test_a_round_with_no_cards_left_at_all_is_void():
    batch = TableBatch(tiny_shoe([2, 3, 2, 3, 2]), Chunk(1, 0, 10))
    batch.play(10)
    assert batch.results[MAX_COUNT, EVEN] == batch.results.sum() == 10
    assert sorted(POINTS[card] for card in batch.tables[0]["shoe"][BOTTOM : BOTTOM + 5]) == [
        2,
        2,
        2,
        3,
        3,
    ]


def test_every_order_of_a_shoe_is_as_likely_whatever_the_order_before():
    # Most rounds leave one of these undealt, and the shuffle then puts back only the other four.
    batch = TableBatch(tiny_shoe([11, 10, 10, 9, 8]), Chunk(3, 0, 1))
    shoe = batch.tables[0]["shoe"][BOTTOM : BOTTOM + 5]
    orders = []
    for _ in range(60_000):
        batch.play(1)
        orders.append(shoe.tobytes())
    possible = {bytes(order) for order in permutations(orders[0])}
    seen = Counter(orders)
    assert set(seen) == possible
    assert all(abs(times - 1000) < 4 * 1000**0.5 for times in seen.values())
    for (one, other), times in Counter(pairwise(order[-1] for order in orders)).items():
        expected = 60_000 * orders[0].count(one) * orders[0].count(other) / 25
        assert abs(times - expected) < 4 * expected**0.5


EAGER = Chart(
    {
        row: ["P"] * 10
        if row.kind == "pair"
        else {9: ["Dh"] * 10, 13: ["Dh"] * 10, 16: ["Rh"] * 10, 21: ["H"] * 10}.get(
            row.number, CHART.rows[row]
        )
        for row in ROWS
    }
    | {Row("hard", 11, part="doubled"): ["Ds"] * 10, Row("hard", 15, part="doubled"): ["Rs"] * 10}
)

CHANGES = {
    "decks": ("casino", 1),
    "hits_soft_17": ("casino", False),
    "natural_pays": ("casino", 1),
    "hole_card": ("casino", "NOPEEK"),
    "double": ("casino", "D10"),
    "double_after_split": ("casino", False),
    "max_hands": ("casino", 3),
    "resplit_aces": ("casino", True),
    "hit_split_aces": ("casino", True),
    "surrender": ("casino", "LS"),
    "insurance": ("downtown", False),
    "ties_lose": ("casino", True),
    "both_bust_push": ("classic", True),
    "hit_21": ("casino", True),
    "penetration": ("casino", 50),
    "original_bets_only": ("uk", True),
    "double_split_aces": ("casino", True),
    "charlie": ("casino", 5),
    "spanish_deck": ("casino", True),
    "twenty_one_wins": ("casino", True),
    "bonuses": ("spanish-21", False),
    "rescue": ("casino", True),
    "redouble": ("casino", True),
    "free_bets": ("casino", True),
    "push_22": ("casino", True),
}


@pytest.mark.parametrize("field", [field.name for field in fields(Rules)])
def test_every_rule_changes_the_result(field):
    preset, value = CHANGES[field]
    rules = Rules.parse(preset)
    # The same chart on both sides, so that only the rule differs. Only a counter ever insures.
    play = {"count": "hi-lo"} if field == "insurance" else {"chart": EAGER}
    before, after = (
        simulate(table, rounds=50_000, seed=1, **play)
        for table in (rules, replace(rules, **{field: value}))
    )
    assert before.ev != after.ev
