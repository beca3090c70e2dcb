import json

import pytest

from upcard.errors import RecordError
from upcard.reading.records import parse_record, write_record
from upcard.reading.round_rows import write_row
from upcard.text.account import account_of, hand_lines

ROUND = {"rules": "casino", "bets": [10], "cards": "6S 6H 5D TC 9C KD", "actions": "double"}


def record_of(**keys):
    return parse_record(json.dumps(ROUND | keys))


def test_a_round_sat_out_is_replayed_without_the_players_chips():
    record = record_of(sat_out=True, bankroll=3, limits="10-500")
    assert parse_record(write_record(record)) == record
    decisions, ending = account_of(record)
    assert decisions == ["Stand-in, 6♠ 5♦ (11) against 6♥: double"]
    assert list(hand_lines(ending))[1] == "stand-in: 6♠ 5♦ 9♣ (20), win"
    assert (ending.message, ending.net) == ("You sat this round out", "0")
    assert write_row(1, record).endswith(",sat out,0,3")


def test_a_round_that_was_played_is_written_as_before():
    assert not {"sat_out", "limits"} & json.loads(write_record(record_of(sat_out=False))).keys()


@pytest.mark.parametrize("sat_out", ["false", 1, []])
def test_sat_out_is_true_or_false(sat_out):
    with pytest.raises(RecordError, match="'sat_out' cannot be"):
        record_of(sat_out=sat_out)
