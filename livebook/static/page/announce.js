// All that a screen reader is told goes through one live region, once the reader's hand is at rest.

import { html } from "./dom.js";

/** Milliseconds of rest. Keys that are tapped faster than this are one move. */
const REST = 400;
/** A screen reader takes no news from a region that it has not had this long to find. */
const NOTICING = 150;
/** Old news would be found again by a reader who goes through the page. */
const LIFE = 10_000;

const region = html("div", { class: "live-announcer", "aria-live": "polite" });
/** @type {Set<string | (() => string)>} */
const waiting = new Set();
const held = { key: false, pointer: false };
let timer = 0;

/**
 * Have something said. The same news, given again before it is said, is said once.
 * @param {string | (() => string)} news  a function gives the words that hold by then, or none
 */
export function announce(news) {
  waiting.add(news);
  if (!timer) wait(REST);
}

/**
 * The start of a text that may be too long to listen to.
 * @param {string} text
 * @param {number} letters
 */
export function opening(text, letters) {
  if (text.length <= letters) return text;
  return `${text.slice(0, letters).replace(/\s+\S*$/, "")} … There is more on the page.`;
}

/** @param {number} milliseconds */
function wait(milliseconds) {
  clearTimeout(timer);
  timer = waiting.size && !held.key && !held.pointer ? setTimeout(speak, milliseconds) : 0;
}

function speak() {
  // All that is outside the topmost modal dialog is inert, and so is never heard.
  const holder =
    document.activeElement?.closest("dialog:modal") ??
    [...document.querySelectorAll("dialog:modal")].pop() ??
    document.body;
  if (region.parentNode !== holder) {
    region.replaceChildren();
    holder.append(region);
    return wait(NOTICING);
  }
  const all = [...waiting];
  waiting.clear();
  timer = 0;
  for (const news of all) {
    const words = typeof news === "string" ? news : news();
    if (!words) continue;
    const line = region.appendChild(html("div", {}, words));
    setTimeout(() => line.remove(), LIFE);
  }
}

/** @type {(types: string[], change: (event: Event) => Partial<typeof held> | false) => void} */
function follow(types, change) {
  /** @param {Event} event */
  function listener(event) {
    const now = change(event);
    if (!now) return;
    Object.assign(held, now);
    wait(REST);
  }
  for (const type of types) addEventListener(type, listener, { capture: true, passive: true });
}

follow(["keydown"], () => ({ key: true, pointer: false }));
follow(["keyup"], () => ({ key: false }));
follow(["pointerdown"], () => ({ key: false, pointer: true }));
// Not "pointercancel": a finger can go on dragging a slider after that.
follow(["pointerup", "touchend", "touchcancel"], () => ({ pointer: false }));
// A screen reader can move a slider with neither.
follow(["input"], () => ({}));
// A menu, a list of options or another window takes the end of a press for itself.
follow(["blur", "change"], ({ type, target }) => {
  const isOver = type === "blur" ? target === window : target instanceof HTMLSelectElement;
  return isOver && { key: false, pointer: false };
});
follow(["pointermove"], (event) => {
  const isUp = event instanceof PointerEvent && !event.buttons;
  return held.pointer && isUp && { pointer: false };
});
