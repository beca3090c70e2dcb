"""A player's strategy at one table: the index plays that they know, laid over their chart."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from upcard.game.actions import Action
from upcard.game.round import Phase
from upcard.game.rules import Rules
from upcard.game.view import View
from upcard.player.chart import CODES, UPCARDS, Chart, Row, total_of
from upcard.player.indices import (
    FAB_4,
    ILLUSTRIOUS_18,
    QUESTIONS,
    IndexList,
    IndexPlay,
    Indices,
    insurance_rank,
    place_in,
    question_of,
    uncounted_rows,
)
from upcard.player.player import NamedPlays, Player
from upcard.player.spread import Spread

NAMED = {NamedPlays.I18: ILLUSTRIOUS_18, NamedPlays.I18_FAB4: ILLUSTRIOUS_18 + FAB_4}
_CODE_OF = {actions: code for code, actions in CODES.items()}


@dataclass(frozen=True)
class Playbook:
    """Called with a view, it is a bot that plays as this player should."""

    rules: Rules
    player: Player
    chart: Chart  # The player's own, or basic strategy.
    plays: tuple[IndexPlay, ...]  # Those that this player knows.
    insurance: int | None  # Insure at or above this count. None: never.
    counts: range  # Beyond this range, a count is played as the nearest one in it.
    charts: tuple[Chart, ...]  # One for each count: the chart with the plays applied.
    spread: Spread | None
    solved: Indices | None  # Every play of the system, if this strategy needed any computed.

    def chart_at(self, count: int) -> Chart:
        return self.charts[place_in(self.counts, count)]

    def insures(self, count: int) -> bool:
        return self.insurance is not None and count >= self.insurance

    def play_at(self, count: int, view: View) -> Action:
        if view.phase is Phase.INSURANCE:
            insure = self.insures(count) and Action.INSURE in view.legal_actions
            return Action.INSURE if insure else Action.DECLINE
        return self.chart_at(count)(view)

    def __call__(self, view: View) -> Action:
        return self.play_at(self.player.count(view).value, view)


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
        if row in kept:
            return usual
        if row.kind != "pair":
            return _code(_answers(usual) | _decided(own, count)) if own else usual
        # A pair that is not split plays its total, with that total's index plays.
        total = total_of(row)
        splits = Action.SPLIT in CODES[usual]
        answers = _answers(chart.code(total, upcard)) if splits else {}
        answers |= _answers(usual) | _decided(by_cell.get((total, upcard), []), count)
        if splits:
            answers |= {Action.SPLIT: True, Action.SURRENDER: Action.SURRENDER in CODES[usual]}
        return _code(answers | _decided(own, count))

    kept = uncounted_rows(rules, chart)
    every_row = {*chart.rows, *kept}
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
