"""`upcard` and `upcard gui`"""

from typing import Annotated

from typer import Option

from upcard.cli.options import (
    CardsOption,
    ComputersOption,
    LimitsOption,
    PracticeBankrollOption,
    SeatsOption,
    SeedOption,
    SideBetsOption,
    TableRulesOption,
)
from upcard.cli.output import say_reading


def command(
    rules: TableRulesOption = None,
    seats: SeatsOption = None,
    computers: ComputersOption = None,
    limits: LimitsOption = None,
    side_bets: SideBetsOption = None,
    bankroll: PracticeBankrollOption = None,
    seed: SeedOption = None,
    cards: CardsOption = None,
    port: Annotated[
        int | None,
        Option(metavar="N", help="The port to listen on.", show_default="21021, if free"),
    ] = None,
    host: Annotated[
        str | None,
        Option(
            metavar="ADDRESS",
            help="Let in other devices that have a secret link. For a phone, give 0.0.0.0.",
        ),
    ] = None,
    new_token: Annotated[
        bool, Option("--new-token", help="Shut out everyone with the old --host address.")
    ] = False,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Play at the table in your browser. This is what plain 'upcard' does."""
    from upcard.web import BlackjackGUI

    table = BlackjackGUI(
        rules,
        seats=seats,
        computers=computers,
        seed=seed,
        cards=cards,
        limits=limits,
        side_bets=side_bets or None,
        bankroll=bankroll,
    )
    say_reading(takes_limits=True)
    table.display(host=host, port=port, open_browser=not no_browser, new_token=new_token)
