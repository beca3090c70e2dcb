"""What a seed deals, how rules and charts are written, and what Gymnasium sees."""

import copy
import json
import pickle
from dataclasses import replace

import gymnasium
import pytest

from upcard import Blackjack, Deck, Rules
from upcard.analysis import basic_strategy
from upcard.gym import ACTIONS
from upcard.strategy.charts import parse_chart, read_chart, to_csv

SHORTHANDS = (
    "SD", "DD DOA", "3D S17 6:5", "4D 7:5 NOPEEK D9 NDAS", "5D 1:1 D10 SP2 CSM", "7D 2:1 ES10 SP3",
    "8D ENHC ES RSA HSA 90%", "6D LS NINS 10%", "SPL0", "SPL1", "SPL2", "SPL3", "ND NSP HIT21",
    "TIES-LOSE", "downtown 6:5", "classic 75%", "simple 2D",
    "6D PEEK-A DAN", "6D ENHC OBO", "6D DSA",
)  # fmt: skip
FIELDS = (
    "decks", "hits_soft_17", "natural_pays", "hole_card", "double", "double_after_split",
    "max_hands", "resplit_aces", "hit_split_aces", "surrender", "insurance", "ties_lose",
    "both_bust_push", "hit_21", "penetration",
)  # fmt: skip
TABLES = ("classic", "simple", "strip", "1D ENHC ES 50%", "2D NOPEEK CSM")


def written(cards):
    return " ".join(card.code for card in cards)


def play_out(game):
    """Takes every kind of action sooner or later, and tells how the round went."""
    while not game.is_over:
        value = game.player.value
        wishes = {
            "insure": value > 18, "decline": True, "split": True, "double": value in (10, 11),
            "surrender": value == 16, "hit": value < 17, "stand": True,
        }  # fmt: skip
        game.act(next(move for move in wishes if wishes[move] and move in game.legal_actions))
    seats = [
        ", ".join(f"{written(held.hand)} for {held.stake}" for held in seat.hands)
        + f" (bet {seat.bet}, insurance {seat.insurance}, net {seat.net})"
        for seat in game.view.seats
    ]
    return f"{'; '.join(seats)} v {written(game.dealer)}: {game.winner}"


def play(game, rounds):
    told = []
    for _ in range(rounds):
        game.deal()
        told.append(play_out(game))
    return told


def test_rules(release, upcard):
    presets = json.loads(upcard("rules", "--json"))["rules"]
    found = {}
    for text in (*presets, *SHORTHANDS):
        rules = Rules.parse(text)
        assert Rules.parse(str(rules)) == rules
        found[text] = [str(rules), " ".join(str(getattr(rules, field)) for field in FIELDS)]
    found["Rules(decks=2)"] = str(Rules(decks=2))
    found["replace(Rules(), surrender='LS')"] = str(replace(Rules(), surrender="LS"))
    release.check("rules", found)


def test_seeded_decks(release):
    found = {}
    for decks, seed in ((1, 0), (1, 7), (6, 2**40)):
        deck = Deck(decks, seed)
        unshuffled = written(deck.draw() for _ in range(8))
        deck.shuffle()
        drawn = written(deck.draw() for _ in range(12))
        picked = written(deck.draw_random() for _ in range(8))
        deck.shuffle()
        found[f"Deck({decks}, {seed})"] = [unshuffled, drawn, picked, deck.top.code, len(deck)]
    release.check("decks", found)


def test_seeded_games(release):
    """The first and the last rounds of many, so that shuffles lie between them."""
    found = {}
    for rules in TABLES:
        for seats, cards in ((1, None), (2, "8S AH 6H 8D KD")):
            game = Blackjack(rules, seed=7, seats=seats, cards=cards, bankroll=1000)
            rounds = play(game, 200)
            found[f"{rules}, {seats} playing"] = [*rounds[:2], *rounds[-2:], str(game.bankroll)]
    release.check("games", found)


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_game_can_be_copied_in_mid_split(twin_of):
    game = Blackjack("1D", seed=1, cards="8S 6H 8D TC 2C", bankroll=100)
    game.deal()
    game.split()
    twin = twin_of(game)
    ahead = [play_out(twin), *play(twin, 20)]
    assert not game.is_over
    assert [play_out(game), *play(game, 20)] == ahead


def test_gymnasium(release):
    found = {"ACTIONS": list(ACTIONS)}
    for rules, show_shoe in (("classic", False), ("casino", False), ("1D ES RSA", True)):
        env = gymnasium.make("upcard.gym:Upcard-v0", rules=rules, show_shoe=show_shoe)
        observation, info = env.reset(seed=7)
        steps = [f"{observation.tolist()} {info['action_mask'].tolist()}"]
        for number in range(300):
            observation, reward, is_over, truncated, info = env.step(number % 7)
            steps.append(f"{observation.tolist()} {reward} {is_over} {truncated} {info['masked']}")
            if is_over:
                env.reset()
        space = env.observation_space
        found[rules] = {
            "actions": str(env.action_space),
            "observations": [type(space).__name__, str(space.dtype)],
            "sizes": space.nvec.tolist(),
            "starts": space.start.tolist(),
            "steps": steps[:5] + steps[-4:],
        }
    release.check("gymnasium", found)


@pytest.mark.parametrize("rules", ["strip", "classic"])
def test_charts_as_csv(release, rules, upcard, tmp_path):
    chart, path = basic_strategy(rules), tmp_path / "chart.csv"
    lines = release.recorded(f"chart-{rules}", to_csv(chart).splitlines(keepends=True))
    upcard("chart", "--rules", rules, "--out", path)
    assert to_csv(chart) == "".join(lines)
    assert path.read_text(encoding="utf-8").splitlines() == "".join(lines).splitlines()
    assert parse_chart("".join(lines)) == read_chart(path) == chart
