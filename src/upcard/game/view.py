"""All that a player may know. It holds no hole card, no seed and no order of the shoe."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from upcard.cards import Card, Hand
from upcard.cards.lists import count_cards
from upcard.errors import CardError
from upcard.game.actions import Action
from upcard.game.hand_state import HandState, state_of
from upcard.game.round import Event, Phase, Round
from upcard.game.rules import Rules
from upcard.game.seat import Seat


@dataclass(slots=True)
class View:
    """A snapshot of the table. Changing it changes nothing in the game.

    A bot is a function of one: `"hit" if view.hand.value < 17 else "stand"`.
    """

    rules: Rules
    phase: Phase = Phase.OVER
    seats: tuple[Seat, ...] = ()
    dealer: Hand = field(default_factory=Hand)  # Only the cards that are face up.
    hole_card_down: bool = False
    seat: int = 0  # The seat whose turn it is, counted from 0,
    hand_number: int = 0  # and which of its hands.
    legal_actions: tuple[Action, ...] = ()
    seen: tuple[Card, ...] = ()  # Shown since the shuffle, before this round.
    shuffle_due: bool = False  # The round is over, and the next comes from a fresh shuffle.
    bankroll: Fraction | None = None  # Chips not on the table. None: no limit.
    sat_out: bool = False  # The player only watches this round.

    @property
    def hand(self) -> Hand:
        """The hand in play, or else the first seat's first hand."""
        return self.seats[self.seat].hands[self.hand_number].hand if self.seats else Hand()

    @property
    def hands(self) -> int:
        """How many hands the seat in turn has: more than one after a split."""
        return len(self.seats[self.seat].hands) if self.seats else 0

    @property
    def upcard(self) -> Card:
        """The dealer's first card."""
        if not self.dealer:
            raise CardError("There is no upcard before the deal.")
        first = self.dealer.cards[0]  # If the hand has reduced it, make an ace worth 11 again.
        return Card(first.face_value, first.suit) if first.is_ace else first

    @property
    def shown(self) -> tuple[Card, ...]:
        """Every card shown since the shuffle, those on the table included."""
        cards = list(self.seen)
        for seat in self.seats:
            for held in seat.hands:
                cards += held.hand.cards
        return tuple(cards) + self.dealer.cards

    @property
    def unseen(self) -> tuple[int, ...]:
        """Ten counts, ace to ten-value, of the cards not shown. The hole card is among them."""
        shown = count_cards(self.shown)
        return tuple(n - out for n, out in zip(self.rules.shoe_counts, shown, strict=True))


class Frame(NamedTuple):
    """Something that happened, and the table just after it. A screen shows these in turn."""

    event: Event
    view: View


def state_in(view: View) -> HandState:
    """What the rules see in the hand in play."""
    held = view.seats[view.seat].hands[view.hand_number]
    state = state_of(held.hand, view.hands)
    if held.state.doubled or held.state.free:
        split_off = view.hand_number > 0 and held.state.free > 0
        return state._replace(stake=held.state.stake, free=held.state.free, split_off=split_off)
    return state


def view_of(
    round: Round,
    seen: tuple[Card, ...] = (),
    bankroll: Fraction | None = None,
    shuffle_due: bool = False,
) -> View:
    """What a player with this bankroll sees of a round."""
    return View(
        rules=round.rules,
        phase=round.phase,
        seats=tuple([seat.copy() for seat in round.seats]),
        dealer=round.dealer.copy(),
        hole_card_down=round.hole_card is not None,
        seat=round.seat,
        hand_number=round.hand_number,
        legal_actions=round.legal_actions(bankroll),
        seen=seen,
        shuffle_due=shuffle_due,
        bankroll=bankroll,
    )
