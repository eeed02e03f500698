// A finger that lands on a slider or a ring may only be scrolling past it.

/** A finger takes hold by going this many pixels sideways, or by resting this many milliseconds. */
const [SIDEWAYS, RESTING] = [8, 350];
/** The page is still gliding if it scrolled no more than this many milliseconds ago. */
const GLIDING = 60;

let scrolled = -Infinity;
addEventListener("scroll", ({ timeStamp }) => (scrolled = timeStamp), { passive: true });

/**
 * @typedef {object} Hold  what to do as one press turns out
 * @property {() => void} take  it is meant for the element, as a mouse's always is
 * @property {(event: PointerEvent) => void} [drag]  it has moved since it was taken
 * @property {() => void} undo  the browser has taken it away again, to scroll or to zoom
 * @property {() => void} [tap]  it has ended where it began, and was not made to halt a scroll
 * @property {() => void} [end]
 */

/**
 * Follow the presses on an element whose `touch-action` lets the page scroll.
 * @param {HTMLElement} element
 * @param {(down: PointerEvent) => Hold} begin
 * @param {boolean} anyWay  whether a finger that has rested may go up and down without scrolling
 */
export function followPresses(element, begin, anyWay = false) {
  let rested = false;
  /** @param {Event} event */
  const keepStill = (event) => rested && event.cancelable && event.preventDefault();
  // A browser heeds only a listener that was there before the touch began.
  for (const type of anyWay ? ["touchmove", "contextmenu"] : [])
    element.addEventListener(type, keepStill, { passive: false });

  element.addEventListener("pointerdown", (down) => {
    if (down.button) return;
    const [{ take, drag, undo, tap, end }, over] = [begin(down), new AbortController()];
    let [held, timer, still] = [false, 0, down.timeStamp - scrolled > GLIDING];
    function grab() {
      held = true;
      take();
    }
    /** @param {PointerEvent} event */
    function follow(event) {
      const { type, pointerId, clientX, clientY } = event;
      if (pointerId !== down.pointerId) return;
      const [across, along] = [clientX - down.clientX, clientY - down.clientY].map(Math.abs);
      if (type === "pointermove" && held) return drag?.(event);
      if (type === "pointermove" && Math.max(across, along) < SIDEWAYS) return;
      clearTimeout(timer);
      if (type === "pointermove") {
        still = false;
        if (across <= along) return;
        grab();
        return drag?.(event);
      }
      rested = false;
      over.abort();
      if (held && type === "pointercancel") undo();
      if (!held && still && type === "pointerup") tap?.();
      end?.();
    }
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]))
      addEventListener(type, follow, { capture: true, signal: over.signal });
    if (down.pointerType === "mouse") grab();
    else if (anyWay) timer = setTimeout(() => ((rested = true), grab()), RESTING);
  });
}
