"""One browser, one server and one site for all tests. Each test restores its own saved game."""

import os
import pickle
import re
import time
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple
from unittest.mock import patch

import httpx
import pytest
from fastapi.staticfiles import StaticFiles
from playwright.sync_api import expect, sync_playwright

from tests.web.static_site import SharedPython, hosting, ingredients, saved_game, site_of
from tests.web.support import PHONE, QUIET, find_browser
from upcard.room.session import Session
from upcard.routes.app_state import Unseated
from upcard.storage.store import Store
from upcard.web.address import listen
from upcard.web.server import Server

NO_BROWSER = (
    "No Chromium or Chrome on PATH. Install one (on Debian: apt-get install chromium), "
    "or set UPCARD_BROWSER to its full path."
)
# These save processor time. A page that is loaded again keeps its process and its compiled
# scripts, no toolbar is drawn for a window, and only the hottest WebAssembly is optimised.
THRIFTY = [
    "--disable-site-isolation-trials",
    "--js-flags=--wasm-tiering-budget=400000000",
    "--disable-features=RenderDocument,SpareRendererForSitePerProcess,PreloadTopChromeWebUI,"
    "InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    # That flag takes the place of Playwright's, so these are its own.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,"
    "MediaRouter,PaintHolding,OptimizationHints,AimEnabled,PreconnectToSearch,"
    "NetworkTimeServiceQuerying",
]
# The page's side of `support.held`.
HOLDING = """if (origin !== "null") {
    if (!sessionStorage.sounds) delete window.AudioContext; // It is dear to start.
    window.requestIdleCallback = (work) => (window.whenIdle = work); // It fetches every view.
    // With no graphics card, painting is dear. A clear page is laid out and takes clicks as ever,
    // and `support.painted` shows it. The felt's weave and the shadows move nothing.
    const plain = new CSSStyleSheet();
    plain.replaceSync(`@media screen { html:not([data-painted]) { &, dialog { opacity: 0 } } }
        * { box-shadow: none !important } .felt { background: #0f5132 !important }`);
    document.adoptedStyleSheets = [plain];
    const waiting = [], real = fetch;
    window.unlessHeld = (path, signal) => new Promise((go, stop) => {
        signal?.addEventListener("abort", () => stop(signal.reason));
        if (sessionStorage.held && path.match(sessionStorage.held)) waiting.push(go);
        else go();
    });
    window.letGo = () => {
        delete sessionStorage.held;
        for (const go of waiting.splice(0)) go();
    };
    window.fetch = (path, options) =>
        unlessHeld(path.replace("api/", ""), options?.signal).then(() => real(path, options));
}"""


class Host(NamedTuple):
    url: str
    restore: Any
    new_tab: Any
    tab: Any  # One for all tests, since opening a tab is slow.
    faults: list


@pytest.fixture(scope="package")
def browser():
    if not (path := find_browser()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    expect.set_options(timeout=float(os.environ.get("UPCARD_PATIENCE", 60)) * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET + THRIFTY)


@contextmanager
def watched(browser, url, **options):
    """A context, and its faults: errors in scripts, and requests that leave the app."""
    faults = []

    def note_console(message):
        if re.search("Content Security Policy|PythonError|^TypeError", message.text):
            faults.append(message.text)

    with browser.new_context(reduced_motion="reduce", viewport=PHONE, **options) as context:
        context.set_default_timeout(float(os.environ.get("UPCARD_PATIENCE", 60)) * 1000)
        context.add_init_script(HOLDING)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", note_console)
        context.on("request", lambda it: it.url.startswith((url, "blob:")) or faults.append(it.url))
        yield context, faults


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    listener, address = listen(None, 0)
    store = Store(tmp_path_factory.mktemp("server"))
    running = Server(Unseated(store, lambda: Session(store=store)), listener, address)
    running.start()
    http = httpx.Client(base_url=address.url, trust_env=False, timeout=60)

    def restore(database):
        http.post("api/backup/restore", content=database).raise_for_status()
        running._transport.app.seated = None  # A new sitting.

    def kept_by_the_browser(*file, send=StaticFiles.file_response, **more):
        response = send(*file, **more)
        response.headers["Cache-Control"] = "max-age=3600"
        return response

    quicker = patch.object(StaticFiles, "file_response", kept_by_the_browser)
    # A run that goes on until it is stopped would take every core.
    one_core = patch("upcard.simulator.settings._cores", lambda: 1)
    with listener, http, quicker, one_core, watched(browser, address.url) as (context, faults):
        yield Host(address.url, restore, context.new_page, context.new_page(), faults)
        running.stop()
        store.database.close()


@pytest.fixture(scope="package")
def parts(tmp_path_factory):
    """What the site is built of. Of several workers, the first makes it for all."""
    folder = tmp_path_factory.getbasetemp()
    shared = (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / "site"
    try:
        shared.mkdir()
    except FileExistsError:
        while not (shared / "whole").exists():
            time.sleep(0.1)
        return pickle.loads((shared / "parts").read_bytes())
    try:
        made = ingredients()
        (shared / "parts").write_bytes(pickle.dumps(made))
        return made
    finally:
        (shared / "whole").touch()


@pytest.fixture(scope="package")
def files(parts):
    return site_of(*parts)


@pytest.fixture(scope="package")
def site_host(files):
    with hosting(files) as host:
        host.cache = "max-age=3600"
        yield host


@pytest.fixture(scope="package")
def site(browser, site_host):
    with watched(browser, site_host.url, service_workers="block") as (context, faults):
        python = SharedPython(context, site_host)

        def new_tab():
            tab = context.new_page()
            python.lend_to(tab)
            return tab

        yield Host(site_host.url, python.restore, new_tab, new_tab(), faults)


@pytest.fixture
def host(request):
    return request.getfixturevalue(getattr(request, "param", "server"))


@pytest.fixture
def visit(host, tmp_path):
    """Opens a view on a saved game made from the options. A script that throws fails the test."""
    tab, games, open_before = host.tab, count(), list(host.tab.context.pages)

    def open_view(rules=None, path="", size=PHONE, motion="reduce", **game):
        host.restore(saved_game(tmp_path / f"game-{next(games)}", rules, **game))
        tab.set_viewport_size(size)
        tab.emulate_media(reduced_motion=motion, media="null")
        tab.goto(host.url + re.sub(r"^\w+(?![\w.])", r"\g<0>.html", path))
        expect(tab.locator("#view[class]:not([aria-busy])")).to_be_attached()
        return tab

    yield open_view
    tab.context.set_offline(False)
    for other in tab.context.pages:
        if other not in open_before:
            other.close()
    if tab.url != "about:blank":
        tab.evaluate("localStorage.clear(), sessionStorage.clear()")
        tab.goto("about:blank")
    found = host.faults[:]
    host.faults.clear()
    assert not found
