"""Filling marks into the sheet that Moodle or Canvas exports, so that the site can import it.

Moodle's layout is that of `mod/assign/gradingtable.php`, and Canvas's of `gradebook_exporter.rb`.
"""

import codecs
import csv
import io
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from os import PathLike
from typing import NamedTuple

from upcard.classroom.marking import Marks, Submission, full_marks
from upcard.classroom.students import ANONYMOUS_CANVAS, CANVAS, MOODLE
from upcard.errors import FileError
from upcard.files import MARK, decode, open_bytes
from upcard.words import listing, quoted

MAX_BYTES = 20_000_000

_NUMBER = re.compile(r"\d{1,6}(?:([.,])\d{1,5})?")
# `Participant 12`, in any language, but not a whole row that was split at the wrong character.
_PARTICIPANT = re.compile(r"([^\W\d][^\d,;\t|]{0,40})(\d{1,18})")
_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)", re.S)
_POINTS = "points possible"
_HEADED = ({"identifier", "grade"}, {"student", "id"}, {"lastname", "firstname", "id"})
_FIRST_COLUMNS = (
    *("identifier", "full name"),  # Moodle's.
    *("student", "lastname", "firstname", "id", "sis user id", "sis login id"),  # Canvas's.
    *("integration id", "root account", "section"),
)

Row = list[str]


class Filled(NamedTuple):
    text: str
    marked: int
    notes: list[str]  # Who got no mark, or had another before.


@dataclass(frozen=True)
class Roster:
    """A site's sheet. Its rows start with the headings."""

    site: str
    rows: list[Row]
    students: dict[str, int]  # The row of each id.
    names: tuple[int, ...]  # The columns that hold a student's name.
    grade: int
    maximum: str  # As the sheet writes it, which also shows the site's decimal mark.
    separator: str = ","
    start: str = ""  # The byte-order mark, if it had one.

    @property
    def column(self) -> str:
        return self.rows[0][self.grade]

    def full_marks(self, out_of: float | None = None) -> float:
        """The site's own maximum, unless the teacher gives less."""
        most = _number(self.maximum)
        if out_of is None and not most:
            raise FileError(f"{quoted(self.column)} has no points. Give them with --out-of.")
        if out_of is not None and self.site == MOODLE and full_marks(out_of) > most:
            raise FileError(f"Moodle would pass over marks above {most:g}, its maximum grade here.")
        return most if out_of is None else full_marks(out_of)

    def fill(self, marks: Marks, out_of: float | None = None) -> Filled:
        """Every other cell stays as it is, so no mark that the site has already is wiped out."""
        out_of, rows, notes = self.full_marks(out_of), [row.copy() for row in self.rows], []
        sites = {each.site for each in marks.submissions} - {None, self.site}
        if ANONYMOUS_CANVAS in sites:
            raise FileError("Canvas's gradebook has no ids for anonymous work. Leave --roster out.")
        if sites:
            raise FileError(f"The sheet is {self.site}'s, but the work is from {sites.pop()}.")
        names = [each.student for each in marks.submissions]
        is_anonymous = len(names) > 1 and len(set(names)) == 1
        places = [self._row_of(each, is_anonymous) for each in marks.submissions]
        claims, marked = Counter(places), 0
        if not any(isinstance(place, int) for place in places):
            raise FileError(
                f"None of the students is in the sheet. Is it this assignment's? {places[0]}"
            )
        # Moodle's `unformat_float` reads a point in every language, but may stop at a comma.
        point = "," if self.site == CANVAS and "," in self.maximum else "."
        for each, place in zip(marks.submissions, places, strict=True):
            mark = each.mark(out_of)
            if isinstance(place, str):
                notes.append(place)
            elif claims[place] > 1:
                notes.append(f"{each.label} and other work both fit one row, so it gets no mark.")
            elif (old := rows[place][self.grade].strip()).upper() in ("EX", "N/A"):
                notes.append(f"{each.label} has {old} in the sheet, which stays.")
            elif mark is not None:
                rows[place][self.grade] = f"{mark:.2f}".replace(".", point)
                marked += 1
                if old and _number(old) != mark:
                    notes.append(f"{each.label} had {quoted(old)} in the sheet, and now {mark:g}.")
            elif old:
                notes.append(f"{each.label} was not checked, and keeps the sheet's {quoted(old)}.")
        for place in self.students.values():
            for column in self.names:  # Both sites go by the id, so this changes no import.
                if re.match(r'\s*(?!="[^"]*"$)[=+@-].', rows[place][column], re.S):
                    rows[place][column] = "'" + rows[place][column]
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows(rows)
        return Filled(self.start + text.getvalue(), marked, notes)

    def _row_of(self, work: Submission, is_anonymous: bool) -> int | str:
        """The student's row, or why there is none."""
        own = _words(work.student)
        if work.id is None:
            same = [at for at in self.students.values() if own and own == _words(self._name(at))]
            if len(same) == 1 and not work.site:
                return same[0]
            return f"{work.label} has no id, and no row in the sheet has that name alone."
        if (place := self.students.get(work.id.lstrip("0"))) is None:
            return f"{work.label} has no row in the sheet."
        # Moodle numbers a group's work by the group, and some student may have the same number.
        name = self._name(place)
        hidden = ["participant", *_words(self.rows[place][self.names[0] - 1])]
        is_garbled = not work.student.isascii() and re.search("[?\ufffd]", name)
        if self.site == CANVAS or is_anonymous or is_garbled or {*own} & {*hidden, *_words(name)}:
            return place
        return f"{work.label} has the id of {quoted(name)} in the sheet. Is it a group's work?"

    def _name(self, place: int) -> str:
        return " ".join(self.rows[place][column] for column in self.names)


def read_roster(path: str | PathLike[str], column: str | None = None) -> Roster:
    """`column` names the assignment, for a Canvas gradebook that has several."""
    with open_bytes(str(path)) as stream:
        data = stream.read(MAX_BYTES + 1)
    try:
        if len(data) > MAX_BYTES:
            raise FileError(f"It is over {MAX_BYTES:,} bytes long.")
        if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
            raise FileError("It is a workbook, and the sites import only CSV. Save it as CSV.")
        text, start = decode(data), MARK if data.startswith(codecs.BOM_UTF8) else ""
        for separator in ",;\t|":
            rows = _in_order(_rows(text, separator))
            # Of these, Moodle is sure to read only commas, and Canvas also reads semicolons.
            if roster := _canvas(rows, column, ";" if separator == ";" else ",", start):
                return roster
            if roster := _moodle(rows, start):
                return roster
        raise FileError(
            "It is neither Moodle's grading worksheet nor Canvas's gradebook export, with its "
            "students in it. A worksheet that is not in English must keep its columns in order."
        )
    except FileError as error:
        raise FileError(f"Cannot use {path} as a roster. {error}") from None


def _rows(text: str, separator: str) -> list[Row]:
    usual = csv.field_size_limit(MAX_BYTES)  # Moodle's sheet holds all that students typed.
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    except csv.Error:
        return []
    finally:
        csv.field_size_limit(usual)
    return [row for row in rows if any(cell.strip() for cell in row)]


def _headings(row: Row) -> Row:
    return [cell.strip().lower() for cell in row]


def _in_order(rows: list[Row]) -> list[Row]:
    """If the headings are English: from them on, with the student first, as the sites have it."""
    for top, row in enumerate(rows[:20]):
        if any(set(_headings(row)) >= each for each in _HEADED):
            table = _table(rows[top:])
            headings = _headings(table[0])
            order = [headings.index(each) for each in _FIRST_COLUMNS if each in headings]
            order += [at for at in range(len(headings)) if at not in order]
            return [[each[at] for at in order] for each in table]
    return rows


def _table(rows: list[Row]) -> list[Row]:
    """As wide as the headings, since the sites want rows of one length."""
    headed = [at for at, cell in enumerate(rows[0]) if cell.strip()]
    left, width = headed[0], headed[-1] + 1
    for row in rows:
        if any(cell.strip() for cell in row[width:]):
            raise FileError(f"The row of {quoted(row[left])} has more cells than the headings.")
    return [(row + [""] * width)[left:width] for row in rows]


def _canvas(table: list[Row], wanted: str | None, separator: str, start: str) -> Roster | None:
    headings = _headings(table[0]) if table else []
    if headings[:2] != ["student", "id"] and headings[:3] != ["lastname", "firstname", "id"]:
        return None
    at, grade = headings.index("id"), _assignment_column(table, wanted)
    students = _students([row[at].strip() for row in table], r"(\d+)(?:[.,]0+)?")
    maximum = next((row[grade].strip() for row in table if row[0].strip().lower() == _POINTS), "")
    return Roster(CANVAS, table, students, tuple(range(at)), grade, maximum, separator, start)


def _assignment_column(table: list[Row], wanted: str | None) -> int:
    """Canvas heads each assignment's column with its title and number: `Blackjack (1234)`."""
    headings = table[0]
    titles = {
        at: [each.casefold() for each in (found[0], *found.groups())]
        for at, heading in enumerate(headings)
        if (found := _ASSIGNMENT.fullmatch(heading.strip()))
        and not re.search(r"(Current|Final|Override) (Score|Points|Grade)", heading)
    }
    if not titles:
        raise FileError("It has no assignment. Publish the assignment, and export the sheet again.")
    word = "blackjack" if wanted is None else wanted.strip().casefold()
    exact = [at for at, names in titles.items() if word in names and wanted]
    fits = exact or [at for at, names in titles.items() if word in names[1]]
    if not fits and wanted is None and len(titles) == 1:
        # One that has marks already may be some other assignment.
        students = [row for row in table if row[0].strip().lower() != _POINTS]
        fits = [at for at in titles if not any(_number(row[at].strip()) for row in students)]
    if len(fits) != 1:
        choices = listing([quoted(headings[at], 60) for at in (fits or list(titles))[:30]], "or")
        raise FileError(f"Say with --column which assignment gets the marks: {choices}.")
    return fits[0]


def _moodle(rows: list[Row], start: str) -> Roster | None:
    """Its headings are in the site's language, so the columns are told by what they hold."""
    for below, first in enumerate(rows[:20]):
        found = _PARTICIPANT.fullmatch(next((cell.strip() for cell in first if cell.strip()), ""))
        widths = [sum(bool(cell.strip()) for cell in row) for row in rows[:below]]
        if not found or max(widths, default=0) < 3:
            continue
        table = _table([rows[widths.index(max(widths))], *rows[below:]])
        identifiers = [" ".join(row[0].split()) for row in table]
        students = _students(identifiers, rf"(?i){re.escape(found[1].strip())} ?(\d+)")
        if not students:
            continue
        columns = [
            [table[at][to].strip() for at in students.values()] for to in range(len(table[0]))
        ]
        english = _headings(table[0])
        # The maximum is one number in every row. The grade comes before it, and words after it.
        maxima = [
            at
            for at in range(2, len(columns))
            if _number(columns[at][0])
            and len(set(map(_number, columns[at]))) == 1
            and all(not cell or _NUMBER.fullmatch(cell) for cell in columns[at - 1])
        ]
        maxima.sort(key=lambda at: at + 1 < len(columns) and not _number(columns[at + 1][0]))
        if "grade" in english and "maximum grade" in english:
            grade, maximum = english.index("grade"), english.index("maximum grade")
        elif maxima and "scale" not in english:
            grade, maximum = maxima[-1] - 1, maxima[-1]
        else:
            raise FileError("It has no maximum grade. Is the assignment graded on a scale?")
        most = max(columns[maximum], key=_number)
        return Roster(MOODLE, table, students, (1,), grade, most, start=start)
    return None


def _students(cells: list[str], pattern: str) -> dict[str, int]:
    students: dict[str, int] = {}
    for place, cell in enumerate(cells):
        if place and (found := re.fullmatch(pattern, cell)):
            if students.setdefault(found[1].lstrip("0"), place) != place:
                raise FileError(f"It has two rows for {quoted(cell)}.")
        elif re.fullmatch(r"[\d.,]+E\+\d+", cell):
            raise FileError(f"A spreadsheet has rounded an id to {cell}. Export the sheet again.")
    return students


def _number(cell: str) -> float:
    """0 for what is no number."""
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else 0


def _words(name: str) -> list[str]:
    """Without accents, punctuation or order, which a file's name may not keep."""
    plain = unicodedata.normalize("NFKD", name.casefold()).replace("_", " ").replace(",", " ")
    return sorted("".join(each for each in plain if each.isalpha() or each.isspace()).split())
