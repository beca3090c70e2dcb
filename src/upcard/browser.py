"""The app's requests inside a browser. The site's worker calls this, and keeps the folder."""

import io
import pickle
import time
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Literal, Protocol
from urllib.parse import parse_qsl

from upcard.errors import FileError, UpcardError
from upcard.game.rules import Rules
from upcard.room.session import Session
from upcard.routes.app_state import AppState, Simulation, Unseated
from upcard.routes.requests import Reply, endpoints_at, refusal
from upcard.steps import Steps, at_once
from upcard.storage.database import Database
from upcard.storage.store import Store

_NO_WORKBOOKS = "The reader of workbooks could not be downloaded. Try again when you are online."


class Buffer(Protocol):
    """Bytes on JavaScript's side."""

    def to_bytes(self) -> bytes: ...


class Job:
    def __init__(self, steps: Steps[Reply]) -> None:
        self._steps = steps

    def work(self, seconds: float) -> Literal["under way", "done", "needs numpy"]:
        """Take steps for about so long. After "needs numpy", the request must be begun again."""
        until = time.monotonic() + seconds
        try:
            while time.monotonic() < until:
                next(self._steps)
        except StopIteration as end:
            self._reply: Reply = end.value
            return "done"
        except ModuleNotFoundError as error:
            if error.name not in ("numpy", "chardet"):  # They come in one download.
                raise
            return "needs numpy"
        return "under way"

    def reply(self) -> tuple[int, dict[str, str], str | bytes]:
        reply = self._reply
        return reply.status, {"Content-Type": reply.media_type, **reply.headers}, reply.content


class Transport:
    def __init__(self, folder: str) -> None:
        store = Store(Path(folder), in_browser=True)
        self._app = AppState(Unseated(store, lambda: Session(store=store)), self._launch)
        self._solved: Rules | None = None
        self._run: Steps[None] = at_once(None)

    def _launch(self, simulation: Simulation) -> None:
        import_module("numpy")  # If it is missing, the request waits for it and begins again.
        self._run = _played(simulation, self._app.store)

    @property
    def is_simulating(self) -> bool:
        return bool(self._app.simulation and self._app.simulation.is_running)

    def simulate(self) -> None:
        """There are no threads, so the worker calls this for a step whenever it is free."""
        next(self._run, None)

    def begin(self, method: str, address: str, body: Buffer, session: Buffer | None = None) -> Job:
        """With a `session` from another worker's `copy_of_session`, answer about that."""
        if session is not None:
            self._app.seated = _Unpickler(session.to_bytes(), self._app.store).load()
        return Job(self._answer(method, address, body.to_bytes()))

    def _answer(self, method: str, address: str, body: bytes) -> Steps[Reply]:
        path, _, query = address.partition("?")
        endpoint = endpoints_at(path).get(method)
        if endpoint is None or len(body) > endpoint.max_body:
            return Reply("{}", status=413 if endpoint else 404)
        try:
            fields = dict(parse_qsl(query, keep_blank_values=True))
            try:
                return (yield from endpoint.answer(self._app, fields, body))
            except ModuleNotFoundError as error:
                if error.name != "openpyxl":
                    raise
            if not (yield from _fetch_pack("workbooks")):
                return refusal(FileError(_NO_WORKBOOKS))
            return (yield from endpoint.answer(self._app, fields, body))
        except Exception:
            if method == "POST":
                self._app.seated = None  # The move may be half made.
            raise

    def forget(self) -> None:
        """Another tab's data has been written over changes that were made here."""
        self._app.seated = None

    @property
    def in_round(self) -> bool | None:
        return None if self._app.seated is None else not self._app.seated.table.is_over

    @property
    def computers_need_chart(self) -> bool:
        session = self._app.seated
        return bool(session and session.table.seating.computers and session.rules != self._solved)

    def solve_for_computers(self) -> None:
        from upcard.solver.basic import basic_strategy

        with self._app.session() as session:
            basic_strategy(session.rules)
            self._solved = session.rules

    def copy_of_session(self) -> bytes | None:
        """The game as it stands, saved or not, for another worker to look at."""
        copy = io.BytesIO()
        try:
            with self._app.session() as session:
                _Pickler(copy).dump(session)
        except UpcardError:
            return None  # The other worker will meet the same fault, and report it.
        return copy.getvalue()


def _fetch_pack(name: str) -> Steps[bool]:
    """Whether a pack of libraries came. Other requests take their turns meanwhile."""
    fetching = import_module("upcard_site").fetch_pack(name)  # From worker/python.js.
    while fetching.state == "under way":
        yield 0
    invalidate_caches()
    return bool(fetching.state == "done")


def _played(run: Simulation, store: Store) -> Steps[None]:
    from upcard.simulator.run import play_in_steps

    run.error = "The simulation failed. Load the page again, and try once more."
    try:
        yield from run.get_ready(store)
        steps = play_in_steps(run.settings, store, run.keep, lambda: run.should_stop)
        while True:
            run.done = next(steps)
            yield run.done
    except StopIteration as end:
        run.result = end.value
    except UpcardError as error:
        run.error = str(error)
    finally:
        run.is_running = False


class _Pickler(pickle.Pickler):
    """Leaves the files behind."""

    def persistent_id(self, value: object) -> str | None:
        return type(value).__name__ if isinstance(value, Store | Database) else None


class _Unpickler(pickle.Unpickler):
    def __init__(self, copy: bytes, store: Store) -> None:
        super().__init__(io.BytesIO(copy))
        # With an empty database of its own, the copy never catches up with the saved game.
        self._stand_ins = {"Store": store, "Database": Database()}

    def persistent_load(self, name: str) -> object:
        return self._stand_ins[name]
