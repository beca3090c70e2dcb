"""`upcard export`, `import`, `backup` and `restore`"""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from upcard.cli.options import JsonOption
from upcard.cli.output import complain, print_json, progress_bar
from upcard.files import open_bytes
from upcard.history import export_rounds, import_rounds
from upcard.storage import backups
from upcard.storage.folder import data_folder
from upcard.storage.store import Store
from upcard.uses.backups import back_up, back_up_to, restore
from upcard.words import plural


def export_command(
    csv: Annotated[
        bool, Option("--csv", help="A row a round, with its result, for a spreadsheet.")
    ] = False,
) -> None:
    """Print your saved rounds as records, one a line, oldest first."""
    faults: list[str] = []
    for line in export_rounds(csv=csv, leave_out=faults.append):
        print(line)
    for fault in faults:
        complain(fault)
    if faults:
        raise Exit(2)


def import_command(
    file: Annotated[
        str, Argument(metavar="FILE", help="Exported records, or a backup. - is standard input.")
    ],
    as_json: JsonOption = False,
) -> None:
    """Add rounds from your phone, or another Upcard, to your history. Each is added once."""
    with progress_bar("Importing") as progress:
        imported = import_rounds(file, progress=progress)
    if as_json:
        print_json(imported._asdict())
    else:
        print(imported)


def backup_command(
    file: Annotated[str, Argument(metavar="FILE", help="Where to write it. - is standard output.")],
) -> None:
    """Save your game, rounds, tables and progress as one file."""
    with closing(Store(data_folder())) as store:
        if file == "-":
            backup = back_up(store)
            sys.stdout.buffer.write(backup.content)
        else:
            backup = back_up_to(store, Path(file))
    if backup.fault:
        complain(f"The copy is of data that this Upcard cannot restore. {backup.fault}")
    elif file != "-":
        print(f"Saved a backup with {plural(backup.rounds, 'round')} in {file}.")


def restore_command(
    file: Annotated[str, Argument(metavar="FILE", help="A backup. - is standard input.")],
) -> None:
    """Replace everything, even damaged data, with a backup. A copy of the old data is kept."""
    with open_bytes(file) as stream, closing(Store(data_folder())) as store:
        print(restore(store, backups.read(stream)))
