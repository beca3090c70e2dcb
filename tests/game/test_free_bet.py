from upcard import Blackjack, Rules
from upcard.game.hand_state import HandState
from upcard.game.settle import dealer_endings, ending_of
from upcard.text.account import hand_lines
from upcard.text.scene import buttons_of, scene_of


def played(cards, actions="", bankroll=10, seats=1):
    game = Blackjack("free-bet", cards=cards, bankroll=bankroll, seats=seats)
    game.deal(10)
    for action in actions.split():
        game.act(action)
    return game


def labels(game):
    return [button.label for button in buttons_of(game.view) if button.legal]


def test_a_free_move_needs_no_chips_and_says_that_it_is_free():
    assert labels(played("5 6 5 T")) == ["Hit", "Stand", "Free double", "Free split"]
    assert labels(played("T 6 T T")) == ["Hit", "Stand"]
    assert labels(played("T 6 T T", bankroll=20)) == ["Hit", "Stand", "Double", "Split"]


def test_a_paid_double_on_a_token_needs_chips():
    assert labels(played("8 6 8 T T A", "split stand")) == ["Hit", "Stand"]
    game = played("8 6 8 T T A", "split stand", bankroll=20)
    assert (labels(game), game.bankroll) == (["Hit", "Stand", "Double"], 10)


def test_tokens_are_shown_beside_the_players_own_chips():
    game = played("8S TH 8H TD 3S 2S 2H 4H", "split double double")
    assert list(hand_lines(scene_of(game.view)))[1:] == [
        "player hand 1: 8♠ 3♠ 2♠ (13), stake 10, 1 free token, lose −10",
        "player hand 2: 8♥ 2♥ 4♥ (14), 2 free tokens, lose",
    ]
    assert (game.reason, game.bankroll) == ("You lose 2 hands", 0)


def test_a_22_is_not_called_a_bust():
    assert played("T 6 T T 6", "stand").reason == "The dealer has 22: a push"
    split = played("8 6 8 T T T 6", "split stand stand")
    assert split.reason == "You push 2 hands: the dealer has 22"
    two = played("T T 6 9 9 T 6", "stand stand", bankroll=20, seats=2)
    assert scene_of(two.view).message == "The dealer has 22. You push 2 hands"


def test_only_push_22_tells_a_22_from_other_busts():
    for text, places in (("casino", [5, 5, 5]), ("PUSH22", [5, 6, 6])):
        rules = Rules.parse(text)
        assert [ending_of(rules, HandState(total, cards=3)) for total in (22, 23, 26)] == places
        assert len(dealer_endings(rules)) == places[-1] + 2
