"""What a reader does who has a keyboard and no pointer."""

import json

#: The order is that of reading, except among points, which keep theirs wherever they are moved.
STOP = """(figure) => {
    const [now, last] = [document.activeElement, figure.lastStop];
    figure.lastStop = now;
    if (now === document.body) return {name: "the page", faults: ["has lost the focus"]};
    if (!figure.contains(now)) return null;
    const isRing = (element) => element?.matches(".live-grip");
    function isInSight(element) {
        const {x, width, top, bottom} = element.getBoundingClientRect();
        const holder = isRing(element) ? element.closest(".live-stage") : element;
        const isAt = (y) => holder.contains(document.elementFromPoint(x + width / 2, y));
        return isAt(top + 6) && isAt(bottom - 6);
    }
    const [here, there] = [now, last ?? now].map((element) => element.getBoundingClientRect());
    const isBack = here.bottom <= there.top || (here.top < there.bottom && here.right <= there.x);
    const readout = figure.querySelector("output");
    const faults = {
        "is out of order": isBack && !(isRing(now) && isRing(last)),
        "is out of sight": !isInSight(now),
        "shows no focus": getComputedStyle(now).outlineStyle === "none",
        "leaves the read-out out of sight":
            now.closest(".live-body") && readout.textContent && !isInSight(readout),
    };
    const found = Object.keys(faults).filter((fault) => faults[fault]);
    return {name: now.ariaLabel ?? now.textContent, faults: found};
}"""
STOP_BEFORE = """(figure) => {
    figure.lastStop = null;
    const isBefore = (other) => other.compareDocumentPosition(figure) === 4;
    const isStop = (other) => other.tabIndex >= 0 && !other.disabled && other.checkVisibility();
    const all = document.querySelectorAll("a[href], button, input, summary, [tabindex]");
    [...all].findLast((other) => isBefore(other) && isStop(other)).focus();
}"""


def tab_through(figure):
    """Go by Tab from before a figure to after it. Gives the stops' names, and what was amiss."""
    figure.evaluate(STOP_BEFORE)
    names, faults = [], []
    while True:
        figure.page.keyboard.press("Tab")
        if not (stop := figure.evaluate(STOP)):
            return names, faults
        names.append(stop["name"])
        faults += [f"{stop['name']} {fault}" for fault in stop["faults"]]


def tab_to(element):
    """Press Tab until an element has the focus. It must be no more than 60 stops ahead."""
    handle = element.element_handle()
    for _ in range(60):
        if handle.evaluate("(element) => element === document.activeElement"):
            return
        element.page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {element}")


def set_by_keys(figure, fields):
    """From the top of a figure, give its controls the values that a link has as text."""
    keyboard, places = figure.page.keyboard, []
    for control in json.loads(figure.locator("script").text_content())["controls"]:
        if (text := fields.get(control["name"])) is None:
            continue
        label = control["label"]
        if control["kind"] == "choice":
            tab_to(figure.get_by_role("combobox", name=label, exact=True))
            for key in ["Home", *["ArrowDown"] * control["options"].index(text)]:
                keyboard.press(key)
        elif control["kind"] == "handles":
            points = [pair.split(",") for pair in text.split(";")]
            _make_room(figure, label, len(points) - len(control["default"]))
            places += [(f"{label}, point {n},", point) for n, point in enumerate(points, 1)]
        else:
            name = f"Value of {label}" if control["kind"] == "slider" else label
            tab_to(figure.get_by_role("textbox", name=name, exact=True))
            keyboard.type(f"{text}\n")
    for name, (x, y) in places:
        tab_to(figure.get_by_role("button", name=name))
        keyboard.press("Enter")
        keyboard.type(x)
        keyboard.press("Tab")
        keyboard.type(f"{y}\n")


def _make_room(figure, label, more):
    for _ in range(abs(more)):
        name = f"Add to {label}" if more > 0 else f"Remove from {label}"
        tab_to(figure.get_by_role("button", name=name))
        figure.page.keyboard.press("Enter")
