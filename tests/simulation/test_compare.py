"""Tables side by side."""

import json
import random
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import random_rules, run
from upcard import Rules, UpcardError
from upcard.analysis import basic_strategy, chart_value, expected_value
from upcard.game.rules import options_of
from upcard.reading.tables import doubt_about, tables_in
from upcard.simulation import Money, compare, plot_comparison, report, simulate
from upcard.solver.perfect import effects_between
from upcard.uses.compare import report as worded

COUNTER = {"count": "hi-lo", "spread": "5-40", "plays": "none"}


def test_the_ranks_the_edges_and_the_rules_that_make_the_difference():
    typed = ["vegas", "6D S17", "6D H17 CSM"]
    shares = []
    found = compare(typed, bet="$25", money=Money(rounds_per_hour=60), progress=shares.append)
    vegas, best, machine = found.tables
    assert [table.rank for table in found.tables] == [3, 1, 2] and found.best is best
    assert shares == sorted(shares) and found.missing is None
    for table, rules in zip(found.tables, typed, strict=True):
        assert table.ev == expected_value(rules)
        assert table.basic_ev == chart_value(basic_strategy(rules), rules)
        assert table.hour == pytest.approx(table.flat_ev * 25 * 60)
        changes = sum(effect.change for effect in table.rule_effects)
        assert changes == pytest.approx(table.ev - best.ev, abs=1e-12)
        assert table.too_close_to == ()
    assert abs(best.flat_ev + 0.00426) < 4 * best.stderr < 0.0002  # Hoppe's figure.
    assert (machine.cut_card, machine.stderr) == (0, 0)
    assert [effect[:2] for effect in vegas.rule_effects] == [("H17", "S17"), ("6:5", "3:2")]
    told = worded(found)
    assert told.answer.startswith("Sit at 6D S17: at 25 chips") and told.warnings == []
    assert told.sections[2].rows[0] == ["Blackjack pays 6 to 5 (6:5, not 3:2)", "+1.360%"]


@pytest.mark.parametrize("length", [{"rounds": 200_000}, {"within": "0.05%"}])
def test_a_counter_s_figures_are_the_simulator_s_and_set_the_order(length):
    money = Money(5000, risk="1%")
    found = compare(["2D S17 CSM", "2D H17 75%"], money=money, seed=7, **length, **COUNTER)
    machine, dealt = found.tables
    theirs = report(simulate("2D H17 75%", seed=7, **length, **COUNTER), money).numbers
    for name in ("ev", "stderr", "sd", "n0", "score", "bankroll_needed", "lifetime_risk"):
        assert getattr(dealt.counter, name) == pytest.approx(theirs[name], rel=1e-12)
    assert dealt.counter.hour == pytest.approx(theirs["hour"]["win"])
    assert machine.flat_ev > dealt.flat_ev and found.best is dealt
    assert machine.counter.hour == pytest.approx(machine.hour, abs=0.05)
    assert (machine.counter.score, machine.counter.lifetime_risk) == (None, 1)
    assert b"counting with Hi-Lo" in plot_comparison(found)


def test_each_table_is_priced_at_its_own_limits():
    tables = ["2D H17 60% $100-$300", "6D H17 LS 75% $25-$1000"]
    found = compare(tables, count="hi-lo", spread="25-300", plays="none", bankroll=20_000)
    narrow, wide = found.tables
    assert found.best is wide and narrow.counter.lifetime_risk > 0.5
    told = worded(found)
    assert "limits are 100 to 300, so you bet 100 to 300, not 25 to 300" in told.warnings[0]
    assert "because of the limits" in told.sections[1].lines[0]


def test_a_flat_player_goes_by_the_chips_lost_and_limits_are_for_tables_that_name_none():
    found = compare(["6D S17 CSM $100-$500", "6D H17 CSM"], limits="15-500", others=5)
    dear, cheap = found.tables
    assert dear.flat_ev > cheap.flat_ev and found.best is cheap
    assert [it.hour / it.flat_ev for it in found.tables] == pytest.approx([100 * 60, 15 * 60])


def test_the_deeper_deal_is_named_when_it_wins():
    found = compare(["2D S17 50%", "2D H17 80%"], rounds="1M", **COUNTER)
    (why,) = worded(found).sections[1].lines
    assert "with a deeper deal (80%, not 50%). That outweighs" in why
    assert "a lower house edge" in why


def test_a_running_count_climbs_where_each_table_needs_it():
    player = {"count": "ko", "spread": "1-4", "plays": "none", "leave": -8, "rounds": 50_000}
    (table,) = (found := compare(["2D S17"], **player)).tables
    assert table.counter.ev == simulate("2D S17", seed=0, **player).ev
    assert "1-4, by the running count. Shoes: leave" in worded(found).sections[0].lines[0]


def test_tables_that_cannot_be_told_apart():
    close = compare(["1D 50%", "1D 52%", "1D 6:5 50%"], rounds=20_000)
    assert [len(table.too_close_to) for table in close.tables] == [1, 1, 0]
    (doubt,) = worded(close).warnings
    assert "cannot be told apart" in doubt and " or " in worded(close).answer
    (doubt,) = worded(compare(["1D CSM", "1D CSM NINS"])).warnings
    assert "edges off the top are equal" in doubt
    assert worded(compare(["classic", "classic"])).warnings == ["Classic is listed twice."]


def test_any_table_can_be_changed_into_any_other_a_rule_at_a_time():
    rng = random.Random(1)
    tables = [
        *map(Rules.parse, ("simple", "classic", "DSA")),
        *(random_rules(rng) for _ in range(20)),
    ]
    for start in tables:
        for end in rng.sample(tables, 6):
            steps = [start]
            effects = effects_between(start, end, lambda table, seen=steps: seen.append(table) or 0)
            assert replace(steps[-1], penetration=end.penetration) == end
            assert {it.token for it in effects} <= {it.token for it in options_of(end).values()}


@pytest.mark.parametrize(
    ("tables", "options", "message"),
    [
        ("strip", {}, "Tables are a list"),
        ([], {}, "from 1 to 20 tables"),
        (["strip"] * 21, {}, "not 21"),
        (["strip", " "], {}, "Table 2 is blank"),
        (["strip", "9D"], {}, "Table 2, '9D': "),
        (["strip"], {"spread": "1-8"}, "name a count too"),
        (["strip"], {"bet": 5, **COUNTER}, "either a bet or a spread"),
        (["strip"], {"bet": 2.5}, "whole number of chips"),
        (["strip"], {"rounds": 1e6, "within": "1%"}, "either a number of rounds"),
    ],
)
def test_bad_arguments(tables, options, message):
    with pytest.raises(UpcardError, match=message):
        compare(tables, **options)


@pytest.mark.parametrize(
    ("line", "tables", "is_doubted"),
    [
        ("strip|downtown|6D S17", None, False),
        ("6D|8D", None, False),
        ("6D|S17|8D|H17", None, True),
        ("vegas|strip", None, True),
        ("6D|S17|vs|8|decks|VERSUS|uk", ["6D S17", "8 decks", "uk"], False),
        ("6D S17 vs. 2D", ["6D S17", "2D"], False),
        ("early surrender vs 10|strip", None, False),
        ("uk|vs|atlantic-city", ["uk", "atlantic-city"], False),
    ],
)
def test_words_are_not_split_into_tables_in_silence(line, tables, is_doubted):
    words = line.split("|")
    assert tables_in(words) == (tables or words)
    assert bool(doubt_about(words)) == is_doubted


@given(st.lists(st.sampled_from(["6D", "S17", "8 decks", "strip", "no", "vs", "ace"]), max_size=6))
def test_no_word_but_vs_is_lost(words):
    def kept(texts):
        return [word for word in " ".join(texts).split() if word != "vs"]

    assert kept(tables_in(words)) == kept(words)


def test_the_command_names_a_table_that_the_shell_split():
    done = run("compare", "8", "decks", "no", "surrender")
    assert (done.returncode, done.stdout) == (2, "")
    assert "Table 1, '8'" in done.stderr and "in quotes" in done.stderr


def test_without_numba_the_command_gives_the_exact_part():
    program = "import sys; sys.modules['numba'] = None; from upcard.cli import main; main()"
    words = ["compare", "S17", "75%", "S17 50%", "--count", "hi-lo", "--spread", "1-8", "--json"]
    done = subprocess.run([sys.executable, "-c", program, *words], capture_output=True, text=True)
    data = json.loads(done.stdout)
    assert "'S17' and '75%' were taken as two tables" in done.stderr
    assert [table["rules"] for table in data["tables"]] == [str(Rules.parse(t)) for t in words[1:4]]
    assert [table["too_close_to"] for table in data["tables"]] == [[2], [], [1]]
    first = data["tables"][0]
    assert (first["ev"], first["cut_card"], first["counter"]) == (expected_value("S17"), None, None)
    assert "[sim]" in data["missing"]
