"""A bot at a real table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from upcard.cards import Hand
from upcard.game import Action, Rules
from upcard.game.bets import NO_LIMITS, Limits
from upcard.game.hand_state import HandState
from upcard.game.shoe import Shoe
from upcard.game.sitting import Sitting
from upcard.game.view import View
from upcard.grading.asking import Bettor, Bot, ask, ask_bet
from upcard.grading.questions import Question, card_worth
from upcard.grading.report import Priced
from upcard.grading.winnings import Played
from upcard.solver.basic import basic_strategy
from upcard.solver.decision import values_in
from upcard.solver.top import odds_off_the_top


class BotAtTable:
    """A bot's rounds, one after another, and what it answered in them."""

    def __init__(
        self,
        bot: Bot,
        rules: Rules,
        seed: int,
        bettor: Bettor | None = None,
        limits: Limits = NO_LIMITS,
    ) -> None:
        """Without a `bettor`, every bet is one chip."""
        self._bot, self._rules, self._bettor, self._limits = bot, rules, bettor, limits
        self._table = Sitting(rules, Shoe(rules, seed), None, own_seats=[0])
        self._last: Played | None = None
        self.answers: Counter[tuple[Question, Action]] = Counter()
        self.rounds = 0

    def play(self, rounds: int) -> list[Played]:
        return [self._play_one() for _ in range(rounds)]

    def _play_one(self) -> Played:
        table, is_fresh = self._table, self._is_fresh()
        bet = ask_bet(self._bettor, self._before_the_deal, self._limits) if self._bettor else 1
        # While the bot sits out, basic strategy takes its seat, so that the shoe goes on.
        answer = self._answer if bet else basic_strategy(self._rules)
        table.deal([bet or 1])
        while not table.is_over:
            table.act(answer(table.view()))
        assert table.round, "one seat cannot use up a whole deck"
        self.rounds += 1
        self._last = Played(table.round, bet, is_fresh)
        return self._last

    def _answer(self, view: View) -> Action:
        question = Question.posed_by(view)
        action = ask(self._bot, view, self._table.view)
        self.answers[question, action] += 1
        return action

    def _is_fresh(self) -> bool:
        return self._last is None or self._table.shoe.needs_shuffle

    def _before_the_deal(self) -> View:
        """The table, cleared. All that it shows of cards is true of the shoe that is dealt next."""
        view, last = View(self._rules, shuffle_due=self._is_fresh()), self._last
        if last and not view.shuffle_due:
            view.seen = (*self._table.shoe.discards, *last.round.cards)
        if last and last.bet:
            seat = last.round.seats[0]
            hands = [replace(held, hand=Hand(), state=HandState()) for held in seat.hands]
            view.seats = (replace(seat, hands=hands),)
        return view

    def priced(self) -> Iterator[Priced]:
        """Each answer against the best one for the same cards off the top of a full shoe."""
        for (question, action), times in self.answers.items():
            values = _values(self._rules, question)
            best = max(values, key=values.__getitem__)
            chance = times / self.rounds
            yield Priced(question, action, best, chance, chance * (values[best] - values[action]))


def _values(rules: Rules, question: Question) -> dict[Action, float]:
    odds = odds_off_the_top(rules, question.hand, card_worth(question.upcard), question.hands)
    values = values_in(question.phase, odds)
    return {action: value for action, value in values.items() if action in question.legal}
