"""The machine's marks for each script. An empty part gets 0 only if no answer is elsewhere."""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import cache

from tqdm import tqdm

from livebook.question.typed import Parser
from tools.course.key import Entry, Key
from tools.course.program import Program, programs, statements
from tools.course.submission import Cell, Submission
from tools.marking import questions
from tools.marking.grading import Grader
from tools.marking.mark import NOT_ATTEMPTED, TO_BE_READ, Mark, missing
from tools.marking.room import confined
from tools.marking.scripts import Script

#: In a homework's folder: files that each answer finds beside it.
DATA = "data"
MOST_AT_ONCE = 4
NOT_HELD = missing("its statement is not in the file, so look there for an answer")
ELSEWHERE = missing("nothing is in its place, but the student wrote words elsewhere")
Files = tuple[tuple[str, bytes], ...]


def examine(beside: Mapping[Script, Files], key: Key, seconds: int) -> None:
    """Fill in each script's marks. ``beside`` has the student's files that its code may open."""
    data = {path.name: path.read_bytes() for path in key.folder.glob(f"{DATA}/*") if path.is_file()}
    coded = [entry for entry in key.entries if entry.check]
    cells = [statements([cell]) for cell in key.handed]
    handed = [s for cell in cells if all(s.node for s in cell) for s in cell]  # not the prose
    given, answers = {s.text for s in handed}, {entry.function for entry in coded}
    with ExitStack() as stack:
        room = stack.enter_context(confined(key.path, seconds)) if coded else None
        graders = {entry.label: Grader(entry, room) for entry in coded if room}
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_AT_ONCE))
        stack.callback(pool.shutdown, cancel_futures=True)
        parser = cache(lambda: stack.enter_context(closing(Parser())))

        @cache  # students often write the same lines
        def begin(label: str, ways: tuple[Program, ...], files: Files) -> Future[Mark]:
            return pool.submit(graders[label].best, ways, dict(files) | data)

        readable = [(script, script.submission) for script in beside if script.submission]
        ways = {
            (script, entry.label): tuple(programs(entry.function, found.code, handed, answers))
            for script, found in readable
            for entry in coded
        }
        runs = {
            (script, label): begin(label, some, beside[script])
            for (script, label), some in ways.items()
            if set().union(*some) - given
        }
        for script, found in tqdm(readable, f"Marking {key.name}", unit="file", ncols=80):
            for entry in key.entries:
                if "code" in entry.parts:
                    others = (ways[script, other.label] for other in coded if other is not entry)
                    used = given.union(*(way for some in others for way in some))
                    run = runs.get((script, entry.label))
                    mark = run.result() if run else NOT_ATTEMPTED
                    mark = mark if mark.is_answered else _no_code(script, found, entry, used)
                    script.marks[entry.label, "code"] = mark
                if "answer" in entry.parts:
                    script.marks[entry.label, "answer"] = _answer(script, found, entry, key, parser)
                if "words" in entry.parts:
                    script.marks[entry.label, "words"] = _words(script, found, entry, key)


def loose_words(script: Script, key: Key) -> list[Cell]:
    """Those that could answer any exercise: all but the bare answer to a question."""
    bare = [
        cells[0]
        for entry in key.entries
        if entry.question and (cells := script.under(entry))
        if questions.is_bare([cells[0].text])
    ]
    return [cell for cell in script.own if cell.has_words and cell not in bare]


def _no_code(script: Script, found: Submission, entry: Entry, used: set[str]) -> Mark:
    """``used`` has the statements that were handed out, or that serve another exercise."""
    if not any(entry.function in statement.names.defined for statement in found.code):
        return missing(f"no cell defines {entry.function}")
    here = statements(cell.text for cell in script.under(entry) if cell.is_code)
    anywhere = statements(cell.text for cell in script.own if cell.is_code)
    spare = [s for s in here if s.names.defined] + [s for s in anywhere if s.node and s.is_function]
    is_in_words = any(f"def {entry.function}" in c.text for c in script.own if c.has_words)
    if is_in_words or any(statement.text not in used for statement in spare):
        return missing(f"{entry.function} returns nothing, but the student wrote other code")
    return NOT_ATTEMPTED


def _answer(
    script: Script, found: Submission, entry: Entry, key: Key, parser: Callable[[], Parser]
) -> Mark:
    cells = script.under(entry)
    if texts := [cell.text for cell in cells if not cell.is_code] or [c.text for c in cells]:
        return questions.mark_answer(entry, texts, lambda *asked: parser().judge(*asked))
    if not found.stamps and found.holds(entry):
        return missing("the chapter holds no answer, though the student's browser may")
    return _nothing(script, found, entry, key)


def _words(script: Script, found: Submission, entry: Entry, key: Key) -> Mark:
    return TO_BE_READ if script.words_under(entry) else _nothing(script, found, entry, key)


def _nothing(script: Script, found: Submission, entry: Entry, key: Key) -> Mark:
    if not found.holds(entry):
        return NOT_HELD
    return ELSEWHERE if loose_words(script, key) else NOT_ATTEMPTED
