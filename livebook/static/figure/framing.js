// Where Tab leaves the window. A browser shows only the focused control, perhaps under a sticky
// part; a reader needs the picture and the read-out that it changes too.

import { part } from "../page/dom.js";

/** Whether the focus is moving by Tab. A click must not move the page under the pointer. */
let tabbing = false;
addEventListener(
  "keydown",
  ({ key }) => {
    tabbing = key === "Tab";
    setTimeout(() => (tabbing = false));
  },
  true,
);

/** @param {Element} figure */
export function frameFocus(figure) {
  figure.addEventListener("focusin", () => {
    const target = document.activeElement; // `focusFirst` may have moved it on
    if (!tabbing || !(target instanceof HTMLElement)) return;
    if (target.closest(".live-body, .live-footer"))
      show(part(figure, ".live-body"), 0, cover(figure, target, ".question-note"));
    if (target.closest(".live-picture")) show(part(figure, ".live-picture"), 0, 0);
    uncover(figure, target);
  });
  figure.addEventListener("keyup", (event) => {
    const ring = event.target instanceof HTMLElement && event.target.matches(".live-grip");
    if (ring && event instanceof KeyboardEvent && event.key.startsWith("Arrow"))
      uncover(figure, /** @type {HTMLElement} */ (event.target));
  });
}

/**
 * Tab has come to a figure before its points were drawn, and so may have passed them.
 * @param {Element} figure
 * @param {FocusEvent} event
 */
export function focusFirst(figure, { relatedTarget }) {
  const from = relatedTarget instanceof Node ? figure.compareDocumentPosition(relatedTarget) : 0;
  const first = figure.querySelector(".live-body :is(input, select, button)");
  if (tabbing && from & Node.DOCUMENT_POSITION_PRECEDING && first instanceof HTMLElement)
    first.focus({ preventScroll: true });
}

/** @type {(figure: Element, target: HTMLElement) => void} */
function uncover(figure, target) {
  const note = cover(figure, target, ".question-note");
  if (!target.closest(".live-picture")) return show(target, 0, note);
  const result = cover(figure, target, ".live-result");
  show(target, cover(figure, target, ".live-controls"), Math.max(note, result));
}

/**
 * The height of a part of a figure, if it sticks to an edge of the window and may cover `target`.
 * @type {(figure: Element, target: Element, selector: string) => number}
 */
function cover(figure, target, selector) {
  const other = figure.querySelector(selector);
  const sticks = other && !other.contains(target) && getComputedStyle(other).position === "sticky";
  return sticks ? other.getBoundingClientRect().height : 0;
}

/**
 * Scroll no further than it takes to show an element, with these pixels free above and below.
 * @type {(element: HTMLElement, above: number, below: number) => void}
 */
function show(element, above, below) {
  element.style.scrollMarginBlock = `${above}px ${below}px`;
  element.scrollIntoView({ block: "nearest", behavior: "instant" });
  element.style.scrollMarginBlock = "";
}
