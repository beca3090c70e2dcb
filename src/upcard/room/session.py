"""All that a playing front end calls. Each change is saved before it is returned."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from upcard.cards.lists import Cards
from upcard.checks import Amount
from upcard.errors import BetError, IllegalActionError
from upcard.game.actions import Action
from upcard.game.bets import NO_LIMITS, Limits, check_bets, read_bankroll, read_stake
from upcard.game.reasons import VOID
from upcard.game.rules import Rules
from upcard.game.side_bets import PayTable
from upcard.game.view import Frame, View
from upcard.player.counting import CountingSystem
from upcard.player.player import Player
from upcard.reading.answers import read_hands
from upcard.reading.pay_tables import read_side_bets
from upcard.reading.players import player_from_text
from upcard.reading.tables import changed_table, limits_in, read_limits
from upcard.room.autosave import Autosave
from upcard.room.choices import Choices
from upcard.room.purse import BUY_IN, Coaching, Purse
from upcard.room.table import (
    BetChoices,
    SeatedTable,
    Seating,
    SideStakes,
    choices_for,
    with_computers,
    without_chips,
)
from upcard.storage.store import Store
from upcard.table import Table
from upcard.text.rules import table_title
from upcard.text.scene import Scene, scene_of
from upcard.words import chips

FIRST_TABLE = "classic"
QUIZ_EVERY = 5  # rounds


class TableMovedError(IllegalActionError):
    """Another window or program has played on, so the move was not made."""

    def __init__(self) -> None:
        super().__init__("The game has moved on in another window. This is where it stands now.")


class Session:
    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        seats: int | None = None,
        computers: int | None = None,
        seed: int | None = None,
        cards: Cards | None = None,
        limits: str | Sequence[int] | None = None,
        side_bets: str | Sequence[str] | None = None,
        bankroll: Amount | None = None,
        store: Store | None = None,
        check: Callable[[Seating, Purse, Choices], None] | None = None,
    ) -> None:
        """Sit down at the last table, changed as asked.

        With a seed, stacked cards, a bankroll or no `store` that saves, it is practice, and nothing
        is saved. `check` may refuse the table and the player before anything is saved.
        """
        self.store = store or Store()
        if seed is not None or cards is not None or bankroll is not None:
            self.store = Store(self.store.folder, saves=False)
        self.practice = not self.store.saves
        self.next_table: Seating | None = None  # Waits for an open round to finish.
        self.last_move: tuple[View, Action] | None = None
        self.new_side_bets: list[PayTable] = []  # Placed this round, and not yet priced.
        self.choices = Choices()
        start = read_bankroll(BUY_IN if bankroll is None else bankroll)
        self.purse = Purse(start, start)
        self._priced: set[tuple[Rules, PayTable]] = set()
        self._seed = seed
        self._rounds_since_quiz = 0

        # Made before any file is touched, so that bad options change nothing.
        if isinstance(rules, str) and limits_in(rules):
            limits = changed_table(Table(), rules=rules, limits=limits).limits
        asked = _Options(
            None if rules is None else Rules.parse(rules),
            seats,
            computers,
            None if limits is None else read_limits(limits),
            side_bets,
            bankroll is not None,
        )
        first = asked.change(Seating(Table(Rules.parse(FIRST_TABLE))))
        self.table = SeatedTable(first, self.purse.bankroll, seed, cards)
        self._autosave = Autosave(self.store)
        self.database = self._autosave.database
        self.refresh()
        while True:
            seating = asked.change(self.table.seating)
            if check:
                check(seating, self.purse, self.choices)
            with suppress(TableMovedError):  # Another program started at the same moment.
                self._sit_down(seating, remember=rules is not None or asked.need_chips)
                return

    def close(self) -> None:
        self.database.close()

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def version(self) -> int:
        """Goes up with every change, so that a front end can tell a stale move."""
        return self._autosave.version

    @property
    def unsaved(self) -> str:
        """Why the game is not being saved, if it should be."""
        return self._autosave.unsaved

    @property
    def notice(self) -> str:
        """What the player should know about this sitting, if anything."""
        if self.next_table and not self.table.is_over:
            title = table_title(self.next_table.rules)
            return f"Finish this round first; then you move to {title}. {self.unsaved}".strip()
        return f"{self.choices.chart_fault(self.rules)} {self.unsaved}".strip()

    def scene(self, view: View | None = None) -> Scene:
        """The table as it stands, or as it stood in one of the frames."""
        scene = scene_of(view or self.table.view, self.table.dealt.computer_seats)
        if view is None and self.table.is_void:
            return scene._replace(message=VOID, winner="draw")
        return scene

    @property
    def bets(self) -> list[int]:
        """The last bets again, one for each of the player's seats, as far as the chips go."""
        seating = self.table.seating
        if not self.rules.has_chips:
            return [1] * seating.seats
        last = self._for_each_seat(self.purse.bets or [seating.usual_bet])
        bets = [seating.limits.nearest(bet) for bet in last]
        if sum(bets) > self.purse.bankroll:
            share = self.purse.bankroll // seating.seats
            bets = [seating.limits.nearest(min(bet, share)) for bet in bets]
        return bets

    @property
    def side_stakes(self) -> list[list[int]]:
        """The last stakes on the side bets again, or none if the chips cannot cover them too."""
        offers, last = self.table.seating.side_bets, self.purse.side_stakes
        stakes = [self._for_each_seat(last.get(offer.name, [0])) for offer in offers]
        if self.can_cover(sum(self.bets) + sum(map(sum, stakes))):
            return stakes
        return [self._for_each_seat([0]) for _ in offers]

    def _for_each_seat(self, last: list[int]) -> list[int]:
        seats = self.table.seating.seats
        return last if len(last) == seats else last[:1] * seats

    @property
    def is_broke(self) -> bool:
        return self.table.is_over and not self.can_cover(self.table.seating.smallest_bets)

    def can_cover(self, bets: int) -> bool:
        return not self.rules.has_chips or self.purse.bankroll >= bets

    @property
    def player(self) -> Player:
        """How the player plays here. A count rests at a table that shuffles every round."""
        return self.choices.player_at(self.rules).at(self.rules)

    @property
    def system(self) -> CountingSystem | None:
        return self.player.system

    @property
    def bet_choices(self) -> BetChoices:
        return choices_for(self.player, self.table.seating)

    def seating_for(self, bets: int | Sequence[int] | None) -> Seating:
        if isinstance(bets, Sequence) and len(bets) in self.bet_choices.hands:
            return replace(self.table.seating, seats=len(bets))
        return self.table.seating

    @property
    def quiz_due(self) -> bool:
        if not (self.system and self.purse.quiz and self.table.is_over):
            return False
        return self._rounds_since_quiz >= QUIZ_EVERY and not self.table.view.shuffle_due

    def end_quiz(self) -> None:
        self._rounds_since_quiz = 0

    @property
    def takes_bets(self) -> bool:
        """Whether `go_on` deals. Otherwise a new table or a buy-in comes first."""
        return not ((self.next_table and self.table.is_over) or self.is_broke)

    @property
    def next_step(self) -> str:
        """What `go_on` does, for the key or the button that does it."""
        if self.takes_bets:
            return "Deal"
        if self.next_table:
            return f"Move to {table_title(self.next_table.rules)}"
        return f"Buy in for {chips(self.table.seating.buy_in)}"

    def go_on(
        self, bets: int | Sequence[int] | None = None, stakes: SideStakes = ()
    ) -> list[Frame]:
        if self.takes_bets:
            return self.deal(bets, stakes)
        if self.next_table:
            self.change_table(self.next_table)
        else:
            self.buy_in()
        return []

    def read_bets(self, typed: Sequence[str] | None) -> list[int] | None:
        """The bets as typed, where any are asked for."""
        if typed is None or not (self.rules.has_chips and self.takes_bets):
            return None
        return [bet.chips for bet in map(read_hands, typed) for _ in range(bet.hands)]

    def read_stakes(self, typed: Sequence[Sequence[str]] | None) -> SideStakes:
        """The same for the side bets."""
        if typed is None or not self.takes_bets:
            return ()
        return [[read_stake(text) for text in stakes] for stakes in typed]

    def deal(self, bets: int | Sequence[int] | None = None, stakes: SideStakes = ()) -> list[Frame]:
        """Start a round with the player's bets, by default the last ones, and any side bets."""
        if self.next_table and self.table.is_over:
            raise IllegalActionError("Cannot deal: move to the new table first.")
        seating = self.seating_for(bets)
        own_bets = check_bets(self.bets if bets is None else bets, seating.seats)
        wagers = seating.wagers(stakes)
        frames = self.table.deal(own_bets, self.player, wagers)
        offers = self.table.seating.side_bets
        self.purse.side_stakes = {
            offer.name: list(each) for offer, each in zip(offers, stakes, strict=False)
        }
        self._note_new({wager.offer for wager in wagers})
        if self.rules.has_chips:
            self.purse.bets = own_bets
        self.last_move = None
        self._book_if_over()
        self._save()
        return frames

    def sit_out(self, stand_in: Callable[[View], Action]) -> list[Frame]:
        """Watch a round: its cards are counted, and no chips move."""
        if not self.bet_choices.may_sit_out:
            raise BetError("Only a player who counts, at a table with chips, can sit a round out.")
        if not self.takes_bets:
            raise IllegalActionError(f"Cannot sit out: {self.next_step.lower()} first.")
        frames = self.table.watch(self.player, stand_in)
        self.last_move, self.new_side_bets = None, []
        self._book_if_over()
        self._save()
        return frames

    def act(self, action: Action | str) -> list[Frame]:
        view = self.table.view
        frames = self.table.act(action)
        self.last_move = view, Action(action)
        self._book_if_over()
        self._save()
        return frames

    def change_table(self, seating: Seating) -> None:
        """Sitting down at a table is also a choice of it."""
        if seating.plain != self.table.seating:
            if not self.table.is_over:
                raise IllegalActionError("Finish this round before you change tables.")
            self.table = SeatedTable(seating.plain, self.purse.bankroll, self._seed)
            self.last_move = None
            self._save()
        self.next_table = None
        self._refresh_choices()
        self.choose(self.choices.sitting_at(seating.table))

    def buy_in(self, to_cover: int = 0) -> None:
        """Buy more chips, when those left cannot cover the smallest bets or `to_cover`."""
        if not self.table.is_over or (self.can_cover(to_cover) and not self.is_broke):
            raise BetError("You can buy in only when you are out of chips, between rounds.")
        amount = self.table.seating.buy_in
        self.table.buy_in(amount)
        self.purse.bankroll += amount
        self.purse.bought += amount
        # The bets that broke the bank are not the ones to offer.
        self.purse.bets, self.purse.side_stakes = [], {}
        self._save()

    def set_coach(
        self, coaching: Coaching, count: str | None, quiz: bool, player: str | None = None
    ) -> None:
        """Without a `player`, the other parts stay as far as they go with the count."""
        system = None if count is None else CountingSystem.parse(count)
        if system and system != self.choices.player.system:
            system.check_table((self.next_table or self.table.seating).rules)
        chosen = self.choices.player_at(self.rules).counting(system)
        if player is not None:
            given = player_from_text(count, player).counting(system)
            # The coach has no use for these, so it is not asked to name them.
            unsaid = [it for it in ("enter", "leave", "bankroll") if getattr(given, it) is None]
            chosen = replace(given, **{part: getattr(chosen, part) for part in unsaid})
        choices = self.choices.with_player(chosen, self.rules)
        self.choose(choices)
        self.set_coaching(coaching, quiz)

    def set_coaching(self, coaching: Coaching, quiz: bool) -> None:
        purse = replace(self.purse, coaching=coaching, quiz=quiz)
        if purse != self.purse:
            self.purse = purse
            self._save()

    def choose(self, choices: Choices) -> None:
        """Only what differs is saved, so what another program has chosen meanwhile stays."""
        before = vars(self.choices)
        if changes := {part: it for part, it in vars(choices).items() if it != before[part]}:
            self._refresh_choices()
            self.choices = replace(self.choices, **changes)
            self._autosave.save_choices(self.choices)

    def refresh(self) -> None:
        """Catch up with whatever another program has played or chosen."""
        if saved := self._autosave.load():
            (self.purse, self.table), self.last_move = saved, None
        self._refresh_choices()

    def _refresh_choices(self) -> None:
        self.choices = self._autosave.load_choices() or self.choices

    def _sit_down(self, seating: Seating, remember: bool) -> None:
        moves = seating != self.table.seating
        if moves and not self.table.is_over:
            self.next_table = seating
        elif moves or remember:
            self.change_table(seating)
        if self.version == 0 and remember:
            self._save()

    def _note_new(self, placed: set[PayTable]) -> None:
        """The coach says what a side bet costs once in a sitting."""
        self.new_side_bets = []
        for offer in self.table.seating.side_bets:
            is_new = offer in placed and (self.rules, offer) not in self._priced
            if is_new and self.purse.coaching is not Coaching.OFF:
                self.new_side_bets.append(offer)
                self._priced.add((self.rules, offer))

    def _book_if_over(self) -> None:
        record = self.table.record() if self.table.is_over else None
        if record is None:
            return
        seats = self.table.view.seats
        for seat in record.own_seats:
            self.purse.add_to_tally(self.rules, seats[seat].main_net)
        if self.table.bankroll is not None:
            self.purse.bankroll = self.table.bankroll
        self._rounds_since_quiz += 1
        self._autosave.book(record)

    def _save(self) -> None:
        if not self._autosave.save(self.purse, self.table):
            self.refresh()
            raise TableMovedError
        # A saved game always has choices beside it, so that a restore always replaces them.
        if not self._autosave.has_choices:
            self._refresh_choices()
        if not self._autosave.has_choices:
            self._autosave.save_choices(self.choices)


class _Options(NamedTuple):
    """What was asked for at the start. None leaves it as it was."""

    rules: Rules | None
    seats: int | None
    computers: int | None
    limits: Limits | None
    side_bets: str | Sequence[str] | None  # As typed, since the usual pays depend on the rules.
    has_bankroll: bool

    @property
    def need_chips(self) -> bool:
        offers = self.side_bets is not None and bool(read_side_bets(self.side_bets))
        return self.has_bankroll or offers or self.limits not in (None, NO_LIMITS)

    def change(self, seating: Seating) -> Seating:
        """Other rules mean a table of one's own."""
        if self.rules is not None and self.rules != seating.rules:
            seating = Seating(Table(self.rules))
        elif self.rules is None and self.need_chips and not seating.rules.has_chips:
            seating = Seating(Table())
        if self.has_bankroll and not seating.rules.has_chips:
            raise without_chips(seating.rules, "bankroll")
        table = replace(
            seating.table, limits=seating.limits if self.limits is None else self.limits
        )
        if self.side_bets is not None:
            table = replace(table, side_bets=read_side_bets(self.side_bets, table.rules))
        if self.computers is not None:
            table = with_computers(table, self.computers)
        return Seating(table, seating.seats if self.seats is None else self.seats).checked()
