import random
import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import sync_playwright

from tests.player.charts import BASIC, CLEAN, random_chart
from tests.web.support import QUIET, find_browser
from upcard import Action, Rules
from upcard.errors import ChartError
from upcard.player.chart import ROWS, UPCARDS, Row
from upcard.player.indices import IndexPlay
from upcard.player.playbook import Playbook
from upcard.reading.players import read_player
from upcard.strategy.charts import parse_chart, to_csv, to_html, to_svg

SVG = "{http://www.w3.org/2000/svg}"
LONGEST_RULES = "8D S17 6:5 D10 NDAS SP3 RSA HSA ES10 NINS TIES-LOSE HIT21 50%"


def indices_of(plays, system="hi-lo"):
    player = read_player(system, deck_estimate="quarter", rounding="round")
    return Playbook(Rules(), player, BASIC, tuple(plays), 3, range(1), (BASIC,), None, None)


def fullest(export):
    """No two rows alike, every code, the longest words, and more plays than fit."""
    plays = (
        IndexPlay(row, upcard, -10, Action.SURRENDER, Action.SURRENDER)
        for row in ROWS
        for upcard in UPCARDS[-2:]
    )
    tags = "-1.5 1.5 1.5 1.5 1.5 1.5 0.5 0.5 -1 -1.5"
    return export(random_chart(random.Random(1)), LONGEST_RULES, indices=indices_of(plays, tags))


def words_in(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(SVG + "text")]


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
        yield browser.new_page()
        browser.close()


def test_csv_is_the_documented_format():
    assert to_csv(BASIC) == CLEAN


def test_the_picture_holds_the_whole_chart_in_letters():
    chart = random_chart(random.Random(1))
    words = words_in(to_svg(chart, "casino"))
    cells = words[words.index("Hard") :][: 11 * (len(ROWS) + 3)]
    assert (
        parse_chart("\n".join(";".join(cells[at : at + 11]) for at in range(0, len(cells), 11)))
        == chart
    )


def test_the_page_holds_the_whole_chart_in_letters(page):
    page.set_content(to_html(BASIC, "6D S17"))
    assert parse_chart(page.inner_text("main")) == BASIC


def test_a_sheet_has_only_what_the_table_has():
    words = words_in(to_svg(BASIC, "simple"))
    assert {"Rules: simple", "Stick"} <= set(words)
    assert "Pairs" not in words and "insurance" not in " ".join(words)


def test_only_a_chart_is_written():
    for export in (to_csv, lambda text: to_svg(text, "casino")):
        with pytest.raises(ChartError, match="read_chart"):
            export("chart.csv")


def test_a_shared_chart_cannot_be_changed():
    with pytest.raises(TypeError):
        BASIC.rows[Row("hard", 4)] = ("S",) * 10


def test_index_plays_are_listed_and_marked():
    plays = indices_of([IndexPlay(Row("hard", 8), 6, -2, Action.DOUBLE, Action.HIT)])
    svg, html = (export(BASIC, "casino", indices=plays) for export in (to_svg, to_html))
    assert "hard 8 v 6|−2|double|hit" in "|".join(words_in(svg))
    assert "4–7" in words_in(svg)
    assert svg.count("<circle") == html.count(' dot"') == 1
    assert "Insure at a true count of +3 or more" in html
    assert "leaves out 36 lesser plays" in fullest(to_html)


@pytest.mark.parametrize("export", [to_html, to_svg])
def test_even_the_fullest_sheet_prints_on_one_page(page, tmp_path, export):
    file = tmp_path / f"chart.{export.__name__.removeprefix('to_')}"
    file.write_text(fullest(export), encoding="utf-8")
    page.goto(file.as_uri())
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "12mm")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper, margin=margin))) == 1
    overflow = """() => [...document.querySelectorAll('text, td')].filter(cell =>
        cell.getBoundingClientRect().right > document.documentElement.getBoundingClientRect().right
    ).length"""
    assert page.evaluate(overflow) == 0
