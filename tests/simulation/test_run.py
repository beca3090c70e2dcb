"""Running: seeds, threads, stopping, refusals, and what gets loaded."""

import json
import os
import subprocess
import sys
import threading
import tracemalloc
from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.simulation.support import checked, made_up
from upcard.errors import (
    BetError,
    ChartError,
    CountError,
    MissingExtraError,
    SettingError,
    SimulationError,
    UpcardError,
)
from upcard.simulation import Money, plot, report, simulate
from upcard.simulator.chunks import Chunk, cut_up, without_end
from upcard.simulator.tally import AtCount, Ledger
from upcard.text.plots import as_svg
from upcard.uses.plots import panels_of, plot_of

COUNTER = {"rules": "downtown", "count": "hi-lo", "plays": "none", "spread": "10-80", "seed": 7}


def python(code, **env):
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_one_seed_gives_one_result_on_any_number_of_threads():
    one, three = (simulate(**COUNTER, rounds=3_500_001, workers=n) for n in (1, 3))
    assert one.rounds == 3_500_001
    assert (one.tally, one.ev, one.stderr) == (three.tally, three.ev, three.stderr)
    assert simulate(**COUNTER | {"seed": 8}, rounds=3_500_001).tally != one.tally


def test_within_plays_just_long_enough_and_alike_on_any_number_of_threads():
    shares = []
    one = simulate(**COUNTER, within="0.015%", workers=1, progress=shares.append)
    four = simulate(**COUNTER, within=0.00015, workers=4)
    assert (one.rounds, one.ev, one.stderr) == (four.rounds, four.ev, four.stderr)
    assert one.stderr <= 0.00015 < simulate(**COUNTER, rounds=one.rounds - 2**20).stderr
    assert not (one.stopped or one.with_spread("1-100").stopped)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_a_run_that_may_end_early_takes_its_chunks_in_order():
    def chunk(rounds):
        return {0: AtCount(*[np.array([rounds])] * 4)}

    ledger = Ledger(lambda tally: tally[0].results.sum() >= 3)
    for number in (3, 1, 0, 2):
        ledger.add(number, chunk(2**number))
    assert (ledger.tally[0].results.sum(), ledger.has_enough) == (3, True)


def test_chunks_without_end_grow_but_overshoot_little():
    chunks = list(islice(without_end(seed=1), 500))
    assert chunks[0] == Chunk(1, 0, 2**20)
    assert 2**20 < chunks[200].rounds <= sum(chunk.rounds for chunk in chunks[:200]) / 64
    assert chunks[-1].rounds == 2**26


def test_figures_firm_up_until_the_run_is_stopped():
    stop, seen = threading.Event(), {}

    def look(result):
        seen[result.rounds] = result.stderr
        if result.rounds >= 2 * min(seen):
            stop.set()

    result = simulate(within="0.00001%", seed=1, workers=1, so_far=look, stop=stop)
    assert seen[max(seen)] < seen[min(seen)]
    assert result.stopped
    assert report(result).warnings[0].endswith("before the error was down to 0.00001%.")


def test_a_run_without_a_seed_names_one_that_repeats_it():
    first = simulate(rounds=1000)
    assert simulate(rounds=1000, seed=first.seed).tally == first.tally
    assert checked(rounds=1000).seed != first.seed


@given(st.integers(2, 10**11))
def test_the_chunks_make_up_the_run(rounds):
    chunks = list(cut_up(rounds, seed=1))
    assert sum(chunk.rounds for chunk in chunks) == rounds
    assert [chunk.number for chunk in chunks] == list(range(len(chunks)))


def test_progress_rises_to_one():
    shares = []
    simulate(rounds=3e6, progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_the_longest_run_starts_in_little_memory_and_stops_with_what_it_has():
    simulate(rounds=2)
    stop = threading.Event()
    tracemalloc.start()
    result = simulate(rounds=1e15, workers=2, progress=lambda done: done and stop.set(), stop=stop)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6
    assert result.stopped
    assert abs(result.ev + 0.0064) < 6 * result.stderr
    assert report(result).warnings[0].startswith(f"Stopped after {result.rounds:,} of 1,000,")


def test_a_run_stopped_before_its_first_round_still_reports():
    stop = threading.Event()
    stop.set()
    result = simulate(rounds=1e9, count="zen", stop=stop)
    numbers = report(result, Money(100)).numbers
    assert (numbers["rounds"], numbers["ev"]) == (0, None)
    assert numbers.keys() == report(made_up({0: {1: 2}}), Money(10)).numbers.keys()
    json.dumps(numbers, allow_nan=False)
    with pytest.raises(SimulationError, match="nothing to plot"):
        plot(result)


def test_an_interrupt_ends_the_threads():
    def interrupt(done):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(rounds=1e15, progress=interrupt)
    assert not [t for t in threading.enumerate() if t.name.startswith("upcard-simulation")]


@pytest.mark.parametrize(("wins", "short"), [(5_100, True), (4_900, True), (5_200, False)])
def test_a_run_too_short_to_tell_the_sign_says_so(wins, short):
    worded = report(made_up({0: {1: wins, -1: 10_000 - wins}}))
    assert worded.numbers["sign_known"] is not short
    assert any("too short to tell the sign" in warning for warning in worded.warnings) is short


wins = st.dictionaries(
    st.sampled_from([-8, -1, "-1/2", 0, 1, "6/5"]), st.integers(2, 99), min_size=1
)


@given(
    st.dictionaries(st.sampled_from([-200, -1, 0, 2, 5, 200]), wins, min_size=1),
    st.sampled_from(["1", "1-1000000000", "5-20, <2:out", "<200:out, 200:1"]),
    st.sampled_from([None, 0.01, 50, 1e14]),
)
@settings(max_examples=40)
def test_any_result_makes_a_report_of_plain_data(tally, spread, bankroll):
    worded = report(made_up(tally, count="hi-lo", spread=spread), Money(bankroll, hours=0.1))
    assert "nan" not in json.dumps(asdict(worded), allow_nan=False)
    assert sum(row["frequency"] for row in worded.numbers["by_count"]) == pytest.approx(1)
    assert 0 <= (worded.numbers["trip_risk"] or 0) <= 1


@pytest.mark.parametrize("show", [report, plot])
def test_a_bare_number_is_not_money(show):
    with pytest.raises(SettingError, match=r"Money\(10_000\)"):
        show(made_up({0: {1: 2}}), 1000)


def test_plots_are_svg_and_leave_pyplot_alone():
    result = simulate(**COUNTER, rounds=1e5)
    both, fan = plot(result, Money(2000)), plot(result, only="bankroll")
    assert ElementTree.fromstring(both).tag.endswith("svg")
    assert b"Your edge by true count" in both
    assert b"Your bankroll over a trip" in both
    assert b"true count" not in fan
    assert "matplotlib.pyplot" not in sys.modules
    with pytest.raises(SimulationError, match="can plot bankroll"):
        plot(made_up({0: {1: 2}}), only="counts")


def words_in_plots(result):
    drawn = (ElementTree.fromstring(as_svg(plot_of(result, it))) for it in panels_of(result))
    return [text for picture in drawn for text in picture.itertext()]


def test_a_pages_plots_need_no_matplotlib_and_say_what_the_report_does(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    result = simulate(**COUNTER, rounds=1e5, bankroll=800, hours=5)
    words, told = words_in_plots(result), report(result)
    assert {"Your edge by true count", "Your bankroll over a trip"} <= set(words)
    assert f"ruin: {dict(told.headline)['Ruin within 5 hours']}" in words
    bars = [shape.points[1][1] for shape in plot_of(result, "counts").shapes if not shape.width]
    assert bars == [100 * row["edge"] for row in told.numbers["by_count"]]


@pytest.mark.parametrize("play", [{"rounds": 2, "hours": 0.01}, {"rounds": 500, "enter": 60}])
def test_a_run_with_next_to_nothing_in_it_is_still_plotted(play):
    assert "Your winnings over a trip" in words_in_plots(simulate(**COUNTER, **play))


@pytest.mark.parametrize(
    ("bad", "kind", "cause"),
    [
        ({"rounds": 0}, SimulationError, "whole number from 2"),
        ({"rounds": "2.5"}, SimulationError, "whole number from 2"),
        ({"rounds": float("nan")}, SimulationError, "whole number from 2"),
        ({"rounds": "many"}, SimulationError, "whole number from 2"),
        ({"rounds": "1e999999999"}, SimulationError, "counters hold"),
        ({"rounds": 10**15 + 1}, SimulationError, "counters hold"),
        ({"within": "1%"}, SimulationError, "either a number of rounds"),
        *(
            ({"rounds": None, "within": bad}, SimulationError, "written as 0.002%")
            for bad in (0, "-1%", "1e-9", 2, "100%", "nan", "soon", "", True, "0,002%")
        ),
        ({"seed": -1}, SettingError, "seed"),
        ({"workers": 0}, SettingError, "workers"),
        ({"others": 7}, SettingError, "other players"),
        ({"spread": "1-8"}, SimulationError, "name a count"),
        ({"plays": "none"}, UpcardError, "needs a count"),
        ({"count": "hi-lo", "rules": "CSM"}, CountError, "nothing to count"),
        ({"chart": "chart.csv"}, ChartError, "read_chart"),
        ({"scheduler": "nowhere"}, SimulationError, "address looks like"),
        ({"scheduler": "127.0.0.1:99999"}, SimulationError, "address looks like"),
        ({"scheduler": "127.0.0.1:1", "workers": 2}, SimulationError, "its own workers"),
    ],
)
def test_bad_settings_are_refused_by_name(bad, kind, cause):
    with pytest.raises(kind, match=cause):
        checked(**{"rounds": 10} | bad)


@pytest.mark.parametrize(
    ("money", "kind", "cause"),
    [
        *(({"bankroll": bad}, BetError, "bankroll") for bad in (-1, 0, "nan", 1e15, True)),
        ({"rounds_per_hour": 0}, SettingError, "Rounds an hour"),
        ({"hours": "inf"}, SettingError, "hours"),
        *(({"bankroll": bad}, BetError, "ambiguous") for bad in ("10.000", "1,5")),
        *(({"risk": bad}, SettingError, "5% or 0.05") for bad in (0, 5, "100%", "%")),
    ],
)
def test_bad_money_is_refused_by_name(money, kind, cause):
    with pytest.raises(kind, match=cause):
        Money(**money)


def test_numbers_as_people_type_them():
    for text in ("1e9", "1B", "1,000,000,000", "1_000_000_000", "1000m", 1e9):
        assert checked(rounds=text).rounds == 10**9
    for text in ("0.002%", " ±0.002 % ", "2e-5", 0.00002):
        assert checked(within=text).within == pytest.approx(2e-5)
    assert Money("$10,000", "80", "1.5", " 1 %") == Money(10_000, 80, 1.5, 0.01)


@given(st.text(max_size=12) | st.text("0159.,e-%km", max_size=12) | st.floats() | st.integers())
def test_any_number_is_taken_or_refused(value):
    with suppress(UpcardError):
        assert 2 <= checked(rounds=value).rounds <= 10**15
    with suppress(UpcardError):
        assert 1e-8 <= checked(within=value).within < 1
    with suppress(UpcardError):
        assert 0 < Money(bankroll=value).bankroll <= 10**14
    with suppress(UpcardError):
        assert 0 < Money(risk=value).risk < 1


@pytest.mark.parametrize(
    ("module", "extra", "call"),
    [
        ("numba", "sim", lambda: checked(rounds=10)),
        ("matplotlib", "sim", lambda: plot(made_up({0: {1: 2}}))),
        ("distributed", "cluster", lambda: checked(rounds=10, scheduler="127.0.0.1:1")),
    ],
)
def test_a_missing_extra_is_named(monkeypatch, module, extra, call):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(MissingExtraError, match=rf"pip install .*\[{extra}\]"):
        call()


@pytest.mark.parametrize(
    ("receipt", "command"),
    [
        ("pyvenv.cfg", '/env/python -m pip install ".[gym]"'),
        ("pipx_metadata.json", 'pipx install --force ".[sim,gym]"'),
        ("uv-receipt.toml", 'uv tool install --force ".[sim,gym]"'),
    ],
)
def test_the_command_for_an_extra_suits_the_install(monkeypatch, tmp_path, receipt, command):
    (tmp_path / receipt).touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/env/python")
    assert str(MissingExtraError.naming("gym", "It")).endswith(f"run: {command}")


def test_checking_loads_nothing_heavy():
    loaded = python(
        "import sys, upcard.uses.simulate as s, upcard.reading.players as f;"
        "s.Question(player=f.read_player('zen', spread='1-8')).settings();"
        "print({'numba', 'numpy', 'matplotlib', 'distributed'} & set(sys.modules))"
    )
    assert loaded == "set()"


RUN = "from upcard.simulation import simulate; print(simulate('classic', rounds=999, seed=1).ev)"


def test_it_runs_where_no_cache_can_be_written(tmp_path):
    (tmp_path / "file").touch()  # Not even an administrator can make a folder inside a file.
    nowhere = {
        "NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache"),
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
    }
    assert float(python(RUN, **nowhere)) == simulate("classic", rounds=999, seed=1).ev


def test_the_kernel_is_cached_and_a_damaged_cache_is_survived(tmp_path):
    first = python(RUN, NUMBA_CACHE_DIR=str(tmp_path))
    (cached,) = tmp_path.rglob("*.nbc")
    cached.write_bytes(cached.read_bytes()[:100])
    assert python(RUN, NUMBA_CACHE_DIR=str(tmp_path)) == first
