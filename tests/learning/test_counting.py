import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import load
from upcard import Blackjack
from upcard.errors import CountError
from upcard.player.counting import CountingSystem, count_text, true_count
from upcard.reading.players import read_player

HI_LO = read_player("hi-lo")


@pytest.mark.parametrize("known", load("published.json")["counting_systems"], ids=str)
def test_systems_have_their_published_tags(known):
    for text in (known["name"], f"{known['tags']} from 0"):
        assert list(CountingSystem.parse(text).tags) == known["tags"]


@pytest.mark.parametrize(
    ("cards", "action", "before", "after"),
    [("T 6 T 5 4 3", "stand", -1, 2), ("T A 9 K", "decline", -2, -3)],
)
def test_the_hole_card_and_the_dealers_draws_count_once_shown(cards, action, before, after):
    game = Blackjack("6D S17", cards=cards)
    game.deal()
    assert HI_LO.count(game.view)[0] == before
    game.act(action)
    assert HI_LO.count(game.view)[0] == after


def test_a_shuffle_resets_the_count_before_the_bet():
    game = Blackjack("1D 10%", cards="T 6 T 5 4 3")
    game.deal()
    game.stand()
    assert HI_LO.count(game.view) == (0, 0)


@pytest.mark.parametrize(
    ("running", "unseen", "true"), [(3, 26, 6), (-1, 104, -1), (1, 104, 0), (1, 1, 52), (0, 0, 0)]
)
def test_the_true_count_is_floored(running, unseen, true):
    assert true_count(running, unseen) == true


def test_a_count_is_never_minus_zero():
    assert [count_text(n) for n in (-0.0, 3, -0.5, 10)] == ["0", "+3", "−0.5", "+10"]


@given(st.text() | st.lists(st.sampled_from(["1", "-1", "0", ".5", "1e9", "nan"])).map(" ".join))
def test_any_text_is_a_system_or_a_refusal(text):
    try:
        system = CountingSystem.parse(text)
    except CountError as error:
        assert "\n" not in str(error)
    else:
        assert CountingSystem.parse(str(system)) == system
