"""What a side bet costs, beside the main bet."""

from collections.abc import Sequence
from typing import NamedTuple

from upcard.cards.lists import Cards, suited_cards
from upcard.game.rules import Rules
from upcard.game.side_bets import PayTable
from upcard.solver.basic import basic_return
from upcard.solver.side_bets import SideBetOdds, odds_of
from upcard.text import circles as words
from upcard.words import listing, percent, plural


class SideBetReport(NamedTuple):
    title: str
    about: str
    edge: str
    rows: list[words.LineRow]
    remarks: list[str]
    odds: SideBetOdds


class Price(NamedTuple):
    """What the coach says when a side bet is first placed."""

    headline: str
    reason: str


def side_bet_report(offer: PayTable, rules: Rules, seen: Cards = ()) -> SideBetReport:
    gone = suited_cards(seen, rules.decks)
    odds = odds_of(offer, rules, gone)
    shoe = f"with {plural(len(gone), 'card')} seen" if gone else "from a full shoe"
    return SideBetReport(
        offer.bet.title,
        f"{offer.bet.about}.",
        f"{words.edge_text(odds.ev)}, {shoe}",
        [words.row_of(line) for line in odds.lines],
        [words.cost_text(odds.ev, basic_return(rules)), words.spread_text(odds)],
        odds,
    )


def price_of(offers: Sequence[PayTable], rules: Rules) -> Price:
    returns = {offer.bet.title: odds_of(offer, rules).ev for offer in offers}
    main = basic_return(rules)
    if len(returns) == 1:
        [(title, ev)] = returns.items()
        return Price(f"{title}. {words.edge_text(ev)}.", words.cost_text(ev, main))
    edges = listing([f"{percent(-ev)} on {title}" for title, ev in returns.items()])
    return Price(f"The house edge is {edges}.", f"On the main bet it is {percent(-main)}.")
