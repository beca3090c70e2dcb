"""Runs for players who count as people do."""

import pytest

from upcard.errors import SimulationError, UpcardError
from upcard.simulation import report, simulate

RUN = {"rules": "downtown", "rounds": 300_000, "seed": 1}


def test_a_running_count_is_named_and_a_range_climbs_where_the_edge_begins():
    result = simulate(**RUN, count="ko", spread="1-8")
    found, spread = report(result), result.settings.spread
    assert found.numbers["goes_by"] == "running count"
    assert "By running count" in [section.title for section in found.sections]
    rises = spread.steps()[1][0].start
    assert result.edge_at(range(rises - 3, rises - 2)).mean < 0
    assert result.edge_at(range(rises, rises + 1)).mean > 0
    assert result.with_spread(1).with_spread("1-8").settings.spread == spread


def test_watched_rounds_count_as_sat_out():
    result = simulate(**RUN, count="hi-lo", plays="none", spread="1:5, 3:2x10", enter=2, leave=0)
    numbers = report(result).numbers
    rows = numbers["by_count"]
    assert result.rounds == RUN["rounds"]
    assert 0.3 < numbers["watched"] == numbers["sat_out"] < 1
    assert rows[0]["to"] == 0
    assert sum(row["frequency"] for row in rows) + numbers["watched"] == pytest.approx(1)
    won = sum(row["frequency"] * row["edge"] * row["bets"][0] * row["hands"] for row in rows)
    assert won / 5 == pytest.approx(result.ev, abs=4 * result.stderr)


def test_other_bets_for_the_same_rounds_must_keep_the_hands():
    play = RUN | {"rounds": 20_000, "count": "hi-lo", "plays": "none"}
    result = simulate(**play, spread="0:1, 3:2x8")
    assert result.with_spread("0:out, 3:2x5").ev == simulate(**play, spread="0:out, 3:2x5").ev
    for other in ("1-8", "0:1, 2:2x8", "0:1, 3:2x8, 6:out"):
        with pytest.raises(SimulationError, match="other cards"):
            result.with_spread(other)


def test_workers_do_not_change_the_answer():
    play = RUN | {"rounds": 2**20 + 999, "count": "hi-lo", "plays": "none", "leave": -1}
    one, two = (simulate(**play, spread="0:1, 2:2x4", workers=workers) for workers in (1, 2))
    assert (one.tally, one.ev, one.stderr) == (two.tally, two.ev, two.stderr)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"enter": 1}, "needs a count"),
        ({"count": "hi-lo", "enter": 1.5}, "count to enter at"),
        ({"count": "hi-lo", "leave": -999}, "count to leave below"),
        ({"count": "hi-lo", "enter": 1, "leave": 2}, "as soon as you sat down"),
        ({"count": "ko", "leave": 0}, "sat down at −4"),
        ({"spread": "2x5", "others": 6}, "only one hand"),
        ({"spread": "0:5, 2:2x5"}, "name a count"),
    ],
)
def test_bad_input_is_refused_by_name(given, cause):
    with pytest.raises(UpcardError, match=cause):
        simulate(**RUN, **given)
