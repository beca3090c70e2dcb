"""The compiled loop that shuffles and deals. Every decision and payout is looked up in an array.

It plays a round at many tables side by side, one step at a time. Which hands draw again is
unpredictable, but as a queue of tables it costs the processor no wrong guess, and the look-ups
for several tables overlap.
"""

import threading
from collections.abc import Callable
from pickle import UnpicklingError
from typing import Any
from zlib import crc32

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, njit, types
from numba.core import cgutils
from numpy.typing import NDArray

from upcard.player.spread import TRUE_COUNTS
from upcard.simulator.layout import (
    BATCHES,
    BOTTOM,
    EVEN,
    GRADES,
    GRAINS,
    LANES,
    NO_CARD,
    TALLY_ROWS,
    TENTHS,
)
from upcard.simulator.wonging import WATCHED

# Numba reads a record's fields as attributes, which NumPy's types cannot describe.
Record = Any
Array = Any
Place = Any

# Places are unsigned throughout: of a signed index, Numba checks whether it counts from the end.
u64: Callable[[Any], Place] = np.uint64
ZERO, ONE, TWO, THREE, FOUR, LAST = map(u64, (0, 1, 2, 3, 4, BOTTOM))
NO_HOLE, NO_COUNT = np.uint8(NO_CARD), np.uint16(TRUE_COUNTS.index(0))
BELOW, GRAINS_A_TENTH = u64(BOTTOM - 1), GRAINS // TENTHS
WATCHING = np.uint16(TALLY_ROWS.index(WATCHED))

# SplitMix64's constants. 55 bits of each word are used, so that times a shoe's size they fit.
GAMMA, MIX_1, MIX_2 = map(u64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))
SHIFT_1, SHIFT_2, SHIFT_3, BITS = map(u64, (30, 27, 31, 55))
SPAN, FRACTION = u64(2**55), u64(2**55 - 1)

# Nothing here allocates or raises, and leaving out the means to do so makes compiling quicker.
_BARE: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
_INNER: dict[str, Any] = _BARE | {"no_cpython_wrapper": True}
_helper: Callable[[Any], Any] = njit(**_INNER)

# Numba's own tools have no annotations.
Decorating = Callable[..., Callable[[Any], Any]]
_typing: Decorating = extending.type_callable
_compiling: Decorating = extending.lower_builtin
_declare: Callable[..., Any] = cgutils.get_or_insert_function

_NARROW, _WIDE = (ir.VectorType(ir.IntType(bits), LANES) for bits in (16, 32))


# Two sums over all ten cards at once. Numba would do them a card at a time, so it is told to make
# each a few of the processor's vector instructions. Uncompiled, they are what they seem.


def dot(one: NDArray[np.int16], other: NDArray[np.int16]) -> int:
    return int(one.astype(np.int32) @ other)


def subtract(one: NDArray[np.int16], other: NDArray[np.int16]) -> None:
    one -= other


@_typing(dot)
def _type_of_dot(context: Any) -> Any:
    return lambda one, other: types.int32


@_typing(subtract)
def _type_of_subtract(context: Any) -> Any:
    return lambda one, other: types.none


def _addresses(context: Any, builder: Any, signature: Any, arrays: Any) -> list[Any]:
    return [
        builder.bitcast(
            context.make_array(kind)(context, builder, array).data, _NARROW.as_pointer()
        )
        for kind, array in zip(signature.args, arrays, strict=True)
    ]


@_compiling(dot, types.Array, types.Array)
def _compile_dot(context: Any, builder: Any, signature: Any, arrays: Any) -> Any:
    one, other = (
        builder.sext(builder.load(address, align=2), _WIDE)
        for address in _addresses(context, builder, signature, arrays)
    )
    add_up = _declare(
        builder.module,
        ir.FunctionType(_WIDE.element, [_WIDE]),
        f"llvm.vector.reduce.add.v{LANES}i32",
    )
    return builder.call(add_up, [builder.mul(one, other)])


@_compiling(subtract, types.Array, types.Array)
def _compile_subtract(context: Any, builder: Any, signature: Any, arrays: Any) -> Any:
    one, other = _addresses(context, builder, signature, arrays)
    difference = builder.sub(builder.load(one, align=2), builder.load(other, align=2))
    builder.store(difference, one, align=2)
    return context.get_dummy_value()


@_helper
def _swap(table: Record, one: Place, other: Place, habits: Array) -> None:
    table.shoe[one], table.shoe[other] = table.shoe[other], table.shoe[one]
    if habits is not None:
        table.suits[one], table.suits[other] = table.suits[other], table.suits[one]


@_helper
def _shuffle(
    table: Record, game: Record, place: Place, end: Place, true_counts: Array, habits: Array
) -> None:
    """Put each card from `place` up to `end` back at random, and count through the new shoe.

    The cards below were never dealt and are still in random order, so this finishes a Fisher-Yates
    shuffle. One random word places four cards; the few words that would bias them are passed over.
    """
    shoe, random = table.shoe, table.random
    while place < end:
        random += GAMMA
        word = (random ^ random >> SHIFT_1) * MIX_1
        word = (word ^ word >> SHIFT_2) * MIX_2
        word = word ^ word >> SHIFT_3
        below = place - LAST
        ways = (below + ONE) * (below + TWO) * (below + THREE) * (below + FOUR)
        rest = word * ways & FRACTION
        if rest < ways and rest < SPAN % ways:
            continue
        for _ in range(4):
            if place < end:
                word = (word & FRACTION) * (place + ONE - LAST)
                pick = LAST + (word >> BITS)
                _swap(table, place, pick, habits)
                place += ONE
    table.random = random
    if true_counts is not None:
        place = u64(game.top)
        table.counts[place] = count = np.int64(game.fresh_count)
        while place > LAST:
            place -= ONE
            count += game.steps[shoe[place]]
            if habits is not None:
                count += habits[0].colours[shoe[place], table.suits[place]]
            table.counts[place] = count


@_helper
def _add_discards(table: Record, game: Record, true_counts: Array, habits: Array) -> None:
    """Slide the shuffled discards under a shoe that ran out, for the round to be dealt again."""
    place, discards = u64(table.top), u64(game.top - table.top)
    counted = np.int64(table.counts[place]) - game.fresh_count
    while place > LAST:
        place -= ONE
        _swap(table, place, place + discards, habits)
    _shuffle(table, game, LAST, LAST + discards, true_counts, habits)
    # The count forgets the discards only when the first of them is drawn.
    place += discards
    while place <= game.top:
        table.counts[place] += counted
        place += ONE
    table.dealt, table.cut, table.redealt = game.top, game.top - 1, 1


@_helper
def _true_count(table: Record, place: Place, hidden: Any, true_counts: Array) -> Any:
    if true_counts is None:  # Settled when compiling, so play without a count pays nothing.
        return NO_COUNT
    return true_counts[np.uint32(table.counts[place] - hidden)]


@_helper
def _luck(table: Record, worths: Array, place: Place) -> Any:
    """What the card at `place` is worth, less the mean over it and all the cards below it."""
    if place < LAST:
        return 0.0
    return worths[table.shoe[place]] - dot(worths, table.left) / np.int32(place - BELOW)


@_helper
def _hands(table: Record, habits: Array) -> Place:
    if habits is None:
        return ONE
    return u64(table.hands)


@_helper
def _sit_down(table: Record, true_counts: Array, habits: Array) -> None:
    """Enter the shoe if it is time to, and take as many seats as the count calls for."""
    count = _true_count(table, u64(table.dealt), np.int32(0), true_counts)
    table.entered |= count >= habits[0].enter
    table.hands = habits[0].hands[count] if table.entered else 1


@_helper
def _two_cards(table: Record, game: Record, first: Place, second: Place, habits: Array) -> Any:
    """The hand that the cards at these places make."""
    shoe = table.shoe
    if habits is not None and game.has_suits:
        table.first_suit, table.suit = table.suits[first], table.suits[second]
        return game.deals[table.first_suit, table.suit, shoe[first], shoe[second]]
    return game.deals[0, 0, shoe[first], shoe[second]]


@_helper
def _deal(table: Record, game: Record, true_counts: Array, habits: Array) -> None:
    """Two cards to each seat and the dealer's, with the luck of the player's and of the peek."""
    others, hands = u64(game.seats) - ONE, _hands(table, habits)
    seats, top, shoe, left = others + hands, table.dealt, table.shoe, table.left
    table.top, table.needs = top, 0
    table.upcard = upcard = shoe[top - seats - ONE]
    table.dealt = dealt = top - TWO * seats - ONE - game.has_hole
    table.hole = hole = shoe[dealt] if game.has_hole else NO_HOLE
    table.column = game.columns[upcard, hole]
    table.column_start = table.column * game.hands
    table.hidden = game.steps[hole]
    if habits is not None:
        table.hidden += habits[0].colours[hole, table.suits[dealt]]
    table.asked = asked = _true_count(table, dealt, table.hidden, true_counts)

    steps = (table.richness - game.poorest) / game.grade_width
    table.grade = grade = np.uint8(min(max(steps, 0.0), GRADES - 1.0))
    place, luck = u64(top), 0.0
    for _ in range(others):
        place -= ONE
        subtract(left, game.one_card[shoe[place]])
    for _ in range(hands):
        place -= ONE
        luck += _luck(table, game.first_worths[grade], place)
        subtract(left, game.one_card[shoe[place]])
    place -= ONE
    for hand in range(hands):
        luck += _luck(table, game.upcard_worths[shoe[place + ONE + hand], grade], place)
    subtract(left, game.one_card[upcard])
    for _ in range(others):
        place -= ONE
        subtract(left, game.one_card[shoe[place]])
    for _ in range(hands):
        place -= ONE
        luck += _luck(table, game.second_worths[shoe[place + seats + ONE], upcard, grade], place)
        subtract(left, game.one_card[shoe[place]])
    if game.has_hole:
        for hand in range(hands):
            deal = _two_cards(table, game, place + hand + seats + ONE, place + hand, habits)
            opening = game.openings[others, asked, upcard, deal]
            luck += _luck(table, game.peek_worths[opening, upcard, grade], dealt)
        subtract(left, game.one_card[hole])
    table.luck = luck


@_helper
def _make_move(
    table: Record, charts: Array, hand: Any, moves: Array, plays: Array, true_counts: Array
) -> Any:
    """Look the hand up in the chart for the count, and say whether a card comes next."""
    chart = charts[_true_count(table, u64(table.dealt), table.hidden, true_counts)]
    table.move = plays[chart + table.column_start + hand]
    move = moves[table.move]
    table.needs |= move.needs
    table.payouts[table.settled] = move.payout
    table.settled += move.payout > 0
    if table.waiting | move.splits:
        if move.splits:
            table.waiting_suits[table.waiting], table.resume = table.suit, move.resume
            table.waiting += 1
        elif not move.draws:  # The hand that was split off last plays next.
            table.waiting -= 1
            table.first_suit, table.move = table.waiting_suits[table.waiting], table.resume
            return ONE
    return u64(move.draws)


def _play(
    tables: Array,
    queue: Array,
    games: Array,
    moves: Array,
    payouts: Array,
    plays: Array,
    true_counts: Array,
    habits: Array,
    sums: Array,
    results: Array,
    closing: bool,
    rounds: int,
) -> None:
    """Play so many rounds, and add the player's to `results` and `sums`, by true count.

    When `closing`, stop at the first shuffle instead, and leave `results` as they are.
    """
    game = games[0]
    others = u64(game.seats) - ONE
    while rounds:
        busy, most_hands = u64(min(rounds, len(tables))), ONE

        for number in range(busy):
            table = tables[number]
            if table.dealt <= table.cut:
                if closing:
                    return
                _shuffle(table, game, u64(table.dealt), u64(game.top), true_counts, habits)
                table.dealt, table.cut = game.top, game.cut
                table.redealt = table.entered = 0
                table.batch = (table.batch + len(tables)) % BATCHES
                for lane in range(LANES):
                    table.left[lane] = game.full_shoe[lane]
                table.richness = dot(game.effects, game.full_shoe) / np.int32(game.top - LAST)
            if habits is not None:
                _sit_down(table, true_counts, habits)
                most_hands = max(most_hands, u64(table.hands))
            _deal(table, game, true_counts, habits)

        for seat in range(others + most_hands):
            # The seat's first move. The player's second hand is played like the first.
            charts, openings = game.charts[min(seat, others)], game.openings[min(seat, others)]
            waiting = ZERO
            for number in range(busy):
                table = tables[number]
                seats = others + _hands(table, habits)
                if habits is not None and seat >= seats:
                    continue
                place = table.top - seat - ONE
                deal = _two_cards(table, game, place, place - seats - ONE, habits)
                hand = openings[table.asked, table.upcard, deal]
                if habits is None or seat <= others:
                    table.settled = 0
                queue[waiting] = number
                waiting += _make_move(table, charts, hand, moves, plays, true_counts)

            # A card and the next move, wherever one is wanted, until nowhere.
            while waiting:
                drawing, waiting = waiting, ZERO
                for position in range(drawing):
                    number = u64(queue[position])
                    table = tables[number]
                    table.dealt = dealt = table.dealt - ONE
                    move, card = moves[table.move], table.shoe[dealt]
                    if seat >= others:
                        table.luck += _luck(table, move.worths[table.column, table.grade], dealt)
                    subtract(table.left, game.one_card[card])
                    if habits is not None and game.has_suits:
                        table.suit = table.suits[dealt]
                        hand = move.after[table.first_suit, table.suit, card]
                    else:
                        hand = move.after[0, 0, card]
                    queue[waiting] = number
                    waiting += _make_move(table, charts, hand, moves, plays, true_counts)

        # The hole card is turned. It could have been any unseen card that the peek left open.
        waiting = ZERO
        for number in range(busy):
            table = tables[number]
            if game.has_hole and table.dealt >= LAST:
                cards = dot(game.holes[table.column], table.left) + 1
                for settled in range(u64(table.settled)):
                    worths = payouts[table.payouts[settled]].hole_worths[table.column, table.grade]
                    worth = worths[table.hole]
                    table.luck += worth - (dot(worths, table.left) + worth) / cards
            table.dealer = game.dealt_hands[table.upcard, table.hole, table.needs]
            queue[waiting] = number
            waiting += game.dealer[table.dealer].draws

        # The dealer draws, wherever a card is wanted, until nowhere.
        while waiting:
            drawing, waiting = waiting, ZERO
            for position in range(drawing):
                number = u64(queue[position])
                table = tables[number]
                table.dealt = dealt = table.dealt - ONE
                for settled in range(u64(table.settled)):
                    worths = payouts[table.payouts[settled]].dealer_worths[
                        table.dealer, table.grade
                    ]
                    table.luck += _luck(table, worths, dealt)
                card = table.shoe[dealt]
                subtract(table.left, game.one_card[card])
                table.dealer = game.dealer[table.dealer].after[card]
                queue[waiting] = number
                waiting += game.dealer[table.dealer].draws

        # Settle.
        for number in range(busy):
            table = tables[number]
            count = _true_count(table, u64(table.top), np.int32(0), true_counts)
            if habits is not None and not table.entered:
                count = WATCHING
            batch = sums[count, table.batch]
            if not table.redealt:
                if table.dealt > LAST:
                    richness = dot(game.effects, table.left) / np.int32(table.dealt - LAST)
                else:
                    richness = game.effects[table.shoe[LAST]]
                batch.won -= table.luck
                batch.drift += (richness - table.richness) * np.int64(table.top - table.cut)
                table.richness = richness
            if table.dealt < LAST:
                if table.top < game.top:
                    _add_discards(table, game, true_counts, habits)
                    continue
                table.dealt, table.settled = LAST, 0  # No discards either: it is void.
            won, ending = 0, game.dealer[table.dealer].ending
            for settled in range(u64(table.settled)):
                won += payouts[table.payouts[settled]].pays[ending]
            results[count, u64(EVEN + won)] += not closing
            batch.rounds += 1
            batch.won += won * GRAINS_A_TENTH
            rounds -= 1
            if habits is not None and table.entered:
                count = _true_count(table, u64(table.dealt), np.int32(0), true_counts)
                if count < habits[0].leave:
                    table.cut = table.dealt


# Numba compiles constants in, but its cache notices only edits to this file. It files the code
# under the function's name, so a change in anything that comes from elsewhere changes the name.
_numbers = [item for item in globals().items() if isinstance(item[1], int | np.integer)]
_play.__qualname__ += f"_{crc32(repr(_numbers).encode()):x}"

_compiled: list[Callable[..., None]] = []
_choosing = threading.Lock()


def compiled(*arguments: object) -> Callable[..., None]:
    """`_play`, ready for these arguments: from Numba's cache, or without it if that is unusable."""
    with _choosing:
        try:
            if not _compiled:
                _compiled.append(njit(nogil=True, cache=True, **_BARE)(_play))
            _compiled[0](*arguments, 0)
        except (RuntimeError, OSError, EOFError, UnpicklingError):
            _compiled[:] = [njit(nogil=True, **_BARE)(_play)]
            _compiled[0](*arguments, 0)
        return _compiled[0]
