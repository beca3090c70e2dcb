"""What the solver's tests share: chiefly a slow, sure way to value a strategy."""

import random
from fractions import Fraction
from functools import cache

from upcard import Action, Card, Hand
from upcard.game.hand_state import simplified
from upcard.game.round import Round
from upcard.player.chart import CODES, ROWS, UPCARDS, Chart

CARDS = [Card(face_value, 0) for face_value in range(1, 11)]
"""A card for each of the ten counts."""


def shoe_of(**counts):
    """`shoe_of(A=2, c8=6, T=9)`"""
    return tuple(counts.get(name, 0) for name in ("A", *(f"c{n}" for n in range(2, 10)), "T"))


def hand_with(points):
    return Hand([CARDS[(card - 1) % 10] for card in points])


def with_cell(chart, row, upcard, code):
    codes = list(chart.rows[row])
    codes[upcard - 2] = code
    return Chart(chart.rows | {row: codes})


def random_chart(rng, parts=()):
    """A wild one, which splits more often than not."""
    plain = [code for code in CODES if Action.SPLIT not in CODES[code]] + ["H", "S"]
    codes = {"hard": plain, "soft": plain, "pair": plain + ["P"] * 12 + ["Rp"] * 2}
    totals = [row for row in ROWS if row.kind != "pair"]
    rows = [*ROWS, *(row._replace(part=part) for row in totals for part in parts)]
    return Chart({row: [rng.choice(codes[row.kind]) for _ in UPCARDS] for row in rows})


def following(chart, rules):
    """A chart as a `decide` function."""

    def decide(points, upcard, legal, hand):
        if Action.INSURE in legal:
            return Action.DECLINE
        if Action.DECLINE not in legal:
            return chart.action(rules, hand, upcard, legal)
        row_allows = [Action.SURRENDER, *[Action.SPLIT] * (hand.pair and rules.max_hands > 1)]
        gives_up = chart.action(rules, hand, upcard, row_allows) is Action.SURRENDER
        return Action.SURRENDER if gives_up else Action.DECLINE

    return decide


def whimsical(seed):
    """A fixed strategy that minds all that it may: the cards, split card, hands and stake."""

    @cache
    def choose(*asked):
        legal = asked[-1]
        return random.Random(f"{seed} {asked}").choice(
            [*legal, *[Action.SPLIT] * 6 * (Action.SPLIT in legal)]
        )

    return lambda *asked: choose(*known_of(*asked))


def known_of(points, upcard, legal, hand):
    """A pair is split again alike whether or not it is on a token."""
    free = hand.free * (Action.SPLIT not in legal)
    split_card = hand.hands > 1 and points[0]
    return tuple(sorted(points)), split_card, upcard, hand.hands, hand.stake, free, legal


class RanOutError(Exception):
    pass


def walk(rules, shoe, decide, dealt=(), first=()):
    """A strategy's exact return, from every order of the cards played through the real engine.

    `dealt` are the ranks that come first, and `first` the first actions. With no `decide`, every
    legal action is tried, only to see whether the shoe can run out.
    """
    known = {}

    def value(ranks, actions):
        cards = iter(ranks)
        game = Round(rules, [1], lambda: CARDS[next(cards)])
        try:
            game.deal()
            for action in actions:
                if not game.is_over:
                    game.act(action)
        except StopIteration:
            return after_a_draw(game, ranks, actions)
        if game.is_over:
            return game.seats[0].net
        if decide is None:
            return sum(value(ranks, (*actions, action)) for action in game.legal_actions())
        points = tuple(11 if card.is_ace else card.points for card in game.in_play.hand)
        action = decide(points, game.cards[1].points, game.legal_actions(), game.in_play.state)
        return value(ranks, (*actions, action))

    def after_a_draw(game, ranks, actions):
        left = tuple(count - ranks.count(rank) for rank, count in enumerate(shoe))
        if not any(left):
            raise RanOutError
        key = left, position_of(game)
        if key not in known:
            draws = [(rank, count) for rank, count in enumerate(left) if count]
            total = sum(count * value((*ranks, rank), actions) for rank, count in draws)
            known[key] = Fraction(total, sum(left))
        return known[key]

    return value(tuple(dealt), tuple(first))


def position_of(game):
    """All of a round that can matter from here on, so that orders which meet are walked once."""
    seat, turn = game.seats[0], game.hand_number
    if game.phase == "dealer":
        turn = len(seat.hands)
    finished = sorted(simplified(game.rules, held.state) for held in seat.hands[:turn])
    to_play = [
        (*sorted(card.face_value for card in held.hand), held.state) for held in seat.hands[turn:]
    ]
    dealer = game.hole_card, game.dealer.value, len(game.dealer)
    hands = tuple(finished), tuple(to_play)
    return game.phase, *game.cards[:2], hands, dealer, seat.insurance
