"""Editing and running the sample page's cells."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from livebook.site import node
from tests.drivers.reader import figure, finished, press, printed, run, settled, slide, write

CELLS = {"imports": 0, "wave": 1, "rng": 4, "second": 6, "own": 7, "scipy": 8, "starter": 9}
CELLS |= {"check": 10, "scratch": 11}
RAMP = """from kernellab.live import *
@live(slope=Slider(0, 2, 1))
def ramp(slope):
    "My own."
    return Scene([Panel([Line([0, 1], [0, slope])], Axis("x", 0, 1), Axis("y", 0, 2))], f"{slope}")
ramp"""


def cell(page, name):
    return page.locator("div.cell").nth(CELLS[name])


def test_the_editor_is_loaded_only_when_it_is_wanted(page):
    loaded = "performance.getEntriesByType('resource').some(({name}) => name.includes('/editor-'))"
    settled(figure(page, "wave-form"))
    assert not page.evaluate(loaded)
    cell(page, "scratch").locator(".cell_input pre").click()
    expect(cell(page, "scratch").locator(".cm-content")).to_be_focused()
    assert page.evaluate(loaded)


def test_the_cells_above_run_first(page):
    stored = printed(cell(page, "second"))
    assert run(cell(page, "second")) == stored == "second draw 1272"


def test_an_edit_above_is_used_and_reset_brings_back_the_book(page):
    write(cell(page, "rng"), "rng = np.random.default_rng(0); height = 1")
    assert run(cell(page, "second")) == "second draw 636"
    press(cell(page, "rng"), "Reset")
    assert run(cell(page, "second")) == "second draw 1272"


def test_a_name_goes_with_the_code_that_set_it(page):
    run(cell(page, "scratch"), "round = 3")
    assert run(cell(page, "scratch"), "print(round(77.4))") == "77"
    run(cell(page, "rng"), "print = rng = None")
    press(cell(page, "rng"), "Reset")
    assert run(cell(page, "second")) == "second draw 1272"


def test_a_check_uses_the_edited_starter(page):
    assert "not attempted yet" in run(cell(page, "check"))
    write(cell(page, "starter"), "def double(x):\n    return x + x")
    assert run(cell(page, "check")) == "Correct on all 2 test cases."
    write(cell(page, "starter"), "def double(x)\n    return x + x")
    assert "SyntaxError" in run(cell(page, "check"))
    assert "def double(x)" in printed(cell(page, "starter"))


def test_output_is_text_and_keys_run_the_cell(page):
    scratch = cell(page, "scratch")
    write(scratch, "import warnings; print('<b>x</b>'); warnings.warn('careful'); 1 / 0")
    page.keyboard.press("Shift+Enter")
    assert finished(scratch).startswith("<b>x</b>\n")
    assert "UserWarning: careful" in scratch.locator(".live-warning").text_content()
    assert scratch.locator("pre.live-error").text_content().startswith("ZeroDivisionError")
    assert scratch.locator("b").count() == 0


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import scipy.linalg", "scipy is not available in the page"),
        ("import matplotlib.pyplot as plt", "To draw here, use kl.plot"),
        ("%timeit 1", "Magics and shell commands"),
        ("Exercise??", "def check(self"),
        ("np.linalg.eigh?", "eigenvalues"),
        ("np.testing.assert_allclose(np.fft.ifft(np.fft.fft([1, 2])), [1, 2]); 'fine'", "'fine'"),
    ],
)
def test_notebook_habits_work_or_get_advice(page, source, expected):
    assert expected in run(cell(page, "scratch"), source)


def test_a_figure_cell_can_be_run_and_keeps_its_number(page):
    run(cell(page, "wave"), "sample.wave_form.at(terms=8)")
    wave = figure(page, "wave-form")
    assert "terms 8," in settled(wave)
    assert "Figure 1.1" in wave.locator("figcaption").text_content()
    press(cell(page, "wave"), "Reset")
    assert "terms 3," in settled(wave)


def test_an_endless_loop_can_be_stopped_and_all_figures_work_again(page):
    run(cell(page, "starter"), RAMP)
    ramp, scratch = cell(page, "starter").locator("live-figure"), cell(page, "scratch")
    assert settled(ramp) == "1.0"
    expect(ramp.get_by_role("button", name="Copy link")).to_be_hidden()
    write(scratch, "while True: print(1)")
    press(scratch, "Run")
    expect(scratch).to_contain_text("Output is cut")
    press(scratch, "Stop")
    assert "variables were reset" in finished(scratch)
    slide(ramp, "slope", 2)
    assert settled(ramp) == "2.0"
    for anchor in ("wave-form", "wave-form-2"):
        slide(figure(page, anchor), "terms", 6)
        assert "terms 6," in settled(figure(page, anchor))


def test_an_edit_survives_a_reload_but_does_not_run_by_itself(page):
    edit = "rng, height = np.random.default_rng(0), 100"
    write(cell(page, "rng"), edit)
    page.reload()
    expect(cell(page, "rng").locator(".cm-content")).to_have_text(edit)
    assert settled(figure(page, "wave-form-2")).endswith("1.081")
    run(cell(page, "own"))
    assert settled(figure(page, "wave-form-2")).endswith("54.030")
    press(cell(page, "rng"), "Reset")
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if "livebook" in key]


def test_a_jupyter_only_cell_offers_the_notebook(page):
    only = cell(page, "scipy")
    write(cell(page, "scratch"), "mine")
    expect(only).to_contain_text("runs only in Jupyter")
    assert only.locator(".live-button").count() == 0
    with page.expect_download() as download:
        only.get_by_role("link").click()
    assert nbformat.read(download.value.path(), 4).cells[-2].source == "mine"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_our_elements(page, theme):
    run(cell(page, "scratch"), "print('text')  # note\n1 / 0")
    page.evaluate((node.PACKAGES / "axe-core/axe.min.js").read_text())
    page.evaluate(f"document.documentElement.dataset.theme = '{theme}'")
    page.wait_for_function("!document.getAnimations().some((a) => a instanceof CSSTransition)")
    ours = "live-figure, .live-bar, .live-output, .cm-editor, .live-toolbar, .live-note"
    ours += ", .live-history, .live-caution"
    results = page.evaluate("(ours) => axe.run(ours)", ours)
    serious = [v for v in results["violations"] if v["impact"] in ("serious", "critical")]
    assert results["passes"]
    assert not serious, json.dumps([(v["id"], v["nodes"][0]["html"]) for v in serious])
