"""Several people at one table, each with their own chips. Each change is saved, and then told.

It has no transport and no timer. Whoever serves it calls `time_out` at the `deadline`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from fractions import Fraction
from secrets import compare_digest

from upcard.cards import Card
from upcard.cards.lists import Cards
from upcard.checks import whole_number
from upcard.errors import BetError, IllegalActionError, SettingError
from upcard.game.actions import Action
from upcard.game.bets import MAX_SEATS, check_bet, check_covered
from upcard.game.round import Event
from upcard.game.rules import Rules
from upcard.game.seat import winner_of
from upcard.game.shoe import Shoe
from upcard.game.side_bets import SideWager
from upcard.game.sitting import Sitting
from upcard.game.view import Frame, View
from upcard.learning.judge import judge
from upcard.player.player import BASIC
from upcard.reading.players import spell_out_player
from upcard.records import Record, Replay
from upcard.room.evening import COMPUTER, Evening, EveningFile
from upcard.room.guests import Guest, Match, name_for
from upcard.room.purse import BUY_IN, Coaching
from upcard.room.table import Seating
from upcard.solver.basic import basic_strategy
from upcard.storage.token import make_token
from upcard.table import Table

MAX_GUESTS = 60
REMEMBERED = 200  # Guests who have gone, and may come back to their chips.
MAX_MATCH = 500  # rounds
WAITS = 5, 600  # seconds
EVENING_ENDS_AFTER = 12 * 3600
_TO_SHOW_A_FRAME = 0.3  # Seconds, which are not taken from anyone's wait.


class _Dealer(Sitting):
    """A sitting in which each seat has a bankroll of its own."""

    bankrolls: Sequence[Fraction | None] = ()  # Before this round's bets.

    def spare_chips(self) -> Fraction | None:
        if self.round is None or (bankroll := self.bankrolls[self.round.seat]) is None:
            return None
        return bankroll - self.round.seats[self.round.seat].staked


class SharedTable:
    def __init__(
        self,
        file: EveningFile,
        clock: Callable[[], float],
        seed: int | None = None,
        cards: Cards = (),
    ) -> None:
        """As it was saved, or else new. Call `open` next."""
        self.file, self.clock = file, clock
        self.tell: Callable[[list[Frame]], None] = lambda frames: None  # Hears of each change.
        self.deadline: float | None = None  # By the clock: the end of the wait for a bet or move.
        self.last_moves: dict[int, tuple[View, Action]] = {}  # By guest, for their coach.
        self._seed, self._cards = seed, cards
        self._frames: list[Frame] = []
        self._finished: list[Record] = []
        self._seen_at_deal: tuple[Card, ...] = ()
        self._unchosen: tuple[int, ...] = ()
        saved = file.load()
        self.evening = saved.evening if saved else Evening()
        self._dealer = self._new_dealer()
        if saved:
            self._dealer.shoe.restore(saved.shoe)
        if saved and saved.round:
            self._seen_at_deal, self._unchosen = saved.round.seen, saved.round.unchosen
            self._dealer.bankrolls = self._bankrolls()
            self._dealer.resume(Replay(saved.round).finish(to_the_end=False), None)

    def open(self, table: Table, seats: int | None = None, buy_in: Fraction | None = None) -> None:
        """No wait begins until somebody is back: see `wake`."""
        evening = self.evening
        table = Seating(table).checked().plain.table
        if self.is_over and self.clock() - evening.saved_at > EVENING_ENDS_AFTER:
            evening.table, evening.match, evening.is_closed = table, None, False
            evening.seats, evening.buy_in = MAX_SEATS, Fraction(BUY_IN)
            self._clear_felt(self._cards)
            for guest in evening.guests:
                guest.is_here = False
        evening.seats, evening.buy_in = seats or evening.seats, buy_in or evening.buy_in
        self.change_table(table)
        self.deadline = None

    @property
    def rules(self) -> Rules:
        return self.evening.table.rules

    @property
    def is_over(self) -> bool:
        return self._dealer.is_over

    @property
    def is_void(self) -> bool:
        return self._dealer.void

    @property
    def view(self) -> View:
        """It has no hole card, and all that anyone is told of a round comes from it."""
        return self._dealer.view()

    @property
    def here(self) -> list[Guest]:
        return [guest for guest in self.evening.guests if guest.is_here]

    @property
    def seated(self) -> list[Guest]:
        """Those who have a seat for the next round."""
        return [guest for guest in self.here if guest.wants_seat][: self.evening.seats]

    @property
    def computers(self) -> int:
        return min(self.evening.table.others or 0, MAX_SEATS - len(self.seated))

    @property
    def dealt(self) -> list[Guest | None]:
        """Who has each seat of the round on the felt. None is a computer."""
        by_number = {guest.number: guest for guest in self.evening.guests}
        return [by_number.get(number) for number in self.evening.dealt]

    @property
    def in_turn(self) -> Guest | None:
        round = self._dealer.round
        return self.dealt[round.seat] if round and not round.is_over else None

    @property
    def awaited(self) -> list[Guest]:
        """Those whose move or bet the table is waiting for."""
        if not self.is_over:
            return [guest] if (guest := self.in_turn) else []
        return [it for it in self.seated if not (it.is_ready or it.sits_out or self.is_out(it))]

    @property
    def match(self) -> Match | None:
        """The one that is being played."""
        match = self.evening.match
        return match if match and not match.is_over else None

    @property
    def buy_in(self) -> Fraction:
        """At least the smallest bet."""
        return max(self.evening.buy_in, Fraction(Seating(self.evening.table).smallest_bets))

    def is_broke(self, guest: Guest) -> bool:
        return self.rules.has_chips and guest.chips < self.evening.table.limits.minimum

    def is_out(self, guest: Guest) -> bool:
        """Nobody buys in again during a match."""
        return self.match is not None and self.is_broke(guest)

    def has_hints(self, guest: Guest) -> bool:
        """Whether their coach may speak before a move."""
        return guest.coaching is not Coaching.OFF and (not self.match or self.match.allows_hints)

    def guest_with(self, key: str) -> Guest | None:
        found = (it for it in self.evening.guests if compare_digest(it.key.encode(), key.encode()))
        return next(found, None)

    # What a guest does.

    def join(self, typed: str, guest: Guest | None = None) -> Guest:
        """A `guest` who has been here before gets their chips back."""
        evening = self.evening
        if guest and guest.is_here:
            return guest
        if evening.is_closed:
            raise IllegalActionError("The host has closed the table to newcomers.")
        if len(self.here) >= MAX_GUESTS:
            raise IllegalActionError(f"The table is full: it takes {MAX_GUESTS} guests.")
        name = name_for(typed, (it.name for it in self.here))
        if guest is None:
            number = max([int(self.clock() * 1000), *(it.number + 1 for it in evening.guests)])
            guest = Guest(number, make_token(), name, self.buy_in)
        gone = [it for it in evening.guests if not it.is_here and it.number not in evening.dealt]
        for forgotten in gone[:-REMEMBERED]:
            evening.guests.remove(forgotten)
        guest.name, guest.is_here = name, True
        self._queue(guest)
        self._go_on()
        return guest

    def bet(self, guest: Guest, turn: int, bet: int = 1, side_stakes: Sequence[int] = ()) -> None:
        """It may be changed until the deal, which comes once all have bet."""
        table = self.evening.table
        self._check_turn(turn)
        if not self.is_over:
            raise IllegalActionError("Cannot bet: the round is not over.")
        if guest not in self.seated:
            raise IllegalActionError("Cannot bet: you have no seat.")
        Seating(table).wagers([[stake] for stake in side_stakes])
        if self.rules.has_chips:
            check_covered(table.limits.check(check_bet(bet)) + sum(side_stakes), guest.chips)
            guest.bet, guest.side_stakes = bet, list(side_stakes)
        guest.is_ready, guest.sits_out = True, False
        self._go_on()

    def take_back(self, guest: Guest, turn: int) -> None:
        self._check_turn(turn)
        guest.is_ready = False
        self._go_on()

    def act(self, guest: Guest, turn: int, action: Action) -> None:
        view = self.decision(guest, turn)
        self._dealer.act(action)
        if action is not basic_strategy(self.rules)(view) and (cost := judge(view, action).cost):
            guest.slips.append(cost)
        self._after_step()
        self.last_moves[guest.number] = view, action
        self._go_on()

    def decision(self, guest: Guest, turn: int) -> View:
        """What the guest is being asked."""
        self._check_turn(turn)
        if guest is not self.in_turn:
            raise IllegalActionError("It is not your turn.")
        return self.view

    def buy_in_again(self, guest: Guest) -> None:
        if self.match:
            raise BetError("Nobody buys in during a match.")
        if not (self.is_over and self.is_broke(guest)):
            raise BetError("You can buy in only when you are out of chips, between rounds.")
        guest.chips += self.buy_in
        guest.bet, guest.side_stakes, guest.sits_out = 0, [], False
        self._go_on()

    def sit_out(self, guest: Guest, sits_out: bool) -> None:
        guest.sits_out = sits_out
        guest.is_ready &= not sits_out
        self._go_on()

    def want_seat(self, guest: Guest, wanted: bool) -> None:
        """Whoever gives up their seat watches, and keeps their chips."""
        if not wanted:
            guest.wants_seat, guest.sits_out, guest.is_ready = False, True, False
        elif not guest.wants_seat:
            self._queue(guest)
        self._go_on()

    def set_coaching(self, guest: Guest, coaching: Coaching) -> None:
        guest.coaching = coaching
        self._go_on()

    # What the host does.

    def remove(self, number: int) -> None:
        guest = next((it for it in self.here if it.number == number), None)
        if guest is None:
            raise IllegalActionError("That guest is not at the table.")
        guest.is_here = False
        self.want_seat(guest, False)

    def set_door(self, is_closed: bool) -> None:
        self.evening.is_closed = is_closed
        self._go_on()

    def set_wait(self, seconds: int) -> None:
        self.evening.wait = whole_number(seconds, "The wait, in seconds,", *WAITS)
        self.deadline = None
        self._go_on()

    def change_table(self, table: Table) -> None:
        table = Seating(table).checked().plain.table
        self.evening.next_table = None if table == self.evening.table else table
        self._go_on()

    def start_match(self, rounds: int, allows_hints: bool = False) -> None:
        """Once the round is over. Everybody starts it level."""
        match = Match(whole_number(rounds, "The number of rounds", 1, MAX_MATCH), allows_hints)
        if self.match:
            raise IllegalActionError("Cannot start a match: this one is not over.")
        if not self.seated:
            raise SettingError("A match needs a player. Let somebody join first.")
        self.evening.next_match = match
        self._go_on()

    def end_match(self) -> None:
        """Early. A round that is under way is its last."""
        if self.match is None:
            raise IllegalActionError("There is no match to end.")
        self.match.rounds = self.match.played + (not self.is_over)
        self._go_on()

    def time_out(self, turn: int) -> None:
        """Those who were waited for sit out, until they say that they are back."""
        self._check_turn(turn)
        if self.is_over and not any(guest.is_ready for guest in self.seated):
            raise IllegalActionError("Nobody has bet yet.")
        for guest in self.awaited:
            guest.sits_out = True
        self._go_on()

    def wake(self) -> bool:
        """Start a wait that is due, such as one that a restart cut short. True if there was one."""
        if self.is_over and not any(guest.is_ready for guest in self.seated):
            self.deadline = None
        elif self.deadline is None:
            self.deadline = self.clock() + self.evening.wait + _TO_SHOW_A_FRAME * len(self._frames)
            return True
        return False

    # What follows by itself.

    def _go_on(self) -> None:
        """Do all that needs nobody's answer."""
        evening, match, seated = self.evening, self.match, self.seated
        if (ready := [guest for guest in seated if guest.is_ready]) and not self.awaited:
            self._deal(ready)
        self._play_for_others()
        are_all_out = seated and all(map(self.is_out, seated))
        if match and self.is_over and (match.played >= match.rounds or are_all_out):
            match.end({guest.name: guest.score_at(self.rules) for guest in self.here})
        if self.is_over and not self.match and (evening.next_table or evening.next_match):
            if self._frames:  # A round's end is shown at the table that it was played at.
                self._save_and_tell()
            self._make_changes()
        self._save_and_tell()

    def _save_and_tell(self) -> None:
        self.wake()
        self.evening.saved_at = self.clock()
        frames, finished, self._frames, self._finished = self._frames, self._finished, [], []
        self.file.save(self.evening, self._dealer.shoe, self._record(), finished)
        self.tell(frames)

    def _make_changes(self) -> None:
        """Those that the host has asked for."""
        evening, old = self.evening, self.evening.table
        evening.table = evening.next_table or old
        if evening.next_match:
            evening.match = evening.next_match
            for guest in evening.guests:
                guest.chips, guest.scores = self.buy_in, {}
        if evening.next_match or replace(evening.table, others=old.others) != old:
            self._clear_felt()
        evening.next_table = evening.next_match = None

    def _clear_felt(self, cards: Cards = ()) -> None:
        """A fresh shoe, with no bet down."""
        self._dealer, self.evening.dealt = self._new_dealer(cards), []
        for guest in self.evening.guests:
            guest.is_ready, guest.bet, guest.side_stakes = False, 0, []
        self._next_turn()

    def _deal(self, players: list[Guest]) -> None:
        table, dealer = self.evening.table, self._dealer
        bets = [guest.bet if self.rules.has_chips else 1 for guest in players]
        wagers = [
            SideWager(seat, offer, stake)
            for seat, guest in enumerate(players)
            for offer, stake in zip(table.side_bets, guest.side_stakes, strict=False)
            if stake
        ]
        self.evening.dealt = [guest.number for guest in players] + [COMPUTER] * self.computers
        for guest in self.evening.guests:
            guest.is_ready, guest.slips, guest.was_away = False, [], False
        self._unchosen = ()
        if self.evening.match:
            self.evening.match.is_news = False
        self._seen_at_deal = () if dealer.shoe.needs_shuffle else self.view.shown
        dealer.bankrolls = self._bankrolls()
        dealer.deal(bets + [Seating(table).usual_bet] * self.computers, wagers)
        self._after_step()

    def _play_for_others(self) -> None:
        """Computers play basic strategy, and the hands of those who sit out stand, unjudged."""
        while (round := self._dealer.round) and not round.is_over:
            guest = self.in_turn
            if guest and not guest.sits_out:
                return
            view = self.view
            if guest is None:
                action = basic_strategy(self.rules)(view)
            else:
                action = Action.DECLINE if Action.DECLINE in view.legal_actions else Action.STAND
                guest.was_away, self._unchosen = True, (*self._unchosen, len(round.actions))
            self._dealer.act(action)
            self._after_step()

    def _after_step(self) -> None:
        self._next_turn()
        if self.is_over and (record := self._record()):
            self._book(record)

    def _book(self, record: Record) -> None:
        """In each guest's record the other seats are marked as not theirs."""
        when = datetime.fromtimestamp(self.clock(), UTC).isoformat(timespec="seconds")
        record = replace(record, time=when, player=spell_out_player(BASIC))
        for number, (guest, seat) in enumerate(zip(self.dealt, self.view.seats, strict=True)):
            if guest is None:
                continue
            others = tuple(n for n in range(len(record.bets)) if n != number)
            bankroll = self._dealer.bankrolls[number]
            own = replace(record, sitting=guest.number, bankroll=bankroll, computers=others)
            self._finished.append(own)
            if self.rules.has_chips:
                guest.chips += seat.net
            score, winner = guest.score_at(self.rules), winner_of(seat.main_net)
            score.rounds += 1
            score.rounds_away += guest.was_away
            score.wagered += 0 if guest.was_away else seat.bet
            score.net += seat.net
            score.mistakes += len(guest.slips)
            score.cost += sum(guest.slips)
            score.tally[winner] = score.tally.get(winner, 0) + 1
        if self.match:
            self.match.played += 1

    def _record(self) -> Record | None:
        if (round := self._dealer.round) is None:
            return None
        bets = tuple(seat.bet for seat in round.seats)
        cards, actions, seen = tuple(round.cards), tuple(round.actions), self._seen_at_deal
        record = Record(self.rules, cards, actions, bets, seen, side_bets=round.side_bets)
        return replace(record, unchosen=self._unchosen)

    def _bankrolls(self) -> list[Fraction | None]:
        return [guest.chips if guest and self.rules.has_chips else None for guest in self.dealt]

    def _new_dealer(self, cards: Cards = ()) -> _Dealer:
        return _Dealer(self.rules, Shoe(self.rules, self._seed, cards), None, (), self._keep_frame)

    def _keep_frame(self, event: Event) -> None:
        self._frames.append(Frame(event, self.view))

    def _queue(self, guest: Guest) -> None:
        """Last in line for a seat."""
        guest.wants_seat, guest.sits_out = True, False
        self.evening.guests = [*(it for it in self.evening.guests if it is not guest), guest]

    def _next_turn(self) -> None:
        self.evening.turn += 1
        self.deadline = None

    def _check_turn(self, turn: int) -> None:
        if turn != self.evening.turn:
            raise IllegalActionError("Too late: the table has moved on.")
