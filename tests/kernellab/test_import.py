"""What ``import kernellab`` loads, and the names that it loads later. Each in a new Python."""

import subprocess
import sys

import pytest

LATER = ["kernellab.live", "kernellab.workbench", "kernellab.figures"]
LIBRARIES = ["matplotlib", "ipywidgets", "anywidget", "contourpy", "PIL", "scipy"]


def printed(code):
    program = f"import sys, kernellab as kl\n{code}"
    return subprocess.check_output([sys.executable, "-c", program], text=True).strip()


def test_the_import_loads_no_drawing_code_and_no_workbench():
    code = f"""
assert {{*kl.__all__, "live"}} <= set(dir(kl))
assert not hasattr(kl, "plots")
print([name for name in {LATER + LIBRARIES} if name in sys.modules])"""
    assert printed(code) == "[]"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("print(kl.plot([1, 2]))", "<scene: y against index>"),
        ("from kernellab import examine; print(examine.__module__)", "kernellab.workbench"),
        ("print(kl.live.number(-1, 0) == chr(0x2212) + '1')", "True"),
        ("from kernellab import *; print([n for n in kl.__all__ if n not in globals()])", "[]"),
    ],
)
def test_the_rest_is_loaded_when_it_is_used(code, expected):
    assert printed(code) == expected
