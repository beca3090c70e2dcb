"""One player at the table, in the drills, and in the review."""

import json
import re

import pytest

from tests.support import run
from upcard import Action, Rules
from upcard.analysis import basic_strategy
from upcard.errors import SettingError, UpcardError
from upcard.learning.drill_questions import Kind
from upcard.learning.summary import Review
from upcard.player.chart import Chart, Row
from upcard.reading.index_lists.reader import read_index_list
from upcard.reading.players import read_player
from upcard.reading.records import parse_record, write_record
from upcard.room.coaching import Coach, answer_quiz, count_line
from upcard.room.purse import Coaching
from upcard.room.session import Session
from upcard.steps import finish
from upcard.storage.store import Store
from upcard.table import Table
from upcard.text.sheet.csv import to_csv
from upcard.uses.drill import start_drill

SHOE = Rules.parse("6D S17")
TIMID = Chart({**basic_strategy(SHOE).rows, Row("hard", 16): "S" * 10})
BOOK = read_index_list("12 v 2: stand at -20").indices


def seated(player, cards, rules=SHOE):
    session = Session(rules, cards=cards)
    session.choose(session.choices.with_player(player, session.rules))
    session.deal()
    return session


def hint(session):
    return finish(Coach.at(session).hint()).headline


def drill(kind, player):
    return finish(start_drill(Store(), Table(SHOE), kind, player, seed=1))


@pytest.mark.parametrize(
    ("player", "line"),
    [
        (read_player("12 0 0 -12 0 0 0 0 0 0", deck_estimate="exact"), "Running −12 · true −13"),
        (read_player("12 0 0 -12 0 0 0 0 0 0"), "Running −12 · true −12"),
        (read_player("halves"), "Running +3.5 · true +3"),
        (read_player("halves", rounding="round"), "Running +3.5 · true +4"),
        (read_player("ko", start=10), "Running +13"),
    ],
)
def test_the_count_line_is_the_players_own(player, line):
    session = seated(player, "4 5 6 9", "1D")
    assert count_line(session, session.table.view) == line


def test_the_coach_goes_by_the_players_chart_and_numbers():
    assert hint(seated(read_player(chart=TIMID), "T 7 6 T")) == "Your chart: stand."
    ko = read_player("ko", indices=BOOK)
    assert hint(seated(ko, "7 2 5 T")) == "At a running count of −17: stand."
    assert hint(seated(ko, "T 2 2 T")) == "At a running count of −19: stand."
    assert hint(seated(read_player("ko", start=-22, indices=BOOK), "T 2 2 T")).endswith("hit.")


def test_the_quiz_asks_an_unbalanced_count_from_its_start():
    session = Session(SHOE, cards="T 9 T T " * 5)
    session.set_coach(Coaching.OFF, "ko", True)
    while not session.quiz_due:
        session.deal()
        session.act(Action.STAND)
    assert answer_quiz(session, "-35") == (True, "Right: the running count is −35.", "")


def test_a_round_is_reviewed_as_it_was_played():
    session = seated(read_player(chart=TIMID), "T 7 6 T")
    session.act(Action.STAND)
    line = write_record(session.table.record())
    assert len(line) < 600
    without = {key: value for key, value in json.loads(line).items() if key != "player"}
    for text, mistakes in ((line, 0), (json.dumps(without), 1)):
        review = Review()
        review.add(parse_record(text))
        assert review.mistakes_made == mistakes


@pytest.mark.parametrize(
    "player", [{"indices": "pyproject.toml"}, {"chart": "10H"}, {"decks": 1}, {"spread": []}, 3]
)
def test_a_records_player_is_checked_and_opens_no_file(player):
    line = {"rules": "6D", "cards": "T 7 T T", "actions": "stand", "count": "zen", "player": player}
    with pytest.raises(UpcardError, match=r"player|Row"):
        Review().add(parse_record(json.dumps(line)))


def test_another_count_starts_afresh_but_keeps_the_chart():
    session = Session(SHOE, seed=1)
    mine = read_player("zen", indices=BOOK, rounding="round", spread="1-8", chart=TIMID)
    session.choose(session.choices.with_player(mine, session.rules))
    session.set_coach(Coaching.HINT, "Zen", False)
    assert session.player == mine
    session.set_coach(Coaching.HINT, "ko", False)
    assert session.player == read_player("ko", chart=TIMID)


def test_the_counting_drills_follow_the_player():
    asking = drill(Kind.RUNNING, read_player("red-7"))
    tags = [
        (c.points <= 6 or (c.points == 7 and c.suit.is_red)) - (c.points >= 10)
        for c in asking.prompt.cards
    ]
    assert asking.opening.endswith("from −12")
    assert asking.answer(str(sum(tags) - 12)).right

    asking = drill(Kind.TRUE, read_player("hi-lo", deck_estimate="full", rounding="truncate"))
    for _ in range(20):
        running, decks = re.findall(r"-?\d+", asking.prompt.text.replace("−", "-"))
        assert asking.answer(str(int(int(running) / int(decks)))).right

    asking = drill(Kind.INDEX, read_player("ko", indices=BOOK))
    assert asking.prompt.text.startswith("The running count is −")
    assert "Stand at −20 or above" in asking.answer("hit").reason
    with pytest.raises(SettingError, match="KO has no true count"):
        drill(Kind.TRUE, read_player("ko"))


def test_the_strategy_drill_asks_the_players_own_chart():
    asking = drill(Kind.HARD, read_player(chart=TIMID))
    while not (asking.prompt.view.hand.value == 16 and asking.prompt.view.upcard.points >= 7):
        asking.answer(TIMID(asking.prompt.view))
    assert asking.answer("stand").headline == "Right: the play is to stand."


def test_play_remembers_the_player_and_drill_finds_it(tmp_path):
    (tmp_path / "mine.csv").write_text(to_csv(TIMID))
    (tmp_path / "book.txt").write_text("12 v 2: stand at -20")
    files = "--chart", tmp_path / "mine.csv", "--indices", tmp_path / "book.txt"
    played = run("play", "--rules", "6D S17", "--save", "--count", "ko", *files, stdin="")
    assert "Line 1: hard 12 v 2, stand at −20" in played.stderr
    assert "The running count is −" in run("drill", "index", "--save", stdin="").stdout
