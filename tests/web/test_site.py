"""The static site in Chromium: the server's own journeys, and what only the site must do."""

import json
import re
import struct

import pytest
from playwright.sync_api import expect

from tests.player.charts import GRID, workbook
from tests.solver.test_outside_figures import PUBLISHED, SOLVED
from tests.web import test_study_pages as study
from tests.web import test_table_page as table
from tests.web.static_site import (
    API,
    BUILD,
    SharedPython,
    hosting,
    ingredients,
    saved_game,
    shelve,
    site_of,
)
from tests.web.support import DESKTOP, PHONE, cards_of, inspect, press
from tests.web.test_backup_page import ANOTHER, carry_history, stand_once
from upcard.analysis import basic_strategy, chart_value
from upcard.reading.index_lists.reader import read_index_list
from upcard.reading.players import write_plays
from upcard.storage import backups
from upcard.strategy.charts import parse_chart, to_html
from upcard.web.pages import PAGES

TWO_ROUNDS = "TH 7S 6D TD TS 7H 2D TC 2S"


@pytest.fixture(scope="module")
def parts():
    return ingredients()


@pytest.fixture(scope="module")
def files(parts):
    return site_of(*parts)


@pytest.fixture(scope="module")
def shared(browser, files):
    """One host and one browser profile, for the tests that need no first visit."""
    with hosting(files) as host, browser.new_context(service_workers="block") as context:
        yield host, context


def watch(context, host):
    """Gives the faults as they come: errors in scripts, and requests that leave the site."""
    faults = []

    def note_request(request):
        if not request.url.startswith((host.url, "blob:")):
            faults.append(request.url)

    def note_console(message):
        if re.search("Content Security Policy|PythonError", message.text):
            faults.append(message.text)

    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", note_request)
    context.on("console", note_console)
    return faults


@pytest.fixture(scope="module")
def python(shared):
    host, context = shared
    return SharedPython(context, host)


@pytest.fixture
def visit(shared, python, tmp_path):
    """As the server's `visit`."""
    host, context = shared
    page, faults = context.new_page(), watch(context, host)

    def open_page(rules=None, path="", size=DESKTOP, motion="reduce", own_python=False, **game):
        python.restore(saved_game(tmp_path / "phone", rules, **game))
        if not own_python:
            python.lend_to(page)
        page.set_viewport_size(size)
        page.emulate_media(reduced_motion=motion)
        page.goto(host.url + re.sub(r"^\w+", r"\g<0>.html", path))
        expect(page.locator("#loading")).to_be_hidden()
        if not path:
            expect(page.locator("#message")).not_to_be_empty()
        return page

    yield open_page
    page.evaluate("localStorage.clear()")
    for opened in context.pages[1:]:
        opened.close()
    assert not faults


@pytest.mark.parametrize(
    ("journey", "options"),
    [
        (table.test_simple_by_keys_alone_on_a_phone, []),
        (study.test_a_verdict_prices_the_mistake, []),
        (study.test_the_calculator, [PHONE]),
        (study.test_a_mistake_is_retried_before_its_answer_shows, [PHONE]),
        (study.test_a_drill_begins_with_my_mistake_and_goes_by_keys, [PHONE]),
        (study.test_the_history_replays_a_round, [PHONE]),
    ],
    ids=lambda value: getattr(value, "__name__", "").removeprefix("test_"),
)
def test_the_servers_journey(visit, journey, options):
    journey(visit, *options)


def test_the_chart_is_shown_and_saved(visit):
    """The server's journey goes on to the indices, which are some thirty solves."""
    page = visit("6D S17", "chart", PHONE)
    expect(page.locator("#edge")).to_contain_text("0.406%")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert parse_chart(download.value.path().read_bytes(), "6D S17") == basic_strategy("6D S17")


def test_only_a_workbook_fetches_its_reader(visit, shared):
    host, _ = shared
    page = visit("6D S17", "chart", own_python=True)

    def send(name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        page.locator("#own [type=file]").set_input_files(file)

    send("mine.html", to_html(basic_strategy("6D H17"), "6D H17").encode())
    expect(page.locator("#own h3")).to_contain_text("in 3 cells")
    assert not [path for path in host.asked if path.endswith("workbooks.pack")]

    whole = host.files
    host.files = {path: data for path, data in whole.items() if "workbooks" not in path}
    try:
        send("mine.xlsx", workbook(Chart=GRID))
        expect(page.locator("#own .error")).to_contain_text("could not be downloaded")
    finally:
        host.files = whole
    send("mine.xlsx", workbook(Chart=GRID))
    expect(page.locator("#own h3")).to_contain_text("plays every hand as basic strategy does")


def test_a_file_from_windows_is_read_by_a_python_just_started(visit):
    """Its decoder is not in the first download."""
    page = visit("6D S17", "backup", own_python=True)
    reading = page.evaluate(
        f"""async (bytes) =>
            (await {API}).upload("player/indices", new Blob([Uint8Array.from(bytes)]))""",
        list("13 v 2: –1\n".encode("cp1252")),
    )
    assert reading["indices"] == write_plays(read_index_list("13 v 2: -1\n").indices)


def test_a_first_visit_then_no_network_then_a_new_version(browser, parts, files, tmp_path):
    with hosting(files) as host, browser.new_context(viewport=PHONE) as context:
        faults, page = watch(context, host), context.new_page()
        shelve(page, host, saved_game(tmp_path, "6D S17", stand_once, cards=TWO_ROUNDS))
        page.add_init_script(
            """window.shares = [];
            new MutationObserver((changes) => {
                for (const { target } of changes)
                    if (target.matches("#loading progress")) shares.push(target.value);
            }).observe(document, { subtree: true, attributeFilter: ["value"] });"""
        )

        # The first card, and a move with the odds asked for, all before NumPy has come.
        host.sends_numpy.clear()
        page.emulate_media(reduced_motion="reduce")
        page.goto(host.url)
        expect(page.locator("#felt.felt")).to_be_visible()
        expect(page.locator("#message")).not_to_be_empty()
        shares = page.evaluate("shares")
        assert shares == sorted(shares) and shares[0] < 0.5 and shares[-1] == 1
        press(page, "Enter", "o", "h")
        expect(page.locator("#message")).to_have_text("14 against a 7")
        assert not re.search("TC|ten of clubs", page.content() + json.dumps(ask(page, "table")))
        hand = cards_of(page, "You")
        press(page, "o")
        host.sends_numpy.set()
        page.wait_for_function("() => navigator.serviceWorker.controller")
        assert sum(path.endswith("python.pack") for path in host.asked) == 1

        # Pages that were never opened, with the host gone.
        host.is_up = False
        page.goto(f"{host.url}simulate.html")
        expect(page.get_by_text('pipx install ".[sim]"')).to_be_visible()
        page.goto(f"{host.url}backup.html")
        expect(page.locator("#where")).to_contain_text("ready to work with no network")
        carry_history(page)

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
        page.emulate_media(reduced_motion="reduce")
        page.goto(host.url)
        expect(page.locator("#message")).to_contain_text("against")
        assert (cards_of(page, "You"), versions_used(page)) == (hand, {old})
        with page.expect_event("load", timeout=60_000):
            press(page, "s")
        expect(page.locator("#deal")).to_be_enabled()
        assert (cards_of(page, "You"), versions_used(page)) == (hand, {host.version})
        assert not faults


def ask(page, path):
    return page.evaluate(f"async (path) => (await {API}).get(path)", path)


def versions_used(page):
    addresses = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return set(re.findall(r"upcard-\w{10}", " ".join(addresses)))


def test_two_tabs_book_each_round_once_and_failing_storage_is_named(visit, tmp_path):
    page = visit("simple", size=PHONE, own_python=True)
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#message")).not_to_be_empty()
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


def test_the_outside_figures_hold_in_the_browser(shared):
    """NumPy's usual integer has 32 bits there."""
    host, context = shared
    cases = SOLVED[::3]  # A solve takes some ten times as long there.
    charted = [case["rules"] for case in PUBLISHED["basic_strategy"][:1]] + ["1D H17 5CC DAN"]
    page = context.new_page()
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
    assert {f"{name}.html" for name in PAGES[1:]} | {"index.html"} <= files.keys()
    for icon in json.loads(files["manifest.json"])["icons"]:
        assert "{}x{}".format(*struct.unpack(">II", files[icon["src"]][16:24])) == icon["sizes"]
    licences = next(text for path, text in files.items() if path.endswith("licences.txt")).decode()
    for name in ("Upcard", "Pyodide", "numpy", "cattrs", "MPL-2.0", "Python-2.0"):
        assert re.search(f"^{name}.*\n===", licences, re.MULTILINE)
