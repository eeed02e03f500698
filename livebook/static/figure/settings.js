// The figures' settings go into the browser's history, so that Back finds them as they were left.

/** Safari limits how often a page may write there, so a drag is written once it pauses. */
const PAUSE = 300;

/**
 * @param {import("./figure.js").FigureView[]} figures
 * @param {boolean} returning  whether the reader has come by Back or Forward
 */
export function keepSettings(figures, returning) {
  /** @type {Set<import("./figure.js").FigureView>} */
  const moved = new Set();
  let timer = 0;
  function write() {
    clearTimeout(timer);
    const state = { ...history.state, figures: [...moved].map((figure) => figure.query) };
    if (String(state.figures) !== String(history.state?.figures ?? ""))
      history.replaceState(state, "");
  }
  for (const figure of figures) {
    figure.element.addEventListener("live-settings", () => {
      moved.add(figure);
      clearTimeout(timer);
      timer = setTimeout(write, PAUSE);
    });
  }
  for (const query of (returning && history.state?.figures) || [])
    figures.some((figure) => figure.follow(query));
  write();
  // A link may be followed within the pause, and an anchor begins a new entry.
  for (const type of ["click", "hashchange", "pagehide"]) addEventListener(type, write, true);
}
