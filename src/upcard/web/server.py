"""The app, running on uvicorn in this process."""

import logging
import socket
import threading
import time

import uvicorn

from upcard.room.session import Session
from upcard.routes.app_state import Unseated
from upcard.web.address import Address
from upcard.web.app import create_app
from upcard.web.transport import ThreadedTransport


class Server:
    def __init__(
        self, session: Session | Unseated, listener: socket.socket, address: Address
    ) -> None:
        self._transport = ThreadedTransport(session)
        config = uvicorn.Config(
            create_app(self._transport, address),
            log_level="error",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        self._uvicorn = uvicorn.Server(config)
        # A thread of its own has its own event loop, so this also works inside a notebook.
        self._thread = threading.Thread(target=self._uvicorn.run, args=[[listener]], daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._transport.close()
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
