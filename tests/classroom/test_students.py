"""One row for each student, whatever they hand in and however the course site packs it."""

import re
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.classroom.support import solution, write, zipped
from upcard.classroom import archives
from upcard.classroom.source import Source
from upcard.classroom.students import find_students
from upcard.errors import FileError

RIGHT = solution().partition("class Blackjack")[0]
CARD, HAND, DECK = re.split(r"(?=class Hand|class Deck)", RIGHT)
TESTS = "from blackjack import Hand\n\ndef test_empty():\n    assert Hand().value == 0\n"
OLD = RIGHT.replace("return 11", "return 1")


def parts(folder, prefix):
    """The classes in three files, which import each other with this prefix."""
    return {
        f"{folder}card.py": CARD,
        f"{folder}hand.py": f"from {prefix}card import Card\n{HAND}",
        f"{folder}deck.py": f"import random\nfrom {prefix}card import Card\n{DECK}",
    }


def exports(prefix):
    return "".join(f"from {prefix}{n.lower()} import {n}\n" for n in ("Card", "Deck", "Hand"))


def found(tmp_path, files, *paths):
    top = write(tmp_path / "class", files)
    return find_students([top / path for path in paths or [""]], tmp_path / "scratch")


def outcome(student):
    """`right` if the classes load, fit together and are the newest; or else why not."""
    if not student.classes:
        return student.unchecked
    source = Source(student.classes.files, student.classes.folder)
    source.run()
    deck, hand, card = source.find("Deck")(), source.find("Hand")(), source.find("Card")
    deck.deal_to(hand)
    return "right" if hand.value == 11 and isinstance(hand.cards[0], card) else "wrong"


LAYOUTS = {
    "with tests": {"blackjack.py": RIGHT, "tests/test_hand.py": TESTS, "tests/broken.py": "("},
    "package": parts("blackjack/", "blackjack.") | {"blackjack/__init__.py": exports("blackjack.")},
    "relative": parts("blackjack/", ".") | {"blackjack/__init__.py": exports(".")},
    "empty __init__": parts("src/game/", ".") | {"src/game/__init__.py": ""},
    "no __init__": parts("game/", "game."),
    "relative and loose": parts("", "."),
    "a name of Python's": parts("code/", ".") | {"code/__init__.py": ""},
    "three files": parts("", "") | {"main.py": exports("") + "input()"},
    "modules named as the classes": {
        "blackjack.py": "import Card, Deck, Hand",
        "Card.py": CARD,
        "Hand.py": HAND,
        "Deck.py": "import random, Card\n" + re.sub(r"\bCard\b", "Card.Card", DECK),
    },
    "a stray input": parts("", "") | {"card.py": "input\nraise SystemExit\n" + CARD},
    "driver": parts("parts/", "parts.") | {"blackjack.py": exports("parts.")},
    "deep": {"week 3/my.game/Blackjack.PY": RIGHT},
    "as text": {"blackjack.py.txt": RIGHT},
    "no ending": {"blackjack": RIGHT, "LICENSE": "Free."},
    "for a window": {"blackjack.pyw": RIGHT},
    "zip in a zip": {"all.zip": zipped({"all/work.zip": zipped(parts("w\\", ""))})},
    "old versions": {"blackjack.py": RIGHT, "blackjack (1).py": OLD, "old/blackjack.py": OLD},
    "beside the starter": {
        "blackjack.py": OLD + "# raise NotImplementedError\n" * 11,
        "my.py": RIGHT,
    },
    "litter": {"a.py": RIGHT, "env/pyvenv.cfg": "", "env/b.py": OLD, "._a.py": OLD, "x.zip": "?"},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_students_folder_is_one_student(tmp_path, layout):
    files = {f"{name}/{file}": text for name in "ab" for file, text in LAYOUTS[layout].items()}
    students, _ = found(tmp_path, files)
    assert [(each.name, outcome(each)) for each in students] == [("a", "right"), ("b", "right")]


@pytest.mark.parametrize("layout", ["with tests", "package", "relative", "three files", "driver"])
@pytest.mark.parametrize("path", ["", "ann"])
def test_one_student_alone(tmp_path, layout, path):
    files = {f"ann/{file}": text for file, text in LAYOUTS[layout].items()}
    students, left_out = found(tmp_path, files, path)
    assert ([(each.name, outcome(each)) for each in students], left_out) == ([("ann", "right")], [])


def test_a_folder_of_all_sorts(tmp_path):
    files = {
        "__MACOSX/Zoë/._blackjack.py": b"\0\5",
        "al.py": RIGHT,
        "al.pdf": "",
        "bo.py": "import random\nfrom cards import Card\n" + HAND + DECK,
        "cards.py": CARD,
        "test_al.py": "from al import Hand",
        "cy.zip": zipped({"cy/blackjack.py": RIGHT}),
        "di/blackjack.py": RIGHT,
        "di/blackjack (1).py": OLD,
        "ed/essay.pdf": "",
        "flo.ipynb": "{}",
        "gus/one.py": RIGHT,
        "gus/two.py": OLD,
        "hal/work.zip": "not a zip",
        "marks.csv": "",
        "feedback/al.txt": "",
    }
    students, left_out = found(tmp_path, files)
    assert {each.name: outcome(each) for each in students} == {
        **dict.fromkeys(["al", "bo", "cy", "di"], "right"),
        "ed": "There is no Python file, only essay.pdf.",
        "flo": "There is no Python file, only flo.ipynb.",
        "gus": "The classes are in several versions: one.py and two.py. Check the one that counts.",
        "hal": "work.zip is damaged, or is not a zip.",
    }
    assert left_out == [str(tmp_path / "class" / "di" / "blackjack (1).py")]


@pytest.mark.parametrize(
    "files",
    [
        {f"{name}/blackjack.py": RIGHT for name in ("doc", "j.jones", "j.smith")},
        {f"week_3_1_{name}.py": RIGHT for name in ("al", "bo", "cy")},
        {"blackjack.py": RIGHT} | dict.fromkeys(["al.zip", "bo/a.zip"], zipped({"a.py": RIGHT})),
    ],
)
def test_no_two_students_are_taken_for_one(tmp_path, files):
    students, _ = found(tmp_path, {"all.zip": zipped(files)}, "all.zip")
    assert [outcome(each) for each in students] == ["right"] * 3


def test_a_section_of_numbered_students(tmp_path):
    names = ["s1", "s2", "v20261", "v20262"]
    files = {f"monday/{name}.py": RIGHT for name in names[1:]} | {"s1.py": RIGHT}
    assert [each.name for each in found(tmp_path, files)[0]] == names


def test_folders_that_are_named_one_by_one(tmp_path):
    files = {"al/game.py": RIGHT, "bo/essay.pdf": "", "cy/a.zip": zipped({"a.py": RIGHT})}
    students, left_out = found(tmp_path, files | {"a.csv": ""}, "al", "bo", "cy", "al", "a.csv")
    assert [Path(each).name for each in left_out] == ["a.csv"]
    assert [each.name for each in students if each.classes] == ["al", "cy"] and len(students) == 3


@pytest.mark.parametrize(
    "names", [("v1", "v2", "final"), ("game", "game (1)", "game_old"), ("blackjack2", "a", "a-v3")]
)
def test_a_students_versions_are_not_a_section(tmp_path, names):
    files = {f"al/{name}.py": f"{RIGHT}# {name}" for name in names} | {"bo/a.py": RIGHT}
    assert [each.name for each in found(tmp_path, files)[0]] == ["al", "bo"]


def test_sections_and_wrapping_folders(tmp_path):
    names = {"monday": "abc", "friday": "def"}
    files = {f"week/{day}/{name}/blackjack.py": RIGHT for day in names for name in names[day]}
    assert "".join(each.name for each in found(tmp_path, files)[0]) == "abcdef"


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodles_download(tmp_path, joint):
    files = {
        f"Ann Lee_11_assignsubmission_file{joint}blackjack.py": RIGHT,
        f"Ann Lee_11_assignsubmission_onlinetext{joint}onlinetext.html": "<p>Here it is</p>",
        f"Ann Lee_12_assignsubmission_file{joint}blackjack.py": OLD,
        **parts(f"Zoë Núñez_13_assignsubmission_file{joint}", ""),
        f"Participant_14_assignsubmission_file{joint}work.zip": zipped(LAYOUTS["relative"]),
        f"Participant_15_assignsubmission_onlinetext{joint}onlinetext.html": "<p>class Card:</p>",
    }
    students, _ = found(tmp_path, {"all.zip": zipped(files)}, "all.zip")
    assert [(each.name, each.id, outcome(each)) for each in students] == [
        ("Ann Lee", "11", "right"),
        ("Ann Lee", "12", "wrong"),
        ("Participant", "14", "right"),
        ("Participant", "15", "The work is text typed into the site, and not a Python file."),
        ("Zoë Núñez", "13", "right"),
    ]
    assert Path(students[0].file) == tmp_path / "class" / "all.zip" / next(iter(files))


@pytest.mark.parametrize("is_zipped", [True, False])
def test_canvass_download(tmp_path, is_zipped):
    files = {
        "leeann_101_9001_blackjack-1.py": OLD,
        "leeann_101_10002_blackjack-2.py": RIGHT,
        "ngbo_LATE_102_9003_card-1.py": CARD,
        "ngbo_LATE_102_9004_blackjack.py": "import random\nfrom card import Card\n" + HAND + DECK,
        "oneilcy_103_9005_week_3_2_final.zip": zipped({"blackjack.py": RIGHT}),
        "ohfay_106_9007_card-3f2b8c1a-77aa-4bde-9c1d-0a1b2c3d4e5f.py": CARD,
        "ohfay_106_9008_blackjack.py": "import random\nfrom card import Card\n" + HAND + DECK,
        "parkdi_104_text.html": "<p>Sorry</p>",
        "ruized_LATE_105_link.html": "",
        "LATE_anon_x7Gq2_9006_blackjack.py.txt": RIGHT,
    }
    students, left_out = found(tmp_path, {"submissions.zip": zipped(files)} if is_zipped else files)
    assert [Path(each).name for each in left_out] == ["leeann_101_9001_blackjack-1.py"]
    assert [(each.name, each.id, outcome(each)) for each in students] == [
        ("anon", "x7Gq2", "right"),
        ("leeann", "101", "right"),
        ("ngbo", "102", "right"),
        ("ohfay", "106", "right"),
        ("oneilcy", "103", "right"),
        ("parkdi", "104", "The work is text typed into the site, and not a Python file."),
        ("ruized", "105", "The work is a link, and not a Python file."),
    ]


def test_a_name_like_canvass_in_a_students_own_folder(tmp_path):
    students, _ = found(tmp_path, {"blackjack.py": RIGHT, "screen_2026_01_05.png": ""})
    assert [(each.name, each.id) for each in students] == [("class", None)]


def test_a_zip_writes_only_plain_files_inside_its_folder(tmp_path):
    outside = ["../up.py", "a/../../up.py", "..\\up.py", str(tmp_path / "up.py")]
    archive = (
        write(tmp_path, {"a.zip": zipped(dict.fromkeys([*outside, "kept.py"], "1"))}) / "a.zip"
    )
    with zipfile.ZipFile(archive, "a") as opened:
        link = zipfile.ZipInfo("link")
        link.external_attr = 0o120777 << 16
        opened.writestr(link, str(tmp_path))
        opened.writestr("link/up.py", "1")
    assert len(archives.unpack(archive, tmp_path / "in", archives.Allowance())) == 5
    assert {path.name for path in tmp_path.rglob("*")} == {"a.zip", "in", "kept.py", "link"}
    assert not (tmp_path / "in" / "link").is_symlink()


def test_a_zip_past_a_limit_costs_only_its_own_student(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_OWN_SIZE", 2_000_000)
    deep = zipped({"blackjack.py": RIGHT})
    for _ in range(3):
        deep = zipped({"in.zip": deep})
    files = {
        "big.zip": zipped({f"{number}.py": bytes(900_000) for number in range(3)}),
        "deep.zip": deep,
        "fine.zip": zipped({"blackjack.py": RIGHT, "film.mp4": bytes(3_000_000)}),
        "many.zip": zipped({f"{number}.py": "" for number in range(2001)}),
        "odd.zip": zipped({"blackjack.py": RIGHT}, zipfile.ZIP_BZIP2),
    }
    assert [outcome(each) for each in found(tmp_path, files)[0]] == [
        "big.zip is past the limit of 2 MB, unpacked.",
        "in.zip lies in more than 3 zips.",
        "right",
        "many.zip is past the limit of 2,000 files.",
        "blackjack.py is damaged, locked, or packed in an unusual way.",
    ]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 400), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_download_is_read_or_refused(damage):
    data = bytearray(zipped({f"a_{n}_assignsubmission_file/b.py": "x = 1" for n in (1, 2)}))
    for place, byte in damage:
        data[place % len(data)] = byte
    with TemporaryDirectory() as folder:
        try:
            students, _ = found(Path(folder), {"all.zip": bytes(data)}, "all.zip")
        except FileError as error:
            assert "all.zip" in str(error)
        else:
            assert all(each.classes or each.unchecked for each in students)
