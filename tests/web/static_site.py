"""The static site: a build of it, the plainest of hosts, and a way to hand it a saved game."""

import sys
import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from tests.support import ROOT
from upcard.room.session import Session
from upcard.room.table import SeatedTable
from upcard.storage.store import DATABASE, Store

sys.path.append(str(ROOT / "site"))
import build

SUB_PATH = "/some/where/"
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".mjs": "text/javascript",  # These two are for the benchmark's bare Pyodide.
    ".wasm": "application/wasm",
}
ingredients, site_of = build.ingredients, build.site_of


class Host(ThreadingHTTPServer):
    """It compresses nothing, and knows few types of file."""

    request_queue_size = 256

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.asked, self.is_up = files, [], True
        self.sends_numpy = threading.Event()
        self.sends_numpy.set()
        self.cache = "no-cache"
        self.drops = set()  # The endings of paths whose next download is cut short.
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"

    @property
    def version(self):
        return next(path.split("/")[0] for path in self.files if path.startswith("upcard-"))

    def handle_error(self, *_):
        """A tab was closed in mid-download."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        path = urlsplit(self.path).path.removeprefix(SUB_PATH) or "index.html"
        if not host.is_up:
            return
        host.asked.append(path)
        if path.endswith("numpy.pack"):
            host.sends_numpy.wait()
        content = host.files.get(path, b"")
        self.send_response(200 if path in host.files else 404)
        self.send_header("Content-Type", TYPES.get(PurePosixPath(path).suffix, "text/plain"))
        self.send_header("Content-Length", len(content))
        self.send_header("Cache-Control", host.cache if content else "no-store")
        self.end_headers()
        dropped = {ending for ending in host.drops if path.endswith(ending)}
        host.drops -= dropped
        self.wfile.write(content[: len(content) // 2] if dropped else content)

    def log_message(self, *_):
        pass


@contextmanager
def hosting(files):
    with Host(files) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.sends_numpy.set()
            host.shutdown()


def saved_game(folder, rules=None, before=None, seed=None, cards=None, **seating):
    """A database with the game that `serving` would start from the same options."""
    with closing(Session(rules or "classic", store=Store(folder), **seating)) as session:
        session.table = SeatedTable(session.table.seating, session.purse.bankroll, seed, cards)
        session._save()
        if before:
            before(session)
    return (folder / DATABASE).read_bytes()


def shelve(page, host, database):
    """Make this a new browser's saved data. It starts no Python."""
    page.goto(f"{host.url}{host.version}/licences.txt")
    page.evaluate(
        """async ([storage, name, content]) => {
            const { Shelf } = await import("./static/js/worker/shelf.js");
            const { BLOCK } = await import("./static/js/worker/folder.js");
            const bytes = Uint8Array.from(content, (letter) => letter.charCodeAt(0));
            const blocks = new Map();
            for (let at = 0; at < bytes.length; at += BLOCK)
                blocks.set(at / BLOCK, bytes.slice(at, at + BLOCK));
            const entry = { name, size: bytes.length, stamp: 1, stamps: [...blocks].map(() => 1) };
            await new Shelf(storage).write([{ name, entry, blocks }]);
        }""",
        [f"upcard {SUB_PATH}", DATABASE, database.decode("latin-1")],
    )


class SharedPython:
    """The site's worker, kept in a tab of its own, since starting one for each page is slow."""

    def __init__(self, context, host):
        self._tab = context.new_page()
        self._tab.goto(f"{host.url}{host.version}/licences.txt")
        self._tab.evaluate(
            f"""async () => {{
                const channel = new BroadcastChannel("python");
                window.worker = new Worker("static/js/worker/main.js", {{ type: "module" }});
                worker.postMessage({{ start: await {BUILD}, deals: true }});
                worker.onmessage = ({{ data }}) => channel.postMessage(data);
                channel.onmessage = ({{ data }}) => worker.postMessage(data);
            }}"""
        )

    def restore(self, database):
        status = self._tab.evaluate(
            """(content) => new Promise((resolve) => {
                const body = Uint8Array.from(content, (letter) => letter.charCodeAt(0));
                const note = ({ data }) => data.id === 0 && resolve(data.status);
                worker.addEventListener("message", note);
                worker.postMessage({ id: 0, method: "POST", path: "backup/restore", body });
            })""",
            database.decode("latin-1"),
        )
        assert status == 200

    def lend_to(self, page):
        page.add_init_script(
            """window.Worker = class {
                channel = new BroadcastChannel("python");
                mine = Math.ceil(Math.random() * 1e9) * 1e6; // No two pages' ids meet.
                set onmessage(take) {
                    setTimeout(() => take({ data: { loading: null } }));
                    this.channel.onmessage = ({ data }) => {
                        if ("id" in data) take({ data: { ...data, id: data.id - this.mine } });
                    };
                }
                async postMessage(data) {
                    if (data.drop) this.channel.postMessage({ drop: data.drop + this.mine });
                    if (!data.id) return;
                    await unlessHeld(data.path);
                    this.channel.postMessage({ ...data, id: data.id + this.mine });
                }
            };"""
        )


# For `page.evaluate` at the licences: what the build wrote into the pages.
BUILD = """(async () => {
    const root = new URL("..", location).href;
    const { head } = new DOMParser().parseFromString(await (await fetch(root)).text(), "text/html");
    return { root, ...JSON.parse(head.querySelector("[name=upcard-build]").content) };
})()"""
