"""One round, from the deal to the settling.

A round is handed its cards and told its actions. It owns no shoe, no bankroll and no screen, so the
same code serves live play, replays, drills and exhaustive tests.

On a first reading, follow `deal`, `act` and `_go_on`. Pass over side bets, and over `watch`, which
only tells a screen what to show.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from upcard.cards import Card, Hand
from upcard.cards.card import Points
from upcard.errors import IllegalActionError
from upcard.game import legal, settle
from upcard.game.actions import Action
from upcard.game.bets import Chips
from upcard.game.hand_state import (
    TAKES_A_CARD,
    HandState,
    after,
    extra_bets,
    is_natural,
    split_hand,
    suits_matter,
    with_card,
)
from upcard.game.rules import HoleCard, Rules
from upcard.game.seat import Seat, StakedHand
from upcard.game.side_bets import Deal, SideWager, first_cards
from upcard.words import listing

_NO_CARDS = HandState()


class Phase(StrEnum):
    """How far a round has come."""

    DEALING = "dealing"
    EARLY_SURRENDER = "early surrender"
    INSURANCE = "insurance"
    PLAYING = "playing"
    DEALER = "dealer"
    OVER = "over"


class Event(NamedTuple):
    """Something that everyone at the table saw happen. No seat means the dealer."""

    kind: Literal["shuffle", "card", "hole card", "side bets", "peek", "action", "reveal", "settle"]
    seat: int | None = None
    card: Card | None = None
    action: Action | None = None


class Round:
    """Call `deal`, and then `act` until the round `is_over`. `_go_on` has the steps in order.

    >>> from upcard import Deck
    >>> round = Round(Rules(), bets=[10], draw=Deck(seed=1).draw_random)
    >>> round.deal()
    >>> round.act(Action.STAND)
    >>> round.is_over
    True
    """

    def __init__(
        self,
        rules: Rules,
        bets: Sequence[int],
        draw: Callable[[], Card],
        watch: Callable[[Event], None] | None = None,
        side_bets: Sequence[SideWager] = (),
    ) -> None:
        """`draw` is a function that gives the next card. `watch` is called with each event."""
        self.rules, self.draw, self.watch = rules, draw, watch
        self.seats = [Seat(bet, [StakedHand(Hand(), _NO_CARDS, bet)]) for bet in bets]
        for wager in side_bets:
            self.seats[wager.seat].side_bets += (wager,)
        self.side_bets = tuple(side_bets)  # As they were placed.
        self.dealer = Hand()  # Only the cards that are face up.
        self.hole_card: Card | None = None  # The dealer's card that is face down.
        self.cards: list[Card] = []  # All that were drawn, in order,
        self.actions: list[Action] = []  # and all that were taken.
        self.is_over = False
        self._suits_matter = suits_matter(rules)
        self._dealer_state = _NO_CARDS
        self._upcard: Points = 0
        self._choices: tuple[Action, ...] = ()  # What the seat in turn is being asked.
        self.phase = Phase.DEALING
        self.seat = 0  # The number of the seat in turn: its place in `self.seats`.
        self.hand_number = 0  # Which of that seat's hands is in turn,
        self.in_play = self.seats[0].hands[0]  # and the hand itself.
        self._seats_asked = 0  # How many have had the offer of this phase.

    def deal(self) -> None:
        """Deal the first cards, and go on to the first decision or the end."""
        self._deal_first_cards()
        if self.side_bets:
            self._settle_side_bets()
        has_offers = legal.could_be_natural(self.rules, self._upcard)
        self._start(Phase.EARLY_SURRENDER if has_offers else Phase.PLAYING)
        self._go_on()

    def act(self, action: Action, spare_chips: Chips | None = None) -> None:
        """Take an action for the seat in turn, and go on to the next decision or the end."""
        if action not in self.legal_actions(spare_chips):
            raise IllegalActionError(f"Cannot {action}: {self._why_not(action)}.")
        self._choices = ()
        self._carry_out(action)
        self._go_on()

    def legal_actions(self, spare_chips: Chips | None = None) -> tuple[Action, ...]:
        """What the seat in turn may do, if it has so many chips to spare. None is no limit."""
        if spare_chips is None:
            return self._choices
        if spare_chips >= self.seats[self.seat].bet * self.in_play.state.stake:
            return self._choices  # Nothing costs more.
        return tuple(action for action in self._choices if self._cost(action) <= spare_chips)

    def _go_on(self) -> None:
        """The steps of a round. Each `return` waits for an answer: `act` then calls this again."""
        if self.phase is Phase.EARLY_SURRENDER:
            if self._offer_early_surrender():
                return
            self._start(Phase.INSURANCE)
        if self.phase is Phase.INSURANCE:
            if self._offer_insurance():
                return
            self._start(Phase.DEALER if self._peek_finds_natural() else Phase.PLAYING)
        if self.phase is Phase.PLAYING:
            if self._ask_next_hand():
                return
            self._start(Phase.DEALER)
        if self.phase is Phase.DEALER:
            self._play_dealer()
            self._settle()

    def _deal_first_cards(self) -> None:
        for number, seat in enumerate(self.seats):
            self._deal_to(seat.hands[0], number)
        self._show_dealer_card(self._next_card())
        self._upcard = self._dealer_state.total  # The dealer has just that one card.
        for number, seat in enumerate(self.seats):
            self._deal_to(seat.hands[0], number)
        if self.rules.hole_card is not HoleCard.NONE:
            self.hole_card = self._next_card()
            if self.watch:
                self.watch(Event("hole card"))

    def _settle_side_bets(self) -> None:
        """Those whose cards are known. The others wait for the dealer's second card."""
        dealer = self._dealer_state
        natural = is_natural(self.rules, dealer)
        unknown = dealer.cards == 1 and legal.could_be_natural(self.rules, self._upcard)
        for number, seat in enumerate(self.seats):
            first, second, upcard = first_cards(self.cards, number, len(self.seats))
            deal = Deal(first, second, upcard)
            seat.side_bets = tuple(
                wager.settled(deal, None if unknown else natural) for wager in seat.side_bets
            )
        if self.watch and self.phase is Phase.DEALING:
            self.watch(Event("side bets"))

    def _offer_early_surrender(self) -> bool:
        """Ask the next seat that has the choice. False if there is none."""
        if legal.offers_early_surrender(self.rules, self._upcard):
            for number in range(self._seats_asked, len(self.seats)):
                if not is_natural(self.rules, self.seats[number].hands[0].state):
                    self._offer(number, Action.SURRENDER)
                    return True
        return False

    def _offer_insurance(self) -> bool:
        """Ask the next seat that is still in. False if there is none."""
        if legal.offers_insurance(self.rules, self._upcard):
            for number in range(self._seats_asked, len(self.seats)):
                if not self.seats[number].hands[0].state.surrendered:
                    self._offer(number, Action.INSURE)
                    return True
        return False

    def _peek_finds_natural(self) -> bool:
        if self.hole_card is None or not legal.dealer_peeks(self.rules, self._upcard):
            return False
        self._start(Phase.DEALING)  # Nobody is being asked while the dealer looks.
        if self.watch:
            self.watch(Event("peek"))
        return is_natural(self.rules, with_card(self._dealer_state, self.hole_card.points))

    def _ask_next_hand(self) -> bool:
        """Ask the hand in play, or else the next that has a choice. False if there is none."""
        while True:
            if self.in_play.state.cards == 1:  # A split hand gets its second card in its turn.
                self._deal_to(self.in_play, self.seat)
            if not self.in_play.state.finished:
                allowed = legal.allowed_actions(self.rules, self.in_play.state, self._upcard)
                if len(allowed) > 1:  # A hand that can only stand is not asked.
                    self._choices = allowed
                    return True
            if self.hand_number + 1 < len(self.seats[self.seat].hands):
                self._turn_to(self.seat, self.hand_number + 1)
            elif self.seat + 1 < len(self.seats):
                self._turn_to(self.seat + 1, 0)
            else:
                return False

    def _play_dealer(self) -> None:
        """Turn the hole card over, and draw as far as any bet needs."""
        if self.hole_card is not None:
            card = self.hole_card
            self.hole_card = None
            self._show_dealer_card(card, "reveal")
        needs = []
        for seat in self.seats:
            if seat.insurance:
                needs.append(settle.Need.SECOND_CARD)
            for wager in seat.side_bets:
                if wager.lines is None:  # Not settled yet.
                    needs.append(settle.Need.SECOND_CARD)
            for held in seat.hands:
                needs.append(settle.need_of(self.rules, held.state))
        greatest_need = max(needs)
        while settle.dealer_draws(self.rules, self._dealer_state, greatest_need):
            self._show_dealer_card(self._next_card())

    def _settle(self) -> None:
        rules, dealer = self.rules, self._dealer_state
        if self.side_bets:
            self._settle_side_bets()
        for seat in self.seats:
            if seat.insurance:
                seat.insurance_net = seat.bet * settle.insurance_winnings(rules, dealer)
            for held in seat.hands:
                held.outcome, bets_won = settle.result_of(rules, held.state, dealer)
                held.net = seat.bet * bets_won
        self.phase, self.is_over = Phase.OVER, True
        if self.watch:
            self.watch(Event("settle"))

    def _carry_out(self, action: Action) -> None:
        seat, held = self.seats[self.seat], self.in_play
        self.actions.append(action)
        held.state = after(self.rules, held.state, action)
        held.stake = seat.bet * held.state.paid
        if action is Action.INSURE:
            seat.insurance = self._cost(action)
        elif action is Action.SPLIT:
            self._split(seat, held)
        if self.watch:
            self.watch(Event("action", self.seat, action=action))
        if action in TAKES_A_CARD:
            self._deal_to(held, self.seat)

    def _split(self, seat: Seat, held: StakedHand) -> None:
        """The pair's second card starts a new hand, which plays next."""
        first, second = held.hand.cards
        held.hand = Hand([first])
        points, hands = held.state.total, held.state.hands
        state = split_hand(self.rules, points, hands, split_off=True)
        other = StakedHand(Hand([second]), state, seat.bet * state.paid)
        seat.hands.insert(self.hand_number + 1, other)
        if self._suits_matter:  # Each card may now begin a run in its own suit.
            held.state = held.state._replace(suit=first.suit)
            other.state = other.state._replace(suit=second.suit)
        for each in seat.hands:
            each.state = each.state._replace(hands=len(seat.hands))

    def _cost(self, action: Action) -> Chips:
        """The chips that an action adds to what the seat has put out."""
        bet, hand = self.seats[self.seat].bet, self.in_play.state
        if action is Action.INSURE:
            return bet * settle.INSURANCE_COSTS
        return bet * extra_bets(self.rules, hand, action)

    def _why_not(self, action: Action) -> str | None:
        if action in self._choices:
            return "the bankroll cannot cover it"
        if self.phase in (Phase.EARLY_SURRENDER, Phase.INSURANCE):
            return f"first answer the offer of {self.phase}: {listing(self._choices, 'or')}"
        if self.phase is Phase.PLAYING:
            return legal.why_not(self.rules, self.in_play.state, self._upcard, action)
        return "the round is over"

    def _start(self, phase: Phase) -> None:
        """Each phase begins at the first seat."""
        self.phase = phase
        self.seat = self.hand_number = self._seats_asked = 0
        self.in_play = self.seats[0].hands[0]

    def _offer(self, seat_number: int, action: Action) -> None:
        self._turn_to(seat_number, 0)
        self._seats_asked = seat_number + 1
        self._choices = (action, Action.DECLINE)

    def _turn_to(self, seat_number: int, hand_number: int) -> None:
        self.seat, self.hand_number = seat_number, hand_number
        self.in_play = self.seats[seat_number].hands[hand_number]

    def _next_card(self) -> Card:
        card = self.draw()
        self.cards.append(card)
        return card

    def _deal_to(self, held: StakedHand, seat_number: int) -> None:
        card = self._next_card()
        held.hand.add(card)
        held.state = with_card(held.state, card.points, card.suit if self._suits_matter else None)
        if self.watch:
            self.watch(Event("card", seat_number, card))

    def _show_dealer_card(self, card: Card, kind: Literal["card", "reveal"] = "card") -> None:
        self.dealer.add(card)
        self._dealer_state = with_card(self._dealer_state, card.points)
        if self.watch:
            self.watch(Event(kind, card=card))
