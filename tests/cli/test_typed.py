"""Typed input, through the commands."""

import json

import pytest

from tests.support import run

WORDS = "8 decks, no surrender, $10-$500"


def upcard(*args, status=0):
    done = run(*args)
    assert done.returncode == status, done.stderr
    return " ".join(done.stdout.split()), done.stderr


@pytest.mark.parametrize("command", ["odds 88 --up ace", "chart", "chart --out -", "play", "drill"])
def test_every_command_says_once_how_it_read_the_rules(command):
    said = " ".join(upcard(*command.split(), "--rules", WORDS))
    assert said.count("Read as: 8 decks; no surrender.") == 1
    assert said.count("Passed over") == (command != "play")  # A game takes the limits.
    assert "Assumed: the dealer hits soft 17; blackjack pays 3 to 2;" in said
    assert "Read as" not in " ".join(upcard(*command.split(), "--rules", "Strip"))


def test_a_printed_chart_holds_no_sentences_about_the_rules():
    out, err = upcard("chart", "--rules", WORDS)
    assert "Assumed" in err and "Assumed" not in out


def test_json_stays_clean_and_notes_are_still_said():
    out, err = upcard("odds", "A-7", "--up", "9", "--rules", WORDS, "--json")
    assert json.loads(out)["rules"].startswith("8D H17 3:2")
    assert err.startswith("Passed over '$10-$500'") and err.count("\n") == 1


def test_the_rules_command_marks_what_it_filled_in():
    out, _ = upcard("rules", "single-deck", "S17", "DAS")
    assert out.startswith("Rules: 1D S17 6:5 DAS 50%")
    assert "stands on soft 17 6:5 Blackjack pays 6 to 5 *" in out
    assert "* Not said, so from the preset single-deck." in out


def test_a_repeated_flag_is_said_and_the_last_counts():
    out, err = upcard("odds", "T6", "--up", "9", "--rules", "2D", "--rules=strip", "--seen", "2")
    assert out.startswith("Rules: strip (6D S17 DAS RSA LS)")
    assert err == "upcard: --rules was given 2 times: only the last counts.\n"
    assert not upcard("odds", "T", "6", "--up", "9", "--seen", "2", "--seen", "3")[1]


def test_amounts_and_choices_as_people_type_them():
    options = ["--rules", "casino", "--cards", "T 9 8 7", "--coach", "Warn"]
    assert "stake 1000" in upcard("play", *options, "--bet", "$1,000")[0].replace("1,000", "1000")
    assert "ambiguous" in upcard("play", *options, "--bet", "1.000", status=2)[1]


def test_odds_refuses_cards_that_the_decks_do_not_hold():
    _, err = upcard("odds", "AS", "7", "--up", "AS", "--seen", "AS", "--rules", "2D", status=2)
    assert "ace of spades is there 3 times, but 2 decks hold only 2" in err
    assert "Soft 12" in upcard("odds", "AA", "--up", "A", "--rules", "1D")[0]


def test_a_side_bet_with_its_pays_and_the_cards_seen():
    asked = ("side-bet", "Perfect", "Pairs", "--rules", "2D", "--pays", "30:1, 10:1, 5:1")
    found = json.loads(upcard(*asked, "--seen", "A♠", "--json")[0])
    assert found["lines"][0] == {
        "name": "Same rank and suit",
        "chance": pytest.approx(51 * 2 / (103 * 102)),
        "pays": 30,
    }
    assert f"House edge: {-found['ev']:.2%}, with 1 card seen" in upcard(*asked, "--seen", "AS")[0]


@pytest.mark.parametrize(
    ("command", "fault"),
    [
        ("side-bet buster", "'buster' is not covered"),
        ("side-bet 21+3 --pays 9", "straight flush"),
        ("side-bet --pays 9", "needs a side bet's name"),
        ("side-bet 21+3:1/1/1/1/1 --pays 9", "not both"),
        ("side-bet 21+3 --seen Q", "needs a suit"),
        ("play --limits 25-100 --bet 10", "minimum is 25"),
        ("play --side-bet 21+3 --side-bet 21+3", "offers 21+3 once"),
        ("play --side-stake 5", "needs a side bet"),
        ("play --side-bet 21+3 --side-stake 5 --side-stake 5", "once for each"),
        ("play --side-bet 21+3 --side-stake 995", "cannot cover a bet of 1,005"),
        ("play --bankroll lots", "A bankroll is a number"),
        ("play --bankroll 1e999999999", "A bankroll is a number"),
        ("play --bankroll 50 --save", "is practice"),
        ("gui --rules simple --limits 5-50", "without chips"),
    ],
)
def test_side_bets_and_limits_that_cannot_be(command, fault):
    printed, complaint = upcard(*command.split(), status=2)
    assert fault in complaint and not printed


@pytest.mark.parametrize("command", ["play", "drill bets", "chart"])
def test_a_spread_that_may_mean_thousands_gets_a_word(command):
    flags = ("--rules", "casino", "--count", "hi-lo", "--indices", "none", "--spread", "1,500")
    assert upcard(*command.split(), *flags)[1].count("read as two bets") == 1
