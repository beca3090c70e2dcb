"""A review, printed."""

from collections.abc import Sequence
from contextlib import suppress

from rich.text import Text

from upcard.cli.output import complain, console, figures, heading
from upcard.cli.terminal.keys import input_lines, typed_action
from upcard.cli.terminal.pictures import TONES
from upcard.errors import IllegalActionError
from upcard.learning.summary import Heat, Review
from upcard.text.advice import mark
from upcard.text.review import Retry, ReviewReport, report_of
from upcard.words import listing, number

_HEAT = ("dim", "black on #f6d6a8", "black on #f0a070", "bold white on #c0392b")
_PLOT_HEIGHT = 9


def show(review: Review, retries: bool, offers: bool) -> None:
    report = report_of(review)
    _print_summary(report)
    if report.costliest:
        if retries or offers:
            with suppress(EOFError):
                _retry(report.costliest, ask_first=offers)
        _print_mistakes(report)
    if report.wrong_bets:
        heading("Bets off your spread")
        table = figures("", "", left=2)
        for place, (what, price) in enumerate(report.wrong_bets, 1):
            table.add_row(str(place), Text.assemble((f"{what}. ", "bold"), price))
        console().print(table)


def _print_summary(report: ReviewReport) -> None:
    console().print(f"Rules: {report.rules}", style="bold")
    headline = figures("", "")
    for row in report.headline:
        headline.add_row(*row)
    console().print(headline)

    heading(f"Where the result came from, in {report.unit}")
    parts = figures("", "", "")
    parts.columns[2].justify, parts.columns[2].style = "left", "dim"
    for part in report.parts:
        parts.add_row(part.name, part.text, part.note, style="" if part.note else "bold")
    console().print(parts)
    if len(report.path) > 2:
        heading("Your result (*) against its expectation (·)")
        for line in _plot(report.path, min(console().width, 72) - 12):
            console().print(line)
    console().print()
    console().print(" ".join(report.remarks))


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


def _print_mistakes(report: ReviewReport) -> None:
    heading("Costliest mistakes")
    table = figures("", "", left=2)
    for place, mistake in enumerate(report.costliest, 1):
        words = Text.assemble(
            (f"{mistake.question}. ", "bold"),
            f"{mistake.answer} {mistake.price} ",
            (mistake.reason, "dim"),
        )
        table.add_row(str(place), words)
    console().print(table)

    heading("Mistakes in each cell of the chart")
    console().print(" " * 9 + "".join(f"{upcard:>3}" for upcard in report.upcards), style="dim")
    for row, cells in report.heat_map.items():
        if any(cell.decisions for cell in cells):
            console().print(Text.assemble(f"  {row:<7}", *map(_heat_cell, cells)))
    if report.insurance.decisions:
        label = f"  {'insurance':<{4 + 3 * len(report.upcards)}}"  # Its cell is under the ace.
        console().print(Text.assemble(label, _heat_cell(report.insurance)))


def _heat_cell(cell: Heat) -> Text:
    text = str(cell.mistakes or ("·" if cell.decisions else ""))
    return Text(f"{text if len(text) < 3 else '++':>3}", _HEAT[cell.level])


def _plot(path: Sequence[Sequence[float]], width: int) -> list[Text]:
    columns = [path[round(x * (len(path) - 1) / (width - 1))] for x in range(width)]
    values = [value for point in columns for value in point[1:3]]
    high, low = max(values), min(values)
    grid = [[" "] * width for _ in range(_PLOT_HEIGHT)]
    for x, (_, net, expected, _) in enumerate(columns):
        for value, dot in ((expected, "·"), (net, "*")):
            grid[round((high - value) / ((high - low) or 1) * (_PLOT_HEIGHT - 1))][x] = dot
    labels = {0: number(high, signed=True), _PLOT_HEIGHT - 1: number(low, signed=True)}
    return [
        Text.assemble((f"{labels.get(y, ''):>9} │", "dim"), "".join(row).rstrip())
        for y, row in enumerate(grid)
    ]
