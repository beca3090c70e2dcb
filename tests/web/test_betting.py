"""A counter's bets on the pages, on a small phone."""

from playwright.sync_api import expect

from tests.learning.test_bets import counter
from tests.web.support import inspect, press
from tests.web.test_table_layout import UPRIGHT, is_readable


def test_a_counter_bets_sits_out_and_reviews_it(visit):
    cards = "2 3 3 4 4 5 2 5  T T 9 T 9 8"
    page = visit("6D", size=UPRIGHT, cards=cards, before=counter)
    advice = page.locator("#advice")
    press(page, "?")
    expect(advice).to_contain_text("At a true count of 0: bet 10.")
    press(page, "w")
    expect(advice).to_contain_text("Think again. Sitting out is off your spread.")
    is_readable(page)
    page.get_by_role("button", name="Go ahead anyway").click()
    expect(page.locator("#message")).to_contain_text("You sat this round out")
    expect(advice).to_contain_text("holding back 10 saves")
    expect(page.locator("#bankroll")).to_have_text("1,000")
    is_readable(page)
    inspect(page, "sat-out")

    press(page, "4", "0", "x")
    expect(advice).to_contain_text("Betting 2 hands of 40 is right.")
    expect(page.locator(".seat.own")).to_have_count(2)
    is_readable(page)

    table = page.url
    page.goto(table + "history.html")
    expect(page.locator("#rounds li")).to_contain_text(["You sat this round out"])
    page.goto(table + "review.html")
    expect(page.locator("#review")).to_contain_text("True count 0: you sat out.")
    inspect(page, "review-of-bets")

    page.goto(table + "drill.html")
    page.locator("[name=kind]").select_option("bets")
    expect(page.locator("#prompt")).to_contain_text("What is your bet")
    page.locator("#answer").fill("7")
    press(page, "Enter")
    expect(page.locator("#feedback")).to_contain_text("Your spread:")
    inspect(page, "drill-of-bets")
