"""Small shoes, dealt in every order through the real engine and added up in fractions."""

import random
import sys
from functools import cache, lru_cache

import pytest

from tests.solver.support import (
    CARDS,
    RanOutError,
    following,
    hand_with,
    known_of,
    random_chart,
    shoe_of,
    walk,
    whimsical,
)
from tests.support import random_rules
from upcard import Action, Rules
from upcard.analysis import chart_value, expected_value, odds
from upcard.errors import ShoeError
from upcard.game import hand_state, settle
from upcard.game import legal as legality
from upcard.game.legal import dealer_peeks, offers_early_surrender, offers_insurance
from upcard.model import game
from upcard.solver.fixed import strategy_value

EIGHTS = shoe_of(c3=1, c8=6, T=9)
ACES = shoe_of(A=5, T=14)
MIXED = shoe_of(A=2, c6=4, T=8)
FIVES = shoe_of(c5=6, T=11)
SMALL = shoe_of(c2=1, c4=4, T=8)
LOW = shoe_of(A=2, c2=3, T=9)
BONUSES = shoe_of(A=2, c2=2, c3=3, T=7)
HOUSE = shoe_of(A=2, c4=1, c7=3, T=5)

CASES = [
    ("S17", EIGHTS),
    ("SP3 NOPEEK", EIGHTS),
    ("RSA", ACES),
    ("RSA SP3 ENHC", ACES),
    ("RSA HSA SP3 NOPEEK 6:5", ACES),
    ("HSA SP2 HIT21", ACES),
    ("SP2 ES", MIXED),
    ("SP2 ES10 S17 7:5", MIXED),
    ("SP2 ES ENHC 2:1", MIXED),
    ("SP2 ES10 NOPEEK 1:1", MIXED),
    ("SP2 LS TIES-LOSE HSA", MIXED),
    ("SP2 NOBJ NINS NOPEEK", MIXED),
    ("SP3 D10", FIVES),
    ("SP3 NDAS D9 ENHC", FIVES),
    ("SP2 DAN", SMALL),
    ("SP2 DAN NDAS ENHC", SMALL),
    ("SP3 ENHC OBO LS", MIXED),
    ("SP2 PEEK-A OBO ES", MIXED),
    ("SP2 NOPEEK LS DSA", MIXED),
    ("SP3 RSA DSA ENHC OBO", ACES),
    ("SP2 5CC DAN HSA DSA", LOW),
    ("SP2 5CC ENHC OBO TIES-LOSE", LOW),
    ("SP2 SPANISH DDR LS", SMALL),
    ("SP3 DDR NOPEEK", FIVES),
    ("SP2 DDR ENHC OBO", SMALL),
    ("SP2 RDBL", SMALL),
    ("SP2 RDBL DDR DAN HSA DSA", LOW),
    ("SP3 21WINS RSA ENHC", ACES),
    ("SP2 21WINS ES", MIXED),
    ("SP2 21WINS BONUS DAN DDR", BONUSES),
    ("SP2 PUSH22 LS", MIXED),
    ("SP2 PUSH22 DDR 5CC", LOW),
    ("SP3 FREE", FIVES),
    ("FREE PUSH22", EIGHTS),
    ("SP2 FREE PUSH22 DAN ENHC", SMALL),
    ("SP3 FREE RSA HSA DSA", ACES),
    ("simple 5CC", LOW),
    ("classic", HOUSE),
    ("simple", HOUSE),
    ("simple H17 TIES-PUSH NOPEEK STAND21", HOUSE),
]
cases = pytest.mark.parametrize(
    ("rules", "shoe"),
    [(Rules.parse(text), shoe) for text, shoe in CASES],
    ids=[*dict(CASES)],
    scope="module",  # So that a table's tests run together, and it is compiled once.
)


@lru_cache(maxsize=1)
def perfect(rules, shoe):
    """Perfect play as the solver defines it, from `odds` alone."""

    def decide(points, upcard, legal, hand):
        """Of the order, only a split's card and those that came by doubling say anything."""
        first, last = hand.hands > 1, len(points) - hand.stake.bit_length() + 1
        ordered = *points[:first], *sorted(points[first:last]), *points[last:]
        return best(ordered, upcard, legal, hand)

    @cache
    def best(points, upcard, legal, hand):
        hands, doubles = hand.hands, hand.stake.bit_length() - 1
        if Action.INSURE in legal:
            return Action.DECLINE
        if hands > 1 and Action.SPLIT in legal:
            return Action.SPLIT
        found = odds(
            hand_with(points),
            CARDS[(upcard - 1) % 10],
            rules,
            shoe=shoe,
            hands=hands,
            doubles=doubles,
            token=hand.free > 0,
        )
        if Action.DECLINE in legal:
            return Action.SURRENDER if found.before_peek < -0.5 else Action.DECLINE
        assert tuple(found.values) == legal
        return found.best

    return decide


def exactly(fraction):
    return pytest.approx(float(fraction), abs=1e-12)


@cases
def test_perfect_play_returns_the_expected_value(rules, shoe):
    assert expected_value(rules, shoe=shoe) == exactly(walk(rules, shoe, perfect(rules, shoe)))


@cases
def test_a_wild_chart_returns_its_value(rules, shoe):
    chart = random_chart(random.Random(str(rules)), parts=["doubled", "token"])
    walked = walk(rules, shoe, following(chart, rules))
    assert chart_value(chart, rules, shoe=shoe) == exactly(walked)


@cases
def test_any_fixed_strategy_returns_its_value_and_is_asked_what_it_reaches(rules, shoe):
    def noting(asked):
        def decide(*question):
            asked.add(known_of(*question))
            return player(*question)

        return decide

    player, by_solver, by_engine = whimsical(rules), set(), set()
    solved = strategy_value(rules, noting(by_solver), shoe)
    assert solved.ev == exactly(walk(rules, shoe, noting(by_engine)))
    assert by_solver == by_engine
    assert {known_of(*decision[:4]) for decision in solved.decisions} == by_engine
    assert len({decision[:4] for decision in solved.decisions}) == len(solved.decisions)


def a_lost_double_costs_one_bet(patch):
    usual = settle.winnings
    patch.setattr(settle, "winnings", lambda *asked: max(usual(*asked), -1))


def play_goes_on_after_a_double(patch):
    def after(rules, hand, action):
        made = usual(rules, hand, action)
        return made._replace(finished=False) if action is Action.DOUBLE else made

    def why_not(rules, hand, action):
        return None if action is Action.HIT else "it has doubled"

    usual = hand_state.after
    for module in [it for name, it in sys.modules.items() if name.startswith("upcard.")]:
        if vars(module).get("after") is usual:
            patch.setattr(module, "after", after)
    patch.setattr(legality, "_why_not_after_doubling", why_not)


def a_dealers_23_pushes(patch):
    """A 22 that pushes is a rule by now, and among the `CASES`."""

    def outcome_of(rules, hand, dealer):
        outcome = usual(rules, hand, dealer)
        pushes = outcome is settle.Outcome.DEALER_BUST and dealer.total == 23
        return settle.Outcome.EQUAL if pushes else outcome

    usual = settle.outcome_of
    patch.setattr(settle, "outcome_of", outcome_of)


def forget_answers():
    for module in (settle, legality, game):
        for function in vars(module).values():
            getattr(function, "cache_clear", lambda: None)()


@pytest.mark.parametrize(
    "edit", [a_lost_double_costs_one_bet, play_goes_on_after_a_double, a_dealers_23_pushes]
)
def test_the_solver_follows_an_edit_to_the_engine(edit):
    rules, shoe = Rules.parse("7D SP2"), shoe_of(c3=1, c4=4, T=9)
    player = whimsical("edits")
    before = strategy_value(rules, player, shoe).ev
    try:
        with pytest.MonkeyPatch.context() as patch:
            edit(patch)
            forget_answers()
            walked = walk(rules, shoe, player)
            assert strategy_value(rules, player, shoe).ev == exactly(walked) != before
    finally:
        forget_answers()


def check_every_action(rules, shoe, dealt):
    """`dealt` is the ranks of the player's card, the upcard and the player's second card."""
    hand, upcard = [CARDS[dealt[0]], CARDS[dealt[2]]], CARDS[dealt[1]]
    found, play = odds(hand, upcard, rules, shoe=shoe), perfect(rules, shoe)
    offers = offers_early_surrender(rules, upcard.points) + offers_insurance(rules, upcard.points)
    hole = 9 - dealt[1]
    ended = dealer_peeks(rules, upcard.points) and (shoe[hole] - dealt.count(hole)) / (
        sum(shoe) - 3
    )
    for action, value in found.values.items():
        walked = walk(rules, shoe, play, dealt, [*[Action.DECLINE] * offers, action])
        assert value * (1 - ended) - ended == exactly(walked), (rules, shoe, dealt, action)


@cases
def test_each_action_of_a_pair_has_its_value(rules, shoe):
    ranks = [rank for rank, count in enumerate(shoe) if count]
    for upcard in (ranks[-2], ranks[-1]):
        check_every_action(rules, shoe, (ranks[-2], upcard, ranks[-2]))


def test_the_offers_before_the_peek_have_their_values():
    rules, dealt = Rules.parse("SP2 ES"), (5, 0, 5)
    found, play = odds("6 6", "A", rules, shoe=MIXED), perfect(rules, MIXED)
    declined = walk(rules, MIXED, play, dealt, [Action.DECLINE, Action.DECLINE])
    insured = walk(rules, MIXED, play, dealt, [Action.DECLINE, Action.INSURE])
    assert found.before_peek == exactly(declined)
    assert found.insurance == exactly(insured - declined)


@pytest.mark.parametrize("rules", ["S17", "SP3 ENHC"])
def test_a_split_made_once_has_its_value(rules):
    rules, once = Rules.parse(rules), Rules.parse(rules.replace("SP3", "") + " SP2")
    found = odds("8 8", "8", rules, shoe=EIGHTS)
    walked = walk(once, EIGHTS, perfect(once, EIGHTS), (7, 7, 7), [Action.SPLIT])
    assert found.split_once == exactly(walked)
    assert found.split_once != pytest.approx(found.values[Action.SPLIT])


def test_a_hand_is_refused_just_if_it_could_run_the_shoe_out():
    rng, answered, refused = random.Random(4), 0, 0
    while min(answered, refused) < 120:
        rules, ranks = random_rules(rng), [*rng.sample(range(10), rng.randint(1, 3)), 9]
        first, second = rng.choices(ranks, k=2)
        dealt = (first, rng.choice(ranks), rng.choice([first, second]))
        if {dealt[0], dealt[2]} == {0, 9}:
            continue  # A natural ends the round, but its odds still show the dealer's.
        cards = [*dealt, *rng.choices(ranks, k=rng.randint(0, 7))]
        shoe = tuple(cards.count(rank) for rank in range(10))
        try:
            walk(rules, shoe, None, dealt)
        except RanOutError:
            refused += 1
            with pytest.raises(ShoeError, match="could run out"):
                odds([CARDS[dealt[0]], CARDS[dealt[2]]], CARDS[dealt[1]], rules, shoe=shoe)
            continue
        answered += 1
        try:
            check_every_action(rules, shoe, dealt)
        except ShoeError as error:
            assert "gives the dealer blackjack" in str(error), (rules, shoe, dealt)
