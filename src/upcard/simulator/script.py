"""A chunk's tables in a browser, which has no Numba: the site's worker/kernel.js plays them."""

from importlib import import_module

import numpy as np
from numpy.typing import NDArray

from upcard.player.spread import TRUE_COUNTS
from upcard.simulator import layout
from upcard.simulator.chunks import Chunk, fresh_tables, tally_of
from upcard.simulator.layout import BATCHES, HABITS, NO_CARD, SUMS, TALLY_ROWS, Arrays
from upcard.simulator.tally import Tally

_MILLISECONDS = 50
_GAME_FACTS = ("top", "cut", "seats", "has_hole", "has_suits", "fresh_count", "hands")


def flattened(
    arrays: Arrays, chunk: Chunk
) -> tuple[dict[str, float], dict[str, NDArray[np.int32]]]:
    """The plain numbers and the flat arrays that the script takes, by name."""
    game, tables = arrays.game[0], fresh_tables(arrays, chunk)
    habits = np.zeros(1, HABITS)[0] if arrays.habits is None else arrays.habits[0]
    facts = {name: game[name].item() for name in (*_GAME_FACTS, "poorest", "grade_width")} | {
        "enter": int(habits["enter"]),
        "leave": int(habits["leave"]),
        "bottom": layout.BOTTOM,
        "counts": len(TRUE_COUNTS),
        "no_count": TRUE_COUNTS.index(0),
        "batches": BATCHES,
        "even": layout.EVEN,
        "grains_a_tenth": layout.GRAINS // layout.TENTHS,
        "deals": layout.DEALS,
        "dealer_hands": layout.DEALER_HANDS,
        "endings": layout.ENDINGS,
    }
    named = {
        **_fields(game),
        **_fields(arrays.moves),
        **_fields(arrays.payouts),
        **{f"dealer_{name}": field for name, field in _fields(game["dealer"]).items()},
        "plays": arrays.plays,
        "true_counts": np.zeros(0) if arrays.true_counts is None else arrays.true_counts,
        "steps": game["steps"][:, None] + habits["colours"],
        "seats_taken": np.maximum(habits["hands"], 1),
        "random": tables["random"].astype("<u8").view("<i4"),
        "shoe": tables["shoe"][0],
        "suits": tables["suits"][0],
    }
    return facts, {name: it.astype(np.int32).ravel() for name, it in named.items() if it.ndim}


def _fields(records: np.void | NDArray[np.void]) -> dict[str, NDArray[np.generic]]:
    """Those that hold numbers, less the zeros that fill a vector."""
    fields = {name: records[name] for name in records.dtype.names or ()}
    return {
        name: field if name == "pays" or field.dtype != np.int16 else field[..., :NO_CARD]
        for name, field in fields.items()
        if not field.dtype.names
    }


def tally_from(results: bytes, sums: bytes) -> Tally:
    """From the script's two arrays of floats."""
    rows = len(TALLY_ROWS)
    return tally_of(
        np.frombuffer(results).astype(np.int64).reshape(rows, -1),
        np.frombuffer(sums, SUMS).reshape(rows, BATCHES),
    )


class ScriptBatch:
    """Does what a `TableBatch` does."""

    def __init__(self, arrays: Arrays, chunk: Chunk) -> None:
        self._tables = import_module("upcard_site").tables(flattened(arrays, chunk))

    def play(self, rounds: int) -> int:
        """Gives the rounds that are left for another call, since a move may be waiting."""
        return int(self._tables.play(rounds, _MILLISECONDS))

    def close(self) -> Tally:
        return tally_from(*(numbers.to_bytes() for numbers in self._tables.close()))
