"""Grading a bot: exactly where its answers allow that, and by playing it out where they do not.

The exact return rests on one answer for each hand. So the bot first plays some real rounds, is
then asked about every hand that it can reach, and is then asked about each again with other suits,
orders and seen cards. Only if all those answers agree is the figure called exact.
"""

from collections.abc import Callable
from inspect import iscoroutinefunction
from math import sqrt
from random import Random

from upcard.checks import check_seed, read_number, whole_number
from upcard.errors import BotError
from upcard.game import Action, Rules
from upcard.game.hand_state import HandState
from upcard.grading.bots import Bettor, Bot, ask
from upcard.grading.playing import BotAtTable, Winnings
from upcard.grading.questions import Layout, Question, Stage
from upcard.grading.report import Grade, Priced, mistakes_among
from upcard.player.chart import points_label
from upcard.reading.tables import read_table
from upcard.solver.fixed import ResplitError, strategy_value
from upcard.solver.perfect import expected_value
from upcard.words import quoted

ROUNDS = 200_000
MIN_ROUNDS, MAX_ROUNDS = 1_000, 100_000_000
FIRST_HAND_PROBES = 40  # A counter may depart from its chart in one cell, at a rare count.


class _ChangedError(Exception):
    """The bot gave two answers to one question."""


def grade(
    bot: Bot,
    rules: Rules | str = "casino",
    *,
    bet: Bettor | None = None,
    limits: str | tuple[int, int] | None = None,
    rounds: int = ROUNDS,
    seed: int = 0,
    progress: Callable[[float], None] | None = None,
) -> Grade:
    """Grade a function from a view to an action.

    `bet` is a function from the view before the deal to whole chips, within any `limits`, or to 0
    to sit out. A bot that has one, or goes by more than its cards, the upcard and the legal
    actions, is played out for `rounds` rounds, and `progress` is told the share that is done.
    """
    _check_function(bot, "A bot is a plain function from a view to an action")
    if bet is not None:
        _check_function(bet, "A bot's bet is a plain function from a view to whole chips")
    elif limits is not None:
        raise BotError("Limits are for a bot that chooses its bets: give its function for that.")
    table = read_table(rules, limits=limits or None)
    rules, seed, rounds = table.rules, check_seed(seed), check_rounds(rounds)
    sitting = BotAtTable(bot, rules, seed, bet, table.limits)
    # Real rounds come first, so that a bot with a memory is found before it sees a made-up table.
    first_rounds = sitting.play(MIN_ROUNDS)
    why = "The bot chooses its bets."
    if bet is None:
        try:
            return _Examination(bot, rules, Random(seed)).exact_grade(sitting)
        except (_ChangedError, ResplitError) as changed:
            why = str(changed)
    won = Winnings(rules)
    won.add(first_rounds)
    while sitting.rounds < rounds:
        won.add(sitting.play(min(MIN_ROUNDS, rounds - sitting.rounds)))
        if progress:
            progress(sitting.rounds / rounds)
    if won.bets is None:
        raise BotError(f"The bot sat out all {rounds:,} rounds, so it has no return to grade.")
    estimate, sample = won.estimate, won.sample
    return Grade(
        rules,
        estimate.mean,
        expected_value(rules),
        mistakes_among(sitting.priced()),
        estimate.stderr,
        rounds,
        why,
        played_ev=sample.mean,
        sd=sqrt(sample.variance),
        bets=None if bet is None else won.bets,
    )


def _check_function(function: object, wanted: str) -> None:
    if not callable(function) or iscoroutinefunction(function):
        raise BotError(f"{wanted}, not {quoted(function)}.")


def check_rounds(rounds: object) -> int:
    """`1e6` and `"1M"` are as good as `1_000_000`."""
    read = read_number(rounds)
    if read and MIN_ROUNDS <= read <= MAX_ROUNDS and read == int(read):
        return int(read)
    return whole_number(rounds, "The number of rounds", MIN_ROUNDS, MAX_ROUNDS)


def _cards_of(points: tuple[int, ...], upcard: int, state: HandState) -> object:
    return state.hands > 1 and points[0], *sorted(points), upcard, state.hands, state.free


class _Examination:
    def __init__(self, bot: Bot, rules: Rules, rng: Random) -> None:
        self._bot, self._rules, self._rng = bot, rules, rng
        self._stage = Stage(rules, rng)
        self._answers: dict[Question, Action] = {}
        self._orders: dict[Question, tuple[int, ...]] = {}  # One in which each hand can be dealt.

    def exact_grade(self, sitting: BotAtTable) -> Grade:
        for question, action in sitting.answers:
            self._note(question, action)
        value = strategy_value(self._rules, self._decide)
        hits: set[object] = {
            _cards_of(question.points, question.upcard, question.state)
            for question, action in self._answers.items()
            if action is Action.HIT
        }
        for question, order in self._orders.items():
            self._ask(self._stage.mid_shoe(question, self._other_order(question, order, hits)))
            if len(order) == 2 and question.hands == 1:
                for probe in range(FIRST_HAND_PROBES):
                    self._ask(self._stage.mid_shoe(question, order[:: -1 if probe % 2 else 1]))
        mistakes = mistakes_among(
            Priced(
                Question.about(one.points, one.upcard, one.legal, one.state),
                one.chosen,
                one.best,
                one.chance,
                one.cost,
            )
            for one in value.decisions
            if one.cost
        )
        return Grade(self._rules, value.ev, expected_value(self._rules), mistakes)

    def _decide(
        self, points: tuple[int, ...], upcard: int, legal: tuple[Action, ...], state: HandState
    ) -> Action:
        question = Question.about(points, upcard, legal, state)
        self._orders[question] = points
        return self._ask(self._stage.off_the_top(question, points))

    def _ask(self, layout: Layout) -> Action:
        return self._note(layout.question, ask(self._bot, layout.view(), layout.view))

    def _note(self, question: Question, action: Action) -> Action:
        if (earlier := self._answers.setdefault(question, action)) is not action:
            cards = " ".join(map(points_label, question.points))
            raise _ChangedError(
                f"Holding {cards} against {points_label(question.upcard)}, "
                f"the bot answered {earlier} one time and {action} another."
            )
        return action

    def _other_order(
        self,
        question: Question,
        order: tuple[int, ...],
        hits: set[object],
    ) -> tuple[int, ...]:
        """Another order in which the bot comes to these cards, or else the first two swapped."""
        _, upcard, _, state = question
        kept = int(state.hands > 1)
        other = (*order[:kept], *sorted(order[kept:], key=lambda _: self._rng.random()))
        if (
            other != order
            and not state.doubled
            and all(
                _cards_of(other[:cards], upcard, state) in hits
                for cards in range(len(other) - 1, 1, -1)
            )
        ):
            return other
        return order if kept else (order[1], order[0], *order[2:])
