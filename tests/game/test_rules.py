from dataclasses import fields
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import any_rules
from upcard import Blackjack, Rules, UpcardError
from upcard.errors import RulesError
from upcard.game.rules import brief, preset_name
from upcard.rule_book.presets import PRESETS
from upcard.text.rules import explain, lettering

CASINO = "6D H17 3:2 PEEK DA2 DAS SP4 NRSA NHSA NS INS TIES-PUSH BUST-LOSE STAND21 75%"


def test_what_is_not_said_comes_from_the_preset():
    assert str(Rules()) == str(Rules.parse("")) == str(Rules.parse("casino")) == CASINO
    assert str(Rules.parse("Classic 7d")) == str(Rules.parse("classic")).replace("1D", "7D")
    assert Rules.parse("dd,spl1, doa") == Rules.parse("2D SP2 DA2")
    assert Rules(surrender="LS", natural_pays=1.2) == Rules.parse("LS 6:5")


def test_only_the_house_games_have_no_chips():
    assert [name for name in PRESETS if not Rules.parse(name).has_chips] == ["classic", "simple"]
    assert [preset_name(Rules.parse(name)) for name in PRESETS] == list(PRESETS)


@given(any_rules, st.randoms())
def test_shorthand_parses_back_in_any_order_and_case(rules, rng):
    tokens = str(rules).lower().split()
    rng.shuffle(tokens)
    assert Rules.parse(", ".join(tokens)) == Rules.parse(brief(rules)) == rules
    assert hash(Rules.parse(brief(rules))) == hash(rules)
    assert all(explain(rules).values()) and len(lettering(rules)) == 3


@given(st.text() | st.lists(st.sampled_from([*CASINO.split(), "NOBJ", "ENHC", "LS"])).map(" ".join))
def test_any_text_is_rules_or_a_refusal(text):
    try:
        rules = Rules.parse(text)
    except RulesError as error:
        assert "\n" not in str(error)
    else:
        assert Rules.parse(str(rules)) == rules


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("S17 H17", "'S17' and 'H17' contradict"),
        ("CSM 50%", "contradict"),
        ("SP2 SPL2", "contradict"),
        ("classic simple", "'classic' and 'simple' contradict"),
        ("NDAS DSA", "DSA is a double after a split"),
        ("NOBJ", "Write NOBJ NOPEEK NINS"),
        ("classic INS", "Write NOBJ NOPEEK NINS"),
        ("BUST-PUSH", "NOBJ ND NSP NS NOPEEK NINS"),
        ("9D", "1 to 8 decks"),
        ("95%", "10% to 90%"),
        ("OBBO", "not covered"),
        ("BONUS", "Write 21WINS too"),
        ("spanish-21 5CC", "BONUS with 5CC is not covered"),
        ("21WINS NOBJ NOPEEK NINS", "21WINS with NOBJ is not covered"),
        ("21WINS HIT21 ENHC OBO", "21WINS with HIT21 or OBO is not covered"),
        ("Spanish 21, super bonus", "without its super bonus"),
        ("free-bet DDR RDBL", "FREE with DDR or RDBL is not covered"),
        ("FREE 21WINS BONUS", "FREE with BONUS is not covered"),
        ("FREE ENHC OBO", "FREE with OBO is not covered"),
        ("8CC", "5, 6 or 7 cards"),
        pytest.param("6D " * 1000, "at most", id="long"),
    ],
)
def test_refusals_say_what_to_write(text, advice):
    with pytest.raises(RulesError, match=advice):
        Rules.parse(text)


def test_a_field_takes_only_its_choices():
    with pytest.raises(RulesError, match="natural_pays"):
        Rules(natural_pays=Fraction(5, 4))


# For each field: two tables that differ only in it, and a round that tells them apart.
CHANGES = {
    "decks": ("1D", "2D", "AS 9 AS 9", "stand"),
    "hits_soft_17": ("S17", "H17", "T 6 8 A 4", "stand"),
    "natural_pays": ("3:2", "6:5", "A 9 K 9", ""),
    "hole_card": ("PEEK", "NOPEEK", "6 T 5 A 9", "double"),
    "double": ("DA2", "D10", "4 T 5 7 T", "double"),
    "double_after_split": ("DAS", "NDAS", "8 T 8 7 3 T T", "split double stand"),
    "max_hands": ("SP2", "SP3", "8 T 8 7 8 T T T", "split split stand stand stand"),
    "resplit_aces": ("RSA", "NRSA", "A T A 7 A 9 9 9", "split split"),
    "hit_split_aces": ("HSA", "NHSA", "A T A 7 2 8 T", "split hit"),
    "surrender": ("LS", "NS", "T T 6 7", "surrender"),
    "insurance": ("INS", "NINS", "T A 9 K", "insure"),
    "ties_lose": ("TIES-PUSH", "TIES-LOSE", "T T 9 9", "stand"),
    "both_bust_push": ("simple", "simple BUST-LOSE", "T 6 6 K T K", "hit"),
    "hit_21": ("HIT21", "STAND21", "5 T 6 7 T K", "hit hit"),
    "penetration": ("CSM", "75%", "T T 9 9", "stand"),
    "original_bets_only": ("ENHC", "ENHC OBO", "6 T 5 9 A", "double"),
    "double_split_aces": ("DSA", "NDSA", "A T A 7 2 8 T", "split double"),
    "charlie": ("5CC", "NCC", "2 T 2 T 2 3 3", "hit hit hit"),
    "spanish_deck": ("SPANISH", "NSPANISH", "T 9 T 9", "stand"),
    "twenty_one_wins": ("21WINS", "N21WINS", "A K K A", ""),
    "bonuses": ("21WINS BONUS", "21WINS", "6 K 7 K 8", "hit"),
    "rescue": ("DDR", "NDDR", "5 K 6 K 2", "double surrender"),
    "redouble": ("RDBL", "NRDBL", "5 K 4 K 2 K", "double double"),
    "free_bets": ("FREE", "NFREE", "5 K 6 K 2", "double"),
    "push_22": ("PUSH22", "NPUSH22", "K 6 K K 6", "stand"),
}


@pytest.mark.parametrize("field", [field.name for field in fields(Rules)])
def test_every_rule_changes_the_game(field):
    one, other, cards, actions = CHANGES[field]

    def play(rules):
        try:
            game = Blackjack(rules, cards=cards)
            game.deal(10)
            for action in actions.split():
                game.act(action)
        except UpcardError:
            return "refused"
        return game.net, game.is_over, game.view.shuffle_due

    a, b = Rules.parse(one), Rules.parse(other)
    assert [f.name for f in fields(Rules) if getattr(a, f.name) != getattr(b, f.name)] == [field]
    assert play(a) != play(b)
