"""What lasts from one round to the next: the shoe, and the bankroll of chips to bet with."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from upcard.errors import EmptyDeckError, IllegalActionError
from upcard.game.actions import Action
from upcard.game.bets import check_covered
from upcard.game.round import Event, Round
from upcard.game.rules import Rules
from upcard.game.shoe import Shoe
from upcard.game.side_bets import SideWager
from upcard.game.view import View, view_of


class Sitting:
    """Plays one round after another. `Blackjack` and the saved game each have one of these."""

    def __init__(
        self,
        rules: Rules,
        shoe: Shoe,
        bankroll: Fraction | None,
        own_seats: Sequence[int],
        watch: Callable[[Event], None] | None = None,
    ) -> None:
        """`own_seats` play from the bankroll. Any others are computers, with no limit."""
        self.rules, self.shoe, self.own_seats, self.watch = rules, shoe, own_seats, watch
        self.bankroll_before = bankroll  # Before this round's bets. None is no limit.
        self.round: Round | None = None  # None before the first deal, and after a void round.
        self.void = False  # The cards ran out in the last round, so it does not count.

    def deal(
        self,
        bets: Sequence[int],
        side_bets: Sequence[SideWager] = (),
        own_seats: Sequence[int] | None = None,
    ) -> None:
        """Start a round, with a bet for each seat. Only own seats make side bets."""
        own_seats = self.own_seats if own_seats is None else own_seats
        if not self.is_over:
            raise IllegalActionError("Cannot deal: the round is not over.")
        bankroll = self.bankroll
        if bankroll is not None:
            on_the_side = sum(wager.stake for wager in side_bets)
            check_covered(sum(bets[seat] for seat in own_seats) + on_the_side, bankroll)
        self.shoe.clear_table()
        self.bankroll_before, self.own_seats = bankroll, own_seats
        self.round, self.void = None, False
        if self.shoe.needs_shuffle:
            self.shoe.shuffle()
            if self.watch:
                self.watch(Event("shuffle"))
        self.round = Round(self.rules, bets, self.shoe.draw, self.watch, side_bets)
        try:
            self.round.deal()
        except EmptyDeckError:
            self.round, self.void = None, True
        self.shoe.in_round = not self.is_over

    def act(self, action: Action) -> None:
        """Take an action for the seat in turn."""
        if self.round is None:
            raise IllegalActionError(f"Cannot {action}: deal first.")
        try:
            self.round.act(action, self.spare_chips())
        except EmptyDeckError:
            self.round, self.void = None, True
        self.shoe.in_round = not self.is_over

    def resume(self, round: Round, bankroll_before: Fraction | None) -> None:
        """Take over a round that was begun elsewhere, such as a saved one."""
        round.draw, round.watch = self.shoe.draw, self.watch
        self.round, self.bankroll_before = round, bankroll_before
        self.shoe.in_round = not round.is_over

    @property
    def is_over(self) -> bool:
        return self.round is None or self.round.is_over

    @property
    def bankroll(self) -> Fraction | None:
        """The player's chips, less those at stake."""
        if self.bankroll_before is None or self.round is None:
            return self.bankroll_before
        seats = [self.round.seats[seat] for seat in self.own_seats]
        if self.round.is_over:
            return self.bankroll_before + sum(seat.net for seat in seats)
        return self.bankroll_before - sum(seat.staked for seat in seats)

    def spare_chips(self) -> Fraction | None:
        """What the seat in turn may spend on a double, a split or insurance."""
        if self.bankroll_before is None:
            return None
        if self.round and self.round.seat not in self.own_seats:
            return None
        return self.bankroll

    def view(self) -> View:
        seen = self.shoe.discards
        shuffle_due = self.is_over and self.shoe.needs_shuffle
        if self.round is None:
            return View(self.rules, seen=seen, shuffle_due=shuffle_due, bankroll=self.bankroll)
        return view_of(self.round, seen, self.spare_chips(), shuffle_due)
