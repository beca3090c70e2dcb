"""The charts of Spanish 21 and Free Bet, in every form that Upcard prints."""

import json

import pytest
from rich.console import Console

from upcard import Rules
from upcard.analysis import basic_strategy, chart_value, expected_value
from upcard.cli import chart as command
from upcard.errors import ChartError
from upcard.player.chart import DIGIT_NOTE, Chart, Row
from upcard.player.player import Player
from upcard.reading.charts.reader import ChartFile, reading_of
from upcard.reading.players import player_from_text, write_player
from upcard.routes.chart import chart as chart_route
from upcard.strategy.charts import parse_chart, to_csv, to_html
from upcard.text.files_read import warnings_of

GAMES = ["spanish-21", "spanish-21 RDBL", "free-bet"]
MIXES = ["1D S17 21WINS BONUS ES", "2D FREE 5CC LS D10 PEEK-A", "2D 6CC RDBL DDR DAN NSP"]


@pytest.mark.parametrize("rules", GAMES)
def test_the_chart_is_all_but_perfect(rules):
    assert 0 <= expected_value(rules) - chart_value(basic_strategy(rules), rules) < 0.0002


@pytest.mark.parametrize("rules", [*map(Rules.parse, GAMES + MIXES)], ids=GAMES + MIXES)
def test_every_form_reads_back_equal(rules, monkeypatch):
    chart = basic_strategy(rules)
    texts = [to_csv(chart), to_html(chart, rules), chart._repr_html_()]
    texts.append(json.dumps(command._as_json(chart, rules, None)))
    for width, is_terminal in ((80, False), (80, True), (120, True)):
        console = Console(width=width, force_terminal=is_terminal)
        monkeypatch.setattr(command, "console", lambda console=console: console)
        with console.capture() as shown:
            command.show(chart, rules, None)
        texts.append(shown.get())
    assert player_from_text("", write_player(Player(chart=chart))).chart == chart
    for text in texts:
        reading = reading_of([ChartFile("", text)], rules)
        assert reading.chart == chart, text
        assert warnings_of(reading, 0) == []


def test_a_digit_counts_cards_only_where_a_note_says_so():
    text = to_csv(basic_strategy("casino")).replace("hard 15,S,", "hard 15,S5,")
    with pytest.raises(ChartError, match=r"is an index.*If it counts cards"):
        parse_chart(text)
    chart = parse_chart(text + DIGIT_NOTE)
    assert [chart.code(Row("hard", 15, cards), 2) for cards in (0, 3, 4, 5, 6)] == list("SSSHH")
    with pytest.raises(ChartError, match="cannot have the 5 cards"):
        parse_chart(text.replace("pair 10,S,", "pair 10,S5,") + DIGIT_NOTE)


def test_a_play_that_no_digit_can_say_is_listed():
    basic = basic_strategy("spanish-21")
    chart = Chart(basic.rows | {Row("hard", 16, 3): "SSSSSHHHSH"})
    page = to_html(chart, "spanish-21")
    assert "Three cards: " in page and "Four cards: " not in page
    assert parse_chart(page, "spanish-21") == chart


def test_another_games_chart_is_read_with_a_warning():
    reading = reading_of([ChartFile("", to_csv(basic_strategy("free-bet")))], "casino")
    assert "for another game" in warnings_of(reading, 0)[0]


def test_the_page_gets_titled_grids_in_the_games_own_words():
    page = chart_route(Rules.parse("spanish-21 RDBL"))
    cells = {cell.name: cell for grid in page.grids for line in grid.lines for cell in line.cells}
    assert [grid.title for grid in page.grids][3:] == ["6-7-8 chance", "Doubled"]
    assert cells["Hard 15 against a 2"].play == "Stand. Hit with 4 cards or more"
    assert cells["Doubled hard 16 against a 10"].bars[0].label == "Rescue"
    assert cells["Doubled hard 11 against a 6"].play.startswith("Redouble")
    assert page.grids[0].note == DIGIT_NOTE
    assert chart_route(Rules.parse("free-bet")).grids[-1].title == "Token hands"
