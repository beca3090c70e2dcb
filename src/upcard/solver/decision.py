"""The odds of one decision."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle

import numpy as np

from upcard.cards import Card, Hand, Suit
from upcard.cards.lists import POINTS, Cards, parse_cards, written_cards
from upcard.checks import whole_number
from upcard.errors import CardError, SettingError, ShoeError
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.hand_state import HandState, suits_matter, with_card
from upcard.game.round import Phase
from upcard.game.rules import MAX_HANDS, Rules
from upcard.game.settle import DEALER_TOTALS, SURRENDER_COSTS
from upcard.game.view import View, state_in
from upcard.model.dealer import DEALER_NATURAL
from upcard.model.game import Model, model_of
from upcard.model.hands import HANDS, NO_HAND, ONE_CARD, RANKS, Floats, Ints, Rank, hand_of, rank_of
from upcard.solver.perfect import solved_off_the_top
from upcard.solver.running_out import check_hand
from upcard.solver.shoes import Shoe, read_shoe, take_out
from upcard.solver.solution import TIE, Solution
from upcard.solver.splits import Split, split_values
from upcard.words import plural


@dataclass(frozen=True)
class Odds:
    """What a hand can expect. A value is the average net win, in units of the first bet.

    Where the dealer has peeked, `values` and `dealer` are given that there is no natural.
    """

    values: dict[Action, float]
    """Each legal action's value."""
    dealer: dict[str, float]
    """The chance that the dealer ends on `"17"` to `"21"`, `"blackjack"` or `"bust"`.

    Where a 22 pushes, `"22"` is apart from the other busts.
    """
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
    doubles: int = 0,
    token: bool = False,
) -> Odds:
    """The exact odds of a hand against an upcard: `odds("T 6", "T", "6D S17 LS")`.

    `shoe` is ten counts, ace first, before any card of the round comes out; by default the rules'
    decks. The hand, the upcard and the `seen` cards are taken out of it. With `hands` above 1 the
    hand is one of so many from a split, and its first card is the one that was split; with `token`
    it is on a free token. The last `doubles` of its cards came by doubling.
    """
    rules = Rules.parse(rules)
    hand = typed_hand(hand, rules)
    upcard = upcard if isinstance(upcard, Card) else Card.parse(upcard)
    state = typed_state(rules, hand, upcard, hands, doubles, token)
    return _odds(model_of(rules), hand, state, upcard, shoe, parse_cards(seen))


def odds_in(view: View, shoe: Shoe | None = None) -> Odds:
    """The odds of the hand in play. `shoe` still has it and the upcard. None is a full one."""
    if shoe is None:
        return odds_off_the_top(view.rules, view.hand, view.upcard, state_in(view))
    model = model_of(view.rules)
    return _odds(model, view.hand, model.known_as(state_in(view)), view.upcard, shoe, [])


def odds_off_the_top(
    rules: Rules, hand: Hand, upcard: Card, state: HandState | None = None
) -> Odds:
    """What `odds` gives for a full shoe and no seen cards, which is solved only once."""
    model, ranks, up = model_of(rules), _ranks(hand), rank_of(upcard.points)
    state = model.known_as(state) if state else typed_state(rules, hand, upcard)
    solution, number = solved_off_the_top(rules), hand_of(ranks)
    if not solution.dealt[number, up]:
        take_out(model.shoe, [*ranks, up])  # Refuses, and names the card.
    ends = _ends_off_the_top(model.rules)[number, up].tolist()
    return _read_odds(
        solution, ranks, state, up, ends, lambda limit: _split_off_the_top(model, state, limit)[up]
    )


def typed_hand(cards: Cards, rules: Rules) -> Hand:
    """Where suits matter, a card that is written without one matches no other."""
    if not suits_matter(rules):
        return Hand(parse_cards(cards))
    written = written_cards(cards)
    unused = cycle([it for it in Suit if it not in {suit for _, suit in written}] or Suit)
    return Hand([Card(face, next(unused) if suit is None else suit) for face, suit in written])


def typed_state(
    rules: Rules, hand: Hand, upcard: Card, hands: int = 1, doubles: int = 0, token: bool = False
) -> HandState:
    """The state of a hand as `odds` is told of it, if the rules let it come to that."""
    if len(hand) < 2:
        raise CardError(f"A hand has at least two cards, but this has {len(hand) or 'none'}.")
    if hand.is_bust:
        raise ShoeError(f"The hand is bust with {hand.value}, so there is nothing to decide.")
    if whole_number(hands, "The number of hands", 1, MAX_HANDS) > rules.max_hands:
        raise SettingError(
            f"At this table a seat has at most {plural(rules.max_hands, 'hand')}, not {hands}."
        )
    doubles = whole_number(doubles, f"The number of doubles in {len(hand)} cards", 0, len(hand) - 2)
    model, ranks = model_of(rules), _ranks(hand)
    state = model.holding(ranks[:1])
    if hands > 1:
        state = model.split_cards(model.holding(ranks[:1] * 2))[bool(token)]._replace(hands=hands)
    if token and not state.free:
        raise SettingError("Only a new hand from a free split is on a token, and this is not one.")
    state = state._replace(suit=hand.cards[0].suit)
    for held, card in enumerate(hand.cards[1:], 1):
        if held >= len(hand) - doubles:
            if Action.DOUBLE not in model.allowed(state, upcard.points):
                cards = " ".join(card.rank for card in hand.cards[:held])
                raise SettingError(f"At this table {cards} could not have been doubled.")
            state = model.after(state, Action.DOUBLE)
        state = with_card(state, POINTS[ranks[held]], card.suit)
    return model.known_as(state)


def _ranks(cards: Iterable[Card]) -> list[Rank]:
    return [rank_of(card.points) for card in cards]


def _odds(
    model: Model, hand: Hand, state: HandState, upcard: Card, shoe: Shoe | None, seen: list[Card]
) -> Odds:
    ranks, up, gone = _ranks(hand), rank_of(upcard.points), _ranks(seen)
    counts = read_shoe(shoe, model.rules)
    check_hand(model, take_out(counts, [*ranks, up, *gone]), state, ranks[0], up)

    # A split hand is played as it would be unsplit, so all that one pair card leads to is needed.
    splits, number = Action.SPLIT in model.allowed(state, POINTS[up]), hand_of(ranks)
    start = int(ONE_CARD[ranks[0]]) if splits else number
    solution = Solution(model, take_out(counts, gone), [up], start)
    return _read_odds(
        solution,
        ranks,
        state,
        0,
        dealer_ends(solution, np.array([number]))[0, 0].tolist(),
        lambda limit: split_values(solution, [Split(state, 0, limit)]).item(),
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


def dealer_ends(solution: Solution, hands: Ints) -> Floats:
    """By hand, column and each ending but the last two: the weighted chance of it."""
    return np.stack([solution.draws.dealer_ends(hands, ends) for ends in solution.dealer], axis=-1)


@lru_cache(maxsize=16)
def _ends_off_the_top(rules: Rules) -> Floats:
    return dealer_ends(solved_off_the_top(rules), np.arange(HANDS))


@lru_cache(maxsize=1024)
def _split_off_the_top(model: Model, pair: HandState, limit: int) -> list[float]:
    """By upcard."""
    splits = [Split(pair, upcard, limit) for upcard in RANKS]
    values: list[float] = split_values(solved_off_the_top(model.rules), splits).tolist()
    return values


def action_values(
    solution: Solution, ranks: Sequence[Rank], state: HandState, column: int
) -> dict[Action, float]:
    """Each legal action's weighted value, but for a split's."""
    model = solution.model
    node = model.tree(state.hands).node_of(ranks, state._replace(hands=min(state.hands, 2)))
    if node == NO_HAND:
        raise SettingError("At this table no hand can come to hold these cards with this stake.")
    values = (solution.unsplit if state.hands == 1 else solution.split)[:, node, column].tolist()
    allowed = model.allowed(state, POINTS[solution.upcards[column]])
    return {action: values[PLAYING_ACTIONS.index(action)] for action in allowed}


def _read_odds(
    solution: Solution,
    ranks: Sequence[Rank],
    state: HandState,
    column: int,
    ends: Sequence[float],
    split_value: Callable[[int], float],
) -> Odds:
    """Turn weighted values into a hand's odds. `split_value` is given the most hands to make."""
    model, up, at = solution.model, int(solution.upcards[column]), (hand_of(ranks), column)
    dealt, natural = solution.dealt.item(at), solution.natural.item(at)
    played, peeked = solution.played.item(at), solution.peeked.item(at)
    if played <= TIE * dealt:
        raise ShoeError("Every card left gives the dealer blackjack, so the hand is never played.")

    if model.allowed(state, POINTS[up]) == (Action.STAND,):  # No tree need have such a hand.
        chances = [*ends, dealt - natural - sum(ends), natural - peeked]
        weighted = {Action.STAND: float(np.array(model.pays(state), float) @ chances)}
    else:
        weighted = action_values(solution, ranks, state, column)
    split_once = before_peek = insurance = None
    if Action.SPLIT in weighted:
        limit = model.most_hands(state, POINTS[up])
        weighted[Action.SPLIT] = split_value(limit)
        split_once = (weighted[Action.SPLIT] if limit == 2 else split_value(2)) / played
    values = {action: value / played for action, value in weighted.items()}

    if state.cards == 2 and state.hands == 1 and model.insures[up]:
        insurance = solution.insurance.item(at) / dealt
    if model.may_surrender_early(state, POINTS[up]):
        lost = float(model.pays(state)[DEALER_NATURAL]) * peeked
        before_peek = (max(weighted.values()) + lost) / dealt

    by_total = dict.fromkeys(DEALER_TOTALS, 0.0)
    for ending, chance in zip(model.endings, ends, strict=False):
        by_total[ending.total] = by_total.get(ending.total, 0.0) + chance
    chances = [min(chance / played, 1.0) for chance in (*by_total.values(), natural - peeked)]
    bust = 1 - sum(chances)
    names = (*map(str, by_total), "blackjack", "bust")
    dealer = dict(zip(names, (*chances, bust if bust > TIE / 100 else 0.0), strict=True))
    return Odds(values, dealer, insurance, before_peek, split_once)
