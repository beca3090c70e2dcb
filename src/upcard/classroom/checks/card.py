"""Checks of `Card`. Upcard's own cards give the right answers."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from upcard.cards import Card
from upcard.classroom import wording
from upcard.classroom.faults import WaitingError
from upcard.classroom.work import FACE_VALUES, SUITS, Work, plain


def card_keeps(work: Work) -> None:
    for (right, card), name in product(_cards(work, FACE_VALUES), ("face_value", "suit")):
        work.case = wording.card_case(right)
        answer = work.read(card, name, strictly=True)
        other = right.suit if name == "face_value" else right.face_value
        slip = "swapped" if plain(answer.value) == other else ""
        work.expect(card, answer, int(getattr(right, name)), slip)


def number_points(work: Work) -> None:
    for right, card in _cards(work, range(2, 11)):
        work.expect(card, work.read(card, "points", strictly=True), right.points)


def court_points(work: Work) -> None:
    for right, card in _cards(work, range(11, 14)):
        answer = work.read(card, "points")
        slip = "court" if answer.value == right.face_value else ""
        work.expect(card, answer, right.points, slip)


def ace_points(work: Work) -> None:
    for right, card in _cards(work, [1]):
        work.expect(card, work.read(card, "points"), right.points, "new ace")


def is_ace(work: Work) -> None:
    for right, card in _cards(work, FACE_VALUES):
        slip = "jack" if right.face_value == 11 else ""
        work.expect(card, work.read(card, "is_ace", strictly=True), right.is_ace, slip)


def all_suits(work: Work) -> None:
    kind = work.kind("Card")
    for _ in range(2):  # A stored iterator is right only once.
        answer = work.call(kind, "all_suits", strictly=True)
        suits = answer.value
        if isinstance(suits, Iterable) and not isinstance(suits, str):
            suits = [plain(suit) for suit in suits]
            if len(suits) == len(SUITS) and all(suit in suits for suit in SUITS):
                continue
        raise work.wrong(kind, answer._replace(value=suits), expected=list(SUITS))


def _cards(work: Work, face_values: Iterable[int]) -> Iterator[tuple[Card, Any]]:
    """Each of Upcard's cards, beside the student's."""
    for face_value in face_values:
        for suit in SUITS:
            right = Card(face_value, suit)
            work.case = wording.card_case(right)
            card = work.new("Card", face_value, suit)
            may_swap = "Card" in work.faulty and work.has(card, "face_value")
            if may_swap and work.get(card, "face_value") == suit != face_value:
                raise WaitingError("Card")
            yield right, card
