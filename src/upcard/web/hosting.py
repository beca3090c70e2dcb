"""Opening a shared table, for `upcard host` and for the button under Play.

It has a server and a file of its own. The app's requests are not on that server at all.
"""

import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path

from upcard.cards.lists import Cards
from upcard.errors import FileError, ServerError, StorageError
from upcard.room.autosave import DAMAGE
from upcard.routes.app_state import Invitation, Way
from upcard.storage.database import Database
from upcard.storage.schema import NewerDataError
from upcard.table import Table
from upcard.web.address import Address, listen
from upcard.web.guard import Guard

FILE = "friends.sqlite3"
EVERYWHERE = "0.0.0.0"
USUAL_PORT = 21022


@dataclass
class Hosting:
    folder: Path | None  # None saves nothing.
    host: str | None = None  # None is the local network.
    port: int | None = None
    seats: int | None = None
    buy_in: Fraction | None = None
    seed: int | None = None
    cards: Cards = ()
    invitation: Invitation | None = None  # While it is open.
    _open: ExitStack = field(default_factory=ExitStack)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def open(self, choose: Callable[[Table], Table], afresh: bool = False) -> Invitation:
        """`choose` is given the table of last time. `afresh` forgets the guests and addresses."""
        # The app starts without these, and loads them only for the button.
        from upcard.room.evening import EveningFile
        from upcard.room.shared_table import SharedTable
        from upcard.solver.basic import basic_strategy
        from upcard.web.server import Serving
        from upcard.web.shared_app import SharedApp

        with self._lock, ExitStack() as opened:
            if self.invitation:
                return self.invitation
            path = self.folder and _take(self.folder / FILE, opened)
            listener, address = listen(self.host or EVERYWHERE, self.port, USUAL_PORT)
            opened.enter_context(listener)
            if afresh:
                choose(Table())  # A table that is refused must cost nobody their chips.
                if path:
                    path.write_bytes(b"")
            try:
                file = EveningFile(opened.enter_context(closing(Database(path))))
                table = SharedTable(file, time.time, self.seed, self.cards)
            except (NewerDataError, FileError):
                raise
            except DAMAGE:
                raise StorageError(
                    f"The friends' table in {path} is damaged, and has been left as it is. "
                    "Start afresh ('upcard host --afresh'), or move the file away."
                ) from None
            evening = table.evening
            table.open(choose(evening.next_table or evening.table), self.seats, self.buy_in)
            basic_strategy(table.rules)  # Now, so that no move waits for it.
            address = replace(address, token=None)
            invitation = _invitation(address, evening.code, evening.host_key)
            app = SharedApp(table, invitation.ways)
            server = Serving(Guard(app, address), listener, app.close)
            app.connections = server.connections
            server.start()
            opened.callback(server.stop)
            self.invitation, self._open = invitation, opened.pop_all()
            return invitation

    def close(self) -> None:
        with self._lock:
            self._open.close()
            self.invitation = None


def _take(path: Path, opened: ExitStack) -> Path:
    """For this program alone. The system lets go of SQLite's lock even after a kill."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)  # It holds everybody's keys.
        lock = sqlite3.connect(path.with_suffix(".lock"), timeout=0, check_same_thread=False)
        opened.enter_context(closing(lock)).execute("BEGIN EXCLUSIVE")
    except OSError as error:
        raise FileError(f"Cannot use {path}: {error.strerror}.") from None
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise FileError(f"Cannot use {path}: {error}.") from None
        raise ServerError(
            "Another Upcard has the friends' table open. Stop that one first."
        ) from None
    return path


def _invitation(address: Address, code: str, host_key: str) -> Invitation:
    from upcard.web.qr import code_svg

    ways = [Way(url + code, caption, code_svg(url + code)) for url, caption in address.urls.items()]
    return Invitation(ways, f"{address.url}host?token={host_key}")
