"""A running summary of rounds: the mistakes, and how much of the result was luck."""

import json
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from upcard.cards.lists import count_cards
from upcard.errors import RecordError
from upcard.game.actions import Action
from upcard.game.round import Phase
from upcard.game.rules import Rules
from upcard.game.side_bets import SideWager
from upcard.game.view import View, state_in
from upcard.learning.bets import BetReview, BetSpot, judge_bet, placed_in
from upcard.learning.judge import Judgement, chart_return, count_gain, judge
from upcard.player.chart import (
    OTHER_ROWS,
    ROWS,
    UPCARDS,
    Chart,
    Row,
    cell_name,
    choices_in,
    part_of,
    row_of,
)
from upcard.player.player import Player
from upcard.reading.players import player_from_text
from upcard.reading.records import parse_record, write_record
from upcard.records import Record, Replay
from upcard.solver.playbooks import playbook
from upcard.solver.side_bets import SideBetOdds, odds_of

INSURANCE = "insurance"
MAX_POINTS = 400


@dataclass
class NetLedger:
    """Rounds whose amounts are in one unit. Its size does not grow with their number."""

    rounds: int = 0
    wagered: int = 0  # First bets.
    net: Fraction = Fraction(0)
    house_edge: float = 0.0  # What basic strategy expects from those bets.
    count_worth: float | None = None  # None: no round was counted.
    cost: float = 0.0
    luck_squared: float = 0.0
    bets_squared: int = 0
    path: list[list[float]] = field(default_factory=list)  # Rounds, net, expected, luck's range.
    step: int = 1  # Rounds between two points of the path.
    side_wagered: int = 0
    side_edge: float = 0.0  # What side bets expect from a full shoe,
    side_variance: float = 0.0
    side_net: float = 0.0  # and what they came to, which is part of `net`.
    beyond_spread: int = 0  # Of `wagered`, less what was held back. The edge and the count
    bet_worth: float = 0.0  # leave those chips out, and this is what they expect.

    @property
    def expected(self) -> float:
        by_the_book = self.house_edge + (self.count_worth or 0.0)
        return by_the_book - self.cost + self.bet_worth + self.side_edge

    @property
    def luck(self) -> float:
        return float(self.net) - self.expected

    @property
    def luck_range(self) -> float:
        """Two standard deviations. A few quiet rounds understate them, so the bets set a floor."""
        return 2 * float(max(self.luck_squared, self.bets_squared + self.side_variance) ** 0.5)

    @property
    def point(self) -> list[float]:
        return [self.rounds, float(self.net), round(self.expected, 2), round(self.luck_range, 2)]

    def add(
        self,
        bets: list[int],
        net: Fraction,
        cost: float,
        basic: float,
        gain: float | None,
        side_bets: Sequence[tuple[SideWager, SideBetOdds]] = (),
        beyond_spread: int = 0,
    ) -> None:
        """One round. `basic` is basic strategy's return, and `gain` what a count adds to it."""
        bet = sum(bets)
        self.rounds += 1
        self.wagered += bet
        self.net += net
        self.cost += cost
        self.beyond_spread += beyond_spread
        self.bet_worth += beyond_spread * (basic + (gain or 0.0))
        self.house_edge += (bet - beyond_spread) * basic
        if gain is not None:
            self.count_worth = (self.count_worth or 0.0) + (bet - beyond_spread) * gain
        expected = bet * (basic + (gain or 0.0)) - cost
        for wager, odds in side_bets:
            self.side_wagered += wager.stake
            self.side_edge += wager.stake * odds.ev
            self.side_variance += (wager.stake * odds.sd) ** 2
            self.side_net += float(wager.net)
            expected += wager.stake * odds.ev
        self.luck_squared += (float(net) - expected) ** 2
        self.bets_squared += sum([each**2 for each in bets])
        if self.rounds % self.step == 0:
            self.path.append(self.point)
            if len(self.path) == MAX_POINTS:
                self.path, self.step = self.path[1::2], 2 * self.step


@dataclass
class RepeatedMistake:
    """One wrong move for one right one in a cell, however often it was made, and its worst case."""

    rules: str
    count: str | None  # The system that was being kept.
    cell: str
    chosen: str
    book: str
    times: int = 0
    cost: float = 0.0
    worst: float = 0.0
    record: str = ""  # The round of the worst case,
    decision: int = 0  # and which of the player's decisions in it.

    def worst_case(self) -> Judgement:
        record = parse_record(self.record)
        replay = Replay(record)
        view, chosen = [(replay.view, move) for move in _own_moves(replay)][self.decision]
        return judge(view, chosen, player_from_text(record.count, record.player), Action(self.book))


class Heat(NamedTuple):
    """One cell of the chart."""

    decisions: int
    mistakes: int
    cost: float
    level: int  # 0 for no mistake, up to 3 for the costliest cells.


@dataclass
class Review:
    """Its size does not grow with the number of rounds, and it can be kept and added to."""

    rules: dict[str, int] = field(default_factory=dict)  # Rounds at each table.
    chips: NetLedger = field(default_factory=NetLedger)
    house_games: NetLedger = field(default_factory=NetLedger)  # No chips: they count in bets.
    decided: dict[str, int] = field(default_factory=dict)  # Decisions in each cell.
    mistakes: dict[str, RepeatedMistake] = field(default_factory=dict)
    bets: BetReview = field(default_factory=BetReview)
    left_out: int = 0  # Saved rounds that are damaged,
    damage: str = ""  # and what is wrong with the first.

    @property
    def rounds(self) -> int:
        return self.chips.rounds + self.house_games.rounds

    @property
    def ledger(self) -> NetLedger:
        """The one to show: chips, unless none were ever bet."""
        return self.chips if self.chips.rounds else self.house_games

    @property
    def decisions(self) -> int:
        return sum(self.decided.values())

    @property
    def mistakes_made(self) -> int:
        return sum(mistake.times for mistake in self.mistakes.values())

    @property
    def accuracy(self) -> float | None:
        return 1 - self.mistakes_made / self.decisions if self.decisions else None

    def ledger_at(self, rules: Rules) -> NetLedger:
        return self.chips if rules.has_chips else self.house_games

    @property
    def rows(self) -> list[Row]:
        """The chart's plain ones, and those of any hands that were doubled or on a token."""
        met = {cell.rpartition(" v ")[0] for cell in self.decided}
        return [*ROWS, *(row for row in OTHER_ROWS if str(row) in met)]

    def heat(self) -> dict[str, Heat]:
        """Insurance, and every cell of the chart. Costs are those in the ledger that is shown."""
        cells = [INSURANCE, *(cell_name(row, upcard) for row in self.rows for upcard in UPCARDS)]
        times, costs = dict.fromkeys(cells, 0), dict.fromkeys(cells, 0.0)
        for mistake in self.mistakes.values():
            times[mistake.cell] += mistake.times
            if self.ledger_at(Rules.parse(mistake.rules)) is self.ledger:
                costs[mistake.cell] += mistake.cost
        worst = max(costs.values())

        def heat(cell: str) -> Heat:
            level = (times[cell] > 0) + sum(costs[cell] > worst * share for share in (0.15, 0.5))
            return Heat(self.decided.get(cell, 0), times[cell], costs[cell], level)

        return {cell: heat(cell) for cell in cells}

    def add(self, record: Record) -> None:
        """Take in one round. A record that does not play out changes nothing."""
        rules, player = record.rules, player_from_text(record.count, record.player)
        if system := player.system:
            system.check_table(rules)
            if len(record.seen) + len(record.cards) <= rules.shoe_size:
                _check_seen(record)
        replay = Replay(record)
        decisions = [_decision(replay, move, player) for move in _own_moves(replay)]
        own = [replay.round.seats[seat] for seat in record.own_seats]

        cost, gain = 0.0, None
        for number, (cell, judged) in enumerate(decisions):
            if cell:
                self.decided[cell] = self.decided.get(cell, 0) + 1
            if judged and judged.cost:
                cost += judged.cost
                self._add_mistake(record, number, cell, judged)
        basic, extra = chart_return(rules, player.chart), 0
        self.bets.sat_out += record.sat_out
        if system:
            spot = BetSpot.of(record)
            gain = count_gain(spot.view, player)
            if player.spread and rules.has_chips:
                bet = judge_bet(playbook(rules, player), spot, placed_in(record), basic + gain)
                self.bets.add(bet)
                extra = bet.extra

        self.rules[str(rules)] = self.rules.get(str(rules), 0) + 1
        bets, net = [seat.bet for seat in own], sum((seat.net for seat in own), Fraction(0))
        side_bets = [(it, odds_of(it.offer, rules)) for seat in own for it in seat.side_bets]
        self.ledger_at(rules).add(bets, net, cost, basic, gain, side_bets, extra)

    def leave_out(self, damage: str) -> None:
        self.left_out += 1
        self.damage = self.damage or damage

    def to_json(self) -> str:
        return json.dumps(asdict(self), default=str)

    @classmethod
    def from_json(cls, text: str) -> "Review":
        data = json.loads(text)
        mistakes = {key: RepeatedMistake(**mistake) for key, mistake in data["mistakes"].items()}
        ledgers = {
            name: NetLedger(**data[name] | {"net": Fraction(data[name]["net"])})
            for name in ("chips", "house_games")
        }
        bets = BetReview.restore(data["bets"])
        return cls(**data | ledgers | {"mistakes": mistakes, "bets": bets})

    def _add_mistake(self, record: Record, decision: int, cell: str, judged: Judgement) -> None:
        system, cost = judged.player.system, judged.cost
        count = system.name if system else None
        new = RepeatedMistake(str(record.rules), count, cell, judged.chosen, judged.book)
        # A drill's progress is saved under this name.
        name = f"{new.rules}, {count or 'no count'}, {cell}, {new.chosen} for {new.book}"
        mistake = self.mistakes.setdefault(name, new)
        mistake.times += 1
        mistake.cost += cost
        if cost > mistake.worst:
            mistake.worst, mistake.record, mistake.decision = cost, write_record(record), decision


def _decision(replay: Replay, chosen: Action, player: Player) -> tuple[str, Judgement | None]:
    """The move's cell, if it had a choice, and its judgement, if it is not the book's."""
    round = replay.round
    legal = round.legal_actions(replay.spare_chips)
    if len(legal) == 1:
        return "", None
    # A view is slow to make, and without a count the book needs only this much of one.
    spot = round.phase, round.in_play.state, round.dealer.value, legal
    known = {} if player.system else _chart_plays(round.rules, player.chart)
    if spot not in known:
        view = replay.view
        known[spot] = _cell_of(view), playbook(round.rules, player)(view)
    cell, book = known[spot]
    return cell, None if chosen is book else judge(replay.view, chosen, player, book)


@lru_cache(maxsize=16)
def _chart_plays(rules: Rules, chart: Chart | None) -> dict[Hashable, tuple[str, Action]]:
    """The cell and the chart's play for each spot that has been met at a table."""
    return {}


def _cell_of(view: View) -> str:
    if view.phase is Phase.INSURANCE:
        return INSURANCE
    hand, may_split = state_in(view), Action.SPLIT in choices_in(view)
    row = row_of(hand, may_split)
    if (part := part_of(hand, may_split)) in ("doubled", "token"):
        row = row._replace(part=part)
    return cell_name(row, view.upcard.points)


def _own_moves(replay: Replay) -> Iterator[Action]:
    """The replay waits at each, so that the caller can look at it."""
    own_seats = replay.record.own_seats
    chosen = (it for n, it in enumerate(replay.decisions()) if n not in replay.record.unchosen)
    return (move for move in chosen if replay.round.seat in own_seats)


def _check_seen(record: Record) -> None:
    shown = count_cards((*record.seen, *record.cards))
    if any(n > most for n, most in zip(shown, record.rules.shoe_counts, strict=True)):
        raise RecordError("'seen' and 'cards' together hold more of a card than the decks do.")
