"""The luck of a round that anyone has played, by the kernel's own worths but without Numba."""

from collections.abc import Iterator, Sequence
from operator import mul

import numpy as np
from numpy.typing import NDArray

from upcard.cards.card import Card
from upcard.cards.lists import POINTS
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.rules import Rules
from upcard.model.game import model_of
from upcard.player.chart import Chart
from upcard.player.spread import TRUE_COUNTS
from upcard.simulator.arrays import Game, Style, Turn, number_game
from upcard.simulator.layout import GRADES, GRAINS, NO_CARD, ROUND_OVER


class _Shoe:
    """Deals a round's cards again, and adds up their luck until the shoe runs out."""

    def __init__(self, left: Sequence[int], cards: Sequence[Card], grade: int) -> None:
        self.left, self.size, self.luck = list(left), sum(left), 0.0
        self._cards, self._grade = iter(cards), grade
        self.suit = 0  # Of the last card drawn.

    def draw(self, *worths: NDArray[np.int16]) -> int:
        """The next card. It has worths for each bet that hangs on it."""
        drawn = next(self._cards)
        card, self.suit = min(drawn.face_value, 10) - 1, drawn.suit
        for worth in worths if self.size > 0 else ():
            self.weigh(card, worth, self.left)
        self.left[card] -= 1
        self.size -= 1
        return card

    def weigh(self, card: int, worths: NDArray[np.int16], among: Sequence[int]) -> None:
        by_card = worths[self._grade, : len(POINTS)].tolist()
        total = sum(map(mul, by_card, among))
        self.luck += by_card[card] - total / sum(among)


class RoundLuck:
    """For a player alone at the table. The luck averages zero however the player plays.

    The nearer the play is to `chart`, the more of a result's variance is this luck.
    """

    def __init__(self, rules: Rules, chart: Chart) -> None:
        game = Game(rules, [Style(chart)] * len(TRUE_COUNTS))
        self._model = model_of(rules)
        self._arrays, self._turns, self._made = number_game(game, every_action=True)
        self._numbers = {turn: number for number, turn in enumerate(self._turns)}
        self._game = self._arrays.game[0]

    def richness(self, left: Sequence[int]) -> float:
        """How good a shoe with these ten counts is for the player, in grains."""
        return float(np.dot(left, self._game["effects"][:NO_CARD])) / max(sum(left), 1)

    def of(self, left: Sequence[int], cards: Sequence[Card], actions: Sequence[Action]) -> float:
        """In bets. `left` has the shoe's ten counts before the deal, `cards` the round's in the
        order drawn, and `actions` every answer that the player gave.
        """
        game = self._game
        steps = (self.richness(left) - game["poorest"]) / game["grade_width"]
        shoe = _Shoe(left, cards, int(min(max(steps, 0), GRADES - 1)))
        first, first_suit = shoe.draw(game["first_worths"]), shoe.suit
        upcard = shoe.draw(game["upcard_worths"][first])
        second, suit = shoe.draw(game["second_worths"][first, upcard]), shoe.suit
        hand = self._opening(game["deals"][first_suit, suit, first, second], upcard, actions)
        hole = shoe.draw(game["peek_worths"][hand, upcard]) if game["has_hole"] else NO_CARD
        column = game["columns"][upcard, hole]

        plays = (action for action in actions if action in PLAYING_ACTIONS)
        made = [self._move(hand, column, plays)]
        waiting_suits: list[int] = []
        while (move := made[-1])["draws"] or waiting_suits:
            if move["splits"]:
                waiting_suits.append(suit)
                resume = self._arrays.moves[move["resume"]]
            elif not move["draws"]:
                move, first_suit = resume, waiting_suits.pop()
            card, suit = shoe.draw(move["worths"][column]), shoe.suit
            made.append(self._move(move["after"][first_suit, suit, card], column, plays))
        payouts = [self._arrays.payouts[move["payout"]] for move in made if move["payout"]]

        if hole != NO_CARD and column != ROUND_OVER and shoe.size >= 0:
            unseen = np.add(shoe.left, game["one_card"][hole, :NO_CARD])
            open_to_it = (unseen * game["holes"][column, :NO_CARD]).tolist()
            for payout in payouts:
                shoe.weigh(hole, payout["hole_worths"][column], open_to_it)
        dealer = game["dealt_hands"][upcard, hole, max(move["needs"] for move in made)]
        while game["dealer"][dealer]["draws"]:
            card = shoe.draw(*(payout["dealer_worths"][dealer] for payout in payouts))
            dealer = game["dealer"][dealer]["after"][card]
        return shoe.luck / GRAINS

    def _opening(self, dealt: int, upcard: int, actions: Sequence[Action]) -> int:
        """The hand once the offers before the peek are answered."""
        hand = self._turns[dealt].hand
        # A surrender after a play is a rescue.
        first_play = next((action for action in actions if action in PLAYING_ACTIONS), None)
        if first_play is Action.SURRENDER and self._model.early[upcard]:
            hand = self._model.after(hand, Action.SURRENDER)
        return self._numbers[Turn(hand, insured=Action.INSURE in actions)]

    def _move(self, hand: int, column: int, plays: Iterator[Action]) -> np.void:
        state, action = self._turns[hand].hand, Action.STAND
        if column != ROUND_OVER and len(self._model.allowed(state, POINTS[column])) > 1:
            action = next(plays)
        move: np.void = self._arrays.moves[self._made[hand, PLAYING_ACTIONS.index(action)]]
        return move
