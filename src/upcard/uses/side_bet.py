"""What a side bet costs, beside the main bet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from upcard.cards.lists import suited_cards
from upcard.errors import SettingError
from upcard.game.rules import Rules
from upcard.game.side_bets import SIDE_BETS, PayTable
from upcard.reading.pay_tables import read_pay_table, read_side_bet, write_pays
from upcard.report import Report, Section
from upcard.solver.basic import basic_return
from upcard.solver.side_bets import LineOdds, SideBetOdds, odds_of
from upcard.steps import Steps, at_once
from upcard.storage.store import Store
from upcard.table import Table
from upcard.text.rules import rules_name
from upcard.uses.parts import Part, Parts, Words
from upcard.words import chips, listing, number, percent, plural

ROUNDS = 100  # Over which a side bet's spread of results is told.
_NAME_HELP = "A side bet, such as 21+3. Without one, all are listed."


@dataclass(frozen=True)
class Question:
    """Price a side bet exactly, with any pay table."""

    name: Annotated[str, Part(_NAME_HELP, "[NAME]", kind=Words, is_argument=True)] = ""
    pays: Annotated[
        str | None, Part("What each line pays to 1, best first: '25 12 6'.", "PAYS")
    ] = None
    seen: Annotated[
        str, Part("Cards out of the shoe, with suits: 'QH 5S'.", "CARDS", kind=Words)
    ] = ""
    table: Annotated[Table, Parts("rules")] = Table()


class Priced(NamedTuple):
    question: Question
    bets: list[tuple[PayTable, SideBetOdds]]  # The one that was named, or all.
    main_ev: float  # By basic strategy, from a full shoe.
    cards_seen: int


def answer(question: Question, store: Store) -> Steps[Priced]:
    rules, name, pays = question.table.rules, question.name, question.pays
    if pays is None:
        offers = [read_side_bet(each, rules) for each in ([name] if name else SIDE_BETS)]
    elif not name:
        raise SettingError("--pays needs a side bet's name. 'upcard side-bet' lists them.")
    elif ":" in name:
        raise SettingError("Give the pays after the name or with --pays, not both.")
    else:
        offers = [read_pay_table(name, pays)]
    gone = suited_cards(question.seen, rules.decks)
    bets = [(offer, odds_of(offer, rules, gone)) for offer in offers]
    return at_once(Priced(question, bets, basic_return(rules), len(gone)))


class LineRow(NamedTuple):
    name: str
    pays: str
    chance: str
    how_often: str


@dataclass(frozen=True, kw_only=True)
class SideBetReport(Report):
    title: str
    edge: str
    rows: list[LineRow]
    odds: SideBetOdds


def report(priced: Priced) -> Report:
    rules, seen = priced.question.table.rules, priced.cards_seen
    shoe = f"with {plural(seen, 'card')} seen" if seen else "from a full shoe"
    if not priced.question.name:
        return _report_of_all(priced, shoe)
    [(offer, odds)] = priced.bets
    rows, edge = [_row(line) for line in odds.lines], f"{_edge(odds.ev)}, {shoe}"
    about = f"{offer.bet.title}: {offer.bet.about.lower()}."
    return SideBetReport(
        numbers={"rules": str(rules), **_numbers(offer, odds)},
        rules=rules_name(rules),
        sections=[
            Section(
                about, ["Line", "Pays", "Chance", "Rounds"], [list(row) for row in rows], words=[0]
            ),
            Section(edge, lines=[_cost(odds.ev, priced.main_ev), _spread(odds)]),
        ],
        title=offer.bet.title,
        edge=edge,
        rows=rows,
        odds=odds,
    )


def _report_of_all(priced: Priced, shoe: str) -> Report:
    rules = priced.question.table.rules
    rows = [[offer.name, write_pays(offer), percent(-odds.ev)] for offer, odds in priced.bets]
    main = f"On the main bet, from a full shoe, it is {percent(-priced.main_ev)}."
    headers = ["Side bet", "Usual pays", "House edge"]
    return Report(
        numbers={"rules": str(rules), "side_bets": [_numbers(*bet) for bet in priced.bets]},
        rules=rules_name(rules),
        sections=[Section(shoe.capitalize(), headers, rows, [main], words=[0, 1])],
        notes=["'upcard side-bet NAME' shows one bet line by line."],
    )


class Price(NamedTuple):
    """What the coach says when a side bet is first placed."""

    headline: str
    reason: str


def price_of(offers: Sequence[PayTable], rules: Rules) -> Price:
    returns = {offer.bet.title: odds_of(offer, rules).ev for offer in offers}
    main = basic_return(rules)
    if len(returns) == 1:
        [(title, ev)] = returns.items()
        return Price(f"{title}. {_edge(ev)}.", _cost(ev, main))
    edges = listing([f"{percent(-ev)} on {title}" for title, ev in returns.items()])
    return Price(f"The house edge is {edges}.", f"On the main bet it is {percent(-main)}.")


def _numbers(offer: PayTable, odds: SideBetOdds) -> dict[str, object]:
    lines = [line._asdict() for line in odds.lines]
    return {"name": offer.name, "ev": odds.ev, "sd": odds.sd, "lines": lines}


def _row(line: LineOdds) -> LineRow:
    if not line.chance:
        return LineRow(line.name, f"{chips(line.pays)} to 1", "0%", "never")
    once_in = number(1 / line.chance, 1 if line.chance > 0.01 else 0)
    return LineRow(
        line.name, f"{chips(line.pays)} to 1", percent(line.chance, 4), f"1 in {once_in}"
    )


def _edge(ev: float) -> str:
    return f"Your edge: {percent(ev)}" if ev > 0 else f"House edge: {percent(-ev)}"


def _per_hundred(ev: float) -> str:
    """`loses 6.11 chips`, of each 100 that are bet."""
    return f"{'wins' if ev > 0 else 'loses'} {number(abs(100 * ev), 2)} chips"


def _cost(ev: float, main_ev: float) -> str:
    """Beside the main bet, played by basic strategy from a full shoe."""
    words = (
        f"On average it {_per_hundred(ev)} for each 100 staked. The main bet, by basic strategy "
        f"from a full shoe, {_per_hundred(main_ev)}"
    )
    if main_ev < -0.0005 and ev < 2 * main_ev:
        return f"{words}, so this costs {number(ev / main_ev)} times as much."
    return f"{words}."


def _spread(odds: SideBetOdds) -> str:
    wins = sum(line.chance for line in odds.lines if line.pays)
    return (
        f"It wins in {percent(wins, 1)} of rounds. Its standard deviation is "
        f"{number(odds.sd, 2)} stakes a round: {ROUNDS} such bets of 1 chip come to "
        f"{number(ROUNDS * odds.ev, signed=True)} on average, give or take "
        f"{number(ROUNDS**0.5 * odds.sd)}."
    )
