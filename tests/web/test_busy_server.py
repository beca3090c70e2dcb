"""Analysis never holds up the table, and work that nobody waits for is dropped."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from tests.web.support import serving
from upcard.routes.requests import ENDPOINTS, Endpoint

PATIENCE = 60  # Seconds after which a test has failed, not a speed.


@pytest.fixture
def route(monkeypatch):
    def enter(function):
        monkeypatch.setitem(ENDPOINTS, "work", {"GET": Endpoint("GET", function)})

    return enter


def get(address, path):
    return httpx.get(f"{address.url}api/{path}", trust_env=False, timeout=PATIENCE)


def send(address, line, *headers):
    """A request whose answer is not waited for."""
    connection = socket.create_connection(("127.0.0.1", address.port))
    lines = [f"{line} HTTP/1.1", f"Host: 127.0.0.1:{address.port}", *headers, "", ""]
    connection.sendall("\r\n".join(lines).encode())
    return connection


def test_a_move_is_answered_while_analysis_waits_and_what_is_abandoned_never_begins(route):
    begun, go_on = [], threading.Event()

    @route
    def work(number: int):
        begun.append(number)
        go_on.wait(2 * PATIENCE)

    with serving("classic", seed=1) as (_, address):
        try:
            with ExitStack() as pages:
                for number in range(45):
                    pages.enter_context(send(address, f"GET /api/work?number={number}"))
                assert get(address, "table").status_code == 200
            assert get(address, "table").status_code == 200  # By now it has seen them go.
        finally:
            go_on.set()
        get(address, "work?number=99")
    assert 99 in begun and len(begun) <= 3


def endless(begun, ended):
    def work():
        try:
            while True:
                begun.set()
                yield 0.0
        finally:
            ended.set()

    return work


def test_long_work_ends_when_its_page_has_gone(route):
    begun, ended = threading.Event(), threading.Event()
    route(endless(begun, ended))
    with serving() as (_, address):
        with send(address, "GET /api/work"):
            assert begun.wait(PATIENCE)
        assert ended.wait(PATIENCE)


def test_requests_that_are_alike_do_the_work_once(route):
    kept, begun = [], []

    @route
    def work():
        if not kept:
            begun.append(1)
            for _ in range(20):
                yield time.sleep(0.01)
            kept.append("done")
        return kept

    with serving() as (_, address), ThreadPoolExecutor(4) as pages:
        answers = list(pages.map(lambda _: get(address, "work").json(), range(4)))
    assert (answers, begun) == ([["done"]] * 4, [1])


def test_a_busy_server_stops_without_a_traceback(route, capfd):
    begun = threading.Event()
    route(endless(begun, threading.Event()))
    upload = ("POST /api/review/file", "Content-Length: 99")
    with ExitStack() as pages, serving() as (_, address):
        send(address, *upload).close()
        pages.enter_context(send(address, *upload))
        waiting = pages.enter_context(send(address, "GET /api/work")).makefile("rb")
        assert begun.wait(PATIENCE)
    assert b"503" in waiting.readline()
    waiting.close()
    assert capfd.readouterr().err == ""
