"""The checks as one file that runs on plain Python, for Gradescope and GitHub.

Upcard is not on PyPI, so the file carries the part of Upcard that checking needs.
"""

import io
import json
import sys
import zipfile
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from upcard.classroom.marking import Submission, check_assignment, share_of
from upcard.classroom.results import feedback, summary

CHECKER = "upcard-checks.pyz"
_PACKAGES = ("", ".cards", ".game", ".rule_book", ".classroom", ".classroom.checks")
_MAIN = "from upcard.classroom.autograder import main\n\nmain({game!r}, {out_of!r})\n"


def checker(game: str, out_of: float) -> bytes:
    """A program to run as `python upcard-checks.pyz FOLDER [RESULTS.json]`."""
    main = _MAIN.format(game=game, out_of=out_of).encode()
    return zipped({"__main__.py": main} | dict(_modules()))


def zipped(members: dict[str, bytes]) -> bytes:
    """Scripts are executable in it, and the same files always give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, whose permissions these are.
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def gradescope_results(submission: Submission, out_of: float) -> dict[str, object]:
    """Gradescope needs a score, so work that cannot be checked has 0 until it is sent again."""
    tests = [
        {
            "name": check.name,
            "score": share_of(check.points, out_of) if check.passed else 0,
            "max_score": share_of(check.points, out_of),
            "output": check.message,
        }
        for check in submission.checks
    ]
    if submission.unchecked:
        output = f"This could not be checked. Mend it and send it again. {submission.unchecked}"
    else:
        output = summary(submission, out_of)
    return {"score": submission.mark(out_of) or 0, "output": output, "tests": tests}


def main(game: str, out_of: float) -> None:
    folder, *results = sys.argv[1:] or ["."]
    (submission,) = check_assignment(folder, game, one_student=True).submissions
    sys.stdout.buffer.write(feedback(submission, game, out_of).encode())
    for path in results:
        Path(path).write_text(json.dumps(gradescope_results(submission, out_of)), encoding="ascii")
    sys.exit(1 if submission.first_failure and not results else 0)


def _modules() -> Iterator[tuple[str, bytes]]:
    for package in (f"upcard{each}" for each in _PACKAGES):
        for file in sorted(files(package).iterdir(), key=lambda file: file.name):
            if file.name.endswith(".py"):
                yield f"{package.replace('.', '/')}/{file.name}", file.read_bytes()
