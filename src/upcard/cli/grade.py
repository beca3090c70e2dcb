"""`upcard grade`"""

import random
import sys
from typing import TYPE_CHECKING, Annotated

from rich.text import Text
from typer import Argument, Option

from upcard.cli.options import JsonOption, LimitsOption, RulesOption
from upcard.cli.output import console, figures, heading, name_rules, print_json, progress_bar
from upcard.cli.quiet import kept_from_exiting, kept_off_the_console
from upcard.cli.reports import show_notes
from upcard.game.rules import Rules
from upcard.words import number, percent, plural

if TYPE_CHECKING:
    from upcard.grading import Grade

SHOWN_MISTAKES = 10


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
        Option(metavar="N", help="For a bot that must be played out. Default: 200,000."),
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="For the cards and Python's random.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Find a bot's exact return, and the decisions that cost it most."""
    from upcard.grading.bots import load_bot, load_bot_and_bet
    from upcard.grading.grader import ROUNDS, check_rounds, grade

    table = Rules.parse(rules)
    to_play = ROUNDS if rounds is None else check_rounds(rounds)
    random.seed(f"bot {seed}")  # Not the seed itself, or a bot's dice would follow the cards.
    with (
        kept_off_the_console(),
        kept_from_exiting(),
        progress_bar("Playing the bot out") as progress,
    ):
        bot, bettor = (load_bot(target), None) if bet is None else load_bot_and_bet(target, bet)
        result = grade(
            bot, table, bet=bettor, limits=limits, rounds=to_play, seed=seed, progress=progress
        )
    if result.exact and rounds is not None:
        print("--rounds was not needed: this bot's return is exact.", file=sys.stderr)
    if as_json:
        print_json(_as_json(result))
    else:
        name_rules(table)
        _show_returns(result)
        _show_mistakes(result)


def _as_json(result: "Grade") -> dict[str, object]:
    return {
        "rules": str(result.rules),
        "ev": result.ev,
        "best_ev": result.best_ev,
        "gap": result.gap,
        "exact": result.exact,
        "stderr": result.stderr,
        "rounds": result.rounds,
        "why_played": result.why_played,
        "played_ev": result.played_ev,
        "sd": result.sd,
        "bets": result.bets and result.bets._asdict(),
        "score": result.score,
        "mistakes": [mistake._asdict() for mistake in result.mistakes],
    }


def _show_returns(result: "Grade") -> None:
    from upcard.text.grading import doubts_about, notes_on

    places, margin = 3, []
    if result.exact:
        console().print("Exact: the bot was asked about every hand that it can reach.")
    else:
        places = 3 if result.stderr < 0.001 else 2
        margin = [f"± {percent(result.stderr, places)}"]
        console().print(f"Played out for {number(result.rounds)} rounds, so not exact.")
        console().print(result.why_played)
    heading(f"Return a round, as a share of the {'smallest ' if result.bets else ''}bet")
    table = figures("", "", *("" for _ in margin))
    table.add_row("This bot", Text(percent(result.ev, places, signed=True), "bold"), *margin)
    perfect = "Perfect play, flat bets" if result.bets else "Perfect play"
    table.add_row(perfect, percent(result.best_ev, places, signed=True))
    is_ahead = result.gap < 0 and not result.exact
    table.add_row("Ahead by" if is_ahead else "Distance", percent(abs(result.gap), places), *margin)
    console().print(table)
    show_notes(notes_on(result))
    for line in doubts_about(result):
        console().print(line, style="bold yellow")


def _show_mistakes(result: "Grade") -> None:
    if not result.mistakes:
        console().print("\nThe bot made no mistake.")
        return
    priced = "" if result.exact else ", priced off the top of a full shoe"
    heading(f"Costliest decisions{priced}{' at flat bets' if result.bets else ''}")
    table = figures("Hand", "Such as", "Plays", "Best", "Comes up", "Cost", left=4)
    for mistake in result.mistakes[:SHOWN_MISTAKES]:
        table.add_row(
            f"{mistake.hand} v {mistake.upcard}",
            mistake.example,
            mistake.chosen,
            mistake.best,
            f"1 in {number(1 / mistake.chance)}",
            percent(mistake.cost, 4),
        )
    if rest := result.mistakes[SHOWN_MISTAKES:]:
        cost = percent(sum(mistake.cost for mistake in rest), 4)
        table.add_row(plural(len(rest), "other"), "", "", "", "", cost, style="dim")
    if not result.exact:
        cost = percent(sum(mistake.cost for mistake in result.mistakes), 4)
        table.add_row("In all", "", "", "", "", cost, style="bold")
    console().print(table)
