"""A data folder that a release left in mid-split opens whole, and plays on."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

from tests.promises.client import connected, offers

TABLE = "downtown"
TABLE_KEYS = ("rules", "seats", "computers", "limits", "side_bets")
PLAYER = {"indices": "16 v 10: stand at 1 or more", "rounding": "truncate", "spread": "5-40"}


def use_upcard(upcard):
    """Play at two tables, count, make side bets, drill and review, and leave with a pair split."""
    with connected("classic") as api:
        for _ in range(3):
            api.stand_out(api.move("deal"))
        side_bets = ["21+3", "perfect-pairs:30/10/5"]
        api.move("sit", rules=TABLE, seats=1, computers=1, limits="5-200", side_bets=side_bets)
        player = json.dumps(PLAYER)
        api.move("coach/settings", mode="verdict", count="hi-lo", quiz=False, player=player)
        api.get("coach/prepare")
        for _ in range(5):
            api.stand_out(api.move("deal", bets=["5"], side_stakes=[["1"], ["2"]]))
        api.move("bets/sit-out")
        question = api.post("drill/start", rules=TABLE, kind="hard")
        for _ in range(4):
            asked = {key: question[key] for key in ("drill", "asked")}
            question = api.post("drill/answer", **asked, text="stand")
        upcard("review", "--all")  # The rounds that follow are not in its summary.
        while True:
            table = api.move("deal", bets=["6"], side_stakes=[["0"], ["1"]])
            shoe = table["now"]["shoe"]
            # Far from the cut card, since what follows a shuffle cannot be foretold.
            if "split" in offers(table) and shoe["discards"] and shoe["left"] > 75:
                table = api.move("act", action="split")
                if not table["over"]:
                    return
            api.stand_out(table)


def keep(home, kept):
    shutil.copytree(home, kept, ignore=shutil.ignore_patterns("upcard.sqlite3*"))
    with closing(sqlite3.connect(home / "upcard.sqlite3")) as database:
        lines = list(database.iterdump())
        for name in ("application_id", "user_version"):
            lines.append(f"PRAGMA {name} = {database.execute(f'PRAGMA {name}').fetchone()[0]};")
    (kept / "upcard.sql").write_text("\n".join(lines) + "\n", encoding="utf-8")
    shutil.rmtree(home)


def restore(kept, home):
    shutil.copytree(kept, home, ignore=shutil.ignore_patterns("upcard.sql"))
    with closing(sqlite3.connect(home / "upcard.sqlite3")) as database:
        database.executescript((kept / "upcard.sql").read_text(encoding="utf-8"))


def state_of(table):
    now = table["now"]
    return {
        "cards": " ".join(re.findall(r'"code": "(\w+)"', json.dumps(now["scene"], sort_keys=True))),
        "offers": offers(table),
        "table": {key: table["table"][key] for key in TABLE_KEYS},
        **{key: now[key] for key in ("bankroll", "count", "shoe")},
        **{key: table[key] for key in ("over", "bets", "winnings", "bought", "tally", "coach")},
    }


def migrated(record):
    """Format 2 spells out what format 1 meant by saying nothing."""
    meant = {"indices": "all", "deck_estimate": "exact", "rounding": "floor"}
    if record["format"] > 1:
        return record
    player = (meant if record["count"] else {}) | record.get("player", {})
    return record | {"format": 2, "player": player}


def test_a_saved_folder(release, home, upcard):
    kept = release.folder / "saved"
    if release.is_new and not kept.exists():
        use_upcard(upcard)
        keep(home, kept)
    restore(kept, home)

    rounds = [json.loads(line) for line in upcard("export").splitlines()]
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((kept / "upcard.sql").read_text(encoding="utf-8"))
        stored = [json.loads(line) for (line,) in database.execute("SELECT record FROM rounds")]
    stored = [migrated(record) for record in stored]
    assert [now | was for was, now in zip(stored, rounds, strict=True)] == rounds
    assert all(was.keys() <= now.keys() for was, now in zip(stored, rounds, strict=True))

    found = {"review": json.loads(upcard("review", "--all", "--json"))}
    counter = ("--count", "hi-lo", "--indices", "all", "--deck-estimate", "exact")
    indices = json.loads(upcard("chart", "--rules", TABLE, *counter, "--json"))
    found["indices"] = {"insurance": indices["insurance_index"], "first": indices["plays"][:3]}
    with connected() as api:
        table = api.get("table")
        found["opened"] = state_of(table)
        found["history"] = [listed["number"] for listed in api.get("history")["rounds"]]
        found["drill"] = api.post("drill/start", rules=TABLE, kind="hard")["score"]
        found["played out"] = state_of(api.stand_out(table))
    with connected() as api:
        found["next round"] = state_of(api.stand_out(api.move("deal", bets=["8"])))
        found["tally at classic"] = api.move("sit", rules="classic")["tally"]
    assert len(upcard("export").splitlines()) == len(rounds) + 2
    release.check("saved", found)
