"""The app's requests over HTTP. The threads and locks that this takes are all here."""

import asyncio
import json
import threading
from weakref import WeakValueDictionary

from fastapi import HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from upcard.errors import UpcardError
from upcard.room.session import Session
from upcard.routes.app_state import AppState, Simulation, Unseated
from upcard.routes.requests import Reply, endpoints_at
from upcard.steps import Steps, finish

BEGUN_AT_ONCE = 2  # Most requests end in their first step. The rest then take turns, a step each.

_DROPPED = Reply(json.dumps({"error": "Upcard is stopping."}), status=503)


class ThreadedTransport:
    def __init__(self, session: Session | Unseated) -> None:
        self.app = AppState(session, self._launch, threading.RLock())
        self._closing = False
        self._beginning = asyncio.Semaphore(BEGUN_AT_ONCE)
        self._turn = asyncio.Lock()
        self._alike: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    def close(self) -> None:
        """Drop all long work at its next step."""
        self._closing = True
        if simulation := self.app.simulation:
            simulation.should_stop = True

    async def answer(self, request: Request, path: str) -> Response:
        endpoints = await run_in_threadpool(endpoints_at, path)
        if request.method not in endpoints:
            raise HTTPException(405 if endpoints else 404)
        endpoint = endpoints[request.method]
        try:
            body = await body_of(request, endpoint.max_body)
        except ClientDisconnect:
            return response_of(_DROPPED)
        if body is None:
            raise HTTPException(413)
        steps = endpoint.answer(self.app, request.query_params, body)
        if endpoint.is_at_the_table:
            return response_of(await run_in_threadpool(finish, steps))
        # Of requests that are alike only one works; the others then find what it has kept.
        async with self._alike.setdefault((path, request.url.query, body), asyncio.Lock()):
            reply = await self._step(request, steps, self._beginning)
            while reply is None:
                reply = await self._step(request, steps, self._turn)
        return response_of(reply)

    async def _step(
        self, request: Request, steps: Steps[Reply], queue: asyncio.Semaphore | asyncio.Lock
    ) -> Reply | None:
        """Work waits here rather than for a thread, so that a move always finds one."""
        async with queue:
            if self._closing or await request.is_disconnected():
                return _DROPPED
            return await run_in_threadpool(next_step, steps)

    def _launch(self, simulation: Simulation) -> None:
        threading.Thread(target=self._simulate, args=[simulation], daemon=True).start()

    def _simulate(self, simulation: Simulation) -> None:
        from upcard.simulator.threads import play

        def watch(done: float) -> bool:
            simulation.done = done
            return not simulation.should_stop

        simulation.error = "The simulation failed; the terminal that runs Upcard says why."
        try:
            finish(simulation.get_ready(self.app.store))
            simulation.result = play(simulation.settings, self.app.store, watch, simulation.keep)
        except UpcardError as error:
            simulation.error = str(error)
        finally:
            simulation.is_running = False


def response_of(reply: Reply) -> Response:
    return Response(reply.content, reply.status, reply.headers, reply.media_type)


async def body_of(request: Request, most: int) -> bytes | None:
    """None if it is too long."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            return None
    return bytes(body)


def next_step(steps: Steps[Reply]) -> Reply | None:
    try:
        next(steps)
    except StopIteration as end:
        reply: Reply = end.value
        return reply
    return None
