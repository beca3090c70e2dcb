"""The records that the kernel reads and writes. They are plain NumPy, and need no Numba.

A card is its position in POINTS, and a true count its position in TRUE_COUNTS. Results are in
tenths of the bet, in which every payout is whole. A card's worth is the value of the round if that
card comes next.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.cards.deck import MAX_DECKS
from upcard.cards.lists import POINTS
from upcard.cards.suit import Suit
from upcard.game.bets import MAX_SEATS
from upcard.game.rules import MAX_HANDS, MAX_STAKE
from upcard.player.spread import MOST_HANDS, TRUE_COUNTS
from upcard.simulator.wonging import WATCHED

NO_CARD = len(POINTS)  # The hole card of a dealer who takes none.
TEN = POINTS.index(10)

BY_SUITS = len(Suit), len(Suit)
"""That of a hand's first card, and that of its newest. Where they do not matter, all are alike."""

ROUND_OVER = len(POINTS)
"""A column after the ten upcards', for when the peek finds a natural: in it every hand stands."""

TENTHS = 10
MOST_BETS = MAX_HANDS * MAX_STAKE + 1  # That a seat can win or lose, with its insurance.
EVEN = MOST_HANDS * MOST_BETS * TENTHS  # A result is tallied as this plus the tenths won.
RESULTS = 2 * EVEN + 1

LANES = 16
BY_CARD = np.dtype(("i2", LANES))
"""A whole number for each card, and zeros to fill one of the processor's vectors."""

GRAINS = 1000  # Worths are whole numbers of grains, with so many to the bet.

GRADES = 7
"""What is left of a shoe is graded from poor to rich, and each grade has worths of its own."""

BOTTOM = 192
"""The place of a shoe's last card. Below lie tens, so that a round may overrun it and still end."""

_PLACES = BOTTOM + 52 * MAX_DECKS + 1
DEALS = 64  # The most hands of two cards that any rules tell apart,
OPENINGS = 4 * DEALS  # and with those insured or surrendered. They are numbered first.
DEALER_HANDS = PAYOUTS = 256
ENDINGS = 16  # Of the dealer's hand.
_MOST_PAYOUTS = MOST_HANDS * (MAX_HANDS + 1) + 1  # Each hand's, insurance, and a spare place.

TABLE = np.dtype(
    [
        ("random", "u8"),  # The state of the table's own generator.
        ("left", BY_CARD),  # The cards below `dealt`.
        ("luck", "f8"),  # The player's in this round so far, in grains.
        ("richness", "f8"),  # The mean of `effects` over the cards left, as the round began.
        ("column_start", "u4"),  # Where the column begins within a chart.
        ("hidden", "i4"),  # The hole card's step, which nobody may count yet.
        ("dealt", "u2"),  # The place of the last card dealt. Cards are dealt downward.
        ("top", "u2"),  # `dealt` as the round began.
        ("cut", "u2"),  # Shuffle once `dealt` is down to this.
        ("move", "u2"),
        ("resume", "u2"),  # The move that gives a waiting hand its second card.
        ("asked", "u2"),  # The true count at which the offers before the peek are answered.
        ("batch", "u2"),  # The one that this shoe's rounds are added to.
        ("grade", "u1"),  # As the round began.
        ("column", "u1"),
        ("dealer", "u1"),
        ("redealt", "u1"),  # Whether the shoe ran out, and the round is being dealt again.
        ("settled", "u1"),  # How many of `payouts` the player has so far.
        ("payouts", "u1", _MOST_PAYOUTS),
        ("upcard", "u1"),
        ("hole", "u1"),
        ("needs", "u1"),  # What the hands so far need of the dealer.
        ("entered", "u1"),  # Whether the player has stopped watching this shoe.
        ("hands", "u1"),  # How many seats the player takes in this round.
        ("waiting", "u1"),  # How many split hands have yet to get their second card.
        ("waiting_suits", "u1", MAX_HANDS),
        ("first_suit", "u1"),  # Of the hand in play,
        ("suit", "u1"),  # and of its newest card.
        ("shoe", "u1", _PLACES),
        ("counts", "u4", _PLACES),  # With the cards down to here shown: where in `true_counts`.
        ("suits", "u1", _PLACES),  # Shuffled with the shoe only where there are HABITS.
    ],
    align=True,
)
"""One table: its shoe and the round in progress."""

MOVE = np.dtype(
    [
        ("draws", "u1"),  # Whether a card comes next. If not, the hand is over.
        ("needs", "u1"),
        ("payout", "u1"),  # What the move settles. Payout 0 pays nothing.
        ("splits", "u1"),  # Whether it leaves one more hand waiting,
        ("resume", "u2"),  # and the move with which any waiting hand now begins.
        ("after", "u2", (*BY_SUITS, len(POINTS))),  # The hand that each card would make.
        ("worths", BY_CARD, (ROUND_OVER + 1, GRADES)),  # Of the next card, by column.
    ],
    align=True,
)
"""What follows from a seat's decision, up to its next card."""

DEALER = np.dtype(
    [
        ("after", "u1", len(POINTS)),  # A dealer who has stopped stays as is.
        ("draws", "u1"),
        ("ending", "u2"),  # Once stopped: its place among the model's endings.
    ],
    align=True,
)
"""One of the dealer's hands."""

PAYOUT = np.dtype(
    [
        ("pays", "i2", ENDINGS),  # In tenths, by the dealer's ending.
        ("hole_worths", BY_CARD, (ROUND_OVER + 1, GRADES)),  # By column.
        ("dealer_worths", BY_CARD, (DEALER_HANDS, GRADES)),  # Of the next card, by hand.
    ]
)
"""What a finished hand or insurance wins, and what the dealer's cards are worth to it."""

GAME = np.dtype(
    [
        ("top", "u2"),  # `dealt` for a fresh shoe.
        ("cut", "u2"),
        ("seats", "u1"),  # With one for the player.
        ("has_hole", "u1"),
        ("has_suits", "u1"),  # Whether they can change what a hand wins.
        ("fresh_count", "u4"),  # A fresh shoe's position in `true_counts`,
        ("steps", "i4", NO_CARD + 1),  # and how each card moves it.
        ("hands", "u4"),  # How many a column has.
        ("columns", "u1", (len(POINTS), NO_CARD + 1)),  # By upcard and hole card.
        ("dealt_hands", "u1", (len(POINTS), NO_CARD + 1, 4)),  # The dealer's: by those and needs.
        ("dealer", DEALER, DEALER_HANDS),
        ("charts", "u4", (MAX_SEATS, len(TRUE_COUNTS))),  # Where in `plays` each begins.
        ("deals", "u1", (*BY_SUITS, len(POINTS), len(POINTS))),  # The hand that two cards make.
        # What it is once the offers are answered: by seat, true count and upcard.
        ("openings", "u1", (MAX_SEATS, len(TRUE_COUNTS), len(POINTS), DEALS)),
        ("full_shoe", BY_CARD),
        ("one_card", BY_CARD, len(POINTS)),
        ("holes", BY_CARD, ROUND_OVER + 1),  # By column: 1 for each card that the hole may hold.
        ("first_worths", BY_CARD, GRADES),  # Of the player's first card,
        ("upcard_worths", BY_CARD, (len(POINTS), GRADES)),  # of the upcard after that,
        ("second_worths", BY_CARD, (len(POINTS), len(POINTS), GRADES)),  # and of the next.
        ("peek_worths", BY_CARD, (OPENINGS, len(POINTS), GRADES)),  # By hand and upcard.
        ("effects", BY_CARD),  # How good it is for a round that a card is still in the shoe.
        ("poorest", "f8"),  # The richness at which the lowest grade begins,
        ("grade_width", "f8"),  # and that which each one spans.
    ],
    align=True,
)
"""All that has the same size under any rules."""

HABITS = np.dtype(
    [
        ("enter", "u2"),
        ("leave", "u2"),
        ("hands", "u1", len(TRUE_COUNTS)),
        ("suits", "u1", _PLACES),  # As in TABLE, for the unshuffled shoe.
        ("colours", "i1", (NO_CARD + 1, len(Suit))),  # What a card's suit adds to its step.
    ],
    align=True,
)
"""What few players do, and the cards' suits. Without it, the kernel has no such steps."""

TALLY_ROWS = range(TRUE_COUNTS.start, WATCHED + 1)
BATCHES = 512
SUMS = np.dtype([("rounds", "f8"), ("won", "f8"), ("drift", "f8")])
"""Of one batch of shoes at one true count. `won` is in grains, with the luck taken out."""


class Arrays(NamedTuple):
    """A game, as the kernel takes it."""

    cards: NDArray[np.uint8]  # The unshuffled shoe.
    game: NDArray[np.void]  # One GAME.
    moves: NDArray[np.void]
    payouts: NDArray[np.void]
    plays: NDArray[np.uint16]  # The move to make: by chart, column and hand, flattened.
    true_counts: NDArray[np.uint16] | None  # By unseen cards and running count, flattened.
    habits: NDArray[np.void] | None  # One HABITS.
