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
from itertools import chain
from math import comb
from typing import NamedTuple

import numpy as np

from upcard.cards.lists import POINTS
from upcard.game.hand_state import HandState
from upcard.game.rules import MAX_HANDS
from upcard.model.dealer import DEALER_BUST, DEALER_NATURAL
from upcard.model.game import Model
from upcard.model.hands import COUNTS, HANDS, RANKS, SIZE, TOTAL, Floats, Ints, Rank, rank_of
from upcard.model.states import ACTIONS, HIT, SPLIT
from upcard.solver.draws import MOST_CARDS, ways_to_pick
from upcard.solver.solution import Solution
from upcard.solver.walk import Held, Policy, Walk, distinct

_POWERS = 2 * MAX_HANDS - 2
_SPAN = MOST_CARDS - _POWERS
# Upcards that are worked together. Against 2 to 6 a player stands early, on few hands; from 7 to 10
# the dealer has few; under an ace both have many.
_ALIKE = (RANKS[:1], RANKS[1:6], RANKS[6:])

Polynomial = tuple[int, ...]


class Split(NamedTuple):
    """A pair that is split against one column's upcard, and again as far as `limit` hands."""

    pair: HandState
    column: int
    limit: int


class SplitLine(NamedTuple):
    """Some of the hands that come of one split."""

    rank: Rank
    card: int  # Their node before the second card.
    hands: int  # How many hands the seat has by then.
    ways: Polynomial  # To come to such a hand.
    paired: bool  # Whether these are the hands whose second card is a pair card, or the others.
    resplit: bool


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


@lru_cache(maxsize=1024)
def _lines(model: Model, pair: HandState, limit: int, by_hands: bool) -> list[SplitLine]:
    """The first hand has lines of its own where its stake is not like the others'.

    There are fewer unless the strategy plays `by_hands`, the number that the seat has.
    """
    rank, lines = rank_of(pair.pair_card), dict[object, SplitLine]()
    cards = [model.split.node_of([rank], it._replace(hands=2)) for it in model.split_cards(pair)]
    for hands in range(2, limit + 1):
        first = np.arange(_POWERS) == hands - 1  # It has had only pair cards so far.
        for card, ways in zip(cards, (first * 1, _ways(hands, limit) - first * 1), strict=True):
            for paired in (False, True):
                resplit = paired and hands < limit
                key = card, paired, resplit, by_hands and hands
                summed = ways + lines[key].ways if key in lines else ways
                lines[key] = SplitLine(rank, card, hands, tuple(summed.tolist()), paired, resplit)
    return list(lines.values())


class Splits:
    """The hands of some splits, in lines. Arrays are by line."""

    def __init__(self, solution: Solution, splits: Sequence[Split], by_hands: bool = False) -> None:
        self.solution, self.splits, self.tree = solution, splits, solution.model.split
        by_split = [_lines(solution.model, it.pair, it.limit, by_hands) for it in splits]
        rank, card, hands, ways, paired, resplit = zip(*chain(*by_split), strict=True)
        self.split = np.repeat(np.arange(len(splits)), [len(lines) for lines in by_split])
        self.column = np.array([split.column for split in splits])[self.split]
        self.rank, self.hands, self._resplit = np.array(rank), np.array(hands), np.array(resplit)
        self._ways = np.array(ways)

        keys = list(zip(rank, ways, strict=True))
        tables = {key: place for place, key in enumerate(dict.fromkeys(keys))}
        self._table = np.array([tables[key] for key in keys], np.intp)
        self._per_way = np.array([self._chances_per_way(*key) for key in tables]).ravel()

        links, line = self.tree.links.of(np.array(card) * ACTIONS + HIT)
        dealt = Held(line, self.tree.links.to[links], self.tree.links.share[links])
        is_pair = self.tree.links.rank[links] == self.rank[line]
        self._dealt = dealt.where(is_pair == np.array(paired)[line])

    def walk(self, policy: Policy) -> Walk:
        """The policy is asked about all but the resplits."""

        def play(line: Ints, node: Ints) -> Ints:
            return np.where(self._resplit[line], SPLIT, policy(line, node))

        return Walk(self.tree, self._dealt, play)

    def values(self, walk: Walk) -> Floats:
        """By split: its value, weighted as the pair's other actions are.

        Each hand starts out worth a bust, and an action that raises its stake or ends it adds
        the difference.
        """
        states, endings = self.tree.states, len(self.solution.model.endings)
        pays = np.stack([states.pays - states.lost, states.pays])
        pays[:, SPLIT] = 0
        pays = pays.reshape(-1, endings)
        rows = walk.actions * len(states.listed) + self.tree.state.take(walk.reached.node)
        rows[walk.dealt] += len(pays) // 2
        can_be_dealt = self.solution.draws.ways.take(self.tree.hand) > 0
        paid = np.flatnonzero(pays.any(axis=1).take(rows) & can_be_dealt.take(walk.reached.node))
        held, rows = walk.reached.where(paid), rows.take(paid)

        dealt, natural, peeked = self._chances(held)
        worth = pays[:, DEALER_BUST].take(rows) * (dealt - natural)
        worth += pays[:, DEALER_NATURAL].take(rows) * (natural - peeked)
        differences = (pays[:, :DEALER_BUST] - pays[:, DEALER_BUST, None]).T.copy()
        minds = differences.any(axis=0).take(rows)
        upcards = self.solution.upcards[self.column].take(held.line)
        for alike in _ALIKE:
            if len(
                here := np.flatnonzero(minds & (alike.start <= upcards) & (upcards < alike.stop))
            ):
                by_ending = differences.take(rows[here], axis=1)
                worth[here] += self._from_totals(held.where(here), upcards[here], by_ending)
        values = np.bincount(self.split[held.line], held.orders * worth, len(self.splits))
        return values.astype(float)

    def roughly(self, best: Floats, shoe: Floats) -> Floats:
        """By split: its value as if cards were put back. `best` is for the tree's `two_cards`."""
        line, node, orders = self._dealt.where(~self._resplit[self._dealt.line])
        best = best[self.tree.two_cards.searchsorted(node), self.column[line]]
        powers = (shoe / shoe.sum())[self.rank, None] ** np.arange(_POWERS)
        # The first of those powers is for the pair's own second card, which is one of fewer.
        fewer = shoe[self.rank] - 1 - (self.rank == self.solution.upcards[self.column])
        ways = (self._ways * powers).sum(axis=1) * fewer.clip(min=0) / shoe[self.rank]
        return np.bincount(self.split[line], ways[line] * orders * best).astype(float)

    def reached(self, walk: Walk) -> Floats:
        """For each hand of the walk: how often a round has it, if its pair is dealt in one way."""
        dealt, _, peeked = self._chances(walk.reached)
        chances: Floats = walk.reached.orders * np.maximum(dealt - peeked, 0)
        return chances

    def _chances_per_way(self, pair: Rank, ways: Polynomial) -> Floats:
        """By pair cards and by all cards picked: one way's chance, times the polynomial."""
        draws = self.solution.draws
        more_pair_cards = ways_to_pick(draws.shoe[pair] - np.arange(_SPAN), _POWERS)
        per_way = draws.per_way[np.arange(_POWERS)[:, None] + np.arange(_SPAN)]
        chances: Floats = (more_pair_cards * ways) @ per_way
        return chances

    def _places(self, line: Ints, hand: Ints) -> Ints:
        """Where each hand stands in `_per_way`. A card moves it by 1, a pair card `_SPAN` more."""
        rows: Ints = self._table[line] * _SPAN + COUNTS[hand, self.rank[line]]
        return rows * _SPAN + SIZE.take(hand)

    def _chances(self, held: Held) -> tuple[Floats, Floats, Floats]:
        """Each hand's `dealt`, `natural` and `peeked`, as a `Solution` has them."""
        solution, draws = self.solution, self.solution.draws
        pair, column, hand = self.rank[held.line], self.column[held.line], self.tree.hand[held.node]
        upcard = solution.upcards[column]
        ways = draws.ways[hand] * draws.left(hand, upcard)
        places = self._places(held.line, hand) + 1 + _SPAN * (upcard == pair)
        dealt = ways * self._per_way[places]
        natural, at = np.zeros(len(hand)), np.flatnonzero(solution.could_be_natural[column])
        hole_card = solution.hole_cards[column[at]]
        places = places[at] + 1 + _SPAN * (hole_card == pair[at])
        natural[at] = ways[at] * draws.left(hand[at], hole_card) * self._per_way[places]
        return dealt, natural, natural * solution.peeks[column]

    def _from_totals(self, held: Held, upcards: Ints, differences: Floats) -> Floats:
        """What each hand gets from the dealer's totals, which pay so much more than a bust."""
        # A hand is worked once for all its upcards, and hands in one place share a row of chances.
        hands = self.tree.hand.take(held.node)
        examples, numbers = distinct(self._table[held.line] * HANDS + hands)
        lines, hands = held.line[examples], hands[examples]
        places = self._places(lines, hands)
        examples, rows = distinct(places)
        places, pairs = places[examples, None], self.rank[lines[examples]]

        lowest, highest = int(upcards.min()), int(upcards.max())
        endings = self.solution.model.dealer.hands_for(tuple(range(lowest, highest + 1)))
        ends, worth = np.zeros((len(hands), highest + 1 - lowest)), np.zeros(len(numbers))
        at = numbers * ends.shape[1] + upcards - lowest
        for dealer, minded, more in zip(endings, self.tree.states.minded, differences, strict=True):
            per_way = self._per_way.take(places + (dealer.counts.T * _SPAN + dealer.size)[pairs])
            needed = np.flatnonzero(minded[TOTAL[hands]])
            ends[needed] = self.solution.draws.sum_over(
                hands[needed], dealer, per_way, rows[needed]
            )
            worth += more * ends.take(at)
        return worth


def allowed_splits(solution: Solution) -> tuple[list[Split], tuple[Ints, Ints]]:
    """Every first split, repeated as often as it may be, and each one's node and column."""
    tree, upcards = solution.model.unsplit, solution.upcards
    nodes, columns = np.nonzero(tree.allowed[SPLIT][:, upcards])
    splits = [
        Split(
            pair := tree.state_at(node),
            column,
            solution.model.most_hands(pair, POINTS[upcards[column]]),
        )
        for node, column in zip(nodes.tolist(), columns.tolist(), strict=True)
    ]
    return splits, (nodes, columns)


def split_values(solution: Solution, splits: Sequence[Split]) -> Floats:
    """By split, if its hands are played as the same cards and stakes best are unsplit."""
    if not splits:
        return np.zeros(0)
    hands, plays = Splits(solution, splits), solution.best_split_plays
    return hands.values(hands.walk(lambda line, node: plays[node, hands.column[line]]))
