"""What readers have stored still opens: pickles, links to anchors, and edits of cells.

``objects.pickle`` holds kernels and fitted estimators as commit 8cf0907 pickled them, with what
they then returned, and ``objects-a9da2a3.pickle`` does so for that commit. ``pages.json`` has each
page's anchors, and a hash of each cell that a reader could edit.
None is ever written again: a later release adds files of its own.
"""

import hashlib
import json
import pickle
import re

import nbformat
import numpy as np
import pytest

from livebook.paths import BOOK, ROOT

RELEASED = ROOT / "tests" / "released"
STORED = {path.stem: pickle.loads(path.read_bytes()) for path in sorted(RELEASED.glob("*.pickle"))}
PAGES = json.loads((RELEASED / "pages.json").read_bytes())


@pytest.mark.parametrize(("file", "name"), [(f, n) for f in STORED for n in STORED[f]["objects"]])
def test_released_pickles_open_and_answer_as_they_did(file, name):
    stored = STORED[file]["objects"][name]
    points = pickle.loads(stored["points"]) if "points" in stored else STORED[file]["Z"]
    opened = pickle.loads(stored["pickle"])
    for thing in (opened, pickle.loads(pickle.dumps(opened))):
        assert " at 0x" not in repr(thing)
        assert [a for a in stored["attributes"] if not hasattr(thing, a)] == []
        for method, options, expected in stored["calls"]:
            result = np.asarray(getattr(thing, method)(points, **options))
            if result.dtype.kind == "U":
                assert result.tolist() == expected
            else:
                np.testing.assert_allclose(result, expected, rtol=1e-7, atol=1e-9)


@pytest.mark.parametrize("page", [page for page in PAGES if PAGES[page]["cells"]])
def test_a_saved_edit_of_any_released_cell_finds_its_cell(page):
    cells = nbformat.read(BOOK / f"{page}.ipynb", as_version=4).cells
    texts = [text for cell in cells for text in [cell.source, *cell.metadata.get("formerly", [])]]
    known = {hashlib.sha256(text.encode()).hexdigest()[:12] for text in texts}
    assert [n for n, cell in enumerate(PAGES[page]["cells"].split()) if cell not in known] == []


def test_released_anchors_are_still_on_their_pages(site):
    for page, released in PAGES.items():
        html = (site / "book" / f"{page}.html").read_text(encoding="utf-8")
        lost = set(released["anchors"].split()) - set(re.findall(r' id="([^"]+)"', html))
        assert lost == set(), page
