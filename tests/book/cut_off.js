// The text and the controls that are partly hidden, with no way to scroll to the rest.
() => {
  const styles = new Map();
  const style = (e) => styles.get(e) ?? styles.set(e, getComputedStyle(e)).get(e);
  const SIDES = { overflowX: ["left", "right"], overflowY: ["top", "bottom"] };
  const NO_TEXT = ".katex *, svg *, select *, .live-announcer *, .visually-hidden, .skip-link *";

  function isCut(element, box, overflow) {
    const [start, end] = SIDES[overflow];
    for (let holder = element; holder !== document.body; holder = holder.parentElement) {
      const { [overflow]: kind, contain, overflowClipMargin } = style(holder);
      if (kind === "auto" || kind === "scroll") return false;
      if (kind === "visible" && contain !== "paint") continue;
      const room = holder.getBoundingClientRect();
      const slack = 3 + (parseFloat(overflowClipMargin) || 0);
      if (box[start] < room[start] - slack || box[end] > room[end] + slack) return true;
    }
    return overflow === "overflowX" && (box.left < -1 || box.right > innerWidth + 1);
  }

  const within = document.querySelector("dialog:modal") ?? document.querySelector(".bd-container");
  return [...within.querySelectorAll(`:not(${NO_TEXT})`)].flatMap((element) => {
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return [];
    const boxes = element.matches("button, input, select, textarea, span.math")
      ? [element.getBoundingClientRect()]
      : [...element.childNodes].flatMap((node) => {
          if (!(node instanceof Text && node.data.trim())) return [];
          const range = new Range();
          range.selectNode(node);
          return range.getBoundingClientRect();
        });
    const cut = boxes.some((box) => Object.keys(SIDES).some((way) => isCut(element, box, way)));
    const words = (element.ariaLabel ?? element.textContent).trim().slice(0, 40);
    return cut ? `${element.localName}.${element.className}: ${words}` : [];
  });
};
