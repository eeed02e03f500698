"""One site, built again and again with no cleaning, as a course withholds and then releases."""

import gzip
import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from datetime import datetime, timedelta, timezone
from pathlib import Path

import jupytext
import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from livebook.paths import ROOT
from livebook.work import wheels
from tests.drivers.questions import answer, choose, says, type_in
from tests.drivers.reader import my_work, press, run, write
from tests.livebook.sample_book import build, write_project

pytestmark = pytest.mark.slow

#: The two ends of the world, as TZ writes them. They are never on the same day.
BEHIND, AHEAD = "WEST+12", "EAST-14"
DAY = datetime.now(timezone(timedelta(hours=14))).date()
TITLE = 'R&D <b>100%</b> "x_1" isn\'t'
OPEN = "chapters: [own, second, dropped, work]"
WITHHOLDING = f"""
title: '{TITLE.replace("'", "''")}'
chapters: [second, work, own]
withhold: {{ex-triple: {DAY}, q-pick: {DAY}, q-shift: {DAY}, ex-ridge: {DAY}}}
address: https://example.org/kernels
"""
CONTENTS = """
format: jb-book
root: book/index
parts:
- {caption: Book, numbered: true, chapters: [{file: book/theory}, {file: book/work}]}
- {caption: Appendices, chapters: [{file: book/notes}]}
"""
#: The words of own.md, its numbers, and a helper that all of ridge's exercises share.
SECRET = re.compile(
    rb"Secret[A-Z][a-z]+|987654 x|\b0\.4719\b|-0\.8765\b|def _inverse\(K|DroppedWords"
)
NEVER = re.compile(rb"Hidden(?:Words|Code|Output|Formerly|Picture)|PrivateWords|UnlistedWords")


def contents(name, data):
    """A file's name and bytes, and those of all that is packed in it."""
    yield name.encode()
    if data.startswith(b"\x1f\x8b"):
        yield gzip.decompress(data)
    elif not data.startswith(b"PK"):
        yield data
    elif not re.search("(libraries|stdlib)-", name):
        archive = zipfile.ZipFile(io.BytesIO(data))
        for inner in archive.namelist():
            yield from contents(inner, archive.read(inner))


def found(pattern, folder):
    files = [file for file in folder.rglob("*") if file.is_file()]
    texts = (text for file in files for text in contents(file.name, file.read_bytes()))
    return {word.decode() for text in texts for word in pattern.findall(text)}


def soup(site, page):
    return BeautifulSoup((site / f"{page}.html").read_text("utf-8"), "html.parser")


def command(folder, *words):
    environment = os.environ | {"PYTHONPATH": str(folder), "TZ": BEHIND}
    return subprocess.run(
        [sys.executable, *words], cwd=folder, env=environment, capture_output=True, text=True
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = write_project(tmp_path_factory.mktemp("course"))
    shutil.copytree(ROOT / "tools", folder / "tools")
    (folder / "_toc.yml").write_text(CONTENTS)
    (folder / "book/notes.md").write_text("# Notes")
    theory = folder / "book/theory.ipynb"
    theory.write_text(theory.read_text().replace("thm-squares", "thm-quince"))
    (folder / "course/private").mkdir(parents=True)
    own = jupytext.read(Path(__file__).with_name("own.md"))
    (hidden,) = [cell for cell in own.cells if "HiddenWords" in cell.source]
    hidden.attachments = {"hidden.png": {"image/png": "HiddenPicture"}}
    own.cells[3].outputs = [nbformat.v4.new_output("stream", text="HiddenOutput")]
    jupytext.write(own, folder / "course/own.ipynb")
    for name in ("second", "dropped", "unlisted", "private/private"):
        word = name.rpartition("/")[2].title()
        text = jupytext.reads(f"# {word}\n\n{word}Words of plums.", "md")
        if name == "second":
            text.cells[0].source += "\n\n```{solution} ex-ridge\nSecretElsewhere.\n```"
        nbformat.write(nbformat.v4.new_notebook(cells=text.cells), folder / f"course/{name}.ipynb")
    for name in ("SecretPicture.png", "SecretData.csv"):
        (folder / "course" / name).write_text("1")
    return folder


@pytest.fixture(scope="module")
def sites(folder):
    """Copies of the site after each build."""
    copies = {}
    for name, zone in [("open", BEHIND), ("withheld", BEHIND), ("released", AHEAD)]:
        if name != "released":
            (folder / "course/course.yml").write_text(OPEN if name == "open" else WITHHOLDING)
        log = build(folder, TZ=zone)
        assert ("running notebooks" in log) == (name == "open")
        copies[name] = shutil.copytree(folder / "_build/html", folder / "_build" / name)
    return copies


def test_no_file_holds_what_is_withheld_until_its_day(sites):
    before = found(SECRET, sites["open"])
    assert before >= {*re.findall(r"Secret\w+", Path(__file__).with_name("own.md").read_text())}
    assert before >= {"987654 x", "0.4719", "-0.8765", "def _inverse(K", "DroppedWords"}
    assert "SecretElsewhere" in before
    assert found(SECRET, sites["withheld"]) == set()
    assert found(SECRET, sites["released"]) == before - {"DroppedWords"}
    (bytecode,) = sites["withheld"].glob("_static/live/bytecode-*.zip")
    assert not any("exercises/__pycache__/ridge" in n for n in zipfile.ZipFile(bytecode).namelist())
    listed = json.loads((sites["open"] / "_static/questions.json").read_text())
    stamps = [question["stamp"] for chapter in listed for question in chapter["questions"]]
    assert len(stamps) == 3
    assert found(re.compile("|".join(stamps).encode()), sites["withheld"]) == set()


def test_no_file_ever_holds_what_is_hidden_private_or_unlisted(sites):
    assert [found(NEVER, site) for site in sites.values()] == [set()] * 3


def test_search_knows_the_lecturer_s_words_but_not_those_withheld(sites):
    withheld, released = (
        set((sites[name] / "_static/search/words.txt").read_text("utf-8").split())
        for name in ("withheld", "released")
    )
    assert "figs" in withheld
    assert "SecretLemma" in released - withheld


def test_a_withheld_solution_says_until_when_and_keeps_its_labels(sites):
    page, until = soup(sites["withheld"], "course/own"), f"until {DAY.day} {DAY:%B %Y}."
    withheld, shown = (box.get_text(" ", strip=True) for box in page.select("div.solution"))
    assert withheld == f"Solution to Exercise 4.1 The solution is withheld {until}"
    assert shown.endswith("Eleven figs.")
    anchors = {link["href"] for link in page.select("article a[href^='#']")}
    assert {"#lem-inner", "#equation-inner-sum"} <= anchors
    assert [anchor for anchor in anchors if not page.find(id=anchor[1:])] == []
    assert until in (sites["withheld"] / "_static/statements/lem-inner.json").read_text()
    file = nbformat.read(sites["withheld"] / "_sources/course/own.ipynb", 4)
    assert sum(until in cell.source for cell in file.cells) == 4
    cells = json.loads(page.select_one("#live-page").string)["cells"]
    assert [cell["source"] for cell in cells] == [file.cells[c["index"]].source for c in cells]


def test_the_pages_follow_the_course_and_keep_their_numbers(sites):
    site = sites["withheld"]
    front = soup(site, "book/index")
    words = [link.get_text() for link in front.select(".bd-docs-nav a")]
    assert words == [TITLE, "3. Second", "2. Work", "4. Own chapter", "Notes", words[-1]]
    assert front.select_one("details.course-rest:not([open]) a")["href"] == "theory.html"
    assert soup(site, "book/theory").select_one("details.course-rest[open] a.current")
    for place in ("title", "article h1", ".logo__title"):
        assert front.select_one(place).get_text().startswith(TITLE)
    pages = ["book/index", "course/second", "book/work", "course/own", "book/notes"]
    for way, step in [("left-prev", -1), ("right-next", 1)]:
        links = [soup(site, page).select_one(f"a.{way}") for page in pages]
        stems = [None, *(page.partition("/")[2] for page in pages), None]
        assert [link and Path(link["href"]).stem for link in links] == stems[1 + step :][:5]
    assert TITLE in soup(site, "course/second").select_one("a.left-prev").get_text()


def test_a_reader_s_work_outlasts_a_withholding(sites, blank, serve, tmp_path):
    def publish(name):
        (tmp_path / "site").unlink(missing_ok=True)
        (tmp_path / "site").symlink_to(sites[name])
        blank.goto(f"{address}course/own.html?{name}")

    address = serve(tmp_path) + "site/"
    blank.context.route("**/sw.js*", lambda route: route.abort())  # and with it the browser's cache
    pick, factor = blank.locator("#q-pick"), blank.locator("#q-factor")
    starters, checks = blank.locator("div.tag_starter"), blank.locator("div.tag_check")
    publish("open")
    choose(pick, 2)
    answer(factor, "5")
    says(factor, "wrong")
    write(starters.first, "def triple(x): return 2 * x")

    publish("withheld")
    expect(pick.get_by_role("radio").last).to_be_checked()
    says(pick, "open")
    expect(pick).to_contain_text("The answer is withheld until")
    expect(blank.locator("book-question").get_by_role("button")).to_have_count(0)
    type_in(factor, "987654x")
    assert run(checks.first) == "Not yet. That doubles."
    write(starters.last, "def predict(K, y, lam, K_new): return y")
    assert "Not yet. Your result has shape" in run(checks.last)
    work = my_work(blank)
    expect(work.locator(".map-chapter summary > span:first-child")).to_have_text(
        ["2 Work", "4 Own chapter"]
    )
    expect(work.get_by_role("button", name="Review the missed")).to_have_count(0)
    blank.goto(f"{address}search.html?q=plums")
    expect(blank.locator("article .search-results small").last).to_contain_text(
        "not in this course"
    )
    expect(blank.locator("article .search-results small").first).not_to_contain_text("not in")

    publish("released")
    says(pick, "right")
    expect(factor.get_by_role("textbox")).to_have_value("987654x")
    press(factor, "Check")
    says(factor, "right")
    expect(starters.first).to_contain_text("return 2 * x")


def test_the_wheel_checks_a_withheld_exercise(sites, folder, tmp_path):
    script = "import sys; from livebook import model; from livebook.work.wheels import *\n"
    made = command(
        folder, "-c", script + "print(lasting(Path(sys.argv[1]), model.read_book()))", tmp_path
    )
    wheel = Path(made.stdout.strip())
    assert wheel.read_bytes() == (sites["withheld"] / wheels.LASTING).read_bytes()
    student = """
import numpy as np
from kernellab.exercises.ridge import ridge_predict as exercise
for m in (1, 0):
    ridge = lambda lam, y: lam * len(y)**m * np.eye(len(y))
    print(exercise.check(lambda K, y, lam, new: new @ np.linalg.solve(K + ridge(lam, y), y)))
print(type(exercise.reference).__name__)"""
    zipfile.ZipFile(wheel).extractall(tmp_path / "student")
    right, wrong, kind = command(tmp_path / "student", "-c", student).stdout.splitlines()
    assert (right[:7], wrong[:20], kind) == ("Correct", "Not yet. You added λ", "Recorded")


def test_handouts_and_the_latex_follow_the_course(sites, folder):
    (folder / "_build/handouts").mkdir()
    (folder / "_build/handouts/dropped.ipynb").touch()
    names = command(folder, "-m", "tools.handouts").stdout.split()
    assert [Path(name).stem for name in names] == ["second", "work", "own"]
    assert len(list(folder.glob("_build/handouts/*"))) == 3
    assert (
        found(SECRET, folder / "_build/handouts") | found(NEVER, folder / "_build/handouts")
        == set()
    )

    build(folder, "--builder", "latex", TZ=BEHIND)
    (file,) = folder.glob("_build/latex/*.tex")
    tex = file.read_text()
    assert not SECRET.search(tex.encode())
    assert not NEVER.search(tex.encode())
    assert r"\title{R\&D <b>100\%</b> \textquotedbl{}x\_1\textquotedbl{} isn't}" in tex
    chapters = re.findall(r"\\setcounter\{chapter\}\{(\d+)\}.*?\\chapter\{(.*?)\}", tex, re.S)
    assert chapters == [("2", "Second"), ("1", "Work"), ("3", "Own chapter")]
    assert "Gooseberries" not in tex
    assert r"course/own.html\#lem-inner}{Lemma 4.1}" in tex
    assert not re.search(r"ref[\[{][^\n]*?(book/theory|inner)", tex.replace("href", ""))
    for anchor, words in [
        ("thm-quince", "Theorem 1.1"),
        ("equation-pythagoras", "(1.1)"),
        ("ex-first", "Exercise 1.1"),
    ]:
        address = f"https://example.org/kernels/book/theory.html\\#{anchor}"
        assert f"{{{address}}}{{{words}}}" in tex


def test_a_mistake_or_a_leaking_link_stops_each_command(sites, folder):
    jupyter_book = [Path(sys.executable).with_name("jupyter-book"), "build", "."]
    file = folder / "course/course.yml"
    try:
        file.write_text("title: A\nchapters: [wrok]")
        for words in (jupyter_book, ["-m", "tools.handouts"], ["-m", "tools.pdf"]):
            done = command(folder, *words)
            said = "course/course.yml, line 2: there is no chapter “wrok”. Did you mean “work”?\n"
            assert (done.returncode, done.stderr) == (1, said)

        file.write_text("chapters: [linking]")
        for link, said in [
            ("private/private", "never published"),
            ("own", "course/own.ipynb whole"),
        ]:
            cell = nbformat.v4.new_markdown_cell(f"# Key\n\n{{download}}`{link}.ipynb`")
            nbformat.write(nbformat.v4.new_notebook(cells=[cell]), folder / "course/linking.ipynb")
            done = command(folder, *jupyter_book)
            assert (done.returncode, said in done.stderr) == (1, True)
        assert found(NEVER, folder / "_build/html") == set()
    finally:
        file.write_text(WITHHOLDING)
