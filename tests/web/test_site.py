"""What only the static site must do. Journeys that are marked `everywhere` run on it too."""

import json
import re
import struct

import pytest
from playwright.sync_api import expect

from tests.player.charts import GRID, workbook
from tests.solver.test_outside_figures import PUBLISHED, SOLVED
from tests.web.conftest import watched
from tests.web.static_site import BUILD, hosting, saved_game, shelve, site_of
from tests.web.support import ask, cards_of, file, go_to, inspect, part, press, stand_once
from tests.web.test_history import ANOTHER
from upcard.analysis import basic_strategy, chart_value
from upcard.reading.index_lists.reader import read_index_list
from upcard.reading.players import write_plays
from upcard.storage import backups
from upcard.strategy.charts import to_html
from upcard.web.pages import VIEWS

TWO_ROUNDS = "TH 7S 6D TD TS 7H 2D TC 2S"
API = part("api")
NOTE_LOADING = """window.said = new Set();
    new MutationObserver(() => said.add(document.querySelector("#loading p")?.textContent))
        .observe(document, { subtree: true, childList: true });"""


def test_dropped_downloads_then_no_network_then_a_new_version(browser, parts, files, tmp_path):
    with hosting(files) as host, watched(browser, host.url) as (context, faults):
        page = context.new_page()
        shelve(page, host, saved_game(tmp_path, "6D S17", stand_once, cards=TWO_ROUNDS))
        page.add_init_script(NOTE_LOADING)

        # The first card, and a move while the chart is wanted, all before NumPy has come.
        host.sends_numpy.clear()
        host.drops = {"worker/main.js", "libraries.pack", "pyodide.js", "workbooks.pack"}
        page.goto(host.url)
        expect(page.locator("#message")).not_to_be_empty()
        assert "The download of Upcard has stopped. Trying again…" in page.evaluate("[...said]")
        press(page, "Enter")
        go_to(page, "Chart")
        expect(page.locator(".stand-in:visible")).to_have_text(
            ["Working out the chart for this table…"]
        )
        go_to(page, "Table")
        press(page, "h")
        expect(page.locator("#message")).to_have_text("14 against a 7")
        assert not re.search("TC|ten of clubs", page.content() + json.dumps(ask(page, "table")))
        hand = cards_of(page, "You")
        go_to(page, "Backup")
        expect(page.locator("#where")).to_contain_text("not yet stored")
        host.sends_numpy.set()
        expect(page.locator("#kept-offline")).to_have_text(
            "Upcard is ready to work with no network."
        )
        expect(page.locator("#where")).to_contain_text("ready to work with no network")
        assert not host.drops
        assert sum(path.endswith("python.pack") for path in host.asked) == 1

        # Views that were never opened, with the host gone, and all on the one Python.
        host.is_up = False
        for title, answer in {"Odds": "#answer h2", "Review": ".mistakes"}.items():
            go_to(page, title)
            expect(page.locator(answer).first).to_be_visible()
        assert len(page.workers) == 1

        # A new version comes in mid-round. The old one's files are no longer on the host.
        python, own = parts
        old, host.files, host.is_up = host.version, site_of(python, own | {"new.txt": b""}), True
        host.asked.clear()
        page.evaluate(
            """() => new Promise(async (resolve) => {
                navigator.serviceWorker.addEventListener("controllerchange", resolve);
                (await navigator.serviceWorker.getRegistration()).update();
            })"""
        )
        assert not any(path.startswith("python-") for path in host.asked)
        host.is_up = False
        page.close()
        page = context.new_page()
        page.goto(f"{host.url}backup.html")
        go_to(page, "Table")
        expect(page.locator("#message")).to_contain_text("against")
        assert (cards_of(page, "You"), versions_used(page)) == (hand, {old})
        with page.expect_event("load", timeout=60_000):
            page.keyboard.press("s")
        expect(page.locator("#deal")).to_be_enabled()
        assert (cards_of(page, "You"), versions_used(page)) == (hand, {host.version})
        assert not faults


def test_files_fetch_their_readers_only_when_they_are_needed(browser, site_host):
    host, whole = site_host, site_host.files
    with watched(browser, host.url, service_workers="block") as (context, faults):
        page = context.new_page()
        page.goto(f"{host.url}backup.html")
        reading = page.evaluate(  # Its decoder is not in the first download.
            f"""async (bytes) => (await {API})
                .upload("player/indices", new Blob([Uint8Array.from(bytes)]))""",
            list("13 v 2: –1\n".encode("cp1252")),
        )
        assert reading["indices"] == write_plays(read_index_list("13 v 2: -1\n").indices)

        go_to(page, "Chart")
        page.get_by_text("My own chart").click()
        send = page.locator("#own [type=file]").set_input_files
        send(file("mine.html", to_html(basic_strategy("6D H17"), "6D H17")))
        expect(page.locator("#own h3")).to_contain_text("plays every hand as basic strategy does")
        assert not [path for path in host.asked if path.endswith("workbooks.pack")]
        host.files = {path: data for path, data in whole.items() if "workbooks" not in path}
        try:
            send(file("mine.xlsx", workbook(Chart=GRID)))
            expect(page.locator("#own .error")).to_contain_text("could not be downloaded")
        finally:
            host.files = whole
        send(file("mine.xlsx", workbook(Chart=GRID)))
        expect(page.locator("#own h3")).to_contain_text("in 3 cells")
        assert not faults


def versions_used(page):
    addresses = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return set(re.findall(r"upcard-\w{10}", " ".join(addresses)))


@pytest.fixture
def two_tabs(browser, site_host, tmp_path):
    """Each with a Python of its own."""
    with watched(browser, site_host.url, service_workers="block") as (context, faults):
        tabs = context.new_page(), context.new_page()
        shelve(tabs[0], site_host, saved_game(tmp_path / "first", "simple"))
        for tab in tabs:
            tab.goto(site_host.url)
            expect(tab.locator("#message")).not_to_be_empty()
        yield tabs
    assert not faults


def test_two_tabs_book_each_round_once_and_failing_storage_is_named(two_tabs, tmp_path):
    page, other = two_tabs
    race = f"""async () => {{
        const {{ get, post }} = await {API};
        let finished = 0;
        while (finished < 10) {{
            const {{ version, over }} = await get("table");
            const move = over ? ["deal", {{ version }}] : ["act", {{ version, action: "stand" }}];
            await post(...move).then(
                (table) => (finished += table.over),
                (error) => {{
                    if (!error.message.includes("moved on")) throw error;
                }},
            );
        }}
        return finished;
    }}"""
    for tab in (page, other):
        tab.evaluate(f"() => {{ window.race = ({race})(); }}")
    for tab in (page, other):
        assert tab.evaluate("race") == 10
    for tab in (page, other):
        tally = ask(tab, "table")["tally"]
        assert ask(tab, "backup")["rounds"] == sum(int(line.split()[0]) for line in tally) == 20

    page.bring_to_front()
    worker, warning = page.workers[0], page.locator("#not-saving")
    refuse = """([kind, name, error]) => {
        const { prototype } = self[kind], real = prototype[name];
        self.mend?.();
        self.mend = () => (prototype[name] = real);
        prototype[name] = () => { throw new DOMException("", error); };
    }"""
    worker.evaluate(refuse, ["IDBObjectStore", "put", "QuotaExceededError"])
    page.evaluate(race)
    expect(warning).to_contain_text("storage is full")
    inspect(page, "site-full")
    with page.expect_download() as download:
        warning.get_by_role("button", name="Save a backup").click()
    backup = download.value.path().read_bytes()
    with backups.opened(backup) as copy:
        assert copy.database.last_round()[0] == 30
    send = f"""async ([path, text]) => (await {API})
        .upload(path, Uint8Array.from(text, (letter) => letter.charCodeAt(0)))
        .then(({{ message }}) => message, ({{ message }}) => message)"""
    empty = saved_game(tmp_path / "empty").decode("latin-1")
    for job in (["backup/restore", empty], ["backup/import", ANOTHER.decode()]):
        assert page.evaluate(send, job).startswith("Nothing was changed")
        assert ask(page, "backup")["rounds"] == 30
    worker.evaluate(refuse, ["IDBDatabase", "transaction", "SecurityError"])
    page.evaluate(race)
    expect(warning).to_contain_text("does not let Upcard use its storage")
    assert ask(other, "backup")["rounds"] == 20
    worker.evaluate("void mend()")
    expect(warning).to_be_hidden()
    assert ask(other, "backup")["rounds"] == 40

    other.workers[0].evaluate(refuse, ["IDBObjectStore", "put", "QuotaExceededError"])
    assert other.evaluate(send, ["backup/restore", empty]).startswith("Nothing was changed")
    assert ask(other, "backup")["rounds"] == 40
    with backups.opened(backup) as copy:  # Two tabs played, and it was one sitting.
        assert len({json.loads(line)["sitting"] for _, line in copy.database.rounds()}) == 1


FIGURES = """
import json, pkgutil
import upcard.routes
from upcard.analysis import basic_strategy, chart_value, expected_value, odds

for module in pkgutil.iter_modules(upcard.routes.__path__):  # Each has its libraries.
    __import__(f"upcard.routes.{module.name}")
solved, charted = json.loads(cases)
json.dumps([
    [
        [
            expected_value(case["rules"], shoe=case.get("shoe")),
            [
                dict(odds(hand["cards"], hand["up"], case["rules"], shoe=case.get("shoe")).values)
                for hand in case["hands"][:2]
            ],
        ]
        for case in solved
    ],
    [chart_value(basic_strategy(rules), rules) for rules in charted],
])
"""


def test_the_outside_figures_hold_in_the_browser(browser, site_host):
    """NumPy's usual integer has 32 bits there."""
    host = site_host
    cases = SOLVED[::3]  # A solve takes some ten times as long there.
    charted = [case["rules"] for case in PUBLISHED["basic_strategy"][:1]] + ["1D H17 5CC DAN"]
    page = browser.new_page()
    page.goto(f"{host.url}{host.version}/licences.txt")
    answer = page.evaluate(
        """async ([build, code, cases]) => {
            const { download, install, startPython } = await import("./static/js/worker/python.js");
            const python = await startPython(build, () => {});
            install(python, (await download(build, [build.numpy], () => {}))[0]);
            return python.runPython(code, { globals: python.toPy({ cases }) });
        }""",
        [page.evaluate(BUILD), FIGURES, json.dumps([cases, charted])],
    )
    page.close()
    solved, values = json.loads(answer)
    for case, (ev, hands) in zip(cases, solved, strict=True):
        assert ev == pytest.approx(case["ev"], abs=1e-10), case["rules"]
        for hand, found in zip(case["hands"], hands, strict=False):
            for action in hand.keys() - {"cards", "up"}:
                assert found[action] == pytest.approx(hand[action], abs=1e-10), hand
    here = [chart_value(basic_strategy(rules), rules) for rules in charted]
    assert values == pytest.approx(here, abs=1e-12)


def test_the_site_has_every_page_its_icons_and_its_licences(files):
    assert {f"{name}.html" for name in VIEWS} | {"index.html"} <= files.keys()
    for icon in json.loads(files["manifest.json"])["icons"]:
        assert "{}x{}".format(*struct.unpack(">II", files[icon["src"]][16:24])) == icon["sizes"]
    licences = next(text for path, text in files.items() if path.endswith("licences.txt")).decode()
    for name in ("Upcard", "Pyodide", "numpy", "cattrs", "MPL-2.0", "Python-2.0"):
        assert re.search(f"^{name}.*\n===", licences, re.MULTILINE)
