"""A homework as a student sees it. jupyterlab-myst and plain Markdown read formulas differently."""

import re

from playwright.sync_api import expect

from tests.drivers.lab import jupyterlab, run_notebook
from tests.drivers.reader import PATIENCE
from tests.tools.files import set_homework

FILE = r"""
$$
a = 1
$$

$$
\begin{align} b &= 2 \end{align}
$$ (second)

````{exercise}
:label: ex-own
Use {eq}`second` and {eq}`third`.

```{hint}
:class: dropdown
Try $\max(c,
d)$, and then

$$
e &= 3 \\ f &= 4
$$ (third)
```
````
"""


def test_a_hint_s_formulas_are_set_and_each_display_has_only_its_own_number(browser, tmp_path):
    (tmp_path / "own.md").write_text(FILE)
    homework = set_homework([str(tmp_path / "own.md")], tmp_path)
    with jupyterlab(homework.parent) as address, browser.new_page() as page:
        run_notebook(page, address.format(homework.name))
        formulas = page.locator(".jp-Notebook .katex-html")
        expected = ["a=1", "b=2(1)", "max(c,d)", "ef=3=4(2)"]  # aligned lines go column by column
        expect(formulas).to_have_count(len(expected), timeout=PATIENCE)
        shown = [re.sub(r"[\s\u200b]", "", text) for text in formulas.all_inner_texts()]
        assert shown == expected
        expect(page.locator(".jp-Notebook")).to_contain_text("Use (1) and (2).")
        links = page.locator(".jp-Notebook a").all_inner_texts()
        assert [text for text in links if re.fullmatch(r"\(\d+\)", text)] == []  # myst's numbers
