"""From ``course/course.yml`` to a `Course`, or to one sentence about its first mistake."""

import os
import re
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from urllib.parse import urlsplit

import yaml
from sphinx_external_toc.parsing import parse_toc_yaml
from yaml import Node

from livebook.course import syntax
from livebook.course.plan import ALWAYS, FILE, IGNORED, Course
from livebook.course.syntax import mistake
from livebook.notebook import read_notebook

KEYS = ["title", "chapters", "withhold", "address", "repository"]
#: The name of a lecturer's chapter is part of its address.
STEM = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")
SOLVES = re.compile(r'\{solution\} +([^\s\\"]+)')


def read_course(root: Path) -> Course:
    """The course of the project in ``root``, as of today. Sphinx is not needed."""
    title = book_title = yaml.safe_load((root / "_config.yml").read_bytes())["title"]
    path = root / FILE
    if not path.exists() or os.environ.get(IGNORED) == str(path.resolve()):
        return Course(title, book_title)
    given = {}
    wanted = "each line must give a setting, as in “title: Kernels”"
    for name, (key, value) in syntax.table(syntax.parse(path), wanted).items():
        if name not in KEYS:
            raise syntax.unknown(key, name, "setting", KEYS)
        given[name] = value
    if "title" in given:
        title = syntax.text(given["title"], "the title must be a line of text. Try it in quotes")
    address, repository = (_address(given[k], k) if k in given else "" for k in KEYS[-2:])
    pages, numbered = _pages(root)
    chosen = _chapters(given["chapters"], root, pages, numbered) if "chapters" in given else {}
    notebooks = {stem: file for stem, file in (pages | chosen).items() if file.suffix == ".ipynb"}
    releases = _releases(given["withhold"], notebooks) if "withhold" in given else {}
    today = date.today()
    return Course(
        title,
        book_title,
        address and f"{address}/",
        repository.removesuffix(".git"),
        chapters=tuple(chosen),
        own=tuple(stem for stem in chosen if stem not in pages),
        left_out=tuple(stem for stem in numbered if chosen and stem not in chosen),
        releases={name: day for (_, name), day in releases.items() if name},
        withheld_from=_holders(notebooks, {name for name, day in releases.items() if day > today}),
        today=today,
    )


def _address(node: Node, key: str) -> str:
    wanted = f"the {key} must be a web address, such as https://example.org/kernels"
    address = syntax.text(node, wanted).rstrip("/")
    if not re.fullmatch(r"""https?://[\w.:-]+(/[^\s"'<>?#\\`]*)?""", address):
        raise mistake(node, f"{wanted}.")
    path = urlsplit(address).path
    if key == "repository" and path.count("/") < 2:
        raise mistake(node, "the repository's address must end with its owner and its name.")
    if path.endswith(".html"):
        raise mistake(node, f"the {key} must be that of the whole site, and not of a page.")
    return address


def _pages(root: Path) -> tuple[dict[str, Path], list[str]]:
    """The files of the book's own pages by their stems, and the stems of its chapters."""
    contents = parse_toc_yaml(root / "_toc.yml")
    files = [root / f"{name.removesuffix('.ipynb')}.ipynb" for name in contents]
    trees = [tree for tree in contents.root.subtrees if tree.numbered]
    return (
        {file.stem: file if file.exists() else file.with_suffix(".md") for file in files},
        [Path(name).stem for tree in trees for name in tree.files()],
    )


def _chapters(
    node: Node, root: Path, pages: dict[str, Path], numbered: list[str]
) -> dict[str, Path]:
    folder = (root / FILE).parent
    own = {file.stem: file for file in sorted(folder.glob("*.ipynb"))}
    chosen = {}
    wanted = "the chapters must be a list of names, as in [01-counterexample, 04-rkhs]"
    for stem, place in syntax.names(node, wanted).items():
        if stem in own:
            _check_own(place, own[stem], pages)
        elif stem in pages and stem not in numbered:
            raise mistake(place, f"“{stem}” is no chapter, and is in every course. Take it out.")
        elif "/" in stem:
            raise mistake(place, f"“{stem}” is a path. A chapter of yours lies in course/ itself.")
        elif stem not in pages and (folder / f"{stem}.md").exists():
            cure = f"Make one with: jupytext --to ipynb course/{stem}.md"
            raise mistake(place, f"a chapter must be a notebook. {cure}")
        elif stem not in pages:
            raise syntax.unknown(place, stem, "chapter", [*numbered, *own])
        chosen[stem] = own.get(stem) or pages[stem]
    return chosen


def _check_own(place: Node, file: Path, pages: dict[str, Path]) -> None:
    name = f"course/{file.name}"
    if file.stem.lower() in pages:
        raise mistake(place, f"{name} has the name of one of the book's pages. Rename your file.")
    if not STEM.fullmatch(file.stem):
        raise mistake(place, f"rename {name}, with only a to z, digits, hyphens and underscores.")
    if file.resolve().is_relative_to((file.parent / "private").resolve()):
        raise mistake(place, f"{name} is a link into course/private/, which is never published.")
    read_notebook(file)


def _releases(node: Node, files: dict[str, Path]) -> dict[tuple[str, str], date]:
    """By chapter and name, the day of all that is named or held by it. The narrowest counts."""
    wanted = "withhold must give a day for each name, as in {04-rkhs: 2027-03-01}"
    entries = syntax.table(node, wanted)
    days = {name: _day(value) for name, (_, value) in entries.items()}
    labels = [name.encode() for name in days if name not in files]
    # To parse them all would add seconds to every build.
    likely = [f for f in files.values() if f.stem in days or any(map(f.read_bytes().count, labels))]
    lines = list(_lineage(likely))
    for name, (key, _) in entries.items():
        if not any(line[0] == name for line in lines):
            known = {line[0] for line in _lineage(files.values())} - {""}
            raise syntax.unknown(key, name, "chapter, exercise or question", known)
    return {
        (line[-1], line[0]): next(days[name] for name in line if name in days)
        for line in lines
        if days.keys() & line
    }


def _holders(files: dict[str, Path], withheld: set[tuple[str, str]]) -> tuple[Path, ...]:
    """The notebooks of what is withheld. A solution may stand in another than its exercise."""
    stems, names = {stem for stem, _ in withheld}, {name for _, name in withheld}
    return tuple(
        file
        for stem, file in files.items()
        if stem in stems or (names and names & set(SOLVES.findall(file.read_text("utf-8"))))
    )


def _lineage(files: Iterable[Path]) -> Iterator[list[str]]:
    """Each name in these notebooks, followed by those of the things that hold it."""
    for notebook in map(read_notebook, files):
        stem = notebook.path.stem
        yield [stem]
        yield from ([exercise.label, stem] for exercise in notebook.exercises)
        yield from ([asked.label, asked.exercise, stem] for asked in notebook.questions)


def _day(node: Node) -> date:
    wanted = "a day as year-month-day, such as 2027-03-01, or “always”"
    word = syntax.text(node, f"give {wanted}")
    if word == "always":
        return ALWAYS
    try:
        return date.fromisoformat(word)
    except ValueError:
        raise mistake(node, f"“{word}” is no day. Give {wanted}.") from None
