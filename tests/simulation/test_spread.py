from itertools import combinations_with_replacement

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.simulation.support import made_up
from upcard.errors import SimulationError
from upcard.player.spread import TRUE_COUNTS, Bet, Spread
from upcard.reading.spreads import parse_spread, spread_warning
from upcard.simulation import report
from upcard.simulator.suggest import best_spread
from upcard.text.bet_advice import steps_of
from upcard.text.betting import bets_text


@pytest.mark.parametrize(
    ("texts", "from_minus_one"),
    [
        (["10", "$10", 10, "10-10"], [10] * 7),
        (["1-8", "1 to 8", "1–8", "1..8", " 1 - 8 ", "1:8"], [1, 1, 1, 3, 5, 6, 8]),
        (["$25-$200"], [25, 25, 25, 75, 125, 150, 200]),
        (["1,2,4,8", "1-2-4-8", "1 2 4 8", "1/2/4/8", "1, 2, 4, 8"], [1, 1, 1, 2, 4, 8, 8]),
        (["0,1,2"], [0, 0, 0, 1, 2, 2, 2]),
        (
            [
                "0:1, 2:4, 4:8",
                "0:1,2:4,4:8",
                "4:8 0:1 2:4",
                "<=1:1; 2-3:4; 4+:8",
                "TC≤+1 = 1, TC 2 to 3 = 4, TC ≥ 4 = 8",
                "<2:1\n2:4\n>3:8",
                "1-:1, +2->4, +4→8",
                "1 at ≤+1, 4 at +2 to +3, 8 at ≥+4",
                "1 up to +1, 4 from +2, 8 from +4",
                "+1 or less: 1, +2: 4, +4 or more: 8",
                "TC 1 and below = $1\nTC 2 = $4\nTC 4 and up = $8",
                "$1 below +2; $4 @ TC 2; $8 above +3",
                "1 unit at +1 or lower, 4 units from +2 to +3, 8 units at a true count of 4+",
                "at 0 bet 1, at +2 bet 4, at +4: bet 8",
                "bet 1 at 0 bet 4 at 2 bet 8 at 4",
                "bet 1 at 0, bet 4 at 2, bet 8 at 4",
            ],
            [1, 1, 1, 4, 4, 8, 8],
        ),
        (
            ["<0:out, 0:10, 2:40", "−1:0, 0:$10, 2:$40", "-3..-1:0, 0:10, 2:40"],
            [0, 10, 10, *[40] * 4],
        ),
        (
            ["1-8, <0:out", "<=-1:0 1-8", "1-8, sit out below 0"],
            [0, 1, 1, 3, 5, 6, 8],
        ),
        (["2:1,000 -1:5", "TC 2:1,000 TC -1:5"], [5, 5, 5, *[1000] * 4]),
        (["5, <2:out"], [0, 0, 0, 5, 5, 5, 5]),
    ],
)
def test_spreads_as_people_type_them(texts, from_minus_one):
    for text in texts:
        spread = parse_spread(text)
        assert [spread.bet_at(count) for count in range(-1, 6)] == from_minus_one, text
        assert (spread.bet_at(-999), spread.bet_at(999)) == (from_minus_one[0], from_minus_one[-1])


@pytest.mark.parametrize(
    "text", ["1:1, 2:4, 3:2x8", "1,4,2x8", "0:1 2:1X4 3+:2 × $8", "1:1, 2:4, 3: 2 hands of 8"]
)
def test_two_hands_as_people_type_them(text):
    spread = parse_spread(text)
    assert [spread.at(count) for count in range(1, 5)] == [(1, 1), (4, 1), (8, 2), (8, 2)]
    assert str(spread) == "<=1:1, 2:4, 3:2x8"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("lots", "'lots' is not a bet"),
        ("-5", "is not a bet"),
        ("1-", "is not a bet"),
        ("0:1, 2:-4", "'-4' is not a bet"),
        ("1-2.5", "whole number"),
        ("1-2000000000", "up to 1000000000"),
        ("100,500,1,000", "thousands without"),
        ("0:100, 2:1,50", "give every bet its count"),
        ("200,100", "fall"),
        ("8-1", "fall"),
        ("0:1, 3:3x8", "one hand or two"),
        ("0:1, 3:2xout", "one hand or two"),
        ("0:1, 3:2x", "not a bet"),
        ("1-2x8", "at which count the second hand"),
        ("0", "never bets"),
        ("0-8", "sit out"),
        ("+1:8", "one count's bet"),
        ("TC 4: 10", "one count's bet"),
        ("10 at 4", "one count's bet"),
        ("+3 or more: 75", "one count's bet"),
        ("20 from +2, 40 from +3", "no bet below 2"),
        ("5 at ≤+1, 40 at ≥+3", "no bet for a count of 2"),
        ("+1 at 5, +2 at 20", "not a bet"),
        ("5 at ≤+1, 20 at ≥+2, by the running count", "leave out 'running count'"),
        ("1-8 a round", "not a bet"),
        ("2+:4, 4+:8", "no bet below 2"),
        ("0:1, 2:4, 2:8", "two bets for a count of 2"),
        ("<=2:1, 2:4", "two bets for a count of 2"),
        ("<0:1, 2:4", "no bet for a count of 0"),
        ("0:1, 999:4", "count is from"),
        ("<2+:1, 5:3", "in two ways"),
        ("1," * 2000, "Write a range"),
        (None, "Write a range"),
        (True, "Write a range"),
    ],
)
def test_what_cannot_be_read_is_refused_by_cause(text, cause):
    with pytest.raises(SimulationError, match=f"Cannot read the spread.*{cause}"):
        parse_spread(text)


counts = st.integers(TRUE_COUNTS[0], TRUE_COUNTS[-1])


@given(st.dictionaries(counts, st.integers(0, 10**9), min_size=2).filter(lambda d: any(d.values())))
def test_each_count_named_has_its_bet_and_the_text_parses_back(bets):
    spread = parse_spread(", ".join(f"{count}:{bet}" for count, bet in bets.items()))
    assert {count: spread.bet_at(count) for count in bets} == bets
    assert parse_spread(str(spread)) == spread


bets = st.builds(Bet, st.integers(1, 10**9) | st.integers(1, 3000), st.integers(1, 2))


@given(st.dictionaries(counts, bets | st.just(Bet(0)), max_size=8), bets)
def test_every_printed_spread_reads_back(steps, lowest):
    steps[TRUE_COUNTS[0]] = lowest
    each = [steps[max(first for first in steps if first <= count)] for count in TRUE_COUNTS]
    spread = Spread(*zip(*each, strict=True))
    for text in (str(spread), bets_text(spread), steps_of(spread)):
        assert parse_spread(text) == spread, text
        assert spread_warning(text) is None


pieces = st.sampled_from([*"0125-+:,<>= .$", "out", "tc", "to", "200", "-200", " at ", "from "])


@given(st.text(max_size=20) | st.lists(pieces, max_size=12).map("".join))
def test_any_text_is_a_spread_or_a_refusal_of_one_line(text):
    try:
        spread = parse_spread(text)
    except SimulationError as error:
        assert "\n" not in str(error)
    else:
        assert len(spread.bets) == len(TRUE_COUNTS)
        assert parse_spread(str(spread)) == spread


def coins(edges):
    """For each true count, so many rounds of an even bet with this edge in per cent."""
    return {
        count: {1: rounds * (100 + edge), -1: rounds * (100 - edge)}
        for count, (rounds, edge) in edges.items()
    }


EDGES = {-1: (400, -2), 0: (300, -1), 1: (150, 1), 2: (80, 2), 3: (40, 4), 4: (30, 7)}


@pytest.mark.parametrize("floor", ["", ", <0:out"])
def test_no_spread_within_the_limits_beats_the_suggestion(floor):
    result = made_up(coins(EDGES), count="hi-lo", spread="5-35" + floor)
    best = best_spread(result)
    assert (best.base, best.largest, best.bet_at(-1)) == (5, 35, 0 if floor else 5)
    rivals = (
        result.with_spread(
            "0:5, " + ", ".join(f"{n}:{bet}" for n, bet in enumerate(bets, 1)) + floor
        ).score
        or 0
        for bets in combinations_with_replacement(range(5, 36, 5), 4)
    )
    assert result.with_spread(best).score >= max(rivals) > result.score


def test_a_rare_unlucky_count_does_not_lower_the_bet():
    result = made_up(coins(EDGES | {5: (1, -9)}), count="hi-lo", spread="1-8")
    assert best_spread(result).bet_at(5) == 8


def test_a_game_that_no_spread_beats_gets_no_suggestion():
    result = made_up(coins({0: (900, -5), 3: (10, 1)}), count="hi-lo", spread="1-4")
    worded = report(result)
    assert worded.numbers["suggestion"] is None
    assert worded.sections[-1].lines == ["No spread within these limits won in this run."]
