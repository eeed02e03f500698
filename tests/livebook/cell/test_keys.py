"""Every key reaches the control that has the focus, and passing through changes nothing."""

import string

import pytest
from playwright.sync_api import expect

from tests.drivers.reader import code, enter, figure, paste, press, settled, value, visit, write

PRINTABLE = string.ascii_letters + string.digits + string.punctuation + " é€λ"
ALT, CONTROL = 1, 2


@pytest.fixture
def tab(browser, chapter):
    """Opens a page of the sample book. No test here needs Python."""
    with visit(browser) as page:
        page.route("**/worker.js", lambda route: None)

        def tab(name):
            page.goto(chapter.replace("chapter.html", name))
            page.locator(".live-toolbar").wait_for(state="attached")
            return page

        yield tab
        assert page.problems == []


def compose(page, drafts, result):
    """Type as an input method, or a dead key, does."""
    device = page.context.new_cdp_session(page)
    for text in drafts:
        place = {"selectionStart": len(text), "selectionEnd": len(text)}
        device.send("Input.imeSetComposition", {"text": text, **place})
    device.send("Input.insertText", {"text": result})


def test_an_editor_takes_every_character_on_any_layout(tab):
    page = tab("chapter.html")
    scratch = page.locator("div.cell").last
    write(scratch, PRINTABLE)
    write(scratch, "#")
    device = page.context.new_cdp_session(page)
    # AltGr on a German keyboard, as Windows reports it.
    for sign, key in zip("\\[]{}|@~", [219, 56, 57, 55, 48, 226, 81, 187], strict=True):
        stroke = {"key": sign, "windowsVirtualKeyCode": key, "modifiers": ALT | CONTROL}
        device.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **stroke})
        device.send("Input.dispatchKeyEvent", {"type": "char", "key": sign, "text": sign})
        device.send("Input.dispatchKeyEvent", {"type": "keyUp", **stroke})
    compose(page, ["^"], "ê")
    compose(page, ["k", "kaku"], "核")
    expect(scratch.locator(".cm-content")).to_have_text("#\\[]{}|@~ê核")


@pytest.mark.parametrize("name", ["controls.html", "controls.html?present#crowded"])
def test_boxes_take_their_keys_and_an_entry_is_replaced_by_the_next(tab, name):
    page = tab(name)
    crowded = figure(page, "crowded")
    word, number = (crowded.get_by_role("textbox", name=n) for n in ("word", "Value of C"))
    for text in ("r/b.?", "B R\\ß"):
        enter(crowded, "word", text)
        expect(word).to_have_value(text)
    word.press("ControlOrMeta+a")
    compose(page, ["k", "ka-neru", "カーネル"], "核")
    expect(word).to_have_value("核")

    number.click()
    for keys, expected in [("10\n", "10"), ("1/x\n5\n", "5"), ("7\n", "7"), ("２．５\n", "2.5")]:
        page.keyboard.type(keys)
        assert value(crowded, "C") == expected
    page.keyboard.type("99")
    page.keyboard.press("Escape")
    expect(number).to_have_value("2.5")
    assert value(crowded, "C") == "2.5"
    assert page.locator("dialog.slides[open]").count() == ("present" in name)
    assert page.locator(".slide.revealed").count() == 0


def test_search_over_a_slide_keeps_its_letters_and_starts_afresh(tab):
    page = tab("chapter.html?present#wave-form")
    field = page.locator("dialog input[type=search]")
    for query in ("Bochner theorem.", "ridge"):
        page.keyboard.press("Control+k")
        expect(field).to_be_focused()
        page.keyboard.type(query)
        expect(field).to_have_value(query)
        page.keyboard.press("Escape")
        expect(field).to_be_hidden()
    expect(page.locator("dialog.slides .slide:not(.revealed)")).to_be_visible()


def test_a_menu_on_a_slide_keeps_its_letters(tab):
    page = tab("chapter.html?present#figure-moods")
    settled(moods := page.locator(".slide live-figure"), "loading")
    moods.get_by_label("mood").press("r")
    assert page.locator(".slide.revealed").count() == 0
    expect(moods.get_by_label("mood")).to_have_value("raise")


def test_tab_passes_through_a_saved_answer_and_indents_for_a_writer(tab):
    page = tab("work.html")
    write(cell := page.locator("div.cell").nth(3), "def halve(x):\n    return x / 2")
    page.reload()
    editor, stored = cell.locator(".cm-content"), page.evaluate("({...localStorage})")
    editor.wait_for()
    page.locator("div.cell").nth(1).get_by_role("button", name="Run").focus()
    for key in ("Tab", "Shift+Tab"):
        visited = []
        for _ in range(14):
            page.keyboard.press(key)
            visited.append(editor.evaluate("(editor) => editor === document.activeElement"))
        assert sum(visited) == 1
    assert page.evaluate("({...localStorage})") == stored

    paste(cell, "1\n" * 80)
    page.keyboard.press("ControlOrMeta+Home")
    page.keyboard.press("Tab")
    assert code(cell).startswith("    1\n1")
    expect(cell.get_by_text("press Escape and then Tab")).to_be_in_viewport()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(cell.get_by_role("button", name="Reset")).to_be_focused()
    press(cell, "Reset")
