"""A run, cut into chunks that give the same tally whoever plays them, and in whatever order."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.simulator.layout import BATCHES, BOTTOM, RESULTS, SUMS, TABLE, TALLY_ROWS, TEN, Arrays
from upcard.simulator.tally import AtCount, Tally

MAX_TABLES = 64

# Every table begins with a fresh shoe and breaks off in its last. Long chunks, and few tables in a
# short one, keep that extra weight on the top of the shoe far below the plain mean's error.
ROUNDS_FOR_A_TABLE = 2**13
SHORTEST, LONGEST, CHUNKS = 2**20, 2**26, 512
GROWTH = 64  # With no end fixed, a chunk adds at most one part in so many to those before it.

SPELL = 2**20  # Rounds between two looks at whether to stop.

Watch = Callable[[int], bool]
"""Is told now and then how many rounds are done, and answers whether to go on."""

GLANCE = 0.1  # Seconds between two calls of a Watch.


class Chunk(NamedTuple):
    seed: int
    number: int
    rounds: int


def cut_up(rounds: int, seed: int) -> Iterator[Chunk]:
    size = min(max(rounds // CHUNKS, SHORTEST), LONGEST)
    for number, start in enumerate(range(0, rounds, size)):
        yield Chunk(seed, number, min(size, rounds - start))


def without_end(seed: int) -> Iterator[Chunk]:
    rounds = 0
    for number in count():
        size = min(max(rounds // GROWTH, SHORTEST), LONGEST)
        yield Chunk(seed, number, size)
        rounds += size


def fresh_tables(arrays: Arrays, chunk: Chunk) -> NDArray[np.void]:
    """Some tables with the same game, each with a random stream of its own."""
    size = min(max(chunk.rounds // ROUNDS_FOR_A_TABLE, 1), MAX_TABLES)
    streams = np.random.SeedSequence(chunk.seed, spawn_key=[chunk.number])
    tables = np.zeros(size, TABLE)
    tables["random"] = streams.generate_state(size, np.uint64)
    tables["shoe"] = TEN
    tables["shoe"][:, BOTTOM : BOTTOM + len(arrays.cards)] = arrays.cards
    if arrays.habits is not None:
        tables["suits"] = arrays.habits["suits"]
    tables["dealt"] = tables["cut"] = BOTTOM  # So that all of it is shuffled first.
    tables["batch"] = range(size)
    return tables


def tally_of(results: NDArray[np.int64], sums: NDArray[np.void]) -> Tally:
    occurred = np.flatnonzero(sums.view(np.float64).any(axis=1))
    return {
        TALLY_ROWS[row]: AtCount(
            results[row].copy(),
            *(np.rint(sums[row][name]).astype(np.int64) for name in AtCount._fields[1:]),
        )
        for row in occurred
    }


class TableBatch:
    """A chunk's tables, played by the compiled kernel."""

    def __init__(self, arrays: Arrays, chunk: Chunk) -> None:
        from upcard.simulator.kernel import compiled  # It loads Numba.

        self.tables = fresh_tables(arrays, chunk)
        self.results = np.zeros((len(TALLY_ROWS), RESULTS), np.int64)
        self.sums = np.zeros((len(TALLY_ROWS), BATCHES), SUMS)
        self._arguments = (
            np.zeros(len(self.tables), np.uint16),
            *arrays[1:],
            self.sums,
            self.results,
        )
        self._play = compiled(self.tables, *self._arguments, False)

    def play(self, rounds: int) -> int:
        """Gives the rounds that are left to play, which here is always none."""
        self._play(self.tables, *self._arguments, False, rounds)
        return 0

    def close(self) -> Tally:
        """Play out the shoes in use, for the batches alone.

        A shoe's early rounds are not like its late ones, and with the luck taken out the error is
        small enough for a few broken shoes to show.
        """
        for number in np.flatnonzero(self.tables["dealt"] > self.tables["cut"]):
            self._play(self.tables[number : number + 1], *self._arguments, True, SPELL)
        return tally_of(self.results, self.sums)


def spells(chunk: Chunk) -> Iterator[int]:
    """A chunk's rounds, in the portions in which they are always played."""
    for start in range(0, chunk.rounds, SPELL):
        yield min(SPELL, chunk.rounds - start)


def warm_up(arrays: Arrays) -> None:
    """Compile or load the kernel, so that this is not timed as play."""
    TableBatch(arrays, Chunk(0, 0, 0))
