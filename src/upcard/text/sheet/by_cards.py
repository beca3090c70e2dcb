"""The plays that go by the number of cards: a digit in the cell, or a list under the chart."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from upcard.game.rules import Rules
from upcard.player.chart import CODES, UPCARDS, Chart, Row, is_played, longer_rows, points_label
from upcard.text.rules import action_word
from upcard.words import listing

CARD_COUNTS = {3: "Three", 4: "Four", 5: "Five", 6: "Six"}


def digit(chart: Chart, row: Row, upcard: int) -> str:
    """From how many cards on a total hits instead. Empty unless that says all about the cell."""
    usual = chart.code(row, upcard)
    by_cards = (row._replace(cards=cards) for cards in CARD_COUNTS)
    changed = [it for it in by_cards if chart.code(it, upcard) != usual]
    if not changed or changed != longer_rows(row, changed[0].cards):
        return ""
    return str(changed[0].cards) if {chart.code(it, upcard) for it in changed} == {"H"} else ""


def listed_plays(chart: Chart, rules: Rules) -> list[str]:
    """A line for each number of cards: `Four cards: hit soft 19 and 20 against anything.`"""
    lines = []
    for cards, name in CARD_COUNTS.items():
        rows = [row for row in chart.rows if row.cards == cards and not row.part]
        if plays := _plays(chart, rules, [row for row in rows if is_played(rules, row)]):
            lines.append(f"{name} cards: {'; '.join(plays)}.")
    return lines


def _plays(chart: Chart, rules: Rules, rows: list[Row]) -> list[str]:
    totals: dict[tuple[str, str, str], list[int]] = defaultdict(list)
    for row in rows:
        changed = (up for up in UPCARDS if chart.code(row, up) != chart.code(row.of_any_cards, up))
        if rules.bonuses:
            changed = (up for up in changed if not digit(chart, row.plain, up))
        for code in dict.fromkeys(chart.code(row, up) for up in changed):
            upcards = [up for up in UPCARDS if chart.code(row, up) == code]
            against = "anything" if upcards == list(UPCARDS) else _runs(upcards, as_upcards=True)
            totals[code, row.kind, against].append(row.number)
    return [
        f"{' or else '.join(action_word(rules, action) for action in CODES[code])} "
        f"{kind} {_runs(numbers)} against {against}"
        for (code, kind, against), numbers in totals.items()
    ]


def _runs(numbers: Iterable[int], as_upcards: bool = False) -> str:
    """`2 to 6, 9 and 10`."""
    label = points_label if as_upcards else str
    parts = []
    for _, neighbours in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [label(number) for _, number in neighbours]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return listing(parts)
