"""The pages must work under any path, and with no server behind them."""

import re

import pytest

from upcard.web.pages import STATIC, VIEWS, page_html

SOURCES = {
    "index.html": page_html(),
    **{
        path.relative_to(STATIC).as_posix(): path.read_text(encoding="utf-8")
        for path in STATIC.rglob("*")
        if path.suffix in (".js", ".css") and path.name != "transport.js"
    },
}
FAULTS = {
    "an absolute address": r"""(?:["'`]|url\()/[\w$?]|(?:href|src|action)\s*[:=]\s*["'`]/""",
    "another host": r"https?://(?!www\.w3\.org/)",
    "a way past parts/api.js": r"\b(?:fetch\(|XMLHttpRequest|EventSource|WebSocket|api/)",
    "a page without .html": rf"""href\s*[:=]\s*["'`](?:\./)?(?:{"|".join(VIEWS)})["'`?#]""",
}


def faults_in(text):
    return [fault for fault, pattern in FAULTS.items() if re.search(pattern, text)]


def test_no_page_or_script_leaves_the_site_or_the_transport():
    assert not {name: faults for name, text in SOURCES.items() if (faults := faults_in(text))}


@pytest.mark.parametrize(
    "text",
    [
        '<a href="/">',
        'el("img", { src: `/cards/${code}.svg` })',
        "background: url(/static/felt.png)",
        '<script src="https://example.org/a.js">',
        'await fetch("x")',
        "src: `api/simulate/plot`",
        "{ href: `chart?${query}` }",
    ],
)
def test_such_faults_are_found(text):
    assert faults_in(text)
