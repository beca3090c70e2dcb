"""Who wins a hand, what it pays, and how far the dealer must draw to find out."""

from enum import Enum, IntEnum, auto
from fractions import Fraction
from functools import lru_cache

from upcard.cards.hand import dealer_sticks
from upcard.cards.suit import Suit
from upcard.game.hand_state import BUST, HandState, is_charlie, is_natural
from upcard.game.legal import could_be_natural
from upcard.game.rules import Rules, Surrender

Bets = int | Fraction
"""An amount, counted in the seat's first bet: 2 is twice that bet."""

INSURANCE_COSTS: Bets = Fraction(1, 2)
INSURANCE_PAYS = 2  # to 1
SURRENDER_COSTS: Bets = Fraction(1, 2)

DEALER_TOTALS = range(17, 22)


class Outcome(Enum):
    """Why a hand won, drew or lost."""

    NATURAL = auto()  # `auto` numbers them, since only the names matter.
    DEALER_BUST = auto()
    HIGHER = auto()
    CHARLIE = auto()
    TWENTY_ONE = auto()  # Where any 21 wins at once.
    BONUS = auto()  # The same, and for more than even money.
    EQUAL = auto()
    BOTH_NATURALS = auto()
    BOTH_BUST = auto()
    DEALER_22 = auto()  # Where that one bust pushes.
    RETURNED = auto()  # A split hand's bet, where a dealer's natural takes only the original.
    SURRENDERED = auto()
    RESCUED = auto()  # Surrendered after a double.
    BUST = auto()
    LOWER = auto()
    TIE_LOST = auto()
    DEALER_NATURAL = auto()


WINS = (
    Outcome.NATURAL,
    Outcome.DEALER_BUST,
    Outcome.HIGHER,
    Outcome.CHARLIE,
    Outcome.TWENTY_ONE,
    Outcome.BONUS,
)
DRAWS = (
    Outcome.EQUAL,
    Outcome.BOTH_NATURALS,
    Outcome.BOTH_BUST,
    Outcome.DEALER_22,
    Outcome.RETURNED,
)


def outcome_of(rules: Rules, hand: HandState, dealer: HandState) -> Outcome:
    """Compare a finished hand with the dealer's. The first case that fits decides.

    >>> outcome_of(Rules(), HandState(total=20, cards=2), HandState(total=18, cards=3)).name
    'HIGHER'
    """
    dealer_natural = is_natural(rules, dealer)
    if hand.surrendered and not hand.doubled:
        too_late = dealer_natural and rules.surrender is Surrender.LATE
        return Outcome.DEALER_NATURAL if too_late else Outcome.SURRENDERED
    if is_natural(rules, hand):
        pushes = dealer_natural and not rules.twenty_one_wins
        return Outcome.BOTH_NATURALS if pushes else Outcome.NATURAL
    if hand.total == 21 and rules.twenty_one_wins:
        return Outcome.BONUS if bonus_of(rules, hand) else Outcome.TWENTY_ONE
    if dealer_natural and rules.original_bets_only:
        return Outcome.RETURNED if hand.split_off else Outcome.DEALER_NATURAL
    if hand.surrendered:
        return Outcome.RESCUED
    if hand.total > 21:
        return Outcome.BOTH_BUST if dealer.total > 21 and rules.both_bust_push else Outcome.BUST
    if dealer_natural:
        return Outcome.DEALER_NATURAL
    if is_charlie(rules, hand):
        return Outcome.CHARLIE
    if dealer.total == 22 and rules.push_22:
        return Outcome.DEALER_22
    if dealer.total > 21:
        return Outcome.DEALER_BUST
    if hand.total == dealer.total:
        return Outcome.TIE_LOST if rules.ties_lose else Outcome.EQUAL
    return Outcome.HIGHER if hand.total > dealer.total else Outcome.LOWER


def winnings(rules: Rules, hand: HandState, outcome: Outcome) -> Bets:
    """What a hand wins. A loss is negative.

    >>> winnings(Rules(), HandState(total=18, cards=3, stake=2), Outcome.LOWER)
    -2
    """
    if outcome is Outcome.NATURAL and rules.natural_pays:
        return rules.natural_pays
    if outcome is Outcome.BONUS and (bonus := bonus_of(rules, hand)):
        return bonus
    if outcome in (Outcome.SURRENDERED, Outcome.RESCUED):
        return -SURRENDER_COSTS * hand.stake
    if outcome is Outcome.DEALER_NATURAL and rules.original_bets_only:
        return -1  # The original bet, even if the hand doubled.
    if outcome in DRAWS:
        return 0
    return hand.stake if outcome in WINS else -hand.paid


@lru_cache(maxsize=16384)
def result_of(rules: Rules, hand: HandState, dealer: HandState) -> tuple[Outcome, Bets]:
    """How a finished hand fares against the dealer's, and what it wins."""
    outcome = outcome_of(rules, hand, dealer)
    return outcome, winnings(rules, hand, outcome)


def bonus_of(rules: Rules, hand: HandState) -> Fraction | None:
    """What a rare 21 wins in place of even money, or None if this hand has no bonus."""
    if not rules.bonuses or hand.total != 21 or hand.doubled:
        return None
    if hand.cards >= 7 or (hand.run and hand.suit is Suit.SPADES):
        return Fraction(3)
    if hand.cards == 6 or (hand.run and hand.suit is not None):
        return Fraction(2)
    return Fraction(3, 2) if hand.cards == 5 or hand.run else None


def insurance_winnings(rules: Rules, dealer: HandState) -> Bets:
    """Insurance is a bet on the side that the dealer has a natural."""
    return INSURANCE_COSTS * INSURANCE_PAYS if is_natural(rules, dealer) else -INSURANCE_COSTS


@lru_cache(maxsize=256)
def dealer_endings(rules: Rules) -> tuple[HandState, ...]:
    """Each end of the dealer's hand that these rules tell apart. A natural is the last."""
    busts = (22, 23) if rules.push_22 else (BUST,)  # The last stands for any higher total too.
    totals = [HandState(total, cards=3) for total in (*DEALER_TOTALS, *busts)]
    return (*totals, HandState(21, cards=2))


def ending_of(rules: Rules, dealer: HandState) -> int:
    """The place of a dealer's hand among `dealer_endings`. Short of 17 no total matters."""
    endings = dealer_endings(rules)
    if is_natural(rules, dealer):
        return len(endings) - 1
    return min(max(dealer.total - DEALER_TOTALS[0], 0), len(endings) - 2)


@lru_cache(maxsize=4096)
def winnings_by_ending(rules: Rules, hand: HandState) -> tuple[Bets, ...]:
    """What a finished hand would win against each of `dealer_endings`."""
    endings = dealer_endings(rules)
    return tuple(winnings(rules, hand, outcome_of(rules, hand, end)) for end in endings)


class Need(IntEnum):
    """How much of the dealer's hand must be seen to settle a bet. A larger need covers a lesser."""

    NOTHING = 0
    SECOND_CARD = 1  # Only whether it is a natural.
    WHOLE_HAND = 3  # The second card (1) and all the later ones (2).


@lru_cache(maxsize=4096)
def need_of(rules: Rules, hand: HandState) -> Need:
    """The dealer draws only as far as it can change what a hand wins."""
    amounts = winnings_by_ending(rules, hand)
    if len(set(amounts)) == 1:  # The same whatever the dealer has.
        return Need.NOTHING
    if len(set(amounts[:-1])) == 1:  # The same but for the last ending, a natural.
        return Need.SECOND_CARD
    return Need.WHOLE_HAND


def dealer_draws(rules: Rules, dealer: HandState, need: Need) -> bool:
    """Whether the dealer takes another card."""
    if need is Need.WHOLE_HAND:
        return not dealer_sticks(dealer.total, dealer.soft, rules.hits_soft_17)
    return need is Need.SECOND_CARD and dealer.cards == 1 and could_be_natural(rules, dealer.total)
