import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.simulation.support import made_up
from upcard.errors import BetError, UpcardError
from upcard.game.bets import MAX_BET, read_bet
from upcard.reading.spreads import parse_spread, spread_warning
from upcard.simulation import Money, report

READERS = [read_bet, lambda text: Money(text).bankroll, lambda text: parse_spread(text).base]
FORMS = ["{}", "${}", " £{} ", "{}€", "{} units", "{} Chips", "{}u", "{}.00"]
bets = st.integers(1, 2000) | st.integers(1, MAX_BET)


@given(bets, st.sampled_from(FORMS))
def test_an_amount_is_read_alike_everywhere(amount, form):
    assert [read(form.format(amount)) for read in READERS] == [amount] * 3
    assert [read(form.format(f"{amount:,}")) for read in READERS[:2]] == [amount] * 2


@pytest.mark.parametrize("read", READERS)
def test_thousands(read):
    assert [read(text) for text in ("1,000", "$1,500", "2.5k", "1e3")] == [1000, 1500, 2500, 1000]
    with pytest.raises(UpcardError, match="ambiguous"):
        read("$1.000")


@pytest.mark.parametrize("text", ["2,5", "1,00", "1.000.000"])
def test_a_decimal_comma_is_not_guessed_at(text):
    with pytest.raises(BetError, match="ambiguous"):
        read_bet(text)


@given(st.text(max_size=8) | st.text("0125,.$ke-u ", max_size=10))
def test_any_text_is_a_bet_or_a_refusal(text):
    try:
        assert 1 <= read_bet(text) <= MAX_BET
    except BetError as error:
        assert "\n" not in str(error)


@given(bets, bets, st.sampled_from(["${:,}-${:,}", "{:,} to {:,}", "{}:{}", "{}-{} units"]))
def test_a_range_keeps_its_ends(one, other, form):
    least, most = sorted((one, other))
    text = form.format(least, most)
    assert parse_spread(text) == parse_spread(f"{least}-{most}")
    assert spread_warning(text) is None


def test_a_comma_that_may_mark_thousands_gets_a_warning():
    assert parse_spread("1,500") == parse_spread("1 500")
    result = made_up({0: {1: 50, -1: 50}}, count="hi-lo", spread="1,500")
    assert "two bets, of 1 and 500. For one bet, write 1500." in report(result).warnings[0]
    assert parse_spread("0:100, 2:1,500") == parse_spread("0:100, 2:1500")
    assert parse_spread("100, 500, 1,000") == parse_spread("100,500,1000")
    for plain in ("1,2,4,8", "25,50,100,200", "100,200,400", "0:1,100:5", "$1,500", "1,000"):
        assert spread_warning(plain) is None, plain
