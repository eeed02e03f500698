"""A question in a homework: its prompt is the statement, and its answer stays behind."""

from dataclasses import replace

from livebook.model import Asked, Exercise, Piece, Refusal
from livebook.worker import goals

SETTINGS = "Move the figure until it says “Reached”, and give your settings as the answer."


def as_exercise(asked: Asked) -> Exercise:
    """To be answered in words, like an exercise without code."""
    question = asked.question
    text = f"{question.prompt}\n\n{SETTINGS}" if question.kind == "goal" else question.prompt
    about = replace(asked.piece, role="statement", exercise=asked.label, title=question.subject)
    return Exercise(replace(about, text=text), asked.notebook)


def handed(asked: Asked) -> list[Piece]:
    """What students get. A goal brings its figure, which says whether it is reached."""
    question, statement = asked.question, as_exercise(asked).statement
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
