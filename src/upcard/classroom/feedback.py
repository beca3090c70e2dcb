"""Each student's results as plain text, in a file of their own."""

import re
import textwrap
from os import PathLike
from pathlib import Path

from upcard.classroom.marking import Check, Marks, Submission, share_of
from upcard.classroom.students import MOODLE
from upcard.errors import FileError
from upcard.files import write_file

IMPORTS_UPCARD = "It imports Upcard, so some of the work may be Upcard's own."
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)")  # No file on Windows has such a name.


def verdict(check: Check) -> str:
    return "wait" if check.waiting else "ok" if check.passed else "FAIL"


def summary(submission: Submission, out_of: float = 100) -> str:
    passed, total = submission.passed, submission.total
    checks = f"All {total} checks pass." if passed == total else f"{passed} of {total} checks pass."
    return f"{checks} The mark is {submission.mark(out_of):.7g} of {out_of:.7g}."


def part_marks(submission: Submission, out_of: float = 100) -> str:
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
    lines += [summary(submission, out_of), part_marks(submission, out_of) + ".", ""]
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
