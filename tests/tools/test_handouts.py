"""Student notebooks keep everything but the solutions and the answers."""

import pytest
from nbformat.v4 import new_markdown_cell

from livebook.model import Refusal
from livebook.paths import BOOK, ROOT
from tests.tools.files import cells_of, code, write
from tools.handouts import write_handouts
from tools.refresh import refresh

pytestmark = pytest.mark.slow


def handout_of(root, *cells):
    (root / "_config.yml").write_bytes((ROOT / "_config.yml").read_bytes())
    contents = "{format: jb-book, root: front, options: {numbered: 1}, chapters: [{file: one}]}"
    (root / "_toc.yml").write_text(contents)
    (root / "front.md").write_text("# Front")
    write(root / "one.ipynb", "# One", *cells)
    (path,) = write_handouts(root / "_build", root)
    return path


def test_only_solutions_and_answers_are_removed_and_a_handout_runs(tmp_path):
    handouts = write_handouts(tmp_path)
    assert [path.name for path in handouts] == sorted(p.name for p in BOOK.glob("[0-9]*.ipynb"))
    for path in handouts:
        for original, handed in zip(cells_of(BOOK / path.name), cells_of(path), strict=True):
            is_solution = "{solution}" in original.source
            if ":class: question" in original.source:
                asked = original.source.partition("{admonition} Answer")[0]
                assert handed.source.replace("`", "").split() == asked.replace("`", "").split()
            else:
                wanted = "*Your answer:*" if is_solution else original.source.strip()
                assert handed.source.strip() == wanted
            assert (handed.id, handed.metadata) == (original.id, original.metadata)
            assert not handed.get("outputs")
    refresh(handouts[0])
    assert "not attempted yet" in handouts[0].read_text(encoding="utf-8")


def test_no_form_of_solution_is_handed_out_and_each_cell_keeps_its_place(tmp_path):
    nested = "::::{exercise} A\n:label: a\nAsk.\n\n:::{solution} a\nSecret\n:::\n\nMore.\n::::"
    quoted = "> Try.\n>\n> ~~~{solution} a\n> ![Secret](attachment:p.png)\n> ~~~"
    pasted = new_markdown_cell(quoted, attachments={"p.png": {"image/png": "Secret"}})
    path = handout_of(tmp_path, nested, pasted, code("Secret = 1", "hidden"), code("1"))
    assert "Secret" not in path.read_text()
    assert [cell.source for cell in cells_of(path)[1:]] == [
        "```{exercise} A\n:label: a\n\nAsk.\n\n*Your answer:*\n\nMore.\n```",
        "> Try.\n>\n> *Your answer:*",
        "",
        "1",
    ]


def test_a_solution_whose_end_is_in_doubt_stops_the_handouts(tmp_path):
    with pytest.raises(Refusal, match=r"one\.ipynb, cell 2, a fence .* is never closed"):
        handout_of(tmp_path, "```{solution} a\n```python\nx\n```\nSecret\n```")
    assert not (tmp_path / "_build").exists()
