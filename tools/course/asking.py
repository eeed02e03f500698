"""A question in a homework: its prompt is the statement, and its answer goes into the key."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from livebook import myst
from livebook.model import Asked, Exercise, Piece, Refusal
from livebook.worker import goals

#: For each kind that the machine marks, the form in which it reads an answer.
FORMS = {
    "choice": "Answer with the number of each option that you choose, and nothing else.",
    "typed": "Answer with the number or the formula alone, written like `3*sqrt(2)/pi`.",
    "order": "Answer with the numbers of the steps, in your order, and nothing else.",
    "goal": "Move the figure until this is so, and then copy its line “Settings” as your answer.",
}
#: What stands in a reply before its explanation: a value, and then the verdict in bold.
LEAD = re.compile(r"(?:`[^`]+` )?\*\*.+?\*\*\s*", re.S)


@dataclass(frozen=True, eq=False)
class Posed(Exercise):
    """A question that is set on its own, like an exercise without code."""

    asked: Asked

    @classmethod
    def of(cls, asked: Asked) -> "Posed":
        """Its statement says how to answer."""
        question = asked.question
        form = f"\n\n{FORMS[question.kind]}" if question.kind in FORMS else ""
        about = replace(asked.piece, role="statement", exercise=asked.label, title=question.subject)
        return cls(replace(about, text=question.prompt + form), asked.notebook, asked)

    def for_key(self, plain: Callable[[str], str]) -> dict[str, Any]:
        """An entry's ``question``, with each explanation made ``plain``. A written one has none."""
        question = self.asked.question
        if question.kind not in FORMS:
            return {}
        (box,) = myst.parts(self.asked.piece.text)
        replies = (
            () if question.kind == "goal" else myst.last_list(myst.parts(box.body)[-1].body)[1]
        )
        explained = [plain(LEAD.sub("", reply, count=1)) for reply in replies]
        return {"kind": question.kind, "key": question.key, "replies": explained}


def handed(asked: Asked) -> list[Piece]:
    """What students get. A goal brings its figure, which says whether it is reached."""
    question, statement = asked.question, Posed.of(asked).statement
    if asked.exercise:
        statement = replace(asked.piece, role="prose", text=question.prompt)
    if question.kind != "goal":
        return [statement]
    try:
        name, _ = goals.find(question.key["test"])
    except Exception as error:
        place = asked.notebook.place(asked.piece.index)
        raise Refusal(f"In {place}, the test of {asked.label} raises {error!r}.") from None
    code = f"{question.key['test'].strip()}\n\n{name}.judged"
    return [statement, replace(statement, role="check", text=code, is_code=True)]


def unjudged(asked: Asked) -> str:
    """Code that shows a goal's figure without its test, which the course's package then lacks."""
    figure = goals.find(asked.question.key["test"])[1].figure
    module = figure.function.__module__ or ""
    offered = vars(sys.modules[module]) if module.startswith("kernellab.") else {}
    if not (name := next((name for name in offered if offered[name] is figure), "")):
        raise Refusal(
            f"{asked.label} is withheld, and its figure comes only with its test. "
            "Release it in course.yml, or set another question."
        )
    imports = f"from kernellab.exercises.judge import with_settings\nfrom {module} import {name}"
    return f"{imports}\n\nwith_settings({name})"
