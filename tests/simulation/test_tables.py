"""What the kernel is given must fit it."""

import shutil
import subprocess
import sys

import pytest

from tests.simulation.support import CHART
from tests.support import ROOT
from upcard import Rules
from upcard.errors import SimulationError
from upcard.player.spread import TRUE_COUNTS
from upcard.simulator import arrays


def test_a_stake_too_large_for_the_kernel_is_refused_and_never_wraps(monkeypatch):
    game = arrays.Game(Rules.parse("6D RDBL"), [arrays.Style(CHART)] * len(TRUE_COUNTS))
    assert arrays.number_game(game, every_action=True).arrays.payouts["pays"].min() == -80
    # Four hands that have each doubled three times, and insurance, leave no room to spare.
    monkeypatch.setattr(arrays, "MOST_BETS", arrays.MOST_BETS - 1)
    with pytest.raises(SimulationError, match="more than the tally holds"):
        arrays.number_game(game, every_action=True)


def test_the_tables_are_built_without_numba():
    code = """
import sys
from upcard import Rules
from upcard.player.chart import ROWS, Chart
from upcard.player.spread import TRUE_COUNTS
from upcard.simulator.arrays import Game, Style, build_arrays
stands = Style(Chart(dict.fromkeys(ROWS, "S" * 10)))
build_arrays(Game(Rules.parse("spanish-21"), [stands] * len(TRUE_COUNTS)))
print(sorted({"numba", "llvmlite"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_kernels_cache_notices_a_constant_from_another_file(tmp_path):
    def cache_name():
        code = "from upcard.simulator import kernel; print(kernel._play.__qualname__)"
        return subprocess.check_output([sys.executable, "-B", "-c", code], cwd=tmp_path)

    left_out = shutil.ignore_patterns("__pycache__", "web")
    shutil.copytree(ROOT / "src" / "upcard", tmp_path / "upcard", ignore=left_out)
    before, layout = cache_name(), tmp_path / "upcard" / "simulator" / "layout.py"
    layout.write_text(layout.read_text().replace("BOTTOM = 192", "BOTTOM = 200"))
    assert cache_name() != before
