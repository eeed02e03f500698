"""A picture's description in the PDF, for a screen reader and for search. Paper shows none."""

from typing import Any

from docutils import nodes
from sphinx.transforms.post_transforms import SphinxPostTransform

from livebook.figure.outputs import live_figures


class DescribedPictures(SphinxPostTransform):
    default_priority = 900
    formats = ("latex",)

    def run(self, **_: Any) -> None:
        for figure in live_figures(self.document):
            # As a PDF string in hexadecimal, which needs no escapes and no font.
            text = figure["live"]["scene"]["description"].encode("utf-16-be").hex()
            figure.insert(0, nodes.raw("", f"\\picturedescription{{FEFF{text}}}", format="latex"))
