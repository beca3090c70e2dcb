"""Reading users' text files, however their editor saved them."""

import io
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, cast

from upcard.errors import FileError

# Given all code pages to choose from, chardet misreads the accents in a short text from Windows.
ENCODINGS = [
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be",
    "cp1252",
]  # fmt: skip
MARK = "\ufeff"  # The byte-order mark. Files that were joined end to end have several.
MAX_CHART_BYTES = 2_000_000

Piece = tuple[int, str]  # A line's number, from 1, and text from that line.


class ChartFile(NamedTuple):
    name: str  # Empty for a text that was pasted.
    content: str | bytes


def decode(data: bytes) -> str:
    """A whole small file as text."""
    import chardet

    encoding = chardet.detect(data, max_bytes=sys.maxsize, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise FileError("This file is not text. If it should be, save it as UTF-8.")
    return data.decode(encoding, "replace").removeprefix(MARK)


@contextmanager
def open_bytes(path: str | Path) -> Iterator[io.BufferedReader]:
    """A file to read; `-` is standard input."""
    if str(path) == "-":
        if sys.stdin is None:
            raise FileError("Cannot read standard input: it is closed.")
        yield cast(io.BufferedReader, sys.stdin.buffer)
        return
    try:
        stream = Path(path).open("rb")  # noqa: SIM115  (only a failure to open is a FileError)
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from None
    with stream:
        yield stream


def read_pieces(stream: io.BufferedReader, size: int) -> Iterator[Piece]:
    """Stream a file's lines, with their ends. One longer than `size` comes in several pieces.

    JSON's way to tell UTF-8, 16 and 32 apart needs only four bytes. So a pipe is not waited for,
    and a damaged byte spoils just its own line.
    """
    text = io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), errors="replace")
    number = 1
    try:
        while piece := text.readline(size):
            yield number, piece
            if piece.endswith("\n"):
                number += 1
    finally:
        if not stream.closed:
            text.detach()


def cut_lines(pieces: Iterable[Piece], limit: int) -> Iterator[Piece]:
    """Each line without its end. One longer than `limit` is cut short, but stays too long."""
    for number, parts in groupby(pieces, key=lambda piece: piece[0]):
        line = next(parts)[1].removesuffix("\n")
        yield number, line if len(line) > limit else line.lstrip(MARK)


def read_lines(stream: io.BufferedReader, limit: int) -> Iterator[str]:
    """Stream a file's lines. One longer than `limit` is cut to `limit + 1` characters."""
    return (line for _, line in cut_lines(read_pieces(stream, limit + 1), limit))


def write_file(path: str | Path, content: str | bytes) -> None:
    """Write a result to the file that the user named."""
    try:
        Path(path).write_bytes(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror}.") from None
