"""Review, the saved rounds, and backups."""

import json
import re

from playwright.sync_api import expect

from tests.web.support import (
    SIXTEEN_V_SEVEN,
    click,
    close_dialog,
    everywhere,
    file,
    go_to,
    inspect,
    reload,
    saved_by,
    stand_once,
)

ANOTHER = b'{"rules": "6D", "cards": "AS 7H KD TC", "time": "2025-03-01T20:00:00Z"}'


@everywhere
def test_a_mistake_is_retried_then_replayed_then_carried_to_a_backup_and_back(visit):
    page = visit("6D S17", "review", cards=SIXTEEN_V_SEVEN, before=stand_once)
    expect(page.locator("#review")).to_contain_text("small sample")
    expect(page.locator(".grid .heat-3")).to_have_attribute("title", "hard 16 v 7: 1 wrong of 1")
    expect(page.locator(".mistakes")).not_to_contain_text("the play is")
    click(page, "Hit")
    expect(page.locator(".mistakes")).to_contain_text("Right this time. You chose to stand")

    go_to(page, "Rounds")
    page.locator(".rounds button").click()
    for words in (
        "dealer wins, 17 to 16",
        "10♠ 6♦ (16) against 7♥: stand",
        "the play is to hit",
    ):
        expect(page.get_by_role("dialog")).to_contain_text(words)
    close_dialog(page, "Close")

    go_to(page, "Backup")
    expect(page.locator("#rounds")).to_have_text("your 1 round")
    name, backup = saved_by(page, "Save a backup")
    assert name.startswith("upcard-backup-") and name.endswith(".sqlite3")
    more = saved_by(page, "Export rounds")[1] + ANOTHER
    page.get_by_label("Import rounds").set_input_files(file("mine", more))
    expect(page.locator("#done")).to_contain_text("Added 1 round")
    rows = saved_by(page, "CSV")[1].splitlines()[1:]
    assert [row.split(b",")[11] for row in rows] == [b"win", b"loss"]
    for content, where, words in [
        (backup[:5000], "#error", "damaged"),
        (backup, "#done", "restored, with 1 round"),
    ]:
        expect(page.locator("#rounds")).to_have_text("your 2 rounds")
        page.get_by_label("Restore a backup").set_input_files(file("mine", content))
        close_dialog(page, "Replace")
        expect(page.locator(where)).to_contain_text(words)
    expect(page.locator("#rounds")).to_have_text("your 1 round")


def test_a_file_of_records_is_reviewed_and_a_round_with_no_time_shows_none(visit):
    page = visit(None, "review")
    expect(page.locator("#review")).to_contain_text("No rounds to review")
    line = json.dumps({"rules": "6D S17", "cards": SIXTEEN_V_SEVEN, "actions": "stand"})
    page.get_by_label("A file").set_input_files(
        file("a", f"{line}\r\n<i>oops\r\n".encode("utf-16"))
    )
    expect(page.locator("#review")).to_contain_text("Line 2 is left out")
    expect(page.locator(".mistakes li")).to_have_count(1)

    go_to(page, "Backup")
    page.get_by_label("Import rounds").set_input_files(file("a", line))
    expect(page.locator("#done")).to_contain_text("Added 1 round")
    go_to(page, "Rounds")
    expect(page.locator("#rounds")).to_contain_text("Round 1")
    expect(page.locator("#rounds")).not_to_contain_text(re.compile("1969|1970"))
    page.locator(".rounds button").click()
    expect(page.get_by_role("dialog")).to_contain_text("The dealer wins")
    inspect(page, "replay")


def test_the_history_can_be_searched(visit):
    def play(session):
        for _ in range(28):
            stand_once(session)

    page = visit("8D", "history", cards="T 7 6 T " + "J 8 Q K " * 27, before=play)
    rounds = page.locator(".rounds li")
    expect(rounds).to_have_count(25)
    page.route("**/history?*up_to*", lambda route: route.fulfill(status=500), times=1)
    click(page, "Show older rounds")
    expect(page.locator("#error")).to_contain_text("Something went wrong")
    click(page, "Show older rounds")
    expect(rounds).to_have_count(28)

    page.get_by_text("Find a round").click()
    page.get_by_label("From round").press_sequentially("3\n")
    expect(rounds).to_have_count(3)
    page.get_by_label("Only mistakes").check()
    expect(rounds).to_have_count(1)
    reload(page)
    expect(rounds).to_contain_text(["Round 1 "])
    expect(rounds).to_have_count(1)
    page.get_by_label("Only mistakes").uncheck()
    page.get_by_label("or from the day").fill("2001-01-01")
    expect(page.locator("#found")).to_contain_text("No rounds were played on that day or before")
    page.get_by_label("or from the day").fill("2999-01-01")
    expect(rounds).to_have_count(25)
