"""A simulated learner, who sees only the steps, forgets from day to day, and slips."""

import math
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from upcard.learning.sayings import chart_from, rule_for
from upcard.player.player import BASIC
from upcard.solver.playbooks import playbook

WORDS_A_SECOND, THINKING, A_CARD = 3, 3, 0.35  # The last two in seconds.
BEGINNER = chart_from([])


class Learner:
    """Each rule or skill is recalled with a chance of exp(−days ÷ strength).

    The strength starts at four days. It doubles on each later day that the thing is met again.
    """

    def __init__(self, seed, slips=0.03, forgets=True, player=BASIC):
        self.rng, self.slips, self.forgets, self.player = Random(seed), slips, forgets, player
        self.now = datetime(2030, 1, 1, 12, tzinfo=UTC)
        self.memory, self.right_answers = {}, set()
        self.steps = []

    def sit(self, course, lesson=None):
        """One whole sitting. Gives its minutes."""
        start, sitting = self.now, course.sit(lesson, Random(self.rng.random()), lambda: self.now)
        self.course = course
        while not sitting.is_over:
            assert sitting.steps < 400, "The sitting does not end."
            self.steps.append(sitting.step)
            sitting.answer(self.answer(sitting.step))
        self.steps.append(sitting.step)
        return (self.now - start).total_seconds() / 60

    def sleep(self, days=1):
        self.now = self.now.replace(hour=12) + timedelta(days=days)

    def answer(self, step):
        wrong = step.feedback and not step.feedback.right
        said = [
            step.prompt,
            step.heading,
            *step.rule,
            *step.words,
            *(step.feedback[1:] if wrong else ()),
        ]
        legal = [it.action for it in step.options if it.legal]
        seconds = len(" ".join(said).split()) / WORDS_A_SECOND + A_CARD * len(step.frames)
        seconds += len(step.cards) + THINKING * (len(legal) != 1)
        self.now += timedelta(seconds=seconds)
        if len(legal) == 1 or "new" in legal:
            return legal[0]
        thing, right, habit = self.work_out(step)
        if right is None:
            return self.rng.choice(legal)
        others = [it for it in legal if it != step.read(str(right))] or ["99"]
        if not self.recalls(thing):
            return habit or self.rng.choice(others)
        return self.rng.choice(others) if self.rng.random() < self.slips else str(right)

    def recalls(self, thing):
        """Right or wrong, the course then shows the answer, so the thing is fresh again."""
        last, strength = self.memory.get(thing, (self.now, 4))
        days = (self.now - last) / timedelta(days=1)
        self.memory[thing] = self.now, strength * (2 if days > 0.5 else 1)
        return not self.forgets or self.rng.random() < math.exp(-days / strength)

    def work_out(self, step):
        """What is being asked for, its answer if that can be computed, and any old habit."""
        player, view, asked = self.player, step.view, f"{step.heading} {step.prompt}"
        numbers = [float(it) for it in re.findall(r"-?\d+\.?\d*", asked.replace("−", "-"))]
        book = playbook(self.course.rules, player)
        if step.hides_total:  # The learner can add, but has to guess at the rest of the opening.
            return "the game", view.hand.value if view else None, None
        if view and view.legal_actions:
            hand, is_index, _ = asked.partition("count of")
            play = book.play_at(int(numbers[-1]), view) if is_index else book(view)
            return hand if is_index else rule_for(view), play, BEGINNER(view)
        if step.cards:
            start = player.system.start_at(book.rules) if step.pace == "flashed" else 0
            return "tags", f"{start + player.system.running_count(step.cards):g}", None
        if view and "running count" in asked:
            return "tags", player.count(replace(view, shuffle_due=False)).running, None
        if "bet" in asked:
            count = player.count(view).value if view else self.count_from(numbers)
            return "bets", book.spread.within(self.course.table.limits).at(count), None
        if step.tray:
            return "decks", round((step.tray[1] - step.tray[0]) / 52, 1), None
        return "true count", self.count_from(numbers), None

    def count_from(self, numbers):
        running, decks, *_ = *numbers, 1
        return self.player.count_for(running, round(52 * decks))
