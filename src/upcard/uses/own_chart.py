"""A player's own chart: how it was read, and what it costs at a table."""

from collections.abc import Sequence
from typing import NamedTuple

from upcard.game.rules import Rules
from upcard.player.chart import Chart
from upcard.reading.charts.reader import ChartFile, reading_of
from upcard.solver.basic import Miss, basic_return, misses
from upcard.solver.charts import chart_value
from upcard.text.files_read import account_of, warnings_of


class OwnChart(NamedTuple):
    """Whatever takes a chart shows its `reading` and its `warnings`."""

    chart: Chart
    value: float  # The player's average result, in bets.
    cost: float  # Against basic strategy.
    misses: list[Miss]  # Where the chart leaves basic strategy, the costliest first.
    reading: list[str]
    warnings: list[str]


def priced(chart: Chart, rules: Rules, shoe: str | None = None) -> OwnChart:
    value = chart_value(chart, rules, shoe=shoe)
    cost = basic_return(rules, shoe) - value
    return OwnChart(chart, value, cost, misses(chart, rules, shoe), [], [])


def own_chart(files: Sequence[ChartFile], rules: Rules, shoe: str | None = None) -> OwnChart:
    """Read a player's chart, and price it."""
    reading = reading_of(files, rules)
    own = priced(reading.chart, rules, shoe)
    # An odd shoe can make any chart costly, which says nothing of how it was read.
    usual_cost = own.cost if shoe is None else basic_return(rules) - chart_value(own.chart, rules)
    return own._replace(
        reading=account_of(reading, len(own.misses)), warnings=warnings_of(reading, usual_cost)
    )
