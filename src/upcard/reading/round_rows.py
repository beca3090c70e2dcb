"""Rounds as CSV for a spreadsheet: a row a round, with its result."""

import csv
import io
from collections.abc import Iterable
from datetime import datetime

from upcard.cards.lists import codes
from upcard.game.bets import Chips, as_number
from upcard.game.seat import Seat, winner_of
from upcard.records import Record, Replay

HEADER = (
    "round,time,rules,count,bet,staked,hands,totals,dealer,dealer_total,actions,result,net,bankroll"
)
_RESULTS = {"player": "win", "dealer": "loss", "draw": "draw"}


def write_row(number: int, record: Record) -> str:
    """The player's own seats count together. Their hands are parted by `|`."""
    replay = Replay(record)
    actions = [move for move in replay.decisions() if replay.round.seat in record.own_seats]
    seats = [replay.round.seats[seat] for seat in record.own_seats]
    hands = [held.hand for seat in seats for held in seat.hands]
    net = sum(seat.net for seat in seats)
    result = _RESULTS[winner_of(sum(seat.main_net for seat in seats))]
    return _line(
        [
            number,
            record.time and f"{datetime.fromisoformat(record.time):%Y-%m-%d %H:%M:%S}",
            record.rules,
            _as_text(record.count or ""),
            sum(seat.bet for seat in seats),
            as_number(sum(map(_put_out, seats))),
            " | ".join(codes(hand) for hand in hands),
            " | ".join(str(hand.value) for hand in hands),
            codes(replay.round.dealer),
            replay.round.dealer.value,
            " ".join(actions),
            "sat out" if record.sat_out else result,
            as_number(net),
            None if record.bankroll is None else as_number(record.bankroll + net),
        ]
    )


def _put_out(seat: Seat) -> Chips:
    on_the_side = sum(wager.stake for wager in seat.side_bets)
    return sum(held.stake for held in seat.hands) + seat.insurance + on_the_side


def _as_text(text: str) -> str:
    """A spreadsheet would take tags such as `-1 1 1` for a formula."""
    return text if not text or text[0].isalpha() else f"tags {text}"


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().removesuffix("\r\n")
