"""Mangled input to every parser, in a process with a cap on its memory and its processor time."""

import random
import subprocess
import sys
import time

from tests.support import DATA, ROOT
from upcard import Rules, UpcardError
from upcard.cards.lists import pick_cards
from upcard.game.bets import read_bet
from upcard.player.counting import CountingSystem
from upcard.reading.records import parse_record
from upcard.reading.spreads import parse_spread
from upcard.records import Replay
from upcard.simulation import Money
from upcard.solver.shoes import read_shoe
from upcard.strategy.charts import parse_chart

RECORDS = (DATA / "rounds.jsonl").read_text(encoding="utf-8").splitlines()
CHARTS = [path.read_text(encoding="utf-8") for path in sorted((DATA / "charts").iterdir())]
PARSERS = {
    "cards": (lambda text: pick_cards(text, 2), ["AS, 10♥ q T"]),
    "rules": (Rules.parse, ["6D H17 DAS LS 3:2 75%", "classic 7D"]),
    "record": (lambda text: Replay(parse_record(text)).finish(), RECORDS),
    "chart": (parse_chart, CHARTS),
    "spread": (parse_spread, ["1-8", "1,2,4,8", "<0:out, 0:10, 2-3:40; 4+:80", "TC 0 = $10"]),
    "count": (CountingSystem.parse, ["hi-lo", "-1 .5 1 1 1.5 1 .5 0 -.5 -1"]),
    "shoe": (lambda text: read_shoe(text, Rules()), ["4 4 4 4 4 4 4 4 4 16"]),
    "bet": (read_bet, ["1,000"]),
    "money": (lambda text: Money(text, text, text, text), ["0.05", "1e3"]),
}
ODD = [*"\0\n\r\t\"'[]{}(),;:+-<=%eE09²٣½ßİ", "\ud800", "1e999", "NaN", "9" * 5000, " " * 5000]


def mangle(text, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(text))
        end = start + rng.randint(0, 6)
        piece = text[start:end]
        text = text[:start] + rng.choice(["", rng.choice(ODD), piece * 2, piece * 999]) + text[end:]
    return text


def fuzz(name, tries):
    (parse, samples), rng, refused = PARSERS[name], random.Random(1), 0
    for _ in range(tries):
        try:
            parse(mangle(rng.choice(samples), rng))
        except UpcardError as error:
            refused += 1
            assert "\n" not in str(error) and len(str(error)) < 400, ascii(str(error)[:500])
    assert 0 < refused < tries


def fuzz_all(tries):
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
    _, most = resource.getrlimit(resource.RLIMIT_CPU)
    for name in PARSERS:
        print(name, flush=True)
        resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + tries // 20, most))
        fuzz(name, tries)


def test_mangled_input_is_read_or_refused_in_one_short_line():
    command = [sys.executable, "-c", "from tests.test_fuzz import fuzz_all; fuzz_all(1000)"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout.split()) == (0, list(PARSERS)), done.stderr
