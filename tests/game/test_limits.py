"""A table's limits, as people write them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard.errors import BetError
from upcard.game.bets import MAX_BET, NO_LIMITS, Limits
from upcard.reading.tables import read_limits, write_limits


@pytest.mark.parametrize(
    "text",
    [
        "10-1000",
        " $10 – $1,000 ",
        "10 to 1k",
        "10/1000",
        "10 1000",
        "10, 1000",
        "Min: £10, Max: £1,000",
        "$10 min - $1000 max",
        (10, 1000),
    ],
)
def test_limits_as_people_write_them(text):
    assert read_limits(text) == Limits(10, 1000)


def test_either_limit_may_be_left_out():
    assert read_limits("min 25") == read_limits("25+") == Limits(25, MAX_BET)
    assert read_limits("500 max") == Limits(1, 500)
    assert read_limits("None") == NO_LIMITS


@pytest.mark.parametrize(
    "text",
    ["10", "10,500", "500-10", "0-5", "2.5-10", "10-1.000", "-5-10", "1-2-3", "1-9999999999", 5],
)
def test_what_could_be_misread_is_refused(text):
    with pytest.raises(BetError):
        read_limits(text)


@given(st.integers(1, MAX_BET), st.integers(1, MAX_BET), st.text("0123456789-$,.k minax"))
def test_any_limits_read_back_and_any_text_is_limits_or_refused(one, other, text):
    limits = Limits(*sorted([one, other]))
    assert read_limits(write_limits(limits)) == limits
    with suppress(BetError):
        low, high = read_limits(text)
        assert 1 <= low <= high <= MAX_BET
