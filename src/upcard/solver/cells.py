"""A chart's cells: what the actions are worth in each, and what a wrong code there costs."""

from functools import lru_cache
from typing import NamedTuple

from upcard.cards.card import Points
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.rules import Rules
from upcard.player.chart import ROWS, UPCARDS, Chart, Row, action_of, total_of
from upcard.solver.basic import basic_strategy
from upcard.solver.charts import ChartPlay, solution_for
from upcard.solver.groups import Group, Place, all_groups, reached_groups
from upcard.solver.shoes import Shoe
from upcard.solver.top import solved_off_the_top


class Cell(NamedTuple):
    values: dict[Action, float]  # Averaged over the hands that reach it.
    frequency: float  # How often it is played, per round.


class Miss(NamedTuple):
    """A cell in which a chart differs from basic strategy."""

    row: Row
    upcard: Points
    code: str
    basic_code: str
    cost: float  # Per round, in units of the first bet.


@lru_cache(maxsize=16)
def cell_values(rules: Rules) -> dict[Place, Cell]:
    """Every cell of basic strategy, with each action's value if the chart is followed afterwards.

    Values are given that the dealer has no natural where there is a peek. Against an upcard that
    may be surrendered to early they include the natural, as that choice must.
    """
    chart = basic_strategy(rules)
    play = ChartPlay(solved_off_the_top(rules), chart)
    cells = {
        place: _cell(groups, chart.code(*place))
        for place, groups in all_groups(play, play.values).items()
    }
    usual = {
        (row, up): cells.get((row, up)) or Cell(cells[total_of(row), up].values, 0.0)
        for row in ROWS
        for up in UPCARDS
    }
    return usual | {(row, up): cell for (row, up), cell in cells.items() if row in chart.rows}


def misses(chart: Chart, rules: Rules, shoe: Shoe | None = None) -> list[Miss]:
    """The cells in which a chart plays otherwise than basic strategy, the costliest first.

    A cell costs how often this chart comes to it, times what its action loses against basic
    strategy's when that is followed afterwards. So the costs add up to the gap between the two
    charts, but that a split hand is priced as the same cards unsplit.
    """
    basic, solution = basic_strategy(rules), solution_for(rules, shoe)
    found = []
    values = ChartPlay(solution, basic).values
    for place, groups in reached_groups(ChartPlay(solution, chart), values).items():
        code, basic_code = chart.code(*place), basic.code(*place)
        if cost := sum(group.worth(basic_code) - group.worth(code) for group in groups):
            found.append(Miss(*place, code, basic_code, cost))
    return sorted(found, key=lambda miss: -miss.cost)


def _cell(groups: list[Group], code: str) -> Cell:
    chosen = action_of(code, {action for group in groups for action in group.allowed})

    def averages(*actions: Action) -> dict[Action, float]:
        """Each action's, over the hands that may take both it and these."""
        values = {}
        for action in PLAYING_ACTIONS:
            able = [group for group in groups if {action, *actions} <= set(group.allowed)]
            if chance := sum(group.chance for group in able):
                values[action] = sum(group.values[action] for group in able) / chance
        return values

    values = averages(chosen)
    # An action that only some hands may take can seem better just because those hands are.
    values = averages(chosen, max(values, key=values.__getitem__))
    return Cell(values, sum(group.frequency for group in groups))
