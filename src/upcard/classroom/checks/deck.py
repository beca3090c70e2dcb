"""Checks of `Deck`. Its cards are seen only as it deals them, so they may lie in any order."""

import inspect
from collections import Counter
from contextlib import suppress
from itertools import pairwise, product
from typing import Any

from upcard.classroom import wording
from upcard.classroom.faults import FaultError, WaitingError
from upcard.classroom.work import WHOLE_DECK, Face, Work

_PLENTY = 60  # More cards than a deck has, even with a face value too many.
_SHUFFLES = 30
_TRIES = 1400


def deal_to(work: Work) -> None:
    deck, hand = _new_deck(work), work.new("Hand")
    for count in (1, 2):
        work.do(deck, "deal_to", hand)
        if (held := len(work.cards(hand))) != count:
            place = work.definition(deck, "deal_to")
            raise FaultError("deals", place, calls=count, got=held)
    try:
        work.faces(hand)
    except FaultError as fault:
        fault.place = fault.place or work.definition(deck, "deal_to")
        raise


def own_deck(work: Work) -> None:
    """Making a second deck, and dealing from it, changes no list that the first can see."""
    first = _new_deck(work)
    seen = [inspect.getattr_static(first, name, None) for name in dir(first)]
    lists = [each for each in seen if isinstance(each, list)]
    before = [len(each) for each in lists]
    _deal(work, _new_deck(work), 1)
    if [len(each) for each in lists] != before:
        work.case = ""
        place = work.source.list_in_class("Deck") or work.definition(first, "__init__")
        raise FaultError("shared deck", place, "shared list")
    if _drop_aces(work, _new_deck(work)):
        _expect_high_aces(work, _new_deck(work), wording.ACES_ANEW)


def moves_on(work: Work) -> None:
    _deals_new_cards(work)
    deck = _new_deck(work)
    if hasattr(deck, "__len__"):  # It need not have a length, but one that it has must fall.
        whole = work.apply(len, deck).value
        _deal(work, deck, 1)
        work.case = wording.DEALT_DECK
        work.expect(deck, work.apply(len, deck), whole - 1, "cards left")


def moves_on_from_top(work: Work) -> None:
    """In `simple`, `top` is given and may be left out. If it is there, the deal must agree."""
    _deals_new_cards(work)
    deck = _new_deck(work)
    if shown := _top_if_any(work, deck):
        (card,) = _deal(work, deck, 1)
        if card != shown:
            place = work.definition(deck, "deal_to")
            raise FaultError("not the top", place, expected=shown, got=card)


def whole_deck(work: Work) -> None:
    deck = _new_deck(work)
    dealt = _deal(work, deck, 52)
    if "Deck.deal_to" in work.faulty and set(dealt) != set(WHOLE_DECK):
        raise WaitingError("Deck.deal_to")
    place = work.definition(deck, "__init__")
    # An empty deck may do as it likes, but a 53rd card must not be a new one.
    for card in dealt + _deal(work, deck, 1, needed=0):
        if card not in WHOLE_DECK:
            raise FaultError("strange card", place, "range", card=card)
    missing = [card for card in WHOLE_DECK if card not in dealt]
    if len(dealt) < 52:
        slip = "skips" if len(dealt) == 26 else "range"
        raise FaultError("runs out", place, slip, count=len(dealt), missing=missing[0])
    if missing:
        twice = Counter(dealt).most_common(1)[0][0]
        raise FaultError("twice", place, card=twice, missing=missing[0])


def stays_whole(work: Work) -> None:
    """In `simple`, `shuffle` is given and may be left out. If it is there, it must still work."""
    whole_deck(work)
    if work.has(work.kind("Deck"), "shuffle"):
        _expect_all_back(work, set(WHOLE_DECK), "deal_to", "gone for good")


def top(work: Work) -> None:
    size, deck = len(set(_deal(work, _new_deck(work), 52))), _new_deck(work)
    for _ in range(size):
        _expect_top(work, deck)
        work.case = wording.DEALT_DECK


def shuffle_mixes(work: Work) -> None:
    """A fair shuffle fails any of these less than once in 10^9."""
    unshuffled, orders = _deal(work, _new_deck(work), 52), []
    for _ in range(_SHUFFLES):
        deck = _new_deck(work)
        orders.append(_shuffled(work, deck))
    place = work.definition(deck, "shuffle")
    if len({tuple(order[:5]) for order in orders}) < 10:
        raise FaultError("same order", place, "no shuffle")
    if any(len(set(order)) != len(WHOLE_DECK) for order in (unshuffled, *orders)):
        return  # Other checks say what is wrong with such a deck.
    # A deck may be mixed when it is new, so one deck is also shuffled again and again.
    again = [_shuffled(work, deck) for _ in range(_SHUFFLES)]
    for run in (orders, again) if all(len(set(each)) == 52 for each in again) else (orders,):
        kept = [len(_neighbours(one) & _neighbours(other)) for one, other in pairwise(run)]
        if (usual := round(sum(kept) / len(kept))) > 8:  # Chance keeps two.
            raise FaultError("stay together", place, "only cuts", count=usual)
        for number, cards in enumerate(zip(*run, strict=True), 1):
            card, times = Counter(cards).most_common(1)[0]
            if times > _SHUFFLES * 2 // 3:
                raise FaultError("stay put", place, "part shuffled", number=number, card=card)
    # A range that stops one short shows at an end of the deck.
    unseen = set(product((0, 1, 50, 51), unshuffled))
    for _ in range(_TRIES):
        unseen.difference_update(enumerate(_shuffled(work, _new_deck(work))))
        if not unseen:
            return
    at, card = min(unseen)
    raise FaultError("never there", place, "part shuffled", number=at + 1, card=card)


def shuffle_puts_back(work: Work) -> None:
    _expect_all_back(work, _own_cards(work), "shuffle", "not put back")
    if "Deck.top" not in work.faulty:
        deck = _new_deck(work)
        for _ in range(5):
            work.do(deck, "shuffle")
            work.case = wording.SHUFFLED_DECK
            _expect_top(work, deck)


def draw_random_takes(work: Work) -> None:
    whole = _own_cards(work)
    cases = (0, 1), (0, 20), (20, 20), (0, len(whole))
    shuffles = (False,) if "Deck.shuffle" in work.faulty else (False, True)
    for is_shuffled, (dealt_first, draws) in product(shuffles, cases):
        deck = _new_deck(work)
        if is_shuffled:
            work.do(deck, "shuffle")
        out = _deal(work, deck, dealt_first, needed=0)
        work.case = wording.draw_case(dealt_first, draws, is_shuffled)
        out += [_draw_random(work, deck) for _ in range(draws)]
        out += _deal(work, deck, len(whole) - len(out), needed=0)
        place = work.definition(deck, "draw_random")
        twice, times = Counter(out).most_common(1)[0]
        if times > 1:
            raise FaultError("drawn twice", place, "not taken", card=twice)
        if missing := whole - set(out):
            raise FaultError("lost", place, missing=min(missing))
        if "Deck.shuffle" not in work.faulty and (missing := whole - set(_shuffled(work, deck))):
            work.case += ", and was shuffled"
            raise FaultError("lost", place, "not put back", missing=min(missing))
    if "Deck.top" not in work.faulty:
        deck = _new_deck(work)
        work.case = wording.DRAWN_DECK
        for _ in range(len(whole) // 2 - 1):
            _draw_random(work, deck)
            _expect_top(work, deck)


def draw_random_is_random(work: Work) -> None:
    """A fair draw misses one of 52 cards in so many tries less than once in 10^9."""
    whole, drawn = _own_cards(work), set()
    for _ in range(_TRIES):
        deck = _new_deck(work)
        drawn.add(_draw_random(work, deck))
        if drawn >= whole:
            return
    place = work.definition(deck, "draw_random")
    raise FaultError("not random", place, count=len(drawn), tries=_TRIES)


def _expect_top(work: Work, deck: object) -> None:
    answer = work.read(deck, "top", strictly=True)
    if not work.has(answer.value, "face_value"):
        raise work.wrong(deck, answer, "top no card")
    shown = work.face(answer.value)
    if work.face(work.get(deck, "top")) != shown:
        raise work.wrong(deck, answer, "top moves")
    (card,) = _deal(work, deck, 1)
    if card != shown:
        raise work.wrong(deck, answer._replace(value=shown), "top differs", card=card)


def _expect_all_back(work: Work, whole: set[Face], member: str, slip: str) -> None:
    """One deck is shuffled many times, as in a game."""
    place = work.definition(work.kind("Deck"), member)
    for out in (0, 1, 10, len(whole)):
        deck = _new_deck(work)
        for dealt_first in (out, 0, 0):
            _deal(work, deck, dealt_first, needed=0)
            work.case = wording.shuffle_case(out)
            if missing := whole - set(_shuffled(work, deck)[: len(whole)]):
                raise FaultError(
                    "lost", place, slip if out or member == "deal_to" else "", missing=min(missing)
                )
            out = len(whole)
    if _drop_aces(work, deck := _new_deck(work)):
        work.do(deck, "shuffle")
        _expect_high_aces(work, deck, wording.ACES_SHUFFLED)


def _drop_aces(work: Work, deck: object) -> bool:
    """Deal the deck, and make each ace drop to 1 in a hand. False if hands cannot be trusted."""
    if work.faulty & {"Card", "Card.points", "Card.is_ace", "Hand", "Hand.add", "Hand.value"}:
        return False
    for hand in _aces(work, deck):
        for face in ((13, 0), (5, 0)):
            work.do(hand, "add", work.new("Card", *face))
        work.get(hand, "value")
    return True


def _expect_high_aces(work: Work, deck: object, case: str) -> None:
    work.case = case
    for hand in _aces(work, deck):
        work.expect(hand, work.read(hand, "value"), 11, "ace stays dropped")


def _aces(work: Work, deck: object) -> list[object]:
    """Deal each card to a hand of its own, and give the hands that got an ace."""
    hands = _deal_hands(work, deck, 52)
    return [hand for hand, face in hands if face.face_value == 1 and len(work.cards(hand)) == 1]


def _shuffled(work: Work, deck: object) -> list[Face]:
    work.trials += 1
    work.do(deck, "shuffle")
    return _deal(work, deck, 52, needed=0)


def _neighbours(order: list[Face]) -> set[frozenset[Face]]:
    return set(map(frozenset, pairwise(order)))


def _deals_new_cards(work: Work) -> None:
    deck = _new_deck(work)
    dealt = _deal(work, deck, 3)
    if len(dealt) > 1 and len(set(dealt)) == 1:
        place = work.definition(deck, "deal_to")
        raise FaultError("same card", place, "top never moves", card=dealt[0])


def _new_deck(work: Work) -> Any:
    work.case = wording.NEW_DECK
    work.trials += 1
    return work.new("Deck")


def _deal(work: Work, deck: object, most: int, needed: int = 1) -> list[Face]:
    """Up to so many cards, each to a hand of its own. Fewer if the deck runs out."""
    dealt = [face for _, face in _deal_hands(work, deck, most)]
    if len(dealt) < needed:
        raise WaitingError("Deck.deal_to")
    return dealt


def _deal_hands(work: Work, deck: object, most: int) -> list[tuple[object, Face]]:
    dealt: list[tuple[object, Face]] = []
    while len(dealt) < most:
        hand = work.new("Hand")
        try:
            work.do(deck, "deal_to", hand)
            dealt.append((hand, work.faces(hand)[-1]))
        except (FaultError, IndexError):
            break
    return dealt


def _own_cards(work: Work) -> set[Face]:
    """The cards of this student's deck, which another check has compared with a real one."""
    dealt = _deal(work, _new_deck(work), 52)
    if len(set(dealt)) < max(len(dealt), 45):
        raise WaitingError("Deck.deal_to" if "Deck.deal_to" in work.faulty else "Deck")
    if "Deck" in work.faulty and set(_deal(work, _new_deck(work), _PLENTY)) - set(WHOLE_DECK):
        raise WaitingError("Deck")
    return set(dealt)


def _top_if_any(work: Work, deck: object) -> Face | None:
    with suppress(FaultError):
        return work.face(work.get(deck, "top"))
    return None


def _draw_random(work: Work, deck: object) -> Face:
    answer = work.call(deck, "draw_random", strictly=True)
    if not work.has(answer.value, "face_value"):
        raise work.wrong(deck, answer, "top no card", "no return" if answer.value is None else "")
    return work.face(answer.value)
