"""A player's plays at a table: worked out as a playbook, and checked if they come from a book."""

from dataclasses import replace
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from upcard.game.actions import Action
from upcard.game.hand_state import HandState, with_card
from upcard.game.rules import Rules
from upcard.player.chart import cell_name, choices
from upcard.player.counting import CountingSystem, count_text
from upcard.player.indices import IndexList, IndexPlay, Indices, question_of
from upcard.player.playbook import Playbook, charts_with, chosen, laid_over
from upcard.player.player import NamedPlays, Player
from upcard.player.spread import BY_TRUE_COUNT
from upcard.reading.index_lists.reader import IndexReading, gathered
from upcard.reading.spreads import parse_spread
from upcard.solver.basic import basic_strategy
from upcard.solver.indices import index_steps, rises_with_the_count
from upcard.steps import Steps, finish
from upcard.storage.store import Store
from upcard.words import listing, quoted


def playbook_steps(rules: Rules, player: Player, store: Store) -> Steps[Playbook]:
    if system := player.system:
        system.check_table(rules)
        computed = not (player.plays is NamedPlays.NONE or isinstance(player.plays, IndexList))
        if computed or (player.spread and not system.is_balanced):
            solved = yield from index_steps(rules, system, store, player.rounding)
            return _playbook(rules, player, solved)
    return _playbook(rules, player, None)


def playbook(rules: Rules, player: Player) -> Playbook:
    """At once, and with no file."""
    return finish(playbook_steps(rules, player, Store()))


@lru_cache(maxsize=16)
def _playbook(rules: Rules, player: Player, solved: Indices | None) -> Playbook:
    basic = basic_strategy(rules)
    chart, which = player.chart or basic, player.plays
    if solved is None or isinstance(which, IndexList):
        known = which if isinstance(which, IndexList) else IndexList()
        counts, charts = charts_with(rules, chart, known.plays)
    else:
        known = chosen(solved, which)
        if known.plays == solved.plays:
            counts, charts = solved.counts, solved.charts
        else:
            counts, charts = charts_with(rules, basic, known.plays)
        charts = laid_over(chart, basic, charts)
    climb = solved.climb if solved else BY_TRUE_COUNT
    spread = None if player.spread is None else parse_spread(player.spread, climb)
    return Playbook(rules, player, chart, *known, counts, charts, spread, solved)


ANY_PLAY = "6D LS"
"""The table that stands in where the user's own has no count, or no index for a play."""

NEAR = 2  # Hi-Lo true counts. Books differ by so much, with the rules and the rounding.


class CheckedList(NamedTuple):
    reading: IndexReading
    warnings: list[str]


def check_steps(
    reading: IndexReading, rules: Rules, player: Player, store: Store
) -> Steps[CheckedList]:
    """A play that runs the wrong way is refused. One that names no side takes the solver's."""
    assert player.system
    table = Rules.parse(ANY_PLAY) if rules.penetration is None else rules
    solved = yield from index_steps(table, player.system, store, player.rounding)
    lines, doubts = [], []
    idle: dict[str, None] = {}
    for line in reading.lines:
        plays, said = {}, []
        for written, has_side in line.plays.items():
            play = _turned(written) if _is_backwards(written, solved) else written
            name = cell_name(play.row, play.upcard)
            if has_side and play != written:
                raise line.refusal(
                    reading.name,
                    f"this says to {written.at_or_above} {name} at high counts and to "
                    f"{written.below} at low ones, but it is the other way round. Write '{name}: "
                    f"{play.at_or_above} at {count_text(play.true_count)} or above, "
                    f"else {play.below}'.",
                )
            plays[play] = has_side
            if _is_allowed(play, rules):
                computed = [it.true_count for it in _like(play, solved) if _same_way(it, play)]
                said += _if_far(name, play.true_count, computed, table, solved)
            else:
                idle[str(line.number)] = None
        for count in line.insurance:
            if count is not None and not rules.insurance:
                idle[str(line.number)] = None
            elif count is not None and solved.insurance is not None:
                said += _if_far("insurance", count, [solved.insurance], table, solved)
        if line.leaves_out_a_play:
            said.append(f"the remark {quoted(line.unused, 60)} is not followed.")
        doubts += [f"Line {line.number}: {doubt}" for doubt in said]
        lines.append(replace(line, plays=plays))
    if idle:
        where = f"line{'s' if len(idle) > 1 else ''} {listing(list(idle))}"
        doubts.append(f"This table does not allow the index play in {where}.")
    return CheckedList(gathered(reading.name, lines), doubts)


def _turned(play: IndexPlay) -> IndexPlay:
    return play._replace(at_or_above=play.below, below=play.at_or_above)


def _like(play: IndexPlay, solved: Indices) -> list[IndexPlay]:
    """The computed plays that answer the same question in the same cell."""
    return [
        it for it in solved.plays if it[:2] == play[:2] and question_of(it) is question_of(play)
    ]


def _same_way(one: IndexPlay, other: IndexPlay) -> bool:
    return (one.at_or_above is question_of(one)) == (other.at_or_above is question_of(other))


def _is_backwards(play: IndexPlay, solved: Indices) -> bool:
    if like := _like(play, solved):
        # A cell may turn twice, as 17 against an ace does, so the nearest turn decides.
        nearest = min(like, key=lambda it: abs(it.true_count - play.true_count))
        return not _same_way(nearest, play)
    return rises_with_the_count(Rules.parse(ANY_PLAY), solved.system, play) is False


def _if_far(name: str, count: int, computed: list[int], rules: Rules, solved: Indices) -> list[str]:
    system, counts = solved.system, solved.counts
    near = NEAR * sqrt(system.squares / CountingSystem.parse("hi-lo").squares)
    if not system.is_balanced:
        near *= max(rules.decks / 2, 1)  # A running count moves by so much for each true count.
    said = f"{name} is at {count_text(count)}, but for {system.title} at this table Upcard computes"
    if not computed:
        is_inside = counts[0] + 2 * near < count < counts[-1] - 2 * near
        span = f"from {count_text(counts[0])} to {count_text(counts[-1])}"
        return [f"{said} no such change {span}."] if is_inside else []
    nearest = min(computed, key=lambda index: abs(index - count))
    slack = abs(nearest) / 5 if system.is_balanced else 0  # Rare counts are less well agreed on.
    return [f"{said} {count_text(nearest)}."] if abs(nearest - count) > near + slack else []


def _is_allowed(play: IndexPlay, rules: Rules) -> bool:
    kind, number = play.row.kind, play.row.number
    if kind == "pair":
        hand = with_card(with_card(HandState(), number), number)
    else:
        hand = HandState(number, kind == "soft", 2)
    question = question_of(play)
    return question is Action.STAND or question in choices(rules, hand, play.upcard)
