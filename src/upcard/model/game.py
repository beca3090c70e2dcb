"""One table's rules, compiled by asking the engine's own functions about every hand.

Nothing here or in the solver reads a field of `Rules` to learn how the game goes. Where the tables
rest on something that a new rule could break, they `require` it.
"""

from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache, reduce

import numpy as np

from upcard.cards.card import Points
from upcard.cards.lists import POINTS
from upcard.cards.suit import Suit
from upcard.game import hand_state, legal, settle
from upcard.game.actions import Action
from upcard.game.hand_state import HandState
from upcard.game.rules import HoleCard, Rules, without_cut_card
from upcard.game.settle import Bets, Need
from upcard.model.dealer import Dealer, pays_against, require
from upcard.model.hands import RANKS, Bools, Floats, Rank, rank_of
from upcard.model.states import Drawn, States, Tree


def model_of(rules: Rules) -> "Model":
    """Shared between callers and threads, so only to be read."""
    return _compiled(without_cut_card(rules))


@lru_cache(maxsize=32)
def _compiled(rules: Rules) -> "Model":
    return Model(rules)


class Model:
    """Its methods answer for one simplified hand. Its trees hold every hand, as arrays."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.shoe, self.max_hands = rules, rules.shoe_counts, rules.max_hands
        self.has_hole_card = rules.hole_card is not HoleCard.NONE
        self.drawn, self.pays = cache(self._drawn), cache(self._pays)
        self.choices = cache(self._choices)
        self.states, self.most_hands = cache(self._states), cache(self._most_hands)

        def by_upcard(asked: Callable[[Rules, Points], bool]) -> Bools:
            return np.array([asked(rules, upcard) for upcard in POINTS])

        self.peeks = by_upcard(legal.dealer_peeks)
        self.early = by_upcard(legal.offers_early_surrender)
        self.insures = by_upcard(legal.offers_insurance)
        self.dealer = Dealer(rules, self.states(1).ended)
        self.endings, self.ending_of = self.dealer.endings, self.dealer.ending_of
        self.could_be_natural: Bools = self.dealer.could_be_natural

    def dealt(self, hand: HandState, points: Points, suit: Suit | None = None) -> HandState:
        """The hand after a card whose suit is known."""
        return self.known_as(hand_state.with_card(hand, points, suit))

    def holding(self, ranks: Iterable[Rank]) -> HandState:
        """An unsplit hand of these cards, whatever their suits."""
        return reduce(self.dealt, (POINTS[rank] for rank in ranks), HandState())

    def known_as(self, hand: HandState) -> HandState:
        """The state that stands for a real hand's. Hearts stand for any one suit but spades."""
        hand = hand_state.simplified(self.rules, hand)
        return hand if hand.suit in (None, Suit.SPADES) else hand._replace(suit=Suit.HEARTS)

    def _drawn(self, hand: HandState) -> list[Drawn]:
        """By rank."""
        return [hand_state.ways_to_draw(self.rules, hand, points) for points in POINTS]

    def allowed(self, hand: HandState, upcard: Points) -> tuple[Action, ...]:
        """A hand that may only stand is not asked."""
        return (Action.STAND,) if hand.finished else legal.allowed_actions(self.rules, hand, upcard)

    def _choices(self, hand: HandState) -> list[tuple[Action, ...]]:
        """The same by upcard. A hand has none before its second card."""
        if hand.finished or hand.cards < 2:
            return [(Action.STAND,) if hand.finished else ()] * len(POINTS)
        return legal.allowed_against(self.rules, hand, POINTS)

    def may_surrender_early(self, hand: HandState, upcard: Points) -> bool:
        return legal.may_surrender_early(self.rules, hand, upcard)

    def after(self, hand: HandState, action: Action) -> HandState:
        return hand_state.after(self.rules, hand, action)

    def cost(self, hand: HandState, action: Action) -> int:
        """The player's own bets that an action puts out."""
        return hand_state.extra_bets(self.rules, hand, action)

    def split_off(self, pair: HandState) -> HandState:
        """The new hand of a split. `after` has the one that stays in play."""
        card = hand_state.split_hand(self.rules, pair.pair_card, pair.hands + 1, True, pair.suit)
        return self.known_as(card)

    def _most_hands(self, pair: HandState, upcard: Points) -> int:
        """Into how many hands a pair can be split."""
        hands = 1
        while Action.SPLIT in self.allowed(pair, upcard):
            pair, hands = self.dealt(self.after(pair, Action.SPLIT), pair.pair_card), hands + 1
        return hands

    def need(self, hand: HandState) -> Need:
        return settle.need_of(self.rules, hand)

    def dealer_with(self, dealer: HandState, points: Points) -> HandState:
        return hand_state.with_card(dealer, points)

    def dealer_draws(self, dealer: HandState, need: Need) -> bool:
        return settle.dealer_draws(self.rules, dealer, need)

    def _pays(self, hand: HandState) -> tuple[Bets, ...]:
        """What a finished hand wins against each of the `endings`."""
        return pays_against(self.rules, hand, self.endings)

    @cached_property
    def insurance_pays(self) -> tuple[Bets, ...]:
        return tuple(settle.insurance_winnings(self.rules, dealer) for dealer in self.endings)

    def _states(self, hands: int) -> States:
        """At a seat with so many hands. From two on, a state has the same number in each."""
        if hands == 1:
            return States(self, [HandState()])
        pairs = (self.states(1).listed[pair] for pair in self.states(1).pairs)
        cards = (card._replace(hands=hands) for pair in pairs for card in self.split_cards(pair))
        return States(self, list(dict.fromkeys(cards)))

    def split_cards(self, pair: HandState) -> tuple[HandState, HandState]:
        """The two one-card hands that a split makes."""
        return self.known_as(self.after(pair, Action.SPLIT)), self.split_off(pair)

    @cached_property
    def unsplit(self) -> Tree:
        """Every hand from the deal on, as far as a split."""
        return Tree(self.states(1))

    @cached_property
    def split(self) -> Tree:
        """Every hand that comes of a split. One tree serves however many hands the seat has."""
        two = self.states(2)
        for hands in range(3, self.max_hands + 1):
            require(
                two.plays_like(self.states(hands)),
                "a split hand to play alike however many hands the seat has",
            )
        self.dealer.check_alike(two.ended)
        require(
            not (two.minded & ~self.states(1).minded).any(),
            "a split hand to mind no more of the dealer's totals than an unsplit one",
        )
        for pair in (two.listed[pair] for pair in two.pairs):
            kept, new = self.split_cards(pair._replace(suit=None))
            again, _ = self.split_cards(self.dealt(kept._replace(hands=2), pair.pair_card))
            first = self.holding([rank_of(pair.pair_card)] * 2)
            require(
                again == kept and new._replace(hands=2) == self.split_off(first),
                "a resplit to make the same hands as the first split",
            )
        return Tree(two)

    def tree(self, hands: int) -> Tree:
        return self.unsplit if hands == 1 else self.split

    @cached_property
    def deals(self) -> Floats:
        """For each of the unsplit tree's `two_cards`: its orders, times the chance of its suits."""
        tree, orders = self.unsplit, np.zeros(len(self.unsplit))
        for rank in RANKS:
            for first, chance in self.drawn(HandState())[rank]:
                for second in RANKS:
                    for hand, share in self.drawn(first)[second]:
                        orders[tree.node_of([rank, second], hand)] += chance * share
        dealt: Floats = orders[tree.two_cards]
        return dealt
