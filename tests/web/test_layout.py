"""Every view fits a small phone, either way up. At the table, geometry.js does the measuring."""

from playwright.sync_api import expect

from tests.learning.test_bets import TWO_HANDS
from tests.web.support import (
    DESKTOP,
    PHONE,
    SIDEWAYS,
    SIXTEEN_V_SEVEN,
    cards_of,
    click,
    counts,
    everywhere,
    faults,
    go_to,
    go_to_compare,
    inspect,
    is_readable,
    press,
    set_coach,
    stand_once,
)
from upcard.game.side_bets import SIDE_BETS

CORNERS_SHOW = """() => [...document.querySelectorAll(".seat :is(.card, .total)")].every((each) => {
  const box = each.getBoundingClientRect();
  const x = box.left + box.width * (each.matches(".card") ? 0.28 : 0.5);
  return box.height > 15 && each.contains(document.elementFromPoint(x, box.top + 10));
})"""
LETTERING_FITS = """() => [...document.querySelectorAll(".lettering textPath")].every((line) =>
  line.getComputedTextLength() <= document.querySelector(line.href.baseVal).getTotalLength())"""


def hear_the_coach(page):
    expect(page.locator("#advice")).not_to_be_empty()
    expect(page.locator("#odds")).not_to_contain_class("stale")


def test_each_view_suits_a_phone_and_a_screen_reader_and_says_nothing_of_counting(visit):
    page = visit("6D S17", cards=SIXTEEN_V_SEVEN, before=stand_once)
    expect(page.get_by_role("navigation", name="Places").get_by_role("link")).to_have_text(
        ["Play", "Learn", "Tools", "History"]
    )
    for title, answer in {
        "Chart": "#chart button",
        "Drill": "#controls button",
        "Odds": "#answer h2",
        "Trip": ".tiles",
        "Compare": ".verdict",
        "Review": ".mistakes",
        "Rounds": ".rounds li",
        "Backup": "#where p",
        "Table": "#total",
    }.items():
        go_to_compare(page) if title == "Compare" else go_to(page, title)
        expect(page.locator(answer).first).to_be_visible()
        inspect(page, title.lower())
        for word in ("Index plays", "Bet spread", "Hi-Lo", "true count"):
            assert word not in page.locator("body").inner_text(), title
        page.set_viewport_size(SIDEWAYS)
        assert page.evaluate("document.documentElement.scrollWidth") <= SIDEWAYS["width"], title
        page.set_viewport_size(PHONE)


def test_three_seats_and_two_computers(visit):
    page = visit("strip", seats=3, computers=2, cards="T T A 9 5 K 8 6 K 9 7 7 4")
    is_readable(page)
    press(page, "2", "5", "Enter")
    is_readable(page)
    press(page, "r", "s")
    results = ["Win 10", "Surrendered −12.5", "Win 37.5", "Win 25", "Lose 10"]
    expect(page.locator(".result")).to_have_text(results)
    is_readable(page)


@everywhere
def test_a_busy_table_with_side_bets_limits_and_a_counters_buttons(visit):
    offers = {"side_bets": ["21+3", "perfect-pairs"], "limits": "10-500"}
    cards = "TS TH 8H 9C 5D 9H KS TD 7H 9C KD 9S"

    counts_quietly = counts(spread=TWO_HANDS, indices="none")
    page = visit("strip", seats=3, computers=2, cards=cards, before=counts_quietly, **offers)
    for width in (320, 768):  # The bar is at its fullest for a counter.
        page.set_viewport_size({"width": width, "height": 900})
        assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.locator("#table-title").evaluate("(it) => it.scrollWidth <= it.clientWidth")
    press(page, *"b5b25")
    is_readable(page)
    press(page, "Enter", "s", "s", "s")
    expect(page.locator("#felt .circle")).to_have_count(6)
    is_readable(page)


def test_seven_insured_seats_with_four_split_hands_the_coach_and_the_odds(visit):
    def insure_and_split(session):
        session.deal([25] * 7)
        for action in ["insure"] * 7 + ["surrender"] + ["split"] * 3 + ["hit", "stand"]:
            session.act(action)

    cards = "T 8 A T 9 A T A  6 8 K 5 9 7 6 6  8 8 2 3 A 2 4 T 9"
    page = visit("strip", seats=7, cards=cards, before=insure_and_split)
    set_coach(page, "verdict", odds=True)
    press(page, "h")
    hear_the_coach(page)
    expect(page.locator(".seat .hand")).to_have_count(10)
    expect(page.locator("#odds .bars")).to_have_count(2)
    is_readable(page)
    press(page, *"sssrss")
    hear_the_coach(page)
    expect(page.locator(".result")).to_have_count(10)
    is_readable(page)


def test_all_six_side_bets_with_the_coach(visit):
    page = visit("strip", cards="QH KH QH 9C", side_bets=list(SIDE_BETS), limits="10-5000")
    set_coach(page, "hint")
    press(page, *"b5" * 6)
    is_readable(page)
    press(page, "Enter")
    expect(page.locator("#advice")).to_contain_text("on Lucky Ladies")
    expect(page.get_by_role("img", name="Lucky Ladies: 5 at stake")).to_be_visible()
    is_readable(page)
    press(page, "s")
    expect(page.locator("#message")).to_contain_text("the side bets win")
    is_readable(page)


def test_one_seat_with_every_button_and_a_warning_and_then_each_kind_of_fault(visit):
    page = visit("strip", cards="8 K 8 7")
    set_coach(page, "warn", odds=True)
    press(page, "Enter", "s")
    hear_the_coach(page)
    expect(page.locator("#controls .action:enabled:visible")).to_have_count(6)
    is_readable(page)
    for selector, style, fault in [
        (".seat .total", "translate: 0 -40px", "overlaps"),
        (".seat .total", "font-size: 9px", "too small"),
        (".action.hit", "translate: 0 200px", "off the screen"),
        (".action.hit", "min-height: 0; height: 34px", "too small to tap"),
        (".action.double", "max-width: 40px; min-width: 0", "cut short"),
    ]:
        restyle = "(element, style) => { element.style.cssText = style; }"
        page.locator(selector).evaluate(restyle, style)
        assert fault in " ".join(faults(page))
        page.locator(selector).evaluate(restyle, "")


def test_beyond_that_the_felt_scrolls_to_the_hand_in_play(visit):
    def split_every_seat(session):
        session.deal()
        for action in (["split"] * 3 + ["stand"] * 4) * 6 + ["split"] * 3:
            session.act(action)

    cards = "T T T T T T T 6  T T T T T T T 9  " + "T T 9 9 9 9 " * 7
    page = visit("8D", size=SIDEWAYS, seats=7, cards=cards, before=split_every_seat)
    expect(page.locator(".seat .hand")).to_have_count(28)
    expect(page.locator("#felt")).to_contain_class("scrolls")
    for part in page.locator(".hand.active, .action:visible").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_seven_seats_on_a_desktop_and_four_long_hands_on_a_phone(visit):
    page = visit("strip", size=DESKTOP, seats=7, cards="K 9 A J 3 Q 8 7 6 Q 6 Q 8 4 8 5 K")
    page.get_by_label("Seat to bet on").select_option("Seat 3")
    click(page, "Add 25", "Deal")
    press(page, "h", "s")
    expect(page.locator(".hand.active")).to_have_attribute("aria-label", "Seat 3")
    assert page.locator(".stake").all_inner_texts() == ["10", "10", "25", "10", "10", "10", "10"]
    assert page.evaluate(CORNERS_SHOW)

    def split_and_hit(session):
        session.deal()
        for action in ["split"] * 3 + (["hit"] * 4 + ["stand"]) * 3 + ["hit"] * 4:
            session.act(action)

    cards = "2 6 2 T 2 2 3 A A 2 4 3 A A 3 4 3 A 2 4 3 3 A A 2 5"
    page = visit("strip", cards=cards, before=split_and_hit)
    assert [len(cards_of(page, f"You, hand {n}")) for n in (1, 2, 3, 4)] == [6] * 4
    assert page.locator(".seat .total").all_text_contents() == ["13", "14", "15", "14"]
    assert page.evaluate(CORNERS_SHOW)


def test_long_lettering_is_whole_and_keys_are_shown_only_where_there_are_keys(browser, visit):
    page = visit("australian 5CC ES TIES-LOSE", size=DESKTOP)
    expect(page.locator("#deal kbd")).to_be_visible()
    for size in (DESKTOP, {"width": 360, "height": 740}):
        page.set_viewport_size(size)
        expect(page.locator(".lettering")).to_be_visible()
        assert page.evaluate(LETTERING_FITS)
    expect(page.locator(".lettering")).to_contain_text("5-card Charlie")
    with browser.new_context(viewport=DESKTOP, has_touch=True, is_mobile=True) as context:
        tablet = context.new_page()
        tablet.goto(page.url)
        expect(tablet.locator("#deal")).to_be_enabled()
        expect(tablet.locator("kbd:visible")).to_have_count(0)
