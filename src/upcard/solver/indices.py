"""Index plays, computed: where the better of two actions changes as the true count moves."""

from collections import OrderedDict
from functools import cache, lru_cache
from itertools import pairwise, permutations
from typing import NamedTuple

import numpy as np

from upcard.cards.lists import POINTS
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.rules import Rules, without_cut_card
from upcard.model.game import model_of
from upcard.model.hands import ACE, COUNTS, SIZE, TWO_CARDS, Floats, Ints
from upcard.player.chart import CODES, ROWS, UPCARDS, Chart, choices, row_of
from upcard.player.counting import CountingSystem, Rounding
from upcard.player.indices import USUAL_SPREAD, IndexPlay, Indices, uncounted_rows, uncounted_sizes
from upcard.reading.spreads import parse_spread
from upcard.solver.basic import basic_strategy, chart_of
from upcard.solver.by_count import MOST_CARDS, by_count, trees, typical_shoe, unsplit_part
from upcard.solver.charts import ChartPlay, Place
from upcard.solver.count_chances import chances_of, climb_of, counts_of, true_counts_of
from upcard.solver.perfect import solve, solved_off_the_top
from upcard.steps import Steps, finish
from upcard.storage.store import Store

_CODE_OF = {actions: code for code, actions in CODES.items()}
_RARE = 1e-8  # Hands that come up less often than this are too few to move an index.

MOST_IN_MEMORY = 16

_in_memory: OrderedDict[tuple[Rules, CountingSystem, Rounding], Indices] = OrderedDict()


class _Reached(NamedTuple):
    """Each hand and upcard that basic strategy comes to, and that the count may change.

    Those of one kind, size and count are a group, and stand together.
    """

    hand: Ints
    node: Ints
    upcard: Ints
    orders: Floats
    starts: Ints  # Of the groups.

    def summed(self, values: Floats) -> Floats:
        """By group and action, from values by action, node and upcard."""
        mine = values.reshape(len(values), -1).take(self.node * len(POINTS) + self.upcard, axis=1)
        return np.add.reduceat(mine * self.orders, self.starts, axis=1).T

    def examples(self) -> tuple[Ints, Ints]:
        """A hand and an upcard for each group."""
        return self.hand[self.starts], self.upcard[self.starts]


_Cell = dict[Action, Floats]
"""For each action, over the hands that may take it: every action's value, by true count."""


def solve_indices(
    rules: Rules, system: CountingSystem, rounding: Rounding = Rounding.FLOOR
) -> Steps[Indices]:
    """A step is one solve."""
    true_counts, table = true_counts_of(system), without_cut_card(rules)
    at_each = yield from by_count(table, system, true_counts)
    reached = _reached(table, system)
    solved = [(reached.summed(at.unsplit), at.insurance, at.round_value) for at in at_each]
    values, insurance, returns = (np.array(part) for part in zip(*solved, strict=True))
    returns += insurance.clip(min=0).sum(axis=1)
    gains = tuple((returns - returns[true_counts.index(0)]).tolist())
    counts, exact = counts_of(rules, system, rounding)

    insurance = _at_the_decision(
        insurance[..., None], table, system, exact, TWO_CARDS, np.array([ACE])
    )
    insured = insurance.sum(axis=(0, 2))
    insure_from = counts[int(np.argmax(insured > 0))] if insured[-1] > 0 else None

    hands = reached.examples()
    cells = _by_cell(_at_the_decision(values, table, system, exact, *hands), table, *hands)
    basic = basic_strategy(table)
    codes = {place: _best_codes(cell) for place, cell in cells.items()}
    usual = _kept_codes(table, basic)
    chart_for = cache(lambda column: chart_of(usual | dict(zip(codes, column, strict=True))))
    charts = tuple(map(chart_for, zip(*codes.values(), strict=True)))

    chances = chances_of(rules, system, rounding)
    climb = climb_of(system, chances, returns)
    bets = list(map(parse_spread(USUAL_SPREAD, climb).bet_at, chances.counted.tolist()))

    def either_side(index: int, gain: Floats) -> tuple[float, float]:
        """What one action gains on another at and above an index, and the other below it."""
        gained = np.interp(chances.exact, exact, gain) * chances.chance * bets
        return gained[chances.counted >= index].sum(), -gained[chances.counted < index].sum()

    worths = {
        play: _worth(play, basic, either_side(play.true_count, _gain(cell, *play[-2:])))
        for place, cell in cells.items()
        for play in _plays(place, counts, codes[place])
    }
    plays = tuple(sorted(worths, key=lambda play: -worths[play]))
    return Indices(
        system,
        rounding,
        plays,
        tuple(worths[play] for play in plays),
        insure_from,
        0.0 if insure_from is None else float(either_side(insure_from, insured)[0]),
        counts,
        charts,
        true_counts,
        gains,
        climb,
    )


def rises_with_the_count(rules: Rules, system: CountingSystem, play: IndexPlay) -> bool | None:
    """Whether a play's action for high counts gains on its other one. None if no hand has both."""
    cell = _either_side_of_zero(without_cut_card(rules), system).get(play[:2], {})
    if play.at_or_above not in cell or play.below not in cell:
        return None
    low, high = _gain(cell, play.at_or_above, play.below)
    return bool(high > low)


@lru_cache(maxsize=4)
def _either_side_of_zero(rules: Rules, system: CountingSystem) -> dict[Place, _Cell]:
    """A hand weighs the same at both counts, so that only its values differ."""
    reached, usual = _reached(rules, system), solved_off_the_top(rules).dealt
    step, values = max(true_counts_of(system)[-1] // 3, 1), []
    for true_count in (-step, step):
        solution = solve(rules, typical_shoe(rules, system, true_count))
        weights = np.divide(usual, solution.dealt, np.zeros_like(usual), where=solution.dealt > 0)
        values.append(
            reached.summed(unsplit_part(solution) * weights[trees(solution.model)[0].hand])
        )
    return _by_cell(np.stack(values, axis=1), rules, *reached.examples())


@lru_cache(maxsize=4)
def _reached(rules: Rules, system: CountingSystem) -> _Reached:
    solution = solved_off_the_top(rules)
    orders = ChartPlay(solution, basic_strategy(rules)).orders()
    orders[min(uncounted_sizes(rules), default=MOST_CARDS + 1) <= SIZE] = 0
    hand, upcard = np.nonzero(orders * solution.dealt > _RARE)
    traits = np.array([(COUNTS @ system.tags)[hand], SIZE[hand], upcard, _state_of(rules, hand)])
    in_order = np.lexsort(traits)
    starts = np.flatnonzero(np.diff(traits[:, in_order], prepend=-1).any(axis=0))
    hand, upcard = hand[in_order], upcard[in_order]
    return _Reached(
        hand, trees(solution.model)[0].of_hand[hand], upcard, orders[hand, upcard], starts
    )


def _at_the_decision(
    solved: Floats, rules: Rules, system: CountingSystem, exact: Floats, hand: Ints, upcard: Ints
) -> Floats:
    """Turn values by the count at the deal and by hand into values by hand and the play's count.

    By then the player has counted the hand and the upcard too. Each count is read at its middle,
    `exact`; that also rounds the point where two values cross to the nearest count.
    """
    true_counts, tags, cards = (
        true_counts_of(system),
        np.array(system.centred_tags),
        rules.shoe_size,
    )
    running = exact * (cards - 1 - SIZE[hand, None]) / 52
    at_the_deal = (running - (COUNTS[hand] @ tags + tags[upcard])[:, None]) * 52 / cards
    position = np.clip(at_the_deal - true_counts.start, 0, len(true_counts) - 1)
    below = np.minimum(position.astype(np.intp), len(true_counts) - 2)
    low, high = (solved[below + step, np.arange(len(hand))[:, None]] for step in (0, 1))
    between: Floats = low + (position - below)[..., None] * (high - low)
    return between


def _by_cell(values: Floats, rules: Rules, hand: Ints, upcard: Ints) -> dict[Place, _Cell]:
    """Sum values, which are by these hands and upcards and then by true count and action."""
    keys = _state_of(rules, hand) * len(POINTS) + upcard
    in_order = np.argsort(keys)
    found, starts = np.unique(keys[in_order], return_index=True)
    cells: dict[Place, _Cell] = {}
    for key, sums in zip(found.tolist(), np.add.reduceat(values[in_order], starts), strict=True):
        state, points = (
            model_of(rules).states(1).listed[key // len(POINTS)],
            POINTS[key % len(POINTS)],
        )
        allowed = choices(rules, state, points)
        if len(allowed) > 1:
            cell = cells.setdefault((row_of(state, Action.SPLIT in allowed), points), {})
            for action in allowed:
                cell[action] = cell.get(action, 0) + sums
    return cells


def _state_of(rules: Rules, hands: Ints) -> Ints:
    tree = model_of(rules).unsplit
    return tree.state[tree.of_hand[hands]]


def _gain(cell: _Cell, action: Action, rival: Action) -> Floats:
    """By true count: what one action gains on another, over the hands that may take both."""
    values = cell[max(action, rival, key=PLAYING_ACTIONS.index)]  # Fewer may take a later one.
    return values[:, PLAYING_ACTIONS.index(action)] - values[:, PLAYING_ACTIONS.index(rival)]


def _best_codes(cell: _Cell) -> list[str]:
    """By true count: the best action, and for a double or a surrender the best to fall back on."""
    pairs = list(permutations(cell, 2))
    rivals = [action for action in PLAYING_ACTIONS if action in cell and action is not Action.STAND]

    @cache  # Most counts rank the actions as the one before did.
    def code(beats: tuple[bool, ...]) -> str:
        best = [Action.STAND]
        for action in rivals:
            if beats[pairs.index((action, best[0]))]:
                best.insert(0, action)
        candidates = ((best[0],), *((best[0], fallback) for fallback in best[1:]))
        return next(_CODE_OF[actions] for actions in candidates if actions in _CODE_OF)

    return list(map(code, zip(*((_gain(cell, *pair) > 0).tolist() for pair in pairs), strict=True)))


def _kept_codes(rules: Rules, basic: Chart) -> dict[Place, str]:
    """Basic strategy keeps the totals that no hand reaches, and those that ignore the count."""
    rows = {row for row in ROWS if row.kind != "pair"} | uncounted_rows(rules, basic)
    return {(row, upcard): basic.code(row, upcard) for row in rows for upcard in UPCARDS}


def _plays(place: Place, counts: range, codes: list[str]) -> list[IndexPlay]:
    """Each change in a cell's action, or in the one that a total of more cards falls back on."""
    row, upcard = place
    plays = []
    for true_count, (before, after) in zip(counts[1:], pairwise(codes), strict=True):
        below, above = CODES[before], CODES[after]
        for part in (0,) if row.kind == "pair" else (0, -1):
            if above[part] is not below[part]:
                plays.append(IndexPlay(row, upcard, true_count, above[part], below[part]))
    return plays


def _worth(play: IndexPlay, basic: Chart, sides: tuple[float, float]) -> float:
    """What a play gains at the counts where it departs from basic strategy."""
    gains = dict(zip((play.at_or_above, play.below), sides, strict=True))
    usual = CODES[basic.code(play.row, play.upcard)]
    kept = next((action for action in usual if action in gains), None)
    # Where basic strategy takes neither action, the play matters only on its rarer side.
    return float(min(gain for action, gain in gains.items() if action is not kept))


def index_steps(
    rules: Rules, system: CountingSystem, store: Store, rounding: Rounding = Rounding.FLOOR
) -> Steps[Indices]:
    """Computed only if neither memory nor the store has them. Those that are kept take no step."""
    system.check_table(rules)
    # An unbalanced count's indices are those for half-way to the cut card.
    table = without_cut_card(rules) if system.is_balanced else rules
    key = table, system, rounding
    indices = _in_memory.get(key) or store.load_indices(*key)
    if indices is None:
        indices = yield from solve_indices(*key)
    _in_memory[key] = indices
    if len(_in_memory) > MOST_IN_MEMORY:
        _in_memory.popitem(last=False)
    store.save_indices(table, indices)
    return indices


def kept_indices(
    rules: Rules | str, system: CountingSystem | str, rounding: Rounding = Rounding.FLOOR
) -> Indices:
    """At once, and with no file."""
    return finish(index_steps(Rules.parse(rules), CountingSystem.parse(system), Store(), rounding))
