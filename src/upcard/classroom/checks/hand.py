"""Checks of `Hand`. Each tries its smallest hands first, so the first to fail is the smallest."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import product
from typing import Any

from upcard.cards import Card, Hand
from upcard.classroom import wording
from upcard.classroom.faults import FaultError, WaitingError
from upcard.classroom.work import Face, Work, faces_of, plain


def starts_empty(work: Work) -> None:
    work.case = wording.hand_case([])
    hand = work.new("Hand")
    answer = work.read(hand, "cards", strictly=True)
    if cards := work.cards(hand):
        raise work.wrong(hand, answer, "not empty", count=len(cards))


def own_cards(work: Work) -> None:
    work.case = ""
    first, second = work.new("Hand"), work.new("Hand")
    before = len(work.cards(second))
    work.do(first, "add", work.new("Card", 5, 0))
    if len(work.cards(second)) > before or len(work.cards(work.new("Hand"))) > before:
        place = work.source.list_in_class("Hand") or work.definition(first, "__init__")
        raise FaultError("shared hand", place, "shared list")


def add(work: Work) -> None:
    for right in map(
        Hand, ("5H", "5H KC", "KH 5C", "5H 5C", "5H 9H", "2H 9C 4D 3S", "AH 2C 2D AS 3H 4C")
    ):
        hand = _build(work, right)
        if not _holds(work, hand, right):
            place = work.definition(hand, "add")
            raise FaultError("holds", place, expected=faces_of(right), got=work.faces(hand))


def plain_value(work: Work) -> None:
    for right, hand in _hands(work, lambda right: _aces(right) == 0):
        answer = work.read(hand, "value", strictly=True)
        by_face = answer.value == sum(card.face_value for card in right)
        work.expect(hand, answer, right.value, "face values" if by_face else "")


def high_ace(work: Work) -> None:
    _ace_values(work, lambda right: right.is_soft and right.reduced_aces == 0)


def one_ace_drops(work: Work) -> None:
    _ace_values(work, lambda right: right.reduced_aces == 1)


def more_aces_drop(work: Work) -> None:
    _ace_values(work, lambda right: right.reduced_aces > 1)


def value_keeps_up(work: Work) -> None:
    """Reading `value` as the cards come, and twice over, gives what reading it once does."""
    every = map(Hand, ("2H", "2H 3C", "AH 5C", "AH 5C 9D", "AH AC 9D 5S"))
    if not (rights := [each for each in every if _has_value(work, _build(work, each), each)]):
        raise WaitingError("Hand.value")
    for right in rights:
        hand = _build(work, right, asking="value")
        for _ in range(2):
            work.expect(hand, work.read(hand, "value"), right.value, "stale")


def is_bust(work: Work) -> None:
    for right, hand in _valued_hands(work, lambda right: True):
        slip = "bust at 21" if right.value == 21 else ""
        if right.reduced_aces and not right.is_bust:
            slip = "bust with aces"
        work.expect(hand, work.read(hand, "is_bust", strictly=True), right.is_bust, slip)
    _keeps_up(work, "is_bust")


def dealer_draws(work: Work) -> None:
    for right, hand in _valued_hands(work, lambda right: 0 < right.value < 17):
        slip = "sticks on 16" if right.value == 16 else ""
        work.expect(hand, work.call(hand, "dealer_sticks", strictly=True), False, slip)


def dealer_sticks(work: Work) -> None:
    for right, hand in _valued_hands(work, lambda right: right.dealer_sticks()):
        slip = "draws when bust" if right.is_bust else ""
        if right.value == 17:
            slip = "hits soft 17" if right.is_soft else "hits 17"
        work.expect(hand, work.call(hand, "dealer_sticks"), True, slip)
    _keeps_up(work, "dealer_sticks")


def length(work: Work) -> None:
    for right, hand in _each(work, map(Hand, ("", "5H", "5H 5C", "2H 9C 4D", "AH AC 2D 3S 4H KC"))):
        work.expect(hand, work.apply(len, hand), len(right))


def text(work: Work) -> None:
    """Any layout will do that tells hands apart."""
    shown: dict[str, list[Face]] = {}
    hands = ("5H", "5C", "6H", "5H KC", "5H QC", "6H KC", "5H KC 2D", "5H KC 3D", "5H QC 2D")
    for right, hand in _each(work, map(Hand, hands)):
        answer = work.apply(str, hand)
        if not isinstance(answer.value, str) or " object at 0x" in answer.value:
            raise work.wrong(hand, answer, "no text", "no return" if answer.value is None else "")
        other = shown.setdefault(answer.value, faces_of(right))
        if other != faces_of(right):
            raise work.wrong(hand, answer, "same text", one=other, other=faces_of(right))


def remove(work: Work) -> None:
    pairs = product(("5H 9C", "5H 5C", "5H 9H"), (0, 1))
    for cards, position in (("5H", 0), *pairs, *product(["KH 2C QD"], range(3))):
        hand, rest = _without(work, Hand(cards), position)
        if not _holds(work, hand, rest):
            place = work.definition(hand, "remove")
            raise FaultError("holds", place, expected=faces_of(rest), got=work.faces(hand))


def value_after_remove(work: Work) -> None:
    tried = False
    hands = ("5H 9C", "AH AC", "AH KC", "AH 5C 9D", "KH 9C 5D", "AH AC 9D KS")
    for cards, position in ((each, at) for each in hands for at in range(len(each.split()))):
        hand, rest = _without(work, Hand(cards), position)
        case = work.case
        if not _holds(work, hand, rest) or not _has_value(work, _build(work, rest), rest):
            continue
        tried, work.case = True, case
        answer = work.read(hand, "value")
        if answer.value != rest.value:
            slip = "ace stays low" if answer.value == rest.value - 10 else "stale"
            raise work.wrong(hand, answer._replace(line=None), slip=slip, expected=rest.value)
        for name, expected in _verdicts(rest).items():
            if not work.faulty & {"Hand.value", f"Hand.{name}"}:
                work.expect(hand, work.call(hand, name), expected, "stale")
        if not work.faulty & {"Hand.value", "Hand.add"}:
            rest.add("KD")
            work.do(hand, "add", work.new("Card", *faces_of(rest)[-1]))
            work.case = f"{case} and adding {rest[-1]}"
            work.expect(hand, work.read(hand, "value"), rest.value, "stale")
    if not tried:
        raise WaitingError("Hand.remove" if "Hand.remove" in work.faulty else "Hand.value")


def _holds(work: Work, hand: object, right: Hand) -> bool:
    held, expected = work.faces(hand), faces_of(right)
    if len(held) == len(expected) and work.keeps_a_set(hand):
        return all(face in held for face in expected)
    return held == expected


def _verdicts(right: Hand) -> dict[str, bool]:
    return {"is_bust": right.is_bust, "dealer_sticks": right.dealer_sticks()}


def _keeps_up(work: Work, name: str) -> None:
    """Asking as the cards come, and twice over, gives what asking once does."""
    if "Hand.value" not in work.faulty:
        for right in map(Hand, ("KH 9C 5D", "AH 6C 9D KS")):
            hand = _build(work, right, asking=name)
            for _ in range(2):
                work.expect(hand, work.call(hand, name), _verdicts(right)[name], "stale")


def _ace_values(work: Work, wanted: Callable[[Hand], bool]) -> None:
    for right, hand in _hands(work, wanted):
        answer, aces = work.read(hand, "value"), _aces(right)
        highest = right.value + 10 * right.reduced_aces
        slips = {
            highest - 10 * aces: "all aces drop" if aces > 1 else "ace is low",
            highest: "no ace drops",
        }
        if right.reduced_aces > 1:
            slips[highest - 10] = "only one ace drops"
        got = plain(answer.value)
        work.expect(hand, answer, right.value, slips.get(got, "") if isinstance(got, int) else "")


def _aces(hand: Hand) -> int:
    return sum(card.is_ace for card in hand)


@cache
def _all_hands() -> list[Hand]:
    """Hands that a game can deal, which never adds to a bust one. The shortest come first."""
    every = [
        (),
        *product(range(1, 14)),
        *product(range(1, 11), repeat=2),
        *product((11, 12, 13), (6, 7, 13)),
        *product((1, 2, 5, 9, 10), repeat=3),
        (10, 10, 13),
        *product((1, 5, 10), repeat=4),
        (1, 1, 1, 1, 7),
        (1, 1, 1, 1, 8),
        *((2, 2, 3, 4, last) for last in (1, 2, 5, 6, 10)),
        *((2, 3, 4, 5, last) for last in (1, 7, 8)),
        *((1, 1, 2, 2, 3, 3, last) for last in (4, 5, 9, 10)),
        (2, 2, 3, 3, 4, 10),
        (10, 10, 1, 1),
        (7, 7, 7),
        (6, 7, 8),
        (2, 2, 2, 2, 3, 3, 3, 4),
        (1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3),
    ]
    hands = [[Card(face, place % 4) for place, face in enumerate(faces)] for faces in every]
    dealt = [Hand(cards) for cards in hands if not Hand(cards[:-1]).is_bust]
    return sorted(dealt, key=lambda hand: (len(hand), hand.is_soft))


def _build(work: Work, right: Hand, asking: str = "") -> Any:
    """The student's hand of the same cards. It may be asked something before each."""
    faces = faces_of(right)
    work.case = wording.hand_case(faces)
    hand = work.new("Hand")
    for face in faces:
        if asking:
            work.get(hand, asking)
        work.do(hand, "add", work.new("Card", *face))
    return hand


def _each(work: Work, rights: Iterable[Hand]) -> Iterator[tuple[Hand, Any]]:
    """Each of Upcard's hands beside the student's, which must hold the right cards to be judged."""
    for right in rights:
        hand = _build(work, right)
        for member in ("Hand.__init__", "Hand.add"):
            if member in work.faulty and len(work.cards(hand)) != len(right):
                raise WaitingError(member)
        yield right, hand


def _hands(work: Work, wanted: Callable[[Hand], bool]) -> Iterator[tuple[Hand, Any]]:
    return _each(work, filter(wanted, _all_hands()))


def _valued_hands(work: Work, wanted: Callable[[Hand], bool]) -> Iterator[tuple[Hand, Any]]:
    """Those whose `value` is right, so that a wrong total is not counted a second time."""
    sizes = set()
    for right, hand in _hands(work, wanted):
        if "Hand.value" not in work.faulty or _has_value(work, hand, right):
            sizes.add(len(right))
            yield right, hand
    if 3 not in sizes:
        raise WaitingError("Hand.value")


def _has_value(work: Work, hand: object, right: Hand) -> bool:
    return bool(work.get(hand, "value") == right.value)


def _without(work: Work, right: Hand, position: int) -> tuple[Any, Hand]:
    """The student's hand after `remove`, and what should be left."""
    _, hand = next(_each(work, [right]))
    rest, gone = list(right), faces_of(right)[position]
    del rest[position]
    work.case = wording.remove_case(faces_of(right), gone)
    if "Hand.value" not in work.faulty:
        work.get(hand, "value")  # Some hands drop their aces only when they are asked.
    held = dict(zip(work.faces(hand), work.cards(hand), strict=True))
    if gone not in held:
        raise WaitingError("Hand.add")
    work.do(hand, "remove", held[gone])
    return hand, Hand(rest)
