"""Marks as CSV, for a spreadsheet."""

import csv
import io
import re

from upcard.classroom.marking import Marks
from upcard.classroom.wording import printable

_COLUMNS = "student file passed total percent imports_upcard first_failure id mark unchecked"
# What a spreadsheet would take for a formula, or turn into a date or another number.
_NOT_KEPT = re.compile(r"\s*[=+\-@].*|(?![1-9]\d{0,10}$)\d[\d\s.,/:%eE-]*", re.S)


def gradebook(marks: Marks, out_of: float = 100) -> str:
    """A row for each student, and a column of 1 or 0 for each check. Unchecked work has blanks.

    It starts with a byte-order mark, without which Excel garbles accents: save it as UTF-8.
    """
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow([*_COLUMNS.split(), *marks.check_names])
    for each in marks.submissions:
        failure, mark = None if each.unchecked else each.first_failure, each.mark(out_of)
        said = f"{failure.name}. {failure.message}".replace("\n", " ") if failure else ""
        rows.writerow(
            [
                *map(as_text, (each.student, each.file)),
                None if each.unchecked else each.passed,
                each.total,
                each.percent,
                int(each.imports_upcard),
                as_text(said),
                as_text(each.id or ""),
                None if mark is None else f"{mark:.7g}",
                as_text(each.unchecked or ""),
                *(None if each.unchecked else int(check.passed) for check in each.checks),
            ]
        )
    return "\ufeff" + text.getvalue()


def as_text(text: str) -> str:
    """A cell that a spreadsheet will leave as it is."""
    text = printable(text)
    return "'" + text if _NOT_KEPT.fullmatch(text) else text
