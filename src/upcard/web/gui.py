"""Starting the table."""

import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from upcard.cards.lists import Cards
from upcard.checks import Amount
from upcard.errors import StorageError
from upcard.game.rules import Rules
from upcard.room.session import Session
from upcard.routes.app_state import Unseated
from upcard.storage.folder import data_folder
from upcard.storage.retrying import retrying
from upcard.storage.schema import NewerDataError
from upcard.storage.store import Store
from upcard.storage.token import kept_token, renew_token
from upcard.web.address import USUAL_PORT, Address, listen


class BlackjackGUI:
    """The table in the browser: `BlackjackGUI("classic").display()`.

    Without rules it opens the last table. With a seed, stacked cards or a bankroll it is practice,
    and nothing is saved.
    """

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        seats: int | None = None,
        computers: int | None = None,
        seed: int | None = None,
        cards: Cards | None = None,
        limits: str | Sequence[int] | None = None,
        side_bets: str | Sequence[str] | None = None,
        bankroll: Amount | None = None,
    ) -> None:
        self._sit_down = partial(
            Session,
            rules,
            seats=seats,
            computers=computers,
            seed=seed,
            cards=cards,
            limits=limits,
            side_bets=side_bets,
            bankroll=bankroll,
        )
        self._sit_down().close()  # Refuses bad options now, without touching a file.

    def display(
        self,
        *,
        host: str | None = None,
        port: int | None = None,
        open_browser: bool = True,
        new_token: bool = False,
    ) -> None:
        """Serve the table until Ctrl-C.

        With a `host`, the address carries a secret token, which is the same at every start until
        `new_token` replaces it.
        """
        listener, address = listen(host, port)
        folder = data_folder()
        with (
            listener,
            closing(Store(folder)) as store,
            retrying(store),
            suppress(KeyboardInterrupt),
        ):
            session, notice = self._open(store)
            from upcard.web.hosting import Hosting
            from upcard.web.qr import show_codes
            from upcard.web.server import Server

            if new_token:
                _renew_token(folder)
            if address.token:
                address = _with_kept_token(address, folder)
                if port is None and address.port != USUAL_PORT:
                    _say(f"Port {USUAL_PORT} is in use, so a bookmark will not find this table.")
                show_codes(address.urls)
            hosting = Hosting(folder if session.store.saves else None, host)
            server = Server(session, listener, address, hosting)
            for url in address.urls:
                print(f"Upcard is at {url}", flush=True)
            _say(notice or "Press Ctrl-C here to stop.")
            if open_browser:
                url = address.url
                if isinstance(session, Unseated):
                    url = urlsplit(url)._replace(path="/backup.html").geturl()
                # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            with closing(hosting):
                server.run()

    def _open(self, store: Store) -> tuple[Session | Unseated, str]:
        """With damaged data the pages are still served, since the Backup page can mend it."""
        try:
            session = self._sit_down(store=store)
        except NewerDataError:
            raise
        except StorageError as error:
            return Unseated(store, partial(self._sit_down, store=store)), str(error)
        return session, session.notice


def _say(message: str) -> None:
    print(message, file=sys.stderr)


def _renew_token(folder: Path) -> None:
    try:
        renew_token(folder)
    except OSError as error:
        raise StorageError(f"Cannot keep a new token in {folder}: {error.strerror}.") from None
    _say("The token is new. Addresses with the old one no longer open the table.")


def _with_kept_token(address: Address, folder: Path) -> Address:
    try:
        return replace(address, token=kept_token(folder))
    except OSError as error:
        _say(f"Cannot keep the token in {folder}: {error.strerror}. This one lasts until you stop.")
        return address
