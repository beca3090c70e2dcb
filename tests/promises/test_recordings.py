"""The comparisons let additions through, and nothing else."""

import pytest

from tests.promises.changes import GONE
from tests.promises.recordings import breaks, call_breaks, changed, shape_of, shown_in

REPLY = {"net": 1.5, "hands": [{"bust": False}]}
CALL = {"hand": "0", "rules": "1 = 'casino'"}


@pytest.mark.parametrize(
    ("reply", "is_kept"),
    [
        ({"net": -2.0, "hands": [{"bust": True, "new": 1}], "new": None}, True),
        ({"hands": [{"bust": False}]}, False),
        (REPLY | {"net": "1.5"}, False),
        (REPLY | {"hands": [{"busted": False}]}, False),
        (REPLY | {"hands": [{"bust": False}, {"bust": None}]}, False),
    ],
)
def test_shapes(reply, is_kept):
    assert (not list(breaks(shape_of(REPLY), shape_of(reply), ""))) == is_kept


@pytest.mark.parametrize(
    ("call", "is_kept"),
    [
        (CALL | {"shoe": "keyword = None"}, True),
        (CALL | {"hand": "0 = None"}, True),
        (CALL | {"shoe": "keyword"}, False),
        (CALL | {"rules": "1 = 'strip'"}, False),
        (CALL | {"rules": "keyword = 'casino'"}, False),
        (CALL | {"rules": "1"}, False),
        ({"hand": "0"}, False),
    ],
)
def test_calls(call, is_kept):
    assert (not list(call_breaks(CALL, call, ""))) == is_kept


def test_only_documented_keys_are_recorded():
    assert shown_in(shape_of(REPLY), {"net", "bust"}) == {"$": {"net": "float"}}


def test_a_change_replaces_or_removes_one_place():
    changes = {"reply > net": GONE, "reply > hands > 0 > bust": True, "other > net": 2}
    recording = {"net": 1.5, "hands": [{"bust": False}]}
    assert changed(recording, "reply", changes) == {"hands": [{"bust": True}]}
