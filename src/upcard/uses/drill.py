"""A drill: one question after another, of one kind, for one table's rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from typing import NamedTuple

from upcard.cards import Card
from upcard.chance import unseeded
from upcard.errors import SettingError
from upcard.game.actions import Action
from upcard.game.bets import NO_LIMITS
from upcard.game.rules import Rules, without_cut_card
from upcard.game.view import View
from upcard.learning.drill_questions import (
    CARDS_TO_COUNT,
    DecksQuestion,
    Kind,
    PlayQuestion,
    Question,
    RunningCountQuestion,
    ask_bet,
    ask_decks_left,
    ask_running_count,
    ask_true_count,
)
from upcard.learning.lessons import IndexLesson, StrategyLesson, ask_again
from upcard.learning.schedule import Schedule, deck_of
from upcard.learning.summary import RepeatedMistake
from upcard.player.counting import USUAL_COUNT, count_text, why_not_count
from upcard.player.indices import USUAL_SPREAD
from upcard.player.player import NamedPlays, Player
from upcard.solver.basic import basic_strategy
from upcard.solver.playbooks import playbook, playbook_steps
from upcard.steps import Steps
from upcard.storage.store import Store
from upcard.table import Table
from upcard.text.advice import Feedback
from upcard.text.drill_marks import mark_answer, prompt_of
from upcard.text.rules import rules_name, table_title
from upcard.uses.review import review_saved
from upcard.words import plural


class Prompt(NamedTuple):
    """A question as it is shown."""

    text: str
    view: View | None  # A hand to play; without one, the answer is a number.
    cards: tuple[Card, ...]  # To show one at a time.
    tray: tuple[int, int] | None  # Cards in the discard tray, and in the whole shoe.


class Drill:
    """`start_drill` makes one."""

    def __init__(
        self,
        table: Table,
        kind: Kind,
        player: Player,
        seed: int | None,
        lesson: StrategyLesson | IndexLesson | None = None,
        schedule: Schedule | None = None,
        mistakes: Mapping[str, RepeatedMistake] | None = None,
    ) -> None:
        self.rules, self.kind, self.player = table.rules, kind, player
        # The spread of someone who has set none is in units, which no table limits.
        self._limits = table.limits if player.spread else NO_LIMITS
        self.system = player.system or USUAL_COUNT
        self.asked = self.right = 0
        self._lesson, self._schedule, self._mistakes = lesson, schedule, mistakes or {}
        self._rng = unseeded() if seed is None else Random(seed)
        self._again: list[tuple[str, RepeatedMistake]] = []  # A review's, still to be put right.
        self._reviewed = 0
        self._question = self._ask()

    def begin_with(self, mistakes: Mapping[str, RepeatedMistake]) -> None:
        """Each is asked at its own table, until it has been answered rightly."""
        self._again = sorted(mistakes.items(), key=lambda pair: -pair[1].cost)
        self._reviewed = len(mistakes)
        self._question = self._ask()

    @property
    def prompt(self) -> Prompt:
        asked = self._question
        played_at = asked.view.rules if isinstance(asked, PlayQuestion) else self.rules
        at = "" if played_at == self.rules else f"This was at {table_title(played_at)}. "
        return Prompt(
            at + prompt_of(asked),
            asked.view if isinstance(asked, PlayQuestion) else None,
            asked.cards if isinstance(asked, RunningCountQuestion) else (),
            (asked.discards, asked.size) if isinstance(asked, DecksQuestion) else None,
        )

    def answer(self, text: str) -> Feedback:
        """Mark the answer, and move on to the next question."""
        asked = self._question
        feedback = mark_answer(asked, text)
        self.asked += 1
        self.right += feedback.right
        if self._again:
            retried = self._again.pop(0)
            self._again += [] if feedback.right else [retried]
        if self._schedule and isinstance(asked, PlayQuestion):
            if isinstance(self._lesson, StrategyLesson) and self._item in self._lesson.cells:
                self._lesson.note(self._schedule, self._item, asked, Action(text), feedback.right)
            elif self._item:
                self._schedule.note(self._item, feedback.right)
        self._question = self._ask()
        return feedback

    @property
    def opening(self) -> str:
        """To say before the cards that are to be counted."""
        start = self.system.start_at(self.rules)
        cards = f"Count {CARDS_TO_COUNT} cards as they come"
        return f"{cards}, from {count_text(start)}" if start else cards

    @property
    def score(self) -> str:
        score = [f"{self.right} of {self.asked} right"] if self.asked else []
        if self._reviewed:
            done = f"{self._reviewed - len(self._again)} of {plural(self._reviewed, 'mistake')}"
            score.append(f"{done} put right{'' if self._again else ', so now any hand may come'}")
        elif self._schedule:
            seen, items, learned = self._schedule.progress
            score.append(f"{seen} of {items} hands seen, {learned} learned")
        if self.kind is Kind.BETS and self.player.spread is None:
            score.append(f"You have set no spread, so this one is {USUAL_SPREAD}")
        return " · ".join(score)

    @property
    def unsaved(self) -> str:
        """Why progress is not being saved, if it should be."""
        fault = self._schedule and self._schedule.fault
        return f"{fault} Your progress is not being saved." if fault else ""

    def _ask(self) -> Question:
        if self._again:
            name, mistake = self._again[0]
            self._item = name if name in self._mistakes else ""
            return ask_again(mistake)
        if self._lesson and self._schedule:
            self._item = self._schedule.next()
            if self._item in self._mistakes:
                return ask_again(self._mistakes[self._item])
            if isinstance(self._lesson, IndexLesson):
                return self._lesson.ask(self._item, self._rng)
            return self._lesson.ask(self._item, self._rng, not self._schedule.is_shown(self._item))
        if self.kind is Kind.RUNNING:
            return ask_running_count(self.rules, self.system, self._rng)
        if self.kind is Kind.BETS:
            return ask_bet(playbook(self.rules, _for_bets(self.player)), self._limits, self._rng)
        if self.kind is Kind.DECKS:
            return ask_decks_left(self.rules, self.player.deck_estimate, self._rng)
        return ask_true_count(self.rules, self.player, self._rng)


def table_for(table: Table, kind: Kind, what: str = "drill") -> tuple[Table, str]:
    """Rules under which nobody can count give way to others, with the reason."""
    if not kind.is_counting or not why_not_count(table.rules):
        return table, ""
    why = "has Spanish decks" if table.rules.spanish_deck else "shuffles after every round"
    usual = Rules()
    return replace(
        table, rules=usual
    ), f"Your table {why}, so this {what} is at {table_title(usual)}."


def start_drill(
    store: Store, table: Table, kind: Kind, player: Player, seed: int | None = None
) -> Steps[Drill]:
    rules, system = table.rules, player.system or USUAL_COUNT
    game = without_cut_card(rules)
    player = player.counting(system if kind.is_counting else None)
    if kind is Kind.TRUE and not system.is_balanced:
        raise SettingError(
            f"{system.title} has no true count to drill. Choose a count such as Hi-Lo."
        )
    if kind is Kind.BETS:
        yield from playbook_steps(rules, _for_bets(player), store)
    lesson: StrategyLesson | IndexLesson
    if kind is Kind.INDEX:
        lesson = IndexLesson(rules, (yield from playbook_steps(rules, player, store)))
        deck = deck_of(rules, system)
    elif kind.is_counting:
        system.check_table(rules)
        return Drill(table, kind, player, seed)
    else:
        chart = player.chart or basic_strategy(rules)
        lesson, deck = StrategyLesson(rules, kind, chart), deck_of(rules)
    if not lesson.items:
        raise SettingError(f"There is nothing to drill for '{kind}' at {rules_name(rules)}.")
    review = yield from review_saved(store, everything=True)
    mistakes = {
        name: mistake
        for name, mistake in review.mistakes.items()
        if without_cut_card(Rules.parse(mistake.rules)) == game and lesson.covers(mistake)
    }
    still_counts = lesson.still_counts if isinstance(lesson, StrategyLesson) else None
    schedule = Schedule(store.database, deck, lesson.items, mistakes, still_counts)
    return Drill(table, kind, player, seed, lesson, schedule, mistakes)


def drill_mistakes(
    store: Store, player_at: Callable[[Rules], Player], everything: bool, seed: int | None = None
) -> Steps[Drill]:
    """Those of a review. After them the drill goes on at the table of the costliest."""
    mistakes = (yield from review_saved(store, everything)).mistakes
    if not mistakes:
        where = "saved rounds have" if everything else "last sitting had"
        raise SettingError(f"Your {where} no mistakes to drill.")
    rules = Rules.parse(max(mistakes.values(), key=lambda it: it.cost).rules)
    drill = yield from start_drill(store, Table(rules), Kind.ALL, player_at(rules), seed)
    drill.begin_with(mistakes)
    return drill


def _for_bets(player: Player) -> Player:
    """Without its index plays, a balanced count has nothing to solve."""
    return replace(player, plays=NamedPlays.NONE, spread=player.spread or USUAL_SPREAD)
