"""A choice of table, count or chart holds in every view and tab, and nothing typed is dropped."""

import json
import re

from playwright.sync_api import expect

from tests.web.conftest import watched
from tests.web.static_site import saved_game
from tests.web.support import (
    ask,
    button,
    choose_rules,
    click,
    close_dialog,
    counts,
    everywhere,
    file,
    go_to,
    held,
    inspect,
    open_dialog,
    press,
    reload,
)
from upcard.analysis import basic_strategy
from upcard.room.choices import GivenChart
from upcard.text.sheet.csv import to_csv

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Blocked", "SecurityError"); } })"""


def spare_the_solver(page):
    """No house edge in the picker and no worked example, where neither is being tested."""
    page.evaluate(
        """() => {
            sessionStorage.held = "^rules/edge";
            localStorage["form simulate-page run"] = "{}";
        }"""
    )


def expect_rules(page, title):
    expect(page.locator("#rules-name")).to_have_text(title)


def standing_on_twelve_against_two():
    return to_csv(basic_strategy("6D S17")).replace("hard 12,H", "hard 12,S")


@everywhere
def test_a_link_only_proposes_and_neither_back_nor_another_tab_undoes_a_choice(visit, host):
    page = visit("strip", "odds.html?rules=2D+S17")
    spare_the_solver(page)
    expect_rules(page, "2D S17")
    go_to(page, "Simulate")
    expect_rules(page, "Strip")
    other = host.new_tab()
    other.goto(host.url + "odds.html?rules=downtown")
    expect_rules(other, "Downtown")
    page.bring_to_front()  # A tab behind another draws once a second, and each click waits for it.
    choose_rules(page, "6D S17 $25-$500")
    reload(other)
    page.go_back()
    page.go_forward()
    expect_rules(page, "My casino, 25-500")
    expect(page.get_by_label("Bet", exact=True)).to_have_value("25")

    other.bring_to_front()
    click(other, "Make it my table")
    expect(other).not_to_have_url(re.compile("rules="))
    page.bring_to_front()
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect_rules(page, "Downtown")
    page.get_by_role("button", name="Play at this table").click()
    expect(page.locator("#table-title")).to_have_text("Downtown")
    open_dialog(page, "Change table")
    page.get_by_role("radio", name="Strip").check()
    close_dialog(page, "Sit down")
    go_to(page, "Odds")
    expect_rules(page, "Strip")
    expect(page.locator("#answer > h2")).to_have_text("16 against a 10: surrender")
    expect(page.get_by_role("button", name="Play at this table")).to_be_hidden()


@everywhere
def test_my_casinos_tables_are_named_and_kept_whole(visit):
    page = visit(seed=1)
    spare_the_solver(page)
    typed, name = page.get_by_label("Rules, in shorthand"), page.get_by_label("Keep this table as")
    expect(page.locator(".circle:visible, .placard:visible")).to_have_count(0)
    open_dialog(page, "Change table")
    expect(page.get_by_text("Limits and side bets")).to_be_hidden()
    typed.fill("6D S17")
    page.get_by_text("Limits and side bets").click()
    page.get_by_label("Smallest and largest bet").fill("$25 to $200")
    page.get_by_role("checkbox", name="Perfect Pairs").check()
    page.get_by_label("Perfect Pairs pays").fill("30 10")
    click(page, "Sit down")
    expect(page.locator("dialog .error")).to_contain_text("needs 3 pays")
    page.get_by_label("Perfect Pairs pays").fill("30 10 5")
    close_dialog(page, "Sit down")
    expect(page.locator("#table-title")).to_have_text("My casino")
    expect(button(page, "Add 500")).to_be_disabled()
    click(page, "Add 100", "Add 100", "Add 100")
    expect(page.locator("#bet")).to_have_value("200")

    open_dialog(page, "Change table")
    typed.fill("2D H17")
    expect(name).to_have_value("My casino 2")  # Other rules never take a kept table's place.
    name.fill("<b>Ferry</b>")
    close_dialog(page, "Sit down")
    open_dialog(page, "Change table")
    page.get_by_role("radio", name="Vegas").check()
    close_dialog(page, "Sit down")
    expect(page.locator(".placard")).to_be_hidden()

    reload(page)
    open_dialog(page, "Change table")
    page.get_by_role("radio", name="My casino").check()
    expect(name).to_have_value("My casino")
    name.fill("Riverside")
    close_dialog(page, "Sit down")
    expect(page.locator("#table-title")).to_have_text("Riverside")
    expect(page.locator(".placard")).to_have_text("Min 25Max 200")
    assert ask(page, "table")["table"]["side_bets"][0]["pays"] == "30/10/5"

    open_dialog(page, "Change table")
    page.get_by_role("radio", name="<b>Ferry</b>").check()
    expect(name).to_have_value("<b>Ferry</b>")
    click(page, "Remove", "Remove for good")
    expect(page.get_by_role("radio", name="Ferry")).to_have_count(0)
    assert [table["name"] for table in ask(page, "choices")["tables"]] == ["Riverside"]


def test_the_editor_starts_from_a_casino_and_refuses_in_its_own_words(visit):
    page = visit(None, "odds.html?rules=nonsense")
    expect(page.locator(".table-notes")).to_contain_text("“nonsense” are not used")
    go_to(page, "Table")
    press(page, "t")
    typed, refusal = page.get_by_label("Rules, in shorthand"), page.locator("dialog .error")
    expect(page.get_by_role("radio")).to_have_count(13)
    inspect(page, "tables")
    click(page, "My casino’s rules")
    expect(page.locator("[name=hole_card]")).to_have_value("PEEK")
    expect(page.locator("[name=insurance]")).to_have_value("INS")
    expect(page.locator("#house-edge")).to_contain_text("0.61")
    page.locator("[name=natural_pays]").select_option("6:5")
    expect(typed).to_have_value("vegas")  # These rules have a name.
    expect(page.locator("#house-edge")).to_contain_text("1.97")
    spare_the_solver(page)
    page.locator("[name=natural_pays]").select_option("NOBJ")
    click(page, "Sit down")
    expect(refusal).to_contain_text("A two-card 21 is an ordinary 21")
    expect(refusal).not_to_contain_text("NOBJ")
    for text, words in {
        "H17 S17": "contradict each other",
        "<b>6:5</b>": "Unknown rule 'b'",
    }.items():
        typed.fill(text)
        expect(refusal).to_contain_text(words)

    page.get_by_text("Limits and side bets").click()
    page.get_by_role("checkbox", name="Match the Dealer").check()
    with held(page, "^rules"):  # A list that is changed at once changes the rules just typed.
        typed.fill("spanish-21")
        typed.blur()
        page.locator("[name=natural_pays]").select_option("6:5")
    spare_the_solver(page)
    expect(typed).to_have_value(re.compile("(?=.*6:5).*span", re.I))
    expect(page.get_by_label("Match the Dealer pays")).to_have_value("9/4")
    page.locator("[name=redouble]").select_option("RDBL")
    expect(typed).to_have_value(re.compile("RDBL"))
    inspect(page, "editor")

    typed.fill("six decks, early surrender")
    expect(page.locator("#rules-reading")).to_contain_text("Assumed")
    page.get_by_label("Computer players").select_option("2")
    close_dialog(page, "Sit down")
    expect(page.locator(".seat")).to_have_count(3)
    go_to(page, "Odds")
    page.get_by_label("Dealer’s upcard").fill("A")
    expect(page.locator("#answer > h2")).to_have_text("16 against an ace: surrender early")
    expect(page.locator("#answer")).to_contain_text("assume that there is none")


@everywhere
def test_a_spread_outlasts_a_reload_but_blocks_nothing_and_stays_with_its_count(visit):
    page = visit("6D S17", before=counts(indices="none"))
    spare_the_solver(page)
    go_to(page, "Simulate")
    spread = page.get_by_label("Bet spread")
    spread.fill("10-8o")
    spread.press("Tab")
    expect(page.locator("#error")).to_contain_text("8o")
    reload(page)
    expect(spread).to_have_value("10-8o")
    go_to(page, "Drill")
    page.get_by_label("Practise").select_option("true")
    expect(page.locator("#prompt")).to_have_text("What is the true count?")

    go_to(page, "Simulate")
    spread.fill("10-80")
    spread.press("Tab")
    open_dialog(page, "Counting Hi-Lo")
    expect(page.get_by_label("My bets by the count")).to_have_value("10-80")
    page.get_by_label("Counting system").select_option("ko")
    page.get_by_label("Index plays that I know").select_option("none")
    close_dialog(page, "Done")
    expect(spread).to_have_value("")
    assert ask(page, "choices")["player"]["spread"] is None


@everywhere
def test_nothing_can_be_typed_or_tapped_before_it_would_count(visit):
    page = visit("6D S17", "odds")
    page.get_by_label("Your cards", exact=True).fill("8 8")
    with held(page, "^choices"):
        page.reload()
        expect(page.locator("#waiting")).to_have_text("Opening Odds…")
        expect(page.locator("main :is(input, button)")).to_have_count(0)
        page.get_by_role("link", name="Play").click()
        page.keyboard.press("Enter")
        page.go_back()
    with held(page, "^odds"):
        expect(page.get_by_label("Your cards", exact=True)).to_have_value("8 8")
        page.get_by_label("Dealer’s upcard").fill("6")
    expect(page.locator("#answer > h2")).to_have_text("16 against a 6: split")
    with held(page, "^table"):
        page.get_by_role("link", name="Play").click()
        expect(page.locator("#waiting")).not_to_be_empty()
        expect(page.locator("main button:visible:enabled")).to_have_count(0)


@everywhere
def test_after_a_restore_the_coachs_chart_is_the_one_that_is_shown(visit, tmp_path):
    def give_chart(session):
        chart = GivenChart(text=standing_on_twelve_against_two())
        session.choose(session.choices.with_chart(chart))

    backup = saved_game(tmp_path / "other", "6D S17", give_chart, cards="T 2 2 T")
    page = visit("casino", "backup")
    page.get_by_label("Restore a backup").set_input_files(file("mine", backup))
    close_dialog(page, "Replace")
    expect(page.locator("#done")).to_contain_text("restored")
    go_to(page, "Table")
    press(page, "Enter", "?")
    expect(page.locator("#advice")).to_contain_text(": stand.")
    open_dialog(page, "Coach")
    page.get_by_role("link", name="your own chart").click()
    expect(page.locator("#own h3")).to_contain_text("in 1 cell")
    expect(page.locator(".costly")).to_have_text("S")


def test_my_own_chart_is_priced_and_follows_me(visit):
    page = visit("6D S17", "chart.html?count=")
    page.get_by_text("My own chart").click()
    picker = page.locator("#own [type=file]")
    picker.set_input_files(file("mine.csv", "a shopping list"))
    expect(page.locator("#own .error")).not_to_be_empty()
    expect(picker).to_have_value("")  # So it can be chosen again.
    picker.set_input_files(file("mine.csv", standing_on_twelve_against_two()))
    expect(page.locator("#own h3")).to_contain_text("in 1 cell")
    expect(page.locator("#own .error")).to_be_empty()
    expect(page.locator("#own .figures")).to_contain_text("hard 12 v 2")
    choose_rules(page, "casino")
    expect(page.locator("#own .figures")).to_contain_text("hard 11 v A")
    go_to(page, "Trip")
    expect(page.locator("#report")).to_contain_text(re.compile("your (own )?chart"))


@everywhere
def test_what_the_pages_of_0_2_0_kept_is_taken_over_once(visit):
    page = visit(None)
    chart = standing_on_twelve_against_two()
    old = {
        "my table": {
            "rules": "2D S17",
            "count": "zen",
            "player": json.dumps({"indices": "none"}),
            "chart": {"files": [], "text": chart, "given": 1},
            "game": {"rules": "classic", "count": None, "player": ""},
        },
        "form simulate-page run": {"spread": "10-80", "leave": "-2", "enter": "", "hours": "7"}
        | {"rounds": "1e7", "others": "0", "rounds_per_hour": "100"},
        "form odds-page question": {"hand": "A 7", "up": "9", "seen": "", "hands": "1"},
    }
    stored = {name: json.dumps(value) for name, value in old.items()} | {"odds": "shown"}
    page.evaluate("(old) => void Object.assign(localStorage, old)", stored)
    reload(page)
    expect(page.locator("#odds")).not_to_have_attribute("hidden", "")
    go_to(page, "Odds")
    expect_rules(page, "My casino")
    expect(page.locator("#answer > h2")).to_have_text("Soft 18 against a 9: hit")
    choose_rules(page, "casino")
    reload(page)
    expect_rules(page, "Casino")
    chosen = ask(page, "choices")
    assert chosen["chart"]["text"] == chart
    assert [felt["rules"] for felt in chosen["felts"]] == ["2D S17"]
    player = {"count": "zen", "deck_estimate": "exact", "spread": "10-80", "leave": -2}
    assert player.items() <= chosen["player"].items()
    assert page.evaluate("JSON.parse(localStorage['form simulate-page run'])") == {"hours": "7"}


def test_the_game_and_a_form_work_where_storage_is_blocked(browser, visit):
    address = visit("6D S17", cards="2S KH 3D 8C").url
    with watched(browser, address) as (context, faults):
        context.add_init_script(BLOCK_STORAGE)
        page = context.new_page()
        page.goto(address + "odds")
        page.get_by_label("Your cards", exact=True).fill("8 8")
        reload(page)
        expect(page.locator("#answer > h2")).to_have_text("16 against a 10: split")
        go_to(page, "Table")
        press(page, "o", "Enter")
        expect(page.locator("#message")).to_have_text("5 against a 10")
        expect(page.locator("#odds")).to_be_visible()
    assert not faults
