"""A table's chart: a counter's plays and bets for it, and all of that as a file."""

from dataclasses import replace
from typing import Literal

from upcard.game.rules import Rules
from upcard.player.playbook import Playbook
from upcard.player.player import Player
from upcard.solver.basic import basic_strategy
from upcard.solver.playbooks import playbook_steps
from upcard.steps import Steps
from upcard.storage.store import Store
from upcard.table import Table
from upcard.text.betting import cut_text
from upcard.text.sheet.csv import to_csv
from upcard.text.sheet.html import to_html
from upcard.text.sheet.svg import to_svg

FileKind = Literal["csv", "svg", "html"]


def counting_at(table: Table, player: Player, store: Store) -> Steps[tuple[Playbook, str]]:
    """With the bets that the table's limits allow, and a remark if they changed any."""
    book = yield from playbook_steps(table.rules, player, store)
    if book.spread is None or (made := book.spread.within(table.limits)) == book.spread:
        return book, ""
    return replace(book, spread=made), f"The table's {cut_text(table.limits, book.spread, made)}."


def chart_file(rules: Rules, kind: FileKind, indices: Playbook | None = None) -> str:
    """CSV has no place for index plays."""
    chart = basic_strategy(rules)
    if kind == "csv":
        return to_csv(chart)
    return (to_svg if kind == "svg" else to_html)(chart, rules, indices=indices)
