"""A run on this machine's cores, or on a cluster. Its figures are those of `play_in_steps`."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import replace
from time import perf_counter

from upcard.errors import SimulationError
from upcard.simulator.arrays import Game, build_arrays
from upcard.simulator.chunks import GLANCE, Chunk, TableBatch, Watch, spells, warm_up
from upcard.simulator.result import BrokenOffError, Result
from upcard.simulator.run import chunks_of, game_of, ledger_for, worked_out
from upcard.simulator.settings import Settings
from upcard.simulator.tally import Ledger
from upcard.storage.store import Store


def play(
    settings: Settings,
    store: Store,
    go_on: Callable[[float], bool],
    so_far: Callable[[Result], None] | None = None,
) -> Result:
    """`go_on` is told the share that is done, and may refuse. `so_far` is told the result."""
    ledger, done = Ledger(None), 0.0

    def watch(rounds: int) -> bool:
        nonlocal done
        done = max(done, rounds / settings.rounds)
        if ledger.tally and (so_far or settings.within or settings.is_open):
            result = Result.of(settings, ledger.tally)
            done = max(done, result.progress)
            if so_far:
                so_far(result)
        return go_on(done)

    preparing = worked_out(settings, store)
    try:
        while watch(0):
            next(preparing)
        return Result(settings, {}, 0.0)
    except StopIteration as ready:
        settings = ready.value

    game, chunks, ledger = game_of(settings), chunks_of(settings), ledger_for(settings)
    failure = ""
    if settings.scheduler is None:
        seconds = play_on_threads(game, chunks, settings.workers or 1, watch, ledger)
    else:
        from upcard.simulator.cluster import play_on_cluster

        gathered = play_on_cluster(game, chunks, settings.scheduler, watch, ledger)
        seconds, failure = gathered.seconds, gathered.failure
    result = replace(
        Result.of(settings, ledger.tally), seconds=seconds, has_enough=ledger.has_enough
    )
    if failure:
        raise BrokenOffError(failure, result) if result.rounds else SimulationError(failure)
    return result


def play_on_threads(
    game: Game, chunks: Iterator[Chunk], workers: int, watch: Watch, ledger: Ledger
) -> float:
    """Fills the ledger, and gives the seconds spent playing."""
    arrays = build_arrays(game)
    warm_up(arrays)
    played = [0] * workers
    lock, halt = threading.Lock(), threading.Event()

    def next_chunk() -> Chunk | None:
        with lock:
            return None if halt.is_set() else next(chunks, None)

    def work(worker: int) -> None:
        for chunk in iter(next_chunk, None):
            batch = TableBatch(arrays, chunk)
            for rounds in spells(chunk):
                if not halt.is_set():
                    batch.play(rounds)
                    played[worker] += rounds
            tally = batch.close()
            with lock:
                ledger.add(chunk.number, tally)
                if ledger.has_enough:
                    halt.set()

    if not watch(0):
        return 0.0
    start = perf_counter()
    with ThreadPoolExecutor(workers, "upcard-simulation") as pool:
        try:
            running = {pool.submit(work, worker) for worker in range(workers)}
            while running:
                ended, running = wait(running, GLANCE, FIRST_EXCEPTION)
                for future in ended:
                    future.result()
                if not watch(sum(played)):
                    halt.set()
        finally:
            halt.set()
    return perf_counter() - start
