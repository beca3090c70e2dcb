"""Every test here runs once for each folder in releases/, against what that release did."""

import pytest

from tests.promises.recordings import RELEASES, Release
from tests.support import run


def pytest_addoption(parser):
    parser.addoption("--record-release", metavar="VERSION", help="Record this code as a release.")


def pytest_generate_tests(metafunc):
    if "release" in metafunc.fixturenames:
        new = metafunc.config.getoption("--record-release", None)
        folders = [RELEASES / new] if new else sorted(RELEASES.glob("[0-9]*"))
        if metafunc.function.__name__ == "test_routes":  # They were private in the first release.
            folders = [folder for folder in folders if folder.name != "0.1.0"]
        assert folders
        releases = [Release(folder, is_new=bool(new)) for folder in folders]
        metafunc.parametrize("release", releases, ids=[folder.name for folder in folders])


@pytest.fixture
def upcard():
    """Runs the command, and gives what it printed."""

    def printed(*args, stdin="", status=0):
        done = run(*args, stdin=stdin)
        assert done.returncode == status, done.stderr
        return done.stdout

    return printed
