"""The odds of one decision."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from upcard.cards import Card, Hand
from upcard.cards.lists import POINTS, Cards, parse_cards
from upcard.checks import whole_number
from upcard.errors import CardError, SettingError, ShoeError
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.hand_state import is_natural, state_of
from upcard.game.legal import allowed_actions, may_surrender_early, offers_insurance
from upcard.game.round import Phase
from upcard.game.rules import MAX_HANDS, Rules, without_cut_card
from upcard.game.settle import DEALER_TOTALS, SURRENDER_COSTS
from upcard.model.hands import HANDS, ONE_CARD, Floats, Ints, hand_of, rank_of
from upcard.solver.perfect import solved_off_the_top
from upcard.solver.running_out import check_hand
from upcard.solver.shoes import Shoe, read_shoe, take_out
from upcard.solver.solution import TIE, Solution
from upcard.solver.splits import most_hands, split_values
from upcard.solver.tables import DEALER_NATURAL, SPLIT, STAND
from upcard.words import plural

_ENDINGS = (*map(str, DEALER_TOTALS), "blackjack", "bust")


@dataclass(frozen=True)
class Odds:
    """What a hand can expect. A value is the average net win, in units of the first bet.

    Where the dealer has peeked, `values` and `dealer` are given that there is no natural.
    """

    values: dict[Action, float]
    """Each legal action's value."""
    dealer: dict[str, float]
    """The chance that the dealer ends on `"17"` to `"21"`, `"blackjack"` or `"bust"`."""
    insurance: float | None = None
    """What taking insurance adds, where it is offered."""
    before_peek: float | None = None
    """The value of playing on, where an early surrender is offered."""
    split_once: float | None = None
    """The split's value if its hands are never split again."""

    @property
    def best(self) -> Action:
        """The action of the highest value. Standing wins a tie."""
        enough = max(self.values.values()) - TIE
        return next(
            action
            for action in (Action.STAND, *self.values)
            if self.values.get(action, -np.inf) >= enough
        )

    def _repr_html_(self) -> str:
        """A notebook calls this to show the odds."""
        from upcard.text.notebook import odds_html

        return odds_html(self)


def odds(
    hand: Cards,
    upcard: Card | str,
    rules: Rules | str = "casino",
    *,
    shoe: Shoe | None = None,
    seen: Cards = (),
    hands: int = 1,
) -> Odds:
    """The exact odds of a hand against an upcard: `odds("T 6", "T", "6D S17 LS")`.

    `shoe` is ten counts, ace first, before any card of the round comes out; by default the rules'
    decks. The hand, the upcard and the `seen` cards are taken out of it. With `hands` above 1 the
    hand is one of so many from a split, and its first card is the one that was split.
    """
    rules, hand = Rules.parse(rules), Hand(parse_cards(hand))
    upcard = upcard if isinstance(upcard, Card) else Card.parse(upcard)
    check_decision(rules, hand, hands)
    ranks, up = [rank_of(card.points) for card in hand], rank_of(upcard.points)
    gone = [rank_of(card.points) for card in parse_cards(seen)]
    counts = read_shoe(shoe, rules)
    check_hand(rules, take_out(counts, [*ranks, up, *gone]), ranks, up, hands)

    # A split hand is played as it would be unsplit, so all that one pair card leads to is needed.
    splits = Action.SPLIT in allowed_actions(rules, state_of(hand, hands), POINTS[up])
    number = hand_of(ranks)
    start = int(ONE_CARD[ranks[0]]) if splits else number
    solution = Solution(rules, take_out(counts, gone), [up], start)
    return read_odds(
        solution,
        hand,
        0,
        hands,
        dealer_totals(solution, np.array([number]))[0, 0].tolist(),
        lambda limit: float(split_values(solution, ranks[:1], limit)[ranks[0], 0]),
    )


def values_in(phase: Phase, found: Odds) -> dict[Action, float]:
    """The value of each answer to what this phase of the round asks."""
    if phase is Phase.INSURANCE:
        assert found.insurance is not None
        return {Action.DECLINE: 0.0, Action.INSURE: found.insurance}
    if phase is Phase.EARLY_SURRENDER:
        assert found.before_peek is not None
        return {Action.DECLINE: found.before_peek, Action.SURRENDER: -float(SURRENDER_COSTS)}
    return dict(found.values)


def check_decision(rules: Rules, hand: Hand, hands: int) -> None:
    if len(hand) < 2:
        raise CardError(f"A hand has at least two cards, but this has {len(hand) or 'none'}.")
    if hand.is_bust:
        raise ShoeError(f"The hand is bust with {hand.value}, so there is nothing to decide.")
    if whole_number(hands, "The number of hands", 1, MAX_HANDS) > rules.max_hands:
        raise SettingError(
            f"At this table a seat has at most {plural(rules.max_hands, 'hand')}, not {hands}."
        )


def dealer_totals(solution: Solution, hands: Ints) -> Floats:
    """By hand, column and total from 17 to 21: the weighted chance that the dealer ends on it."""
    return np.stack([solution.draws.dealer_ends(hands, ends) for ends in solution.dealer], axis=-1)


def read_odds(
    solution: Solution,
    hand: Hand,
    column: int,
    hands: int,
    totals: Sequence[float],
    split_value: Callable[[int], float],
) -> Odds:
    """Turn weighted values into a hand's odds. `split_value` is given the most hands to make."""
    rules, cards = solution.rules, hand.cards
    up = int(solution.upcards[column])
    state, upcard = state_of(hand, hands), POINTS[up]
    at = hand_of(rank_of(card.points) for card in cards), column
    dealt, natural = solution.dealt.item(at), solution.natural.item(at)
    played, peeked = solution.played.item(at), solution.peeked.item(at)
    if played <= TIE * dealt:
        raise ShoeError("Every card left gives the dealer blackjack, so the hand is never played.")

    weighted = solution.values_at(*at, hands, state.split_ace)
    allowed = allowed_actions(rules, state, upcard)
    split_once = before_peek = insurance = None
    if is_natural(rules, state):
        ended_by_peek = solution.pays.natural.item(DEALER_NATURAL) * peeked
        weighted[STAND] = solution.natural_value(at[0]).item(column) - ended_by_peek
    if Action.SPLIT in allowed:
        limit = most_hands(rules, rank_of(cards[0].points), up, hands)
        weighted[SPLIT] = split_value(limit)
        split_once = (weighted[SPLIT] if limit == 2 else split_value(2)) / played
    values = {action: weighted[PLAYING_ACTIONS.index(action)] / played for action in allowed}

    if state.cards == 2 and hands == 1 and offers_insurance(rules, upcard):
        insurance = solution.insurance.item(at) / dealt
    if may_surrender_early(rules, state, upcard):
        before_peek = (max(values.values()) * played + solution.lost_to_peek.item(at)) / dealt

    chances = [min(chance / played, 1.0) for chance in (*totals, natural - peeked)]
    bust = 1 - sum(chances)
    dealer = dict(zip(_ENDINGS, (*chances, bust if bust > TIE / 100 else 0.0), strict=True))
    return Odds(values, dealer, insurance, before_peek, split_once)


class _Top(NamedTuple):
    solution: Solution
    dealer_totals: Floats
    splits: dict[int, Floats]  # By the most hands that the split may make.


@lru_cache(maxsize=16)
def _top(rules: Rules) -> _Top:
    solution = solved_off_the_top(rules)
    limits = range(2, rules.max_hands + 1)
    splits = {limit: split_values(solution, limit=limit) for limit in limits}
    return _Top(solution, dealer_totals(solution, np.arange(HANDS)), splits)


def odds_off_the_top(rules: Rules, hand: Hand, upcard: Card, hands: int = 1) -> Odds:
    """What `odds` gives for a full shoe and no seen cards."""
    check_decision(rules, hand, hands)
    solution, totals, splits = _top(without_cut_card(rules))
    ranks, up = [rank_of(card.points) for card in hand], rank_of(upcard.points)
    number = hand_of(ranks)
    if not solution.dealt[number, up]:
        take_out(read_shoe(None, rules), [*ranks, up])  # Refuses, and names the card.
    ends = totals[number, up].tolist()
    return read_odds(solution, hand, up, hands, ends, lambda most: splits[most].item(ranks[0], up))
