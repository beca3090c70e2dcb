import json
import random

import pytest

from tests.support import load, random_rules
from upcard import Action, Blackjack, Rules
from upcard.analysis import basic_strategy, odds
from upcard.learning.judge import in_this_shoe, judge
from upcard.learning.summary import Review
from upcard.player.player import BASIC
from upcard.reading.players import read_player
from upcard.reading.records import parse_record
from upcard.records import Replay
from upcard.room.purse import Coaching
from upcard.room.session import Session
from upcard.text import advice

HI_LO = read_player("hi-lo")


def hint(view, player=BASIC):
    return advice.hint(judge(view, None, player))


def verdict(view, action, player=BASIC):
    return advice.verdict(judge(view, action, player))


def view_after(rules, cards, actions="", bet=10, **more):
    """The view at the decision that follows these actions."""
    data = {"rules": rules, "cards": cards, "actions": actions, "bets": [bet]} | more
    replay = Replay(parse_record(json.dumps(data)))
    list(replay.decisions(to_the_end=False))
    return replay.view


def review_of(session):
    review = Review()
    for _, line in session.database.rounds():
        review.add(parse_record(line))
    return review


@pytest.mark.parametrize("seed", range(12))
def test_a_basic_strategy_player_is_never_flagged(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    session, chart = Session(rules, seats=rng.randint(1, 3), seed=seed), basic_strategy(rules)
    for turn in range(120):
        if session.is_broke:
            session.buy_in()
        # Now and then the bets leave too little to double, split or insure.
        most = max(1, session.purse.bankroll // session.table.seating.seats)
        session.deal(most if turn % 10 == 0 and most < 10**6 else 1)
        while not session.table.is_over:
            view = session.table.view
            if turn < 10:
                assert verdict(view, chart(view)).cost == 0
            session.act(chart(view))
    review = review_of(session)
    assert (review.ledger.cost, review.mistakes) == (0, {}) and sum(review.decided.values()) > 80


def test_every_move_at_any_table_gets_a_verdict():
    rng = random.Random(1)
    for seed in range(12):
        game = Blackjack(random_rules(rng), seats=7, seed=seed)
        for _ in range(2):
            game.deal(10)
            while not game.is_over:
                action = rng.choice(game.legal_actions)
                said = verdict(game.view, action)
                assert said.action in game.legal_actions and said.reason
                assert ("costs" in said.headline) == (said.cost > 0)
                game.act(action)


@pytest.mark.parametrize("rules", ["6D S17 DA2 DAS SP4", "2D H17 D9 DAS SP2"])
def test_known_mistakes_cost_what_the_reference_implies(rules):
    (case,) = (each for each in load("exact.json")["rule_sets"] if each["rules"] == rules)
    priced = 0
    for known in case["hands"]:
        first, second, *more = known["cards"].split()
        cards = " ".join([first, known["up"], second, "6", *more])
        actions = "decline " * (known["up"] == "A") + "hit " * len(more)
        view = view_after(rules, cards, actions, bet=25)
        book = hint(view).action
        for action in set(view.legal_actions) - {book, Action.SPLIT}:
            if book is not Action.SPLIT or "SP2" in rules or (first in "A8" and known["up"] == "6"):
                expected = 25 * max(0, known[book] - known[action])
                assert verdict(view, action).cost == pytest.approx(expected, abs=1e-8)
                priced += expected > 0
    assert priced >= len(case["hands"])


def test_splitting_tens_once_is_not_charged_as_splitting_them_again():
    once, always = (odds("T T", "6", f"6D S17 {limit}").values for limit in ("SP2", "SP4"))
    cost = verdict(view_after("6D S17", "T 6 K 9"), Action.SPLIT).cost
    assert cost == pytest.approx(10 * (once["stand"] - once["split"]))
    assert once["split"] > always["split"]


def test_insurance_and_early_surrender_are_priced():
    insured = verdict(view_after("1D", "9 A 7 5"), Action.INSURE)
    assert insured.cost == pytest.approx(10 * (0.5 - 1.5 * 16 / 49))
    declined = verdict(view_after("6D ES", "T A 6 5"), Action.DECLINE)
    assert declined.cost == pytest.approx(10 * (-0.5 - odds("T 6", "A", "6D ES").before_peek))


def test_what_the_exact_cards_favour_is_a_note_and_never_a_mistake():
    view = view_after(
        "6D S17", "T 4 2 9"
    )  # The chart stands on 12, but a ten and a two should hit.
    assert verdict(view, Action.HIT).cost == verdict(view, Action.STAND).cost == 0
    assert "These exact cards favour hitting" in verdict(view, Action.STAND).note


def test_the_shoe_is_a_note_unless_the_player_counts():
    view = view_after("6D S17", "T T 5 9", seen="2 3 4 5 6 " * 8)
    assert verdict(view, Action.HIT).cost == 0
    assert "left in the shoe favour standing" in verdict(view, Action.HIT).note
    values = odds("T 5", "T", "6D S17", seen="2 3 4 5 6 " * 8).values
    counted = verdict(view, Action.HIT, HI_LO)
    assert (
        counted.cost == pytest.approx(10 * (values["stand"] - values["hit"])) and counted.cost > 0
    )
    assert "true count of +7: stand" in counted.headline


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "play"),
    [
        ("6D S17 SP2", "9 6 9 T 9", "split", "stand"),
        ("6D S17 SP2", "8 6 8 T 8", "split", "stand"),
        ("6D S17 SP2", "8 T 8 9 8", "split", "hit"),
        ("6D S17", "A 4 3 9 4", "hit", "stand"),
        ("6D S17", "6 A 5 9", "decline", "hit"),
        ("6D H17", "6 A 5 9", "decline", "double"),
        ("6D S17", "A 2 7 9", "", "stand"),
        ("6D H17", "A 2 7 9", "", "double"),
        ("classic", "T 7 6 9", "", "hit"),
    ],
)
def test_hints_keep_to_what_is_legal_and_to_the_rules(rules, cards, actions, play):
    assert hint(view_after(rules, cards, actions)).action == play


def test_a_double_that_cannot_be_afforded_is_not_asked_for():
    assert hint(view_after("6D S17", "6 6 5 T", bankroll=10)).action == "hit"


def test_the_reason_comes_from_the_numbers():
    assert verdict(view_after("6D S17", "T 7 6 9"), Action.STAND).reason == (
        "A 7 busts the dealer only 26% of the time. "
        "Standing on 16 loses 48 chips in 100, hitting loses 41."
    )


@pytest.mark.parametrize(
    ("rules", "told"), [("NOPEEK LS", True), ("LS", False), ("NOPEEK ES", False)]
)
def test_the_reason_says_why_a_surrender_can_lose_more_than_half(rules, told):
    reason = hint(view_after(rules, "T T 6 9")).reason
    assert ("takes the whole bet even if you surrender" in reason) is told


def test_a_shoe_that_could_run_out_counts_the_discards_in():
    seen = "6 7 8 9 T J Q K " * 4 + "A A A 2 2 3 3 3 4 4 4 5 5 5"  # Three cards are unseen.
    view = view_after("1D 90%", "2 5 3 4", seen=seen)
    found = in_this_shoe(view)
    assert found.approximate and found.actions == pytest.approx(odds("2 3", "5", "1D").values)
    assert not in_this_shoe(view_after("1D", "2 5 3 4", seen="K K")).approximate


def test_a_counter_who_keeps_to_the_indices_is_never_flagged():
    session = Session("6D S17", computers=2, seed=5)
    session.set_coach(Coaching.OFF, "hi-lo", False)
    departures = 0
    for _ in range(150):
        session.deal(1)
        while not session.table.is_over:
            view = session.table.view
            play = hint(view, HI_LO).action
            departures += play != basic_strategy(Rules.parse("6D S17"))(view)
            session.act(play)
    assert departures and review_of(session).ledger.cost == 0
