"""How fast the solver is on shoes that it has not seen, beside a peer if one is given.

    python benchmarks/solver.py [--peer COMMAND] [--release CHECKOUT]

The peer's command is started once. For each line on its standard input, which is a shoe as ten
counts from ace to ten-value, it must solve a whole round under `6D S17` (3:2, peek, double on any
two cards and after a split, split to four hands but aces once, no surrender). It answers with one
line: the round's return, and the CPU seconds that solving took. The returns are compared too.
"""

import argparse
import os
import random
import shlex
import subprocess
import sys
import time
from collections import defaultdict
from statistics import median

from common import Upcard, report

RULES = "6D S17"
MOST_MEGABYTES = 300
DECISIONS = [("T 6", "T"), ("6 5", "A"), ("3 2", "A"), ("A 2", "A"), ("A 2", "2")]
SPLITS = [("8 8", "T"), ("A A", "2"), ("2 2", "2"), ("2 2", "A")]
COLD = """
import numpy, time
start = time.process_time()
from upcard.analysis import odds
odds("T 6", "T")
print(time.process_time() - start)
"""
GAMES = {"spanish-21": 4, "free-bet": 4, "spanish-21 RDBL": 8}  # The most, in ordinary solves.
SOLVE = """
from upcard.analysis import expected_value
job = lambda rules, shoe: expected_value(rules, shoe=shoe)
job("4D", None)
"""


def new_shoe(rng: random.Random, faces: int = 13) -> list[int]:
    """Six decks with up to one deck dealt."""
    ranks = [min(face, 9) for face in range(faces)] * 24
    left = rng.sample(ranks, len(ranks) - rng.randint(1, 52))
    return [left.count(rank) for rank in range(10)]


def timed(job, *args, **options):
    start = time.process_time()
    result = job(*args, **options)
    return result, time.process_time() - start


def peak_megabytes() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def measure(shoes: int, peer: subprocess.Popen | None) -> dict[object, float]:
    """Median seconds. Every job takes its turn on each shoe, so all meet the same machine."""
    from upcard.analysis import expected_value, odds

    rng, seconds = random.Random(1), defaultdict(list)
    expected_value(RULES)  # Fills the tables that depend on the rules alone.
    for _ in range(shoes):
        shoe = new_shoe(rng)
        ours, taken = timed(expected_value, RULES, shoe=shoe)
        seconds["solve"].append(taken)
        if peer:
            print(*shoe, file=peer.stdin, flush=True)
            try:
                theirs, taken = map(float, peer.stdout.readline().split())
            except ValueError:
                sys.exit("The peer did not answer with a return and a time.")
            if abs(ours - theirs) > 1e-10:
                sys.exit(f"The returns differ for {shoe}: {ours} and the peer's {theirs}.")
            seconds["peer"].append(taken)
        for game in GAMES:
            dealt = new_shoe(rng, 12) if game.startswith("spanish") else shoe
            seconds[game].append(timed(expected_value, game, shoe=dealt)[1])
        for decision in DECISIONS + SPLITS:
            seconds[decision].append(timed(odds, *decision, RULES, shoe=shoe)[1])
    return {job: median(times) for job, times in seconds.items()}


def beside_the_release(checkout: str, shoes: int) -> None:
    """A table's first solve also compiles its rules."""
    rng = random.Random(1)
    jobs = {
        "A full solve": [(RULES, new_shoe(rng)) for _ in range(shoes)],
        "A new table's first solve": [(f"{decks}D LS", None) for decks in range(1, 9)],
    }
    with Upcard(SOLVE) as today, Upcard(SOLVE, checkout) as release:
        for what, asked in jobs.items():
            ratio = median(today.timed(*it)[1] / release.timed(*it)[1] for it in asked)
            report(f"{what}, in the release's time", ratio, at_most=1)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peer", metavar="COMMAND", help="an analyzer to compare with")
    parser.add_argument("--release", metavar="CHECKOUT", help="an earlier Upcard to compare with")
    parser.add_argument("--shoes", type=int, default=25, help="how many shoes to solve")
    options = parser.parse_args()
    for library in ("OPENBLAS", "OMP", "MKL"):  # Before NumPy is loaded: one core.
        os.environ[f"{library}_NUM_THREADS"] = "1"

    if options.peer:
        command = shlex.split(options.peer, posix=os.name == "posix")
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as peer:
            seconds = measure(options.shoes, peer)
    else:
        seconds = measure(options.shoes, None)
    cold = min(float(subprocess.check_output([sys.executable, "-c", COLD])) for _ in range(3))

    print(f"{RULES}, median CPU time over {options.shoes} shoes")
    print(f"  a full solve: {seconds['solve'] * 1000:.1f} ms")
    for hand, upcard in DECISIONS + SPLITS:
        print(f"  {hand} against {upcard}: {seconds[hand, upcard] * 1000:.1f} ms")
    print(f"  loading the solver and a first decision, NumPy aside: {cold * 1000:.0f} ms")
    if megabytes := peak_megabytes():
        verdict = "met" if megabytes < MOST_MEGABYTES else "NOT MET"
        print(f"Peak memory: {megabytes:.0f} MB (target under {MOST_MEGABYTES}: {verdict})")
    for game, most in GAMES.items():
        report(f"{game}, in ordinary solves", seconds[game] / seconds["solve"], at_most=most)
    if options.release:
        beside_the_release(options.release, options.shoes)
    if not options.peer:
        print("The other targets for speed are ratios to a peer: give one with --peer.")
        return
    print(f"The peer's full solve: {seconds['peer'] * 1000:.0f} ms, with the same returns")
    report("A full solve, times as fast", seconds["peer"] / seconds["solve"], at_least=8)
    for what, jobs, target in (("decision", DECISIONS, 20), ("split", SPLITS, 5)):
        slowest = max(seconds[job] for job in jobs)
        report(f"The slowest {what}, times as fast", seconds["peer"] / slowest, at_least=target)


if __name__ == "__main__":
    main()
