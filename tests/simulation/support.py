"""What the simulator's tests share."""

from collections import deque
from fractions import Fraction

import numpy as np

from tests.support import DATA
from upcard import Blackjack, Rules
from upcard.cards.lists import POINTS
from upcard.cards.suit import Suit
from upcard.game.shoe import Shoe
from upcard.player.chart import CODES, ROWS, UPCARDS, Chart
from upcard.player.playbook import Playbook
from upcard.player.player import Player
from upcard.player.spread import MAX_COUNT, TRUE_COUNTS
from upcard.simulation import Result
from upcard.simulator.arrays import Game, Style, build_arrays
from upcard.simulator.chunks import Chunk, TableBatch
from upcard.simulator.layout import BOTTOM, EVEN, TENTHS
from upcard.simulator.wonging import WATCHED
from upcard.storage.store import Store
from upcard.strategy.charts import read_chart
from upcard.uses.questions import ask
from upcard.uses.simulate import Question

CHART_FILE = DATA / "charts" / "clean.csv"
CHART = read_chart(CHART_FILE)


def random_chart(rng):
    """Any chart at all, though one that often splits."""
    totals = [code for code in CODES if code not in ("P", "Rp")]
    pairs = [*CODES, *["P"] * 8]
    return Chart(
        {row: rng.choices(pairs if row.kind == "pair" else totals, k=len(UPCARDS)) for row in ROWS}
    )


def random_game(rng, rules, others, system, **judging):
    """The game, and the bot that plays as its player. Each count has a chart unlike the next."""
    table = [rng.choice([CHART, random_chart(rng)])] * others
    if system is None:
        chart = random_chart(rng)
        return Game(rules, [Style(chart)] * len(TRUE_COUNTS), table), chart
    charts = (random_chart(rng), random_chart(rng), CHART) * 7
    counter, counts = Player(system, **judging), range(-10, 11)
    bot = Playbook(rules, counter, CHART, (), rng.randint(-3, 3), counts, charts, None, None)
    styles = [Style(bot.chart_at(count), bot.insures(count)) for count in TRUE_COUNTS]
    return Game(rules, styles, table, counter), bot


def tiny_shoe(points):
    """Arrays for a shoe of these cards, shuffled after every round."""
    arrays = build_arrays(Game(Rules.parse("CSM"), [Style(CHART)] * len(TRUE_COUNTS)))
    arrays.game["top"], arrays.game["cut"] = BOTTOM + len(points), BOTTOM + len(points) - 1
    return arrays._replace(cards=np.array([POINTS.index(card) for card in points], np.uint8))


def flat_game(rules, chart, **habits):
    return Game(Rules.parse(rules), [Style(chart)] * len(TRUE_COUNTS), **habits)


def checked(rules="casino", **arguments):
    """The settings that `simulate` makes of its arguments."""
    where = [arguments.pop(name, None) for name in ("workers", "scheduler")]
    given = arguments | {"rules": rules, "indices": arguments.get("plays")}
    return ask(Question, given, Store()).question.settings(*where)


def made_up(tally, **settings):
    """A result with these rounds, by true count and win."""
    rounds = sum(sum(results.values()) for results in tally.values())
    exact = {
        count: {Fraction(win): times for win, times in results.items()}
        for count, results in tally.items()
    }
    return Result(checked(**{"rounds": rounds, "seed": 1} | settings), exact, 1.0)


def is_wanted(card, wanted):
    return wanted in (card.points, (card.points, card.suit))


class ScriptedShoe(Shoe):
    """The engine's shoe, dealing cards of the points that it is told to, if it holds them.

    A card may be asked for by its points and its suit too.
    """

    def __init__(self, rules):
        super().__init__(rules, seed=0)
        self.script = deque()
        self.times_run_out = 0

    def draw(self):
        self.times_run_out += not len(self)
        card, wanted = super().draw(), self.script.popleft()
        if is_wanted(card, wanted):
            return card
        for position, other in enumerate(self._cards):
            if is_wanted(other, wanted):
                self._cards[position], self._on_table[-1] = card, other
                return other
        raise AssertionError(f"The engine's shoe holds no card of {wanted} points.")


def cards_at(table, places):
    """The points of the kernel's cards, with their suits if it shuffles those."""
    points = [POINTS[table["shoe"][place]] for place in places]
    suits = [Suit(table["suits"][place]) for place in places]
    return list(zip(points, suits, strict=True)) if table["suits"].any() else points


def last_cards(table):
    """Of the round that the kernel has just played, in the order dealt."""
    return cards_at(table, range(table["top"] - 1, table["dealt"] - 1, -1))


def play_both(game, player, rounds, seed, stack=None, watch=lambda view: None):
    """Deal the kernel's cards in the engine, and compare every round. Gives the engine's shoe.

    When to enter, how many hands to take and when to leave is decided here, from the engine's view.
    `stack` orders the cards left before a round, the next first; `watch` sees each round's end.
    """
    batch = TableBatch(build_arrays(game), Chunk(seed, 0, rounds))
    (table,) = batch.tables
    others, (enter, leave), entered = len(game.others), game.wonging, False
    engines = {hands: Blackjack(game.rules, seats=others + hands) for hands in {1, *game.hands}}
    shoe, engine = ScriptedShoe(game.rules), engines[1]
    for each in engines.values():
        each._table.shoe = shoe
    bots = [*game.others, player, player]

    def count_now():
        return np.clip(game.counter.count(engine.view).value, -MAX_COUNT, MAX_COUNT)

    for number in range(rounds):
        if stack and table["dealt"] > table["cut"]:
            places = np.arange(int(table["dealt"]) - 1, BOTTOM - 1, -1)
            order = places[stack(cards_at(table, places))]
            for part in ("shoe", "suits"):
                table[part][places] = table[part][order]
        batch.play(1)
        count = count_now()
        entered = (entered and not shoe.needs_shuffle) or enter is None or count >= enter
        hands = game.hands[count + MAX_COUNT] if entered else 1
        engine, cards = engines[hands], last_cards(table)
        where = f"round {number} of {game.rules} at {others} + {hands} seats, with {cards}"
        shoe.script.extend(cards)
        engine.deal()
        while not engine.is_over:
            view = engine.view
            engine.act(bots[view.seat](view))
        assert not shoe.script, where
        watch(engine.view)
        assert len(shoe) == table["dealt"] - BOTTOM, where
        win = sum(seat.net for seat in engine.view.seats[others:]) * TENTHS
        assert win.denominator == 1, where
        cell = (count if entered else WATCHED) + MAX_COUNT, EVEN + int(win)
        assert batch.results[cell] == 1, where
        batch.results[cell] = 0
        if entered and leave is not None and not shoe.needs_shuffle and count_now() < leave:
            shoe._ran_out = True  # So that the next round begins with a shuffle.
    assert not batch.results.any()
    return shoe
