"""The command of any use: its options from the question's parts, and its report in the terminal."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from inspect import Parameter, Signature, cleandoc
from pathlib import Path
from typing import Annotated, Any

from rich.text import Text
from typer import Argument, Option

from upcard.cli.options import JsonOption, option_for
from upcard.cli.output import (
    complain,
    console,
    figures,
    heading,
    keep_typed_rules,
    print_json,
    progress_bar,
)
from upcard.errors import FileError
from upcard.files import ChartFile, write_file
from upcard.report import Bar, Cell, Marked, Report, Section, text_of
from upcard.steps import finish
from upcard.storage.folder import data_folder
from upcard.storage.store import Store
from upcard.uses.parts import Part, Words
from upcard.uses.questions import Asked, Question, Use, ask, parts_of
from upcard.words import number

Command = Callable[..., None]

PlotOption = Annotated[
    Path | None, Option("--plot", metavar="FILE", help="Draw it too, as .svg, .png or .pdf.")
]
_STYLES = {
    "": "",
    "strong": "bold",
    "faint": "dim",
    "good": "green",
    "poor": "yellow",
    "bad": "red",
    "heat-1": "black on #f6d6a8",
    "heat-2": "black on #f0a070",
    "heat-3": "bold white on #c0392b",
}
_MANY_COLUMNS = 10  # So many stand closer together.
_PLOT_HEIGHT = 9
_LONGEST_BAR = 40


def command_for(use: Use) -> Command:
    def command(as_json: bool, plot: Path | None = None, **given: Any) -> None:
        if plot:
            check_plot_file(plot)
        store = Store(data_folder())
        asked: Asked[Any] = ask_flags(use.Question, given, store)
        with progress_bar("Working it out") as progress:
            found = finish(use.answer(asked.question, store), progress)
        print_report(asked, use.report(found), as_json)
        if plot and draw:
            write_file(plot, draw(found, format=format_of(plot)))

    draw = getattr(use, "plot", None)
    return with_options(command, use.Question, has_plot=draw is not None)


def with_options(command: Command, question: type, has_plot: bool = False) -> Command:
    """Typer reads a command's options from its signature, and its help from its docstring."""
    options = [_option(name, part) for name, part in parts_of(question).items()]
    if has_plot:
        options.append(_parameter("plot", PlotOption, None))
    options.append(_parameter("as_json", JsonOption, False))
    command.__signature__ = Signature(options)  # type: ignore[attr-defined]
    command.__annotations__ = {option.name: option.annotation for option in options}
    command.__doc__ = cleandoc(question.__doc__ or "")
    return command


def _option(name: str, part: Part) -> Parameter:
    kind = list[str] if part.kind in (list[ChartFile], Words) else part.kind
    argument = Argument(metavar=part.placeholder, help=part.help)
    how = argument if part.is_argument else option_for(name, part)
    if part.is_needed:
        return _parameter(name, Annotated[kind, how], Parameter.empty)
    return _parameter(
        name, Annotated[kind | None, how], None if part.kind is Words else part.default
    )


def _parameter(name: str, annotation: object, default: object) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def ask_flags(question: type[Question], given: dict[str, Any], store: Store) -> Asked[Question]:
    keep_typed_rules(None)  # The report says how they were read.
    for name, part in parts_of(question).items():
        if part.kind is Words:
            given = given | {name: " ".join(given[name]) if given[name] else None}
    files = None
    if paths := given.get("chart"):
        from upcard.reading.charts.reader import open_charts  # Slow to load, and seldom needed.

        files = open_charts(paths)
    return ask(question, given | {"chart": files}, store)


def print_report(asked: Asked[Any], report: Report, as_json: bool) -> None:
    if not as_json:
        show(asked.told_in(report))
        return
    print_json(report.numbers)
    # Standard output is left to the JSON, which has the rules in full.
    for section in asked.readings:
        for line in section.lines if section.title else asked.passed_over:
            print(line, file=sys.stderr)
    for section in report.readings:
        if section.title:
            print(*section.lines, sep="\n", file=sys.stderr)
    for warning in [*asked.warnings, *report.warnings]:
        if warning not in report.numbers.get("warnings", ()):
            complain(warning)


def show(report: Report) -> None:
    if report.rules:
        console().print(f"Rules: {report.rules}", style="bold", soft_wrap=True)
    for place, section in enumerate(report.readings):
        if section.title and (place or report.rules):
            heading(section.title)
        elif section.title:
            console().print(section.title, style="bold")
        for line in section.lines:
            console().print(line, style="dim", soft_wrap=not console().is_terminal)
    if (report.answer or report.warnings) and any(it.title for it in report.readings):
        console().print()
    if report.answer:
        console().print(report.answer, style="" if report.headline else "bold")
    for warning in report.warnings:
        console().print(warning, style="bold yellow")
    if report.headline:
        tiles = figures("", "")
        for name, figure in report.headline:
            tiles.add_row(name, Text(figure, "bold"))
        console().print()
        console().print(tiles)
    show_sections(report.sections)
    if report.notes:
        console().print()
        console().print(*report.notes, sep="\n", style="dim", soft_wrap=not console().is_terminal)


def show_sections(sections: Iterable[Section]) -> None:
    for section in sections:
        if section.title:
            heading(section.title)
        if section.rows:
            _show_rows(section)
        if section.path:
            console().print(*_plot(section.path, min(console().width, 72) - 12), sep="\n")
        show_notes(section.lines, "dim" if section.rows else "")


def show_notes(lines: Iterable[str], style: str = "dim") -> None:
    """Indented as a table is, also where they wrap."""
    for line in lines:
        note = figures("")
        note.add_row(Text(line, style))
        console().print(note)


def _show_rows(section: Section) -> None:
    columns = list(zip(*section.rows, strict=True))
    widths = [max(len(text_of(cell)) for cell in column) for column in columns]
    bars = [place for place, column in enumerate(columns) if isinstance(column[0], Bar)]
    room = console().width - sum(widths) - 3 * len(columns)
    longest = max(min(room // max(len(bars), 1), _LONGEST_BAR), 1)

    def drawn(cell: Cell, width: int) -> Text:
        if isinstance(cell, str):
            return Text(cell)
        if isinstance(cell, Marked):
            return Text(cell.text, _STYLES[cell.style])
        bar = "█" * round(longest * cell.share)
        return Text.assemble(f"{cell.text:>{width}} ", (bar, _STYLES[cell.tone]))

    headers = section.headers or [""] * len(columns)
    table = figures(*headers, left=0)
    if len(columns) >= _MANY_COLUMNS:
        table.padding = (0, 0, 0, 1)
    for place in (*section.word_columns, *bars):
        table.columns[place].justify = "left"
    for row in section.rows:
        table.add_row(*map(drawn, row, widths))
    console().print(table)


def _plot(path: Sequence[Sequence[float]], width: int) -> list[Text]:
    columns = [path[round(x * (len(path) - 1) / (width - 1))] for x in range(width)]
    values = [value for point in columns for value in point[1:3]]
    high, low = max(values), min(values)
    grid = [[" "] * width for _ in range(_PLOT_HEIGHT)]
    for x, (_, net, expected, _) in enumerate(columns):
        for value, dot in ((expected, "·"), (net, "*")):
            grid[round((high - value) / ((high - low) or 1) * (_PLOT_HEIGHT - 1))][x] = dot
    labels = {0: number(high, signed=True), _PLOT_HEIGHT - 1: number(low, signed=True)}
    lines = [
        Text.assemble((f"{labels.get(y, ''):>9} │", "dim"), "".join(row).rstrip())
        for y, row in enumerate(grid)
    ]
    return [*lines, Text(f"{'':>11}* your result   · expected", "dim")]


def format_of(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def check_plot_file(path: Path) -> None:
    """Better to hear of a mistyped name before a long run than after it."""
    from upcard.uses.plots import check_plot

    check_plot(format_of(path))
    if not path.parent.is_dir():
        raise FileError(f"Cannot write {path}: there is no such folder.")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise FileError(f"Cannot write {path}: it is a folder, or read-only.")
