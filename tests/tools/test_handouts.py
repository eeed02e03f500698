"""Student notebooks keep everything but the solutions."""

import nbformat
import pytest

from livebook.paths import BOOK
from tools.handouts import write_handouts
from tools.refresh import refresh


@pytest.mark.slow
def test_only_solutions_are_removed_and_a_handout_runs(tmp_path):
    handouts = write_handouts(tmp_path)
    assert [path.name for path in handouts] == sorted(p.name for p in BOOK.glob("[0-9]*.ipynb"))
    for path in handouts:
        ours, theirs = (nbformat.read(p, as_version=4).cells for p in (BOOK / path.name, path))
        for original, handed in zip(ours, theirs, strict=True):
            is_solution = "{solution}" in original.source
            assert handed.source.strip() == (
                "*Your answer:*" if is_solution else original.source.strip()
            )
            assert not handed.get("outputs")
    refresh(handouts[0])
    assert "not attempted yet" in handouts[0].read_text(encoding="utf-8")
