"""One decision: what is answered, what is refused, and that every way to ask agrees."""

import math
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.solver.support import CARDS, shoe_of
from tests.support import random_rules
from upcard import Action, Card, Hand, Rules
from upcard.analysis import Odds, expected_value, odds
from upcard.errors import CardError, RulesError, SettingError, ShoeError
from upcard.game.hand_state import state_of
from upcard.game.legal import allowed_actions
from upcard.solver.decision import odds_off_the_top
from upcard.solver.shoes import read_shoe

ONE_DECK = [4] * 9 + [16]

# For each rule: a table, what to change it to, and a hand whose odds that changes.
CHANGES = {
    "decks": ("casino", "1D", "T 6", "T"),
    "hits_soft_17": ("casino", "S17", "T 8", "6"),
    "natural_pays": ("casino", "6:5", "A T", "6"),
    "hole_card": ("casino", "ENHC", "6 5", "T"),
    "double": ("casino", "D10", "5 4", "5"),
    "double_after_split": ("casino", "NDAS", "4 4", "5"),
    "max_hands": ("casino", "SP3", "8 8", "6"),
    "resplit_aces": ("casino", "RSA", "A A", "6"),
    "hit_split_aces": ("casino", "HSA", "A A", "9"),
    "surrender": ("casino", "ES", "T 6", "A"),
    "insurance": ("casino", "NINS", "T 9", "A"),
    "ties_lose": ("casino", "TIES-LOSE", "T 8", "8"),
    "both_bust_push": ("classic", "BUST-PUSH", "T 6", "6"),
    "hit_21": ("casino", "HIT21", "A 5 5", "6"),
    "original_bets_only": ("uk", "OBO", "6 5", "T"),
    "double_split_aces": ("casino", "DSA", "A A", "6"),
    "charlie": ("casino", "6CC", "2 3 4 2", "9"),
    "spanish_deck": ("casino", "SPANISH", "K 6", "K"),
    "twenty_one_wins": ("casino", "21WINS", "T 6", "T"),
    "bonuses": ("casino 21WINS", "BONUS", "6 7", "9"),
    "rescue": ("casino", "DDR", "6 5", "T"),
    "redouble": ("casino", "RDBL", "5 4", "5"),
    "free_bets": ("casino", "FREE", "6 5", "T"),
    "push_22": ("casino", "PUSH22", "T 8", "6"),
}


def test_every_rule_but_the_cut_card_has_a_case():
    assert {*CHANGES, "penetration"} == {field.name for field in fields(Rules)}


@pytest.mark.parametrize("field", CHANGES)
def test_each_rule_changes_the_result(field):
    table, token, hand, upcard = CHANGES[field]
    before, after = Rules.parse(table), Rules.parse(f"{table} {token}")
    assert replace(before, **{field: getattr(after, field)}) == after != before
    assert odds(hand, upcard, before) != odds(hand, upcard, after)
    # Perfect play off the top neither insures nor draws to 21.
    difference = abs(expected_value(before) - expected_value(after))
    assert (difference > 1e-6) == (field not in ("insurance", "hit_21"))


def test_the_cut_card_changes_nothing():
    assert expected_value("CSM") == expected_value("90%")


def test_the_chance_of_a_natural_counts_the_cards_that_are_out():
    found = odds("9 7", "A", "1D ENHC")
    assert found.dealer["blackjack"] == pytest.approx(16 / 49)
    assert found.insurance == pytest.approx((3 * 16 / 49 - 1) / 2)
    assert odds("9 7", "A", "1D", seen="2 3 4").insurance == pytest.approx((3 * 16 / 46 - 1) / 2)


def test_a_natural_only_stands_and_is_paid():
    assert odds("A K", "A", "1D HIT21 6:5").values == {Action.STAND: pytest.approx(1.2)}
    assert odds("A K", "A", "1D ENHC").values[Action.STAND] == pytest.approx(1.5 * 34 / 49)
    assert odds("A K", "A", "ES").before_peek is None
    assert odds("A K", "6", hands=2).values[Action.STAND] < 1


def test_the_earlier_questions_are_answered_only_where_they_arise():
    asked = odds("T 6", "A", "ES")
    assert asked.before_peek < -0.5 and asked.insurance < 0
    assert Action.SURRENDER not in asked.values
    for found in (
        odds("T 2 4", "A", "ES"),
        odds("T 6", "A", "ES", hands=2),
        odds("T 6", "9", "ES"),
    ):
        assert (found.before_peek, found.insurance, found.split_once) == (None, None, None)


def test_a_resplit_may_make_only_the_hands_that_are_left():
    for hands, limit in ((2, "SP3"), (3, "SP2")):
        assert odds("8 8", "6", hands=hands).values == odds("8 8", "6", limit).values
    assert odds("8 8", "T", hands=4).best is Action.HIT
    assert odds("9 9", "6", hands=4).best is Action.STAND
    assert list(odds("A A", "6", "RSA", hands=2).values) == [Action.STAND, Action.SPLIT]


def test_seen_cards_come_out_of_the_shoe():
    smaller = [4, 4, 4, 4, 2, 4, 4, 4, 4, 15]
    assert odds("8 8", "T", "1D", seen="5 K 5") == odds("8 8", "10", shoe=smaller)


def test_cards_and_shoes_are_taken_in_any_form():
    usual = odds("A 7", "9", "1D")
    assert odds(Hand("7H AD"), Card(9, 2), Rules.parse("1D")) == usual
    assert odds(["A", "7"], "9c", shoe=np.array(ONE_DECK)) == usual
    assert odds("A,7", "9", shoe="4,4,4,4,4,4,4,4,4,16") == usual
    assert odds("T 6", Card(1, 0).reduced()) == odds("T 6", "A")


def test_standing_wins_a_tie():
    assert Odds({Action.HIT: -1 + 1e-15, Action.STAND: -1.0}, {}).best is Action.STAND


@pytest.mark.parametrize("seed", range(6))
def test_odds_off_the_top_are_the_odds_of_a_full_shoe(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    for _ in range(25):
        first, upcard = rng.choice(CARDS), rng.choice(CARDS)
        hand = Hand(
            [first, rng.choice([first, *CARDS[::3]]), *rng.sample(CARDS, rng.randint(0, 1))]
        )
        hands = rng.choice([1, rng.randint(1, rules.max_hands)])
        if hand.is_bust:
            continue
        quick, slow = (
            odds_off_the_top(rules, hand, upcard, state_of(hand, hands)),
            odds(hand, upcard, rules, hands=hands),
        )
        for field in fields(Odds):
            assert getattr(quick, field.name) == pytest.approx(getattr(slow, field.name), abs=1e-12)


def test_odds_off_the_top_refuse_what_the_decks_cannot_deal():
    with pytest.raises(ShoeError, match="5 aces"):
        odds_off_the_top(Rules.parse("classic"), Hand("A A A A"), Card.parse("A"))


def test_any_shoe_gets_sound_odds_or_a_refusal():
    rng, answered = random.Random(2), 0
    for _ in range(200):
        rules, most = random_rules(rng), rng.choice([1, 2, 4, 40])
        shoe = [rng.choice([0, rng.randint(0, most), most]) for _ in range(10)]
        first, second, upcard = rng.choices(range(10), k=3)
        dealt = [first, rng.choice([first, second]), upcard]
        shoe = [count + dealt.count(rank) for rank, count in enumerate(shoe)]
        hand = Hand([CARDS[rank] for rank in dealt[:2]])
        try:
            found = odds(hand, CARDS[upcard], rules, shoe=shoe)
        except ShoeError:
            continue
        answered += 1
        assert all(math.isfinite(value) and abs(value) <= 8 for value in found.values.values())
        assert min(found.dealer.values()) >= 0 and sum(found.dealer.values()) == pytest.approx(1)
        assert set(found.values) <= set(
            allowed_actions(rules, state_of(hand), CARDS[upcard].points)
        )
    assert 100 < answered < 200


def test_threads_get_the_same_answers():
    def solve(fives):
        shoe = [4, 4, 4, 4, fives, 4, 4, 4, 4, 16]
        return expected_value("SP3", shoe=shoe), odds("2 2", "7", "SP3", shoe=shoe)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, [0, 1, 2, 3] * 2)) == [solve(fives) for fives in range(4)] * 2


@pytest.mark.parametrize(
    ("asked", "error", "words"),
    [
        ({"hand": "T 6 9"}, ShoeError, "bust with 25"),
        ({"hand": "T"}, CardError, "at least two cards"),
        ({"hand": ""}, CardError, "at least two cards"),
        ({"hand": "T X"}, CardError, "not a card"),
        ({"hand": None}, CardError, "not None"),
        ({"upcard": "T 5"}, CardError, "not a card"),
        ({"upcard": 10}, CardError, "not a card"),
        ({"rules": "9D"}, RulesError, "1 to 8 decks"),
        ({"rules": "1D", "seen": "6 6 6 6"}, ShoeError, "5 sixes, but the shoe holds only 4"),
        ({"shoe": [4] * 9 + [0]}, ShoeError, "2 ten-values, but the shoe holds none"),
        ({"shoe": [-1, *ONE_DECK[1:]]}, ShoeError, "aces .* not -1"),
        ({"shoe": [4.5, *ONE_DECK[1:]]}, ShoeError, "whole number"),
        ({"shoe": [math.nan, *ONE_DECK[1:]]}, ShoeError, "whole number"),
        ({"shoe": [True, *ONE_DECK[1:]]}, ShoeError, "whole number"),
        ({"shoe": [10**5000, *ONE_DECK[1:]]}, ShoeError, "whole number"),
        ({"shoe": [32] * 9 + [129]}, ShoeError, "at most 8 decks"),
        ({"shoe": ONE_DECK[1:]}, ShoeError, "has 9"),
        ({"shoe": iter(int, 1)}, ShoeError, "has more"),
        ({"shoe": 6}, ShoeError, "ten counts"),
        ({"shoe": dict(enumerate(ONE_DECK))}, ShoeError, "ten counts"),
        ({"shoe": shoe_of(c2=2, c6=1, T=2)}, ShoeError, "2 cards left could run out"),
        ({"shoe": shoe_of(A=9, c6=1, T=2)}, ShoeError, "gives the dealer blackjack"),
        ({"hands": 0}, SettingError, "1 to 4"),
        ({"hands": 1.5}, SettingError, "1 to 4"),
        ({"hands": 3, "rules": "SP2"}, SettingError, "at most 2 hands"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_by_name(asked, error, words):
    with pytest.raises(error, match=words):
        odds(**{"hand": "T 6", "upcard": "T"} | asked)


def test_a_small_shoe_is_refused_only_for_what_could_use_it_up():
    shoe = shoe_of(c8=4, c9=1, T=4)
    assert odds("T 9", "T", shoe=shoe).values[Action.STAND] == pytest.approx(Fraction(4 - 2, 6))
    with pytest.raises(ShoeError, match="during this hand"):
        odds("8 8", "T", shoe=shoe)
    for small in (shoe, shoe_of(), shoe_of(T=3), shoe_of(A=15)):
        with pytest.raises(ShoeError, match="during a round"):
            expected_value(shoe=small)


@given(st.lists(st.integers(0, 41), min_size=10, max_size=10), st.sampled_from([" ", ",", ", "]))
def test_a_shoe_reads_back_from_its_text(counts, separator):
    assert read_shoe(separator.join(map(str, counts)), Rules()) == tuple(counts)


@given(
    st.text()
    | st.lists(st.text("-+.e0123456789²", max_size=3), min_size=9, max_size=11).map(" ".join)
)
def test_any_text_is_a_shoe_or_a_refusal(text):
    try:
        counts = read_shoe(text, Rules())
    except ShoeError as error:
        assert "\n" not in str(error)
    else:
        assert len(counts) == 10 and min(counts) >= 0 and sum(counts) <= 416
