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
        kept, state = int(state.hands > 1), state._replace(split_off=False)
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
    seen: list[int]

    def view(self) -> View:
        """A fresh one each time, as a game gives."""
        hands = [self._staked(number, _hand(cards)) for number, cards in enumerate(self.hands)]
        return View(
            self.rules,
            self.question.phase,
            (Seat(1, hands),),
            _hand([self.upcard]),
            hole_card_down=self.rules.hole_card is not HoleCard.NONE,
            hand_number=self.hand_number,
            legal_actions=self.question.legal,
            seen=tuple([ONE_DECK[card] for card in self.seen]),
        )

    def _staked(self, number: int, hand: Hand) -> StakedHand:
        asked, state = self.question.state, state_of(hand, len(self.hands))
        if number == self.hand_number:
            state = state._replace(stake=asked.stake, free=asked.free)
        elif number:
            state = state._replace(free=_tokens(self.rules, self.question))
        return StakedHand(hand, state, state.stake - state.free)


def _tokens(rules: Rules, question: Question) -> int:
    """How many are on each new hand of the split."""
    model = model_of(rules)
    return model.split_off(model.holding([rank_of(question.points[0])] * 2)).free


class Stage:
    """Gives a question's cards any suits and faces that the decks can supply."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        self._rules, self._rng = rules, rng
        self._worth = {
            points: [ONE_DECK.index(card) for card in rules.deck if card.points == points]
            for points in POINTS
        }
        self._deck = [card for cards in self._worth.values() for card in cards]
        self._pasts = [self._past() for _ in range(PASTS)]

    def off_the_top(self, question: Question, order: Sequence[int]) -> Layout:
        """The first round, with the hand's cards in this order. Only a token's is not the first."""
        taken = self._run(question.state, order)
        for points in (*order[len(taken) :], question.upcard, *[order[0]] * (question.hands - 1)):
            card = self._rng.choice(self._worth[points])
            if taken.count(card) >= self._rules.decks:
                card = min(self._worth[points], key=taken.count)
            taken.append(card)
        end, number = len(order), int(question.state.free > 0)
        hands = [[card] for card in taken[end + 1 :]]
        hands.insert(number, taken[:end])
        return self._played_up_to(Layout(self._rules, question, taken[end], hands, number, []))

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

    def _played_up_to(self, layout: Layout) -> Layout:
        """Give a second card, which makes no pair, to each hand before the one in play."""
        taken = [layout.upcard, *(card for cards in layout.hands for card in cards)]
        for played in layout.hands[: layout.hand_number]:
            while len(played) == 1:
                card = self._rng.choice(self._deck)
                is_pair = ONE_DECK[card].points == ONE_DECK[played[0]].points
                if not is_pair and taken.count(card) < self._rules.decks:
                    played.append(card)
                    taken.append(card)
        return layout

    def mid_shoe(self, question: Question, order: Sequence[int]) -> Layout:
        """The same after earlier rounds and, in a split, perhaps after the seat's other hands."""
        layout, rng, decks = self.off_the_top(question, order), self._rng, self._rules.decks
        first = layout.hand_number  # The player's own bet is on the first hand, and no token is.
        has_tokens = question.hands > 1 and _tokens(self._rules, question)
        number = 0 if has_tokens and not first else rng.randrange(first, question.hands)
        layout.hands.insert(number, layout.hands.pop(first))
        layout = self._played_up_to(layout._replace(hand_number=number))
        taken = [layout.upcard, *(card for cards in layout.hands for card in cards)]
        seen = rng.choice(self._pasts).copy()
        for card in taken if seen else ():
            if seen.count(card) + taken.count(card) > decks:
                seen.remove(card)
        return layout._replace(seen=seen)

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


def _hand(cards: list[int]) -> Hand:
    hand = Hand()
    for card in cards:
        hand.add(ONE_DECK[card])
    return hand
