"""A decision as the solver knows it, and tables laid out to put it to a bot.

Many thousands are needed, so a card is known here by its position in `ONE_DECK`.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from upcard.cards import Card, Hand, Suit
from upcard.cards.card import ACE_POINTS, Points
from upcard.cards.faces import ACE
from upcard.cards.lists import ONE_DECK, POINTS
from upcard.game.actions import Action
from upcard.game.hand_state import state_of
from upcard.game.round import Phase
from upcard.game.rules import HoleCard, Rules
from upcard.game.seat import Seat, StakedHand
from upcard.game.shoe import cut_card
from upcard.game.view import View


class Question(NamedTuple):
    """All that a bot may go by, if its return is to be exact."""

    points: tuple[Points, ...]  # Sorted, but after a split the split card comes first.
    upcard: Points
    legal: tuple[Action, ...]
    hands: int

    @classmethod
    def about(
        cls, points: Sequence[Points], upcard: Points, legal: tuple[Action, ...], hands: int
    ) -> "Question":
        kept = 1 if hands > 1 else 0
        return cls((*points[:kept], *sorted(points[kept:], reverse=True)), upcard, legal, hands)

    @classmethod
    def posed_by(cls, view: View) -> "Question":
        points = [points_of(card) for card in view.hand]
        return cls.about(points, view.upcard.points, view.legal_actions, view.hands)

    @property
    def phase(self) -> Phase:
        if Action.DECLINE not in self.legal:
            return Phase.PLAYING
        return Phase.INSURANCE if Action.INSURE in self.legal else Phase.EARLY_SURRENDER

    @property
    def hand(self) -> Hand:
        return Hand([card_worth(points) for points in self.points])


def points_of(card: Card) -> Points:
    """An ace is 11, even where its hand counts it as 1."""
    return ACE_POINTS if card.is_ace else card.points


def card_worth(points: Points) -> Card:
    return Card(ACE if points == ACE_POINTS else points, Suit.SPADES)


PASTS = 100

_WORTH = {
    points: [position for position, card in enumerate(ONE_DECK) if card.points == points]
    for points in POINTS
}


class Layout(NamedTuple):
    rules: Rules
    question: Question
    upcard: int
    hands: list[list[int]]
    hand_number: int
    seen: list[int]

    def view(self) -> View:
        """A fresh one each time, as a game gives."""
        hands = [_hand(cards) for cards in self.hands]
        return View(
            self.rules,
            self.question.phase,
            (Seat(1, [StakedHand(hand, state_of(hand, len(hands)), 1) for hand in hands]),),
            _hand([self.upcard]),
            hole_card_down=self.rules.hole_card is not HoleCard.NONE,
            hand_number=self.hand_number,
            legal_actions=self.question.legal,
            seen=tuple([ONE_DECK[card] for card in self.seen]),
        )


class Stage:
    """Gives a question's cards any suits and faces that the decks can supply."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        self._rules, self._rng = rules, rng
        self._pasts = [self._past() for _ in range(PASTS)]

    def off_the_top(self, question: Question, order: Sequence[int]) -> Layout:
        """The first hand of the first round, with its cards in this order."""
        taken: list[int] = []
        for points in (question.upcard, *order, *[order[0]] * (question.hands - 1)):
            card = self._rng.choice(_WORTH[points])
            if taken.count(card) >= self._rules.decks:
                card = min(_WORTH[points], key=taken.count)
            taken.append(card)
        end = 1 + len(order)
        hands = [taken[1:end], *([card] for card in taken[end:])]
        return Layout(self._rules, question, taken[0], hands, 0, [])

    def mid_shoe(self, question: Question, order: Sequence[int]) -> Layout:
        """The same after earlier rounds and, in a split, perhaps after the seat's other hands."""
        layout, rng, decks = self.off_the_top(question, order), self._rng, self._rules.decks
        taken = [layout.upcard, *(card for cards in layout.hands for card in cards)]
        hands, number = layout.hands, rng.randrange(question.hands)
        hands.insert(number, hands.pop(0))
        for played in hands[:number]:
            card = played[0]
            while card in _WORTH[order[0]] or taken.count(card) >= decks:
                card = rng.randrange(len(ONE_DECK))
            played.append(card)
            taken.append(card)
        seen = rng.choice(self._pasts).copy()
        for card in taken if seen else ():
            if seen.count(card) + taken.count(card) > decks:
                seen.remove(card)
        return layout._replace(hand_number=number, seen=seen)

    def _past(self) -> list[int]:
        """The cards of earlier rounds, leaning to some ranks so that any count runs high or low."""
        rng = self._rng
        first = rng.randrange(len(POINTS))
        leaning = (POINTS * 2)[first : first + rng.randint(1, 5)]
        cards = []
        for points, kind in _WORTH.items():
            share = 0.85 if points in leaning else 0.45
            cards += [card for card in kind * self._rules.decks if rng.random() < share]
        rng.shuffle(cards)
        return cards[: rng.randrange(cut_card(self._rules))]


def _hand(cards: list[int]) -> Hand:
    hand = Hand()
    for card in cards:
        hand.add(ONE_DECK[card])
    return hand
