"""A short visit to the real book in WebKit, Safari's engine. The tests share one browser."""

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from tests.drivers.tab import (
    drag,
    find,
    into_view,
    press,
    printed,
    readout,
    says,
    slide_to_middle,
    until,
    write,
)
from tests.drivers.webkit import workers
from tools.serve import served

CHAPTER = "book/01-counterexample.html"
ANSWER = """def feature_distances(K):
    d = np.diag(K)
    return np.sqrt(np.maximum(d[:, None] - 2 * K + d, 0))"""
# It spends nearly all its time in C, and no exception gets out of it.
STUBBORN = """A = np.ones((150, 150))
print("begun")
while True:
    try: A @ A
    except BaseException: pass"""


@pytest.fixture(scope="module")
def tab(webkit, site, serve):
    webkit.get(f"{serve(site.parent)}{site.name}/{CHAPTER}")
    return webkit


def cell_with(tab, words):
    cells = "//div[contains(@class, 'live-cell-')]"
    return tab.find_element(By.XPATH, f"{cells}[contains(., '{words}')]")


def begin(cell, source=None):
    """Run code that prints "begun" and never ends. Gives the thread that is busy with it."""
    tab = cell.parent
    if source:
        write(cell, source)
    press(cell, "Run")
    find(tab, f"#{cell.get_attribute('id')}[aria-busy=true]")
    until(tab, lambda: find(cell, ".live-output").text.strip() == "begun")
    before = workers(tab)
    (thread,) = until(tab, lambda: [n for n, s in workers(tab).items() if s > before.get(n, s) + 1])
    return thread


def test_a_dragged_point_and_a_slider(tab):
    figure, chain = into_view(find(tab, "#three-points")), "Eigenvalues 2.414, 1.000, −0.414."
    assert readout(tab, "three-points").startswith(chain)
    first, second, _ = figure.find_elements(By.CSS_SELECTOR, ".live-grip")
    drag(first, round(0.2 * (first.rect["x"] - second.rect["x"])), 0)  # 1.2 from its neighbour
    says(find(figure, "output"), "Eigenvalues 2.000, 1.000, 0.000.")
    slide_to_middle(find(figure, "[name=radius]"), (1 - 0.2) / (2.5 - 0.2))  # to about 1.35
    says(find(figure, "output"), chain)


def test_a_choice_and_a_typed_answer(tab):
    choice = find(tab, "book-question#q-what-settles")
    into_view(find(choice, "label:has([value='3'])")).click()
    press(choice, "Check")
    says(find(choice, "[role=status]"), "One witness is enough.")
    assert choice.get_attribute("data-state") == "right"

    typed = find(tab, "book-question#q-trick-distance")
    into_view(find(typed, "input")).send_keys("2 sqrt(3)", Keys.ENTER)
    says(find(typed, "[role=status]"), "we asked for its square")
    assert typed.get_attribute("data-state") == "wrong"


def test_an_exercise_is_typed_and_checked(tab):
    answer = cell_with(tab, "def feature_distances")
    write(answer, ANSWER)
    press(answer, "Run")
    assert find(cell_with(tab, "feature_distances.check"), ".live-passed").text


def test_stop_ends_the_work_and_so_does_leaving_the_page(tab):
    cell = cell_with(tab, "box = kl.Box(radius=1)")
    busy = begin(cell, STUBBORN)
    press(cell, "Stop")
    until(tab, lambda: busy not in workers(tab), "the loop runs on after Stop")

    busy = begin(cell)
    into_view(find(tab, "article a[href^='bibliography.html']")).click()
    until(tab, lambda: busy not in workers(tab), "the loop runs on behind the next page")
    tab.back()
    says(cell, "Stopped when you left the page.")
    write(cell, "6 * 7")
    press(cell, "Run")
    assert printed(cell) == "42"


def test_a_saved_book_runs_python_on_a_new_page_with_no_host(tab, site):
    with served(site) as address:
        tab.get(f"{address}book/bibliography.html")
        press(tab, "Save the book offline")
        says(find(tab, ".save-offline"), "The whole book is saved.")
    tab.get(f"{address}book/05-ridge.html")
    cell = find(tab, "div.cell:has(.cell_input)")
    write(cell, "import numpy\nprint(numpy.arange(5).sum())")
    press(cell, "Run")
    assert printed(cell) == "10"


def test_a_call_that_cannot_be_stopped_is_named(tab):
    """Last, since it may take a core until the browser closes."""
    cell = find(tab, "div.cell:has(.cell_input)")
    busy = begin(cell, 'import itertools\nprint("begun")\nsum(itertools.count())')
    press(cell, "Stop")
    told = "return document.querySelector('.live-notice')?.textContent.includes('quit the browser')"
    until(tab, lambda: busy not in workers(tab) or tab.execute_script(told))
