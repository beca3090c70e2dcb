"""The course, on a phone."""

import re

from playwright.sync_api import expect

from tests.web.support import (
    DESKTOP,
    SIXTEEN_V_SEVEN,
    button,
    cards_of,
    choose_rules,
    everywhere,
    inspect,
    reload,
    saved_by,
    stand_once,
)


def open_lesson(page, title):
    page.locator(".lessons button", has_text=title).first.click()
    expect(page.locator("#part")).to_contain_text(title)


def answer(page, label, then):
    if page.locator(".feedback.wrong").count():
        page.wait_for_timeout(400)  # A correction takes no tap at once.
    button(page, label).click()
    expect(page.locator("#view")).to_contain_text(then)


@everywhere
def test_a_beginner_starts_at_the_felt_and_progress_outlasts_a_reload(visit):
    page = visit(None, "course.html?rules=classic")
    expect(page.locator(".lessons .next")).to_contain_text("The cards")
    inspect(page, "course")
    button(page, "Start").click()
    answer(page, "I am new", "Beat the dealer")
    answer(page, "Next", "What is your total?")
    assert cards_of(page, "You") == ["seven of hearts", "five of diamonds"]
    expect(page.locator(".own .total")).to_have_count(0)
    answer(page, "13", "7 + 5 = 12.")
    inspect(page, "course-correction")
    answer(page, "Next", "A jack, queen or king")
    button(page, "Stop for now").click()

    open_lesson(page, "Soft 17")
    answer(page, "Try it", "Your move?")
    while not button(page, "Done").count():
        if page.locator(".feedback.wrong").count():
            page.wait_for_timeout(400)
        pressed = page.wait_for_selector("#controls .hit:enabled, #controls .next:enabled")
        pressed.click()
        page.wait_for_function("(pressed) => !pressed.isConnected", arg=pressed)
    expect(page.locator(".page")).to_contain_text("Days practised1")
    inspect(page, "course-summary")
    reload(page)
    expect(page.locator(".lessons .done")).to_contain_text("Soft 17")
    name, card = saved_by(page, re.compile("^Pocket card"))
    assert name == "pocket-card.html" and b"Hit soft 17 against anything." in card


def test_a_deck_is_counted_down_against_the_clock(visit):
    page = visit("1D H17 50%", "course", DESKTOP)
    button(page, "Counting").click()
    open_lesson(page, "Counting down a deck")
    answer(page, "Try it", "Start the clock")
    answer(page, "Start the clock", "Next cards")
    reload(page)  # The sitting goes on.
    expect(button(page, "Next cards")).to_be_visible()
    count = 0
    for _ in range(25):
        ranks = page.locator("#stage img").evaluate_all("(all) => all.map((it) => it.src.at(-6))")
        count += sum((rank in "23456") - (rank in "TJQKA") for rank in ranks)
        page.keyboard.press("Space")
    expect(page.locator("#typed")).to_be_visible()
    inspect(page, "course-keypad")
    page.keyboard.type(f"{count}\n")
    expect(page.locator(".page")).to_contain_text("Your best")


def test_a_reviews_button_drills_its_mistakes_at_their_table(visit):
    page = visit("strip", "chart", cards=SIXTEEN_V_SEVEN, before=stand_once)
    choose_rules(page, "downtown")
    page.goto(page.url.replace("chart", "review"))
    page.get_by_role("button", name="All history").click()
    page.get_by_role("link", name="Drill these mistakes").click()
    expect(page.locator("#other-table")).to_contain_text("This drill is at Strip")
    expect(page.locator("#prompt")).to_contain_text("16 against a 7")
    page.keyboard.press("h")
    expect(page.locator("#score")).to_contain_text("1 of 1 mistake put right")
