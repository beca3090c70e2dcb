"""Index plays, and keeping them."""

from dataclasses import replace
from functools import cache

import pytest

from tests.support import load
from upcard import Action, Blackjack, Rules
from upcard.analysis import basic_strategy, expected_value
from upcard.errors import CountError
from upcard.player.chart import CODES, ROWS, UPCARDS, Row
from upcard.player.counting import SYSTEMS, CountingSystem
from upcard.player.playbook import charts_with
from upcard.player.player import Player
from upcard.solver import by_count
from upcard.solver import indices as kept
from upcard.solver.by_count import solved_at, typical_shoe
from upcard.solver.count_chances import true_counts_of
from upcard.solver.indices import index_steps, kept_indices, solve_indices
from upcard.solver.playbooks import playbook
from upcard.steps import finish
from upcard.storage import index_files
from upcard.storage.folder import data_folder
from upcard.storage.store import Store

HI_LO = CountingSystem.parse("hi-lo")
QUICK = ("2D NSP", "0 0 0 0 0.5 0 0 0 -0.5 0")
"""Few true counts and no splits."""
READ_OFF = 3e-5
"""How far a return between two solves may be from a solve of its own, as docs/odds.md says."""
OFF_BY = {("15", "A", "surrender"): 1}


def compute_indices(rules, system, progress=None):
    return finish(solve_indices(Rules.parse(rules), CountingSystem.parse(system)), progress)


def steps_of(rules=QUICK[0]):
    return index_steps(Rules.parse(rules), CountingSystem.parse(QUICK[1]), Store(data_folder()))


@cache
def hi_lo(rules):
    return compute_indices(rules, HI_LO)


@pytest.mark.parametrize(
    "case",
    load("published.json")["hi_lo_indices"],
    ids=lambda case: " ".join(map(str, case.values())),
)
def test_hi_lo_indices_are_the_published_but_for_one(case):
    indices = hi_lo("6D S17 LS" if case["action"] == "surrender" else "6D S17")
    if case["hand"] == "insurance":
        assert indices.insurance == case["index"]
        return
    row = Row("pair", 10) if case["hand"] == "10 10" else Row("hard", int(case["hand"]))
    upcard = {"A": 11, "T": 10}.get(case["up"]) or int(case["up"])
    [index] = [
        play.true_count
        for play in indices.plays
        if (play.row, play.upcard, play.at_or_above) == (row, upcard, case["action"])
    ]
    assert index - case["index"] == OFF_BY.get((case["hand"], case["up"], case["action"]), 0)


def test_hands_of_more_cards_move_an_index_only_where_they_have_the_choice():
    def indices(rules):
        return {(*play[:2], *play[3:]): play.true_count for play in hi_lo(rules).plays}

    usual, any_cards = indices("6D S17"), indices("6D S17 DAN")
    # A soft 17 of three or more cards has taken small cards, which its double would want.
    double = Row("soft", 17), 2, Action.DOUBLE, Action.HIT
    assert any_cards[double] > usual[double]
    split = Row("pair", 10), 6, Action.SPLIT, Action.STAND
    assert any_cards[split] == usual[split]


def test_only_a_hand_close_to_a_charlie_ignores_the_count():
    rules = "6D S17 6CC"
    high, basic = hi_lo(rules).chart_at(10), basic_strategy(rules)
    assert [high.code(Row("hard", 16, cards), 9) for cards in (0, 3, 5)] == ["S", "S", "H"]
    for row in (row._replace(cards=cards) for row in ROWS[:28] for cards in (4, 5)):
        assert all(high.code(row, upcard) == basic.code(row, upcard) for upcard in UPCARDS)


def test_each_chart_has_the_plays_applied():
    indices, basic = hi_lo("6D S17 LS"), basic_strategy("6D S17 LS")
    for row, upcard, true_count, above, below in indices.plays:
        assert above in CODES[indices.chart_at(true_count).code(row, upcard)]
        assert below in CODES[indices.chart_at(true_count - 1).code(row, upcard)]
    played = {(play.row, play.upcard) for play in indices.plays}
    for place in {(row, upcard) for row in ROWS for upcard in UPCARDS} - played:
        assert {chart.code(*place) for chart in indices.charts} == {basic.code(*place)}, place


@pytest.mark.parametrize("rules", ["6D S17 LS", "2D H17", "free-bet"])
def test_a_few_solves_give_the_indices_of_a_solve_at_every_count(rules, monkeypatch):
    def each_solved(rules, system, true_counts):
        yield 0
        return (solved_at(rules, system, true_count) for true_count in true_counts)

    quick = hi_lo(rules)
    monkeypatch.setattr(kept, "by_count", each_solved)
    direct = compute_indices(rules, HI_LO)
    assert set(quick.plays[:30]) == set(direct.plays[:30])
    assert quick.insurance == direct.insurance
    assert quick.gains != direct.gains
    assert quick.gains == pytest.approx(direct.gains, abs=READ_OFF)
    for one, other in ((quick, direct), (direct, quick)):
        for play in one.plays:
            near = {play._replace(true_count=play.true_count + step) for step in (-1, 0, 1)}
            assert near & set(other.plays), play


def test_a_hand_on_a_token_keeps_to_its_chart_at_any_count():
    indices, basic = hi_lo("free-bet"), basic_strategy("free-bet")
    _, by_plays = charts_with(Rules.parse("free-bet"), basic, indices.plays[:20])
    for row in (row._replace(part="token") for row in ROWS if row.kind != "pair"):
        assert {chart.codes(row) for chart in indices.charts + by_plays} == {basic.codes(row)}
    assert len({chart.code(Row("hard", 16), 10) for chart in by_plays}) == 2


def test_the_best_known_plays_come_first():
    first = {(str(play.row), play.upcard) for play in hi_lo("6D S17").plays[:10]}
    assert {("hard 16", 10), ("hard 15", 10), ("pair 10", 5), ("pair 10", 6)} <= first


def test_a_gain_is_the_typical_shoes_return_with_insurance():
    indices, rules = hi_lo("6D S17"), Rules.parse("6D S17")
    low, high = ([round(n) for n in typical_shoe(rules, HI_LO, count)] for count in (-10, 10))
    assert high == [30, 18, 18, 18, 18, 18, 24, 24, 24, 120]
    usual = expected_value(rules)
    insurance = 30 / 312 * (3 * 120 / 311 - 1) / 2
    assert indices.gain_at(0) == 0
    gains = [expected_value(rules, shoe=shoe) - usual for shoe in (low, high)]
    assert indices.gain_at(-10) == pytest.approx(gains[0], abs=READ_OFF)
    assert indices.gain_at(10) == pytest.approx(gains[1] + insurance, abs=READ_OFF)
    assert list(indices.gains) == sorted(indices.gains)


def test_a_counter_stands_on_16_against_a_ten_once_the_count_is_up():
    game = Blackjack("6D S17", cards="2 6 3 4 2 3 4 5 2 T T T 6 7")
    game.deal()
    for action in ("hit", "hit", "hit", "hit", "stand"):
        game.act(action)
    game.deal()
    assert (game.view.hand.value, game.view.upcard.points) == (16, 10)
    assert basic_strategy("6D S17")(game.view) is Action.HIT
    assert playbook(game.rules, Player(HI_LO))(game.view) is Action.STAND


@pytest.mark.parametrize(
    "name", [*SYSTEMS, QUICK[1], "12 0 0 0 -12 0 0 0 0 0", "0 0 0 0 2 0 0 0 0 -.5"]
)
def test_every_true_count_has_a_typical_shoe(name):
    system = CountingSystem.parse(name)
    for true_count in true_counts_of(system):
        shoe = typical_shoe(Rules.parse("1D"), system, true_count)
        assert min(shoe) > 0 and sum(shoe) == pytest.approx(52)
        running = -sum(count * tag for count, tag in zip(shoe, system.centred_tags, strict=True))
        if system.red_sevens:  # The ten counts do not show that more of the sevens left are black.
            running += true_count / system.squares
        assert running == pytest.approx(true_count, abs=1e-9)


def test_doubled_tags_double_the_indices():
    single, double = (
        compute_indices("classic 4D 75%", tags) for tags in ("hi-lo", "-2 2 2 2 2 2 0 0 0 -2")
    )
    assert single.insurance is None and len(single.plays) > 20
    doubled = {play[:2]: play.true_count for play in double.plays}
    for play in single.plays:
        assert abs(doubled[play[:2]] - 2 * play.true_count) <= 1


def test_progress_rises_to_the_end():
    told = []
    compute_indices(*QUICK, told.append)
    assert told == sorted(told) and told[0] == 0 and 0.5 < told[-1] < 1


def test_there_is_nothing_to_count_at_a_csm():
    with pytest.raises(CountError, match="CSM"):
        kept_indices("CSM", "hi-lo")


def get_afresh(rules=QUICK[0]):
    """The indices as a new process would get them, and whether they had to be computed."""
    kept._in_memory.clear()
    told = []
    return finish(steps_of(rules), told.append), bool(told)


def test_indices_are_computed_once(home):
    computed = compute_indices(*QUICK)
    assert get_afresh() == (computed, True)
    assert get_afresh() == (computed, False)
    assert get_afresh(replace(Rules.parse(QUICK[0]), penetration=50)) == (computed, False)
    assert kept_indices(*QUICK) is kept_indices(*QUICK)
    assert get_afresh(QUICK[0] + " S17")[1]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:500],
        lambda data: data.replace(b"H H", b"S H"),
        lambda data: b"\xff" + data,
    ],
    ids=["empty", "cut short", "changed", "not text"],
)
def test_a_damaged_file_is_computed_again(home, damage):
    computed, _ = get_afresh()
    [file] = (home / "indices").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert get_afresh() == (computed, True)
    assert get_afresh() == (computed, False)


def test_a_folder_that_cannot_be_written_only_means_computing_again(home):
    home.write_text("a file where the folder should be")
    assert get_afresh() == get_afresh() == (compute_indices(*QUICK), True)


def test_only_so_many_are_kept(home, monkeypatch):
    monkeypatch.setattr(index_files, "MOST_FILES", 1)
    monkeypatch.setattr(kept, "MOST_IN_MEMORY", 1)
    get_afresh()
    finish(steps_of(QUICK[0] + " S17"))
    assert len(list((home / "indices").iterdir())) == len(kept._in_memory) == 1


def test_no_file_is_written_unless_asked_for(home):
    kept._in_memory.clear()
    kept_indices(*QUICK)
    assert not home.exists()


def test_callers_who_take_turns_share_the_work():
    kept._in_memory.clear()
    solved_at.cache_clear()
    one, other = steps_of(), steps_of()
    for _ in range(3):
        next(one), next(other)
    one.close()
    finish(other)
    assert solved_at.cache_info().misses == by_count.SOLVES
