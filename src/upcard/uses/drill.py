"""A drill: one question after another, of one kind, for one table's rules."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import NamedTuple

from upcard.cards import Card
from upcard.chance import unseeded
from upcard.errors import SettingError
from upcard.game.bets import NO_LIMITS
from upcard.game.rules import Rules, without_cut_card
from upcard.game.view import View
from upcard.learning.drill_questions import (
    CARDS_TO_COUNT,
    BetQuestion,
    DecksQuestion,
    IndexQuestion,
    Kind,
    MistakeQuestion,
    NumberQuestion,
    PlayQuestion,
    RunningCountQuestion,
    ask_bet,
    ask_decks_left,
    ask_running_count,
    ask_true_count,
)
from upcard.learning.judge import judge
from upcard.learning.lessons import IndexLesson, StrategyLesson, ask_again
from upcard.learning.schedule import Schedule
from upcard.learning.summary import RepeatedMistake
from upcard.player.counting import SYSTEMS, count_text, why_not_count
from upcard.player.indices import USUAL_SPREAD
from upcard.player.player import BASIC, NamedPlays, Player
from upcard.reading.answers import read_action, read_bet_or_out, read_count
from upcard.solver.basic import basic_strategy
from upcard.solver.playbooks import playbook, playbook_steps
from upcard.steps import Steps
from upcard.storage.store import Store
from upcard.table import Table
from upcard.text.advice import Feedback
from upcard.text.drill_marks import mark_bet, mark_index_play, mark_number, mark_play, prompt_of
from upcard.text.rules import rules_name
from upcard.uses.review import review_saved

TABLE_WITH_A_SHOE = "casino"
USUAL_COUNT = SYSTEMS["hi-lo"]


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
        self._question = self._ask()

    @property
    def prompt(self) -> Prompt:
        asked = self._question
        return Prompt(
            prompt_of(asked),
            asked.view if isinstance(asked, PlayQuestion) else None,
            asked.cards if isinstance(asked, RunningCountQuestion) else (),
            (asked.discards, asked.size) if isinstance(asked, DecksQuestion) else None,
        )

    def answer(self, text: str) -> Feedback:
        """Mark the answer, and move on to the next question."""
        asked = self._question
        if isinstance(asked, NumberQuestion):
            feedback = mark_number(asked, asked.accepts(read_count(text)))
        elif isinstance(asked, BetQuestion):
            feedback = mark_bet(asked, read_bet_or_out(text) == asked.answer)
        elif isinstance(asked, IndexQuestion):
            feedback = mark_index_play(asked, read_action(text, asked.view) is asked.book)
        else:
            player = asked.player if isinstance(asked, MistakeQuestion) else BASIC
            chosen = read_action(text, asked.view)
            feedback = mark_play(judge(asked.view, chosen, player, asked.book))
        self.asked += 1
        self.right += feedback.right
        if self._schedule:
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
        if self._schedule:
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

    def _ask(self) -> PlayQuestion | NumberQuestion | BetQuestion:
        if self._lesson and self._schedule:
            self._item = self._schedule.next()
            if self._item in self._mistakes:
                return ask_again(self._mistakes[self._item])
            return self._lesson.ask(self._item, self._rng)
        if self.kind is Kind.RUNNING:
            return ask_running_count(self.rules, self.system, self._rng)
        if self.kind is Kind.BETS:
            return ask_bet(playbook(self.rules, _for_bets(self.player)), self._limits, self._rng)
        if self.kind is Kind.DECKS:
            return ask_decks_left(self.rules, self.player.deck_estimate, self._rng)
        return ask_true_count(self.rules, self.player, self._rng)


def table_for(rules: Rules, kind: Kind) -> tuple[Rules, str]:
    """A table at which nobody can count gives way to another, with the reason."""
    if not kind.is_counting or not why_not_count(rules):
        return rules, ""
    why = "has Spanish decks" if rules.spanish_deck else "shuffles after every round"
    return Rules.parse(TABLE_WITH_A_SHOE), (
        f"Your table {why}, so this drill is at {TABLE_WITH_A_SHOE.title()}."
    )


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
        deck = f"{game}, {system}"
    elif kind.is_counting:
        system.check_table(rules)
        return Drill(table, kind, player, seed)
    else:
        chart = player.chart or basic_strategy(rules)
        lesson, deck = StrategyLesson(rules, kind, chart), str(game)
    if not lesson.items:
        raise SettingError(f"There is nothing to drill for '{kind}' at {rules_name(rules)}.")
    review = yield from review_saved(store, everything=True)
    mistakes = {
        name: mistake
        for name, mistake in review.mistakes.items()
        if without_cut_card(Rules.parse(mistake.rules)) == game and lesson.covers(mistake)
    }
    schedule = Schedule(store.database, deck, lesson.items, mistakes)
    return Drill(table, kind, player, seed, lesson, schedule, mistakes)


def _for_bets(player: Player) -> Player:
    """Without its index plays, a balanced count has nothing to solve."""
    return replace(player, plays=NamedPlays.NONE, spread=player.spread or USUAL_SPREAD)
