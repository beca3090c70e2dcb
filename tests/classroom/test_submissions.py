"""A class's submissions, checked as a teacher checks them: each in a process of its own."""

import pytest

from tests.classroom.support import solution, write
from upcard.classroom import check_assignment
from upcard.errors import FileError, SettingError

RIGHT = solution()
ASKS_AGAIN = (
    "while True:\n    try:\n        input()\n        break\n    except:\n        print('?')\n"
)


def sticking(body):
    return solution(
        "textbook",
        ("    def dealer_sticks(self):\n", f"    def dealer_sticks(self):\n        {body}\n"),
    )


# What is handed in, how many of the 22 checks it passes, and what its first failure says.
ACCIDENTS = {
    "syntax": (RIGHT.replace("class Hand:", "class Hand"), 0, "line 29: class Hand"),
    "not python": (bytes(range(256)), 0, "cannot read the file"),
    "empty": ("", 0, "no class Card, Hand or Deck"),
    "borrowed": (solution("borrowed"), 0, "The classes are Upcard's own"),
    "no library": ("import no_such_library\n" + RIGHT, 0, "An import fails: No module named"),
    "input": ("name = input('Name? ')\n" + RIGHT, 21, "waits for input()"),
    "asks again": (RIGHT + ASKS_AGAIN, 21, "waits for input()"),
    "wrapped": (sticking("import upcard; upcard.Hand()"), 20, "Upcard's own classes do this work"),
    "seeded": (RIGHT + "random.seed(42)\n", 21, "every game deals the same cards"),
    "seeded for a while": (RIGHT + "random.seed(42)\nrandom.seed()\n", 22, None),
    "exit": (RIGHT + "import sys\nsys.exit()\n", 21, "ends the program"),
    "game": (RIGHT + "while True:\n    print('Hit or stick?')\n", 21, "kept printing"),
    "os exit": (sticking("import os; os._exit(0)"), 20, "ends the program"),
    "crash": (sticking("import os; os.kill(os.getpid(), 9)"), 20, "Python itself stopped"),
    "endless": (sticking("while True: pass"), 20, "line 53: while True: pass"),
    "endless Hand()": (RIGHT.replace("self.cards = []", "while True: pass"), 11, "ran out of"),
    "sleeps": (sticking("import time; time.sleep(999)"), 20, "ran out of time"),
    "memory": (sticking("[0] * 10**12"), 20, "ran out of memory"),
    "chatty": ("print('♠' * 10**6)\nimport os\nos.write(1, b'[1]\\n')\n" + RIGHT, 22, None),
    "marked": (("# Zoë\n" + RIGHT).replace("\n", "\r\n").encode("utf-8-sig"), 22, None),
    "declared": (("# coding: shift_jis\n表 = '表'\n" + RIGHT).encode("shift_jis"), 22, None),
    "utf-16": (RIGHT.encode("utf-16"), 0, "Save it as UTF-8"),
    "undeclared": ((RIGHT + "# Zoë’s café\n").encode("cp1252"), 0, "Save it as UTF-8"),
    "no text": ("# coding: hex\n" + RIGHT, 0, "Save it as UTF-8"),
}


@pytest.fixture(scope="module")
def accidents(tmp_path_factory):
    files = {f"{name}/blackjack.py": text for name, (text, _, _) in ACCIDENTS.items()}
    folder = write(tmp_path_factory.mktemp("class"), files)
    marks = check_assignment(folder, seconds=0.7)
    assert not list(folder.rglob("__pycache__"))
    return {each.student: each for each in marks.submissions}


@pytest.mark.parametrize("name", ACCIDENTS)
def test_each_accident_gets_its_own_result(accidents, name):
    _, passed, said = ACCIDENTS[name]
    submission = accidents[name]
    assert (submission.passed, submission.total) == (passed, 22)
    assert (submission.percent is None) == bool(submission.unchecked) == (passed == 0)
    assert said is None or said in submission.first_failure.message


def test_a_game_of_the_students_own_costs_no_marks_in_simple(tmp_path):
    files = {
        "ann/cards.py": RIGHT.partition("class Blackjack")[0],
        "ann/window.py": "import no_such_library\nclass Blackjack: pass\ninput()\n",
    }
    assert check_assignment(write(tmp_path, files), "simple").all_pass
    assert "no_such_library" in check_assignment(tmp_path, "classic").submissions[0].unchecked


def test_a_slow_shuffle_costs_no_marks(tmp_path):
    """Its rounds take longer in all than one check may."""
    text = solution("textbook", ("random.shuffle(", "sum(range(40_000)); random.shuffle("))
    assert check_assignment(write(tmp_path, {"a.py": text}), "classic", seconds=0.3).all_pass


def test_refusals(tmp_path):
    write(tmp_path, {"empty/notes.txt": "", "all.zip": ""})
    for name, said in (
        ("none.py", "No such file"),
        ("empty", "no Python"),
        ("all.zip", "not a zip"),
    ):
        with pytest.raises(FileError, match=said):
            check_assignment(tmp_path / name)
    for seconds in (0, -1, float("nan"), 601):
        with pytest.raises(SettingError, match="seconds"):
            check_assignment(tmp_path, seconds=seconds)
    with pytest.raises(SettingError, match="simple or classic, not 'casino'"):
        check_assignment(tmp_path, "casino")
