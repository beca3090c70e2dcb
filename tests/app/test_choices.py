"""What a person has chosen is in the store: for every page, program and backup."""

import json
from base64 import b64encode
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.app.test_requests import ask
from tests.app.test_saving import change
from tests.support import DATA, run, saved_session
from upcard.errors import StorageError, UpcardError
from upcard.files import MAX_CHART_BYTES
from upcard.game.rules import Rules
from upcard.player.player import Player
from upcard.reading.charts.reader import read_chart
from upcard.reading.players import player_as_json, player_from_json, read_player
from upcard.reading.tables import read_table, table_as_json, table_from_json
from upcard.room.session import Session
from upcard.routes.app_state import AppState
from upcard.routes.requests import endpoints_at
from upcard.steps import finish
from upcard.table import Table
from upcard.uses.backups import back_up, restore

CHART_FILE = DATA / "charts" / "clean.csv"
CHART = {
    "files": [{"name": "mine.csv", "content": b64encode(CHART_FILE.read_bytes()).decode()}],
    "text": "",
}
LOCAL = {"rules": "2D H17 60% $100-$300", "side_bets": ["perfect-pairs:30/10/5"], "name": "Local"}
ANYTHING = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)


@pytest.fixture
def app():
    with closing(saved_session()) as session:
        yield AppState(session, launch=None)


def post(app, path="", status=200, **fields):
    found, reply = ask(app, "POST", f"choices/{path}".rstrip("/"), **fields)
    assert found == status, reply
    return reply


def look(app):
    return ask(app, "GET", "choices")[1]


def move(app, path, **fields):
    status, reply = ask(app, "POST", path, version=app.seated.version, **fields)
    assert status == 200, reply
    return reply


def from_browser(app, kept):
    route = endpoints_at("choices/from-browser")["POST"]
    return json.loads(finish(route.answer(app, {}, json.dumps(kept).encode())).content)


def test_a_whole_player_and_table_come_back_from_json():
    player = read_player(
        "zen", indices="7", deck_estimate="full", rounding="round", spread="5-40", enter=0,
        leave=-2, bankroll="2,500.50", chart=read_chart(CHART_FILE),
    )  # fmt: skip
    table = read_table(**LOCAL, others=0, rounds_per_hour=80)
    for each in (player, Player(), read_player("ko", start=3)):
        assert player_from_json(json.loads(json.dumps(player_as_json(each)))) == each
    assert table_from_json(json.loads(json.dumps(table_as_json(table)))) == table


@given(st.data(), ANYTHING | st.lists(ANYTHING, max_size=2))
def test_any_value_in_a_form_is_read_or_refused(data, value):
    forms = [
        (player_from_json, player_as_json(read_player("hi-lo"))),
        (table_from_json, table_as_json(Table())),
    ]
    read, form = data.draw(st.sampled_from(forms))
    try:
        assert isinstance(
            read(form | {data.draw(st.sampled_from(list(form))): value}), Player | Table
        )
    except UpcardError as error:
        assert str(error)


def test_a_house_game_is_studied_only_when_it_is_chosen(app):
    assert (app.seated.rules, look(app)["felt"]["title"]) == (Rules.parse("classic"), "Casino")
    move(app, "sit", rules="strip")
    move(app, "sit", rules="classic")
    assert look(app)["felt"]["title"] == "Strip"
    assert post(app, table={"rules": "classic"})["felt"]["title"] == "Classic"


def test_choices_are_the_same_in_another_program_and_after_a_restart(app):
    with closing(saved_session("strip")) as other:
        chosen = post(app, table=LOCAL, player={"count": "zen", "enter": 1}, chart=CHART)
        other.refresh()
        assert other.rules == Rules.parse("strip")
        assert other.player == read_player("zen", enter=1, chart=read_chart(CHART_FILE))
    assert (chosen["table"]["limits"], chosen["chart"]) == ("100-300", CHART)
    with closing(saved_session()) as again:
        assert look(AppState(again, launch=None)) == chosen


def test_only_the_parts_that_are_given_change_and_a_refusal_changes_none(app):
    post(app, player={"count": "hi-lo", "spread": "10-80", "bankroll": 5000}, chart=CHART)
    before = post(app, player={"rounding": "round"})
    assert (before["player"]["spread"], before["chart"]) == ("10-80", CHART)
    post(app, status=400, table=LOCAL, player={"spread": "lots"})
    post(app, status=400, table=LOCAL, chart={"text": "a shopping list"})
    post(app, status=400, table={"rules": "classic", "limits": "5-50"})
    assert post(app, table=before["table"], player=before["player"]) == before

    after = post(app, player={"count": "ko"})
    assert [after["player"][key] for key in ("spread", "bankroll")] == [None, 5000]
    assert after["chart"] == CHART and post(app, chart=None)["player"]["chart"] is None


def test_the_coach_s_settings_leave_the_chart_as_given_and_what_they_do_not_name(app):
    move(app, "sit", rules="strip")
    post(app, player={"count": "hi-lo", "leave": -1, "bankroll": 900}, chart=CHART)
    shown = json.loads(ask(app, "GET", "table")[1]["coach"]["player"])
    player = {"chart": shown["chart"], "spread": "5-40"}
    move(app, "coach/settings", mode="hint", count="hi-lo", quiz=False, player=player)
    chosen = look(app)
    assert [chosen["player"][key] for key in ("spread", "leave", "bankroll")] == ["5-40", -1, 900]
    assert chosen["chart"] == CHART


def test_a_chart_that_came_already_read_is_shown_as_text(app):
    own = Player(chart=read_chart(CHART_FILE))
    app.seated.choose(app.seated.choices.with_player(own, app.seated.rules))
    shown = look(app)
    assert post(app, chart=shown["chart"])["player"] == shown["player"]


def test_a_chart_that_does_not_fit_a_table_is_named_and_stops_no_game(app):
    rows = CHART_FILE.read_text(encoding="utf-8").splitlines()
    text = "\n".join(row for row in rows if not row.startswith("pair"))
    post(app, table={"rules": "6D NSP"}, chart={"text": text})
    assert "Your own chart is not used at Strip" in move(app, "sit", rules="strip")["notice"]
    assert move(app, "deal")["frames"] and look(app)["chart"]["text"] == text


def test_named_tables_are_kept_renamed_and_removed(app):
    post(app, "keep-table", table={"rules": "strip", "name": "Holiday"})
    local = post(app, "keep-table", table=LOCAL)["tables"][1]
    post(app, "keep-table", 400, table={"rules": "strip", "name": "  "})
    felt = move(app, "sit", table=local)["table"]
    assert (felt["limits"], felt["side_bets"][0]["pays"]) == ("100-300", "30/10/5")
    post(app, "rename-table", 400, name="Local", new_name="holiday")
    assert post(app, "rename-table", name=" local", new_name="Home")["table"]["name"] == "Home"
    chosen = post(app, "keep-table", table=local | {"name": "HOME", "limits": "50-300"})
    assert (len(chosen["tables"]), chosen["table"]["limits"]) == (2, "50-300")
    post(app, "remove-table", 400, name="Local")
    chosen = post(app, "remove-table", name="home")
    assert [it["name"] for it in (chosen["table"], *chosen["tables"])] == ["", "Holiday"]


def test_a_backup_holds_the_choices_and_a_restore_replaces_them(app):
    move(app, "deal")
    plain, first = back_up(app.store).content, look(app)
    post(app, "keep-table", table=LOCAL)
    chosen = post(app, table=LOCAL, player={"count": "ko"}, chart=CHART)
    full = back_up(app.store).content
    for backup, expected in ((plain, first), (full, chosen)):
        restore(app.store, backup)
        assert look(app) == expected


def test_damaged_choices_are_named_and_left(app):
    post(app, table=LOCAL)
    change("UPDATE kept SET value = '{}' WHERE name = 'choices'")(app.store.database.path)
    with pytest.raises(StorageError, match="tables and settings cannot be read"):
        saved_session()


def test_a_table_s_own_text_sets_its_limits(app):
    assert Session("2D H17 $25-$500").table.seating.limits == (25, 500)
    assert move(app, "sit", rules="2D H17 $25-$500", limits="")["table"]["limits"] == "25-500"
    with pytest.raises(UpcardError, match="given twice"):
        Session("2D H17 $25-$500", limits="5-50")


OLD = {
    "rules": "2D S17",
    "count": "zen",
    "player": '{"rounding": "round", "spread": "lots"}',
    "chart": CHART | {"given": 1},
    "game": {"rules": "classic", "count": None, "player": ""},
}


def test_what_a_browser_kept_is_taken_over_with_its_old_meaning(app):
    chosen = from_browser(app, OLD)
    meant = read_player("zen", indices="all", deck_estimate="exact", rounding="round")
    assert app.seated.choices.player == meant and chosen["chart"] == CHART
    assert app.seated.choices.table == replace(read_table("2D S17"), name="My casino")
    assert from_browser(app, OLD) == chosen


def test_a_second_browser_undoes_no_choice(app):
    text = CHART_FILE.read_text(encoding="utf-8")
    before = post(app, table=LOCAL, player={"count": "ko"}, chart={"text": text})
    after = from_browser(app, OLD)
    assert [it["name"] for it in after["tables"]] == ["My casino"]
    assert after | {"tables": [], "felts": []} == before


def test_a_choice_does_not_undo_what_another_program_chose_meanwhile(app):
    with closing(saved_session()) as other:
        post(app, "keep-table", table=LOCAL)
        other.choose(replace(other.choices, player=read_player("zen")))
    chosen = look(app)
    assert chosen["player"]["count"] == "zen" and [it["name"] for it in chosen["tables"]] == [
        "Local"
    ]


@pytest.mark.parametrize(
    "path", ["choices", "edge/chart", "edge", "trip", "compare", "simulate/start"]
)
def test_every_request_that_takes_a_chart_has_room_for_the_largest(path):
    assert endpoints_at(path)["POST"].max_body > len(b64encode(bytes(MAX_CHART_BYTES))) + 65_536


def test_a_restore_ends_the_sittings_that_began_before_it(app):
    backup = back_up(app.store).content
    counter = {"count": "hi-lo", "indices": "none"}
    page = ask(app, "POST", "course/start", table={}, counter=counter)[1]
    assert finish(endpoints_at("backup/restore")["POST"].answer(app, {}, backup)).status == 200
    asked = {"sitting": page["sitting"], "step": page["step"], "text": "next"}
    assert ask(app, "POST", "course/answer", **asked)[0] == 409


def test_a_charts_spread_keeps_to_the_tables_limits_wherever_it_is_shown(app):
    rules, bets = "6D H17 $25-$100", "Bets by true count: <=1:25, 2:50, 3:100."
    done = run(
        "chart", "--rules", rules, "--count", "hi-lo", "--indices", "none", "--spread", "10,50,200"
    )
    assert bets in done.stdout and "Passed over" not in done.stderr
    assert "so you bet 25 to 100, not 10 to 200" in done.stderr
    player = json.dumps({"indices": "none", "spread": "10,50,200"})
    for table in ({"rules": rules}, {"rules": "6D H17", "limits": "25-100"}):
        assert (
            bets
            in ask(app, "GET", "chart/plays", **table, count="hi-lo", player=player)[1]["notes"]
        )


def test_a_player_that_is_too_long_is_refused_and_not_cut_short(app):
    assert "at most 40,000" in post(app, status=400, player="{}" + " " * 40_000 + "x")["error"]
