"""The server, asked directly: its guards, its secrets, and many requests at once."""

import json
import os
import random
import signal
import socket
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest

from tests.app.test_saving import check_books
from tests.support import UPCARD, run
from tests.web.support import serving
from upcard.errors import RulesError
from upcard.web import BlackjackGUI, address
from upcard.web.pages import VIEWS


@contextmanager
def client(rules=None, **options):
    with serving(rules, **options) as (session, at), httpx.Client(trust_env=False) as http:
        http.base_url, http.timeout = f"http://{at.host}:{at.port}", 60
        http.session, http.address = session, at
        yield http


def move(http, path, **body):
    return http.post(f"/api/{path}", json={"version": http.session.version} | body)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.invalid"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
    ids=str,
)
def test_foreign_requests_are_refused(headers):
    with client(seed=1) as http:
        assert http.post("/api/deal", json={"version": 0}, headers=headers).status_code == 403
        assert http.session.version == 0
        assert move(http, "deal").status_code == 200


def test_oversized_requests_are_refused():
    with client(seed=1) as http:
        assert move(http, "deal", bets=["1" * 70_000]).status_code == 413
        chunks = iter([b" " * 40_000] * 2)
        as_json = {"Content-Type": "application/json"}
        assert http.post("/api/deal", content=chunks, headers=as_json).status_code == 413
        assert http.get("/api/rules", params={"rules": "x" * 40_000}).status_code == 414


def test_a_long_list_of_indices_fits_in_an_address():
    hands = [f"hard {total}" for total in range(12, 18)] + [f"soft {n}" for n in range(13, 20)]
    hands += [f"pair {rank}" for rank in range(2, 11)]
    plays = [f"{hand} v {up}: stand at +10, else hit" for hand in hands for up in range(2, 11)]
    player = json.dumps({"indices": "; ".join(plays)})
    asked = {"rules": "classic 75%", "count": "hi-lo", "player": player, "kind": "csv"}
    with client(seed=1) as http:
        reply = http.get("/api/chart/file", params=asked)
        assert reply.status_code == 200, reply.text


def test_every_page_has_a_strict_policy():
    with client(seed=1) as http:
        for page in ("", *VIEWS):
            policy = http.get(f"/{page}").raise_for_status().headers["Content-Security-Policy"]
            assert "default-src 'none'" in policy and "unsafe" not in policy
        assert http.get("/frame").status_code == 404


def test_a_named_host_needs_the_token():
    with client(host="127.0.0.1", seed=1) as http:
        assert len(http.address.token) >= 32
        for path in ("/", "/api/table", "/cards/AS.svg", "/?token=guess", "/?token=é"):
            assert http.get(path).status_code == 403
        assert "HttpOnly" in http.get(http.address.url).headers["Set-Cookie"]
        (cookie,) = http.cookies.jar
        assert cookie.expires > time.time() + 365 * 24 * 3600  # It outlives the browser's session.
        assert http.get("/api/table").status_code == 200


def test_listening_everywhere_answers_only_to_the_machines_own_addresses(monkeypatch):
    monkeypatch.setattr(address, "_own_addresses", lambda: ["127.0.0.1", "127.0.0.7"])
    at = address.Address("127.0.0.1", 8000, "token", everywhere=True)
    assert at.answers_to("127.0.0.7:8000")
    assert not at.answers_to("127.0.0.8:8000") and not at.answers_to("elsewhere.invalid:8000")


def test_no_reply_depends_on_the_hole_card():
    replies = []
    for hole in ("2D", "9D", "KD"):
        with client("6D S17", cards=f"5S TH 6C {hole} 3S") as http:
            move(http, "coach/settings", mode="warn", count="hi-lo", quiz=False)
            said = [move(http, "deal"), http.get("/api/table"), move(http, "act", action="hit")]
            asked = {"version": http.session.version, "action": "stand"}
            for path in ("hint", "odds", "warning", "verdict"):
                said.append(http.get(f"/api/coach/{path}", params=asked))
            said += [http.get("/api/history"), http.get("/api/review")]
            replies.append([reply.raise_for_status().text for reply in said])
    assert replies[0] == replies[1] == replies[2]


def test_a_repeated_request_is_one_move():
    with client("casino", cards="2 9 3 9 2 2") as http:
        for path, body in (("deal", {}), ("act", {"action": "hit"})):
            body = body | {"version": http.session.version}
            codes = [http.post(f"/api/{path}", json=body).status_code for _ in range(2)]
            assert codes == [200, 409]
        assert (len(http.session.table.view.hand), http.session.table.bankroll) == (3, 990)


JUNK = [None, -1, 2**70, 1.5, "", "NaN", "9" * 5000, "\ud800", [], [[]], {}, True, "<b>", ["x"] * 9]
FIELDS = ["version", "bets", "action", "rules", "seats", "mode", "count", "text", "kind", "rounds"]
POSTS = ["deal", "act", "sit", "buy-in", "coach/settings", "coach/quiz", "drill/start"]
POSTS += ["drill/answer", "simulate/start", "simulate/stop", "review/file"]
GETS = ["coach/hint", "coach/odds", "coach/warning", "coach/verdict", "history", "history/round"]
GETS += ["rules", "odds", "chart/plays", "chart/file", "simulate/plot", "review"]
QUERY = ["version", "action", "up_to", "number", "rules", "hand", "up", "seen", "hands", "count"]


def test_thousands_of_quick_late_and_malformed_requests_lose_no_chip():
    def tab(seed):
        rng, codes, version = random.Random(seed), Counter(), 0
        for _ in range(500):
            dice = rng.random()
            if dice < 0.6:
                path = rng.choice(["deal", "act", "act"])
                body = {"bets": ["1"]} if path == "deal" else {"action": rng.choice(actions)}
                reply = http.post(f"/api/{path}", json=body | {"version": version})
            elif dice < 0.8:
                reply = http.get("/api/table")
            elif dice < 0.9:
                body = {field: rng.choice(JUNK) for field in rng.sample(FIELDS, rng.randint(0, 2))}
                text = json.dumps({"version": version} | body)[: rng.choice([None, None, 9])]
                as_json = {"Content-Type": "application/json"}
                reply = http.post(f"/api/{rng.choice(POSTS)}", content=text, headers=as_json)
            else:
                words = ["", "-1", "9" * 30, "1", "A 6", "T", "strip", "hit", version]
                query = {name: rng.choice(words) for name in QUERY}
                reply = http.get(f"/api/{rng.choice(GETS)}", params=query)
            codes[reply.status_code] += 1
            version = reply.json().get("version", version) if reply.text[0] == "{" else version
        return codes

    actions = ["hit", "stand", "stand", "double", "split", "surrender", "insure", "decline"]
    with client("strip") as http, ThreadPoolExecutor(4) as tabs:
        codes = sum(tabs.map(tab, range(4)), Counter())
        assert set(codes) == {200, 400, 409}
        assert http.session.database.last_round()[0] > 10
        check_books(http.session)


def test_the_command_prints_its_address_and_stops_on_ctrl_c(home):
    command = [*UPCARD, "--no-browser", "--rules", "simple", "--seed", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            url = process.stdout.readline().split()[-1].decode()
            state = httpx.get(url + "api/table", trust_env=False, timeout=60).json()
        finally:
            process.send_signal(signal.SIGINT)
        assert (url[:17], state["table"]["title"]) == ("http://127.0.0.1:", "Simple")
        assert b"Traceback" not in process.communicate(timeout=30)[1]
    assert process.returncode == 0 and not home.exists()


def test_the_bare_command_opens_the_browser_at_the_simple_game():
    # The "browser" prints the address that it is given.
    env = os.environ | {"BROWSER": "echo opened %s"}
    with subprocess.Popen(UPCARD, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert process.stdout.readline() == f"opened {url}\n"
            state = httpx.get(url + "api/table", trust_env=False, timeout=60).json()
        finally:
            process.send_signal(signal.SIGINT)
    assert (process.returncode, state["table"]["title"]) == (0, "Classic")


def test_a_pair_of_aces_keeps_its_capital():
    with serving() as (_, address):
        chart = httpx.get(address.url + "api/chart?rules=casino", trust_env=False, timeout=60)
    assert chart.json()["rows"]["pair A"][0]["name"] == "Pair A against a 2"


def test_a_port_in_use_is_refused_and_changes_nothing(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("gui", "--no-browser", "--rules", "strip", "--port", taken.getsockname()[1])
    assert (done.returncode, done.stdout) == (2, "")
    assert "is in use" in done.stderr and not home.exists()


def test_bad_rules_are_refused_before_any_server_starts():
    with pytest.raises(RulesError):
        BlackjackGUI("clasic")
