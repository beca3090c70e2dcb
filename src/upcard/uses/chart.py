"""A table's chart, as a file."""

from typing import Literal

from upcard.game.rules import Rules
from upcard.player.playbook import Playbook
from upcard.solver.basic import basic_strategy
from upcard.text.sheet.csv import to_csv
from upcard.text.sheet.html import to_html
from upcard.text.sheet.svg import to_svg

FileKind = Literal["csv", "svg", "html"]


def chart_file(rules: Rules, kind: FileKind, indices: Playbook | None = None) -> str:
    """CSV has no place for index plays."""
    chart = basic_strategy(rules)
    if kind == "csv":
        return to_csv(chart)
    return (to_svg if kind == "svg" else to_html)(chart, rules, indices=indices)
