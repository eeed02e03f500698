"""A scene's description and plotted values in Jupyter, made by the scripts that the page uses."""

import re
from pathlib import Path

import anywidget
import traitlets

from kernellab.live.display import plain
from kernellab.live.scene import Scene

HERE = Path(__file__).parent
SCRIPTS = sorted(HERE.glob("*.js"))  # anywidget takes one


class Values(anywidget.AnyWidget):
    """The description, and a table for each series."""

    _esm = re.sub(r"(?m)^import .*", "", "".join(path.read_text("utf-8") for path in SCRIPTS))
    _css = (HERE / "values.css").read_text(encoding="utf-8")
    scene = traitlets.Dict({"panels": [], "description": ""}).tag(sync=True)

    def show(self, scene: Scene, description: str) -> "Values":
        panels = plain(scene.panels, lambda a: {"shape": a.shape, "values": a.ravel().tolist()})
        self.scene = {"panels": panels, "description": description}
        return self
