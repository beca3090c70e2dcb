import pytest

from tests.app.test_requests import ask
from upcard.room.session import Session
from upcard.routes.desk import Desk


@pytest.fixture
def desk():
    return Desk(Session("casino"), launch=None)


def test_the_dialog_is_told_how_its_text_was_read(desk):
    _, table = ask(desk, "GET", "rules", rules="double deck, no DAS")
    assert table["rules"] == "2D H17 NDAS"
    assert table["reading"][0] == "Read as: 2 decks; no doubling after a split."
    assert ask(desk, "GET", "rules", rules="strip")[1]["reading"] == []


def test_only_the_editor_is_refused_in_its_own_labels(desk):
    assert "NDAS" in ask(desk, "GET", "rules", rules="NDAS DSA")[1]["error"]
    status, reply = ask(desk, "GET", "rules", rules="NDAS DSA", editor="true")
    assert status == 400 and reply["error"].startswith("“Split aces may double” (Double split")


def test_the_odds_page_counts_suited_cards(desk):
    status, reply = ask(desk, "GET", "odds", rules="1D", hand="AS AS", up="AS")
    assert status == 400 and "1 deck holds only 1" in reply["error"]
    assert ask(desk, "GET", "odds", rules="1D", hand="AA", up="ace")[0] == 200
