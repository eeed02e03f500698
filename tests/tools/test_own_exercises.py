"""A homework from a lecturer's own file: what reaches the students, and what never does."""

import base64
import io

import pytest
from nbformat.v4 import new_markdown_cell
from PIL import Image

from livebook.model import Refusal
from livebook.paths import ROOT
from tests.tools.files import (
    cells_of,
    code,
    homework_of,
    key_in,
    set_homework,
    solution,
    starter_and_cases,
    statement,
    text_of,
)
from tools.course import trial
from tools.course.wording import ANSWER, WORKING

pytestmark = pytest.mark.slow
OWN = ROOT / "docs" / "own-exercises.md"
MODEL = "def double(x):\n    return x + 1 * x"
DOUBLE = [statement("double"), *starter_and_cases("double", "2 * x"), solution("double", MODEL)]
TWICE = "def quadruple(x):\n    return double(double(x))"
QUADRUPLE = [
    statement("quadruple", "Use your `double`."),
    *starter_and_cases("quadruple", "4 * x"),
    solution("quadruple", TWICE),
]


def assert_no_secrets(path, *more):
    for secret in ("Secret", "7001", "1 * x", "double(double", *more):
        assert secret not in path.read_text("utf-8")


def test_two_hints_and_the_text_between_them(tmp_path):
    body = "One.\n\n```{hint}\nFirst.\n```\n\nTwo.\n\n:::{hint} Second.\n:::\n\nThree."
    (handed,) = [c.source for c in cells_of(homework_of(tmp_path, statement("a", body)))[3:4]]
    hint = "*** **Hint** {} ***".format
    expected = f"One. {hint('First.')} Two. {hint('Second.')} Three."
    assert " ".join(handed.split()).endswith(expected)


@pytest.mark.parametrize(
    "between",
    [
        [],
        [code(MODEL)],
        [code(f"scale = 2\n\n\n{MODEL}\n\n\nassert double(7001) == 14002")],
        [code("double = lambda x: x + 1 * x")],
        [f"Or, in full:\n\n```python\n{MODEL}\n```"],
    ],
    ids=["only in the solution", "a cell", "part of a cell", "a lambda", "a fence in the prose"],
)
def test_the_first_answer_is_not_the_second_exercise_s_set_up(between, tmp_path):
    path = homework_of(tmp_path, *DOUBLE, *between, *QUADRUPLE)
    assert_no_secrets(path)
    assert text_of(path).count("def double") == 1
    assert [cell.source for cell in cells_of(path)].count(WORKING) == 2


@pytest.mark.parametrize("place", [0, 1, 3, 4])
@pytest.mark.parametrize("tags", [[], ["hidden"]])
def test_a_helper_that_only_the_solution_calls_stays_behind(place, tags, tmp_path):
    cells = [*DOUBLE[:3], solution("double", "def double(x):\n    return shortcut(x)")]
    cells.insert(place, code("TRICK = 2\n\n\ndef shortcut(x):\n    return TRICK * x", *tags))
    assert_no_secrets(homework_of(tmp_path, *cells), "shortcut", "TRICK")


def test_the_lecturer_is_told_what_stays_behind_and_can_give_it(tmp_path, capsys):
    helper = "# Helps.\ndef shortcut(x):\n    return x"
    assert "Helps" not in text_of(homework_of(tmp_path, code(helper), *DOUBLE))
    assert "own.ipynb, cell 2: def shortcut(x):" in capsys.readouterr().out
    assert helper in text_of(homework_of(tmp_path, code(helper, "given"), *DOUBLE))


def test_data_and_the_functions_that_students_are_told_of_arrive_in_order(tmp_path):
    cells = [
        "# Week 3\n\nOur lab's data. <!-- Secret -->\n\n% Secret\n",
        code("def noise():\n    return 0.5"),
        code("heights = np.array([1.5, 2]) + noise()\n\n\ndef model_mean():\n    return 7001"),
        code("%time print(heights)"),
        code("def centre(x):\n    return x - np.mean(x)"),
        statement("mean", "Apply `centre` to the data."),
        "The weights come too.",
        code("weights = [60, 70]"),
        solution("mean", "centre(heights), model_mean()"),
        new_markdown_cell("Secret marking note.", metadata={"tags": ["hidden"]}),
        "Hand in by Friday.",
    ]
    path = homework_of(tmp_path, *cells)
    assert_no_secrets(path)
    assert [cell.source.split("\n")[-1] for cell in cells_of(path)[3:]] == [
        "Our lab's data.",
        "    return 0.5",
        "heights = np.array([1.5, 2]) + noise()",
        "%time print(heights)",
        "    return x - np.mean(x)",
        "Apply `centre` to the data.",
        "The weights come too.",
        "weights = [60, 70]",
        ANSWER,
        "Hand in by Friday.",
    ]


def test_cases_in_an_untagged_cell_stay_behind(tmp_path):
    cells = [*DOUBLE[:2], code("cases = [(7001,)]")]
    cells += [code("Exercise(lambda x: 2 * x, cases).check(double)", "hidden"), DOUBLE[3]]
    assert_no_secrets(homework_of(tmp_path, *cells))


SOLUTION = f"{{solution}} ex-double\n:class: dropdown\nSecret.\n\n```python\n{MODEL}\n```\n"
FORMS = {
    "nested": f"`````{{exercise}}\n:label: ex-double\nAsk.\n\n````{SOLUTION}````\n\nMore.\n`````",
    "colons": f":::{{exercise}}\n:label: ex-double\nAsk. More.\n:::\n\n:::{SOLUTION}:::",
    "nested colons": f"::::{{exercise}}\n:label: ex-double\n:::{SOLUTION}:::\nAsk. More.\n::::",
    "tildes": f"~~~{{exercise}}\n---\nlabel: ex-double\n---\nAsk. More.\n~~~\n~~~{SOLUTION}~~~",
    "in a hint": ":::::{exercise}\n:label: ex-double\nAsk.\n\n::::{hint}\nMore.\n\n"
    f":::{SOLUTION}:::\n::::\n:::::",
    "in a list": ":::{exercise}\n:label: ex-double\n1. Ask.\n\n"
    + "".join(f"   {line}\n" for line in f"````{SOLUTION}````".split("\n"))
    + "2. More.\n:::",
    "in a note": f"::::{{note}}\n:::{{exercise}}\n:label: ex-double\nAsk. More.\n:::\n\n"
    f":::{SOLUTION}:::\n::::",
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_any_form_of_exercise_is_set_and_no_form_of_solution(form, newline, tmp_path):
    path = homework_of(tmp_path, FORMS[form].replace("\n", newline), *DOUBLE[1:3])
    assert_no_secrets(path)
    heading = cells_of(path)[3].source
    assert heading.startswith("## Question 1 (3 points)")
    assert all(word in heading for word in ("Ask.", "More."))
    assert key_in(tmp_path).entries[0].function == "double"


def test_references_are_spelt_out_but_not_in_code(tmp_path):
    prose = (
        "(sec-data)=\n## The data\n\n$$\na = b\n$$ (own)\n\n"
        "```{math}\n:label: other\nc = d\n```\n\n"
        ":::{prf:lemma} Small\n:label: lem\nIt holds.\n:::"
    )
    body = (
        "By {eq}`other`, {eq}`own` and {prf:ref}`lem` in {ref}`sec-data`, redo "
        "{ref}`ex-rkhs-bound` "
        "with {ref}`your\nanswer <ex-a>`, {doc}`05-ridge` and [](#thm-gram-factorisation). "
        "Keep ``{eq}`own` `` and [this](https://example.org/a)."
    )
    text = text_of(homework_of(tmp_path, prose, statement("a"), statement("b", body)))
    display = "$$\n\\begin{{equation*}}\n{}\n\\tag{{{}}}\n\\end{{equation*}}\n$$".format
    assert f"## The data\n\n{display('a = b', 1)}\n\n{display('c = d', 2)}" in text
    assert "**Lemma 1 (Small)**\n\nIt holds." in text
    assert (
        "By (2), (1) and Lemma 1 in “The data”, redo Exercise 4.1 with your answer (Question 1), "
        "“Kernel ridge regression” (chapter 5) and Theorem 1.2. Keep ``{eq}`own` `` and "
        "[this](<https://example.org/a>)."
    ) in text


def test_pictures_travel_in_the_notebook_but_a_solution_s_do_not(tmp_path):
    def png(colour):
        Image.new("RGB", (2, 2), colour).save(picture := io.BytesIO(), "png")
        return picture.getvalue()

    def pasted(colour):
        return {"image/png": base64.b64encode(png(colour)).decode()}

    (tmp_path / "my pictures").mkdir()
    for colour in ("red", "green", "blue"):
        (tmp_path / f"my pictures/{colour}.png").write_bytes(png(colour))
    body = (
        "![Red](<my pictures/red.png>) <img width=9 src='my pictures/green.png'> "
        "![](attachment:a.png) See {numref}`fig`.\n\n"
        "```{figure} my pictures/blue.png\n:name: fig\nSky, by {eq}`e`.\n```\n\n$$\nx\n$$ (e)"
    )
    source = f"{statement('a', body)}\n\n:::{{solution}} ex-a\n![](attachment:b.png)\n:::"
    attachments = {"a.png": pasted("white"), "b.png": pasted("black")}
    path = homework_of(tmp_path, new_markdown_cell(source, attachments=attachments))
    cell = cells_of(path)[3]
    assert list(cell.attachments.values()) == [*map(pasted, ["red", "green", "white", "blue"])]
    assert [cell.source.count(f"attachment:{name}") for name in cell.attachments] == [1] * 4
    assert "See Figure 1." in cell.source
    assert "**Figure 1.** Sky, by (1)." in cell.source
    assert pasted("black")["image/png"] not in path.read_text()


@pytest.mark.parametrize(
    "starter",
    [MODEL, "double = np.vectorize(lambda x: 2 * x)", "def double(x):\n    return given(x)"],
)
def test_a_homework_whose_untouched_copy_earns_points_is_refused(starter, tmp_path):
    cells = [code("def given(x):\n    return 2 * x"), DOUBLE[0], code(starter, "starter")]
    with pytest.raises(Refusal, match="untouched copy would earn the points for ex-double"):
        homework_of(tmp_path, *cells, *DOUBLE[2:])
    assert [path.name for path in tmp_path.iterdir()] == ["own.ipynb"]


def test_a_starter_that_never_ends_earns_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(trial, "STARTER_PATIENCE", 1)
    starter = code("def double(x):\n    while True:\n        ...", "starter")
    assert "while True" in text_of(homework_of(tmp_path, DOUBLE[0], starter, *DOUBLE[2:]))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("np.trace(K @ L) /", "2 * np.trace(K @ L) /", "fails its own check.*2 times"),
        (").check(alignment)", ")", "must be of the form"),
        ("points[:3]", "missing", "raises NameError"),
        (":tags: [hidden]", ":tags: [hiden]", "cannot be used"),
        (":label: ex-alignment", "", "has no :label:"),
        ("def alignment(K, L):\n    return", "def other(K, L):\n    return", "defines alignment"),
        ("````", "```", "never closed"),
        ("{solution}", "{solution-start}", "as one {solution}"),
        ("````{solution}", "<div>\n````{solution}", "fence|not read as one"),
        ("{eq}`inner-product`", "{eq}`inner`", "cell 3, inner is no label"),
        ("Two kernels", "![](lost.png)", "the picture lost.png is missing"),
        ("Two kernels", "```{include} other.md\n```\n", "cannot hold {include}"),
        ("np.eye(4), np", "points, np", "cell 6, which needs points"),
        ("{hint}", "{code-cell}", "{code-cell} cannot be read"),
    ],
)
def test_a_faulty_exercise_is_refused_with_its_cause(old, new, message, tmp_path):
    assert old in OWN.read_text("utf-8")
    (own := tmp_path / "own.md").write_text(OWN.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(Refusal, match=message):
        set_homework([str(own)], tmp_path)


def test_a_file_from_notepad_or_from_an_earlier_release_gives_the_same_homework(tmp_path):
    released = ROOT / "tests/released/own-exercises-a9da2a3.md"
    clean = text_of(set_homework([str(released)], tmp_path))
    assert "Write $L$ as a sum" in clean
    assert "np.trace" not in clean
    saved = tmp_path / "week=3.md"
    saved.write_text(released.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert text_of(set_homework([str(saved)], tmp_path)) == clean


def test_a_markdown_file_needs_no_header(tmp_path):
    (own := tmp_path / "own.md").write_text(FORMS["colons"])
    path = set_homework([str(own)], tmp_path)
    assert_no_secrets(path)
    assert "Ask. More." in text_of(path)


def test_a_tag_splits_one_exercise_s_points_and_a_word_overrules_it(tmp_path):
    tagged = new_markdown_cell(DOUBLE[0], metadata={"tags": ["points:2.5+1"]})
    homework_of(tmp_path, tagged, *DOUBLE[1:], statement("why"))
    assert [e.parts for e in key_in(tmp_path).entries] == [{"code": 2.5, "words": 1}, {"words": 3}]
    set_homework([f"{tmp_path / 'own.ipynb'}=4+2"], tmp_path)
    assert [e.parts for e in key_in(tmp_path).entries] == [{"code": 4, "words": 2}, {"words": 6}]


def test_a_hidden_cell_may_use_the_imports_and_data_of_an_earlier_one(tmp_path):
    first = "import math\ncases = [(7001,)]\nExercise(lambda x: 2 * x, cases).check(double)"
    second = "Exercise(lambda x: math.prod([4, x]), cases).check(quadruple)"
    cells = [*DOUBLE[:2], code(first, "hidden"), DOUBLE[3], *QUADRUPLE[:2], code(second, "hidden")]
    assert_no_secrets(homework_of(tmp_path, *cells, QUADRUPLE[3]))
    assert key_in(tmp_path).entries[1].exercise().check(lambda x: 4 * x)
