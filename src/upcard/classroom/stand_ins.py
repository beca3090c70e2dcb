"""Sound parts that stand in for a student's faulty ones, so that one fault is counted once.

Mending a member keeps the student's own helpers; replacing a class cures what lies deeper.
"""

import inspect
import random
from collections.abc import Callable, Iterator, MutableSequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial, wraps
from typing import Any

from upcard.cards import Card, Hand
from upcard.classroom.names import CLASSES, JAVA, Names
from upcard.classroom.work import WHOLE_DECK, Work, is_upcards, plain, swapped


def _ask(owner: object, member: str) -> Any:
    """A member's value in either set of names, be it a method or not."""
    found = getattr(owner, JAVA.of(member) if hasattr(owner, JAVA.of(member)) else member)
    return found() if callable(found) else found


def _right_card(card: object) -> Card:
    return Card(plain(_ask(card, "face_value")), 0)  # type: ignore[arg-type]


def _right_hand(hand: object) -> Hand:
    return Hand(map(_right_card, _ask(hand, "cards")))


def _only_list(hand: object) -> list[object]:
    (cards,) = (each for each in vars(hand).values() if isinstance(each, list))
    return cards


def _in_names(kind: type, names: Names) -> type:
    """A sound class, with a method for each of these names that is not Python's."""

    def method(member: str) -> object:
        found = inspect.getattr_static(kind, member)
        if inspect.isfunction(found) or isinstance(found, staticmethod):
            return found
        return lambda owner: getattr(owner, member)

    members = {own: method(each) for each, own in names.renamed.items() if each in vars(kind)}
    return type(kind.__name__, (kind,), members)


class _SoundCard:
    face_value = suit = points = is_ace = 0

    def __init__(self, face_value: int, suit: int) -> None:
        self._right = Card(face_value, suit)
        self.face_value, self.suit = face_value, suit
        self.points, self.is_ace = self._right.points, self._right.is_ace

    @staticmethod
    def all_suits() -> object:
        return Card.all_suits()

    def __str__(self) -> str:
        return str(self._right)


class _SoundHand:
    cards: list[object] = []  # noqa: RUF012  (so that the class shows that it has the member)

    def __init__(self) -> None:
        self.cards = []

    value = property(lambda self: _right_hand(self).value)
    is_bust = property(lambda self: _right_hand(self).is_bust)

    def add(self, card: object) -> None:
        self.cards.append(card)

    def remove(self, card: object) -> None:
        self.cards.remove(card)

    def dealer_sticks(self) -> bool:
        return _right_hand(self).dealer_sticks()

    def __len__(self) -> int:
        return len(self.cards)

    def __str__(self) -> str:
        return ", ".join(map(str, self.cards))


def _sound_deck(work: Work) -> type:
    class SoundDeck:
        def __init__(self) -> None:
            self._cards = _whole_deck(work)

        top = property(lambda self: self._cards[-1])

        def shuffle(self) -> None:
            self._cards = random.sample(_whole_deck(work), len(WHOLE_DECK))

        def deal_to(self, hand: Any) -> object:
            getattr(hand, work.names.of("add"))(self.top)
            return self._cards.pop()

        def draw_random(self) -> object:
            return self._cards.pop(random.randrange(len(self._cards)))

        def __len__(self) -> int:
            return len(self._cards)

    return SoundDeck


class _EitherWay(int):
    """For a property written as a method: the student's other code may call it, or not."""

    def __call__(self) -> int:
        return int(self)


def _mended_property(kind: type, name: str, right: Callable[[Any], int]) -> property:
    usual = inspect.getattr_static(kind, name, None)
    is_called = inspect.isfunction(usual) or name in JAVA.renamed.values()

    def get(owner: object) -> int:
        return _EitherWay(right(owner)) if is_called else right(owner)

    def put(owner: object, value: object) -> None:
        if setter := getattr(usual, "__set__", None):
            setter(owner, value)
        else:
            vars(owner)[name] = value

    return property(get, put)


def _mended_points(kind: type, name: str) -> property:
    """The right points, but for an ace that the student's hand has dropped to 1."""
    usual = inspect.getattr_static(kind, name, None)

    def own(card: object) -> object:
        with suppress(Exception):
            points = usual.__get__(card) if hasattr(usual, "__get__") else vars(card)[name]
            return points() if callable(points) else points
        return None

    def right(card: object) -> int:
        ace_dropped = _right_card(card).is_ace and own(card) == 1 != own(kind(1, 0))
        return 1 if ace_dropped else _right_card(card).points

    return _mended_property(kind, name, right)


def _unshared(kind: Any, new_cards: Callable[[], list[object]] = list) -> Callable[..., None]:
    """An `__init__` that gives each object its own list, for one in the class or in a default."""
    usual = kind.__init__
    defaults = getattr(usual, "__defaults__", None) or ()
    shared = [
        name
        for name, value in vars(kind).items()
        if isinstance(value, list | set) and all(map(_is_card, value))
    ]

    @wraps(usual)
    def init(owner: object) -> None:
        for name in shared:
            setattr(owner, name, type(vars(kind)[name])())
        usual(owner, *(type(each)() if isinstance(each, list | set) else each for each in defaults))
        if len(shared) == 1 and not getattr(owner, shared[0]):
            setattr(owner, shared[0], type(vars(kind)[shared[0]])(new_cards()))

    return init


def _is_card(value: object) -> bool:
    return hasattr(value, "suit") or hasattr(value, JAVA.of("suit"))


def _whole_deck(work: Work) -> list[object]:
    return [work.kind("Card")(*face) for face in WHOLE_DECK]


def _born_shuffled(kind: Any) -> Callable[..., None]:
    usual = kind.__init__

    def init(deck: object, *arguments: object) -> None:
        usual(deck, *arguments)
        for value in getattr(deck, "__dict__", {}).values():
            if isinstance(value, MutableSequence):
                random.shuffle(value)

    return init


def _mended_cards(kind: type, name: str) -> object:
    """The hand's list, if it is kept under another name."""
    missing = _ListUnderAnotherName() if name == "cards" else _only_list
    return inspect.getattr_static(kind, name, missing)


class _ListUnderAnotherName:
    def __get__(self, hand: object, kind: type) -> object:
        return _only_list(hand)


# Each is given the student's class, and the student's name for the member.
_MENDS: dict[str, Callable[[Any, str], object]] = {
    "Card.points": _mended_points,
    "Card.is_ace": partial(_mended_property, right=lambda card: _right_card(card).is_ace),
    "Card.all_suits": lambda kind, name: staticmethod(_SoundCard.all_suits),
    "Hand.__init__": lambda kind, name: _unshared(kind),
    "Hand.cards": _mended_cards,
    "Hand.add": lambda kind, name: lambda hand, card: _only_list(hand).append(card),
    "Hand.value": partial(_mended_property, right=lambda hand: _right_hand(hand).value),
    "Hand.is_bust": partial(_mended_property, right=lambda hand: _right_hand(hand).is_bust),
    "Hand.dealer_sticks": lambda kind, name: _SoundHand.dealer_sticks,
}


def faulty_classes(work: Work, member: str) -> list[str]:
    """The classes with a fault that come before this member's class."""
    earlier = CLASSES[: CLASSES.index(member.partition(".")[0])]
    return [name for name in earlier if name in {each.partition(".")[0] for each in work.faulty}]


@contextmanager
def standing_in(work: Work, replaced: list[str], mended: set[str]) -> Iterator[None]:
    """Replace these classes, and mend these members of the others."""
    find = work.source.find
    with ExitStack() as undo:
        for name in replaced:
            sound = {"Card": _SoundCard, "Hand": _SoundHand, "Deck": _sound_deck(work)}[name]
            sound, is_missing = _in_names(sound, work.names), not find(name)
            for module in work.source.modules():
                if is_missing or callable(vars(module).get(name)):
                    undo.enter_context(swapped(module, name, sound))
        mends = _MENDS | {
            "Deck.__init__": lambda kind, name: _unshared(kind, lambda: _whole_deck(work))
        }
        for faulty in sorted(mended & mends.keys()):
            owner, _, member = faulty.partition(".")
            kind, name = find(owner), work.names.of(member)
            if owner not in replaced and inspect.isclass(kind) and not is_upcards(kind):
                with suppress(TypeError, AttributeError):  # Not every class can be changed.
                    undo.enter_context(swapped(kind, name, mends[faulty](kind, name)))
        if "Blackjack.shuffling" in mended and inspect.isclass(deck := find("Deck")):
            undo.enter_context(swapped(deck, "__init__", _born_shuffled(deck)))
        yield
