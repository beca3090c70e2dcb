"""What the kernel is given must fit it."""

import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT
from upcard import Rules
from upcard.errors import SimulationError
from upcard.game.hand_state import HandState
from upcard.simulator import arrays


def test_a_stake_too_large_for_the_kernel_is_refused_and_never_wraps():
    rules, twenty = Rules(), HandState(20, cards=3, hands=4, finished=True)
    # Four doubled hands in each of two seats is the most that a table allows.
    assert arrays.move_of(rules, arrays.Turn(twenty._replace(stake=2)), "stand").pays
    with pytest.raises(SimulationError, match="more than the tally holds"):
        arrays.move_of(rules, arrays.Turn(twenty._replace(stake=4)), "stand")


def test_the_kernels_cache_notices_a_constant_from_another_file(tmp_path):
    def cache_name():
        code = "from upcard.simulator import kernel; print(kernel._play.__qualname__)"
        return subprocess.check_output([sys.executable, "-B", "-c", code], cwd=tmp_path)

    left_out = shutil.ignore_patterns("__pycache__", "web")
    shutil.copytree(ROOT / "src" / "upcard", tmp_path / "upcard", ignore=left_out)
    before, layout = cache_name(), tmp_path / "upcard" / "simulator" / "layout.py"
    layout.write_text(layout.read_text().replace("BOTTOM = 192", "BOTTOM = 200"))
    assert cache_name() != before
