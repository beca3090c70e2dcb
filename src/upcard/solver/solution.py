"""What standing, hitting, doubling and surrendering are worth, for every hand against one shoe.

Values are kept *weighted*: multiplied by the chance that the hand's cards, in one order, and the
upcard are dealt. A draw is then a plain sum over the next card, a hand that the shoe cannot deal is
worth zero, and nothing is divided until a figure is shown. Where the dealer peeks, the rounds that
the peek ends are left out of both the value and its chance.
"""

from collections.abc import Sequence

import numpy as np

from upcard.cards.lists import POINTS
from upcard.game.actions import PLAYING_ACTIONS
from upcard.game.legal import could_be_natural, dealer_peeks, offers_early_surrender
from upcard.game.rules import Rules
from upcard.game.settle import INSURANCE_COSTS, INSURANCE_PAYS
from upcard.model.hands import (
    ACE,
    DEALS,
    HANDS,
    LEVELS,
    NO_HAND,
    RANKS,
    SIZE,
    TEN,
    TWO_CARDS,
    WITH_CARD,
    Bools,
    Floats,
    Ints,
    Rank,
    containing,
)
from upcard.solver.draws import Draws
from upcard.solver.tables import (
    DEALER_BUST,
    DEALER_NATURAL,
    DOUBLE,
    HIT,
    STAND,
    SURRENDER,
    dealer_hands,
    kinds,
    legal,
    naturals,
    payoffs,
)

TIE = 1e-12
"""Values closer than this differ only by rounding. Standing wins a tie, then hitting."""


class Solution:
    """Arrays by hand and column, a column for each of `upcards`.

    With `start`, only that hand and those that it can grow into are solved.
    """

    def __init__(
        self, rules: Rules, shoe: Sequence[float], upcards: Sequence[Rank] = RANKS, start: int = 0
    ) -> None:
        self.rules, self.draws, self.upcards = rules, Draws(shoe), np.array(upcards)
        self.kind, self.pays = kinds(rules).of_hand, payoffs(rules)
        self.dealer = dealer_hands(rules, tuple(upcards))
        points = [POINTS[upcard] for upcard in upcards]
        self.could_be_natural = np.array([could_be_natural(rules, up) for up in points])
        self.peeks = np.array([dealer_peeks(rules, up) for up in points])
        self.early = np.array([offers_early_surrender(rules, up) for up in points])
        self.hole_cards = np.where(self.upcards == ACE, TEN, ACE)  # Those that make a natural.

        hands, draws = np.arange(HANDS)[:, None], self.draws
        ways = draws.ways[hands] * draws.left(hands, self.upcards)
        self.dealt = ways * draws.per_way[SIZE[hands] + 1]
        """The chance of the hand and the upcard."""
        ways *= draws.left(hands, self.hole_cards) * self.could_be_natural
        self.natural = ways * draws.per_way[SIZE[hands] + 2]
        """The chance of those and a dealer's natural."""
        self.peeked = self.natural * self.peeks
        self.played = self.dealt - self.peeked
        """The chance that the hand gets to be played: what its values are weighted by."""
        self.lost_to_peek = self.pays.standing[DEALER_NATURAL, :, None] * self.peeked
        """The value of the rounds that the peek ends, which cost the first bet only."""
        self.insurance = float(INSURANCE_COSTS) * ((INSURANCE_PAYS + 1) * self.natural - self.dealt)
        """What insuring would add, weighted by `dealt`."""

        solved = containing(start)
        self.stand = self._settled(solved, self.pays.standing)
        self.bust = self._settled(solved, self.pays.bust[:, None].repeat(HANDS, axis=1))
        """What the hand would be worth if it were bust: not -1 where both busting is a draw."""
        may_double = self.legal()[DOUBLE].any(axis=1)[self.kind[solved]]
        self._double_later = solved[may_double & (SIZE[solved] > 2)]
        self._hit_by_seat: dict[tuple[int, bool], Floats] = {}

        self.values = np.zeros((len(PLAYING_ACTIONS), HANDS, len(upcards)))
        """By action first. Splits are left at zero: they have a module of their own."""
        self.values[STAND] = self.stand
        for doubling in (TWO_CARDS, self._double_later):
            self.values[DOUBLE, doubling] = self._double(doubling)
        self.values[HIT] = self.hit(self.legal())
        self.values[SURRENDER, TWO_CARDS] = self._surrender()

    def legal(self, hands: int = 1, split_ace: bool = False) -> Bools:
        """By action, kind of hand and column."""
        return np.stack(
            [legal(self.rules, int(up), hands, split_ace).T for up in self.upcards], axis=-1
        )

    def hit(self, allowed: Bools, plays: Ints | None = None) -> Floats:
        """The value of one card and then the best play that is `allowed`, or else these `plays`.

        A hand is worth a bust plus its gain over one. A draw is then worth a bust plus the gains of
        the hands that it can lead to, and bust hands need no place in the arrays.
        """
        gain, drawn_gain = self.stand - self.bust, np.zeros_like(self.stand)
        later = self._double_later
        doubling = self.values[DOUBLE, later] - self.bust[later]
        wanted = doubling > gain[later] if plays is None else plays[later] == DOUBLE
        gain[later] = np.where(wanted & allowed[DOUBLE, self.kind[later]], doubling, gain[later])

        may_hit = allowed[HIT].take(self.kind, axis=0)
        for level, drawn in reversed(LEVELS):
            drawing = drawn_gain[level] = gain.take(drawn.T, axis=0).sum(axis=0)
            wanted = drawing > gain[level] if plays is None else plays[level] == HIT
            np.copyto(gain[level], drawing, where=wanted & may_hit[level])
        return self.bust + drawn_gain

    def hit_at(self, hands: int, split_ace: bool) -> Floats:
        """A hit's value at a seat with so many hands, which may have fewer doubles to come."""
        if hands == 1 or not len(self._double_later):
            unsplit: Floats = self.values[HIT]
            return unsplit
        if (hands, split_ace) not in self._hit_by_seat:
            self._hit_by_seat[hands, split_ace] = self.hit(self.legal(hands, split_ace))
        return self._hit_by_seat[hands, split_ace]

    def values_at(self, hand: int, column: int, hands: int, split_ace: bool) -> list[float]:
        """Each action's value for one hand."""
        values: list[float] = self.values[:, hand, column].tolist()
        values[HIT] = self.hit_at(hands, split_ace).item(hand, column)
        return values

    def best_plays(self, hands: int, split_ace: bool) -> Ints:
        """By hand and column: the best of standing, hitting and doubling, as far as allowed."""
        plays, best = np.full(self.stand.shape, STAND), self.stand
        allowed = self.legal(hands, split_ace)
        for action, values in ((HIT, self.hit_at(hands, split_ace)), (DOUBLE, self.values[DOUBLE])):
            better = values > best + TIE * self.played
            better &= allowed[action].take(self.kind, axis=0)
            plays[better] = action
            best = np.where(better, values, best)
        return plays

    def natural_value(self, hands: Ints | int) -> Floats:
        """The value of these hands if they are naturals, the rounds that the peek ends included."""
        pays, dealt, natural = self.pays.natural, self.dealt[hands], self.natural[hands]
        value: Floats = pays[DEALER_BUST] * (dealt - natural) + pays[DEALER_NATURAL] * natural
        return value

    def round_value(self, played: Floats) -> float:
        """A round's return, given the weighted value of each two-card hand as it is played."""
        is_natural = naturals(self.rules)[TWO_CARDS, None]
        others = played + self.lost_to_peek[TWO_CARDS]
        return float(DEALS @ np.where(is_natural, self.natural_value(TWO_CARDS), others).sum(1))

    def _settled(self, hands: Ints, pays: Floats) -> Floats:
        """The value of ending with such `pays`. A dealer's bust is whatever chance is left over."""
        values: Floats = pays[DEALER_BUST, :, None] * (self.dealt - self.natural)
        values += pays[DEALER_NATURAL, :, None] * (self.natural - self.peeked)
        for dealer, payoff in zip(self.dealer, pays[:DEALER_BUST], strict=True):
            # Most totals pay what a dealer's bust pays, and then their chance is not needed.
            difference = payoff - pays[DEALER_BUST]
            if len(needed := hands[difference[hands] != 0]):
                values[needed] += difference[needed, None] * self.draws.dealer_ends(needed, dealer)
        return values

    def _double(self, hands: Ints) -> Floats:
        drawn = WITH_CARD[hands]
        gains = (self.stand[drawn] - self.bust[drawn]) * (drawn != NO_HAND)[..., None]
        stake, (to_natural, doubled_to_natural) = self.pays.doubled_stake, self.pays.to_natural[0]
        doubled: Floats = stake * (self.bust[hands] + gains.sum(axis=1))
        if comes_back := doubled_to_natural - stake * to_natural:
            doubled += comes_back * (self.natural[hands] - self.peeked[hands])
        return doubled

    def _surrender(self) -> Floats:
        """For the two-card hands. Giving up early also saves what the peek would have taken."""
        usual, to_natural = self.pays.surrendered[[DEALER_BUST, DEALER_NATURAL]]
        late = usual * self.played[TWO_CARDS]
        late += (to_natural - usual) * (self.natural[TWO_CARDS] - self.peeked[TWO_CARDS])
        early = usual * self.dealt[TWO_CARDS] - self.lost_to_peek[TWO_CARDS]
        value: Floats = np.where(self.early, early, late)
        return value
