"""A short visit in Firefox: a figure, the arrow keys, two drags and a cell."""

import os

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.drivers.firefox import MISSING, find_firefox, firefox


@pytest.fixture
def tab():
    if find_firefox() is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(MISSING)
    with firefox() as tab:
        yield tab


def test_a_figure_the_arrow_keys_and_a_cell(tab, chapter):
    def find(selector):
        return tab.find_element(By.CSS_SELECTOR, selector)

    def into_view(element):
        tab.execute_script(
            "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element
        )
        return element

    def readout(anchor):
        figure = f"live-figure:has(#{anchor})"
        find(f"{figure}[data-state=live][aria-busy=false] .live-marks path")
        return find(f"{figure} output").text

    tab.get(f"{chapter}#wave-form")
    assert readout("wave-form").startswith("width 0.123456, terms 3, shift 0.25,")
    for name, key in [("width", Keys.RIGHT), ("terms", Keys.RIGHT), ("shift", Keys.LEFT)]:
        find(f"[name={name}]").send_keys(key)
    assert readout("wave-form").startswith("width 0.13, terms 4, shift 0.22,")

    slider = into_view(find("[name=shift]"))
    drag = ActionChains(tab).move_to_element_with_offset(slider, slider.size["width"] // 10, 0)
    drag.click_and_hold().move_to_element(slider).release().perform()
    assert "shift 0.0," in readout("wave-form")

    into_view(find("#two-classes"))
    assert readout("two-classes").endswith("[[1.0, 0.0]]")
    ActionChains(tab).drag_and_drop_by_offset(find("#two-classes .live-grip"), 200, 30).perform()
    assert readout("two-classes").endswith("[[1.5, 0.0]]")

    scratch = tab.find_elements(By.CSS_SELECTOR, "div.cell")[-1]
    scratch.find_element(By.XPATH, ".//button[.='Run']").send_keys(Keys.ENTER)
    printed = find(f"#{scratch.get_attribute('id')}[aria-busy=false] .live-output pre")
    assert printed.text == "scratch"
