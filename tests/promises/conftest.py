"""Every test here runs once for each folder in releases/, against what that release did."""

import io
import runpy
import sys

import pytest

from tests.promises.recordings import RELEASES, Release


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
def upcard(monkeypatch, capsys):
    """Runs the command in this process, and gives what it printed."""

    def run(*args, stdin="", status=0):
        monkeypatch.setattr(sys, "argv", ["upcard", *map(str, args)])
        typed = io.BufferedReader(io.BytesIO(stdin.encode()))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(typed, encoding="utf-8"))
        with pytest.raises(SystemExit) as leaving:
            runpy.run_module("upcard", run_name="__main__")
        printed = capsys.readouterr()
        assert leaving.value.code == status, printed.err
        return printed.out

    return run
