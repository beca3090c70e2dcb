"""A bot at a real table, and what its rounds add up to once each card's luck is taken out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from upcard.cards import Hand
from upcard.cards.lists import POINTS
from upcard.game import Action, Rules
from upcard.game.bets import NO_LIMITS, Limits
from upcard.game.hand_state import HandState
from upcard.game.round import Round
from upcard.game.shoe import Shoe, cut_card
from upcard.game.sitting import Sitting
from upcard.game.view import View
from upcard.grading.bots import Bettor, Bot, ask, ask_bet
from upcard.grading.questions import Question, card_worth, points_of
from upcard.grading.report import Bets, Priced
from upcard.simulator.estimate import FEWEST_BATCHES, steady_mean
from upcard.simulator.layout import BATCHES
from upcard.simulator.risk import Estimate, Sample
from upcard.simulator.round_luck import RoundLuck
from upcard.solver.basic import basic_strategy
from upcard.solver.decision import odds_off_the_top, values_in

FEWEST_BIG_BETS = 30


class Played(NamedTuple):
    round: Round
    bet: int  # 0 if the bot sat out, and somebody else played it.
    is_fresh: bool  # Whether it is a shoe's first.


class Winnings:
    """Returns are in units of the smallest bet. A round that was sat out counts as 0."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._luck = rules, _luck_at(rules)
        self._bets: Counter[int] = Counter()
        self._nets: Counter[Fraction] = Counter()
        # Rounds of one shoe share the luck that is left, so these are by batch of whole shoes.
        self._rounds, self._staked, self._won = np.zeros((3, BATCHES))
        self._drifts = np.zeros((BATCHES, 2))
        self._shoes, self._left = 0, list(rules.shoe_counts)

    def add(self, rounds: Iterable[Played]) -> None:
        """In the order in which they were played."""
        for round, bet, is_fresh in rounds:
            if is_fresh:
                self._shoes, self._left = self._shoes + 1, list(self._rules.shoe_counts)
            self._add(round, bet)

    def _add(self, round: Round, bet: int) -> None:
        batch, cards = self._shoes % BATCHES, [points_of(card) for card in round.cards]
        net = round.seats[0].net if bet else Fraction(0)
        self._bets[bet] += 1
        self._nets[net] += 1
        self._rounds[batch] += 1
        if bet:
            self._staked[batch] += bet
            self._won[batch] += float(net) - bet * self._luck.of(
                self._left, round.cards, round.actions
            )

        size, before = sum(self._left), self._luck.richness(self._left)
        for points in cards[: size - 1]:  # A shoe that runs out is as rich as its last card.
            self._left[POINTS.index(points)] -= 1
        to_the_cut = cut_card(self._rules) - (self._rules.shoe_size - size)
        drift = (self._luck.richness(self._left) - before) * to_the_cut
        self._drifts[batch] += drift, drift * bet

    @property
    def bets(self) -> Bets | None:
        """None if every round was sat out."""
        made = {bet: times for bet, times in self._bets.items() if bet}
        if not made:
            return None
        played, staked, squares, fourths = (
            sum(bet**power * times for bet, times in made.items()) for power in (0, 1, 2, 4)
        )
        sat_out = self._bets[0] / self._bets.total()
        few_decide = squares**2 < FEWEST_BIG_BETS * fourths
        return Bets(min(made), max(made), staked / played, sat_out, few_decide)

    @property
    def sample(self) -> Sample:
        return Sample.of({net / self._unit: times for net, times in self._nets.items()})

    @property
    def estimate(self) -> Estimate:
        """With too few shoes to judge the error of that, the luck stays in."""
        if np.count_nonzero(self._staked) < FEWEST_BATCHES:
            return self.sample.as_played
        return steady_mean(self._won / self._unit, self._rounds, self._drifts)

    @property
    def _unit(self) -> int:
        return min(filter(None, self._bets), default=1)


@lru_cache(maxsize=4)
def _luck_at(rules: Rules) -> RoundLuck:
    return RoundLuck(rules, basic_strategy(rules))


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
    odds = odds_off_the_top(rules, question.hand, card_worth(question.upcard), question.state)
    values = values_in(question.phase, odds)
    return {action: value for action, value in values.items() if action in question.legal}
