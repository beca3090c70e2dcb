"""What several test modules share."""

import gc
import io
import json
import logging
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import strategies as st

from upcard import Rules
from upcard.chance import unseeded
from upcard.cli import main
from upcard.cli.commands import with_command
from upcard.cli.output import console
from upcard.game.rules import RULE_BOOK
from upcard.room.session import Session
from upcard.storage.folder import data_folder
from upcard.storage.store import DATABASE, Store

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
UPCARD = [sys.executable, "-m", "upcard"]


def load(name):
    return json.loads((DATA / name).read_text(encoding="utf-8"))


def random_rules(rng):
    """Any valid rules; `rng` is a `random.Random`."""
    said = {field: rng.choice(rule.options).token for field, rule in RULE_BOOK.items()}
    if rng.random() < 0.2:
        said["penetration"] = "CSM"
    if rng.random() < 0.1:
        said |= {"natural_pays": "NOBJ", "double": "ND", "max_hands": "NSP", "surrender": "NS"}
    else:
        said["both_bust_push"] = "BUST-LOSE"
    if said["natural_pays"] == "NOBJ":
        said |= {"insurance": "NINS", "hole_card": rng.choice(["NOPEEK", "ENHC"])}
    if said["double_after_split"] == "NDAS":
        said["double_split_aces"] = "NDSA"
    if rng.random() < 0.5:
        said["charlie"] = "NCC"
    if rng.random() < 0.5:
        said |= {"spanish_deck": "NSPANISH", "rescue": "NDDR", "redouble": "NRDBL"}
    if said["natural_pays"] == "NOBJ" or rng.random() < 0.4:
        said["twenty_one_wins"] = "N21WINS"
    if said["twenty_one_wins"] == "21WINS":
        said |= {"hit_21": "STAND21", "original_bets_only": "NOBO"}
    if said["twenty_one_wins"] != "21WINS" or said["charlie"] != "NCC":
        said["bonuses"] = "NBONUS"
    if said["bonuses"] == "BONUS" or rng.random() < 0.5:
        said |= {"free_bets": "NFREE", "push_22": "NPUSH22"}
    if said["free_bets"] == "FREE":
        said |= {"rescue": "NDDR", "redouble": "NRDBL", "original_bets_only": "NOBO"}
    return Rules.parse(" ".join(said.values()))


any_rules = st.randoms(use_true_random=True).map(random_rules)


def run(*args, stdin="", env=None):
    """Run the `upcard` command. It stays in this process unless it serves or runs a user's code."""
    args = list(map(str, args))
    if with_command(args)[0] in ("gui", "host", "grade", "assignment"):
        return run_process(*args, stdin=stdin, env=env)
    env = {"PYTHONIOENCODING": "utf-8", "COLUMNS": "80"} | (env or {})
    typed = io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin.encode())), "utf-8")
    out, err = (io.TextIOWrapper(io.BytesIO(), env["PYTHONIOENCODING"]) for _ in range(2))
    console.cache_clear()
    try:
        with (
            patch.dict(os.environ, env),
            patch.multiple(sys, argv=["upcard", *args], stdin=typed, stdout=out, stderr=err),
            pytest.raises(SystemExit) as leaving,
        ):
            main()
    finally:  # Undo what a command sets for the life of its process.
        console.cache_clear()
        gc.unfreeze()
        logging.disable(logging.NOTSET)
    printed = (stream.detach().getvalue().decode() for stream in (out, err))
    return subprocess.CompletedProcess(args, leaving.value.code, *printed)


def run_process(*args, stdin="", env=None, timeout=120):
    """Run the `upcard` command as a program of its own."""
    return subprocess.run(
        [*UPCARD, *map(str, args)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=own_luck() | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
        timeout=timeout,
        check=False,
    )


def own_luck():
    """A program's environment. With the same cards, a game that was lost would seem saved."""
    return os.environ | {"UPCARD_LUCK": str(unseeded().getrandbits(64))}


def saved_session(rules=None, saves=True, **options):
    """A session in the test's data folder, as a front end opens it."""
    return Session(rules, store=Store(data_folder(), saves=saves), **options)


def database_path():
    return data_folder() / DATABASE
