"""The search index. Pagefind is given each section, theorem and exercise as a page of its own."""

import html
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from livebook.course.contents import COURSES, stem
from livebook.paths import PACKAGE
from livebook.python import archives
from livebook.site import pages
from livebook.text.mathtext import in_words

FOLDER = "_static/search"
#: What a result can land on. The text of one does not count for those around it.
PASSAGES = (
    "section[id]:has(> h1, > h2, > h3, > h4), div.admonition[id], dl.py:has(> dt[id]), div.citation"
)
TITLES = ":scope > :is(h1, h2, h3, h4, .admonition-title, dt)"
UNREAD = (
    "script, noscript, .headerlink, .cell_output pre, .live-readout, .live-bar, summary, "
    ".withheld, .question-withheld, .course-aside, "
    ".question-form, .question-answer"  # a result must show no answer, nor a false option as a fact
)
#: The terms that a passage defines. They count as its title does.
TERMS = "strong, .definition em"
#: Code, solutions and the bibliography count for less than prose.
MINOR = "pre, div.solution, div.citation"
#: The mark of a passage in a chapter that the course leaves out.
LEFT_OUT = '<meta data-pagefind-filter="course[content]" content="out">'
#: The book draws its own list of results.
UNUSED = ["pagefind-*ui.*", "pagefind-highlight.js"]
#: Pagefind divides a word at a hyphen but not at a dash, and so would not find "Schwarz" in
#: "Cauchy–Schwarz". It is given both, and static/search/finding.js takes the hyphens out again.
DASH, DIVIDING_DASH = re.compile(r"(?<=[^\W\d])–(?=[^\W\d])"), "-–-"
#: Where a word ends although no space may follow.
BLOCK = re.compile(r"(?=</?(?:p|div|h1|li|dt|dd|td|th|pre|br|figcaption|caption)\b)")
#: Where Pagefind divides a word: at ASCII punctuation, and inside a name such as KernelRidge.
DIVISION = re.compile(r"[!-/:-@\[-`{-~]|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("builder-inited", _replace_sphinx_search)
    app.connect("html-collect-pages", lambda _: [("search", {}, "search.html")])
    app.connect("html-page-context", _note_passages, priority=700)
    app.connect("build-finished", _index)


def _replace_sphinx_search(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]


def _notes(app: Sphinx, docname: str) -> Path:
    """Where a page's passages are kept, for the builds that do not write it again."""
    return Path(app.doctreedir, f"{docname}.passages")


def _note_passages(
    app: Sphinx, docname: str, _: str, context: pages.Context, doctree: nodes.document | None
) -> None:
    if doctree is None:
        return
    notes, page = _notes(app, docname), app.builder.get_target_uri(docname)
    code = {name: PACKAGE.joinpath(name).read_bytes() for name in ("search.py", "text/mathtext.py")}
    digest = archives.digest(code | {page: context["body"].encode()})
    # This is half the time that a page takes, and most often only the page's frame has changed.
    if not notes.exists() or json.loads(notes.read_text()).get("digest") != digest:
        found = {f"{page}#{anchor}": text for anchor, text in _passages(context["body"])}
        words = Counter(word for text in found.values() for word in _vocabulary(text))
        notes.write_text(json.dumps({"digest": digest, "passages": found, "words": words}))


def _passages(body: str) -> Iterator[tuple[str, str]]:
    """The anchor of each passage, and a page for Pagefind to read."""
    page = BeautifulSoup(in_words(body), "html.parser")
    for unread in page.select(f"{UNREAD}, .proof-status"):
        unread.extract()
    for element in page.select(MINOR):
        element["data-pagefind-weight"] = "0.3"
    for text in page.find_all(string=DASH):
        text.replace_with(type(text)(DASH.sub(DIVIDING_DASH, text)))
    chapter = _words(page.h1) if page.h1 else ""
    for passage in reversed(page.select(PASSAGES)):
        passage.extract()
        heading = passage.select_one(TITLES)
        anchor = str(passage.get("id") or (heading and heading["id"]))
        title = _words(heading.extract()) if heading else chapter
        if passage.name == "dl":  # its title is a whole signature
            title = anchor.removeprefix("kernellab.")
        facts = {"chapter": chapter, "terms": " ".join(map(_words, passage.select(TERMS)))}
        about = "".join(
            f'<meta data-pagefind-meta="{name}[content]" content="{html.escape(fact)}">'
            for name, fact in facts.items()
        )
        yield anchor, f"<html>{about}<body><h1>{html.escape(title)}</h1>{passage}</body></html>"


def _words(element: Tag) -> str:
    return " ".join(element.get_text().split())


def _vocabulary(passage: str) -> Iterator[str]:
    """What Pagefind finds a passage by: each run between spaces, and the parts of a compound."""
    for run in BeautifulSoup(BLOCK.sub(" ", passage), "html.parser").get_text().split():
        parts = [part for part in map(_trimmed, DIVISION.split(run)) if len(part) > 1]
        whole = _trimmed(run.replace(DIVIDING_DASH, "–"))
        yield from filter(None, dict.fromkeys([whole, *parts]))


def _trimmed(word: str) -> str:
    return re.sub(r"^\W+|(['’]s)?\W*$", "", word)


def _index(app: Sphinx, error: Exception | None) -> None:
    if error or app not in pages.ASSETS:
        return
    index = Path(app.outdir, FOLDER)
    shutil.rmtree(index, ignore_errors=True)
    words: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for docname in app.env.found_docs:
            mark = "<html>" if COURSES[app].includes(stem(docname)) else f"<html>{LEFT_OUT}"
            notes = json.loads(_notes(app, docname).read_text())
            words.update(notes["words"])
            for address, passage in notes["passages"].items():
                text = passage.replace("<html>", mark, 1)
                Path(folder, f"{quote(address, safe='')}.html").write_text(text, "utf-8")
        command = [sys.executable, "-m", "pagefind", "--site", folder, "--output-path", str(index)]
        # Few files, since each is a request when the book is saved for reading offline.
        options = ["--force-language", app.config.language, "--max-fragments", "24"]
        result = subprocess.run([*command, *options], capture_output=True, text=True)
    if result.returncode:
        raise ExtensionError(f"Pagefind could not index the book. It said:\n{result.stderr}")
    for pattern in UNUSED:
        for file in index.glob(pattern):
            file.unlink()
    commonest_first = sorted(words, key=lambda word: (-words[word], word))
    (index / "words.txt").write_text("\n".join(commonest_first), "utf-8", newline="\n")
