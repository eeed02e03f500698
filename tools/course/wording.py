"""MyST as plain Markdown, for any notebook viewer, with the book's numbers and its pictures."""

import base64
import html
import mimetypes
import re
from collections import Counter
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_markdown_cell

from livebook import myst
from livebook.model import Book, Notebook, Refusal
from livebook.myst import Part

#: Where a student writes, in a homework or a handout.
ANSWER = "*Your answer:*"
WORKING = "*Your answer to anything that is asked in words:*"
REFERENCES = {"ref", "prf:ref", "numref", "eq", "doc", "any"}
#: Boxes that take no title, so that their text may begin on their first line.
UNTITLED = {"hint", "note", "tip", "warning", "important", "caution", "attention", "prf:proof"}
#: What these bring in would be missing from the homework.
OUTSIDE = {"include", "literalinclude", "eval-rst"}
EXPLICIT = re.compile(r"(.*\S)\s*<(.+)>", re.S)
#: LaTeX's displays, and what sets their lines inside another.
INNER = {"equation": "split", "align": "aligned", "alignat": "alignedat", "gather": "gathered"}
WHOLE_DISPLAY = re.compile(rf"\\begin\{{({'|'.join(INNER)})\*?\}}(.*)\\end\{{\1\*?\}}", re.S)
COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
SOURCE = re.compile(r"""(<img\b[^>]*?\bsrc\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)""", re.I)


def own_names(texts: list[str], counts: Counter[str]) -> dict[str, str]:
    """What a homework calls the labels in a lecturer's texts. ``counts`` runs on across files."""
    names = {}
    for part in (part for text in texts for part in myst.walk(text) if part.label):
        if part.name in ("math", "figure", "table", "list-table") or part.name.startswith("prf:"):
            counts[kind := _kind(part)] += 1
            names[part.label] = f"({counts[kind]})" if kind == "Math" else f"{kind} {counts[kind]}"
        else:
            names[part.label] = f"“{part.body if part.name == 'target' else part.argument}”"
    return names


class Wording:
    """Words the text of one cell of ``notebook``. ``names`` has what each label is called."""

    def __init__(self, book: Book, names: dict[str, str], notebook: Notebook, index: int) -> None:
        self.book, self.names, self.notebook, self.index = book, names, notebook, index
        self.attachments: dict[str, dict[str, str]] = {}

    def cell(self, text: str) -> NotebookNode:
        """A cell with ``text``, which is plain already, and with the pictures met on the way."""
        cell: NotebookNode = new_markdown_cell(text.strip())
        if self.attachments:
            cell.attachments = from_dict(self.attachments)
        return cell

    def plain(self, text: str) -> str:
        """``text`` with no directive, role or comment left in it."""
        return myst.replace(text, lambda p: self._span(p) if p.inline else self._block(p))

    def _span(self, part: Part) -> str | None:
        match part.name:
            case name if name in REFERENCES:
                explicit = EXPLICIT.fullmatch(part.body)
                words, label = explicit.groups() if explicit else ("", part.body)
                return self._reference(words, label, is_page=name == "doc")
            case "link":
                return self._link(part)
            case "image":
                return self._image(part.argument, part.body)
            case "html":
                return self._html(part.body)
            case "math":
                return f"${part.body}$"
            case "sub" | "sup" | "kbd":
                return f"<{part.name}>{html.escape(part.body)}</{part.name}>"
        return None

    def _block(self, part: Part) -> str | None:
        name = self.names.get(part.label, "")
        match part.name:
            case "comment" | "target":
                return ""
            case "html" | "raw":
                return self._html(part.body)
            case "math":
                return _display(part.body, name.strip("()"))
            case "image" | "figure":
                caption = f"**{name}.** " * name.startswith("Figure") + self.plain(part.body)
                return f"{self._image(part.argument, part.options.get('alt', ''))}\n\n{caption}"
            case code if code in myst.CODE:
                return myst.fenced(part.body, part.argument)
            case outside if outside in OUTSIDE:
                raise self._refusal(f"a homework cannot hold {{{outside}}}. Write its text there")
        return self._box(part, "" if name.startswith("“") else name)

    def _box(self, part: Part, name: str) -> str:
        title, body = self.plain(part.argument), self.plain(part.body).strip()
        if part.name in UNTITLED:
            title, body = "", f"{title}\n{body}".strip()
        if part.name in UNTITLED or part.name.startswith("prf:") or name:
            title = (name or _kind(part)) + (f" ({title})" if title else "")
        # Between rules, not folded or quoted: jupyterlab-myst sets no formula inside <details>,
        # and JupyterLab takes the > of a quotation for a part of any formula that spans lines.
        return "\n\n".join(filter(None, ["***", title and f"**{title}**", body, "***\n"]))

    def _reference(self, words: str, label: str, is_page: bool = False) -> str:
        if is_page and (page := self.book.pages.get(PurePosixPath(label).stem)):
            title, chapter = page
            is_named = not chapter or f"chapter {chapter}" in words.lower()
            return (words or f"“{title}”") + ("" if is_named else f" (chapter {chapter})")
        if not (name := self.names.get(label) or self.names.get(label.lower())):
            raise self._refusal(f"{label} is no label of the book, nor of what students get")
        if re.search(r"%s|\{number\}", words):
            return re.sub(r"%s|\{number\}", name.rpartition(" ")[2], words)
        return f"{words} ({name.strip('()') if name[0] == '(' else name})" if words else name

    def _link(self, link: Part) -> str | None:
        """A notebook on a student's computer has no book beside it to link to."""
        address, words = urlsplit(link.argument), self.plain(link.body)
        path, label = PurePosixPath(unquote(address.path)), unquote(address.fragment)
        if not (address.scheme or address.netloc):
            if label in self.names:
                return self._reference(words, label)
            if path.stem in self.book.pages and path.suffix in (".ipynb", ".md", ".html", ""):
                return self._reference(words, path.name, is_page=True)
        return f"[{words}](<{link.argument}>)"

    def _html(self, markup: str) -> str:
        def attached(image: re.Match[str]) -> str:
            address = html.unescape(image[2].strip("\"'"))
            return f'{image[1]}"{self._attach(address)}"'

        return SOURCE.sub(attached, COMMENT.sub("", markup))

    def _image(self, address: str, words: str) -> str:
        return f"![{words}]({self._attach(address)})"

    def _attach(self, address: str) -> str:
        """Put a picture in the cell, unless it is on the web, and give its address there."""
        if address.startswith(("http:", "https:", "data:", "//")):
            return address
        path = Path(unquote(address.removeprefix("attachment:")))
        if address.startswith("attachment:"):
            pasted = self.notebook.file.cells[self.index].get("attachments", {})
            picture = pasted.get(address.removeprefix("attachment:")) or pasted.get(str(path))
        else:
            picture = _read_picture(self.notebook.path.parent / path)
        if not picture:
            raise self._refusal(f"the picture {path} is missing, or is not PNG, JPEG, GIF or SVG")
        self.attachments[name := f"picture-{len(self.attachments) + 1}{path.suffix}"] = picture
        return f"attachment:{name}"

    def _refusal(self, reason: str) -> Refusal:
        return Refusal(f"In {self.notebook.place(self.index)}, {reason}.")


def _kind(part: Part) -> str:
    return part.name.removeprefix("prf:").removeprefix("list-").title()


def _display(formula: str, number: str) -> str:
    """In ``equation*``, since jupyterlab-myst gives any other display a number of its own."""
    whole = WHOLE_DISPLAY.fullmatch(formula)
    kind, formula = whole.groups() if whole else ("equation", formula)
    if kind != "equation" or r"\\" in formula:  # Sphinx aligns a formula's lines unasked
        formula = f"\\begin{{{INNER[kind]}}}{formula}\n\\end{{{INNER[kind]}}}"
    tag = f"\n\\tag{{{number}}}" if number else ""
    return f"$$\n\\begin{{equation*}}\n{formula.strip()}{tag}\n\\end{{equation*}}\n$$"


def _read_picture(file: Path) -> dict[str, str] | None:
    kind = mimetypes.guess_type(file.name)[0]
    if not (file.is_file() and kind in ("image/png", "image/jpeg", "image/gif", "image/svg+xml")):
        return None
    return {kind: base64.b64encode(file.read_bytes()).decode()}
