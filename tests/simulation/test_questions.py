"""One question gets one answer, from the command, the route and the library."""

import base64
import json
import time
from inspect import signature

import pytest

from tests.promises.client import connected
from tests.simulation.support import CHART, CHART_FILE
from tests.support import run
from upcard import simulation
from upcard.simulation import Money, compare, report, simulate
from upcard.simulator import settings
from upcard.uses.questions import parts_of, use_named

TABLE = {"limits": "50-200", "others": 2}
COUNTER = {"count": "hi-lo", "spread": "25-300", "indices": "none", "leave": -2}
RUN = {"bankroll": "20,000", "risk": "1%", "rounds": "200000", "seed": 3}
QUESTIONS = {
    "trip": {"rules": "2D H17", **TABLE, "bankroll": "900", "hours": "0.5", "seed": 3},
    "simulate": {"rules": "2D H17", **TABLE, **COUNTER, **RUN, "hours": "5", "kelly": "0.3"},
    "compare": {"tables": ["2D H17", "1D CSM $5-$20"], **TABLE, **COUNTER, **RUN},
}


def in_python(question):
    return {name.replace("indices", "plays"): value for name, value in question.items()}


def figures(numbers):
    return json.loads(json.dumps(numbers | {"seconds": None}))


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_command_the_route_and_the_library_agree(name):
    question = QUESTIONS[name]
    answer = getattr(simulation, name)(**in_python(question), chart=CHART)
    expected = figures(use_named(name).report(answer).numbers)

    flags = [f"--{key}={value}" for key, value in question.items() if key != "tables"]
    done = run(name, *question.get("tables", ()), *flags, "--chart", CHART_FILE, "--json")
    assert figures(json.loads(done.stdout)) == expected

    asked = question | {"chart": base64.b64encode(CHART_FILE.read_bytes()).decode()}
    with connected("casino") as api:
        assert figures(api.post(name, **asked)["numbers"]) == expected
        if name == "simulate":
            api.post("simulate/start", **asked)
            while (watched := api.get("simulate"))["running"]:
                time.sleep(0.05)
            assert figures(watched["numbers"]) == expected


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_library_takes_every_part_of_a_question(name):
    parts = in_python(parts_of(use_named(name).Question))
    assert parts.keys() <= signature(getattr(simulation, name)).parameters.keys()


def test_a_row_of_compare_is_the_answer_of_simulate():
    question = in_python(COUNTER | RUN) | {"others": 2, "chart": CHART}
    (row,) = compare(["2D H17 $50-$200"], **question).tables
    numbers = report(simulate("2D H17 $50-$200", **question)).numbers
    for key in ("ev", "stderr", "sd", "n0", "score", "bankroll_needed", "lifetime_risk"):
        assert getattr(row.counter, key) == numbers[key]
    assert row.counter.hour == numbers["hour"]["win"]
    flat = simulate("2D H17", bet=50, others=2, chart=CHART, rounds=RUN["rounds"], seed=3)
    assert row.hour == pytest.approx(report(flat).numbers["hour"]["win"])


def test_bets_are_cut_to_the_limits_however_they_are_given():
    play = {"count": "hi-lo", "plays": "none", "rounds": 50_000, "seed": 1}
    spread = "<0:out, 0:25, 2:100, 4:300"
    by_hand = report(simulate("2D", spread="<0:out, 0:50, 2:100, 4:200", **play)).numbers
    for told in (
        report(simulate("2D $50-$200", spread=spread, **play)),
        report(simulate("2D", limits=(50, 200), spread=spread, **play)),
        report(simulate("2D", spread=spread, **play), Money(limits="50-200")),
    ):
        assert told.numbers["hour"] == by_hand["hour"]
        assert "you bet 50 to 200, not 25 to 300" in told.warnings[0]


@pytest.mark.parametrize(
    ("given", "pace"),
    [
        ({}, 100),
        ({"others": 0}, 209),
        ({"others": 5}, 60),
        ({"others": 5, "rounds_per_hour": 9}, 9),
    ],
)
def test_the_pace_follows_the_other_players(given, pace):
    told = report(simulate("classic", rounds=100, **given), Money(500))
    assert told.numbers["hour"]["rounds"] == pace
    assert f"The pace is {pace} rounds an hour" in told.notes[0]


def test_with_no_length_a_run_ends_when_the_error_is_small_or_at_the_cap(monkeypatch):
    result = simulate("6D S17", seed=1)
    assert result.stderr <= 0.01 * abs(result.ev) and result.rounds < 10**7
    assert not result.stopped
    monkeypatch.setattr(settings, "MOST_OPEN_ROUNDS", 50_000)
    capped = simulate("6D S17", seed=1)
    assert (capped.rounds, capped.stopped) == (50_000, False)
