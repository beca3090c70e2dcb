"""Lists of index plays, checked against the solver wherever a user gives one."""

import pytest

from tests.support import run
from upcard import Rules
from upcard.errors import CountError
from upcard.player.indices import IndexList
from upcard.reading.index_lists.reader import read_index_list
from upcard.reading.players import player_from_text, read_player, write_plays
from upcard.simulation import compare, simulate
from upcard.solver.playbooks import check_steps, playbook
from upcard.steps import finish
from upcard.storage.store import Store

RULES = "6D S17 LS"
BACKWARDS = "insurance +3\n16 v 10: hit at 0 or above\n"
# Hi-Lo indices from Schlesinger's Blackjack Attack: hand, upcard, index, at or above, below.
ILLUSTRIOUS = [
    line.split()
    for line in [
        "16 10 0 Stand Hit",
        "15 10 +4 Stand Hit",
        "10,10 5 +5 Split Stand",
        "10,10 6 +4 Split Stand",
        "10 10 +4 Double Hit",
        "12 3 +2 Stand Hit",
        "12 2 +3 Stand Hit",
        "11 A +1 Double Hit",
        "9 2 +1 Double Hit",
        "10 A +4 Double Hit",
        "9 7 +3 Double Hit",
        "16 9 +5 Stand Hit",
        "13 2 -1 Stand Hit",
        "12 4 0 Stand Hit",
        "12 5 -2 Stand Hit",
        "12 6 -1 Stand Hit",
        "13 3 -2 Stand Hit",
    ]
]
FAB = [
    [*line.split(), "Surrender", "Hit"] for line in ("14 10 +3", "15 10 0", "15 9 +2", "15 A +1")
]
# A header, insurance's line, and a play's. `{new}` is the action that leaves basic strategy.
LAYOUTS = [
    ("Order\tPlay\tIndex", "1\tInsurance\t+3", "{n}\t{hand} Vs. {up}\t{index}"),
    ("Order Play Index", "1 Insurance +3", "{n} {hand} Vs. {up} {index}"),
    (
        "| Hand | Usual | Instead | Index |\n|---|---|---|---|",
        "| Insurance | No | Yes | TC >= +3 |",
        "| {hand} vs {up} | {usual} | {new} | TC {sign} {index} |",
    ),
    (
        "| Situation | Threshold | Deviation |",
        "| Insurance | TC ≥ +3 | Take Insurance |",
        "| {hand} vs {up} | TC {sign} {index} | {new} |",
    ),
    (
        "| Hand | Index (true count) | Play at/above index |",
        "| Insurance | +3 | Take insurance |",
        "| {hand} vs {up} | {index} | {above} ({below} below) |",
    ),
    (
        "| # | Play | Index | Basic Strategy | Deviation |",
        "| 1 | Insurance | +3 | No Insurance | Take Insurance |",
        "| {n} | {hand} vs {up} | {index} | {usual} | {new} |",
    ),
    (
        "Situation;Basic Strategy;Deviation;True Count Threshold",
        "Insurance;Never;Take;+3 or higher",
        "{hand} vs {up};{below};{above};{index} or higher",
    ),
    (
        "Your Hand,Dealer's Upcard,Index,Action",
        "Any,Ace,3,Insurance",
        '"{hand}",{up},{index},{above}',
    ),
    (
        "",
        "1. Insurance: take at +3",
        "{n}. {hand} vs. {up} – {above} at {index}, otherwise {below}",
    ),
    ("", "+3 and up: insure", "{index} and up: {above} {hand} v {up}"),
    ("", "Insurance at 3+", "• {above} on {hand} against a dealer {up} at a true count of {index}"),
]


def checked(text, count="hi-lo", rules=RULES):
    steps = check_steps(read_index_list(text), Rules.parse(rules), read_player(count), Store())
    return finish(steps)


@pytest.mark.parametrize(("header", "insurance", "layout"), LAYOUTS)
def test_the_published_plays_read_alike_in_any_layout(header, insurance, layout):
    def lines(plays, start):
        for n, play in enumerate(plays, start):
            words = dict(zip(("hand", "up", "index", "above", "below"), play, strict=True))
            usual, new, sign = (*play[3:], "<") if "-" in play[2] else (play[4], play[3], ">=")
            yield layout.format(n=n, usual=usual, new=new, sign=sign, **words)

    text = ["The Illustrious 18 and Fab 4", header, insurance, *lines(ILLUSTRIOUS, 2)]
    reading, warnings = checked("\n".join([*text, "", "Fab 4 Surrenders", header, *lines(FAB, 1)]))
    read = [
        (row.kind == "pair", row.number, up, index, above.title(), below.title())
        for row, up, index, above, below in reading.indices.plays
    ]
    assert read == [
        ("," in hand, int(hand[:2]), 11 if up == "A" else int(up), int(index), above, below)
        for hand, up, index, above, below in ILLUSTRIOUS + FAB
    ]
    assert (reading.indices.insurance, warnings) == (3, [])


@pytest.mark.parametrize(
    "line",
    [
        "16 v 10: hit at 0 or above",
        "13 v 2: stand below -1",
        "10,10 v 6: split at 4 or less",
        "17 v A: surrender at +2 and up",
        "16 v 6: hit at -12 or above",  # Beyond the counts that are solved.
        "hand,upcard,true_count,at_or_above,below\n11,A,1,hit,double",
    ],
)
@pytest.mark.parametrize("rules", [RULES, f"{RULES} CSM"])
def test_a_play_that_runs_the_wrong_way_is_refused(line, rules):
    with pytest.raises(CountError, match=r"line [23] .*the other way round"):
        checked(f"insurance 3\n{line}", rules=rules)


def test_the_gain_on_a_hand_that_grows_rare_still_rises():
    assert checked("5,5 v 6: double at -20 or above").warnings == []


def test_a_count_with_no_side_takes_the_solvers():
    for count, above in (("hi-lo", "stand"), ("1 -1 -1 -1 -1 -1 0 0 0 1", "hit")):
        (play,) = checked("13 v 2: hit at -1", count).reading.indices.plays
        assert (play.true_count, play.at_or_above) == (-1, above)


def test_what_is_doubtful_is_warned_of():
    text = "13 v 3: stand at 2\ninsurance 8\n11 v A: double at 1 (-1 with H17)\n20 v 6: double at 1"
    computes = "but for Hi-Lo at this table Upcard computes"
    assert checked(text).warnings == [
        f"Line 1: hard 13 v 3 is at +2, {computes} −2.",
        f"Line 2: insurance is at +8, {computes} +3.",
        "Line 3: the remark '(-1 with h17)' is not followed.",
        f"Line 4: hard 20 v 6 is at +1, {computes} no such change from −14 to +14.",
    ]
    assert checked("15 v 10: surrender at 0", rules="6D S17").warnings == [
        "This table does not allow the index play in line 1."
    ]


def test_a_stored_list_opens_as_it_was_written():
    stored = "16 v 10 H 0+ S; pair 10 v 6 S -4+ P; soft 19 v 6 D 1+ S; insurance never"
    assert write_plays(player_from_text("hi-lo", f'{{"indices": "{stored}"}}').plays) == stored


def test_a_program_is_refused_and_warned_too(tmp_path):
    path = tmp_path / "mine.txt"
    for use in (
        lambda: simulate(RULES, rounds=100, workers=1, count="hi-lo", plays=path),
        lambda: compare([RULES], rounds=100, count="hi-lo", plays=path),
    ):
        path.write_text(BACKWARDS)
        with pytest.raises(CountError, match=r"line 2 .*the other way round"):
            use()
        path.write_text("16 v 10: stand at 9")
        with pytest.warns(UserWarning, match="Line 1: .* computes 0"):
            use()


def test_a_command_is_refused_and_warned_too(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text(BACKWARDS)
    for command in (["chart"], ["simulate"], ["compare", "strip"], ["play"], ["drill", "index"]):
        done = run(*command, "--count", "hi-lo", "--indices", str(path))
        assert done.returncode and "the other way round" in " ".join(done.stderr.split())
    path.write_text("16 v 10: stand at 9")
    done = run("chart", "--count", "hi-lo", "--indices", str(path))
    assert "Line 1: hard 16 v 10 is at +9, but" in done.stderr


@pytest.mark.parametrize(
    ("rules", "count", "flags"),
    [
        (RULES, "hi-lo", ["--spread", "10-80"]),
        ("1D H17 NDAS ES 6:5", "red-7", ["--indices", "20", "--spread", "1-8"]),
        ("6CC H17 LS DAN", "halves", ["--indices", "i18", "--deck-estimate", "half"]),
    ],
)
def test_all_that_the_terminal_prints_reads_back(rules, count, flags):
    printed = run("chart", "--rules", rules, "--count", count, *flags).stdout
    plays = flags[1] if "--indices" in flags else None
    book = playbook(Rules.parse(rules), read_player(count, indices=plays))
    reading, warnings = checked(printed, count, rules)
    assert (reading.indices, warnings) == (IndexList(book.plays, book.insurance), [])
