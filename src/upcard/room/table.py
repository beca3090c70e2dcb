"""The game with computer players beside the human's seats, and a way to write it down."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple

from upcard.cards import Card
from upcard.cards.lists import Cards
from upcard.checks import whole_number
from upcard.errors import BetError, SettingError
from upcard.game.actions import Action, parse_action
from upcard.game.bets import MAX_SEATS, NO_LIMITS, Limits, check_bet
from upcard.game.round import Event
from upcard.game.rules import Rules
from upcard.game.shoe import Shoe
from upcard.game.side_bets import PayTable, SideWager
from upcard.game.sitting import Sitting
from upcard.game.view import Frame, View
from upcard.player.player import BASIC, Player
from upcard.reading.json_forms import as_json, from_json
from upcard.reading.players import player_from_text, spell_out_player
from upcard.reading.records import parse_record, write_record
from upcard.reading.spreads import parse_spread
from upcard.records import Record, Replay
from upcard.room.purse import BUY_IN
from upcard.table import Table
from upcard.text.rules import rules_name
from upcard.words import plural

SideStakes = Sequence[Sequence[int]]
"""For each side bet on offer, the stake of each of the human's seats, or one for all. 0 is none."""


@dataclass(frozen=True)
class Seating:
    """A table, and how many of its seats are the human's. Computers are its other players."""

    table: Table
    seats: int = 1

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def limits(self) -> Limits:
        return self.table.limits

    @property
    def side_bets(self) -> tuple[PayTable, ...]:
        return self.table.side_bets

    @property
    def computers(self) -> int:
        return self.table.others or 0

    @property
    def plain(self) -> "Seating":
        """Without what changes no round, so that a new name is no reason for a new shoe."""
        table = Table(self.rules, self.limits, self.side_bets, self.table.others or None)
        return Seating(table, self.seats)

    def checked(self) -> "Seating":
        whole_number(self.seats, "The number of seats", 1, MAX_SEATS)
        if self.seats + self.computers > MAX_SEATS:
            raise SettingError(
                f"A table has {MAX_SEATS} seats: not {self.seats} for you and {self.computers} "
                "for computer players."
            )
        if not self.rules.has_chips and (self.side_bets or self.limits != NO_LIMITS):
            raise without_chips(self.rules, "side bets" if self.side_bets else "limits")
        titles = [offer.bet.title for offer in self.side_bets]
        if twice := [title for title in titles if titles.count(title) > 1]:
            raise SettingError(f"A table offers {twice[0]} once, with one pay table.")
        return self

    @property
    def usual_bet(self) -> int:
        return self.table.usual_bet if self.rules.has_chips else 1

    @property
    def smallest_bets(self) -> int:
        return self.seats * self.limits.minimum

    @property
    def buy_in(self) -> int:
        """As many thousands as the smallest bets take."""
        return BUY_IN * ceil(self.smallest_bets / BUY_IN)

    def wagers(self, stakes: SideStakes) -> list[SideWager]:
        if stakes and len(stakes) != len(self.side_bets):
            offered = plural(len(self.side_bets), "side bet")
            raise BetError(f"The table offers {offered}, not {len(stakes)}.")
        wagers = []
        for offer, given in zip(self.side_bets, stakes, strict=False):
            each = list(given) * self.seats if len(given) == 1 else given
            if len(each) != self.seats:
                raise BetError(
                    f"{offer.bet.title} takes one stake for each of your seats, not {len(each)}."
                )
            for seat, stake in zip(self.own_seats, each, strict=True):
                if stake:
                    wagers.append(SideWager(seat, offer, check_bet(stake)))
        return wagers

    @property
    def own_seats(self) -> range:
        """The human sits in the middle."""
        return range(self.computers // 2, self.computers // 2 + self.seats)

    @property
    def computer_seats(self) -> tuple[int, ...]:
        return tuple(n for n in range(self.seats + self.computers) if n not in self.own_seats)


class BetChoices(NamedTuple):
    """What a counter may do at the betting circle, besides placing a bet."""

    may_sit_out: bool = False
    is_judged: bool = False  # By a spread.
    hands: tuple[int, ...] = ()  # Numbers of hands to play, other than one for each seat.


def choices_for(player: Player, seating: Seating) -> BetChoices:
    if not (player.system and seating.rules.has_chips):
        return BetChoices()
    if player.spread is None:
        return BetChoices(may_sit_out=True)
    hands = set(parse_spread(player.spread).hands)
    room = MAX_SEATS - seating.computers
    others = [n for n in sorted(hands) if n != seating.seats and n <= room]
    return BetChoices(True, True, tuple(others) if max(hands) > 1 else ())


def with_computers(table: Table, computers: int) -> Table:
    """Playing alone on a screen says nothing of how full the table is in a casino."""
    whole_number(computers, "The number of computer players", 0, MAX_SEATS - 1)
    return replace(table, others=computers or None)


def without_chips(rules: Rules, what: str) -> BetError:
    return BetError(
        f"{rules_name(rules)} is played without chips, so it has no {what}. "
        "Choose a table such as casino."
    )


class SeatedTable:
    """The player's table: computers play their own seats, and each event is kept as a frame."""

    def __init__(
        self,
        seating: Seating,
        bankroll: Fraction,
        seed: int | None = None,
        cards: Cards | None = None,
    ) -> None:
        self.seating, self.rules = seating.checked(), seating.rules
        self.player = BASIC  # What this round is judged by.
        self.dealt = seating  # This round's, in which a counter may have another number of hands.
        shoe = Shoe(self.rules, seed, () if cards is None else cards)
        chips = bankroll if self.rules.has_chips else None
        self._table = Sitting(self.rules, shoe, chips, seating.own_seats, self._keep_frame)
        self._seen_at_deal: tuple[Card, ...] = ()
        self._frames: list[Frame] = []

    @property
    def is_over(self) -> bool:
        return self._table.is_over

    @property
    def is_void(self) -> bool:
        return self._table.void

    @property
    def _sat_out(self) -> bool:
        return not self._table.own_seats

    @property
    def bankroll(self) -> Fraction | None:
        return self._table.bankroll

    @property
    def view(self) -> View:
        view = self._table.view()
        view.bankroll = self.bankroll  # The human's, also in a computer's turn.
        view.sat_out = self._sat_out
        return view

    def deal(
        self, own_bets: Sequence[int], player: Player = BASIC, wagers: Sequence[SideWager] = ()
    ) -> list[Frame]:
        """Deal, let the computers play up to the human's turn, and return all that happened."""
        seating = replace(self.seating, seats=len(own_bets))
        own = seating.own_seats
        bets = [seating.usual_bet] * (seating.seats + seating.computers)
        bets[own.start : own.stop] = map(seating.limits.check, own_bets)
        self._begin(bets, own, player, wagers)
        self.dealt = seating
        self._play_computers()
        return self._frames

    def watch(self, player: Player, stand_in: Callable[[View], Action]) -> list[Frame]:
        """A whole round, with a stand-in at the human's seats and none of the human's chips."""
        seating = self.seating
        self._begin([seating.usual_bet] * (seating.seats + seating.computers), (), player)
        self.dealt = seating
        self._play_computers(stand_in)
        return self._frames

    def _begin(
        self,
        bets: list[int],
        own_seats: Sequence[int],
        player: Player,
        wagers: Sequence[SideWager] = (),
    ) -> None:
        seen = () if self._table.shoe.needs_shuffle else self.view.shown
        self._frames = []
        self._table.deal(bets, wagers, own_seats)
        # The shoe forgets its discards if it runs out; the record should not.
        self._seen_at_deal, self.player = seen, player

    def act(self, action: Action | str) -> list[Frame]:
        """The same for one of the human's moves."""
        self._frames = []
        self._table.act(parse_action(action))
        self._play_computers()
        return self._frames

    def buy_in(self, chips: int) -> None:
        assert self._table.bankroll_before is not None, "a table without chips has no bankroll"
        self._table.bankroll_before += chips

    def record(self) -> Record | None:
        """The round so far. None before the first deal, and for a void round."""
        round = self._table.round
        if round is None:
            return None
        return Record(
            self.rules,
            tuple(round.cards),
            tuple(round.actions),
            tuple(seat.bet for seat in round.seats),
            self._seen_at_deal,
            bankroll=self._table.bankroll_before,
            count=self.player.system.name if self.player.system else None,
            player=spell_out_player(self.player),
            computers=self.dealt.computer_seats,
            side_bets=round.side_bets,
            sat_out=self._sat_out,
            limits=self.seating.limits if self.player.spread else NO_LIMITS,
        )

    def save(self) -> dict[str, Any]:
        record = self.record()
        return {
            "seating": as_json(self.seating),
            "shoe": self._table.shoe.save(),
            "round": record and write_record(record),
        }

    @classmethod
    def restore(cls, saved: dict[str, Any], bankroll: Fraction) -> "SeatedTable":
        """The table as it was saved. An open round is played again up to where it stood."""
        seating = from_json(saved["seating"], Seating)
        seated = cls(seating, bankroll)
        table = seated._table
        table.shoe.restore(saved["shoe"])
        if saved["round"]:
            record = parse_record(saved["round"])
            table.resume(Replay(record).finish(to_the_end=False), record.bankroll)
            table.own_seats, seated._seen_at_deal = record.own_seats, record.seen
            seated.dealt = replace(seating, seats=len(record.bets) - seating.computers)
            seated.player = player_from_text(record.count, record.player)
        return seated

    def _keep_frame(self, event: Event) -> None:
        self._frames.append(Frame(event, self.view))

    def _play_computers(self, stand_in: Callable[[View], Action] | None = None) -> None:
        table = self._table
        while table.round and not table.is_over and table.round.seat not in table.own_seats:
            from upcard.solver.basic import basic_strategy

            in_my_seat = table.round.seat in self.dealt.own_seats
            plays = stand_in if stand_in and in_my_seat else basic_strategy(self.rules)
            table.act(plays(self.view))
