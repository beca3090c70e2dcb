"""The parts of a question: each thing that a user may give, and those that several uses share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NewType

from upcard.files import ChartFile
from upcard.player.counting import SYSTEMS
from upcard.table import TYPICAL_PACE

Words = NewType("Words", str)  # A part's kind: text that a command may take in several pieces.

COUNTING = "Counting"  # A group of options in a command's help.


@dataclass(frozen=True)
class Part:
    """One thing that a user may give."""

    help: str
    placeholder: str = "N"  # Stands for the value in a command's help.
    read: Callable[[Any], object] | None = None  # Checks it, and turns text into the value.
    kind: Any = None  # As it is given. By default text if it is `read`, and else the field's type.
    group: str | None = None
    flags: Sequence[str] = ()  # A command's, if they are not just the part's name.
    is_argument: bool = False  # A command takes it without a flag.
    is_needed: bool = False
    default: object = None  # For a command to show and to pass, where there is a plain one.


class Parts:
    """Those of `SHARED` that a question offers."""

    def __init__(self, *names: str) -> None:
        self.names = names


RULES_HELP = (
    "A preset, shorthand or words: strip, '6D S17 LS' or '8 decks, no surrender'. "
    "'upcard rules' lists the presets."
)
SHARED = {
    "rules": Part(RULES_HELP, "RULES", default="casino"),
    "limits": Part("The smallest and largest first bet: 10-500.", "MIN-MAX"),
    "others": Part("Other players at the table, up to 6.", kind=int),
    "rounds_per_hour": Part(f"The table's pace. Default: {TYPICAL_PACE}, or set by --others."),
    "chart": Part(
        "Play by your own chart. Repeat this if the chart is in several files.",
        "FILE",
        kind=list[ChartFile],
    ),
    "bankroll": Part("The chips that you have.", "CHIPS"),
    "count": Part(f"{', '.join(SYSTEMS)}, or ten tags from ace to ten.", "SYSTEM", group=COUNTING),
    "spread": Part(
        "Your bets by the count: 10-80, 10,20,40 or '<0:out, 0:10, 2:40, 4:2x60'.",
        "BETS",
        group=COUNTING,
    ),
    "indices": Part(
        "The index plays that you know: i18+fab4, i18, all, none, the best N, or a file.",
        "PLAYS",
        group=COUNTING,
    ),
    "deck_estimate": Part(
        "How finely you judge the decks left: half, full, quarter or exact.", "STEP", group=COUNTING
    ),
    "rounding": Part(
        "How you make a true count whole: floor, truncate or round.", "WAY", group=COUNTING
    ),
    "start": Part("An unbalanced count's running count after a shuffle.", kind=int, group=COUNTING),
    "enter": Part("Watch each shoe until the count is this high.", kind=int, group=COUNTING),
    "leave": Part("Move to a fresh shoe when the count is lower.", kind=int, group=COUNTING),
}
WHOLE_TABLE = Parts("rules", "limits", "others", "rounds_per_hour")
WHOLE_PLAYER = Parts(*(name for name in SHARED if name not in WHOLE_TABLE.names))
