"""Take the README's pictures. Run it with .venv/bin/python, after scripts/test."""

import re
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.web.support import QUIET, click, find_browser, press, serving  # noqa: E402

DESKTOP = {"viewport": {"width": 1120, "height": 760}}
PHONE = {"viewport": {"width": 390, "height": 760}, "device_scale_factor": 1.5, "has_touch": True}


@contextmanager
def picture(browser, name, screen, rules, cards):
    with serving(rules, cards=cards) as (_, address):
        page = browser.new_page(reduced_motion="reduce", **screen)
        page.goto(address.url)
        expect(page.locator("#deal")).to_be_enabled()
        yield page
        page.screenshot(path=ROOT / "docs" / name, quality=90)
        page.close()


with sync_playwright() as playwright:
    expect.set_options(timeout=30_000)
    browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
    with picture(browser, "table.jpg", DESKTOP, "classic", "QH KS 4C 8D 6D") as page:
        press(page, "Enter", "h")
    with picture(browser, "phone.jpg", PHONE, "casino", "8S 6H 8D TC") as page:
        press(page, "Enter", "c")
        page.get_by_role("radio").nth(1).check()
        click(page, "Done")
        page.locator("#hint").tap()
        expect(page.get_by_text(re.compile("Always split")).first).to_be_visible()
