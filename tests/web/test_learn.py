"""The chart and the drills."""

import re

from playwright.sync_api import expect

from tests.web.support import (
    DESKTOP,
    SIXTEEN_V_SEVEN,
    choose_rules,
    click,
    close_dialog,
    counts,
    everywhere,
    go_to,
    is_readable,
    open_dialog,
    saved_by,
    stand_once,
)
from upcard.analysis import basic_strategy
from upcard.strategy.charts import parse_chart, to_csv


@everywhere
def test_the_chart_shows_a_squares_values_and_folds_a_counters_index_plays(visit):
    page = visit("6D S17", "chart")
    expect(page.locator("#edge")).to_contain_text("0.406%")
    page.get_by_role("row").filter(has=page.locator("th:text-is('11')")).locator("button").nth(
        8
    ).click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#cell")).to_contain_text("Hard 11 against an ace")
    expect(page.locator("#cell .best")).to_contain_text("Hit")
    click(page, "Close")
    assert parse_chart(saved_by(page, "CSV")[1], "6D S17") == basic_strategy("6D S17")

    open_dialog(page, "I count cards")
    page.get_by_label("Index plays that I know").select_option("all")
    close_dialog(page, "Done")
    rows = page.locator("#indices tbody tr")
    expect(rows.first).to_contain_text("Insurance+3")
    assert rows.count() > 100 and rows.filter(visible=True).count() == 10
    assert b"Insure at a true count of +3" in saved_by(page, "Page to print")[1]


def test_your_own_spanish_21_chart_is_shown_with_its_digits_and_rescues(visit):
    page = visit("spanish-21", "chart")
    page.get_by_text("My own chart").click()
    click(page, "Paste")
    page.locator("textarea").fill(to_csv(basic_strategy("spanish-21")))
    click(page, "Read it")
    own = page.locator("details").filter(has_text="My own chart")
    expect(own.get_by_role("row").filter(has_text="doubled hard 16")).to_contain_text("Rs")
    expect(own.get_by_role("row").filter(has_text="Dh4").first).to_be_visible()


def test_the_chart_has_each_games_own_plays_and_prints_as_one_sheet(visit):
    page = visit(None, "chart.html?rules=5CC", DESKTOP)
    expect(page.locator("#chart-notes")).to_contain_text("Four cards: hit")
    choose_rules(page, "free-bet")
    expect(page.locator("#chart caption").last).to_contain_text("Token hands")
    expect(page.locator("#chart-notes")).not_to_contain_text("Four cards")
    page.emulate_media(media="print")
    expect(page.locator("#sheet img")).to_be_visible()
    pages = [re.findall(rb"/Type\s*/Page\b", page.pdf(format=it)) for it in ("A4", "Letter")]
    assert list(map(len, pages)) == [1, 1]


@everywhere
def test_a_drill_begins_with_my_mistake_and_a_correction_waits_in_sight(visit):
    page = visit("6D S17", "drill", cards=SIXTEEN_V_SEVEN, before=stand_once)
    prompt, feedback = page.locator("#prompt"), page.locator("#feedback")
    expect(prompt).to_contain_text("16 against a 7")
    expect(page.get_by_role("option", name="True count")).to_have_count(0)
    page.keyboard.press("s")
    expect(feedback).to_contain_text("Wrong")
    page.keyboard.press("h")  # It answers nothing.
    is_readable(page)
    expect(prompt).to_contain_text("16 against a 7")
    expect(page.locator("#score")).to_contain_text("0 of 1 right")
    page.keyboard.press("Enter")
    expect(prompt).not_to_contain_text("16 against a 7")
    expect(feedback).to_be_empty()


def test_the_reviews_mistakes_are_drilled_as_they_arose(visit):
    def insure_and_split(session):
        for moves in ("insure stand", "split stand stand"):
            session.deal()
            for move in moves.split():
                session.act(move)

    page = visit("6D S17", "review", cards="T A 9 8  8 7 8 T T 3", before=insure_and_split)
    expect(page.locator(".insurance [role=img]")).to_have_attribute("aria-label", "1 wrong of 1")
    go_to(page, "Drill")
    prompt = page.locator("#prompt")
    expect(prompt).to_have_text("Hand 2: 11 against a 7. You had this hand. Your move?")
    page.keyboard.press("d")
    expect(page.locator("#feedback")).to_contain_text("Right: the play is to double")
    expect(prompt).to_contain_text("Insurance for")
    is_readable(page)
    page.keyboard.press("n")
    expect(page.locator("#score")).to_contain_text("2 of 2 right")


def test_the_counting_drills_find_a_shoe_and_outlast_their_server(visit, monkeypatch):
    page = visit("6D S17", "drill", before=counts(indices="12 v 2: 9"))
    kind, prompt, feedback = (
        page.get_by_label("Practise"),
        page.locator("#prompt"),
        page.locator("#feedback"),
    )
    kind.select_option("index")
    expect(page.locator("#score")).to_contain_text("of 1 hands seen")
    kind.select_option("decks")
    tray = page.locator("#stage .tray")
    filled = float(tray.evaluate("(tray) => tray.style.getPropertyValue('--filled')"))
    is_readable(page)
    page.locator("#answer").press_sequentially(f"{6 * (1 - filled):.1f}\n")
    expect(feedback).to_contain_text("Right")

    kind.select_option("running")
    page.get_by_label("Cards a second").select_option("4")
    click(page, "Start")
    page.locator("#answer").fill("99")
    page.keyboard.press("Enter")
    expect(feedback).to_contain_text("Wrong: the running count is")

    choose_rules(page, "classic")
    expect(page.locator("#other-table")).to_contain_text("this drill is at Casino")
    expect(prompt).to_contain_text("Count")
    with monkeypatch.context() as patch:
        patch.setattr("secrets.token_hex", lambda _: "forgotten")
        kind.select_option("true")
        expect(prompt).to_have_text("What is the true count?")
    page.route("**/drill/*", lambda it: it.continue_(**as_after_a_restart(it.request)), times=2)
    for said in ("That question had closed", "Wrong"):
        page.locator("#answer").press_sequentially("99\n")
        expect(feedback).to_contain_text(said)


def as_after_a_restart(request):
    if request.post_data:
        return {"post_data": request.post_data.replace("forgotten", "unknown")}
    return {"url": request.url.replace("forgotten", "unknown")}
