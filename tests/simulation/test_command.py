import json
import os
import sys

import pexpect
import pytest

from tests.simulation.support import CHART, CHART_FILE
from tests.support import UPCARD, run
from upcard.simulation import Money, report, simulate


def test_every_option_reaches_the_figures(tmp_path):
    options = (
        "--rules downtown --rounds 2e5 --seed 4 --workers 1 --count zen --indices none --others 2 "
        "--spread 5-40 --bankroll 900 --rounds-per-hour 70 --hours 3 --risk 1% --json"
    )
    done = run("simulate", *options.split(), "--chart", CHART_FILE, "--plot", tmp_path / "a.PNG")
    assert done.returncode == 0
    assert done.stderr.splitlines()[1:] == ["7 cells differ from basic strategy."]
    play = {"count": "zen", "plays": "none", "others": 2, "spread": "5-40", "chart": CHART}
    result = simulate("downtown", rounds=2e5, seed=4, **play)
    printed, expected = json.loads(done.stdout), report(result, Money(900, 70, 3, 0.01)).numbers
    assert printed.pop("seconds") > 0
    del expected["seconds"]
    assert printed == expected
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")


def test_within_takes_the_place_of_rounds():
    printed = json.loads(run("simulate", "--within", "0.005%", "--seed", 1, "--json").stdout)
    assert 0.00003 < printed["stderr"] <= printed["within"] == 0.00005
    assert not printed["stopped"]
    assert 0 < abs(printed["played_ev"] - printed["ev"]) < 0.004


def test_the_report_fits_a_plain_terminal():
    options = "--rounds 3000 --seed 1 --count hi-lo --indices none --spread 10-80 --bankroll 5000"
    done = run("simulate", *options.split(), env={"PYTHONIOENCODING": "ascii", "COLUMNS": "80"})
    assert done.stdout.startswith("Rules: casino")
    for words in ("An hour of 100 rounds", "Over a lifetime", ">=+5", "too short to tell"):
        assert words in done.stdout
    assert "?" not in done.stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--count hi-lo --spread 1-x", "spread"),
        ("--bankroll -5", "bankroll"),
        ("--rounds 1e8 --within 1%", "either"),
        ("--rounds 1e30", "counters"),
        ("--rounds 1e15 --plot fan.gif", "svg, png or pdf"),
        ("--rounds 1e15 --plot no/such/fan.svg", "no such folder"),
    ],
)
def test_bad_input_is_one_line_before_any_round(options, cause):
    done = run("simulate", *options.split())
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert cause in line


def test_ctrl_c_reports_what_it_has():
    arguments = [*UPCARD[1:], "simulate", "--rounds", "2e9", "--workers", "1"]
    env = os.environ | {"TERM": "xterm", "PYTHONUTF8": "1"}
    with pexpect.spawn(sys.executable, arguments, env=env, encoding="utf-8", timeout=120) as shell:
        shell.expect(r" [1-9]%")
        shell.sendintr()
        shell.expect(r"Stopped after [1-9][\d,]+ of 2,000,000,000 rounds")
        shell.expect("Return")
        shell.expect(pexpect.EOF)
    assert shell.exitstatus == 130
