"""One player's count and plays."""

import pytest

from tests.support import load
from upcard import Action, Blackjack, Rules
from upcard.analysis import basic_strategy
from upcard.errors import CountError
from upcard.player.chart import UPCARDS, Chart, Row
from upcard.player.indices import FAB_4, ILLUSTRIOUS_18, IndexList, IndexPlay, place_in
from upcard.player.playbook import charts_with
from upcard.reading.players import read_player
from upcard.solver.playbooks import playbook

SHOE = Rules.parse("6D S17")
KO_TAGS = "-1 1 1 1 1 1 1 0 0 -1"


def dealt(cards, rules=SHOE):
    game = Blackjack(rules, cards=cards)
    game.deal()
    return game.view


def book(count="hi-lo", rules=SHOE, **choices):
    return playbook(rules, read_player(count, **choices))


@pytest.mark.parametrize(
    ("count", "start", "cards", "running"),
    [
        ("ko", None, "7S 5H 7H", -17),
        ("ko", 0, "7S 5H 7H", 3),
        (KO_TAGS, -20, "7S 5H 7H", -17),
        ("Red Seven", None, "7S 5H 7C", -11),
        ("red-7", None, "7D 5H 7H", -9),
    ],
)
def test_an_unbalanced_count_goes_by_its_running_count(count, start, cards, running):
    assert read_player(count, start=start).count(dealt(cards)) == (running, running)


@pytest.mark.parametrize(
    ("estimate", "rounding", "running", "unseen", "count"),
    [
        ("exact", "floor", 7, 130, 2),
        ("full", "floor", 6, 130, 2),  # Two and a half decks are taken for three,
        ("full", "floor", 6, 129, 3),
        ("full", "floor", 6, 10, 6),  # and a few cards for one.
        ("half", "floor", 6, 39, 6),
        ("half", "floor", 6, 38, 12),
        ("quarter", "floor", 3, 20, 6),
        ("exact", "floor", -3, 104, -2),
        ("exact", "truncate", -3, 104, -1),
        ("exact", "round", -3, 104, -1),
        ("exact", "round", 3, 104, 2),
        ("exact", "round", -7, 208, -2),
    ],
)
def test_decks_are_judged_and_the_count_rounded(estimate, rounding, running, unseen, count):
    player = read_player("hi-lo", deck_estimate=estimate, rounding=rounding)
    assert player.count_for(running, unseen) == count


@pytest.mark.parametrize(
    ("count", "choices", "cause"),
    [
        (KO_TAGS, {}, r"unbalanced: a whole deck counts to \+4.*--start"),
        ("hi-lo", {"start": 3}, "is balanced"),
        ("ko", {"start": 101}, "from -100 to 100"),
        ("ko", {"rounding": "round"}, "goes by the running count"),
        ("zen", {"deck_estimate": "third"}, "exact, quarter, half or full"),
        ("zen", {"indices": -1}, "from 0 to 1000"),
        (None, {"indices": "i18"}, "needs a count"),
        ("9 9 9 9 9 9 9 9 9 0", {"start": 0}, "would end this shoe"),
    ],
)
def test_what_cannot_work_is_refused_by_name(count, choices, cause):
    with pytest.raises(CountError, match=cause):
        book(count, **choices)


def test_the_named_plays_are_the_published_ones():
    named = {
        (row.number * (2 if row.kind == "pair" else 1), up, action)
        for row, up, action in ILLUSTRIOUS_18 + FAB_4
    }
    published = {
        (
            sum(map(int, play["hand"].split())),
            int({"T": 10, "A": 11}.get(play["up"], play["up"])),
            play["action"],
        )
        for play in load("published.json")["hi_lo_indices"]
        if play["hand"] != "insurance"
    }
    assert named == published


@pytest.mark.parametrize(("plays", "known"), [("i18", 17), ("i18+fab4", 17), (1, 0), ("5", 4)])
def test_insurance_is_one_of_the_plays(plays, known):
    chosen = book(indices=plays)
    assert (len(chosen.plays), chosen.insurance) == (known, 3)


def test_a_play_that_is_not_known_is_not_made():
    soft_19, twelve, fives = dealt("A 6 8"), dealt("T 3 2"), dealt("5 T 5 5")
    assert book(indices="all").play_at(5, soft_19) is Action.DOUBLE
    assert [book(indices="i18").play_at(5, view) for view in (soft_19, twelve, fives)] == [
        Action.STAND,
        Action.STAND,
        Action.DOUBLE,  # As any ten does.
    ]
    assert set(book(indices="none").charts) == {basic_strategy(SHOE)}


def test_all_the_plays_laid_over_basic_strategy_give_the_solved_charts():
    solved = book().solved
    counts, charts = charts_with(SHOE, basic_strategy(SHOE), solved.plays)
    for count in solved.counts:
        assert charts[place_in(counts, count)] == solved.chart_at(count)


def test_a_books_numbers_change_the_players_own_chart_and_solve_nothing():
    own = Chart({**basic_strategy(SHOE).rows, Row("hard", 16): "S" * len(UPCARDS)})
    play = IndexPlay(Row("hard", 16), 10, 30, Action.STAND, Action.HIT)
    listed = book(indices=IndexList((play,)), chart=own)
    assert [listed.play_at(count, dealt("T T 6 5")) for count in (29, 30)] == ["hit", "stand"]
    assert (listed(dealt("T 9 6")), listed.solved) == ("stand", None)


def test_a_range_of_bets_climbs_from_kos_published_key_count():
    """Vancura and Fuchs give -4 at six decks, and the top bet from the pivot of +4."""
    ko = book("ko", spread="1-8")
    assert [ko.spread.bet_at(count) for count in (-20, -5, -4, 4)] == [1, 1, 2, 8]


def test_a_running_counts_index_is_for_half_way_to_the_cut_card():
    def sixteen(rules):
        [play] = [p for p in book("ko", Rules.parse(rules)).plays if p[:2] == (Row("hard", 16), 10)]
        return play.true_count

    # Hi-Lo stands from an average shoe on, which KO counts as -20 and 4 for each deck dealt.
    assert sixteen("6D S17 75%") == pytest.approx(-20 + 4 * 2.25, abs=1)
    assert sixteen("6D S17 30%") == pytest.approx(-20 + 4 * 0.9, abs=1.5)


def test_indices_suit_the_rounding():
    """Truncating makes -1.5 into -1, so most negative indices are one higher."""
    floored = {play[:2] + play[3:]: play.true_count for play in book().plays}
    for play in book(rounding="truncate").plays[:40]:
        index = floored[play[:2] + play[3:]]
        if index:
            assert play.true_count == index + (index < 0)
