"""A long history must not slow the game, the export, the replay or the review. Needs Linux."""

import argparse
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from itertools import cycle, islice
from pathlib import Path

import httpx
from common import best_times, first_card, report

from upcard.room.purse import Coaching
from upcard.room.session import Session
from upcard.solver.playbooks import playbook
from upcard.storage.database import Database
from upcard.storage.store import Store

UPCARD = [sys.executable, "-m", "upcard"]
DIFFERENT = 20_000  # Longer histories repeat these rounds.
SITTING = 200

# The peak of the program itself: what the system reports for a child starts at its parent's size.
PEAK = """
import atexit, sys
from upcard.cli import main
atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
main()
"""


def real_records(slips: float = 0.1, count: str | None = None) -> list[str]:
    """Rounds at `casino` by a player who makes this share of moves at random."""
    session, rng = Session("casino", seed=1), random.Random(1)
    session.set_coach(Coaching.OFF, count, False)
    chart = playbook(session.rules, session.player)
    for _ in range(DIFFERENT):
        if session.is_broke:
            session.buy_in()
        session.deal(1)
        while not session.table.is_over:
            view = session.table.view
            session.act(rng.choice(view.legal_actions) if rng.random() < slips else chart(view))
    return [line for _, line in session.database.rounds()]


def home_with(folder: Path, records: list[str], rounds: int) -> str:
    home = folder / str(rounds)
    Database(home / "upcard.sqlite3").close()
    rows = ((n // SITTING, line) for n, line in enumerate(islice(cycle(records), rounds)))
    with closing(sqlite3.connect(home / "upcard.sqlite3")) as connection, connection:
        connection.executemany("INSERT INTO rounds (sitting, record) VALUES (?, ?)", rows)
    return str(home)


def mover(home: str):
    session = Session(store=Store(Path(home)))

    def move() -> None:
        for _ in range(100):
            session.deal() if session.table.is_over else session.act("stand")

    return move


def peak_megabytes(home: str, *args: str, out: Path = Path(os.devnull)) -> float:
    with out.open("w") as file:
        status = subprocess.run(
            [sys.executable, "-c", PEAK, *args],
            env=os.environ | {"UPCARD_HOME": home},
            stdout=file,
            stderr=subprocess.PIPE,
            text=True,
            check=True,
        ).stderr
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def command(*args: str):
    return lambda: subprocess.run([*UPCARD, *args], stdout=subprocess.DEVNULL, check=True)


@contextmanager
def review_page(home: str):
    env = os.environ | {"UPCARD_HOME": home}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([*UPCARD, "--no-browser"], env=env, **pipes) as server:
        url = server.stdout.readline().split()[-1]
        with httpx.Client(base_url=url, trust_env=False, timeout=None) as http:

            def open_page() -> None:
                for path in ("review", "api/review", "api/review?everything=true"):
                    http.get(path).raise_for_status()

            try:
                yield open_page
            finally:
                server.terminate()


def main(folder: Path, rounds: int) -> None:
    records = real_records()
    none, few, many = (home_with(folder, records, n) for n in (0, 10_000, rounds))

    peaks = []
    for home in (few, many):
        file = Path(home) / "rounds.jsonl"
        export = peak_megabytes(home, "export", out=file)
        peaks.append((export, peak_megabytes(home, "replay", str(file), "--json")))
    for what, small, large in zip(("Export", "Replay"), *peaks, strict=True):
        report(f"{what}'s memory, {large:.0f} MB against {small:.0f}", large / small, at_most=1.2)

    # Each of a counter's mistakes is priced on a shoe of its own, which takes a solve.
    file = folder / "review.jsonl"
    for whose, lines in (
        ("", records),
        (" of a counter who slips 1 time in 50", real_records(0.02, "hi-lo")),
        (" of a counter who slips 1 time in 10", real_records(0.1, "hi-lo")),
    ):
        file.write_text("\n".join(islice(cycle(lines), 100_000)))
        jobs = (command(name, str(file), "--json") for name in ("review", "replay"))
        review, replay = best_times(*jobs, tries=1)
        what = f"Reviewing 100,000 rounds{whose}, {review:.1f} s against {replay:.1f} to replay"
        report(what, review / replay, at_most=3)

    with review_page(few) as small_page, review_page(many) as large_page:
        small, large = best_times(small_page, large_page, tries=1)
        print(f"First review of rounds never reviewed: {large:.1f} s against {small:.1f}")
        small, large = best_times(small_page, large_page, tries=10)
    what = f"Review page, {large * 1000:.0f} ms against {small * 1000:.0f}"
    report(what, large / small, at_most=2)

    runs = [(first_card(none), first_card(many)) for _ in range(10)]
    small, large = map(min, zip(*runs, strict=True))
    report(
        f"Start-up, {large * 1000:.0f} ms against {small * 1000:.0f}", large / small, at_most=1.5
    )
    small, large = best_times(mover(none), mover(many))
    report(f"One action, {large * 10:.2f} ms against {small * 10:.2f}", large / small, at_most=1.5)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1_000_000, help="in the long history")
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), parser.parse_args().rounds)
