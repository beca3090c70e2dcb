"""The coach and the pages for study, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.static_site import API
from tests.web.support import DESKTOP, PHONE, inspect, press, settle

both_sizes = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
SIXTEEN_V_SEVEN = "TS 7H 6D TC 5S"


def set_coach(page, mode, count=None, quiz=False):
    page.get_by_role("button", name="Coach").click()
    page.locator(f"[value={mode}]").check()
    if count:
        page.get_by_label("Counting system").select_option(count)
    page.locator("[name=quiz]").set_checked(quiz)
    page.get_by_role("button", name="Done").click()
    expect(page.locator("#coach-dialog")).to_be_hidden()
    expect(page.locator("#controls")).to_be_focused()


def stand_on_sixteen(session):
    session.deal(10)
    session.act("stand")


@both_sizes
def test_a_hint_and_the_odds(visit, size):
    page = visit("6D S17 LS", size=size, cards=SIXTEEN_V_SEVEN)
    expect(page.locator("#hint")).to_be_hidden()
    set_coach(page, "hint")
    press(page, "Enter", "?", "o")
    expect(page.locator("#advice")).to_contain_text("Basic strategy: hit.")
    expect(page.locator("#advice")).to_contain_text("A 7 busts the dealer only 26% of the time.")
    expect(page.locator("#odds .best")).to_contain_text("Hit")
    inspect(page, "hint")
    for box in (each.bounding_box() for each in page.locator(".action:visible").all()):
        assert 0 <= box["x"] <= size["width"] - box["width"]


def test_a_verdict_prices_the_mistake(visit):
    page = visit("6D S17", cards=SIXTEEN_V_SEVEN)
    set_coach(page, "verdict")
    press(page, "Enter", "s")
    expect(page.locator("#advice")).to_contain_text("Standing on 16 costs 0.68 chips")


def test_a_warning_comes_before_the_mistake_is_played(visit):
    page = visit("6D S17", cards=SIXTEEN_V_SEVEN)
    set_coach(page, "warn")
    press(page, "Enter", "s")
    expect(page.locator("#advice")).to_contain_text("Think again.")
    expect(page.locator("#message")).to_have_text("16 against a 7")
    page.get_by_role("button", name="Play it anyway").click()
    settle(page)
    expect(page.locator("#message")).to_contain_text("The dealer wins, 17 to 16")


def test_the_count_is_shown_or_asked_for(visit):
    page = visit("6D S17", cards="T 6 T 5 4 3" + " T 9 T 9" * 4)
    set_coach(page, "off", "hi-lo")
    press(page, "Enter", "s")
    expect(page.locator("#count")).to_have_text("Running +2 · true 0")
    set_coach(page, "off", "hi-lo", quiz=True)
    press(page, *["Enter", "s"] * 4)
    expect(page.locator("#count")).to_be_empty()
    page.keyboard.type("-6\n")
    expect(page.locator("#advice")).to_contain_text("Right: the running count is −6.")


@both_sizes
def test_the_chart_shows_a_cells_values(visit, size):
    page = visit("6D S17", "chart", size, seed=1)
    page.locator(".grid button").nth(7 * 10 + 8).click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#cell")).to_contain_text("Hard 11 against an ace")
    expect(page.locator("#cell .best")).to_contain_text("Hit")
    inspect(page, "chart")
    page.get_by_label("Counting system").select_option("hi-lo")
    expect(page.locator("#indices tbody tr").first).to_contain_text("Insurance+3")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert download.value.path().read_text().startswith("hand,2,3,4,5,6,7,8,9,10,A")


@both_sizes
def test_the_calculator(visit, size):
    page = visit(None, "odds?rules=6D+S17", size, seed=1)
    page.get_by_label("Your cards", exact=True).fill("8")
    page.get_by_role("button", name="8", exact=True).click()
    expect(page.locator("#answer > h2")).to_have_text("16 against a 10: split")
    inspect(page, "odds")
    page.get_by_label("Your cards", exact=True).fill("K Q 5")
    expect(page.locator("#error")).to_contain_text("bust")


@both_sizes
def test_a_mistake_is_retried_before_its_answer_shows(visit, size):
    page = visit("6D S17", "review", size, cards=SIXTEEN_V_SEVEN, before=stand_on_sixteen)
    expect(page.locator("#review")).to_contain_text("small sample")
    expect(page.locator(".grid .heat-3")).to_have_attribute("title", "hard 16 v 7: 1 wrong of 1")
    expect(page.locator(".mistakes")).not_to_contain_text("the play is")
    page.get_by_role("button", name="Hit").click()
    expect(page.locator(".mistakes")).to_contain_text("Right this time. You chose to stand")
    inspect(page, "review")


def test_a_file_of_records_is_reviewed(visit):
    page = visit(None, "review", seed=1)
    expect(page.locator("#review")).to_contain_text("No rounds to review")
    line = json.dumps({"rules": "6D S17", "cards": SIXTEEN_V_SEVEN, "actions": "stand"})
    data = f"{line}\r\n<i>oops\r\n".encode("utf-16")
    page.locator("#file").set_input_files({"name": "a", "mimeType": "text/plain", "buffer": data})
    expect(page.locator("#review")).to_contain_text("Line 2 is left out")
    expect(page.locator(".mistakes li")).to_have_count(1)


@both_sizes
def test_a_drill_begins_with_my_mistake_and_goes_by_keys(visit, size):
    page = visit("6D S17", "drill", size, cards=SIXTEEN_V_SEVEN, before=stand_on_sixteen)
    expect(page.locator("#prompt")).to_contain_text("16 against a 7")
    page.keyboard.press("h")
    expect(page.locator("#score")).to_contain_text("1 of 1 right")
    expect(page.locator("#prompt")).not_to_contain_text("16 against a 7")
    inspect(page, "drill")


def test_the_counting_drills(visit):
    page = visit("6D S17", "drill", seed=1)
    expect(page.locator("#prompt")).to_contain_text("Your move?")
    page.get_by_label("Practise").press("D")
    tray = page.locator("#stage .tray")
    expect(tray).to_be_visible()
    filled = float(tray.evaluate("(tray) => tray.style.getPropertyValue('--filled')"))
    inspect(page, "drill-decks")
    page.locator("#answer").press_sequentially(f"{6 * (1 - filled):.1f}\n")
    expect(page.locator("#feedback")).to_contain_text("Right")

    page.get_by_label("Practise").select_option("running")
    page.get_by_label("Cards a second").select_option("4")
    page.get_by_role("button", name="Start").click()
    page.locator("#answer").fill("99")
    page.keyboard.press("Enter")
    expect(page.locator("#feedback")).to_contain_text("Wrong: the running count is")


@both_sizes
def test_the_history_replays_a_round(visit, size):
    page = visit("6D S17", "history", size, cards=SIXTEEN_V_SEVEN, before=stand_on_sixteen)
    expect(page.locator(".rounds li")).to_have_count(1)
    inspect(page, "history")
    page.locator(".rounds button").click()
    expect(page.locator("#message")).to_contain_text("The dealer wins, 17 to 16")
    expect(page.locator("#decisions")).to_have_text("10♠ 6♦ (16) against 7♥: stand")
    expect(page.locator("#mistakes")).to_contain_text("the play is to hit")
    inspect(page, "replay")


def test_a_simulation_runs_beside_the_table_and_can_be_stopped(visit):
    page = visit("6D S17", "simulate", PHONE, cards=SIXTEEN_V_SEVEN)
    expect(page.locator("#rules-name")).to_have_text("6D S17")
    expect(page.locator("#status")).to_have_text("Finished")  # The worked example.
    page.get_by_label("Bankroll").fill("-5")
    page.locator("#start").click()
    expect(page.locator("#error")).to_contain_text("A bankroll is")
    page.get_by_label("Bankroll").fill("5,000")
    page.get_by_label("Counting system").select_option("hi-lo")
    page.get_by_text("More settings").click()
    page.get_by_label("Table limits").fill("10-500")
    page.get_by_label("Leave below").fill("-2")
    page.locator("[name=rounds]").select_option("1e10")
    page.locator("#start").click()
    expect(page.locator("#status")).to_have_text("Playing…")
    expect(page.locator(".tiles")).to_contain_text("Rounds so far")
    expect(page.locator(".tiles")).not_to_have_text(page.locator(".tiles").text_content())

    table = page.context.new_page()
    table.goto(page.url.split("simulate")[0])
    table.get_by_role("button", name="Deal").click()
    expect(table.locator("#message")).to_have_text("16 against a 7")

    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#report")).to_contain_text("Stopped after")
    expect(page.locator("#status")).to_have_text("Stopped")
    expect(page.locator(".tiles")).to_contain_text("Ruin within 20 hours")
    expect(page.locator("#report")).to_contain_text("leave for a fresh one below −2")
    expect(page.locator("#report")).to_contain_text("Kelly, from 10 to 500")
    expect(page.locator(".picture")).to_have_count(2)
    page.wait_for_function("() => [...document.images].every((each) => each.naturalWidth)")
    inspect(page, "simulate")


def test_a_late_answer_leaves_a_newer_refusal_standing(visit):
    page = visit("casino", "odds")
    shown = page.evaluate(
        f"""async () => {{
            const {{ attempt }} = await {API};
            const where = document.createElement("p");
            let answer;
            const slow = attempt(() => new Promise((resolve) => (answer = resolve)), where);
            await attempt(() => Promise.reject(new Error("No such card.")), where);
            answer();
            await slow;
            const afterTheLateAnswer = where.textContent;
            await attempt(() => {{}}, where);
            return [afterTheLateAnswer, where.textContent];
        }}"""
    )
    assert shown == ["No such card.", ""]
