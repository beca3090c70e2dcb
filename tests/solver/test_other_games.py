"""Spanish 21 and Free Bet, from their odds to their drills, and every mix of their rules."""

import random
from itertools import product

import pytest

from tests.support import random_rules, run
from upcard import Action, Blackjack, Rules
from upcard.analysis import basic_strategy, chart_value, expected_value, odds
from upcard.errors import RulesError
from upcard.game.view import state_in
from upcard.grading import grade
from upcard.learning.drill_questions import Kind
from upcard.learning.judge import judge
from upcard.learning.lessons import StrategyLesson
from upcard.player.chart import cell_name, choices_in, exact_row_of
from upcard.text.advice import verdict

NEW = ("SPANISH", "21WINS", "BONUS", "DDR", "RDBL", "PUSH22", "FREE")
REFUSED = [
    *(("FREE", other) for other in ("DDR", "RDBL", "BONUS", "OBO")),
    *(("21WINS", other) for other in ("HIT21", "OBO")),
    ("BONUS", "5CC"),
]


def test_a_mix_is_refused_by_name_just_if_it_is_among_the_refused():
    tokens = (*NEW, "OBO", "HIT21", "5CC")
    for has in product((False, True), repeat=len(tokens)):
        said = {token for token, is_in in zip(tokens, has, strict=True) if is_in}
        clashes = [pair for pair in REFUSED if said.issuperset(pair)]
        if "BONUS" in said and "21WINS" not in said:
            clashes.append(("BONUS", "21WINS"))
        try:
            Rules.parse(" ".join(["ENHC", *sorted(said)]))
        except RulesError as error:
            assert any(one in str(error) and other in str(error) for one, other in clashes), said
        else:
            assert not clashes, said


@pytest.mark.parametrize("seed", range(100, 106))
def test_any_other_mix_has_a_chart_close_to_perfect_play(seed):
    rng = random.Random(seed)
    while len(set(str(rules := random_rules(rng)).split()) & set(NEW)) < 2:
        pass
    assert 0 <= expected_value(rules) - chart_value(basic_strategy(rules), rules) < 0.002, rules


def test_a_doubled_hand_minds_how_near_a_charlie_is():
    rules = "6D 6CC RDBL DAN NSP"
    assert expected_value(rules) - chart_value(basic_strategy(rules), rules) < 0.0005


def test_cards_typed_without_suits_are_mixed():
    hits = [
        odds(hand, "6", "spanish-21").values[Action.HIT] for hand in ("6S 8H", "6D 8D", "6S 8S")
    ]
    assert hits == sorted(set(hits))
    for hand, suits, play in (("6 8", "in mixed suits", "stand"), ("6S 8S", "in spades", "hit")):
        shown = run("odds", hand, "--up", "6", "--rules", "spanish-21").stdout
        assert suits in shown and f"Best play: {play}" in shown


def test_the_odds_know_rescues_tokens_and_the_dealers_22():
    shown = run("odds", "6 5 4", "--up", "K", "--doubles", "1", "--rules", "spanish-21").stdout
    assert "no blackjack: rescue" in shown
    shown = run("odds", "8 9", "--up", "8", "--token", "--rules", "free-bet").stdout
    assert "Best play: hit" in shown and "22, a push" in shown
    pushes, usual = odds("T 8", "6", "PUSH22").dealer, odds("T 8", "6").dealer
    assert pushes["bust"] + pushes.pop("22") == pytest.approx(usual["bust"])
    assert pushes["bust"] < usual["bust"] and pushes.keys() == usual.keys()


@pytest.mark.parametrize(
    ("rules", "parts"),
    [("spanish-21 RDBL", {"run", "suited", "spades", "doubled"}), ("free-bet", {"token"})],
)
def test_a_drill_deals_each_special_hand_as_itself(rules, parts):
    rules, rng, asked = Rules.parse(rules), random.Random(1), set()
    lesson = StrategyLesson(rules, Kind.ALL, basic_strategy(rules))
    for item in lesson.items:
        view = lesson.ask(item, rng).view
        row = exact_row_of(rules, state_in(view), Action.SPLIT in choices_in(view))
        assert len(view.legal_actions) > 1, item
        if any(word in item for word in ("doubled", "token", "with", "suited")):
            assert cell_name(row, view.upcard.points) == item
            asked.add(row.part)
    assert asked >= parts


def test_the_coach_says_what_is_different_here():
    def advice(rules, cards, moves, chosen):
        game = Blackjack(rules, cards=cards)
        game.deal(10)
        for move in moves:
            game.act(move)
        return verdict(judge(game.view, chosen))

    rescue = advice("spanish-21", "6 K 5 9 4", [Action.DOUBLE], Action.STAND)
    assert rescue.cost > 0 and rescue.headline.endswith("Basic strategy: rescue.")
    assert "6-7-8" in advice("spanish-21", "6S 6H 8S 9H", [], Action.STAND).reason
    token = advice("free-bet", "8 8 8 9 K 9", [Action.SPLIT, Action.STAND], Action.STAND)
    assert token.cost > 0 and "on a token" in token.reason and "22, which pushes" in token.reason


def test_a_review_keeps_doubled_hands_and_tokens_apart(tmp_path):
    rounds = tmp_path / "rounds.jsonl"
    rounds.write_text(
        '{"rules": "spanish-21", "bets": [10], "cards": "6 K 5 9 4", "actions": "double stand"}\n'
        '{"rules":"free-bet","bets":[10],"cards":"8 8 8 9 K 9","actions":"split stand stand"}\n'
    )
    heat_map = run("review", rounds).stdout.partition("each cell")[2]
    assert "doubled hard 15" in heat_map and "hard 17 on a token" in heat_map


@pytest.mark.parametrize("rules", ["1D SPANISH 21WINS BONUS DDR SP2", "1D FREE PUSH22 SP2"])
def test_a_bot_that_follows_the_chart_is_graded_exactly(rules):
    chart = basic_strategy(rules)
    graded = grade(chart, rules)
    assert not graded.stderr
    assert graded.ev == pytest.approx(chart_value(chart, rules), abs=1e-12)
