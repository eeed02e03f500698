"""What a reader does in a browser that Selenium drives. Finding an element waits for it."""

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 120  # seconds


def find(holder, selector):
    return holder.find_element(By.CSS_SELECTOR, selector)


def until(tab, condition, complaint=""):
    return WebDriverWait(tab, PATIENCE, poll_frequency=0.1).until(lambda _: condition(), complaint)


def says(element, words):
    """Wait until an element holds some words, be they in view or not."""
    until(element.parent, lambda: words in element.get_property("textContent"), f"no {words!r}")


def into_view(element):
    script = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
    element.parent.execute_script(script, element)
    return element


def readout(tab, anchor):
    """Wait until Python has drawn a figure, and it owes no redraw."""
    figure = f"live-figure:has(#{anchor})"
    find(tab, f"{figure}[data-state=live][aria-busy=false] .live-marks path")
    return find(tab, f"{figure} output").text


def drag(element, right, down):
    ActionChains(element.parent).drag_and_drop_by_offset(element, right, down).perform()


def slide_to_middle(slider, share):
    """Drag a slider's thumb, from a share of its length."""
    start = round((share - 0.5) * into_view(slider).size["width"])
    mouse = ActionChains(slider.parent).move_to_element_with_offset(slider, start, 0)
    mouse.click_and_hold().move_to_element(slider).release().perform()


def button(holder, name):
    return holder.find_element(By.XPATH, f".//button[normalize-space()='{name}'][not(@hidden)]")


def press(holder, name):
    into_view(button(holder, name)).click()


def write(cell, source):
    """Type over a cell's code, key by key, and over the indentation that the editor offers."""
    button(cell, "Run")  # the scripts have arrived
    into_view(find(cell, ".cell_input pre, .cm-content")).click()
    find(cell, ".cm-content:focus")
    keys = ActionChains(cell.parent).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL)
    for place, line in enumerate(source.split("\n")):
        if place:
            keys.send_keys(Keys.ENTER).key_down(Keys.SHIFT).send_keys(Keys.HOME).key_up(Keys.SHIFT)
        keys.send_keys(line)
    keys.perform()
    lines = cell.find_elements(By.CSS_SELECTOR, ".cm-line")
    assert [line.get_property("textContent") for line in lines] == source.split("\n")


def printed(cell):
    """Wait until a cell has run. Gives the first thing that it printed."""
    return find(cell.parent, f"#{cell.get_attribute('id')}[aria-busy=false] .live-output pre").text
