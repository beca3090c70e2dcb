"""Saving resumes as soon as the disk has room, even while the player makes no move."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from upcard.storage.store import Store

EVERY = 0.5  # seconds


@contextmanager
def retrying(store: Store) -> Iterator[None]:
    """So a backup or an export by another program finds all that has been played."""
    done = threading.Event()

    def retry() -> None:
        while not done.wait(EVERY):
            if store.is_open:
                store.database.try_to_save()

    thread = threading.Thread(target=retry, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
