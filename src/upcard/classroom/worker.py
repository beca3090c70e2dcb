"""The process in which one submission is checked: a job on standard input, JSON lines out.

The clock is a thread, which needs no signal and so works on Windows. When time is up it reports
the student's line and ends the process; `running` starts another for the checks that are left.
"""

import io
import json
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import NamedTuple, NoReturn

from upcard.classroom import wording
from upcard.classroom.checks import LOADS, Step, steps_of
from upcard.classroom.examiner import Examiner, Finding
from upcard.classroom.faults import FaultError
from upcard.classroom.names import CLASSES, names_called
from upcard.classroom.source import Source, no_input
from upcard.classroom.work import Work, is_upcards

MAX_MEMORY = 2**30
_FLOOD = 100_000  # Bytes printed in one check.
_MOST_INPUTS = 10_000  # Calls of `input()` in one check.
_STUCK_AGAIN = 0.2  # Seconds, for a call that has hung once before.
_LONGEST_PAUSE = 5  # Seconds that a game may sleep for effect.
_EXTENSIONS = 20  # How often a check of many rounds gets more time, if they do go by.


class WorkerJob(NamedTuple):
    files: list[str]
    folder: str
    names: str
    imports_upcard: bool
    game: str
    seconds: float
    earlier: list[Finding]
    skipped: list[str]  # Statements that did not end when the work was last loaded.


def patience(seconds: float) -> float:
    """The limit is on processor time, so that a busy machine costs no marks. This ends a wait."""
    return 2 * seconds + 3


class _Sink(io.RawIOBase):
    """Counts what is printed, and drops it."""

    count = 0

    def writable(self) -> bool:
        return True

    def write(self, data: object) -> int:
        size = memoryview(data).nbytes  # type: ignore[arg-type]
        self.count += size
        return size


class _Worker:
    def __init__(self, job: WorkerJob) -> None:
        self.job = job
        self.names = names_called(job.names)
        self.work = Work(Source(list(map(Path, job.files)), Path(job.folder)), self.names)
        self.examiner: Examiner | None = None
        self.results = os.fdopen(os.dup(1), "w", encoding="ascii")
        self.lock = threading.RLock()
        self.sink = _Sink()
        self.exit, self.sleep = os._exit, time.sleep
        self.begin(None)

    def run(self) -> NoReturn:
        self.confine()
        threading.Thread(target=self.keep_time, daemon=True).start()
        steps = steps_of(self.job.game)
        with no_input(self.note_input):
            try:
                fault = self.work.source.run(self.may_run) or self.work.source.fixed_seed()
                if all(map(is_upcards, filter(None, map(self.work.source.find, CLASSES)))):
                    raise FaultError("all borrowed")
            except FaultError as hopeless:
                self.send(Finding(LOADS, wording.at_import(hopeless, self.names)))
                self.send(None)
                self.exit(0)
            self.send(Finding(LOADS, wording.at_import(fault, self.names) if fault else ""))
            self.examiner = Examiner(self.work, self.job.earlier, self.job.imports_upcard)
            done = {finding.key for finding in self.job.earlier}
            for step in steps:
                if step.key not in done:
                    self.begin(step)
                    self.send(self.examiner.examine(step))
        self.exit(0)  # At once, whatever threads the student's code has started.

    def confine(self) -> None:
        """Keep accidents in. It is no defence against code that means harm."""
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.stdout = sys.stderr = io.TextIOWrapper(io.BufferedWriter(self.sink), "utf-8", "replace")
        sys.argv, sys.dont_write_bytecode = self.job.files[:1], True
        os._exit, time.sleep = sys.exit, self.pause  # type: ignore[assignment]
        os.chdir(self.work.source.files[0].parent)
        if sys.platform == "linux":
            import resource

            with suppress(ValueError):  # A lower limit is set already.
                resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))

    def note_input(self) -> None:
        """A loop that asks again under a bare `except:` would go on for ever."""
        self.inputs += 1
        if self.inputs > _MOST_INPUTS:
            self.give_up("input")

    def may_run(self, statement: str) -> bool:
        self.send(statement)
        return statement not in self.job.skipped

    def begin(self, step: Step | None) -> None:
        with self.lock:
            self.step, self.sink.count, self.slept, self.inputs = step, 0, 0.0, 0
            self.started = time.process_time(), time.monotonic()
            self.trials, self.extensions = self.work.trials, 0

    def pause(self, seconds: float) -> None:
        """Nobody is watching, so no pause is made. Only a game's short ones are free."""
        in_game = self.step is None or self.step.member.startswith("Blackjack")
        if not in_game or seconds > _LONGEST_PAUSE:
            self.slept += seconds
        if self.slept > self.job.seconds:
            self.give_up()

    def keep_time(self) -> None:
        call, since = None, 0.0
        while True:
            self.sleep(0.05)
            with self.lock:
                used, waited = time.process_time(), time.monotonic()
                used, waited = used - self.started[0], waited - self.started[1]
                if (latest := self.students_call()) is not call:
                    call, since = latest, used
                is_late = used > self.job.seconds or waited > patience(self.job.seconds)
                if is_late and not self.extend():
                    self.give_up()
                # One endless loop should not cost its whole time in check after check.
                if (
                    call
                    and call.f_code.co_qualname in self.work.stuck
                    and used > since + _STUCK_AGAIN
                ):
                    self.give_up()

    def extend(self) -> bool:
        """A slow shuffle is not wrong, and some checks need hundreds of them."""
        if self.work.trials < self.trials + 10 or self.extensions == _EXTENSIONS:
            return False
        self.trials, self.extensions = self.work.trials, self.extensions + 1
        self.started = time.process_time(), time.monotonic()
        self.send("")
        return True

    def students_call(self) -> FrameType | None:
        """The outermost of the student's functions that are running."""
        frames = self.work.source.own_frames(_main_frame())
        return frames[-1] if frames else None

    def give_up(self, kind: str = "") -> NoReturn:
        with self.lock:
            kind = kind or ("flood" if self.sink.count > _FLOOD else "endless")
            place = self.work.source.place_in(_main_frame())
            fault = FaultError(kind, place, seconds=self.job.seconds)
            fault.case = self.work.case
            if not (self.step and self.examiner):
                self.send(Finding(LOADS, wording.at_import(fault, self.names), fatal=True))
                self.exit(0)
            stuck_in = call.f_code.co_qualname if (call := self.students_call()) else ""
            waiting = stuck_in in self.work.stuck and not self.examiner.fault
            message = wording.sentence(self.examiner.fault or fault, self.names)
            message = wording.waiting(stuck_in, self.names) if waiting else message
            faulty = () if waiting and self.step.is_about_sharing else (self.step.member,)
            self.send(Finding(self.step.key, message, waiting, faulty, True, stuck_in))
            self.exit(0)

    def send(self, news: Finding | str | None) -> None:
        """A finding; the statement about to be run, if any; or None if nothing can be checked."""
        with self.lock:
            print(json.dumps(news), file=self.results, flush=True)


def _main_frame() -> FrameType | None:
    return sys._current_frames().get(threading.main_thread().ident or 0)


def main() -> None:
    job = WorkerJob(*json.load(sys.stdin))
    _Worker(job._replace(earlier=[Finding(*each) for each in job.earlier])).run()
