"""A counter's bets: at the table, in a review and in a drill."""

import json
import re
from contextlib import closing
from math import floor

import pytest

from tests.support import run, saved_session
from upcard.errors import BetError, SettingError
from upcard.learning.drill_questions import Kind
from upcard.learning.summary import Review
from upcard.reading.players import read_player
from upcard.reading.records import parse_record
from upcard.report import text_of
from upcard.room.coaching import BetCoach, read_placed, sit_out
from upcard.room.purse import Coaching
from upcard.room.session import Session
from upcard.steps import finish
from upcard.storage.store import Store
from upcard.table import Table
from upcard.uses.drill import start_drill
from upcard.uses.review import report as report_of
from upcard.uses.review import review_saved

TWO_HANDS = "<0:out, 0:10, 1:2x40"


def counter(session, spread=TWO_HANDS, quiz=False):
    session.set_coach(Coaching.WARN, "hi-lo", quiz, json.dumps({"spread": spread}))
    return session


def play_out(session):
    while not session.table.is_over:
        session.act("stand" if "stand" in session.table.view.legal_actions else "decline")


def at_a_high_count(spread=TWO_HANDS, quiz=False, **options):
    """After watching low cards go by."""
    session = counter(Session("6D", cards="2 3 " * 24, **options), spread, quiz)
    while session.player.count(session.table.view).value < 1:
        finish(sit_out(session))
    return session


def hint(session):
    return finish(BetCoach.before_deal(session).hint())


def test_a_round_sat_out_is_counted_and_saved_and_moves_no_chips():
    with closing(counter(saved_session("6D", computers=2))) as session:
        for _ in range(3):
            finish(sit_out(session))
        view = session.table.view
    with closing(saved_session()) as again:
        assert again.table.view.shown == view.shown and len(view.shown) >= 24
        assert again.scene().message == "You sat this round out"
        assert (again.table.bankroll, again.purse.tallies) == (1000, {})
        review = finish(review_saved(again.store, everything=True))
        assert (review.rounds, review.bets.sat_out, review.decisions) == (3, 3, 0)
        assert (review.chips.net, review.chips.wagered) == (0, 0)
        again.deal(10)
        play_out(again)
        assert again.table.bankroll == 1000 + again.table.view.seats[1].net


def test_the_stand_in_plays_by_the_players_count():
    session = counter(Session("6D", cards="5 T 6 7 5  T T 6 7 4"))
    finish(sit_out(session))
    finish(sit_out(session))  # 16 against a ten, which basic strategy would hit.
    assert [hand.hand.value for hand in session.table.view.seats[0].hands] == [16]


def test_only_a_counter_may_sit_out_and_only_a_spread_adds_a_hand():
    with pytest.raises(BetError, match="Only a player who counts"):
        finish(sit_out(Session("6D")))
    with pytest.raises(BetError, match="has 1 seat"):
        counter(Session("6D"), "1-8").deal([8, 8])


def test_two_hands_for_one_round_are_resumed():
    with closing(counter(saved_session("6D", computers=2))) as session:
        session.deal(read_placed(session, "2x8"))
        scene = session.scene()
    with closing(saved_session()) as again:
        assert again.scene() == scene
        assert [seat.computer for seat in scene.seats] == [True, False, False, True]
        play_out(again)
        assert again.table.bankroll == 1000 + sum(it.net for it in again.table.view.seats[1:3])
        again.deal()
        assert [seat.bet for seat in again.table.view.seats] == [10, 8, 10]


@pytest.mark.parametrize(
    ("spread", "options", "bet", "is_cut"),
    [
        (TWO_HANDS, {}, "2 hands of 40", False),
        (TWO_HANDS, {"limits": "5-25"}, "2 hands of 25", True),
        (TWO_HANDS, {"limits": "50-99"}, "2 hands of 50", True),
        (TWO_HANDS, {"bankroll": 55}, "2 hands of 27", True),
        (TWO_HANDS, {"bankroll": 35, "limits": "20-99"}, "35", True),
        (TWO_HANDS, {"computers": 6}, "40", True),
        ("0:10, 1:40", {"seats": 3}, "3 hands of 40", False),
    ],
)
def test_the_right_bet_is_the_nearest_that_can_be_placed(spread, options, bet, is_cut):
    session = at_a_high_count(spread, **options)
    advice, count = hint(session), session.player.count(session.table.view).value
    assert advice.headline == f"At a true count of +{count}: bet {bet}."
    assert bool(advice.note) == is_cut


def test_a_hidden_count_stays_hidden():
    session = at_a_high_count(quiz=True)
    assert hint(session) == ("By the count: bet 2 hands of 40.", "", "", False)
    warning = finish(BetCoach.before_deal(session, []).warning())
    assert warning[:2] == ("Sitting out is off your spread. By the count: bet 2 hands of 40.", "")


def review_of(*rounds, spread="0:10, 3:40"):
    review = Review()
    for seen, keys in rounds:
        record = {"rules": "6D", "cards": "TS TH 9D 9C", "actions": "stand", "seen": seen}
        record |= {"count": "hi-lo", "player": {"spread": spread}} | keys
        review.add(parse_record(json.dumps(record)))
    return review


def test_wrong_bets_are_a_part_of_their_own():
    rich = "2 3 4 5 6 " * 5
    rounds = [
        ("", {"bets": [10]}),
        ("", {"bets": [50]}),
        (rich, {"bets": [100]}),
        (rich, {"bets": [10], "sat_out": True}),
        (rich, {"bets": [25], "limits": "5-25"}),
    ]
    review, unjudged = review_of(*rounds), review_of(*rounds, spread=None)
    off_the_top, at_plus_4 = (review_of((seen, {})).chips.expected for seen in ("", rich))
    assert off_the_top < 0 < at_plus_4
    assert (review.bets.judged, review.bets.wrong_bets, unjudged.bets.judged) == (5, 3, 0)
    assert review.chips.bet_worth == pytest.approx(40 * off_the_top + (60 - 40) * at_plus_4)
    assert review.chips.luck == pytest.approx(unjudged.chips.luck)
    assert Review.from_json(review.to_json()) == review

    report = report_of(review)
    rows = {text_of(name): [*map(text_of, rest)] for name, *rest in report.sections[0].rows}
    *parts, result = (float(amount.replace("−", "-")) for amount, _ in rows.values())
    assert sum(parts) == pytest.approx(result)
    assert f"+{60 * at_plus_4:.2f} of this was bought with more risk" in rows["Wrong bets"][1]
    over, out, _ = next(it.lines for it in report.sections if it.title == "Bets off your spread")
    assert over.startswith("True count +4: you bet 100.") and "at more risk" in over
    assert out.startswith("True count +4: you sat out.") and "holding back 40 costs" in out


def test_a_round_wrongly_sat_out_is_priced_for_every_seat():
    session = counter(Session("6D", seats=2, computers=1, seed=1), "10-80")
    finish(sit_out(session))
    review = Review()
    review.add(session.table.record())
    [wrong] = review.bets.wrong.values()
    assert (wrong.worst.right, wrong.worst.extra) == ((10, 10), -20)


def drill_of(count, spread):
    player = read_player(count, spread=spread)
    return finish(start_drill(Store(), Table(), Kind.BETS, player, seed=1))


def test_the_drill_asks_for_each_step_of_the_spread():
    drill, answers = drill_of("hi-lo", "<0:out, 0:10, 2:2x40"), set()
    for _ in range(40):
        given = re.match(r"Running count (\S+), decks left (\S+)\. ", drill.prompt.text)
        true = floor(int(given[1].replace("−", "-")) / float(given[2]))
        answers.add(answer := "out" if true < 0 else "10" if true < 2 else "2 x 40")
        assert drill.answer(answer).right
    assert len(answers) == 3 and not drill.answer("80").right
    with pytest.raises(SettingError, match="flat bet"):
        drill_of("hi-lo", "10")


def test_a_pipe_reads_bets_when_asked_to():
    flags = ["--count", "hi-lo", "--indices", "none", "--spread", "10-80", "--coach", "warn"]
    stdin = "?\nten\nout\nout\n10\nstand\n"
    done = run(
        "play", "--rules", "6D", "--cards", "T 9 9 8 " * 2, "--bet", "ask", *flags, stdin=stdin
    )
    said = [line.split(".")[0] for line in done.stdout.splitlines()]
    assert [line for line in said if line.startswith(("hint", "think", "verdict", "winner"))] == [
        "hint: At a true count of 0: bet 10",
        "think again: Sitting out is off your spread",
        "verdict: Sitting out is off your spread",
        "winner: none - You sat this round out",
        "verdict: Betting 10 is right",
        "verdict: Standing on 19 is right",
        "winner: player - You win, 19 to 17 (+10)",
    ]
    assert done.stderr.count("upcard: ") == 1 and "not 'ten'" in done.stderr


def test_the_drill_asks_only_for_bets_that_the_table_takes():
    def drill(limits):
        flags = ("--count", "hi-lo", "--spread", "10-80", "--rules", f"6D {limits}", "--seed", 1)
        return run("drill", "bets", *flags, stdin="1\n" * 20)

    said = drill("$25-$50").stdout
    assert set(re.findall(r"Wrong: bet (\d+)", said)) == {"25", "30", "50"}
    assert "Passed over" not in said
    assert "bets 100 at every count" in drill("$100-$500").stderr
