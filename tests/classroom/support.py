"""Right solutions, ways to spoil them, and ways to hand them in."""

import io
import zipfile
from pathlib import Path

from upcard.classroom import Check, Marks, Submission

SOLUTIONS = Path(__file__).parent / "solutions"


def solution(name="textbook", *changes):
    """A solution's text, with each `(old, new)` made in the one place that has `old`."""
    text = (SOLUTIONS / f"{name}.py").read_text(encoding="utf-8")
    for old, new in changes:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def submission(student, percent, id=None, site=None):
    """A student's marks, made up. With no percent the work was not checked."""
    checks = (
        Check("Card: one", bool(percent), "" if percent else "Wrong.", points=percent or 0),
        Check("Hand: other", False, "Wrong.", points=100 - (percent or 0)),
    )
    unchecked = "It is a link." if percent is None else None
    return Submission("work.py", student, checks, id=id, unchecked=unchecked, site=site)


def marks_of(*submissions):
    return Marks("simple", submissions, ())
