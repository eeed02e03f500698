"""Decide which pages a build writes.

Sphinx writes the pages whose sources changed. But a page also holds the hashes of its assets, and
the titles and numbers of things in other chapters. If any of those changed, all pages are written.
"""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from livebook.paths import PACKAGE
from livebook.python import archives
from livebook.site import pages


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.add_event("live-shared")  # a listener returns what it writes into pages about other pages
    app.connect("env-get-updated", _outdated, priority=900)  # once Sphinx has numbered everything
    app.connect("build-finished", _remember, priority=999)


def _stamp(app: Sphinx, state: str) -> Path:
    """A file with the digest of what the pages share, once they are "written" or while "begun"."""
    return Path(app.doctreedir, f"{app.builder.name}-{state}")


def _shared(app: Sphinx) -> str:
    env = app.env
    facts = [
        pages.ASSETS[app],
        {name: title.astext() for name, title in env.titles.items()},
        env.toctree_includes,
        env.toc_secnumbers,
        env.toc_fignumbers,
        env.domaindata["std"]["labels"],
        {
            (name, slug): heading
            for name, about in env.metadata.items()
            for slug, (_line, *heading) in about.get("myst_slugs", {}).items()
        },
        {label: about["realtype"] for label, about in getattr(env, "proof_list", {}).items()},
        {entry.key: entry.citation_id for entry in env.domaindata["cite"]["citations"]},
        *app.emit("live-shared"),
    ]
    ordered = [sorted(fact.items()) if isinstance(fact, dict) else fact for fact in facts]
    code = {n: path.read_bytes() for n, path in archives.files_in(PACKAGE).items()}
    return archives.digest({**code, "": repr(ordered).encode()})


def _outdated(app: Sphinx, env: BuildEnvironment) -> list[str]:
    if app not in pages.ASSETS:
        return []
    shared, last = _shared(app), _stamp(app, "written")
    unchanged = last.exists() and last.read_text() == shared
    last.unlink(missing_ok=True)
    _stamp(app, "begun").write_text(shared)
    return [] if unchanged else sorted(env.found_docs)


def _remember(app: Sphinx, error: Exception | None) -> None:
    """Only after a clean build, so that a fault in a page is reported until it is mended."""
    if app in pages.ASSETS and not error and not app._warncount:
        _stamp(app, "begun").replace(_stamp(app, "written"))
