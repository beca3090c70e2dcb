"""A shared table over HTTP: who may do what, how much of it, and telling every screen.

The table is used only on the server's event loop, so moves at the same instant take turns.
"""

import asyncio
import sys
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Sized
from contextlib import suppress
from secrets import compare_digest

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, RedirectResponse
from fastapi.sse import EventSourceResponse, format_sse_event
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from upcard.game.view import Frame
from upcard.room.guests import Guest
from upcard.room.shared_table import SharedTable
from upcard.routes.app_state import Way
from upcard.routes.requests import Endpoint, Reply, json_of
from upcard.routes.shared_screen import common_of, own_of
from upcard.routes.shared_table import AFTER_LEAVING, FOR_GUESTS, FOR_THE_HOST, MAX_BODY, Asker
from upcard.steps import finish
from upcard.web.app import app_with_files
from upcard.web.guard import COOKIE_SECONDS
from upcard.web.pages import shared_page_html
from upcard.web.transport import body_of, next_step, response_of

MAX_SCREENS = 3  # Open at once, for each guest and for the host.
MAX_CONNECTIONS = 600  # A browser opens up to six.
RATE_SECONDS = 10
MAX_REQUESTS = 300  # In that time, from a guest or the host, or else from one address,
MAX_FILES = 3000  # and for scripts and pictures.
_BACKLOG = 40  # Updates that wait for a slow screen. Each is whole, so older ones can be dropped.
_PING_SECONDS = 5  # A phone that hears nothing for much longer connects again.

_NOT_INVITED = "To join this table, scan the code on the host’s screen."
_NOT_HOST = "Only the host may do that. Open the second address that Upcard printed."


class _Screen:
    """One stream of events."""

    def __init__(self, guest: Guest | None) -> None:
        self.guest, self.is_ended = guest, False
        self.events: deque[bytes] = deque(maxlen=_BACKLOG)
        self.has_news = asyncio.Event()

    def send(self, event: str, data: str) -> None:
        self.events.append(format_sse_event(event=event, data_str=data))
        self.has_news.set()


class SharedApp:
    def __init__(self, table: SharedTable, ways: list[Way]) -> None:
        self.table, self.ways = table, ways
        table.tell = self._tell
        # Browsers share cookies between ports, so each table has names of its own.
        mark = table.evening.code[:3]
        self._guest_cookie, self._host_cookie = f"upcard-guest-{mark}", f"upcard-host-{mark}"
        self._screens: list[_Screen] = []
        self._timer: asyncio.TimerHandle | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._requests, self._counted_since = Counter[object](), 0.0
        self._unsaved = ""
        self.connections: Sized = ()  # The server's, once there is one.
        self._files: ASGIApp = app_with_files()

    def close(self) -> None:
        """From any thread. An open stream would keep the server from stopping."""
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._end_all)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._files(scope, receive, send)
        request = Request(scope, receive)
        with suppress(ClientDisconnect):
            return await (await self._answer(request))(scope, receive, send)

    async def _answer(self, request: Request) -> ASGIApp:
        path, cookies, evening = request.scope["path"], request.cookies, self.table.evening
        address = request.client and request.client.host
        if len(self.connections) > MAX_CONNECTIONS:
            busy = _refusal(503, f"The table has its most connections, {MAX_CONNECTIONS}. Wait.")
            busy.headers["Connection"] = "close"
            return busy
        if path.startswith(("/static/", "/cards/")):
            return self._too_fast(("files", address), MAX_FILES) or self._files
        key = request.query_params.get("token") or cookies.get(self._host_cookie, "")
        is_host = path.startswith(("/host", "/api/host/")) and _is_same(key, evening.host_key)
        guest = self.table.guest_with(cookies.get(self._guest_cookie, ""))
        asker = "host" if is_host else guest.number if guest else address
        if refusal := self._too_fast(asker, MAX_REQUESTS):
            return refusal
        if path.startswith("/api/"):
            body = await body_of(request, MAX_BODY)
            if body is None:
                return _refusal(413, f"A request has at most {MAX_BODY:,} bytes.")
            route = request.method, path.removeprefix("/api/")
            if not path.startswith("/api/host/"):
                return await self._for_guest(request, route, body, guest)
            return (
                await self._for_host(request, route, body) if is_host else _refusal(403, _NOT_HOST)
            )
        if path == "/host" and is_host:
            # The key leaves the address bar, since the whole room sees this screen.
            is_shown = "token" in request.query_params
            page = RedirectResponse("host", 303) if is_shown else HTMLResponse(shared_page_html())
            return _with_cookie(page, self._host_cookie, evening.host_key)
        if _is_same(path[1:].lower(), evening.code):
            return HTMLResponse(shared_page_html())
        words = _NOT_HOST if path == "/host" else _NOT_INVITED
        return HTMLResponse(shared_page_html(refusal=words), 403)

    async def _for_guest(
        self, request: Request, route: tuple[str, str], body: bytes, guest: Guest | None
    ) -> Response:
        if route == ("POST", "guest/join"):
            return await self._join(request, body, guest)
        if guest is None:
            return _refusal(403, _NOT_INVITED)
        if not guest.is_here and route[1] not in AFTER_LEAVING:
            return _refusal(403, "You are no longer at this table.")
        if route == ("GET", "guest/events"):
            return EventSourceResponse(self._stream(guest))
        return await _ask(FOR_GUESTS.get(route), Asker(self.table, guest), request, body)

    async def _for_host(self, request: Request, route: tuple[str, str], body: bytes) -> Response:
        if route == ("GET", "host/events"):
            return EventSourceResponse(self._stream(None))
        if route == ("GET", "host/ways"):
            return response_of(Reply(json_of(self.ways)))
        return await _ask(FOR_THE_HOST.get(route), self.table, request, body)

    async def _join(self, request: Request, body: bytes, known: Guest | None) -> Response:
        joined: list[Guest] = []

        def join(code: str, name: str) -> Reply | None:
            if not _is_same(code.lower(), self.table.evening.code):
                return Reply(json_of({"error": _NOT_INVITED}), status=403)
            joined.append(self.table.join(name, known))
            return None

        response = await _ask(Endpoint("POST", join), None, request, body)
        return _with_cookie(response, self._guest_cookie, joined[0].key) if joined else response

    def _too_fast(self, asker: object, most: int) -> Response | None:
        if time.monotonic() - self._counted_since > RATE_SECONDS:
            self._requests, self._counted_since = Counter(), time.monotonic()
        self._requests[asker] += 1
        if self._requests[asker] <= most:
            return None
        refusal = _refusal(429, f"That is over {most:,} requests in {RATE_SECONDS} seconds. Wait.")
        refusal.headers["Retry-After"] = str(RATE_SECONDS)
        return refusal

    async def _stream(self, guest: Guest | None) -> AsyncIterator[bytes]:
        self._loop = asyncio.get_running_loop()
        screen = _Screen(guest)
        # The oldest gives way: it is often what a phone left behind when it lost the network.
        for old in [it for it in self._screens if it.guest is guest][: 1 - MAX_SCREENS]:
            self._end(old, f"This is open on {MAX_SCREENS} other screens, which is the most.")
        self._screens.append(screen)
        if guest and self.table.wake():  # The first to be back after a restart starts the wait.
            self._tell([])
        else:
            self._update([screen], [])
        try:
            while screen.events or not screen.is_ended:
                if not screen.events:
                    screen.has_news.clear()
                    ping = self._loop.call_later(_PING_SECONDS, screen.send, "ping", "{}")
                    await screen.has_news.wait()
                    ping.cancel()
                while screen.events:
                    yield screen.events.popleft()
        finally:
            self._end(screen)

    def _end(self, screen: _Screen, why: str = "") -> None:
        if not screen.is_ended:
            screen.is_ended = True
            self._screens.remove(screen)
            screen.send("end", json_of(why))

    def _end_all(self) -> None:
        self.table.deadline = None
        self._set_timer()
        for screen in self._screens.copy():
            self._end(screen)

    def _tell(self, frames: list[Frame]) -> None:
        for screen in [it for it in self._screens if it.guest and not it.guest.is_here]:
            self._end(screen)
        self._update(self._screens, frames)
        self._set_timer()
        if self.table.file.unsaved not in ("", self._unsaved):
            print(self.table.file.unsaved, file=sys.stderr)
        self._unsaved = self.table.file.unsaved

    def _update(self, screens: list[_Screen], frames: list[Frame]) -> None:
        """What is common to all is put into words, and into JSON, only once."""
        common, view = json_of(common_of(self.table, frames)), self.table.view
        for screen in screens:
            own = json_of(screen.guest and own_of(self.table, screen.guest, view))
            screen.send("table", f'{{"common": {common}, "own": {own}}}')

    def _set_timer(self) -> None:
        table = self.table
        if self._timer:
            self._timer.cancel()
        if table.deadline is not None:
            wait, loop = table.deadline - table.clock(), asyncio.get_running_loop()
            self._timer = loop.call_later(wait, table.time_out, table.evening.turn)


async def _ask(endpoint: Endpoint | None, app: object, request: Request, body: bytes) -> Response:
    if endpoint is None:
        return _refusal(404, "A shared table has no such request.")
    steps = endpoint.answer(app, request.query_params, body)
    reply = next_step(steps)
    if reply is None:
        reply = await run_in_threadpool(lambda: finish(steps))
    return response_of(reply)


def _is_same(offered: str, secret: str) -> bool:
    return compare_digest(offered.encode(errors="replace"), secret.encode())


def _refusal(status: int, why: str) -> Response:
    return response_of(Reply(json_of({"error": why}), status=status))


def _with_cookie(response: Response, name: str, key: str) -> Response:
    response.set_cookie(name, key, COOKIE_SECONDS, httponly=True, samesite="lax")
    return response
