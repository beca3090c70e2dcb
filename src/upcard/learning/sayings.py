"""Basic strategy as rules that a person can say aloud, computed from a table's chart.

A player starts by hitting to 16 and standing on every 17, and each saying changes some cells. As
at the table, a split comes before a surrender, that before a double, and that before hit or stand.
An exception, such as a play for a hand of many cards, comes before them all.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from upcard.cards.card import ACE_POINTS, Points
from upcard.game.actions import Action
from upcard.game.round import Phase
from upcard.game.rules import Rules
from upcard.game.view import View, state_in
from upcard.player.chart import (
    CODES,
    ROWS,
    RUN_LABELS,
    UPCARDS,
    Chart,
    Row,
    choices_in,
    exact_row_of,
    in_order,
    is_played,
    longer_rows,
    total_of,
)
from upcard.solver.basic import basic_strategy
from upcard.solver.charts import Place
from upcard.words import listing

FIRST_RULE = ("Hit 16 or less.", "Stand on 17 or more.")
PRECEDENCE = (Action.SPLIT, Action.SURRENDER, Action.DOUBLE, Action.STAND, Action.HIT)
_MOST_HANDS_NAMED = 3  # In one sentence.


class Saying(NamedTuple):
    """One play, for some hands against some upcards."""

    topic: str  # The lesson that teaches it.
    action: Action
    rows: tuple[Row, ...]
    upcards: tuple[Points, ...]
    code: str = ""  # Only an exception has one: it decides the whole cell.
    when: str = ""  # `with 4 cards or more`
    otherwise: str = ""  # What to do if the play is not allowed, unless another saying tells.

    @property
    def places(self) -> list[Place]:
        return [(row, upcard) for row in self.rows for upcard in self.upcards]

    def covers(self, row: Row, upcard: Points) -> bool:
        return upcard in self.upcards and any(it in self.rows for it in lineage(row))

    def __str__(self) -> str:
        return _sentence([self])


@cache
def lineage(row: Row) -> tuple[Row, ...]:
    """A row, and then the more general ones that speak of its hands too."""
    wider = row.fallback or (total_of(row) if row.kind == "pair" else None)
    return (row, *lineage(wider)) if wider else (row,)


def chart_from(sayings: Iterable[Saying]) -> Chart:
    """How someone plays who knows just these."""
    said: dict[Place, set[Action]] = defaultdict(set)
    exceptions: dict[Place, str] = {}
    for saying in sayings:
        for place in saying.places:
            if saying.code:
                exceptions[place] = saying.code
            else:
                said[place].add(saying.action)

    def code(row: Row, upcard: Points) -> str:
        actions = said[row, upcard] | said[lineage(row)[-1], upcard]
        if Action.SPLIT in actions:
            return "P"
        stands = Action.STAND in actions or (_stands_at_first(row) and Action.HIT not in actions)
        last = "s" if stands else "h"
        if Action.SURRENDER in actions:
            return f"R{last}"
        return f"D{last}" if Action.DOUBLE in actions else last.upper()

    return with_cells(
        {(row, upcard): code(row, upcard) for row in ROWS for upcard in UPCARDS} | exceptions
    )


def with_cells(cells: dict[Place, str]) -> Chart:
    """A cell that is not given is played as a wider one, or else by the first rule."""

    def code(row: Row, upcard: Points) -> str:
        given = (cells[it, upcard] for it in lineage(row) if (it, upcard) in cells)
        return next(given, "S" if row.part == "doubled" or _stands_at_first(row) else "H")

    rows = {*ROWS, *(row for row, _ in cells)}
    return Chart({row: [code(row, upcard) for upcard in UPCARDS] for row in rows})


@cache
def _stands_at_first(row: Row) -> bool:
    return total_of(row).number >= 17


@lru_cache(maxsize=16)
def sayings_for(rules: Rules) -> tuple[Saying, ...]:
    """Together they are the table's whole chart."""
    chart = basic_strategy(rules)
    usual = _joined(_usual_plays(chart))
    return (*usual, *_joined(_exceptions(rules, chart, chart_from(usual))))


def _usual_plays(chart: Chart) -> Iterator[Saying]:
    def upcards(row: Row, action: Action) -> tuple[Points, ...]:
        return tuple(upcard for upcard in UPCARDS if action in CODES[chart.code(row, upcard)])

    for row in ROWS:
        change = Action.HIT if _stands_at_first(row) else Action.STAND
        actions = [Action.SURRENDER, Action.DOUBLE, change]
        for action in [Action.SPLIT] if row.kind == "pair" else actions:
            against = upcards(row, action)
            if action is change:  # What a surrender falls back on is learned with it.
                if instead := tuple(it for it in against if it in upcards(row, Action.SURRENDER)):
                    yield Saying("surrender", action, (row,), instead)
                against = tuple(it for it in against if it not in instead)
            if against:
                like_ten = against == upcards(Row("hard", 10), action)
                yield Saying(_topic(row, action, against, like_ten), action, (row,), against)


def _topic(row: Row, action: Action, upcards: Sequence[Points], like_ten: bool) -> str:
    number = row.number
    if action is Action.SURRENDER:
        return "surrender"
    if action is Action.SPLIT:
        if number in (8, ACE_POINTS) or len(upcards) == len(UPCARDS):
            return "best splits"
        return "high splits" if number >= 9 else "low splits" if number in (2, 3, 7) else "splits"
    if action is Action.DOUBLE and row.kind == "soft":
        return "high soft doubles" if number >= 17 else "low soft doubles"
    if action is Action.DOUBLE:
        return "best doubles" if number >= 10 or like_ten else "small doubles"
    if row.kind == "soft":
        return "soft 17" if number <= 17 else "soft 18"
    return "standing"


def _exceptions(rules: Rules, chart: Chart, usual: Chart) -> Iterator[Saying]:
    """For each cell that is not played as the usual sayings, or a wider row, would have it."""
    rows: dict[tuple[Row, Points, str, str], list[Row]] = defaultdict(list)
    for row in in_order(chart.rows):
        for upcard in UPCARDS:
            code = chart.code(row, upcard)
            wider = chart.code(row.fallback, upcard) if row.fallback else usual.code(row, upcard)
            if code != wider:
                last = CODES[code][-1]
                is_news = len(CODES[code]) > 1 and last is not CODES[wider][-1]
                rows[row.of_any_cards, upcard, code, last.value if is_news else ""].append(row)
    upcards: dict[tuple[tuple[Row, ...], str, str], list[Points]] = defaultdict(list)
    for (_, upcard, code, otherwise), alike in rows.items():
        for together in (alike,) if alike[0].cards else (alike[:1], alike[1:]):
            if together:
                upcards[tuple(together), code, otherwise].append(upcard)
    for (alike_rows, code, otherwise), against in upcards.items():
        topic, when = _topic_of_exception(alike_rows[0], code), _when(rules, alike_rows)
        action = CODES[code][0]
        yield Saying(topic, action, alike_rows, tuple(sorted(against)), code, when, otherwise)


def _topic_of_exception(row: Row, code: str) -> str:
    if row.part:
        return row.part if row.part in ("token", "doubled") else "bonus"
    if row.kind == "pair":
        return "surrender" if code.startswith("R") else "odd pairs"
    if row.kind == "soft":
        return "long soft hands"
    return "long low hands" if row.number <= 11 else "long hard hands"


def _when(rules: Rules, rows: Sequence[Row]) -> str:
    parts = {"": "", "token": "on a token", "doubled": "after doubling"}
    said = [parts.get(rows[0].part, "for the bonus")]
    if fewest := rows[0].cards:
        cards = [row.cards for row in rows]
        longer = [it.cards for it in longer_rows(rows[0], fewest) if is_played(rules, it)]
        more = set(longer) <= set(cards)
        counts = listing(list(map(str, cards)), "or")
        said.append(f"with {fewest} cards or more" if more else f"with {counts} cards")
    return " ".join(said).strip()


def _joined(sayings: Iterable[Saying]) -> list[Saying]:
    """Hands of one kind that are played alike share a saying."""
    rows: dict[tuple[Saying, str, str], tuple[Row, ...]] = defaultdict(tuple)
    for saying in sayings:
        kind, _, _, part = saying.rows[0]
        rows[saying._replace(rows=()), "" if part == "doubled" else kind, part] += saying.rows
    return [saying._replace(rows=alike) for (saying, *_), alike in rows.items()]


def in_saying_order(sayings: Iterable[Saying]) -> list[Saying]:
    """What holds more widely is said first."""

    def place(it: Saying) -> tuple[object, ...]:
        row = it.rows[0]
        if it.code:
            return True, row.part == "spades", row.part == "suited", it.when, it.code, row
        return False, PRECEDENCE.index(it.action), -len(it.upcards), row

    return sorted(sayings, key=place)


def sentences(sayings: Sequence[Saying]) -> list[str]:
    """Exceptions that begin alike share a sentence."""
    found: list[list[Saying]] = []
    for saying in sayings:
        last = found[-1] if found else []
        if saying.when and 0 < len(last) < _MOST_HANDS_NAMED and _begin_alike(last[0], saying):
            last.append(saying)
        else:
            found.append([saying])
    return [_sentence(together) for together in found]


def _begin_alike(one: Saying, other: Saying) -> bool:
    starts = [(it.when, it.code, it.otherwise, it.rows[0].part) for it in (one, other)]
    return starts[0] == starts[1]


def _sentence(sayings: Sequence[Saying], only: str = "") -> str:
    first = sayings[0]
    verb = _verb(first.action, first.rows[0])
    if len(sayings) == 1 and len(first.upcards) == len(UPCARDS):
        words = f"{verb} {_hands(first.rows, first.action)}"
        is_last_resort = first.action in (Action.HIT, Action.STAND)
        words = f"{words} against anything" if is_last_resort else f"always {words}"
    else:
        parts = [
            f"{_hands(it.rows, it.action)} {only}against {upcards_text(it.upcards)}"
            for it in sayings
        ]
        words = f"{verb} {', and '.join(filter(None, [', '.join(parts[:-1]), parts[-1]]))}"
    words = f"{first.when}, {words}" if first.when else words
    words += f", or {first.otherwise} if you may not" if first.otherwise else ""
    return f"{words[0].upper()}{words[1:]}."


def _verb(action: Action, row: Row) -> str:
    doubled = {Action.SURRENDER: "rescue", Action.DOUBLE: "redouble"}
    if row.part == "doubled" and action in doubled:
        return doubled[action]
    return "stand on" if action is Action.STAND else action.value


def _hands(rows: Sequence[Row], action: Action) -> str:
    """`hard 13 to 16`, `aces and 8s`, `suited 6+8`."""
    first, numbers = rows[0], sorted({row.number for row in rows})
    if first in RUN_LABELS:
        cards = listing([RUN_LABELS[row].split()[0].replace(",", "+") for row in rows])
        return {"suited": f"suited {cards}", "spades": f"{cards} in spades"}.get(first.part, cards)
    hard, soft = ([row for row in rows if row.kind == kind] for kind in ("hard", "soft"))
    if hard and soft:  # Only doubled hands, the lowest of which are hard 6 and soft 13.
        top = numbers[-1]
        if len(rows) == 2 and len(numbers) == 1:
            return f"any {top}"
        if len(hard) == top - 5 and len(soft) == top - 12:
            return f"{top} or less"
        return f"{_hands(hard, action)} and {_hands(soft, action)}"
    if first.kind != "pair":
        kind = f"{first.kind} " if numbers[-1] >= 12 else ""  # No lower total can be soft.
        return kind + listing(_runs(numbers))
    if len(numbers) > 6:
        others = [_pair(number) for number in UPCARDS if number not in numbers]
        return f"any pair but {listing(others)}" if others else "any pair"
    pairs = listing([_pair(number) for number in sorted(numbers, key=lambda it: it % ACE_POINTS)])
    return pairs if action is Action.SPLIT else f"a pair of {pairs}"


def _pair(points: Points) -> str:
    return "aces" if points == ACE_POINTS else f"{points}s"


def upcards_text(upcards: Sequence[Points]) -> str:
    """`a 6`, `2 to 6, 8 or 9`, `9, 10 or ace`."""
    if len(upcards) == len(UPCARDS):
        return "anything"
    if len(upcards) == 1:
        return {8: "an 8", ACE_POINTS: "an ace"}.get(upcards[0], f"a {upcards[0]}")
    return listing(_runs(upcards), "or").replace("9 to 11", "9, 10 or 11").replace("11", "ace")


def _runs(numbers: Sequence[int]) -> list[str]:
    found = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        found += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return found


def place_of(view: View) -> Place:
    """The cell of the chart that a hand reads."""
    may_split = Action.SPLIT in choices_in(view)
    return exact_row_of(view.rules, state_in(view), may_split), view.upcard.points


def rule_for(view: View, chosen: Action | None = None) -> str:
    """The rule behind basic strategy's play, in the words that best answer the `chosen` one."""
    if view.phase is Phase.INSURANCE:
        return "Never take insurance."
    rules, (row, upcard), legal = view.rules, place_of(view), choices_in(view)
    book = basic_strategy(rules)(view)
    rows = lineage(row)
    own = [it for wider in rows for it in sayings_for(rules) if wider in it.rows]
    deciding = next((it for it in own if it.action is book and upcard in it.upcards), None)
    if deciding and deciding.code:
        return str(deciding)
    if row.part == "doubled":  # It stands, unless a saying tells it otherwise.
        if limited := [it for it in own if it.action is chosen]:
            return _sentence(limited[:1], only="only ")
        hand = f"{_hands([row], Action.STAND)} against {upcards_text([upcard])}"
        return f"After doubling, stand on {hand}."
    said = [str(deciding)] if deciding else []
    # A play that would have come first, or that the first rule does not foresee, has its limits.
    rival = Action.STAND if chosen in (None, book) else chosen
    comes_first = rival in PRECEDENCE[:3] and (
        book not in PRECEDENCE or PRECEDENCE.index(rival) < PRECEDENCE.index(book)
    )
    if comes_first or not deciding:
        limited = [it for it in own if it.action is rival and not it.code]
        if limited and not any(upcard in it.upcards for it in limited):
            said.insert(0, _only(limited, row))
        elif comes_first and rival in legal and not any(it.action is rival for it in own):
            held = row.plain if rival is Action.SPLIT else total_of(row)
            said.insert(0, f"Never {_verb(rival, row)} {_hands([held], rival)}.")
    if said or book not in (Action.HIT, Action.STAND):
        return " ".join(said)
    return _first_rule_for(row, own) if (book is Action.STAND) == _stands_at_first(row) else ""


def _only(sayings: Sequence[Saying], row: Row) -> str:
    """The upcards against which a hand makes one play, and no others."""
    if len(sayings) > 1:
        upcards = tuple(sorted(upcard for it in sayings for upcard in it.upcards))
        sayings = [sayings[0]._replace(rows=(total_of(row),), upcards=upcards)]
    return _sentence(sayings, only="only ")


def _first_rule_for(row: Row, own: Sequence[Saying]) -> str:
    """The first rule, worded so that the sayings for this hand do not make it false."""
    total, action = total_of(row), Action.STAND if _stands_at_first(row) else Action.HIT
    play = f"{_verb(action, row)} {_hands([total], action)}"
    if changes := [it for it in own if it.action in (Action.HIT, Action.STAND) and not it.code]:
        return _only(changes, row)
    firsts = [it.value for it in PRECEDENCE if any(saying.action is it for saying in own)]
    if any(it.code for it in own):
        return f"As a rule, {play}."
    return f"{play.capitalize()}, unless you {listing(firsts, 'or')}." if own else f"Always {play}."
