"""How soon a question answers a reader who comes over the slow link with an empty cache."""

from playwright.sync_api import Page

#: Answers a choice as soon as it can, and notes when the verdict has been painted.
CHOOSER = """
(function look() {
    const choice = document.querySelector("book-question[data-kind=choice]:not([data-prediction])");
    const check = choice?.querySelector("button:enabled");
    if (!check) return requestAnimationFrame(look);
    choice.querySelector("input").click();
    check.click();
    (function wait() {
        if (choice.dataset.state === "open") return requestAnimationFrame(wait);
        setTimeout(() => (seen.chosen = performance.now() / 1000));
    })();
})();
"""
#: Seconds from the focus to the verdict, for one who takes no time to type.
TYPIST = """(question) => new Promise((done) => {
    const [box, start] = [question.querySelector("input"), performance.now()];
    box.focus();
    box.value = "sqrt2/7";
    box.dispatchEvent(new Event("input"));
    question.querySelector("button").click();
    (function wait() {
        if (question.dataset.state === "open") return requestAnimationFrame(wait);
        setTimeout(() => done((performance.now() - start) / 1000));
    })();
})"""


def chosen(page: Page, address: str) -> tuple[float, float]:
    """Seconds until a choice has its verdict, and until the first slider has answered."""
    page.add_init_script(CHOOSER)
    page.goto(address, wait_until="commit")
    page.wait_for_function("seen.answered && seen.chosen", polling=200)
    return page.evaluate("seen.chosen"), page.evaluate("seen.answered")


def typed(page: Page, address: str) -> float:
    """The worst moment: a second after the first slider, when Python's download fills the link."""
    page.goto(address, wait_until="commit")
    page.wait_for_function("seen.answered && performance.now() / 1000 > seen.answered + 1")
    return float(page.locator("book-question[data-kind=typed]").first.evaluate(TYPIST))
