"""Where chance comes from when no seed is given."""

import os
from functools import cache
from random import Random


def unseeded() -> Random:
    """New luck each time. With any word in `$UPCARD_LUCK`, a program's whole run repeats."""
    word = os.environ.get("UPCARD_LUCK")
    return Random(_seeds(word).getrandbits(64)) if word else Random()


@cache
def _seeds(word: str) -> Random:
    return Random(os.fsencode(word))
