"""Playing: the table as it stands, and the moves."""

from dataclasses import dataclass
from typing import NamedTuple

from upcard.errors import SettingError
from upcard.game.rules import Rules, brief, preset_name
from upcard.game.shoe import cut_card
from upcard.game.view import Frame, View
from upcard.player.counting import why_not_count
from upcard.reading.pay_tables import write_pays
from upcard.reading.players import write_player
from upcard.reading.tables import changed_table, limits_in, write_limits
from upcard.room.coaching import count_line
from upcard.room.purse import Coaching
from upcard.room.session import Session
from upcard.room.table import BetChoices, Seating, with_computers
from upcard.routes.app_state import AppState
from upcard.routes.requests import request
from upcard.table import Table
from upcard.text.account import spoken
from upcard.text.circles import placard_of
from upcard.text.rules import lettering, table_title
from upcard.text.scene import Choice, Scene, buttons_of, cards_left, seat_name
from upcard.words import chips


class Chair(NamedTuple):
    name: str
    computer: bool


class Offer(NamedTuple):
    name: str
    title: str
    short: str
    pays: str


@dataclass
class Felt:
    """A table, before any card."""

    rules: str
    title: str
    lettering: list[str]
    has_chips: bool
    has_cut_card: bool
    why_not_count: str  # Empty where a player may.
    places: list[Chair]
    seats: int
    computers: int
    limits: str
    minimum: int
    maximum: int
    usual_bet: int
    placard: list[str]
    side_bets: list[Offer]


class ShoeLevel(NamedTuple):
    size: int
    left: int
    discards: int
    behind_cut: int
    shuffle_due: bool


@dataclass
class Moment:
    scene: Scene
    bankroll: str | None
    count: str
    shoe: ShoeLevel


@dataclass
class Happening(Moment):
    kind: str
    said: str


@dataclass
class CoachSettings:
    mode: Coaching
    count: str | None
    quiz: bool
    warns: bool
    gives_verdicts: bool
    player: str | None


class TableState(NamedTuple):
    version: int
    table: Felt
    next_table: Felt | None
    frames: list[Happening]
    now: Moment
    over: bool
    buttons: list[Choice]
    bets: list[int]
    side_stakes: list[list[int]]
    bet_choices: BetChoices
    new_side_bets: bool  # The coach has their price to tell.
    buy_in: str | None
    next_step: str  # The label of the button that deals, or else buys in or moves on.
    winnings: str
    bought: str
    tally: list[str]
    coach: CoachSettings
    quiz_due: bool
    practice: bool
    notice: str


@request("GET", "table")
def look(app: AppState) -> TableState:
    with app.session() as session:
        return state_of(session)


@request("POST", "deal")
def deal(
    app: AppState,
    version: int,
    bets: list[str] | None = None,
    side_stakes: list[list[str]] | None = None,
) -> TableState:
    with app.session(version) as session:
        frames = session.deal(session.read_bets(bets), session.read_stakes(side_stakes))
        return state_of(session, frames)


@request("POST", "act")
def act(app: AppState, version: int, action: str) -> TableState:
    with app.session(version) as session:
        return state_of(session, session.act(action))


@request("POST", "sit")
def sit(
    app: AppState,
    version: int,
    rules: str | None = None,
    seats: int = 1,
    computers: int | None = None,
    limits: str | None = None,
    side_bets: list[str] | None = None,
    table: Table | None = None,
) -> TableState:
    """Without a whole `table`, limits and side bets that are left out stay, if there are chips."""
    with app.session(version) as session:
        if table is None:
            if rules is None:
                raise SettingError("Give the 'rules' to sit down at, or a whole 'table'.")
            old = session.table.seating
            has_chips = Rules.parse(rules).has_chips
            table = Table(limits=old.limits, side_bets=old.side_bets) if has_chips else Table()
        if rules and limits_in(rules):
            limits = limits or None  # A blank field does not contradict the text.
        table = changed_table(table, rules=rules, limits=limits, side_bets=side_bets)
        if computers is not None:
            table = with_computers(table, computers)
        session.change_table(Seating(table, seats))
        return state_of(session)


@request("POST", "buy-in")
def buy_in(app: AppState, version: int) -> TableState:
    with app.session(version) as session:
        session.buy_in()
        return state_of(session)


def state_of(session: Session, frames: list[Frame] | None = None) -> TableState:
    purse, mode, seating = session.purse, session.purse.coaching, session.table.seating
    player = session.choices.player_at(session.rules)
    happenings = [
        Happening(
            **vars(_moment(session, frame.view)),
            kind=frame.event.kind,
            said=spoken(frame, session.table.dealt.computer_seats),
        )
        for frame in frames or ()
    ]
    return TableState(
        version=session.version,
        table=felt_of(seating),
        next_table=felt_of(session.next_table) if session.next_table else None,
        frames=happenings,
        now=_moment(session),
        over=session.table.is_over,
        buttons=buttons_of(session.table.view),
        bets=session.bets,
        side_stakes=session.side_stakes,
        bet_choices=session.bet_choices,
        new_side_bets=bool(session.new_side_bets),
        buy_in=chips(seating.buy_in) if session.is_broke else None,
        next_step=session.next_step,
        winnings=chips(purse.winnings, signed=True),
        bought=chips(purse.bought),
        tally=purse.tally(session.rules),
        coach=CoachSettings(
            mode,
            player.system.name if player.system else None,
            purse.quiz,
            mode.warns,
            mode.gives_verdicts,
            write_player(player),
        ),
        quiz_due=session.quiz_due,
        practice=session.practice,
        notice=session.notice,
    )


def felt_of(seating: Seating) -> Felt:
    rules, computers = seating.rules, seating.computer_seats
    places = seating.seats + seating.computers
    return Felt(
        rules=preset_name(rules) or brief(rules),
        title=table_title(rules),
        lettering=lettering(rules),
        has_chips=rules.has_chips,
        has_cut_card=rules.penetration is not None,
        why_not_count=why_not_count(rules),
        places=[Chair(seat_name(n, places, computers), n in computers) for n in range(places)],
        seats=seating.seats,
        computers=seating.computers,
        limits=write_limits(seating.limits),
        minimum=seating.limits.minimum,
        maximum=seating.limits.maximum,
        usual_bet=seating.table.usual_bet,
        placard=placard_of(seating.limits),
        side_bets=[
            Offer(offer.name, offer.bet.title, offer.bet.short, write_pays(offer))
            for offer in seating.side_bets
        ],
    )


def _moment(session: Session, past: View | None = None) -> Moment:
    view = past or session.table.view
    bankroll = None if view.bankroll is None else chips(view.bankroll)
    return Moment(session.scene(past), bankroll, count_line(session, view), shoe_level(view))


def shoe_level(view: View) -> ShoeLevel:
    size, cut = view.rules.shoe_size, cut_card(view.rules)
    return ShoeLevel(size, cards_left(view), len(view.seen), size - cut, view.shuffle_due)
