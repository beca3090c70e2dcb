"""The backup page. test_site.py takes the same journey on the static site."""

import re

from playwright.sync_api import expect

from tests.web.static_site import saved_game
from tests.web.support import PHONE, inspect
from upcard.history import import_rounds

ANOTHER = b'{"rules": "6D", "cards": "AS 7H KD TC", "time": "2025-03-01T20:00:00Z"}'


def stand_once(session):
    session.deal(10)
    session.act("stand")


def carry_history(page):
    def save(name):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def choose(name, content):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name=name).click()
        chooser.value.set_files({"name": "mine", "mimeType": "text/plain", "buffer": content})

    expect(page.locator("#rounds")).to_have_text("your 1 round")
    name, backup = save("Save a backup")
    assert name.startswith("upcard-backup-") and name.endswith(".sqlite3")
    choose("Import rounds", save("Export rounds")[1] + ANOTHER)
    expect(page.locator("#done")).to_contain_text("Added 1 round")
    assert [row.split(b",")[11] for row in save("CSV")[1].splitlines()[1:]] == [b"win", b"loss"]

    for content, where, words in [
        (backup[:5000], "#error", "damaged"),
        (backup, "#done", "restored, with 1 round"),
    ]:
        expect(page.locator("#rounds")).to_have_text("your 2 rounds")
        choose("Restore a backup", content)
        page.get_by_role("button", name="Replace").click()
        expect(page.locator(where)).to_contain_text(words)
    expect(page.locator("#rounds")).to_have_text("your 1 round")
    inspect(page, "backup")


def test_history_is_carried_and_a_backup_restored(visit, home):
    saved_game(home, "6D S17", stand_once, cards="T 7 6 T")
    carry_history(visit(None, "backup", PHONE, saves=True))


def test_a_round_with_no_time_shows_none(visit, tmp_path):
    (tmp_path / "rounds").write_text('{"rules": "6D", "cards": "AS 7H KD TC"}')
    import_rounds(tmp_path / "rounds")
    page = visit(None, "history", PHONE, saves=True)
    expect(page.locator("#rounds")).to_contain_text("Round 1")
    expect(page.locator("#rounds")).not_to_contain_text(re.compile("1969|1970"))
