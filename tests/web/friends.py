"""A shared table on loopback, and guests without a browser."""

import json
from contextlib import ExitStack, closing, contextmanager

import httpx

from upcard.reading.tables import read_table
from upcard.web.hosting import Hosting

# Ann has 16 and Bob 19, against a 7. The dealer will have 17.
TWO_HANDS = "TS 9D 7H 6D TD TC"


class Phone(httpx.Client):
    """It has opened an address, and keeps its cookies."""

    def __init__(self, url):
        root, _, self.code = url.rpartition("/")
        super().__init__(base_url=f"{root}/api/", trust_env=False, timeout=60, verify=False)
        self.page = self.get(url, follow_redirects=True)
        self.streams = ExitStack()

    def build_request(self, method, url, **options):
        is_whole = url.startswith(("/", "guest/", "host/", "http:"))
        return super().build_request(method, url if is_whole else f"guest/{url}", **options)

    def do(self, path, **body):
        return self.post(path, json=body)

    def join(self, name):
        self.do("join", code=self.code, name=name).raise_for_status()
        return self

    def events(self, path="events"):
        """Each event's name and text, as they come."""
        lines = self.streams.enter_context(self.stream("GET", path)).raise_for_status().iter_lines()
        return (
            (line.removeprefix("event: "), next(lines).removeprefix("data: "))
            for line in lines
            if line.startswith("event: ") and line != "event: ping"
        )

    def look(self, path="events"):
        with self.stream("GET", path) as stream:
            line = next(it for it in stream.raise_for_status().iter_lines() if it[:5] == "data:")
        return json.loads(line[5:])

    def move(self, path, **body):
        return self.do(path, turn=self.look()["common"]["turn"], **body).raise_for_status()


@contextmanager
def hosted(rules="casino", folder=None, cards=(), seed=None, **parts):
    """Gives the address to join and the host's."""
    with closing(Hosting(folder, "127.0.0.1", 0, cards=cards, seed=seed)) as hosting:
        ways, display = hosting.open(lambda _: read_table(rules, **parts))
        yield ways[0].url, display
