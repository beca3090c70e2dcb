"""Charts, odds and reports show themselves in a notebook."""

from xml.etree import ElementTree

from upcard.analysis import basic_strategy, odds
from upcard.report import Report, Section


def shown(value):
    """The rows of its tables, and all its text. The HTML must be well formed."""
    page = ElementTree.fromstring(f"<div>{value._repr_html_()}</div>")
    return [[cell.text for cell in row] for row in page.iter("tr")], " ".join(page.itertext())


def test_a_chart():
    rows, text = shown(basic_strategy("strip"))
    assert rows[0] == ["Hard", *"23456789", "10", "A"]
    assert ["16", *"SSSSSHH", "Rh", "Rs", "Rh"] in rows and ["A", *"P" * 10] in rows
    assert "Rh: surrender, or else hit" in text


def test_odds():
    found = odds("T 6", "A", "strip")
    rows, text = shown(found)
    assert rows[1] == ["surrender (best)", "−50.00%"]
    assert dict(zip(*rows[-2:], strict=True))["bust"] == f"{found.dealer['bust']:.2%}"
    assert "Insurance adds" in text


def test_a_report_keeps_its_text_as_text():
    sections = [Section("Return", ["", "Chips"], [["<b>", "1 & 2"]], ["A line"]), Section("")]
    rows, text = shown(Report(rules="strip", sections=sections, warnings=["Too <few> rounds"]))
    assert rows == [[None, "Chips"], ["<b>", "1 & 2"]]
    assert all(part in text for part in ("Rules: strip", "Too <few> rounds", "Return", "A line"))
