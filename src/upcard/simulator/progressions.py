"""The popular betting systems. Each is a ladder of bets, which wins and losses move along."""

import re
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from upcard.errors import SettingError
from upcard.words import listing, quoted


class Progression(NamedTuple):
    """Steps are numbered from 0, and a push stays on its step."""

    name: str
    title: str
    summary: str
    units: Callable[[], Iterator[int]]  # The bet at each step. Past the last comes the first.
    after_win: Callable[[int], int]
    after_loss: Callable[[int], int]
    other_names: tuple[str, ...] = ()


def _fibonacci() -> Iterator[int]:
    now, then = 1, 1
    while True:
        yield now
        now, then = then, now + then


def _on(step: int) -> int:
    return step + 1


def _to_start(step: int) -> int:
    return 0


FLAT = Progression(
    "flat", "Flat bets", "The same bet every round.", lambda: iter([1]), _to_start, _to_start
)
PROGRESSIONS = (
    FLAT,
    Progression(
        "martingale",
        "Martingale",
        "Double the bet after a loss, and start again after a win.",
        lambda: (2**step for step in count()),
        _to_start,
        _on,
    ),
    Progression(
        "paroli",
        "Paroli",
        "Double the bet after a win, and start again after a loss or three wins.",
        lambda: iter([1, 2, 4]),
        _on,
        _to_start,
        other_names=("reverse martingale", "anti-martingale"),
    ),
    Progression(
        "dalembert",
        "D’Alembert",
        "Bet one unit more after a loss, and one less after a win.",
        lambda: count(1),
        lambda step: max(step - 1, 0),
        _on,
    ),
    Progression(
        "fibonacci",
        "Fibonacci",
        "Bet 1, 1, 2, 3, 5, 8… units: a step on after a loss, and two back after a win.",
        _fibonacci,
        lambda step: max(step - 2, 0),
        _on,
    ),
    Progression(
        "1-3-2-6",
        "1-3-2-6",
        "Bet 1, 3, 2 and 6 units while you win, and start again after a loss or the last.",
        lambda: iter([1, 3, 2, 6]),
        _on,
        _to_start,
    ),
)


_FILLERS = ("the", "system", "strategy", "progression", "bet", "bets", "betting")


def progression_named(name: object) -> Progression:
    """Letter case, spaces and punctuation do not matter: `D'Alembert` and `1326` will do."""

    def bare(text: object) -> str:
        words = re.findall(r"[^\W_]+", str(text).lower())
        return "".join(word for word in words if word not in _FILLERS)

    for progression in PROGRESSIONS:
        if bare(name) in map(bare, (progression.name, progression.title, *progression.other_names)):
            return progression
    names = listing([progression.name for progression in PROGRESSIONS], "or")
    raise SettingError(f"A progression is {names}, not {quoted(name)}.")
