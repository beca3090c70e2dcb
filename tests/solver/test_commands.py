"""`upcard odds` and `upcard edge`, as a user runs them."""

import json

import pytest

from tests.support import DATA, run
from upcard import Rules
from upcard.analysis import basic_strategy, chart_value, expected_value, odds

CHART = DATA / "charts" / "clean.csv"


def lines_of(*args):
    done = run(*args, env={"COLUMNS": "80"})
    assert (done.returncode, done.stderr) == (0, "")
    return [" ".join(line.replace("█", "").split()) for line in done.stdout.splitlines()]


def test_odds_are_put_into_words():
    lines = lines_of("odds", "T 6", "--up", "A", "--rules", "6D S17 ES")
    assert (lines[0], lines[4]) == ("Rules: 6D S17 DAS ES", "16 against an ace: surrender early")
    assert "Early surrender: take it" in lines and "Insurance: decline" in lines
    best = lines.index("Best play, if the dealer has no blackjack: hit")
    loss = -odds("T 6", "A", "6D S17").values["hit"]
    assert lines[best + 2] == f"hit −{loss:.2%} loses {100 * loss:.1f} chips for each 100 bet"
    assert lines[-1].startswith("bust 16.")


def test_a_house_game_has_its_own_words_and_no_chips():
    text = "\n".join(lines_of("odds", "T", "9", "--up", "7", "--rules", "simple"))
    assert "Best play: stick" in text and "more wins than losses" in text and "chips" not in text


def test_odds_as_json_heed_every_option():
    shoe = "8 8 8 8 8 8 8 8 8 32"
    options = ["--rules", "strip", "--seen", "5 5", "--seen", "K", "--shoe", shoe, "--hands", 3]
    [line] = lines_of("odds", "8 8", "--up", "9", *options, "--json")
    shown, found = json.loads(line), odds("8 8", "9", "strip", shoe=shoe, seen="5 5 K", hands=3)
    assert (shown["rules"], shown["best"]) == (str(Rules.parse("strip")), "split")
    assert shown["values"] == pytest.approx(found.values)
    assert shown["dealer"] == pytest.approx(found.dealer)


def test_the_edge_names_the_worst_cells_and_each_rule():
    lines = lines_of("edge", "--rules", "6D H17 LS", "--chart", CHART)
    assert lines[0] == "Rules: 6D H17 DAS LS"
    edges = lines.index("House edge, off the top of the shoe")
    assert lines[edges + 1].startswith("Perfect play 0.527% loses 5.3 chips")
    worst = lines.index("Hand Your chart Basic strategy Cost") + 1
    assert lines[worst].startswith("hard 16 v 10 hit surrender, else stand")
    assert lines[-3:] == [
        "The casino preset 0.615%",
        "LS Late surrender, unless the dealer has blackjack −0.088%",
        "This table 0.527%",
    ]


def test_the_edge_as_json_heeds_every_option():
    shoe = "4 4 4 4 0 4 4 4 4 16"
    done = run("edge", "--rules", "6D S17 LS", "--shoe", shoe, "--chart", CHART, "--json")
    shown, rules = json.loads(done.stdout), "6D S17 LS"
    assert done.stderr.endswith(f"{len(shown['cells'])} cells differ from basic strategy.\n")
    assert shown["ev"] == pytest.approx(expected_value(rules, shoe=shoe))
    assert shown["basic_ev"] == pytest.approx(chart_value(basic_strategy(rules), rules, shoe=shoe))
    assert shown["chart_ev"] == pytest.approx(chart_value(basic_strategy("S17"), rules, shoe=shoe))
    assert [effect["token"] for effect in shown["rule_effects"]] == ["S17", "LS"]
    costs = [cell["cost"] for cell in shown["cells"]]
    assert costs == sorted(costs, reverse=True) and len(costs) > 1


def test_a_shoe_too_small_for_casinos_splits_still_has_its_edge():
    done = run("edge", "--rules", "NSP", "--shoe", "0 0 0 0 0 0 0 4 0 4")
    assert done.returncode == 0 and "Perfect play" in done.stdout
    assert "not compared" in done.stdout


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["odds", "T 6 9", "--up", "T"], "bust"),
        (["odds", "T 6"], "--up"),
        (["odds", "T 6", "--up", "T", "--shoe", ""], "ten counts"),
        (["edge", "--shoe", "-4 4 4 4 4 4 4 4 4 16"], "not -4"),
        (["edge", "--shoe", "2 2 2 2 2 1 0 0 0 1"], "could run out"),
        (["edge", "--chart", "missing.csv"], "Cannot read missing.csv"),
    ],
)
def test_bad_input_gets_one_line(args, words):
    done = run(*args)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr and len(done.stderr.splitlines()) == 1
