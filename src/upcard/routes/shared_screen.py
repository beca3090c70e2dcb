"""What the screens at a shared table are told: one part for all, and a small one for each guest.

All that they learn of a round comes from its `View`, which has no hole card.
"""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from upcard.cards import Hand
from upcard.game.reasons import VOID
from upcard.game.side_bets import SideWager
from upcard.game.view import Frame, View
from upcard.room.guests import Guest
from upcard.room.purse import Coaching
from upcard.room.shared_table import SharedTable
from upcard.room.table import Seating
from upcard.routes.table import Felt, ShoeLevel, felt_of, shoe_level
from upcard.table import Table
from upcard.text.account import spoken
from upcard.text.circles import circle_of
from upcard.text.rules import table_title
from upcard.text.scene import (
    Choice,
    HandScene,
    Scene,
    SeatScene,
    buttons_of,
    dealer_ending,
    scene_of,
)
from upcard.words import chips, listing, number, percent, plural


class Shown(NamedTuple):
    scene: Scene
    shoe: ShoeLevel
    kind: str = ""
    said: str = ""
    seat: int | None = None  # Whose card or move it is.


class Row(NamedTuple):
    """A guest on the scoreboard."""

    number: int
    name: str
    is_seated: bool
    doing: str
    rounds: int
    standing: str  # Their chips, or at a house game the rounds won, lost and drawn.
    net: str
    cost: str  # Of their mistakes,
    cost_share: str  # and that as a share of what they bet.


class MatchWords(NamedTuple):
    is_on: bool
    is_news: bool
    title: str
    winners: dict[str, str]


class Common(NamedTuple):
    version: int
    turn: int
    table: Felt
    frames: list[Shown]
    now: Shown
    bets: Scene | None  # Between rounds: the seats, with the bets that are down.
    waiting: str  # For whom.
    seconds: float | None  # What is left of that wait,
    wait: int  # and the whole of it.
    rows: list[Row]
    match: MatchWords | None
    is_closed: bool
    notice: str


class Own(NamedTuple):
    number: int
    name: str
    seat: int | None  # In the round on the felt,
    place: int | None  # and among the bets.
    standing: str
    message: str  # What they are asked, or how they fared.
    winner: str
    net: str
    buttons: list[Choice]
    bets: list[int]
    side_stakes: list[list[int]]
    is_ready: bool
    sits_out: bool
    wants_seat: bool
    is_out: bool
    buy_in: str | None
    coaching: Coaching
    has_hints: bool


class Update(NamedTuple):
    common: Common
    own: Own | None  # None for the host.


def common_of(table: SharedTable, frames: list[Frame]) -> Common:
    evening, dealt = table.evening, table.dealt
    people = [guest.name for guest in dealt if guest]
    names = people + _computers(len(dealt) - len(people))

    def scene(view: View) -> Scene:
        whole = scene_of(view)
        seats = [
            seat._replace(name=names[n], computer=dealt[n] is None)
            for n, seat in enumerate(whole.seats)
        ]
        return Scene(whole.dealer, seats, "", "", "")

    def shown(frame: Frame) -> Shown:
        (kind, seat, *_), view = frame
        name = "" if seat is None else names[seat]
        said = "" if kind == "side bets" else spoken(frame, range(len(names)), name)
        return Shown(scene(view), shoe_level(view), kind, said, seat)

    view = table.view
    now = scene(view)._replace(message=_ending(table, view))
    return Common(
        version=table.file.version,
        turn=evening.turn,
        table=_felt(evening.table),
        frames=[shown(frame) for frame in frames],
        now=Shown(now, shoe_level(view)),
        bets=_bets(table) if table.is_over else None,
        waiting=_waiting(table),
        seconds=None if table.deadline is None else round(table.deadline - table.clock(), 1),
        wait=evening.wait,
        rows=_rows(table),
        match=_match(table),
        is_closed=evening.is_closed,
        notice=_notice(table),
    )


def own_of(table: SharedTable, guest: Guest, view: View) -> Own:
    """`view` is the table's, which is made once for all."""
    dealt, seated, offered = table.evening.dealt, table.seated, table.evening.table
    seat = dealt.index(guest.number) if guest.number in dealt and view.seats else None
    is_asked = seat == view.seat and not table.is_over
    message = winner = net = ""
    if seat is not None and (is_asked or table.is_over):
        own = scene_of(replace(view, seats=(view.seats[seat],), seat=0))
        message, winner, net = own.message, own.winner, own.net
    staked = 0 if seat is None or table.is_over else view.seats[seat].staked
    bet = offered.limits.nearest(min(guest.bet or offered.usual_bet, int(guest.chips)))
    stakes = guest.side_stakes if bet + sum(guest.side_stakes) <= guest.chips else []
    may_buy_in = table.is_over and table.is_broke(guest) and not table.match
    standing = f"{chips(guest.chips - staked)} chips"
    if not table.rules.has_chips:
        tally = guest.score_at(table.rules).tally
        standing = f"Won {tally.get('player', 0)}, lost {tally.get('dealer', 0)}"
    return Own(
        number=guest.number,
        name=guest.name,
        seat=seat,
        place=seated.index(guest) if guest in seated else None,
        standing=standing,
        message=message,
        winner=winner,
        net=net,
        buttons=buttons_of(view) if is_asked else [],
        bets=[bet],
        side_stakes=[[stake] for stake in stakes or [0] * len(offered.side_bets)],
        is_ready=guest.is_ready,
        sits_out=guest.sits_out,
        wants_seat=guest.wants_seat,
        is_out=table.is_out(guest),
        buy_in=chips(table.buy_in) if may_buy_in else None,
        coaching=guest.coaching,
        has_hints=table.has_hints(guest),
    )


@lru_cache(maxsize=4)
def _felt(table: Table) -> Felt:
    return felt_of(Seating(table))


def _computers(count: int) -> list[str]:
    return [f"Computer {n + 1}" for n in range(count)]


def _ending(table: SharedTable, view: View) -> str:
    if table.is_void:
        return VOID
    return dealer_ending(view) if table.is_over and view.seats else ""


def _bets(table: SharedTable) -> Scene:
    offers, no_cards = table.evening.table.side_bets, HandScene(Hand(), "")
    seats = []
    for guest in table.seated:
        hand, stakes = no_cards._replace(result="Sits out" if guest.sits_out else ""), []
        if guest.is_ready and table.rules.has_chips:
            hand, stakes = hand._replace(stake=chips(guest.bet)), guest.side_stakes
        elif guest.is_ready:
            hand = hand._replace(result="Ready", winner="player")
        wagers = [SideWager(0, *each) for each in zip(offers, stakes, strict=False) if each[1]]
        seats.append(SeatScene(guest.name, False, [hand], "", list(map(circle_of, wagers))))
    seats += [SeatScene(name, True, [no_cards], "") for name in _computers(table.computers)]
    return Scene(no_cards, seats, "", "", "")


def _waiting(table: SharedTable) -> str:
    names = [guest.name for guest in table.awaited]
    if not table.is_over:
        return f"{names[0]}’s turn"
    if not any(guest.is_ready for guest in table.seated):
        return ""
    return f"Waiting for {listing(names) if len(names) < 4 else plural(len(names), 'player')}"


def _rows(table: SharedTable) -> list[Row]:
    """Best result first. Those who have yet to play come last."""
    rules, seated, in_turn = table.rules, table.seated, table.in_turn
    scores = [(guest, guest.score_at(rules)) for guest in table.here]
    rows = []
    for guest, score in sorted(scores, key=lambda it: (not it[1].rounds, -it[1].net)):
        is_seated = guest in seated
        tally = "–".join(str(score.tally.get(it, 0)) for it in ("player", "dealer", "draw"))
        states = {
            "Watching": not is_seated,
            "To play": guest is in_turn,
            "Out of chips": table.is_over and table.is_broke(guest),
            "Sits out": guest.sits_out,
            "Ready": guest.is_ready,
        }
        rows.append(
            Row(
                guest.number,
                guest.name,
                is_seated,
                next(filter(states.get, states), ""),
                score.rounds,
                chips(guest.chips) if rules.has_chips else tally,
                chips(score.net, signed=True),
                number(score.cost, 2),
                f"{percent(score.cost_share, 1)} of bets" if score.mistakes else "no mistakes",
            )
        )
    return rows


def _match(table: SharedTable) -> MatchWords | None:
    match = table.evening.match
    if match is None:
        return None
    if not match.is_over:
        return MatchWords(True, False, f"Round {match.played + 1} of {match.rounds}", {})
    winners = {"Best result": listing(match.most_won), "Best play": listing(match.best_played)}
    title = "The match is over" if match.is_news else f"Last match: {plural(match.played, 'round')}"
    return MatchWords(False, match.is_news, title, {k: v for k, v in winners.items() if v})


def _notice(table: SharedTable) -> str:
    """The reason why nothing is saved names the host's folder, so only the terminal is told it."""
    notes = ["The host’s computer cannot save the table just now."] if table.file.unsaved else []
    if next_table := table.evening.next_table:
        after = "match" if table.match else "round"
        notes.append(f"The table changes after this {after}: {table_title(next_table.rules)}.")
    if table.evening.next_match:
        notes.append("A match starts after this round.")
    return " ".join(notes)
