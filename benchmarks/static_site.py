"""The static site's size and speed, in Chromium: python benchmarks/static_site.py"""

import gzip
import os
import sys
import tempfile
from pathlib import Path
from statistics import median

from common import report
from playwright.sync_api import BrowserContext, Page, sync_playwright

sys.path.append(str(Path(__file__).parent.parent))
from tests.web.static_site import build, hosting
from tests.web.support import QUIET, find_browser, part, serving

STARTS, ROUNDS_OF_MOVES, MOVES = 5, 7, 40
API = part("api")
BEFORE_THE_APP = 8.3  # Megabytes that the first card needed in 0.2.0.

# Pyodide as npm has it, in a worker, from the same kind of cache as the site's files.
BARE = {
    "bare/index.html": b"""<script>
        navigator.serviceWorker.register("keeper.js");
        const worker = new Worker("worker.js", { type: "module" });
        window.started = new Promise((done) => (worker.onmessage = () => done(performance.now())));
        </script>""",
    "bare/worker.js": b"""import { loadPyodide } from "./pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1"));""",
    "bare/keeper.js": b"""onfetch = (event) => event.respondWith((async () => {
        const cache = await caches.open("bare");
        if (!(await cache.match(event.request))) await cache.add(event.request);
        return cache.match(event.request);
    })());""",
}
NOTE_THE_START = """window.started ??= new Promise((done) => new MutationObserver(() => {
    if (document.getElementById("message")?.textContent) done(performance.now());
}).observe(document, { childList: true, subtree: true }));"""
PLAY = f"""async (moves) => {{
    const {{ get, post }} = await {API};
    const times = [];
    let table = await get("table");
    while (times.length < moves) {{
        const {{ version, over, buttons }} = table;
        const action = over || buttons.findLast(({{ legal, action }}) =>
            legal && ["stand", "decline"].includes(action)).action;
        const start = performance.now();
        table = await (over ? post("deal", {{ version }}) : post("act", {{ version, action }}));
        times.push(performance.now() - start);
    }}
    return times;
}}"""
# From a tap on each place until its view can be used and has been painted.
GO_ROUND = """async () => {
    const times = [];
    for (const link of [...places.children].reverse()) {
        const start = performance.now();
        link.click();
        do await new Promise(requestAnimationFrame);
        while (view.ariaBusy);
        times.push(performance.now() - start);
        do await new Promise((resolve) => setTimeout(resolve, 500)); // Its answers are not timed.
        while (document.querySelector(".spinning"));
    }
    return times;
}"""


def megabytes(contents: list[bytes]) -> float:
    return sum(min(len(it), len(gzip.compress(it, 6))) for it in contents) / 1e6


def start_of(page: Page, address: str) -> float:
    page.goto("about:blank")
    page.goto(address)
    return page.evaluate("started")


def at_the_casino(context: BrowserContext, address: str) -> Page:
    page = context.new_page()
    start_of(page, address)
    page.evaluate(
        f"""async () => {{
            const {{ get, post }} = await {API};
            await post("sit", {{ version: (await get("table")).version, rules: "casino" }});
        }}"""
    )
    return page


def main() -> None:
    files = build.site_of(*build.ingredients())
    bare = BARE | {f"bare/{name}": content for name, content in build.Runtime().pyodide.items()}
    scratch = tempfile.TemporaryDirectory()
    os.environ["UPCARD_HOME"] = str(Path(scratch.name, "home"))
    with (
        scratch,
        hosting(files | bare) as host,
        serving(saves=True) as (_, server),
        sync_playwright() as playwright,
        # A profile on the disk, so that a stored move is really written.
        playwright.chromium.launch_persistent_context(
            Path(scratch.name, "profile"), executable_path=find_browser(), args=QUIET
        ) as context,
    ):
        context.add_init_script(NOTE_THE_START)
        page = context.new_page()
        start_of(page, host.url)
        page.wait_for_function("() => navigator.serviceWorker.controller")
        asked = [path for path in host.asked if path in files]
        # The page asks for the service worker, and that for NumPy, once it can deal.
        first = megabytes([files[path] for path in asked[: asked.index("sw.js")]])
        assert not any("numpy" in path for path in asked[: asked.index("sw.js")])
        print(f"Before the first card: {first:.2f} MB")
        report("That, against 0.2.0", first / BEFORE_THE_APP, at_most=1)
        report("In all, against 1 MB", megabytes([files[path] for path in asked]), at_most=16)

        addresses = host.url, f"{host.url}bare/index.html"
        for _ in range(2):  # The first installs its service worker, and the second fills its cache.
            start_of(page, addresses[1])
        starts = [[start_of(page, address) for address in addresses] for _ in range(STARTS)]
        ours, theirs = map(median, zip(*starts, strict=True))
        print(f"A later start: {ours:.0f} ms; a bare Pyodide: {theirs:.0f} ms")
        report("Start", ours / theirs, at_most=1.5)
        start_of(page, host.url)
        first_time, *later = (page.evaluate(GO_ROUND) for _ in range(STARTS))
        slowest = max(map(median, zip(*later, strict=True)))
        print(f"To the slowest place: {slowest:.0f} ms; the first time, {max(first_time):.0f} ms")
        report("Another place, against a start", max(slowest, *first_time) / ours, at_most=0.1)
        page.close()

        tables = {at_the_casino(context, address): [] for address in (host.url, server.url)}
        for _ in range(ROUNDS_OF_MOVES):
            for table, times in tables.items():
                table.bring_to_front()
                times.extend(table.evaluate(PLAY, MOVES))
        ours, theirs = map(median, tables.values())
        print(f"A move, stored: {ours:.1f} ms; through the local server: {theirs:.1f} ms")
        report("Move", ours / theirs, at_most=4)


if __name__ == "__main__":
    main()
