"""What each card would be worth at each step of a round, packed for the kernel.

A card's luck is its worth less the mean worth of all the cards that could have come instead. The
worths are an infinite deck's, and need only be close: whatever they are, luck averages zero. They
follow from the kernel's arrays alone, so no rule is written here.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.cards.lists import POINTS
from upcard.cards.suit import Suit
from upcard.game.settle import Need
from upcard.player.spread import TRUE_COUNTS
from upcard.simulator.layout import (
    BOTTOM,
    GRADES,
    GRAINS,
    LANES,
    NO_CARD,
    OPENINGS,
    ROUND_OVER,
    TENTHS,
)

Floats = NDArray[np.float64]

_CARDS = np.arange(len(POINTS))
_MIXED = Suit.HEARTS, Suit.CLUBS  # Luck goes by points alone: what a suit adds is too rare to show.
_ONE_CARD = np.eye(len(POINTS))
_NUDGE = 0.001  # How far a deck is moved toward one card, to see what that card does for a round.
_GRADE_WIDTH = 0.5  # In standard deviations of a shoe's richness at its cut card.


class ValueTables(NamedTuple):
    """In bets. Each array's last axis is for the decks that were asked about."""

    endings: Floats  # By the dealer's hand: the chance of each of its endings.
    hands: Floats  # By a seat's hand and column: what it has yet to win, its hole card unseen.
    unpeeked: Floats  # By a hand just dealt and upcard: the same before the peek.


def values_of(
    game: np.void, moves: NDArray[np.void], pays: Floats, plays: NDArray[np.uint16], chances: Floats
) -> ValueTables:
    """`pays` is by payout and ending, `plays` by column and hand, `chances` by card and deck."""
    endings = _endings(game["dealer"], pays.shape[1], chances)
    # By upcard, hole card and column: how likely it is that the peek leads there.
    holes, hole_chances = (_CARDS, chances) if game["has_hole"] else ([NO_CARD], chances[:1] ** 0)
    leads = game["columns"][:, holes, None] == np.arange(ROUND_OVER + 1)
    dealt = endings[game["dealt_hands"][:, holes, Need.WHOLE_HAND]]
    peeks = np.einsum("uhc,hd->ucd", leads, hole_chances)
    by_column = np.einsum("uhc,hd,uhed->ced", leads, hole_chances, dealt)
    by_column /= np.maximum(peeks.sum(axis=0), 1e-300)[:, None]  # Without a peek, one is unused.

    hands = _hands(moves, plays.T, np.tensordot(pays, by_column, (1, 1))[moves["payout"]], chances)
    openings = hands[:OPENINGS]
    return ValueTables(endings, hands, np.einsum("ucd,ocd->oud", peeks, openings))


def _endings(dealer: NDArray[np.void], how_many: int, chances: Floats) -> Floats:
    stopped = dealer["ending"][:, None] == np.arange(how_many)
    endings: Floats = stopped[..., None] * np.ones(chances.shape[1])
    known = dealer["draws"] == 0
    while not known.all():
        ready = ~known & known[dealer["after"]].all(axis=1)
        endings[ready] = np.einsum("hced,cd->hed", endings[dealer["after"][ready]], chances)
        known |= ready
    return endings


def _hands(
    moves: NDArray[np.void], plays: NDArray[np.uint16], settled: Floats, chances: Floats
) -> Floats:
    """Work back from the moves that end a hand. `settled` is by move and column.

    A split is worth both its hands, each as if the other were not split again.
    """
    after, columns = _after(moves).astype(np.intp), np.arange(plays.shape[1])
    splits, resume = moves["splits"] > 0, moves["resume"]
    by_move, by_hand = settled.copy(), np.zeros((len(plays), *settled.shape[1:]))
    known_moves, known_hands = moves["draws"] == 0, np.zeros(len(plays), np.bool_)
    while not known_hands.all():
        ready = ~known_hands & known_moves[plays].all(axis=1)
        by_hand[ready] = by_move[plays[ready], columns]
        known_hands |= ready
        ready = ~known_moves & known_hands[after].all(axis=1) & (known_moves[resume] | ~splits)
        by_move[ready] += np.einsum("mcud,cd->mud", by_hand[after[ready]], chances)
        by_move[ready & splits] += by_move[resume[ready & splits]]
        known_moves |= ready
    return by_hand


def _after(moves: NDArray[np.void]) -> NDArray[np.uint16]:
    return moves["after"][:, *_MIXED]


def fill_worths(
    game: np.void, moves: NDArray[np.void], payouts: NDArray[np.void], plays: NDArray[np.uint16]
) -> None:
    """In `game`, `moves` and `payouts`, of which all else is filled.

    The values are those of the player's chart at a true count of 0. An index play is one of two
    that are worth nearly the same, so they serve at other counts too.
    """
    player = game["seats"] - 1, TRUE_COUNTS.index(0)
    chart, openings = plays[game["charts"][player]], game["openings"][player]
    openings = openings[:, game["deals"][_MIXED]]
    shoe = game["full_shoe"][:NO_CARD]
    pays = payouts["pays"][:, : game["dealer"]["ending"].max() + 1] / TENTHS
    usual = np.divide(shoe, shoe.sum())[:, None]
    nudged = np.hstack([usual, usual + _NUDGE * (_ONE_CARD - usual)])
    first, _, _ = _deal(values_of(game, moves, pays, chart, nudged), openings, nudged)
    returns = (first * nudged).sum(axis=0)
    game["effects"] = _by_card(_grains((returns[1:] - returns[0]) / _NUDGE))

    decks = _fill_grades(game, usual)
    values = values_of(game, moves, pays, chart, decks)
    dealing = map(_worths, map(_grains, _deal(values, openings, decks)))
    game["first_worths"], game["upcard_worths"], game["second_worths"] = dealing
    hands, columns = _grains(values.hands), game["columns"][:, :NO_CARD]
    game["peek_worths"][: len(hands)] = _worths(hands[:OPENINGS, columns])
    moves["worths"] = _worths(hands[_after(moves)].swapaxes(1, 2))

    game["one_card"] = _by_card(_ONE_CARD)
    game["holes"][:ROUND_OVER] = _by_card(columns != ROUND_OVER)
    against = _grains(np.einsum("pe,hed->phd", pays, values.endings))
    turned = _worths(against[:, game["dealt_hands"][:, :NO_CARD, Need.WHOLE_HAND]])
    payouts["hole_worths"][:, :ROUND_OVER] = turned * game["holes"][:ROUND_OVER, None]
    payouts["dealer_worths"] = _worths(against[:, game["dealer"]["after"]])


def _deal(
    values: ValueTables, openings: NDArray[np.uint8], decks: Floats
) -> tuple[Floats, Floats, Floats]:
    """A round's value after the player's first card, then the upcard, then the player's second."""
    second = values.unpeeked[openings, np.arange(len(POINTS))[:, None, None]].swapaxes(0, 1)
    upcard = np.einsum("fusd,sd->fud", second, decks)
    return np.einsum("fud,ud->fd", upcard, decks), upcard, second


def _fill_grades(game: np.void, usual: Floats) -> Floats:
    """Gives an infinite deck for each grade: the richer, the more it has of the good cards."""
    effects = game["effects"][:NO_CARD, None]
    mean = (usual * effects).sum()
    deviation = max(sqrt((usual * (effects - mean) ** 2).sum()), 1)
    full, at_the_cut = (int(game[place]) - BOTTOM for place in ("top", "cut"))
    width = _GRADE_WIDTH * sqrt(1 / at_the_cut - 1 / full)
    game["grade_width"] = width * deviation
    game["poorest"] = mean - game["grade_width"] * GRADES / 2
    decks = usual * np.exp((effects - mean) / deviation * width * (np.arange(GRADES) - GRADES // 2))
    return np.asarray(decks / decks.sum(axis=0))


def _grains(bets: Floats) -> NDArray[np.int16]:
    return np.rint(bets * GRAINS).astype(np.int16)


def _worths(grains: NDArray[np.int16]) -> NDArray[np.int16]:
    """From values by card and grade."""
    return _by_card(grains.swapaxes(-1, -2))


def _by_card(numbers: NDArray[np.number | np.bool_]) -> NDArray[np.int16]:
    lanes = np.zeros((*numbers.shape[:-1], LANES), np.int16)
    lanes[..., : len(POINTS)] = numbers
    return lanes
