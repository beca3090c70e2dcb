"""What the site does for iPhones and iPads. Chromium stands in for them."""

import pytest
from playwright.sync_api import expect

from tests.web.static_site import hosting
from tests.web.support import ask

WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.4"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_4 like Mac OS X) {WEBKIT} Mobile/15E148"
IPAD = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {WEBKIT} Safari/605.1.15"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/156.0 Mobile Safari/537.36"

WITHOUT_GC = {"Python or a library", "f"}  # Emscripten wraps a JavaScript function as `f`.
WITH_GC = {"Jsv_GetError_import JsvError_Check", "trampoline_call"}

NOTE_MODULES = b"""{
    const channel = new BroadcastChannel("modules"), worker = crypto.randomUUID();
    const { customSections, exports } = WebAssembly.Module;
    const note = (module) => {
        const isLinked = customSections(module, "dylink.0").length;
        const names = exports(module).map(({ name }) => name).join(" ");
        channel.postMessage([worker, isLinked ? "Python or a library" : names]);
    };
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
        construct: (Instance, given) => (note(given[0]), new Instance(...given)),
    });
    for (const name of ["instantiate", "instantiateStreaming"]) {
        const real = WebAssembly[name];
        WebAssembly[name] = async (...given) => {
            const made = await real(...given);
            note(made.module ?? given[0]);
            return made;
        };
    }
}
"""
COLLECT = """window.modules = {};
    window.channel = new BroadcastChannel("modules");
    channel.onmessage = ({ data: [worker, name] }) => (modules[worker] ??= []).push(name);"""


@pytest.fixture(scope="module")
def host(files):
    with hosting(dict(files)) as host:
        worker = f"{host.version}/static/js/worker/main.js"
        host.files[worker] = NOTE_MODULES + host.files[worker]
        yield host


@pytest.mark.parametrize(
    ("device", "workers", "expected"),
    [(IPHONE, 1, WITHOUT_GC), (IPAD, 2, WITHOUT_GC), (ANDROID, 1, WITHOUT_GC | WITH_GC)],
    ids=["iPhone", "iPad", "Android"],
)
def test_gc_runs_only_where_it_is_safe(browser, host, device, workers, expected):
    """WebAssembly GC crashes iOS 18. Every module that a worker runs is noted.

    So one that a later Pyodide adds, or makes in another way, fails here until it is looked at.
    """
    with browser.new_context(user_agent=device, service_workers="block") as context:
        page = context.new_page()
        page.add_init_script(COLLECT)
        page.goto(host.url)
        expect(page.locator("#message")).not_to_be_empty()
        if workers == 2:  # For the coach, the first worker starts a second.
            ask(page, "coach/prepare")
        modules = page.evaluate("Object.values(modules)")
    assert [set(names) for names in modules] == [expected] * workers


@pytest.mark.parametrize("trouble", ["", "The storage is full."])
def test_a_page_set_aside_ends_its_worker_unless_rounds_are_unsaved(browser, host, trouble):
    """WebKit would freeze the worker with the storage locked. Its events are imitated here."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.add_init_script(
            """window.ended = false;
            window.Worker = class {
                constructor() { window.worker = this; }
                postMessage() {}
                terminate() { ended = true; }
            };"""
        )
        page.goto(host.url)
        page.evaluate("(trouble) => worker.onmessage({ data: { trouble } })", trouble)
        fire = "(name) => dispatchEvent(new PageTransitionEvent(name, { persisted: true }))"
        page.evaluate(fire, "pagehide")
        assert page.evaluate("ended") == (not trouble)
        if not trouble:
            with page.expect_navigation():
                page.evaluate(fire, "pageshow")
            assert not page.evaluate("ended")
