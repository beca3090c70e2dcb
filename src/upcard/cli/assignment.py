"""`upcard assignment`"""

import shlex
from contextlib import suppress
from glob import glob
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from upcard import classroom
from upcard.classroom.marking import SECONDS
from upcard.cli.commands import Command
from upcard.cli.options import JsonOption
from upcard.cli.output import complain, print_json, progress_bar
from upcard.cli.terminal import marks as pictures
from upcard.cli.terminal import student_table
from upcard.errors import FileError
from upcard.files import write_file

command = typer.Typer(
    help="Set the blackjack assignment, check it, and play on your own classes.",
    add_completion=False,
)

_GAME = "simple or classic."


@command.command(cls=Command)
def new(
    folder: Annotated[Path, Argument(metavar="DIR", help="Where to write them.")],
    game: Annotated[str, Option("--game", metavar="GAME", help=_GAME)] = "simple",
) -> None:
    """Write the hand-out and a starter file. Nothing is overwritten."""
    hand_out, starter = classroom.new_assignment(folder, game)
    print(f"Wrote {hand_out} and {starter}.")
    print("Read the first and fill in the second. To see what works so far:")
    named = f'"{starter}"' if shlex.quote(starter.as_posix()) != starter.as_posix() else starter
    print(f"  upcard assignment check {named}")


@command.command(cls=Command)
def check(
    paths: Annotated[
        list[Path], Argument(metavar="PATH...", help="Files, or a folder of submissions.")
    ],
    game: Annotated[
        str | None,
        Option("--game", metavar="GAME", help=f"{_GAME} Without it, the starter's, or simple."),
    ] = None,
    csv: Annotated[
        Path | None, Option("--csv", metavar="FILE", help="Write the marks for a gradebook.")
    ] = None,
    seconds: Annotated[
        float, Option(metavar="N", help="The time that each check may take.")
    ] = SECONDS,
    as_json: JsonOption = False,
) -> None:
    """Say what works so far. This runs the files, with your own rights: it is no sandbox."""
    if csv and csv.suffix.lower() == ".py":
        raise FileError(f"--csv would write over {csv}. Name a file such as marks.csv.")
    paths = [match for path in paths for match in _matches(path)]
    with progress_bar("Checking") as progress:
        marks = classroom.check_assignment(paths, game, seconds=seconds, progress=progress)
    if as_json:
        print_json(_json(marks))
    elif len(marks.submissions) == 1:
        pictures.show_checks(marks)
    else:
        pictures.show_class(marks)
    for path in marks.left_out:
        complain(pictures.left_out(path))
    if csv:
        write_file(csv, classroom.gradebook(marks))
    raise typer.Exit(0 if marks.all_pass else 1)


@command.command(cls=Command)
def play(
    file: Annotated[Path, Argument(metavar="FILE", help="The file with your classes.")],
    game: Annotated[
        str | None,
        Option(
            "--game", metavar="GAME", help=f"{_GAME} Without it, classic if there's a Blackjack."
        ),
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="Seed Python's random, for the same cards again.")
    ] = None,
) -> None:
    """Play in the terminal, on your own classes."""
    own = classroom.play_assignment(file, game, seed=seed)
    with suppress(EOFError, KeyboardInterrupt):
        student_table.play(own, file.name)


def _matches(path: Path) -> list[Path]:
    """Windows' shells leave `*` and `?` to the program.

    Typer would expand them only in its own `main`, and then in every argument, rules and
    spreads too. A bracket is no wildcard on Windows.
    """
    pattern = str(path).replace("[", "[[]")
    found = [] if path.exists() else glob(pattern)  # noqa: PTH207  (it may be absolute)
    return sorted(map(Path, found)) or [path]


def _json(marks: classroom.Marks) -> dict[str, object]:
    submissions = [
        {
            "file": each.file,
            "student": each.student,
            "passed": each.passed,
            "total": each.total,
            "imports_upcard": each.imports_upcard,
            "checks": [vars(check) for check in each.checks],
        }
        for each in marks.submissions
    ]
    return {"game": marks.game, "submissions": submissions, "left_out": marks.left_out}
