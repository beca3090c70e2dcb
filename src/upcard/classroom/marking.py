"""`check_assignment`, and what it gives back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from upcard.checks import positive_number
from upcard.classroom import wording
from upcard.classroom.checks import LOADS, check_game, points_of
from upcard.classroom.examiner import Finding
from upcard.classroom.names import JAVA, PYTHON, Names
from upcard.classroom.running import examine_all
from upcard.classroom.students import Student, find_students
from upcard.errors import SettingError

SECONDS = 3.0
MAX_SECONDS = 600

AnyPath = str | PathLike[str]


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    message: str  # Empty for a pass.
    waiting: bool = False  # It could not be made until something before it works.
    points: int = 1  # What it is worth, of the 100 that a game's checks share.


@dataclass(frozen=True)
class Submission:
    """One student's work."""

    file: str
    student: str
    checks: tuple[Check, ...]
    imports_upcard: bool = False
    id: str | None = None  # The course site's number for the student.
    unchecked: str | None = None  # Why the work could not be run.
    site: str | None = None  # Whose number `id` is.

    @property
    def label(self) -> str:
        """The name, with the id that tells two students of one name apart."""
        return f"{self.student} ({self.id})" if self.id else self.student

    @property
    def passed(self) -> int:
        return sum(check.passed for check in self.checks)

    @property
    def total(self) -> int:
        return len(self.checks)

    @property
    def first_failure(self) -> Check | None:
        return next((check for check in self.checks if not check.passed), None)

    @property
    def percent(self) -> int | None:
        """The points of the checks that pass. Work that was not checked has none, and not 0."""
        earned = sum(check.points for check in self.checks if check.passed)
        possible = sum(check.points for check in self.checks)
        return None if self.unchecked else 100 * earned // possible

    def mark(self, out_of: float = 100) -> float | None:
        return None if self.percent is None else share_of(self.percent, out_of)


@dataclass(frozen=True)
class Marks:
    game: str
    submissions: tuple[Submission, ...]
    left_out: tuple[str, ...]  # Files that were not checked, though they may be somebody's work.

    @property
    def all_pass(self) -> bool:
        return not any(submission.first_failure for submission in self.submissions)

    @property
    def check_names(self) -> tuple[str, ...]:
        """In the names that most of the class uses."""
        every = [tuple(check.name for check in each.checks) for each in self.submissions]
        return max(dict.fromkeys(every), key=every.count)


def full_marks(out_of: object) -> float:
    return positive_number(out_of, "Full marks", 10_000)


def share_of(percent: int, out_of: float) -> float:
    """To two decimal places, which is what course sites keep."""
    exact = Decimal(str(full_marks(out_of))) * percent / 100
    return float(exact.quantize(Decimal("0.01"), ROUND_HALF_UP))


def check_assignment(
    paths: AnyPath | Iterable[AnyPath],
    game: str | None = None,
    *,
    seconds: float = SECONDS,
    progress: Callable[[float], None] | None = None,
    one_student: bool = False,
) -> Marks:
    """Check files, a folder or a course site's download: `check_assignment("week-3", "classic")`.

    Without a `game` it is `classic` if most of the work is that game's starter, and else `simple`.
    With `one_student`, all that a folder holds is one student's.
    """
    game = None if game is None else check_game(game)
    seconds = positive_number(seconds, "A check's seconds", MAX_SECONDS)
    listed = [paths] if isinstance(paths, str | PathLike) else list(paths)
    if not listed:
        raise SettingError("Name a file or a folder to check.")
    with TemporaryDirectory(prefix="upcard-", ignore_cleanup_errors=True) as scratch:
        students, left_out = find_students(map(Path, listed), Path(scratch), only_one=one_student)
        work = [each.classes for each in students if each.classes]
        game = game or ("classic" if _most(each.is_classic for each in work) else "simple")
        findings = iter(examine_all(work, game, seconds, progress))
    usual = JAVA if _most(each.names is JAVA for each in work) else PYTHON
    submissions = (
        _submission(each, next(findings) if each.classes else [], game, usual) for each in students
    )
    return Marks(game, tuple(submissions), tuple(left_out))


def _most(votes: Iterable[bool]) -> bool:
    return sum(1 if vote else -1 for vote in votes) > 0


def _submission(student: Student, findings: list[Finding], game: str, usual: Names) -> Submission:
    found, unchecked = {finding.key: finding for finding in findings}, None
    if len(found) < 2:
        why = found[LOADS].message if found else wording.printable(student.unchecked or "")
        found, unchecked = {LOADS: Finding(LOADS, why)}, why.replace("\n", " ")
    names = student.classes.names if student.classes and not unchecked else usual
    checks = []
    for key, points in points_of(game).items():
        each = found.get(key, Finding(key, wording.NOT_LOADED, waiting=True))
        title = names.fill(wording.TITLES[key])
        checks.append(Check(title, not each.message, each.message, each.waiting, points))
    return Submission(
        student.file,
        wording.printable(student.name),
        tuple(checks),
        bool(student.classes and student.classes.imports_upcard),
        student.id,
        unchecked,
        student.site,
    )
