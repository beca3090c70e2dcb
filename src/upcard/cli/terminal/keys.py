"""Reading the player: single keys from a terminal, or lines from anywhere.

No library reads the keys. prompt_toolkit's input layer adds over half to the wait for the first
card. readchar cannot tell whether a key is waiting, and hands over a pasted word as single moves.
"""

import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from upcard.errors import IllegalActionError
from upcard.files import read_lines
from upcard.game.actions import Action
from upcard.text.scene import KEYS

ENTER, BACKSPACE, ESCAPE = "\n", "\b", "\x1b"
MAX_LINE = 200

_SAME_KEYS = str.maketrans({"\r": ENTER, "\x7f": BACKSPACE})
_END_OF_INPUT = ("", "\x04", "\x1a")

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def single_keys() -> Iterator[None]:
        yield

    def _read() -> str:
        """All that is waiting, as on other systems."""
        keys = ""
        while not keys or (msvcrt.kbhit() and len(keys) < MAX_LINE):
            key = msvcrt.getwch()
            if key in "\0\xe0":  # An arrow or a function key. Its code follows: H for up.
                msvcrt.getwch()
                key = ESCAPE
            keys += key
        return keys

    def _is_waiting() -> bool:
        return msvcrt.kbhit()

else:
    import select
    import termios
    import tty

    @contextmanager
    def single_keys() -> Iterator[None]:
        usual = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        try:
            yield
        finally:
            with suppress(termios.error):  # The terminal may have been closed.
                termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)

    def _read() -> str:
        try:
            return os.read(sys.stdin.fileno(), MAX_LINE).decode(errors="replace")
        except OSError:
            return ""

    def _is_waiting() -> bool:
        return bool(select.select([sys.stdin], [], [], 0)[0])


def is_interactive() -> bool:
    terminals = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    return bool(terminals) and os.environ.get("TERM") != "dumb"


def read_key() -> str:
    """One key. An arrow key or a pasted word comes whole, so its letters are not moves."""
    key = _read()
    if "\x03" in key:
        raise KeyboardInterrupt
    if key in _END_OF_INPUT:
        raise EOFError
    return key.translate(_SAME_KEYS).lower()


def read_unless_quit() -> str:
    if (key := read_key()).strip() == "q":
        raise EOFError
    return key


def pause(seconds: float) -> bool:
    """Wait, and say whether keys came. They were not meant for what follows, unless to leave."""
    time.sleep(seconds)
    came = _is_waiting()
    while _is_waiting():
        key = read_key()
        if key.strip() == "q" or "\x04" in key:
            raise EOFError
    return came


def wait_for_quiet(seconds: float) -> None:
    """Drop keys until none has come for so long."""
    while pause(seconds):
        pass


def edit_number(text: str, keys: str, letters: str = "") -> str:
    """A number being typed, after some more keys."""
    for key in "" if keys.startswith(ESCAPE) else keys:
        if key == BACKSPACE:
            text = text[:-1]
        elif key in "0123456789+-.,/" + letters and len(text) < 40:
            text += key
    return text


def typed_action(text: str) -> Action:
    """The action that a key or a word names."""
    word = text.strip().lower()
    if not word:
        raise IllegalActionError("An empty line is not an action.")
    return next((action for action, key in KEYS.items() if key == word), None) or Action(word)


def input_lines() -> Iterator[str]:
    """Standard input, line by line. What has been printed is flushed before each wait."""
    sys.stdout.flush()
    if sys.stdin is None or not isinstance(sys.stdin.buffer, io.BufferedReader):
        return
    for line in read_lines(sys.stdin.buffer, MAX_LINE):
        yield line if len(line) <= MAX_LINE else "(a line that is too long)"
        sys.stdout.flush()
