"""One player follows from the Chart page to the drill and the table, in Chromium."""

from playwright.sync_api import expect

from tests.web.support import PHONE, inspect, settle
from upcard.analysis import basic_strategy
from upcard.player.chart import Chart, Row
from upcard.strategy.charts import to_csv

TIMID = Chart({**basic_strategy("6D S17").rows, Row("hard", 16): "S" * 10})


def go(page, name):
    page.goto(f"{page.url.partition('?')[0].rpartition('/')[0]}/{name}")


def test_a_counters_own_numbers_and_chart_go_from_page_to_page(visit):
    page = visit("6D S17", size=PHONE, cards="TS 7H 6D TC 5S")
    go(page, "chart.html")
    page.get_by_label("Counting system").select_option("hi-lo")
    page.get_by_text("How I count").click()
    page.get_by_label("Index plays that I know").select_option("best")
    expect(page.locator("#indices tbody tr")).to_have_count(10, timeout=60_000)
    expect(page.locator("#indices")).to_contain_text("The best to learn next")
    page.locator(".how-i-count").evaluate("it => it.scrollIntoView()")
    inspect(page, "chart-worths")

    page.get_by_label("Index plays that I know").select_option("own")
    page.get_by_label("One play a line").fill("12 v 2: stnad at 9")
    page.get_by_role("button", name="Read it").first.click()
    expect(page.locator(".how-i-count .error")).to_contain_text("'stnad' is not understood")
    page.get_by_label("One play a line").fill("12 v 2: hit at 9 or more")
    page.get_by_role("button", name="Read it").first.click()
    expect(page.locator(".how-i-count .error")).to_contain_text("the other way round")
    page.get_by_label("One play a line").fill("12 v 2: hit at 9")
    page.get_by_role("button", name="Read it").first.click()
    expect(page.locator(".how-i-count")).to_contain_text("hard 12 v 2, stand at +9 or above")
    expect(page.locator(".how-i-count .warning")).to_contain_text("Upcard computes +3")
    page.locator(".how-i-count .warning").scroll_into_view_if_needed()
    inspect(page, "own-indices")
    page.get_by_label("I round the true count").select_option("round")
    expect(page.locator("#indices")).to_contain_text("rounded to the nearest")
    expect(page.locator("#indices tbody tr")).to_have_text(["Hard 12 v 2+9standhit"])
    chart = {"name": "mine.csv", "mimeType": "text/csv", "buffer": to_csv(TIMID).encode()}
    page.locator("#own [type=file]").set_input_files(chart)
    expect(page.locator("#own")).to_contain_text("with your chart")

    go(page, "drill.html")
    page.locator("[name=kind]").select_option("index")
    expect(page.locator("#score")).to_contain_text("of 1 hands seen")

    go(page, "")
    settle(page)
    page.get_by_role("button", name="Coach").click()
    page.locator("[value=hint]").check()
    page.get_by_label("Counting system").select_option("ko")
    page.get_by_text("How I count").click()
    page.get_by_label("Index plays that I know").select_option("none")
    expect(page.get_by_label("I round the true count")).to_be_hidden()
    inspect(page, "coach-how-i-count")
    page.get_by_role("button", name="Done").click()
    page.get_by_role("button", name="Deal").click()
    expect(page.locator("#count")).to_have_text("Running −19")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#advice")).to_contain_text("At a running count of −19: stand.")


def test_how_i_count_hides_nothing_on_a_phone(visit):
    page = visit("casino", size={"width": 360, "height": 640})
    page.locator("#open-coach").click()
    page.get_by_label("Counting system").select_option("Hi-Lo")
    page.get_by_text("How I count").click()
    bets = page.get_by_label("My bets by the count")
    bets.fill("10-80")
    field, foot = bets.bounding_box(), page.locator("dialog[open] .dialog-foot").bounding_box()
    assert field["y"] + field["height"] <= foot["y"]
    page.get_by_role("button", name="Done").click()
    expect(page.locator("#count")).not_to_be_empty()
    page.goto(page.url + "drill.html")
    page.get_by_label("Practise").select_option("Bets")
    expect(page.get_by_role("button", name="Answer")).to_be_in_viewport()
    expect(bets).to_have_value("10-80")
    expect(bets).to_be_hidden()
