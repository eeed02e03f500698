"""The markup of a page's figures."""

import html
import shutil
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from livebook.course.contents import COURSES, stem
from livebook.figure import frames, named
from livebook.figure.outputs import declared, live_figures, parts
from livebook.figure.thinning import Data, thinned
from livebook.site.elements import raw, script_json
from livebook.site.jobs import JOBS

LOG = logging.getLogger(__name__)
KIND = "making frames"
NO_SCRIPT = "JavaScript is off, so this figure is a still. Turn it on to use the controls."
#: A read-out has room for the longest text of its frames, up to this much more than its first.
SPARE_LETTERS = 50


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("doctree-read", lambda app, tree: _order_frames(app, tree, app.env.docname), 600)
    app.connect("doctree-resolved", mark_up)


def mark_up(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Wait for each figure's frames, and wrap it in a ``<live-figure>``."""
    if app.builder.format != "html":
        return
    made, static = _order_frames(app, doctree, docname), Path(app.outdir, "_static")
    for file in made.values():
        JOBS[app].wait(KIND, str(file))
    for old in set(Path(app.doctreedir, "frames", docname).glob("*.bin")) - set(made.values()):
        old.unlink()
    in_page = _in_page(doctree)
    files = {
        anchor: _publish(app, figure, made[anchor], doctree, docname)
        for figure in in_page
        if (anchor := figure["ids"][0]) in made
    }
    for figure in live_figures(doctree):
        if figure not in in_page:
            figure.insert(1, raw(_readout(figure)))
    doctree["live_frames"] = {a: file.relative_to(static).as_posix() for a, file in files.items()}
    for cell in parts(doctree, "cell_code"):
        if declared(cell) and not any(figure in in_page for figure in live_figures(cell)):
            place = cell["cell_index"] + 1
            LOG.warning(f"cell {place} lists settings, but has no live figure.", location=docname)
    for figure in in_page:
        anchor, live = figure["ids"][0], figure["live"]
        settings, faults = named.read(figure["settings"], live["controls"])
        settings += _public_links(app, figure, docname)
        controls = [_with_rests(control, settings) for control in live["controls"]]
        description = {**live, "controls": controls, "scene": thinned(live["scene"])}
        letters = len(live["scene"]["readout"])
        if anchor in files:
            summary = frames.summary(files[anchor])
            description["frames"] = {"anchor": anchor, "settings": summary["settings"]}
            letters = min(max(letters, summary["letters"]), letters + SPARE_LETTERS)
            faults += summary["faults"]
        for fault in faults:
            LOG.warning(f"figure {live['key']}: {fault}", location=docname)
        _wrap(figure, script_json(description), letters)


def _with_rests(control: Data, settings: list[Data]) -> Data:
    return {**control, "round": named.rests(control, settings)} if "round" in control else control


def _in_page(doctree: nodes.document) -> list[nodes.figure]:
    cells = [c for c in parts(doctree, "cell_code") if "tag_jupyter-only" not in c["classes"]]
    return [figure for cell in cells for figure in live_figures(cell)]


def _order_frames(app: Sphinx, doctree: nodes.document, docname: str) -> dict[str, Path]:
    """The files of all a page's frames, by anchor. Those that are missing are on their way.

    They lie outside the site, since the frame for a link in an answer gives that answer away.
    """
    files = {}
    for figure in _in_page(doctree) if app.builder.format == "html" else []:
        if figure["live"]["controls"]:
            folder, anchor = Path(app.doctreedir, "frames", docname), figure["ids"][0]
            settings, _ = named.read(figure["settings"], figure["live"]["controls"])
            linked = [link["moved"] for link in _links(figure)]
            files[anchor], write = frames.plan(
                folder, anchor, figure["live"], doctree["live_cells"], settings, linked
            )
            if not files[anchor].exists():
                JOBS[app].add(KIND, str(files[anchor]), write)
    return files


def _links(figure: nodes.figure) -> list[Data]:
    """What each link in a question has ``moved``, and the question that it ``answers``, if any."""
    return figure.get("linked", [])


def _public_links(app: Sphinx, figure: nodes.figure, docname: str) -> list[Data]:
    """The settings that questions link to, but for those in withheld answers."""
    return [
        link["moved"]
        for link in _links(figure)
        if not (link["answers"] and COURSES[app].withholds(stem(docname), link["answers"]))
    ]


def _publish(
    app: Sphinx, figure: nodes.figure, whole: Path, doctree: nodes.document, docname: str
) -> Path:
    """Put a figure's frames in the site."""
    folder, live = Path(app.outdir, "_static/frames", docname), figure["live"]
    settings, _ = named.read(figure["settings"], live["controls"])
    linked = _public_links(app, figure, docname)
    file, _write = frames.plan(
        folder, figure["ids"][0], live, doctree["live_cells"], settings, linked
    )
    if not file.exists():
        folder.mkdir(parents=True, exist_ok=True)
        unfinished = file.with_suffix(".part")
        if file.name == whole.name:
            shutil.copyfile(whole, unfinished)
        else:
            frames.narrow(whole, unfinished, live, settings, linked)
        unfinished.replace(file)
    return file


def _readout(figure: nodes.figure) -> str:
    text = html.escape(figure["live"]["scene"]["readout"])
    return f'<output class="live-readout">{text}</output>'


def _wrap(figure: nodes.figure, description: str, letters: int) -> None:
    """Put round the still the boxes that the script will fill, at the sizes that they will have."""
    live = figure["live"]
    breaks = live["scene"]["readout"].count("\n")
    counts = {"controls": len(live["controls"]), "letters": letters, "breaks": breaks}
    style = "; ".join(f"--{name}: {count}" for name, count in counts.items())
    panels = [control["panel"] for control in live["controls"] if control["kind"] == "handles"]
    points = f' data-points="{panels[0]}"' if panels else ""
    result = f'<div class="live-result">{_readout(figure)}</div>'
    # Where nothing moves, the words are the news, and the picture is their evidence.
    above, below = ("", result) if live["controls"] else (result, "")
    before = (
        f'<div class="live-body" data-panels="{len(live["scene"]["panels"])}"{points} '
        f'style="{style}"><div class="live-controls"></div>{above}<div class="live-picture">'
    )
    after = (
        f'</div>{below}</div><div class="live-footer">'
        f'<p class="live-status" role="status"><noscript>{NO_SCRIPT}</noscript></p></div>'
    )
    figure.insert(1, raw(after))
    figure.insert(0, raw(before))
    opening = (
        '<live-figure data-state="still" aria-busy="false">'
        f'<script type="application/json">{description}</script>'
    )
    place = figure.parent.index(figure)
    figure.parent.insert(place + 1, raw("</live-figure>"))
    figure.parent.insert(place, raw(opening))
