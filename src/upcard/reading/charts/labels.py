"""How people label a chart's rows, columns and sections."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePath
from typing import Literal

from upcard.cards.faces import FACES, RANKS
from upcard.player.chart import MOST_CARDS, OTHER_ROWS, ROWS, RUN_LABELS, UPCARDS, Row, total_of
from upcard.reading.charts.cells import Legend, unmarked

Section = Literal["hard", "soft", "pair", "surrender", "token", "doubled"]
Kind = Literal["hard", "soft", "pair"]
Columns = dict[int, tuple[int, ...]]
"""By position in a line, the upcards that a column is for."""

LONGEST_LABEL = 60

_POINTS = {rank.lower(): min(face, 10) for face, rank in enumerate(RANKS, 1)} | {"a": 11, "t": 10}
_FACE_RANKS = dict(zip(FACES, (rank.lower() for rank in RANKS), strict=True)) | {"deuce": "2"}
_FACE = re.compile(rf"\b({'|'.join(_FACE_RANKS)})(e?s)?\b")
_CARD = r"(10|[2-9atjqk])"
_JOIN = r" ?[-,/+&.;_ ]? ?"

_SECTIONS: dict[str, Section] = {"hard": "hard", "soft": "soft"}
_SECTIONS |= dict.fromkeys(("surrender", "surrenders"), "surrender")
_SECTIONS |= dict.fromkeys(("pair", "pairs", "split", "splits", "splitting"), "pair")
_SECTIONS |= {"token": "token", "tokens": "token", "doubled": "doubled"}
_PADDING = re.compile(
    r"\b(totals?|hands?|your|my|the|of|player|dealer|s|vs?|up|upcards?|cards?|shows|showing|"
    r"table|chart|strategy|late|early|if|allowed)\b"
)

_KINDS: dict[str, Kind] = {"hard": "hard", "h": "hard", "soft": "soft", "s": "soft"}
_KINDS |= dict.fromkeys(("pairs", "pair", "split", "p"), "pair")
_KIND_WORD = re.compile(r"(?<![a-z])(hard|soft|pairs?|split|[hsp](?=[ :-]?\d)|p(?=[at]\b))")
# Programs write n for normal, a for ace and s for split, with numbers that can mean nothing else.
_SHORT_LABELS = {
    r"^n(?=\d)": "hard ",
    r"^a(?=1[2-9]$|2[01]$)": "soft ",
    r"^s(?=[2-9]$|1[01]$)": "pair ",
}
NOT_EIGHTS = re.compile(r"(?i)\((but not|not|except) (a )?(pairs? of )?(8[,-]?8|8'?s|eights)\)")
"""This goes without saying: a pair that is split is not surrendered with its total."""
CARD_COUNT = r"(?:[3-6]|three|four|five|six)(?:\+| or more)?[ -]cards?"
_BY_NAME = {str(row): row for row in OTHER_ROWS if row.part}
_BY_NAME |= {label: row for row, label in RUN_LABELS.items()}
"""Rows that only some games have: `doubled hard 16`, `6,8 suited`."""
_MONTHS = (
    "jan", "feb|fév", "mar|mär|mrz", "apr|avr|abr", "may|mai|mei", "jun|juin", "jul|juil",
    "aug|aoû|ago", "sep|set", "oct|okt|out", "nov", "dec(?!k)|dez|déc|dic",
)  # fmt: skip


@lru_cache(maxsize=1024)
def upcards_in(heading: str) -> tuple[int, ...]:
    """The upcards that a column is for: `A`, `Ten`, `vs 7`, `10/J/Q/K`, `2-6`. Else none."""
    if len(heading) > LONGEST_LABEL:
        return ()
    text = re.sub(r"^(dealer('s)?|upcard|up|vs?\.?|d|x(?=\d))[ _]?", "", _plain(heading))
    points = _POINTS | {"1": 11, "11": 11, "x": 10}
    if re.fullmatch(r"(10|t)[ -]?(s|'s|values?|jqk)|face( cards?)?", text):
        return (10,)
    ends = [points.get(end.strip()) for end in re.split("-|to", text)]
    if len(ends) == 2 and ends[0] and ends[1]:
        return tuple(upcard for upcard in UPCARDS if ends[0] <= upcard <= ends[1])
    names = re.findall(r"[^\s,/()]+", text)
    if all(name in points for name in names):
        return tuple(sorted({points[name] for name in names}))
    return ()


def columns_in(cells: list[str], legend: Legend) -> Columns:
    """The columns of a header: most upcards, or a few and nothing else. Else none."""
    named_by = (upcards_in(unmarked(cell)[0]) for cell in cells)
    columns = {at: upcards for at, upcards in enumerate(named_by) if upcards}
    after_first = [cells[at] for at in columns][1:]
    if not columns or (after_first and all(map(legend.play, after_first))):
        return {}  # A row in which digits are plays.
    if "against" in cells[min(columns) :]:
        return {}  # A sentence.
    named = [upcard for upcards in columns.values() for upcard in upcards]
    if len(set(named)) > 6 and len(columns) > 1:
        return columns if len(columns) > 6 or 2 * len(columns) > sum(map(bool, cells)) else {}
    corner = " ".join(cells[: min(columns)])
    alone = sum(map(bool, cells[min(columns) :])) == len(columns)
    distinct = all(named.count(upcard) == 1 for upcard in named if upcard != 10)
    enough = len(set(named)) > 1 or section_in(corner) == "surrender"
    is_few = alone and distinct and enough and not re.search(r"\d", corner)
    return columns if is_few and not rows_in(" ".join(cells).strip()) else {}


def missing_upcards(columns: Columns) -> list[int]:
    return [up for up in UPCARDS if not any(up in upcards for upcards in columns.values())]


def section_in_name(name: str) -> Section | None:
    """The heading that a file's name gives it: `soft_totals.csv`, `PairSplits.txt`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", PurePath(name).stem).lower()
    found = re.findall(r"(?<![a-z])(hard|soft(?![ _-]?17)|pair|split|surrender)", words)
    named = {_SECTIONS[word] for word in found}
    if len(named) > 1:
        named.discard("surrender")  # One of the rules that the chart is for.
    return named.pop() if len(named) == 1 else None


def section_in(heading: str) -> Section | None:
    """The table that a heading such as `Soft totals` opens. `Dealer hits soft 17` opens none."""
    if len(heading) > 2 * LONGEST_LABEL:
        return None
    text = re.sub(r"\(.*\)|^\W*(table )?\d[.):]", " ", heading.lower())
    named = {_SECTIONS.get(word) for word in re.findall(r"[^\W_]+", _PADDING.sub(" ", text))}
    return named.pop() if len(named) == 1 else None


@lru_cache(maxsize=1024)
def rows_in(label: str, section: Section | None = None) -> tuple[Row, ...]:
    """The rows that a label stands for, or none. A bare number takes its kind from the section."""
    if len(label) > LONGEST_LABEL:
        return ()
    if named := _BY_NAME.get(label.lower()):
        return (named,)
    if section in ("token", "doubled"):
        rows = rows_in(label)
        fit = all(row.kind != "pair" for row in rows)
        return tuple(row._replace(part=section) for row in rows if fit)
    if by_cards := re.fullmatch(rf"(.+?),? (?:with |\()({CARD_COUNT})\)?", label.lower()):
        return with_cards(rows_in(by_cards[1], section), by_cards[2])
    text = _plain(NOT_EIGHTS.sub("", label).strip())
    # `A,7 (soft 18)` says it twice, and both must agree.
    if (twice := re.fullmatch(r"(.+?) ?\((.*\d.*)\)", text)) and (
        rows := rows_in(twice[1], section)
    ):
        total = total_of(rows[0])
        return rows if rows_in(twice[2], total.kind) in (rows, (total,)) else ()
    for short, meant in _SHORT_LABELS.items():
        text = re.sub(short, meant, text)
    text = _undo_date(text.replace("_", " "))
    kinds = {_KINDS[word] for word in _KIND_WORD.findall(text)}
    text = " ".join(re.sub(r"\b(of|totals?)\b|[()\[\]:]", " ", _KIND_WORD.sub(" ", text)).split())
    if len(kinds) > 1:
        return ()
    bare = kinds.pop() if kinds else None
    rows = _rows(text.lstrip("- ") if bare else text, bare or _kind_of(section))
    return rows if bare is None or all(row.kind == bare for row in rows) else ()


def with_cards(rows: Sequence[Row], count: str) -> tuple[Row, ...]:
    """These totals for hands of `4 cards` or of `three or more cards`. No pair has so many."""
    if any(row.kind == "pair" or row.cards for row in rows):
        return ()
    fewest = int(_plain(count)[0])
    most = MOST_CARDS if re.search(r"\+|more", count) else fewest
    return tuple(row._replace(cards=cards) for cards in range(fewest, most + 1) for row in rows)


@lru_cache(maxsize=1024)
def is_hand(label: str) -> bool:
    """Whether a label names a hand under some heading."""
    label = unmarked(label)[0]
    return bool(rows_in(label) or rows_in(label, "pair"))


def _kind_of(section: Section | None) -> Kind:
    return section if section in ("soft", "pair") else "hard"


def _plain(label: str) -> str:
    text = _FACE.sub(lambda face: _FACE_RANKS[face[1]] + ("s" if face[2] else ""), label.lower())
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text)  # A number that a spreadsheet has formatted.


def _undo_date(text: str) -> str:
    """A spreadsheet turns `5-8` into 8 May or 5 August. Either way the two numbers survive."""
    text = re.sub(r"[ t]0?0:00(:00)?$", "", text)
    for month, names in enumerate(_MONTHS, 1):
        text, found = re.subn(rf"({names})[^\W\d]*\.?", f" {month} ", text)
        if found:
            break
    numbers = re.findall(r"\d+", text)
    if len(numbers) == 3 and (
        found or re.fullmatch(r"\d{4}([-/.]\d\d?){2}|(\d\d?[-/.]){2}(\d\d)?[2-9]\d", text)
    ):
        del numbers[0 if len(numbers[0]) == 4 else 2]
    elif not (found and len(numbers) == 2):
        return text
    return text if re.search(r"[^\d\s,./-]", text) else "-".join(sorted(numbers, key=int))


def _rows(text: str, kind: Kind) -> tuple[Row, ...]:
    text = re.sub(r"\b0(?=\d)", "", text)
    if row := _one_row(text, kind):
        return (row,)
    return _open_range(text, kind) or _range(text, kind) or _list(text, kind)


def _one_row(text: str, kind: Kind) -> Row | None:
    if cards := re.fullmatch(_CARD + _JOIN + _CARD, text):
        low, high = sorted(_POINTS[card] for card in cards.groups())
        if low == high:
            return Row("pair", low)
        return Row("soft", 11 + low) if high == 11 else None
    if re.fullmatch(r"1[-,/ ]1|11[-,/ ]?11", text) or (kind, text) == ("pair", "1"):
        return Row("pair", 11)
    if re.fullmatch(r"10[.,]1", text):  # `10,10`, taken for a decimal.
        return Row("pair", 10)
    if card := re.fullmatch(_CARD + ("'?s?" if kind == "pair" else "'?s"), text):
        return Row("pair", _POINTS[card[1]])
    if (both := re.fullmatch(r"(\d+) ?(?:/|or) ?(\d+)", text)) and int(both[1]) + 10 == int(
        both[2]
    ):
        text, kind = both[2], "soft"
    elif marked := re.fullmatch(r"(\d+) ?([hs])", text):
        text, kind = marked[1], _KINDS[marked[2]]
    row = Row(kind, int(text)) if text.isdecimal() else None
    return row if row in ROWS else None


def _open_range(text: str, kind: Kind) -> tuple[Row, ...]:
    text = text.replace("≤", "<=").replace("≥", ">=")
    for pattern, low, high in (
        (r"(.+?) ?(?:\+|(?:or|and|&) (?:more|up|over|above|higher))|>= ?(.+)", 0, 21),
        (r"(.+?) ?(?:-|(?:or|and|&) (?:less|under|below|lower))|(?:<=|up to) ?(.+)", -21, 0),
        (r"(?:>|over|above) ?(.+)", 1, 21),
        (r"(?:<|under|below) ?(.+)", -21, -1),
    ):
        if (found := re.fullmatch(pattern, text)) and (
            end := _one_row(found[found.lastindex or 0], kind)
        ):
            return _between(end.kind, end.number + low, end.number + high)
    return ()


def _range(text: str, kind: Kind) -> tuple[Row, ...]:
    for dash in re.finditer(r" ?(-|\.\.+|to|through|thru) ?", text):
        left, right = text[: dash.start()], text[dash.end() :]
        # No hand is a hard 2 or 3, but `2-8` is plain enough.
        first = Row("hard", 4) if kind == "hard" and left in ("2", "3") else _one_row(left, kind)
        if first is None:
            continue
        if first.kind == "soft" and re.fullmatch(_CARD, right):
            right = "a" + right  # `A2-6`
        last = _one_row(right, first.kind)
        if last and last.kind == first.kind:
            return _between(first.kind, *sorted((first.number, last.number)))
    return ()


def _list(text: str, kind: Kind) -> tuple[Row, ...]:
    if kind != "pair" and re.fullmatch(_CARD + _JOIN + _CARD, text):
        return ()  # `10,6` is two cards, and a chart knows only their total.
    for separator in (r" ?(?:/|;|&|\band\b|\bor\b) ?|, ", " ", ","):
        rows = [_one_row(part, kind) for part in re.split(separator, text)]
        if len({row and row.kind for row in rows}) == 1 and rows[0]:
            return tuple(row for row in rows if row)
    return ()


def _between(kind: Kind, low: int, high: int) -> tuple[Row, ...]:
    return tuple(row for row in ROWS if row.kind == kind and low <= row.number <= high)
