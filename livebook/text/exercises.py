"""Resolve a reference to an exercise. Sphinx would load the exercise's whole page for each one."""

from typing import Any

from sphinx.addnodes import number_reference, pending_xref
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

from livebook import numbering


class ExerciseReferences(SphinxPostTransform):
    default_priority = 8  # once sphinx-exercise has made each a numbered reference
    formats = ("html",)

    def run(self, **_: Any) -> None:
        domain: Any = self.env.get_domain("std")
        title = self.config.numfig_format["exercise"]
        for link in list(self.document.findall(pending_xref)):
            if link["reftype"] != "numref" or link["refexplicit"]:
                continue
            page, anchor = domain.anonlabels.get(link["reftarget"], ("", ""))
            if number := numbering.number(self.env, page, "exercise", anchor):
                ends = link["refdoc"], self.app.builder, page, anchor
                options = {"nodeclass": number_reference, "title": title}
                link.replace_self(
                    domain.build_reference_node(*ends, title % number, "numref", **options)
                )


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.add_post_transform(ExerciseReferences)
