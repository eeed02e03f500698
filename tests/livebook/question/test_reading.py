"""A question's key comes from its folded answer, and a malformed one is refused with its place."""

import pytest

from livebook.model import Notebook, Refusal
from tests.drivers.questions import OPTIONS, REPLIES, written
from tests.tools.files import solution, statement, write

STEPS = "Prove it.\n\n1. B.\n2. A.\n3. C."
PROOF = "- **Step 2.**\n- **Step 1, after 2.** Why.\n- **Step 3 is false.** Why."
VALUES = "For `0 < r < 1` and `m = 2, ..., 9`:\n\n- `r m` **Right.** Yes.\n- `r` **No.** Why."


def read(folder, *cells):
    return Notebook(write(folder / "own.ipynb", "# Title", *cells)).questions


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (written(), {"right": [False, True]}),
        (written("order", STEPS, PROOF), {"needs": [[1], [], None], "listed": [1, 0, 2]}),
        (written("written", "Prove it.", "- A.\n- B.\n- C."), {"points": 3}),
        (
            written("typed", "How much?", f"{VALUES}\n- **Otherwise.** Think."),
            {
                "values": ["r m", "r"],
                "variables": [
                    {"name": "r", "low": 0, "high": 1, "whole": False},
                    {"name": "m", "low": 2, "high": 9, "whole": True},
                ],
            },
        ),
    ],
)
def test_the_answer_is_the_key(text, key, tmp_path):
    assert read(tmp_path, text)[0].question.key == key


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (written("quiz"), "one of choice, prediction"),
        (written().replace("question choice", "choice"), "must be “question” and"),
        (written(name="Q one"), "needs a :name:"),
        (written().replace(":class: dropdown\n", ""), "must end with its answer"),
        (written().replace("`````", "````"), "must end with its answer"),
        (written(prompt=""), "asks nothing"),
        (written(prompt="Which?\n\n- One.\n- Two."), "list of options, numbered from 1"),
        (written(prompt=f"{OPTIONS}\n3. Three."), "3 options, but its answer explains 2"),
        (written(answer=REPLIES.replace("Right", "No")), "no option is"),
        (written(answer=REPLIES.replace(" Secret one.", "")), "and say why"),
        (written("typed", "How much?", "- `2` **No.** Why."), "the one \\*\\*Right"),
        (written("typed", "How much?", "It is 2."), "the one \\*\\*Right"),
        (written("typed", "How much?", VALUES.replace("0 < r", "r")), "is no range"),
        (written("order", STEPS, PROOF.replace("after 2", "after 3")), "step 1 needs 3"),
        (written("order", STEPS, PROOF.replace("Step 3", "Step 2")), "steps 1 to 3 once"),
        (written("order", STEPS, PROOF.replace(", after 2", "")), "nothing to order"),
        (written("goal", "Reach it.", "Somehow."), "needs a link"),
        (written("written", "Prove it.", "So."), "list of points"),
        (f"::::{{note}}\n{written()}\n::::", "inside another box"),
    ],
)
def test_a_malformed_question_is_refused_with_its_place(text, fault, tmp_path):
    with pytest.raises(Refusal, match=rf"own\.ipynb, cell 2, the question .* malformed: .*{fault}"):
        read(tmp_path, text)


def test_the_stamp_follows_the_key_and_not_the_words(tmp_path):
    def stamp(*arguments):
        return read(tmp_path, written(*arguments))[0].question.stamp

    assert stamp() == stamp("choice", OPTIONS.replace("One", "Un"), REPLIES.replace("Secret", "A"))
    assert stamp() != stamp("choice", OPTIONS, "1. **Right.** So.\n2. **No.** So.")
    typed = stamp("typed", "How much?", VALUES)
    assert typed == stamp("typed", "Find it.", f"{VALUES}\n- `m` **No.** Why.")
    assert typed != stamp("typed", "How much?", VALUES.replace("r m", "r / m"))


def test_one_above_a_solution_belongs_to_the_exercise_and_is_not_counted(tmp_path):
    first, part, last = (written(name=name) for name in ("q-a", "q-b", "q-c"))
    found = read(tmp_path, first, statement("x"), part, solution("x", "1"), last)
    assert [asked.exercise for asked in found] == ["", "ex-x", ""]
    assert [asked.count for asked in found if not asked.exercise] == [1, 2]
