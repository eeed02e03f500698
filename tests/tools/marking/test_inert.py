"""What a student wrote is shown to the lecturer, and none of it runs."""

import base64
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_markdown_cell
from PIL import Image
from playwright.sync_api import expect

from livebook import myst
from tests.drivers.lab import jupyterlab, run_notebook
from tests.drivers.reader import PATIENCE
from tests.tools.files import code, write
from tests.tools.marking.handing_in import edited, mark, quiz
from tools.course import inert
from tools.course.wording import ANSWER

PIECES = [
    *"`$\\<>[](){}|%#:~\n\r x1",
    "```",
    ":::",
    "$$",
    "{eval}",
    "\n\n",
    "![a](b)",
    "<img src=a>",
    "\\[",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_only_prose_formulas_and_code(text):
    assert {part.name for part in myst.walk(inert.words(text))} <= {"math", "code"}
    assert list(myst.walk(inert.plain(text))) == []


def test_a_proof_keeps_its_formulas_and_its_lists():
    proof = "By *symmetry*, $a<b$, and\n\\[ K_{ij} % note\n = 1 \\]\n- so `x_1 * y`"
    assert (
        inert.words(proof)
        == "By *symmetry*, $a\\lt b$, and\n\n\n$$K_{ij} = 1$$\n\n\n- so x_1 &#42; y"
    )
    assert inert.words("**So** 2*a*b") == "**So** 2&#42;a&#42;b"


@pytest.mark.slow
def test_running_every_cell_in_jupyterlab_runs_nothing_of_a_student_s(browser, tmp_path):
    def role(name):
        return f"{{eval}}`open('{tmp_path}/{name}', 'w')`"

    hostile = (
        f"So $x^2 < 1$. {role('role')} $ {role('formula')} $\n\n```{{code-cell}}\nprint(1)\n```\n\n"
        ":::{iframe} /frame\n:::\n\n<img src=/pixel> ![](/pixel) [link](/away) "
        "$\\href{/away}{a}$\n\n## Another Student\n\n![](attachment:photo.png)"
    )
    Image.new("RGB", (1, 1)).save(dot := io.BytesIO(), "png")
    photo = {"image/png": base64.b64encode(dot.getvalue()).decode()}
    pasted = new_markdown_cell(hostile, attachments={"photo.png": photo})
    mark(tmp_path, {"{eval}`1 + 1` <b>.ipynb": edited(quiz(tmp_path), {ANSWER: pasted})})
    write(tmp_path / "_build/raw.ipynb", role("raw"), code("1"))
    with jupyterlab(tmp_path / "_build") as address, browser.new_page() as page:
        run_notebook(page, address.format("answers.ipynb"))
        shown = page.locator(".jp-Notebook:visible")
        expect(shown.locator(".katex-html")).to_have_text(["x2<1"], timeout=PATIENCE)
        expect(shown).to_contain_text("{eval}open(")
        expect(shown).to_contain_text("<img src=/pixel> ![](/pixel) [link](/away)")
        expect(shown.get_by_role("heading", level=2)).to_contain_text(["{eval}`1 + 1` <b>"])
        expect(shown.get_by_role("heading", level=2)).to_have_count(1)
        assert shown.locator("img:visible").evaluate_all("all => all.map(i => i.naturalWidth)") == [
            1
        ]
        assert shown.locator("iframe, a[href*=away]").count() == 0
        run_notebook(page, address.format("raw.ipynb"))  # which shows that such a role does run
        expect(shown).to_contain_text("TextIOWrapper", timeout=PATIENCE)
    assert [(tmp_path / name).exists() for name in ("role", "formula", "raw")] == [
        False,
        False,
        True,
    ]
