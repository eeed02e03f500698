"""A question as its author wrote it: a box that ends with its folded answer.

docs/questions.md shows each kind. The answer is the key, so the two cannot disagree.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from livebook import myst
from livebook.myst import Part

#: What a verdict needs: a ``Key`` of static/question/types.d.ts.
Key = dict[str, Any]
NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
VERDICT = re.compile(r"\*\*(Right|No)\.\*\*\s+\S")
VALUE = re.compile(rf"`([^`]+)` {VERDICT.pattern}")
OTHERWISE = "**Otherwise.** "
NUMBER = r"-?\d+(?:\.\d+)?"
RANGE = re.compile(rf"({NUMBER}) < (\S+) < ({NUMBER})")
COUNT = re.compile(r"(\S+) = (-?\d+), \.\.\., (-?\d+)")
STEP = re.compile(r"\*\*Step (\d+)(?:( is false)|, after (\d+(?:(?:, | and )\d+)*))?\.\*\*")
#: The part of a key that says what is right. Of a typed answer's, it is the first value.
DECISIVE = {"choice": "right", "order": "needs", "goal": "test", "written": "points"}


class Malformed(ValueError):
    """What is wrong with a question, as a clause."""


@dataclass(frozen=True, eq=False)
class Question:
    """``kind`` is one of `KINDS`. The ``prompt`` holds any options or steps."""

    name: str
    title: str
    kind: str
    is_prediction: bool
    prompt: str
    key: Key

    @property
    def called(self) -> str:
        """The title's word before a colon, such as "Goal", which a number will follow."""
        return self.title.partition(": ")[0] if ": " in self.title else "Question"

    @property
    def subject(self) -> str:
        """The rest of the title."""
        return self.title.removeprefix(f"{self.called}: ")

    @property
    def stamp(self) -> str:
        """Changes with the key, and not with the wording or the known mistakes."""
        key = self.key["values"][0] if self.kind == "typed" else self.key[DECISIVE[self.kind]]
        key = re.sub(r"(?m)^#.*", "", key).strip() if self.kind == "goal" else key
        text = json.dumps([self.kind, key]).replace(" ", "")
        return hashlib.sha256(text.encode()).hexdigest()[:8]


def classes(part: Part) -> list[str]:
    """Those that a box is given."""
    return part.options.get("class", "").split()


def is_question(part: Part) -> bool:
    """Whether a part is meant for one, however malformed: it has two of the three signs."""
    given = set(classes(part))
    return sum(["question" in given, bool(given & set(KINDS)), part.label.startswith("q-")]) > 1


def read(box: Part) -> Question:
    """The question in a box, or `Malformed`."""
    kinds = [word for word in classes(box) if word in KINDS]
    if box.name != "admonition" or not box.argument:
        raise Malformed("it must be an {admonition} with a title")
    if len(kinds) != 1 or "question" not in classes(box):
        raise Malformed(f"its :class: must be “question” and one of {', '.join(KINDS)}")
    if not NAME.fullmatch(name := box.options.get("name", "")):
        raise Malformed("it needs a :name: of small letters, digits and hyphens, such as q-box")
    folded = [part for part in myst.parts(box.body) if "dropdown" in classes(part) and part.closed]
    if [part.name for part in folded] != ["admonition"] or box.body[folded[0].end :].strip():
        raise Malformed(
            "it must end with its answer, an {admonition} of :class: dropdown. "
            "Put four backticks around the question, and three around the answer"
        )
    prompt, answer = box.body[: folded[0].start].strip(), folded[0].body.strip()
    if not prompt:
        raise Malformed("it asks nothing")
    kind, key = kinds[0], KINDS[kinds[0]](prompt, answer)
    kind = "choice" if kind == "prediction" else kind
    return Question(name, box.argument, kind, "prediction" in kinds, prompt, key)


def faults(text: str) -> Iterator[str]:
    """What is wrong with the questions in a cell's text."""
    for box in filter(is_question, myst.walk(text)):
        try:
            if box not in myst.parts(text) or text[: box.start].rpartition("\n")[2]:
                raise Malformed("it must not stand inside another box, a list or a quotation")
            read(box)
        except Malformed as fault:
            yield complaint(box.label or box.argument, fault)


def complaint(name: str, fault: object) -> str:
    """A fault as the author is told of it."""
    return f"the question “{name}” is malformed: {fault}"


def unanswered(text: str) -> str:
    """A cell's text, with the answer taken out of each question."""
    return myst.replace(
        text, lambda box: myst.written(box, read(box).prompt) if is_question(box) else None
    )


def _choice(prompt: str, answer: str) -> Key:
    options, replies = _listed(prompt, "options"), myst.last_list(answer)[1]
    if len(replies) != len(options):
        raise Malformed(f"it has {len(options)} options, but its answer explains {len(replies)}")
    form = "**Right.** or **No.**, and say why"
    right = [_begun(VERDICT, reply, form)[1] == "Right" for reply in replies]
    if not any(right):
        raise Malformed("no option is **Right.**")
    return {"right": right}


def _typed(_: str, answer: str) -> Key:
    opening, replies = myst.last_list(answer)
    if replies and replies[-1].startswith(OTHERWISE):
        replies = replies[:-1]
    found = [_begun(VALUE, reply, "`a value`, **Right.** or **No.**, and why") for reply in replies]
    if [value[2] for value in found] != ["Right", *["No"] * (len(found) - 1)]:
        raise Malformed("its answer must list the one **Right.** value, and then any mistakes")
    spans = [part.body for part in myst.parts(opening) if part.inline and part.name == "code"]
    return {"values": [value[1] for value in found], "variables": list(map(_variable, spans))}


def _variable(text: str) -> Key:
    if found := RANGE.fullmatch(text):
        low, name, high = found.groups()
    elif found := COUNT.fullmatch(text):
        name, low, high = found.groups()
    if not found or float(low) >= float(high):
        raise Malformed(f"`{text}` is no range such as `0 < r < 1` or `m = 2, ..., 9`")
    return {"name": name, "low": float(low), "high": float(high), "whole": found.re is COUNT}


def _order(prompt: str, answer: str) -> Key:
    steps = _listed(prompt, "steps")
    form = "**Step 3.**, **Step 1, after 3 and 5.** or **Step 4 is false.**"
    replies = myst.last_list(answer)[1]
    found = [_begun(STEP, reply, form) for reply in replies]
    listed = [int(step[1]) - 1 for step in found]
    if sorted(listed) != list(range(len(steps))):
        raise Malformed(f"its answer must list each of the steps 1 to {len(steps)} once")
    needs: dict[int, list[int] | None] = {}
    for place, step in zip(listed, found, strict=True):
        before = sorted(int(number) - 1 for number in re.findall(r"\d+", step[3] or ""))
        if late := [other for other in before if needs.get(other) is None]:
            raise Malformed(f"step {place + 1} needs {late[0] + 1}, which is no true step above it")
        if step[2] and step.string == step[0]:
            raise Malformed(f"its answer does not say why step {place + 1} is false")
        needs[place] = None if step[2] else before
    if not any(needs.values()):
        raise Malformed("no step comes after another, so there is nothing to order")
    return {"needs": [needs[place] for place in range(len(steps))], "listed": listed}


def _goal(_: str, answer: str) -> Key:
    parts = myst.parts(answer)
    links = [part for part in parts if part.name == "link" and "?figure=" in part.argument]
    tests = [part.body for part in parts if part.is_python]
    if not links or len(tests) != 1:
        raise Malformed("its answer needs a link to settings that reach it, and its test in Python")
    return {"test": tests[0]}


def _written(_: str, answer: str) -> Key:
    if not (points := myst.last_list(answer)[1]):
        raise Malformed("its answer must end with a list of points to mark oneself by")
    return {"points": len(points)}


def _listed(prompt: str, things: str) -> tuple[str, ...]:
    opening, items = myst.last_list(prompt)
    if len(items) < 2 or not re.match(r"1[.)]", prompt.removeprefix(opening).lstrip()):
        raise Malformed(f"just above its answer it needs a list of {things}, numbered from 1")
    return items


def _begun(pattern: re.Pattern[str], item: str, form: str) -> re.Match[str]:
    if not (found := pattern.match(item)):
        raise Malformed(f"“{item[:30]}” in its answer must begin with {form}")
    return found


KINDS: dict[str, Callable[[str, str], Key]] = {
    "choice": _choice,
    "prediction": _choice,
    "typed": _typed,
    "order": _order,
    "goal": _goal,
    "written": _written,
}
