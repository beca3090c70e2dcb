"""A place at the table: its bet, its hands and how they ended."""

from dataclasses import dataclass, field
from fractions import Fraction

from upcard.cards import Hand
from upcard.game.bets import Chips
from upcard.game.hand_state import HandState
from upcard.game.settle import DRAWS, WINS, Outcome
from upcard.game.side_bets import SideWager


@dataclass(slots=True)
class StakedHand:
    """One of a seat's hands: its cards, what the rules see in them, and the chips on it."""

    hand: Hand
    state: HandState
    stake: int  # The player's own chips, where `state.stake` counts bets and tokens.
    outcome: Outcome | None = None  # These two are filled in when the round is settled.
    net: Chips = 0

    @property
    def winner(self) -> str:
        """Who won the settled hand. One on a token can lose and yet cost nothing."""
        if self.outcome in DRAWS:
            return "draw"
        return "player" if self.outcome in WINS else "dealer"

    def copy(self) -> "StakedHand":
        return StakedHand(self.hand.copy(), self.state, self.stake, self.outcome, self.net)


@dataclass(slots=True)
class Seat:
    """One player's part in one round. A *net* is chips won, or lost if it is negative."""

    bet: int
    hands: list[StakedHand] = field(default_factory=list)  # Several, after a split.
    insurance: Chips = 0
    insurance_net: Chips = 0
    side_bets: tuple[SideWager, ...] = ()

    @property
    def staked(self) -> Chips:
        """The chips that the seat is short of in mid-round. A settled side bet has been paid."""
        staked = sum(held.stake for held in self.hands) + self.insurance
        for wager in self.side_bets:
            if wager.lines is None:  # Not settled yet.
                staked += wager.stake
            else:
                staked -= wager.net
        return staked

    @property
    def net(self) -> Fraction:
        """Chips won or lost: zero until the round is settled."""
        if self.side_bets and self.hands[0].outcome:
            return Fraction(self.main_net + self.side_net)
        return Fraction(self.main_net)

    @property
    def main_net(self) -> Chips:
        """On the hands and the insurance."""
        return sum([held.net for held in self.hands]) + self.insurance_net

    @property
    def side_net(self) -> Chips:
        return sum(wager.net for wager in self.side_bets)

    def copy(self) -> "Seat":
        hands = [held.copy() for held in self.hands]
        return Seat(self.bet, hands, self.insurance, self.insurance_net, self.side_bets)


def winner_of(net: Chips) -> str:
    # A fraction has the sign of its numerator, which is much quicker to compare.
    if net.numerator == 0:
        return "draw"
    return "player" if net.numerator > 0 else "dealer"
