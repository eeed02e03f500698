// Marks as SVG elements and colour fields as canvases: the twin of kernellab/live/paint.py.

import { html, svg } from "../page/dom.js";
import { unpack } from "./numbers.js";

const DASHES = { solid: "none", dashed: "6 4", dotted: "2 3" };
/** Pixels of bare paper on each side of a line, symbol or letter that lies on a tint. */
const HALO = 1;
const PAPER = "var(--live-paper)";
/** Outlines from the centre, for a symbol that reaches r each way. */
const SYMBOLS = {
  circle: (/** @type {number} */ r) =>
    `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0z`,
  triangle: (/** @type {number} */ r) => `m0,${-r}l${r},${2 * r}h${-2 * r}z`,
  square: (/** @type {number} */ r) => `m${-r},${-r}h${2 * r}v${2 * r}h${-2 * r}z`,
  cross: (/** @type {number} */ r) => {
    const steps = [1, -1, 1, 1, -1, 1, 1, 1, -1, 1, -1, -1, -1, 1, -1, -1, 1, -1, -1, -1, 1, -1];
    return `m0,${-r / 2}l${steps.map((step) => (step * r) / 2).join(" ")}z`;
  },
};

/**
 * A panel's marks but its fields, from the bottom up. No colour stands out from every tint, so lines
 * and symbols clear the paper around them. Their halos go down together, and so hide only the tint.
 * @param {Panel["marks"]} marks
 * @param {Scales} scales
 */
export function drawMarks(marks, scales) {
  /** @type {SVGElement[]} */
  const drawn = [];
  /** Where the next halo goes, once there is a tint. */
  let place = marks.some(({ kind }) => kind === "field") ? 0 : -1;
  for (const mark of marks) {
    if (mark.kind === "field") continue;
    const element = drawMark(mark, scales);
    drawn.push(element);
    if (mark.kind === "region" || mark.kind === "bars") place = drawn.length;
    else if (place >= 0 && mark.kind !== "text") drawn.splice(place++, 0, halo(element));
  }
  return drawn;
}

/** @param {SVGElement} path */
function halo(path) {
  const [d, width, dashes] = ["d", "stroke-width", "stroke-dasharray"].map((name) =>
    path.getAttribute(name),
  );
  const pen = { "stroke-width": Number(width) + 2 * HALO, "stroke-dasharray": dashes ?? "none" };
  return svg("path", { class: "live-halo", d: d ?? "", fill: "none", stroke: PAPER, ...pen });
}

/**
 * One element for the whole mark, however many points it has.
 * @param {Mark} mark
 * @param {Scales} scales
 * @param {ArrayLike<number>} xs
 * @param {ArrayLike<number>} ys
 */
export function drawMark(mark, { x, y }, xs = unpack(mark.x), ys = unpack(mark.y)) {
  const color = `var(--live-${mark.color})`;
  /** @type {(piece: (place: string, i: number) => string) => string} */
  const each = (piece) => Array.from(xs, (_, i) => piece(`${x(xs[i])},${y(ys[i])}`, i)).join("");
  const style = { class: `live-${mark.kind}`, fill: color, opacity: mark.opacity };
  switch (mark.kind) {
    case "line":
    case "region": {
      const starts = new Set([0, ...mark.breaks]);
      const d = each((place, i) => (starts.has(i) ? "M" : "L") + place);
      if (mark.kind === "region") {
        if (!mark.label || mark.opacity >= 0.5) return svg("path", { d, ...style });
        const edge = { opacity: 1, "fill-opacity": mark.opacity, stroke: color };
        return svg("path", { d: d.replaceAll(/M[^M]+/g, "$&z"), ...style, ...edge });
      }
      const pen = {
        stroke: color,
        "stroke-width": mark.width,
        "stroke-dasharray": DASHES[mark.dash],
      };
      return svg("path", { d, ...style, ...pen, fill: "none" });
    }
    case "points": {
      const symbol = SYMBOLS[mark.shape](mark.size / 2);
      const pen = { stroke: color, "stroke-width": mark.filled ? 0.5 : 1.3 };
      const d = each((place) => `M${place}${symbol}`);
      return svg("path", { d, ...style, ...pen, fill: mark.filled ? color : "none" });
    }
    case "bars": {
      const half = mark.width / 2;
      const d = each(
        (_, i) =>
          `M${x(xs[i] - half)},${y(mark.base)}V${y(ys[i])}H${x(xs[i] + half)}V${y(mark.base)}z`,
      );
      return svg("path", { d, ...style });
    }
    case "text": {
      const labels = Array.from(xs, (_, i) =>
        svg("text", { x: x(xs[i]), y: y(ys[i]), dy: "0.35em" }, mark.text),
      );
      const cleared = { stroke: PAPER, "stroke-width": 2.5 * HALO, "paint-order": "stroke" };
      return svg("g", { ...style, ...cleared, "text-anchor": mark.anchor }, ...labels);
    }
  }
}

/**
 * One canvas pixel for each cell, stretched into place.
 * @param {Field} field
 * @param {Scales} scales  to shares of the plotting area
 * @param {Record<"blue" | "negative", number[]>} inks
 */
export function drawField(field, { x, y }, inks) {
  const [rows, columns] = field.values.shape;
  const canvas = html("canvas", { width: columns, height: rows });
  if (!rows || !columns) return canvas;
  const [left, right, top, bottom] = [...field.x.map(x), ...field.y.map(y)];
  const image = new ImageData(columns, rows);
  unpack(field.values).forEach((value, cell) => {
    image.data.set(value < 0 ? inks.negative : inks.blue, 4 * cell);
    image.data[4 * cell + 3] = (255 * Math.abs(value)) / field.limit;
  });
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  Object.assign(canvas.style, {
    left: `${100 * Math.min(left, right)}%`,
    top: `${100 * Math.min(top, bottom)}%`,
    width: `${100 * Math.abs(right - left)}%`,
    height: `${100 * Math.abs(bottom - top)}%`,
    scale: `${Math.sign(right - left)} ${Math.sign(bottom - top)}`,
  });
  return canvas;
}
