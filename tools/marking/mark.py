"""The mark for one part of one exercise."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mark:
    """``points`` is None where a person must look. The ``note`` may be shown to the student."""

    points: float | None
    note: str = ""
    #: For the student, in Markdown that is the lecturer's or our own.
    advice: str = ""
    #: For the lecturer alone, since it may quote a hidden case.
    detail: str = ""
    #: False if the file has no answer in this part's place, so that another file's may count.
    is_answered: bool = True
    #: Whether the lecturer should look, though it has points.
    is_doubtful: bool = False


NOT_ATTEMPTED = Mark(0, "not attempted", is_answered=False)
TO_BE_READ = Mark(None, "to be read")


def missing(reason: str) -> Mark:
    """For an answer that was not found, and may yet be there."""
    return Mark(None, reason, is_answered=False)
