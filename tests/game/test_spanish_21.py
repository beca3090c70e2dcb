from collections import Counter
from itertools import permutations

import pytest

from upcard import Action, Blackjack, Hand, Rules, UpcardError
from upcard.cards.lists import POINTS
from upcard.errors import CardError, CountError, IllegalActionError
from upcard.game.hand_state import HandState, simplified, state_of, ways_to_draw, with_card
from upcard.game.settle import bonus_of
from upcard.game.view import state_in
from upcard.player.counting import CountingSystem
from upcard.reading.records import parse_record
from upcard.text.rules import table_title
from upcard.text.scene import buttons_of, scene_of

SPANISH = Rules.parse("spanish-21")


def played(cards, actions="", rules=SPANISH, **options):
    game = Blackjack(rules, cards=cards, **options)
    game.deal(10)
    for action in actions.split():
        game.act(action)
    return game


def test_the_preset_is_written_with_only_the_rules_that_are_on():
    assert str(SPANISH).endswith("75% DSA SPANISH 21WINS BONUS DDR")


def test_a_changed_table_keeps_the_games_name_while_it_is_that_game():
    titles = [table_title(Rules.parse(it)) for it in ("spanish-21 8D RDBL", "SPANISH")]
    assert titles == ["Spanish 21 8D RDBL", "6D H17 SPANISH"]


def test_a_spanish_shoe_has_no_pip_tens():
    game = Blackjack(SPANISH)
    faces = Counter(card.face_value for card in game.deck)
    assert faces == dict.fromkeys([*range(1, 10), 11, 12, 13], 24)
    assert game.view.unseen == SPANISH.shoe_counts == (*[24] * 9, 72)
    with pytest.raises(CardError, match="no 10s"):
        Blackjack(SPANISH, cards="10 6")
    with pytest.raises(UpcardError, match="no 10s"):
        parse_record('{"rules": "spanish-21", "cards": "KS 9H KD 9C", "seen": "TS"}')


def test_nobody_counts_at_a_spanish_table():
    with pytest.raises(CountError, match="SPANISH"):
        CountingSystem.parse("hi-lo").check_table(SPANISH)


def test_a_doubled_hand_is_asked_again_but_never_hits():
    game = played("2 K 3 K 4 2 2", "double", "spanish-21 RDBL")
    assert game.legal_actions == (Action.STAND, Action.DOUBLE, Action.SURRENDER)
    assert state_in(game.view).stake == 2
    with pytest.raises(IllegalActionError, match="one card for each double"):
        game.hit()
    game.double()
    game.double()
    with pytest.raises(IllegalActionError, match="at most three times"):
        game.double()


def test_a_redouble_needs_chips_for_the_whole_stake():
    assert "double" not in played("2 K 3 K 4", "double", "RDBL", bankroll=39).legal_actions
    assert "double" in played("2 K 3 K 4", "double", "RDBL", bankroll=40).legal_actions


@pytest.mark.parametrize(
    ("cards", "actions", "reason"),
    [
        ("8S 9H 6S KD 7S", "hit", "Bonus! Your 6-7-8 in spades pays 3 to 1"),
        ("7H 9H 7H KD 7H", "hit", "Bonus! Your suited 7-7-7 pays 2 to 1"),
        ("2 9 3 K 4 5 7", "hit hit hit", "Bonus! Your five-card 21 pays 3 to 2"),
        ("7S 9H 7H KD 6H 8S KH", "split hit stand",
         "You win 1 hand and lose 1 hand; 6-7-8 pays 3 to 2"),
        ("5 K 6 K K", "hit", "21 always wins: you win"),
        ("5 K 6 K 2", "double surrender", "You rescue the hand and lose half its stake"),
    ],
)  # fmt: skip
def test_the_reason_names_what_happened(cards, actions, reason):
    assert played(cards, actions).reason == reason


@pytest.mark.parametrize("decks", [1, 2, 3])
@pytest.mark.parametrize("run", [(7, 7, 7), (6, 7, 8), (8, 6, 7)])
def test_the_chances_of_suits_are_those_of_real_cards(decks, run):
    rules = Rules.parse(f"spanish-21 {decks}D")
    shoe = [card for card in rules.deck * decks if card.points in run]
    hands = [it for it in permutations(shoe, 3) if tuple(card.points for card in it) == run]
    counted = Counter(bonus_of(rules, state_of(Hand(cards))) for cards in hands)

    ways = [(HandState(), 1)]
    for points in run:
        ways = [(new, p * q) for old, p in ways for new, q in ways_to_draw(rules, old, points)]
    chances = Counter()
    for hand, chance in ways:
        chances[bonus_of(rules, hand)] += chance
    exact = {bonus: times / len(hands) for bonus, times in counted.items()}
    assert chances == pytest.approx(exact, abs=1e-15)


def test_suits_add_no_hands_to_an_ordinary_table():
    rules, seven = Rules(), with_card(HandState(), 7)
    for points in POINTS:
        assert ways_to_draw(rules, seven, points) == ((with_card(seven, points), 1),)
    assert simplified(rules, state_of(Hand("7S 8S"))) == with_card(seven, 8)


def test_the_table_says_rescue_and_redouble_of_a_doubled_hand():
    def labels(game):
        return [button.label for button in buttons_of(game.view) if button.legal]

    game = played("2 K 3 K 4 2", rules="spanish-21 RDBL")
    assert labels(game) == ["Hit", "Stand", "Double", "Surrender"]
    game.double()
    assert labels(game) == ["Stand", "Redouble", "Rescue"]
    assert scene_of(game.view).message == "Doubled 9 against a 10"
    game.act("redouble")
    game.act("rescue")
    assert scene_of(game.view).seats[0].hands[0].result == "Rescued −20"
    assert labels(played("2 K 3 K 4", "double", "DDR")) == ["Stand", "Rescue"]


def test_a_bonus_is_named_beside_its_hand():
    scene = scene_of(played("6H K 7H K 8H", "hit").view)
    assert scene.seats[0].hands[0].result == "Suited 6-7-8 +20"


def test_a_natural_that_cannot_push_is_not_offered_even_money():
    assert scene_of(played("A A K 9").view).message == "Insurance for 5?"
