"""Questions from the text, as students answer them in a notebook."""

import re
from contextlib import closing
from urllib.parse import parse_qsl, urlsplit

import nbformat
import pytest

from livebook import myst
from livebook.model import read_book
from livebook.question.typed import Parser
from livebook.worker import goals
from tests.drivers.questions import written
from tests.tools.files import homework_of, key_in, set_homework
from tests.tools.marking.handing_in import by, edited, mark, quiz
from tools.course.opening import SIGN_HERE
from tools.course.wording import ANSWER
from tools.marking.questions import mark_answer

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("marked questions")]
QUESTIONS = [
    written(
        "choice",
        "Ask.\n\n1. A\n2. B\n3. C",
        "1. **Right.** a\n2. **No.** Not B.\n3. **Right.** c",
        "q-c",
    ),
    written(
        "typed",
        "Ask.",
        "- `1/3` **Right.** r\n- `3` **No.** Invert.\n- **Otherwise.** Count.",
        "q-t",
    ),
    written(
        "order",
        "Ask.\n\n1. A\n2. B\n3. C\n4. D",
        "- **Step 2.**\n- **Step 4.**\n- **Step 1, after 2 and 4.** Both.\n"
        "- **Step 3 is false.** Try 0.",
        "q-o",
    ),
]
#: The links of these goals lead to a second showing of their figure, which opens otherwise.
OPENING = {
    "q-head-and-tail": {"kernel": "Laplacian", "measure": "length on [−2, 2]"},
    "q-box-crosses-bound": {"kernel": "box", "width": 1.2},
}


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    homework_of(home := tmp_path_factory.mktemp("own"), *QUESTIONS)
    set_homework(["q-hidden-failure"], other := tmp_path_factory.mktemp("goal"))
    entries = dict(zip("ctog", [*key_in(home).entries, *key_in(other).entries], strict=True))
    with closing(Parser()) as parser:
        yield lambda kind, text: mark_answer(entries[kind], [text], parser.judge)


@pytest.mark.parametrize(
    ("kind", "text", "points", "advice"),
    [
        *[
            ("c", text, 1, "")
            for text in ["1, 3", "**3 and 1.**", "Options (1), (3)", "1 3, because 2 fails"]
        ],
        ("c", "1\n3\n\nFor 2, take x = 0.", 1, ""),
        ("c", "1. A\n3. C", 1, ""),
        ("c", "- 1\n- 3", 1, ""),
        ("c", "2\n1, 3", None, ""),
        ("o", "2, 4, 1; 3", None, ""),
        ("c", "1, 2", 0, "**Option 2: no.** Not B."),
        ("c", "1, 2, 3", 0, "Not B."),
        ("c", "1", 0, "so does another"),
        *[("c", text, None, "") for text in ["A and C", "not 2", "13", "4", "2\n\nNo: 1 and 3."]],
        *[
            ("t", text, 1, "")
            for text in ["1/3", "$\\frac{1}{3}$.", "`0,333`", "```text\n1/3\n```", "**1/3**"]
        ],
        ("t", "3", 0, "Invert."),
        ("t", "7", 0, "Count."),
        *[
            ("t", text, None, "")
            for text in ["a third", "0.3", "1/3\n2", "9" * 5000, "process.exit()"]
        ],
        *[
            ("o", text, 1, "")
            for text in ["2, 4, 1", "4 -> 2 -> 1", "Step 2, then step 4, then 1."]
        ],
        ("o", "2 4 3 1", 0, "**Step 3 is false.** Try 0."),
        ("o", "2 1 4", 0, "**Step 1 does not follow**"),
        ("o", "2 4", 0, "needs more"),
        ("o", "1. 2\n2. 4\n3. 1", None, ""),
        ("g", "Settings: kernel='exp(−r⁴)', first=0.75, second=0.75", 1, ""),
        ("g", "first=0.75", 0, "Not yet."),
        *[
            ("g", text, None, "")
            for text in ["Reached", "first=1e99", "other=1", "first=print(1)", "**{}"]
        ],
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_answer_is_right_wrong_with_its_reason_or_left_blank(judged, kind, text, points, advice):
    found = judged(kind, text)
    assert found.points == points
    assert advice in found.advice


def right_answer(asked):
    question, key = asked.question, asked.question.key
    if question.kind == "choice":
        return ", ".join(str(place) for place, right in enumerate(key["right"], 1) if right)
    if question.kind == "order":
        return " ".join(str(step + 1) for step in key["listed"] if key["needs"][step] is not None)
    if question.kind == "typed":
        return key["values"][0]
    figure = goals.find(key["test"])[1].judged
    answer = myst.parts(myst.parts(asked.piece.text)[0].body)[-1].body
    link = next(part.argument for part in myst.parts(answer) if part.name == "link")
    settings = dict(parse_qsl(urlsplit(link).query)[1:])
    for name, text in settings.items():
        kind = type(figure.controls[name]).__name__
        if kind == "Handles":
            settings[name] = [list(map(float, pair.split(","))) for pair in text.split(";")]
        settings[name] = float(text) if kind == "Slider" else settings[name]
    return figure(**OPENING.get(asked.label, {}) | settings).readout.splitlines()[-1]


def test_every_question_of_the_book_earns_its_point_by_its_right_answer(tmp_path):
    asked = [one for one in read_book().questions.values() if not one.exercise]
    path = set_homework([one.label for one in asked], tmp_path)
    notebook = nbformat.read(path, 4)
    places = [cell for cell in notebook.cells if cell.source == ANSWER]
    for cell, one in zip(places, asked, strict=True):
        cell.source += f"\n\n{right_answer(one)}"
    mark(tmp_path, {"right": nbformat.writes(notebook), "empty": path.read_text("utf-8")})
    rows = by("student", tmp_path / "_build/grades.csv")
    assert (rows["right"]["note"], rows["right"]["total"]) == ("", str(len(asked)))
    assert rows["empty"]["total"] == "0"
    replies = "\n".join(r for e in key_in(tmp_path).entries for r in e.question["replies"])
    assert re.findall(r"\{(?:prf:)?(?:ref|eq)\}|\.html|\.ipynb|\*\*(?:Right|No)\.", replies) == []


def test_a_student_may_type_anywhere_in_the_cells_that_ask(tmp_path):
    forms = {"before": "{1}*{0}*", "within": "*{0} {1}*", "below": "*{0}*\n\n{1}"}
    path = quiz(tmp_path)
    typed = {SIGN_HERE: "Ann Lee", ANSWER: "2"}
    files = {
        name: edited(path, {cell: form.format(cell.strip("*"), typed[cell]) for cell in typed})
        for name, form in forms.items()
    }
    mark(tmp_path, files)
    rows = by("student", tmp_path / "_build/grades.csv")
    assert [(row["signed"], row["total"]) for row in rows.values()] == [("Ann Lee", "4")] * 3
