"""What a lecturer has chosen. With no ``course.yml`` it is the whole book, as it stands."""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

#: From the project's folder. The lecturer's own chapters lie beside it.
FILE = "course/course.yml"
#: An environment variable with the path of a course.yml to pass over. The tests set it.
IGNORED = "LIVEBOOK_IGNORED_COURSE"
ALWAYS = date.max


@dataclass(frozen=True)
class Course:
    """Chapters go by the stems of their files."""

    title: str
    book_title: str
    #: Where the site is published, ending in "/", and where its source is. Either may be empty.
    address: str = ""
    repository: str = ""
    #: In the course's order. Empty if the lecturer has made no choice.
    chapters: tuple[str, ...] = ()
    #: Those of them that are the lecturer's, and those of the book's that are not among them.
    own: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    #: The day of release, by a chapter's stem, an exercise's label or a question's name.
    releases: dict[str, date] = field(default_factory=dict)
    #: The notebooks of which anything is withheld today.
    withheld_from: tuple[Path, ...] = ()
    today: date = field(default_factory=date.today)

    def includes(self, stem: str) -> bool:
        """Whether a page is in the course. The front page and the appendices always are."""
        return stem not in self.left_out

    def until(self, stem: str, label: str) -> date | None:
        """The day on which a solution or an answer will be published, if it is withheld today."""
        day = self.releases.get(label) or self.releases.get(stem)
        return day if day and day > self.today else None

    def withholds(self, stem: str, label: str) -> bool:
        """Whether the solution of this exercise, or the answer to this question, is withheld."""
        return self.until(stem, label) is not None

    @property
    def withheld(self) -> dict[str, date]:
        """The releases that are still to come."""
        return {name: day for name, day in self.releases.items() if day > self.today}


def notice(thing: str, day: date) -> str:
    """What stands in the place of a "solution" or an "answer"."""
    when = "in this course" if day == ALWAYS else f"until {day.day} {day:%B %Y}"
    return f"The {thing} is withheld {when}."
