"""The book in a real JupyterLab."""

import shutil
from urllib.request import urlopen

import nbformat
import pytest
from playwright.sync_api import expect

from kernellab import scatter
from kernellab.live.layout import Layout
from livebook.paths import BOOK
from tests.drivers.lab import jupyterlab, run_notebook
from tests.drivers.reader import PATIENCE

CHAPTER = BOOK / "07-svm.ipynb"
FRAGILE = '''
from kernellab.live import Axis, Line, Panel, Scene, Slider, live

@live(n=Slider(0, 5, 1, step=1))
def reciprocal(n):
    """One over n."""
    return Scene([Panel([Line([0, 1], 1 / n)], Axis("x", 0, 1), Axis("y", 0, 2))], f"n is {n}")

reciprocal
'''
DRAGGED = """
from kernellab import scatter
from kernellab.live import Handles, live

@live(points=Handles([[1, 1], [2, 3]], x=(0, 4), y=(0, 4), count=(1, 3)))
def dots(points):
    return scatter(points, xlim=(0, 4), ylim=(0, 4), readout=f"$ {points.round(1).tolist()} <b>$")

dots
"""
SLOW_START = """
import pathlib, time
from jupyter_server.serverapp import ServerApp

def write_slowly(app, write=ServerApp.write_server_info_file):
    pathlib.Path(app.info_file).touch()
    time.sleep(1)  # the file is there, but empty
    write(app)
    time.sleep(1)  # the file names a port, but nothing listens

ServerApp.write_server_info_file = write_slowly
"""
PICTURES = "[...document.querySelectorAll('img.widget-image')].map(image => image.src)"
SCENES = "document.querySelectorAll('.jp-OutputArea img:not(.widget-image, .kernellab-spare *)')"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def lab(browser, folder):
    shutil.copy(CHAPTER, folder)
    notebook = nbformat.read(CHAPTER, as_version=4)
    for name, source in {"fragile": FRAGILE, "dragged": DRAGGED, "saved": FRAGILE}.items():
        notebook.cells = [nbformat.v4.new_code_cell(source)]
        nbformat.write(notebook, folder / f"{name}.ipynb")
    with jupyterlab(folder) as address:
        yield address


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1300, "height": 1000}) as context:
        context.set_default_timeout(PATIENCE)
        yield context.new_page()


@pytest.mark.slow
def test_the_address_is_given_only_once_the_server_answers(tmp_path, monkeypatch):
    (tmp_path / "jupyter_server_config.py").write_text(SLOW_START)
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path))
    with jupyterlab(tmp_path) as address, urlopen(address.format("")) as reply:
        assert b"<title>JupyterLab</title>" in reply.read()


def test_dragging_a_slider_changes_exactly_one_picture(lab, page):
    outputs = [o for c in nbformat.read(CHAPTER, as_version=4).cells for o in c.get("outputs", [])]
    stills = [o["data"]["text/plain"] for o in outputs if "image/png" in o.get("data", {})]
    run_notebook(page, lab.format(CHAPTER.name))
    page.wait_for_function(f"{PICTURES}.length + {SCENES}.length === {len(stills)}")
    figures = page.locator(".widget-vbox", has=page.locator("img.widget-image"))
    shown = page.locator(".jp-OutputArea-output:visible", has=page.locator("img"))
    for output, readout in zip(shown.all(), stills, strict=True):
        if not readout.startswith("<scene"):
            expect(output).to_contain_text(readout)
    assert page.locator(".jp-OutputArea [data-mime-type$='stderr']").count() == 0
    expect(page.locator(".jp-MarkdownCell details", has_text="Proof")).not_to_have_count(0)

    before = page.evaluate(PICTURES)
    grip = figures.nth(1).locator(".noUi-handle").first
    grip.hover()
    page.mouse.down()
    page.mouse.move(grip.bounding_box()["x"] - 40, grip.bounding_box()["y"], steps=4)
    page.wait_for_function(f"old => {PICTURES}[1] !== old", arg=before[1])  # with the button held
    page.mouse.up()
    changed = [old != new for old, new in zip(before, page.evaluate(PICTURES), strict=True)]
    assert changed == [index == 1 for index in range(len(before))]


def test_tables_follow_a_slider_and_an_error_is_shown_and_passes(lab, page):
    run_notebook(page, lab.format("fragile.ipynb"))
    grip = page.locator(".noUi-handle")
    page.get_by_role("button", name="Text and tables").click()
    level = page.get_by_role("group", name="Text and tables").get_by_role("listitem").last
    expect(level).to_contain_text("level at y = 1,")
    grip.press("ArrowRight")
    expect(level).to_contain_text("level at y = 0.5,")
    grip.press("Home")
    page.get_by_text("ZeroDivisionError: division by zero").wait_for()
    expect(level).to_be_hidden()
    expect(page.locator("img.widget-image")).to_be_hidden()
    grip.press("ArrowRight")
    page.locator(".widget-html", has_text="n is 1").wait_for()
    page.locator("img.widget-image").wait_for()


def test_points_are_dragged_added_and_removed_on_the_picture(lab, page):
    def drawn(points):
        page.locator(".widget-html").get_by_text(f"$ {points} <b>$", exact=True).wait_for()

    def pixel(x, y):
        """By the picture's own layout, so that grips which lie askew fail."""
        layout = Layout(scatter([[0, 0]], xlim=(0, 4), ylim=(0, 4)))
        image, (box,) = page.locator("img.widget-image").bounding_box(), layout.boxes
        return image["x"] + box.x0 + box.width * x / 4, image["y"] + box.y1 - box.height * y / 4

    run_notebook(page, lab.format("dragged.ipynb"))
    page.locator(".kernellab-grips button").first.wait_for()
    page.locator(".noUi-handle").first.wait_for(state="detached")
    page.wait_for_function("document.querySelector('img.widget-image').naturalWidth")
    page.locator(".kernellab-grips button").first.hover()  # waits until it has come to rest
    page.mouse.move(*pixel(1, 1))
    page.mouse.down()
    page.mouse.move(*pixel(3, -0.3), steps=8)
    drawn([[3.0, 0.0], [2.0, 3.0]])  # with the button held, and kept within the range
    page.mouse.up()
    page.keyboard.press("Shift+ArrowUp")
    drawn([[3.0, 0.2], [2.0, 3.0]])
    page.mouse.click(*pixel(0.5, 2))
    drawn([[3.0, 0.2], [2.0, 3.0], [0.5, 2.0]])
    page.mouse.click(*pixel(3.5, 3.5))  # one too many
    page.mouse.dblclick(*pixel(2, 3))
    drawn([[3.0, 0.2], [0.5, 2.0]])
    page.get_by_role("button", name="Reset").click()
    drawn([[1.0, 1.0], [2.0, 3.0]])


def test_a_saved_figure_reopens_as_its_still_trusted_or_not(lab, folder, page):
    def shows_one_picture(kind):
        expect(page.locator(f".jp-OutputArea {kind}")).to_be_visible()
        expect(page.locator(".jp-OutputArea img:visible")).to_have_count(1)
        assert page.locator(".jp-OutputArea img:visible").evaluate("i => i.decode().then(() => 1)")
        assert "widget" not in page.locator(".jp-OutputArea").inner_text()

    run_notebook(page, lab.format("saved.ipynb"))
    shows_one_picture("img.widget-image")
    page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")

    page.goto(lab.format("saved.ipynb"))
    page.get_by_text("model not found").wait_for(state="attached")  # the widget has given up
    shows_one_picture("img")
    expect(page.locator(".jp-OutputArea").get_by_text("n is 1")).to_be_visible()
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    shows_one_picture("img.widget-image")

    # JupyterLab trusts only the very text that it saved.
    notebook = nbformat.read(folder / "saved.ipynb", as_version=4)
    notebook.cells[0].source += "  # from a friend"
    nbformat.write(notebook, folder / "untrusted.ipynb")
    page.goto(lab.format("untrusted.ipynb"))
    shows_one_picture(".jp-RenderedImage img")
