"""What the benchmarks of the game share."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pexpect


def best_times(*jobs: Callable[[], object], tries: int = 5, clock=time.perf_counter) -> list[float]:
    """Each job's quickest run, in seconds. They take turns, so that all meet the same machine."""
    best = [float("inf")] * len(jobs)
    for _ in range(tries):
        for place, job in enumerate(jobs):
            start = clock()
            job()
            best[place] = min(best[place], clock() - start)
    return best


def first_card(home: str) -> float:
    """Seconds from starting `upcard play` on a terminal, with saved data, to a card on screen."""
    return to_a_suit(["-m", "upcard", "play"], UPCARD_HOME=home)


def to_a_suit(args: list[str], **settings: str) -> float:
    """Seconds from starting Python on a terminal until it shows a suit. Then it is told to quit."""
    env = os.environ | settings | {"TERM": "xterm-256color", "PYTHONUTF8": "1"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed Upcard has its bytecode, as Typer has.
    start = time.perf_counter()
    game = pexpect.spawn(sys.executable, args, env=env, encoding="utf-8")
    game.expect("[♠♥♦♣]")
    seconds = time.perf_counter() - start
    game.send("q")
    game.expect(pexpect.EOF)
    return seconds


class Upcard(subprocess.Popen):
    """This checkout or another in a process of its own, on one core. `setup` defines `job`."""

    LOOP = """
import json, sys, time
for line in sys.stdin:
    start = time.process_time()
    result = job(*json.loads(line))
    print(json.dumps([result, time.process_time() - start]), flush=True)
"""

    def __init__(self, setup: str, checkout: str | Path = Path(__file__).parent.parent) -> None:
        if not Path(checkout, "src", "upcard").is_dir():
            sys.exit(f"{checkout} is no checkout of Upcard.")
        env = os.environ | {f"{name}_NUM_THREADS": "1" for name in ("OPENBLAS", "OMP", "MKL")}
        env["PYTHONPATH"] = str(Path(checkout, "src"))
        command, pipe = [sys.executable, "-c", setup + self.LOOP], subprocess.PIPE
        super().__init__(command, stdin=pipe, stdout=pipe, text=True, env=env)

    def timed(self, *args: object) -> list:
        """What `job` gives for these arguments, and its CPU seconds."""
        print(json.dumps(args), file=self.stdin, flush=True)
        return json.loads(self.stdout.readline())


def report(what: str, ratio: float, *, at_least: float = 0, at_most: float = float("inf")) -> None:
    target = f"at least {at_least:g}" if at_least else f"at most {at_most:g}"
    verdict = "met" if at_least <= ratio <= at_most else "NOT MET"
    print(f"{what}: {ratio:.2f}x (target {target}: {verdict})")
