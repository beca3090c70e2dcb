"""Basic strategy, its cells, and what other strategies lose against it."""

import random

import pytest

from tests.solver.support import following, hand_with, random_chart, shoe_of, with_cell
from tests.support import random_rules
from upcard import Action, Rules
from upcard.analysis import basic_strategy, chart_value, expected_value
from upcard.errors import ChartError, IllegalActionError, ShoeError
from upcard.game.legal import dealer_peeks
from upcard.game.rules import Surrender
from upcard.player.chart import CODES, UPCARDS, Row, action_of
from upcard.solver.basic import cell_values, misses
from upcard.solver.fixed import strategy_value
from upcard.solver.perfect import rule_effects

S17 = Rules.parse("6D S17")
TABLES = [Rules.parse(text) for text in ("1D LS", "simple", "european", "2D ES RSA HSA")]
TABLES += [random_rules(random.Random(seed)) for seed in range(4)]
GAMES = [Rules.parse("spanish-21"), Rules.parse("free-bet")]
tables = pytest.mark.parametrize("rules", TABLES + GAMES, ids=str)


def test_a_chart_follows_its_rules():
    stands, hits = basic_strategy("6D S17"), basic_strategy("6D H17")
    assert (stands.code(Row("hard", 11), 11), hits.code(Row("hard", 11), 11)) == ("H", "Dh")
    assert (stands.code(Row("soft", 18), 2), hits.code(Row("soft", 18), 2)) == ("S", "Ds")


def test_a_chart_names_only_what_the_table_allows():
    chart = basic_strategy("classic")
    assert {code for codes in chart.rows.values() for code in codes} == {"H", "S"}
    assert chart.rows[Row("pair", 8)] == chart.rows[Row("hard", 16)]
    assert "Dh" not in basic_strategy("D10").rows[Row("hard", 9)]


def assert_costs_half(rules, upcard, surrender):
    """A late surrender loses the other half too, to a natural that the dealer did not peek for."""
    if rules.surrender is Surrender.LATE and upcard >= 10 and not dealer_peeks(rules, upcard):
        # A hand of two cards holds at most two of those that would make the natural.
        naturals, unseen = rules.shoe_counts[9 if upcard == 11 else 0], rules.shoe_size - 3
        chance = -2 * surrender - 1
        assert (naturals - 2) / unseen - 1e-12 <= chance <= naturals / unseen + 1e-12
    else:
        assert surrender == pytest.approx(-0.5)


@tables
def test_each_cell_has_its_charts_action_on_top(rules):
    chart, cells = basic_strategy(rules), cell_values(rules)
    assert set(cells) == {(row, upcard) for row in chart.rows for upcard in UPCARDS}
    for (row, upcard), (values, _) in cells.items():
        code = chart.code(row, upcard)
        action = action_of(code, values) if row != row.plain else CODES[code][0]
        assert values[action] >= max(values.values()) - 1e-12, (row, upcard)
        if Action.SURRENDER in values and row.part != "doubled":
            assert_costs_half(rules, upcard, values[Action.SURRENDER])
    assert 0 <= expected_value(rules) - chart_value(chart, rules) < 0.001


@pytest.mark.parametrize("rules", TABLES[:3], ids=str)
def test_no_close_cell_is_better_changed(rules):
    def margin(place):
        best, second, *_ = sorted(cells[place].values.values(), reverse=True)
        return best - second

    chart, cells = basic_strategy(rules), cell_values(rules)
    value = chart_value(chart, rules)
    for place in sorted((place for place in cells if cells[place].frequency), key=margin)[:5]:
        values = cells[place].values
        second = sorted(values, key=values.get)[-2]
        for code in (code for code in CODES if CODES[code][0] is second):
            if Action.SPLIT in values or Action.SPLIT not in CODES[code]:
                assert chart_value(with_cell(chart, *place, code), rules) <= value, (place, code)


@pytest.mark.parametrize("text", ["1D RSA ES", "classic"])
def test_cells_are_played_as_often_as_a_bot_that_follows_them_is_asked(text):
    rules = Rules.parse(text)
    chart = basic_strategy(rules)
    graded = strategy_value(rules, following(chart, rules))
    assert graded.ev == pytest.approx(chart_value(chart, rules), abs=1e-14)

    # The bot is asked twice where it declines an early surrender; the chart is read once.
    def reads_the_chart(decision):
        early = rules.has_chips and decision.upcard >= 10
        first = len(decision.points) == 2 and decision.state.hands == 1
        return Action.SURRENDER in decision.legal if early and first else True

    asked = sum(decision.chance for decision in graded.decisions if reads_the_chart(decision))
    assert sum(cell.frequency for cell in cell_values(rules).values()) == pytest.approx(asked)


def test_a_wrong_cell_costs_what_the_chart_loses():
    basic = basic_strategy(S17)
    assert misses(basic, S17) == []
    wrong = with_cell(with_cell(basic, Row("hard", 12), 2, "S"), Row("pair", 10), 6, "P")
    tens, twelve = misses(wrong, S17)
    assert (tens[:4], twelve[:4]) == (
        (Row("pair", 10), 6, "P", "S"),
        (Row("hard", 12), 2, "S", "H"),
    )
    loss = chart_value(basic, S17) - chart_value(wrong, S17)
    assert tens.cost + twelve.cost == pytest.approx(loss, rel=1e-3)


@pytest.mark.parametrize("text", ["6D NSP ES", "simple"])
def test_without_splits_the_costs_add_up_exactly(text):
    rules, chart = Rules.parse(text), random_chart(random.Random(1))
    value = chart_value(chart, rules)
    by_cell = sum(miss.cost for miss in misses(chart, rules))
    assert by_cell == pytest.approx(chart_value(basic_strategy(rules), rules) - value, abs=1e-12)
    costs = [decision.cost for decision in strategy_value(rules, following(chart, rules)).decisions]
    assert costs == sorted(costs, reverse=True)
    assert sum(costs) == pytest.approx(expected_value(rules) - value, abs=1e-12)


def test_a_strategy_is_shown_orders_that_it_can_be_dealt():
    def decide(points, upcard, legal, hand):
        assert all(hand_with(points[:end]).value < 15 for end in range(2, len(points)))
        return Action.HIT if hand_with(points).value < 15 else Action.STAND

    assert max(len(decision.points) for decision in strategy_value("classic", decide).decisions) > 5


def test_what_is_not_a_strategy_is_refused():
    with pytest.raises(IllegalActionError, match="'double' where it may hit or stand"):
        strategy_value("classic", lambda *asked: Action.DOUBLE)
    with pytest.raises(ChartError, match="read_chart"):
        chart_value("chart.csv")
    with pytest.raises(ShoeError, match="could run out"):
        chart_value(basic_strategy(S17), S17, shoe=shoe_of(c2=5, T=4))


@pytest.mark.parametrize("rules", TABLES[:2] + TABLES[-1:] + GAMES, ids=str)
def test_the_rules_effects_add_up(rules):
    change = sum(effect.change for effect in rule_effects(rules))
    assert change == pytest.approx(expected_value(rules) - expected_value("casino"), abs=1e-12)


def test_only_the_rules_that_differ_have_an_effect():
    assert rule_effects(Rules.parse("casino CSM")) == []
    assert rule_effects(Rules.parse("1D"), [4] * 9 + [16]) == []
    [effect] = rule_effects(S17)
    assert effect == ("S17", "H17", expected_value(S17) - expected_value("6D H17"))


def test_tables_that_differ_only_in_the_cut_card_share_one_chart():
    assert basic_strategy("6D S17 50%") is basic_strategy("6D S17 CSM")
