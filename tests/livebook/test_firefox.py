"""A short visit in Firefox: a figure, the arrow keys, two drags and a cell."""

from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from tests.drivers.tab import button, drag, find, into_view, printed, readout, slide_to_middle


def test_a_figure_the_arrow_keys_and_a_cell(firefox, chapter):
    firefox.get(f"{chapter}#wave-form")
    assert readout(firefox, "wave-form").startswith("width 0.123456, terms 3, shift 0.25,")
    for name, key in [("width", Keys.RIGHT), ("terms", Keys.RIGHT), ("shift", Keys.LEFT)]:
        find(firefox, f"[name={name}]").send_keys(key)
    assert readout(firefox, "wave-form").startswith("width 0.13, terms 4, shift 0.22,")

    slide_to_middle(find(firefox, "[name=shift]"), 0.6)
    assert "shift 0.0," in readout(firefox, "wave-form")

    into_view(find(firefox, "#two-classes"))
    assert readout(firefox, "two-classes").endswith("[[1.0, 0.0]]")
    drag(find(firefox, "#two-classes .live-grip"), 200, 30)
    assert readout(firefox, "two-classes").endswith("[[1.5, 0.0]]")

    scratch = firefox.find_elements(By.CSS_SELECTOR, "div.cell")[-1]
    button(scratch, "Run").send_keys(Keys.ENTER)
    assert printed(scratch) == "scratch"
