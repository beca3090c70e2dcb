"""`upcard host`"""

import sys
import threading
import time
import webbrowser
from contextlib import closing, suppress
from typing import Annotated

from typer import Option

from upcard.checks import check_seed, whole_number
from upcard.cli.options import (
    CardsOption,
    LimitsOption,
    SeedOption,
    SideBetsOption,
    TableRulesOption,
)
from upcard.cli.output import say_reading
from upcard.game.bets import MAX_SEATS, read_bankroll
from upcard.game.rules import Rules
from upcard.reading.tables import changed_table
from upcard.room.table import Seating, with_computers, without_chips
from upcard.storage.folder import data_folder
from upcard.table import Table


def command(
    rules: TableRulesOption = None,
    seats: Annotated[
        int | None, Option(metavar="N", help="Seats for people, 1 to 7. Later guests watch.")
    ] = None,
    computers: Annotated[
        int | None, Option(metavar="N", help="Computer players, in seats that nobody has taken.")
    ] = None,
    limits: LimitsOption = None,
    side_bets: SideBetsOption = None,
    bankroll: Annotated[
        str | None,
        Option(metavar="CHIPS", help="What each guest starts with.", show_default="1000"),
    ] = None,
    seed: SeedOption = None,
    cards: CardsOption = None,
    port: Annotated[
        int | None,
        Option(metavar="N", help="The port to listen on.", show_default="21022, if free"),
    ] = None,
    host: Annotated[
        str | None,
        Option(
            metavar="ADDRESS", help="Listen only at this address.", show_default="the local network"
        ),
    ] = None,
    afresh: Annotated[
        bool,
        Option("--afresh", help="Forget the last guests, their chips, rounds and addresses."),
    ] = False,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the addresses.")] = False,
) -> None:
    """Seat friends at one table, each on their own phone.

    It is plain HTTP, for a network that you trust. Your own saved game is not touched.
    """
    from upcard.web.hosting import USUAL_PORT, Hosting
    from upcard.web.qr import show_codes

    def choose(last: Table) -> Table:
        """Other rules mean another table."""
        table = last if rules is None or Rules.parse(rules) == last.rules else Table()
        table = changed_table(table, rules=rules, limits=limits, side_bets=side_bets or None)
        if bankroll is not None and not table.rules.has_chips:
            raise without_chips(table.rules, "bankroll")
        return (
            Seating(table if computers is None else with_computers(table, computers))
            .checked()
            .table
        )

    hosting = Hosting(
        data_folder() if seed is None and cards is None else None,
        host,
        port,
        None if seats is None else whole_number(seats, "The number of seats", 1, MAX_SEATS),
        None if bankroll is None else read_bankroll(bankroll),
        None if seed is None else check_seed(seed),
        cards or (),
    )
    with closing(hosting), suppress(KeyboardInterrupt):
        (first, *others), display = hosting.open(choose, afresh)
        say_reading(takes_limits=True)
        print(f"Guests join at {first.url}", flush=True)
        show_codes({way.url: way.caption for way in (first, *others)})
        print(f"The host's screen, for you alone, is at {display}", flush=True)
        for way in others:
            print(f"On another of this computer's networks, guests join at {way.url}", flush=True)
        if port is None and f":{USUAL_PORT}/" not in first.url:
            print(
                f"Port {USUAL_PORT} is in use, so guests must scan the code anew.", file=sys.stderr
            )
        if host is None and first.caption == "localhost":
            print("This computer is on no network, so no phone can join.", file=sys.stderr)
        print("Press Ctrl-C here to stop.", file=sys.stderr)
        if not no_browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[display], daemon=True).start()
        while True:
            time.sleep(0.2)
