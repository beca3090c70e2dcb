"""How many sittings, and of how many minutes, the simulated learners of the tests need."""

import sys
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.course.learner import Learner
from upcard.player.player import BASIC
from upcard.reading.players import player_from_text
from upcard.reading.tables import read_table
from upcard.steps import finish
from upcard.storage.store import Store
from upcard.uses.learn import open_course

LEARNERS = 10
COUNTER = player_from_text("hi-lo", '{"spread": "10-80"}')

print(
    "| Course | Sittings: fewest, median, most | Minutes a sitting: median, most |\n|---|---|---|"
)
for rules, player in (
    ("casino", BASIC),
    ("spanish-21", BASIC),
    ("free-bet", BASIC),
    ("casino", COUNTER),
):
    table, counter = read_table(rules), player if player.system else None
    sittings, minutes = [], []
    for seed in range(LEARNERS):
        store, learner, before = Store(), Learner(seed, player=player), len(minutes)
        while (course := finish(open_course(store, table, counter))).next_lesson:
            minutes.append(learner.sit(course))
            learner.sleep()
        sittings.append(len(minutes) - before)
    name = f"{'Counting' if counter else 'Strategy'} at `{rules}`"
    days = f"{min(sittings)}, {median(sittings):g}, {max(sittings)}"
    print(f"| {name} | {days} | {median(minutes):.1f}, {max(minutes):.1f} |", flush=True)
