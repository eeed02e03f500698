"""From Moodle's or Canvas's zip and sheet to the files that go back."""

import csv
import io
import zipfile

import nbformat
import pytest

from livebook.model import Refusal
from tests.tools.marking.handing_in import answered, mark, quiz, section, zipped

pytestmark = pytest.mark.slow
ENGLISH = (
    'Identifier,"Full name","ID number",Status,Group,Grade,"Maximum grade","Grade can be changed",'
    '"Last modified (submission)","Online text","Last modified (grade)","Feedback comments"'
)
GERMAN = "ID,Name,Nummer,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Abgabe,Text,Bewertet,Feedback"
ROWS = """
"Participant 17","Ann Lee",1001,Submitted,"Team A",,4.00,Yes,"1 March, 9:00",=1+1,-,"- Good, so far"
"Participant 18","Zoë O'Neil",1002,Submitted,"Team A",1.00,4.00,Yes,"1 March, 9:00",,"2 March",
"Participant 19","Cy Poe",1003,"No submission","Team B",2.50,4.00,Yes,-,,-,
"Participant 20","Di Fox",1004,Submitted,"Team B",,4.00,Yes,-,,-,
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 10 (8),Week 1: kernels (7),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,9.00,4.00,(read only)
"Lee, Ann",17,s1,alee,A,5.00,,55
"=Poe, Cy",19,s3,cpoe,A,,2.50,60
"Fox, Di",20,s4,dfox,B,3.00,EX,30
"Ito, Ed",21,s5,eito,B,3.00,1.00,30
"Roy, Flo",22,s6,froy,B,3.00,1.00,30
"""


def moodle(name, number, file="week1.ipynb"):
    return f"{name}_{number}_assignsubmission_file/{file}"


def cells(text, delimiter=","):
    return list(csv.reader(io.StringIO(text.strip()), delimiter=delimiter))


def returned(home, delimiter=","):
    return cells((home / "_build/grades.csv").read_text("utf-8-sig"), delimiter)


def grades(home):
    return [row[5] for row in returned(home)[1:]]


def packed(home):
    with zipfile.ZipFile(home / "_build/feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def right(tmp_path):
    return answered(quiz(tmp_path), "2")


@pytest.fixture
def wrong(right):
    return right.replace("answer:* 2", "answer:* 1")


@pytest.mark.parametrize("header", [ENGLISH, GERMAN])
def test_moodle_s_sheet_comes_back_with_only_the_grades_changed(header, right, wrong, tmp_path):
    files = {moodle("Ann Lee", 17): right, moodle("Zoe ONeil", 18): wrong}
    files |= {moodle("Di Fox", 20, "scan.pdf"): "%PDF", moodle("No Body", 99): right}
    report = mark(tmp_path, files, header + ROWS.replace("O'Neil", "O’Neil"))
    expected = cells(header + ROWS.replace("O'Neil", "O’Neil"))
    expected[1][5], expected[2][5], expected[1][9] = "4", "0", "'=1+1"
    assert returned(tmp_path) == expected
    assert not (tmp_path / "_build/grades.csv").read_bytes().startswith(b"\xef")
    assert section(report, "Handed in nothing") == ["Cy Poe (19)"]
    assert section(report, "Grades that replace") == ["Zoë O’Neil: 1.00, now 0"]
    assert "Grades in the column “Grade”: 2." in report.replace("Bewertung", "Grade")
    assert section(report, "Files that match no student") == [moodle("No Body", 99)]
    assert section(report, "Feedback that is not in the zip") == ["feedback/No Body 99.ipynb"]
    letters = packed(tmp_path)
    assert len(letters) == 3
    assert b"4 of 4 points" in letters[moodle("Ann Lee", 17, "week1-feedback.ipynb")]
    assert b"Not one." in letters[moodle("Zoë O Neil", 18, "week1-feedback.ipynb")]


def test_a_group_s_number_is_not_taken_for_a_participant_s(right, wrong, tmp_path):
    mark(tmp_path, {moodle("Team B", 17): right, moodle("Team A", 3): wrong}, ENGLISH + ROWS)
    assert grades(tmp_path) == ["0", "0", "4", "4"]
    assert sorted(name.split("_")[1] for name in packed(tmp_path)) == ["17", "18", "19", "20"]
    files = {moodle("Team C", 17): right, moodle("Di Fox", 20): right}
    assert moodle("Team C", 17) in mark(tmp_path, files, ENGLISH + ROWS)
    assert grades(tmp_path) == ["", "1.00", "2.50", "4"]


def test_an_anonymous_sheet_with_decimal_commas_and_another_maximum(right, tmp_path):
    sheet = "\ufeffID;Status;Note;Max;Modifiable;Remise;Notée\r\n"
    sheet += "".join(f"Participant·e {n};Remis;;12,50;Oui;-;-\r\n" for n in (17, 18)) + ";;;;;;\r\n"
    report = mark(tmp_path, {moodle("Participant·e", 18): right}, sheet)
    assert [row[2] for row in returned(tmp_path, ";")] == ["Note", "", "12,5"]
    assert "scaled from 4 points to 12.5" in report
    assert b"In Moodle, that is 12,5 of 12.5" in packed(tmp_path).popitem()[1]


def test_a_file_from_an_email_finds_its_student_by_name(right, wrong, tmp_path):
    signed = right.replace("Your name:*", "Your name:* Cy Poe")
    files = {"lee_ann_week1.ipynb": right, moodle("Ann Lee", 17): wrong, "x.ipynb": signed}
    report = mark(
        tmp_path, files | {"1004.ipynb": wrong, "Zoe ONeil.ipynb": signed}, ENGLISH + ROWS
    )
    assert grades(tmp_path) == ["4", "1.00", "4", "0"]
    assert "Ann Lee (17): of 2, counted lee_ann_week1.ipynb. They disagree on q-one" in report
    assert "x: Cy Poe (19)" in section(report, "Matched by name")


def test_canvas_gets_one_assignment_and_only_the_rows_that_were_marked(right, wrong, tmp_path):
    files = {
        "leeann_17_901_mine.ipynb": right,
        "poecy_LATE_19_902_w.zip": zipped({"w.ipynb": wrong}),
    }
    files |= {"foxdi_20_903_w.ipynb": right, "itoed_21_904_scan.pdf": "%PDF"}
    report = mark(tmp_path, files, CANVAS)
    assert returned(tmp_path) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1: kernels (7)"],
        ["", "", "", "", "", "Manual Posting"],
        ["    Points Possible", "", "", "", "", "4.00"],
        ["Lee, Ann", "17", "s1", "alee", "A", "4"],
        ["'=Poe, Cy", "19", "s3", "cpoe", "A", "0"],
    ]
    assert section(report, "Excused") == ["Fox, Di"]
    assert section(report, "Late") == ["=Poe, Cy (19)"]
    assert section(report, "Handed in nothing") == ["Roy, Flo (22)"]
    assert section(report, "Feedback that is not in the zip") == ["feedback/Ito Ed 21.ipynb"]
    letters = packed(tmp_path)
    assert set(letters) == set(files) - {"itoed_21_904_scan.pdf"}
    nbformat.validate(nbformat.reads(letters["leeann_17_901_mine.ipynb"], 4))
    assert zipfile.is_zipfile(io.BytesIO(letters["poecy_LATE_19_902_w.zip"]))
    mark(tmp_path, {"froy.ipynb": right}, CANVAS, column="week 10")
    assert returned(tmp_path)[3:] == [["Roy, Flo", "22", "s6", "froy", "B", "9"]]
    assert [path.name for path in tmp_path.glob("_build/feedback/*")] == ["Roy Flo 22.ipynb"]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (CANVAS.replace("Week 1:", "On"), "COLUMN=.*“Week 10 \\(8\\)”, “On kernels"),
        (CANVAS.replace("Section", "Part"), "lacks the column ID or Section"),
        (CANVAS.replace("Week 1: kernels (7)", "Points"), "COLUMN=.*has: “Week 10"),
        (CANVAS.replace("Points Possible", ""), "lacks the row “Points Possible”"),
        (CANVAS, "No file matches a student"),
        (ENGLISH + ROWS.replace("Participant ", "Participant 5"), "No file matches a student"),
        (ENGLISH + ROWS.replace("4.00", '"Fail\nPass"'), "not a scale"),
        ((ENGLISH + ROWS).encode("cp1252"), "CSV UTF-8"),
        ("My marks\n" + ENGLISH + ROWS, "row 2 has more cells than the first"),
        ("Name,Mark\nAnn Lee,3", "not Canvas's gradebook"),
        (ENGLISH + ROWS + '"Participant 21', "cannot be read as CSV"),
    ],
    ids=lambda value: "" if len(value) > 60 else None,
)
def test_a_sheet_that_could_be_misread_is_refused(sheet, message, right, tmp_path):
    with pytest.raises(Refusal, match=message):
        mark(tmp_path, {moodle("A Student", 17): right}, sheet)
    assert not (tmp_path / "_build/grades.csv").exists()


def test_a_number_counts_only_with_its_name(right, tmp_path):
    files = {moodle("Ann Lee", 17): right, moodle("Al Fox", 20): right}
    mark(tmp_path, files | {moodle("Team-Cy Poe", 19): right}, ENGLISH + ROWS)
    assert grades(tmp_path) == ["4", "1.00", "4", ""]
    files |= {
        moodle("Cy Poe", 5): right,
        moodle("Di Fox", 6): right,
        moodle("Zoë O'Neil", 7): right,
    }
    with pytest.raises(Refusal, match="of another assignment: Cy Poe has another number"):
        mark(tmp_path, files, ENGLISH + ROWS)
