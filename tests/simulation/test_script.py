"""The site's loop against the compiled kernel: the same shoes, results, luck and drift."""

import random

import numpy as np
import pytest

from tests.simulation.script import play_in_node
from tests.simulation.support import CHART, flat_game, random_game, tiny_shoe
from upcard import Rules
from upcard.player.counting import CountingSystem
from upcard.player.spread import TRUE_COUNTS
from upcard.simulator import chunks, kernel, script
from upcard.simulator.arrays import build_arrays
from upcard.simulator.chunks import Chunk, TableBatch, fresh_tables, spells
from upcard.simulator.wonging import Wonging


def assert_alike(arrays, chunk, folder):
    batch = TableBatch(arrays, chunk)
    for rounds in spells(chunk):
        batch.play(rounds)
    kernels, (scripts, _) = batch.close(), play_in_node(arrays, chunk, folder)
    assert sum(row.results.sum() for row in scripts.values()) == chunk.rounds
    np.testing.assert_equal(scripts, kernels)


@pytest.mark.parametrize(
    ("rules", "others", "count", "two_from", "wonging"),
    [
        ("6D S17", 0, None, None, Wonging()),
        ("8D ES RSA HSA", 0, "hi-lo", None, Wonging()),
        ("1D 90% ENHC OBO LS DSA 5CC", 5, "halves", 1, Wonging()),
        ("1D 90% NOPEEK", 4, "red-7", 1, Wonging(enter=-1, leave=-1)),
        ("spanish-21 2D RDBL CSM", 1, None, 0, Wonging()),
        ("2D 21WINS BONUS DDR", 0, "ko", None, Wonging(leave=-6)),
        ("free-bet", 2, "zen", None, Wonging(enter=1)),
    ],
)
def test_every_batch_of_shoes_has_the_kernels_sums(
    rules, others, count, two_from, wonging, tmp_path
):
    system = count and CountingSystem.parse(count)
    game, _ = random_game(random.Random(others), Rules.parse(rules), others, system)
    hands = tuple(1 if two_from is None or count < two_from else 2 for count in TRUE_COUNTS)
    arrays = build_arrays(game._replace(hands=hands, wonging=wonging))
    assert_alike(arrays, Chunk(2**64 - 1 - others, 3, 25_001), tmp_path)


def test_a_void_round_is_void_in_both(tmp_path):
    assert_alike(tiny_shoe([2, 3, 2, 3, 10, 10]), Chunk(1, 0, 200), tmp_path)


def test_both_pass_over_a_word_that_would_bias_the_shuffle(monkeypatch, tmp_path):
    def with_a_word_of_zero(arrays, chunk):
        tables = fresh_tables(arrays, chunk)
        tables["random"] = -50 * int(kernel.GAMMA) % 2**64  # It is the fiftieth.
        return tables

    for module in (chunks, script):
        monkeypatch.setattr(module, "fresh_tables", with_a_word_of_zero)
    assert_alike(build_arrays(flat_game("6D", CHART)), Chunk(1, 0, 100), tmp_path)
