"""Whole rounds at the table."""

import re

from playwright.sync_api import expect

from tests.web.support import (
    DESKTOP,
    ask,
    button,
    cards_of,
    click,
    close_dialog,
    everywhere,
    go_to,
    held,
    inspect,
    is_readable,
    open_dialog,
    part,
    press,
    reload,
    settle,
)


def enabled(page):
    return page.locator("#controls .action:visible").evaluate_all(
        "(all) => Object.fromEntries(all.map((it) => [it.firstChild.textContent, !it.disabled]))"
    )


def test_classic_by_mouse_with_the_cards_in_motion(visit):
    page = visit(size=DESKTOP, cards="QS KH 7D 8C 3H", motion="no-preference")
    assert enabled(page) == {"Deal": True, "Hit": False, "Stay": False}
    assert not re.search("count|index|spread|edge", page.locator("body").inner_text(), re.I)
    page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.played = [];
            Element.prototype.animate = function (...how) {
                played.push(animate.apply(this, how));
                return played.at(-1);
            };
        }"""
    )
    click(page, "Deal")
    slid = "played.filter((each) => each.id === 'slide').map((each) => each.effect.target)"
    assert page.evaluate(f"new Set({slid}).size") == 4
    assert enabled(page) == {"Deal": False, "Hit": True, "Stay": True}
    assert cards_of(page, "Dealer") == ["king of hearts", "face-down card"]
    assert "8C" not in page.content() and "eight of" not in page.content()
    click(page, "Hit", "Stay")
    expect(page.locator(".dealer-place .card img")).to_have_count(2)  # The hole card has turned.
    assert cards_of(page, "You") == ["queen of spades", "seven of diamonds", "three of hearts"]
    assert cards_of(page, "Dealer") == ["king of hearts", "eight of clubs"]
    expect(page.locator("#message")).to_have_text("You win, 20 to 18")
    expect(page.locator("#announcer")).to_contain_text("eight of clubs. Dealer has 18. You win")
    expect(page.locator("#standing")).to_contain_text("1 win")
    inspect(page, "classic")


@everywhere
def test_simple_by_keys_alone_over_a_reload_another_view_and_a_second_tab(visit, host):
    page = visit("simple", cards="2S 6H 6D 8C KH TC KD")
    press(page, "h", "Enter")
    assert enabled(page) == {"Deal": False, "Hit": True, "Stick": True}
    assert page.evaluate("document.getAnimations().length") == 0  # Motion is reduced.
    reload(page)
    go_to(page, "Backup")
    page.keyboard.press("h")  # The table's keys left with it.
    page.go_back()
    page.go_back()
    expect(page.locator(".own .total")).to_have_text("8")
    other = host.new_tab()
    other.goto(page.url)
    click(other, "Hit")
    expect(page.locator(".own .total")).to_have_text("16")
    press(page, "x", "h")
    expect(page.locator("#message")).to_have_text("Both bust: a draw")


def test_a_double_click_is_one_action_and_an_early_deal_is_none(visit):
    page = visit("casino", cards="T 6 2 T 4 K")
    for name in ("Deal", "Hit"):
        button(page, name).dblclick(delay=60)
        settle(page)
    assert len(cards_of(page, "You")) == 3
    press(page, "t")
    expect(page.locator("#error")).to_have_text("Finish this round before you change tables.")
    page.emulate_media(reduced_motion="no-preference")
    # From inside the page, so that the second key cannot come late.
    page.evaluate(
        """async () => {
            const press = (key) =>
                document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
            press("s");
            while (!document.getAnimations().some((each) => each.id === "slide"))
                await new Promise(requestAnimationFrame);
            press("Enter");
        }"""
    )
    settle(page)
    expect(page.locator("#message")).to_contain_text("The dealer busts with 26")
    expect(page.locator("#bankroll")).to_have_text("1,010")


def test_the_casinos_actions(visit):
    page = visit("strip", cards="8S 6H 8D TC 3C 9H KD 7S  T A 9 K  A A K 9  T A 6 9")
    for buttons, message, bankroll in [
        (["Split", "Double", "Stand"], "You win 2 hands", "1,030"),
        (["Insure"], "the insurance pays", "1,030"),
        (["Even money"], "even money", "1,040"),
        (["Decline", "Surrender"], "You surrender", "1,035"),
    ]:
        press(page, "Enter")
        click(page, *buttons)
        expect(page.locator("#message")).to_contain_text(message)
        expect(page.locator("#bankroll")).to_have_text(bankroll)
        expect(page.locator("#bet")).to_have_value("10")


@everywhere
def test_the_bet_is_what_is_shown(visit):
    cards = "7H TS 9H 2H TD 8C  T T 9 T T 8"
    page = visit("strip", seats=2, side_bets=["21+3"], limits="10-500", cards=cards)
    total, bet = page.locator("#total"), page.locator("#bet")
    press(page, "2", "Enter")
    expect(page.locator("#error")).to_contain_text("minimum is 10")
    press(page, "2", "5")
    expect(bet).to_have_value("25")
    expect(page.locator("#error")).to_be_empty()

    page.locator("#felt .circle").first.click()
    click(page, "Add 5")
    expect(total).to_have_text("Total bet 55 (25+5 · 25)")
    page.get_by_role("group", name="Seat 2").locator(".cards").click()
    click(page, "Add 5", "Add 5")
    expect(page.locator("#felt .stake")).to_have_text(["25", "10"])
    page.get_by_label("Seat to bet on").select_option("Every seat")
    expect(bet).to_have_value("")
    expect(button(page, "21+3: 5")).to_be_visible()
    is_readable(page)
    click(page, "Deal")
    expect(page.locator("#bankroll")).to_have_text("990")

    # What a side bet won by stays in sight, and each figure has its words.
    expect(page.locator("#message")).to_contain_text("21+3 wins 25 (flush)")
    press(page, "s", "s")
    expect(page.locator("#message small span")).to_have_text(["21+3: flush", "Up 10 in all"])
    expect(total).to_have_text("Total bet 40 (25+5 · 10)")
    is_readable(page)
    click(page, "Change bet")
    expect(button(page, "21+3: 5")).to_be_visible()


@everywhere
def test_going_broke_and_a_double_tap_on_buy_in(visit):
    page = visit("casino", cards="T T 8 9")
    page.keyboard.type("2.55")
    press(page, "Backspace", "Tab")
    expect(page.locator("#bet")).to_have_value("2.5")
    expect(button(page, "Clear")).to_be_focused()
    click(page, "Deal")
    expect(page.locator("#error")).to_contain_text("whole number")
    expect(page.locator("#error")).to_be_in_viewport(ratio=1)
    click(page, "Clear", "Add 500", "Add 500")
    press(page, "Enter", "s")
    expect(page.locator(".words")).to_contain_text("Down 1,000 this round")
    expect(page.locator("#broke")).to_have_text("You are out of chips.")
    expect(page.locator("#betting")).to_be_hidden()

    # From inside the page, so that the second tap comes as soon as there is a chip under it.
    tapped = page.evaluate(
        """async () => {
            const { y, height } = deal.getBoundingClientRect();
            const x = 120, sameTime = { value: performance.now() };
            const tap = () => {
                const place = { clientX: x, clientY: y + height / 2, detail: 1, bubbles: true };
                const event = new MouseEvent("click", place);
                const target = document.elementFromPoint(x, place.clientY);
                target.dispatchEvent(Object.defineProperty(event, "timeStamp", sameTime));
                return target.textContent;
            };
            const first = tap();
            while (betting.hidden) await new Promise(requestAnimationFrame);
            return [first, tap()];
        }"""
    )
    assert tapped == ["Buy in for 1,000", "25"]
    expect(page.locator("#total")).to_have_text("Total bet 10")
    expect(page.locator("#standing")).to_contain_text("Chips 1,000Winnings −1,000Bought in 2,000")


def test_a_broke_player_at_a_new_table_is_not_told_to_bet(visit):
    page = visit("casino", limits="2000-5000")
    expect(page.locator(".words")).to_have_text("You have too few chips for this table.")


def test_the_next_bet_starts_afresh_and_letters_stay_out_of_it(visit):
    page = visit("casino", size=DESKTOP, cards="A 9 K 8  A 9 K 8", motion="no-preference")
    page.keyboard.type("125\n")
    expect(page.locator("#message")).to_contain_text("Up 187.5")
    settle(page)
    page.keyboard.type("5")
    expect(page.locator("#bet")).to_have_value("5")
    with held(page, "^deal"):
        page.keyboard.type("\n1")  # Before the reply,
    expect(page.locator("#message")).not_to_contain_text("Up 187.5")
    page.keyboard.type("5")  # and while the cards are still being dealt.
    expect(page.locator("#message")).to_contain_text("Up 7.5")
    expect(page.locator("#bet")).to_have_value("15")
    page.locator("#bet").focus()
    press(page, "o", "t")
    expect(page.get_by_role("dialog", name="Choose a table")).to_be_visible()
    expect(page.locator("#odds")).to_be_visible()
    expect(page.locator("#bet")).to_have_value("15")


def test_messages_go_when_they_stop_being_true(visit):
    page = visit("casino", seats=2, seed=3)
    click(page, "Clear", "Deal")
    expect(page.locator("#error")).not_to_be_empty()
    open_dialog(page, "Change table")
    page.get_by_role("radio", name="Classic").check()
    page.get_by_label("Computer players").select_option("6")
    click(page, "Sit down")
    refusal = page.locator("dialog .error")
    expect(refusal).to_contain_text("A table has 7 seats")
    page.get_by_label("Computer players").select_option("0")
    expect(refusal).to_be_empty()
    close_dialog(page, "Sit down")
    expect(page.locator("#table-title")).to_have_text("Classic")
    expect(page.locator(".seat")).to_have_count(2)  # The seats are as they were.
    expect(page.locator("#error")).to_be_empty()


def test_a_shuffle_is_announced(visit):
    page = visit("1D 10%", cards="T 6 T T K T 9 8 9")
    press(page, "Enter", "s", "Enter", "s")
    expect(page.locator(".shoe")).to_have_text("Shuffle next")
    press(page, "Enter")
    expect(page.locator("#announcer")).to_contain_text("The shoe is shuffled.")


def test_spanish_21_and_free_bet(visit):
    page = visit("spanish-21 RDBL", cards="2S KH 3S KD 4H 4C 7S 9H 7H KD 6S 8S 7H 7H")
    expect(page.locator(".lettering")).to_contain_text("Your 21 always wins")
    press(page, "Enter", "d")
    assert enabled(page)["Rescue"] and enabled(page)["Redouble"]
    is_readable(page)
    reload(page)  # The doubled hand is still waiting.
    expect(page.locator("#message")).to_have_text("Doubled 9 against a 10")
    press(page, "d", "r")
    expect(page.locator(".own .result")).to_contain_text("Rescued")
    press(page, "Enter", "p", "h", "h")
    expect(page.locator("#message")).to_contain_text("6-7-8 in spades pays 3 to 1")

    page = visit("free-bet", cards="5S 6H 5D KD 4H 9C 5H 6S 9S 8C 6D")
    press(page, "Enter")
    assert enabled(page)["Free double"]
    press(page, "p", "d", "p", "d")
    expect(page.get_by_role("img", name="free token")).to_have_count(4)
    expect(page.get_by_role("img", name="stake")).to_have_count(1)
    is_readable(page)
    press(page, "s")
    expect(page.locator("#message")).to_contain_text("the dealer has 22")


def test_cards_and_chips_are_heard_until_the_switch_is_off(visit):
    listen = """() => {
        window.heard = 0;
        AudioBufferSourceNode.prototype.start = () => heard++;
        Object.defineProperty(BaseAudioContext.prototype, "state", { value: "running" });
    }"""
    page = visit("casino", cards="T T 8 9 " * 2)
    page.evaluate("sessionStorage.sounds = 'on'")
    reload(page)
    page.evaluate(listen)
    click(page, "Add 5")
    chips = page.evaluate("heard")
    press(page, "Enter", "s")
    assert 0 < chips < page.evaluate("heard")
    click(page, "Sound")
    reload(page)
    page.evaluate(listen)
    expect(button(page, "Sound")).to_have_attribute("aria-pressed", "false")
    click(page, "Add 5", "Deal")
    assert page.evaluate("heard") == 0


def test_two_felts_on_one_page_keep_apart(visit):
    page = visit("vegas", cards="TS 7H 6D TC")
    press(page, "Enter")
    page.evaluate(
        f"""async ({{ table, now }}) => {{
            const {{ Felt }} = await {part("felt")};
            const felt = new Felt(view.appendChild(document.createElement("div")));
            felt.setTable({{ ...table, lettering: ["Another", "", "one · two"] }});
            await felt.play([{{ ...now, kind: "card", said: "" }}]);
        }}""",
        ask(page, "table"),
    )
    expect(page.locator(".felt .own .card")).to_have_count(4)
    ids = page.locator(".felt [id]").evaluate_all("(all) => all.map((it) => it.id)")
    assert len(set(ids)) == len(ids) > 0
