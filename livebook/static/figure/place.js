// Typing a point's place. The arrow keys move it by pixels, which is neither exact nor of much use
// to a reader who cannot see it.

import { html } from "../page/dom.js";
import { complain, textField } from "./controls.js";
import { format, parse } from "./numbers.js";

/**
 * Offer a field for each coordinate that can change. Enter takes them, and Escape gives up.
 * @param {HTMLElement} row  of the points' control
 * @param {HTMLElement} ring  it gets the focus back
 * @param {{name: string, point: Pair, ranges: Pair[], axes: string[]}} about
 * @param {(point: Pair) => void} put
 */
export function typePlace(row, ring, { name, point, ranges, axes }, put) {
  const fields = point.map((value) => textField({ value: String(value) }));
  const free = fields.filter((_, side) => ranges[side][0] < ranges[side][1]);
  const labels = free.map((field) => html("label", {}, axes[fields.indexOf(field)], field));
  const box = html(
    "div",
    { class: "live-place", role: "group", "aria-label": `Place of ${name}` },
    ...labels,
    html("span", {}, "Enter moves it there."),
  );

  function take() {
    const typed = fields.map((field) => parse(field.value));
    const side = ranges.findIndex(([low, high], i) => !(low <= typed[i] && typed[i] <= high));
    if (side < 0) {
      put([typed[0], typed[1]]);
      return ring.focus();
    }
    const [low, high] = ranges[side].map(format);
    fields[side].focus();
    fields[side].select();
    complain(box, `For ${axes[side]}, type a number from ${low} to ${high}.`);
  }

  box.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault(); // or the same Enter would press the ring again
    if (event.key === "Enter") take();
    else ring.focus();
  });
  box.addEventListener("focusout", ({ relatedTarget }) => {
    // Not at once: a browser may still be moving the focus from here.
    if (!(relatedTarget instanceof Node && box.contains(relatedTarget)))
      queueMicrotask(() => box.remove());
  });
  row.append(box);
  free[0]?.focus();
  free[0]?.select();
}
