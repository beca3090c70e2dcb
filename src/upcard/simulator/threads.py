"""Playing the chunks on this machine's cores."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from time import perf_counter

from upcard.simulator.arrays import Game, build_arrays
from upcard.simulator.chunks import Chunk, TableBatch, spells, warm_up
from upcard.simulator.tally import Ledger

Watch = Callable[[int], bool]
"""Is told now and then how many rounds are done, and answers whether to go on."""

GLANCE = 0.1  # Seconds between two calls of a Watch.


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
