"""A chart as a picture. Lengths are millimetres."""

from collections.abc import Iterator
from html import escape
from textwrap import wrap

from upcard.game.rules import Rules
from upcard.player.chart import UPCARDS, Chart, points_label
from upcard.player.playbook import Playbook
from upcard.text.indices import INDEX_HEADINGS
from upcard.text.sheet.contents import (
    FELT,
    INK,
    LETTERS_A_LINE,
    LINE,
    TALLEST_ROW,
    Sheet,
    Strip,
    colour,
    differs,
)

# Inside the margins of both A4, which is narrower, and Letter, which is shorter.
WIDTH, HEIGHT = 184, 250
EDGE = 1
LABEL = 16
PLAYS = 66
GAP = 2.5


def to_svg(chart: Chart, rules: Rules | str, *, indices: Playbook | None = None) -> str:
    """The chart with its rules and legend, and the most valuable of any index plays."""
    sheet = Sheet(chart, rules, indices)
    summary, notes = (wrap(text, LETTERS_A_LINE) for text in (sheet.summary, " ".join(sheet.notes)))
    notes = sheet.listed_lines + notes
    top = 17 + LINE * len(summary)
    legend_height = 6 * ((len(sheet.legend) + 2) // 3) + 1
    below = 4 + legend_height + LINE * len(notes)
    bottom = HEIGHT - below
    if not sheet.plays:
        bottom = min(bottom, top + TALLEST_ROW * sheet.lines + _gaps(sheet))
    height = round(bottom + below)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}mm" height="{height}mm" '
        f'viewBox="0 0 {WIDTH} {height}" font-family="Helvetica, Arial, sans-serif" fill="{INK}">',
        f"<title>{escape(sheet.title)}. {escape(sheet.rules)}</title>",
        _box(0, 0, WIDTH, height, "#fff"),
        _text(EDGE, 4.5, sheet.title, 7, bold=True, fill=FELT),
        _text(EDGE, 11.5, sheet.rules, min(3.8, 290 / len(sheet.rules)), bold=True),
        *_paragraph(summary, 14.2),
        *_blocks(sheet, top, bottom, WIDTH - 2 * EDGE - (PLAYS + 4 if sheet.plays else 0)),
        *_plays(sheet, top, bottom),
        *_legend(sheet, bottom + 4),
        *_paragraph(notes, bottom + 4 + legend_height),
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def _blocks(sheet: Sheet, top: float, bottom: float, width: float) -> Iterator[str]:
    height = min(TALLEST_ROW, (bottom - top - _gaps(sheet)) / sheet.lines)
    size = min(4.2 if len(sheet.columns) == 1 else 3.1, 0.66 * height)
    labels = [max(LABEL / 4.2, 0.6 * sheet.letters(column)) * size for column in sheet.columns]
    width = (width - sum(labels) - 2 * GAP * (len(labels) - 1)) / len(labels) / len(UPCARDS)
    edge: float = EDGE
    for titles, label in zip(sheet.columns, labels, strict=True):
        y, lefts = top, [edge + label + width * column for column in range(len(UPCARDS))]
        for title in titles:
            yield _text(edge, y + height / 2, title, size, bold=True, fill=FELT)
            yield from _block(sheet, sheet.blocks[title], lefts, y, height, size)
            y += height * (len(sheet.blocks[title]) + 1) + GAP
        edge = lefts[-1] + width + 2 * GAP


def _gaps(sheet: Sheet) -> float:
    return GAP * (max(map(len, sheet.columns)) - 1)


def _block(
    sheet: Sheet, strips: list[Strip], lefts: list[float], top: float, height: float, size: float
) -> Iterator[str]:
    width = lefts[1] - lefts[0]
    # Dark on light throughout, so that a printer that drops the fills loses nothing.
    for left, upcard in zip(lefts, UPCARDS, strict=True):
        yield _text(left + width / 2, top + height / 2, points_label(upcard), size, "middle", True)
    borders = []
    for number, strip in enumerate(strips):
        y = top + height * (number + 1)
        yield _text(lefts[0] - 2, y + height / 2, strip.label, size, "end", bold=True)
        for column, (x, code) in enumerate(zip(lefts, strip.codes, strict=True)):
            yield from _cell(x, y, width, height, code, size, strip.digits[column])
            if sheet.is_marked(strip, UPCARDS[column]):
                yield f'<circle cx="{x + width - 1:.2f}" cy="{y + 1:.2f}" r="0.55"/>'
            if column and differs(code, strip.codes[column - 1]):
                borders.append(f"M{x:.2f} {y:.2f}v{height:.2f}")
            if number and differs(code, strips[number - 1].codes[column]):
                borders.append(f"M{x:.2f} {y:.2f}h{width:.2f}")
    across, down = width * len(UPCARDS), height * len(strips)
    borders.append(f"M{lefts[0]:.2f} {top + height:.2f}h{across:.2f}v{down:.2f}h{-across:.2f}z")
    yield (
        f'<path d="{"".join(borders)}" fill="none" stroke="{INK}" stroke-width="0.45" '
        'stroke-linecap="square"/>'
    )


def _cell(
    x: float, y: float, width: float, height: float, code: str, size: float, digit: str = ""
) -> list[str]:
    return [
        _box(x, y, width, height, colour(code), ' stroke="#8d948f" stroke-width="0.1"'),
        _text(x + width / 2, y + height / 2, code + digit, size, "middle", bold=code != "H"),
    ]


def _plays(sheet: Sheet, top: float, bottom: float) -> Iterator[str]:
    if not sheet.plays:
        return
    left = WIDTH - EDGE - PLAYS
    height = min(6, (bottom - top) / (len(sheet.plays) + 2))
    size = min(3.8, 115 / len(sheet.plays_title))
    yield _text(left, top + height / 2, sheet.plays_title, size, bold=True, fill=FELT)
    for number, words in enumerate([INDEX_HEADINGS, *sheet.plays], 1):
        y = top + height * number
        if number % 2 == 0:
            yield _box(left, y, PLAYS, height, "#eef1ee")
        for offset, anchor, word in zip(
            (1, 28, 30.5, 50.5), ("start", "end", "start", "start"), words, strict=True
        ):
            yield _text(left + offset, y + height / 2, word, 3.1, anchor, bold=number == 1)


def _legend(sheet: Sheet, top: float) -> Iterator[str]:
    for number, (code, meaning) in enumerate(sheet.legend.items()):
        x, y = EDGE + 61 * (number % 3), top + 6 * (number // 3)
        yield from _cell(x, y, 8, 4.8, code, 3.3)
        yield _text(x + 10, y + 2.4, meaning, 3.2)


def _paragraph(lines: list[str], top: float) -> list[str]:
    return [_text(EDGE, top + LINE * (at + 0.5), line, 3.2) for at, line in enumerate(lines)]


def _box(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    return (
        f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" '
        f'fill="{fill}"{more}/>'
    )


def _text(
    x: float,
    middle: float,
    text: str,
    size: float,
    anchor: str = "start",
    bold: bool = False,
    fill: str = "",
) -> str:
    """Placed by its baseline, which every program that draws SVG agrees on."""
    style = "" if anchor == "start" else f' text-anchor="{anchor}"'
    style += ' font-weight="bold"' if bold else ""
    style += f' fill="{fill}"' if fill else ""
    y = middle + 0.35 * size
    return f'<text x="{x:.2f}" y="{y:.2f}" font-size="{size:.2f}"{style}>{escape(text)}</text>'
