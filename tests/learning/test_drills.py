import json
import random
import re
from datetime import UTC, datetime, timedelta

import pytest
from fsrs import Card as Memory

from tests.support import random_rules
from upcard import Action, Rules
from upcard.analysis import basic_strategy
from upcard.errors import UpcardError
from upcard.game.round import Phase
from upcard.game.rules import without_cut_card
from upcard.game.view import state_in
from upcard.learning.drill_questions import Kind, ask_decks_left
from upcard.learning.lessons import IndexLesson, StrategyLesson, can_be_dealt, deal_hand
from upcard.learning.schedule import Schedule
from upcard.player.chart import CODES, ROWS, UPCARDS, cell_name, row_of
from upcard.reading.players import read_player
from upcard.room.purse import Coaching
from upcard.room.session import Session
from upcard.solver.playbooks import playbook
from upcard.steps import finish
from upcard.storage.database import Database
from upcard.storage.store import Store
from upcard.table import Table
from upcard.text.drill_marks import mark_number
from upcard.uses.drill import start_drill, table_for
from upcard.uses.review import review_saved

HI_LO = read_player("hi-lo")
S17 = Rules.parse("6D S17")


def drill(kind, rules=S17, store=None):
    return finish(start_drill(store or Store(), Table(rules), kind, HI_LO, seed=1))


@pytest.mark.parametrize("seed", range(8))
def test_every_cell_can_be_dealt_for_real(seed):
    rng = random.Random(seed)
    rules = random_rules(rng) if seed else Rules.parse("ES")
    for row in ROWS:
        for upcard in UPCARDS:
            wanted = row._replace(cards=rng.randrange(2, rules.charlie or 5))
            if can_be_dealt(rules, wanted, upcard):
                view = deal_hand(rules, wanted, upcard, rng)
                dealt = row_of(state_in(view), Action.SPLIT in view.legal_actions)
                assert (dealt, len(view.hand), view.upcard.points) == (row, wanted.cards, upcard)
                assert view.phase is Phase.PLAYING


@pytest.mark.parametrize("rules", ["1D 5CC HIT21", "6D DAN ES 7CC"])
def test_a_charlie_tables_plays_by_number_of_cards_are_drilled(rules):
    lesson, chart = (
        StrategyLesson(Rules.parse(rules), Kind.ALL, basic_strategy(rules)),
        basic_strategy(rules),
    )
    own = [
        (row, upcard)
        for row in chart.rows
        for upcard in UPCARDS
        if chart.code(row, upcard) != chart.code(row.of_any_cards, upcard)
    ]
    assert len(own) > 30
    for row, upcard in own:
        question = lesson.ask(cell_name(row, upcard), random.Random(upcard))
        assert (len(question.view.hand), question.view.hand.value) == (row.cards, row.number)
        assert question.book is CODES[chart.code(row, upcard)][0]


def test_where_any_cards_may_double_the_drill_asks_that():
    lesson, rng = (
        StrategyLesson(Rules.parse("6D DAN"), Kind.HARD, basic_strategy("6D DAN")),
        random.Random(1),
    )
    asked = [lesson.ask("hard 11 v 6", rng) for _ in range(20)]
    assert {(len(it.view.hand), it.book) for it in asked} == {(n, "double") for n in (2, 3, 4)}


@pytest.mark.parametrize(
    ("rules", "kind"), [("6D ES", "all"), ("simple", "hard"), ("european", "soft"), ("1D", "pairs")]
)
def test_the_chart_is_always_right_and_the_hands_are_of_the_kind(rules, kind):
    chart, asking = basic_strategy(rules), drill(Kind(kind), Rules.parse(rules))
    for _ in range(60):
        hand = asking.prompt.view.hand
        assert {"all": True, "hard": not hand.is_soft, "soft": hand.is_soft}.get(kind, hand.is_pair)
        assert asking.answer(chart(asking.prompt.view)).right


def test_a_typo_is_not_an_answer():
    asking = drill(Kind.HARD)
    question = asking.prompt
    for typo in ("stnad", "insure"):
        with pytest.raises(UpcardError):
            asking.answer(typo)
    assert asking.prompt == question and asking.asked == 0


def test_my_own_mistake_comes_first_and_once():
    session = Session(S17, cards="A 9 7 T")
    session.deal(10)
    session.act("stand")
    view = (asking := drill(Kind.ALL, store=session.store)).prompt.view
    assert (view.hand.value, view.hand.is_soft, view.upcard.points) == (18, True, 9)
    assert asking.answer("hit").right
    assert not drill(Kind.ALL, store=session.store).prompt.view.hand.is_soft


COUNTED = ["2D S17 DAN DSA PEEK-A OBO LS HIT21 6CC", "1D ES NSP"]


@pytest.mark.parametrize("seed", range(8))
def test_every_mistake_that_a_review_prices_comes_first_with_the_same_answers(seed):
    rng = random.Random(seed)
    rules = Rules.parse(COUNTED[seed]) if seed < len(COUNTED) else random_rules(rng)
    session = Session(rules, seats=rng.randint(1, 2), computers=rng.randint(0, 2), seed=seed)
    for turn in range(40):
        session.set_coach(
            Coaching.OFF, "hi-lo" if seed < len(COUNTED) and turn % 3 else None, False
        )
        session.deal(2 if rules.has_chips else None)
        while not session.table.is_over:
            session.act(rng.choice(session.table.view.legal_actions))
    mistakes = finish(review_saved(session.store, everything=True)).mistakes.values()
    assert len(mistakes) > 5

    asking = drill(Kind.ALL, rules, session.store)
    for mistake in sorted(mistakes, key=lambda mistake: -mistake.cost):
        arose, (text, view, *_) = mistake.worst_case(), asking.prompt
        for what in ("hand", "hands", "upcard", "phase", "legal_actions", "unseen"):
            assert getattr(view, what) == getattr(arose.view, what)
        counts = [int(count) for count in re.findall(r"-?\d+", text.replace("−", "-"))]
        assert counts == ([HI_LO.count(arose.view)[1]] if mistake.count else [])
        answer = rng.choice([arose.book, arose.chosen, rng.choice(view.legal_actions)])
        assert asking.answer(answer).right == (answer in arose.sound)
    assert drill(Kind.ALL, rules, session.store).prompt.text == "Your move?"


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "right"),
    [
        ("6D S17", "T A 9 8", "insure stand", "decline"),
        ("classic", "5 9 6 T T T", "hit hit", "stand"),
    ],
)
def test_insurance_and_a_hit_on_21_are_asked_again(rules, cards, moves, right):
    session = Session(rules, cards=cards)
    session.deal()
    for move in moves.split():
        session.act(move)
    asking = drill(Kind.ALL, session.rules, session.store)
    assert asking.prompt.text.startswith("You had") and asking.answer(right).right


@pytest.mark.parametrize("kind", [Kind.HARD, Kind.INDEX])
def test_a_counter_is_asked_16_against_a_ten_with_the_count(kind):
    session = Session(S17, cards="2 6 3 4 2 3 4 5 2 T T T 6 7 T")
    session.set_coach(Coaching.OFF, "hi-lo", False)
    for moves in ("hit hit hit hit stand", "hit"):
        session.deal(10)
        for move in moves.split():
            session.act(move)
    asking = drill(kind, store=session.store)
    while (asking.prompt.view.hand.value, asking.prompt.view.upcard.points) != (16, 10):
        asking.answer("hit")
    assert asking.prompt.text == "You had this hand. The true count was +1. Your move?"
    assert asking.answer("stand").right


def test_mistakes_that_the_first_release_drilled_stay_drilled():
    session = Session(S17, cards="A 9 7 T " * 2)
    memory = Memory(card_id=0, due=datetime(2999, 1, 1, tzinfo=UTC)).to_dict()
    saved = json.dumps({"memory": memory, "missed": 1})
    session.database.save_drill(str(without_cut_card(S17)), "soft 18 v 9", saved)
    for comes_first in (False, True):
        session.deal(10)
        session.act("stand")
        asking = drill(Kind.ALL, store=session.store)
        assert asking.prompt.text.startswith("You had") == comes_first
        assert asking.score.startswith("1 of ")


def test_what_was_missed_comes_back_sooner_and_is_remembered():
    database, now = Database(), datetime(2030, 1, 1, tzinfo=UTC)
    schedule = Schedule(database, "deck", ["a", "b", "c"], {})
    schedule.note(schedule.next(now), True, now)
    schedule.note(schedule.next(now), False, now)

    def after(minutes):
        return Schedule(database, "deck", ["a", "b", "c"], {}).next(
            now + timedelta(minutes=minutes)
        )

    assert (after(0), after(2)) == ("c", "b")


def test_the_counting_drills_know_their_answers():
    running, decks, true = drill(Kind.RUNNING), drill(Kind.DECKS), drill(Kind.TRUE)
    for miss in (0, 1) * 10:
        count = sum((card.points <= 6) - (card.points >= 10) for card in running.prompt.cards)
        assert running.answer(str(count + miss)).right != miss
        discards, size = decks.prompt.tray
        assert decks.answer(f"{(size - discards) / 52 + miss:.1f}").right != miss
        count, left = map(float, re.findall(r"-?\d+(?:\.\d)?", true.prompt.text.replace("−", "-")))
        assert true.answer(str(count // left + miss)).right != miss


def test_the_decks_left_are_marked_by_the_figure_that_is_shown():
    rng = random.Random(1)
    for _ in range(300):
        question = ask_decks_left(S17, HI_LO.deck_estimate, rng)
        shown = float(re.search(r"\d\.\d", mark_number(question, True).headline)[0])
        for miss, right in ((-0.6, False), (-0.5, True), (0.5, True), (0.6, False)):
            assert question.accepts(round(shown + miss, 1)) == right


def test_a_counting_drill_moves_to_a_table_with_a_shoe():
    classic, shoe = Table(Rules.parse("classic")), Table(S17)
    assert table_for(classic, Kind.ALL) == (classic, "") and table_for(shoe, Kind.TRUE) == (
        shoe,
        "",
    )
    table, reason = table_for(classic, Kind.TRUE)
    assert table.rules == Rules.parse("casino") and "at Casino" in reason


@pytest.mark.parametrize("rules", [S17, *COUNTED])
def test_an_index_is_asked_only_with_cards_that_it_decides(rules):
    rules, rng = Rules.parse(rules), random.Random(1)
    indices = playbook(rules, HI_LO)
    lesson = IndexLesson(rules, indices)
    for item in lesson.items[1:] * 8:
        view = lesson.ask(item, rng).view
        assert len({chart(view) for chart in indices.charts}) > 1, item


def test_index_plays_are_asked_on_both_sides_of_the_index():
    asking, indices, departures = drill(Kind.INDEX), playbook(S17, HI_LO), set()
    for _ in range(60):
        view = asking.prompt.view
        count = int(re.search(r"-?\d+", asking.prompt.text.replace("−", "-"))[0])
        play = (
            "insure" if view.phase == "insurance" and count >= 3 else indices.chart_at(count)(view)
        )
        departures.add(play != basic_strategy(S17)(view))
        assert asking.answer(play).right
    assert departures == {True, False}
