"""A player's own chart or index list: how it was read, and how it fits a table."""

from collections.abc import Sequence
from os import PathLike
from typing import NamedTuple

from upcard.errors import ChartError
from upcard.files import ChartFile
from upcard.game.rules import Rules
from upcard.player.chart import Chart
from upcard.player.indices import IndexList
from upcard.player.player import Player
from upcard.reading.charts.reader import reading_of
from upcard.reading.index_lists.reader import read_index_file, read_index_list
from upcard.solver.basic import Miss, basic_return, misses
from upcard.solver.charts import chart_value
from upcard.solver.playbooks import check_steps
from upcard.steps import Steps
from upcard.storage.store import Store
from upcard.text.files_read import account_of, account_of_list, warnings_of
from upcard.text.rules import table_title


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


def chart_at(files: Sequence[ChartFile], rules: Rules) -> Chart:
    """For one of several tables: a cell such as `Ph` means one play here and another there."""
    try:
        return reading_of(files, rules).chart
    except ChartError as error:
        raise ChartError(f"At {table_title(rules)}: {error}") from None


class OwnIndices(NamedTuple):
    indices: IndexList
    reading: list[str]
    warnings: list[str]


def own_indices(
    given: bytes | str | PathLike[str], rules: Rules, player: Player, store: Store
) -> Steps[OwnIndices]:
    """Read a list, from its file or its contents, and check it against the computed indices."""
    if isinstance(given, bytes):
        written = read_index_list(given, "The list")
    else:
        written = read_index_file(given)
    reading, warnings = yield from check_steps(written, rules, player, store)
    return OwnIndices(reading.indices, account_of_list(reading), warnings)
