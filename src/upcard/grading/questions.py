"""A decision as the solver knows it, and tables laid out to put it to a bot.

Many thousands are needed, so a card is known here by its position in `ONE_DECK`.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from upcard.cards import Card, Hand, Suit
from upcard.cards.card import ACE_POINTS, Points
from upcard.cards.faces import ACE
from upcard.cards.lists import ONE_DECK, POINTS
from upcard.game.actions import Action
from upcard.game.hand_state import HandState, state_of
from upcard.game.round import Phase
from upcard.game.rules import HoleCard, Rules
from upcard.game.seat import Seat, StakedHand
from upcard.game.shoe import cut_card
from upcard.game.view import View, state_in
from upcard.model.game import model_of
from upcard.model.hands import rank_of


class Question(NamedTuple):
    """All that a bot may go by, if its return is to be exact."""

    points: tuple[Points, ...]  # Sorted, but after a split the split card comes first.
    upcard: Points
    legal: tuple[Action, ...]
    state: HandState  # Simplified. It has the seat's hands, the stake, and suits that can pay.

    @classmethod
    def about(
        cls, points: Sequence[Points], upcard: Points, legal: tuple[Action, ...], state: HandState
    ) -> "Question":
        kept, state = int(state.hands > 1), _as_first_hand(state)
        return cls((*points[:kept], *sorted(points[kept:], reverse=True)), upcard, legal, state)

    @classmethod
    def posed_by(cls, view: View) -> "Question":
        points = [points_of(card) for card in view.hand]
        state = model_of(view.rules).known_as(state_in(view))
        return cls.about(points, view.upcard.points, view.legal_actions, state)

    @property
    def hands(self) -> int:
        return self.state.hands

    @property
    def phase(self) -> Phase:
        if Action.DECLINE not in self.legal:
            return Phase.PLAYING
        return Phase.INSURANCE if Action.INSURE in self.legal else Phase.EARLY_SURRENDER

    @property
    def hand(self) -> Hand:
        return Hand([card_worth(points) for points in self.points])


@cache
def _as_first_hand(state: HandState) -> HandState:
    return state._replace(split_off=False)


def points_of(card: Card) -> Points:
    """An ace is 11, even where its hand counts it as 1."""
    return ACE_POINTS if card.is_ace else card.points


def card_worth(points: Points) -> Card:
    return Card(ACE if points == ACE_POINTS else points, Suit.SPADES)


PASTS = 100


class Layout(NamedTuple):
    rules: Rules
    question: Question
    upcard: int
    hands: list[list[int]]
    hand_number: int
    seen: tuple[Card, ...] = ()

    def view(self) -> View:
        """A fresh one each time, as a game gives."""
        hands = [self._staked(number, cards) for number, cards in enumerate(self.hands)]
        return View(
            self.rules,
            self.question.phase,
            (Seat(1, hands),),
            _holding(1, self.upcard)[0].copy(),
            hole_card_down=self.rules.hole_card is not HoleCard.NONE,
            hand_number=self.hand_number,
            legal_actions=self.question.legal,
            seen=self.seen,
        )

    def _staked(self, number: int, cards: list[int]) -> StakedHand:
        asked, (hand, state) = self.question.state, _holding(len(self.hands), *cards)
        stake, free = asked.stake, asked.free
        if number != self.hand_number:
            stake, free = 1, _tokens(self.rules, self.question.points[0]) if number else 0
        if stake != state.stake or free != state.free:
            state = state._replace(stake=stake, free=free)
        return StakedHand(hand.copy(), state, stake - free)


@lru_cache(maxsize=16384)
def _holding(hands: int, *cards: int) -> tuple[Hand, HandState]:
    """At a seat with so many hands. Kept, so the hand is only to be copied."""
    hand = Hand()
    for card in cards:
        hand.add(ONE_DECK[card])
    return hand, state_of(hand, hands)


@lru_cache(maxsize=256)
def _tokens(rules: Rules, pair_card: Points) -> int:
    """How many are on each new hand of the split."""
    model = model_of(rules)
    return model.split_off(model.holding([rank_of(pair_card)] * 2)).free


class Stage:
    """Gives a question's cards any suits and faces that the decks can supply."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        self._rules, self._rng = rules, rng
        self._worth = {
            points: [ONE_DECK.index(card) for card in rules.deck if card.points == points]
            for points in POINTS
        }
        self._deck = [card for cards in self._worth.values() for card in cards]
        pasts = (self._past() for _ in range(PASTS))
        self._pasts = [(bytes(past), tuple([ONE_DECK[card] for card in past])) for past in pasts]

    def off_the_top(self, question: Question, order: Sequence[int]) -> Layout:
        """The first round, with the hand's cards in this order. Only a token's is not the first."""
        number = int(question.state.free > 0)
        taken, hands = self._deal(question, order, number)
        return Layout(self._rules, question, taken[len(order)], hands, number)

    def mid_shoe(self, question: Question, order: Sequence[int]) -> Layout:
        """The same after earlier rounds and, in a split, perhaps after the seat's other hands."""
        rng, decks = self._rng, self._rules.decks
        number = int(question.state.free > 0)  # The first hand has the player's own bet.
        if question.hands > 1 and (number or not _tokens(self._rules, order[0])):
            number = rng.randrange(number, question.hands)
        taken, hands = self._deal(question, order, number)
        past, seen = rng.choice(self._pasts)
        for card in taken:
            if past.count(card) + taken.count(card) > decks:
                at = past.index(card)
                past, seen = past[:at] + past[at + 1 :], seen[:at] + seen[at + 1 :]
        return Layout(self._rules, question, taken[len(order)], hands, number, seen)

    def _deal(
        self, question: Question, order: Sequence[int], number: int
    ) -> tuple[list[int], list[list[int]]]:
        """All the cards, the hand's and then the upcard first, and the seat's hands."""
        rng, decks, taken = self._rng, self._rules.decks, self._run(question.state, order)
        for points in (*order[len(taken) :], question.upcard, *[order[0]] * (question.hands - 1)):
            cards = self._worth[points]
            card = cards[int(rng.random() * len(cards))]  # Several times as quick as `choice`.
            taken.append(card if taken.count(card) < decks else min(cards, key=taken.count))
        hands = [[card] for card in taken[len(order) + 1 :]]
        hands.insert(number, taken[: len(order)])
        # Each hand before the one in play has had a second card, which made no pair.
        for played in hands[:number]:
            while len(played) == 1:
                card = rng.choice(self._deck)
                if ONE_DECK[card].points != order[0] and taken.count(card) < decks:
                    played.append(card)
                    taken.append(card)
        return taken, hands

    def _run(self, state: HandState, order: Sequence[int]) -> list[int]:
        """The two cards of a hand whose suits can earn a bonus."""
        if not state.run or len(order) > 2:
            return []
        if state.suit is None:
            suits = self._rng.sample(list(Suit), 2)
        elif state.suit is Suit.SPADES:
            suits = [Suit.SPADES] * 2
        else:
            suits = [self._rng.choice([suit for suit in Suit if suit is not Suit.SPADES])] * 2
        return [ONE_DECK.index(Card(*card)) for card in zip(order, suits, strict=True)]

    def _past(self) -> list[int]:
        """The cards of earlier rounds, leaning to some ranks so that any count runs high or low."""
        rng = self._rng
        first = rng.randrange(len(POINTS))
        leaning = (POINTS * 2)[first : first + rng.randint(1, 5)]
        cards = []
        for points, kind in self._worth.items():
            share = 0.85 if points in leaning else 0.45
            cards += [card for card in kind * self._rules.decks if rng.random() < share]
        rng.shuffle(cards)
        return cards[: rng.randrange(cut_card(self._rules))]
