// A figure's settings as the query of an address. Old links must keep opening:
// see docs/web-figures.md.

import { isWord } from "./controls.js";
import { decimal } from "./numbers.js";
import { fits } from "./slider.js";

/**
 * @param {string} key
 * @param {Values} values
 */
export function writeQuery(key, values) {
  const fields = Object.entries(values).map(([name, value]) => {
    const text = Array.isArray(value) ? value.map((point) => point.join(",")).join(";") : value;
    const escaped = encodeURIComponent(text).replaceAll("%2C", ",").replaceAll("%3B", ";");
    return `&${encodeURIComponent(name)}=${escaped}`;
  });
  return `?figure=${encodeURIComponent(key)}${fields.join("")}`;
}

/**
 * The settings that a query holds for one figure, and the labels of the controls that refused
 * theirs; or null if the query is for another figure.
 * @param {string} query
 * @param {string} key
 * @param {Control[]} controls
 */
export function readQuery(query, key, controls) {
  const fields = new URLSearchParams(query);
  if (fields.get("figure") !== key) return null;
  /** @type {Values} */
  const values = {};
  const refused = [];
  for (const control of controls) {
    const text = fields.getAll(control.name)[control.name === "figure" ? 1 : 0];
    if (text === undefined) continue;
    const value = readValue(control, text);
    if (value === null) refused.push(control.label);
    else values[control.name] = value;
  }
  return { values, refused };
}

/**
 * @param {Control} control
 * @param {string} text
 * @returns {Value | null}
 */
function readValue(control, text) {
  if (control.kind === "choice") return control.options.includes(text) ? text : null;
  if (control.kind === "word") return isWord(text, control) ? text : null;
  if (control.kind === "slider") return fits(decimal(text), control) ? decimal(text) : null;
  const pairs = text ? text.split(";").map((pair) => pair.split(",")) : [];
  const [fewest, most] = control.count ?? [control.default.length, control.default.length];
  const inside = pairs.every(
    (p) => p.length === 2 && within(p[0], control.x) && within(p[1], control.y),
  );
  if (!inside || pairs.length < fewest || pairs.length > most) return null;
  return pairs.map(([x, y]) => [Number(x), Number(y)]);
}

/**
 * @param {string} text
 * @param {Pair} range
 */
function within(text, [low, high]) {
  return low <= decimal(text) && decimal(text) <= high;
}
