"""A chart as a page of real tables, which a screen reader can read and a phone can show."""

from collections.abc import Iterator
from html import escape

from upcard.game.rules import Rules
from upcard.player.chart import CODES, UPCARDS, Chart, points_label
from upcard.player.playbook import Playbook
from upcard.text.indices import INDEX_HEADINGS
from upcard.text.sheet.contents import (
    COLOURS,
    FELT,
    INK,
    LINE,
    TALLEST_ROW,
    Sheet,
    Strip,
    differs,
)

_TABLES_HEIGHT = 180  # Millimetres. With the words above and below, that fills a sheet of Letter.

_STYLE = f"""
@page {{ margin: 12mm }}
* {{ box-sizing: border-box; -webkit-print-color-adjust: exact; print-color-adjust: exact }}
body {{ max-width: 184mm; margin: 0 auto; padding: 4mm; background: #fff; color: {INK};
  font: 3.2mm/1.3 Helvetica, Arial, sans-serif }}
h1 {{ margin: 0; font-size: 7mm; color: {FELT} }}
p {{ margin: 1mm 0 }}
.rules {{ font-size: 3.8mm; font-weight: bold }}
.tables {{ display: flex; flex-wrap: wrap; gap: 0 4mm; align-items: start }}
.chart {{ flex: 1 1 100mm }}
table {{ width: 100%; margin: 2mm 0; border-collapse: collapse; line-height: 1 }}
.chart table {{ table-layout: fixed; font-size: min(4.2mm, 0.66 * var(--row), 3.8vw) }}
.half {{ flex-basis: calc(66mm + var(--label)) }}
.half table {{ font-size: min(3.1mm, 0.66 * var(--row), 3.1vw) }}
.chart tr {{ height: var(--row) }}
.chart tr > :first-child {{ width: var(--label); padding-right: 2mm; text-align: right }}
.chart thead tr > :first-child {{ color: {FELT}; text-align: left }}
.chart tbody td {{ position: relative; padding: 0; border: 1px solid #b4b9b5; text-align: center }}
.chart tbody td.top {{ border-top: 2px solid {INK} }}
.chart tbody td.left {{ border-left: 2px solid {INK} }}
.chart tbody td:last-child {{ border-right: 2px solid {INK} }}
.chart tbody tr:last-child td {{ border-bottom: 2px solid {INK} }}
.dot::after {{ content: ""; position: absolute; top: 0.3mm; right: 0.3mm;
  border: 0.55mm solid {INK}; border-radius: 50% }}
.plays {{ flex: 0 1 68mm; font-size: 3.1mm }}
.plays caption {{ padding: 1mm 0; color: {FELT}; font-size: 3.8mm; font-weight: bold;
  text-align: left }}
.plays tr {{ height: 4.2mm }}
.plays tbody tr:nth-child(odd) {{ background: #eef1ee }}
.plays :is(th, td) {{ padding: 0 1mm; text-align: left; white-space: nowrap }}
.plays tr > :nth-child(2) {{ text-align: right }}
dl {{ display: grid; grid-template-columns: repeat(auto-fill, minmax(57mm, 1fr)); gap: 1mm;
  margin: 2mm 0 }}
dl div {{ display: flex; gap: 2mm; align-items: center }}
dt {{ flex: 0 0 8mm; border: 1px solid #8d948f; text-align: center }}
dd {{ margin: 0 }}
@media print {{ body {{ padding: 0 1px }} }}
""" + "".join(
    f".{action} {{ background: {fill}; font-weight: {'normal' if action == 'hit' else 'bold'} }}\n"
    for action, fill in COLOURS.items()
)


def to_html(chart: Chart, rules: Rules | str, *, indices: Playbook | None = None) -> str:
    """The chart with its rules and legend, and the most valuable of any index plays."""
    sheet = Sheet(chart, rules, indices)
    words = LINE * (len(sheet.listed_lines) + 2 * max(len(sheet.blocks) - 3, 0))
    row_height = min(TALLEST_ROW, (_TABLES_HEIGHT - words) / sheet.lines)
    parts = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(sheet.title)}. {escape(sheet.rules)}</title>",
        f"<style>{_STYLE}</style>\n</head>\n<body>\n<main>",
        f"<h1>{escape(sheet.title)}</h1>",
        f'<p class="rules">{escape(sheet.rules)}</p>',
        f"<p>{escape(sheet.summary)}</p>",
        '<div class="tables">',
        *(line for titles in sheet.columns for line in _column(sheet, titles, row_height)),
        *_plays(sheet),
        "</div>\n<dl>",
        *(
            f'<div><dt class="{CODES[code][0]}">{code}</dt><dd>{meaning}</dd></div>'
            for code, meaning in sheet.legend.items()
        ),
        "</dl>",
        *(f"<p>{escape(line)}</p>" for line in sheet.listed_plays),
        f"<p>{escape(' '.join(sheet.notes))}</p>",
        "</main>\n</body>\n</html>",
    ]
    return "\n".join(parts) + "\n"


def _column(sheet: Sheet, titles: list[str], row_height: float) -> Iterator[str]:
    label = max(4, 0.7 * sheet.letters(titles))
    kind = "chart half" if sheet.columns[1:] else "chart"
    yield f'<div class="{kind}" style="--row: {row_height:.2f}mm; --label: {label:.1f}em">'
    for title in titles:
        yield from _table(sheet, title, sheet.blocks[title])
    yield "</div>"


def _table(sheet: Sheet, title: str, strips: list[Strip]) -> Iterator[str]:
    yield f'<table aria-label="{title}, against the dealer\'s upcard">'
    yield _header(title, *map(points_label, UPCARDS))
    for number, strip in enumerate(strips):
        cells = []
        for column, code in enumerate(strip.codes):
            classes = {
                CODES[code][0].value: True,
                "top": not number or differs(code, strips[number - 1].codes[column]),
                "left": not column or differs(code, strip.codes[column - 1]),
                "dot": sheet.is_marked(strip, UPCARDS[column]),
            }
            text = strip.cells[column]
            cells.append(f'<td class="{" ".join(filter(classes.get, classes))}">{text}</td>')
        yield f'<tr><th scope="row">{strip.label}</th>{"".join(cells)}</tr>'
    yield "</tbody></table>"


def _plays(sheet: Sheet) -> Iterator[str]:
    if sheet.plays:
        yield f'<table class="plays"><caption>{escape(sheet.plays_title)}</caption>'
        yield _header(*INDEX_HEADINGS)
        for words in sheet.plays:
            yield f"<tr>{''.join(f'<td>{word}</td>' for word in words)}</tr>"
        yield "</tbody></table>"


def _header(*headings: str) -> str:
    cells = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    return f"<thead><tr>{cells}</tr></thead><tbody>"
