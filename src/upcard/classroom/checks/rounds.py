"""Playing rounds of a student's `Blackjack`, with the cards left to chance or stacked.

No documented name stacks a deck, so a stacked card is swapped in as it reaches a hand. A round is
always judged by the cards that it shows, and never by those that were meant.
"""

import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from itertools import permutations
from typing import Any

from upcard.cards import Card, Hand
from upcard.classroom import wording
from upcard.classroom.faults import FaultError, WaitingError
from upcard.classroom.work import WHOLE_DECK, Face, Work, plain, swapped

Deal = tuple[list[Face], list[Face]]
"""The player's cards and the dealer's, each in the order that they come."""

_RIGHT_CARDS = {face: Card(*face) for face in WHOLE_DECK}


def hand_of(faces: Iterable[Face]) -> Hand:
    """Upcard's hand of the cards that the student's game shows. Do not change it."""
    return _hand_of(tuple(faces))


@cache
def _hand_of(faces: tuple[Face, ...]) -> Hand:
    if not all(face in _RIGHT_CARDS for face in faces):
        raise WaitingError("Deck")
    return Hand([_RIGHT_CARDS[face] for face in faces])


def wrong_draw(dealer: list[Face]) -> Hand | None:
    """The hand on which a dealer who took these cards should have stuck, but drew."""
    hands = (hand_of(dealer[:count]) for count in range(2, len(dealer)))
    return next((hand for hand in hands if hand.dealer_sticks()), None)


class _Stack:
    """Swaps each card of one round for the next that is wanted. With no deal it only watches."""

    def __init__(self, work: Work, deal: Deal | None = None, turns: Iterable[int | None] = ()):
        """`turns` says who gets each card of the deal: the player (0), the dealer (1) or nobody."""
        self.work, self.deal = work, deal
        self.order: list[Face] = []  # The cards as they came.
        self._turns: dict[str, list[int | None]] = {"deal": list(turns), "hit": [0], "stand": []}
        self._left = [iter(cards) for cards in deal or ()]
        self._swaps: dict[int, tuple[object, object]] = {}  # Kept alive, so an id stays its own.

    @contextmanager
    def during(self, move: str) -> Iterator[None]:
        work, turns = self.work, iter(self._turns[move])
        hands, decks = work.kind("Hand"), work.kind("Deck")
        add_name, deal_name = work.names.of("add"), work.names.of("deal_to")
        usual_add, usual_deal = getattr(hands, add_name), getattr(decks, deal_name)

        def add(hand: object, card: object, *rest: object, **named: object) -> Any:
            if id(card) not in self._swaps:
                new = self._swap(card, next(turns, 1))
                self._swaps[id(card)] = self._swaps[id(new)] = card, new
            return usual_add(hand, self._swaps[id(card)][1], *rest, **named)

        def deal_to(deck: object, hand: object, *rest: object, **named: object) -> Any:
            """By way of a spare hand, since a deck may pass by `add`."""
            answer = usual_deal(deck, spare := hands(), *rest, **named)
            for card in work.cards(spare):
                add(hand, card)
            return self._swaps.get(id(answer), (None, answer))[1]

        with swapped(hands, add_name, add), swapped(decks, deal_name, deal_to):
            yield

    def _swap(self, card: object, turn: int | None) -> object:
        if self.deal and turn is not None:
            taken = [*self.deal[0], *self.deal[1], *self.order]
            spare = (face for face in WHOLE_DECK if face not in taken)
            face = next(self._left[turn], None) or next(spare, None)
            card = self.work.new("Card", *face) if face else card
        self.order.append(self.work.face(card))
        return card


class Round:
    """A round of the student's game, just dealt, and the cards that it shows."""

    def __init__(self, work: Work, game: object = None, stack: _Stack | None = None) -> None:
        self.work, work.case = work, wording.NEW_GAME
        work.trials += 1
        self.game = work.new("Blackjack") if game is None else game
        self.player: list[Face] = []
        self.dealer: list[Face] = []
        self._stack = stack
        self.move("deal")

    def move(self, name: str) -> None:
        work, own = self.work, self.work.names.of(name)
        if self.player:
            work.case = wording.move_case(own, self.player, self.dealer)
        with self._stack.during(name) if self._stack else nullcontext():
            work.do(self.game, name)
        self.player = self._in_order("player", self.player)
        self.dealer = self._in_order("dealer", self.dealer)
        work.case = self.case = wording.round_case(own, self.player, self.dealer)

    def hits(self, total: int | None = None) -> Iterator[list[Face]]:
        """Take the stacked cards, or else hit to a total. After each, the cards before it."""
        wanted = self._stack.deal[0] if self._stack and self._stack.deal else None
        total = random.choice((0, 12, 17, 19, 21)) if total is None else total
        while len(self.player) < len(wanted) if wanted else hand_of(self.player).value < total:
            if not self.goes_on():
                return
            before = self.player
            self.move("hit")
            yield before
            if len(self.player) <= len(before):
                raise WaitingError("Blackjack.hit")

    def hit_to(self, total: int | None = None) -> "Round":
        for _ in self.hits(total):
            pass
        return self

    @property
    def is_bust(self) -> bool:
        return hand_of(self.player).is_bust

    def goes_on(self) -> bool:
        return not (self.is_bust or self.says("is_over"))

    def gets_to_stand(self, total: int | None = None) -> bool:
        """Hit, if that works, and say whether the round still goes on."""
        if "Blackjack.hit" not in self.work.faulty:
            self.hit_to(total)
        return self.goes_on()

    def play_out(self, total: int | None = None) -> None:
        if self.gets_to_stand(total):
            self.move("stand")

    def says(self, name: str) -> object:
        """A member's value, or None if it gives none: its own check will say why."""
        with suppress(FaultError):
            return plain(self.work.get(self.game, name))
        return None

    def expect(self, name: str, expected: object, slip: str = "", strictly: bool = False) -> None:
        self.work.case = self.case
        needs_end = name == "winner" and expected and "Blackjack.is_over" in self.work.faulty
        if needs_end and self.work.get(self.game, name) is None:
            raise WaitingError("Blackjack.is_over")
        answer = self.work.read(self.game, name, strictly=strictly)
        self.work.expect(self.game, answer, expected, slip)

    def fault(self, member: str, kind: str, slip: str = "", **facts: object) -> FaultError:
        self.work.case = self.case
        return FaultError(kind, self.work.definition(self.game, member), slip, **facts)

    def _in_order(self, name: str, before: list[Face]) -> list[Face]:
        """A hand's cards in the order that they came, as far as that can be told from a set."""
        hand = self.work.get(self.game, name)
        old, new = [], self.work.faces(hand)
        for face in before:
            if face in new:
                old.append(new.pop(new.index(face)))
        if order := self._stack and self._stack.order:
            new.sort(key=lambda face: order.index(face) if face in order else len(order))
        faces = old + new
        is_open = name == "dealer" and not self._stack and 1 < len(new) < 9
        if is_open and wrong_draw(faces) and self.work.keeps_a_set(hand):
            orders = ([*old, *each] for each in permutations(new))
            return next((each for each in orders if not wrong_draw(each)), faces)
        return faces


def by_chance(work: Work, count: int) -> Iterator[Round]:
    if work.faulty and len({frozenset(Round(work).player) for _ in range(6)}) == 1:
        raise WaitingError("Blackjack.shuffling")  # One round, again and again, proves nothing.
    for _ in range(count):
        yield Round(work)


def stacked(work: Work, deals: Iterable[Deal], or_else: int = 200) -> Iterator[Round]:
    """A round for each deal, or else so many rounds by chance if this game cannot be stacked."""
    turns = _turns(work)
    if turns is None:
        yield from by_chance(work, or_else)
    else:
        for deal in deals:
            yield Round(work, stack=_Stack(work, deal, turns))


def _turns(work: Work) -> list[int | None] | None:
    """Who gets each card of a deal. None unless stacked rounds go just as real ones did.

    They would not if the game kept its own totals, say, and that must not cost it marks.
    """
    turns: list[int | None] = []
    with suppress(FaultError, WaitingError, AttributeError, TypeError):
        for _ in range(10):
            real = Round(work, stack=(watch := _Stack(work)))
            dealt = watch.order.copy()
            real.play_out(17)
            turns = turns or [
                0 if face in real.player else 1 if face in real.dealer else None for face in dealt
            ]
            again = Round(work, stack=_Stack(work, (real.player, real.dealer), turns))
            again.play_out()
            if not turns or _ending(again) != _ending(real):
                return None
        return turns
    return None


def _ending(round: Round) -> tuple[object, ...]:
    return round.player, round.dealer, round.says("is_over"), round.says("winner")
