"""A file as lines of cells. The tables of a workbook or a web page become lines with tabs."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable
from html.parser import HTMLParser
from typing import Any, NamedTuple

from upcard.errors import ChartError, FileError
from upcard.files import MAX_CHART_BYTES, decode
from upcard.reading.charts.cells import Legend
from upcard.reading.charts.labels import is_hand, section_in
from upcard.words import quoted

MAX_TEXT = 200_000
MAX_UNPACKED = 5_000_000
MAX_SHEETS = 20
MAX_ROWS = 5_000
MAX_CELLS = 200_000
MAX_COLUMNS = 200
SEPARATORS = ",;\t|"

_ZIP = b"PK\3\4"
_NOT_TEXT = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_SAVE_AS = "Save the chart as CSV or .xlsx, with no password."
_HTML = re.compile(r"(?i)<(table|tr|html|body)[\s>]")
_UNSEEN = ("script", "style", "title", "template", "select", "svg")
_BLOCK = re.compile(r"p|div|br|hr|li|h[1-6]|dt|pre|(fig)?caption|section|header|footer|summary")
_COLOUR = r"\x1b\[[\d;]{0,60}m"
_STYLING = re.compile(rf"{_COLOUR}|</?(b|i|u|em|strong)>")
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3})(\w(?:\\\*|[^*|\t\n]){0,200}?)(?<=\S)\1(?!\w)")
_RAISED = {ord(digit): f"[{number}]" for number, digit in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
_TYPOGRAPHY = (
    dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
    | dict.fromkeys(map(ord, "\u2018\u2019"), "'")
    | dict.fromkeys(map(ord, "\u201c\u201d"), '"')
    | dict.fromkeys(map(ord, "│┃║"), "|")
    | dict.fromkeys(map(ord, "\0\x1a\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff"), "")
)


class Sheet(NamedTuple):
    title: str  # Empty but in a workbook.
    text: str


class Line(NamedTuple):
    place: str  # `line 12`, for messages.
    text: str
    cells: list[str]
    placed: bool = True  # False where spaces do not show which of the cells are blank.

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""


def tidy(text: str) -> str:
    """The text without the marks that terminals, word processors and Markdown add."""
    text = _STYLING.sub("", text).replace("&nbsp;", " ").translate(_RAISED)
    text = _EMPHASIS.sub(r"\2", text).replace("\\*", "*")
    return "\n".join(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).splitlines())


def count_lines(text: str) -> int:
    return sum(1 for line in text.split("\n") if line.strip(",;\t "))


def separated(text: str, separator: str) -> list[Line]:
    """The lines that are not empty, cut at a separator. None, if the text is no such CSV."""
    written = text.splitlines(keepends=True)
    reader = csv.reader(written, delimiter=separator, skipinitialspace=True)
    lines, start = [], 0
    try:
        for cells in reader:
            if any(cells):
                whole = "".join(written[start : reader.line_num])
                lines.append(Line(f"line {reader.line_num}", whole, cleaned(cells)))
            start = reader.line_num
    except csv.Error:
        return []
    return lines


def cleaned(cells: list[str]) -> list[str]:
    """Without padding, or the quotes that mark code or a spreadsheet's text. A `*` may matter."""
    return [
        " ".join(cell.split()).removeprefix('="').strip("\"'_` ") for cell in cells[:MAX_COLUMNS]
    ]


def sheets_of(content: str | bytes) -> list[Sheet]:
    """One text, or one for each sheet of a workbook that is neither hidden nor empty."""
    if not isinstance(content, str | bytes):
        raise ChartError(f"A chart is a text, not {quoted(content)}.")
    if len(content) > MAX_CHART_BYTES:
        raise ChartError(f"A chart's file is at most {MAX_CHART_BYTES:,} bytes long.")
    if isinstance(content, bytes) and content.startswith(_ZIP):
        sheets = _workbook(content)
    else:
        text = _decoded(content) if isinstance(content, bytes) else content
        sheets = [Sheet("", _Page(text).text() if _HTML.search(text) else text)]
    _check_length(sum(len(sheet.text) for sheet in sheets))
    sheets = [Sheet(title, tidy(text)) for title, text in sheets]
    _check_length(sum(len(sheet.text) for sheet in sheets))  # A ligature can be eighteen letters.
    return sheets


def _decoded(content: bytes) -> str:
    if content.startswith(_NOT_TEXT):
        raise ChartError(f"This is a picture, an archive or an old or locked workbook. {_SAVE_AS}")
    try:
        return decode(re.sub(_COLOUR.encode(), b"", content))  # To chardet, colour is no text.
    except FileError as error:
        raise ChartError(str(error)) from None


def _check_length(characters: int) -> None:
    if characters > MAX_TEXT:
        raise ChartError(f"A chart has at most {MAX_TEXT:,} characters of text.")


class _Cells:
    """The cells of a sheet or a page, by row and column from 0."""

    def __init__(self) -> None:
        self.rows: dict[int, dict[int, str]] = {}
        self.last = -1
        self._count = self._length = 0

    def put(self, row: int, column: int, text: str) -> None:
        self._count += 1
        self._length += len(text)
        _check_length(self._length)
        if self._count > MAX_CELLS:
            raise ChartError(f"A chart's tables have at most {MAX_CELLS:,} cells.")
        if column < MAX_COLUMNS:
            self.last = max(self.last, row)
            self.rows.setdefault(row, {})[column] = " ".join(text.split())

    def merge(self, top: int, left: int, height: int, width: int) -> None:
        """A play holds for all that it covers, and a label for each row. A title stands once."""
        line = self.rows.get(top, {})
        text = line.get(left, "")
        follows_hand = any(is_hand(cell) for at, cell in line.items() if at < left)
        is_play = follows_hand and (len(text) <= 3 or Legend([]).play(text))
        is_label = is_hand(text) or section_in(text)
        for row in range(top, top + height):
            for column in range(left, left + width):
                self.put(row, column, text if is_play or (is_label and column == left) else "")
        self.put(top, left, text)

    def text(self) -> str:
        """Each row keeps its number as a line."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        for number in range(self.last + 1):
            row = self.rows.get(number, {})
            cells = [row.get(at, "") for at in range(max(row, default=-1) + 1)]
            writer.writerow(cells if any(cells) else [])
            _check_length(text.tell())
        return text.getvalue()


def _workbook(content: bytes) -> list[Sheet]:
    import openpyxl  # The site downloads it only now.

    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
            book = openpyxl.load_workbook(
                _unpacked(content), read_only=True, data_only=True, keep_links=False
            )
            sheets: list[Sheet] = []
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible" and (text := _sheet_text(sheet)).strip():
                    sheets.append(Sheet(sheet.title, text))
                    _check_length(sum(len(sheet.text) for sheet in sheets))
    except ChartError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part raises.
        raise ChartError(f"This is no .xlsx workbook, or a damaged one. {_SAVE_AS}") from None
    if not sheets:
        raise ChartError("The workbook's cells are empty. A picture of a chart cannot be read.")
    return sheets


def _unpacked(content: bytes) -> io.BytesIO:
    """The same archive, not compressed, so that no part can be larger than it claims."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(copy, "w") as plain:
        if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED:
            raise ChartError(
                f"A workbook unpacks to at most {MAX_UNPACKED:,} bytes. "
                "Copy the chart into a new one."
            )
        for part in packed.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with packed.open(part) as stream:
                plain.writestr(part.filename, stream.read(part.file_size))
        if plain.read("xl/workbook.xml").count(b"sheetId") > MAX_SHEETS:
            raise ChartError(f"A workbook has at most {MAX_SHEETS} sheets.")
    return copy


def _sheet_text(sheet: Any) -> str:
    from openpyxl.utils.cell import range_boundaries
    from openpyxl.xml.functions import fromstring

    # Only in its read-only mode is openpyxl safe from a merge of a billion cells. That mode
    # tells of neither merges nor formulas that lack a value, so they are looked up here.
    with sheet._get_source() as source:
        xml = fromstring(source.read())
    for cell in xml.iterfind(".//{*}c[{*}f]"):
        if not cell.findtext("{*}v") and cell.get("t") != "str":
            raise ChartError(
                f"The formula in cell {cell.get('r')} of sheet {quoted(sheet.title)} has no value. "
                "Open the workbook in a spreadsheet and save it again."
            )
    filled = (row for row in xml.iterfind(".//{*}row") if any(map(len, row)))
    last = max((int(row.get("r", at)) for at, row in enumerate(filled, 1)), default=1)
    if last > MAX_ROWS:
        raise ChartError(f"Sheet {quoted(sheet.title)} goes on past row {MAX_ROWS:,}.")
    cells = _Cells()
    sheet.reset_dimensions()  # Some programs state a wrong size.
    for row, values in enumerate(sheet.iter_rows(1, MAX_ROWS, 1, MAX_COLUMNS, values_only=True)):
        for column, value in enumerate(values):
            if value is not None:
                cells.put(row, column, str(value))
    for merged in xml.iterfind(".//{*}mergeCell"):
        left, top, right, bottom = (int(end or 0) for end in range_boundaries(merged.get("ref")))
        cells.merge(top - 1, left - 1, bottom - top + 1, right - left + 1)
    # A blank in a table of surrenders is a cell too, so no row ends early.
    width = max((max(row) for row in cells.rows.values()), default=0)
    for line in cells.rows.values():
        line.setdefault(width, "")
    return cells.text()


class _Page(HTMLParser):
    """What a browser shows: a line for each paragraph and each row of a table."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self._cells = _Cells()
        self._row = -1
        self._words: list[str] = []
        self._span: tuple[int, int] | None = None  # That of the cell which is open.
        self._unseen = ""  # The element whose text is not shown.
        # Markdown may hold a table in HTML, and keeps its own lines around it.
        self._keeps_lines = not re.search(r"(?i)<(body|p|div)[\s>]", html)
        self.feed(html + "</table><table>")  # These end whatever was left open.

    def text(self) -> str:
        return self._cells.text()

    def handle_starttag(self, tag: str, attrs: Iterable[tuple[str, str | None]]) -> None:
        if self._unseen or tag in _UNSEEN:
            self._unseen = self._unseen or tag
        elif tag in ("td", "th"):
            self._flush()
            self._span = _span(dict(attrs).get("rowspan")), _span(dict(attrs).get("colspan"))
        elif tag == "table":
            self._span = None  # A cell that holds a table only lays the page out.
            self._flush()
            self._row = self._cells.last
        elif tag == "tr":
            self._flush()
            self._next_row()
        elif tag == "sup":
            self._words.append("[")
        else:
            self._keeps_lines |= tag == "pre"
            self._part_words(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            self._unseen = "" if tag == self._unseen else self._unseen
        elif tag in ("td", "th", "tr", "table"):
            self._flush()
        elif tag == "sup":
            self._words.append("]")
        elif tag != "dt":  # A legend's code stays with its meaning.
            self._part_words(tag)

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._words.append(data)

    def _part_words(self, tag: str) -> None:
        if _BLOCK.fullmatch(tag) and not self._span:
            self._flush()
        elif _BLOCK.fullmatch(tag) or tag == "dd":
            self._words.append(" ")

    def _next_row(self) -> None:
        """Where it can, a row takes the number of its line in the file."""
        if self._row + 1 not in self._cells.rows:
            self._row = max(self._row, self.getpos()[0] - 2)
        self._row += 1

    def _flush(self) -> None:
        text, self._words = "".join(self._words), []
        text = re.sub(r"\[(\[\w\]|[*†‡§]+)\]", r"\1", text)  # A raised mark is just a mark.
        if self._span:
            self._row = max(self._row, 0)
            taken = self._cells.rows.get(self._row, {})
            column = next(at for at in range(len(taken) + 1) if at not in taken)
            self._cells.put(self._row, column, text)
            if self._span != (1, 1):
                self._cells.merge(self._row, column, *self._span)
            self._span = None
            return
        for line in filter(str.strip, text.split("\n") if self._keeps_lines else [text]):
            self._row = max(self._row, self._cells.last) + 1
            self._cells.put(self._row, 0, line)


def _span(text: str | None) -> int:
    found = re.match(r"\s*([1-9]\d{0,3})", text or "")
    return int(found[1]) if found else 1
