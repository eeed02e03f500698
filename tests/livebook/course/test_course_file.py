"""What course.yml means for the real book, and what a lecturer is told of a mistake in it."""

import shutil
from datetime import date, timedelta

import pytest

from livebook.course.reading import read_course
from livebook.model import Refusal
from livebook.paths import BOOK, COURSE, ROOT


@pytest.fixture
def course_of(tmp_path):
    """A function from the file's content to its course."""
    for name in ("_config.yml", "_toc.yml"):
        shutil.copy(ROOT / name, tmp_path)
    shutil.copytree(COURSE / "example", tmp_path / "course")
    (tmp_path / "book").symlink_to(BOOK)
    (tmp_path / "course/private").mkdir()
    for name in ("06-margins", "week 1", "private/key"):
        shutil.copy(COURSE / "example/permutations.ipynb", tmp_path / f"course/{name}.ipynb")
    (tmp_path / "course/linked.ipynb").symlink_to("private/key.ipynb")
    (tmp_path / "course/notes.md").touch()

    def read(text):
        if text is not None:
            data = text if isinstance(text, bytes) else text.encode()
            (tmp_path / "course/course.yml").write_bytes(data)
        return read_course(tmp_path)

    return read


def test_the_example_is_a_course(course_of):
    course = course_of(None)
    assert (course.own, len(course.chapters), len(course.left_out)) == (("permutations",), 4, 13)
    assert [course.includes(s) for s in ("04-rkhs", "07-svm", "recipes")] == [True, False, True]
    assert course.withholds("05-ridge", "ex-ridge-predict")
    assert not course.withholds("05-ridge", "ex-ridge-freedom")


def test_a_file_from_windows_is_read_and_its_values_stay_text(course_of):
    course = course_of("\ufefftitle: 2027\r\naddress: https://example.org/k\r\nwithhold:\r\n")
    assert (course.title, course.address, course.left_out) == ("2027", "https://example.org/k/", ())


def test_the_narrowest_name_counts_and_the_day_itself_releases(course_of):
    today = date.today()
    course = course_of(
        f"withhold:\n  05-ridge: {today + timedelta(2)}\n  ex-ridge-width-limits: {today}\n"
        "  q-wide-freedom: always"
    )
    names = ["ex-ridge-predict", "q-string-bend", "q-wide-freedom"]
    assert all(course.withholds("05-ridge", name) for name in names)
    assert not course.withholds("05-ridge", "ex-ridge-width-limits")
    assert not course.withholds("05-ridge", "q-narrow-freedom")  # a part of that exercise
    assert not course.withholds("04-rkhs", "ex-rkhs-distance")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("# nothing yet\n", 1, "is empty"),
        ("title: A\nwithold: {}", 2, "no setting “withold”. Did you mean “withhold”?"),
        ("chapters:\n- 05-ridge\n- 04-rhks", 3, "Did you mean “04-rkhs”?"),
        ("chapters: [7]", 1, "Did you mean “07-svm”?"),
        ("chapters: [permutations.ipynb]", 1, "Did you mean “permutations”?"),
        ("withhold:\n  ex-ridge-predikt: always", 2, "Did you mean “ex-ridge-predict”?"),
        ("withhold:\n  04-rkhs: 2027-02-30", 2, "“2027-02-30” is no day"),
        ("withhold:\n  04-rkhs: allways", 2, "or “always”"),
        ("withhold:\n  04-rkhs:", 2, "give a day"),
        ("withhold: [04-rkhs]", 1, "a day for each name"),
        ("chapters:\n- 04-rkhs\n- 04-rkhs", 3, "given twice, first on line 2"),
        ("title: A\n\ntitle: B", 3, "given twice, first on line 1"),
        ("chapters: 04-rkhs", 1, "must be a list"),
        ("title: [A]", 1, "a line of text"),
        ("- 04-rkhs", 1, "must give a setting"),
        ("title: Kernels: a course", 1, "single quotes"),
        ("title: A\nchapters: [04-rkhs\nwithhold: {}", 2, "Close each bracket"),
        ("chapters:\n\t- 04-rkhs", 2, "a tab"),
        ("title: A\n\x07", 2, "control character"),
        (b"\ntitle: Caf\xe9", 2, "not UTF-8"),
        ("address: example.org", 1, "a web address"),
        ("repository: https://example.org", 1, "its owner and its name"),
        ("chapters: [recipes]", 1, "in every course"),
        ("chapters: [06-margins]", 1, "Rename your file"),
        ("chapters: [week 1]", 1, "rename course/week 1.ipynb"),
        ("chapters: [notes]", 1, "jupytext --to ipynb course/notes.md"),
        ("chapters: [private/key]", 1, "lies in course/ itself"),
        ("chapters: [linked]", 1, "never published"),
    ],
)
def test_a_mistake_is_told_with_its_line(course_of, text, line, words):
    with pytest.raises(Refusal, match=f"^course/course.yml, line {line}: [^\n]*$") as refusal:
        course_of(text)
    assert words in str(refusal.value)
