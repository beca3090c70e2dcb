"""A counter's bets. These may solve the table, so they are apart from its other requests."""

from upcard.errors import IllegalActionError
from upcard.room.bet_coaching import BetCoach, read_placed, stand_in
from upcard.routes.desk import Desk
from upcard.routes.requests import request
from upcard.routes.table import TableState, state_of
from upcard.steps import Steps
from upcard.text.bet_advice import BetAdvice


@request("POST", "bets/sit-out")
def sit_out(desk: Desk, version: int) -> Steps[TableState]:
    with desk.session(version) as session:
        rules, player = session.rules, session.player
    plays = yield from stand_in(rules, player, desk.store)
    with desk.session(version) as session:
        return state_of(session, session.sit_out(plays))


@request("GET", "bets/hint")
def hint(desk: Desk, version: int) -> Steps[BetAdvice]:
    with desk.session(version) as session:
        return BetCoach.before_deal(session).hint()


@request("GET", "bets/warning")
def warning(desk: Desk, version: int, bets: str) -> Steps[dict[str, BetAdvice | None]]:
    with desk.session(version) as session:
        coach = BetCoach.before_deal(session, read_placed(session, bets))
    return {"warning": (yield from coach.warning())}


@request("GET", "bets/verdict")
def verdict(desk: Desk, version: int) -> Steps[BetAdvice]:
    with desk.session(version) as session:
        coach = BetCoach.after_deal(session)
    if coach is None:
        raise IllegalActionError("There is no bet to judge.")
    return coach.verdict()
