// What a panel plots, as sentences and tables of text. Nothing here touches the page.

import { matrixTable } from "./matrix.js";
import { extremes, merged, spread, turns } from "./sample.js";
import { axisScale } from "./scale.js";
import { findSeries } from "./series.js";

/**
 * @typedef {import("./series.js").Series} Series
 * @typedef {import("./series.js").Spot} Spot
 * @typedef {{caption: string, head: string[], rows: string[][]}} Table  a row's first cell heads it
 * @typedef {{curve: number, points: number, grid: number}} Lengths
 */

/** The even steps along a curve, the rows of points, and the side of a matrix. */
export const SHORT = { curve: 11, points: 100, grid: 11 };
export const LONG = { curve: 1000, points: 1000, grid: 65 };
const [MOST_CURVES, MOST_COLUMNS, MOST_TURNS, FEW] = [30, 6, 12, 20];
const VAGUE = /^(above|below|between|[≤≥])/;

export class PanelTables {
  /** What a listener would ask first: the axes, the extremes, the straight lines. */
  facts = /** @type {string[]} */ ([]);
  tables = /** @type {Table[]} */ ([]);
  /** Whether some table leaves values out. */
  sampled = false;
  /** The text that stands at each place, which names the point or the end of a line there. */
  #tags = /** @type {Map<string, string>} */ (new Map());
  #usedTags = new Set();
  #x;
  #y;
  #lengths;

  /**
   * @param {Panel} panel
   * @param {Scene} scene
   * @param {import("./series.js").Unpack} unpack
   * @param {Lengths} lengths
   */
  constructor(panel, scene, unpack, lengths) {
    const [x, y] = [axisScale(panel.x, "across"), axisScale(panel.y, "up")];
    this.#x = x;
    this.#y = y;
    this.#lengths = lengths;
    const all = findSeries(panel, scene, { x, y }, unpack);
    const of = (/** @type {string[]} */ ...kinds) => all.filter(({ kind }) => kinds.includes(kind));
    const texts = of("text").flatMap(({ name, pieces }) => pieces.flat().map((s) => ({ name, s })));
    for (const { name, s } of texts) this.#tags.set(`${s.x} ${s.y}`, name);
    this.facts.push(`Horizontal axis: ${x.about} Vertical axis: ${y.about}`);

    const fields = panel.marks.filter((mark) => mark.kind === "field");
    for (const field of fields) {
      if (field.name === null || field.values.shape.includes(0)) continue;
      const matrix = matrixTable(field, panel, { x, y }, unpack(field.values), lengths.grid);
      if (fields.length === 1) this.facts.push(matrix.fact);
      this.tables.push(matrix.table);
      this.sampled ||= matrix.sampled;
    }
    for (const { name, look, pieces } of of("box"))
      this.facts.push(`${titled(name, look)}: ${pieces.map((p) => this.#extent(p)).join("; ")}.`);
    this.#curves(of("curve"), panel.equal);
    for (const series of of("points", "bars")) this.#points(series, panel.equal);
    for (const series of of("row")) this.#row(series);
    for (const series of of("strokes")) this.#strokes(series);
    for (const series of of("path", "outline")) this.#path(series);
    const loose = texts.filter(({ name, s }) => !this.#usedTags.has(`${s.x} ${s.y} ${name}`));
    const rows = loose.map(({ name, s }) => [name, ...this.#say(s)]);
    if (rows.length) this.#list("Text in the picture", ["text", x.name, y.name], rows);
  }

  /**
   * Curves over the same places share a table, so that they can be compared along a row.
   * @param {Series[]} all
   * @param {boolean} planar  whether the axes are alike, so that neither is a height
   */
  #curves(all, planar) {
    const curves = all.flatMap(({ name, look, pieces }) =>
      pieces.map((spots, i) => {
        const which = pieces.length > 1 ? `, ${i + 1} of ${pieces.length}` : "";
        // A curve of a few long strokes needs even those ends that lie off the axis.
        const seen = spots.length < FEW ? spots : spots.filter(({ x }) => Number.isFinite(x));
        return { name: (name || look) + which, full: titled(name, look) + which, spots: seen };
      }),
    );
    if (curves.length > MOST_CURVES)
      this.facts.push(`Only the first ${MOST_CURVES} of ${curves.length} curves are listed.`);
    /** @type {Map<string, (typeof curves)[]>} */
    const groups = new Map();
    for (const curve of curves.slice(0, MOST_CURVES).filter(({ spots }) => spots.length)) {
      const range = planar ? this.#extent(curve.spots) : this.#range(curve.spots);
      this.facts.push(`${curve.full}: ${range}.`);
      if (curve.spots.every(({ y }) => y === curve.spots[0].y)) continue;
      const key = curve.spots.map(({ x }) => x).join();
      const tables = groups.get(key) ?? [];
      if ((tables.at(-1)?.length ?? MOST_COLUMNS) === MOST_COLUMNS) tables.push([]);
      tables.at(-1)?.push(curve);
      groups.set(key, tables);
    }
    for (const group of [...groups.values()].flat()) {
      const { spots } = group[0];
      const notable = group.flatMap((curve) => {
        const ys = curve.spots.map(({ y }) => y);
        const ends = extremes(ys).map((ties) => ties[Math.floor((ties.length - 1) / 2)]);
        return [...ends, ...turns(ys, MOST_TURNS / group.length)];
      });
      const places = merged(spread(spots.length, this.#lengths.curve), notable);
      const alone = group.length === 1;
      const what = alone ? group[0].full : `${group.length} curves`;
      const count = this.#count(places.length, spots.length, ", with the ends and extremes");
      this.tables.push({
        caption: `${what}: ${this.#y.name} against ${this.#x.name}, ${count}`,
        head: [this.#x.name, ...group.map(({ name }) => (alone ? this.#y.name : name))],
        rows: places.map((i) => [
          this.#x.say(spots[i].x),
          ...group.map((curve) => this.#y.say(curve.spots[i].y)),
        ]),
      });
    }
  }

  /**
   * @param {Series} series
   * @param {boolean} planar  whether the axes are alike, so that neither is a height
   */
  #points({ kind, name, look, pieces }, planar) {
    const spots = pieces.flat().sort((a, b) => a.x - b.x || a.y - b.y);
    const tags = spots.map((spot) => this.#tag(spot));
    if (spots.length === 1)
      return void this.facts.push(`${titled(name, look)}: ${this.#at(spots[0])}.`);
    const title = titled(name, plural(look));
    const range = planar ? this.#extent(spots) : this.#range(spots);
    this.facts.push(`${title}: ${spots.length} ${kind}${this.#y.bare ? "" : `; ${range}`}.`);
    const [tagged, sized] = [tags.some(Boolean), spots.some(({ size }) => size !== spots[0].size)];
    const rows = spots.map((spot, i) => [
      ...(tagged ? [tags[i] || "none"] : []),
      ...this.#say(spot),
      ...(sized ? [String(Math.round(spot.size ?? 0))] : []),
    ]);
    const head = [this.#x.name, this.#y.name, ...(sized ? ["size in pixels"] : [])];
    const keep = extremes(spots.map(({ y }) => y)).map(([first]) => first);
    this.#list(title, tagged ? ["text", ...head] : head, rows, keep);
  }

  /** @param {Series} series */
  #row({ name, look, pieces }) {
    const [x, spots] = [this.#x, pieces.flat().sort((a, b) => a.x - b.x)];
    if (spots.length === 1)
      return void this.facts.push(`${titled(name, look)}: ${is(x, spots[0].x)}.`);
    const [title, rows] = [titled(name, plural(look)), spots.map((spot) => [x.say(spot.x)])];
    this.facts.push(`${title}: ${spots.length} points in a row; ${reach(x, spots, "x")}.`);
    this.#list(title, [x.name], rows);
  }

  /** @param {Series} series */
  #strokes({ name, look, pieces }) {
    const [x, y] = [this.#x, this.#y];
    if (pieces.length === 1) {
      const [a, b] = pieces[0];
      if (!name && a.y === 0 && b.y === 0) return; // it only rules the axis
      let where = `straight from ${this.#at(a)} to ${this.#at(b)}`;
      if (a.y === b.y && a.x !== b.x && !x.bare)
        where = `${y.bare ? "" : `level at ${is(y, a.y)}, for `}${reach(x, [a, b], "x")}`;
      if (a.x === b.x && a.y !== b.y && !x.bare)
        where = `upright at ${is(x, a.x)}, for ${y.name} from ${y.say(a.y)} to ${y.say(b.y)}`;
      return void this.facts.push(`${titled(name, look)}: ${where}.`);
    }
    const rows = pieces.map((ends) => ends.map((end) => this.#tag(end) || this.#pair(end)));
    const pair = `(${x.name}, ${y.name})`;
    const named = pieces.flat().every((end) => this.#tag(end));
    const head = named ? ["from", "to"] : [`from ${pair}`, `to ${pair}`];
    this.#list(`${titled(name, `${look}s`)}, straight`, head, rows);
  }

  /** @param {Series} series */
  #path({ kind, name, look, pieces }) {
    // A tint with no name repeats what the lines along its edges say.
    if (kind === "outline" && !name) return;
    const spots = pieces.flatMap((piece, i) => piece.map((spot) => ({ ...spot, piece: i + 1 })));
    const several = pieces.length > 1;
    const rows = spots.map((spot) => [...(several ? [`${spot.piece}`] : []), ...this.#say(spot)]);
    const ends = spots.flatMap(({ piece }, i) =>
      pieces.length <= MOST_TURNS && piece !== spots[i + 1]?.piece ? [i, i + 1] : [],
    );
    const sides = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
    const keep = [...ends.slice(0, -1), ...sides.flatMap(extremes).map(([first]) => first)];
    const head = [...(several ? ["piece"] : []), this.#x.name, this.#y.name];
    const title = `${titled(name, look)}, in order along its ${kind === "path" ? "length" : "edge"}`;
    this.#list(title, head, rows, keep, 2 * this.#lengths.curve);
  }

  /**
   * A table of these rows, or of a sample that has those to `keep`.
   * @param {string} title
   * @param {string[]} head
   * @param {string[][]} rows
   * @param {number[]} keep
   */
  #list(title, head, rows, keep = [], most = this.#lengths.points) {
    const places = merged(spread(rows.length, most), keep);
    const count = this.#count(places.length, rows.length, keep.length ? ", with the extremes" : "");
    this.tables.push({ caption: `${title}: ${count}`, head, rows: places.map((i) => rows[i]) });
  }

  /** @type {(shown: number, all: number, kept: string) => string} */
  #count(shown, all, kept) {
    this.sampled ||= shown < all;
    if (shown < all) return `a sample of ${shown} rows of ${all}${kept}`;
    return all === 1 ? "1 row" : `all ${all} rows`;
  }

  /** @param {Spot[]} spots  from left to right */
  #range(spots) {
    const [x, y] = [this.#x, this.#y];
    const [least, greatest] = extremes(spots.map((spot) => spot.y));
    if (least.length === spots.length) {
      // Values that are off the scale, or held at its edge, need not be equal.
      const height = y.say(spots[0].y);
      const how = VAGUE.test(height) ? "always" : "drawn level at";
      return `${how} ${height}, for ${reach(x, spots, "x")}`;
    }
    const [low, high] = [least, greatest].map((ties) => {
      const [first, last] = [ties[0], ties[ties.length - 1]];
      let where = `at ${is(x, spots[first].x)}`;
      if (last - first >= ties.length) where = `first ${where}`;
      else if (spots[last].x !== spots[first].x)
        where = `for ${x.name} from ${x.say(spots[first].x)} to ${x.say(spots[last].x)}`;
      return `${y.say(spots[first].y)}, ${where}`;
    });
    return `least ${low}; greatest ${high}`;
  }

  /** @param {Spot[]} spots */
  #extent(spots) {
    return `${reach(this.#x, spots, "x")}, and ${reach(this.#y, spots, "y")}`;
  }

  /** @param {Spot} spot */
  #tag({ x, y }) {
    const text = this.#tags.get(`${x} ${y}`) ?? "";
    this.#usedTags.add(`${x} ${y} ${text}`);
    return text;
  }

  /** @param {Spot} spot */
  #at(spot) {
    const [tag, place] = [this.#tag(spot), `${is(this.#x, spot.x)}, ${is(this.#y, spot.y)}`];
    return tag ? `“${tag}” (${place})` : place;
  }

  /** @param {Spot} spot */
  #pair(spot) {
    return `(${this.#say(spot).join(", ")})`;
  }

  /** @param {Spot} spot */
  #say({ x, y }) {
    return [this.#x.say(x), this.#y.say(y)];
  }
}

/** @type {(name: string, look: string) => string} */
const titled = (name, look) => (name ? `${name} (${look})` : look);

/** @type {(look: string) => string} */
const plural = (look) => look + (look.endsWith("s") ? "es" : "s");

/** @type {(scale: import("./scale.js").Scale, spots: Spot[], side: "x" | "y") => string} */
const reach = ({ name, say }, spots, side) => {
  const [low, high] = extremes(spots.map((spot) => spot[side])).map(([i]) => say(spots[i][side]));
  return low === high ? `${name} ${low}` : `${name} from ${low} to ${high}`;
};

/** @type {(scale: import("./scale.js").Scale, value: number) => string} */
const is = ({ name, say }, value) => `${name} ${VAGUE.test(say(value)) ? "" : "= "}${say(value)}`;
