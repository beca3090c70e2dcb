"""Whether a shoe could run out.

The solver takes a dealer's bust to be whatever chance is left over, which is true only if there is
always another card. So a shoe is refused if some order of its cards and some legal play call for a
card that is not there. Any but a very small shoe is cleared at once, by its points.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement, islice

from upcard.cards.card import Points
from upcard.cards.lists import POINTS
from upcard.errors import ShoeError
from upcard.game.actions import Action
from upcard.game.hand_state import BUST, TAKES_A_CARD, HandState
from upcard.game.settle import Need
from upcard.model.game import Model
from upcard.model.hands import RANKS, Rank
from upcard.solver.shoes import Counts, take_out
from upcard.words import plural

# Points, here and below, are counted with aces low.
_MOST_IN_HAND = 21 + 10
_DEALER_DRAWS_TO = 16


def check_round(model: Model, shoe: Counts) -> None:
    """Refuse a shoe that some round could use up."""
    if _points(shoe) > _MOST_IN_HAND * model.max_hands + _DEALER_DRAWS_TO:
        return
    deals = (
        (*hand, upcard) for hand in combinations_with_replacement(RANKS, 2) for upcard in RANKS
    )
    if sum(shoe) < 3 or any(
        _could_run_out(model, take_out(shoe, cards), model.holding(cards[:2]), cards[0], cards[2])
        for cards in deals
        if all(cards.count(rank) <= shoe[rank] for rank in cards)
    ):
        raise _refusal(shoe, "a round")


def check_hand(model: Model, left: Counts, held: HandState, first: Rank, upcard: Rank) -> None:
    """Refuse a hand that could use up the cards that are left. `first` is its first card."""
    if _could_run_out(model, left, held, first, upcard):
        raise _refusal(left, "this hand")


def _refusal(shoe: Counts, what: str) -> ShoeError:
    return ShoeError(
        f"A shoe with {plural(sum(shoe), 'card')} left could run out during {what}, "
        "so there are no exact odds."
    )


def _could_run_out(model: Model, left: Counts, held: HandState, pair: Rank, upcard: Rank) -> bool:
    search = _Search(model, upcard, held)
    # The odds show how the dealer ends, even where the hand does not depend on that.
    if search.dealer_holds(left, search.dealer, Need.WHOLE_HAND):
        return True
    if search.holds(left, held, 0, Need.NOTHING):
        return True
    # Resplits take the same cards whenever they come, so let them come first.
    for splits in range(1, model.most_hands(held, POINTS[upcard])):
        kept, new = model.split_cards(held)
        if left[pair] >= splits - 1:
            rest = take_out(left, [pair] * (splits - 1))
            if _Search(model, upcard, new).draws(rest, kept, splits, Need.NOTHING):
                return True
        held = model.dealt(kept, POINTS[pair])
    return False


class _Search:
    """Each method says whether the cards that are `left` can run out from that point on.

    `waiting` is how many split hands are still to be played, and `need` what the earlier ones need
    of the dealer.
    """

    def __init__(self, model: Model, upcard: Rank, split_hand: HandState) -> None:
        """`split_hand` is like each hand that waits, or where none does, the one in play."""
        self.model, self.upcard, self.split_hand = model, upcard, split_hand
        self.dealer = model.dealer_with(HandState(), POINTS[upcard])
        self.hole_cards = int(model.has_hole_card)
        self.draws, self.dealer_holds = cache(self._draws), cache(self._dealer_holds)
        self.brim = _brim(model, upcard, split_hand.hands, split_hand.split_ace)

    def holds(self, left: Counts, held: HandState, waiting: int, need: Need) -> bool:
        model = self.model
        for action in model.allowed(held, self.dealer.total):
            if action in TAKES_A_CARD and self.draws(
                left, model.after(held, action), waiting, need
            ):
                return True
        need = max(need, model.need(held))
        if waiting:
            return self.draws(left, self.split_hand, waiting - 1, need)
        return self.dealer_holds(left, self.dealer, need)

    def _draws(self, left: Counts, held: HandState, waiting: int, need: Need) -> bool:
        model = self.model
        if sum(left) <= self.hole_cards:
            # What is left lies under the upcard. If the peek finds a natural, nobody draws.
            return not (model.peeks[self.upcard] and left[model.dealer.hole_cards[self.upcard]])
        return _points(left) <= self._most_points(left, held, waiting, need) and any(
            self.holds(rest, model.dealt(held, card), waiting, need)
            for rest, card in _each_card(left)
        )

    def _most_points(self, left: Counts, held: HandState, waiting: int, need: Need) -> int:
        """At best each hand is filled to the brim, and then takes one of the highest cards."""
        room = self.brim - _low(held) + waiting * (self.brim - _low(self.split_hand))
        cards = (rank + 1 for rank in reversed(RANKS) for _ in range(left[rank]))
        highest = list(islice(cards, waiting + 1))
        all_bust, one_short = sum(highest), sum(highest[:waiting])
        player_asks = all_bust if self.hole_cards else one_short
        bust_double = self.model.after(held, Action.DOUBLE)._replace(total=BUST)
        may_bust = need or self.model.need(bust_double)
        before_dealer = all_bust if may_bust else min(all_bust, one_short + 21 - self.brim)
        return room + max(player_asks, before_dealer + _DEALER_DRAWS_TO - _low(self.dealer))

    def _dealer_holds(self, left: Counts, dealer: HandState, need: Need) -> bool:
        if not self.model.dealer_draws(dealer, need):
            return False
        if _low(dealer) + _points(left) > _DEALER_DRAWS_TO:
            return False
        return not any(left) or any(
            self.dealer_holds(rest, self.model.dealer_with(dealer, card), need)
            for rest, card in _each_card(left)
        )


@lru_cache(maxsize=1024)
def _brim(model: Model, upcard: Rank, hands: int, split_ace: bool) -> int:
    """The most points with which a hand may still take a card."""
    states = model.states(hands)
    drawing = [
        _low(hand)
        for hand, choices in zip(states.listed, states.choices, strict=True)
        if hand.split_ace == split_ace and set(TAKES_A_CARD) & set(choices[upcard])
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
