"""What a split is worth, exactly, without playing its hands together.

Under a fixed strategy the cards that the other hands take change a hand's value no more than burnt
cards do: on average, not at all. All that matters is what had to happen for the hand to be played,
which is that some earlier second cards were pair cards and others were not.

Write x for "one more pair card is out". A card that is not a pair card is any card less a pair
card: 1 - x. The ways to come to a hand then add up to a polynomial in x, and the hand is worth the
same sum of its values with 1, 2, ... 5 pair cards out. That sum only changes the chance of one way
to pick the cards, so it costs no more than a single value does.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from upcard.cards.lists import POINTS
from upcard.game.actions import Action
from upcard.game.hand_state import after, with_card
from upcard.game.legal import allowed_actions
from upcard.game.rules import MAX_HANDS, Rules
from upcard.model.hands import (
    ACE,
    COUNTS,
    HANDS,
    ONE_CARD,
    PAIRS,
    RANKS,
    SIZE,
    WITH_CARD,
    Floats,
    Ints,
    Rank,
)
from upcard.solver.draws import MOST_CARDS, ways_to_pick
from upcard.solver.solution import Solution
from upcard.solver.tables import DEALER_BUST, SPLIT, dealer_hands, state_with
from upcard.solver.walk import Held, Policy, Walk, distinct

_POWERS = 2 * MAX_HANDS - 2
_SPAN = MOST_CARDS - _POWERS
# Upcards that are worked together. Against 2 to 6 a player stands early, on few hands; from 7 to 10
# the dealer has few; under an ace both have many.
_ALIKE = (RANKS[:1], RANKS[1:6], RANKS[6:])

Polynomial = tuple[int, ...]


class SplitLine(NamedTuple):
    """Some of the hands that come of one split."""

    pair: Rank
    column: int
    hands: int  # How many hands the seat has by then.
    ways: Polynomial  # To come to such a hand.
    paired: bool  # Whether these are the hands whose second card is a pair card, or the others.
    resplit: bool = False


@lru_cache(maxsize=4096)
def most_hands(rules: Rules, pair: Rank, upcard: Rank, hands: int = 1) -> int:
    """Into how many hands a pair can be split, if it is one of a seat's `hands`."""
    hand = state_with([pair, pair], hands, split_ace=hands > 1 and pair == ACE)
    while Action.SPLIT in allowed_actions(rules, hand, POINTS[upcard]):
        hand = with_card(after(rules, hand, Action.SPLIT), POINTS[pair])
    return hand.hands - hands + 1


@cache
def _ways(hands: int, limit: int) -> Polynomial:
    """The ways in which a hand comes to take its second card while the seat has so many."""
    ways = [0] * _POWERS
    # The orders of second cards that leave so many hands, with so many of them finished.
    orders = [1, 1]
    for made in range(3, hands + 1):
        last = made == limit  # Then no later card is told apart, and no hand counts as finished.
        orders = orders if last else [sum(orders[: done + 1]) for done in range(made)]
    for done, count in enumerate([1] if limit == 2 else orders):
        waiting = hands - done if hands == limit else 1
        for power in range(done + 1):  # x ** (hands - 1) * (1 - x) ** done
            ways[hands - 1 + power] += waiting * count * comb(done, power) * (-1) ** power
    return tuple(ways)


@cache
def lines_by_hands(pair: Rank, column: int, limit: int) -> tuple[SplitLine, ...]:
    """The lines of a split that is repeated whenever it can be, up to `limit` hands."""
    return tuple(
        SplitLine(pair, column, hands, _ways(hands, limit), paired, paired and hands < limit)
        for hands in range(2, limit + 1)
        for paired in (False, True)
    )


@cache
def lines_of(pair: Rank, column: int, limit: int) -> tuple[SplitLine, ...]:
    """The same in fewer lines, for a strategy that does not mind how many hands there are."""
    merged: dict[tuple[bool, bool], SplitLine] = {}
    for line in lines_by_hands(pair, column, limit):
        if earlier := merged.get((line.paired, line.resplit)):
            line = line._replace(ways=tuple(map(sum, zip(line.ways, earlier.ways, strict=True))))
        merged[line.paired, line.resplit] = line
    return tuple(merged.values())


class Splits:
    """Lines of split hands, played by a policy that is asked about all but the resplits."""

    def __init__(self, solution: Solution, lines: Sequence[SplitLine], policy: Policy) -> None:
        self.solution = solution
        self.pair = np.array([line.pair for line in lines], np.intp)
        self.column = np.array([line.column for line in lines], np.intp)
        paired = np.array([line.paired for line in lines], bool)
        resplit = np.array([line.resplit for line in lines], bool)

        tables = {key: place for place, key in enumerate({(at.pair, at.ways) for at in lines})}
        self._table = np.array([tables[line.pair, line.ways] for line in lines], np.intp)
        self._per_way = np.array([self._chances_per_way(*key) for key in tables]).ravel()

        def play(line: Ints, hand: Ints) -> Ints:
            return np.where(resplit[line], SPLIT, policy(line, hand))

        line, second = np.nonzero((self.pair[:, None] == RANKS) == paired[:, None])
        hands = WITH_CARD[ONE_CARD[self.pair[line]], second]
        self.walk = Walk(Held(line, hands, np.ones(len(line))), play)

    def values(self) -> Floats:
        """By pair and column: the split's value, weighted as the pair's other actions are.

        Each stake is worth a bust, and each hand that ends unbusted gains something over that.
        Against a dealer's natural all hands count as split off, and the first is put right last.
        """
        solution, pays = self.solution, self.solution.pays
        (first_to_natural, _), (to_natural, doubled_to_natural) = pays.to_natural
        played, doubled = self.walk.played, self.walk.doubled()
        busts = self._bust(played, 1, to_natural)
        raises = self._bust(doubled, pays.doubled_stake - 1, doubled_to_natural - to_natural)

        standing = self.walk.standing(pays.doubled_stake)
        dealt, natural, _ = self._chances(standing)
        over_a_bust = pays.standing[DEALER_BUST, standing.hand] - pays.bust[DEALER_BUST]
        gains = over_a_bust * (dealt - natural)
        upcards = self.solution.upcards[self.column[standing.line]]
        for alike in _ALIKE:
            if len(here := np.flatnonzero((alike.start <= upcards) & (upcards < alike.stop))):
                gains[here] += self._lost_to_totals(standing.where(here), upcards[here])

        values = np.zeros((len(RANKS), len(self.solution.upcards)))
        for held, worth in ((played, busts), (doubled, raises), (standing, gains)):
            np.add.at(values, (self.pair[held.line], self.column[held.line]), held.orders * worth)
        split = self.pair, self.column
        late_natural = (solution.natural[PAIRS] - solution.peeked[PAIRS])[split]
        values[split] += (first_to_natural - to_natural) * late_natural
        return values

    def reached(self) -> Floats:
        """For each hand of the walk: how often a round has it, if every such pair is split."""
        dealt, _, peeked = self._chances(self.walk.reached)
        chances: Floats = self.walk.reached.orders * np.maximum(dealt - peeked, 0)
        return chances

    def _bust(self, held: Held, stake: int, to_natural: float) -> Floats:
        dealt, natural, peeked = self._chances(held)
        lost: Floats = stake * self.solution.pays.bust[DEALER_BUST] * (dealt - natural)
        return lost + to_natural * (natural - peeked)

    def _chances_per_way(self, pair: Rank, ways: Polynomial) -> Floats:
        """By pair cards and by all cards picked: one way's chance, times the polynomial."""
        draws = self.solution.draws
        more_pair_cards = ways_to_pick(draws.shoe[pair] - np.arange(_SPAN), _POWERS)
        per_way = draws.per_way[np.arange(_POWERS)[:, None] + np.arange(_SPAN)]
        chances: Floats = (more_pair_cards * ways) @ per_way
        return chances

    def _places(self, held: Held) -> Ints:
        """Where each hand stands in `_per_way`. A card moves it by 1, a pair card `_SPAN` more."""
        pair_cards = COUNTS[held.hand, self.pair[held.line]]
        return (self._table[held.line] * _SPAN + pair_cards) * _SPAN + SIZE[held.hand]

    def _chances(self, held: Held) -> tuple[Floats, Floats, Floats]:
        """Each hand's `dealt`, `natural` and `peeked`, as a `Solution` has them."""
        solution, draws = self.solution, self.solution.draws
        pair, column = self.pair[held.line], self.column[held.line]
        upcard, hole_card = solution.upcards[column], solution.hole_cards[column]
        ways = draws.ways[held.hand] * draws.left(held.hand, upcard)
        places = self._places(held) + 1 + _SPAN * (upcard == pair)
        dealt = ways * self._per_way[places]
        ways *= draws.left(held.hand, hole_card) * solution.could_be_natural[column]
        natural = ways * self._per_way[places + 1 + _SPAN * (hole_card == pair)]
        return dealt, natural, natural * solution.peeks[column]

    def _lost_to_totals(self, held: Held, upcards: Ints) -> Floats:
        """What each hand gets from the dealer's totals, less what a dealer's bust would pay."""
        solution, pays = self.solution, self.solution.pays.standing
        # A hand is worked once for all its upcards, and hands in one place share a row of chances.
        examples, numbers = distinct(self._table[held.line] * HANDS + held.hand)
        worked = held.where(examples)
        places = self._places(worked)
        examples, rows = distinct(places)
        places, pairs = places[examples, None], self.pair[worked.line[examples]]

        lowest, highest = int(upcards.min()), int(upcards.max())
        endings = dealer_hands(solution.rules, tuple(range(lowest, highest + 1)))
        lost = np.zeros((len(rows), highest + 1 - lowest))
        for dealer, payoff in zip(endings, pays[:DEALER_BUST], strict=True):
            moves = COUNTS[dealer.hands].T * _SPAN + SIZE[dealer.hands]
            per_way = self._per_way.take(places + moves.take(pairs, axis=0))
            difference = (payoff - pays[DEALER_BUST])[worked.hand]
            needed = np.flatnonzero(difference)
            ends = solution.draws.sum_over(worked.hand[needed], dealer, per_way, rows[needed])
            lost[needed] += difference[needed, None] * ends
        return lost[numbers, upcards - lowest]


def follow(solution: Solution, lines: Sequence[SplitLine], plays: Ints, ace_plays: Ints) -> Splits:
    """Split hands played by a table of actions by hand and column, and another for split aces."""
    tables = np.stack([plays, ace_plays])
    table = np.array([line.pair == ACE for line in lines], np.intp)
    column = np.array([line.column for line in lines], np.intp)
    return Splits(solution, lines, lambda line, hand: tables[table[line], hand, column[line]])


def allowed_lines(
    solution: Solution, pairs: Sequence[Rank] = RANKS, limit: int = MAX_HANDS
) -> list[SplitLine]:
    """The lines of splitting these pairs as often as the rules allow, to `limit` hands at most."""
    return [
        line
        for column, upcard in enumerate(solution.upcards.tolist())
        for pair in pairs
        for line in lines_of(pair, column, min(most_hands(solution.rules, pair, upcard), limit))
    ]


def split_values(
    solution: Solution, pairs: Sequence[Rank] = RANKS, limit: int = MAX_HANDS
) -> Floats:
    """By pair and column: a split whose hands are played as the same cards best are unsplit."""
    if not (lines := allowed_lines(solution, pairs, limit)):
        return np.zeros((len(RANKS), len(solution.upcards)))
    plays, ace_plays = (solution.best_plays(2, ace) for ace in (False, True))
    return follow(solution, lines, plays, ace_plays).values()
