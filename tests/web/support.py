"""A real server on loopback, and a real browser to look at it."""

import json
import os
import re
import shutil
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import ROOT, saved_session
from upcard.room.purse import Coaching
from upcard.web.address import listen
from upcard.web.pages import VIEWS
from upcard.web.server import Server

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
QUIET = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
SIXTEEN_V_SEVEN = "TS 7H 6D TC 5S"
GEOMETRY = Path(__file__).with_name("geometry.js").read_text(encoding="utf-8")
# A chart's squares are the exception: ten of them share a phone's width.
TOO_LOW = """[...document.querySelectorAll("button:not(.grid *), nav a, select, summary, .check")]
    .filter((it) => it.checkVisibility() && it.getBoundingClientRect().height < 43.5)
    .map((it) => it.textContent)"""


def find_browser():
    return os.environ.get("UPCARD_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def serving(rules=None, host=None, **options):
    """Gives the session and the address."""
    listener, address = listen(host, 0)
    with listener, closing(saved_session(rules, **options)) as session:
        server = Server(session, listener, address)
        server.start()
        try:
            yield session, address
        finally:
            server.stop()


# Runs a test on the server, and again on the static site.
everywhere = pytest.mark.parametrize("host", ["server", "site"], indirect=True)


def settle(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def press(page, *keys):
    """Press keys at the table, waiting for each move to be shown."""
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def click(page, *names):
    for name in names:
        button(page, name).click()
        settle(page)


def go_to(page, title):
    """To a view, by its place's link and its own. The first view of a place is not waited for."""
    place = next(place for place, named in VIEWS.values() if named == title)
    page.evaluate(
        """([place, title]) => {
            const link = (links, text) => [...links.children].find((it) => it.text === text);
            if (!link(places, place).ariaCurrent) link(places, place).click();
            link(views, title).click();
        }""",
        [place, title],
    )
    settle(page)


def reload(page):
    page.reload()
    expect(page.locator("#view[class]:not([aria-busy])")).to_be_attached()


def ask(page, path, **query):
    return page.evaluate(f"async (asked) => (await {part('api')}).get(...asked)", [path, query])


def part(name):
    """For `page.evaluate`: one of the page's own modules, on the server or on the site."""
    return f"import(new URL('parts/{name}.js', document.querySelector('[src$=\"shell.js\"]').src))"


@contextmanager
def held(page, pattern):
    """The requests whose paths match get no answer until the block ends, even over a reload."""
    page.evaluate("(pattern) => { sessionStorage.held = pattern; }", pattern)
    try:
        yield
    finally:
        page.evaluate("letGo()")


def open_dialog(page, name):
    page.get_by_role("button", name=name).click()
    expect(page.locator("dialog[open]")).to_be_visible()


def close_dialog(page, name):
    button(page, name).click()
    expect(page.locator("dialog")).to_have_count(0)


def choose_rules(page, rules):
    page.locator("#pick-rules").click()
    page.get_by_label("Rules, in shorthand or words").fill(rules)
    close_dialog(page, "Use this table")


def set_coach(page, mode, odds=False):
    open_dialog(page, "Coach")
    page.locator(f"[name=mode][value={mode}]").check()
    page.locator("[name=odds]").set_checked(odds)
    close_dialog(page, "Done")
    expect(page.locator("#controls")).to_be_focused()


def go_to_compare(page):
    """With a thirtieth of the usual rounds, which is enough to tell the tests' tables apart."""
    with held(page, "^compare$"):
        go_to(page, "Compare")
        page.locator("[name=rounds]").evaluate(
            """(rounds) => {
                rounds.add(new Option("Few", "1e5", true, true));
                rounds.form.requestSubmit();
            }"""
        )


def keep_form(page, name, **fields):
    """As if it had been left so on an earlier visit."""
    kept = [f"form {name}", json.dumps(fields)]
    page.evaluate("(kept) => localStorage.setItem(...kept)", kept)


def counts(count="hi-lo", **player):
    """For `before`: the player counts."""
    return lambda session: session.set_coach(Coaching.OFF, count, False, json.dumps(player))


def stand_once(session):
    session.deal(10)
    session.act("stand")


def file(name, content):
    data = content.encode() if isinstance(content, str) else content
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def saved_by(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def cards_of(page, group):
    pictures = page.get_by_role("group", name=group, exact=True).locator(".card img")
    return pictures.evaluate_all("(all) => all.map((picture) => picture.alt)")


def faults(page):
    """What keeps a felt and its dock from being read at a glance."""
    return page.evaluate(f"() => {{ {GEOMETRY.replace('export ', '')}; return tableFaults(); }}")


def is_readable(page):
    for size in (SIDEWAYS, DESKTOP, PHONE):
        page.set_viewport_size(size)
        assert faults(page) == [], size


@contextmanager
def painted(page):
    page.evaluate("document.documentElement.toggleAttribute('data-painted', true)")
    yield
    page.evaluate("document.documentElement.toggleAttribute('data-painted', false)")


def inspect(page, name):
    """Keep a screenshot. The page must fit its window and suit a finger, and axe find nothing."""
    with painted(page):
        page.screenshot(path=ROOT / "screenshots" / f"{name}-{page.viewport_size['width']}.png")
        axe = Axe("0") if page.evaluate("'axe' in window") else Axe()  # It is sent once.
        found = axe.run(page, options={"resultTypes": ["violations"]}).response["violations"]
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert page.evaluate(TOO_LOW) == []
    for_computers = r"arrow key|upcard (play|export|gui)|\s--[a-z]"
    assert not re.search(for_computers, page.locator("body").inner_text())
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert not [(fault["id"], fault["nodes"][0]["html"]) for fault in serious]
