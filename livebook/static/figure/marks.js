// Marks as SVG elements and colour fields as canvases: the twin of kernellab/live/paint.py.

import { html, svg } from "../page/dom.js";
import { unpack } from "./numbers.js";

const DASHES = { solid: "none", dashed: "6 4", dotted: "2 3" };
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
      if (mark.kind === "region") return svg("path", { d, ...style });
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
      return svg("g", { ...style, "text-anchor": mark.anchor }, ...labels);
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
