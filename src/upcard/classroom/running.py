"""Checking submissions, each in a process of its own."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from upcard.classroom import wording
from upcard.classroom.checks import LOADS, steps_of
from upcard.classroom.examiner import Finding
from upcard.classroom.faults import FaultError
from upcard.classroom.finding import Classes
from upcard.classroom.names import names_called
from upcard.classroom.worker import WorkerJob, patience

# -P keeps a student's random.py, in the current folder, from taking the place of Python's.
# The last argument is where this Upcard lies, in case it is not installed.
_SCRIPT = (
    "import sys; sys.path.insert(0, sys.argv[1]); import upcard; del sys.path[0]; "
    "from upcard.classroom.worker import main; main()"
)
_COMMAND = ("-P", "-c", _SCRIPT, str(Path(__file__).parents[2]))
_START_UP = 60  # Seconds for Python itself to start.
_MOST_SKIPPED = 2


def examine_all(
    work: Sequence[Classes], game: str, seconds: float, progress: Callable[[float], None] | None
) -> list[list[Finding]]:
    """Each one's findings: one for every check, or only the first if the work does not load."""
    stopping = threading.Event()
    with ThreadPoolExecutor(_cores()) as pool:
        futures = [pool.submit(_examine, each, game, seconds, stopping) for each in work]
        try:
            for done, _ in enumerate(as_completed(futures), 1):
                if progress:
                    progress(done / len(work))
        finally:
            stopping.set()
    return [future.result() for future in futures]


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _examine(work: Classes, game: str, seconds: float, stopping: threading.Event) -> list[Finding]:
    files, folder = (
        [str(file.absolute()) for file in work.files_for(game)],
        str(work.folder.absolute()),
    )
    job = WorkerJob(files, folder, work.names.style, work.imports_upcard, game, seconds, [], [])
    members = {LOADS: ""} | {step.key: step.member for step in steps_of(job.game)}
    found: dict[str, Finding] = {}
    while len(found) < len(members) and not stopping.is_set():
        if not _go_on(job._replace(earlier=list(found.values())), members, found):
            break
    return list(found.values())


def _go_on(job: WorkerJob, members: dict[str, str], found: dict[str, Finding]) -> bool:
    """Add what one process finds before it ends, and say whether another could find more."""
    statement, loaded, names = "", False, names_called(job.names)
    with closing(_news(job)) as news:
        for each in news:
            if each is None:
                return False
            if isinstance(each, str):
                statement = each
                continue
            if isinstance(each, FaultError):
                key = next(key for key in members if key not in found) if loaded else LOADS
                message = wording.sentence(each, names)
                each = Finding(key, message, faulty=(members[key],), fatal=True)
            found.setdefault(each.key, each)
            if each.fatal or len(found) == len(members):
                break
            loaded = True
    if not loaded:
        job.skipped.append(statement)
    return len(job.skipped) <= _MOST_SKIPPED


def _news(job: WorkerJob) -> Generator[Finding | FaultError | str | None, None, None]:
    """What a worker sends, and then how it ended."""
    environment = os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    process = subprocess.Popen(
        [sys.executable, *_COMMAND], stdin=pipe, stdout=pipe, stderr=nowhere, env=environment
    )
    lines: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_talk, args=[process, job, lines], daemon=True).start()
    try:
        wait: float = _START_UP
        while line := lines.get(timeout=wait):
            news = json.loads(line)
            yield Finding(*news) if isinstance(news, list) else news
            # The worker's own clock comes first, unless one long operation keeps it from running.
            wait = patience(job.seconds) + 2
        yield FaultError("crashed")
    except Empty:
        yield FaultError("endless", seconds=job.seconds)
    except ValueError:
        yield FaultError("crashed")
    finally:
        process.kill()
        process.wait()


def _talk(process: "subprocess.Popen[bytes]", job: WorkerJob, lines: "SimpleQueue[bytes]") -> None:
    """Windows cannot wait on a pipe with a time limit, so a thread does the waiting."""
    assert process.stdin and process.stdout
    with suppress(OSError), process.stdout:
        with process.stdin:
            process.stdin.write(json.dumps(job).encode())
        for line in process.stdout:
            lines.put(line)
    lines.put(b"")
