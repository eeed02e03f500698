"""Reading a student's notebook or script, whether it began as the homework or as a chapter."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache

import jupytext
import nbformat
from nbformat import NotebookNode

from livebook.paths import BOOK, COURSE
from tools.course import opening
from tools.course.key import Entry, Key
from tools.course.program import Statement, statements
from tools.course.wording import ANSWER, WORKING

#: A homework writes these in comments, under each heading.
STAMP = re.compile(r"<!-- :label: (\S+) -->")
NAME_STAMP = re.compile(r"<!-- :homework: (.{1,80}?) -->")
IN_CHAPTER = re.compile(
    r"^[`:~]{3,9}\{exercise\}.*\n(?::.*\n){0,9}?:label: +(?P<exercise>\S+)"
    r"|^:class: question.*\n:name: +(?P<question>\S+)",
    re.M,
)
#: The words that ask for an answer. A student may type before, after or between their stars.
PROMPT = re.compile("|".join(rf"\*?{words.strip('*')}\*?" for words in (ANSWER, WORKING)))
#: What livebook.course.plan.notice puts in a chapter.
WITHHELD = re.compile(r"\*?The \w+ is withheld [\w ]{1,30}\.\*?")
#: Colab writes a pasted picture into the text.
EMBEDDED = re.compile(r"!\[[^]\n]{0,200}\]\(data:(image/\w+);base64,([\w+/=]+)\)")
#: What Jupyter adds to a notebook that it saves as a script.
EXPORTED = re.compile(r"^#(?:!/.*| coding: .*| -\*- coding: .*| In\[[ \d]*\]:)$", re.M)
MOST_BYTES, MOST_CHARACTERS, MOST_STATEMENTS = 20_000_000, 1_000_000, 3000
#: In words.
LONGEST_NAME = 4


class Unreadable(Exception):
    """A file that holds no notebook and no script."""


@dataclass(frozen=True)
class Cell:
    """The little that marking reads of a cell, and the exercise and the question above it."""

    text: str
    is_code: bool
    #: Each is a media type and some base64.
    pictures: tuple[tuple[str, str], ...] = ()
    exercise: str = ""
    question: str = ""

    def is_under(self, entry: Entry) -> bool:
        """Whether it stands where this is answered."""
        return entry.label in (self.exercise, self.question)

    @cached_property
    def has_words(self) -> bool:
        """Whether it could be a written answer, as a cell that holds only comments could."""
        return not self.is_code or not statements([self.text])


@dataclass(frozen=True)
class Submission:
    """A notebook's cells. Its stored outputs count for nothing."""

    cells: list[Cell]
    code: list[Statement] = field(repr=False)

    @classmethod
    def of(cls, cells: list[NotebookNode]) -> "Submission":
        """These cells, as marking reads them."""
        plain = list(map(_cell, cells))
        _limit(sum(len(cell.text) for cell in plain))
        code = statements(cell.text * cell.is_code for cell in plain)
        if max(len(plain), len(code)) > MOST_STATEMENTS:
            raise Unreadable(f"it has more than {MOST_STATEMENTS:,} cells or statements")
        return cls(list(_placed(plain)), code)

    @classmethod
    def read(cls, name: str, data: bytes) -> "Submission":
        """Read a file, or say why it cannot be marked."""
        if len(data) > MOST_BYTES:
            raise Unreadable(f"it is larger than {MOST_BYTES // 10**6} MB")
        try:
            text = data.decode("utf-8-sig").replace("\r\n", "\n")
            if name.lower().endswith(".py") and not text.startswith("{"):
                return cls.of(_script(text).cells)
            return cls.of(nbformat.convert(nbformat.reader.reads(text), 4).cells)
        except Unreadable:
            raise
        except Exception as error:  # what is raised depends on where the damage is
            if name.lower().endswith((".ipynb", ".py")):
                raise Unreadable(f"it is damaged ({type(error).__name__})") from None
            raise Unreadable("it is not a notebook or a .py file") from None

    @property
    def homework(self) -> str:
        """The name with which it is stamped, if any."""
        return next((name for cell in self.cells for name in NAME_STAMP.findall(cell.text)), "")

    @cached_property
    def stamps(self) -> set[str]:
        """The labels of its exercises, if it began as a homework."""
        return {label for cell in self.cells for label in STAMP.findall(cell.text)}

    @property
    def names(self) -> set[str]:
        """The labels of all that it states, and the names of its functions."""
        labels = {label for cell in self.cells for label in (cell.exercise, cell.question)}
        return (labels - {""}).union(*(s.names.defined for s in self.code if s.is_function))

    @property
    def author(self) -> str:
        """What it has on the line for a name."""
        found = (opening.SIGNATURE.search(cell.text) for cell in self.cells if not cell.exercise)
        names = (line["before"] + line["after"] for line in found if line)
        return next(names, "").strip(" *_#")[:80]

    def holds(self, entry: Entry) -> bool:
        """Whether the exercise's statement is still there, to find the student's writing by."""
        return any(cell.is_under(entry) for cell in self.cells)

    def own(self, key: Key) -> list[Cell]:
        """The cells that the student has written or changed, less the words that ask for them."""
        texts = [*key.editions, *(() if self.stamps else _book_cells())]
        whole, lines = _gists(texts)
        found = []
        for cell in self.cells:
            text = cell.text if cell.exercise else opening.SIGNATURE.sub(_unless_a_name, cell.text)
            is_reply = not cell.is_code and bool(PROMPT.match(text.lstrip()))
            text = PROMPT.sub("", text).strip()
            # A reply, or a line on its own, may well repeat an option word for word.
            is_new = is_reply or "\n" not in text or not _gists([text])[1] <= lines
            if (is_new and text) and _gist(cell.text) not in whole:
                found.append(replace(cell, text=text))
        return found


def _cell(cell: NotebookNode) -> Cell:
    text = re.sub("[\0\ud800-\udfff]", "\ufffd", re.sub("\r\n?", "\n", "".join(cell.source)))
    if cell.cell_type == "code":
        return Cell(text, is_code=True)
    pasted = [pair for forms in (cell.get("attachments") or {}).values() for pair in forms.items()]
    pictures = [(kind, "".join(data)) for kind, data in [*pasted, *EMBEDDED.findall(text)]]
    return Cell(EMBEDDED.sub("(a picture)", text), is_code=False, pictures=tuple(pictures))


def _unless_a_name(line: re.Match[str]) -> str:
    """A student may leave a message there, such as where the answers are."""
    return line[0] if len(f"{line['before']} {line['after']}".split()) > LONGEST_NAME else ""


def _limit(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise Unreadable(f"its text has more than {MOST_CHARACTERS:,} characters")


def _script(text: str) -> NotebookNode:
    _limit(len(text))
    notebook: NotebookNode = jupytext.reads(EXPORTED.sub("", text), "py")
    return notebook


def _placed(cells: list[Cell]) -> Iterator[Cell]:
    exercise = question = ""
    for cell in cells:
        for label in STAMP.findall(cell.text):
            exercise, question = label, ""
        for found in IN_CHAPTER.finditer(cell.text):
            exercise, question = found["exercise"] or exercise, found["question"] or ""
        yield replace(cell, exercise=exercise, question=question)


def _gist(text: str) -> str:
    """Less what an editor, a script, a handout or a course may change."""
    return re.sub(r"[\s`#]", "", WITHHELD.sub("", NAME_STAMP.sub("", text)))


def _gists(texts: Iterable[str]) -> tuple[set[str], set[str]]:
    """Of the texts, and of their lines."""
    known = [_of_text(text) for text in texts]
    return {whole for whole, _ in known}, {""}.union(*(lines for _, lines in known))


@lru_cache(maxsize=8192)
def _of_text(text: str) -> tuple[str, set[str]]:
    return _gist(text), set(map(_gist, text.split("\n")))


@cache
def _book_cells() -> list[str]:
    paths = [*BOOK.glob("*.ipynb"), *COURSE.glob("*.ipynb")]
    return [cell.source for path in paths for cell in nbformat.read(path, as_version=4).cells]
