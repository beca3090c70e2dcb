"""Playing a record again, strictly, on the real engine."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from upcard.cards import Card
from upcard.errors import IllegalActionError, RecordError
from upcard.game.actions import Action
from upcard.game.bets import Chips, check_covered
from upcard.game.round import Event, Round
from upcard.game.view import View, view_of
from upcard.records.record import Record
from upcard.words import listing, plural


class Replay:
    """`Replay(record).finish()` gives the round as it ended."""

    def __init__(self, record: Record, watch: Callable[[Event], None] | None = None) -> None:
        self.record = record
        self.round = Round(record.rules, record.bets, self._draw, watch, record.side_bets)
        self._own_seats = record.own_seats
        self._bankroll: Chips | None = record.bankroll
        if record.bankroll is not None and record.bankroll.denominator == 1:
            self._bankroll = record.bankroll.numerator  # An int is much quicker.
        check_covered(
            sum(self.round.seats[seat].staked for seat in self._own_seats), record.bankroll
        )

    def finish(self, to_the_end: bool = True) -> Round:
        """Play all the record's actions. Unless `to_the_end`, the round may still be open."""
        for _ in self.decisions(to_the_end):
            pass
        return self.round

    def decisions(self, to_the_end: bool = True) -> Iterator[Action]:
        """Play the round, pausing before each action so that the caller can look at `view`."""
        self.round.deal()
        for number, action in enumerate(self.record.actions, 1):
            if self.round.is_over:
                raise RecordError(f"The round is over before action {number} ({action}).")
            chips = self.spare_chips
            if action in self.round.legal_actions(chips):
                yield action
            try:
                self.round.act(action, chips)
            except IllegalActionError as error:
                raise RecordError(f"Action {number}: {error}") from None
        if to_the_end and not self.round.is_over:
            choices = listing(self.round.legal_actions(self.spare_chips), "or")
            raise RecordError(f"An action is missing: {self.round.in_play.hand} must {choices}.")

    @property
    def spare_chips(self) -> Chips | None:
        if self._bankroll is None or self.round.seat not in self._own_seats:
            return None
        return self._bankroll - sum(self.round.seats[s].staked for s in self._own_seats)

    @property
    def view(self) -> View:
        record = self.record
        # A round that outlasted its shoe went on from the discards, which are then unseen again.
        ran_out = len(record.seen) + len(self.round.cards) > record.rules.shoe_size
        spare = None if self.spare_chips is None else Fraction(self.spare_chips)
        view = view_of(self.round, () if ran_out else record.seen, spare)
        view.sat_out = record.sat_out
        return view

    def _draw(self) -> Card:
        used = len(self.round.cards)
        if used == len(self.record.cards):
            raise RecordError(f"Too few cards: the round needs more than {plural(used, 'card')}.")
        return self.record.cards[used]
