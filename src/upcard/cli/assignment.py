"""`upcard assignment`"""

import shlex
from contextlib import suppress
from glob import glob
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from upcard import classroom
from upcard.classroom.marking import SECONDS, full_marks
from upcard.classroom.wording import printable
from upcard.cli.commands import Command
from upcard.cli.options import JsonOption
from upcard.cli.output import complain, print_json, progress_bar
from upcard.cli.terminal import marks as pictures
from upcard.cli.terminal import student_table
from upcard.errors import FileError, SettingError
from upcard.files import write_file
from upcard.words import listing, plural

command = typer.Typer(
    help="Set the blackjack assignment, check it, and play on your own classes.",
    add_completion=False,
)

_GAME = "simple or classic."


@command.command(cls=Command)
def new(
    folder: Annotated[Path, Argument(metavar="DIR", help="Where to write them.")],
    game: Annotated[str, Option("--game", metavar="GAME", help=_GAME)] = "simple",
    names: Annotated[
        str,
        Option("--names", metavar="NAMES", help="python, or java for getHandValue() and so on."),
    ] = "python",
    gradescope: Annotated[
        bool, Option("--gradescope", help="Also write autograder.zip, to upload to Gradescope.")
    ] = False,
    github: Annotated[
        bool, Option("--github", help="Also write a GitHub workflow that runs the checks.")
    ] = False,
    out_of: Annotated[float, Option(metavar="N", help="An autograder's full marks.")] = 100,
) -> None:
    """Write the hand-out and a starter file. Nothing is overwritten."""
    hand_out, starter, *others = classroom.new_assignment(
        folder, game, names=names, gradescope=gradescope, github=github, out_of=out_of
    )
    print(f"Wrote {hand_out} and {starter}.")
    print("Read the first and fill in the second. To see what works so far:")
    named = f'"{starter}"' if shlex.quote(starter.as_posix()) != starter.as_posix() else starter
    print(f"  upcard assignment check {named}")
    if others:
        print(f"Also wrote {listing(list(map(str, others)))}.")


@command.command(cls=Command)
def check(
    paths: Annotated[
        list[Path],
        Argument(metavar="PATH...", help="Files, a folder, or a course site's download."),
    ],
    game: Annotated[
        str | None,
        Option("--game", metavar="GAME", help=f"{_GAME} Without it, the starter's, or simple."),
    ] = None,
    csv: Annotated[
        Path | None, Option("--csv", metavar="FILE", help="Write the marks for a gradebook.")
    ] = None,
    roster: Annotated[
        Path | None,
        Option(
            "--roster", metavar="FILE", help="Moodle's or Canvas's own sheet, for --csv to fill in."
        ),
    ] = None,
    column: Annotated[
        str | None, Option(metavar="TITLE", help="The assignment in Canvas's sheet, if in doubt.")
    ] = None,
    feedback: Annotated[
        Path | None, Option(metavar="DIR", help="Write each student's results to a file.")
    ] = None,
    out_of: Annotated[
        float | None, Option(metavar="N", help="Full marks. Without it, the roster's, or 100.")
    ] = None,
    seconds: Annotated[
        float, Option(metavar="N", help="The time that each check may take.")
    ] = SECONDS,
    as_json: JsonOption = False,
) -> None:
    """Say what works so far. This runs the files, with your own rights: it is no sandbox."""
    if roster and not csv:
        raise SettingError("--roster needs --csv, to say where the filled sheet goes.")
    if column and not roster:
        raise SettingError("--column needs --roster, whose column it names.")
    if csv:
        _check_writable(csv, roster)
    sheet = classroom.read_roster(roster, column) if roster else None
    out_of = sheet.full_marks(out_of) if sheet else full_marks(100 if out_of is None else out_of)
    paths = [match for path in paths for match in _matches(path)]
    with progress_bar("Checking") as progress:
        marks = classroom.check_assignment(paths, game, seconds=seconds, progress=progress)
    # The files come first, so that a closed pipe cannot lose them.
    notes, wrote = [pictures.left_out(path) for path in marks.left_out], []
    if csv and sheet:
        filled = sheet.fill(marks, out_of)
        write_file(csv, filled.text)
        notes += filled.notes
        where = f"{printable(sheet.column)} in {csv}"
        wrote.append(f"Put {plural(filled.marked, 'mark')} under {where}, for {sheet.site}.")
    elif csv:
        write_file(csv, classroom.gradebook(marks, out_of))
        wrote.append(f"Wrote {csv}.")
    if feedback:
        count = len(classroom.write_feedback(marks, feedback, out_of))
        wrote.append(f"Wrote feedback for {plural(count, 'student')} in {feedback}.")
    if as_json:
        print_json(_json(marks, out_of))
    else:
        show = pictures.show_checks if len(marks.submissions) == 1 else pictures.show_class
        show(marks, out_of)
        for line in wrote:
            print(line)
    for note in notes:
        complain(note)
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


def _check_writable(csv: Path, roster: Path | None) -> None:
    """Before the checks, which may take minutes."""
    is_roster = roster and roster.exists() and csv.exists() and csv.samefile(roster)
    if is_roster or csv.suffix.lower() in (".py", ".zip"):
        raise FileError(f"--csv would write over {csv}. Name another file, such as marks.csv.")
    if not csv.parent.is_dir():
        raise FileError(f"Cannot write {csv}: there is no folder {csv.parent}.")


def _matches(path: Path) -> list[Path]:
    """Windows' shells leave `*` and `?` to the program.

    Typer would expand them only in its own `main`, and then in every argument, rules and
    spreads too. A bracket is no wildcard on Windows.
    """
    pattern = str(path).replace("[", "[[]")
    found = [] if path.exists() else glob(pattern)  # noqa: PTH207  (it may be absolute)
    return sorted(map(Path, found)) or [path]


def _json(marks: classroom.Marks, out_of: float) -> dict[str, object]:
    submissions = [
        {
            "file": each.file,
            "student": each.student,
            "id": each.id,
            "unchecked": each.unchecked,
            "percent": each.percent,
            "mark": each.mark(out_of),
            "passed": each.passed,
            "total": each.total,
            "imports_upcard": each.imports_upcard,
            "checks": [vars(check) for check in each.checks],
        }
        for each in marks.submissions
    ]
    return {"game": marks.game, "submissions": submissions, "left_out": marks.left_out}
