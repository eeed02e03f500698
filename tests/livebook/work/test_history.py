"""No single act destroys a reader's code, and the page tells the truth about where it is kept."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.drivers.reader import code, download, hand_over, my_work, press, run, visit, write

KEY = "livebook-edits-1:/html/book/work"
ANSWER = "def halve(x):\n    return x / 2"
TODAY = r"on \d+ \w+ 20\d\d, \d\d:\d\d"
#: Readers hold histories like this one: never change it.
HISTORY = {
    "live-history-1:/html/book/work": """[{"original":"def halve(x): ...","nth":0,"of":1,
        "edited":"old","passed":{"exercise":"ex-halve","code":"old"},"spare":true,"folded":true,
        "kept":{"why":"reset","when":"2026-12-01T09:30:00.000Z","file":"a.json"}}]""",
    KEY: '[{"original":"def halve(x): ...","nth":0,"of":1,"edited":"spare","spare":true}]',
}
#: Fills the browser's own storage, but for some characters.
FILL = """(room) => {
    localStorage.filler = "";
    for (let size = 2 ** 23; size >= 1; size /= 2)
        try { localStorage.filler += "x".repeat(size); } catch {}
    localStorage.filler = localStorage.filler.slice(room);
}"""


@pytest.fixture
def page(browser, chapter):
    with visit(browser, chapter.replace("chapter.html", "work.html"), timezone_id="UTC") as page:
        page.get_by_role("button", name="My work").wait_for()
        yield page
        assert page.problems == []


@pytest.fixture
def cell(page):
    return page.locator("div.cell").nth(3)


def kept(cell):
    return cell.locator(".live-orphan pre, .live-history pre").all_text_contents()


def reloaded(cell):
    cell.page.reload()
    cell.get_by_role("button", name="Run").wait_for()
    return cell


def exported(*texts):
    edits = [{"original": "def halve(x): ...", "nth": 0, "of": 1, "edited": t} for t in texts]
    return json.dumps({"format": "livebook-work", "version": 1, "pages": {"book/work": edits}})


def test_reset_keeps_the_answer_and_its_tick_comes_back_with_it(page, cell):
    run(cell, ANSWER)
    expect(page.locator("[data-solved=true]")).to_have_count(1)
    reset, go = (cell.get_by_role("button", name=name).bounding_box() for name in ("Reset", "Run"))
    assert go["x"] - reset["x"] - reset["width"] > 24
    press(cell, "Reset")
    expect(page.locator("[data-solved=true]")).to_have_count(0)
    reloaded(cell).get_by_text("Earlier versions (1)").click()
    expect(cell).to_contain_text(re.compile(f"before Reset {TODAY}. ✓ It passed its check."))
    press(cell, "Swap with the one above")
    expect(page.locator("[data-solved=true]")).to_have_count(1)
    expect(cell.locator(".cm-line")).to_have_text(ANSWER.split("\n"))


def test_swap_undo_discard_and_typing_over_lose_no_version(page, cell):
    write(cell, "mine = 1")
    hand_over(box := my_work(page), "Import work", exported("a = 2", "b = 3").encode(), "lab.json")
    press(box, "Close")
    notes = cell.locator(".live-orphan summary")
    expect(notes).to_have_text([re.compile(rf"imported from lab\.json {TODAY}\.$")] * 2)
    notes.first.click()
    press(cell, "Swap with the one above")
    cell.locator(".cm-content").press("ControlOrMeta+z")
    notes.click()
    press(cell, "Discard")
    write(cell, "x")
    assert sorted(kept(reloaded(cell))) == ["a = 2", "b = 3", "mine = 1"]

    cell.get_by_text("Earlier versions (3)").click()
    press(cell, "Delete these versions…")  # and the question is answered with no
    assert len(kept(cell)) == 3
    page.once("dialog", lambda question: question.accept())
    press(cell, "Delete these versions…")
    assert (kept(cell), code(cell)) == ([], "x")


def test_a_history_is_short_and_travels_with_the_work(page, cell):
    page.evaluate("(items) => Object.assign(localStorage, items)", HISTORY)
    expect(reloaded(cell)).to_contain_text("From another tab or browser.")
    expect(cell).to_contain_text("Reset on 1 Dec 2026, 09:30, imported from a.json. ✓ It passed")
    for n in range(13):
        write(cell, f"n = {n}")
    expected = ["spare", *(f"n = {n}" for n in range(11, 1, -1)), "old"]
    assert kept(cell) == expected
    file = download(my_work(page), "Export my work")
    page.evaluate("localStorage.clear()")
    hand_over(my_work(reloaded(cell).page), "Import work", file.encode())
    expect(cell.locator(".cm-content")).to_have_text("n = 12")
    assert kept(cell) == expected


def test_full_storage_keeps_the_last_whole_answer_and_goes_on_saying_so(page, cell):
    run(cell, ANSWER)
    page.evaluate(FILL, 300)
    cell.locator(".cm-content").press("ControlOrMeta+End")
    page.keyboard.type(typed := " # " + "and so on " * 15)
    run(cell)
    expect(cell.get_by_role("alert")).to_contain_text("storage is full")
    expect(box := my_work(page)).to_contain_text("not saved here")
    expect(box).not_to_contain_text("are saved")
    press(box, "Close")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    asked.value.dismiss()
    edits = json.loads(download(cell, "Export a copy"))["pages"]["book/work"]
    assert [edit["edited"] for edit in edits if not edit.get("spare")] == [ANSWER + typed]

    expect(reloaded(cell).locator(".cm-line")).to_have_text(ANSWER.split("\n"))
    (cut,) = kept(cell)
    assert ANSWER < cut < ANSWER + typed
    page.evaluate(FILL, 0)
    write(cell, "half a li")
    page.evaluate("localStorage.removeItem('filler')")
    page.keyboard.type("ne")
    expect(cell.get_by_role("alert")).to_have_count(0)
    expect(reloaded(cell).locator(".cm-content")).to_have_text("half a line")
    assert ANSWER in kept(cell)


@pytest.mark.parametrize("granted", [True, False])
def test_lasting_storage_is_asked_for_and_a_copy_is_offered_without_it(page, cell, granted):
    # A test can answer neither of the browser's own questions. The file is a real one.
    page.add_init_script(
        f"""navigator.storage.persist = async () => (window.asked = true) && {json.dumps(granted)};
        window.showSaveFilePicker = () => navigator.storage.getDirectory()
            .then((folder) => folder.getFileHandle("copy.json", {{create: true}}));"""
    )
    assert not reloaded(cell).page.evaluate("window.asked")
    run(cell, ANSWER)
    assert page.evaluate("window.asked")
    reminder = page.locator("article .live-caution:visible")
    if granted:
        expect(my_work(page)).not_to_contain_text("may erase")
        expect(reminder).to_have_count(0)
        return
    press(reminder, "Keep a file up to date")
    expect(reminder).to_have_count(0)
    write(reloaded(cell), "later = 1")
    read = "async () => (await (await showSaveFilePicker()).getFile()).text().catch(() => '')"
    for _ in range(300):
        if "later = 1" in (text := page.evaluate(read)):
            break
        page.wait_for_timeout(100)
    expect(my_work(page)).to_contain_text("copy.json is kept up to date")
    page.evaluate("localStorage.clear()")
    hand_over(my_work(reloaded(cell).page), "Import work", text.encode())
    expect(cell.locator(".cm-content")).to_have_text("later = 1")
