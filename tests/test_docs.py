"""The examples in the README and the docs run, and their links lead somewhere."""

import doctest
import os
import re
import shlex
import shutil
import subprocess

import pytest

from tests.app.test_requests import ask
from tests.support import ROOT, UPCARD, run
from upcard import uses
from upcard.analysis import basic_strategy, chart_value
from upcard.cli.commands import COMMANDS
from upcard.room.session import Session
from upcard.routes import requests
from upcard.routes.app_state import AppState

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
IMPORTS_OF_A_USE = """
from dataclasses import dataclass
from typing import Annotated
from upcard.report import Report
from upcard.solver.basic import basic_return
from upcard.steps import Steps, at_once
from upcard.storage.store import Store
from upcard.table import Table
from upcard.uses.parts import WHOLE_TABLE, Part
"""


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    found = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=[page.name for page in found])


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pages_with("pycon")
def test_python_examples(page):
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert result.attempted and not result.failed


def in_shell(command):
    """Only what is not a plain `upcard` command needs a real shell."""
    piped = errors = ""
    for stage in re.split(r" \| (?=upcard )", command):
        if stage.startswith("upcard ") and not re.search(r" ([<>|]|&&)", stage):
            done = run(*shlex.split(stage)[1:], stdin=piped)
        else:
            script = f'upcard() {{ {shlex.join(UPCARD)} "$@"; }}\n{stage}'
            env = os.environ | {"COLUMNS": "80", "PYTHONIOENCODING": "utf-8"}
            done = subprocess.run(
                ["sh", "-c", script], env=env, input=piped, capture_output=True, encoding="utf-8"
            )
        piped, errors = done.stdout, errors + done.stderr
    return done.returncode, piped + errors


@pages_with("console")
def test_command_examples(page):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, expected = example.partition("\n")
        status, printed = in_shell(command)
        assert status == (2 if "upcard: " in expected else 0), printed
        assert doctest.OutputChecker().check_output(expected, printed, flags), printed


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_links(page):
    for link in re.findall(r"\]\((?!https:)([^)]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            plain = [re.sub(r"[^\w -]", "", heading.lower()) for heading in headings]
            assert anchor in [heading.replace(" ", "-") for heading in plain], link


def test_a_use_is_one_module_and_one_line(tmp_path, monkeypatch):
    page = ROOT / "docs" / "architecture.md"
    (source,) = (block for block in blocks(page, "python") if "class Question" in block)
    (tmp_path / "hourly.py").write_text(IMPORTS_OF_A_USE + source, encoding="utf-8")
    monkeypatch.setattr(uses, "__path__", [*uses.__path__, str(tmp_path)])
    monkeypatch.setattr(requests, "USES", requests.USES | {"hourly"})  # As found at the start.
    monkeypatch.setitem(COMMANDS["Analyse"], "hourly", "Price an hour of play.")

    done = run("hourly", "--rules", "strip", "--limits", "25-500", "--others", 0, "--seats", 2)
    cost = -chart_value(basic_strategy("strip"), "strip") * 2 * 25 * 209
    assert done.stdout == f"An hour costs {cost:.2f} chips.\n"
    app, given = AppState(Session(), launch=None), {"limits": "25-500", "others": 0, "seats": 2}
    assert ask(app, "POST", "hourly", rules="strip", **given)[1]["answer"] in done.stdout
    del requests.ENDPOINTS["hourly"]
