import random
from fractions import Fraction

import pytest

from upcard import Action, Blackjack, Rules
from upcard.errors import BetError, CountError, IllegalActionError, SettingError
from upcard.reading.records import parse_record
from upcard.records import Replay
from upcard.room import coaching
from upcard.room.purse import Coaching
from upcard.room.session import Session
from upcard.room.table import Seating
from upcard.steps import finish
from upcard.table import Table
from upcard.text.scene import buttons_of, choices_of


def stand_out(session):
    while legal := session.table.view.legal_actions:
        session.act(Action.DECLINE if Action.DECLINE in legal else Action.STAND)


def records(session):
    return [parse_record(line) for _, line in session.database.rounds()]


def test_the_bet_after_a_double_is_the_first_bet_again():
    session = Session("6D S17", cards="6 6 5 T 9 T")
    session.deal(10)
    session.act("double")
    assert (session.bets, session.purse.bankroll) == ([10], 1020)


def test_a_buy_in_is_not_winnings():
    session = Session("6D S17", cards="T T 8 9")
    with pytest.raises(BetError, match="out of chips"):
        session.buy_in()
    session.deal(1000)
    session.act("stand")
    assert session.is_broke
    session.buy_in()
    player = session.purse
    assert (session.table.bankroll, player.bought, player.winnings) == (1000, 2000, -1000)


def test_the_repeated_bet_shrinks_to_what_is_left():
    session = Session("6D S17", cards="T T 8 9")
    session.deal(900)
    session.act("stand")
    assert session.bets == [100]


def test_the_house_games_keep_a_tally_and_leave_the_chips_alone():
    session = Session("classic", cards="T 9 Q 9  T 9 9 T")
    for _ in range(2):
        session.deal()
        session.act("stay")
    assert session.purse.tally(session.rules) == ["1 win", "0 losses", "1 draw"]
    assert session.purse.bankroll == 1000
    assert [choice.label for choice in buttons_of(session.table.view)] == ["Hit", "Stay"]


@pytest.mark.parametrize(("rules", "label"), [("3:2", "Even money"), ("6:5", "Insure")])
def test_insurance_is_called_even_money_only_where_it_is_that(rules, label):
    session = Session(rules, cards="A A K 9")
    session.deal(10)
    assert choices_of(session.table.view)[0].label == label


def test_a_seeded_session_deals_what_the_library_deals():
    session, game = Session("classic", seed=7), Blackjack("classic", seed=7)
    for _ in range(20):
        session.deal()
        game.deal()
        stand_out(session)
        game.stand()
        assert session.table.view.shown == game.view.shown


def test_the_table_does_not_change_in_a_round():
    session = Session("classic", seed=1)
    session.deal()
    with pytest.raises(IllegalActionError, match="Finish this round"):
        session.change_table(Seating(Table(Rules.parse("strip"))))


def test_at_most_seven_sit_down():
    with pytest.raises(SettingError, match="7 seats"):
        Session("casino", seats=4, computers=4)


def test_computers_play_their_own_seats_with_their_own_chips():
    session, rng = Session("strip", seats=2, computers=4, seed=3), random.Random(3)
    for _ in range(40):
        session.deal([5, 7])
        while not session.table.is_over:
            assert session.table.view.seat in (2, 3)
            session.act(rng.choice(session.table.view.legal_actions))
    net = Fraction(0)
    for record in records(session):
        assert (record.computers, record.bankroll) == ((0, 1, 4, 5), 1000 + net)
        net += sum(seat.net for seat in Replay(record).finish().seats[2:4])
    assert session.purse.winnings == net != 0


def test_records_carry_what_was_seen_since_the_shuffle():
    session = Session("2D 50%", seed=2)
    session.set_coach(Coaching.OFF, "Hi Lo", False)
    for _ in range(30):
        session.deal()
        stand_out(session)
    seen, shuffles = [], 0
    for record in records(session):
        if len(seen) >= 52:
            seen, shuffles = [], shuffles + 1
        assert (sorted(map(str, record.seen)), record.count) == (sorted(seen), "hi-lo")
        seen += map(str, record.cards)
    assert shuffles >= 2


def test_counting_is_refused_where_the_shoe_is_shuffled_every_round():
    with pytest.raises(CountError, match="nothing to count"):
        Session("classic", seed=1).set_coach(Coaching.OFF, "hi-lo", False)


def test_a_hidden_count_is_asked_for_now_and_then():
    session = Session("casino", seed=1)
    session.set_coach(Coaching.OFF, "hi-lo", True)
    for _ in range(5):
        assert not session.quiz_due
        session.deal()
        stand_out(session)
    view = session.table.view
    assert session.quiz_due and coaching.count_line(session, view) == ""
    running = sum((card.points <= 6) - (card.points >= 10) for card in view.shown)
    assert coaching.answer_quiz(session, str(running)).right
    assert not session.quiz_due


def test_a_round_is_judged_by_the_count_kept_at_its_deal_which_a_hint_may_hide():
    session = Session("6D S17", cards="T 7 6 T  T 7 6 T")
    session.deal()
    session.set_coach(Coaching.HINT, "hi-lo", True)
    assert finish(coaching.Coach.at(session).hint()).headline == "Basic strategy: hit."
    session.act("stand")
    session.deal()
    assert finish(coaching.Coach.at(session).hint()).headline == "By the count: hit."
    session.act("stand")
    assert [record.count for record in records(session)] == [None, "hi-lo"]
