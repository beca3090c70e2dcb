"""The coach at the table, for a beginner and for a counter."""

from playwright.sync_api import expect

from tests.learning.test_bets import counter
from tests.web.support import (
    SIXTEEN_V_SEVEN,
    ask,
    click,
    close_dialog,
    counts,
    everywhere,
    go_to,
    held,
    inspect,
    is_readable,
    open_dialog,
    press,
    set_coach,
)


@everywhere
def test_a_hint_a_warning_and_a_verdict_and_the_wait_for_them(visit):
    page = visit("6D S17", cards=SIXTEEN_V_SEVEN)
    advice = page.locator("#advice")
    expect(page.locator("#hint")).to_be_hidden()
    set_coach(page, "hint")
    press(page, "Enter", "?", "o")
    expect(advice).to_contain_text("Basic strategy: hit.")
    expect(advice).to_contain_text("A 7 busts the dealer only 26% of the time.")
    expect(page.locator("#odds .best")).to_contain_text("Hit")
    is_readable(page)

    set_coach(page, "warn")
    expect(advice).to_be_empty()
    with held(page, "^coach/"):
        page.keyboard.press("s")
        expect(page.locator("#waiting")).to_have_text("The coach is working out this table…")
        expect(page.locator("#waiting")).to_be_in_viewport(ratio=1)
    expect(advice).to_contain_text("Think again.")
    expect(page.locator("#waiting")).to_be_empty()
    expect(page.locator("#message")).to_have_text("16 against a 7")
    click(page, "Play it anyway")
    expect(page.locator("#message")).to_contain_text("The dealer wins, 17 to 16")
    expect(advice).to_contain_text("Standing on 16 costs 0.68 chips")


def test_the_count_is_shown_or_asked_for(visit):
    page = visit("6D S17", cards="T 6 T 5 4 3" + " T 9 T 9" * 4, before=counts(indices="none"))
    press(page, "Enter", "s")
    expect(page.locator("#count")).to_have_text("Running +2 · true 0")
    open_dialog(page, "Coach")
    page.get_by_label("Hide the count").check()
    close_dialog(page, "Done")
    expect(page.locator("#controls")).to_be_focused()
    press(page, *["Enter", "s"] * 4)
    expect(page.locator("#count")).to_be_empty()
    page.keyboard.type("-6\n")
    expect(page.locator("#advice")).to_contain_text("Right: the running count is −6.")


@everywhere
def test_index_plays_typed_in_the_dialog_are_kept_on_done_and_stay_with_their_count(visit):
    page = visit("6D S17", cards=SIXTEEN_V_SEVEN)
    open_dialog(page, "Coach")
    expect(page.get_by_label("Counting system")).to_be_hidden()
    page.get_by_label("I count cards").check()
    page.get_by_label("My bets by the count").fill("10-80")
    page.get_by_label("Index plays that I know").select_option("own")
    typed, error = page.get_by_label("One play a line"), page.locator(".dialog-foot .error")
    for line, refusal in {
        "12 v 2: stnad at 9": "'stnad' is not understood",
        "12 v 2: hit at 9 or more": "the other way round",
    }.items():
        typed.fill(line)
        click(page, "Done")
        expect(error).to_contain_text(refusal)
        expect(typed).to_have_value(line)
    typed.fill("12 v 2: hit at 9")
    click(page, "Done")
    expect(page.locator("dialog .warning")).to_contain_text("Upcard computes +3")
    expect(page.locator("dialog .warning")).to_be_in_viewport()
    expect(page.locator("dialog")).to_contain_text("hard 12 v 2, stand at +9 or above")
    close_dialog(page, "Done")
    own = ask(page, "choices")["player"]
    assert own["spread"] == "10-80" and "9" in own["indices"]

    for is_on in (False, True):  # Switching off forgets nothing.
        open_dialog(page, "Coach")
        page.get_by_label("I count cards").set_checked(is_on)
        close_dialog(page, "Done")
        expect(page.locator("#count")).to_have_text("Running 0 · true 0" if is_on else "")
    assert ask(page, "choices")["player"] == own

    open_dialog(page, "Coach")
    page.get_by_label("Counting system").select_option("ko")
    expect(page.get_by_label("My bets by the count")).to_have_value("")
    page.get_by_label("Index plays that I know").select_option("none")
    page.get_by_text("More about how I count").click()
    expect(page.get_by_label("I round the true count")).to_be_hidden()
    close_dialog(page, "Done")
    click(page, "Deal")
    expect(page.locator("#count")).to_have_text("Running −19")


def test_a_counter_bets_sits_out_and_reviews_it(visit):
    page = visit("6D", cards="2 3 3 4 4 5 2 5  T T 9 T 9 8", before=counter)
    advice = page.locator("#advice")
    open_dialog(page, "Coach")
    inspect(page, "coach")
    close_dialog(page, "Cancel")
    expect(page.locator("#controls")).to_be_focused()
    press(page, "?")
    expect(advice).to_contain_text("At a true count of 0: bet 10.")
    press(page, "w")
    expect(advice).to_contain_text("Think again. Sitting out is off your spread.")
    is_readable(page)
    click(page, "Go ahead anyway")
    expect(page.locator("#message")).to_contain_text("You sat this round out")
    expect(advice).to_contain_text("holding back 10 saves")
    expect(page.locator("#bankroll")).to_have_text("1,000")
    is_readable(page)
    press(page, "4", "0", "x")
    expect(advice).to_contain_text("Betting 2 hands of 40 is right.")
    expect(page.locator(".seat.own")).to_have_count(2)
    is_readable(page)

    go_to(page, "Review")
    expect(page.locator("#review")).to_contain_text("True count 0: you sat out.")
    go_to(page, "Rounds")
    expect(page.locator("#rounds li")).to_contain_text(["You sat this round out"])
    go_to(page, "Drill")
    page.get_by_label("Practise").select_option("bets")
    expect(page.locator("#prompt")).to_contain_text("What is your bet")
    page.locator("#answer").press_sequentially("7\n")
    expect(page.locator("#feedback")).to_contain_text("Your spread:")
    is_readable(page)
