"""`upcard grade`"""

import random
import sys
from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from upcard.cli.options import JsonOption, LimitsOption, RulesOption
from upcard.cli.output import print_json, progress_bar, take_reading
from upcard.cli.quiet import kept_from_exiting, kept_off_the_console
from upcard.cli.reports import show
from upcard.grading.bots import load_bot, load_bot_and_bet
from upcard.grading.grader import ROUNDS, check_rounds, grade
from upcard.reading.tables import read_table
from upcard.report import Section
from upcard.uses.grade import report


def command(
    target: Annotated[
        str, Argument(metavar="FILE.py:FUNCTION", help="A function from a view to an action.")
    ],
    rules: RulesOption = "casino",
    bet: Annotated[
        str | None,
        Option(
            metavar="FILE.py:FUNCTION",
            help="A function from the view before the deal to whole chips, or to 0 to sit out.",
        ),
    ] = None,
    limits: LimitsOption = None,
    rounds: Annotated[
        str | None,
        Option(
            metavar="N", help=f"Rounds to play, if the grade is not exact. Default: {ROUNDS:,}."
        ),
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Seed the cards and Python's random.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Find a bot's exact return, and the decisions that cost it most."""
    read_table(rules, limits=limits)  # Refused before the bot's code is run.
    to_play = ROUNDS if rounds is None else check_rounds(rounds)
    random.seed(f"bot {seed}")  # Not the seed itself, or a bot's dice would follow the cards.
    with (
        kept_off_the_console(),
        kept_from_exiting(),
        progress_bar("Playing the bot out") as progress,
    ):
        bot, bettor = (load_bot(target), None) if bet is None else load_bot_and_bet(target, bet)
        result = grade(
            bot, rules, bet=bettor, limits=limits, rounds=to_play, seed=seed, progress=progress
        )
    if result.exact and rounds is not None:
        print("--rounds was not needed: this bot's return is exact.", file=sys.stderr)
    told = report(result)
    if as_json:
        print_json(told.numbers)
    else:
        show(
            replace(told, readings=[Section("", lines=take_reading(takes_limits=bet is not None))])
        )
