import json
import random
from decimal import Decimal

import pytest

from tests.learning.test_judging import review_of
from upcard.analysis import basic_strategy, chart_value
from upcard.learning.summary import MAX_POINTS, Review
from upcard.report import text_of
from upcard.room import autosave
from upcard.room.purse import Coaching
from upcard.room.session import Session
from upcard.steps import finish
from upcard.storage.store import Store
from upcard.uses.review import report as report_of
from upcard.uses.review import review_lines, review_saved


def play(session, rounds, seed=0, slips=0.2):
    rng, chart = random.Random(seed), basic_strategy(session.rules)
    for _ in range(rounds):
        session.deal(rng.randint(1, 3))
        while not session.table.is_over:
            view = session.table.view
            session.act(rng.choice(view.legal_actions) if rng.random() < slips else chart(view))
    return session


def review(*records):
    faults = []
    return finish(
        review_lines(Store(), enumerate(map(json.dumps, records), 1), faults.append)
    ), faults


def test_the_parts_add_up_exactly_as_shown():
    session = Session("6D S17", seats=2, computers=1, seed=1)
    session.set_coach(Coaching.OFF, "hi-lo", False)
    found = review_of(play(session, 60))
    report = report_of(found)
    rows = [list(map(text_of, row)) for row in report.sections[0].rows]
    names = [row[0] for row in rows]
    *parts, result = (Decimal(row[1].replace("−", "-").replace(",", "")) for row in rows)
    assert names == ["House edge", "Mistakes", "The count", "Luck", "Result"]
    assert sum(parts) == result == session.purse.winnings and all(parts)
    edge = chart_value(basic_strategy("6D S17"), "6D S17")
    assert found.chips.house_edge == pytest.approx(edge * found.chips.wagered)
    cells = [report.insurance, *(cell for row in report.heat_map.values() for cell in row)]
    assert sum(cell.mistakes for cell in cells) == found.mistakes_made
    assert sum(cell.decisions for cell in cells) == found.decisions
    assert report.insurance.decisions


def test_a_house_games_bets_are_not_added_to_chips():
    casino = {"rules": "6D S17", "bets": [10], "cards": "T 7 6 T", "actions": "stand"}
    house = casino | {"rules": "classic", "bets": [1]}
    (mixed, _), (chips, _), (bets, _) = review(house, casino, house), review(casino), review(house)
    assert mixed.ledger == chips.ledger and (mixed.rounds, mixed.mistakes_made) == (3, 3)
    assert [report_of(found).numbers["unit"] for found in (mixed, bets)] == ["chips", "bets"]
    assert report_of(mixed).sections[-1].lines[0].startswith("The amounts leave out 2 rounds")
    assert (
        f"was −2 and mistakes cost {2 * bets.ledger.cost:.2f}"
        in report_of(mixed).sections[-1].lines[0]
    )
    assert mixed.heat()["hard 16 v 7"][1:3] == (3, chips.ledger.cost)


def test_luck_is_nothing_on_average_and_mostly_within_its_range():
    reviews = [review_of(play(Session("strip", seed=n), 60, n)).chips for n in range(40)]
    lucks = [(float(each.net) - each.expected) / (each.luck_range / 2) for each in reviews]
    assert abs(sum(lucks)) < 4 * len(lucks) ** 0.5
    assert 0.5 < sum(luck**2 for luck in lucks) / len(lucks) < 1.6


def test_a_big_bet_at_a_high_count_is_worth_something():
    record = {"rules": "6D S17", "bets": [100], "cards": "T 9 T 9", "actions": "stand"}
    rich, _ = review(record | {"count": "hi-lo", "seen": "2 3 4 5 6 " * 5})  # True count +4.
    assert 1.5 < rich.chips.count_worth < 3
    assert review(record)[0].chips.count_worth is None


def test_counts_that_cancel_out_are_worth_about_nothing():
    record = {"rules": "6D S17", "bets": [100], "cards": "T 9 T 9", "actions": "stand"}
    found, _ = review(*(record | {"count": "hi-lo", "seen": seen} for seen in ("2 3", "K A")))
    assert abs(found.chips.count_worth) < 0.05


def test_a_retry_accepts_whatever_the_coach_would():
    found, _ = review({"rules": "6D S17", "cards": "T 4 2 9 5 9", "actions": "double"})
    assert [mistake.worst_case().sound for mistake in found.mistakes.values()] == [["hit", "stand"]]


def test_the_computers_seats_and_faulty_lines_are_left_out():
    record = {"rules": "6D S17", "bets": [10, 20], "cards": "T T 7 6 T T", "actions": "stand stand"}
    found, faults = review(record | {"computers": [0]}, record | {"actions": "stand"})
    assert (found.rounds, found.chips.wagered, found.chips.net, found.chips.cost) == (1, 20, 20, 0)
    assert len(faults) == 1 and faults[0].startswith("Line 2")


def test_a_kept_review_carries_on_where_it_stopped():
    session = Session("strip", seed=2)
    for seed in range(3):
        kept = finish(review_saved(play(session, 170, seed).store, everything=True))
    assert kept == review_of(session) == Review.from_json(kept.to_json())
    assert session.database.load_summary("all")[0] == kept.rounds == 510
    assert len(kept.chips.path) < MAX_POINTS


def test_the_last_sitting_is_only_the_last(monkeypatch):
    session = play(Session("strip", seed=3), 5)
    assert finish(review_saved(session.store, everything=False)).rounds == 5
    later = autosave.time.time() + 3 * 3600
    monkeypatch.setattr(autosave.time, "time", lambda: later)
    play(session, 2)
    assert finish(review_saved(session.store, everything=False)).rounds == 2
    assert finish(review_saved(session.store, everything=True)).rounds == 7
