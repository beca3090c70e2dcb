"""Journeys through Review, Drill and History."""

from playwright.sync_api import expect

from tests.web.support import PHONE, inspect
from upcard.routes import drill


def play(session, *rounds):
    for moves in rounds:
        session.deal()
        for move in moves.split():
            session.act(move)


def test_the_reviews_mistakes_are_drilled_as_they_arose(visit):
    def insure_and_split(session):
        play(session, "insure stand", "split stand stand")

    cards = "T A 9 8  8 7 8 T T 3"
    page = visit("6D S17", "review", PHONE, cards=cards, before=insure_and_split)
    expect(page.locator(".insurance [role=img]")).to_have_attribute("aria-label", "1 wrong of 1")
    inspect(page, "review-insurance")
    page.goto(page.url.replace("review", "drill"))
    expect(page.locator("#prompt")).to_have_text(
        "Hand 2: 11 against a 7. You had this hand. Your move?"
    )
    inspect(page, "drill-split")
    page.keyboard.press("d")
    expect(page.locator("#feedback")).to_contain_text("Right: the play is to double")
    expect(page.locator("#prompt")).to_contain_text("Insurance for")
    page.keyboard.press("n")
    expect(page.locator("#score")).to_contain_text("2 of 2 right")


def test_a_counting_drill_finds_a_shoe_and_outlasts_its_server(visit, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(drill, "OPEN_DRILLS", 0)  # The server forgets it, as a restart would.
        page = visit("classic", "drill", PHONE)
        expect(page.locator("#prompt")).to_contain_text("Your move?")
        page.get_by_label("Practise").select_option("true")
        expect(page.locator("#prompt")).to_have_text("What is the true count?")
        expect(page.locator("#other-table")).to_contain_text("this drill is at Casino")
        inspect(page, "drill-other-table")
        page.get_by_label("Practise").select_option("decks")
        expect(page.locator("#prompt")).to_contain_text("How many decks")
    for said in ("That question had closed", "Wrong"):
        page.locator("#answer").press_sequentially("99\n")
        expect(page.locator("#feedback")).to_contain_text(said)
    page.get_by_role("button", name="Make it my table").click()
    expect(page.locator("#other-table")).to_be_hidden()
    expect(page.locator("#rules-name")).to_have_text("Casino")


def test_the_history_can_be_searched(visit):
    cards = "T 7 6 T " + "J 8 Q K " * 27
    page = visit("8D", "history", PHONE, cards=cards, before=lambda it: play(it, *["stand"] * 28))
    rounds, older = page.locator(".rounds li"), page.get_by_role("button", name="Show older")
    expect(rounds).to_have_count(25)
    page.route("**/history?*up_to*", lambda route: route.fulfill(status=500), times=1)
    older.click()
    expect(page.locator("#error")).to_contain_text("Something went wrong")
    older.click()
    expect(rounds).to_have_count(28)

    page.get_by_label("From round").press_sequentially("3\n")
    expect(rounds).to_have_count(3)
    page.get_by_label("Only mistakes").check()
    expect(rounds).to_have_count(1)
    page.reload()
    expect(rounds).to_contain_text(["Round 1 "])
    expect(rounds).to_have_count(1)
    inspect(page, "history-search")
    page.get_by_label("Only mistakes").uncheck()
    page.get_by_label("or from the day").fill("2001-01-01")
    expect(page.locator("#found")).to_contain_text("No rounds were played on that day or before")
    page.get_by_label("or from the day").fill("2999-01-01")
    expect(rounds).to_have_count(25)
