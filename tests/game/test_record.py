import io
import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard import UpcardError
from upcard.reading.records import MAX_LINE, numbered_lines, parse_record, write_record
from upcard.records import Replay

GOOD = {"rules": "6D S17", "bets": [10], "cards": "8♠ 6H 8D TC 3C 9H KD 7S"}
GOOD |= {"actions": "split double stand", "note": "café"}
LINE = json.dumps(GOOD, ensure_ascii=False)


def lines_of(data):
    return list(numbered_lines(io.BufferedReader(io.BytesIO(data))))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    text = newline.join([LINE, "", " \t", LINE])
    assert lines_of(text.encode(encoding)) == [(1, LINE), (4, LINE)]


@given(
    st.lists(st.text('{}[],"\\\n a♠', max_size=8), max_size=4),
    st.sampled_from([None, 0, 2]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_json_array_gives_its_records(notes, indent, encoding):
    records = [GOOD | {"note": note, "more": {"bets": [1]}} for note in notes]
    found = lines_of(json.dumps(records, indent=indent, ensure_ascii=False).encode(encoding))
    assert [json.loads(text) for _, text in found] == records


def test_an_array_may_be_one_line_of_any_length():
    many = 3 * MAX_LINE // len(LINE)
    assert lines_of(f"[{', '.join([LINE] * many)}]".encode()) == [(1, LINE)] * many


def test_what_is_wrong_in_an_array_is_kept_apart_under_its_line():
    text = f'\n[\n{LINE},\n7,\n{{"rules": }},\n{LINE},\n{{"rules": "6D'
    assert lines_of(text.encode()) == [
        (3, LINE), (4, "7"), (5, '{"rules": }'), (6, LINE), (7, '{"rules": "6D'),
    ]  # fmt: skip


def test_indented_records_follow_one_another():
    record = json.dumps(GOOD, indent=2)
    second = record.count("\n") + 2
    assert lines_of(f"{record}\n{record}\n".encode()) == [(1, record), (second, record)]


def test_an_overlong_line_is_one_error_and_the_next_is_read():
    (_, long), second = lines_of(b" " * 5 * MAX_LINE + b"\n{}")
    assert second == (2, "{}")
    with pytest.raises(UpcardError, match="at most"):
        parse_record(long)


def test_whole_numbers_may_have_a_point():
    pointed = GOOD | {"format": 1.0, "bets": [10.0], "sitting": 5.0, "computers": [0.0]}
    plain = GOOD | {"sitting": 5, "computers": [0]}
    assert parse_record(json.dumps(pointed)) == parse_record(json.dumps(plain))


def test_only_rules_and_cards_are_required():
    record = parse_record('{"rules": "casino", "cards": "A 9 K 9 5 5"}')
    assert Replay(record).finish().seats[0].net == Fraction(3, 2)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3}, "newer Upcard"),
        ({"format": "1"}, "'format'"),
        ({"rules": None}, "no 'rules'"),
        ({"rules": 6}, "Rules are"),
        ({"bets": []}, "1 to 7 seats"),
        ({"bets": [2.5]}, "whole number"),
        ({"cards": "8 6 8 T 3 9 K"}, "Too few cards"),
        ({"actions": "split double"}, "action is missing"),
        ({"actions": "split double stand stand"}, "over before action 4"),
        ({"actions": "split split"}, "Action 2: Cannot split"),
        ({"bankroll": 25}, "bankroll cannot cover"),
        ({"computers": [1]}, "'computers'"),
        ({"unchosen": [9]}, "'unchosen'"),
    ],
)
def test_a_faulty_record_is_refused_with_the_cause(change, cause):
    with pytest.raises(UpcardError, match=cause):
        Replay(parse_record(json.dumps(GOOD | change))).finish()


@pytest.mark.parametrize("line", ["[" * 50_000, "9" * 50_000, "[]", "{"], ids=range(4))
def test_what_is_not_a_record_is_refused(line):
    with pytest.raises(UpcardError):
        parse_record(line)


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@given(st.sampled_from(list(json.loads(write_record(parse_record(LINE))))), values)
def test_any_value_under_any_key_plays_or_is_refused(key, value):
    try:
        record = parse_record(json.dumps(GOOD | {key: value}))
        assert Replay(record).finish().is_over
    except UpcardError as error:
        assert "\n" not in str(error) and len(str(error)) < 250
    else:
        assert parse_record(write_record(record)) == record
