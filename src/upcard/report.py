"""What every use says, as plain data. The terminal, the pages and a notebook each draw any one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal, NamedTuple

Tone = Literal["", "good", "poor", "bad"]
Style = Literal["", "strong", "faint", "good", "bad", "heat-1", "heat-2", "heat-3"]


class Bar(NamedTuple):
    """A cell that is drawn as a bar, beside its text."""

    text: str
    share: float  # Of the longest bar, from 0 to 1.
    tone: Tone = ""


class Marked(NamedTuple):
    """A cell that stands out, or stands back."""

    text: str
    style: Style


Cell = str | Marked | Bar


def marked(style: Style, *texts: str) -> list[Cell]:
    """A whole row in one style."""
    return [Marked(text, style) for text in texts]


@dataclass(frozen=True)
class Section:
    """A title, a table and the lines beneath it. Any of them may be empty."""

    title: str
    # With headers, the first column names a row of figures. Without, a row is a name and its words.
    headers: Sequence[str] = ()
    rows: Sequence[Sequence[Cell]] = ()
    lines: Sequence[str] = ()
    words: Sequence[int] | None = None  # Or else these columns are words, and the rest figures.
    path: Sequence[Sequence[float]] = ()  # To plot: rounds, result, expected, and luck's range.

    @property
    def word_columns(self) -> Sequence[int]:
        if self.words is not None:
            return self.words
        return [0] if self.headers else range(len(self.rows[0]))

    @classmethod
    def of_columns(
        cls, title: str, columns: Mapping[str, Sequence[Cell]], lines: Sequence[str] = ()
    ) -> "Section":
        rows = [list(row) for row in zip(*columns.values(), strict=True)]
        return cls(title, list(columns), rows, lines)


@dataclass(frozen=True, kw_only=True)
class Report:
    """In the order in which it is shown. `numbers` is not shown: it is the JSON, for programs."""

    numbers: dict[str, Any] = field(default_factory=dict)
    rules: str = ""  # The table's name, where there is one table.
    readings: Sequence[Section] = ()  # How what was typed or given as a file was read.
    answer: str = ""
    warnings: Sequence[str] = ()
    headline: Sequence[tuple[str, str]] = ()  # The few figures that matter most, by name.
    sections: Sequence[Section] = ()
    notes: Sequence[str] = ()

    def _repr_html_(self) -> str:
        """A notebook calls this to show the report."""
        opening = [self.rules and f"Rules: {self.rules}", self.answer, *self.warnings]
        sections = [*self.readings, Section("", rows=self.headline), *self.sections]
        return paragraphs(opening) + "".join(map(as_html, sections)) + paragraphs(self.notes)


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else cell.text


def as_html(section: Section) -> str:
    left = ' style="text-align:left"'
    align = "" if section.headers else left
    rows = [
        f'<th scope="row"{left}>{escape(text_of(name))}</th>'
        + "".join(f"<td{align}>{escape(text_of(cell))}</td>" for cell in cells)
        for name, *cells in section.rows
    ]
    heading = f"<h4>{escape(section.title)}</h4>" if section.title else ""
    return heading + (html_table(section.headers, rows) if rows else "") + paragraphs(section.lines)


def paragraphs(lines: Iterable[str]) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in lines if line)


def html_table(headers: Sequence[str], rows: Iterable[str]) -> str:
    """Each row is markup already."""
    cells = "".join(f'<th scope="col">{escape(header)}</th>' for header in headers)
    head = f"<thead><tr>{cells}</tr></thead>" if headers else ""
    return f"<table>{head}<tbody>{''.join(f'<tr>{row}</tr>' for row in rows)}</tbody></table>"
