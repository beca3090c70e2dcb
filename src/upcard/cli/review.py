"""`upcard review`, which lets you try your mistakes again before it shows the answers."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from typing import Annotated

from rich.text import Text
from typer import Argument, Exit, Option

from upcard.cli.options import JsonOption
from upcard.cli.output import complain, console, print_json, progress_bar
from upcard.cli.reports import show, show_sections
from upcard.cli.terminal.keys import input_lines, is_interactive, typed_action
from upcard.cli.terminal.pictures import TONES
from upcard.errors import IllegalActionError, SettingError
from upcard.files import open_bytes
from upcard.reading.records import numbered_lines
from upcard.steps import finish
from upcard.storage.folder import data_folder
from upcard.storage.store import Store
from upcard.text.advice import mark
from upcard.uses.review import Retry, damage_in, report, review_lines, review_saved
from upcard.words import listing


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
    told = report(review)
    if as_json:
        print_json(told.numbers)
    elif not review.rounds:
        print("There are no rounds to review. Play some with 'upcard' or 'upcard play'.")
    else:
        show(replace(told, warnings=()))  # They have gone to standard error.
        if told.costliest and (retry or (retry is None and is_interactive())):
            with suppress(EOFError):
                _retry(told.costliest, ask_first=not retry)
        show_sections(told.answers)
    if faults:
        raise Exit(2)


def _retry(mistakes: Sequence[Retry], ask_first: bool) -> None:
    lines = input_lines()

    def ask(prompt: str) -> str:
        print(prompt, end=" ")
        answer = next(lines, "q").strip().lower()
        if answer in ("q", "quit"):
            raise EOFError
        return answer

    print()
    if ask_first and ask("Try your costliest mistakes again first? [y/N]") not in ("y", "yes"):
        return
    for mistake in mistakes:
        choices = {choice.action: choice.label.lower() for choice in mistake.choices}
        words = listing(list(choices.values()), "or")
        while True:
            try:
                action = typed_action(ask(f"{mistake.question}: {words}?"))
            except IllegalActionError as error:
                complain(str(error))
                continue
            if action in choices:
                break
        right = action in mistake.sound
        play = choices[action if right else mistake.book]
        headline = mark(right, f"the play is to {play}", "").headline
        console().print(Text(headline, TONES["player" if right else "dealer"]), mistake.reason)
