"""Games with no seed."""

from tests.support import run_process
from upcard import Deck


def shuffled():
    deck = Deck()
    deck.shuffle()
    return deck.cards


def test_no_two_decks_shuffle_alike(monkeypatch):
    assert shuffled() != shuffled()
    monkeypatch.delenv("UPCARD_LUCK")
    assert shuffled() != shuffled()


def test_only_a_word_in_the_environment_makes_a_program_repeat():
    def game(**env):
        return run_process("play", stdin="s\n" * 5, env=env).stdout

    assert game(UPCARD_LUCK="clover") == game(UPCARD_LUCK="clover")
    assert game(UPCARD_LUCK="") != game(UPCARD_LUCK="")
    assert game() != game()
