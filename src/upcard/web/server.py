"""An app, running on uvicorn in this process."""

import logging
import socket
import threading
import time
from collections.abc import Callable

import uvicorn
from starlette.types import ASGIApp

from upcard.room.session import Session
from upcard.routes.app_state import Hosts, Unseated
from upcard.web.address import Address
from upcard.web.app import create_app
from upcard.web.transport import ThreadedTransport


class Serving:
    def __init__(
        self, app: ASGIApp, listener: socket.socket, drop_work: Callable[[], None]
    ) -> None:
        self._drop_work = drop_work
        config = uvicorn.Config(
            app,
            log_level="error",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        self._uvicorn = uvicorn.Server(config)
        self.connections = self._uvicorn.server_state.connections
        # A thread of its own has its own event loop, so this also works inside a notebook.
        self._thread = threading.Thread(target=self._uvicorn.run, args=[[listener]], daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._drop_work()
        # A request that outlasts the two seconds is cancelled, which uvicorn logs as a traceback.
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        self._uvicorn.should_exit = True
        self._thread.join()

    def run(self) -> None:
        """Serve until interrupted."""
        self.start()
        try:
            while self._thread.is_alive():
                time.sleep(0.2)
        finally:
            self.stop()


class Server(Serving):
    def __init__(
        self,
        session: Session | Unseated,
        listener: socket.socket,
        address: Address,
        hosting: Hosts | None = None,
    ) -> None:
        self._transport = ThreadedTransport(session)
        self._transport.app.hosting = hosting
        super().__init__(create_app(self._transport, address), listener, self._transport.close)
