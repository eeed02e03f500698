"""The book's order and numbers, which only Sphinx knows."""

import io
import tempfile
from pathlib import Path

from docutils.nodes import make_id
from jupyter_book.config import get_final_config
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import docutils_namespace, patch_docutils


def read(root: Path) -> BuildEnvironment:
    """What Sphinx knows once it has read the book. No cell runs, nor is a page made."""
    options = {"latex_individualpages": False, "nb_execution_mode": "off"}
    options["external_toc_path"] = (root / "_toc.yml").as_posix()
    config, _ = get_final_config(user_yaml=root / "_config.yml", cli_config=options)
    with tempfile.TemporaryDirectory() as name, patch_docutils(), docutils_namespace():
        out = Path(name)
        app = Sphinx(root, None, out / "dummy", out / "read", "dummy", config, None, io.StringIO())
        list(app.env.check_dependents(app, set(app.builder.read())))  # this numbers everything
        app.emit("build-finished", None)
    return app.env


def section(env: BuildEnvironment, docname: str, anchor: str = "") -> str:
    """The number of a chapter, or of a section in it, such as "4" or "4.2"; or nothing."""
    numbers = env.toc_secnumbers.get(docname, {})
    return _dotted(numbers.get(f"#{anchor}") or numbers.get("") or ())


def number(env: BuildEnvironment, docname: str, kind: str, anchor: str) -> str:
    """The same for a thing that is counted, such as an exercise."""
    return _dotted(env.toc_fignumbers.get(docname, {}).get(kind, {}).get(anchor, ()))


def within(env: BuildEnvironment, docname: str, count: int) -> str:
    """The number of a page's ``count``-th question, such as "4.2"."""
    return f"{section(env, docname)}.{count}".lstrip(".")


def exercise(env: BuildEnvironment, docname: str, label: str) -> str:
    """Such as "Exercise 4.4"."""
    return f"Exercise {number(env, docname, 'exercise', label)}".rstrip()


def references(env: BuildEnvironment) -> dict[str, str]:
    """What the book calls each label: "Theorem 4.2", "Exercise 4.4", "(5.1)".

    A figure goes by its caption, because its number counts the figures that cells draw.
    """
    words = {}
    for label, (docname, anchor, title) in env.domaindata["std"]["labels"].items():
        place = section(env, docname, anchor)
        where = f" ({'section' if '.' in place else 'chapter'} {place})" if place else ""
        words[label] = f"“{title}”{where}"
        for kind in ("exercise", "table"):
            if counted := number(env, docname, kind, anchor):
                words[label] = f"{kind.title()} {counted}"
    for label, about in getattr(env, "proof_list", {}).items():
        counted = number(env, about["docname"], about["countertype"], label)
        words[label] = f"{about['realtype'].title()} {counted}".rstrip()
    for label, (docname, _) in env.domaindata["math"]["objects"].items():
        words[label] = f"({number(env, docname, 'displaymath', make_id(f'equation-{label}'))})"
    return words


def _dotted(numbers: tuple[int, ...]) -> str:
    return ".".join(map(str, numbers))
