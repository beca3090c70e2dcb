"""A footnote is followed or refused."""

import pytest

from tests.player.charts import BASIC, CLEAN, with_row
from upcard.errors import ChartError
from upcard.files import ChartFile
from upcard.player.chart import Row
from upcard.reading.charts.reader import parse_chart, reading_of

FOURS = "H H H {0} {0} H H H H H"


def marked(cell, note, row="pair 4"):
    return with_row(row, FOURS.format(cell)) + note


@pytest.mark.parametrize(
    ("cell", "note"),
    [
        ("P*", "* only with DAS"),
        ("P*", "*Only if double after split is allowed."),
        ("P*", '"* Split if DAS, otherwise hit",,,,'),
        ("P*", "*,DAS only"),
        ("P*", "* hit if no DAS"),
        ("P*", "* Hit if doubling after splitting is not allowed"),
        ("P*", "P* = split only with DAS"),
        ("P*", "H = hit, P = split, P* = split if DAS"),
        ("H*", "Note: * split with DAS"),
        ("Y*", "(*) only with DAS"),
        ("P**", "** only with DAS"),
        ("P†", "† only with DAS"),
        ("P¹", "¹ only with DAS"),
        ("**P\\***", "\\* only with DAS"),
    ],
)
def test_a_split_that_needs_das(cell, note):
    text = marked(cell, note)
    assert parse_chart(text, "DAS") == BASIC
    without = parse_chart(text, "NDAS")
    assert without.rows[Row("pair", 4)] == ("H",) * 10
    assert without.rows[Row("pair", 8)] == ("P",) * 10
    with pytest.raises(ChartError, match=r"rules|depends on"):
        parse_chart(text)


@pytest.mark.parametrize(
    ("cell", "note", "rules", "code"),
    [
        ("H*", "* Double if the dealer hits soft 17", "H17", "Dh"),
        ("H*", "* Double if the dealer hits soft 17", "S17", "H"),
        ("S*", "* double in H17 games", "H17", "Ds"),
        ("D*", "* hit unless H17", "S17", "H"),
        ("D*", "* Double if allowed, otherwise stand", None, "Ds"),
        ("D*", "* stand if not allowed", None, "Ds"),
        ("S*", "* surrender if allowed", None, "Rs"),
    ],
)
def test_other_conditions(cell, note, rules, code):
    assert parse_chart(marked(cell, note, "hard 8"), rules).code(Row("hard", 8), 5) == code


def test_the_reading_names_the_footnote():
    reading = reading_of([ChartFile("", marked("P*", "* only with DAS"))], "NDAS")
    assert [line.text for line in reading.in_words] == ["* only with DAS"]
    assert [spelling[:2] for spelling in reading.spellings] == [("P*", ("N",))]
    assert not reading.skipped


REFUSALS = {
    "'P.' points to a footnote, and there is none": marked("P*", ""),
    "several with its mark": marked("P*", "* only with DAS\n* only with H17"),
    "'only on Tuesdays', cannot be followed": marked("P*", "* only on Tuesdays"),
    "DAS and one deck', cannot": marked("P*", "* only with DAS and one deck"),
    "'only if H17', cannot be followed": marked("D*", "* only if H17", "hard 8"),
    "No cell is marked for the footnote in line 40": CLEAN + "* only with DAS",
    "footnote in line 40, '.only with DAS": CLEAN + "(only with DAS)",
    "footnote in line 40, '. only with one": CLEAN + "* only with one deck",
    "footnote in line 32": with_row("pair 4", FOURS.format("P") + " DAS-only"),
    "mark on 'pair 4.'": CLEAN.replace("pair 4", "pair 4*") + "* see below",
    "mark on 'A.'": CLEAN.replace(",A\n", ",A*\n") + "* no hole card",
    "mark on 'Pairs.'": CLEAN.replace("pair 2", "Pairs*\npair 2") + "* see below",
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals(message):
    with pytest.raises(ChartError, match=message):
        parse_chart(REFUSALS[message], "S17 NDAS")


def test_bullets_and_emphasis_are_no_footnotes():
    text = CLEAN.replace("Dh", "**Dh**").replace("hard 9", "*hard 9*")
    assert parse_chart(text + "* Six decks\n* Double after split allowed", "NDAS") == BASIC
