"""What the calculator says of the dealer's blackjack."""

import pytest

from tests.app.test_requests import ask
from upcard.room.session import Session
from upcard.routes.app_state import AppState


@pytest.mark.parametrize(
    ("rules", "up", "said"),
    [
        ("6D PEEK", "10", "assume that there is none"),
        ("6D PEEK", "A", "assume that there is none"),
        ("6D PEEK-A", "A", "assume that there is none"),
        ("6D PEEK-A", "10", "does not check under a 10, so these values include"),
        ("6D NOPEEK", "A", "does not check under an ace, so these values include"),
        ("6D ENHC", "10", "no second card yet, so these values include"),
        ("6D ENHC OBO", "A", "include the risk of a blackjack, which takes only the original bet"),
        ("6D PEEK", "9", ""),
        ("classic", "A", ""),
    ],
)
def test_the_words_about_blackjack_agree_with_the_figures(rules, up, said):
    _, page = ask(AppState(Session(), launch=None), "GET", "odds", rules=rules, hand="10 6", up=up)
    assert said in page["assumes"] if said else not page["assumes"]
    is_counted = any(ending == "blackjack" for ending, _ in page["sections"][-1]["rows"])
    assert is_counted == ("include" in said)


@pytest.mark.parametrize(
    ("hand", "headline", "best"),
    [("10 6", "surrender early", "take it"), ("10 9", "stand", "decline")],
)
def test_early_surrender_is_weighed_before_the_peek(hand, headline, best):
    _, page = ask(AppState(Session(), launch=None), "GET", "odds", rules="6D ES", hand=hand, up="A")
    assert page["answer"].endswith(headline)
    assert page["sections"][0]["title"] == f"Early surrender: {best}"
