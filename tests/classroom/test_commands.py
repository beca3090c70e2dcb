"""`upcard assignment`, as it is run."""

import csv
import io
import json
import os
import re
from pathlib import Path

import pexpect

from tests.classroom.support import solution, write, zipped
from tests.support import UPCARD, run

RIGHT = solution()
CARDS, _, REST = RIGHT.partition("class Hand:")


def test_the_command(tmp_path):
    spoilt = CARDS.replace("return 11", "return 1")
    files = {
        "Zoë Núñez/blackjack.py": RIGHT,
        "=1+1/blackjack.py": "import random\nfrom cards import Card\nclass Hand:" + REST,
        "=1+1/cards.py": spoilt,
        "[bold]/blackjack.py": "raise ValueError('\\x1b[2J\\ud800')",
    }
    folder, sheet = write(tmp_path / "class", files), tmp_path / "marks.csv"
    done = run("assignment", "check", folder, "--json", "--csv", sheet)
    assert (done.returncode, done.stderr) == (1, "")
    helped, broken, right = json.loads(done.stdout)["submissions"]
    assert (right["file"], right["passed"]) == (str(folder / "Zoë Núñez" / "blackjack.py"), 22)
    (failed,) = (check for check in helped["checks"] if not check["passed"])
    assert failed["name"] == "Card: points of an ace"
    assert failed["message"].endswith("cards.py, line 14: return 1")
    assert "ValueError: \\x1b[2J\\ud800" in broken["checks"][0]["message"]
    assert sheet.read_bytes().startswith(b"\xef\xbb\xbfstudent,file,passed,total,percent,")
    rows = list(csv.DictReader(io.StringIO(sheet.read_text(encoding="utf-8-sig"))))
    assert [(row["student"], row["percent"], row[failed["name"]]) for row in rows] == [
        ("'=1+1", "96", "0"),
        ("[bold]", "", ""),
        ("Zoë Núñez", "100", "1"),
    ]


def test_from_a_download_to_the_sites_sheet(tmp_path):
    download = {
        "[bold]_7_assignsubmission_file/blackjack.py": "x = (",
        "Zoë_8_assignsubmission_file/work.zip": zipped({"a.py": "import upcard\n" + RIGHT}),
        "Al_9_assignsubmission_file/a.py": solution("java", ("return 11", "return 1")),
    }
    heading = "Identifier,Full name,Grade,Maximum grade\r\n"
    sheet = heading + "Participant 7,[bold],,100.00\r\nParticipant 8,Zoë,{},100.00\r\n"
    write(tmp_path, {"all.zip": zipped(download), "sheet.csv": sheet.format("")})
    options = ["--roster", tmp_path / "sheet.csv", "--out-of", 90, "--feedback", tmp_path / "out"]
    done = run("assignment", "check", tmp_path / "all.zip", *options, "--csv", tmp_path / "a.csv")
    table = " ".join(done.stdout.split())
    assert "[bold] (7) Not checked Al (9) 86.4 21 of 22 Card: getPointValue() of an ace" in table
    assert "Zoë (8) 90 22 of 22 (imports Upcard)" in table and "SyntaxError" in table
    assert (done.returncode, done.stderr) == (1, "upcard: Al (9) has no row in the sheet.\n")
    assert (tmp_path / "a.csv").read_bytes().decode() == sheet.format("90.00")
    assert len(list((tmp_path / "out").iterdir())) == 3


def test_one_students_results(tmp_path):
    one = run("assignment", "check", write(tmp_path, {"blackjack.py": RIGHT}))
    assert one.returncode == 0 and "All 22 checks pass. The mark is 100 of 100." in one.stdout


def test_from_a_pipe_and_on_a_terminal(tmp_path):
    file = write(tmp_path, {"mine.py": solution()}) / "mine.py"
    done = run("assignment", "play", file, "--seed", 3, stdin="double\nstay\n")
    assert (done.returncode, done.stdout.count("winner: ")) == (0, 1)
    assert "Cannot double" in done.stderr
    env = os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1"}
    args = [*UPCARD[1:], "assignment", "play", str(file), "--seed", "3"]
    table = pexpect.spawn(UPCARD[0], args, env=env, encoding="utf-8", timeout=60)
    for text in ("on the classes in mine.py", "░░░", "Stay"):
        table.expect_exact(text)
    table.send("s")
    table.expect_exact(re.search(r"winner: \w+ - (.*)", done.stdout)[1])
    table.send("q")
    table.expect(pexpect.EOF)
    assert table.wait() == 0


def test_wildcards_that_the_shell_left_alone(tmp_path):
    folder = write(tmp_path / "week[3]", dict.fromkeys(["bo.py", "al.py", "notes.txt"], solution()))
    marks = json.loads(run("assignment", "check", folder / "*.py", "--json").stdout)
    assert [Path(each["file"]).name for each in marks["submissions"]] == ["al.py", "bo.py"]
    nothing = run("assignment", "check", folder / "?.py")
    assert nothing.returncode == 2 and "?.py" in nothing.stderr
