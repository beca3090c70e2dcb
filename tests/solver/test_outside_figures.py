"""The solver against figures that others computed."""

import pytest

from tests.solver.support import with_cell
from tests.support import load
from upcard import Action
from upcard.analysis import basic_strategy, chart_value, expected_value, odds
from upcard.player.chart import ROWS, UPCARDS, Row

EXACT, PUBLISHED = load("exact.json"), load("published.json")
OTHER_GAMES = load("other-games.json")
SOLVED = EXACT["rule_sets"] + EXACT["shoes"] + EXACT["without_splits"]


def name(case):
    return f"{case['rules']} {case.get('shoe', '')}{case.get('up', '')}".strip()


@pytest.mark.parametrize("case", SOLVED, ids=name)
def test_rounds_and_hands_are_exact(case):
    rules, shoe = case["rules"], case.get("shoe")
    assert expected_value(rules, shoe=shoe) == pytest.approx(case["ev"], abs=1e-10)
    for hand in case["hands"]:
        values = dict(odds(hand["cards"], hand["up"], rules, shoe=shoe).values)
        assert values.pop(Action.SURRENDER, -0.5) == -0.5
        expected = {key: value for key, value in hand.items() if key not in ("cards", "up")}
        assert values == pytest.approx(expected, abs=1e-10), hand


@pytest.mark.parametrize("case", load("rarer-rules.json")["rows"], ids=name)
def test_the_rarer_rules_are_exact(case):
    assert expected_value(case["rules"]) == pytest.approx(case["ev"], abs=1e-10)


@pytest.mark.parametrize("case", OTHER_GAMES["rows"], ids=name)
def test_the_other_games_are_exact(case):
    assert expected_value(case["rules"]) == pytest.approx(case["ev"], abs=case["within"])


@pytest.mark.parametrize("case", OTHER_GAMES["published"], ids=name)
def test_the_other_games_have_their_published_edges(case):
    edge = -100 * expected_value(case["rules"])
    assert edge == pytest.approx(case["house_edge_percent"], abs=case["within"])


@pytest.mark.parametrize("case", EXACT["dealer"], ids=name)
def test_the_dealers_chances_are_exact(case):
    # The figures have only the upcard out, so the hand's two cards are added to the shoe.
    decks = int(case["rules"][0])
    shoe = [4 * decks] * 9 + [16 * decks + 2]
    unpeeked = odds("T T", case["up"], case["rules"] + " NOPEEK", shoe=shoe).dealer
    assert unpeeked == pytest.approx(case["before_peek"], abs=1e-10)
    rest = 1 - case["before_peek"]["blackjack"]
    given = {end: chance / rest for end, chance in case["before_peek"].items()} | {"blackjack": 0}
    assert odds("T T", case["up"], case["rules"], shoe=shoe).dealer == pytest.approx(given)


@pytest.mark.parametrize("case", PUBLISHED["perfect_play"], ids=name)
def test_perfect_play_has_the_published_edge(case):
    edge = -100 * expected_value(case["rules"])
    assert edge == pytest.approx(case["house_edge_percent"], abs=0.002)


@pytest.mark.parametrize("case", PUBLISHED["basic_strategy"], ids=name)
def test_basic_strategy_has_the_published_edge(case):
    # The published figures are for charts that hit a 16 against a ten when it cannot surrender.
    rules, sixteen = case["rules"], Row("hard", 16)
    ours = basic_strategy(rules)
    theirs = ours
    if ours.code(sixteen, 10) == "Rs":
        theirs = with_cell(ours, sixteen, 10, "Rh")
        assert chart_value(ours, rules) > chart_value(theirs, rules)
    allowed = 0.006 if rules.startswith("1D") else 0.003
    edge = -100 * chart_value(theirs, rules)
    assert edge == pytest.approx(case["house_edge_percent"], abs=allowed)


@pytest.mark.parametrize("case", PUBLISHED["charts"], ids=name)
def test_basic_strategy_is_the_published_chart_or_better(case):
    rules = case["rules"]
    ours = basic_strategy(rules)
    differences = [
        (row, upcard, code)
        for row in ROWS
        if str(row) in case["rows"]
        for upcard, code in zip(UPCARDS, case["rows"][str(row)].split(), strict=True)
        if code != ours.code(row, upcard)
    ]
    if rules.startswith("6D"):
        assert [(str(row), *rest) for row, *rest in differences] == [("hard 16", 10, "Rh")]
    for row, upcard, code in differences:
        theirs = with_cell(ours, row, upcard, code)
        assert chart_value(theirs, rules) <= chart_value(ours, rules), (row, upcard, code)
