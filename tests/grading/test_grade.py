import random
from collections import Counter
from itertools import count

import pytest

from tests.support import random_rules
from upcard import Action, Blackjack, Rules, View
from upcard.analysis import basic_strategy, chart_value, expected_value, odds
from upcard.errors import BotError, SettingError
from upcard.game.shoe import cut_card
from upcard.grading import grade, grader
from upcard.grading.grader import FIRST_HAND_PROBES
from upcard.grading.playing import BotAtTable, Winnings
from upcard.grading.questions import Question, Stage
from upcard.gym import as_bot
from upcard.solver.decision import odds_off_the_top


@pytest.fixture(autouse=True)
def few_probes(monkeypatch):
    """The probes of first hands are most of a quick grade's time, and only one test needs all."""
    monkeypatch.setattr(grader, "FIRST_HAND_PROBES", 2)


def hits_below(total):
    def bot(view):
        if Action.DECLINE in view.legal_actions:
            return "decline"
        return "hit" if view.hand.value < total else "STAY "

    return bot


@pytest.mark.parametrize("rules", ["simple", "1D ES RSA HSA SP3"])
def test_a_chart_gets_its_exact_value(rules):
    chart = basic_strategy(rules)
    result = grade(chart, rules)
    assert result.exact and result.stderr == 0
    assert result.ev == pytest.approx(chart_value(chart, rules), abs=1e-12)
    assert result.best_ev == expected_value(rules)


def test_perfect_play_has_no_gap_and_no_mistakes():
    result = grade(
        lambda view: odds_off_the_top(view.rules, view.hand, view.upcard).best, "classic"
    )
    assert result.ev == pytest.approx(-0.042462, abs=5e-7)
    assert result.gap == pytest.approx(0, abs=1e-12)
    assert result.mistakes == ()


def test_one_mistake_costs_its_chance_times_its_loss():
    def bot(view):
        if sorted(card.points for card in view.hand) == [10, 10] and view.upcard.points == 6:
            return Action.HIT
        return odds_off_the_top(view.rules, view.hand, view.upcard).best

    result = grade(bot, "classic")
    chance, values = 16 / 52 * 15 / 51 * 4 / 50, odds("T T", "6", "classic").values
    (mistake,) = result.mistakes
    assert mistake[:4] == ("hard 20", "6", Action.HIT, Action.STAND)
    assert (mistake.example, mistake.chance) == ("10 10", pytest.approx(chance))
    assert mistake.cost == pytest.approx(chance * (values[Action.STAND] - values[Action.HIT]))
    assert result.gap == pytest.approx(mistake.cost)


def test_the_costs_add_up_to_the_gap():
    result = grade(hits_below(15), "6D ES")
    costs = [mistake.cost for mistake in result.mistakes]
    assert costs == sorted(costs, reverse=True)
    assert sum(costs) == pytest.approx(result.gap, abs=1e-9)


def test_insurance_is_priced():
    def bot(view):
        return "insure" if "insure" in view.legal_actions else hits_below(12)(view)

    insured, plain = grade(bot, "1D NSP"), grade(hits_below(12), "1D NSP")
    # With one ace gone, 16 of 51 cards pay 2 to 1 on half a bet.
    cost = 1 / 13 * 0.5 * (1 - 3 * 16 / 51)
    assert plain.ev - insured.ev == pytest.approx(cost)
    assert [one.cost for one in insured.mistakes if one.hand == "any hand"] == [pytest.approx(cost)]


def test_the_exact_return_is_what_the_engine_pays():
    won = Winnings(Rules.parse("simple"))
    won.add(BotAtTable(hits_below(14), Rules.parse("simple"), seed=1).play(4_000))
    mean, stderr = won.estimate
    assert abs(mean - grade(hits_below(14), "simple").ev) < 3 * stderr < 0.005


def standing_when(condition):
    return lambda view: "stand" if condition(view) else hits_below(17)(view)


CHANGEABLE = {
    "suit": lambda view: view.hand.cards[0].suit.is_red,
    "face": lambda view: view.upcard.face == "king",
    "order": lambda view: view.hand.cards[0].points > view.hand.cards[1].points,
    "last card": lambda view: len(view.hand) > 5 and view.hand.cards[-1].points == 2,
    "seen cards": lambda view: len(view.seen) > 20,
    "a rare count": lambda view: len(view.seen) > 15 and view.unseen[-1] < 0.12 * sum(view.unseen),
    "chance": lambda _, rng=random.Random(1): rng.random() < 0.002,  # noqa: B008
    "memory": lambda _, calls=count(): next(calls) > 2_500,  # noqa: B008
}


@pytest.mark.parametrize("cause", CHANGEABLE)
def test_a_bot_whose_answers_change_is_played_out(cause):
    shares = []
    bot = standing_when(CHANGEABLE[cause])
    result = grade(bot, "classic 75%", rounds=2_500, progress=shares.append)
    assert (result.exact, result.rounds, shares) == (False, 2_500, [0.8, 1])
    assert result.sd == pytest.approx(0.96, rel=0.05)
    assert 0 < result.stderr < result.sd / 50 / 3
    assert "one time and" in result.why_played


@pytest.mark.parametrize("seed", range(3))
def test_a_counter_who_departs_in_one_cell_is_played_out(seed, monkeypatch):
    monkeypatch.setattr(grader, "FIRST_HAND_PROBES", FIRST_HAND_PROBES)

    def bot(view):
        if view.hand.value == 20 and view.upcard.points == 6 and "split" in view.legal_actions:
            left = view.unseen
            if (left[0] + left[9] - sum(left[1:6])) * 52 / sum(left) >= 4:
                return "split"
        return "stand"

    assert not grade(bot, "NINS", rounds=1_000, seed=seed).exact


def test_a_bot_that_goes_by_its_other_hands_is_played_out():
    def bot(view):
        if "split" in view.legal_actions and view.hand.value == 16:
            return "split"
        return "hit" if view.hand_number == 3 and view.hand.value == 11 else "stand"

    assert not grade(bot, "NINS", rounds=1_000).exact


def test_playing_out_is_seeded_and_prices_every_kind_of_decision():
    def graded(seed):
        rng = random.Random(1)
        return grade(lambda view: rng.choice(view.legal_actions), "1D ES", rounds=2_000, seed=seed)

    result = graded(1)
    assert result == graded(1) != graded(2)
    assert {mistake.chosen for mistake in result.mistakes} == set(Action)
    assert abs(sum(mistake.cost for mistake in result.mistakes) - result.gap) < 3 * result.stderr


def test_a_bot_may_wreck_its_view():
    def vandal(view):
        assert type(view) is View
        answer = hits_below(13)(view)
        view.hand.add("K")
        view.dealer.add("A")
        view.legal_actions = view.seats = ()
        return answer

    assert grade(vandal, "classic") == grade(hits_below(13), "classic")


def test_made_up_tables_could_be_real():
    rng = random.Random(2)
    for seed in range(60):
        game = Blackjack(random_rules(rng), seed=seed, cards=rng.choice(["", "8 A 8 5", "A K A 2"]))
        stage = Stage(game.rules, rng)
        game.deal()
        while not game.is_over:
            real, question = game.view, Question.posed_by(game.view)
            view = stage.mid_shoe(question, question.points).view()
            assert Question.posed_by(view) == question
            assert (view.phase, view.hole_card_down) == (real.phase, real.hole_card_down)
            assert max(Counter(view.shown).values()) <= game.rules.decks
            assert len(view.seen) < cut_card(game.rules)
            game.act("split" if "split" in real.legal_actions else rng.choice(real.legal_actions))


def test_a_policy_for_the_environment():
    policy = as_bot(lambda observation: 0 if observation[0] < 13 else 3)
    assert grade(policy, "classic") == grade(hits_below(13), "classic")


def test_a_fault_in_a_rare_hand_is_found_with_its_line():
    def bot(view):
        return hits_below(17)(view) if len(view.hand) < 9 else {}["nine"]

    line = bot.__code__.co_firstlineno + 1
    message = rf"test_grade.py, line {line}: Holding (\S+ ){{9}}\(.* raised KeyError: 'nine'"
    with pytest.raises(BotError, match=message) as caught:
        grade(bot, "classic")
    assert isinstance(caught.value.__cause__, KeyError)


@pytest.mark.parametrize("answer", [None, "h", 1, True, Action.SPLIT, ["hit"]])
def test_an_illegal_answer_is_reported_with_the_line_that_gave_it(answer):
    def bot(view):
        if view.hand.value == 20:
            view.hand.add("K")
            return answer
        return "stand"

    line = bot.__code__.co_firstlineno + 3
    with pytest.raises(BotError, match=rf"line {line}: .* 20\) .* actions are hit and stand"):
        grade(bot, "classic")


def test_bad_arguments():
    with pytest.raises(BotError, match="function from a view"):
        grade("hit")
    with pytest.raises(SettingError, match="1,000 to 100,000,000"):
        grade(hits_below(17), rounds=1)
    with pytest.raises(SettingError, match="seed"):
        grade(hits_below(17), seed=None)
    with pytest.raises(SettingError, match="seed"):
        grade(hits_below(17), seed=0.5)
