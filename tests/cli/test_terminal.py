"""Whole rounds on a real pseudo-terminal, 40 columns wide."""

import re
import time

import pexpect
import pyte
import pytest

from tests.support import UPCARD, own_luck


class Terminal:
    def __init__(self, *args, upcard=UPCARD, **env):
        usual = {key: value for key, value in own_luck().items() if key not in ("COLUMNS", "LINES")}
        usual.pop("NO_COLOR", None)
        env = usual | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"} | env
        self.process = pexpect.spawn(upcard[0], [*upcard[1:], *args], env=env, dimensions=(24, 40))
        self.screen, self.raw = pyte.Screen(40, 24), b""
        self.stream = pyte.ByteStream(self.screen)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def see(self, *texts):
        """Wait until the screen shows all of these and is ready for a key."""
        deadline = time.monotonic() + 60
        while not all(text in self.text for text in (*texts, "[q] Quit")):
            assert time.monotonic() < deadline, self.text
            try:
                data = self.process.read_nonblocking(65536, 0.1)
            except pexpect.TIMEOUT:
                continue
            self.raw += data
            self.stream.feed(data)

    def press(self, key, *then):
        self.screen.reset()
        self.process.send(key)
        self.see(*then)

    def leave(self, key="q"):
        self.process.send(key)
        self.process.expect(pexpect.EOF, timeout=60)
        self.process.close()
        assert self.process.exitstatus == 0
        assert b"Traceback" not in self.process.before
        assert b"\x1b[?25h" in self.process.before  # The cursor is back.
        return self.process.before.decode()


@pytest.fixture
def terminal():
    opened = []

    def start(*args, **env):
        opened.append(Terminal(*args, **env))
        opened[-1].see()
        return opened[-1]

    yield start
    for each in opened:
        each.process.close(force=True)


def test_classic_in_colour(terminal):
    game = terminal("play", "--cards", "QS KH 7D 8C 3H")
    game.see("[h] Hit  [s] Stay", "░░░")
    assert "[d]" not in game.text and "♣" not in game.text
    hearts = [cell for row in game.screen.buffer.values() for cell in row.values()]
    assert {cell.fg for cell in hearts if cell.data == "♥"} == {"d70000"}
    for typo in ("x", "\x1b[H", "stnad", "\r"):  # The second is the Home key.
        game.press(typo, "Press h or s.", "You  17")
    game.press("H", "You  20")
    game.press("s", "You win, 20 to 18", "1 win", "[Enter] Deal")
    game.leave()


def test_simple_without_colour_or_unicode(terminal):
    options = ("--rules", "simple", "--cards", "TS 6H 6D KH TC KD")
    game = terminal("play", *options, NO_COLOR="1", PYTHONIOENCODING="ascii")
    game.see("[s] Stick", "|S  |")
    game.press("h", "Both bust: a draw")
    assert game.raw.isascii() and not re.search(rb"\x1b\[(\d+;)*[34]\d[;m]", game.raw)
    game.leave()


@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["ctrl-c", "end of input"])
def test_leaving_never_escapes_a_hand(terminal, key):
    game = terminal("play")
    hand = game.text
    assert "will be waiting" in game.leave(key)
    again = terminal("play")
    assert again.text == hand
    again.leave()


def test_four_split_hands_of_six_cards_fit(terminal):
    hands = ["2S 3S AS AH 2H 4S", "2D 3H AD AC 3D 4H", "2C 3C AS 2S 4D 3S", "2H 3H AH AD 2D 5S"]
    cards = "2S 6H 2H TC 2C 2D " + " ".join(hand[3:] for hand in hands)
    game = terminal("play", "--rules", "strip", "--cards", cards)
    game.press("25", "Bet 25_")
    for key in "\rppp" + "hhhhs" * 3 + "hhhh":
        game.press(key)
    shown = game.text.translate(str.maketrans("♠♥♦♣", "SHDC"))
    for number, total in enumerate((13, 14, 15, 14), 1):
        assert f"Hand {number}  {total}  bet 25" in shown
    assert all(hand in shown for hand in hands[:3])
    assert "│2  │ │3  │ │A  │ │A  │ │2  │ │5  │" in shown  # The hand in play is drawn large.
    game.leave()


# However slow the machine is, the keys after a move count as typed straight after it.
SLOW_TYPIST = """
from upcard.cli import main
from upcard.cli.terminal import keys, table
table.TYPING, wait = 600, keys.wait_for_quiet
keys.wait_for_quiet = lambda _: wait(1.5)
main()
"""


def test_the_rest_of_a_typed_word_is_no_move(terminal):
    options = ("--rules", "casino", "--seats", "2", "--cards", "T T 6 9 Q T")
    game = terminal("play", *options, upcard=[UPCARD[0], "-c", SLOW_TYPIST])
    game.press("\r", "Seat 1: 19")
    game.press("s", "Seat 2: 20")
    for letter in "tand":
        game.process.send(letter)
    game.see("Press h, s, d or p.", "Chips 980")
    game.leave()


def test_the_coach_and_the_odds(terminal):
    game = terminal("play", "--rules", "6D S17", "--cards", "T 7 6 T", "--coach", "warn")
    game.press("\r", "16 against a 7")
    game.press("?", "Basic strategy: hit.")
    game.press("o", "Stand", "█")
    game.press("s", "Think again")
    game.press("s", "The dealer wins, 17 to 16", "Standing on 16 costs")
    game.leave()


def test_a_drill_by_keys_keeps_its_progress(terminal):
    for met in (1, 2):
        drill = terminal("drill", "--rules", "strip")
        drill.press("s", "of 1 right", f"{met} of")
        drill.leave()


def test_the_course_by_keys_waits_for_a_correction_to_be_read(terminal):
    course = terminal("learn", "--rules", "classic")
    course.press("n", "Beat the dealer")
    course.press("\r", "What is your total?", "[b] 12")
    course.press("a", "7 + 5 = 12.", "[Enter] Next")
    course.press("b", "7 + 5 = 12.")
    course.press("\r", "A jack, queen or king counts 10.")
    course.leave()


def test_limits_and_a_side_bet(terminal):
    table = ("--limits", "25-100", "--side-bet", "royal-match", "--cards", "QH 9S KH 9C")
    game = terminal("play", *table)
    game.see("Min 25 · Max 100", "Bet 25", "Royal Match 0", "[Tab] Side bet")
    game.press("101\r", "maximum is 100")
    game.press("50\t2", "Bet 50", "Royal Match 2_")
    game.press("\r", "Royal Match  +50", "[h] Hit")
    game.press("s", "Chips 1,100", "Bet 50", "Royal Match 2")
    game.leave()


def test_the_quiz_waits_for_an_answer_and_gives_no_count_of_cards(terminal):
    quiz = ("--rules", "6D", "--count", "hi-lo", "--quiz")
    game = terminal("play", *quiz, "--cards", "A 5 K 9 " * 10)
    for skips in (False, True):
        for _ in range(5):
            game.press("\r", "Discards │")
        game.see("What is the running count?")
        assert "Shoe" not in game.text
        game.press("\r", "What is the running count?")
        if skips:
            game.press("x", "[Enter] Deal")
        else:
            game.press("-5", "count? -5")
            game.press("\r", "Right: the running count is −5.")
    game.leave()


def test_a_counter_sits_out_and_then_plays_two_hands(terminal):
    counter = ("--count", "hi-lo", "--indices", "none", "--spread", "0:10, 2:2x40")
    game = terminal("play", "--rules", "6D", *counter, "--cards", "T 9 T 9  T 9 T T 9 8")
    game.see("[w] Sit out")
    game.press("w", "You sat this round out")
    game.see("Chips 1,000")
    game.press("2x40", "Bet 2x40_")
    game.press("\r", "Chips 920")
    game.leave()
