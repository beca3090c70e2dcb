"""How long a move takes to reach the last of 7 players and 20 watchers, beside one player's move.

Both servers are programs of their own on loopback, and save to the disk. They take turns.
"""

import asyncio
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

from common import report

PLAYERS, WATCHERS, ROUNDS = 7, 20, 30


class Client:
    """Plain HTTP on one connection: 27 of a library's clients would cost more than the server."""

    def __init__(self, url: str) -> None:
        self.url, self.cookie = urlsplit(url), ""

    async def connect(self) -> "Client":
        self.reader, self.writer = await asyncio.open_connection(self.url.hostname, self.url.port)
        return self

    def send(self, path: str, body: object = None) -> None:
        data = "" if body is None else json.dumps(body)
        head = f"Host: {self.url.netloc}\r\nCookie: {self.cookie}\r\nContent-Length: {len(data)}"
        method = "GET" if body is None else "POST"
        self.writer.write(f"{method} /api/{path} HTTP/1.1\r\n{head}\r\n\r\n{data}".encode())

    async def head(self) -> str:
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        assert head.startswith("HTTP/1.1 200"), head
        if cookie := re.search(r"set-cookie: ([^;]+)", head):
            self.cookie = cookie[1]
        return head

    async def reply(self) -> bytes:
        length = re.search(r"content-length: (\d+)", await self.head())[1]
        return await self.reader.readexactly(int(length))

    async def ask(self, path: str, body: object = None) -> bytes:
        self.send(path, body)
        return await self.reply()

    async def update(self) -> bytes:
        """The stream's next, which is one chunk."""
        while True:
            chunk = await self.reader.readexactly(int(await self.reader.readline(), 16) + 2)
            if chunk.startswith(b"event: table"):
                return chunk.partition(b"data: ")[2]


def move_for(scene: dict, buttons: list[dict]) -> str:
    """Hit to 16, and take no offer."""
    if "decline" in [button["action"] for button in buttons]:
        return "decline"
    hand = next(it for seat in scene["seats"] for it in seat["hands"] if it["active"])
    return "hit" if int(hand["total"].split()[-1]) < 17 else "stand"


async def round_alone(url: str, times: list[float]) -> None:
    client = await Client(url).connect()
    state = json.loads(await client.ask("table"))
    state = json.loads(await client.ask("deal", {"version": state["version"], "bets": ["1"]}))
    while not state["over"]:
        action = move_for(state["now"]["scene"], state["buttons"])
        start = time.perf_counter()
        reply = await client.ask("act", {"version": state["version"], "action": action})
        times.append(time.perf_counter() - start)
        state = json.loads(reply)
    client.writer.close()


async def round_together(guests: list[Client], streams: list[Client], times: list[float]) -> None:
    async def do(player: int, path: str, **body: object) -> float:
        nonlocal updates
        start = time.perf_counter()
        guests[player].send(f"guest/{path}", body)
        received = [await stream.update() for stream in streams]
        seconds = time.perf_counter() - start
        await guests[player].reply()
        updates = [json.loads(update) for update in received[:PLAYERS]]
        return seconds

    updates: list[dict] = []
    for guest in guests:
        await guest.connect()  # The server closes one that has been idle.
    await do(0, "sit-out", sits_out=False)
    for player in range(PLAYERS):
        await do(player, "bet", turn=updates[0]["common"]["turn"], bet="1")
    while not (common := updates[0]["common"])["bets"]:
        player = next(n for n, update in enumerate(updates) if update["own"]["buttons"])
        action = move_for(common["now"]["scene"], updates[player]["own"]["buttons"])
        times.append(await do(player, "act", turn=common["turn"], action=action))
    for guest in guests:
        guest.writer.close()


async def measure(own_url: str, shared_url: str) -> None:
    guests, streams = [], []
    for number in range(PLAYERS + WATCHERS):
        guests.append(await Client(shared_url).connect())
        await guests[-1].ask("guest/join", {"code": shared_url[-10:], "name": f"Guest {number}"})
    for guest in guests:
        streams.append(stream := await Client(shared_url).connect())
        stream.cookie = guest.cookie
        await stream.ask("guest/me")
        stream.send("guest/events")
        await stream.head()
        await stream.update()
    alone: list[float] = []
    together: list[float] = []
    for _ in range(ROUNDS):
        await round_together(guests[:PLAYERS], streams, together)
        for _ in range(PLAYERS):
            await round_alone(own_url, alone)
    for name, times in (("One player's move", alone), ("A move, to the last of 27", together)):
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{name}: {1000 * median:.1f} ms, and 19 in 20 within {1000 * slow:.1f} ms")
    report("Medians", statistics.median(together) / statistics.median(alone), at_most=3)


def main() -> None:
    options = ["--rules", "casino", "--port", "0", "--no-browser"]
    with tempfile.TemporaryDirectory() as home, ExitStack() as servers:
        urls = []
        for command in (["gui"], ["host", "--host", "127.0.0.1"]):
            server = subprocess.Popen(
                [sys.executable, "-m", "upcard", *command, *options],
                env=os.environ | {"UPCARD_HOME": home},
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            )
            servers.enter_context(server)
            servers.callback(server.kill)
            urls.append(re.search(r"http\S+", server.stdout.readline())[0])
        asyncio.run(measure(*urls))


if __name__ == "__main__":
    main()
