"""`upcard chart`"""

import sys
from itertools import zip_longest
from pathlib import Path
from string import digits
from typing import Annotated

from rich.text import Text
from typer import Option

from upcard.cli.options import (
    CountOption,
    DeckEstimateOption,
    IndicesOption,
    JsonOption,
    RoundingOption,
    RulesOption,
    SpreadOption,
    StartOption,
)
from upcard.cli.output import (
    complain,
    console,
    figures,
    heading,
    name_rules,
    print_json,
    progress_bar,
    say_reading,
)
from upcard.cli.player_options import take_player
from upcard.errors import SettingError
from upcard.files import write_file
from upcard.game.rules import Rules
from upcard.player.chart import UPCARDS, Chart, points_label
from upcard.player.playbook import Playbook
from upcard.player.player import BASIC, NamedPlays
from upcard.reading.tables import read_table
from upcard.solver.basic import basic_strategy
from upcard.steps import finish
from upcard.storage.folder import data_folder
from upcard.storage.store import Store
from upcard.text.indices import INDEX_HEADINGS, play_table, shares_of
from upcard.text.rules import rules_name
from upcard.text.sheet import contents as sheet
from upcard.text.sheet.by_cards import listed_plays
from upcard.uses.chart import FileKind, chart_file, counting_at
from upcard.words import plural, quoted

_KINDS: dict[str, FileKind] = {".csv": "csv", ".svg": "svg", ".html": "html", ".htm": "html"}
_RIGHT_STARTS = 42
_GAP = 3
_PLAYS_ON_SCREEN = 25


def command(
    rules: RulesOption = "casino",
    out: Annotated[
        str | None,
        Option(metavar="FILE", help="Write a .csv, .svg or .html file instead; - prints CSV."),
    ] = None,
    count: CountOption = None,
    start: StartOption = None,
    plays: IndicesOption = None,
    deck_estimate: DeckEstimateOption = None,
    rounding: RoundingOption = None,
    spread: SpreadOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show basic strategy for your rules; with --count, a counter's index plays too."""
    table = read_table(rules)
    counting = {"start": start, "deck_estimate": deck_estimate, "rounding": rounding}
    player = take_player(BASIC, table.rules, spread, count=count, indices=plays, **counting)
    if player.system:
        player.system.check_table(table.rules)
    if out is not None:
        _check_out(out, count is not None, as_json)

    chart, indices = basic_strategy(table.rules), None
    if player.system:
        with progress_bar("Computing the index plays") as progress:
            indices, cut = finish(counting_at(table, player, Store(data_folder())), progress)
        if player.spread and not as_json:
            say_reading(takes_limits=True)
            if cut:
                complain(cut)
    if as_json:
        print_json(_as_json(chart, table.rules, indices))
    elif out is None:
        show(chart, table.rules, indices)
    elif out == "-":
        sys.stdout.write(chart_file(table.rules, "csv"))
    else:
        write_file(out, chart_file(table.rules, _KINDS[Path(out).suffix.lower()], indices))
        print(f"Wrote the chart for {rules_name(table.rules)} to {out}", file=sys.stderr)


def _check_out(out: str, counting: bool, as_json: bool) -> None:
    suffix = ".csv" if out == "-" else Path(out).suffix.lower()
    if as_json:
        raise SettingError("Choose either --out or --json.")
    if suffix not in _KINDS:
        raise SettingError(
            f"--out takes a name that ends in .csv, .svg or .html, or -, not {quoted(out)}."
        )
    if suffix == ".csv" and counting:
        raise SettingError(
            "A CSV chart has no place for index plays. With --count, write .svg or .html, "
            "or use --json."
        )


def _as_json(chart: Chart, rules: Rules, indices: Playbook | None) -> dict[str, object]:
    columns = [points_label(upcard) for upcard in UPCARDS]
    rows = {str(row): dict(zip(columns, codes, strict=True)) for row, codes in chart.rows.items()}
    data: dict[str, object] = {"rules": str(rules), "chart": rows}
    if indices:
        shares = shares_of(indices.solved) if indices.solved else {}
        plays = [
            {
                "hand": str(play.row),
                "upcard": points_label(play.upcard),
                "true_count": play.true_count,
                "at_or_above": play.at_or_above,
                "below": play.below,
                "worth": shares.get(play),
            }
            for play in indices.plays
        ]
        data |= {
            "count": str(indices.player.system),
            "insurance_index": indices.insurance,
            "insurance_worth": None if indices.insurance is None else shares.get(None),
            "plays": plays,
        }
        if indices.solved and not indices.solved.system.is_balanced:
            data["edge_from"] = indices.solved.climb.first
    return data


def show(chart: Chart, rules: Rules, indices: Playbook | None) -> None:
    say_reading()  # Not on standard output, which may be read back as a chart.
    name_rules(rules)
    tables = sheet.blocks(chart, rules)
    drawn = {title: _block(title, strips) for title, strips in tables.items()}
    right = [line for title in ("Soft", "Pairs") for line in drawn.get(title, [])]
    left = [line for title in drawn if title not in ("Soft", "Pairs") for line in drawn[title]]
    start = max(_RIGHT_STARTS, max(map(len, left)) + _GAP)
    key = [
        Text.assemble("  ", _cell(code), " ", meaning)
        for code, meaning in sheet.legend(tables, rules).items()
    ]
    # A file gets one table below another, which is how a chart is read back.
    if console().is_terminal and console().width >= start + max(map(len, right)):
        lines = _side_by_side([*left, Text(), *key], right, start)
    else:
        lines = [*(line for block in drawn.values() for line in block), Text(), *key]
    for line in lines:
        if not console().is_terminal:
            line.rstrip()
        console().print(line, soft_wrap=True)
    console().print()
    for plays in listed_plays(chart, rules):
        console().print(plays, soft_wrap=not console().is_terminal)
    for note in sheet.notes(tables, rules, indices):
        console().print(note, style="dim")
    if indices:
        _show_plays(indices)


def _block(title: str, strips: list[sheet.Strip]) -> list[Text]:
    label = max(5, len(title) - 1, *(len(strip.label) for strip in strips))
    width = max(2, *(len(cell) for strip in strips for cell in strip.cells))
    upcards = "".join(f"{points_label(upcard):>2}".ljust(width + 1) for upcard in UPCARDS)
    rows = [
        Text.assemble(f"{strip.label:>{label}} ", *(_cell(cell, width) for cell in strip.cells))
        for strip in strips
    ]
    return [Text(), Text.assemble((f"{title:<{label + 1}}{upcards}", "bold")), *rows]


def _cell(text: str, width: int = 2) -> Text:
    return Text(f" {text:<{width}}", f"{sheet.INK} on {sheet.colour(text.rstrip(digits))}")


def _side_by_side(left: list[Text], right: list[Text], start: int) -> list[Text]:
    return [
        Text.assemble(one, " " * (start - len(one)), other) if other else one
        for one, other in zip_longest(left, right, fillvalue=Text())
    ]


def _show_plays(book: Playbook) -> None:
    title, headings, rows, notes = play_table(book)
    heading(title)
    table = figures(*headings, left=len(INDEX_HEADINGS))
    table.columns[1].justify = "right"
    # On a screen the whole list would push the chart and the plays that matter out of sight.
    shortened = console().is_terminal and book.player.plays is NamedPlays.ALL
    shown = rows[:_PLAYS_ON_SCREEN] if shortened else rows
    for row in shown:
        table.add_row(*row)
    console().print(table if rows else "  The count changes no play at this table.")
    if more := len(rows) - len(shown):
        notes.append(
            f"To see {plural(more, 'lesser play')} too, send the output to a file or pager."
        )
    console().print("", *notes, sep="\n", style="dim")
