// One panel. Observable Plot draws its axes, once; a redraw replaces only the marks.

import * as Plot from "@observablehq/plot";
import * as d3 from "d3-array";
import { html, svg } from "../page/dom.js";
import { setApart } from "./letters.js";
import { drawField, drawMarks } from "./marks.js";
import { clamp, format } from "./numbers.js";

/**
 * The room around the plotting area, in pixels.
 * @param {Panel} panel
 */
export function margins({ x, y }) {
  const longest = Math.max(0, ...ticks(y, 5).map(([, text]) => text.length));
  return {
    left: 8 + (y.label ? 20 : 0) + Math.max(6, 7 * longest),
    right: 16,
    top: 8,
    bottom: 8 + (x.label ? 17 : 0) + (x.ticks?.length === 0 ? 0 : 14),
  };
}

/**
 * Positions and their text: the axis's own, or about `count` round ones.
 * @param {Axis} axis
 * @param {number} count
 * @returns {[number, string][]}
 */
function ticks(axis, count) {
  const [low, high] = [Math.min(axis.low, axis.high), Math.max(axis.low, axis.high)];
  const slack = (/** @type {number} */ end) => 1e-9 * (axis.log ? end : high - low);
  const inside = (/** @type {number} */ at) => low - slack(low) <= at && at <= high + slack(high);
  if (axis.ticks) return axis.ticks.filter(([at]) => inside(at));
  let places = d3.ticks(low, high, count);
  if (axis.log && high / low >= 10) {
    const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
    const powers = d3.ticks(first, last, Math.min(count, last - first)).filter(Number.isInteger);
    const digits = high / low < 100 ? [1, 2, 5] : [1];
    places = powers.flatMap((power) => digits.map((digit) => Number(`${digit}e${power}`)));
  }
  return places.filter(inside).map((at) => [at, format(at)]);
}

export class PanelView {
  #marks;
  #fields = html("div", { class: "live-fields" });
  #size;
  #x;
  #y;

  /**
   * @param {Panel} panel
   * @param {number} inner  the plotting area's width in pixels
   * @param {number} tall  and its height
   * @param {ReturnType<typeof margins>} room
   */
  constructor(panel, inner, tall, { left, right, top, bottom }) {
    const [width, height] = [left + inner + right, top + tall + bottom];
    // A drawing with no ticks and no labels, such as a graph, gets no axis lines.
    const ruled = [panel.x, panel.y].some((about) => about.label || ticks(about, 5).length);
    const plot = Plot.plot({
      width,
      height,
      marginLeft: left,
      marginRight: right,
      marginTop: top,
      marginBottom: bottom,
      style: { fontSize: "11.5px", fontFamily: "inherit", overflow: "visible", width: "100%" },
      x: scale(panel.x),
      y: scale(panel.y),
      marks: [
        ruled ? Plot.frame({ anchor: "left", className: "live-spine" }) : null,
        ruled ? Plot.frame({ anchor: "bottom", className: "live-spine" }) : null,
        Plot.axisX(...axis(panel.x, clamp(Math.round(inner / 70), 3, 8), bottom - 3)),
        Plot.axisY(...axis(panel.y, tall < 170 ? 3 : 5, left - 2)),
      ],
    });
    plot.setAttribute("aria-hidden", "true");
    this.axes = { x: panel.x, y: panel.y };
    this.#size = { left, top, inner, tall };
    this.#x = converter(plot, "x");
    this.#y = converter(plot, "y");
    // A nested <svg> clips what it holds.
    this.#marks = svg("svg", {
      class: "live-marks",
      x: left,
      y: top,
      width: inner,
      height: tall,
      viewBox: `${left} ${top} ${inner} ${tall}`,
    });
    plot.append(this.#marks);
    /** The plotting area, under the marks. */
    this.area = html("div", { class: "live-area" }, this.#fields);
    this.area.style.inset = [top / height, right / width, bottom / height, left / width]
      .map((share) => `${100 * share}%`)
      .join(" ");
    this.stage = html("div", { class: "live-stage" }, this.area, plot);
    // In em, so that the drawing grows with the figure's text.
    this.stage.style.width = `${width / 14}em`;
  }

  /**
   * @param {Panel} panel
   * @param {Parameters<typeof drawField>[2]} inks
   */
  draw(panel, inks) {
    const { left, top, inner, tall } = this.#size;
    const pixels = { x: this.#x, y: this.#y };
    /** @type {Scales} */
    const shares = {
      x: (value) => (pixels.x(value) - left) / inner,
      y: (value) => (pixels.y(value) - top) / tall,
    };
    this.#fields.replaceChildren(
      ...panel.marks.flatMap((mark) =>
        mark.kind === "field" ? drawField(mark, shares, inks) : [],
      ),
    );
    this.#marks.replaceChildren(...drawMarks(panel.marks, pixels));
    setApart(this.#marks, this.#size);
  }
}

/**
 * @param {Axis} axis
 * @returns {import("@observablehq/plot").ScaleOptions}
 */
function scale({ low, high, log }) {
  return { type: log ? "log" : "linear", domain: [low, high] };
}

/**
 * The arguments of Plot.axisX or Plot.axisY.
 * @param {Axis} about
 * @param {number} count
 * @param {number} labelOffset
 * @returns {[number[], import("@observablehq/plot").AxisOptions]}
 */
function axis(about, count, labelOffset) {
  const texts = new Map(ticks(about, count));
  // Not as `tickFormat`, with which a log axis would leave some ticks unlabelled.
  const text = (/** @type {number} */ at) => texts.get(at) ?? "";
  const label = about.label || null;
  return [
    [...texts.keys()],
    { text, tickSize: 4, label, labelOffset, labelAnchor: "center", labelArrow: "none" },
  ];
}

/**
 * From units to pixels. A value of 0 or less on a log axis lies far beyond the small end.
 * @param {import("@observablehq/plot").Plot} plot
 * @param {"x" | "y"} name
 */
function converter(plot, name) {
  const { type, apply } = /** @type {Required<import("@observablehq/plot").Scale>} */ (
    plot.scale(name)
  );
  const least = type === "log" ? Number.MIN_VALUE : -Infinity;
  return (/** @type {number} */ value) =>
    Math.round(100 * clamp(apply(Math.max(value, least)), -1e6, 1e6)) / 100;
}
