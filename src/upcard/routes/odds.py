"""The calculator."""

from upcard.game.rules import Rules
from upcard.routes.app_state import AppState
from upcard.routes.requests import request
from upcard.steps import Steps
from upcard.table import Table
from upcard.uses.odds import OddsReport, Question, answer, report


@request("GET", "odds")
def calculate(
    app: AppState,
    rules: Rules,
    hand: str,
    up: str,
    seen: str = "",
    hands: int = 1,
    doubles: int = 0,
    token: bool = False,
) -> Steps[OddsReport]:
    question = Question(hand, up, Table(rules), seen, hands=hands, doubles=doubles, token=token)
    return report((yield from answer(question, app.store)))
