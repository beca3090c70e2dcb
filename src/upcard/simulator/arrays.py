"""Rules, charts and a counting system, turned into the arrays that the kernel plays from."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, product
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from upcard.cards.card import Points
from upcard.cards.lists import POINTS, full_shoe
from upcard.errors import SimulationError
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.hand_state import (
    BUST,
    TAKES_A_CARD,
    HandState,
    after,
    is_natural,
    simplified,
    split_hand,
    with_card,
)
from upcard.game.legal import (
    allowed_actions,
    dealer_peeks,
    offers_early_surrender,
    offers_insurance,
)
from upcard.game.rules import HoleCard, Rules
from upcard.game.settle import (
    DEALER_ENDINGS,
    DEALER_TOTALS,
    Bets,
    Need,
    dealer_draws,
    insurance_winnings,
    need_of,
    winnings_by_ending,
)
from upcard.game.shoe import cut_card
from upcard.player.chart import Chart, Row, action_of, choices, exact_row_of
from upcard.player.counting import CountingSystem
from upcard.player.player import Player
from upcard.player.spread import MAX_COUNT, MOST_HANDS, ONE_HAND
from upcard.simulator.layout import (
    BOTTOM,
    EVEN,
    GAME,
    HABITS,
    MOVE,
    NO_CARD,
    RESULT_BITS,
    ROUND_OVER,
    TENTHS,
    Arrays,
)
from upcard.simulator.luck import fill_worths
from upcard.simulator.wonging import Wonging


class Turn(NamedTuple):
    """A seat's hand in play, and what the seat must remember while it plays it."""

    hand: HandState
    split_card: Points = 0  # Once the seat has split.
    waiting: int = 0  # Split hands that have yet to get their second card.
    insured: bool = False  # Only until the first move, which books the insurance.


class Dealer(NamedTuple):
    hand: HandState
    need: Need

    def ending(self, rules: Rules) -> int:
        """Its place in DEALER_ENDINGS. Short of 17 any will do: no result depends on the total."""
        if is_natural(rules, self.hand):
            return len(DEALER_ENDINGS) - 1
        return min(max(self.hand.total, DEALER_TOTALS[0]), BUST) - DEALER_TOTALS[0]


class Move(NamedTuple):
    after: tuple[Turn, ...] = ()  # What each card would make, if one comes next.
    pays: int = 0
    needs: int = Need.NOTHING


def move_of(rules: Rules, turn: Turn, action: Action) -> Move:
    """A hand that is finished, or has no choice, makes the move of standing."""
    hand, split_card, waiting = after(rules, turn.hand, action), turn.split_card, turn.waiting
    pays, need = 0, Need.NOTHING
    if turn.insured:
        pays = _pack(insurance_winnings(rules, dealer) for dealer in DEALER_ENDINGS)
        need = Need.SECOND_CARD
    if action is Action.SPLIT:
        split_card, waiting = turn.hand.pair_card, waiting + 1
    elif action not in TAKES_A_CARD:
        pays, need = pays + _settled(rules, hand), max(need, need_of(rules, hand))
        if not waiting:
            return Move((), pays, need)
        hand, waiting = split_hand(rules, split_card, hand.hands, split_off=True), waiting - 1
    return Move(_with_each_card(rules, Turn(hand, split_card, waiting)), pays, need)


@lru_cache(maxsize=4096)
def _with_each_card(rules: Rules, turn: Turn) -> tuple[Turn, ...]:
    return tuple(Turn(hand, turn.split_card, turn.waiting) for hand in _drawn(rules, turn.hand))


@lru_cache(maxsize=4096)
def _drawn(rules: Rules, hand: HandState) -> list[HandState]:
    return [simplified(rules, with_card(hand, points)) for points in POINTS]


@lru_cache(maxsize=4096)
def _settled(rules: Rules, hand: HandState) -> int:
    amounts = winnings_by_ending(rules, hand)
    # Even if all the player's hands end like this one, and are insured, the sum must fit.
    if MOST_HANDS * (hand.hands * max(max(amounts), -min(amounts)) + 1) * TENTHS >= EVEN:
        raise SimulationError("A round at this table can win or lose more than the tally holds.")
    return _pack(amounts)


def _pack(amounts: Iterable[Bets]) -> int:
    """An amount for each of the dealer's endings in one number, so that one addition adds all."""
    return sum(int(amount * TENTHS) << RESULT_BITS * place for place, amount in enumerate(amounts))


T = TypeVar("T", bound=Hashable)

_STAND = PLAYING_ACTIONS.index(Action.STAND)
_ONE_CARD = [with_card(HandState(), points) for points in POINTS]
_TWO_CARDS = [with_card(hand, points) for hand, points in product(_ONE_CARD, POINTS)]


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


class _Numbering(Generic[T]):
    """Numbers things as they turn up. A loop over `things` also visits those that it adds."""

    def __init__(self) -> None:
        self.things: list[T] = []
        self._numbers: dict[T, int] = {}

    def __call__(self, thing: T) -> int:
        number = self._numbers.setdefault(thing, len(self.things))
        if number == len(self.things):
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
    rules, player, others = played.rules, played.player, played.others
    games = np.zeros(1, GAME)
    game = games[0]
    cards = np.repeat(np.arange(len(POINTS), dtype=np.uint8), full_shoe(rules.decks))
    game["top"] = BOTTOM + len(cards)
    game["cut"] = game["top"] - cut_card(rules)
    game["seats"], game["has_hole"] = len(others) + 1, rules.hole_card is not HoleCard.NONE
    _fill_dealer(game, rules)

    charts: _Numbering[Chart] = _Numbering()
    hands: _Numbering[Turn] = _Numbering()
    seats = [*([Style(chart)] for chart in others), player]
    openings = {style: _openings(rules, style, hands) for style in dict.fromkeys(chain(*seats))}
    for seat, styles in enumerate(seats):
        game["openings"][seat] = [openings[style] for style in styles]
        game["charts"][seat] = [charts(style.chart) for style in styles]
    for hand, insured in product(_TWO_CARDS if every_action else (), (False, True)):
        hands(Turn(hand, insured=insured))
        hands(Turn(after(rules, hand, Action.SURRENDER), insured=insured))
    plays, moves, made = _explore(rules, charts.things, hands, every_action)
    payouts = fill_worths(game, full_shoe(rules.decks), moves, plays)
    game["hands"] = plays.shape[2]
    game["charts"] *= plays[0].size

    system = played.counter.system
    true_counts = _fill_counts(game, played, system, cards) if system else None
    arrays = Arrays(
        cards, games, moves, payouts, plays.ravel(), true_counts, _habits(played, cards)
    )
    return Numbered(arrays, hands.things, made)


def _fill_dealer(game: np.void, rules: Rules) -> None:
    hands: _Numbering[Dealer] = _Numbering()
    holes = range(NO_CARD) if game["has_hole"] else [NO_CARD]
    for upcard, hole in product(range(NO_CARD), holes):
        dealt = _ONE_CARD[upcard] if hole == NO_CARD else with_card(_ONE_CARD[upcard], POINTS[hole])
        over = dealer_peeks(rules, POINTS[upcard]) and is_natural(rules, dealt)
        game["columns"][upcard, hole] = ROUND_OVER if over else upcard
        for need in Need:
            game["dealt_hands"][upcard, hole, need] = _number_dealer(hands, dealt, need)
    for number, dealer in enumerate(hands.things):
        draws = dealer_draws(rules, dealer.hand, dealer.need)
        drawing = (with_card(dealer.hand, points) for points in POINTS)
        then = [_number_dealer(hands, hand, dealer.need) if draws else number for hand in drawing]
        game["dealer"][number] = then, draws, RESULT_BITS * dealer.ending(rules)


def _number_dealer(hands: _Numbering[Dealer], hand: HandState, need: Need) -> int:
    return hands(Dealer(HandState(min(hand.total, BUST), hand.soft, hand.cards), need))


def _openings(rules: Rules, style: Style, hands: _Numbering[Turn]) -> NDArray[np.uint16]:
    """A seat's first two cards against each upcard, with the offers before the peek answered."""
    usual = [hands(Turn(hand)) for hand in _TWO_CARDS]
    numbers = np.array([usual] * len(POINTS), np.uint16)
    for column, upcard in enumerate(POINTS):
        if style.insures and offers_insurance(rules, upcard):
            numbers[column] = [hands(Turn(hand, insured=True)) for hand in _TWO_CARDS]
        for place, hand in enumerate(_TWO_CARDS if offers_early_surrender(rules, upcard) else ()):
            play = style.chart.action(rules, hand, upcard, choices(rules, hand, upcard))
            if play is Action.SURRENDER:
                numbers[column, place] = hands(Turn(after(rules, hand, play)))
    return numbers.reshape([len(POINTS)] * 3)


def _explore(
    rules: Rules, charts: list[Chart], hands: _Numbering[Turn], every_action: bool
) -> tuple[NDArray[np.uint16], NDArray[np.void], NDArray[np.uint16]]:
    """Follow the hands numbered so far to every hand and move that the charts lead to."""
    moves: _Numbering[Move] = _Numbering()

    @cache
    def read(row: Row, upcard: Points, legal: tuple[Action, ...]) -> list[int]:
        """Each chart's action. A counter has dozens of charts, which differ in few cells."""
        codes = [chart.code(row, upcard) for chart in charts]
        actions = {code: PLAYING_ACTIONS.index(action_of(code, legal)) for code in set(codes)}
        return [actions[code] for code in codes]

    @cache
    def choose(hand: HandState) -> tuple[NDArray[np.uint8], list[int]]:
        """A hand's action by chart and column, and all the actions to follow."""
        followed: set[int] = set()
        actions = np.full((len(charts), ROUND_OVER + 1), _STAND, np.uint8)
        for column, upcard in enumerate(() if hand.finished else POINTS):
            if len(legal := allowed_actions(rules, hand, upcard)) > 1:
                row = exact_row_of(rules, hand, Action.SPLIT in legal)
                actions[:, column] = read(row, upcard, legal)
                followed.update(map(PLAYING_ACTIONS.index, legal if every_action else ()))
        return actions, sorted(followed.union(actions.ravel().tolist()))

    by_hand, made = [], []
    records: list[tuple[int, list[int], bool, int]] = []
    for turn in hands.things:
        actions, taken = choose(turn.hand)
        numbers = [0] * len(PLAYING_ACTIONS)
        for action in taken:
            move = move_of(rules, turn, PLAYING_ACTIONS[action])
            numbers[action] = moves(move)
            if numbers[action] == len(records):
                then = [hands(drawn) for drawn in move.after] or [0] * len(POINTS)
                records.append((move.pays, then, bool(move.after), move.needs))
        by_hand.append(actions)
        made.append(numbers)

    by_action = np.array(made, np.uint16)
    plays = by_action[np.arange(len(made)), np.stack(by_hand, axis=-1)]
    table = np.zeros(len(records), MOVE)
    table[["pays", "after", "draws", "needs"]] = records
    return plays, table, by_action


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


def _habits(played: Game, cards: NDArray[np.uint8]) -> NDArray[np.void] | None:
    system, (enter, leave) = played.counter.system, played.wonging
    red_sevens = system is not None and system.red_sevens
    if played.hands == ONE_HAND and played.wonging == Wonging() and not red_sevens:
        return None
    habits = np.zeros(1, HABITS)
    habits["hands"] = played.hands
    habits["enter"] = 0 if enter is None else enter + MAX_COUNT
    habits["leave"] = 0 if leave is None else leave + MAX_COUNT
    if red_sevens:  # A seven's step is a half, and its colour makes that one or nothing.
        sevens = BOTTOM + np.flatnonzero(cards == POINTS.index(7))
        habits["colours"][0, sevens[::2]], habits["colours"][0, sevens[1::2]] = 1, -1
    return habits
