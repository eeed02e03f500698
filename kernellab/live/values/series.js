// A panel's marks as named series of rounded points, sorted by what a listener would call them.

/**
 * @typedef {(array: Packed) => ArrayLike<number>} Unpack
 * @typedef {{x: number, y: number, size?: number}} Spot
 * @typedef {object} Series
 * @property {"curve" | "path" | "strokes" | "outline" | "box" | "points" | "row" | "bars" | "text"} kind
 *   a curve runs from left to right, a path may turn back, strokes are straight, and a row is of
 *   points whose height means nothing
 * @property {string} name
 * @property {string} look
 * @property {Spot[][]} pieces
 */

/** @type {Record<string, string>} */
const COLOURS = { negative: "red ", sky: "sky blue ", ink: "" }; // ink is black or white

/**
 * Marks of one name and look are one series.
 * @param {Panel} panel
 * @param {Scene} scene
 * @param {Record<"x" | "y", import("./scale.js").Scale>} scales
 * @param {Unpack} unpack
 */
export function findSeries(panel, scene, scales, unpack) {
  /** @type {Map<string, Series>} */
  const found = new Map();
  /** @type {(kind: Series["kind"], name: string, look: string, pieces: Spot[][]) => void} */
  const add = (kind, name, look, pieces) => {
    const key = JSON.stringify([kind, name, look]);
    const before = found.get(key)?.pieces ?? [];
    found.set(key, { kind, name, look, pieces: [...before, ...pieces] });
  };
  for (const mark of panel.marks) {
    if (mark.kind === "field" || mark.name === null || !mark.x.shape[0]) continue;
    const [xs, ys] = [unpack(mark.x), unpack(mark.y)];
    const spots = Array.from(xs, (x, i) => ({ x: scales.x.round(x), y: scales.y.round(ys[i]) }));
    const [name, look] = [nameOf(mark, scene), lookOf(mark)];
    if (mark.kind === "text") {
      if (mark.text) add("text", mark.text, "", [spots]);
    } else if (mark.kind === "points") {
      const sized = spots.map((spot) => ({ ...spot, size: mark.size }));
      add(mark.row ? "row" : "points", name, look, [sized]);
    } else if (mark.kind === "bars") {
      // Bars side by side stand a little off the tick that names them.
      const named = (panel.x.ticks ?? []).filter(([, text]) => /^\D+$/.test(text));
      const tick = (/** @type {number} */ x) =>
        named.find(([at]) => Math.abs(at - x) < 0.6 * mark.width)?.[0] ?? x;
      add("bars", name, look, [spots.map(({ x, y }) => ({ x: scales.x.round(tick(x)), y }))]);
    } else {
      const pieces = [0, ...mark.breaks].map((start, i) => spots.slice(start, mark.breaks[i]));
      const edges = mark.kind === "region" && pieces.length === 1 && bandEdges(spots);
      if (edges && edges.every((edge) => edge.every(({ y }) => y === edge[0].y))) {
        if (edges[0][0].y !== edges[1][0].y) add("box", name, look, pieces);
      } else if (edges) {
        // An area that stands on the axis has only one edge worth telling.
        const told = edges.filter((edge) => edge.some(({ y }) => y !== 0));
        for (const [i, edge] of told.entries()) {
          const side = told.length > 1 ? ["lower edge", "upper edge"][i] : "";
          add("curve", [name, side].filter(Boolean).join(", "), look, [edge]);
        }
      } else if (mark.kind === "region") add("outline", name, look, pieces);
      else if (pieces.every(({ length }) => length === 2)) add("strokes", name, look, pieces);
      else add(pieces.every(rightwards) ? "curve" : "path", name, look, pieces);
    }
  }
  return [...found.values()];
}

/**
 * A mark with no name or label of its own is what the legend's key of the same look says.
 * @param {Mark} mark
 * @param {Scene} scene
 */
function nameOf(mark, { panels }) {
  if (mark.name || mark.label) return mark.name || mark.label;
  const size = (/** @type {Mark} */ one) => (one.kind === "line" ? one.width : one.opacity);
  const own = panels.find(({ marks }) => marks.includes(mark))?.marks ?? [];
  const keys = own.flatMap((other) =>
    other.kind === mark.kind && lookOf(other) === lookOf(mark) && size(other) === size(mark)
      ? other.label || []
      : [],
  );
  return new Set(keys).size === 1 ? keys[0] : "";
}

/** @param {Mark} mark */
function lookOf(mark) {
  const colour = COLOURS[mark.color] ?? `${mark.color} `;
  if (mark.kind === "points") return `${mark.filled ? "filled" : "hollow"} ${colour}${mark.shape}`;
  if (mark.kind === "line") return `${mark.dash} ${colour}line`.replace(colour && "solid ", "");
  return `${colour}${mark.kind === "bars" ? "bar" : "shading"}`;
}

/** @param {Spot[]} spots */
function rightwards(spots) {
  return spots.every(({ x }, i) => !i || x >= spots[i - 1].x);
}

/**
 * The lower and the upper edge of a region that goes out along x and comes back the same way.
 * @param {Spot[]} ring
 */
function bandEdges(ring) {
  const [out, back] = [ring.slice(0, ring.length / 2), ring.slice(ring.length / 2).reverse()];
  const paired = out.length === back.length && out.every(({ x }, i) => x === back[i].x);
  if (!paired || !rightwards(out)) return undefined;
  return [Math.min, Math.max].map((end) => out.map(({ x, y }, i) => ({ x, y: end(y, back[i].y) })));
}
