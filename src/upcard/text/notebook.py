"""Charts and odds as HTML, for a notebook to show."""

from typing import TYPE_CHECKING

from upcard.player.chart import CODES, UPCARDS, Chart, points_label
from upcard.report import Section, as_html, html_table, paragraphs
from upcard.text.sheet.by_cards import digit
from upcard.text.sheet.contents import INK, Strip, block_note, colour, digit_notes, other_blocks
from upcard.words import percent

if TYPE_CHECKING:
    from upcard.solver.decision import Odds


def chart_html(chart: Chart) -> str:
    """A chart does not know its rules, so every row is shown."""
    tables: dict[str, list[Strip]] = {"Hard": [], "Soft": [], "Pair": []}
    for row in (row for row in chart.rows if not row.part):
        digits = tuple(digit(chart, row.plain, upcard) for upcard in UPCARDS)
        strip = Strip(str(row).removeprefix(row.kind).strip(), (row,), chart.rows[row])
        cells = zip(strip.codes, chart.rows[row.plain], digits, strict=True)
        if not row.cards:
            tables[row.kind.title()].append(strip._replace(digits=digits))
        elif any(code != usual and not said for code, usual, said in cells):
            tables[row.kind.title()].append(strip)
    tables |= other_blocks(chart, chart.rows)
    blocks = [
        html_table([title, *map(points_label, UPCARDS)], list(map(_line, strips)))
        for title, strips in tables.items()
    ]
    notes = [*digit_notes(tables), *filter(None, (block_note(*it) for it in tables.items()))]
    used = {code for codes in chart.rows.values() for code in codes}
    legend = "; ".join(
        f"{code}: {', or else '.join(CODES[code])}" for code in CODES if code in used
    )
    side_by_side = "display:flex;flex-wrap:wrap;gap:1.5em;align-items:flex-start"
    boxes = "".join(f"<div>{block}</div>" for block in blocks)
    return f'<div style="{side_by_side}">{boxes}</div>' + paragraphs([f"{legend}.", *notes])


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


def _line(strip: Strip) -> str:
    return f'<th scope="row">{strip.label}</th>' + "".join(
        f'<td style="background:{colour(code)};color:{INK};text-align:center">{text}</td>'
        for code, text in zip(strip.codes, strip.cells, strict=True)
    )
