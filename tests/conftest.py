import os
import signal

import pytest
from hypothesis import settings

from upcard.cli.loading import tune_process

tune_process()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A job in the background ignores Ctrl-C, and so would every program that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Or each of those programs would compile Upcard anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

LUCK = os.environ.get("UPCARD_LUCK", "")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """A game with no seed gets the same cards on every run of a test, also in its fixtures."""
    os.environ["UPCARD_LUCK"] = f"{LUCK} {item.nodeid}"[:500]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets an empty data folder, so that none touches real saved games."""
    folder = tmp_path / "home"
    monkeypatch.setenv("UPCARD_HOME", str(folder))
    return folder
