"""The marks in writing: a gradebook for the teacher, and feedback for each student."""

import csv
import io
import re
import textwrap
from os import PathLike
from pathlib import Path

from upcard.classroom.marking import Check, Marks, Submission, share_of
from upcard.classroom.students import MOODLE
from upcard.classroom.wording import printable
from upcard.errors import FileError
from upcard.files import write_file

IMPORTS_UPCARD = "It imports Upcard, so some of the work may be Upcard's own."
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)")  # No file on Windows has such a name.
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
                *map(_as_text, (each.student, each.file)),
                None if each.unchecked else each.passed,
                each.total,
                each.percent,
                int(each.imports_upcard),
                _as_text(said),
                _as_text(each.id or ""),
                None if mark is None else f"{mark:.7g}",
                _as_text(each.unchecked or ""),
                *(None if each.unchecked else int(check.passed) for check in each.checks),
            ]
        )
    return "\ufeff" + text.getvalue()


def _as_text(text: str) -> str:
    """A cell that a spreadsheet will leave as it is."""
    text = printable(text)
    return "'" + text if _NOT_KEPT.fullmatch(text) else text


def verdict(check: Check) -> str:
    return "wait" if check.waiting else "ok" if check.passed else "FAIL"


def summary(submission: Submission, out_of: float = 100) -> str:
    passed, total = submission.passed, submission.total
    checks = f"All {total} checks pass." if passed == total else f"{passed} of {total} checks pass."
    return f"{checks} The mark is {submission.mark(out_of):.7g} of {out_of:.7g}."


def _part_marks(submission: Submission, out_of: float = 100) -> str:
    """Where the marks were won: `Card 20 of 20, Hand 44 of 50`."""
    parts: dict[str, list[Check]] = {}
    for check in submission.checks:
        part, colon, _ = check.name.partition(":")
        parts.setdefault(part if colon else "Loading", []).append(check)
    return ", ".join(
        f"{part} {share_of(sum(each.points for each in checks if each.passed), out_of):.7g} "
        f"of {share_of(sum(each.points for each in checks), out_of):.7g}"
        for part, checks in parts.items()
    )


def feedback(submission: Submission, game: str, out_of: float = 100) -> str:
    lines = [f"{submission.label}: the {game} game", ""]
    if submission.unchecked:
        lines += ["This work could not be checked, so it has no mark yet.", ""]
        return "\n".join([*lines, submission.checks[0].message, ""])
    lines += [summary(submission, out_of), _part_marks(submission, out_of) + ".", ""]
    for check in submission.checks:
        lines.append(f"  {verdict(check):4}  {check.name}")
        sentence, _, line = check.message.partition("\n")
        lines += [" " * 8 + each for each in (*textwrap.wrap(sentence, 72), line) if each]
    if submission.imports_upcard:
        lines += ["", IMPORTS_UPCARD]
    return "\n".join([*lines, ""])


def write_feedback(marks: Marks, folder: str | PathLike[str], out_of: float = 100) -> list[Path]:
    """Write a file for each student, and give their paths."""
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"Cannot write {folder}: {error.strerror}.") from None
    paths: dict[str, Path] = {}
    for each in marks.submissions:
        name, number = _file_name(each), 1
        while name.casefold() in paths:  # Many disks take `Al` and `al` for one name.
            name = _file_name(each, f" ({(number := number + 1)})")
        path = paths[name.casefold()] = Path(folder, name)
        write_file(path, feedback(each, marks.game, out_of))
    return list(paths.values())


def _file_name(submission: Submission, suffix: str = "") -> str:
    name = " ".join(re.sub(r"[^\w'-]|_", " ", submission.student).split()).lstrip("-' ")[:50]
    name = (f"student {name}".strip() if not name or _DEVICES.fullmatch(name) else name) + suffix
    if submission.id is None:
        return f"{name}.txt"
    # Moodle's upload of feedback files finds the student from a name in this form.
    ending = "_assignsubmission_file_feedback" if submission.site == MOODLE else ""
    return f"{name}_{submission.id[:20]}{ending}.txt"
