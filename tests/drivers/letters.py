"""The letters of a figure's picture, as the screen has them."""

LEAST = 11  #: In pixels, after any scaling.
FAULTS = """(figure, least) => {
    const faults = [], placed = [];
    const walker = document.createTreeWalker(figure.querySelector(".live-picture"), 4);
    for (let node; (node = walker.nextNode()); ) {
        const element = node.parentElement, text = node.data.trim(), range = new Range();
        range.selectNode(node);
        if (!text || element.closest("style") || !range.getClientRects().length) continue;
        const {a, b} = element.getScreenCTM?.() ?? {a: 1, b: 0};
        const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
        if (size < least) faults.push(`${text}: ${size.toFixed(1)} px`);
        // A nested <svg> clips to its plotting area.
        const area = element.closest(".live-marks")?.closest(".live-stage").firstChild;
        const room = (area ?? figure).getBoundingClientRect();
        for (const box of range.getClientRects()) {
            // The box of a line is taller than its letters.
            const [across, up] = Math.abs(b) > Math.abs(a) ? [0.2, 0.02] : [0.02, 0.2];
            const [dx, dy] = [across * Math.min(box.width, 2 * size), up * box.height];
            const [left, right] = [box.left + dx, box.right - dx];
            const [top, bottom] = [box.top + dy, box.bottom - dy];
            if (left < room.left || right > room.right || top < room.top || bottom > room.bottom)
                faults.push(`${text}: cut off`);
            for (const o of placed)
                if (left < o.right && o.left < right && top < o.bottom && o.top < bottom)
                    faults.push(`${text}: on ${o.text}`);
            placed.push({text, left, right, top, bottom});
        }
    }
    return faults;
}"""


def illegible(element):
    """A line for each text that is too small, is cut off, or lies on another."""
    return element.evaluate(FAULTS, LEAST)
