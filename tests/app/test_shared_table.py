"""The shared table, with no server and a clock that stands still."""

import json
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard import Blackjack
from upcard.errors import BetError, FileError, IllegalActionError, SettingError
from upcard.game.actions import Action
from upcard.learning.summary import Review
from upcard.reading.records import parse_record
from upcard.reading.tables import read_table
from upcard.room.evening import EveningFile
from upcard.room.guests import MAX_NAME, Match, name_for
from upcard.room.shared_table import EVENING_ENDS_AFTER, MAX_GUESTS, SharedTable
from upcard.routes.requests import json_of
from upcard.routes.shared_screen import common_of, own_of
from upcard.storage.database import Database

NOW = 1_800_000_000.0
# Ann has 16 and Bob 19, against a 7. The dealer will have 17.
TWO_HANDS = "TS 9D 7H 6D TD TC"


def opened(rules="casino", path=None, cards=(), seed=None, now=NOW, **parts):
    table = SharedTable(EveningFile(Database(path)), lambda: now, seed, cards)
    table.tell = lambda frames: common_of(table, frames)
    table.open(read_table(rules, **parts))
    return table


def seat(table, *names):
    return [table.join(name) for name in names]


def deal(table, bet=10):
    for guest in table.awaited:
        table.bet(guest, table.evening.turn, bet)


def play(table, *actions):
    for action in actions:
        table.act(table.in_turn, table.evening.turn, Action(action))


def records(table, guest):
    return [parse_record(line) for line in table.file.records_of(guest).splitlines()]


def screens(table):
    own = [own_of(table, guest, table.view) for guest in table.here]
    return json.loads(json_of([common_of(table, [])._replace(version=0, seconds=None), own]))


def test_all_bet_at_once_and_then_play_in_turn_with_their_own_chips():
    table = opened(cards=TWO_HANDS)
    ann, bob = seat(table, "Ann", "Bob")
    turn = table.evening.turn
    table.bet(bob, turn, 50)
    assert table.is_over and table.awaited == [ann]
    table.bet(ann, turn, 20)
    with pytest.raises(IllegalActionError, match="not your turn"):
        table.act(bob, table.evening.turn, Action.STAND)
    assert common_of(table, []).waiting == "Ann’s turn"
    assert not own_of(table, bob, table.view).buttons
    play(table, "stand", "stand")
    assert (ann.chips, bob.chips) == (980, 1050)
    assert own_of(table, bob, table.view).message == "You win, 19 to 17"
    rows = [(row.name, row.standing, row.cost_share[-8:]) for row in common_of(table, []).rows]
    assert rows == [("Bob", "1,050", "mistakes"), ("Ann", "980", " of bets")]


def test_a_repeated_or_late_request_changes_nothing():
    table = opened(cards="2S 7H 3D TC 2D")
    (ann,) = seat(table, "Ann")
    before = table.evening.turn
    table.bet(ann, before, 10)
    asked = table.evening.turn
    table.act(ann, asked, Action.HIT)
    shown = screens(table)
    for late in (
        lambda: table.act(ann, asked, Action.HIT),
        lambda: table.bet(ann, before, 10),
        lambda: table.take_back(ann, before),
        lambda: table.time_out(asked),
    ):
        with pytest.raises(IllegalActionError, match="Too late"):
            late()
    assert screens(table) == shown


def test_bets_keep_to_the_limits_and_to_the_guests_own_chips():
    table = opened(limits="5-1000", side_bets=["21+3"], cards="8S 8C 6H 8D 8H TC")
    ann, bob = seat(table, "Ann", "Bob")
    for bet, stakes, why in ((4, [], "minimum"), (999, [2], "cannot cover"), (5, [1, 1], "1 side")):
        with pytest.raises(BetError, match=why):
            table.bet(ann, table.evening.turn, bet, stakes)
    table.bet(ann, table.evening.turn, 600)
    table.bet(bob, table.evening.turn, 500)
    with pytest.raises(IllegalActionError, match="cannot cover"):
        play(table, "split")
    play(table, "stand", "split")
    assert own_of(table, bob, table.view).standing == "0 chips"


def test_seven_play_and_later_guests_watch_until_a_seat_is_free():
    table = opened(others=3)
    guests = seat(table, *"ABCD")
    assert table.computers == 3
    guests += seat(table, *"EFGHI")
    assert (table.seated, table.computers) == (guests[:7], 0)
    with pytest.raises(IllegalActionError, match="no seat"):
        table.bet(guests[7], table.evening.turn, 10)
    table.want_seat(guests[0], False)
    table.want_seat(guests[0], True)
    table.remove(guests[1].number)
    assert table.seated == guests[2:]


def test_newcomers_are_refused_at_a_closed_or_full_table():
    table = opened()
    (ann,) = seat(table, "Ann")
    table.set_door(True)
    assert table.join("Anne", ann) is ann and ann.name == "Ann"
    table.remove(ann.number)
    for known in (None, ann):
        with pytest.raises(IllegalActionError, match="closed"):
            table.join("Ann", known)
    table.set_door(False)
    seat(table, *["Bo"] * MAX_GUESTS)
    with pytest.raises(IllegalActionError, match=f"takes {MAX_GUESTS} guests"):
        table.join("Late")


def test_an_absent_player_stands_and_sits_out_until_they_are_back():
    table = opened(cards="TS 9D AH 6D TD 6C")
    ann, bob = seat(table, "Ann", "Bob")
    assert table.deadline is None
    deal(table)
    assert NOW + 30 <= table.deadline < NOW + 35
    table.time_out(table.evening.turn)
    play(table, "decline", "stand")
    assert records(table, ann)[0].actions == ("decline", "decline", "stand", "stand")
    assert table.awaited == [bob] and table.deadline is None
    table.sit_out(ann, False)
    table.bet(bob, table.evening.turn, 10)
    assert table.deadline == NOW + 30 and common_of(table, []).waiting == "Waiting for Ann"
    table.time_out(table.evening.turn)
    assert table.dealt == [bob] and ann.sits_out and ann in table.seated


def test_a_stand_that_nobody_chose_is_no_mistake_and_wins_no_prize(tmp_path):
    table = opened(path=tmp_path / "f", cards="5S 9D 7H 6D TD TC")
    seat(table, "Ann", "Bob")
    table.evening.match = Match(1)
    deal(table)
    table.time_out(table.evening.turn)  # Ann has 11.
    table = opened(path=tmp_path / "f")
    play(table, "stand")
    ann, review = table.here[0], Review()
    review.add(*records(table, ann))
    assert (ann.chips, ann.score_at(table.rules).mistakes, review.mistakes_made) == (990, 0, 0)
    assert table.evening.match.best_played == ["Bob"]


def test_a_player_who_is_removed_in_mid_round_stands_and_is_paid():
    table = opened(cards=TWO_HANDS)
    ann, bob = seat(table, "Ann", "Bob")
    deal(table)
    table.remove(bob.number)
    (cy,) = seat(table, "Cy")
    assert own_of(table, cy, table.view).seat is None
    play(table, "stand")
    assert (bob.chips, len(records(table, bob)), table.seated) == (1010, 1, [ann, cy])
    assert table.join("Robert", bob).chips == 1010


def test_a_house_game_keeps_a_tally_for_each_person():
    table = opened("classic", cards=TWO_HANDS)
    ann, _ = seat(table, "Ann", "Bob")
    deal(table)
    play(table, "stand", "stand")
    standings = [row.standing for row in common_of(table, []).rows]
    assert standings == ["1–0–0", "0–1–0"]
    assert ann.chips == 1000 and records(table, ann)[0].bankroll is None


def test_a_match_starts_level_and_has_a_winner_by_chips_and_one_by_skill():
    table = opened(seed=1)
    ann, bob = seat(table, "Ann", "Bob")
    ann.chips = Fraction(5)
    table.start_match(1)
    assert ann.chips == 1000 and common_of(table, []).match.title == "Round 1 of 1"
    # Ann stands on 12 against a 7, and Bob on 19. The dealer busts.
    table._dealer = table._new_dealer("TS 9D 7H 2D TD 9C KS")
    table.bet(ann, table.evening.turn, 100)
    table.bet(bob, table.evening.turn, 10)
    table.change_table(read_table("classic"))
    play(table, "stand", "stand")
    assert common_of(table, []).match.winners == {"Best result": "Ann", "Best play": "Bob"}
    assert not table.rules.has_chips


def test_a_new_table_and_a_match_wait_until_the_round_has_been_shown():
    table, told = opened(cards="TS 7H 9D TC"), []
    (ann,) = seat(table, "Ann")
    deal(table)
    table.change_table(read_table("classic"))
    table.start_match(3)
    table.tell = lambda frames: told.append(common_of(table, frames))
    play(table, "stand")
    seen = [(it.table.title, it.now.scene.message, it.rows[0].standing) for it in told]
    assert seen == [("Casino", "The dealer has 17", "1,010"), ("Classic", "", "0–0–0")]
    assert table.match.rounds == 3 and len(records(table, ann)) == 1


def test_a_match_ends_when_all_are_out_of_chips_and_only_then_can_they_buy_in():
    table = opened()
    ann, bob = seat(table, "Ann", "Bob")
    table.start_match(10)
    ann.chips = Fraction(0)
    assert table.awaited == [bob]
    with pytest.raises(BetError, match="during a match"):
        table.buy_in_again(ann)
    table._dealer = table._new_dealer("TS 7H 6D TC")
    deal(table, 1000)
    play(table, "stand")
    assert table.match is None
    table.buy_in_again(bob)
    assert (bob.chips, bob.score_at(table.rules).net) == (1000, -1000)


def test_a_seed_deals_as_it_does_to_one_player():
    table, game = opened("6D CSM", seed=5), Blackjack("6D CSM", seed=5)
    seat(table, "Ann")
    for _ in range(3):
        deal(table)
        game.deal(10)
        assert table.view.hand.cards == game.view.hand.cards
        while not game.is_over:
            action = "decline" if "decline" in game.view.legal_actions else "stand"
            game.act(action)
            play(table, action)


def test_a_change_is_on_the_disk_before_anybody_is_told(tmp_path):
    table, told = opened(path=tmp_path / "f", cards=TWO_HANDS), []

    def tell(_):
        told.append(screens(SharedTable(EveningFile(Database(tmp_path / "f")), table.clock)))
        assert told[-1] == screens(table)

    table.tell = tell
    seat(table, "Ann", "Bob")
    deal(table)
    play(table, "stand", "stand")
    assert len(told) == 6


def test_a_full_disk_is_announced_and_loses_nothing_once_it_has_room(tmp_path, monkeypatch):
    def refuse(*_):
        raise FileError(f"Cannot use {tmp_path}.")

    table = opened(path=tmp_path / "f", cards="TS 7H 9D TC")
    (ann,) = seat(table, "Ann")
    deal(table)
    with monkeypatch.context() as full:
        full.setattr("upcard.storage.database.write_game", refuse)
        play(table, "stand")
    notice = common_of(table, []).notice
    assert "cannot save" in notice and str(tmp_path) not in notice
    seat(table, "Bob")
    again = opened(path=tmp_path / "f")
    assert again.here[0].chips == 1010 and len(records(again, ann)) == 1


def test_next_week_the_seats_are_free_and_the_chips_are_kept(tmp_path):
    table = opened(path=tmp_path / "f", cards="TS 7H 9D TC")
    (ann,) = seat(table, "Ann")
    deal(table)
    table = opened("classic", path=tmp_path / "f", now=NOW + 2 * EVENING_ENDS_AFTER)
    assert table.in_turn.name == "Ann" and table.deadline is None and table.rules.has_chips
    play(table, "stand")
    table = opened(path=tmp_path / "f", now=NOW + 4 * EVENING_ENDS_AFTER)
    assert not table.here
    assert table.join("Ann", table.guest_with(ann.key)).chips == 1010


@pytest.mark.parametrize(
    "rules, parts",
    [
        ("classic", {}),
        ("casino", {"side_bets": ["21+3", "lucky-ladies"], "limits": "5-400"}),
        ("spanish-21", {}),
        ("free-bet", {}),
    ],
)
def test_an_untidy_evening_with_kills_keeps_every_chip_and_agrees_with_review(
    rules, parts, tmp_path
):
    rng, bought = Random(rules), {}
    table = opened(rules, tmp_path / "f", others=2, **parts)
    for _ in range(160):
        turn, luck = table.evening.turn, rng.random()
        if luck < 0.08 or not table.seated:
            bought[table.join(rng.choice("ABC")).number] = 1000
        elif luck < 0.1:
            table.remove(rng.choice(table.here).number)
        elif luck < 0.16:
            shown = screens(table)
            table = opened(rules, tmp_path / "f", others=2, **parts)
            assert screens(table) == shown
        elif luck < 0.2 and table.deadline:
            table.time_out(turn)
        elif guest := table.in_turn:
            table.act(guest, turn, rng.choice(table.view.legal_actions))
        elif table.is_broke(guest := rng.choice(table.awaited or table.seated)):
            table.buy_in_again(guest)
            bought[guest.number] += 1000
        else:
            bet = min(rng.choice([5, 25, 400]), int(guest.chips))
            stakes = [rng.choice([0, 1]) * (guest.chips > 402) for _ in parts.get("side_bets", ())]
            table.bet(guest, turn, bet, stakes)
    for guest in table.evening.guests:
        review, score = Review(), guest.score_at(table.rules)
        for record in records(table, guest):
            review.add(record)
        assert (review.rounds, review.ledger.net) == (score.rounds, score.net)
        assert (review.mistakes_made, review.ledger.cost) == (
            score.mistakes,
            pytest.approx(score.cost),
        )
        assert guest.chips == bought[guest.number] + score.net * table.rules.has_chips >= 0
    assert sum(guest.score_at(table.rules).mistakes for guest in table.evening.guests) > 5


@pytest.mark.parametrize(
    "typed, shown",
    [
        ("  Mary \t Jane\n", "Mary Jane"),
        ("ANN", "ANN 3"),
        ("\uff21nn\u200b", "\uff21nn 3"),
        ("Zoe\u0308", "Zoë 2"),
        ("\u202eboB", "boB"),
        ("dealer", "dealer 2"),
        ("<b>Al</b>", "<b>Al</b>"),
        ("👩\u200d🚀", "👩\u200d🚀"),
    ],
)
def test_names_are_tidied_and_told_apart(typed, shown):
    assert name_for(typed, ["Ann", "Ann 2", "Zoë"]) == shown


@given(st.text(max_size=MAX_NAME + 2))
def test_any_name_is_refused_or_can_be_seen_and_differs_from_its_twin(typed):
    try:
        first = name_for(typed, [])
    except SettingError:
        return
    assert first.strip() == first != name_for(typed, [first])
    assert first.replace("\u200c", "").replace("\u200d", "").isprintable()
