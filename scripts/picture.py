"""Take the README's pictures. Run it with .venv/bin/python, after scripts/test."""

import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.web.support import QUIET, find_browser, press, serving  # noqa: E402

DESKTOP = {"viewport": {"width": 1120, "height": 760}}
PHONE = {
    "viewport": {"width": 390, "height": 760},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}


def take(browser, name, screen, rules, cards, keys, shown):
    with serving(rules, cards=cards) as (_, address):
        page = browser.new_page(reduced_motion="reduce", **screen)
        page.goto(address.url)
        expect(page.locator("#deal")).to_be_enabled(timeout=30_000)
        for key in keys:
            if key == "?":
                page.keyboard.press("c")
                page.get_by_role("radio").nth(1).check()
                press(page, "Escape")
            press(page, key)
        expect(page.locator("body")).to_contain_text(shown, timeout=30_000)
        page.screenshot(path=ROOT / "docs" / name, quality=88)
        page.close()


with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
    take(browser, "table.jpg", DESKTOP, "classic", "QH KS 4C 8D 6D", ["Enter", "h"], "20")
    take(browser, "phone.jpg", PHONE, "casino", "8S 6H 8D TC", ["Enter", "?"], "Split")
