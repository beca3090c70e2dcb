import io
import random
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from tests.support import random_rules
from upcard import Action, Blackjack
from upcard.errors import CardError, IllegalActionError, RulesError, SettingError
from upcard.gym import ACTIONS, as_bot
from upcard.rule_book.presets import PRESETS

HIT, STAND, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE = range(7)


def make(rules="6D S17", **options):
    return gymnasium.make("upcard.gym:Upcard-v0", rules=rules, **options)


def dealt(cards, rules="6D S17", **options):
    env = make(rules, **options)
    return env, *env.reset(seed=0, options={"cards": cards})


def episodes(env, seed, rounds=40, render=False):
    env.action_space.seed(seed)
    observation, _ = env.reset(seed=seed)
    steps = []
    while rounds:
        if render:
            assert env.render() == env.render()
        observation, reward, over, _, _ = env.step(env.action_space.sample())
        steps.append((observation.tolist(), reward))
        if over:
            rounds -= 1
            env.reset()
    return steps


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("show_shoe", [False, True])
@pytest.mark.parametrize("rules", PRESETS)
def test_gymnasium_s_checker(rules, show_shoe):
    check_env(make(rules, show_shoe=show_shoe).unwrapped)


def test_the_numbers_of_the_actions_and_the_observation():
    assert " ".join(ACTIONS) == "hit stand double split surrender insure decline"
    _, observation, info = dealt("A 6 A T")
    assert observation.tolist() == [12, 6, 1, 1, 1, 1, 1, 1, 0, 0, 0]
    assert info["action_mask"].tolist() == [1, 1, 1, 1, 0, 0, 0]


def test_observations_stay_in_their_space_under_any_rules():
    rng = random.Random(1)
    for seed in range(40):
        env = make(random_rules(rng), show_shoe=True)
        assert all(
            env.observation_space.contains(np.array(seen)) for seen, _ in episodes(env, seed)
        )


def test_spanish_21_shows_the_cards_the_run_and_the_stake():
    env, observation, _ = dealt("6S K 7S K 2", "spanish-21")
    assert observation.tolist()[11:] == [2, 3, 1, 0]
    observation, *_ = env.step(2)
    assert observation.tolist()[4:] == [0, 1, 0, 0, 1, 0, 0, 3, 0, 2, 0]
    assert env.step(4)[1:3] == (-1, True)


def test_hitting_to_31():
    env, *_ = dealt("A 5 T 5 T T", "classic")
    assert env.step(HIT)[0][0] == 21
    observation, reward, over, _, _ = env.step(HIT)
    assert (observation[0], reward, over) == (31, -1, True)
    assert isinstance(env.observation_space, gymnasium.spaces.MultiDiscrete)
    assert observation in env.observation_space


def test_refused_cards_leave_the_next_shoe_as_it_would_have_been():
    (env, *_), (twin, *_) = dealt("T 6 9"), dealt("T 6 9")
    with pytest.raises(CardError):
        env.reset(options={"cards": "ZZ"})
    assert env.unwrapped.np_random.random() == twin.unwrapped.np_random.random()


@pytest.mark.parametrize(("cards", "reward"), [("A 5 T 5", 1.5), ("9 T 9 A", -1), ("A T T A", 0)])
@pytest.mark.parametrize("action", [STAND, HIT])
def test_a_round_that_the_deal_decides_takes_one_forced_step(cards, reward, action):
    env, _, info = dealt(cards)
    assert np.flatnonzero(info["action_mask"]).tolist() == [STAND]
    assert env.step(action)[1:4] == (reward, True, False)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(STAND)


def test_a_split_round_is_one_episode_with_one_reward():
    env, *_ = dealt("8S 6H 8D TC 3C 9H KD 7S")
    steps = [env.step(action)[1:3] for action in (SPLIT, DOUBLE, STAND)]
    assert steps == [(0, False), (0, False), (3, True)]


def test_a_masked_action_stands_or_declines():
    env, *_ = dealt("T A 9 7")
    assert env.unwrapped.action_masks().tolist() == [False] * 5 + [True] * 2
    *_, over, _, info = env.step(HIT)
    assert info["masked"] and not over
    observation, reward, over, _, info = env.step(SPLIT)
    assert (observation[0], reward, over, info["masked"]) == (19, 1, True, True)
    assert not dealt("T 6 9 7")[0].step(STAND)[4]["masked"]


@pytest.mark.parametrize("action", [7, -1, 1.0, "hit", None, np.array([0, 1])])
def test_what_is_not_an_action_is_refused_and_changes_nothing(action):
    env, *_ = dealt("T 7 9 T")
    with pytest.raises(IllegalActionError, match="from 0 to 6"):
        env.unwrapped.step(action)
    assert env.step(np.int64(STAND))[1] == 1


def test_the_hole_card_is_hidden_until_it_is_shown():
    def seen(hole):
        env, first, info = dealt(f"5S TS 6S {hole} 2S", show_shoe=True, render_mode="ansi")
        second, *_, then = env.step(HIT)
        return repr((first, info, second, then, env.render())), env.step(STAND)[0].tolist()

    (nine, nine_shown), (king, king_shown) = seen("9H"), seen("KH")
    assert nine == king
    assert nine_shown != king_shown


def test_the_shoe_goes_on_from_round_to_round_until_the_cut_card():
    env, observation, _ = dealt("T 7 9 T 2 3 4 5", "1D 50%", show_shoe=True)
    assert observation[-10:].tolist() == [4, 4, 4, 4, 4, 4, 3, 4, 3, 15]
    assert env.reset()[0][-10:].tolist() == [4, 3, 3, 3, 4, 4, 3, 4, 3, 14]
    unseen = [env.reset()[0][-10:].sum() for _ in range(30)]
    assert max(unseen) == 49 and 20 < min(unseen) < 32


def test_a_seed_gives_the_same_episodes_with_and_without_rendering(capsys):
    plain = episodes(make(), 7)
    assert plain == episodes(make(render_mode="ansi"), 7, render=True)
    assert plain == episodes(make(render_mode="human"), 7)
    assert "Dealer:" in capsys.readouterr().out
    assert plain != episodes(make(), 8)


def test_the_picture():
    env, *_ = dealt("8S 6H 8D TC AC 9H KD", render_mode="ansi")
    env.step(SPLIT)
    assert env.render() == (
        "Dealer: 6♥ ??\nPlayer: 8♠ A♣ (soft 19) in play\nPlayer: 8♦ (8)\nHit, stand or double?\n"
    )
    env.step(STAND)
    env.step(STAND)
    assert env.render().endswith("You win 2 hands (+2)\n")


def test_plain_letters_where_symbols_cannot_be_printed(monkeypatch):
    monkeypatch.setattr(sys, "stdout", screen := io.TextIOWrapper(io.BytesIO(), "ascii"))
    dealt("TS TH 8D 9C", render_mode="human")[0].step(STAND)
    screen.seek(0)
    assert "Player: 10S 8D (18)\nThe dealer wins, 19 to 18 (-1)" in screen.read()


def test_changing_what_was_returned_changes_nothing():
    _, observation, info = dealt("T 7 9 T")
    before = repr((observation, info))
    observation[:] = info["action_mask"][:] = 0
    assert repr(dealt("T 7 9 T")[1:]) == before


def test_vector_environments():
    envs = gymnasium.make_vec("upcard.gym:Upcard-v0", 3, rules="classic")
    envs.reset(seed=1)
    _, _, over, _, info = envs.step(np.array([STAND] * 3))
    assert over.all() and info["action_mask"].shape == (3, 7)


def test_a_policy_as_a_bot_sees_what_the_environment_shows():
    asked = []
    bot = as_bot(lambda observation: asked.append(observation) or SPLIT, show_shoe=True)
    game = Blackjack("6D S17", cards="A 6 7 T")
    game.deal()
    assert bot(game.view) is Action.STAND
    assert asked[0].tolist() == dealt("A 6 7 T", show_shoe=True)[1].tolist()


def test_bad_settings():
    with pytest.raises(RulesError):
        make("9D")
    with pytest.raises(SettingError, match="'decks'"):
        make().reset(options={"decks": 2})


def test_a_missing_extra_is_named():
    code = "import sys; sys.modules['gymnasium'] = None; import upcard.gym"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install ".[gym]"' in result.stderr
