"""Basic strategy, computed: each cell's code, its actions' values, and what another code costs."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from upcard.cards.card import Points
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.rules import Rules, without_cut_card
from upcard.player.chart import CODES, ROWS, UPCARDS, Chart, Row, action_of, in_order, total_of
from upcard.solver.charts import (
    ChartPlay,
    Group,
    Place,
    all_groups,
    chart_value,
    reached_groups,
    solution_for,
)
from upcard.solver.perfect import solved_off_the_top
from upcard.solver.shoes import Shoe
from upcard.solver.solution import Solution

_MOST_PASSES = 12
_AS_GOOD = 1e-8  # For less than this, the last chart is kept: its cells agree with their values.

# Of equally good codes the first is taken, which is the plainest.
_CODES = sorted(CODES, key=lambda code: (len(CODES[code]), code != "S"))


def basic_strategy(rules: Rules | str = "casino") -> Chart:
    """The chart whose every cell has the action that is best on average for the hands there."""
    return _basic_strategy(without_cut_card(Rules.parse(rules)))[0]


def basic_return(rules: Rules, shoe: str | None = None) -> float:
    """A round's return under basic strategy."""
    chart, off_the_top = _basic_strategy(without_cut_card(rules))
    return off_the_top if shoe is None else chart_value(chart, rules, shoe=shoe)


@lru_cache(maxsize=256)
def _basic_strategy(rules: Rules) -> tuple[Chart, float]:
    """The chart and its return.

    Give each cell its best code for the hands that reach it, until no cell changes.
    """
    solution = solved_off_the_top(rules)
    # The first pass counts the hands that hitting to hard 17 reaches, and supposes perfect play.
    hits = {row: row.kind != "hard" or row.number < 17 for row in ROWS}
    play = ChartPlay(solution, Chart({row: "SH"[hits[row]] * len(UPCARDS) for row in ROWS}))
    then: Solution | ChartPlay = solution
    tried: dict[Chart, float] = {}
    for _ in range(_MOST_PASSES):
        cells = all_groups(play, then)
        chart = chart_of(_best_codes(cells))
        if chart in tried:
            break
        play = ChartPlay(solution, chart)
        tried[chart], then = play.value(), play
    best = max(tried.values())
    return next(
        (chart, value) for chart, value in reversed(tried.items()) if value >= best - _AS_GOOD
    )


def chart_of(codes: Mapping[Place, str]) -> Chart:
    """Where no pair may be split, the pairs' rows repeat their totals'."""

    def code(row: Row, upcard: Points) -> str:
        if row.kind == "pair" and not row.part and (row, upcard) not in codes:
            row = total_of(row)
        return _code_for(codes, row, upcard)

    rows = {*ROWS, *(row for row, _ in codes)}
    return Chart({row: [code(row, upcard) for upcard in UPCARDS] for row in rows})


def _code_for(codes: Mapping[Place, str], row: Row | None, upcard: Points) -> str:
    while row and (row, upcard) not in codes:
        row = row.fallback
    return codes[row, upcard] if row else "S"


def _best_codes(cells: Mapping[Place, list[Group]]) -> dict[Place, str]:
    """A cell gets a code of its own only where the one that it falls back on does worse."""
    codes: dict[Place, str] = {}
    for row in in_order({row for row, _ in cells}):
        for upcard in UPCARDS:
            if groups := cells.get((row, upcard)):
                usual, own = _code_for(codes, row.fallback, upcard), _best_code(groups)
                alike = row != row.plain and all(it.worth(usual) == it.worth(own) for it in groups)
                codes[row, upcard] = usual if alike else own
    return codes


def _best_code(groups: list[Group]) -> str:
    """No cell names an action that its hands may never take."""
    allowed = {action for group in groups for action in group.allowed}
    worth = {
        code: sum(group.worth(code) for group in groups)
        for code in _CODES
        if allowed.issuperset(CODES[code])
    }
    # Where no hand ever falls back, a cell still says what would be second best.
    return max(worth, key=lambda code: (worth[code], worth[code[-1].upper()]))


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
        place: _cell(groups, chart.code(*place)) for place, groups in all_groups(play, play).items()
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
    then = ChartPlay(solution, basic)
    for place, groups in reached_groups(ChartPlay(solution, chart), then).items():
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
