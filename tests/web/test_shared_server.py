"""Who may do what at a shared table, its limits, and `upcard host`. All is on loopback."""

import json
import re
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice

import pytest

from tests.support import UPCARD, database_path, run, saved_session
from tests.web.friends import TWO_HANDS, Phone, hosted
from upcard.errors import ServerError, StorageError
from upcard.routes.requests import ENDPOINTS, MODULES, endpoints_at
from upcard.routes.shared_table import FOR_GUESTS, FOR_THE_HOST
from upcard.web import shared_app
from upcard.web.hosting import FILE, Hosting


def test_the_address_to_join_lets_one_join_and_nothing_else():
    with hosted() as (url, _):
        stranger = Phone(url)
        assert stranger.page.status_code == 200 and not stranger.cookies
        for method, path in [*FOR_GUESTS, *FOR_THE_HOST, ("GET", "events"), ("GET", "host/events")]:
            asked = stranger.request(method, path, params={"token": stranger.code})
            assert asked.status_code == 403, path
        assert stranger.do("join", code="guess", name="Eve").status_code == 403
        for other in (url[:-1], url.rpartition("/")[0] + "/host", url + "x"):
            page = stranger.get(other)
            assert page.status_code == 403 and stranger.code not in page.text


def test_a_guest_has_none_of_the_hosts_requests_and_none_of_the_apps():
    with hosted() as (url, display):
        ann, host = Phone(url).join("Ann"), Phone(display)
        assert "token" not in str(host.page.url)
        for method, path in [*FOR_THE_HOST, ("GET", "host/events"), ("GET", "host/ways")]:
            assert ann.request(method, path).status_code == 403, path
        for name in MODULES:
            endpoints_at(name)
        apps = {(method, path) for path in ENDPOINTS for method in ENDPOINTS[path]}
        assert ("POST", "backup/restore") in apps
        for method, path in apps:
            assert ann.request(method, f"/{path}").status_code == 404, path
        assert host.do("bet", turn=1, bet="10").status_code == 403
        assert (
            ann.post("sit-out", json={}, headers={"Origin": "http://other.test"}).status_code == 403
        )
        keys = [*ann.cookies.values(), *host.cookies.values()]
        assert not any(key in json.dumps([ann.look(), host.look("host/events")]) for key in keys)


def test_a_guest_acts_only_for_their_own_seat_and_takes_only_their_own_rounds(tmp_path):
    with hosted(cards=TWO_HANDS) as (url, _):
        ann, bob = Phone(url).join("Ann"), Phone(url).join("Bob")
        ann.move("bet", bet="$20")
        bob.move("bet", bet="10")
        turn = bob.look()["common"]["turn"]
        assert bob.do("act", turn=turn, action="hit").json() == {"error": "It is not your turn."}
        assert bob.do("act", turn=turn, action="hit", seat=0).status_code == 400
        bob.do("coach/settings", mode="hint")
        assert bob.get("coach/hint", params={"turn": turn}).status_code == 409
        ann.move("act", action="stand")
        bob.move("act", action="stand")
        (tmp_path / "bob.jsonl").write_bytes(bob.get("records").content)
    assert "You win, 19 to 17 (+10)" in run("replay", tmp_path / "bob.jsonl").stdout
    assert "Added 1 round" in run("import", tmp_path / "bob.jsonl").stdout


@pytest.mark.parametrize(
    "rules, upcard, holes",
    [("casino", "AH", ("5C", "9S")), ("6D NOPEEK", "QH", ("AC", "2S"))],
)
def test_nothing_that_a_screen_gets_depends_on_the_hole_card(rules, upcard, holes, monkeypatch):
    monkeypatch.setattr("upcard.web.hosting.time", type("Still", (), {"time": lambda: 1.8e9}))

    def all_that_is_told(hole):
        cards = f"QH 9D {upcard} QH 2D {hole} 2C"
        with hosted(rules, cards=cards, side_bets=["lucky-ladies"]) as (url, display):
            ann, bob, host = Phone(url).join("Ann"), Phone(url).join("Bob"), Phone(display)
            streams = [ann.events(), bob.events(), host.events("host/events")]
            replies = [it.do("coach/settings", mode="warn") for it in (ann, bob)]
            replies += [it.move("bet", bet="10", side_stakes=["5"]) for it in (ann, bob)]
            moves = [(ann, "insure"), (bob, "decline")] * (upcard == "AH")
            for phone, action in [*moves, (ann, "stand"), (bob, "hit")]:
                turn = phone.look()["common"]["turn"]
                replies += [
                    phone.get("coach/hint", params={"turn": turn}),
                    phone.get("coach/warning", params={"turn": turn, "action": action}),
                    phone.get("records"),
                    phone.do("act", turn=turn, action="surrender"),
                    phone.move("act", action=action),
                    phone.get("coach/verdict").raise_for_status(),
                ]
            events = [list(islice(stream, 7 + len(moves))) for stream in streams]
            assert json.loads(events[0][-1][1])["common"]["now"]["scene"]["dealer"][
                "hole_card_down"
            ]
            return events, [(reply.status_code, reply.content) for reply in replies]

    assert all_that_is_told(holes[0]) == all_that_is_told(holes[1])


def test_requests_at_the_same_instant_are_each_booked_once():
    with (
        hosted(cards="2S 2H 2D 2C 7H 3S 3H 3D 3C TC 4S") as (url, _),
        ThreadPoolExecutor(8) as pool,
    ):
        phones = list(pool.map(lambda _: Phone(url).join("Sam"), range(4)))
        turn = phones[0].look()["common"]["turn"]
        bets = pool.map(lambda it: it.do("bet", turn=turn, bet="10").status_code, phones)
        assert list(bets) == [200] * 4
        hits = pool.map(
            lambda it: it.do("act", turn=turn + 1, action="hit").status_code, phones * 2
        )
        assert sorted(hits) == [200] + [409] * 7
        seats = phones[0].look()["common"]["now"]["scene"]["seats"]
        assert [seat["name"] for seat in seats] == ["Sam", "Sam 2", "Sam 3", "Sam 4"]
        assert [len(seat["hands"][0]["hand"]) for seat in seats] == [3, 2, 2, 2]


def test_the_wait_runs_out_by_itself(monkeypatch):
    monkeypatch.setattr("upcard.room.shared_table.WAITS", (0, 600))
    monkeypatch.setattr("upcard.room.shared_table._TO_SHOW_A_FRAME", 0)
    with hosted(cards="TS 7H 9D TC") as (url, display):
        ann = Phone(url).join("Ann")
        Phone(display).do("host/wait", seconds=0).raise_for_status()
        events = ann.events()
        ann.move("bet", bet="10")
        own = json.loads(list(islice(events, 3))[-1][1])["own"]
        assert (own["sits_out"], own["standing"]) == (True, "1,010 chips")


def test_past_each_limit_there_is_a_clear_refusal(monkeypatch):
    monkeypatch.setattr(shared_app, "RATE_SECONDS", 1000)
    with hosted() as (url, display):
        ann, bob = Phone(url).join("Ann"), Phone(url).join("Bob")
        for name, why in (("x" * 17, "at most 16"), (" \u200b", "Type your name")):
            assert why in Phone(url).do("join", code=ann.code, name=name).json()["error"]
        assert "4,096 bytes" in ann.do("bet", turn=1, bet="1" * 5000).json()["error"]
        assert ann.post("bet", content=b"\xff{").status_code == 400

        streams = [ann.events() for _ in range(shared_app.MAX_SCREENS + 1)]
        assert "3 other screens" in list(streams[0])[-1][1]
        Phone(display).do("host/remove", number=ann.look()["own"]["number"])
        assert list(streams[-1])[-1][0] == "end" and ann.get("events").status_code == 403

        replies = [ann.get("me") for _ in range(shared_app.MAX_REQUESTS)]
        assert replies[-1].status_code == 429 and "over 300 requests" in replies[-1].text
        assert bob.get("me").status_code == 200
        monkeypatch.setattr(shared_app, "MAX_CONNECTIONS", 1)
        assert "its most connections" in bob.get("me").json()["error"]


def test_it_listens_on_the_local_network_unless_told_otherwise(monkeypatch):
    asked, create_server = [], socket.create_server

    def on_loopback(address, **options):
        asked.append(address)
        return create_server(("127.0.0.1", 0), **options)

    monkeypatch.setattr(socket, "create_server", on_loopback)
    with closing(Hosting(None)) as hosting:
        hosting.open(lambda last: last)
    assert asked == [("0.0.0.0", 21022)]


def test_a_table_that_is_open_or_damaged_is_refused_and_left_as_it_is(home):
    with hosted(folder=home) as (url, _), pytest.raises(ServerError, match="Another Upcard"):
        hosted(folder=home).__enter__()
    assert (home / FILE).stat().st_mode & 0o077 == 0
    (home / FILE).write_text("not a database")
    with pytest.raises(StorageError, match="--afresh"):
        hosted(folder=home).__enter__()
    assert (home / FILE).read_text() == "not a database"
    with closing(Hosting(home, "127.0.0.1", 0)) as hosting:
        assert hosting.open(lambda last: last, afresh=True).ways[0].url[-10:] != url[-10:]


def test_the_command_prints_the_address_to_join_first_and_leaves_the_hosts_game_alone():
    with closing(saved_session("classic")) as session:
        session.deal()
    before = database_path().read_bytes()
    options = "--host 127.0.0.1 --port 0 --no-browser --limits 5-50 --bankroll 200 --computers 2"
    with subprocess.Popen([*UPCARD, "host", *options.split()], stdout=subprocess.PIPE) as program:
        try:
            url, display = (re.search(rb"http\S+", program.stdout.readline())[0] for _ in "12")
            ann = Phone(url.decode()).join("Ann")
            common, own = ann.look().values()
            assert (own["standing"], common["table"]["maximum"]) == ("200 chips", 50)
            assert len(common["bets"]["seats"]) == 3
            ann.move("bet", bet="5")
            assert Phone(display.decode()).look("host/events")["own"] is None
        finally:
            program.kill()
    assert database_path().read_bytes() == before
