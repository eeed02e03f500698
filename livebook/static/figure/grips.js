// The rings on draggable points overlap in a crowd, so a press goes to the nearest of them.

import * as d3 from "d3-array";
import { followPresses } from "./touch.js";

/**
 * @typedef {object} Gestures
 * @property {(event: PointerEvent) => void} press
 * @property {() => void} undo  put the point back where it was pressed
 * @property {(event: PointerEvent) => void} drag
 * @property {() => void} doubleClick
 */

/** @type {WeakMap<Element, Gestures>} */
const gestures = new WeakMap();

/**
 * @param {HTMLElement} grip
 * @param {Gestures} own  what it does when it is the nearest
 */
export function listen(grip, own) {
  gestures.set(grip, own);
  followPresses(grip, (down) => hold(nearest(grip, down), down), true);
  grip.addEventListener("mousedown", (event) => {
    event.preventDefault(); // or the ring on top would take the focus
    nearest(grip, event).focus({ preventScroll: true });
  });
  grip.addEventListener("pointermove", (event) => {
    if (grip.classList.contains("live-held")) return own.drag(event);
    document.querySelector(".live-nearest")?.classList.remove("live-nearest");
    nearest(grip, event).classList.add("live-nearest");
  });
  grip.addEventListener("dblclick", (event) => gestures.get(nearest(grip, event))?.doubleClick());
}

/**
 * @param {HTMLElement} grip
 * @param {PointerEvent} down
 * @returns {import("./touch.js").Hold}
 */
function hold(grip, down) {
  return {
    take() {
      grip.focus({ preventScroll: true });
      grip.setPointerCapture(down.pointerId);
      grip.classList.add("live-held");
      gestures.get(grip)?.press(down);
    },
    undo: () => gestures.get(grip)?.undo(),
    end: () => grip.classList.remove("live-held"),
  };
}

/**
 * Of all the grips on one panel, whichever set they belong to.
 * @param {HTMLElement} grip
 * @param {MouseEvent} event
 * @returns {HTMLElement}
 */
function nearest(grip, { clientX, clientY }) {
  const all = grip.closest(".live-stage")?.querySelectorAll("button") ?? [];
  // A tie goes to the one that was pressed.
  return d3.least([grip, ...all], (other) => {
    const { x, y, width, height } = other.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  });
}
