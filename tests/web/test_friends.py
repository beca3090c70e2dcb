"""Friends at one table, each in a browser context of their own. All is on loopback."""

import io
import re
import socket
import subprocess
from contextlib import ExitStack, closing

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support import UPCARD, saved_session
from tests.web.conftest import watched
from tests.web.friends import Phone, hosted
from tests.web.support import DESKTOP, PHONE, SIDEWAYS, button, cards_of, inspect, painted, saved_by
from upcard.reading.records import parse_record
from upcard.records import Replay
from upcard.web.address import listen
from upcard.web.hosting import Hosting
from upcard.web.server import Server

# Presses a button at a moment that several pages have agreed on.
PRESS_AT = "(button, at) => void setTimeout(() => button.click(), at - Date.now())"
TWO_FRAMES = "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame); }"
WIDEST = "(cards) => Math.max(...cards.map((card) => card.offsetWidth))"


@pytest.fixture
def open_page(browser):
    """In a new context. With a name, it joins."""
    found = []

    def open_page(url, name=None):
        context, faults = contexts.enter_context(watched(browser, "http://127.0.0.1:"))
        found.append(faults)
        page = context.new_page()
        if not name:
            page.set_viewport_size(DESKTOP)
        page.goto(url)
        if name:
            page.get_by_label("Your name").fill(name)
            button(page, "Join").click()
            expect(page.locator(".who")).to_contain_text("1,000 chips")
        return page

    with ExitStack() as contexts:
        yield open_page
    assert not any(found)


def at_once(*buttons):
    for each in buttons:
        expect(each).to_be_enabled()
    handles = [each.element_handle() for each in buttons]
    moment = handles[0].evaluate("() => Date.now() + 300")
    for handle in handles:
        handle.evaluate(PRESS_AT, moment)


def test_a_match_at_a_full_table_with_a_sleeper_and_a_removal(open_page):
    cards = "8S TD 9C 9D 9H 9S TS 6H 8D 2C KC KD KH KS QS TC 3D 9S TH 2D"
    with hosted(cards=cards, seed=1, side_bets=["perfect-pairs"], others=5) as (url, display):
        host = open_page(display)
        with painted(host):
            code = Image.open(io.BytesIO(host.locator(".qr img").screenshot()))
        scanned = zxingcpp.read_barcode(code)
        assert scanned.text == url and "token" not in host.url
        ann, bob = open_page(url, "<i>Ann</i>"), open_page(url, "Bob")
        ann.locator("#spots button").nth(1).click()
        button(ann, "Add 5").click()
        at_once(button(ann, "Place bet"), button(bob, "Place bet"))

        expect(bob.locator("#message")).to_have_text("<i>Ann</i>’s turn")
        expect(bob.get_by_role("timer")).to_contain_text(" s")
        expect(button(bob, "Hit")).to_have_count(0)
        own, others = (bob.locator(f".seat{it} .card") for it in (".own", ":not(.own)"))
        assert own.evaluate_all(WIDEST) > 2 * others.evaluate_all(WIDEST)
        for action in ("Split", "Double"):
            button(ann, action).click()
        expect(ann.locator("#message")).to_contain_text("Hand 2: 18 against a 6")
        inspect(ann, "friends-split")
        for size in (SIDEWAYS, PHONE):
            ann.set_viewport_size(size)
            ann.evaluate(TWO_FRAMES)  # The felt is fitted a frame after it is resized.
            expect(ann.locator("#felt.scrolls")).to_have_count(0)
        button(ann, "Stand").click()

        expect(host.locator("#message")).to_have_text("Bob’s turn")
        button(host, "Don’t wait").click()
        expect(bob.locator("#wait")).to_have_text("You are sitting out", use_inner_text=True)
        row = host.get_by_role("row").filter(has_text="<i>Ann</i>")
        expect(row).to_contain_text(re.compile("1,050.*no mistakes"))
        inspect(host, "friends-display")

        button(host, "Match").click()
        host.get_by_label("Rounds").fill("1")
        button(host, "Start the match").click()
        expect(ann.locator(".who")).to_have_text("Round 1 of 11,000 chips")
        button(host, "Guests").click()
        host.get_by_label("Close the table").check()
        button(host, "Remove Bob").click()
        button(bob, "Join").click()
        expect(bob.get_by_role("alert").last).to_contain_text("closed the table")
        assert len(saved_by(bob, "Save my rounds")[1].splitlines()) == 1
        button(ann, "Place bet").click()
        button(ann, "Stand").click()
        expect(ann.locator("#winners dd")).to_have_text(["<i>Ann</i>"] * 2)
        button(ann, "Play on").click()
        button(ann, "More").click()
        button(ann, "Sit out, and keep my seat").click()
        expect(button(ann, "I’m back")).to_be_visible()


def test_a_dropped_line_and_kills_in_mid_round_lose_no_chip_and_book_no_move_twice(open_page, home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    command = [*UPCARD, "host", "--host", "127.0.0.1", "--port", port, "--no-browser"]
    # The saved table has a stacked shoe, so that the cards are known and yet it is not practice.
    with hosted(folder=home, cards="2S 9D 7H 3D TD TC 4S 5H") as (first_url, _):
        pass
    with ExitStack() as running:

        def start():
            program = running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            running.callback(program.kill)
            return re.search(r"http\S+", program.stdout.readline().decode())[0]

        url = start()
        assert url[-10:] == first_url[-10:]
        ann, bob = open_page(url, "Ann"), open_page(url, "Bob")
        twin = ann.context.new_page()
        twin.goto(url)
        at_once(button(ann, "Place bet"), button(bob, "Place bet"))
        expect(bob.locator("#message")).to_have_text("Ann’s turn")
        bob.context.set_offline(True)
        at_once(button(ann, "Hit"), button(twin, "Hit"))
        expect(ann.locator("#message")).to_have_text("9 against a 7")
        twin.close()

        running.close()
        expect(ann.locator("#offline")).to_be_visible()
        assert start() == url
        expect(ann.locator("#offline")).to_be_hidden()
        button(ann, "Hit").click()
        expect(ann.locator("#message")).to_have_text("14 against a 7")
        button(ann, "Stand").click()
        running.close()  # That move may have been saved, or not have arrived.
        start()
        ann.reload()
        expect(ann.locator("#message")).to_have_text(re.compile("14 against|Bob’s turn"))
        if button(ann, "Stand").count():
            button(ann, "Stand").click()

        bob.context.set_offline(False)
        button(bob, "Stand").click()
        assert len(cards_of(bob, "Ann")) == 4
        for page, chips in ((ann, "990"), (bob, "1,010")):
            expect(page.locator(".who span")).to_have_text(f"{chips} chips")
        button(bob, "More").click()
        (line,) = saved_by(bob, "Save my rounds")[1].decode().splitlines()
    assert parse_record(line).actions == ("hit", "hit", "stand", "stand")
    assert [seat.net for seat in Replay(parse_record(line)).finish().seats] == [-10, 10]


def test_the_button_under_play_opens_a_table_from_which_the_app_cannot_be_reached(open_page, home):
    listener, address = listen(None, 0)
    with ExitStack() as opened:
        session = opened.enter_context(closing(saved_session("classic")))
        hosting = opened.enter_context(closing(Hosting(home, "127.0.0.1", 0)))
        server = Server(session, opened.enter_context(listener), address, hosting)
        server.start()
        opened.callback(server.stop)
        page = open_page(address.url)
        page.set_viewport_size(PHONE)
        page.get_by_role("link", name="Friends").click()
        button(page, "Open a table for friends").click()
        url = page.get_by_role("link", name="Take a seat yourself").get_attribute("href")
        inspect(page, "friends-view")
        ann = Phone(url).join("Ann")
        assert ann.base_url.port != address.port and ann.get("/backup/file").status_code == 404
        button(page, "Stop").click()
        expect(button(page, "Open a table for friends")).to_be_visible()
        assert hosting.invitation is None


@pytest.mark.parametrize("host", ["site"], indirect=True)
def test_the_static_site_says_that_it_has_no_server(visit):
    page = visit(path="friends")
    expect(page.locator("#view .panel")).to_have_text(re.compile("^[^.]*has no server[^.]*\\.$"))
