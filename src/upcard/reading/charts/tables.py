"""Finding a chart's rows in a text, however it is laid out: in grids, as a list or as JSON."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from upcard.errors import ChartError
from upcard.player.chart import points_label
from upcard.reading.charts.cells import BLANKS, NO, SURRENDERS, YES, Legend, across, unmarked
from upcard.reading.charts.labels import (
    Columns,
    Section,
    columns_in,
    is_hand,
    missing_upcards,
    rows_in,
    section_in,
    upcards_in,
)
from upcard.reading.charts.lines import (
    MAX_COLUMNS,
    SEPARATORS,
    Line,
    cleaned,
    count_lines,
    separated,
)
from upcard.reading.charts.sentences import names_play, read_footnote
from upcard.words import listing, quoted

_HEADER = "hand,2,3,4,5,6,7,8,9,10,A"
NO_UPCARDS = f"No line names the dealer's upcards. Begin the chart with {_HEADER}"
MAX_LINES = 500
_UPCARDS_DOWN = 4 * 13  # Four tables, each with a line for every rank.
_TWO_CARDS = re.compile(r"(?i)(p|pair |soft )?(10|[2-9atjqk]),(\d[\d+-]*|[atjqk])")
MAX_WIDTH = 300
Word = re.Match[str]
_BETWEEN_HEADERS = re.compile(r"\b9 +(?:10|T) +A {3,}(?=[A-Za-z].*\b9 +(?:10|T) +A\b)")
_WORD = re.compile(r"[^\s|]+")
MAX_CELLS = 2_000
_LINES_ABOVE = 30
# What a column holds, by a word of its title.
_UPCARD = re.compile(r"(?i)dealer|up[ _-]?card|^up$")
_PLAY = re.compile(r"(?i)action|play(?!er)|move|decision|strategy|code")
_HAND = re.compile(r"(?i)hand|total|player|pair|sum")
_FLAGS: dict[str, Section] = {"soft": "soft", "usable": "soft", "pair": "pair"}
_NOTHING = ("", "-", "na", "n/a", "none", "null")
Pairs = tuple[tuple[str, object], ...]
"""A JSON object. A dictionary would hide a key that stands twice."""


class WrittenRow(NamedTuple):
    place: str  # `line 12`
    label: str
    section: Section | None
    cells: list[tuple[int, str]]  # Each under its upcard.


class Aside(NamedTuple):
    """A line that is no row, header, heading or legend."""

    place: str
    text: str
    section: Section | None = None
    has_cells: bool = False  # Whether it is laid out as plays are, and not as a sentence.
    is_beside: bool = False  # Whether it shares its line with a row.


@dataclass
class Written:
    tables: list[list[WrittenRow]] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    has_upcards: bool = True


class Grid(NamedTuple):
    """A line of upcards, and all the lines below it up to the next."""

    header: Line
    columns: Columns
    lines: list[Line]


def read_grids(text: str, legend: Legend, heading: Section | None) -> Written:
    """`heading` is that of every table that has none of its own."""
    tables = find_tables(text, legend)
    written = Written(has_upcards=len(tables) > 1)
    if not written.has_upcards and any(legend.is_row(line.cells) for line in tables[0].lines):
        raise ChartError(NO_UPCARDS)
    section = heading
    fresh = False  # Whether the section's heading is still waiting for its first row.
    for table in tables:
        section = _section_beside(table.header, table) or (section if fresh else heading)
        labels = _label_column(table, legend)
        _refuse_marks(table.header, table.header.cells[: max(table.columns, default=0) + 1])
        rows: list[WrittenRow] = []
        for line in table.lines:
            if _is_row(line, labels, table, section, legend):
                _refuse_marks(line, [line.cell(labels)])
                section, fresh = _section_beside(line, table) or section, False
                rows.append(_row(line, line.cell(labels), table, section, legend))
                written.asides += _plays_beside(line, max(labels, *table.columns), legend)
            elif named := section_in(" ".join(line.cells).strip()):
                _refuse_marks(line, line.cells)
                section, fresh = named, True
            elif not legend.is_in(line.text):
                has_marks = _has_marks(line, table, section, legend)
                has_cells = has_marks or _has_cells(line.cells, legend)
                written.asides.append(Aside(line.place, line.text, section, has_cells))
        if rows:
            written.tables.append(rows)
        elif table.columns:
            written.asides.append(Aside(table.header.place, table.header.text))
    return written


def _refuse_marks(line: Line, labels: list[str]) -> None:
    for label in labels:
        if unmarked(label)[1]:
            raise ChartError(
                f"The footnote's mark on {quoted(label)} ({line.place}) does not show which plays "
                "it changes. Put it on their cells, or take it away."
            )


def _section_beside(line: Line, table: Grid) -> Section | None:
    """A section named left of the upcards: in a header's corner, or in a column of its own."""
    named = {section_in(cell) for cell in line.cells[: min(table.columns, default=0)]} - {None}
    return named.pop() if len(named) == 1 else None


def _label_column(table: Grid, legend: Legend) -> int:
    """Of the columns without an upcard, the one that reads best as hands. Others are notes."""
    rows = [line for line in table.lines if legend.is_row(line.cells)] or table.lines
    width = max((len(line.cells) for line in rows), default=0)

    def merit(position: int) -> tuple[int, int]:
        hands = [line.cell(position) for line in rows if is_hand(line.cell(position))]
        return len(hands), sum(not label.isdecimal() for label in hands)

    return max((at for at in range(width) if at not in table.columns), key=merit, default=0)


def _is_row(line: Line, labels: int, table: Grid, section: Section | None, legend: Legend) -> bool:
    """Whether a line is meant as a row, however faulty."""
    if legend.is_row(line.cells):
        return True
    # Alone on a line, H17 is the dealer's rule and not a hard 17.
    if not table.columns or "".join(line.cells) in ("H17", "S17") or legend.is_in(line.text):
        return False
    label = unmarked(line.cell(labels))[0]
    is_slip = re.fullmatch(r"\S*\d\S*", label) and _has_marks(line, table, section, legend)
    return bool(rows_in(label, section) or is_slip)


def _has_marks(line: Line, table: Grid, section: Section | None, legend: Legend) -> bool:
    """A row of surrenders is too short to be known by its run of plays."""
    marks = (legend.play(line.cell(at)) for at in table.columns)
    return section == "surrender" and any(mark in SURRENDERS for mark in marks)


def _row(
    line: Line, label: str, table: Grid, section: Section | None, legend: Legend
) -> WrittenRow:
    where = f"Row {quoted(label)} ({line.place})"
    if not table.columns:
        raise ChartError(f"{where} has no line of upcards above it, such as {_HEADER}")
    if section != "surrender" and (missing := missing_upcards(table.columns)):
        raise ChartError(
            f"The header ({table.header.place}) has no column for the dealer's "
            f"{listing([points_label(upcard) for upcard in missing], 'or')}. "
            "Only a table headed 'Surrender' may leave upcards out."
        )
    if not label or (legend.play(label) and not label.isdecimal()):
        raise ChartError(f"The row in {line.place} has no label, such as hard 16 or A,7.")
    beyond = line.cell(max(table.columns) + 1)
    if beyond != label and legend.play(beyond):
        raise ChartError(f"{where} has more cells than the header has upcards.")
    if section == "surrender" and (not line.placed or _may_have_slid(line, table, legend)):
        raise ChartError(
            f"{where} does not show which upcards its surrenders are under. "
            "Write N or - in its blank cells."
        )
    cells = [(up, line.cell(at)) for at, upcards in table.columns.items() for up in upcards]
    return WrittenRow(line.place, label, section, cells)


def _may_have_slid(line: Line, table: Grid, legend: Legend) -> bool:
    """A row that lost its blank cells starts with a surrender, and ends before ten and ace."""
    reached = [upcards for at, upcards in table.columns.items() if at < len(line.cells)]
    starts = legend.play(line.cell(min(table.columns))) in SURRENDERS
    return starts and len(reached) < len(table.columns) and max(map(max, reached)) < 10


def _plays_beside(line: Line, last: int, legend: Legend) -> list[Aside]:
    """What stands right of a row, if it names a play: a small table there, or a footnote."""
    cells = [cell for cell in line.cells[last + 1 :] if cell]
    text, has_cells = " ".join(cells), _has_cells(cells, legend)
    matters = has_cells or names_play(text) or read_footnote(text)
    return [Aside(line.place, text, None, has_cells, is_beside=True)] if matters else []


def _has_cells(cells: list[str], legend: Legend) -> bool:
    """Whether a hand is followed by a play."""
    hand = next((at for at, cell in enumerate(cells) if rows_in(cell)), len(cells))
    return any(map(legend.play, cells[hand + 1 :]))


def find_tables(text: str, legend: Legend) -> list[Grid]:
    """The way to cut the text that puts the most plays under upcards. Separators win a tie.

    The first table has no columns: it holds what stands above the first line of upcards.
    """
    if count_lines(text) > MAX_LINES:
        raise ChartError(f"A chart has at most {MAX_LINES} lines.")

    def merit(tables: list[Grid]) -> tuple[int, bool]:
        # A title can hold a word such as `surrender`, which must not tip the balance.
        in_runs = beside_hands = 0
        for table in tables:
            for line in table.lines:
                plays = sum(legend.play(line.cell(at)) is not None for at in table.columns)
                if plays and legend.is_row(line.cells):
                    in_runs += plays
                elif plays and any(map(is_hand, line.cells)):
                    beside_hands += plays
        return in_runs or beside_hands, len(tables) > 1

    return max((_tables(lines, legend) for lines in _cuts(text, legend)), key=merit)


def _cuts(text: str, legend: Legend) -> Iterator[list[Line]]:
    for separator in SEPARATORS:
        if separator in text:
            lines = separated(text, separator)
            yield _stacked(lines, legend)
            yield from _turned(lines, legend)
    yield spaced(text, legend)


def _turned(lines: list[Line], legend: Legend) -> Iterator[list[Line]]:
    """The same chart with upcards down the side and hands along the top, if it could be that."""
    columns = zip_longest(*(line.cells for line in lines), fillvalue="")
    turned = [
        Line(f"column {number}", " ".join(cells), list(cells))
        for number, cells in enumerate(columns, 1)
    ]
    sides = (columns_in(line.cells, legend) for line in turned[:2])
    if any(not missing_upcards(side) and len(side) <= _UPCARDS_DOWN for side in sides):
        yield _stacked(turned, legend)


def _stacked(lines: list[Line], legend: Legend) -> list[Line]:
    """Tables that stand side by side, put one below another."""
    headers = (columns_in(line.cells, legend) for line in lines)
    columns = next((header for header in headers if not missing_upcards(header)), {})
    cuts = [0]
    for position, following in pairwise(columns):
        so_far = {at: upcards for at, upcards in columns.items() if cuts[-1] <= at <= position}
        if following > position + 1 and not missing_upcards(so_far):
            cuts.append(position + 1)
    if len(cuts) == 1:
        return [line for line in lines if any(line.cells)]
    return [
        Line(line.place, " ".join(cells), cells)
        for start, end in pairwise([*cuts, MAX_COLUMNS])
        for line in lines
        if any(cells := line.cells[start:end])
    ]


def _tables(lines: list[Line], legend: Legend) -> list[Grid]:
    tables = [Grid(Line("", "", []), {}, [])]
    for line, below in zip_longest(lines, lines[1:]):
        columns = columns_in(line.cells, legend)
        if columns and below and missing_upcards(columns):
            # A note such as `Bet,5,10` names upcards too, but the table goes on below it.
            plays = sum(legend.play(cell) is not None for cell in below.cells)
            if plays >= len(tables[-1].columns) > len(columns):
                columns = {}
        if columns:
            tables.append(Grid(line, columns, []))
        else:
            tables[-1].lines.append(line)
    return [_lined_up(table, legend) if table.columns else table for table in tables]


def _lined_up(table: Grid, legend: Legend) -> Grid:
    """The table with each cell under its upcard."""
    header, columns, lines = table
    corner = lines[0].cell(0) if lines else ""
    if 0 in columns and (is_hand(corner) or not legend.play(corner)):
        # The header has no cell above the labels.
        header = header._replace(cells=["", *header.cells])
        columns = {position + 1: upcards for position, upcards in columns.items()}
    first, last = min(columns), max(columns)
    if first:
        lines = [line._replace(cells=_mended(line.cells, first, last)) for line in lines]
    return Grid(header, columns, lines)


def _mended(cells: list[str], first: int, last: int) -> list[str]:
    """A row whose cells should stand from position `first` to `last`."""
    # `A,7` without quotes, in a file that commas separate.
    label = ",".join(cells[first - 1 : first + 1])
    if any(cells[last + 1 :]) and _TWO_CARDS.fullmatch(label):
        return [*cells[: first - 1], label, *cells[first + 1 :]]
    if play := across(cells[first:]):
        return [*cells[:first], *[play] * (last + 1 - first)]
    return cells


def spaced(text: str, legend: Legend) -> list[Line]:
    """The lines that are not empty, each as a label and then its cells."""
    lines = []
    upcards: list[Word] = []  # Those of the header above.
    for number, line in _one_below_another(list(enumerate(text.split("\n"), 1))):
        words = list(islice(_WORD.finditer(line), MAX_COLUMNS))
        if not words:
            continue
        texts = cleaned([word[0] for word in words])
        if columns := columns_in(texts, legend):
            start, upcards = min(columns), [words[at] for at in columns]
        else:
            start = _first_cell(texts, len(upcards), legend)
        label, cells = " ".join(texts[:start]), texts[start:]
        placed = True
        if not columns and 0 < len(cells) < len(upcards) and not across(cells):
            places = _places(words[start:], words[start - 1], upcards)
            if placed := bool(places):
                under = dict(zip(places, cells, strict=True))
                cells = [under.get(at, "") for at in range(places[-1] + 1)]
        lines.append(Line(f"line {number}", line, [label, *cells], placed))
    return lines


def _one_below_another(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Tables that stand side by side, as on a terminal, are parted where a header shows the gap."""
    gap = next(filter(None, (_BETWEEN_HEADERS.search(line[:MAX_WIDTH]) for _, line in lines)), None)
    if gap is None:
        return lines
    cut, left, right = gap.end() - 1, [], []
    for number, line in lines:
        crosses = bool(line[cut - 1 : cut + 1].strip())  # A title or a note.
        left.append((number, line if crosses else line[:cut]))
        right.append((number, "" if crosses else line[cut:]))
    return left + right


def _first_cell(words: list[str], columns: int, legend: Legend) -> int:
    """A label is all the words before the first play, and before the dashes that lead up to it."""
    start = len(words)
    for at, word in enumerate(words[1:], 1):
        is_total = word.isdecimal() and section_in(words[at - 1])  # Where digits are plays.
        if (legend.play(word) and not is_total) or across(words[at:]):
            start = at
            break
    while start > 1 and words[start - 1] in BLANKS and len(words) - start < columns:
        start -= 1
    return start


def _places(cells: list[Word], label: Word, upcards: list[Word]) -> list[int]:
    """The columns of a row with blanks; none unless the spaces can be read in only one way."""
    if "\t" in label.string + upcards[0].string:
        return []
    ways = {_by_eye(cells, label, upcards), _by_count(cells, label, upcards)} - {()}
    return list(ways.pop()) if len(ways) == 1 else []


def _by_eye(cells: list[Word], label: Word, upcards: list[Word]) -> tuple[int, ...]:
    """Each cell stands under one upcard, and the label under none."""
    if label.end() > upcards[0].start():
        return ()
    above = [
        [at for at, up in enumerate(upcards) if up.start() < cell.end() and cell.start() < up.end()]
        for cell in cells
    ]
    places = tuple(found[0] for found in above if len(found) == 1)
    return places if len(set(places)) == len(cells) else ()


def _by_count(cells: list[Word], label: Word, upcards: list[Word]) -> tuple[int, ...]:
    """Each space is a separator, as a comma would be."""
    header = upcards[0].string[upcards[0].start() : upcards[-1].end()]
    if "  " in header or "|" in label.string or upcards[0].start() == 0:
        return ()
    places = tuple(label.string.count(" ", label.end(), cell.start()) - 1 for cell in cells)
    return places if places[-1] < len(upcards) else ()


def read_list(text: str, legend: Legend, heading: Section | None) -> Written | None:
    """A header such as `hand,upcard,play`, and a line for each cell. None for any other text."""
    start = "\n".join(text.split("\n", _LINES_ABOVE)[:_LINES_ABOVE])
    for separator in SEPARATORS:
        for header in separated(start, separator):
            upcard, play = _titled(header, _UPCARD), _titled(header, _PLAY)
            if len(upcard) != 1 or not play or upcard == play:
                continue
            lines = separated(text, separator)
            listed = [line for line in lines if upcards_in(line.cell(upcard[0]))]
            plays = [at for at in play if any(legend.play(line.cell(at)) for line in listed)]
            is_grid = any(not missing_upcards(columns_in(line.cells, legend)) for line in lines)
            if is_grid or 2 * len(listed) <= count_lines(text):
                break
            if len(plays) > 1:
                raise ChartError(f"The header ({header.place}) has several columns of plays.")
            _check_cells(len(lines))
            columns = upcard[0], (plays or play)[0]
            return _listed(header, lines, *columns, legend, heading)
    return None


def _titled(header: Line, title: re.Pattern[str]) -> list[int]:
    named = {cell for cell in set(header.cells) if title.search(cell)}  # Most cells repeat.
    return [at for at, cell in enumerate(header.cells) if cell in named] if named else []


def _listed(
    header: Line, lines: list[Line], upcard: int, play: int, legend: Legend, heading: Section | None
) -> Written:
    written = Written([[]])
    titles = {at: title for at, title in enumerate(header.cells) if at not in (upcard, play)}
    for line in lines:
        if line.cells == header.cells or legend.is_in(line.text):
            continue
        if upcards_in(line.cell(upcard)) or legend.play(line.cell(play)):
            if any(line.cells[len(header.cells) :]):
                raise ChartError(
                    f"There are more cells in {line.place} than in the header. "
                    'Put a hand such as "A,7" in quotes.'
                )
            label, section = _hand(line, titles, legend)
            cells = _cells(line.place, line.cell(upcard), line.cell(play))
            written.tables[0].append(WrittenRow(line.place, label, section or heading, cells))
        elif named := section_in(" ".join(line.cells)):
            heading = named
        else:
            has_cells = any(map(legend.play, line.cells))
            written.asides.append(Aside(line.place, line.text, heading, has_cells))
    return written


def _hand(line: Line, titles: dict[int, str], legend: Legend) -> tuple[str, Section | None]:
    """A line's hand and its kind, which may be a word or a yes under a title such as `is_soft`."""
    labels, kinds = [], []
    for at, title in titles.items():
        cell = line.cell(at)
        flag = next((kind for word, kind in _FLAGS.items() if word in title.lower()), None)
        answer = {"1": YES, "0": NO}.get(cell) or legend.play(cell)
        if kind := section_in(cell):
            kinds.append(kind)
        elif flag and answer in (YES, NO):
            kinds += [flag] if answer == YES else []
        elif _HAND.search(title) and cell.lower() not in _NOTHING:
            labels.append(cell)
    return ",".join(labels), "pair" if "pair" in kinds else next(iter(kinds), None)


def read_json(text: str, heading: Section | None) -> Written | None:
    """Plays by hand and then upcard, perhaps under `chart` or a kind. None for any other text."""
    text = text.strip("`\n ").removeprefix("json")  # Copied out of Markdown.
    if not re.match(r'\s*\{\s*"', text):
        return None
    try:
        whole: Pairs = json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise ChartError(f"The JSON is broken in line {error.lineno}: {error.msg}.") from None
    except RecursionError:
        raise ChartError("The JSON is nested too deeply to be a chart.") from None
    written = Written([[]])
    for place, label, section, value in _members(whole, heading):
        if isinstance(value, tuple) and any(upcards_in(key) for key, _ in value):
            cells = [cell for key, play in value for cell in _cells(place, key, play)]
            written.tables[0].append(WrittenRow(place, label, section, cells))
        elif value:
            is_text = isinstance(value, str)
            written.asides.append(Aside(place, str(value) if is_text else label, None, not is_text))
    _check_cells(sum(len(row.cells) for row in written.tables[0]))
    if not written.tables[0]:
        raise ChartError('This JSON holds no chart, such as {"hard 16": {"10": "H", ...}, ...}.')
    return written


def _members(
    whole: Pairs, section: Section | None, depth: int = 0
) -> Iterator[tuple[str, str, Section | None, object]]:
    for key, value in whole:
        kind = section_in(key)
        if isinstance(value, tuple) and (kind or key == "chart") and depth < 2:
            yield from _members(value, kind or section, depth + 1)
        else:
            yield f"key {quoted(key)}", key, section, value


def _cells(place: str, upcard: str, play: object) -> list[tuple[int, str]]:
    if not upcards_in(upcard):
        raise ChartError(f"{quoted(upcard)} ({place}) is not an upcard.")
    text = str(play).strip() if isinstance(play, str | bool) else ""
    return [(points, text) for points in upcards_in(upcard)]


def _check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise ChartError(f"A chart lists at most {MAX_CELLS:,} cells.")
