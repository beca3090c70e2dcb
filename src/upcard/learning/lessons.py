"""Which cells of the chart a drill goes through, and a real hand to ask for each."""

from collections import Counter
from dataclasses import replace
from datetime import datetime
from functools import cache
from itertools import permutations
from random import Random

import numpy as np

from upcard.cards.card import Points
from upcard.cards.lists import POINTS
from upcard.game.actions import Action
from upcard.game.blackjack import Blackjack
from upcard.game.hand_state import RUN_CARDS, HandState, add_points, with_card
from upcard.game.legal import offers_early_surrender
from upcard.game.round import Phase
from upcard.game.rules import Double, HoleCard, Rules
from upcard.game.view import View
from upcard.learning.drill_questions import IndexQuestion, Kind, MistakeQuestion, PlayQuestion
from upcard.learning.schedule import Schedule
from upcard.learning.summary import INSURANCE, RepeatedMistake
from upcard.model.hands import SIZE, SOFT, TOTAL, ranks_in
from upcard.player.chart import (
    CODES,
    RUN_LABELS,
    Chart,
    Row,
    action_of,
    cell_name,
    choices,
    choices_in,
    points_label,
)
from upcard.player.indices import IndexPlay
from upcard.player.playbook import Playbook
from upcard.player.player import NamedPlays
from upcard.solver.basic import basic_strategy, cell_values
from upcard.solver.charts import Place

INDEX_CELLS = 30  # For a player who has not chosen. The rest hardly ever come up.

_TRIES = 40  # At dealing a hand that can make its cell's own play. Most hands can.
_ROW_KINDS = {Kind.HARD: "hard", Kind.SOFT: "soft", Kind.PAIRS: "pair"}
# How often to deal so many cards. A third now and then practises what a double falls back on.
_USUAL_CARDS = {2: 85, 3: 15}
_CARDS_TO_DOUBLE = {2: 40, 3: 40, 4: 20}  # Where any number of cards may double.


class StrategyLesson:
    def __init__(self, rules: Rules, kind: Kind, chart: Chart) -> None:
        self._rules, self._chart, cells = rules, chart, cell_values(rules)
        self._row_kind = _ROW_KINDS.get(kind, "")

        def urgency(place: Place) -> tuple[bool, float]:
            best, second, *_ = sorted(cells[place].values.values(), reverse=True)
            row = place[0]
            obvious = row == row.plain and set(self._chart.rows[row]) in ({"H"}, {"S"})
            return not obvious, cells[place].frequency * (best - second)

        wanted = [
            (row, upcard)
            for row, upcard in cells
            if row.kind.startswith(self._row_kind) and self._cards_for(row, upcard)
        ]
        self.cells = {cell_name(*key): key for key in sorted(wanted, key=urgency, reverse=True)}
        self.items = list(self.cells)

    def covers(self, mistake: RepeatedMistake) -> bool:
        return self._row_kind in mistake.cell

    def ask(self, item: str, rng: Random, own_play: bool = False) -> PlayQuestion:
        """Unless the cell's `own_play` is wanted, a hand may have to fall back on another."""
        row, upcard = self.cells[item]
        for _ in range(_TRIES):
            # Asking only where surrender is right would give the answer away.
            early = self._chart.code(row, upcard).startswith("R") or rng.random() < 0.25
            cards = _pick(self._cards_for(row, upcard), rng)
            view = _deal(self._rules, row._replace(cards=cards), upcard, rng, early)
            question = PlayQuestion(view, self._chart(view))
            if not own_play or self._is_own_play(item, question):
                break
        return question

    def note(
        self,
        schedule: Schedule,
        item: str,
        question: PlayQuestion,
        chosen: Action,
        right: bool,
        now: datetime | None = None,
    ) -> None:
        """Any wrong answer counts against a cell, but only its own play counts for it."""
        is_own = self._is_own_play(item, question)
        if is_own or not right:
            code = self._chart.code(*self.cells[item])
            schedule.note(item, right, now, chosen.value if is_own else "", code)

    def still_counts(self, item: str, code: str) -> bool:
        """Not if it was asked by another chart, or may have been asked only for its fallback."""
        if item not in self.cells:
            return True
        own = self._chart.code(*self.cells[item])
        if code:
            return code == own
        return len(CODES[own]) == 1 or len(self._cards_for(*self.cells[item])) == 1

    def _is_own_play(self, item: str, question: PlayQuestion) -> bool:
        """Hitting three cards shows nothing of whether a player knows to double two."""
        row, upcard = self.cells[item]
        shortest = row._replace(cards=min(self._cards_for(row, upcard)))
        allowed = choices_in(_deal(self._rules, shortest, upcard, Random(0), early=True))
        return question.book is action_of(self._chart.code(row, upcard), allowed)

    def _cards_for(self, row: Row, upcard: int) -> dict[int, int]:
        """The numbers of cards to ask a cell with, and how often. Empty if it is not asked."""
        code = self._chart.code(row, upcard)
        if row.part == "doubled":
            wanted = {} if row.cards else {3: 1}
        elif row.fallback:
            wanted = {row.cards or 2: 1} if code != self._chart.code(row.fallback, upcard) else {}
        elif row.number == 21:
            wanted = {}
        elif code.startswith("D") and self._rules.double is Double.ANY_CARDS:
            wanted = _CARDS_TO_DOUBLE
        else:
            wanted = _USUAL_CARDS
        return {
            cards: weight
            for cards, weight in wanted.items()
            if can_be_dealt(self._rules, row._replace(cards=cards), upcard)
        }


class IndexLesson:
    def __init__(self, rules: Rules, indices: Playbook) -> None:
        assert indices.player.system
        self._system = indices.player.system
        most = INDEX_CELLS if indices.player.plays is NamedPlays.ALL else len(indices.plays)
        self._rules, self._indices = rules, indices
        self.plays: dict[str, list[IndexPlay]] = {}
        for play in indices.plays:
            cell = cell_name(play.row, play.upcard)
            if (cell in self.plays or len(self.plays) < most) and self._cards_for(play):
                self.plays.setdefault(cell, []).append(play)
        self.items = list(self.plays)
        if indices.insurance is not None:
            self.items.insert(0, INSURANCE)

    def covers(self, mistake: RepeatedMistake) -> bool:
        return mistake.count == self._system.name and mistake.cell in self.items

    def ask(self, item: str, rng: Random) -> IndexQuestion:
        indices, plays = self._indices, self.plays.get(item, [])
        if item == INSURANCE and indices.insurance is not None:
            view = deal_hand(self._rules, Row("hard", 19, 2), 11, rng, Phase.INSURANCE)
            count = indices.insurance + rng.randint(-2, 1)
            book = Action.INSURE if indices.insures(count) else Action.DECLINE
        else:
            play = rng.choice(plays)
            view = self._deal(play, _pick(self._cards_for(play), rng), rng)
            count = play.true_count + rng.randint(-2, 1)
            book = indices.chart_at(count)(view)
        return IndexQuestion(view, book, count, plays, indices.insurance, self._system)

    def _cards_for(self, play: IndexPlay) -> dict[int, int]:
        """The numbers of cards with which the answer turns on this index, and how often to ask."""

        def turns(cards: int) -> bool:
            if not can_be_dealt(self._rules, play.row._replace(cards=cards), play.upcard):
                return False
            view = self._deal(play, cards, Random(0))
            sides = {play.true_count: play.at_or_above, play.true_count - 1: play.below}
            return all(
                self._indices.chart_at(count)(view) in (action, Action.DECLINE)
                for count, action in sides.items()
            )

        return {cards: weight for cards, weight in _USUAL_CARDS.items() if turns(cards)}

    def _deal(self, play: IndexPlay, cards: int, rng: Random) -> View:
        early = Action.SURRENDER in (play.at_or_above, play.below)
        return _deal(self._rules, play.row._replace(cards=cards), play.upcard, rng, early)


def ask_again(mistake: RepeatedMistake) -> MistakeQuestion:
    """The hand as it arose. The other seats are cleared away, and their cards count as seen."""
    judged = mistake.worst_case()
    view = judged.view
    others = (seat for number, seat in enumerate(view.seats) if number != view.seat)
    cleared = (card for seat in others for held in seat.hands for card in held.hand)
    alone = replace(view, seats=(view.seats[view.seat],), seat=0, seen=(*view.seen, *cleared))
    return MistakeQuestion(alone, judged.book, judged.player)


def _pick(weights: dict[int, int], rng: Random) -> int:
    return rng.choices(list(weights), list(weights.values()))[0]


def _deal(rules: Rules, row: Row, upcard: int, rng: Random, early: bool) -> View:
    """With `early`, stop at an offer of early surrender if the table makes one."""
    early = early and offers_early_surrender(rules, upcard)
    return deal_hand(rules, row, upcard, rng, Phase.EARLY_SURRENDER if early else Phase.PLAYING)


def deal_hand(
    rules: Rules, row: Row, upcard: Points, rng: Random, stop_at: Phase = Phase.PLAYING
) -> View:
    """Stack a deck with a hand of this row and its number of cards, and play up to the decision."""
    hand = rng.choice(_hands(rules, row, upcard))
    if row.part not in ("doubled", "token"):
        hand = min(permutations(rng.sample(hand, len(hand))), key=_oddness)
    first, second, *more = hand
    moves = [Action.DOUBLE if row.part == "doubled" else Action.HIT] * len(more)
    if row.part == "token":  # The first hand of the split gets a ten, and is out of the way.
        second, more, moves = first, [10, second, *more], [Action.SPLIT, Action.STAND, *moves]
    if more:
        stop_at = Phase.PLAYING  # A third card comes only after the offers.
    spare = next(points for points in range(2, 10) if points not in (*hand, upcard))
    hole = [] if rules.hole_card is HoleCard.NONE else [spare]
    ranks = [
        rng.choice("JQK" if rules.spanish_deck else "TJQK")
        if points == 10
        else points_label(points)
        for points in (first, upcard, second, *hole, *more)
    ]
    if row.of_any_cards in RUN_LABELS:
        suits = {"run": rng.sample("CDHS", 2), "suited": [rng.choice("CDH")] * 2, "spades": "SS"}
        ranks[0], ranks[2] = ranks[0] + suits[row.part][0], ranks[2] + suits[row.part][1]
    game = Blackjack(rules, cards=ranks)
    game.deal(10 if rules.has_chips else 1)
    while Action.DECLINE in game.legal_actions and game.view.phase is not stop_at:
        game.decline()
    for move in moves:
        game.act(move)
    return game.view


def can_be_dealt(rules: Rules, row: Row, upcard: Points) -> bool:
    """Whether a hand of this row and its number of cards comes to a decision."""
    return bool(_hands(rules, row, upcard))


def _hands(rules: Rules, row: Row, upcard: Points) -> list[tuple[Points, ...]]:
    splits = rules.max_hands > 1
    if rules.decks == 1 and row.kind == "pair" and row.part:
        return []
    if row.kind == "pair":
        return [(row.number, row.number)] if splits and row.cards == 2 else []
    if row.number == 21 and not (rules.hit_21 and row.cards > 2):
        return []
    shoe = dict(zip(POINTS, rules.shoe_counts, strict=True))
    hands = [
        hand
        for hand in _making(row)
        if not (splits and hand == (hand[0], hand[0]))
        and all(times <= shoe[points] for points, times in Counter((*hand, upcard)).items())
    ]
    if row.part in ("doubled", "token"):
        orders = sorted({order for hand in hands for order in permutations(hand)})
        return [order for order in orders if _leads_to(rules, row, order, upcard)]
    return [hand for hand in hands if not row.part or set(hand) <= set(RUN_CARDS)]


def _leads_to(rules: Rules, row: Row, order: tuple[Points, ...], upcard: Points) -> bool:
    """Whether basic strategy doubles the first two cards, or splits a pair of the first."""
    chart, first = basic_strategy(rules), with_card(HandState(), order[0])
    if row.part == "doubled":
        hand, action = with_card(first, order[1]), Action.DOUBLE
    elif order[0] >= 10 or order[0] == order[1] or _oddness(order)[0] > 17:
        return False
    else:
        hand, action = with_card(first, order[0]), Action.SPLIT
    return chart.action(rules, hand, upcard, choices(rules, hand, upcard)) is action


@cache
def _making(row: Row) -> list[tuple[Points, ...]]:
    fits = (row.number == TOTAL) & ((row.kind == "soft") == SOFT) & (row.cards == SIZE)
    return [
        tuple(POINTS[rank] for rank in ranks_in(hand)) for hand in np.flatnonzero(fits).tolist()
    ]


def _oddness(order: tuple[Points, ...]) -> tuple[int, bool]:
    """How strange it would be to have hit all the way to these cards, or not to have split."""
    total, soft, highest = 0, False, 16
    for points in order[:-1]:
        total, soft = add_points(total, soft, points)
        highest = max(highest, total - 2 if soft and total < 21 else total)
    return highest, order[0] == order[1]
