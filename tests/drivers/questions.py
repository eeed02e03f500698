"""Writing a question as an author does, and answering one as a reader does."""

from playwright.sync_api import expect

from tests.drivers.reader import press

OPTIONS = "Which?\n\n1. One.\n2. Two."
REPLIES = "1. **No.** Secret one.\n2. **Right.** Secret two."


def written(kind="choice", prompt=OPTIONS, answer=REPLIES, name="q-one", title="Question: One"):
    """The text of a cell."""
    folded = f"````{{admonition}} Answer\n:class: dropdown\n{answer}\n````"
    options = f":class: question {kind}\n:name: {name}"
    return f"`````{{admonition}} {title}\n{options}\n{prompt}\n\n{folded}\n`````"


def tick(question, *numbers):
    """Click options or steps, by the numbers that they show."""
    for number in numbers:
        question.locator(f"label:has([value='{number - 1}'])").click()


def choose(question, *numbers, button="Check"):
    tick(question, *numbers)
    press(question, button)


def type_in(question, text):
    question.get_by_role("textbox").click()
    question.page.keyboard.press("ControlOrMeta+a")
    question.page.keyboard.type(text)


def answer(question, text):
    type_in(question, text)
    press(question, "Check")


def says(question, state, words=""):
    expect(question.get_by_role("status")).to_contain_text(words)
    expect(question).to_have_attribute("data-state", state)
