"""How soon the simulator reaches an error: 1 / (stderr² x CPU seconds), beside other simulators.

A peer's command is run with a number of rounds added as its last argument. It must play about that
many on one core (6D S17 DAS, no surrender, 75% dealt, flat bets, basic strategy) and print, as its
last line, JSON such as

    {"rounds": 9746712, "stderr": 0.000364, "seconds": 1.3, "compile_seconds": 3.4}

with the rounds played, the standard error of their mean, the CPU seconds spent shuffling and
playing them, and those of its first compile. Neither time includes imports or finding the strategy.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from numba.core import event

from upcard.simulation import simulate

RULES = "6D S17"
PLAYS = {"flat": {}, "counting": {"count": "hi-lo", "spread": "1-12"}}
ROUNDS, PEER_ROUNDS = 40_000_000, 10_000_000


def measure(play: str) -> dict[str, float]:
    """The filling of the kernel's arrays counts as playing. Computing index plays does not."""

    def timed(rounds: int) -> tuple[float, float]:
        start = time.process_time()
        result = simulate(RULES, rounds=rounds, workers=1, **PLAYS[play])
        return result.stderr, time.process_time() - start

    moments: list[float] = []  # At which Numba begins or ends compiling something.
    compiling = event.RecordingListener()
    compiling.on_start = compiling.on_end = lambda _: moments.append(time.process_time())
    with event.install_listener("numba:compile", compiling):
        timed(2)
    stderr, seconds = timed(ROUNDS)
    wait = moments[-1] - moments[0]
    return {"rounds": ROUNDS, "stderr": stderr, "seconds": seconds, "compile_seconds": wait}


def measure_script(play: str) -> dict[str, float]:
    """The site's loop, in Node. Its first compile cannot be told from its playing."""
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from tests.simulation.script import play_in_node
    from tests.simulation.support import checked
    from upcard.simulation import Result
    from upcard.simulator.arrays import build_arrays
    from upcard.simulator.chunks import Chunk
    from upcard.simulator.run import game_of

    settings = checked(RULES, rounds=PEER_ROUNDS, **PLAYS[play])
    arrays, chunk = build_arrays(game_of(settings)), Chunk(settings.seed, 0, PEER_ROUNDS)
    with tempfile.TemporaryDirectory() as folder:
        tally, seconds = play_in_node(arrays, chunk, Path(folder))
    stderr = Result.of(settings, tally).stderr
    return {"rounds": PEER_ROUNDS, "stderr": stderr, "seconds": seconds, "compile_seconds": 0}


def peak_megabytes(rounds: str) -> float:
    sizes = []
    simulate(RULES, rounds=rounds, progress=lambda _: sizes.append(psutil.Process().memory_info()))
    return max(size.rss for size in sizes) / 1e6


def two_cores_over_one(turns: int) -> float:
    """By the clock, which drifts on a shared machine: so the median of many short pairs."""

    def seconds(workers: int) -> float:
        return simulate(RULES, rounds=ROUNDS, seed=1, workers=workers).seconds

    return median(seconds(1) / seconds(2) for _ in range(5 * turns))


def answer_of(command: list[str], **env: str):
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{shlex.join(command)} failed:\n{done.stderr}")
    return json.loads(done.stdout.splitlines()[-1])


def in_new_process(probe: str, argument: str, **env: str):
    return answer_of([sys.executable, __file__, "--probe", probe, argument], **env)


def one_turn(peer: str | None, earlier: str | None, site: bool) -> dict[str, dict[str, float]]:
    turn = {}
    for play in PLAYS:
        with tempfile.TemporaryDirectory() as empty:
            turn[play] = in_new_process("measure", play, NUMBA_CACHE_DIR=empty)
            if earlier:
                then = in_new_process("measure", play, NUMBA_CACHE_DIR=empty, PYTHONPATH=earlier)
                turn[f"{play}, earlier"] = then
        if site:
            turn[f"{play}, site"] = measure_script(play)
        if peer and play == "flat":
            turn["flat, peer"] = answer_of([*shlex.split(peer), str(PEER_ROUNDS)])
    return turn


def merit(run: dict[str, float]) -> float:
    return 1 / (run["stderr"] ** 2 * run["seconds"])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peer", metavar="COMMAND", help="another simulator's command")
    parser.add_argument("--earlier", metavar="FOLDER", help="the src folder of an earlier Upcard")
    parser.add_argument("--site", action="store_true", help="also the site's loop, in Node")
    parser.add_argument("--turns", type=int, default=5, help="each figure is the median of so many")
    parser.add_argument("--one-core", action="store_true", help="leave out memory and two cores")
    parser.add_argument("--probe", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.probe:
        probe, argument = options.probe
        print(json.dumps({"measure": measure, "memory": peak_megabytes}[probe](argument)))
        return

    # Taking turns gives each simulator the same share of whatever else the machine is doing.
    turns = [one_turn(options.peer, options.earlier, options.site) for _ in range(options.turns)]
    for name in turns[0]:
        runs, play = [turn[name] for turn in turns], name.partition(",")[0]
        speed = median(run["rounds"] / run["seconds"] for run in runs) / 1e6
        variance = median(run["rounds"] * run["stderr"] ** 2 for run in runs)
        wait = median(run["compile_seconds"] for run in runs)
        lead = median(merit(turn[play]) / merit(turn[name]) for turn in turns)
        print(
            f"{name:18} {speed:5.1f} M rounds a second, stderr² x rounds {variance:.4g}, "
            f"first compile {wait:.2f} s"
            + ("" if name == play else f"; Upcard leads {lead:,.{2 if lead < 10 else 0}f}x")
        )
    if not options.one_core:
        short, long = (in_new_process("memory", rounds) for rounds in ("1e7", "1e9"))
        print(f"Memory: {short:.0f} MB at 1e7 rounds, {long:.0f} MB at 1e9")
        print(f"Two cores over one: {two_cores_over_one(options.turns):.2f}x")


if __name__ == "__main__":
    main()
