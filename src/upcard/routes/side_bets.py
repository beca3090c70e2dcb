"""The side bets that a table can offer, and their odds."""

from typing import TYPE_CHECKING, NamedTuple

from upcard.game.rules import Rules
from upcard.game.side_bets import SIDE_BETS
from upcard.reading.pay_tables import read_pay_table, write_pays
from upcard.routes.requests import request

if TYPE_CHECKING:
    from upcard.uses.side_bets import SideBetReport


class SideBetChoice(NamedTuple):
    name: str
    title: str
    about: str
    lines: list[str]
    pays: str  # The usual ones.


@request("GET", "side-bets")
def choices() -> list[SideBetChoice]:
    return [
        SideBetChoice(
            name, bet.title, bet.about, list(bet.usual_pays), write_pays(read_pay_table(name))
        )
        for name, bet in SIDE_BETS.items()
    ]


@request("GET", "side-bets/odds")
def odds(rules: Rules, name: str, pays: str = "", seen: str = "") -> "SideBetReport":
    from upcard.uses.side_bets import side_bet_report  # Choosing a table needs no NumPy.

    return side_bet_report(read_pay_table(name, pays.strip() or None), rules, seen)
