"""The starter, the hand-out, and the game on a student's classes."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.classroom.support import solution, write
from tests.classroom.test_checks import failures
from upcard import Blackjack
from upcard.classroom import new_assignment, play_assignment
from upcard.classroom.finding import classes_in_file
from upcard.classroom.names import JAVA
from upcard.errors import AssignmentError, FileError, IllegalActionError

GAMES = pytest.mark.parametrize("game", ["simple", "classic"])
NAMES = pytest.mark.parametrize("names", ["python", "java"])


def methods(tree):
    return {
        (kind.name, each.name): each
        for kind in tree.body
        if isinstance(kind, ast.ClassDef)
        for each in kind.body
        if isinstance(each, ast.FunctionDef)
    }


def filled_in(starter, names):
    """The starter, with the textbook solution's body in each blank."""
    text = solution()
    if names == "java":
        text = solution("java").replace("self.__cards", "self._cards").replace("__next", "_dealt")
        text = text.replace("self.__swap(", "swap(self, ")
        swap = "d._cards[i], d._cards[j] = d._cards[j], d._cards[i]"
        starter = starter.replace("import random", f"import random\ndef swap(d, i, j): {swap}")
    tree, right = ast.parse(starter), methods(ast.parse(text))
    for name, method in methods(tree).items():
        if isinstance(method.body[-1], ast.Raise):
            method.body[-1:] = right[name].body
    return ast.unparse(tree)


@GAMES
@NAMES
def test_only_the_given_parts_are_written(tmp_path, game, names):
    hand_out, starter = (
        path.read_text("ascii") for path in new_assignment(tmp_path, game, names=names)
    )
    given = {"simple": {"__str__", "shuffle", "top"}, "classic": {"__str__"}}[game]
    for (kind, name), method in methods(ast.parse(starter)).items():
        docstring = ast.get_docstring(method)
        if docstring.startswith("Given"):
            assert name in given | set(map(JAVA.of, given))
        else:
            assert ast.unparse(method.body[1:]) == "raise NotImplementedError"
            assert re.search(rf"\| `{kind}` \|.*`_*{name.strip('_')}_*\b", hand_out)
    assert not re.search(r"\[(simple|classic|java|python|end)|\$", hand_out + starter)
    assert "def " not in hand_out and "textbooks swap" in hand_out
    if names == "java":
        assert not re.search(r"@property|\b(is|face|deal|dealer|all|draw)_", hand_out + starter)


@GAMES
@NAMES
def test_the_starter_once_filled_in_passes_and_plays_on_plain_python(tmp_path, game, names):
    _, starter = new_assignment(tmp_path, game, names=names)

    def play():
        command = [sys.executable, "-I", "-S", starter]
        return subprocess.check_output(command, input="what?\nh\ns\nn\n", text=True)

    assert play().startswith("Not ready to play")
    starter.write_text(filled_in(starter.read_text(), names))
    assert re.search(r"You: \w+ of \w+,? .*\(\d+\).*(win|draw).*Another round", play(), re.S)
    assert classes_in_file(starter).is_classic == (game == "classic")
    assert failures(starter.read_text(), game) == {}


@pytest.mark.skipif(sys.platform == "win32", reason="Gradescope's scripts are for Linux")
def test_the_autograders_run_without_upcard(tmp_path):
    paths = new_assignment(tmp_path / "set", gradescope=True, github=True, out_of=50)
    _, _, autograder, workflow, checker = paths
    root = tmp_path / "autograder"
    with zipfile.ZipFile(autograder) as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        assert archive.read(checker.name) == checker.read_bytes()
        archive.extractall(root / "source")
    shutil.copy(root / "source" / "run_autograder", root)
    wrong = solution("textbook", ("return 11", "return 1"))
    write(root, {"submission/week/game.py": wrong, "submission/tests/test_game.py": "import game"})
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    env = os.environ | {"PATH": f"{tmp_path}/bare/bin{os.pathsep}{os.defpath}", "PYTHONPATH": ""}
    for script in ("source/setup.sh", "run_autograder"):
        subprocess.run(["bash", script], cwd=root, env=env, check=True, capture_output=True)
    results = json.loads((root / "results" / "results.json").read_text())
    (failed,) = (test for test in results["tests"] if test["score"] < test["max_score"])
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 48
    assert failed["name"] == "Card: points of an ace" and "game.py, line 14" in failed["output"]
    command = re.search(r"run: (.*)", workflow.read_text())[1].split()
    done = subprocess.run(command, cwd=tmp_path / "set", env=env, capture_output=True, text=True)
    assert done.returncode == 1 and "1 of 22 checks pass" in done.stdout


def test_nothing_is_overwritten(tmp_path):
    write(tmp_path, {"blackjack.py": "mine"})
    with pytest.raises(FileError, match="is there already"):
        new_assignment(tmp_path)
    assert (tmp_path / "blackjack.py").read_text() == "mine"
    assert not (tmp_path / "ASSIGNMENT.md").exists()


def own_game(tmp_path, text, game=None):
    return play_assignment(write(tmp_path, {"blackjack.py": text}) / "blackjack.py", game, seed=1)


@pytest.mark.parametrize(
    ("name", "rules"), [("bare", "simple"), ("textbook", "classic"), ("loose", "classic")]
)
def test_rounds_end_as_upcards_own_do(tmp_path, name, rules):
    game, winners = own_game(tmp_path, solution(name)), set()
    for _ in range(60):
        game.deal()
        assert len(game.dealer.hand) == 1
        while not game.is_over:
            (game.hit if game.player.value < 17 else game.stand)()
        player, dealer = list(game.player.hand), list(game.dealer.hand)
        hole = 2 if rules == "classic" else 1
        cards = [player[0], dealer[0], player[1], *dealer[1:hole], *player[2:], *dealer[hole:]]
        ours = Blackjack(rules, cards=cards)
        ours.deal()
        while not ours.is_over:
            (ours.hit if ours.player.value < 17 else ours.stand)()
        assert (game.winner, game.reason) == (ours.winner, ours.reason)
        winners.add(game.winner)
    assert len(winners) == 3
    with pytest.raises(IllegalActionError, match="deal first"):
        game.hit()


def test_the_table_shows_what_the_students_code_says(tmp_path):
    changes = [("return total", "return 19"), ('return "draw"', 'return "player"')]
    game = own_game(tmp_path, solution("textbook", *changes))
    game.deal()
    game.stand()
    assert (game.player.value, game.dealer.value, game.winner) == (19, 19, "player")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("return total", "return total / 0", "blackjack.py, line 46: Your code raised ZeroDiv"),
        ("return self.value >= 17", "return False", "still gives False after 21 cards"),
        ("import random", "input()", "line 3: The code waits for input"),
    ],
)
def test_a_fault_ends_the_game_with_one_line(tmp_path, old, new, said):
    with pytest.raises(AssignmentError, match=said) as caught:
        game = own_game(tmp_path, solution("textbook", (old, new)), "simple")
        game.deal()
        game.stand()
    assert "\n" not in str(caught.value)


def test_a_folder_that_can_be_checked_can_be_played(tmp_path):
    write(tmp_path, {"ann/blackjack.py": solution("bare"), "bo/mine.py": solution("textbook")})
    assert play_assignment(tmp_path / "ann").game == "simple"
    assert play_assignment(tmp_path / "bo").game == "classic"
    with pytest.raises(FileError, match="holds 2 submissions"):
        play_assignment(tmp_path)
