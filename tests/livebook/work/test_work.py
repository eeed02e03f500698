"""A reader's work: exercises and their marks, two tabs, and the files that go in and out."""

import json
import re
import zipfile
from io import BytesIO
from urllib.request import urlopen

import nbformat
import pytest
from playwright.sync_api import expect

from tests.drivers.reader import (
    download,
    finished,
    hand_over,
    my_work,
    press,
    printed,
    run,
    visit,
    write,
)

KEY = "livebook-edits-1:/html/book/work"
CELLS = ["imports", "size", "print", "halve", "halved", "quarter", "quartered"]
HALVE = "def halve(x): return x / 2"
FIRST_SOLVED = [re.compile(r"^✓ \d+\.1$"), re.compile(r"^\d+\.2$")]
#: Readers hold files like this one: never change it.
EXPORTED = {
    "format": "livebook-work",
    "version": 1,
    "pages": {
        "book/work": [
            {
                "original": "def halve(x): ...",
                "nth": 0,
                "of": 1,
                "edited": HALVE,
                "passed": {"exercise": "ex-halve", "code": HALVE},
            }
        ]
    },
}


@pytest.fixture(scope="module")
def address(chapter):
    return chapter.replace("chapter.html", "work.html")


@pytest.fixture(scope="module")
def shared(browser, address):
    with visit(browser, address) as page:
        yield page


@pytest.fixture
def work(shared):
    """The page, which keeps its Python from test to test but none of its saved work."""
    shared.get_by_role("button", name="My work").wait_for()
    yield shared
    shared.keyboard.press("Escape")
    shared.evaluate("localStorage.clear()")
    store(shared, [])
    assert shared.problems == []


def cell(page, name):
    return page.locator("div.cell").nth(CELLS.index(name))


def code(page, name):
    return cell(page, name).locator(".cm-content")


def store(page, edits, heard=True):
    """Save edits as another tab would."""
    page.evaluate("([key, text]) => (localStorage[key] = text)", [KEY, json.dumps(edits)])
    if heard:
        page.evaluate("dispatchEvent(new Event('storage'))")


def edit(original, edited):
    return {"original": original, "nth": 0, "of": 1, "edited": edited}


def ticks(page):
    return page.locator(".live-solved a")


def test_a_verdict_and_its_tick_belong_to_the_code_that_passed(work, chapter):
    run(cell(work, "halve"), HALVE)
    assert printed(cell(work, "halved")) == "Correct on all 2 test cases."
    expect(ticks(work)).to_have_text(FIRST_SOLVED)
    with work.context.new_page() as other:
        other.goto(chapter.replace("book/chapter", "genindex"))
        expect(ticks(other)).to_have_text(FIRST_SOLVED)
    write(cell(work, "halve"), "def half(x): return x / 2")
    expect(cell(work, "halved")).not_to_contain_text("Correct")
    expect(ticks(work)).to_have_count(0)
    run(cell(work, "halve"))
    assert "NameError" in printed(cell(work, "halved"))
    assert "Correct" in run(cell(work, "halved"), "Exercise(abs, [(1,)]).check(abs)")
    expect(ticks(work)).to_have_count(0)


def test_an_edit_marks_the_outputs_that_came_from_the_cell(work):
    write(cell(work, "size"), "size = 3")
    expect(cell(work, "print")).to_contain_text("Out of date: it needs cell 2")
    assert "not attempted" in printed(cell(work, "quartered"))
    assert run(cell(work, "print")) == "size 3"
    expect(cell(work, "print").locator(".live-output")).to_be_visible()
    expect(cell(work, "print")).not_to_contain_text("Out of date")
    press(cell(work, "size"), "Reset")
    expect(cell(work, "print")).to_contain_text("Out of date")


def test_an_error_links_to_its_cell(work):
    write(cell(work, "size"), "size = 1 / 0")
    assert "ZeroDivisionError" in run(cell(work, "print"))
    cell(work, "print").get_by_role("link", name="cell 2").click()
    expect(work.locator(":target .live-name")).to_have_text("cell 2")


def test_pictures_draw(work):
    size = cell(work, "size")
    run(size, "from kernellab.live.pictures import plot\nplot([1, 4, 9], readout='squares')")
    expect(size.locator("live-figure svg").first).to_be_visible()
    expect(size.locator("live-figure output")).to_have_text("squares")


def test_a_data_file_outlasts_full_memory_a_restart_and_a_reload(work):
    size = cell(work, "size")
    assert "20 MB" in hand_over(size, "Add a data file", bytes(20_000_001))
    said = hand_over(
        size, "Add a data file", "Art;Maß\nA;1,5\nB;8,5".encode(), 'a "b" <i>\\e\u0301.csv'
    )
    reading = f"{said.partition('name: ')[2]}; size = X.sum()"
    assert "é" in reading
    assert "out of memory and was restarted" in run(size, "[np.empty(2**27) for _ in range(9)]")
    write(size, "while True: pass")
    size.get_by_role("button", name="Run").dblclick()
    expect(size).to_contain_text("Running…")
    press(work, "Restart Python")
    assert finished(size).startswith("Python was restarted")
    write(size, reading)
    assert run(cell(work, "print")) == "size 10.0"
    hand_over(size, "Add a data file", b"a,5\nb,6", 'a "b" <i>\\é.csv')
    assert run(cell(work, "print")) == "size 11.0"
    work.reload()
    assert run(cell(work, "print")) == "size 11.0"
    box = my_work(work)
    box.get_by_role("button", name="Remove").click()
    press(box, "Close")
    assert "FileNotFoundError" in run(size)


def test_two_tabs_lose_nothing(work, address):
    write(cell(work, "halve"), "old")
    with work.context.new_page() as newer:
        newer.goto(address)
        expect(code(newer, "halve")).to_have_text("old")
        write(cell(newer, "halve"), "newer")
        expect(code(work, "halve")).to_have_text("newer")
    store(work, [edit("def halve(x): ...", "unheard of")], heard=False)
    code(work, "halve").press("End")
    work.keyboard.type("!?")
    expect(code(work, "halve")).to_have_text("newer!?")
    cell(work, "halve").get_by_text("Written in another tab").click()
    press(cell(work, "halve"), "Swap with the one above")
    expect(code(work, "halve")).to_have_text("unheard of")
    expect(cell(work, "halve").locator(".live-history pre").first).to_have_text("newer!?")


def test_an_edit_follows_a_cell_whose_text_has_changed(work):
    store(work, [edit("size = 1", "size = 7")])
    expect(code(work, "size")).to_have_text("size = 7")
    write(cell(work, "size"), "size = 8")
    assert json.loads(work.evaluate(f"localStorage['{KEY}']")) == [edit("size = 2", "size = 8")]


def test_the_notebook_holds_all_of_the_work_and_names_a_real_wheel(work, project):
    store(work, [edit("gone", "s = '''\n```\n'''")])
    write(cell(work, "halve"), f"{HALVE}  # ½\n")
    work.get_by_role("button", name="Download this page").click()
    text = download(work.locator(".dropdown-download-buttons"), "Download my notebook")
    assert text == download(work.locator(".live-toolbar"), "Download my notebook")
    nbformat.validate(json.loads(text))
    *mine, rest = nbformat.reads(text, 4).cells
    book = nbformat.read(project / "book/work.ipynb", 4).cells
    assert [(c.id, c.metadata) for c in mine] == [(c.id, c.metadata) for c in book]
    install, answer = (a.source for a, b in zip(mine, book, strict=True) if a.source != b.source)
    assert answer == f"{HALVE}  # ½\n"
    assert "````python\ns = '''\n```\n'''\n````" in rest.source
    (wheel,) = re.findall(r'%pip install "kernellab\[chapters\] @ (http.*\.whl)"', install)
    with urlopen(wheel) as reply, zipfile.ZipFile(BytesIO(reply.read())) as archive:
        assert archive.read("kernellab/svm.py") == (project / "kernellab/svm.py").read_bytes()


def test_the_notebook_has_no_output_from_an_edit_onwards(blank, address, project):
    notebook = nbformat.read(project / "book/work.ipynb", 4)
    for stored in (c for c in notebook.cells if c.cell_type == "code"):
        stored.outputs = [nbformat.v4.new_output("stream", text="old")]
    blank.context.route("**/work.ipynb", lambda route: route.fulfill(json=notebook))
    blank.goto(address)
    write(cell(blank, "size"), "size = 3")
    mine = nbformat.reads(download(blank.locator("body"), "Download my notebook"), 4)
    assert [len(c.outputs) for c in mine.cells if c.cell_type == "code"] == [1] + [0] * 6


def test_work_moves_to_another_address_and_overwrites_nothing(work, blank, project, serve):
    store(work, EXPORTED["pages"]["book/work"])
    exported = download(my_work(work), "Export my work")
    assert json.loads(exported) == EXPORTED
    blank.goto(serve(project / "_build/html") + "book/work.html")
    write(cell(blank, "halve"), "mine")
    box = my_work(blank)
    assert "other version is kept" in hand_over(box, "Import work", exported.encode())
    assert "here already" in hand_over(box, "Import work", exported.encode())
    press(box, "Close")
    expect(code(blank, "halve")).to_have_text("mine")
    expect(ticks(blank)).to_have_count(0)
    cell(blank, "halve").get_by_text("imported from my-work.json").click()
    press(cell(blank, "halve"), "Swap with the one above")
    expect(code(blank, "halve")).to_have_text(HALVE)
    expect(ticks(blank)).to_have_text(FIRST_SOLVED)


def test_a_bad_file_is_refused_and_changes_nothing(work):
    def with_page(name, edits):
        return json.dumps(EXPORTED | {"pages": EXPORTED["pages"] | {name: edits}}).encode()

    files = [
        (b"", "damaged"),
        (json.dumps(EXPORTED).encode()[:-9], "damaged"),
        (json.dumps(EXPORTED).encode().replace(b"/ 2", b"/ \xff"), "damaged"),
        (b'{"cells": []}', "not made by"),
        (json.dumps(EXPORTED | {"version": 2}).encode(), "cannot read"),
        (with_page("book/chapter", [edit("a", 3)]), "damaged"),
        (with_page("__proto__", []), "this book lacks"),
        (with_page("book/chapter", [edit("a", "x" * 6_000_000)]), "no room"),
        (bytes(10_000_001), "limit of 10 MB"),
    ]
    box, before = my_work(work), work.evaluate("({...localStorage})")
    for content, expected in files:
        assert expected in hand_over(box, "Import work", content)
        assert work.evaluate("({...localStorage})") == before
