"""The commands: their flags, their JSON, and the files that they read and write."""

import csv
import json

import pytest
import typer.main

from tests.promises.recordings import code_words, shape_of, shown_in
from tests.support import DATA, ROOT, run
from upcard.classroom import new_assignment
from upcard.cli.commands import COMMANDS, load

RECORD = '{"rules": "6D S17", "cards": "T 7 6 T", "actions": "stand"}'
FULL_RECORD = (
    '{"format": 1, "rules": "6D S17", "bets": [10, 5], "computers": [1], "bankroll": 100, '
    '"seen": "2C 3C", "time": "2025-01-01T12:00:00+00:00", "sitting": 7, "count": null, '
    '"cards": "8S TH 6H 8D 9D TC 3C 9H KD 7S", "actions": "split double stand stand"}'
)
SIDE_BET_RECORD = (
    '{"format": 1, "rules": "6D S17", "bets": [10], "cards": "8S TH 8D 9C", "actions": "stand", '
    '"side_bets": [{"seat": 0, "name": "perfect-pairs", "stake": 5, "pays": [30, 10, 5]}], '
    '"count": "hi-lo", "player": {"spread": "10-120"}, "limits": "10-500"}'
)
COUNTER = ["--rules", "1D", "--count", "hi-lo", "--indices", "none", "--spread", "1-20"]
JSON_COMMANDS = {
    "rules": ["rules"],
    "rules RULES": ["rules", "strip"],
    "replay": ["replay", "-"],
    "odds": ["odds", "8 8", "--up", "A", "--rules", "2D ES"],
    "odds, with little on offer": ["odds", "T 6", "--up", "5"],
    "edge": ["edge", "--rules", "strip", "--chart", DATA / "charts" / "clean.csv"],
    "chart": ["chart", "--rules", "classic 75%", "--count", "hi-lo"],
    "review": ["review", "-"],
    "grade": ["grade", f"{ROOT}/examples/like_the_dealer.py:play", "--rules", "classic"],
    "simulate": ["simulate", *COUNTER, "--rounds", "2M", "--seed", "1", "--bankroll", "5000"],
    "simulate, with no bankroll": ["simulate", *COUNTER, "--rounds", "2M", "--seed", "1"],
    "trip": ["trip", "--progression", "martingale", "--rounds", "10", "--seed", "1"],
    "compare": ["compare", "1D CSM", "1D S17 CSM"],
    "compare, for a counter": [
        "compare", "1D S17", *COUNTER[1:], "--rounds", "1M", "--bankroll", "5000",
    ],
    "count": ["count", "--rules", "1D"],
    "count SYSTEM": ["count", "ko", "--rules", "1D"],
    "side-bet": ["side-bet"],
    "side-bet NAME": ["side-bet", "perfect-pairs", "--pays", "30 10 5", "--seen", "QH 5S"],
    "import": ["import", "-"],
}  # fmt: skip


def flags_of(command):
    """Each flag, and each argument by its place."""
    found = {}
    arguments = [param for param in command.params if param.param_type_name == "argument"]
    for param in command.params:
        default = "" if param.required else f" = {getattr(param.default, 'value', param.default)!r}"
        if param in arguments:
            how = "values" if param.nargs == -1 else "value"
            found[f"argument {arguments.index(param)}"] = how + default
        else:
            how = "switch" if param.is_flag else "value"
            found |= dict.fromkeys(param.opts + param.secondary_opts, how + default)
    return found


def commands_in(command, name):
    yield name, command
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands_in(inner, f"{name} {word}")


def test_flags(release):
    found = {}
    for asked in (name for names in COMMANDS.values() for name in names):
        for name, command in commands_in(typer.main.get_command(load(asked)), "upcard"):
            if name.split()[1:2] in ([], [asked]):  # Only the command that is asked for is loaded.
                found[name] = flags_of(command)
    words = code_words() | {"argument", "--version"}
    shown = {
        name: {flag: how for flag, how in flags.items() if flag.split()[0] in words}
        for name, flags in found.items()
    }
    release.check_calls("flags", found, shown)


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """Today's JSON, which is the same whichever release it is held to."""
    folder = tmp_path_factory.mktemp("json")

    def json_of(*args, stdin=RECORD, status=0):
        done = run(*args, "--json", stdin=stdin, env={"UPCARD_HOME": str(folder / "home")})
        assert done.returncode == status, done.stderr
        return done.stdout

    new_assignment(folder / "week")
    return {name: json_of(*args) for name, args in JSON_COMMANDS.items()} | {
        "replay, refused": json_of("replay", "-", stdin="{}", status=2),
        "assignment": json_of("assignment", "check", folder / "week", status=1),
    }


def test_json(release, printed):
    found = {name: shape_of(json.loads(text)) for name, text in printed.items()}
    words = code_words()
    release.check("json", found, {name: shown_in(shape, words) for name, shape in found.items()})


def test_records(release, upcard):
    replayed = upcard("replay", "-", "--json", stdin=f"{RECORD}\n{FULL_RECORD}\n")
    upcard("play", "--rules", "casino", "--computers", "1", "--save", stdin="decline\nstand\n" * 3)
    exported = json.loads(upcard("export").splitlines()[0])
    found = {
        "replayed": [json.loads(line) for line in replayed.splitlines()],
        "exported": shape_of(exported),
        "format": exported["format"],
        "side bet": json.loads(upcard("replay", "-", "--json", stdin=SIDE_BET_RECORD)),
        "columns": dict.fromkeys(
            next(csv.reader(upcard("export", "--csv").splitlines())), "column"
        ),
    }
    release.check("records", found)


def test_a_seeded_game_in_a_pipe(release, upcard):
    moves = "decline\nsplit\nhit\nstand\n" * 3
    found = {
        options: upcard("play", "--seed", "7", *options.split(), stdin=moves).splitlines()
        for options in ("--rules classic", "--rules strip --seats 2 --computers 1 --bet 25")
    }
    release.check("pipe", found)
