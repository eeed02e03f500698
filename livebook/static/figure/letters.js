// Letters keep their size however small their panel is, so there they must make way for each other.

import { clamp } from "./numbers.js";

/** The height of a line of letters, in pixels, and how far up or down a text may go. */
const LINE = 11;
const SHIFTS = [0, -3, 3, -6, 6, -9, 9, -12, 12];
/** More texts than this cannot be set apart, and trying would slow a drag. */
const MOST = 200;

/**
 * Bring each text wholly inside the plotting area, and off those before it.
 * @param {SVGElement} marks
 * @param {{left: number, top: number, inner: number, tall: number}} area
 */
export function setApart(marks, { left, top, inner, tall }) {
  const texts = [...marks.querySelectorAll("text")];
  if (texts.length > MOST) return;
  /** @type {{x: number, y: number, width: number}[]} */
  const placed = [];
  // All are measured before any moves, which costs one layout.
  for (const [text, box] of texts.map((one) => /** @type {const} */ ([one, one.getBBox()]))) {
    const [u, v, { width }] = [Number(text.getAttribute("x")), Number(text.getAttribute("y")), box];
    if (!width || u < left || u > left + inner || v < top || v > top + tall) continue;
    const x = clamp(box.x, left, Math.max(left + inner - width, left));
    const heights = SHIFTS.map((by) => clamp(v + by, top + LINE / 2, top + tall - LINE / 2));
    const free = (/** @type {number} */ y) =>
      placed.every((o) => x >= o.x + o.width || o.x >= x + width || Math.abs(y - o.y) >= LINE);
    const y = heights.find(free) ?? heights[0];
    placed.push({ x, y, width });
    text.setAttribute("x", String(u + x - box.x));
    text.setAttribute("y", String(y));
  }
}
