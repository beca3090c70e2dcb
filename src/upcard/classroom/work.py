"""Asking a student's classes for things, by the documented names only."""

import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from collections.abc import Set as AnySet
from contextlib import contextmanager
from enum import Enum
from numbers import Integral
from types import FrameType, MethodType
from typing import Any, NamedTuple

from upcard.cards import Hand
from upcard.classroom.faults import FaultError, Place, WaitingError
from upcard.classroom.names import CLASSES, JAVA, Names
from upcard.classroom.source import Source

_Line = tuple[str, int]
_ENGINE = ("upcard.cards.", "upcard.game.")


class Face(NamedTuple):
    """What a student's card says that it is."""

    face_value: Any
    suit: Any


SUITS, FACE_VALUES = range(4), range(1, 14)
WHOLE_DECK = [Face(face_value, suit) for suit in SUITS for face_value in FACE_VALUES]


class Answer(NamedTuple):
    """What came back from the student's code, and the line that it came from."""

    name: str
    value: Any
    line: _Line | None


def faces_of(hand: Hand) -> list[Face]:
    return [Face(card.face_value, int(card.suit)) for card in hand]


def plain(value: object) -> object:
    """An enum's member as its value, and any kind of whole number as an `int`."""
    if type(value) is int:
        return value
    if isinstance(value, Enum):
        value = value.value
    if type(value) not in (bool, int) and isinstance(value, Integral):
        return int(value)
    return value


def is_upcards(kind: object) -> bool:
    """Whether a class is one of Upcard's own, or is made from one."""
    bases = getattr(kind, "__mro__", ())
    return any(base.__module__.startswith(_ENGINE) for base in bases)


@contextmanager
def swapped(owner: object, name: str, new: object) -> Iterator[None]:
    """For a while, give a class or a module another member."""
    usual = dict(vars(owner))
    setattr(owner, name, new)
    try:
        yield
    finally:
        if name in usual:
            setattr(owner, name, usual[name])
        else:
            delattr(owner, name)


class Work:
    """A loaded submission. Whatever its code raises comes out as a `FaultError`.

    Members are asked for by their Python names, whichever names the student uses.
    """

    def __init__(self, source: Source, names: Names, may_borrow: bool = False) -> None:
        self.source, self.names = source, names
        self.trials = 0  # The decks and rounds begun, which shows that a long check is not stuck.
        self._may_borrow = may_borrow
        self._own: set[object] = set()  # Classes that are known not to be Upcard's.
        self.case = ""  # What is being tried, for the message if it fails or never ends.
        self.faulty: set[str] = set()  # `Hand.add`, once a check of it has failed.
        self.stuck: set[str] = set()  # The student's functions that have failed to return.
        self._returned: _Line | None = None
        self._assigned: dict[tuple[int, str], _Line] = {}

    def kind(self, name: str) -> Any:
        """One of the student's classes."""
        found = self.source.find(name)
        if not callable(found):
            raise self._unanswered(FaultError("no class", name=name), name)
        self._refuse_borrowed(name, found)
        return found

    def new(self, name: str, *arguments: object) -> Any:
        kind = self.kind(name)
        if self.stuck and not arguments and kind.__init__.__qualname__ in self.stuck:
            raise WaitingError(name)
        try:
            made = kind(*arguments)
        except BaseException as error:
            fault = self.source.fault_of(error)
            fault.place = fault.place or self.definition(kind, "__init__")
            raise self._unanswered(fault, name) from None
        self._refuse_borrowed(name, type(made))
        return made

    def has(self, owner: object, name: str) -> bool:
        return inspect.getattr_static(owner, self.names.of(name), self) is not self

    def read(self, owner: object, name: str, *, strictly: bool = False) -> Answer:
        """A property or an attribute. A method will do, but for the one check that is strict."""
        if self.names is JAVA:
            return self.call(owner, name, strictly=strictly)
        answer = self._traced(owner, name, lambda: getattr(owner, name))
        if isinstance(answer.value, MethodType):
            if strictly:
                raise FaultError("method", self.definition(owner, name), name=name)
            return self._traced(owner, name, answer.value)
        return Answer(name, answer.value, answer.line or self._assigned.get((id(owner), name)))

    def get(self, owner: object, name: str) -> Any:
        """The same, without the cost of finding the line."""
        value = self._run(owner, name, lambda: getattr(owner, self.names.of(name)))
        return self._run(owner, name, value) if isinstance(value, MethodType) else value

    def call(self, owner: object, name: str, *, strictly: bool = False) -> Answer:
        """A method that answers. A property will do, but for the one check that is strict."""
        own = self.names.of(name)
        found = self._traced(owner, name, lambda: getattr(owner, own))._replace(name=own)
        if callable(found.value):
            return self._traced(owner, name, found.value)._replace(name=f"{own}()")
        if strictly:
            raise FaultError("property", self.definition(owner, name), name=own)
        return found

    def do(self, owner: object, name: str, *arguments: object) -> None:
        """A method that changes something."""
        own = self.names.of(name)
        method = self._run(owner, name, lambda: getattr(owner, own))
        if not callable(method):
            fault = FaultError("property", self.definition(owner, name), name=own)
            raise self._unanswered(fault, self._member(owner, name))
        self._run(owner, name, lambda: method(*arguments))

    def apply(self, function: Callable[[Any], object], owner: object) -> Answer:
        """`len(owner)` or `str(owner)`. In Java's names a hand has a method for each."""
        name = f"__{function.__name__}__"
        if self.names is JAVA and self._name_of(owner) == "Hand":
            return self.call(owner, name, strictly=True)
        answer = self._traced(owner, name, lambda: function(owner))
        return answer._replace(name=f"{function.__name__}()")

    def keeps_a_set(self, hand: object) -> bool:
        """If so, the order of its cards means nothing."""
        state = object.__getstate__(hand)  # Its attributes, and perhaps its slots as well.
        parts = state if isinstance(state, tuple) else [state]
        kept = [each for part in parts if isinstance(part, dict) for each in part.values()]
        sets = [each for each in [hand, self.get(hand, "cards"), *kept] if isinstance(each, AnySet)]
        return len(self.cards(hand)) in map(len, sets)

    def cards(self, hand: object) -> list[Any]:
        """The student's own cards in a hand."""
        cards = self.get(hand, "cards")
        if not isinstance(cards, Iterable) or isinstance(cards, str):
            fault = self.wrong(hand, self.read(hand, "cards"), kind="no list")
            raise self._unanswered(fault, "Hand.cards")
        return list(cards)

    def face(self, card: Any) -> Face:
        """Which card this is."""
        try:
            if self.names is JAVA:
                face_value, suit = plain(card.getFaceValue()), plain(card.getSuit())
            else:
                face_value, suit = plain(card.face_value), plain(card.suit)
            if type(face_value) is int and type(suit) is int:
                return Face(face_value, suit)  # Thousands are read, so the usual way is short.
        except BaseException:
            pass  # It is asked again below, for the line.
        if not (self.has(card, "face_value") or isinstance(card, self.kind("Card"))):
            raise FaultError("no card", got=card)
        return Face(*(plain(self.read(card, name).value) for name in Face._fields))

    def faces(self, hand: object) -> list[Face]:
        return [self.face(card) for card in self.cards(hand)]

    def expect(self, owner: object, answer: Answer, expected: object, slip: str = "") -> None:
        got = plain(answer.value)
        if got != expected:
            slip = "no return" if got is None else slip
            raise self.wrong(owner, answer, slip=slip, expected=expected)

    def wrong(
        self, owner: object, answer: Answer, kind: str = "wrong", slip: str = "", **facts: object
    ) -> FaultError:
        """The fault of having given this answer."""
        place = self.source.place(*answer.line) if answer.line else None
        place = place or self.definition(owner, answer.name.removesuffix("()"))
        return FaultError(kind, place, slip, name=answer.name, got=plain(answer.value), **facts)

    def definition(self, owner: object, name: str) -> Place | None:
        """The line that defines a member, or else the one that defines `__init__`."""
        for each in (self.names.of(name), "__init__"):
            member = inspect.getattr_static(owner, each, None)
            for wrapped in ("fget", "func", "__func__", "__wrapped__"):
                member = getattr(member, wrapped, member)
            code = getattr(member, "__code__", None)
            if code and self.source.owns(code.co_filename):
                line = code.co_firstlineno
                while self.source.place(code.co_filename, line).text.startswith("@"):
                    line += 1
                return self.source.place(code.co_filename, line)
        return None

    @contextmanager
    def watching(self, name: str) -> Iterator[None]:
        """Note the line that sets each of a class's plain attributes: no `return` will show it."""
        kind = self.source.find(name)
        module = sys.modules.get(getattr(kind, "__module__", ""))
        is_own = inspect.isclass(kind) and self.source.owns(getattr(module, "__file__", ""))
        if not is_own or kind.__setattr__ is not object.__setattr__:
            yield
            return

        def assign(owner: object, name: str, value: object) -> None:
            caller = sys._getframe(1)
            if self.source.owns(caller.f_code.co_filename):
                self._assigned[id(owner), name] = caller.f_code.co_filename, caller.f_lineno
            object.__setattr__(owner, name, value)

        kind.__setattr__ = assign
        try:
            yield
        finally:
            del kind.__setattr__
            self._assigned.clear()

    @contextmanager
    def unaided(self) -> Iterator[None]:
        """An answer is not the student's if Upcard's own classes were called to get it.

        This slows every call, so it is only for work that imports Upcard.
        """
        calls: list[Place | None] = []

        def notice(frame: FrameType, event: str, argument: object) -> None:
            is_engine = event == "call" and frame.f_globals.get("__name__", "").startswith(_ENGINE)
            if calls or not is_engine or not (caller := frame.f_back):
                return
            # `Work` itself is the caller of a method that was taken from one of those classes.
            code = caller.f_code
            if self.source.owns(code.co_filename) or code.co_qualname.startswith("Work."):
                calls.append(self.source.place_in(frame))

        usual = sys.getprofile()
        sys.setprofile(notice)
        try:
            yield
        finally:
            sys.setprofile(usual)
        if calls:
            raise FaultError("aided", calls[0])

    def _refuse_borrowed(self, name: str, kind: object) -> None:
        if kind not in self._own:
            if is_upcards(kind) and not self._may_borrow:
                raise self._unanswered(FaultError("borrowed", name=name), name)
            self._own.add(kind)

    def _run(self, owner: object, name: str, code: Callable[[], object]) -> Any:
        try:
            return code()
        except BaseException as error:
            fault = self.source.fault_of(error)
            if fault.place is None and not self.has(owner, name):
                own, kind = self.names.of(name), self._name_of(owner)
                fault = FaultError("missing", name=own, owner=kind, has=dir(owner))
            fault.place = fault.place or self.definition(owner, name)
            raise self._unanswered(fault, self._member(owner, name)) from None

    def _traced(self, owner: object, name: str, code: Callable[[], object]) -> Answer:
        def traced() -> object:
            usual = sys.gettrace()
            sys.settrace(self._trace)
            try:
                return code()
            finally:
                sys.settrace(usual)

        self._returned = None
        value = self._run(owner, name, traced)
        return Answer(name, value, self._returned)

    def _trace(self, frame: FrameType, event: str, argument: object) -> Any:
        """Follows the first of the student's functions to be called, as far as its `return`."""
        if event == "return":
            self._returned = frame.f_code.co_filename, frame.f_lineno
        elif event == "call":
            if self._returned or not self.source.owns(frame.f_code.co_filename):
                return None
            self._returned = frame.f_code.co_filename, frame.f_lineno
            frame.f_trace_lines = False
        return self._trace

    def _name_of(self, owner: object) -> str:
        kind = owner if isinstance(owner, type) else type(owner)
        return next((name for name in CLASSES if self.source.find(name) is kind), kind.__name__)

    def _member(self, owner: object, name: str) -> str:
        return f"{self._name_of(owner)}.{name}"

    @staticmethod
    def _unanswered(fault: FaultError, member: str) -> FaultError:
        fault.member = member
        return fault
