// Reading a value off an axis or a colour scale. The build rounds its frames to the same digits
// (livebook/figure/thinning.py), so a table is the same before Python is up and after.

const [PARTS, SHADES] = [1900, 99];

/**
 * @typedef {object} Scale
 * @property {string} name
 * @property {(value: number) => number} round  what lies off the scale becomes ±Infinity
 * @property {(rounded: number) => string} say
 * @property {string} about  its reach and its digits, as a sentence
 * @property {boolean} log
 * @property {boolean} bare  whether it has no ticks, so that its numbers are mere places
 */

/**
 * @param {Axis} axis
 * @param {string} otherwise  its name if it has no label
 * @returns {Scale}
 */
export function axisScale({ label, log, ticks, ...ends }, otherwise) {
  const [low, high] = [Math.min(ends.low, ends.high), Math.max(ends.low, ends.high)];
  const unit = powerOfTen((high - low) / PARTS);
  const needed = 1 + Math.ceil(Math.log10(PARTS / (Math.log(high) - Math.log(low))));
  const digits = Math.min(Math.max(needed, 3), 12);
  /** @type {(value: number) => number} */
  const near = (value) => (log ? Number(value.toPrecision(digits)) : multiple(value, unit));
  const [name, bare] = [label || otherwise, ticks?.length === 0];
  const marked = (ticks ?? []).filter(([, text]) => text).sort(([a], [b]) => a - b);
  const names = new Map(marked.map(([at, text]) => [near(at), text]));
  const numbered = marked.flatMap(([at, text]) => {
    const value = Number(text.replace("−", "-"));
    return Number.isNaN(value) ? [] : [{ at, text, value }];
  });
  // Where the ticks' numbers are not their places, only the ticks can be trusted.
  const warped = numbered.some(
    ({ at, value }) => Math.abs(at - value) > 1e-3 * (log ? at : high - low),
  );
  if (!warped) for (const { at } of numbered) names.delete(near(at));
  /** @type {(value: number) => string} */
  const say = (value) => {
    if (names.has(value)) return String(names.get(value));
    if (warped) {
      const before = numbered.findLast(({ at }) => at < value)?.text;
      const after = numbered.find(({ at }) => at > value)?.text;
      if (before && after) return `between ${before} and ${after}`;
      return before ? `above ${before}` : `below ${after}`;
    }
    if (Number.isFinite(value)) return numeral(value);
    return value > 0 ? `above ${numeral(near(high))}` : `below ${numeral(near(low))}`;
  };
  const reach = `runs from ${numeral(near(low))} to ${numeral(near(high))}`;
  let about = log
    ? `${name} ${reach} on a logarithmic scale, and is rounded to ${digits} figures.`
    : `${name} ${reach}, and is rounded to ${numeral(unit)}.`;
  if (bare) about = `“${name}” has no scale, so its numbers only say what lies where.`;
  else if (warped || (marked.length && marked.every(([, text]) => !/\d/.test(text))))
    about = `${name} is marked ${marked.map(([, text]) => text).join(", ")}.`;
  return { name, log, bare, about, say, round: within(near, near(low), near(high)) };
}

/**
 * @param {Field} field
 * @returns {Pick<Scale, "round" | "say" | "about">}
 */
export function colourScale({ limit }) {
  const unit = powerOfTen(limit / SHADES);
  const end = multiple(limit, unit);
  return {
    round: within((value) => multiple(value, unit), -end, end),
    say: (value) => {
      if (Number.isFinite(value)) return numeral(value);
      return value > 0 ? `above ${numeral(end)}` : `below ${numeral(-end)}`;
    },
    about: `rounded to ${numeral(unit)}`,
  };
}

/**
 * @param {(value: number) => number} near
 * @param {number} low
 * @param {number} high
 */
function within(near, low, high) {
  return (/** @type {number} */ value) => {
    const rounded = near(value);
    return rounded < low ? -Infinity : rounded > high ? Infinity : rounded;
  };
}

/** @param {number} most */
function powerOfTen(most) {
  return Number(`1e${Math.floor(Math.log10(most))}`);
}

/**
 * @param {number} value
 * @param {number} unit
 */
function multiple(value, unit) {
  const count = Math.trunc(value / unit + (value < 0 ? -0.5 : 0.5));
  return Number((count * unit).toPrecision(15));
}

/**
 * Powers of ten are written with an e, since screen readers may pass over raised digits.
 * @param {number} value
 */
function numeral(value) {
  const plain = value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e15);
  return (plain ? String(value) : value.toExponential().replace("+", "")).replaceAll("-", "−");
}
