"""The look of every command: results on standard output, messages on standard error."""

import codecs
import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from upcard.game.rules import Rules
from upcard.text.rules import rules_name
from upcard.text.rules_read import notes_on, reading_of

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

_PLAIN = dict(zip("♥♣♦♠−–×·’─│╭╮╰╯░█▸", "HCDS--x-'-|++++##>", strict=True))
_PLAIN |= {"±": "+/-", "≥": ">=", "≤": "<=", "…": "...", "→": "->"}

_typed_rules: list[str] = []  # This command's --rules, until it has been said how they were read.


def survive_any_encoding() -> None:
    """Where a symbol such as ♠ cannot be encoded, write plain letters instead."""

    def plain(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        symbols = error.object[error.start : error.end]
        return "".join(_PLAIN.get(symbol, "?") for symbol in symbols), error.end

    codecs.register_error("upcard", plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="upcard")


@cache
def console(stderr: bool = False) -> "Console":
    """Markup is off, so that users' text stays text: style with `rich.text.Text` or `style=`."""
    from rich.console import Console

    class Output(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # For `main`, which treats every closed pipe alike.

    return Output(stderr=stderr, markup=False, emoji=False, highlight=False)


def complain(message: str) -> None:
    print(f"upcard: {message}", file=sys.stderr)


def print_json(data: object) -> None:
    print(json.dumps(data, allow_nan=False))


def name_rules(rules: Rules, takes_limits: bool = False) -> None:
    """The first line of every report, and under it what the typed rules were taken to mean."""
    console().print(f"Rules: {rules_name(rules)}", style="bold", soft_wrap=True)
    for line in take_reading(takes_limits=takes_limits):
        console().print(line, style="dim", soft_wrap=not console().is_terminal)


def keep_typed_rules(text: str | None) -> None:
    _typed_rules[:] = [text] if text else []


def take_reading(notes_only: bool = False, takes_limits: bool = False) -> list[str]:
    """How --rules was read. Only the first call gets it, so it is said once."""
    words = notes_on if notes_only else reading_of
    return words(_typed_rules.pop(), takes_limits) if _typed_rules else []


def say_reading(notes_only: bool = False, takes_limits: bool = False) -> None:
    """For a command whose output has no place for it."""
    for line in take_reading(notes_only, takes_limits):
        print(line, file=sys.stderr)


def heading(text: str) -> None:
    console().print()
    console().print(text, style="bold")


def figures(*headers: str, left: int = 1) -> "Table":
    """A table with `left` columns of words, then columns of figures. Empty headers are hidden."""
    from rich.table import Table

    table = Table(box=None, show_header=any(headers), header_style="dim", padding=(0, 0, 0, 2))
    for position, header in enumerate(headers):
        table.add_column(header, justify="left" if position < left else "right", overflow="fold")
    return table


@contextmanager
def progress_bar(job: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share that is done. Shows nothing until it is called."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    messages = console(stderr=True)
    columns = (job, BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    bar = Progress(
        *columns,
        console=messages,
        transient=True,
        disable=not messages.is_terminal,
        redirect_stdout=False,
    )
    task = bar.add_task(job, total=1)

    def show(done: float) -> None:
        bar.start()
        bar.update(task, completed=done)

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()
