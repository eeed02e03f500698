"""What a screen reader would say unasked: a record of each change to a live region."""

RECORD = """(() => {
    const REGION = "[aria-live], [role=status], [role=alert], [role=log], output";
    window.heard = [];
    function isHeard(region) {
        const modal = document.activeElement?.closest("dialog:modal") ??
            [...document.querySelectorAll("dialog:modal")].pop();
        const isShown = region.checkVisibility({visibilityProperty: true});
        return region.ariaLive !== "off" && isShown && (!modal || modal.contains(region));
    }
    new MutationObserver((records) => {
        if (document.readyState === "loading") return;
        const added = records.flatMap((r) => (r.type === "childList" ? [...r.addedNodes] : []));
        const changed = records.flatMap((r) => (r.type === "characterData" ? r.target : []));
        const said = new Map();
        for (const node of [...added, ...changed]) {
            // An alert speaks as it arrives. Any other region must have been there before.
            const alert = node.matches?.("[role=alert]") && node;
            const region = alert || node.parentElement?.closest(REGION);
            if (!region || !isHeard(region)) continue;
            if (!alert && added.some((other) => other.contains(region))) continue;
            const whole = region.matches("[role=status], [role=alert], output") ? region : node;
            said.set(whole, whole.textContent.trim());
        }
        heard.push(...[...said.values()].filter(Boolean));
    }).observe(document, {subtree: true, childList: true, characterData: true});
})()"""
#: Milliseconds: longer than the page waits before it speaks.
SILENCE = 900


def listen(page):
    """Record from the next load of a page on."""
    page.add_init_script(RECORD)


def heard(page, awaited=""):
    """All that has been said since the last call, once ``awaited`` is among it and no more comes.

    A line that ends in "…" only says that Python is slow, which depends on the machine. It is
    left out, unless it is the one awaited.
    """
    if awaited:
        page.wait_for_function("(words) => heard.some((line) => line.includes(words))", arg=awaited)
    page.evaluate("(pause) => new Promise((done) => setTimeout(done, pause))", SILENCE)
    lines = page.evaluate("heard.splice(0)")
    return [line for line in lines if not line.endswith("…") or (awaited and awaited in line)]
