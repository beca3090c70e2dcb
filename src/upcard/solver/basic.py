"""Basic strategy, computed."""

from collections.abc import Mapping
from functools import lru_cache

from upcard.cards.card import Points
from upcard.game.rules import Rules, without_cut_card
from upcard.player.chart import CODES, ROWS, UPCARDS, Chart, Row, total_of
from upcard.solver.charts import ChartPlay, chart_value
from upcard.solver.groups import Group, Place, all_groups
from upcard.solver.solution import TIE
from upcard.solver.top import solved_off_the_top

_MOST_PASSES = 12

# Of equally good codes the first is taken, which is the plainest.
_CODES = sorted(CODES, key=lambda code: (len(CODES[code]), code != "S"))


def basic_strategy(rules: Rules | str = "casino") -> Chart:
    """The chart whose every cell has the action that is best on average for the hands there."""
    return _basic_strategy(without_cut_card(Rules.parse(rules)))


def basic_return(rules: Rules, shoe: str | None = None) -> float:
    """A round's return under basic strategy."""
    return chart_value(basic_strategy(rules), rules, shoe=shoe)


@lru_cache(maxsize=64)
def _basic_strategy(rules: Rules) -> Chart:
    """Give each cell its best code for the hands that reach it, until no cell changes."""
    solution = solved_off_the_top(rules)
    # The first pass counts the hands that hitting to hard 17 reaches, and supposes perfect play.
    hits = {row: row.kind != "hard" or row.number < 17 for row in ROWS}
    play = ChartPlay(solution, Chart({row: "SH"[hits[row]] * len(UPCARDS) for row in ROWS}))
    values = solution.values
    tried: dict[Chart, float] = {}
    for _ in range(_MOST_PASSES):
        cells = all_groups(play, values)
        chart = chart_of(_best_codes(cells))
        if chart in tried:
            break
        play = ChartPlay(solution, chart)
        tried[chart], values = play.value(), play.values
    best = max(tried.values())
    return next(chart for chart in reversed(tried) if tried[chart] >= best - TIE)


def chart_of(codes: Mapping[Place, str]) -> Chart:
    """Where no pair may be split, the pairs' rows repeat their totals'."""

    def code(row: Row, upcard: Points) -> str:
        return codes.get((row, upcard)) or codes[total_of(row), upcard]

    rows = {*ROWS, *(row for row, _ in codes)}
    return Chart({row: [code(row, upcard) for upcard in UPCARDS] for row in rows})


def _best_codes(cells: Mapping[Place, list[Group]]) -> dict[Place, str]:
    """A cell for a number of cards gets a code of its own only where its total's does worse."""
    codes = {place: _best_code(groups) for place, groups in cells.items()}
    for (row, upcard), groups in cells.items():
        usual, own = codes[row.of_any_cards, upcard], codes[row, upcard]
        if row.cards and all(group.worth(usual) == group.worth(own) for group in groups):
            codes[row, upcard] = usual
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
