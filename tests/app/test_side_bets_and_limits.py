"""Side bets and limits at the table: placed, kept, saved, replayed and put in words."""

import json
from contextlib import closing
from decimal import Decimal
from fractions import Fraction

import pytest

from tests.app.test_requests import ask
from tests.support import saved_session
from upcard.analysis import side_bet_odds
from upcard.errors import BetError, CardError, UpcardError
from upcard.learning.summary import Review
from upcard.reading.records import parse_record, parse_saved_record, write_record
from upcard.reading.round_rows import HEADER, write_row
from upcard.records import Replay
from upcard.report import text_of
from upcard.room.purse import Coaching
from upcard.room.session import Session
from upcard.room.table import SeatedTable
from upcard.routes.app_state import AppState
from upcard.text.account import result_line, spoken
from upcard.uses.review import report as report_of

PAIRS = {"seat": 0, "name": "perfect-pairs", "stake": 5}


def record(*side_bets, cards="8S TH 8D 9C"):
    data = {"rules": "6D", "bets": [10], "cards": cards, "actions": "stand"}
    return parse_record(json.dumps(data | {"side_bets": side_bets}))


def test_a_record_counts_its_side_bets_and_reads_back():
    mixed = record(PAIRS, {"name": "royal-match", "note": "ignored", "stake": 3, "pays": [25, 2.5]})
    assert Replay(mixed).finish().seats[0].net == -10 + 30 - 3
    assert parse_saved_record(write_record(mixed)) == mixed
    assert "side_bets" not in write_record(record())


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"seat": 1}, "'seat' is from 0 to 0"),
        ({"stake": 0}, "whole number of chips"),
        ({"name": "buster"}, "'buster' is not covered"),
        ({"pays": [25, 12]}, "same rank and colour"),
        ({"pays": 25}, "needs 3 pays"),
        ({"pay": [30, 10, 5]}, "has 'pay' and no 'pays'"),
    ],
)
def test_a_faulty_side_bet_is_named(change, fault):
    with pytest.raises(UpcardError, match=fault):
        record(PAIRS | change)


def test_a_spreadsheet_counts_the_stake_and_the_net_but_the_hand_gives_the_result():
    row = dict(zip(HEADER.split(","), write_row(1, record(PAIRS)).split(","), strict=True))
    assert (row["bet"], row["staked"], row["result"], row["net"]) == ("10", "15", "loss", "20")


def test_suits_are_needed_just_where_they_decide_the_bet():
    assert record(PAIRS, cards="8S T 8D 9").side_bets
    assert record(PAIRS, cards="8 T 9 9").side_bets
    with pytest.raises(UpcardError, match="suits"):
        record(PAIRS, cards="8S T 8 9")


def test_the_hand_is_lost_though_the_side_bet_wins_more():
    session = Session("6D", cards="8S TH 8D 9C", side_bets="perfect pairs")
    frames = session.deal(10, [[5]])
    assert "Perfect Pairs wins 30 (same rank)." in [spoken(frame, ()) for frame in frames]
    assert session.table.bankroll == 1020
    session.act("stand")
    scene = session.scene()
    assert result_line(scene) == "The dealer wins, 19 to 16; Perfect Pairs wins 30 (+20)"
    assert scene.winner == "dealer"
    assert session.purse.tally(session.rules) == ["0 wins", "1 loss", "0 draws"]
    assert session.purse.bankroll == 1020


def test_a_waiting_side_bet_is_resumed_with_its_round():
    with closing(saved_session("6D", side_bets="lucky-ladies", limits="25-100")) as first:
        first.table = SeatedTable(first.table.seating, first.purse.bankroll, cards="QH AS QH KD")
        first.deal(25, [[2]])
    with closing(saved_session()) as session:
        assert session.scene().seats[0].side_bets[0].words == "Lucky Ladies: 2 at stake"
        assert session.table.bankroll == 973
        session.act("decline")
        assert session.purse.bankroll == 1000 - 25 + 2000
        assert (session.bets, session.side_stakes) == ([25], [[2]])
        assert session.table.seating.limits == (25, 100)
        [(_, line)] = session.database.rounds()
        assert Replay(parse_saved_record(line)).finish().seats[0].net == 1975
    with closing(saved_session(side_bets="none", limits="none")) as session:
        assert (session.side_stakes, session.table.seating.limits.minimum) == ([], 1)


def test_limits_bind_first_bets_but_not_doubles_or_side_bets():
    session = Session("6D", cards="6 T 5 5 T 9 T T", computers=1, limits="25-50", side_bets="21+3")
    for bet, limit in ((24, "minimum is 25"), (51, "maximum is 50")):
        with pytest.raises(BetError, match=limit):
            session.deal(bet)
    assert session.bets == [25]
    session.deal(50, [[1]])
    session.act("double")
    assert [seat.hands[0].stake for seat in session.table.view.seats] == [100, 25]


def test_below_the_minimum_one_is_broke_and_a_buy_in_covers_it():
    session = Session(seats=2, limits="min 800", bankroll="$1,599.50")
    assert session.practice
    assert session.next_step == "Buy in for 2,000"
    session.go_on()
    assert (session.purse.bankroll, session.purse.winnings) == (Fraction("3599.5"), 0)
    assert session.bets == [800, 800]


def test_side_stakes_are_not_offered_again_when_the_chips_fall_short():
    session = Session("6D", cards="TS TH 8D 9C", side_bets="21+3", bankroll=27)
    with pytest.raises(BetError, match="cannot cover a bet of 28"):
        session.deal(10, [[18]])
    session.deal(10, [[5]])
    session.act("stand")
    assert (session.bets, session.side_stakes) == ([10], [[0]])


@pytest.mark.parametrize("options", [{"limits": "5-9"}, {"side_bets": "21+3"}, {"bankroll": 5}])
def test_what_needs_chips_is_refused_at_a_house_game_only_if_that_was_asked_for(options):
    assert Session(**options).rules.has_chips
    with pytest.raises(BetError, match="without chips"):
        Session("classic", **options)


def test_the_coach_prices_a_side_bet_once():
    session = Session("6D", cards="AS 9H KS 9C " * 2, side_bets="royal-match")
    session.set_coach(Coaching.HINT, None, False)
    app = AppState(session, launch=None)
    told = []
    for _ in range(2):
        _, state = ask(app, "POST", "deal", version=session.version, side_stakes=[["5"]])
        told.append((state["new_side_bets"], ask(app, "GET", "coach/side-bets")[1]))
    edge = f"{-side_bet_odds('royal-match', '6D').ev:.2%}"
    assert [due for due, _ in told] == [True, False]
    assert told[0][1]["headline"] == f"Royal Match. House edge: {edge}."
    assert "error" in told[1][1]


def test_a_change_of_rules_keeps_the_limits_where_there_are_chips():
    session = Session("6D", limits="5-50", side_bets="21+3")
    app = AppState(session, launch=None)
    for rules, placard, offers in (("strip", ["Min 5", "Max 50"], 1), ("classic", [], 0)):
        table = ask(app, "POST", "sit", version=session.version, rules=rules)[1]["table"]
        assert (table["placard"], len(table["side_bets"])) == (placard, offers)


def test_cards_seen_need_their_suits_and_must_be_in_the_decks():
    assert side_bet_odds("lucky ladies", "2D", seen="QH").lines[1].chance == 0
    for seen, fault in (("QH 5", "five needs a suit"), ("QH QH QH", "3 times")):
        with pytest.raises(CardError, match=fault):
            side_bet_odds("lucky ladies", "2D", seen=seen)


def test_a_review_shows_side_bets_as_a_part_of_their_own():
    review = Review()
    review.add(record(PAIRS, {"name": "royal-match", "stake": 3}))
    review.add(record())
    report = report_of(Review.from_json(review.to_json()))
    rows = [list(map(text_of, row)) for row in report.sections[0].rows]
    parts = {name: Decimal(amount.replace("−", "-")) for name, amount, _ in rows}
    cost = 5 * side_bet_odds("perfect-pairs").ev + 3 * side_bet_odds("royal-match").ev
    assert parts["Side bets"] == round(Decimal(cost), 2)
    assert parts.pop("Result") == sum(parts.values()) == -20 + 30 - 3
    assert float(parts["Luck"]) == pytest.approx(review.chips.luck, abs=0.02)
    assert rows[2][2].endswith("of 8 staked; with luck, +27")
