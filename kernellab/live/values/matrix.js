// A field of coloured cells as a table: whole if it is small, and otherwise a sample.

import { extremes, merged, spread } from "./sample.js";
import { colourScale } from "./scale.js";

/**
 * @param {Field} field  with at least one cell
 * @param {Panel} panel
 * @param {Record<"x" | "y", import("./scale.js").Scale>} scales
 * @param {ArrayLike<number>} entries
 * @param {number} side  the number of rows and of columns in a sample
 */
export function matrixTable(field, panel, scales, entries, side) {
  const [[tall, wide], colours] = [field.values.shape, colourScale(field)];
  const values = Array.from(entries, colours.round);
  /** @type {(axis: "x" | "y", i: number) => string} */
  const middle = (axis, i) => {
    const [{ log, bare, say, round }, [start, end]] = [scales[axis], field[axis]];
    const share = (i + 0.5) / (axis === "x" ? wide : tall);
    const at = log ? start * (end / start) ** share : start + share * (end - start);
    return bare ? `${i + 1}` : say(round(at));
  };
  const [down, across] = [panel.y.label || "row", panel.x.label || "column"];
  const ties = extremes(values);
  const ends = ties.map(([i]) => [Math.floor(i / wide), i % wide]);
  const [least, greatest] = ends.map(([i, j], end) => {
    const place = `${down} ${middle("y", i)}, ${across} ${middle("x", j)}`;
    return `${colours.say(values[i * wide + j])}, ${ties[end].length > 1 ? "first " : ""}at ${place}`;
  });
  const fields = panel.marks.filter(({ kind }) => kind === "field");
  const which = fields.length > 1 ? ` ${fields.indexOf(field) + 1} of ${fields.length}` : "";
  const name = `${field.name || field.label || "Coloured cells"}${which}`;
  const [rows, columns] = [tall, wide].map((length, i) =>
    merged(spread(length, side), [ends[0][i], ends[1][i]]),
  );
  if (field.y[0] < field.y[1] === panel.y.low < panel.y.high) rows.reverse(); // the top row first
  const sampled = rows.length * columns.length < values.length;
  const sample = `a sample of ${rows.length} by ${columns.length}, with the extremes, of `;
  const table = {
    caption: `${name}: ${sampled ? sample : ""}${tall} rows by ${wide} columns, ${colours.about}`,
    head: [`${down} down, ${across} across`, ...columns.map((j) => middle("x", j))],
    rows: rows.map((i) => [
      middle("y", i),
      ...columns.map((j) => colours.say(values[i * wide + j])),
    ]),
  };
  return { table, sampled, fact: `${name}: least ${least}; greatest ${greatest}.` };
}
