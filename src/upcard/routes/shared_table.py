"""The requests at a shared table, by who may make them. None of the app's own is among them.

A request may use the table only up to its first step. Later steps run beside the game.
"""

from collections.abc import Callable
from typing import NamedTuple

from upcard.errors import IllegalActionError
from upcard.game.actions import Action
from upcard.game.bets import read_bet, read_stake
from upcard.game.rules import Rules
from upcard.game.side_bets import SIDE_BETS
from upcard.game.view import View
from upcard.player.player import BASIC
from upcard.reading.tables import read_table
from upcard.room.coaching import Coach
from upcard.room.guests import Guest
from upcard.room.purse import Coaching
from upcard.room.shared_table import SharedTable
from upcard.routes.requests import Endpoint, Function, Reply
from upcard.rule_book.presets import PRESETS
from upcard.solver.basic import basic_strategy
from upcard.steps import Steps
from upcard.storage.store import Store
from upcard.text.advice import Advice

MAX_BODY = 4096

FOR_GUESTS: dict[tuple[str, str], Endpoint] = {}  # By method and path.
FOR_THE_HOST: dict[tuple[str, str], Endpoint] = {}
AFTER_LEAVING = ("guest/me", "guest/records")  # All that is left to a guest who was removed.


class Asker(NamedTuple):
    """The guest is known by their key. No request can name another."""

    table: SharedTable
    guest: Guest


def _request(whose: dict[tuple[str, str], Endpoint], line: str) -> Callable[[Function], Function]:
    def enter(function: Function) -> Function:
        method, path = line.split()
        whose[method, path] = Endpoint(method, function, max_json=MAX_BODY)
        return function

    return enter


class Me(NamedTuple):
    name: str
    is_here: bool


@_request(FOR_GUESTS, "GET guest/me")
def me(app: Asker) -> Me:
    return Me(app.guest.name, app.guest.is_here)


@_request(FOR_GUESTS, "POST guest/bet")
def bet(app: Asker, turn: int, bet: str = "", side_stakes: list[str] | None = None) -> None:
    chips = read_bet(bet) if app.table.rules.has_chips else 1
    app.table.bet(app.guest, turn, chips, [read_stake(text) for text in side_stakes or ()])


@_request(FOR_GUESTS, "POST guest/take-back")
def take_back(app: Asker, turn: int) -> None:
    app.table.take_back(app.guest, turn)


@_request(FOR_GUESTS, "POST guest/act")
def act(app: Asker, turn: int, action: str) -> None:
    app.table.act(app.guest, turn, Action(action))


@_request(FOR_GUESTS, "POST guest/buy-in")
def buy_in(app: Asker) -> None:
    app.table.buy_in_again(app.guest)


@_request(FOR_GUESTS, "POST guest/sit-out")
def sit_out(app: Asker, sits_out: bool) -> None:
    app.table.sit_out(app.guest, sits_out)


@_request(FOR_GUESTS, "POST guest/seat")
def seat(app: Asker, wanted: bool) -> None:
    app.table.want_seat(app.guest, wanted)


@_request(FOR_GUESTS, "GET guest/records")
def records(app: Asker) -> Steps[Reply]:
    """Only finished rounds, whose hole cards have been turned."""
    yield 0
    lines = app.table.file.records_of(app.guest)
    if not lines:
        raise IllegalActionError("You have not finished a round yet.")
    headers = {"Content-Disposition": 'attachment; filename="upcard-friends.jsonl"'}
    return Reply(lines, "application/jsonl", headers)


@_request(FOR_GUESTS, "POST guest/coach/settings")
def coaching(app: Asker, mode: Coaching) -> None:
    app.table.set_coaching(app.guest, mode)


@_request(FOR_GUESTS, "GET guest/coach/hint")
def hint(app: Asker, turn: int) -> Steps[Advice]:
    coach = _before_the_move(app, turn)
    yield 0
    return (yield from coach.hint())


@_request(FOR_GUESTS, "GET guest/coach/warning")
def warning(app: Asker, turn: int, action: str) -> Steps[dict[str, Advice | None]]:
    coach = _before_the_move(app, turn)
    yield 0
    return {"warning": (yield from coach.warning(Action(action)))}


@_request(FOR_GUESTS, "GET guest/coach/verdict")
def verdict(app: Asker) -> Steps[Advice]:
    if app.guest.number not in app.table.last_moves:
        raise IllegalActionError("There is no move to judge.")
    view, action = app.table.last_moves[app.guest.number]
    yield 0
    return (yield from _coach(app.guest, view).verdict(action))


def _before_the_move(app: Asker, turn: int) -> Coach:
    view = app.table.decision(app.guest, turn)
    if not app.table.has_hints(app.guest):
        raise IllegalActionError("Your coach is off, or this match is played without hints.")
    return _coach(app.guest, view)


def _coach(guest: Guest, view: View) -> Coach:
    return Coach(view, guest.coaching, BASIC, hides_count=False, store=Store())


class Tables(NamedTuple):
    """What the host may choose from: titles, by name."""

    presets: dict[str, str]
    side_bets: dict[str, str]
    house_games: list[str]  # They have neither limits nor side bets.


@_request(FOR_THE_HOST, "GET host/tables")
def tables() -> Tables:
    presets = {name: preset.title for name, preset in PRESETS.items()}
    side_bets = {name: bet.title for name, bet in SIDE_BETS.items()}
    return Tables(presets, side_bets, [it for it in PRESETS if not Rules.parse(it).has_chips])


@_request(FOR_THE_HOST, "POST host/table")
def change_table(
    app: SharedTable,
    rules: str,
    limits: str = "",
    side_bets: list[str] | None = None,
    computers: int = 0,
) -> Steps[None]:
    table = read_table(rules, limits=limits or None, side_bets=side_bets or None, others=computers)
    app.change_table(table)
    yield 0
    basic_strategy(table.rules)  # While the guests bet, so that no move waits for it.


@_request(FOR_THE_HOST, "POST host/remove")
def remove(app: SharedTable, number: int) -> None:
    app.remove(number)


@_request(FOR_THE_HOST, "POST host/door")
def door(app: SharedTable, is_closed: bool) -> None:
    app.set_door(is_closed)


@_request(FOR_THE_HOST, "POST host/wait")
def wait(app: SharedTable, seconds: int) -> None:
    app.set_wait(seconds)


@_request(FOR_THE_HOST, "POST host/go-on")
def go_on(app: SharedTable, turn: int) -> None:
    app.time_out(turn)


@_request(FOR_THE_HOST, "POST host/match")
def match(app: SharedTable, rounds: int, allows_hints: bool = False) -> None:
    app.start_match(rounds, allows_hints)


@_request(FOR_THE_HOST, "POST host/end-match")
def end_match(app: SharedTable) -> None:
    app.end_match()
