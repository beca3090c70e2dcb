"""`upcard backup`"""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument

from upcard.cli.output import complain
from upcard.storage.folder import data_folder
from upcard.storage.store import Store
from upcard.uses import carrying
from upcard.words import plural


def command(
    file: Annotated[str, Argument(metavar="FILE", help="Where to write it. - is standard output.")],
) -> None:
    """Save your game, your rounds and your progress in drills as one file."""
    with closing(Store(data_folder())) as store:
        if file == "-":
            backup = carrying.back_up(store)
            sys.stdout.buffer.write(backup.content)
        else:
            backup = carrying.back_up_to(store, Path(file))
    if backup.fault:
        complain(f"The copy is of data that this Upcard cannot restore. {backup.fault}")
    elif file != "-":
        print(f"Saved a backup with {plural(backup.rounds, 'round')} in {file}.")
