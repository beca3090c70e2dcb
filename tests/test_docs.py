"""The examples in the README and the docs run, and their links lead somewhere."""

import doctest
import os
import re
import shlex
import shutil
import subprocess

import pytest

from tests.support import ROOT, UPCARD, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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
