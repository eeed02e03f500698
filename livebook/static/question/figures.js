// Between a question and a figure: links that set it, news of its moves, and a note inside it.

import { button, html } from "../page/dom.js";

/**
 * The figure that is at an anchor now. Running its cell puts another there.
 * @param {string} anchor
 * @returns {import("../figure/figure.js").FigureView | undefined}
 */
export const figureAt = (anchor) =>
  /** @type {any} */ (document.getElementById(anchor)?.closest("live-figure"))?.view;

/**
 * Also if the address has this anchor already, when to set `location.hash` would do nothing.
 * @param {string} anchor
 */
export const goTo = (anchor) => location.assign(`#${anchor}`);

/**
 * @param {string} anchor
 * @param {(byHand: boolean) => void} listener  told of each change of the figure's settings
 */
export function onMove(anchor, listener) {
  addEventListener("live-settings", (event) => {
    if (event.target === figureAt(anchor)?.element)
      listener(/** @type {CustomEvent} */ (event).detail.byHand);
  });
}

/**
 * Show a line at the foot of a figure, in place of any other, with a way back to the question.
 * @param {string} anchor
 * @param {{name: string, called: string}} question
 * @param {Words} words
 */
export function note(anchor, { name, called }, words) {
  const figure = figureAt(anchor)?.element;
  let line = figure?.querySelector(".question-note");
  if (!line || !isNoted(anchor, name)) {
    line?.remove();
    const made = html("div", { class: "question-note", "data-for": name }, html("div"));
    const close = button("×", () => made.remove(), { "aria-label": "Close this note" });
    made.append(html("a", { href: `#${name}` }, `Back to ${called}`), close);
    figure?.append((line = made));
  }
  line?.firstElementChild?.replaceChildren(...words);
}

/** @type {(anchor: string, name: string) => boolean} */
export const isNoted = (anchor, name) =>
  Boolean(figureAt(anchor)?.element.querySelector(`.question-note[data-for="${name}"]`));

/** An explanation's link to a figure on this page sets that figure, and does not load the page. */
export function followFigureLinks() {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const question = link?.closest(".question, .slide-box");
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey);
    if (!link || !question || !isPlain || link.pathname !== location.pathname) return;
    const anchor = decodeURIComponent(link.hash.slice(1));
    if (!figureAt(anchor)?.isBooks || !figureAt(anchor)?.follow(link.search)) return;
    event.preventDefault();
    const about = question.querySelector("script")?.textContent;
    if (about) note(anchor, JSON.parse(about), []);
    goTo(anchor);
  });
}
