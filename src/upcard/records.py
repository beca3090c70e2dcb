"""A round written down, and played again. `reading/records.py` has its form in a file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from upcard.cards import Card
from upcard.errors import IllegalActionError, RecordError
from upcard.game.actions import Action
from upcard.game.bets import NO_LIMITS, Chips, Limits, check_covered
from upcard.game.round import Event, Round
from upcard.game.rules import Rules
from upcard.game.side_bets import SideWager
from upcard.game.view import View, view_of
from upcard.words import listing, plural

SITTING_ENDS_AFTER = 2 * 3600  # seconds without a round


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    cards: tuple[Card, ...]  # In the order in which they left the shoe.
    actions: tuple[Action, ...] = ()
    bets: tuple[int, ...] = (1,)
    seen: tuple[Card, ...] = ()  # Shown since the shuffle, before this round.
    time: str | None = None
    sitting: int | str | None = None
    bankroll: Fraction | None = None  # Before the bet.
    count: str | None = None  # The counting system in use.
    computers: tuple[int, ...] = ()  # Seats, from 0, that the computer played.
    side_bets: tuple[SideWager, ...] = ()
    sat_out: bool = False  # The player watched, and a stand-in took the seat.
    limits: Limits = NO_LIMITS  # The table's, where the bets are to be judged.
    player: str | None = None  # All else about how it was to be played, as JSON.
    unchosen: tuple[int, ...] = ()  # Actions, from 0, that were made for a player who was away.

    @property
    def own_seats(self) -> list[int]:
        """Those that had the player's chips on them."""
        if self.sat_out:
            return []
        return [seat for seat in range(len(self.bets)) if seat not in self.computers]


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
