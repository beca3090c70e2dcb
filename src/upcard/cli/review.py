"""`upcard review`"""

from contextlib import closing
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from upcard.cli.options import JsonOption
from upcard.cli.output import complain, print_json, progress_bar
from upcard.cli.terminal.keys import is_interactive
from upcard.errors import SettingError
from upcard.files import open_bytes
from upcard.reading.records import numbered_lines
from upcard.steps import finish
from upcard.storage.folder import data_folder
from upcard.storage.store import Store

if TYPE_CHECKING:
    from upcard.learning.summary import Review


def command(
    file: Annotated[
        str | None,
        Argument(metavar="[FILE]", help="Records to review instead. - is standard input."),
    ] = None,
    everything: Annotated[
        bool, Option("--all", help="All your saved rounds, not just the last sitting.")
    ] = False,
    retry: Annotated[
        bool | None,
        Option(
            "--retry/--no-retry",
            help="Try the costliest mistakes again before the answers are shown.",
            show_default="ask, in a terminal",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Review your last sitting: what the mistakes cost, and how much was luck."""
    from upcard.cli.terminal import review as terminal
    from upcard.text.review import damage_in
    from upcard.uses.reviewing import review_lines, review_saved

    if file is not None and everything:
        raise SettingError("Give a file or --all, not both.")
    if retry and (as_json or file == "-"):
        raise SettingError("--retry needs your answers, so it cannot go with --json or with -.")
    faults = 0

    def leave_out(fault: str) -> None:
        nonlocal faults
        faults += 1
        complain(fault)

    if file is None:
        store = Store.existing(data_folder())
        with closing(store.database), progress_bar("Reviewing") as progress:
            review = finish(review_saved(store, everything), progress)
        for fault in damage_in(review):
            leave_out(fault)
    else:
        store = Store(data_folder(), saves=False)
        with open_bytes(file) as stream:
            review = finish(review_lines(store, numbered_lines(stream), leave_out))
    if as_json:
        print_json(_as_json(review))
    elif not review.rounds:
        print("There are no rounds to review. Play some with 'upcard' or 'upcard play'.")
    else:
        terminal.show(review, retries=bool(retry), offers=retry is None and is_interactive())
    if faults:
        raise Exit(2)


def _as_json(review: "Review") -> dict[str, object]:
    ledger = review.ledger
    return {
        "rules": list(review.rules),
        "rounds": review.rounds,
        "decisions": review.decisions,
        "mistakes": review.mistakes_made,
        "cost": ledger.cost,
        "unit": "chips" if review.chips.rounds else "bets",
        "accuracy": review.accuracy,
        "net": float(ledger.net),
        "expected_basic": ledger.house_edge,
        "count_worth": ledger.count_worth or 0.0,
        "bets_judged": review.bets.judged,
        "wrong_bets": review.bets.wrong_bets,
        "bet_worth": ledger.bet_worth,
        "sat_out": review.bets.sat_out,
        "side_bets": ledger.side_edge,
        "side_net": ledger.side_net,
        "luck": ledger.luck,
        "luck_range": ledger.luck_range,
    }
