import pytest

from tests.app.test_requests import ask
from upcard.room.session import Session
from upcard.routes.app_state import AppState


@pytest.fixture
def app():
    return AppState(Session("casino"), launch=None)


def test_the_dialog_is_told_how_its_text_was_read(app):
    _, table = ask(app, "GET", "rules", rules="double deck, no DAS")
    assert table["rules"] == "2D H17 NDAS"
    assert table["reading"][0] == "Read as: 2 decks; no doubling after a split."
    assert ask(app, "GET", "rules", rules="strip")[1]["reading"] == []


def test_only_the_editor_is_refused_in_its_own_labels(app):
    assert "NDAS" in ask(app, "GET", "rules", rules="NDAS DSA")[1]["error"]
    status, reply = ask(app, "GET", "rules", rules="NDAS DSA", editor="true")
    assert status == 400 and reply["error"].startswith("“Split aces may double” (Double split")


def test_the_odds_page_counts_suited_cards(app):
    status, reply = ask(app, "GET", "odds", rules="1D", hand="AS AS", up="AS")
    assert status == 400 and "1 deck holds only 1" in reply["error"]
    assert ask(app, "GET", "odds", rules="1D", hand="AA", up="ace")[0] == 200
