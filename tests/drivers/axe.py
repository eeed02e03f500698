"""axe-core, which finds the breaches of WCAG 2.1 A and AA that a program can find."""

from livebook.paths import ROOT

SCRIPT = ROOT / "node_modules/axe-core/axe.min.js"
TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]
RUN = """async ([within, values]) => {
    // A colour that is still changing would be measured on its way.
    const timed = document.getAnimations().filter((a) => a.timeline === document.timeline);
    const ending = timed.filter((a) => a.effect.getComputedTiming().endTime < Infinity);
    await Promise.allSettled(ending.map((a) => a.finished));
    const options = {runOnly: {type: "tag", values}, resultTypes: ["violations"], preload: false};
    const {violations} = await axe.run(within ?? document, options);
    return violations.flatMap(({id, nodes}) =>
        nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`.replace(/\\s+/g, " ")));
}"""


def violations(page, within=None):
    """A line for each element and each rule that it breaks. ``within`` is a CSS selector.

    Only what is on show is judged, so open dialogs and folded boxes first. For the dark theme,
    visit with ``color_scheme="dark"``, or call ``page.emulate_media``.
    """
    if not page.evaluate("'axe' in window"):
        page.evaluate(SCRIPT.read_text("utf-8") + ";0")
    return page.evaluate(RUN, [within, TAGS])
