import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import any_rules
from upcard import Rules
from upcard.errors import RulesError
from upcard.game.rules import RULE_BOOK, brief, options_of
from upcard.rule_book.phrases import VOCABULARY
from upcard.rule_book.presets import PRESETS
from upcard.rule_book.rule import ClashError
from upcard.rule_book.spellings import WORDS
from upcard.text.rules import explain, rules_name
from upcard.text.rules_read import in_editors_words, reading_of

LINES = json.loads((Path(__file__).parents[1] / "data" / "rule-lines.json").read_text("utf-8"))
TOKENS = [option.token for rule in RULE_BOOK.values() for option in rule.options]


def refusal(text):
    with pytest.raises(RulesError) as refused:
        Rules.parse(text)
    return str(refused.value)


@pytest.mark.parametrize(("line", "means"), LINES["read"].items())
def test_lines_as_people_type_them(line, means):
    assert Rules.parse(line) == Rules.parse(means)
    assert Rules.parse(f" {line.upper()}\n".replace(" A ", " a ")) == Rules.parse(means)


@pytest.mark.parametrize(("line", "cause"), LINES["refused"].items())
def test_a_doubtful_line_is_refused_for_its_cause_and_gets_no_hint(line, cause):
    message = refusal(line)
    assert cause in message and "Did you mean" not in message


# Each of these denies or limits what the default table, or `RSA HSA LS`, allows.
PHRASES = {
    "1D": ["single deck", "one deck", "1-deck"],
    "8D": ["8 decks", "eight-deck shoe", "decks: 8"],
    "S17": ["dealer stands on all 17s", "S-17", "dealer does not hit soft 17"],
    "6:5": ["6 to 5", "blackjack pays 6/5", "BJ 6-5"],
    "ENHC": ["no hole card", "European no peek"],
    "D9": ["double on 9, 10 or 11", "D9-11", "double 9 to 11 only"],
    "NDAS": ["no DAS", "double after split not allowed", "cannot double after a split"],
    "SP3": ["split to 3 hands", "resplit up to three hands", "split twice"],
    "RSA": ["resplit aces", "re-splitting aces allowed", "RSA: yes"],
    "HSA": ["hit split aces", "may draw to split aces"],
    "LS": ["late surrender", "LSR", "surrender (late)"],
    "NINS": ["no insurance", "insurance is not offered"],
    "OBO": ["original bets only"],
    "5CC": ["five card Charlie", "5-card charlie"],
    "SPANISH": ["Spanish decks", "48-card decks"],
    "DDR": ["double down rescue", "rescue allowed"],
    "RDBL": ["redoubling", "re-double up to three times"],
    "PUSH22": ["push 22", "dealer pushes on 22"],
    "80%": ["pen 80%", "80 % penetration", "20% cut off"],
}


@given(st.randoms(use_true_random=True), st.sampled_from([", ", "; ", " · ", "\n", " | ", ". "]))
def test_phrases_mean_the_same_in_any_company(rng, joint):
    tokens = rng.sample(list(PHRASES), rng.randint(1, len(PHRASES)))
    if {"1D", "8D"} <= set(tokens):
        tokens.remove("1D")
    parts = [rng.choice([token, *PHRASES[token]]) for token in tokens]
    meant = Rules.parse(" ".join(tokens))
    assert Rules.parse(joint.join(parts)) == meant
    try:  # With nothing between them, phrases may run together. Then a refusal is right too.
        assert Rules.parse(" ".join(parts)) == meant
    except RulesError:
        assert len(parts) > 1


@given(any_rules)
def test_shorthand_means_the_same_among_words(rules):
    assert Rules.parse(f"({rules}), no mid-shoe entry") == rules


@given(any_rules | st.sampled_from(list(PRESETS)).map(Rules.parse))
def test_printed_shorthand_reads_back(rules):
    for text in (str(rules), brief(rules), rules_name(rules)):
        assert Rules.parse(text) == Rules.parse(f"Rules: {text}") == rules


@given(any_rules, st.randoms(use_true_random=True), st.sampled_from([", ", "; ", "\n", ". "]))
def test_printed_words_read_back(rules, rng, joint):
    words = [option.words for option in options_of(rules).values()]
    rng.shuffle(words)
    assert Rules.parse(joint.join(words)) == Rules.parse(joint.join(words).lower()) == rules


@given(any_rules)
def test_printed_reports_read_back(rules):
    table = "\n".join(f"{token}  {words}" for token, words in explain(rules).items())
    assert explain(Rules.parse(table)) == explain(rules)
    reading = [line for line in reading_of(brief(rules)) if line.startswith(("Read as", "Assumed"))]
    assert Rules.parse("\n".join(reading)) == rules


@given(st.sampled_from([it for its in PHRASES.values() for it in its]), st.data())
def test_a_word_left_over_refuses_the_line(phrase, data):
    words = phrase.split()
    strange = data.draw(st.sampled_from(["sometimes", "unless", "suited", "13.7", "~", "не"]))
    words.insert(data.draw(st.integers(0, len(words))), strange)
    assert refusal(" ".join(words))


words = st.sampled_from(sorted({*VOCABULARY, *WORDS, *TOKENS[:40], *"0128/:-%.$", "1.5", "17"}))


@given(st.lists(words, max_size=7).map(" ".join))
def test_any_words_are_rules_or_a_refusal_of_one_line(text):
    try:
        assert all(reading_of(text))
    except RulesError as error:
        assert str(error) and "\n" not in str(error)


def slips(word):
    """Every spelling that is one slip of the finger away."""
    for at in range(len(word) + 1):
        start, end = word[:at], word[at:]
        yield start + end[1:]
        yield start + end[1:2] + end[:1] + end[2:]
        for letter in "abcdefghijklmnopqrstuvwxyz":
            yield from (start + letter + end, start + letter + end[1:])


known = st.sampled_from([it.lower() for it in (*TOKENS[:40], *PRESETS, "surrender", "resplit")])
slipped = known.flatmap(lambda word: st.sampled_from(sorted(slips(word))))


@given(slipped | st.text("adehlnoprs125.", min_size=1, max_size=6))
def test_a_hint_is_only_for_a_plain_typo(typed):
    try:
        Rules.parse(typed)
    except RulesError as error:
        if hint := re.search(r"Unknown rule '(.*)'\. Did you mean (.*)\?", str(error)):
            word, meant = hint[1], hint[2].lower()
            assert word in slips(meant) and word[0] == meant[0]
            # Among the short tokens, any other letter or digit is another rule.
            assert len(meant) > 4 or sorted(word) == sorted(meant)
            assert Rules.parse(typed.replace(word, meant))


@pytest.mark.parametrize(
    ("text", "hint"),
    [("6D H71", "H17"), ("clasic", "classic"), ("no surender", "surrender"), ("6 dekcs", "decks")],
)
def test_typos_get_their_hint(text, hint):
    assert refusal(text).endswith(f"Did you mean {hint}?")


def test_what_was_filled_in_is_said():
    assert reading_of("Strip") == reading_of(" casino ") == []
    said, filled = reading_of("single-deck S17 DAS")
    assert said == "Read as: the dealer stands on soft 17; double after a split."
    assert filled.startswith("From the preset single-deck: 1 deck; blackjack pays 6 to 5;")
    assert (
        "Assumed: the dealer hits soft 17; blackjack pays 3 to 2;" in reading_of("single deck")[1]
    )
    assert len(reading_of(str(Rules()))) == 1


def test_a_games_first_word_alone_is_not_taken_for_the_game_in_silence():
    assert reading_of("spanish")[-1].endswith("The whole game is spanish-21.")
    assert reading_of("free")[-1].endswith("The whole game is free-bet.")
    assert not any("whole game" in line for line in reading_of("Spanish 21"))


def test_loose_words_that_change_a_rule_are_read_and_not_put_down_to_the_preset():
    assert reading_of("downtown, surrender")[0].startswith("Read as: late surrender")
    assert reading_of("downtown, no peek")[0].startswith("Read as: the dealer's second card stays")
    assert "late surrender" in reading_of("strip, 8 decks, surrender")[1]


def test_what_was_passed_over_rounded_or_idle_is_said():
    notes = reading_of("$25-$500, european, RSA, 21+3, 5/6")[2:]
    assert notes[0] == "Of no effect at this table: aces may be split again."
    assert "'$25-$500'" in notes[1] and "limits change no odds" in notes[1]
    assert "'21+3'" in notes[2] and "--side-bet" in notes[2]
    assert notes[3] == "Rounded '5/6' to 83% dealt."


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("classic INS", ["Blackjack", "Insurance"]),
        ("NOBJ", ["Blackjack", "Dealer's second card", "Insurance"]),
        ("NDAS DSA", ["Double split aces", "Double after a split"]),
        ("simple LS", ["Both bust", "Surrender"]),
    ],
)
def test_a_clash_can_be_said_in_the_editors_labels(text, labels):
    with pytest.raises(ClashError) as clash:
        Rules.parse(text)
    message = in_editors_words(clash.value)
    assert re.findall(r"\((.*?)\)", message) == labels
    assert not re.search(r"\b[A-Z]{2,}", message)


def test_plain_shorthand_loads_no_phrases():
    code = "import sys, upcard; upcard.Rules.parse('strip dd, 6:5'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "rule_book.shorthand" in loaded and "rule_book.phrases" not in loaded
