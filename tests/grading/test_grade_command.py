import json
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import ROOT, run
from upcard import Rules
from upcard.errors import BotError, UpcardError
from upcard.grading import grade
from upcard.grading.bots import load_bot, load_bot_and_bet, split_target

EXAMPLES = ROOT / "examples"


@pytest.fixture
def bot(tmp_path):
    def write(source, encoding="utf-8"):
        (tmp_path / "my_bot.py").write_text(source, encoding=encoding)
        return f"{tmp_path / 'my_bot.py'}:play"

    return write


@pytest.fixture
def own_imports(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    for name in ("my_bot", "upcard_bot", "my_helper"):
        sys.modules.pop(name, None)


def test_what_a_bot_prints_stays_out_of_the_json(bot):
    source = (
        "import os, sys\nprint('loading')\nos.write(1, b'raw\\n')\n"
        "print('past', file=sys.__stdout__)\n"
        "def play(view):\n    print(view.hand)\n    return 'stand'\n"
    )
    result = run("grade", bot(source), "--rules", "classic", "--json", "--rounds", "1e4")
    data, expected = json.loads(result.stdout), grade(lambda _: "stand", "classic")
    assert (data["ev"], data["best_ev"], data["exact"]) == (expected.ev, expected.best_ev, True)
    assert data["rules"] == str(Rules.parse("classic"))
    assert data["mistakes"][0]["best"] == "hit"
    assert all(word in result.stderr for word in ("loading", "raw", "past", "more lines", "needed"))
    assert result.stderr.count("\n") < 30


def test_a_random_bot_is_played_out_the_same_way_each_time(bot):
    target = bot("import random\ndef play(view):\n    return random.choice(view.legal_actions)\n")
    first, second = (run("grade", target, "--rules", "simple", "--rounds", "1k") for _ in range(2))
    assert first.stdout == second.stdout
    assert "Played out for 1,000 rounds" in first.stdout and "±" in first.stdout


def test_a_distance_within_luck_is_not_taken_at_its_word():
    done = run("grade", EXAMPLES / "ten_counter.py:play", "--rounds", 1000)
    assert "Too few rounds to tell this bot from perfect play" in done.stdout


@pytest.mark.usefixtures("own_imports")
@pytest.mark.parametrize("name", ["Bot", "Bot.play"])
def test_a_class_needs_an_instance(bot, name):
    target = bot("class Bot:\n    def play(self, view): ...").replace(":play", f":{name}")
    with pytest.raises(BotError, match=r"agent = Bot\(\).*my_bot\.py:agent"):
        load_bot(target)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("import sys\ndef play(view):\n    sys.exit(0)\n", "line 3: Holding .* end the program"),
        (
            "from os import _exit\ndef play(view):\n    _exit(0)\n",
            "line 3: Holding .* end the program",
        ),
        ("def play(view):\n    return input()\n", "line 2: Holding .* raised EOFError"),
    ],
)
def test_a_failing_bot_is_one_line_and_status_2(bot, source, message):
    result = run("grade", bot(source), "--json", stdin="stand\n" * 10)
    assert (result.returncode, result.stdout) == (2, "")
    assert re.fullmatch(rf"upcard: my_bot\.py, {message}.*\n", result.stderr)


@pytest.mark.usefixtures("own_imports")
@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\ndef play(view)\n", r"my_bot\.py, line 2: SyntaxError"),
        ("x = 1\ny = 2\nz = 3\0", r"my_bot\.py.*null bytes"),
        ("\n\nimport no_such_thing\n", r"line 3: While being loaded.* ModuleNotFoundError"),
        ("raise SystemExit", r"line 1: While being loaded.* end the program"),
        ("raise GeneratorExit", r"line 1: While being loaded.* GeneratorExit"),
        ("def play(view):\n    raise GeneratorExit", r"line 2: Holding .* raised GeneratorExit"),
        ("def play(view):\n    raise BaseException(7)", r"line 2: .* raised BaseException: 7"),
        ("from os.path import join\ndef ply(view): ...", r"no function play\. It defines ply\."),
        ("async def play(view): ...", r"a plain function"),
        ("play = 'hit'", r"not a function .* it is 'hit'"),
        ("\ndef play(): ...", r"line 2: Holding .* takes 0 positional arguments"),
        ("def play(view):\n    view.hand\n", r"line 2: .* None.* Is a return missing\?"),
        ("def play(view):\n    return play(view)", r"line 2: .* RecursionError"),
        ("def play(view):\n    view.hand.add('Z')", r"my_bot\.py, line 2: .* CardError"),
        (
            "import random\ndef play(v):\n    random.choice([])",
            r"my_bot\.py, line 3: .* IndexError",
        ),
        ("def play(view):\n    raise OSError('a\\nb')", r"raised OSError: a b$"),
        ("def play(view):\n    return 'stand'", r"offered insurance, .* insure and decline"),
    ],
)
def test_faults_name_the_bot_s_own_line(bot, source, message):
    with pytest.raises(BotError, match=message):
        grade(load_bot(bot(source)))


def test_ctrl_c_is_not_the_bot_s_fault():
    def play(view):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        grade(play)


@pytest.mark.usefixtures("own_imports")
def test_a_file_is_decoded_as_it_declares(bot):
    source = "# coding: shift_jis\ndef play(view): return '表'\n"
    assert load_bot(bot(source, "shift_jis"))(None) == "表"


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_that_python_cannot_decode_is_refused(bot, encoding):
    with pytest.raises(BotError, match="Save it as UTF-8"):
        load_bot(bot("def play(view): return 'stand'  # é\n", encoding))


@pytest.mark.usefixtures("own_imports")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_loads_as_python_would_import_it(bot, tmp_path, encoding):
    (tmp_path / "my_helper.py").write_text("WORD = 'stick'")
    source = (
        "from __future__ import annotations\nfrom dataclasses import dataclass\n"
        "import my_helper  # é\n@dataclass\nclass Agent:\n    word: str\n"
        "    def play(self, view): return self.word\nagent = Agent(my_helper.WORD)\n"
        "if __name__ == '__main__':\n    raise SystemExit\n"
    )
    assert load_bot(bot(source, encoding).replace(":play", ":agent.play"))(None) == "stick"


@pytest.mark.usefixtures("own_imports")
@pytest.mark.parametrize("bet", ["bet", "./my_bot.py:bet", "my_helper.py:bet"])
def test_play_and_bet_share_what_their_files_keep(bot, tmp_path, monkeypatch, bet):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my_helper.py").write_text("seen = []\ndef bet(view): return len(seen)")
    target = bot(
        "from my_helper import seen\nown = []\ndef bet(view): return len(own)\n"
        "def play(view): seen.append(view), own.append(view)"
    )
    play, bettor = load_bot_and_bet(target, bet)
    play(None)
    assert bettor(None) == 1
    with pytest.raises(BotError, match=r"my_bot\.py:bet, not 'my_bot\.py'"):
        load_bot_and_bet(target, "my_bot.py")


def test_targets(tmp_path):
    assert split_target(r"C:\Users\Zoë\my bot.py:play") == (r"C:\Users\Zoë\my bot.py", "play")
    for target in (r"C:\bots\bot.py", "bot.py", "bot.py:", ":play", "bot.py:play()"):
        with pytest.raises(BotError, match=r"my_bot\.py:play"):
            split_target(target)
    for absent in (tmp_path, tmp_path / "absent.py"):
        with pytest.raises(UpcardError, match="Cannot read"):
            load_bot(f"{absent}:play")


@given(st.text(min_size=1), st.from_regex(r"[a-z_]+(\.[a-z]+)?", fullmatch=True))
def test_any_path_is_kept_whole(file, name):
    assert split_target(f"{file}:{name}") == (file, name)


def test_the_example_bots_get_better():
    def graded(name):
        result = run("grade", EXAMPLES / f"{name}.py:play", "--json", "--rounds", 2000)
        return json.loads(result.stdout)

    dealer, thumb, counter = map(graded, ("like_the_dealer", "rules_of_thumb", "ten_counter"))
    assert 0.05 < dealer["gap"] < 0.06
    assert 0 < thumb["gap"] < 0.01
    assert (dealer["exact"], thumb["exact"], counter["exact"]) == (True, True, False)
    assert "insure" in counter["why_played"]


def test_the_learner_learns(tmp_path):
    command = [sys.executable, EXAMPLES / "learner.py", "2000"]
    shown = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    gaps = [float(gap) for gap in re.findall(r"([\d.]+)%", shown)]
    assert len(gaps) == 3 and 0 < gaps[2] < gaps[1] < gaps[0]
    assert (tmp_path / "learning.png").read_bytes().startswith(b"\x89PNG")
