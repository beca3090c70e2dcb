"""Judging a bet by the player's spread."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from upcard.game.bets import MAX_SEATS, Chips, Limits
from upcard.game.view import View
from upcard.player.playbook import Playbook
from upcard.player.spread import Bet, Spread
from upcard.records import Record


class BetSpot(NamedTuple):
    """All that a bet rests on, besides the player."""

    view: View  # Before the deal.
    limits: Limits
    seats: int  # The player's.
    computers: int

    @classmethod
    def of(cls, record: Record) -> "BetSpot":
        view = View(record.rules, seen=record.seen, bankroll=record.bankroll)
        computers = len(set(record.computers))
        return cls(view, record.limits, len(record.bets) - computers, computers)


class BetJudgement(NamedTuple):
    goes_by: str  # `true count` or `running count`.
    at_count: int
    wanted: Bet  # What the spread has for that count,
    right: tuple[int, ...]  # and the nearest that could be placed, by hand. Nothing sits out.
    placed: tuple[int, ...]
    edge: float  # The player's average win for each chip, at this point in the shoe.

    @property
    def is_wrong(self) -> bool:
        return self.placed != self.right

    @property
    def extra(self) -> int:
        """Chips bet beyond the spread. Below zero, those held back."""
        return sum(self.placed) - sum(self.right)

    @property
    def worth(self) -> float:
        """What leaving the spread does to the average result. It says nothing of the risk."""
        return self.extra * self.edge


def judge_bet(
    book: Playbook, spot: BetSpot, placed: tuple[int, ...] | None, edge: float
) -> BetJudgement:
    """For a hint, nothing has been placed yet."""
    system, count = book.player.system, book.player.count(spot.view).value
    assert system and book.spread, "only a counter with a spread has bets to judge"
    right = _right_bets(book.spread, count, spot)
    placed = right if placed is None else placed
    return BetJudgement(system.goes_by, count, book.spread.at(count), right, placed, edge)


def placed_in(record: Record) -> tuple[int, ...]:
    return tuple(record.bets[seat] for seat in record.own_seats)


def _right_bets(spread: Spread, count: int, spot: BetSpot) -> tuple[int, ...]:
    wanted = spread.at(count)
    if not wanted.chips:
        return ()
    each = spot.limits.nearest(wanted.chips)
    left: Chips | None = spot.view.bankroll
    # A spread that never speaks of hands is for each of the player's seats.
    most = wanted.hands if max(spread.hands) > 1 else spot.seats
    for hands in range(min(most, MAX_SEATS - spot.computers), 0, -1):
        bet = each if left is None else min(each, left // hands)
        if bet >= spot.limits.minimum:
            return (bet,) * hands
    return ()


@dataclass
class WrongBets:
    """Those that went the same way at one count, and the furthest from the spread."""

    worst: BetJudgement
    times: int = 0
    worth: float = 0.0


@dataclass
class BetReview:
    """Its size does not grow with the number of rounds."""

    judged: int = 0
    sat_out: int = 0
    wrong: dict[str, WrongBets] = field(default_factory=dict)

    @property
    def wrong_bets(self) -> int:
        return sum(each.times for each in self.wrong.values())

    def add(self, bet: BetJudgement) -> None:
        self.judged += 1
        if bet.is_wrong:
            # A loss and a gain are never netted in one entry.
            way = (bet.extra > 0) - (bet.extra < 0)
            name = f"{bet.goes_by} {bet.at_count}, {way}, {bet.edge > 0}"
            wrong = self.wrong.setdefault(name, WrongBets(bet))
            wrong.times += 1
            wrong.worth += bet.worth
            if abs(bet.extra) > abs(wrong.worst.extra):
                wrong.worst = bet

    @classmethod
    def restore(cls, saved: dict[str, Any]) -> "BetReview":
        """From JSON, in which every tuple has become a list."""
        review = cls(saved["judged"], saved["sat_out"])
        for name, wrong in saved["wrong"].items():
            goes_by, count, wanted, right, placed, edge = wrong["worst"]
            worst = BetJudgement(goes_by, count, Bet(*wanted), tuple(right), tuple(placed), edge)
            review.wrong[name] = WrongBets(worst, wrong["times"], wrong["worth"])
        return review
