"""Right solutions pass, and each slip fails the check that names it, and no check of another."""

import re
import time
from itertools import dropwhile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.classroom.support import solution
from upcard.classroom import new_assignment, wording
from upcard.classroom.checks import points_of, steps_of
from upcard.classroom.examiner import Examiner
from upcard.classroom.names import names_used_in
from upcard.classroom.source import Source
from upcard.classroom.work import Work


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda seconds: None)


def failures(text, game="classic", since="", until="", may_borrow=False):
    """The checks that do not pass, by key. It runs in this process, which is quicker."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "blackjack.py")
        file.write_text(text, encoding="utf-8")
        source = Source([file], file.parent)
        assert source.run() is None
    work, found = Work(source, names_used_in(text), may_borrow), {}
    examiner = Examiner(work, [], imports_upcard="import upcard" in text)
    for step in dropwhile(lambda step: since not in ("", step.key), steps_of(game)):
        finding = examiner.examine(step)
        if finding.message:
            found[step.key] = finding
        if step.key == until:
            break
    return found


@pytest.mark.parametrize("game", ["simple", "classic"])
@pytest.mark.parametrize("name", ["textbook", "attributes", "modern", "java", "loose"])
def test_right_solutions_pass(name, game):
    assert failures(solution(name), game) == {}


# fmt: off
STYLES = {
    "a set": [("self.cards = []", "self.cards = set()"), ("cards.append(card)", "cards.add(card)")],
    "a dealer who plays on": [
        ("def hit(self):\n        self._deck.deal_to(self.player)",
         "def hit(self):\n        self._deck.deal_to(self.player)\n"
         "        if self.player.is_bust:\n            self.stand()"),
    ],
    "a burnt card, a deal at once, and swaps": [
        ("  # Again.", "; self._deck.deal_to(Hand())"),
        ("        self._stood = False\n", "        self.deal()\n"),
        ("random.shuffle(self._cards)", "for _ in range(52): c = self._cards; "
         "a, b = random.choices(range(52), k=2); c[a], c[b] = c[b], c[a]"),
        ("hand.add(self.top)", "assert isinstance(hand, Hand); hand.add(card=self.top)"),
    ],
}
# fmt: on


@pytest.mark.parametrize("style", STYLES)
def test_other_right_styles_pass(style):
    assert failures(solution("textbook", *STYLES[style])) == {}


def test_the_names_mean_what_upcards_own_do():
    assert failures(solution("borrowed"), until="hit", may_borrow=True) == {}


def test_the_simple_game_needs_none_of_the_given_parts():
    assert failures(solution("bare"), "simple") == {}


ACES = "while total > 21 and aces > 0:"
STICKS = "return self.value >= 17"
NEW_HAND = "    def __init__(self):\n        self.cards = []\n"
NEW_DECK = "    def __init__(self):\n        self._cards = []\n"
DEALER = "while not self.dealer.dealer_sticks():"
MOVE_ON = "        hand.add(self.top)\n        self._dealt += 1\n"
SHUFFLE = "random.shuffle(self._cards)"
SORT = (
    "left = slice(self._deck._dealt, None); "
    "self._deck._cards[left] = sorted(self._deck._cards[left], key=lambda card: card.face_value)"
)
HIT = "self._deck.deal_to(self.player)"
HIGHER = "        if self.dealer.is_bust or"
LATER_VALUES = "high_ace? one_ace_drops? more_aces_drop? value_keeps_up?"

# fmt: off
# What is changed, the checks that then fail (with ? wait), and what the first of them says.
SIMPLE_SLIPS = [
    ("self.face_value = face_value\n        self.suit = suit",
     "self.face_value = suit\n        self.suit = face_value",
     "card_keeps number_points? court_points? ace_points? is_ace?", "the wrong way round"),
    ("return min(self.face_value, 10)", "return self.face_value", "court_points",
     "Card(11, 0), the jack of hearts: points should be 10, got 11. Jacks, queens and kings"),
    ("return min(self.face_value, 10)", "min(self.face_value, 10)", "number_points court_points",
     "points should be 2, got None. Is a return missing?"),
    ("return 11", "return 1", "ace_points", "A new ace is worth 11"),
    ("@property\n    def points", "def points", "number_points", "points is a method"),
    ("return self.face_value == 1", "return self.face_value == 11", "is_ace",
     "is_ace should be True, got False"),
    ("@property\n    def is_ace", "def is_ace", "is_ace", "is_ace is a method"),
    ("[0, 1, 2, 3]", "[1, 2, 3, 4]", "all_suits", "should be [0, 1, 2, 3], got [1, 2, 3, 4]"),
    ("@staticmethod\n    def all_suits()", "def all_suits(self)", "all_suits", "takes no self"),
    (NEW_HAND, "    cards = []\n", "own_cards", "all hands share one list"),
    (NEW_HAND, "    def __init__(self, cards=[]):\n        self.cards = cards\n", "own_cards",
     "all hands share one list"),
    ("self.cards.append(card)", "self.cards.insert(0, card)", "add",
     "cards should be 5♥, K♣, got K♣, 5♥"),
    ("self.cards.append(card)", "self.cards.insert(0, card); self.notes = set()", "add", "got K♣"),
    ("self.cards.append(card)", "self.cards = [card]", "add", "cards should be 5♥, K♣, got K♣"),
    ("def add(", "def add_card(", "own_cards add?", "It has add_card, but the name must be"),
    ("card.points for", "min(card.face_value, 13) if not card.is_ace else 11 for", "plain_value",
     "Hand of J: value should be 10, got 11. Is it adding face values"),
    (ACES, "while aces > 0:", "high_ace one_ace_drops more_aces_drop",
     "Hand of A: value should be 11, got 1"),
    (ACES, "while False:", "one_ace_drops more_aces_drop",
     "Hand of A, A: value should be 12, got 22. No ace drops."),
    (ACES, "if total > 21 and aces > 0:", "more_aces_drop",
     "Hand of A, A, 10: value should be 12, got 22. Only one ace drops."),
    (ACES, "while total >= 21 and aces > 0:", "high_ace one_ace_drops more_aces_drop",
     "Hand of A, 10: value should be 21, got 11"),
    ("total -= 10\n            aces -= 1", "total -= 10 * aces\n            aces = 0",
     "one_ace_drops more_aces_drop", "All the aces drop at once"),
    ("@property\n    def value", "def value", "plain_value", "value is a method"),
    ("@property\n    def value", "@__import__('functools').cached_property\n    def value",
     "value_keeps_up", "Is a total kept from an earlier look"),
    ("def value(", "def getHandValue(", "plain_value " + LATER_VALUES, "It has getHandValue"),
    ("return total", "return self.value", "plain_value " + LATER_VALUES, "call itself for ever"),
    ("return self.value > 21", "return self.value >= 21", "is_bust", "Exactly 21 is not bust"),
    ("return self.value > 21", "return sum(card.points for card in self.cards) > 21", "is_bust",
     "Hand of A, A: is_bust should be False, got True. Aces drop"),
    (STICKS, "return self.value > 17", "dealer_sticks", "The dealer hits 17"),
    (STICKS, "return self.value >= 16", "dealer_draws", "The dealer must draw on 16"),
    (STICKS, "return self.value >= 17 + any(card.is_ace for card in self.cards[:2])",
     "dealer_sticks", "Hand of A, 6: dealer_sticks() should be True, got False"),
    (STICKS, "return 17 <= self.value <= 21", "dealer_sticks", "A dealer who is bust"),
    ("    def dealer_sticks", "    @property\n    def dealer_sticks", "dealer_draws",
     "dealer_sticks should be a method"),
    (MOVE_ON, "        self._dealt += 1\n", "deal_to own_deck? moves_on_from_top? stays_whole?",
     "cards should number 1, got 0"),
    (MOVE_ON, "        hand.add(self.top)\n", "moves_on_from_top stays_whole?",
     "The top card never moves"),
    (MOVE_ON, "        self._dealt += 1\n        hand.add(self._cards[-self._dealt])\n",
     "moves_on_from_top",
     "should give the top card"),
    (MOVE_ON, MOVE_ON.replace("1", "2"), "stays_whole", "Does each deal use up two cards?"),
    (NEW_DECK, "    _cards = []\n\n    def __init__(self):\n", "own_deck", "all decks share one"),
    (MOVE_ON, "        hand.add(self._cards.pop(0))\n", "stays_whole", "throw them away"),
    ("range(1, 14)", "range(1, 13)", "stays_whole", "should deal 52 cards, got 48, without K♥"),
    ("range(1, 14)", "range(13)", "stays_whole", "only real cards, got Card(0, 0)"),
    ("Card(face_value, suit))", "Card(face_value, 0))", "stays_whole", "got A♥ twice and no A♣"),
]
CLASSIC_SLIPS = [
    ("return len(self.cards)", "return self.value", "length", "len() should be 1, got 5"),
    ('", ".join(str(card) for card in self.cards)', "str(self.cards)", "text", "object at"),
    ('", ".join(str(card) for card in self.cards)', "str(self.cards[0])", "text", "every card"),
    ("self.cards.remove(card)", "self.cards.pop()", "remove",
     "Hand of 5♥, 9♣, after removing 5♥: cards should be 9♣, got 5♥"),
    ("random.shuffle(self._cards)", "random.shuffle(self._cards[:])", "shuffle_mixes", "a copy"),
    (SHUFFLE, "n = random.randrange(52); self._cards = self._cards[n:] + self._cards[:n]",
     "shuffle_mixes", "Cutting the deck"),
    (SHUFFLE, "self._cards[1:] = random.sample(self._cards[1:], 51)", "shuffle_mixes",
     "card 1 from the top is nearly always A♥"),
    (SHUFFLE, "self._cards = [*random.sample(self._cards[:26], 26), "
     "*random.sample(self._cards[26:], 26)]", "shuffle_mixes", "card 1 from the top is never"),
    (SHUFFLE, "for n in range(1, 52): c, k = self._cards, random.randrange(n); "
     "c[n], c[k] = c[k], c[n]", "shuffle_mixes", "is never A♥"),
    ("self._dealt, len(self._cards))", "self._dealt, max(51, self._dealt + 1))",
     "draw_random_is_random", "got only 51 of them"),
    ("0  # All are back.", "-1", "draw_random_takes", "A shuffled deck that drew 1 card"),
    ("        self._dealt = 0  # All are back.\n", "", "shuffle_puts_back", "also puts back"),
    ("        self._cards.insert(0, card)\n        self._dealt += 1  # It is out.\n",
     "        self._cards.append(card)\n", "draw_random_takes", "must leave the deck"),
    ("random.randrange(self._dealt, len(self._cards))", "self._dealt", "draw_random_is_random",
     "got only 1 of them"),
]
GAME_SLIPS = [
    ("self.dealer, self.player, self.dealer)", "self.dealer, self.dealer)",
     "deal round_is_open? next_round?", "two cards"),
    ("self._deck.shuffle()", "self._deck = Deck()", "deal_shuffles", "Is the deck shuffled"),
    ("self._stood or self.player.is_bust", "self._stood or self.player.value >= 21",
     "round_is_open bust_ends", "21 does not end the round"),
    ("self._deck.deal_to(self.player)", "self._deck.deal_to(self.dealer)",
     "hit bust_ends? bust_loses?", "should have one card more"),
    ("self._stood or self.player.is_bust", "self._stood", "bust_ends bust_loses?", "loses at once"),
    (DEALER, "while self.dealer.value <= 17:", "stand", "The dealer hits"),
    (DEALER, "if not self.dealer.dealer_sticks():", "stand", "The dealer draws up to 16"),
    (DEALER, "while self.dealer.value < max(17, self.player.value):", "stand",
     "should stick on"),
    ("        if not self.is_over:\n            return None\n", "", "no_winner_yet", "Nobody has"),
    ('        if self.player.is_bust:\n            return "dealer"\n', "", "bust_loses",
     "winner should be 'dealer', got 'player'"),
    ("self.dealer.is_bust or self", "self", "dealer_bust_loses", "A hand that is bust loses"),
    ("player.value > self", "player.value < self", "higher_wins", "should be 'dealer'"),
    ('return "draw"', 'return "dealer"', "equal_draws", "equal values are a draw"),
    (HIT, f"self._deck.shuffle(); {HIT}", "hit", "shuffled during the round"),
    ("self._stood = True", "self._stood = True; self._deck.shuffle()", "stand", "shuffled during"),
    ("self._deck.shuffle()", "if not 0 < self._deck._dealt < 30: self._deck.shuffle()",
     "next_round", "only now and then"),
    ("or self.player.is_bust\n", "or self.player.is_bust or len(self.player) == 6\n", "bust_ends",
     "No number of cards ends the round"),
    (HIGHER, f"{HIGHER} len(self.player) >= 5 or", "higher_wins equal_draws", "not how many cards"),
    (HIGHER, f"{HIGHER} self.player.value == 21 and len(self.player) == 2 < len(self.dealer) or",
     "equal_draws", "the player has A, J and the dealer"),
    (HIGHER, f"{HIGHER} [card.face_value for card in self.player.cards] == [7, 7, 7] or",
     "equal_draws", "the player has 7, 7, 7"),
    (HIT, f"{SORT}; {HIT}", "next_round", "Is the deck sorted"),
    ("self._stood = True", f"self._stood = True; {SORT}", "next_round", "Is the deck sorted"),
    ("        self.player = Hand()\n", "", "next_round", "Round 2 of one game"),
    ("        self._stood = False  # Again.\n", "", "next_round", "left over from the round"),
]
# fmt: on


def each(slips):
    ids = [f"{number}-{slip[2].split()[0]}" for number, slip in enumerate(slips)]
    return pytest.mark.parametrize(("old", "new", "checks", "said"), slips, ids=ids)


def assert_caught(found, checks, said):
    assert [key + "?" if each.waiting else key for key, each in found.items()] == checks.split()
    first = next(iter(found.values()))
    assert said in first.message and not first.waiting
    assert re.search(r"\nblackjack\.py, line \d+: \S", first.message)


@each(SIMPLE_SLIPS)
def test_slips_in_the_simple_game(old, new, checks, said):
    assert_caught(failures(solution("textbook", (old, new)), "simple"), checks, said)


@each(CLASSIC_SLIPS)
def test_slips_in_the_classic_hand_and_deck(old, new, checks, said):
    found = failures(
        solution("textbook", (old, new)), since="length", until="draw_random_is_random"
    )
    assert_caught(found, checks, said)


@each(GAME_SLIPS)
def test_slips_in_the_classic_game(old, new, checks, said):
    assert_caught(failures(solution("textbook", (old, new)), since="deal"), checks, said)


def test_faults_neither_spread_nor_hide():
    """One in each class, and each would spoil every class after it."""
    text = solution(
        "textbook",
        ("return min(self.face_value, 10)", "return self.face_value"),
        (NEW_HAND, "    cards = []\n"),
        (ACES, "if total > 21 and aces > 0:"),
        (STICKS, "return self.value > 17"),
        ("random.shuffle(self._cards)", "pass"),
        ('return "draw"', 'return "push"'),
    )
    assert list(failures(text)) == [
        "court_points",
        "own_cards",
        "more_aces_drop",
        "dealer_sticks",
        "shuffle_mixes",
        "equal_draws",
    ]


def test_faults_do_not_spread_where_the_classes_use_their_own_helpers():
    text = solution(
        "attributes",
        ("min(face_value, 10)", "face_value"),
        ("self.value > 16", "self.value > 17"),
        ('self.winner = "draw"', 'self.winner = "tie"'),
    )
    found = failures(text)
    assert list(found) == ["court_points", "dealer_sticks", "equal_draws"]
    assert found["equal_draws"].message.endswith(': self.winner = "tie"')


def test_an_ace_that_stays_low_after_remove():
    change = ("Card(held.face_value, held.suit) for", "held for")
    found = failures(solution("attributes", change), until="value_after_remove")
    assert_caught(found, "value_after_remove", "counts 11 again")


@pytest.mark.parametrize(
    ("game", "key"), [("simple", "stays_whole"), ("classic", "shuffle_puts_back")]
)
def test_an_ace_that_stays_low_after_a_shuffle(game, key):
    pile = "self.pile = [Card(face, suit) for face in range(1, 14) for suit in range(4)]"
    kept = f"{pile}; self.pile = self.__dict__.setdefault('all', self.pile)[:]"
    found = failures(solution("attributes", (pile, kept)), game, until=key)
    assert_caught(found, key, "still worth 1")


def test_rare_deals_come_by_chance_in_a_game_that_cannot_be_stacked():
    natural = (
        "(self.mine.getHandValue(), len(self.mine.cards)) == (21, 2) < (21, len(self.theirs.cards))"
    )
    text = solution("loose", ("if lead > 0 or", f"if lead > 0 or {natural} or"))
    assert_caught(failures(text, since="equal_draws", until="equal_draws"), "equal_draws", "'draw'")


def test_stacking_costs_no_marks_in_a_game_that_keeps_its_own_total():
    text = solution(
        "textbook",
        (HIT, f"self._seen.append(self._deck.top); {HIT}"),
        ("  # Again.", "; self._seen = [self._deck._cards[0], self._deck._cards[2]]"),
        (
            "or self.player.is_bust\n",
            "or sum(min(each.face_value, 10) for each in self._seen) > 21\n",
        ),
    )
    assert failures(text, since="round_is_open", until="bust_ends") == {}


def test_a_class_that_is_upcards_earns_nothing_and_spoils_no_other():
    text = solution("textbook", ("class Hand:", "from upcard import Card\nclass Hand:"))
    found = failures(text, "simple")
    assert list(found) == [step.key for step in steps_of("simple")[:6]]
    assert found["card_keeps"].message.startswith("Card is Upcard's own class.")


THEIR_HAND = "upcard.Hand([upcard.Card(each.face_value, each.suit) for each in self.cards])"


@pytest.mark.parametrize(
    ("old", "new", "checks"),
    [
        ("return total", f"return {THEIR_HAND}.value", "plain_value " + LATER_VALUES),
        ("return min(self.face_value, 10)", "return upcard.Card(self.face_value, 0).points",
         "number_points court_points"),
        ("return [0, 1, 2, 3]", "pass\n    all_suits = upcard.Card.all_suits", "all_suits"),
        ("class Blackjack:", "def demo():\n    upcard.Deck()\n\nclass Blackjack:", ""),
    ],
)  # fmt: skip
def test_what_upcard_works_out_earns_nothing_and_spoils_no_other_check(old, new, checks):
    found = failures("import upcard\n" + solution("textbook", (old, new)), "simple")
    assert list(found) == checks.replace("?", "").split()
    assert all("Upcard's own classes do this work" in each.message for each in found.values())


def test_the_same_checks_speak_in_javas_names():
    text = solution(
        "java",
        ("10 if self.__faceValue > 10 else ", ""),
        ("    def isBust", "    @property\n    def isBust"),
        ("def getCardCount", "def __len__"),
        ("def getTopOfDeck", "def top"),
        ("hand.addCard(self.getTopOfDeck())", "hand.addCard(self.top())"),
        ("card = self.getTopOfDeck()", "card = self.top()"),
        ("while not self.__dealer", "if not self.__dealer"),
    )
    assert {key: each.message.partition("\n")[0] for key, each in failures(text).items()} == {
        "court_points": "Card(11, 0), the jack of hearts: getPointValue() should be 10, got 11. "
        "Jacks, queens and kings are all worth the same as a ten.",
        "is_bust": "isBust should be a method, which is called with brackets: isBust().",
        "length": "Hand has no getCardCount yet.",
        "top": "Deck has no getTopOfDeck yet. It has top, but the name must be exactly "
        "getTopOfDeck.",
        "stand": "After stay(), the player has 2, 3 and the dealer A, 5, 10: the dealer should "
        "draw on 16, but stopped. The dealer draws up to 16, whatever the player has.",
    }
    assert points_of("classic")["stand"] == 10


def test_the_line_is_the_return_that_gave_the_answer():
    text = solution("textbook", ("return 11", "return 1"))
    line = text.splitlines().index("            return 1") + 1
    message = failures(text, until="ace_points")["ace_points"].message
    assert message.endswith(f"\nblackjack.py, line {line}: return 1")


@pytest.mark.parametrize("game", ["simple", "classic"])
@pytest.mark.parametrize("names", ["python", "java"])
def test_the_starter_passes_nothing_and_says_where_to_begin(tmp_path, game, names):
    _, starter = new_assignment(tmp_path, game, names=names)
    found = failures(starter.read_text(encoding="utf-8"), game)
    assert list(found) == [step.key for step in steps_of(game)]
    failed = [each.message for each in found.values() if not each.waiting]
    assert failed[0].startswith("Card.__init__ is not written yet.")
    assert all("is not written yet" in message for message in failed)


def test_every_check_has_a_title_of_its_own():
    assert set(wording.TITLES) == {"loads"} | {
        step.key for game in ("simple", "classic") for step in steps_of(game)
    }
    for game, count in (("simple", 22), ("classic", 44)):
        points = points_of(game)
        assert len({wording.TITLES[key] for key in points}) == count
        assert sum(points.values()) == 100 and 1 <= min(points.values()) <= points["loads"] <= 2
