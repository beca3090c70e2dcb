"""The model of a game, charts and a counting system, as the arrays that the kernel plays from.

Every hand that a seat or the dealer can hold gets a number, and so does every move between them.
No rule is written here, and Numba is not needed.
"""

from collections.abc import Hashable, Sequence
from functools import cache
from itertools import chain, product
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from upcard.cards.lists import POINTS
from upcard.cards.suit import Suit
from upcard.errors import SimulationError
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.hand_state import HandState
from upcard.game.rules import Rules
from upcard.game.settle import Need
from upcard.game.shoe import cut_card
from upcard.model.game import Model, model_of
from upcard.player.chart import CODES, UPCARDS, Chart, Row, action_of, choices, exact_row_of
from upcard.player.counting import CountingSystem
from upcard.player.player import Player
from upcard.player.spread import MAX_COUNT, ONE_HAND
from upcard.simulator.layout import (
    BOTTOM,
    BY_SUITS,
    DEALER_HANDS,
    DEALS,
    ENDINGS,
    GAME,
    HABITS,
    MOST_BETS,
    MOVE,
    NO_CARD,
    PAYOUT,
    PAYOUTS,
    ROUND_OVER,
    TENTHS,
    Arrays,
)
from upcard.simulator.luck import fill_worths
from upcard.simulator.wonging import Wonging

T = TypeVar("T", bound=Hashable)

_STAND = PLAYING_ACTIONS.index(Action.STAND)
_CODES = list(CODES)
_MOST_NUMBERS = 2**16

_Reading = tuple[Row | None, tuple[Action, ...]]  # A hand with no choice has no row.


class Style(NamedTuple):
    """How a seat plays at one true count."""

    chart: Chart
    insures: bool = False


class Game(NamedTuple):
    """Who plays what."""

    rules: Rules
    player: Sequence[Style]  # One for each of TRUE_COUNTS. The player has the last seats.
    others: Sequence[Chart] = ()
    counter: Player = Player()  # Only for how the player counts.
    hands: tuple[int, ...] = ONE_HAND  # For each of TRUE_COUNTS.
    wonging: Wonging = Wonging()


class Turn(NamedTuple):
    """A seat's hand in play."""

    hand: HandState
    insured: bool = False  # Only until the first move, which books the insurance.


class _Move(NamedTuple):
    drawing: HandState | None  # The hand that gets a card next.
    payout: int = 0
    needs: Need = Need.NOTHING
    split_off: HandState | None = None


class _Numbering(Generic[T]):
    """Numbers things as they turn up. A loop over `things` also visits those that it adds."""

    def __init__(self, most: int = _MOST_NUMBERS) -> None:
        self.things: list[T] = []
        self._numbers: dict[T, int] = {}
        self._most = most

    def __call__(self, thing: T) -> int:
        number = self._numbers.get(thing)
        if number is None:
            number = self._numbers[thing] = len(self.things)
            if number == self._most:
                raise SimulationError("This table has more kinds of hand than the simulator holds.")
            self.things.append(thing)
        return number


class Numbered(NamedTuple):
    """The arrays, with the numbers by which they know hands and moves."""

    arrays: Arrays
    hands: list[Turn]
    moves: NDArray[np.uint16]  # By hand and place in PLAYING_ACTIONS.


def build_arrays(played: Game) -> Arrays:
    return number_game(played).arrays


def number_game(played: Game, every_action: bool = False) -> Numbered:
    """With `every_action`, also what follows from actions that none of the charts would take."""
    model, player, others = model_of(played.rules), played.player, played.others
    games = np.zeros(1, GAME)
    game = games[0]
    cards = np.repeat(np.arange(len(POINTS), dtype=np.uint8), model.shoe)
    game["full_shoe"][:NO_CARD] = model.shoe
    game["top"] = BOTTOM + len(cards)
    game["cut"] = game["top"] - cut_card(played.rules)
    game["seats"], game["has_hole"] = len(others) + 1, model.has_hole_card
    _fill_dealer(game, model)

    hands = _Hands(model)
    game["deals"] = hands.deals
    charts: _Numbering[Chart] = _Numbering()
    seats = [*([Style(chart)] for chart in others), player]
    openings = {style: hands.openings(style) for style in dict.fromkeys(chain(*seats))}
    for seat, styles in enumerate(seats):
        game["openings"][seat] = [openings[style] for style in styles]
        game["charts"][seat] = [charts(style.chart) for style in styles]
    if every_action:
        hands.open_every_way()
    plays, moves, made = hands.explore(charts.things, every_action)
    payouts = hands.payouts()
    fill_worths(game, moves, payouts, plays)
    game["hands"], game["has_suits"] = plays.shape[2], hands.has_suits
    game["charts"] *= plays[0].size

    system = played.counter.system
    true_counts = _fill_counts(game, played, system, cards) if system else None
    habits = _habits(played, cards, hands.has_suits)
    arrays = Arrays(cards, games, moves, payouts, plays.ravel(), true_counts, habits)
    return Numbered(arrays, hands.turns.things, made)


def _fill_dealer(game: np.void, model: Model) -> None:
    hands: _Numbering[tuple[HandState, Need] | int] = _Numbering(DEALER_HANDS)

    def numbered(hand: HandState, need: Need) -> int:
        """A hand that has stopped is only its ending."""
        return hands((hand, need) if model.dealer_draws(hand, need) else model.ending_of(hand))

    holes = range(NO_CARD) if model.has_hole_card else [NO_CARD]
    for upcard, hole in product(range(NO_CARD), holes):
        dealt = model.dealer_with(HandState(), POINTS[upcard])
        if hole != NO_CARD:
            dealt = model.dealer_with(dealt, POINTS[hole])
        over = model.peeks[upcard] and model.ending_of(dealt) == len(model.endings) - 1
        game["columns"][upcard, hole] = ROUND_OVER if over else upcard
        for need in Need:
            game["dealt_hands"][upcard, hole, need] = numbered(dealt, need)
    for number, thing in enumerate(hands.things):
        if isinstance(thing, int):
            game["dealer"][number] = number, False, thing
        else:
            hand, need = thing
            then = [numbered(model.dealer_with(hand, points), need) for points in POINTS]
            game["dealer"][number] = then, True, 0


class _Hands:
    """A seat's hands, its moves and their payouts, numbered as they are come to."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.turns: _Numbering[Turn] = _Numbering()
        self._moves: _Numbering[_Move] = _Numbering()
        self._pays: _Numbering[tuple[int, ...]] = _Numbering(PAYOUTS)
        self._pays((0,) * len(model.endings))
        self._payout = cache(self._payout_of)
        self.has_suits = False
        firsts = [ways[0][0] for ways in model.drawn(HandState())]
        self.deals = np.stack([self._after(hand) for hand in firsts], axis=-2)
        self._dealt = [turn.hand for turn in self.turns.things]
        assert len(self._dealt) <= DEALS and len(model.endings) <= ENDINGS

    def openings(self, style: Style) -> NDArray[np.uint8]:
        """By upcard and hand just dealt: that hand with the offers before the peek answered."""
        model, rules = self._model, self._model.rules
        numbers = np.tile(np.arange(DEALS, dtype=np.uint8), (len(POINTS), 1))
        for column, upcard in enumerate(POINTS):
            insures, early = style.insures and model.insures[column], model.early[column]
            for place, hand in enumerate(self._dealt if insures or early else ()):
                legal = choices(rules, hand, upcard)
                if early and style.chart.action(rules, hand, upcard, legal) is Action.SURRENDER:
                    numbers[column, place] = self.turns(Turn(model.after(hand, Action.SURRENDER)))
                elif insures:
                    numbers[column, place] = self.turns(Turn(hand, insured=True))
        return numbers

    def open_every_way(self) -> None:
        for hand, insured in product(self._dealt, (False, True)):
            self.turns(Turn(hand, insured))
            self.turns(Turn(self._model.after(hand, Action.SURRENDER), insured))

    def explore(
        self, charts: list[Chart], every_action: bool
    ) -> tuple[NDArray[np.uint16], NDArray[np.void], NDArray[np.uint16]]:
        """Follow the hands numbered so far to every hand and move that the charts lead to.

        Gives the move by chart, column and hand; the moves; and the move by hand and action.
        """

        @cache
        def cells(row: Row) -> NDArray[np.intp]:
            """By chart and column: the place of its code among `CODES`."""
            by_upcard = [list(map(_CODES.index, chart.codes(row))) for chart in charts]
            return np.take(by_upcard, np.subtract(POINTS, UPCARDS.start), axis=1)

        @cache
        def read(readings: tuple[_Reading, ...]) -> tuple[NDArray[np.uint8], list[int]]:
            """The action by chart and column, and all those to follow. Many hands read alike."""
            actions, followed = np.full((len(charts), ROUND_OVER + 1), _STAND, np.uint8), {_STAND}
            for row, legal in set(readings):
                by_code = np.array([PLAYING_ACTIONS.index(action_of(it, legal)) for it in _CODES])
                columns = [at for at, reading in enumerate(readings) if reading == (row, legal)]
                actions[:, columns] = by_code[cells(row)[:, columns]] if row else _STAND
                followed.update(map(PLAYING_ACTIONS.index, legal if every_action else ()))
            return actions, sorted(followed.union(actions.ravel().tolist()))

        by_hand, made = [], []
        records: list[tuple[bool, int, int, bool, int, NDArray[np.uint16]]] = []
        for turn in self.turns.things:
            actions, followed = read(self._readings(turn.hand))
            numbers = [0] * len(PLAYING_ACTIONS)
            for action in followed:
                numbers[action] = self._moves(self._move(turn, PLAYING_ACTIONS[action]))
            while len(records) < len(self._moves.things):
                records.append(self._record(self._moves.things[len(records)]))
            by_hand.append(actions)
            made.append(numbers)

        by_action = np.array(made, np.uint16)
        plays = by_action[np.arange(len(made)), np.stack(by_hand, axis=-1)]
        table = np.zeros(len(records), MOVE)
        table[["draws", "needs", "payout", "splits", "resume", "after"]] = records
        return plays, table, by_action

    def _readings(self, hand: HandState) -> tuple[_Reading, ...]:
        """By column."""
        rules, by_upcard = self._model.rules, self._model.choices(hand)
        rows = {
            legal: exact_row_of(rules, hand, Action.SPLIT in legal) if len(legal) > 1 else None
            for legal in set(by_upcard)
        }
        return tuple([(rows[legal], legal) for legal in by_upcard])

    def payouts(self) -> NDArray[np.void]:
        payouts = np.zeros(len(self._pays.things), PAYOUT)
        payouts["pays"][:, : len(self._model.endings)] = self._pays.things
        return payouts

    def _move(self, turn: Turn, action: Action) -> _Move:
        """A hand that is finished, or has no choice, makes the move of standing."""
        model, hand = self._model, self._model.after(turn.hand, action)
        needs = Need.SECOND_CARD if turn.insured else Need.NOTHING
        if action in (Action.STAND, Action.SURRENDER):
            return _Move(None, self._payout(hand, turn.insured), max(needs, model.need(hand)))
        split_off = model.split_off(turn.hand) if action is Action.SPLIT else None
        return _Move(hand, self._payout(None, turn.insured), needs, split_off)

    def _payout_of(self, settled: HandState | None, insured: bool) -> int:
        bets = self._model.pays(settled) if settled else [0] * len(self._model.endings)
        # Even if all a seat's hands end like this one, and it is insured, the sum must fit.
        if settled and settled.hands * max(max(bets), -min(bets)) + 1 > MOST_BETS:
            raise SimulationError("A round at this table can win more than the tally holds.")
        tenths = [won * TENTHS for won in bets]
        for ending, side in enumerate(self._model.insurance_pays if insured else ()):
            tenths[ending] += side * TENTHS
        if any(amount % 1 for amount in tenths):
            raise SimulationError("The simulator needs payouts in whole tenths of a bet.")
        return self._pays(tuple(map(int, tenths)))

    def _record(self, move: _Move) -> tuple[bool, int, int, bool, int, NDArray[np.uint16]]:
        drawing, payout, needs, split_off = move
        resume = self._moves(_Move(split_off)) if split_off else 0
        after = self._after(drawing) if drawing else np.zeros(MOVE["after"].shape, np.uint16)
        return bool(drawing), needs, payout, bool(split_off), resume, after

    def _after(self, hand: HandState) -> NDArray[np.uint16]:
        """By the suits and the card that comes: the hand that it makes.

        Which suit a hand began with is kept by the table, also while a split hand waits.
        """
        lone = hand.cards == 1
        by_card = self._model.drawn(hand._replace(suit=None) if lone else hand)
        after = np.empty((*BY_SUITS, len(POINTS)), np.uint16)
        after[:] = [self.turns(Turn(ways[0][0])) for ways in by_card]
        for card in (card for card, ways in enumerate(by_card) if len(ways) > 1):
            self.has_suits = True
            for first, suit in product(Suit, Suit):
                held = hand._replace(suit=first) if lone or hand.suit is not None else hand
                made = self._model.dealt(held, POINTS[card], suit)
                after[first, suit, card] = self.turns(Turn(made))
        return after


def _fill_counts(
    game: np.void, played: Game, system: CountingSystem, cards: NDArray[np.uint8]
) -> NDArray[np.uint16]:
    """The player's count, by unseen cards and running count: showing a card is then one step."""
    scale = 2 if any(tag % 1 for tag in system.tags) else 1
    tags = np.multiply(system.tags, scale).astype(np.int64)
    reach = int(max(tags[cards].clip(min=0).sum(), -tags[cards].clip(max=0).sum()))
    runnings = system.start_at(played.rules) + np.arange(-reach, reach + 1) / scale
    game["fresh_count"] = len(cards) * len(runnings) + reach
    game["steps"][:NO_CARD] = tags - len(runnings)
    if system.is_balanced:
        table = _true_counts(played.counter, runnings, len(cards))
    else:
        counts = [played.counter.count_for(running, len(cards)) for running in runnings]
        table = np.tile(counts, (len(cards) + 1, 1))
    return np.asarray(np.clip(table, -MAX_COUNT, MAX_COUNT) + MAX_COUNT, np.uint16).ravel()


def _true_counts(counter: Player, runnings: NDArray[np.float64], cards: int) -> NDArray[np.int64]:
    """`counter.count_for` for a whole shoe at once, since asking for each would take a second.

    Any rounding treats alike all that lies between two halves, so the quarter there stands for it.
    """
    judged = [[counter.deck_estimate.judge(unseen)] for unseen in range(cards + 1)]
    halves, rest = np.divmod(2 * 52 * runnings, judged)
    most = 4 * MAX_COUNT
    quarters = np.clip(2 * halves + (rest > 0), -most, most).astype(np.int64)
    quarters[0] = 0  # No card is unseen.
    rounded = [counter.rounding.divide(each, 4) for each in range(-most, most + 1)]
    return np.asarray(np.take(rounded, quarters + most), np.int64)


def _habits(played: Game, cards: NDArray[np.uint8], has_suits: bool) -> NDArray[np.void] | None:
    system, (enter, leave) = played.counter.system, played.wonging
    red_sevens = system is not None and system.red_sevens
    if played.hands == ONE_HAND and played.wonging == Wonging() and not (red_sevens or has_suits):
        return None
    habits = np.zeros(1, HABITS)
    habits["hands"] = played.hands
    habits["enter"] = 0 if enter is None else enter + MAX_COUNT
    habits["leave"] = 0 if leave is None else leave + MAX_COUNT
    habits["suits"][0, BOTTOM : BOTTOM + len(cards)] = np.arange(len(cards)) % len(Suit)
    if red_sevens:  # A seven's step is a half, and its colour makes that one or nothing.
        habits["colours"][0, POINTS.index(7)] = [1 if suit.is_red else -1 for suit in Suit]
    return habits
