import random
import sys

import pytest

from upcard.classroom.source import Source


@pytest.fixture(autouse=True)
def clean_imports():
    """Loading a submission in this process adds modules and paths, and seeds `random`."""
    state = random.getstate()
    yield
    random.setstate(state)
    if Source.latest:
        Source.latest.forget()


@pytest.fixture(scope="package", autouse=True)
def compiled_once(tmp_path_factory):
    """Where no bytecode may be kept, each of the many processes would compile Upcard anew."""
    with pytest.MonkeyPatch.context() as patch:
        if sys.dont_write_bytecode:
            patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))
        yield
