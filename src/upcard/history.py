"""Your saved rounds, as `upcard import` and `upcard export` carry them."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from upcard.files import open_bytes
from upcard.steps import finish
from upcard.storage.folder import data_folder
from upcard.storage.store import Store
from upcard.uses import saved_rounds
from upcard.uses.saved_rounds import Imported, export

__all__ = ["export_rounds", "import_rounds"]


def import_rounds(file: str | Path, *, progress: Callable[[float], None] | None = None) -> Imported:
    """Add a file of records, or the rounds in a backup. Gives the numbers `added` and `known`."""
    with open_bytes(file) as stream, closing(Store(data_folder())) as store:
        return finish(saved_rounds.import_rounds(store, stream), progress)


def export_rounds(
    *, csv: bool = False, leave_out: Callable[[str], None] = warnings.warn
) -> Iterator[str]:
    """Lines of records, or of CSV, oldest round first. `leave_out` is told of damaged rounds."""
    with closing(Store.existing(data_folder())) as store:
        yield from export(store, leave_out, csv)
