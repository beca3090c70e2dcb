"""How people write a chart's cells, and the legends that explain them."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from upcard.player.chart import CODES

YES, NO = "Y", "N"
ONLY_WITH_DAS = {"Ph": "H", "Ps": "S", "Pd": "D", "Y/N": NO}
"""Cells that split only where doubling after a split is allowed, and what they say elsewhere."""

SURRENDERS = ("R", "Rh", "Rs", "Rp", YES)
BLANKS = ("", "-", ".")
"""What a table of surrenders holds, beside `NO`."""

LONGEST_CELL = 100
MARK = r"(?:[*†‡§]{1,3}|\[\w\])"
"""What points to a footnote. A raised 1 has become `[1]`."""
_MARKED = re.compile(rf"(.*?[^\s*†‡§]) ?({MARK})")

_WITH_DIGIT = re.compile(r"(?i)(s|[dr][hs]?)[3-6]")
_DIGIT_EXPLAINED = re.compile(r"(?i)\b(digit|number)\b.{0,40}\bhit\b.{0,40}\bcards or more\b")

_SPELLINGS = {
    "H": "h hit draw",
    "S": "s st std stand stay stick",
    "D": "d dd db dbl double",
    "P": "p sp spl split",
    "R": "r u su sr sur surr surrender",
    "Ds": "dbs",
    "Rh": "uh",
    "Rs": "us",
    "Rp": "up usp rsp",
    YES: "y yes true ✓ ✔",
    NO: "n no false ✗ ✘",
    "Y/N": "y/n yn",
}
_PLAYS = {word: play for play, words in _SPELLINGS.items() for word in words.split()}
_PLAYS |= {code.lower(): code for code in (*CODES, *ONLY_WITH_DAS)}

_EITHER_OR = {
    frozenset(code.upper()): code for code in ("Dh", "Ds", "Rh", "Rs", "Rp", "Ph", "Ps", "Pd")
}
_EITHER_OR[frozenset((YES, NO))] = "Y/N"
"""A cell of two plays, in either order: `H/R` can only mean to surrender, or else hit."""

_ACTION = "hit|stand|stay|stick|double|split|surrender"
_IF_ALLOWED = "allowed|possible|permitted|offered|available|able|can"
_PADDING = f"{_IF_ALLOWED}|if|when|is|not|only|otherwise|else|then|or|the|pair|down|to|you"
_WORD = rf"(?:{_ACTION}|{_PADDING}|after|das|don't|do|splitting|doubling)\b"
_MEANING = rf"(?:{_ACTION}|don't|do)\b(?: {_WORD})*+"
_CODE = rf"(?!{_WORD}|aa|tt|aces|tens)(?:[^\s\d]{{1,4}}|\d)(?!\S)"


class Legend:
    """What each cell says. A chart's own legend, such as `X = Stand`, comes before custom."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.own: dict[str, str] = {}
        self.counts_cards = False
        for line in lines:
            self.own |= _entries(line)
            self.counts_cards |= bool(_DIGIT_EXPLAINED.search(line[: 10 * LONGEST_CELL]))
        if not self.own.keys() & {"0", "1"}:  # Then `8: hit` speaks of a hand.
            self.own = {code: play for code, play in self.own.items() if not code.isdecimal()}
        self.play = cache(self._play)  # Each cell is tried in many layouts.

    def is_in(self, line: str) -> bool:
        """Whether a line is a part of the legend."""
        return any(code in self.own for code in _entries(line))

    def _play(self, cell: str) -> str | None:
        """A chart's code, a bare `D` or `R`, `Y`, `N` or a key of `ONLY_WITH_DAS`. Else None."""
        cell = cell[:-1] if self.hits_from(cell) else cell
        own, bare = self.own.get(cell.lower()), unmarked(cell)[0].lower()
        return own or self.own.get(bare.removesuffix(".0")) or _play(bare)

    def hits_from(self, cell: str) -> int:
        """The 4 of `S4`, where a note says that so many cards hit. Else it could be an index."""
        return int(cell[-1]) if self.counts_cards and _WITH_DIGIT.fullmatch(cell) else 0

    def redefines(self, cell: str) -> bool:
        """Whether the chart's own legend gives a cell another meaning than custom does."""
        return not self.hits_from(cell) and self.play(cell) != _play(unmarked(cell)[0].lower())

    def is_row(self, cells: Iterable[str]) -> bool:
        """Whether a line holds a run of plays. A legend does too, but never repeats itself."""
        run: list[str] = []
        for word in re.split(r"[\s,;|]+", " ".join(cells))[:200]:
            run = [*run, word] if self.play(word.strip("\"'")) else []
            if len(run) - len(set(run)) >= 3:
                return True
        return False


@lru_cache(maxsize=1024)
def unmarked(cell: str) -> tuple[str, str]:
    """`P*` as `P` and `*`."""
    found = _MARKED.fullmatch(cell) if len(cell) <= LONGEST_CELL else None
    return (found[1], found[2]) if found else (cell, "")


def across(cells: list[str]) -> str | None:
    """The play of one cell that is merged across a row, such as `Always split`."""
    text = " ".join(cells).strip().lower()
    if re.fullmatch(r"never split|(treat|play) as (a |hard )?(10|ten)", text):
        return NO
    always = re.fullmatch(r"always (\w+)", text)
    return always[1] if always else None


@lru_cache(maxsize=1024)
def _play(cell: str) -> str | None:
    if cell in _PLAYS or len(cell) > LONGEST_CELL:
        return _PLAYS.get(cell)
    if re.fullmatch(rf"(?:{_ACTION}|{_PADDING})+", cell):  # `DoubleOrHit`
        cell = " ".join(re.findall(rf"{_ACTION}|{_PADDING}", cell))
    text = " ".join(re.split(r"[\s/,;()._-]+", cell)).strip()
    if re.fullmatch(r"(don'?t|do not|no) ?split( the pair)?", text):
        return NO
    text, with_das = re.subn(r"\b(doubl(e|ing) after split(ting)?|das)\b", "", text)
    plays = [_PLAYS.get(word) for word in text.split() if not re.fullmatch(_PADDING, word)]
    if "not" in text.split() and not re.search(r"\bif not\b", text):
        return None
    if with_das and plays == ["P"]:
        return "Y/N"
    if len(plays) == 2:
        play = _EITHER_OR.get(frozenset(play or "" for play in plays))
    else:
        play = plays[0] if len(plays) == 1 else None
    if with_das:
        return play if play in ONLY_WITH_DAS else None
    # `Split if possible, otherwise hit` has nothing to do with doubling.
    return "P" if play in ONLY_WITH_DAS and re.search(_IF_ALLOWED, text) else play


def _entries(line: str) -> dict[str, str]:
    """The codes that a line defines, if it is a legend from end to end."""
    if len(line) > 10 * LONGEST_CELL:
        return {}
    text = re.sub(r"(?<=[a-z]{3})/|(?<![a-z*])\*+|[-=:,;|()\"`.#>→·•]", " ", line.lower())
    text = re.sub(r"^(legend|key|codes) ", "", " ".join(text.split()))
    for entry in (
        rf"(?P<code>{_CODE}) (?P<meaning>{_MEANING})(?: |$)",
        rf"(?P<meaning>{_MEANING}) (?P<code>{_CODE})(?: |$)",
    ):
        if re.fullmatch(f"(?:{entry})+", text):
            plays = {found["code"]: _play(found["meaning"]) for found in re.finditer(entry, text)}
            # Yes and no answer whichever question their table asks.
            return {
                code: play
                for code, play in plays.items()
                if play and _play(code) not in (YES, NO) and not re.fullmatch(MARK, code)
            }
    return {}
