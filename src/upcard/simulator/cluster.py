"""Playing the chunks on a Dask cluster."""

import asyncio
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pkgutil import resolve_name
from time import perf_counter, sleep
from typing import Any

import distributed
from distributed.versions import VersionMismatchWarning

import upcard
from upcard.errors import SimulationError
from upcard.simulator.arrays import Game, build_arrays
from upcard.simulator.chunks import GLANCE, Chunk, TableBatch, Watch, spells, warm_up
from upcard.simulator.layout import Arrays
from upcard.simulator.tally import Ledger, Tally
from upcard.words import quoted

PATIENCE = 2  # Seconds for a scheduler to answer,
WAIT_FOR_WORKERS = 10  # and to go without a worker.
FETCH = 3  # Seconds for the answer of a finished chunk to arrive, before it is asked for again.
QUEUED = 4  # Chunks handed out for each of the cluster's threads.

_dask: Any = distributed  # Most of its functions have no annotations.


@dataclass
class Gathered:
    ledger: Ledger
    seconds: float = 0.0  # Of playing only.
    failure: str = ""  # Why the cluster did not finish, if it did not.


def play_on_cluster(
    game: Game, chunks: Iterator[Chunk], address: str, watch: Watch, ledger: Ledger
) -> Gathered:
    """A cluster that fails does not raise, so that the rounds it has played are kept."""
    name, gathered = quoted(address, 80), Gathered(ledger)
    try:
        with _connect(address) as client:
            if not _has_workers(client, lambda: watch(0)):
                raise SimulationError(
                    f"The scheduler at {name} has no workers. Start one with: dask worker ADDRESS"
                )
            _check_machines(client)
            if not _gather(client, game, chunks, watch, gathered):
                gathered.failure = f"Every worker has left the scheduler at {name}."
    except SimulationError as error:
        gathered.failure = str(error)
    except (CancelledError, OSError):
        gathered.failure = f"The scheduler at {name} has stopped answering."
    except _dask.KilledWorker:
        gathered.failure = f"The workers at {name} keep dying; their logs say why."
    except ImportError as error:
        gathered.failure = _lacks_upcard("A worker", error)
    return gathered


def _connect(address: str) -> Any:
    """Dask's own client would wait for ever on a silent port, and crash on another version."""

    async def ask() -> str:
        secured = _dask.Security().get_connection_args("client")
        async with _dask.rpc(address, timeout=PATIENCE, connection_args=secured) as other:
            if (await other.identity())["type"] != "Scheduler":
                raise ConnectionError
            return str((await other.versions())["packages"]["distributed"])

    with ThreadPoolExecutor(1) as pool:  # The caller's thread may have an event loop already.
        answer = pool.submit(asyncio.run, asyncio.wait_for(ask(), PATIENCE))
    if answer.exception():
        raise SimulationError(
            f"No Dask scheduler answers at {quoted(address, 80)}. Start one with: dask scheduler"
        )
    _check_same("The scheduler", "Dask", answer.result(), _dask.__version__)
    with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
        return _dask.Client(address, timeout=PATIENCE, set_as_default=False)


def _check_machines(client: Any) -> None:
    """Ask with the standard library alone: a task that a worker cannot load would kill it."""
    for version in client.run(resolve_name, "distributed:__version__", on_error="ignore").values():
        _check_same("A worker", "Dask", version, _dask.__version__)
    ours = f"{__name__}:__name__"
    try:
        client.run_on_scheduler(resolve_name, ours)
    except ImportError as error:
        raise SimulationError(_lacks_upcard("The scheduler", error)) from None
    for answer in client.run(resolve_name, ours, on_error="return").values():
        if isinstance(answer, ImportError):
            raise answer


def _has_workers(client: Any, go_on: Callable[[], bool]) -> bool:
    deadline = perf_counter() + WAIT_FOR_WORKERS
    while not client.nthreads() and go_on():
        if perf_counter() > deadline:
            return False
        sleep(GLANCE)
    return True


def _gather(client: Any, game: Game, chunks: Iterator[Chunk], watch: Watch, into: Gathered) -> bool:
    """False if every worker has gone."""
    played = 0

    def go_on() -> bool:
        return watch(played)

    # A task, not scattered data: Dask can then make it again if its worker dies.
    arrays = client.submit(_prepare, game, upcard.__version__, pure=False)
    while not _finished({arrays}):
        if not go_on():
            return True
        if not _has_workers(client, go_on):
            return False
    if arrays.status == "error":
        arrays.result()

    start = perf_counter()
    running: dict[Any, Chunk] = {}
    while _has_workers(client, go_on):
        room = QUEUED * max(sum(client.nthreads().values()), 1)
        for chunk in islice(chunks, max(room - len(running) - len(into.ledger.waiting), 0)):
            running[client.submit(_play, arrays, chunk, upcard.__version__, pure=False)] = chunk
        if not go_on() or not running or into.ledger.has_enough:
            return True
        for future in _finished(set(running)):
            try:
                tally = future.result(timeout=FETCH)
            except TimeoutError:  # Its worker has died with the answer; Dask will play it again.
                continue
            into.ledger.add(running.pop(future).number, tally)
            played = sum(int(rounds.results.sum()) for rounds in into.ledger.tally.values())
            into.seconds = perf_counter() - start
    return False


def _finished(futures: set[Any]) -> set[Any]:
    """Those that are done, after waiting a moment for the first."""
    deadline = perf_counter() + GLANCE
    while not any(future.done() for future in futures) and perf_counter() < deadline:
        sleep(GLANCE / 20)
    return {future for future in futures if future.done()}


def _prepare(game: Game, version: str) -> Arrays:
    _check_same("A worker", "Upcard", upcard.__version__, version)
    warm_up(arrays := build_arrays(game))
    return arrays


def _play(arrays: Arrays, chunk: Chunk, version: str) -> Tally:
    _check_same("A worker", "Upcard", upcard.__version__, version)
    batch = TableBatch(arrays, chunk)
    for rounds in spells(chunk):
        batch.play(rounds)
    return batch.close()


def _check_same(machine: str, program: str, there: str, here: str) -> None:
    if there != here:
        raise SimulationError(
            f"{machine} has {program} {there} and this is {here}: "
            "install the same version everywhere."
        )


def _lacks_upcard(machine: str, error: ImportError) -> str:
    return f"{machine} lacks Upcard or its 'cluster' extra: {error}."
