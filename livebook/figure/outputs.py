"""Reading a notebook: its figures become numbered Sphinx figures."""

import json
from collections import Counter
from typing import Any

from docutils import nodes
from myst_nb.core.render import MimeData  # type: ignore[import-untyped]
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

from livebook.worker.describe import FIGURE_TYPE


class FigureOutput:
    """A myst-nb plug-in that carries a figure's description into the document, for `read`."""

    mime_priority_overrides = ()

    @staticmethod
    def handle_mime(_: object, data: MimeData, inline: bool) -> list[nodes.Element] | None:
        """Claim the outputs that describe a figure."""
        if data.mime_type != FIGURE_TYPE or inline:
            return None
        return [nodes.container(description=json.dumps(data.content))]


def setup(app: Sphinx) -> None:
    """Connect this module to a build. pyproject.toml names `FigureOutput` to myst-nb."""
    app.connect("doctree-read", read, priority=100)
    app.add_post_transform(FiguresForPrint)


def read(app: Sphinx, doctree: nodes.document) -> None:
    """Prepare a notebook that has just been run, for any builder."""
    app.env.note_dependency(__file__)
    shown: Counter[str] = Counter()
    for cell in parts(doctree, "cell_code"):
        bundles = [b for b in parts(cell, "mime_bundle") if _form(b, FIGURE_TYPE) is not None]
        for nth, bundle in enumerate(bundles):
            description = json.loads(_form(bundle, FIGURE_TYPE)["description"])
            name = description["name"]
            shown[name] += 1
            key = name if shown[name] == 1 else f"{name}-{shown[name]}"
            description |= {"key": key, "cell": cell["cell_index"], "nth": nth}
            figure = _figure(doctree, description, _form(bundle, "image/png"))
            figure["settings"] = declared(cell)
            bundle.replace_self(figure)


def declared(cell: nodes.container) -> Any:
    """The settings that a cell's metadata lists, as they are written there."""
    return cell["cell_metadata"].get("settings", [])


def parts(node: nodes.Element, kind: str) -> list[nodes.container]:
    """The parts of a notebook under ``node`` that myst-nb calls ``kind``."""
    return [part for part in node.findall(nodes.container) if part.get("nb_element") == kind]


def live_figures(node: nodes.Element) -> list[nodes.figure]:
    """The figures under ``node`` that `read` made."""
    return [figure for figure in node.findall(nodes.figure) if "live" in figure]


class FiguresForPrint(SphinxPostTransform):
    """Add each read-out, and lift the figure out of its cell, where LaTeX allows no float."""

    default_priority = 5

    def run(self, **_: Any) -> None:
        """Do nothing to a web page."""
        if self.app.builder.format == "html":
            return
        for cell in parts(self.document, "cell_code"):
            for figure in reversed(live_figures(cell)):
                if readout := figure["live"]["scene"]["readout"]:
                    figure += nodes.legend("", nodes.paragraph(text=readout))
                output = figure.parent
                output.remove(figure)
                if not output.children:
                    output.parent.remove(output)
                cell.parent.insert(cell.parent.index(cell) + 1, figure)


def _form(bundle: Any, mime_type: str) -> Any:
    return next((form[0] for form in bundle if form["mime_type"] == mime_type), None)


def _figure(doctree: nodes.document, live: dict[str, Any], still: nodes.image) -> nodes.figure:
    anchor = live["key"].replace("_", "-")
    if anchor in doctree.ids:  # a heading of the same name
        anchor = f"figure-{anchor}"
    still["alt"] = live["scene"]["description"]
    still["loading"] = "lazy"
    figure = nodes.figure("", still, ids=[anchor], live=live)
    if live["caption"]:  # a bare scene has none, and so no number
        figure += nodes.caption(text=live["caption"])
    doctree.ids[anchor] = figure
    return figure
