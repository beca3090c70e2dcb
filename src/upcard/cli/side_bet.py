"""`upcard side-bet`"""

from typing import Annotated

from typer import Argument, Option

from upcard.cards.lists import suited_cards
from upcard.cli.options import JsonOption, RulesOption
from upcard.cli.output import console, figures, heading, name_rules, print_json
from upcard.errors import SettingError
from upcard.game.rules import Rules
from upcard.game.side_bets import SIDE_BETS, PayTable
from upcard.reading.pay_tables import read_pay_table, read_side_bet, write_pays
from upcard.words import percent, plural


def command(
    words: Annotated[
        list[str] | None,
        Argument(metavar="[NAME]", help="A side bet, such as 21+3. Without one, all are listed."),
    ] = None,
    pays: Annotated[
        str | None,
        Option("--pays", metavar="PAYS", help="What each line pays to 1, best first: '25 12 6'."),
    ] = None,
    seen: Annotated[
        list[str] | None,
        Option("--seen", metavar="CARDS", help="Cards out of the shoe, with suits: 'QH 5S'."),
    ] = None,
    rules: RulesOption = "casino",
    as_json: JsonOption = False,
) -> None:
    """Price a side bet exactly, with any pay table."""
    table, name, gone = Rules.parse(rules), " ".join(words or ()), " ".join(seen or ())
    if pays is not None and not name:
        raise SettingError("--pays needs a side bet's name. 'upcard side-bet' lists them.")
    if pays is not None and ":" in name:
        raise SettingError("Give the pays after the name or with --pays, not both.")
    if name:
        offer = read_side_bet(name) if pays is None else read_pay_table(name, pays)
        if as_json:
            print_json({"rules": str(table), **_as_json(offer, table, gone)})
        else:
            _show_one(offer, table, gone)
    elif as_json:
        bets = [_as_json(read_pay_table(key), table, gone) for key in SIDE_BETS]
        print_json({"rules": str(table), "side_bets": bets})
    else:
        _show_all(table, gone)


def _as_json(offer: PayTable, rules: Rules, seen: str) -> dict[str, object]:
    from upcard.solver.side_bets import odds_of

    ev, sd, lines = odds_of(offer, rules, suited_cards(seen, rules.decks))
    return {"name": offer.name, "ev": ev, "sd": sd, "lines": [line._asdict() for line in lines]}


def _show_one(offer: PayTable, rules: Rules, seen: str) -> None:
    from upcard.uses.side_bets import side_bet_report

    report = side_bet_report(offer, rules, seen)
    name_rules(rules)
    heading(f"{report.title}: {report.about.lower()}")
    table = figures("Line", "Pays", "Chance", "Rounds")
    for row in report.rows:
        table.add_row(*row)
    console().print(table)
    heading(report.edge)
    for remark in report.remarks:
        console().print(remark)


def _show_all(rules: Rules, seen: str) -> None:
    from upcard.solver.basic import basic_return
    from upcard.solver.side_bets import odds_of

    gone = suited_cards(seen, rules.decks)
    table = figures("Side bet", "Usual pays", "House edge", left=2)
    for offer in map(read_pay_table, SIDE_BETS):
        table.add_row(offer.name, write_pays(offer), percent(-odds_of(offer, rules, gone).ev))
    name_rules(rules)
    heading(f"With {plural(len(gone), 'card')} seen" if gone else "From a full shoe")
    console().print(table)
    console().print()
    console().print(f"On the main bet, from a full shoe, it is {percent(-basic_return(rules))}.")
    console().print("'upcard side-bet NAME' shows one bet line by line.", style="dim")
