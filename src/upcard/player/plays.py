"""Choosing some of the index plays, and laying plays over a chart."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from upcard.game.actions import Action
from upcard.game.rules import Rules
from upcard.player.chart import CODES, ROWS, UPCARDS, Chart, Row, total_of
from upcard.player.indices import IndexList, IndexPlay, Indices, close_to_charlie
from upcard.player.player import NamedPlays

QUESTIONS = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND, Action.HIT)
"""The order in which a player asks whether to take each action."""

_CODE_OF = {actions: code for code, actions in CODES.items()}


def _hard(action: Action, *cells: tuple[int, int]) -> list[tuple[Row, int, Action]]:
    return [(Row("hard", total), upcard, action) for total, upcard in cells]


# Don Schlesinger's choices, in Blackjack Attack. Insurance is the eighteenth.
ILLUSTRIOUS_18 = (
    *_hard(Action.STAND, (16, 10), (15, 10), (16, 9), (13, 2), (13, 3)),
    *_hard(Action.STAND, (12, 2), (12, 3), (12, 4), (12, 5), (12, 6)),
    *_hard(Action.DOUBLE, (11, 11), (10, 10), (10, 11), (9, 2), (9, 7)),
    (Row("pair", 10), 5, Action.SPLIT),
    (Row("pair", 10), 6, Action.SPLIT),
)
FAB_4 = tuple(_hard(Action.SURRENDER, (14, 10), (15, 10), (15, 9), (15, 11)))
NAMED = {NamedPlays.I18: ILLUSTRIOUS_18, NamedPlays.I18_FAB4: ILLUSTRIOUS_18 + FAB_4}


def question_of(play: IndexPlay) -> Action:
    """What a play decides: whether to surrender, split, double or stand."""
    return min(play.at_or_above, play.below, key=QUESTIONS.index)


def insurance_rank(indices: Indices) -> int:
    """How many plays are worth more than insurance."""
    return sum(worth > indices.insurance_worth for worth in indices.worths)


def chosen(indices: Indices, which: NamedPlays | int) -> IndexList:
    """The named plays that matter at this table, or the best so many."""
    if which is NamedPlays.NONE:
        return IndexList()
    if which is NamedPlays.ALL:
        return IndexList(indices.plays, indices.insurance)
    if isinstance(which, NamedPlays):
        named = (p for p in indices.plays if (p.row, p.upcard, question_of(p)) in NAMED[which])
        return IndexList(tuple(named), indices.insurance)
    if indices.insurance is not None and insurance_rank(indices) < which:
        return IndexList(indices.plays[: which - 1], indices.insurance)
    return IndexList(indices.plays[:which])


def charts_with(
    rules: Rules, chart: Chart, plays: Iterable[IndexPlay]
) -> tuple[range, tuple[Chart, ...]]:
    """The counts over which the plays change a chart, and the chart at each of them."""
    by_cell: dict[tuple[Row, int], list[IndexPlay]] = defaultdict(list)
    for play in sorted(plays, key=lambda play: play.true_count):
        by_cell[play.row, play.upcard].append(play)
    indices = {play.true_count for cell in by_cell.values() for play in cell}
    counts = range(min(indices, default=1) - 1, max(indices, default=0) + 1)

    def code(row: Row, upcard: int, count: int) -> str:
        usual, own = chart.code(row, upcard), by_cell.get((row.of_any_cards, upcard), [])
        if row.kind != "pair":
            return (
                _code(_answers(usual) | _decided(own, count))
                if own and row.cards not in close
                else usual
            )
        # A pair that is not split plays its total, with that total's index plays.
        total = total_of(row)
        splits = Action.SPLIT in CODES[usual]
        answers = _answers(chart.code(total, upcard)) if splits else {}
        answers |= _answers(usual) | _decided(by_cell.get((total, upcard), []), count)
        if splits:
            answers |= {Action.SPLIT: True, Action.SURRENDER: Action.SURRENDER in CODES[usual]}
        return _code(answers | _decided(own, count))

    close = close_to_charlie(rules)
    totals = [row for row in ROWS if row.kind != "pair"]
    every_row = {*chart.rows, *(row._replace(cards=cards) for row in totals for cards in close)}
    charts: list[Chart] = []
    for count in counts:
        if charts and count not in indices:
            charts.append(charts[-1])
        else:
            rows = {row: [code(row, upcard, count) for upcard in UPCARDS] for row in every_row}
            charts.append(Chart(rows))
    return counts, tuple(charts)


def laid_over(own: Chart, basic: Chart, charts: Sequence[Chart]) -> tuple[Chart, ...]:
    """The player's own chart, but for the cells in which each of `charts` leaves basic strategy."""

    @cache
    def with_plays(counted: Chart) -> Chart:
        def code(row: Row, upcard: int) -> str:
            play = counted.code(row, upcard)
            return own.code(row, upcard) if play == basic.code(row, upcard) else play

        rows = {*own.rows, *basic.rows, *counted.rows}
        return Chart({row: [code(row, upcard) for upcard in UPCARDS] for row in rows})

    return tuple(charts if own == basic else map(with_plays, charts))


def _answers(code: str) -> dict[Action, bool]:
    """A cell as a yes or no to each question, down to its last action."""
    last = QUESTIONS.index(CODES[code][-1])
    return {question: question in CODES[code] for question in QUESTIONS[: last + 1]}


def _decided(plays: list[IndexPlay], count: int) -> dict[Action, bool]:
    """What a cell's plays, lowest index first, say at a count. The nearest index decides."""
    above = [(play, play.below) for play in reversed(plays) if count < play.true_count]
    below = [(play, play.at_or_above) for play in plays if count >= play.true_count]
    implied: dict[Action, bool] = {}
    said: dict[Action, bool] = {}
    for play, action in above + below:
        question = question_of(play)
        said[question] = action is question
        if action is not question:
            between = QUESTIONS[QUESTIONS.index(question) + 1 : QUESTIONS.index(action) + 1]
            implied |= {each: each is action for each in between}
    return implied | said


def _code(answers: dict[Action, bool]) -> str:
    taken = [question for question in QUESTIONS[:-1] if answers.get(question)]
    first = taken[0] if taken else Action.HIT
    if first not in (Action.SURRENDER, Action.DOUBLE):
        return _CODE_OF[first,]
    if Action.SPLIT in taken:
        return _CODE_OF[first, Action.SPLIT]
    return _CODE_OF[first, Action.STAND if Action.STAND in taken else Action.HIT]
