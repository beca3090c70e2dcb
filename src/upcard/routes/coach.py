"""The coach, on moves and on bets. It thinks without holding the session, so it delays no card."""

from typing import TYPE_CHECKING, NamedTuple

from upcard.errors import IllegalActionError
from upcard.game.actions import Action
from upcard.player.counting import SYSTEMS
from upcard.reading.players import PlayerText
from upcard.room.coaching import (
    BetCoach,
    Coach,
    OddsPanel,
    answer_quiz,
    odds_panel,
    prepare,
    read_placed,
)
from upcard.room.purse import Coaching
from upcard.routes.app_state import AppState
from upcard.routes.requests import request
from upcard.routes.table import TableState, state_of
from upcard.steps import Steps
from upcard.text.advice import Advice, Feedback
from upcard.text.bet_advice import BetAdvice

if TYPE_CHECKING:
    from upcard.uses.side_bet import Price


class SystemTags(NamedTuple):
    title: str
    tags: tuple[float, ...]
    balanced: bool


@request("GET", "coach/systems")
def systems() -> dict[str, SystemTags]:
    return {name: SystemTags(it.title, it.tags, it.is_balanced) for name, it in SYSTEMS.items()}


@request("POST", "coach/settings")
def settings(
    app: AppState,
    version: int,
    mode: Coaching,
    count: str | None,
    quiz: bool,
    player: PlayerText | None = None,
) -> TableState:
    with app.session(version) as session:
        session.set_coach(mode, count, quiz, player)
        return state_of(session)


@request("GET", "coach/prepare")
def get_ready(app: AppState) -> Steps[dict[str, None]]:
    with app.session() as session:
        rules, player = session.rules, session.player
    yield from prepare(app.store, rules, player)
    return {}


@request("GET", "coach/hint")
def hint(app: AppState, version: int) -> Steps[Advice]:
    return _coach(app, version).hint()


@request("GET", "coach/odds")
def odds(app: AppState, version: int) -> OddsPanel:
    return odds_panel(_coach(app, version).view)


@request("GET", "coach/warning")
def warning(app: AppState, version: int, action: str) -> Steps[dict[str, Advice | None]]:
    return {"warning": (yield from _coach(app, version).warning(Action(action)))}


@request("GET", "coach/verdict")
def verdict(app: AppState, version: int) -> Steps[Advice]:
    with app.session(version) as session:
        if session.last_move is None:
            raise IllegalActionError("There is no move to judge.")
        view, action = session.last_move
        coach = Coach.at(session, view)
    return coach.verdict(action)


@request("GET", "coach/side-bets")
def side_bets(app: AppState) -> "Price":
    from upcard.uses.side_bet import price_of

    with app.session() as session:
        offers, rules = session.new_side_bets, session.rules
    if not offers:
        raise IllegalActionError("There is no new side bet to price.")
    return price_of(offers, rules)


@request("POST", "coach/quiz")
def quiz(app: AppState, version: int, text: str) -> dict[str, Feedback | None]:
    with app.session(version) as session:
        return {"feedback": answer_quiz(session, text)}


def _coach(app: AppState, version: int) -> Coach:
    with app.session(version) as session:
        if session.table.is_over:
            raise IllegalActionError("There is no decision to make.")
        return Coach.at(session)


@request("POST", "bets/sit-out")
def sit_out(app: AppState, version: int) -> Steps[TableState]:
    with app.session(version) as session:
        rules, player = session.rules, session.player
    plays = yield from prepare(app.store, rules, player)
    with app.session(version) as session:
        return state_of(session, session.sit_out(plays))


@request("GET", "bets/hint")
def bet_hint(app: AppState, version: int) -> Steps[BetAdvice]:
    with app.session(version) as session:
        return BetCoach.before_deal(session).hint()


@request("GET", "bets/warning")
def bet_warning(app: AppState, version: int, bets: str) -> Steps[dict[str, BetAdvice | None]]:
    with app.session(version) as session:
        coach = BetCoach.before_deal(session, read_placed(session, bets))
    return {"warning": (yield from coach.warning())}


@request("GET", "bets/verdict")
def bet_verdict(app: AppState, version: int) -> Steps[BetAdvice]:
    with app.session(version) as session:
        coach = BetCoach.after_deal(session)
    if coach is None:
        raise IllegalActionError("There is no bet to judge.")
    return coach.verdict()
