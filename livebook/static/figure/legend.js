// A scene's legends, as HTML so that they wrap.

import * as d3 from "d3-array";
import { html, svg } from "../page/dom.js";
import { drawMark } from "./marks.js";
import { format } from "./numbers.js";

/**
 * The first mark with each label: under its panel if no other uses the label, or else under all.
 * @param {Scene} scene
 */
export function legends({ panels }) {
  const own = panels.map(() => /** @type {(Mark | Field)[]} */ ([]));
  const shared = [];
  const uses = panels.flatMap(({ marks }, panel) => marks.map((mark) => ({ mark, panel })));
  for (const [label, [first, ...others]] of d3.group(uses, ({ mark }) => mark.label)) {
    if (!label) continue;
    if (others.every(({ panel }) => panel === first.panel)) own[first.panel].push(first.mark);
    else shared.push(first.mark);
  }
  return { own, shared };
}

/** @param {Mark | Field} mark */
export function legendEntry(mark) {
  const words = (/** @type {string} */ text) => html("span", {}, text);
  if (mark.kind === "field") {
    const low = words(`${mark.label}:  ${format(-mark.limit)}`);
    return html("li", {}, low, swatch(70, ...colourScale(70)), words(format(mark.limit)));
  }
  return html("li", {}, swatch(mark.kind === "line" ? 26 : 14, sample(mark)), words(mark.label));
}

/**
 * @param {number} width
 * @param {SVGElement[]} parts
 */
function swatch(width, ...parts) {
  const size = { width, height: 14, viewBox: `0 0 ${width} 14`, style: `width: ${width / 13}em` };
  return svg("svg", { ...size, "aria-hidden": "true" }, ...parts);
}

/** @param {number} width */
function colourScale(width) {
  return Array.from({ length: width / 2 }, (_, i) => {
    const value = (4 * i) / (width - 2) - 1;
    const ink = {
      fill: `var(--live-${value < 0 ? "negative" : "blue"})`,
      opacity: Math.abs(value),
    };
    const place = { x: 2 * i, y: 2, width: 2, height: 10, "shape-rendering": "crispEdges" };
    return svg("rect", { ...place, ...ink });
  });
}

/** @param {Mark} mark */
function sample(mark) {
  const pixels = { x: Number, y: Number };
  if (mark.kind === "line") return drawMark({ ...mark, breaks: [] }, pixels, [0, 26], [7, 7]);
  if (mark.kind === "points")
    return drawMark({ ...mark, size: Math.min(mark.size, 12) }, pixels, [7], [7]);
  return drawMark({ ...mark, kind: "region", breaks: [] }, pixels, [1, 13, 13, 1], [1, 1, 13, 13]);
}
