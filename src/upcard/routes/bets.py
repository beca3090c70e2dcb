"""A counter's bets. These may solve the table, so they are apart from its other requests."""

from upcard.errors import IllegalActionError
from upcard.room.coaching import BetCoach, prepare, read_placed
from upcard.routes.app_state import AppState
from upcard.routes.requests import request
from upcard.routes.table import TableState, state_of
from upcard.steps import Steps
from upcard.text.bet_advice import BetAdvice


@request("POST", "bets/sit-out")
def sit_out(app: AppState, version: int) -> Steps[TableState]:
    with app.session(version) as session:
        rules, player = session.rules, session.player
    plays = yield from prepare(app.store, rules, player)
    with app.session(version) as session:
        return state_of(session, session.sit_out(plays))


@request("GET", "bets/hint")
def hint(app: AppState, version: int) -> Steps[BetAdvice]:
    with app.session(version) as session:
        return BetCoach.before_deal(session).hint()


@request("GET", "bets/warning")
def warning(app: AppState, version: int, bets: str) -> Steps[dict[str, BetAdvice | None]]:
    with app.session(version) as session:
        coach = BetCoach.before_deal(session, read_placed(session, bets))
    return {"warning": (yield from coach.warning())}


@request("GET", "bets/verdict")
def verdict(app: AppState, version: int) -> Steps[BetAdvice]:
    with app.session(version) as session:
        coach = BetCoach.after_deal(session)
    if coach is None:
        raise IllegalActionError("There is no bet to judge.")
    return coach.verdict()
