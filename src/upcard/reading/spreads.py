"""Reading a bet spread as people type it."""

import re
from contextlib import suppress
from itertools import pairwise
from math import gcd
from typing import NamedTuple

from upcard.checks import read_chips
from upcard.errors import BetError, SimulationError
from upcard.game.bets import MAX_BET
from upcard.player.spread import (
    BY_TRUE_COUNT,
    MAX_COUNT,
    MOST_HANDS,
    TRUE_COUNTS,
    Bet,
    Climb,
    Spread,
)
from upcard.words import MINUS, quoted

MAX_LENGTH = 2000

_SIGNS = str.maketrans({
    MINUS: "-", "–": "-", "≤": "<=", "≥": ">=", "→": ":", "×": "x", "*": "x", "@": " at ",
    "$": "", "€": "", "£": "",
})  # fmt: skip
_COUNT = r"[+-]?(?!000)[0-9]+"  # The end of `1,000` is no count.
_THROUGH = r" ?(?:\.\.|to|-) ?"
_COUNTS = (
    rf"(?:(?P<sign>[<>]=?) ?)?(?P<count>{_COUNT})"
    rf"(?:(?P<suffix>[+-])|{_THROUGH}(?P<last>{_COUNT}))?"
)
_START = r"(?<![^\s,;])"
# In this order, these turn words into the signs of `<=1:10, 2-3:40, >=4:2x80`.
_REWRITES = {
    r"[-=]>": ":",
    r"(?<=[0-9k]) ?(chips?|units?|u)\b": "",
    r"\bsit out\b": "out",
    r"\btwo(?= hands)": "2",
    r"(?<=[0-9]) ?(x|(hands?|spots?|boxes) (of|at|x)) ?(?=[0-9])": "x",
    r"\b(a )?(tc|(true )?count)( of)? ?": "",
    rf"({_COUNT}) (or|and) (more|higher|above|over|better|up)\b": r">=\1",
    rf"({_COUNT}) (or|and) (less|lower|below|under|worse|down)\b": r"<=\1",
    rf"\bfrom (?={_COUNT}{_THROUGH}{_COUNT})": "at ",
    r"\bfrom (>=)?|\bat least ": ">=",
    r"\b(up to|at most) ": "<=",
    r"\b(above|over|more than) ": ">",
    r"\b(below|under|less than) ": "<",
    # The bet may come first, as in the reports: `20 at +2`.
    rf"{_START}(?:bet )?(?P<bet>out|[0-9][0-9.xk]*) (?:at |(?=[<>]))(?P<counts>{_COUNTS})"
    r"(?=$|[,;]| (?![:=]|bet [^ ]+(?:$|[,;])))": r"\g<counts>:\g<bet>",
    rf"{_START}at (?={_COUNTS} ?(?:[:=]|bet ))": "",
    r"(?<=[0-9+-]) ?[:=]? bet ": ":",
}
_STEP = re.compile(rf"{_START}{_COUNTS} ?[:=] ?(?P<bet>[^\s,;]+)")
_FLAT = re.compile(r"(.*) (?:a|per|each|every) round\s*", re.IGNORECASE | re.DOTALL)
# Commas that may mark thousands, unless a longer list runs on from them.
_THOUSANDS = re.compile(
    r"(?<![0-9])(?<![0-9],)[1-9][0-9]{0,2}(,[0-9]{3})+(?![0-9]|,[0-9]+(?![0-9:=]))"
)
_EXAMPLES = "Write a range (1-8), a list (1,2,4,8) or counts with their bets (0:1, 2:4, 4:8)."


class _Step(NamedTuple):
    """A bet that holds from its first count up to the next step's."""

    first: int
    last: int | None  # Where it was said to end, if that was said.
    bet: Bet
    says_from: bool = False  # Written as `2+` or `>=2`.


def parse_spread(text: str | int | Spread, climb: Climb = BY_TRUE_COUNT) -> Spread:
    """Read `10`, `1-8`, `1:8`, `$10-$1,000`, `1,2,4,8`, `0:1, 2:4, 4:2x8` or `1-8, <0:out`.

    Counts may also be in words, and after their bets: `5 up to +1, 20 at +2, 40 from +3`.
    """
    if isinstance(text, Spread):
        return text
    if type(text) is int and abs(text) <= MAX_BET:
        text = str(text)
    if not isinstance(text, str) or len(text) > MAX_LENGTH:
        raise SimulationError(f"Cannot read the spread {quoted(text)}. {_EXAMPLES}")
    try:
        return _read(_with_thousands(text), climb)
    except (SimulationError, BetError) as error:
        raise SimulationError(f"Cannot read the spread {quoted(text)}: {error}") from None


def spread_warning(text: str) -> str | None:
    """For a spread that has been read: a word where a comma may have been meant for thousands."""
    found = _THOUSANDS.search(_with_thousands(text))
    if found is None or found[0].count(",") > 1:
        return None
    if _STEP.match(_plain(found.string[found.start(1) + 1 :])):  # The comma parts two steps.
        return None
    low, high = found[0].split(",")
    return (
        f"{quoted(found[0])} in the spread was read as two bets, of {low} and {high}. "
        f"For one bet, write {low}{high}."
    )


def _with_thousands(text: str) -> str:
    """A comma parts bets wherever that makes sense. Where it cannot, it marks thousands."""
    joined = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)
    if flat := _FLAT.fullmatch(joined):
        return str(_bet(_plain(flat[1])))
    if joined == text or re.fullmatch(r"\s*[$€£][1-9],[0-9]{3}\s*", text):
        return joined
    with suppress(SimulationError, BetError):
        _read(text, BY_TRUE_COUNT)
        return text
    # `200,100` is more likely a list in the wrong order.
    return text if re.fullmatch(r"[0-9]+(,[1-9][0-9]*)+", text.strip()) else joined


def _plain(text: str) -> str:
    text = " ".join(text.lower().translate(_SIGNS).split())
    for words, signs in _REWRITES.items():
        text = re.sub(words, signs, text)
    return text


def _read(text: str, climb: Climb) -> Spread:
    if "running" in text.lower():
        raise SimulationError("leave out 'running count': the system decides which count is used.")
    names_count = re.search(r"tc|count|\bat\b|@|bet", text, re.IGNORECASE)
    text = _plain(text)
    # Alone, `1:12` cannot be one count's bet: it is how books give the least and the most.
    ratio = re.fullmatch(r"([1-9][0-9]*) ?: ?([0-9]+k?)", text)
    if ratio and not names_count and _chips(ratio[2]):
        text = f"{ratio[1]}-{ratio[2]}"
    steps = sorted((_step(match) for match in _STEP.finditer(text)), key=lambda step: step.first)
    if shape := _STEP.sub("", text).strip(" ,;"):
        bets = _shape(shape, climb)
        for step in steps:
            if len(steps) > 1 or step.first != -MAX_COUNT or step.last is None:
                raise SimulationError(
                    "give every bet its count. A range or a list can only take a floor, as <0:out."
                )
            below = step.last + MAX_COUNT + 1
            bets[:below] = [step.bet] * below
    else:
        bets = _stairs(steps)
    if not any(bet.chips for bet in bets):
        raise SimulationError("it never bets.")
    return Spread(tuple(bet.chips for bet in bets), tuple(bet.hands for bet in bets))


def _step(match: re.Match[str]) -> _Step:
    count, bet = _count(match["count"]), _bet(match["bet"])
    if match["sign"] and (match["suffix"] or match["last"]):
        raise SimulationError(f"{quoted(match[0])} gives its counts in two ways.")
    if match["last"]:
        first, last = sorted((count, _count(match["last"])))
        return _Step(first, last, bet)
    sign = match["sign"] or {"+": ">=", "-": "<=", None: ""}[match["suffix"]]
    if sign.startswith("<"):
        return _Step(-MAX_COUNT, count - (sign == "<"), bet)
    return _Step(count + (sign == ">"), None, bet, says_from=bool(sign))


def _stairs(steps: list[_Step]) -> list[Bet]:
    if not steps:
        raise SimulationError(f"it is empty. {_EXAMPLES}")
    if len(steps) == 1 and steps[0][:2] != (-MAX_COUNT, MAX_COUNT):
        raise SimulationError(f"one count's bet is not a spread. {_EXAMPLES}")
    if steps[0].says_from:
        first = steps[0].first
        raise SimulationError(f"it has no bet below {first}. Add one, as <{first}:1.")
    for step, above in pairwise(steps):
        if above.first <= (step.first if step.last is None else step.last):
            raise SimulationError(f"it has two bets for a count of {above.first}.")
        if step.last is not None and above.first > step.last + 1:
            raise SimulationError(f"it has no bet for a count of {step.last + 1}.")
    return [
        next((step for step in reversed(steps) if step.first <= count), steps[0]).bet
        for count in TRUE_COUNTS
    ]


def _shape(text: str, climb: Climb) -> list[Bet]:
    """One bet, a range or a list."""
    words = re.split(r" ?(-|to|\.\.|[,;/ ]) ?", text)
    listed, joins = [_bet(word) for word in words[::2]], set(words[1::2])
    if len(joins) > 1:
        raise SimulationError("join its bets in one way, and write thousands without a comma.")
    if listed != sorted(listed, key=lambda bet: bet.chips * bet.hands):
        raise SimulationError("its bets fall as the count rises. If that is meant, give counts.")
    if len(listed) == 2 and joins <= {"-", "to", ".."}:
        listed = _ramp(listed[0], listed[1], climb.last - climb.first + 1)
    if len(listed) > MAX_COUNT:
        raise SimulationError(f"a list has at most {MAX_COUNT} bets.")
    places = (count - climb.first + 1 for count in TRUE_COUNTS)
    return [listed[min(max(place, 0), len(listed) - 1)] for place in places]


def _ramp(first: Bet, last: Bet, steps: int) -> list[Bet]:
    """Even steps, as near as the largest chip that makes up both ends allows."""
    (least, hands), most = first, last.chips
    if hands != last.hands:
        raise SimulationError("say at which count the second hand comes in, as 0:1, 1:4, 3:2x8.")
    if not least:
        raise SimulationError("a range begins at a bet. To sit out low counts, write 1-8, <0:out.")
    chip = gcd(least, most)
    rise = (most - least) // chip
    rises = ((rise * step + steps // 2) // steps * chip for step in range(steps + 1))
    return [Bet(least + each, hands) for each in rises]


def _count(word: str) -> int:
    if abs(count := int(word)) > MAX_COUNT:
        raise SimulationError(f"a count is from -{MAX_COUNT} to {MAX_COUNT}, not {word:.20}.")
    return count


def _bet(word: str) -> Bet:
    several = re.fullmatch(r"([0-9]{1,9})x(.+)", word)
    if several is None:
        return Bet(_chips(word))
    bet = Bet(_chips(several[2]), int(several[1]))
    if not (bet.chips and 1 <= bet.hands <= MOST_HANDS):
        raise SimulationError(f"bet on one hand or two, as 2x8 for two of 8, not {quoted(word)}.")
    return bet


def _chips(word: str) -> int:
    if word == "out":
        return 0
    amount = read_chips(word) if re.match("[0-9]", word) else None
    if amount is None:
        raise SimulationError(f"{quoted(word)} is not a bet. {_EXAMPLES}")
    if re.match("0[0-9]", word):
        raise SimulationError("in a list parted by commas, write thousands without one.")
    if not 0 <= amount <= MAX_BET or amount != int(amount):
        raise SimulationError(
            f"a bet is a whole number of chips up to {MAX_BET}, not {quoted(word)}."
        )
    return int(amount)
