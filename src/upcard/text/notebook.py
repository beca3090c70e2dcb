"""Charts and odds as HTML, for a notebook to show."""

from typing import TYPE_CHECKING

from upcard.player.chart import CODES, UPCARDS, Chart, points_label
from upcard.report import Section, as_html, html_table, paragraphs
from upcard.text.sheet.contents import INK, colour
from upcard.words import percent

if TYPE_CHECKING:
    from upcard.solver.decision import Odds


def chart_html(chart: Chart) -> str:
    """A chart does not know its rules, so every row is shown."""
    blocks = []
    for kind in ("hard", "soft", "pair"):
        lines = [
            f'<th scope="row">{str(row).removeprefix(kind).strip()}</th>'
            + "".join(map(_cell, chart.rows[row]))
            for row in chart.rows
            if row.kind == kind
        ]
        blocks.append(html_table([kind.capitalize(), *map(points_label, UPCARDS)], lines))
    used = {code for codes in chart.rows.values() for code in codes}
    legend = "; ".join(
        f"{code}: {', or else '.join(CODES[code])}" for code in CODES if code in used
    )
    side_by_side = "display:flex;flex-wrap:wrap;gap:1.5em;align-items:flex-start"
    boxes = "".join(f"<div>{block}</div>" for block in blocks)
    return f'<div style="{side_by_side}">{boxes}</div>' + paragraphs([f"{legend}."])


def odds_html(odds: "Odds") -> str:
    actions = sorted(odds.values, key=lambda action: (action != odds.best, -odds.values[action]))
    values = [
        [f"{action} (best)" if action == odds.best else action, _value(odds.values[action])]
        for action in actions
    ]
    offers = {
        "Insurance adds": odds.insurance,
        "Playing on, before the dealer peeks, is worth": odds.before_peek,
    }
    return (
        as_html(Section("", ["Action", "Average win, as a share of the bet"], values))
        + as_html(
            Section(
                "",
                ["Dealer ends on", *odds.dealer],
                [["Chance", *map(percent, odds.dealer.values())]],
            )
        )
        + paragraphs(
            f"{what} {_value(value)}." for what, value in offers.items() if value is not None
        )
    )


def _value(value: float) -> str:
    return percent(value, signed=True)


def _cell(code: str) -> str:
    return f'<td style="background:{colour(code)};color:{INK};text-align:center">{code}</td>'
