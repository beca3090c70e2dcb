"""Journeys across the study pages, which share one table: its rules, count and own chart."""

import json
import re
from contextlib import closing

from playwright.sync_api import expect

from tests.web.support import inspect, serving
from upcard.analysis import basic_strategy
from upcard.text.sheet.csv import to_csv

SMALL_PHONE = {"width": 360, "height": 640}
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Blocked", "SecurityError"); } })"""


def go_to(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def choose_rules(page, rules):
    expect(page.locator("#rules-name")).not_to_be_empty()
    page.locator("#pick-rules").click()
    page.get_by_label("Rules, in shorthand or words").fill(rules)
    page.get_by_role("button", name="Use these rules").click()
    expect(page.locator("dialog")).to_have_count(0)


def expect_rules(page, title):
    expect(page.locator("#rules-name")).to_have_text(title)


def standing_on_twelve_against_two():
    return to_csv(basic_strategy("6D S17")).replace("hard 12,H", "hard 12,S")


def send_chart(page, text):
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("#own [type=file]").set_input_files(file)


def printed_pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_my_table_follows_me_and_agrees_with_the_game(visit):
    page = visit(None, "chart.html", seed=1)
    expect_rules(page, "Casino")
    choose_rules(page, "6D H17 LS")
    go_to(page, "Odds")
    expect(page.locator("#answer h2").first).to_have_text("16 against a 10: surrender")
    page.get_by_label("Dealer’s upcard").fill("6")
    choose_rules(page, "6D S17")
    page.reload()
    expect(page.locator("#answer h2").first).to_have_text("16 against a 6: stand")
    page.go_back()
    expect_rules(page, "6D S17")
    page.get_by_label("Counting system").select_option("hi-lo")

    page.get_by_role("button", name="Play at this table").click()
    expect(page.locator("#table-title")).to_have_text("6D S17")
    expect(page.locator("#count")).to_contain_text("Running 0")
    page.locator("#pick-table").click()
    page.get_by_role("button", name="Tables").click()
    page.get_by_role("radio", name=re.compile("^Strip")).check()
    expect(page.get_by_label("Rules, in shorthand or words")).to_have_value("strip")
    page.get_by_role("button", name="Sit down").click()
    expect(page.locator("#table-title")).to_have_text("Strip")
    go_to(page, "Drill")
    expect_rules(page, "Strip")
    expect(page.get_by_role("button", name="Play at this table")).to_be_hidden()


def test_a_link_only_proposes_and_a_choice_reaches_every_tab(visit):
    page = visit("strip", "odds.html?rules=2D+S17", SMALL_PHONE)
    expect_rules(page, "2D S17")
    inspect(page, "proposed-table")
    page.goto(page.url.partition("odds")[0] + "trip.html")
    expect_rules(page, "Strip")
    other = page.context.new_page()
    other.goto(page.url.replace("trip", "odds"))
    choose_rules(other, "6D S17 $25-$500")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect_rules(page, "6D S17, 25-500")
    expect(page.get_by_label("I bet")).to_have_value("25")
    expect(page.locator("#report")).to_contain_text("25")
    inspect(page, "trip-with-limits")
    with page.expect_response("**/api/compare") as compared:
        page.goto(page.url.replace("trip", "compare"))
    assert compared.value.ok
    assert compared.value.request.post_data_json["tables"][0] == "6D S17 $25-$500"


def test_what_the_pages_of_0_2_0_kept_is_moved_over_once(visit):
    page = visit(None)
    old = {
        "rules": "2D S17",
        "count": "zen",
        "player": json.dumps({"spread": "10-80"}),
        "chart": {"files": [], "text": standing_on_twelve_against_two(), "given": 1},
        "game": {"rules": "classic", "count": None, "player": ""},
    }
    page.evaluate("old => localStorage.setItem('my table', old)", json.dumps(old))
    go_to(page, "Drill")
    expect_rules(page, "2D S17")
    page.get_by_label("Practise").select_option("Bets")
    for label, value in {
        "Counting system": "zen",
        "Index plays that I know": "all",
        "I judge the decks left": "exact",
        "My bets by the count": "10-80",
    }.items():
        expect(page.get_by_label(label)).to_have_value(value)
    go_to(page, "Odds")
    choose_rules(page, "casino")
    page.reload()
    expect_rules(page, "Casino")
    chosen = page.evaluate("fetch('api/choices').then((reply) => reply.json())")
    assert chosen["chart"]["text"] == old["chart"]["text"]
    assert [table["name"] for table in chosen["tables"]] == ["My casino"]


def test_my_table_and_a_form_are_kept_without_storage(browser):
    with serving(seed=1) as (_, address), closing(browser.new_context()) as context:
        context.add_init_script(BLOCK_STORAGE)
        page = context.new_page()
        page.goto(address.url + "odds.html?rules=6D+S17")
        page.get_by_role("button", name="Make it my table").click()
        expect(page).not_to_have_url(re.compile("rules="))
        page.get_by_label("Your cards", exact=True).fill("8 8")
        go_to(page, "Drill")
        expect_rules(page, "6D S17")
        page.go_back()
        expect(page.locator("#answer h2").first).to_have_text("16 against a 10: split")


def test_the_editor_starts_from_a_casino_and_refuses_in_its_own_words(visit):
    page = visit(None, "odds.html?rules=nonsense", SMALL_PHONE, seed=1)
    expect(page.locator(".table-notes")).to_contain_text("“nonsense” are not used")
    page.locator("#pick-rules").click()
    expect(page.get_by_role("radio")).to_have_count(11)
    page.get_by_role("button", name="My casino’s rules").click()
    expect(page.locator("[name=hole_card]")).to_have_value("PEEK")
    expect(page.locator("[name=insurance]")).to_have_value("INS")
    page.locator("[name=natural_pays]").select_option("NOBJ")
    page.get_by_role("button", name="Use these rules").click()
    refusal = page.locator("dialog .error")
    expect(refusal).to_contain_text("A two-card 21 is an ordinary 21")
    expect(refusal).not_to_contain_text("NOBJ")
    inspect(page, "editor")

    page.get_by_label("Rules, in shorthand or words").fill("six decks, early surrender")
    expect(page.locator("#rules-reading")).to_contain_text("Assumed")
    page.get_by_role("button", name="Use these rules").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_label("Dealer’s upcard").fill("A")
    expect(page.locator("#answer h2").first).to_have_text("16 against an ace: surrender early")
    expect(page.locator("#answer .best").first).to_contain_text("Surrender")
    expect(page.locator("#answer")).to_contain_text("assume that there is none")


def test_my_own_chart_is_priced_and_follows_me(visit):
    page = visit("6D S17", "chart.html?count=", seed=1)
    send_chart(page, "a shopping list")
    expect(page.locator("#own .error")).not_to_be_empty()
    assert not page.locator("#own [type=file]").input_value()  # So it can be chosen again.
    send_chart(page, standing_on_twelve_against_two())
    expect(page.locator("#own h3")).to_contain_text("in 1 cell")
    expect(page.locator("#own .error")).to_be_empty()
    expect(page.locator(".costly")).to_have_text("S")
    expect(page.locator("#own .figures")).to_contain_text("hard 12 v 2")
    inspect(page, "own-chart")

    choose_rules(page, "casino")
    expect(page.locator("#own .figures")).to_contain_text("hard 11 v A")
    go_to(page, "Simulate")
    expect(page.locator("#report")).to_contain_text("your chart")


def test_the_chart_page_prints_as_one_sheet(visit):
    page = visit(None, "chart.html?rules=5CC", seed=1)
    expect(page.locator("#charlie")).to_contain_text("Four cards: hit")
    choose_rules(page, "6D S17")
    page.get_by_label("Counting system").select_option("hi-lo")
    expect(page.locator("#charlie")).to_be_empty()
    expect(page.locator("#indices")).to_contain_text("An index play overrides its cell")
    with page.expect_download() as download:
        page.get_by_role("link", name="Page to print").click()
    assert "Insure at a true count of +3" in download.value.path().read_text(encoding="utf-8")

    page.emulate_media(media="print")
    try:
        expect(page.locator("#sheet img")).to_be_visible()
        assert [printed_pages(page, paper) for paper in ("A4", "Letter")] == [1, 1]
    finally:
        page.emulate_media(media="null")


def test_a_simulation_stands_only_under_its_own_form(visit):
    page = visit("6D S17", "simulate.html", seed=1)
    report, spread = page.locator("#report"), page.get_by_label("Bet spread")
    expect(report).to_contain_text("Hi-Lo")
    expect(page.locator("#example")).to_be_visible()
    spread.fill("10-11")
    expect(report).to_be_hidden()
    page.reload()
    expect(page.get_by_text("The last run had other settings")).to_be_visible()
    expect(spread).to_have_value("10-11")

    page.get_by_text("More settings").click()
    page.get_by_label("Seed").fill("abc")
    page.get_by_text("More settings").click()
    page.locator("#start").click()
    expect(page.get_by_label("Seed")).to_be_focused()
    page.get_by_label("Seed").fill("1")
    spread.fill("0:10, 1:200, 2:10, 5:200")
    starts = []
    page.route("**/simulate/start", lambda route: (starts.append(route), route.continue_()))
    page.locator("#start").dblclick()
    page.get_by_role("button", name="Simulate this spread").click()
    expect(spread).not_to_have_value("0:10, 1:200, 2:10, 5:200")
    expect(page.locator("#status")).to_have_text("Finished")
    page.unroute("**/simulate/start")
    assert len(starts) == 2
    page.reload()
    expect(report).to_be_visible()
    expect(report).to_contain_text("seed 1")
