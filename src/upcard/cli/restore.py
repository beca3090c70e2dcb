"""`upcard restore`"""

from contextlib import closing
from typing import Annotated

from typer import Argument

from upcard.files import open_bytes
from upcard.storage.folder import data_folder
from upcard.storage.store import Store
from upcard.uses import carrying


def command(
    file: Annotated[str, Argument(metavar="FILE", help="A backup. - is standard input.")],
) -> None:
    """Put a backup in place of everything, even damaged data. What it replaces is kept."""
    with open_bytes(file) as stream, closing(Store(data_folder())) as store:
        print(carrying.restore(store, stream.read()))
