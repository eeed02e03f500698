"""The edition, which lists the files that each page needs, and the service worker that holds it.

A page needs each file whose path stands in its HTML, with what its style sheets name in their
turn. A file of the bundle, or of Pyodide, brings its whole folder, but for the source maps.
"""

import base64
import hashlib
import html
import os
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import quote

from sphinx.application import Sphinx

from livebook import search
from livebook.course import navigation
from livebook.course.contents import in_order
from livebook.python import archives
from livebook.site import pages
from livebook.site.elements import script_json

NAMED = re.compile(r"""(_(?:static|images|sources|downloads)/[^"'\s<>?#\\]+)(\?[\w=]+)?""")
IN_STYLE = re.compile(r"""(?:url\(|@import ?)["']?([\w./-]+\.(?:css|woff2|svg|png))\b""")
PACKAGE = re.compile(r"_static/live/(?:npm/.+?@\d[^/]*|\w+)/")
#: A path with a hash or a version in it never changes its content.
IMMUTABLE = re.compile(r"_(static|images)/.*([0-9a-f]{12}|@\d)")
WORKER, EDITION = "sw.js", "edition.json"


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("build-finished", _write_worker, priority=990)  # when all other files are there


def _write_worker(app: Sphinx, error: Exception | None) -> None:
    if error or app not in pages.ASSETS:
        return
    titles = {
        app.builder.get_target_uri(name): html.escape(navigation.title(app, name))
        for name in in_order(app)
    }
    write_worker(Path(app.outdir), titles)


def write_worker(site: Path, titles: dict[str, str]) -> None:
    """Write a built site's worker and edition. ``titles`` has the address of each page."""
    (own,) = site.glob("_static/live/*/service-worker.js")
    script = script_json(own.relative_to(site).as_posix())
    contents = _edition(site, titles)
    name = archives.digest({EDITION: script_json(contents).encode()})
    edition = script_json({"name": name, **contents})
    (site / EDITION).write_text(edition, "utf-8")
    (site / WORKER).write_text(f"self.EDITION = {edition};\nimportScripts({script});", "utf-8")


def named_in(page: Path) -> dict[str, str]:
    """The paths that stand in a page, each with its query."""
    return _named(page.read_bytes())


@lru_cache(maxsize=64)
def _named(page: bytes) -> dict[str, str]:
    return dict(NAMED.findall(page.decode()))


def _edition(site: Path, titles: dict[str, str]) -> dict[str, object]:
    """What static/offline/types.d.ts calls an Edition, but for its name."""
    queries: dict[str, str] = {}

    @cache
    def with_its_parts(path: str) -> frozenset[str]:
        return frozenset(_parts(site, path))

    def needs(page: str) -> set[str]:
        named = named_in(site / page)
        queries.update({path: query for path, query in named.items() if query})
        return {part for path in named for part in with_its_parts(path)}

    lists = {page.name: needs(page.name) for page in sorted(site.glob("*.html"))}
    lists |= {page: needs(page) for page in titles}
    lists["search.html"] |= set(_folder(site, f"{search.FOLDER}/"))
    paths = sorted(set(lists).union(*lists.values()))
    place = {path: number for number, path in enumerate(paths)}
    return {
        "files": [_describe(site, path, queries.get(path, "")) for path in paths],
        "pages": {page: sorted(place[path] for path in lists[page] | {page}) for page in lists},
        "titles": titles,
    }


def _parts(site: Path, path: str) -> Iterator[str]:
    if package := PACKAGE.match(path):
        yield from _folder(site, package[0])
    elif (file := site / path).is_file():
        yield path
        for link in IN_STYLE.findall(file.read_text("utf-8")) if file.suffix == ".css" else []:
            yield from _parts(site, Path(os.path.relpath(file.parent / link, site)).as_posix())


def _folder(site: Path, folder: str) -> list[str]:
    return [folder + name for name in archives.files_in(site / folder) if not name.endswith(".map")]


def _describe(site: Path, path: str, query: str) -> dict[str, object]:
    data = (site / path).read_bytes()
    sha256 = base64.b64encode(hashlib.sha256(data).digest()).decode()
    key = path if IMMUTABLE.match(path) else f"{path}?{quote(sha256, safe='')}"
    return {"path": path, "query": query, "key": key, "size": len(data), "sha256": sha256}
