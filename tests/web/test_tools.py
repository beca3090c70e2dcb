"""Odds, Trip, Compare and Simulate."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.support import run
from tests.web.support import (
    SIXTEEN_V_SEVEN,
    ask,
    button,
    click,
    close_dialog,
    counts,
    everywhere,
    go_to,
    go_to_compare,
    held,
    inspect,
    keep_form,
    open_dialog,
    part,
    press,
    reload,
)
from upcard import simulation
from upcard.reading.tables import read_table


@everywhere
def test_the_odds_of_a_hand_and_of_a_side_bet(visit):
    page = visit("strip", "odds")
    page.get_by_label("Your cards", exact=True).fill("8")
    click(page, "8")
    expect(page.locator("#answer > h2")).to_have_text("16 against a 10: split")
    expect(page.locator("#best")).to_have_text("16 against a 10: split")
    expect(page.locator("#best")).to_be_in_viewport(ratio=1)
    page.get_by_label("Your cards", exact=True).fill("K Q 5")
    expect(page.locator("#error")).to_contain_text("bust")
    expect(page.locator("#best")).to_be_empty()

    page.get_by_text("Side bets", exact=True).click()
    answer = page.locator("#side-answer")
    expect(answer).to_contain_text("House edge: 6.11%")
    page.get_by_label("What its lines pay").fill("30 10")
    expect(page.locator("#side-error")).to_contain_text("needs 3 pays")
    page.locator("[name=bet]").select_option("lucky-ladies")
    page.get_by_label("Cards seen, with their suits").fill("QH " * 5)
    expect(answer.get_by_role("row", name="Two queens of hearts 125")).to_contain_text("never")


def test_a_trip_agrees_with_its_command_then_a_progression_a_slip_and_a_reload(visit):
    page = visit("casino", "trip", limits="25-500")
    expect(page.locator("#report")).to_contain_text("bet 25 a round")
    page = visit(path="trip")
    ahead = page.locator(".tiles dd").first
    found = json.loads(run("trip", "--hours", 2, "--seed", 1, "--json").stdout)
    expect(ahead).to_have_text(f"{found['ahead']:.0%}")
    expect(ahead).to_be_in_viewport()

    page.get_by_label("Betting system").select_option("Martingale")
    expect(page.locator("#report")).to_contain_text("never the cost of each chip bet")
    expect(page.get_by_role("row", name="Go broke").first.locator(".band")).to_have_count(2)
    page.get_by_label("I bring").fill("5")
    expect(page.locator("#error")).to_have_text("A bankroll of 5 cannot cover a bet of 10.")
    expect(ahead).to_be_hidden()
    page.get_by_label("I bring").fill("$1,000")
    reload(page)
    expect(page.locator("#report")).to_contain_text("You bring 1,000 chips and start at a bet")


@everywhere
def test_comparing_tables_for_a_flat_bet_and_for_a_counter(visit):
    page = visit("vegas", "backup")
    keep_form(page, "compare-page tables", rival0="casino")  # The other example is my own table.
    go_to_compare(page)
    verdict = page.locator(".verdict")
    expect(verdict).to_contain_text("Sit at Casino: at 10 chips a round, basic strategy loses")
    expect(page.locator("#report")).to_contain_text("Blackjack pays 6 to 5 (6:5, not 3:2)+1.360%")

    second, third, fourth = (page.get_by_role("textbox", name=f"Table {n}") for n in (2, 3, 4))
    third.fill("<b>nine</b> decks")
    expect(verdict).to_be_hidden()
    third.press("Enter")
    expect(page.locator("#error")).to_contain_text("Table 3, '<b>nine</b> decks'")
    third.fill("")
    expect(fourth).to_be_hidden()
    open_dialog(page, "Choose Table 2")
    page.get_by_role("radio", name="Strip").check()
    close_dialog(page, "Use this table")
    expect(second).to_have_value("strip")
    expect(page.locator(".wins li")).to_have_count(2)

    open_dialog(page, "I count cards")
    page.get_by_label("Index plays that I know").select_option("none")
    with held(page, "^compare$"):
        close_dialog(page, "Done")
        expect(page.get_by_role("progressbar")).to_be_in_viewport()
        click(page, "Stop")
    expect(page.locator(".stand-in")).to_have_text("Stopped. Press Compare for these tables.")
    click(page, "Compare")
    expect(verdict).to_contain_text("Sit at Strip: this counter wins")
    assert ask(page, "compare/progress") == 1
    expect(page.locator("#report table").first).to_contain_text("SCORE")
    page.locator("#report").get_by_role("button", name="Make it my table").click()
    expect(page.locator("#rules-name")).to_have_text("Strip")
    with held(page, "^compare$"):
        reload(page)
        expect(second).to_have_value("vegas")
        go_to(page, "Backup")


def simulating(visit, **game):
    """Simulate, for somebody who has seen its worked example."""
    page = visit("6D S17", "backup", **game)
    keep_form(page, "simulate-page run")
    go_to(page, "Simulate")
    expect(page.locator("#status")).not_to_contain_text("…")
    return page


@everywhere
def test_a_counters_simulation_outlasts_a_network_drop_and_a_round_and_is_stopped(visit):
    page = simulating(visit, cards=SIXTEEN_V_SEVEN, before=counts(indices="none", leave=-2))
    page.get_by_label("Bankroll").fill("-5")
    click(page, "Simulate")
    expect(page.locator("#error")).to_contain_text("A bankroll is")
    page.get_by_label("Bankroll").fill("5,000")
    page.get_by_text("More settings").click()
    page.get_by_label("Table limits").fill("10-500")
    page.locator("[name=rounds]").select_option("1e9")
    click(page, "Simulate")
    expect(page.locator(".tiles")).to_contain_text("Rounds so far")

    page.context.set_offline(True)
    if "where" not in page.url:  # The site needs no network.
        expect(page.locator("#offline")).to_be_in_viewport(ratio=1)
    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator(".tiles")).not_to_have_text(page.locator(".tiles").text_content())
    go_to(page, "Table")
    press(page, "Enter")
    expect(page.locator("#message")).to_have_text("16 against a 7")

    go_to(page, "Simulate")
    click(page, "Stop")
    expect(page.locator("#status")).to_have_text("Stopped")
    for words in ("Stopped after", "Ruin within 20 hours", "below −2", "10 to 500"):
        expect(page.locator("#report")).to_contain_text(words)
    expect(page.locator("figure img")).to_have_count(2)
    page.wait_for_function("() => [...document.images].every((each) => each.naturalWidth)")


def test_a_simulation_stands_only_under_its_own_form(visit):
    page = visit("6D S17", "simulate", before=counts(indices="none"))
    report, spread = page.locator("#report"), page.get_by_label("Bet spread")
    expect(page.locator("#status")).not_to_contain_text("…")
    expect(page.locator("[name=rounds] :checked")).to_have_text("Until it is clear")
    spread.fill("10-11")
    expect(report).to_be_hidden()
    reload(page)
    expect(page.get_by_text("The last run had other settings")).to_be_visible()
    expect(spread).to_have_value("10-11")

    page.get_by_text("More settings").click()
    page.locator("[name=rounds]").select_option("1e6")
    page.get_by_label("Seed").fill("abc")
    page.get_by_text("More settings").click()
    click(page, "Simulate")
    expect(page.get_by_label("Seed")).to_be_focused()
    page.get_by_label("Seed").fill("1")
    spread.fill("0:10, 1:200, 2:10, 5:200")
    starts = []
    page.route("**/simulate/start", lambda route: (starts.append(route), route.continue_()))
    button(page, "Simulate").dblclick()
    click(page, "Simulate this spread")
    expect(spread).not_to_have_value("0:10, 1:200, 2:10, 5:200")
    expect(page.locator("#status")).to_have_text("Finished")
    page.unroute("**/simulate/start")
    assert len(starts) == 2
    reload(page)
    expect(report).to_contain_text("seed 1")
    inspect(page, "simulate")


@pytest.mark.parametrize("host", ["site"], indirect=True)
def test_the_site_gives_a_counter_the_figures_of_the_installed_program(visit):
    counter = {"count": "hi-lo", "plays": "none", "spread": "10-120", "bankroll": 10_000}
    page = simulating(visit, before=counts(indices="none"))
    page.get_by_label("Bet spread").fill("10-120")
    page.get_by_text("More settings").click()
    page.locator("[name=rounds]").select_option("1e6")
    page.get_by_label("Seed").fill("7")
    click(page, "Simulate")
    told = simulation.report(simulation.simulate("6D S17", rounds=1e6, seed=7, **counter))
    expect(page.locator("#report")).to_contain_text("seed 7")
    expect(page.locator(".tiles dd")).to_have_text([figure for _, figure in told.headline])

    asked = {"tables": ["6D S17"], "rounds": "1e5", "count": "hi-lo", "indices": "none"}
    asked |= {"spread": "10-120", "bankroll": "10000"}
    found = page.evaluate(f"async (it) => (await {part('api')}).post('compare', it)", asked)
    (table,) = simulation.compare(["6D S17"], rounds=1e5, **counter).tables
    assert found["report"]["numbers"]["tables"][0]["counter"] == pytest.approx(vars(table.counter))


def test_compare_calls_a_kept_table_by_its_name_and_gives_it_back_whole(visit):
    def keep(session):
        table = replace(read_table("1D S17 CSM $5-$100", side_bets=["21+3"]), name="Riverside")
        session.choose(session.choices.keeping(table))

    page = visit("1D H17 6:5 CSM", "backup", before=keep)
    keep_form(page, "compare-page tables", rival0="", rival1="")
    go_to(page, "Compare")
    open_dialog(page, "Choose Table 2")
    page.get_by_role("radio", name="Riverside").check()
    close_dialog(page, "Use this table")
    expect(page.locator(".verdict")).to_contain_text("Sit at Riverside")
    page.locator("#report").get_by_role("button", name="Make it my table").click()
    expect(page.locator("#rules-name")).to_have_text("Riverside, 5-100")
    assert ask(page, "choices")["felt"]["side_bets"]
