"""Marks by hand, later runs, other weeks and earlier releases: nothing is lost."""

import shutil

import pytest

from livebook.model import Refusal
from livebook.paths import ROOT
from tests.tools.files import set_homework, text_of
from tests.tools.marking.handing_in import (
    DOUBLE,
    answered,
    by,
    edited,
    folder_of,
    give,
    hand_sheet,
    mark,
    quiz,
    rows_of,
    save,
    section,
    small_homework,
)
from tools.course.shelf import Shelf
from tools.course.wording import ANSWER, WORKING
from tools.marks import write_marks

pytestmark = pytest.mark.slow
ANN, BO = (f"{who}_assignsubmission_file/week1.ipynb" for who in ("Ann Lee_17", "Bo Yu_18"))


def totals(home):
    return {name: row["total"] for name, row in by("student", home / "_build/grades.csv").items()}


def clean(home):
    Shelf(home).rescue()
    shutil.rmtree(home / "_build")


def test_marks_by_hand_outlast_a_late_file_a_resubmission_and_a_clean(tmp_path):
    path, sheet = small_homework(tmp_path, worth="=2+1"), hand_sheet(tmp_path)
    assert "(3 points: 2 for the code, 1 for the words)" in text_of(path)
    ann = edited(path, {ANSWER: "My proof.", "def": DOUBLE, WORKING: "=Because."})
    bo = edited(path, {ANSWER: "Bo's proof.", "def": DOUBLE + " + 1"})
    assert "still to give by hand: 4." in mark(tmp_path, {ANN: ann, BO: bo})
    assert totals(tmp_path) == {"Ann Lee": "", "Bo Yu": ""}
    assert "'=Because." in [row["answer"] for row in rows_of(sheet)]
    give(sheet, "Ann Lee (17)", "ex-proof", mark="2,5", comment="- Why is $K$ PSD?", mine="ask her")
    give(sheet, "Ann Lee (17)", "ex-double", "words", mark="1")
    give(sheet, "Bo Yu (18)", "ex-proof", mark="3")
    give(sheet, "Bo Yu (18)", "ex-double", "words", mark="0")
    give(sheet, "Bo Yu (18)", "ex-double", "code", mark="1.5")
    save(sheet, rows_of(sheet)[::-1], ";")
    assert not section(mark(tmp_path, {ANN: ann, BO: bo}), "Changed since")
    assert totals(tmp_path) == {"Ann Lee": "5.5", "Bo Yu": "4.5"}
    assert by("submission", tmp_path / "_build/marks.csv")[BO]["ex-double"] == "1.5"

    report = mark(tmp_path, {"late.ipynb": edited(path, {"def": DOUBLE})})
    assert "kept for students who are not in this run: 2." in report
    assert 'give NAME="week1"' in report
    clean(tmp_path)
    write_marks(None, tmp_path, name="week1")
    assert totals(tmp_path) == {"Ann Lee": "5.5", "Bo Yu": "4.5", "late": "2"}
    letter = text_of(tmp_path / "_build/feedback/Ann Lee 17.ipynb")
    assert "Question 1: 2.5 of 3 points" in letter
    assert "**Comment.** - Why is $K$ PSD?" in letter
    assert "Bo" not in letter
    assert "off by a constant" in text_of(tmp_path / "_build/feedback/Bo Yu 18.ipynb")

    again = {ANN.replace("week1.", "final."): ann.replace("My proof", "A better proof"), BO: bo}
    for _ in range(2):
        report = mark(tmp_path, again)
        assert section(report, "Changed since") == ["Ann Lee (17), ex-proof, words"]
        assert "before you upload: 1." in report
        assert totals(tmp_path)["Ann Lee"] == "5.5"
    rows = rows_of(sheet, ";")
    assert [row["mine"] for row in rows if row["changed"]] == ["ask her"]
    save(sheet, [row | {"changed": ""} for row in rows])
    assert not section(write_marks(None, tmp_path, name="week1"), "Changed since")
    assert "My proof" not in text_of(tmp_path / "_build/answers.ipynb")
    (replaced,) = sheet.parent.glob("earlier/submissions/Ann*/*")
    assert replaced.read_text() == ann
    assert "Ann Lee (17): these files were replaced by newer" in mark(tmp_path, {ANN: ann})
    write_marks(None, tmp_path, name="week1")
    assert "A better proof" in text_of(tmp_path / "_build/answers.ipynb")


def test_marks_given_anonymously_follow_the_student(tmp_path):
    work = answered(quiz(tmp_path), "1")
    mark(tmp_path, {ANN.replace("Ann Lee", "Participant"): work})
    give(hand_sheet(tmp_path), "Participant (17)", "q-one", mark="2")
    mark(tmp_path, {ANN: work})
    assert totals(tmp_path) == {"Ann Lee": "2"}
    write_marks(None, tmp_path, name="week1")
    assert totals(tmp_path) == {"Ann Lee": "2"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda row: [row | {"mark": "1/2"}], "row 2: the mark “1/2” must be a number"),
        (lambda row: [row | {"mark": "-1"}], "must be a number"),
        (lambda row: [row | {"mark": "5"}], "row 2: 5 is more than the 4"),
        (lambda row: [row | {"mark": "1", "row": ""}], "row 2 has lost its cell “row”"),
        (lambda row: [row | {"mark": "1"}, row | {"mark": "2"}], "row 3 is a second row for a"),
        (lambda row: [{"points": "1", "row": row["row"]}], "needs one column “mark”"),
    ],
)
def test_a_slip_in_the_sheet_is_named_and_the_sheet_left_as_it_is(change, message, tmp_path):
    files, sheet = {"a.ipynb": answered(quiz(tmp_path), "1")}, hand_sheet(tmp_path)
    mark(tmp_path, files)
    save(sheet, change(rows_of(sheet)[0]))
    before = sheet.read_bytes()
    with pytest.raises(Refusal, match=message):
        mark(tmp_path, files)
    assert sheet.read_bytes() == before


@pytest.mark.parametrize("names", [("week1", "week2"), ("", "")])
def test_the_first_week_is_marked_by_its_own_key_after_the_second_is_set(names, tmp_path):
    first = answered(quiz(tmp_path, names[0]), "2")
    own = tmp_path / "quiz.ipynb"  # the same label, and now another answer
    own.write_text(own.read_text().replace("Which?", "And now?").replace("1. **No", "1. **Right"))
    second = answered(set_homework([str(own)], tmp_path, name=names[1]), "1, 2")
    clean(tmp_path)
    report = mark(tmp_path, {"a": first, "b": first, "c": second})
    assert totals(tmp_path) == {"a": "4", "b": "4", "c": ""}
    assert "c: it is the notebook of" in report
    with pytest.raises(Refusal, match=r"As many files .* NAME="):
        mark(tmp_path, {"a": first, "c": second})


def test_a_name_that_is_used_again_loses_no_key(tmp_path):
    first = answered(quiz(tmp_path), "2")
    small_homework(tmp_path)
    mark(tmp_path, {"a": first})
    assert totals(tmp_path) == {"a": "4"}
    with pytest.raises(Refusal, match="week1 has been marked, with other exercises"):
        quiz(tmp_path)


def test_a_mended_key_marks_the_notebooks_that_are_already_out(tmp_path):
    work, own = answered(quiz(tmp_path), "1, 2"), tmp_path / "quiz.ipynb"
    own.write_text(
        own.read_text().replace("Which?", "Which hold?").replace("1. **No", "1. **Right")
    )
    set_homework([f"{own}=4"], tmp_path, name="week1")
    mark(tmp_path, {"a": work})
    assert totals(tmp_path) == {"a": "4"}


def test_notebooks_whose_key_is_not_here_are_refused(tmp_path):
    work = {"a": answered(quiz(tmp_path / "."), "2")}
    shutil.rmtree(tmp_path / "course")
    with pytest.raises(Refusal, match="no homework to mark"):
        mark(tmp_path, work)
    quiz(tmp_path, "week2")
    with pytest.raises(Refusal, match=r"of week1, which has no key here. There are: week2"):
        mark(tmp_path, work)
    with pytest.raises(Refusal, match="of week1, and not of week2"):
        mark(tmp_path, work, name="week2")
    with pytest.raises(Refusal, match="no folder and no zip"):
        write_marks(tmp_path / "missing", tmp_path)


def test_a_mark_typed_into_marks_csv_is_taken_over(tmp_path):
    files = {"a": answered(quiz(tmp_path), "the second"), "b": answered(quiz(tmp_path), "1")}
    mark(tmp_path, files)
    table = tmp_path / "_build/marks.csv"
    save(table, [row | {"q-one": "3"} for row in rows_of(table)])
    clean(tmp_path)
    for _ in range(2):
        mark(tmp_path, files)
        assert totals(tmp_path) == {"a": "3", "b": "3"}
    assert list(Shelf(tmp_path).rescued.iterdir()) == []


def test_marks_csv_saved_with_no_change_changes_no_mark(tmp_path):
    path, table = quiz(tmp_path), tmp_path / "_build/marks.csv"
    files = {"a.ipynb": answered(path, "2"), "a (1).ipynb": answered(path, "1"), "b.pdf": "%PDF"}
    mark(tmp_path, files)
    save(table, rows_of(table), ";")
    mark(tmp_path, files)
    assert totals(tmp_path) == {"a": "4", "b": ""}


def test_a_homework_key_and_marks_of_an_earlier_release_go_on(tmp_path):
    released = ROOT / "tests/released"
    path = released / "homework-a9da2a3.json"
    right = "def smallest_norm(K, y):\n    return np.sqrt(y @ np.linalg.solve(K, y))"
    files = {"a.ipynb": edited(path, {"def smallest": right, ANSWER: "Words."}), "c.py": right}
    old = {"homework-key.json": "homework-key-a9da2a3.json", "marks.csv": "marks-a9da2a3.csv"}
    folder_of(tmp_path / "_build", {to: (released / name).read_bytes() for to, name in old.items()})
    quiz(tmp_path, "week2")
    clean(tmp_path)
    mark(tmp_path, files | {"b.ipynb": path.read_text("utf-8")})
    marks = [list(row.values())[:5] for row in rows_of(tmp_path / "_build/marks.csv")]
    assert marks == [
        ["a.ipynb", "1.5", "3", "0", "4.5"],
        ["b.ipynb", "0", "1", "0", "1"],
        ["c.py", "", "3", "", "3"],
    ]
