"""The app and Python lose touch, and find each other again."""

from playwright.sync_api import expect

from tests.web.support import (
    SIDEWAYS,
    button,
    click,
    close_dialog,
    everywhere,
    go_to,
    held,
    open_dialog,
    part,
)
from upcard.web.pages import VIEWS

IMPATIENT = """() => {
    const [every, timeout] = [setInterval, AbortSignal.timeout];
    const short = (ms) => (sessionStorage.held && ms >= 3000 ? 100 : ms);
    window.setInterval = (work, ms) => every(work, short(ms));
    AbortSignal.timeout = (ms) => timeout.call(AbortSignal, short(ms));
}"""


@everywhere
def test_a_hang_is_reported_and_the_move_is_made_once_when_it_ends(visit):
    page = visit("casino", cards="T 7 6 T")
    page.evaluate(IMPATIENT)
    with held(page, "."):
        button(page, "Deal").click()
        expect(page.locator("#offline")).to_contain_text("Upcard is not answering")
        expect(page.locator("#offline")).to_be_in_viewport(ratio=1)
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#message")).to_have_text("16 against a 7")
    expect(page.locator("#bankroll")).to_have_text("990")

    open_dialog(page, "Coach")
    with held(page, "."):
        button(page, "Done").click()
        expect(page.locator("dialog #waiting")).to_have_text("Upcard is not answering…")
    expect(page.locator("dialog")).to_have_count(0)


def test_a_lost_server_is_reported_in_sight_and_what_was_asked_meanwhile_is_answered(visit):
    page = visit("casino", "chart", SIDEWAYS, cards="T 7 6 T")
    page.locator(".grid button").last.scroll_into_view_if_needed()
    page.context.set_offline(True)
    page.locator("#pick-rules").dispatch_event("click")
    expect(page.locator("#offline")).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") > 100
    page.context.set_offline(False)
    close_dialog(page, "Cancel")
    expect(page.locator("#offline")).to_be_hidden()

    go_to(page, "Table")
    open_dialog(page, "Coach")
    page.context.set_offline(True)
    click(page, "Done")
    expect(page.locator(".dialog-foot .error")).to_contain_text("Upcard did not answer")
    expect(page.locator(".dialog-foot .error")).to_be_in_viewport(ratio=1)
    close_dialog(page, "Cancel")
    button(page, "Deal").click()
    expect(page.locator("#error")).to_contain_text("Upcard did not answer")
    page.context.set_offline(False)
    click(page, "Deal")
    expect(page.locator("#message")).to_have_text("16 against a 7")


def test_a_late_answer_leaves_a_newer_refusal_standing(visit):
    shown = visit().evaluate(
        f"""async () => {{
            const [{{ attempt }}, {{ Refusal }}] = [await {part("waiting")}, await {part("api")}];
            const where = document.createElement("p");
            let answer;
            const slow = attempt(() => new Promise((resolve) => (answer = resolve)), where);
            await attempt(() => Promise.reject(new Refusal("No such card.")), where);
            answer();
            await slow;
            const afterTheLateAnswer = where.textContent;
            await attempt(() => {{}}, where);
            return [afterTheLateAnswer, where.textContent];
        }}"""
    )
    assert shown == ["No such card.", ""]


def test_an_idle_page_fetches_the_other_views(visit):
    page = visit()
    page.evaluate("whenIdle()")
    page.wait_for_function(
        """(views) => views.every((view) =>
            performance.getEntriesByName(`${origin}/static/js/views/${view}.js`).length)""",
        arg=list(VIEWS),
    )
