"""The side bets that a table can offer, and their odds."""

from typing import NamedTuple

from upcard.game.rules import Rules
from upcard.game.side_bets import SIDE_BETS
from upcard.reading.pay_tables import read_pay_table, write_pays
from upcard.report import Report
from upcard.routes.app_state import AppState
from upcard.routes.requests import request
from upcard.steps import Steps
from upcard.table import Table


class SideBetChoice(NamedTuple):
    name: str
    title: str
    about: str
    lines: list[str]
    pays: str  # The usual ones.


@request("GET", "side-bets")
def choices(rules: Rules | None = None) -> list[SideBetChoice]:
    return [
        SideBetChoice(
            name,
            bet.title,
            bet.about,
            list(bet.usual_pays),
            write_pays(read_pay_table(name, rules=rules)),
        )
        for name, bet in SIDE_BETS.items()
    ]


@request("GET", "side-bets/odds")
def odds(app: AppState, rules: Rules, name: str, pays: str = "", seen: str = "") -> Steps[Report]:
    from upcard.uses.side_bet import Question, answer, report  # Choosing a table needs no NumPy.

    question = Question(name, pays.strip() or None, seen, Table(rules))
    return report((yield from answer(question, app.store)))
