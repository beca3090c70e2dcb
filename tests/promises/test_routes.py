"""Every `/api` route is asked with all its parameters, and most are also asked wrongly."""

import base64
import json
import re
import time

from tests.promises.client import connected
from tests.promises.recordings import code_words, shape_of, shown_in
from tests.support import DATA, ROOT

COUNTABLE = "classic 75%"  # Its indices are the quickest to compute.
PLAYER = json.dumps({"indices": "none", "spread": "0:5 2:20"})
BYTES = {"Content-Type": "application/octet-stream"}


def play(api):
    api.get("coach/verdict", 409, version=api.version)
    api.get("coach/hint", 409, version=api.version)
    api.move("buy-in", 400)
    api.move("deal", 400, bets=["lots"])
    api.move("coach/settings", mode="warn", count=None, quiz=False)
    api.get("coach/prepare")
    api.move("deal", bets=["10"])
    api.move("act", action="insure")
    for route in ("coach/hint", "coach/odds"):
        api.get(route, version=api.version)
    for action in ("split", "stand"):
        api.get("coach/warning", version=api.version, action=action)
    api.move("act", 409, action="insure")
    api.post("act", 409, version=api.version - 1, action="hit")
    api.post("act", 400, action="hit")
    api.move("sit", 409, rules="strip")
    api.ask("GET", "table", 403, headers={"Sec-Fetch-Site": "cross-site"})
    table = api.move("act", action="split")
    api.get("coach/verdict", version=api.version)
    api.stand_out(table)
    api.move("sit", 400, rules="9D")
    api.move("sit", rules="strip", seats=2, computers=1)
    api.stand_out(api.move("deal", bets=["10", "20"]))


def count_cards(api):
    api.move("sit", rules=COUNTABLE)
    api.get("coach/systems")
    api.move("coach/settings", 400, mode="off", count="no such count", quiz=False)
    api.move("coach/settings", mode="verdict", count="hi-lo", quiz=False)
    api.move("coach/quiz", 409, text="0")
    table = api.move("coach/settings", mode="hint", count="hi-lo", quiz=True)
    while not table["quiz_due"]:
        table = api.stand_out(api.move("deal"))
    api.move("coach/quiz", text="0")
    api.move("coach/settings", mode="off", count=None, quiz=False)


def look_back(api):
    api.get("history")
    api.get("history", up_to=1, only_mistakes=True)
    for moment in ("2000-01-01T00:00:00Z", "2999-01-01T00:00:00Z"):
        api.get("history/before", time=moment)
    api.get("history/round", number=1)
    api.get("history/round", 400, number=999)
    api.get("review")
    api.get("review", everything=True)
    records = b'{"rules": "6D S17", "cards": "T 7 2 T", "actions": "stand"}\nnot a round\n'
    api.ask("POST", "review/file", content=records, headers=BYTES)


def go_broke(api):
    api.move("sit", rules="casino")
    table = api.get("table")
    while not table["buy_in"]:
        chips = table["now"]["bankroll"].replace(",", "").partition(".")[0]
        table = api.stand_out(api.move("deal", bets=[chips]))
    api.move("buy-in")


def look_up(api):
    api.get("rules/choices")
    for route in ("rules", "rules/edge", "chart"):
        api.get(route, rules="strip")
        api.get(route, 400, rules="9D")
        api.get(route, 400)
    api.get("rules", rules="classic")
    for kind in ("csv", "svg", "html"):
        api.get("chart/file", rules="strip", kind=kind)
    api.get("chart/file", 400, rules="strip", kind="no such kind")
    api.get("odds", rules="2D ES", hand="8 8", up="A")
    unseen = api.get("odds", rules="strip", hand="8 3", up="6")
    assert api.get("odds", rules="strip", hand="8 3", up="6", seen="5 5") != unseen
    assert api.get("odds", rules="strip NDAS", hand="8 3", up="6", hands=2) != unseen
    api.get("odds", 400, rules="strip", hand="8 X", up="6")


def drill(api):
    for kind in ("all", "hard", "soft", "pairs", "running", "decks", "true"):
        api.post("drill/start", rules="strip", kind=kind)
    api.post("drill/start", rules=COUNTABLE, kind="index", count="hi-lo")
    api.post("drill/start", 400, rules="strip", kind="no such kind")
    for kind, text in (("hard", "stand"), ("running", "0")):
        question = api.post("drill/start", rules="strip", kind=kind)
        answer = {"drill": question["drill"], "asked": question["asked"], "text": text}
        api.post("drill/answer", **answer)
        api.post("drill/answer", 409, **answer)


def simulate(api):
    def finished():
        while (run := api.get("simulate"))["running"]:
            time.sleep(0.02)
        return run

    api.get("simulate")
    api.post("simulate/start", 400, rules="strip", rounds="many")
    api.post("simulate/start", rules="strip", rounds="1e11")
    api.post("simulate/start", 409, rules="strip", rounds="1000")
    api.post("simulate/stop")
    finished()
    chart = base64.b64encode((DATA / "charts" / "clean.csv").read_bytes()).decode()
    api.post(
        "simulate/start", rules="1D", rounds="2M", seed=1, chart=chart, count="hi-lo",
        spread="1-20", others=1, indices="none", bankroll="5000", rounds_per_hour="80", hours="10",
        risk="1%",
    )  # fmt: skip
    run = finished()
    for only in ("counts", "bankroll"):
        api.get("simulate/plot", name=run["name"], only=only)
    api.get("simulate/plot", 400, name="another", only="counts")

    # A run may end between any two requests, so only what is sure to be said is kept.
    api.replies["GET /api/simulate 200"][1:] = [run]
    for route in ("start", "stop"):
        replies = api.replies[f"POST /api/simulate/{route} 200"]
        replies[:] = [{"running": reply["running"]} for reply in replies]


def bet_by_the_count(api):
    api.move("sit", rules="1D", limits="5-500", side_bets=["21+3"])
    api.move("coach/settings", mode="verdict", count="hi-lo", quiz=False, player=PLAYER)
    api.get("bets/hint", version=api.version)
    for bets in ("5", "400"):
        api.get("bets/warning", version=api.version, bets=bets)
    table = api.move("deal", bets=["10"], side_stakes=[["5"]])
    api.get("bets/verdict", version=api.version)
    api.get("coach/side-bets")
    api.stand_out(table)
    api.move("bets/sit-out")


def study(api):
    api.get("rules", 400, rules="ENHC PEEK", editor=True)
    api.post("compare", tables=["1D CSM", "1D S17 CSM"], bet="25", rounds_per_hour="80")
    api.get("chart/plays", rules=COUNTABLE, count="hi-lo", player="{}")
    api.ask("POST", "player/indices", content=b"16 v 10: stand at 0 or more", headers=BYTES)
    chart = (DATA / "charts" / "clean.csv").read_bytes()
    content = base64.b64encode(chart).decode()
    api.post("edge/chart", rules="strip", files=[{"name": "mine.csv", "content": content}])
    api.post("edge/chart", rules="strip", text=chart.decode())
    api.get("side-bets")
    api.get("side-bets/odds", rules="strip", name="perfect-pairs", pays="30 10 5", seen="QH")
    api.get("drill/table", rules="classic", kind="true")
    question = api.post("drill/start", rules="strip", kind="hard")
    for drill in (question["drill"], "gone"):
        api.get("drill/question", drill=drill)
    api.get("trip/progressions")
    api.post(
        "trip", rules="strip", bankroll="200", bet="10", rounds="10", progression="martingale",
        limits="10-500", stop_win="100", stop_loss="100", chart=content, seed=1,
    )  # fmt: skip


def back_up(api):
    records = b'{"rules": "6D S17", "cards": "T 7 2 T", "actions": "stand"}'
    api.ask("POST", "backup/import", content=records, headers=BYTES)
    api.get("backup")
    api.get("backup/export")
    api.get("backup/export", csv=True)
    api.get("backup/file")
    backup = api.http.get("/api/backup/file").content
    for route in ("backup/import", "backup/restore"):
        api.ask("POST", route, content=backup, headers=BYTES)


JOURNEYS = (
    play, count_cards, look_back, go_broke, look_up, drill, simulate, bet_by_the_count, study,
)  # fmt: skip


def test_routes(release):
    with connected("casino", seed=7, cards="8S AH 8D 9C 3C 9H") as api:
        for journey in JOURNEYS:
            journey(api)
    replies = api.replies
    with connected("casino") as api:  # A seeded game is practice, which has no backups.
        api.replies = replies
        back_up(api)
    page = (ROOT / "docs" / "routes.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"^\| `(\w+ /api/\S+)`", page, re.M))
    found = {name: shape_of(*api.replies[name]) for name in sorted(api.replies)}
    if release.is_new:
        assert {name.rpartition(" ")[0] for name in found} == listed
    words = code_words("routes.md") | {"text/csv", "text/html", "image/svg+xml"}
    release.check("routes", found, {name: shown_in(shape, words) for name, shape in found.items()})
