"""Spanish 21 and Free Bet on the felt."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.support import DESKTOP, inspect, press

SIZES = pytest.mark.parametrize("size", [DESKTOP, {"width": 360, "height": 640}], ids=str)


@SIZES
def test_a_hand_is_redoubled_and_rescued_and_a_bonus_is_named(visit, size):
    page = visit("spanish-21 RDBL", size=size, cards="2S KH 3S KD 4H 4C 7S 9H 7H KD 6S 8S 7H 7H")
    expect(page.locator(".lettering")).to_contain_text("Your 21 always wins")
    press(page, "Enter", "d")
    expect(page.get_by_role("button", name="Rescue")).to_be_enabled()
    expect(page.get_by_role("button", name="Redouble")).to_be_enabled()
    inspect(page, "spanish-21-doubled")
    page.reload()  # The doubled hand is still waiting.
    expect(page.locator("#message")).to_have_text("Doubled 9 against a 10")
    press(page, "d", "r")
    expect(page.locator(".own .result")).to_contain_text("Rescued")
    press(page, "Enter", "p", "h", "h")
    expect(page.locator("#message")).to_contain_text("6-7-8 in spades pays 3 to 1")
    inspect(page, "spanish-21-bonus")


@SIZES
def test_free_moves_put_tokens_on_the_felt(visit, size):
    page = visit("free-bet", size=size, cards="5S 6H 5D KD 4H 9C 5H 6S 9S 8C 6D")
    press(page, "Enter")
    expect(page.get_by_role("button", name="Free double")).to_be_enabled()
    inspect(page, "free-bet-offer")
    press(page, "p", "d", "p", "d")
    expect(page.get_by_role("img", name="free token")).to_have_count(4)
    expect(page.get_by_role("img", name="stake")).to_have_count(1)
    inspect(page, "free-bet-tokens")
    press(page, "s")
    expect(page.locator("#message")).to_contain_text("the dealer has 22")


def test_the_picker_offers_spanish_21_with_its_own_side_bet_pays(visit):
    page = visit("casino", size={"width": 360, "height": 640})
    page.keyboard.press("t")
    page.get_by_role("radio", name="Spanish 21").check()
    page.get_by_text("Limits and side bets").click()
    page.get_by_role("checkbox", name="Match the Dealer").check()
    expect(page.get_by_label("Match the Dealer pays")).to_have_value("9/4")
    page.get_by_role("button", name="My casino’s rules").click()
    page.locator("select[name=redouble]").select_option("RDBL")
    expect(page.get_by_label("Rules, in shorthand or words")).to_have_value(re.compile("RDBL"))
    inspect(page, "spanish-21-editor")
    page.get_by_role("button", name="Sit down").click()
    expect(page.get_by_role("button", name="Spanish 21 RDBL")).to_be_visible()
