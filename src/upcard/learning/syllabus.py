"""The order in which to learn a table's sayings, and what each lesson is worth."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from upcard.game.actions import Action
from upcard.game.rules import Rules
from upcard.learning.sayings import (
    PRECEDENCE,
    Saying,
    chart_from,
    in_saying_order,
    sayings_for,
    sentences,
)
from upcard.player.chart import CODES, ROWS, UPCARDS, Chart, total_of
from upcard.solver.charts import Place, chart_value
from upcard.steps import Steps, finish
from upcard.words import listing

MOST_SAYINGS = 12  # In one lesson. Only exceptions come near it, three to a sentence.

Name = tuple[str, int]  # A lesson's topic and part.


class Priced(NamedTuple):
    topic: str
    part: int  # From 1, where a topic is too long for one lesson.
    ev: float  # The exact return of a player who knows it, and the lessons before it.


class Rule(NamedTuple):
    """What one lesson teaches."""

    topic: str
    part: int
    sayings: Sequence[Saying]
    sentences: list[str]
    cells: dict[Place, str]  # Those that it changes. A later rule may change one again.
    ev: float


def rules_to_learn(rules: Rules | str = "casino") -> list[Rule]:
    """A table's basic strategy as rules to say aloud, with the most valuable first."""
    table = Rules.parse(rules)
    return syllabus(table, finish(best_order(table)))


def best_order(rules: Rules) -> Steps[list[Priced]]:
    """What gains more comes first, but an exception waits for the lessons that it is one to.

    To price every lesson at every turn would be slow. So they are ranked by what forgetting each
    would cost, and one moves up if it turns out to gain more than the one before it.
    """
    lessons = _lessons(sayings_for(rules))
    needs = {name: _needed_for(name, lessons) for name in lessons}

    def ev(names: Iterable[Name]) -> float:
        return chart_value(chart_from(it for name in names for it in lessons[name]), rules)

    without: dict[Name, float] = {}
    for name in lessons:
        yield len(without) / len(lessons) / 2
        without[name] = ev(lessons.keys() - {name})
    order, evs = list[Name](), [ev([])]
    while ready := [it for it in lessons if it not in order and needs[it] <= set(order)]:
        yield 0.5 + len(order) / len(lessons) / 2
        order.append(new := min(ready, key=without.__getitem__))
        evs.append(ev(order))
        for at in reversed(range(1, len(order))):
            gains_more = evs[at + 1] - evs[at] > evs[at] - evs[at - 1]
            if not gains_more or order[at - 1] in needs[new]:
                break
            if (sooner := ev([*order[: at - 1], new])) <= evs[at]:
                break
            order[at - 1 : at + 1], evs[at] = [new, order[at - 1]], sooner
    return [Priced(*name, value) for name, value in zip(order, evs[1:], strict=True)]


def syllabus(rules: Rules, order: Sequence[Priced]) -> list[Rule]:
    lessons, taught = _lessons(sayings_for(rules)), list[Rule]()
    if sorted(lessons) != sorted(it[:2] for it in order):
        raise ValueError("The order is for other lessons.")
    known: list[Saying] = []
    after = chart_from(known)
    for topic, part, ev in order:
        new = lessons[topic, part]
        known += new
        before, after = after, chart_from(known)
        cells = {
            (row, upcard): after.code(row, upcard)
            for row in ROWS
            for upcard in UPCARDS
            if after.code(row, upcard) != before.code(row, upcard)
            and (row.kind != "pair" or rules.max_hands > 1)
        }
        cells |= {place: it.code for it in new if it.code for place in it.places}
        taught.append(Rule(topic, part, new, _worded(new, after), cells, ev))
    return taught


def _lessons(sayings: Sequence[Saying]) -> dict[Name, list[Saying]]:
    topics = defaultdict(list)
    for saying in in_saying_order(sayings):
        topics[saying.topic].append(saying)
    return {
        (topic, 1 + start // MOST_SAYINGS): said[start : start + MOST_SAYINGS]
        for topic, said in topics.items()
        for start in range(0, len(said), MOST_SAYINGS)
    }


def _needed_for(name: Name, lessons: Mapping[Name, list[Saying]]) -> set[Name]:
    return {
        other
        for other in lessons.keys() - {name}
        if any(_is_exception_to(it, wider) for it in lessons[name] for wider in lessons[other])
    }


def _is_exception_to(saying: Saying, other: Saying) -> bool:
    if not saying.code:
        return False
    return any(
        other.covers(row, upcard) and not (other.code and row in other.rows)
        for row, upcard in saying.places
    )


def _worded(sayings: Sequence[Saying], chart: Chart) -> list[str]:
    """A sentence gives way in so many words to a play, learned earlier, that comes before it."""
    said = []
    for saying in sayings:
        if not saying.code:
            rows = [row for row in ROWS if row in saying.rows or total_of(row) in saying.rows]
            plays = {CODES[chart.code(row, up)][0] for row in rows for up in saying.upcards}
            before = PRECEDENCE[: PRECEDENCE.index(saying.action)]
            firsts = [it.value for it in before if it in plays and it is not Action.STAND]
            unless = f", unless you {listing(firsts, 'or')}." if firsts else "."
            said.append(str(saying).removesuffix(".") + unless)
    return said + sentences([it for it in sayings if it.code])
