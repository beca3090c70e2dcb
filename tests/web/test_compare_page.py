"""The Compare page, in Chromium."""

from playwright.sync_api import expect

from tests.web.support import DESKTOP, inspect


def test_choosing_a_table_on_a_phone(visit):
    page = visit("casino", "compare.html", size={"width": 360, "height": 640})
    verdict = page.locator(".verdict")
    expect(verdict).to_contain_text("Sit at Strip: at 10 chips a round, basic strategy loses 2.8")
    expect(page.locator("#report")).to_contain_text("Blackjack pays 6 to 5 (6:5, not 3:2)+1.360%")
    inspect(page, "compare")

    third, fourth = (page.get_by_role("textbox", name=f"Table {n}") for n in (3, 4))
    third.fill("<b>nine</b> decks")
    expect(verdict).to_be_hidden()
    third.press("Enter")
    expect(page.locator("#error")).to_contain_text("Table 3, '<b>nine</b> decks'")
    third.fill("")
    expect(fourth).to_be_hidden()
    page.get_by_role("button", name="Choose Table 3").click()
    page.get_by_role("radio", name="Downtown").check()
    page.get_by_role("button", name="Use these rules").click()
    expect(third).to_have_value("downtown")
    expect(page.locator(".wins li")).to_have_count(3)

    page.get_by_label("Counting system").select_option("hi-lo")
    page.get_by_text("How I count").click()
    page.get_by_label("Index plays that I know").select_option("none")  # They are slow to solve.
    expect(verdict).to_contain_text("Sit at Downtown: this counter wins")
    expect(page.locator("#report table").first).to_contain_text("SCORE")
    page.get_by_role("button", name="Make it my table").click()
    expect(page.locator("#rules-name")).to_have_text("Downtown")
    expect(third).to_have_value("casino")

    page.reload()
    expect(verdict).to_contain_text("Sit at Downtown: this counter wins")
    expect(third).to_have_value("casino")
    page.get_by_role("button", name="Menu").click()
    expect(page.get_by_role("link", name="Compare")).to_be_in_viewport(ratio=1)
    inspect(page, "compare-counter")
    page.keyboard.press("Escape")
    page.set_viewport_size(DESKTOP)
    inspect(page, "compare-counter")
