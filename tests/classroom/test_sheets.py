"""What goes back to the course site: its own sheet, a gradebook, and feedback."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.classroom.support import marks_of, submission
from upcard.classroom import gradebook, read_roster, write_feedback
from upcard.errors import FileError

MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 12","Ann Lee",a@example.org,"Submitted for grading",,20.00,Yes,"1 May, 9:05",-,
"Participant 11","Ann Lee",b@example.org,"Submitted for grading",,20.00,Yes,"1 May, 9:06",-,"-a
b"
"Participant 112","Zoë Núñez",c@example.org,"Submitted for grading",,20.00,Yes,"1 May, 9:07",-,
"Participant 2","Bo Ng",d@example.org,"No submission",7.50,20.00,Yes,-,"2 May, 9:00",
"""
GERMAN = """\
ID,"Vollständiger Name",Matrikelnummer,Abteilung,Status,Bewertung,Bestwertung,\
"Bewertung kann geändert werden","Zuletzt geändert (Bewertung)"
Teilnehmer/in12,"Ann Lee",,4,"Zur Bewertung abgegeben",,"20,00",Ja,-
Teilnehmer/in11,"Ann Lee",,4,"Zur Bewertung abgegeben",,"20,00",Ja,-
Teilnehmer/in112,"Zoë Núñez",,4,"Zur Bewertung abgegeben",,"20,00",Ja,-
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (70),Week 3: Blackjack (71),Final Score (2026)
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,50.00,(read only)
"Lee, Ann",101,102,alee,A,9.00,,90
"Ng, Bo",102,101,bng,A,8.00,,80
"Park, Di",104,007,dpark,A,,EX,
"Ruiz, Ed",105,,eruiz,A,,12.00,
"""
IN_MOODLE = marks_of(
    submission("Ann Lee", 87, "11", "Moodle"),
    submission("Ann Lee", 0, "12", "Moodle"),
    submission("Zoë Núñez", None, "112", "Moodle"),
)


def rows(text, separator=","):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff")), delimiter=separator))


def saved(text, separator):
    again = io.StringIO()
    csv.writer(again, delimiter=separator).writerows(rows(text))
    return again.getvalue()


@pytest.fixture
def roster(tmp_path):
    def read(text, encoding="utf-8-sig", column=None):
        (tmp_path / "sheet.csv").write_bytes(text.encode(encoding))
        return read_roster(tmp_path / "sheet.csv", column)

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (MOODLE, "utf-8-sig"),
        (saved(MOODLE, ";"), "cp1252"),
        (saved(MOODLE, "\t"), "utf-16"),
        ("sep=;\n" + saved(MOODLE, ";") + ";;;\n", "utf-8"),
        (MOODLE.replace('comments"\n', 'comments"\n,,,,points\n'), "utf-8"),
        ("Week 3,,\n\n" + MOODLE, "utf-8"),
    ],
)
def test_moodles_sheet_comes_back_with_only_the_marks_changed(roster, text, encoding):
    expected = rows(MOODLE)
    expected[1][4], expected[2][4] = "0.00", "17.40"
    filled = roster(text, encoding).fill(IN_MOODLE)
    assert (rows(filled.text), filled.marked, filled.notes) == (expected, 2, [])


@pytest.mark.parametrize("text", [GERMAN, saved(GERMAN, ";").replace("20,00", "20")])
def test_moodle_in_another_language_gets_a_decimal_point(roster, text):
    """A comma may be Excel's, and a Moodle that writes points would read 17,40 as 17."""
    filled = rows(roster(text).fill(IN_MOODLE).text)
    assert [row[5] for row in filled] == ["Bewertung", "0.00", "17.40", ""]


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.sampled_from([MOODLE, CANVAS]), st.randoms(use_true_random=False))
def test_columns_in_any_order(tmp_path_factory, text, random):
    path = tmp_path_factory.getbasetemp() / "reordered.csv"
    marks = IN_MOODLE if text is MOODLE else marks_of(submission("leeann", 87, "101", "Canvas"))

    def filled(order):
        with path.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([row[at] for at in order] for row in rows(text))
        return list(zip(*rows(read_roster(path).fill(marks).text), strict=True))

    order, leading = range(len(rows(text)[0])), 2 if text is MOODLE else 5
    usual, reordered = filled(order), filled(random.sample(order, len(order)))
    assert sorted(reordered) == sorted(usual) and reordered[:leading] == usual[:leading]


def test_anonymous_marking_in_moodle(roster):
    sheet = roster(
        "識別子,状態,評点,最大評点,変更可\n参加者7,提出,,100.00,Yes\n参加者8,提出,,100.00,Yes\n"
    )
    filled = sheet.fill(marks_of(submission("参加者", 55, "8", "Moodle")), out_of=90)
    assert [row[2] for row in rows(filled.text)] == ["評点", "", "49.50"]


def test_no_mark_lands_on_another_student(roster):
    marks = marks_of(
        submission("Group 2", 50, "2", "Moodle"),
        submission("Cy Oh", 50, "1", "Moodle"),
        submission("Ann Lee", 50),
        submission("nunez_zoe", 60),
    )
    filled = roster(MOODLE).fill(marks)
    assert [row[4] for row in rows(filled.text)] == ["Grade", "", "", "12.00", "7.50"]
    assert [note.split(" has ")[0] for note in filled.notes] == [
        "Group 2 (2)",
        "Cy Oh (1)",
        "Ann Lee",
    ]
    twice = marks_of(submission("Bo Ng", 50, "2", "Moodle"), submission("Bo Ng", 60))
    assert roster(MOODLE).fill(twice).marked == 0


@pytest.mark.parametrize("separator", ",;")
def test_canvass_gradebook(roster, separator):
    text = saved(CANVAS, separator).replace(".", "," if separator == ";" else ".")
    marks = [(101, 87), (102, None), (104, 50), (105, None)]
    filled = roster(text).fill(
        marks_of(*(submission("x", n, str(id), "Canvas") for id, n in marks))
    )
    expected = rows(text, separator)
    expected[3][6] = "43,50" if separator == ";" else "43.50"
    assert rows(filled.text, separator) == expected
    assert ["EX" in filled.notes[0], "keeps" in filled.notes[1]] == [True, True]


def test_commas_in_a_gradebook_that_excel_saved_with_semicolons(roster):
    text = saved(CANVAS.replace("Essay", '"Read, think, write').replace("(70)", '(70)"'), ";")
    sheet = roster(text.replace(".", ","))
    assert (sheet.site, sheet.column, sheet.full_marks()) == (
        "Canvas",
        "Week 3: Blackjack (71)",
        50,
    )


def test_which_of_canvass_columns(roster):
    text = CANVAS.replace("Week 3: Blackjack", "Cards")
    with pytest.raises(FileError, match=r"--column .*'Essay \(70\)' or 'Cards \(71\)'\.$"):
        roster(text)
    assert {roster(text, column=each).column for each in ("cards", "71", "Cards (71)")} == {
        "Cards (71)"
    }
    split = "LastName,FirstName,ID,Section,Cards (71)\n    Points Possible,,,,5\nLee,Ann,101,A,\n"
    assert rows(roster(split).fill(marks_of(submission("Ann Lee", 50))).text)[2][4] == "2.50"


@pytest.mark.parametrize(
    ("text", "work", "out_of", "said"),
    [
        (MOODLE, ("Ann Lee", 1, "11", "Canvas"), None, "Moodle's, but the work is from Canvas"),
        (CANVAS, ("anon", 1, "101", "anonymous Canvas"), None, "no ids for anonymous work"),
        (MOODLE, ("Ann Lee", 1, "99", "Moodle"), None, "None of the students is in the sheet"),
        (MOODLE, ("Ann Lee", 1), 21, "pass over marks above 20"),
        (MOODLE.replace("20.00", "Pass").replace("Maximum grade", "Scale"), (), None, "a scale"),
        (MOODLE.replace("112", "12"), (), None, "two rows for 'Participant 12'"),
        (MOODLE.replace('"Bo Ng"', "Ng, Bo").replace('9:00",', '9:00",x'), (), None, "more cells"),
        (CANVAS.replace("101,102", "1.2E+16,1"), (), None, "rounded an id"),
        (CANVAS.replace("50.00", "0.00"), ("Lee Ann", 1), None, "no points. Give them"),
        (CANVAS.replace("Week 3: Blackjack (71)", "Notes"), (), None, "which assignment"),
        ("name,mark\nAnn,\n", (), None, "neither Moodle's"),
        ("PK\3\4", (), None, "Save it as CSV"),
    ],
)
def test_a_sheet_that_cannot_be_filled(roster, text, work, out_of, said):
    with pytest.raises(FileError, match=said):
        roster(text, "utf-8").fill(marks_of(submission(*work)), out_of)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.sampled_from([MOODLE, GERMAN, CANVAS]), st.integers(0, 500), st.text(',;"\n 1a', max_size=3)
)
def test_a_spoilt_sheet_is_refused_or_filled_by_id(tmp_path_factory, text, place, junk):
    path = tmp_path_factory.getbasetemp() / "spoilt.csv"
    path.write_text(text[:place] + junk + text[place + 1 :], encoding="utf-8")
    site, id = ("Canvas", "101") if text is CANVAS else ("Moodle", "11")
    try:
        filled = read_roster(path).fill(marks_of(submission("Ann Lee", 87, id, site)), 3)
    except FileError:
        return
    for row in rows(filled.text):
        assert not {"2.61", "2,61"} & set(row) or id in row[0] + row[1]


def test_a_mark_that_takes_anothers_place_is_named(roster):
    filled = roster(MOODLE).fill(marks_of(submission("Bo Ng", 50, "2", "Moodle")))
    assert filled.notes == ["Bo Ng (2) had '7.50' in the sheet, and now 10."]


def test_the_gradebook_is_blank_for_unchecked_work():
    table = list(csv.DictReader(io.StringIO(gradebook(IN_MOODLE, out_of=90))))
    columns = ("id", "passed", "percent", "mark", "unchecked", "Card: one")
    assert [[row[column] for column in columns] for row in table] == [
        ["11", "1", "87", "78.3", "", "1"],
        ["12", "0", "0", "0", "", "0"],
        ["112", "", "", "", "It is a link.", ""],
    ]


@pytest.mark.parametrize(
    ("student", "cell"),
    [
        *[(text, "'" + text) for text in ("=A1", "+1", "-1", "@x", " =1", "007", "3-4", "1e5")],
        *[(text, text) for text in ("20260123", 'O\'Neil, "Al"', "3 Musketeers")],
        ("a\r\n=1", "a\\r\\n=1"),
    ],
)
def test_students_text_stays_text(student, cell):
    assert rows(gradebook(marks_of(submission(student, 50))))[1][0] == cell


def test_a_name_in_a_roster_stays_text(roster):
    filled = roster(MOODLE.replace("Bo Ng", "=Bo(Ng)")).fill(IN_MOODLE)
    assert rows(filled.text)[4][1] == "'=Bo(Ng)"


def test_each_student_has_a_feedback_file_of_their_own(tmp_path):
    odd = [submission(name, 50) for name in ("../../up", "Al", "al", "CON", "..", "李" * 300)]
    paths = write_feedback(marks_of(*IN_MOODLE.submissions, *odd), tmp_path / "out", out_of=20)
    assert sorted(paths) == sorted(path for path in tmp_path.rglob("*") if path.is_file())
    assert [path.name for path in paths[2:8]] == [
        "Zoë Núñez_112_assignsubmission_file_feedback.txt",
        *(f"{name}.txt" for name in ("up", "Al", "al (2)", "student CON", "student")),
    ]
    marked, _, unchecked = (path.read_text(encoding="utf-8") for path in paths[:3])
    assert "The mark is 17.4 of 20.\nCard 17.4 of 17.4, Hand 0 of 2.6." in marked
    assert "  FAIL  Hand: other\n        Wrong." in marked
    assert "no mark yet" in unchecked and " of 20" not in unchecked
