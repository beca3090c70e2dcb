"""Text reads the same however it was saved."""

import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import DATA
from upcard.classroom import new_assignment
from upcard.errors import FileError
from upcard.files import decode, read_lines

UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
SAVED = [(encoding, mark) for encoding in UNICODE for mark in ("", "\ufeff")]
CHART = (DATA / "charts" / "clean.csv").read_text(encoding="utf-8")
RECORD = json.dumps({"rules": "6D", "cards": "A♠ K♥ 9♦ 9♣"}, ensure_ascii=False)
MOVES = ["h", "s", "d", "p", "r", "i", "n", "q", "?", "", "hit", "STAND", "odds", "10"]


def lines_of(data, buffer_size=8192):
    return list(read_lines(io.BufferedReader(io.BytesIO(data), buffer_size), 1000))


@pytest.mark.parametrize(("encoding", "mark"), [*SAVED, ("cp1252", "")])
@pytest.mark.parametrize(
    "text",
    [
        CHART,
        "Stratégie, 4–8 decks\n" + CHART,
        CHART + "13–16,S,S,S,S,S,H,H,H,H,H\n",
        "def play(view):  # café\n    return 'stand'\n",
        "16,10,R\n",
        "",
    ],
    ids=["chart", "title", "last row", "bot", "short", "empty"],
)
def test_a_whole_file(text, encoding, mark):
    assert decode((mark + text).encode(encoding)) == text


@pytest.mark.parametrize(("encoding", "mark"), SAVED)
@pytest.mark.parametrize(
    "text",
    [
        CHART.replace(",", "│"),
        CHART.replace(",", ";"),
        "A♠ K♥ 9♦ 9♣\n" * 50,
        "CARD = '''\n" + "┌───┐\n│A ♠│\n└───┘\n" * 30 + "'''\n",
        "# 作者\nSUITS = '♠♥♦♣'\n",
        "I 3\n",
    ],
    ids=["ruled chart", "semicolons", "suits", "card pictures", "Chinese", "very short"],
)
def test_a_file_that_is_nothing_like_prose(text, encoding, mark):
    data = (mark + text).encode(encoding)
    if encoding.startswith("utf-16") and not mark and text.startswith(("A♠", "I 3")):
        # Too few letters tell unmarked UTF-16 from other bytes. Editors write the mark.
        with pytest.raises(FileError, match="save it as UTF-8"):
            decode(data)
    else:
        assert decode(data) == text


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.text("AHS169, \n|│─♠♥é–−≥作", min_size=1), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
)
def test_what_editors_save_is_never_mistaken(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_large_file(encoding):
    text = "x = 1\n" * 100_000 + "größe = 2\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("game", ["simple", "classic"])
def test_a_long_file_with_few_accents(tmp_path, game, encoding):
    starter = new_assignment(tmp_path, game)[1].read_text(encoding="utf-8")
    for line in ("größe = 1\n", "# é\n", "# João Conceição\n", "SUIT = 'cœur'\n"):
        for text in (line + starter, starter + line):
            assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(("encoding", "mark"), SAVED)
def test_moves_from_a_pipe_whichever_comes_first(encoding, mark):
    for first in MOVES:
        for rest in ([], ["s"], ["stand", "?"]):
            for end in ("\n", "\r\n"):
                text = mark + "".join(move + end for move in [first, *rest])
                assert lines_of(text.encode(encoding)) == [first, *rest]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from(SAVED), st.integers(4, 100), st.integers(4, 100), st.integers(0x80, 0xFF))
def test_a_damaged_byte_spoils_only_its_line(saved, buffer_size, place, damage):
    encoding, mark = saved
    first = (mark + RECORD).encode(encoding)
    data = bytearray(first + f" \n{RECORD}\n{mark}{RECORD}".encode(encoding))
    data[min(place, len(first) - 1)] = damage
    assert lines_of(bytes(data), buffer_size)[1:] == [RECORD, RECORD]


def test_lines_come_before_the_rest_is_read():
    source = io.BytesIO(f"{RECORD}\n".encode() * 10_000)
    lines = read_lines(io.BufferedReader(source, buffer_size=4096), 1000)
    assert next(lines) == RECORD
    assert source.tell() < len(source.getvalue()) / 10
