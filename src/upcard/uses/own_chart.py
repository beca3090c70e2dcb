"""The house edge of a table, and of a player's own chart at it."""

from collections.abc import Sequence
from typing import NamedTuple

from upcard.game.rules import Rules
from upcard.player.chart import Chart
from upcard.reading.charts.reader import ChartFile, reading_of
from upcard.solver.basic import Miss, basic_return, misses
from upcard.solver.charts import chart_value
from upcard.solver.perfect import expected_value
from upcard.text.files_read import account_of, warnings_of


class Returns(NamedTuple):
    """The player's average result in bets, which is the house edge with its sign turned."""

    perfect: float
    basic: float


class OwnChart(NamedTuple):
    """Whatever takes a chart shows its `reading` and its `warnings`."""

    chart: Chart
    value: float  # Like `Returns`.
    cost: float  # Against basic strategy.
    misses: list[Miss]  # Where the chart leaves basic strategy, the costliest first.
    reading: list[str]
    warnings: list[str]


def returns_at(rules: Rules, shoe: str | None = None) -> Returns:
    return Returns(expected_value(rules, shoe=shoe), basic_return(rules, shoe))


def own_chart(files: Sequence[ChartFile], rules: Rules, shoe: str | None = None) -> OwnChart:
    """Read a player's chart, and price it."""
    reading = reading_of(files, rules)
    value = chart_value(reading.chart, rules, shoe=shoe)
    cost = basic_return(rules, shoe) - value
    missed = misses(reading.chart, rules, shoe)
    # An odd shoe can make any chart costly, which says nothing of how it was read.
    usual_cost = cost if shoe is None else basic_return(rules) - chart_value(reading.chart, rules)
    account = account_of(reading, len(missed))
    return OwnChart(reading.chart, value, cost, missed, account, warnings_of(reading, usual_cost))
