"""A script is one file as it was handed in. Which homework does it answer, and what is in it?"""

from collections import Counter
from dataclasses import dataclass, field

from livebook.model import Refusal
from tools.course.key import Entry, Key, Part
from tools.course.submission import Cell, Submission, Unreadable
from tools.marking.inbox import File
from tools.marking.mark import Mark

#: An exercise's label, and a part of it.
Place = tuple[str, Part]


@dataclass(eq=False)
class Script:
    """It has a ``submission``, or else the ``reason`` why it is not marked."""

    file: File
    submission: Submission | None
    reason: str = ""
    #: The cells that the student wrote or changed.
    own: list[Cell] = field(default_factory=list)
    marks: dict[Place, Mark] = field(default_factory=dict)

    @classmethod
    def read(cls, file: File) -> "Script":
        """Nothing in it is run."""
        if file.fault:
            return cls(file, None, file.fault)
        try:
            return cls(file, Submission.read(file.path.name, file.data))
        except Unreadable as reason:
            return cls(file, None, str(reason))

    def hold_to(self, key: Key) -> None:
        """Find the student's own cells, unless this is another homework's notebook."""
        if not (found := self.submission):
            return
        if found.homework not in ("", key.name):
            self.submission, self.reason = None, f"it is the notebook of {found.homework}"
        elif found.stamps and not found.names & key.names:
            self.submission, self.reason = None, "it is the notebook of another homework"
        else:
            self.own = found.own(key)

    def under(self, entry: Entry) -> list[Cell]:
        """What the student wrote in an exercise's place."""
        return [cell for cell in self.own if cell.is_under(entry)]

    def words_under(self, entry: Entry) -> list[Cell]:
        """The same, less a code exercise's code. A cell with a comment may hold its words."""
        return [c for c in self.under(entry) if not entry.check or c.has_words or "#" in c.text]

    @property
    def merit(self) -> tuple[object, ...]:
        """The greatest of a student's counts. Time comes late, since a download may set it."""
        points = sum(mark.points or 0 for mark in self.marks.values())
        answered = sum(mark.is_answered for mark in self.marks.values())
        return bool(self.submission), points, answered, self.file.when, self.file.path


def key_for(scripts: list[Script], keys: list[Key], name: str) -> Key:
    """The key of the homework that most of them answer. It must be ``name``, if that is given."""
    known = ", ".join(dict.fromkeys(key.name for key in keys))
    if not keys:
        raise Refusal("There is no homework to mark: run make homework as you did to set it.")
    if name and not (keys := [key for key in keys if key.name == name]):
        raise Refusal(f"No homework is named {name}. There are: {known}.")
    readable = [script.submission for script in scripts if script.submission]
    answered = [found for submission in readable if (found := _answered(submission, keys))]
    votes = Counter(homework for homework, _ in answered).most_common(2)
    if not votes:
        if len({key.name for key in keys}) > 1:
            raise Refusal(f"No file says which homework it is. Add NAME=, with one of: {known}.")
        return keys[0]
    (homework, count), *others = votes
    if not name and others and others[0][1] == count:
        raise Refusal(f"As many files are of {homework} as of {others[0][0]}. Choose with NAME=.")
    editions = Counter(place for some, place in answered if some == (name or homework))
    if (place := max(editions, key=editions.__getitem__, default=None)) is None:
        if name:
            raise Refusal(f"These notebooks are of {homework}, and not of {name}.")
        raise Refusal(
            f"These notebooks are of {homework}, which has no key here. There are: {known}. "
            "Restore course/private, or run make homework as you did to set it."
        )
    return keys[place]


def _answered(submission: Submission, keys: list[Key]) -> tuple[str, int | None] | None:
    """A homework's name and the place of its key, as far as a submission tells of them."""
    names, stamp = submission.names, submission.homework
    texts = {cell.text for cell in submission.cells}

    def likeness(key: Key) -> tuple[int, ...]:
        unknown = submission.stamps - key.names
        wording = 0 if stamp else len(texts & set(key.handed))
        return len(names & key.names) - len(unknown), -len(key.names - names), wording

    fitting = [key for key in keys if stamp in ("", key.name) and names & key.names]
    if fitting:
        best = max(fitting, key=likeness)
        return best.name, keys.index(best)
    return (stamp or "an unnamed homework", None) if submission.stamps else None
