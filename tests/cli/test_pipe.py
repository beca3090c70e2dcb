"""The commands as a script meets them."""

import json
import re
import subprocess
from contextlib import closing

import pytest

from tests.support import DATA, UPCARD, database_path, run, saved_session
from upcard import __version__
from upcard.cli.commands import COMMANDS
from upcard.rule_book.presets import PRESETS


def winners(done):
    return [line.split()[1] for line in done.stdout.splitlines() if line.startswith("winner: ")]


def test_rounds_follow_each_other_and_a_typo_is_never_a_move(home):
    cards = "T 9 Q 9  K 8 8 K  J 9 8 J  2 7 3 7"
    done = run(
        "play",
        "--cards",
        cards,
        stdin="\ufeffstand\r\nSTAY \nstnad\n\ndouble\n" + "hit".ljust(300) + "no\nstick\n",
    )
    assert (done.returncode, winners(done)) == (0, ["player", "draw", "dealer"])
    assert len(done.stderr.splitlines()) == 4 and "\x1b" not in done.stdout
    assert not home.exists()


def test_a_script_can_answer_each_prompt_as_it_comes():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*UPCARD, "play", "--cards", "T 9 Q 9"], **pipes) as game:
        next(line for line in game.stdout if line.endswith("hit or stay?\n"))
        print("stay", file=game.stdin, flush=True)
        assert next(line for line in game.stdout if "winner" in line).startswith("winner: player")


def test_plain_letters_where_suits_cannot_be_encoded():
    done = run("play", "--cards", "TS 9H QD 9C", stdin="s\n", env={"PYTHONIOENCODING": "ascii"})
    assert "player: 10S QD (20)" in done.stdout and done.returncode == 0


def test_a_closed_pipe_is_a_clean_exit():
    with (DATA / "rounds.jsonl").open("rb") as records:
        good = b"".join(records.readlines()[:30]) * 200
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*UPCARD, "replay", "-"], **pipes) as process:
        process.stdout.close()
        assert (process.communicate(good)[1], process.returncode) == (b"", 0)


def test_an_empty_file_of_records_is_named(tmp_path):
    (tmp_path / "none.json").write_text("[]")
    done = run("replay", tmp_path / "none.json")
    assert (done.returncode, done.stdout) == (0, "")
    assert done.stderr.endswith("none.json holds no records.\n")


def test_the_coach_speaks_through_a_pipe():
    options = ("--rules", "6D S17", "--cards", "T 7 6 T", "--coach", "warn")
    done = run("play", *options, stdin="hint\nodds\nstand\nstand\n")
    warning = "think again: Stand on hard 13 to 16 only against 2 to 6. Standing on 16 costs"
    for said in ("hint: Basic strategy: hit.", "odds: hit -40.", warning):
        assert said in done.stdout
    assert winners(done)[0] == "dealer"


def test_saved_rounds_export_replay_and_review():
    played = run("play", "--save", "--rules", "6D NINS", "--bet", 5, stdin="stand\n" * 8)
    records = run("export").stdout
    assert len(records.splitlines()) == len(winners(played)) >= 8
    first = json.loads(records.splitlines()[0])
    assert (first["format"], first["bets"], first["bankroll"], first["seen"]) == (2, [5], 1000, "")

    replayed = run("replay", "-", "--json", stdin=records).stdout.splitlines()
    net = sum(json.loads(line)["net"][0] for line in replayed)
    assert f"bankroll: {1000 + net:g}\nwinner" in played.stdout
    review = json.loads(run("review", "--json").stdout)
    assert review == json.loads(run("review", "-", "--json", stdin=records).stdout)
    assert (review["rounds"], review["decisions"], review["net"]) == (len(replayed), 8, net)


def test_reading_saved_data_creates_none(home):
    assert (run("export").stdout, run("review").returncode, home.exists()) == ("", 0, False)


def test_replay_plays_every_line_and_reports_the_faulty_ones():
    done = run("replay", DATA / "rounds.jsonl", "--json")
    cases = (DATA / "rounds.jsonl").read_text(encoding="utf-8").splitlines()
    assert done.returncode == 2
    for case, line in zip(cases, done.stdout.splitlines(), strict=True):
        expected, result = json.loads(case)["expect"], json.loads(line)
        assert "error" in result if "error" in expected else result == expected


def test_a_review_can_be_retried_before_the_answers(tmp_path):
    file = tmp_path / "rounds.jsonl"
    file.write_text('{"rules": "6D S17", "bets": [100], "cards": "T 7 6 T", "actions": "stand"}')
    said = " ".join(run("review", file, "--retry", stdin="hti\nhit\n").stdout.split())
    assert said.startswith("Rules: 6D S17")
    assert said.index("Right: the play is to hit.") < said.index(
        "You chose to stand; the play is to hit."
    )
    assert "small sample" in said and "No betting pattern" in said


def test_a_drill_by_lines():
    done = run("drill", "pairs", "--rules", "strip", "--seed", 1, stdin="oops\nhit\nhit\n")
    assert (
        done.stdout.splitlines()[-1].split(" ", 1)[1].startswith("of 2 right · 2 of 100 hands seen")
    )


def test_the_presets_are_listed():
    lines = run("rules").stdout.splitlines()
    assert [line.split()[0] for line in lines if re.match(r"  [a-z]", line)] == list(PRESETS)


def test_computers_and_the_count_are_kept_until_changed():
    def last_round(*options):
        run("play", "--save", *options, stdin="decline\nstand\n" * 4)
        record = json.loads(run("export").stdout.splitlines()[-1])
        return record.get("computers"), record.get("count")

    assert last_round("--rules", "6D S17", "--computers", 1, "--count", "zen") == ([1], "zen")
    last_round("--no-count")
    with closing(saved_session()) as session:
        assert (session.choices.player.system, session.table.seating.computers) == (None, 1)


def test_a_review_covers_the_last_sitting_or_all():
    played = [len(winners(run("play", "--save", stdin="stand\n" * n))) for n in (3, 2)]
    sitting, everything = (
        json.loads(run("review", "--json", *it).stdout) for it in ([], ["--all"])
    )
    assert (played, sitting["rounds"], everything["rounds"]) == ([3, 2], 2, 5)


def test_version_and_help():
    assert run("--version").stdout == f"upcard {__version__}\n"
    listed = run("--help").stdout
    assert all(f" {name} " in listed for names in COMMANDS.values() for name in names)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("play --sead 1", "--sead"),
        ("plya", "plya"),
        ("play --seed x", "--seed"),
        ("play --rules H71", "H17"),
        ("play --cards AS,AS", "ace of spades"),
        ("play --seats 8", "seats"),
        ("play --rules casino --bet 0", "whole number"),
        ("play --rules casino --bet 5000", "cannot cover"),
        ("play --bet 5", "without chips"),
        ("play --seed 1 --save", "practice"),
        ("play --count hi-lo", "nothing to count"),
        ("play --rules casino --count kq", "Unknown counting"),
        ("drill running --rules classic", "nothing to count"),
        ("drill pairs --rules classic", "nothing to drill"),
        ("drill piars", "hard, soft, pairs"),
        ("replay no-such-file", "no-such-file"),
        ("gui --port 70000", "port"),
    ],
)
def test_bad_input_is_one_line_and_status_2(args, cause, home):
    done = run(*args.split())
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr and not home.exists()


def test_a_refused_option_leaves_the_saved_game_alone():
    saved_session("casino").close()
    before = database_path().read_bytes()
    assert run("play", "--save", "--rules", "classic", "--bet", 5).returncode == 2
    assert database_path().read_bytes() == before
