"""The mark for the answer to a question. It is 0 only if the whole answer was understood."""

import ast
import re
from collections.abc import Callable
from typing import Any

from livebook.worker import goals
from tools.course import inert
from tools.course.key import Entry
from tools.marking.mark import Mark

#: ``Parser.judge`` of livebook.question.typed.
Judge = Callable[[str, dict[str, Any]], dict[str, Any]]
DRESSING = re.compile(r"^ *(?:```|~~~).*|[`$]", re.M)
FILLER = re.compile(r"\b(?:options?|steps?|answers?|and|then)\b|->|- |[\s,;:.()\[\]*&→]", re.I)
REASON = re.compile(r",? (?:because|since)\b.*", re.I | re.S)
#: A line of the statement, which a student may copy as the answer.
OPTION = re.compile(r"^\d+\. .+", re.M)
UNREAD = Mark(None, "the answer is not in the form that was asked for")


def paragraphs(texts: list[str]) -> list[str]:
    """Those of an answer, less its fences and dollars. The first is the answer itself."""
    bare = DRESSING.sub("", "\n\n".join(texts))
    return [part.strip() for part in re.split(r"\n\s*\n", bare) if part.strip()]


def is_bare(texts: list[str]) -> bool:
    """Whether it is one clause on one line, and so cannot hold a second answer or a remark."""
    return not re.search(r"[\n;]", "\n".join(paragraphs(texts)))


def mark_answer(entry: Entry, texts: list[str], judge: Judge) -> Mark:
    """For a student who wrote ``texts`` under the question."""
    answer, *_ = paragraphs(texts) or [""]
    for option in set(OPTION.findall(DRESSING.sub("", entry.handed[0]))) & set(answer.split("\n")):
        answer = answer.replace(option, option.partition(".")[0])
    kind, key, replies = (entry.question[name] for name in ("kind", "key", "replies"))
    try:
        if kind == "typed":
            faults = _typed(judge(answer.removesuffix(".").strip("*"), key), key, replies)
        elif kind == "goal":
            faults = _goal(answer, key["test"])
        elif kind == "choice":
            faults = _choice(_places(answer, len(replies)), key["right"], replies)
        else:
            faults = _order(_places(answer, len(replies)), key, replies)
    except ValueError:
        return UNREAD
    if not faults:
        return Mark(entry.points)
    if not is_bare(texts):
        return Mark(None, "it is not right as a whole, but it has parts that may be")
    return Mark(0, "the answer is wrong", "\n\n".join(filter(None, faults)))


def _places(answer: str, count: int) -> list[int]:
    """Numbers from 1 to ``count``, and nothing else, as places from 0."""
    places = [int(word) - 1 for word in FILLER.sub(" ", REASON.sub("", answer)).split()]
    if not places or len(set(places)) < len(places) or not set(places) <= set(range(count)):
        raise ValueError
    return places


def _choice(chosen: list[int], right: list[bool], replies: list[str]) -> list[str]:
    faults = [
        f"**Option {place + 1}: no.** {replies[place]}" for place in chosen if not right[place]
    ]
    return faults or ["What you chose holds, but so does another."] * (len(chosen) < sum(right))


def _order(steps: list[int], key: dict[str, Any], replies: list[str]) -> list[str]:
    needs, why = key["needs"], dict(zip(key["listed"], replies, strict=True))
    for place, step in enumerate(steps):
        if needs[step] is None:
            return [f"**Step {step + 1} is false.** {why[step]}"]
        if not set(needs[step]) <= set(steps[:place]):
            return [f"**Step {step + 1} does not follow** from those before it. {why[step]}"]
    is_short = len(steps) < sum(need is not None for need in needs)
    return ["Each step follows, but the proof needs more of them."] * is_short


def _typed(verdict: dict[str, Any], key: dict[str, Any], replies: list[str]) -> list[str]:
    if "unmarked" in verdict:
        raise ValueError
    if verdict["found"] < 0:
        return replies[len(key["values"]) :] or [""]
    return [replies[verdict["found"]]] if verdict["found"] else []


def _goal(answer: str, test: str) -> list[str]:
    try:
        call = ast.parse(f"f({answer.rpartition('Settings:')[2][:5000]})", mode="eval").body
        if not isinstance(call, ast.Call) or call.args or not call.keywords:
            raise ValueError
        settings = {str(word.arg): ast.literal_eval(word.value) for word in call.keywords}
        verdict = goals.find(test)[1].check(**settings)
    except (SyntaxError, TypeError, ArithmeticError, RecursionError, MemoryError):
        raise ValueError from None
    return [] if verdict else [inert.plain(verdict.message)]
