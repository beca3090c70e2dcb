"""Whether a shoe could run out.

The solver takes a dealer's bust to be whatever chance is left over, which is true only if there is
always another card. So a shoe is refused if some order of its cards and some legal play call for a
card that is not there. Any but a very small shoe is cleared at once, by its points.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement, islice

from upcard.cards.card import Points
from upcard.cards.lists import POINTS
from upcard.errors import ShoeError
from upcard.game.actions import Action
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
from upcard.game.legal import allowed_actions, dealer_peeks
from upcard.game.rules import HoleCard, Rules
from upcard.game.settle import Need, dealer_draws, need_of
from upcard.model.hands import ACE, RANKS, Rank
from upcard.solver.shoes import Counts, take_out
from upcard.solver.splits import most_hands
from upcard.solver.tables import state_with, states
from upcard.words import plural

# Points, here and below, are counted with aces low.
_MOST_IN_HAND = 21 + 10
_DEALER_DRAWS_TO = 16


def check_round(rules: Rules, shoe: Counts) -> None:
    """Refuse a shoe that some round could use up."""
    if _points(shoe) > _MOST_IN_HAND * rules.max_hands + _DEALER_DRAWS_TO:
        return
    deals = (
        (*hand, upcard) for hand in combinations_with_replacement(RANKS, 2) for upcard in RANKS
    )
    if sum(shoe) < 3 or any(
        _could_run_out(rules, take_out(shoe, cards), cards[:2], cards[2], 1)
        for cards in deals
        if all(cards.count(rank) <= shoe[rank] for rank in cards)
    ):
        raise _refusal(shoe, "a round")


def check_hand(rules: Rules, left: Counts, hand: Sequence[Rank], upcard: Rank, hands: int) -> None:
    """Refuse a hand that could use up the cards that are left."""
    if _could_run_out(rules, left, hand, upcard, hands):
        raise _refusal(left, "this hand")


def _refusal(shoe: Counts, what: str) -> ShoeError:
    return ShoeError(
        f"A shoe with {plural(sum(shoe), 'card')} left could run out during {what}, "
        "so there are no exact odds."
    )


def _could_run_out(
    rules: Rules, left: Counts, hand: Sequence[Rank], upcard: Rank, hands: int
) -> bool:
    pair = hand[0]
    held = state_with(hand, hands, split_ace=hands > 1 and pair == ACE)
    search = _Search(rules, upcard, pair, hands)
    # The odds show how the dealer ends, even where the hand does not depend on that.
    if search.dealer_holds(left, search.dealer, Need.WHOLE_HAND):
        return True
    if search.holds(left, held, 0, Need.NOTHING):
        return True
    # Resplits take the same cards whenever they come, so let them come first.
    for splits in range(1, most_hands(rules, pair, upcard, hands) if held.pair else 0):
        if left[pair] >= splits - 1:
            search = _Search(rules, upcard, pair, hands + splits)
            rest = take_out(left, [pair] * (splits - 1))
            if search.draws(rest, search.split_hand, splits, Need.NOTHING):
                return True
    return False


class _Search:
    """Each method says whether the cards that are `left` can run out from that point on.

    `waiting` is how many split hands are still to be played, and `need` what the earlier ones need
    of the dealer.
    """

    def __init__(self, rules: Rules, upcard: Rank, first_card: Rank, hands: int) -> None:
        self.rules, self.dealer = rules, state_with([upcard])
        self.split_hand = split_hand(rules, POINTS[first_card], hands, split_off=True)
        self.hole_cards = int(rules.hole_card is not HoleCard.NONE)
        self.draws, self.dealer_holds = cache(self._draws), cache(self._dealer_holds)
        self.brim = _brim(rules, POINTS[upcard], hands, hands > 1 and first_card == ACE)

    def holds(self, left: Counts, held: HandState, waiting: int, need: Need) -> bool:
        for action in allowed_actions(self.rules, held, self.dealer.total):
            if action in TAKES_A_CARD and self.draws(
                left, after(self.rules, held, action), waiting, need
            ):
                return True
        need = max(need, need_of(self.rules, held))
        if waiting:
            return self.draws(left, self.split_hand, waiting - 1, need)
        return self.dealer_holds(left, self.dealer, need)

    def _draws(self, left: Counts, held: HandState, waiting: int, need: Need) -> bool:
        rules = self.rules
        if sum(left) <= self.hole_cards:
            # What is left lies under the upcard. If the peek finds a natural, nobody draws.
            dealt = (with_card(self.dealer, card) for _, card in _each_card(left))
            natural = any(is_natural(rules, dealer) for dealer in dealt)
            return not (natural and dealer_peeks(rules, self.dealer.total))
        return _points(left) <= self._most_points(left, held, waiting, need) and any(
            self.holds(rest, simplified(rules, with_card(held, card)), waiting, need)
            for rest, card in _each_card(left)
        )

    def _most_points(self, left: Counts, held: HandState, waiting: int, need: Need) -> int:
        """At best each hand is filled to the brim, and then takes one of the highest cards."""
        room = self.brim - _low(held) + waiting * (self.brim - _low(self.split_hand))
        cards = (rank + 1 for rank in reversed(RANKS) for _ in range(left[rank]))
        highest = list(islice(cards, waiting + 1))
        all_bust, one_short = sum(highest), sum(highest[:waiting])
        player_asks = all_bust if self.hole_cards else one_short
        bust_double = after(self.rules, held, Action.DOUBLE)._replace(total=BUST)
        may_bust = need or need_of(self.rules, bust_double)
        before_dealer = all_bust if may_bust else min(all_bust, one_short + 21 - self.brim)
        return room + max(player_asks, before_dealer + _DEALER_DRAWS_TO - _low(self.dealer))

    def _dealer_holds(self, left: Counts, dealer: HandState, need: Need) -> bool:
        if not dealer_draws(self.rules, dealer, need):
            return False
        if _low(dealer) + _points(left) > _DEALER_DRAWS_TO:
            return False
        return not any(left) or any(
            self.dealer_holds(rest, with_card(dealer, card), need)
            for rest, card in _each_card(left)
        )


@lru_cache(maxsize=1024)
def _brim(rules: Rules, upcard: Points, hands: int, split_ace: bool) -> int:
    """The most points with which a hand may still take a card."""
    drawing = [
        _low(hand)
        for hand in states(rules, hands, split_ace)
        if set(TAKES_A_CARD) & set(allowed_actions(rules, hand, upcard))
    ]
    return max(drawing, default=1)


def _each_card(left: Counts) -> Iterator[tuple[Counts, Points]]:
    """Each card that can come next, the highest first: what it leaves, and what it is worth."""
    for rank in reversed(RANKS):
        if left[rank]:
            yield (*left[:rank], left[rank] - 1, *left[rank + 1 :]), POINTS[rank]


def _low(hand: HandState) -> int:
    return hand.total - 10 if hand.soft else hand.total


def _points(shoe: Counts) -> int:
    return sum(count * points for points, count in enumerate(shoe, 1))
