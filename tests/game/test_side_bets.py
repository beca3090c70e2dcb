"""Side bets: settled in the round, priced exactly, and read as people write them."""

import random
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import load
from upcard import Action, Rules
from upcard.cards.lists import ONE_DECK, parse_cards
from upcard.errors import BetError, CardError
from upcard.game.round import Round
from upcard.game.side_bets import SIDE_BETS, SideWager
from upcard.reading.pay_tables import (
    read_pay_table,
    read_side_bet,
    read_side_bets,
    saved_side_bets,
    write_side_bet,
)
from upcard.solver.side_bets import odds_of
from upcard.words import chips


def dealt(name, cards, rules="6D"):
    cards = iter(parse_cards(cards))
    wager = SideWager(0, read_side_bet(name), 2)
    round = Round(Rules.parse(rules), [10], lambda: next(cards), side_bets=[wager])
    round.deal()
    return round


def stand_out(round):
    while not round.is_over:
        round.act(Action.DECLINE if Action.DECLINE in round.legal_actions() else Action.STAND)
    return round.seats[0]


def test_side_bets_are_priced_on_a_spanish_shoe():
    rules = Rules.parse("spanish-21")
    pairs = odds_of(read_side_bet("perfect-pairs"), rules)
    assert [line.chance for line in pairs.lines] == pytest.approx([5 / 287, 6 / 287, 12 / 287])
    # The usual table at six Spanish decks, whose edge is published as 3.06%.
    match = odds_of(read_side_bet("match-the-dealer", rules), rules)
    assert match.ev == pytest.approx(-0.0306, abs=5e-5)
    with pytest.raises(CardError, match="no 10s"):
        odds_of(read_side_bet("21+3"), rules, tuple(parse_cards("TH")))


@pytest.mark.parametrize("case", load("side-bets.json")["rows"], ids=lambda case: case["name"])
def test_the_odds_are_those_that_others_found(case):
    found = odds_of(read_pay_table(case["name"], case["pays"]), Rules.parse(case["rules"]))
    assert (found.ev, found.sd**2) == pytest.approx((case["ev"], case["variance"]), abs=1e-12)
    assert found.ev == pytest.approx(case.get("published", found.ev), abs=5e-5)
    assert sum(line.chance * (line.pays + 1) for line in found.lines) == pytest.approx(found.ev + 1)


@pytest.mark.parametrize("name", SIDE_BETS)
def test_a_small_shoe_dealt_in_every_order_gives_the_odds(name):
    left, rules = parse_cards("QH QH KH AH 7H 7H 7C"), Rules.parse("2D ENHC")
    seen = tuple((Counter(ONE_DECK * 2) - Counter(left)).elements())
    nets = [
        stand_out(dealt(name, [*order, *parse_cards("T T")], rules)).side_net / 2
        for order in permutations(left, 4)
    ]
    assert odds_of(read_side_bet(name), rules, seen).ev == float(sum(nets) / len(nets))


@pytest.mark.parametrize(
    ("name", "cards", "pays"),
    [
        ("perfect-pairs", "8H 5C 8D", 12),
        ("perfect-pairs", "KH 5C QH", -1),
        ("21+3", "QH AS KD", 10),
        ("21+3", "KH AS 2D", -1),
        ("21+3", "2H AH 3H", 40),
        ("lucky-ladies", "AH 5C 9D", 4),
        ("lucky-ladies", "QH 9C QH", 125),
        ("royal-match", "2S 5C 9S", Fraction(5, 2)),
        ("lucky-lucky", "AH AH 9H", 15),
        ("lucky-lucky", "AH TH 9C", 2),
        ("match-the-dealer", "7H 7H 7C", 15),
    ],
)
def test_a_side_bet_is_settled_before_the_hand_is_played(name, cards, pays):
    seat = dealt(name, cards + " 2C").seats[0]
    assert (seat.side_net, seat.staked, seat.net) == (2 * pays, 10 - 2 * pays, 0)


@pytest.mark.parametrize(("second", "pays"), [("AS", 1000), ("9S", 125)])
def test_two_queens_of_hearts_wait_for_the_dealers_second_card(second, pays):
    round = dealt("lucky-ladies", f"QH KC QH 5D {second}", "6D ENHC")
    assert (round.seats[0].side_net, round.seats[0].staked) == (0, 12)
    round.act(Action.HIT)
    assert (round.is_over, len(round.dealer), round.seats[0].net) == (True, 2, 2 * pays - 10)


def test_a_line_that_one_deck_cannot_make_keeps_its_place():
    one_deck = Rules.parse("1D")
    assert odds_of(read_side_bet("21+3"), one_deck).lines[0][1:] == (0, 100)
    mixes = odds_of(read_side_bet("match-the-dealer"), one_deck).lines
    assert [line.pays for line in mixes] == [22, 15, 8, 11, 4]


@pytest.mark.parametrize(
    ("text", "pays"),
    [
        ("Perfect Pairs", "25 12 6"),
        ("perfect-pairs:30/10/5", "30 10 5"),
        ("perfect_pairs: 25-12-5", "25 12 5"),
        ("perfect-pairs:25:1, 12:1, 6 to 1", "25 12 6"),
        ("royal match:25 5:2", "25 2.5"),
        ("lucky-ladies:1,000/200/25/10/4", "1000 200 25 10 4"),
        ("lucky-ladies:1,000,125,19,9,4", "1000 125 19 9 4"),
        ("21 plus 3:9,9,9,9,9", "9 9 9 9 9"),
        ("perfect-pairs:30-1, 10-1, 5-1", "30 10 5"),
        ("perfect-pairs:30/1 10/1 5/1", "30 10 5"),
        ("royal match:25–1; 5–2", "25 2.5"),
        ("royal match:10-1", "10 1"),
        ("lucky-ladies:1,000-1,125-1,19-1,9-1,4-1", "1000 125 19 9 4"),
        ("21+3:9:1", "9 9 9 9 9"),
        ("21+3: 9 to 1", "9 9 9 9 9"),
        ("21+3:9-1", "9 9 9 9 9"),
        ("21+3:20/30/20/10/5", "20 30 20 10 5"),
        ("perfect-pairs:0/12/6", "0 12 6"),
    ],
)
def test_pay_tables_as_people_write_them(text, pays):
    assert read_side_bet(text).pays == tuple(map(Fraction, pays.split()))


@pytest.mark.parametrize(
    "pays",
    [
        "25 12", "25 12 6 3", "25 x 6", "25 -12 6", "-25 12 6", "", "1e9 1 1", "25", "30-10",
        "25:1,", "25/2", "30-1, 10-1",
    ],
)  # fmt: skip
def test_a_bad_pay_table_is_refused_by_naming_its_lines(pays):
    with pytest.raises(BetError, match="same rank and suit; same rank and colour; same rank"):
        read_pay_table("perfect-pairs", pays)


@pytest.mark.parametrize("pays", ["6 12 25", "5-1, 10-1, 30-1", "25 6 12", "6/12/0"])
def test_pays_typed_lowest_first_are_refused_by_naming_the_order(pays):
    with pytest.raises(BetError, match="highest first, for: same rank and suit; same rank and col"):
        read_side_bets([f"perfect-pairs:{pays}"])


def test_pays_that_were_saved_lowest_first_still_open():
    (at_the_table,) = saved_side_bets(["perfect-pairs:6/12/25"])
    assert at_the_table.pays == read_pay_table("perfect-pairs", [6, 12, 25]).pays == (6, 12, 25)


@given(
    st.sampled_from(list(SIDE_BETS)), st.integers(0, 99), st.text("0123456789 ,./:-to", max_size=20)
)
def test_any_pay_table_reads_back_and_any_text_is_one_or_refused(name, seed, text):
    rng = random.Random(seed)
    pays = [Fraction(rng.randrange(10**6), 100) for _ in SIDE_BETS[name].usual_pays]
    pays.sort(reverse=True)
    assert read_side_bet(write_side_bet(read_pay_table(name, pays))).pays == tuple(pays)
    as_reported = ", ".join(f"{chips(pay)} to 1" for pay in pays)
    assert read_pay_table(name, as_reported).pays == tuple(pays)
    try:
        offer = read_pay_table(name, text)
    except BetError:
        return
    assert read_side_bet(write_side_bet(offer)) == offer
