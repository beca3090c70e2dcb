"""Setting the assignment: the hand-out, the starter file and the autograders, from `papers/`."""

import re
from importlib.resources import files
from os import PathLike
from pathlib import Path

from upcard.classroom.autograder import CHECKER, checker, zipped
from upcard.classroom.checks import check_game
from upcard.classroom.finding import STARTER
from upcard.classroom.marking import full_marks
from upcard.classroom.names import JAVA, Names, names_called
from upcard.errors import FileError

_ONLY_FOR = re.compile(r"^\[(simple|classic|python|java)\]\n(.*?)^\[end \1\]\n", re.M | re.S)


def new_assignment(
    folder: str | PathLike[str],
    game: str = "simple",
    *,
    names: str = "python",
    gradescope: bool = False,
    github: bool = False,
    out_of: float = 100,
) -> list[Path]:
    """Write the hand-out, the starter and any autograder, and give their paths.

    It overwrites nothing. `out_of` is what an autograder gives for full marks.
    """
    game, own, out_of = check_game(game), names_called(names), full_marks(out_of)
    papers = {
        "ASSIGNMENT.md": _paper("hand-out.txt", game, own),
        STARTER: _paper("starter.txt", game, own),
    }
    if gradescope:
        scripts = {name: _paper(name, game, own) for name in ("setup.sh", "run_autograder")}
        papers["autograder.zip"] = zipped(scripts | {CHECKER: checker(game, out_of)})
    if github:
        papers[".github/workflows/checks.yml"] = _paper("workflow.yml", game, own)
        papers[f".github/{CHECKER}"] = checker(game, out_of)
    paths = {Path(folder, name): content for name, content in papers.items()}
    try:
        for path in paths:
            if path.exists() or path.is_symlink():
                raise FileError(f"{path} is there already. Name another folder, or move it.")
        for path, content in paths.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as stream:
                stream.write(content)
    except OSError as error:
        raise FileError(f"Cannot write {error.filename}: {error.strerror}.") from None
    return list(paths)


def _paper(name: str, game: str, names: Names) -> bytes:
    """Lines between `[java]` and `[end java]`, say, are only for those names or that game."""
    text = (files("upcard.classroom") / "papers" / name).read_text(encoding="utf-8")
    while _ONLY_FOR.search(text):
        text = _ONLY_FOR.sub(lambda part: part[2] if part[1] in (game, names.style) else "", text)
    if names is JAVA:
        text = text.replace("    @property\n", "").replace("(self, face_value", "(self, faceValue")
    text = re.sub(r"(?<=    def )\w+", lambda member: names.of(member[0]), text)
    # A method that is given something has its own brackets.
    return names.fill(text.replace("$GAME", game)).replace("()(", "(").encode()
