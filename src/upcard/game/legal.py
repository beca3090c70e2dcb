"""What the rules let a hand do, and what they offer before it plays.

The `upcard` is the dealer's first card, which lies face up. The second, face down, is the hole
card. Only the upcard's points matter here, with an ace as 11.
"""

from collections.abc import Iterable
from functools import lru_cache

from upcard.cards.card import ACE_POINTS, Points
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.hand_state import HandState, is_charlie, is_natural
from upcard.game.rules import MAX_STAKE, Double, HoleCard, Rules, Surrender


@lru_cache(maxsize=16384)  # Remembers so many answers, only for speed.
def allowed_actions(rules: Rules, hand: HandState, upcard: Points) -> tuple[Action, ...]:
    """What a hand may do. If that is only to stand, it stands without being asked."""
    return allowed_against(rules, hand, [upcard])[0]


def allowed_against(
    rules: Rules, hand: HandState, upcards: Iterable[Points]
) -> list[tuple[Action, ...]]:
    """The same for each of several upcards."""
    actions = [action for action in PLAYING_ACTIONS if not _why_not_for_hand(rules, hand, action)]
    return [
        tuple([action for action in actions if not _why_not_against(rules, hand, upcard, action)])
        for upcard in upcards
    ]


def why_not(rules: Rules, hand: HandState, upcard: Points, action: Action) -> str | None:
    """The reason why a hand may not take this action, or None if it may.

    >>> why_not(Rules(), HandState(total=16, cards=2), 10, Action.SPLIT)
    'only two cards of equal points may be split'
    """
    return _why_not_for_hand(rules, hand, action) or _why_not_against(rules, hand, upcard, action)


def _why_not_for_hand(rules: Rules, hand: HandState, action: Action) -> str | None:
    if action is Action.STAND:
        return None
    if hand.finished or is_natural(rules, hand) or is_charlie(rules, hand):
        return "the hand is finished"
    if hand.total > 21:
        return "the hand is bust"
    if hand.total == 21 and (hand.doubled or not rules.hit_21):
        return "a hand of 21 stands by itself"
    if hand.doubled:
        return _why_not_after_doubling(rules, hand, action)
    if action is Action.HIT:
        return _why_not_hit(rules, hand)
    if action is Action.DOUBLE:
        return _why_not_double(rules, hand)
    if action is Action.SPLIT:
        return _why_not_split(rules, hand)
    if action is Action.SURRENDER:
        return _why_not_surrender(rules, hand)
    return "that is not being offered"


def _why_not_after_doubling(rules: Rules, hand: HandState, action: Action) -> str | None:
    if action is Action.SURRENDER:
        return None if rules.rescue else "this table has no rescue of a doubled hand"
    if action is not Action.DOUBLE:
        return "a doubled hand gets just one card for each double"
    if not rules.redouble:
        return "this table has no redoubling"
    return None if hand.stake < MAX_STAKE else "a hand may double at most three times"


def _why_not_hit(rules: Rules, hand: HandState) -> str | None:
    if hand.split_ace and not rules.hit_split_aces:
        return "split aces get one card each"
    return None


def _why_not_double(rules: Rules, hand: HandState) -> str | None:
    if rules.double is Double.NEVER:
        return "this table has no doubling"
    if hand.cards > 2 and rules.double is not Double.ANY_CARDS:
        return "only a hand of two cards may double"
    if hand.split_ace and not rules.double_split_aces:
        return "split aces never double"
    if hand.hands > 1 and not rules.double_after_split:
        return "this table has no doubling after a split"
    if rules.double in (Double.NINE_TO_ELEVEN, Double.TEN_TO_ELEVEN):
        lowest = 9 if rules.double is Double.NINE_TO_ELEVEN else 10
        if hand.soft or not lowest <= hand.total <= 11:
            return f"this table doubles only on hard {lowest} to 11"
    return None


def _why_not_split(rules: Rules, hand: HandState) -> str | None:
    if rules.max_hands == 1:
        return "this table has no splitting"
    if not hand.pair:
        return "only two cards of equal points may be split"
    if hand.hands >= rules.max_hands:
        return f"a seat may have at most {rules.max_hands} hands"
    if hand.split_ace and not rules.resplit_aces:
        return "this table does not let aces be split again"
    return None


def _why_not_surrender(rules: Rules, hand: HandState) -> str | None:
    if rules.surrender is Surrender.NONE:
        return "this table has no surrender"
    if hand.cards > 2 or hand.hands > 1:
        return "surrender must be the first decision on the first two cards"
    return None


def _why_not_against(rules: Rules, hand: HandState, upcard: Points, action: Action) -> str | None:
    """The reasons that depend on the upcard."""
    if action is not Action.SURRENDER or hand.doubled:
        return None
    if rules.surrender is Surrender.EARLY_BUT_NOT_ACE and upcard == ACE_POINTS:
        return "this table has no surrender against an ace"
    if offers_early_surrender(rules, upcard):
        return "the chance to surrender came before the dealer's peek"
    return None


def could_be_natural(rules: Rules, upcard: Points) -> bool:
    """Whether a dealer who shows this card could have a natural."""
    return upcard >= 10 and rules.natural_pays is not None


def dealer_peeks(rules: Rules, upcard: Points) -> bool:
    """Whether the dealer looks at the hole card for a natural before anyone plays."""
    if not could_be_natural(rules, upcard):
        return False
    if rules.hole_card is HoleCard.PEEK_UNDER_ACE:
        return upcard == ACE_POINTS
    return rules.hole_card is HoleCard.PEEK


def offers_early_surrender(rules: Rules, upcard: Points) -> bool:
    """Whether surrender is a question of its own, asked before the peek."""
    if not dealer_peeks(rules, upcard):
        return False
    if rules.surrender is Surrender.EARLY_BUT_NOT_ACE:
        return upcard != ACE_POINTS
    return rules.surrender is Surrender.EARLY


def may_surrender_early(rules: Rules, hand: HandState, upcard: Points) -> bool:
    just_dealt = hand.cards == 2 and hand.hands == 1
    return just_dealt and offers_early_surrender(rules, upcard) and not is_natural(rules, hand)


def offers_insurance(rules: Rules, upcard: Points) -> bool:
    return rules.insurance and upcard == ACE_POINTS
