"""Computed index plays, one file for each table and system."""

import hashlib
import json
import os
import tempfile
from pathlib import Path

from upcard import __version__
from upcard.game.actions import Action
from upcard.game.rules import Rules
from upcard.player.chart import ROWS, Chart, Row
from upcard.player.counting import CountingSystem, Rounding
from upcard.player.indices import IndexPlay, Indices
from upcard.player.spread import Climb

MOST_FILES = 64


def read_indices(
    folder: Path, rules: Rules, system: CountingSystem, rounding: Rounding
) -> Indices | None:
    """None if the file is missing or damaged."""
    try:
        return _read(_path(folder, rules, system, rounding), system, rounding)
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _path(folder: Path, rules: Rules, system: CountingSystem, rounding: Rounding) -> Path:
    name = f"{__version__} {rules} {system} {rounding}"
    return folder / "indices" / f"{_digest(name)[:20]}.jsonl"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _read(path: Path, system: CountingSystem, rounding: Rounding) -> Indices:
    digest, text = path.read_text(encoding="utf-8").splitlines()
    if json.loads(digest) != _digest(path.name + text):
        raise ValueError("The file is damaged, or is another table's.")
    saved = json.loads(text)
    plays = tuple(
        IndexPlay(ROWS[row], upcard, true_count, Action(above), Action(below))
        for row, upcard, true_count, above, below in saved["plays"]
    )
    charts = tuple(
        Chart({Row(*row): codes.split() for row, codes in rows}) for rows in saved["charts"]
    )
    return Indices(
        system,
        rounding,
        plays,
        tuple(saved["worths"]),
        saved["insurance"],
        saved["insurance_worth"],
        range(*saved["counts"]),
        charts,
        range(*saved["true_counts"]),
        tuple(saved["gains"]),
        Climb(*saved["climb"]),
    )


def write_indices(folder: Path, rules: Rules, indices: Indices) -> None:
    path = _path(folder, rules, indices.system, indices.rounding)
    text = json.dumps(
        {
            "plays": [(ROWS.index(play.row), *play[1:]) for play in indices.plays],
            "worths": indices.worths,
            "insurance": indices.insurance,
            "insurance_worth": indices.insurance_worth,
            "counts": (indices.counts.start, indices.counts.stop),
            "true_counts": (indices.true_counts.start, indices.true_counts.stop),
            "charts": [
                [(row, " ".join(codes)) for row, codes in chart.rows.items()]
                for chart in indices.charts
            ],
            "gains": indices.gains,
            "climb": indices.climb,
        }
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    # Written beside its place and then moved there, so that no reader sees half a file.
    handle, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(handle, "w", encoding="utf-8") as file:
        file.write(f'"{_digest(path.name + text)}"\n{text}\n')
    Path(draft).replace(path)
    newest_first = sorted(path.parent.iterdir(), key=lambda file: -file.stat().st_mtime_ns)
    for old in newest_first[MOST_FILES:]:
        old.unlink()
