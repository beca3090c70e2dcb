"""Starting the process, and loading modules while someone waits for the first card."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager


def tune_process() -> None:
    """To be called before NumPy is loaded."""
    # Our matrices are so small that more threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A table's rules and a bot's answers are many small objects that last, and none is garbage.
    gc.set_threshold(50_000)


@contextmanager
def loading() -> Iterator[None]:
    """Modules last to the end, and searching them for garbage is a tenth of the start-up."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
