// A typed answer: its value, its TeX and its verdict. math.js parses it, and nothing runs it.

import { create, parseDependencies } from "mathjs/number";
import { READINGS, spelt, Unreadable } from "./spelling.js";

const { parse } = create({ parseDependencies });
/** @type {Record<string, (a: number, b: number) => number>} */
const OPERATIONS = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  pow: (a, b) => a ** b,
  unaryMinus: (a) => -a,
  unaryPlus: (a) => a,
  factorial,
};
/** @type {Record<string, number>} */
const CONSTANTS = { pi: Math.PI, e: Math.E };
const AMBIGUOUS =
  "This can be read in two ways. Add brackets to show where a divisor, a power or a root ends.";
const POINTS = 12;
/** Relative errors: round-off; a formula with rounded constants; and a near miss. */
const [EXACT, ROUNDED, NEAR] = [1e-9, 1e-3, 0.02];

export class Expression {
  /** @type {any} */
  #tree;
  #names;

  /**
   * Throws `Unreadable`.
   * @param {string} text
   * @param {Variable[]} variables
   * @param {[RegExp, string]} [reading]  one of `READINGS`, in place of the parser's own
   */
  constructor(text, variables, reading) {
    this.#names = variables.map(({ name }) => name);
    this.spelt = spelt(text, this.#names);
    if (reading) this.spelt = this.spelt.replace(...reading);
    try {
      this.#tree = parse(this.spelt);
      this.at([]);
    } catch {
      throw new Unreadable("A number or a formula is missing beside a sign or in a bracket.");
    }
  }

  /** @param {number[]} point  a value for each variable */
  at(point) {
    return value(this.#tree, point);
  }

  /** @returns {string} */
  get tex() {
    /** @param {any} node */
    const handler = (node) => {
      const name = node.isSymbolNode && this.#names[Number(node.name.match(/^v(\d+)/)?.[1])];
      return name ? `{${name.replace(/_?(\d+)|_(\w+)/, "_{$1$2}")}}` : undefined;
    };
    return this.#tree.toTex({ parenthesis: "auto", handler }).replaceAll("~", "\\,");
  }
}

/**
 * @param {any} node
 * @param {number[]} point
 * @returns {number}
 */
function value(node, point) {
  if (node.isConstantNode) return node.value;
  if (node.isParenthesisNode) return value(node.content, point);
  if (node.isSymbolNode) return CONSTANTS[node.name] ?? point[Number(node.name.slice(1))];
  const [a, b] = node.args.map((/** @type {any} */ part) => value(part, point));
  // A function's name is one of those that spelling.js lets through.
  return node.isFunctionNode
    ? Math[/** @type {"exp"} */ (node.name)](a)
    : OPERATIONS[node.fn](a, b);
}

/** @type {(n: number) => number} */
function factorial(n) {
  if (n > 170) return Infinity;
  if (!Number.isInteger(n) || n < 0) return NaN;
  return n ? n * factorial(n - 1) : 1;
}

/**
 * Points strewn over the variables' ranges: the same each time, so that a verdict never wavers.
 * @param {Variable[]} variables
 */
function points(variables) {
  let seed = 20_240_229;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  return Array.from({ length: variables.length ? POINTS : 1 }, () =>
    variables.map(({ low, high, whole }) =>
      whole ? low + Math.floor(random() * (high - low + 1)) : low + random() * (high - low),
    ),
  );
}

/**
 * The place of the key's value that a text is, where 0 is right and −1 is none of them; or, if it
 * is to be marked neither right nor wrong, the reason.
 * @param {string} text
 * @param {TypedKey} key
 * @returns {{found: number} | {unmarked: string}}
 */
export function judge(text, key) {
  // A key that is a percentage asks for one. The sign is then a unit, which may be left out.
  const unit = key.values[0].endsWith("%") ? /%\s*$/ : "";
  const [given, ...values] = [text, ...key.values].map((some) => some.replace(unit, ""));
  return compare(given, { ...key, values });
}

/** @type {typeof judge} */
function compare(text, { values, variables }) {
  let answer;
  try {
    answer = new Expression(text, variables);
  } catch (error) {
    if (error instanceof Unreadable) return { unmarked: `This is unreadable. ${error.message}` };
    throw error;
  }
  const tried = points(variables);
  const along = (/** @type {Expression} */ formula) => tried.map((point) => formula.at(point));
  const given = along(answer);
  const known = values.map((formula) => along(new Expression(formula, variables)));
  if (given.every(Number.isNaN)) return { unmarked: "This is unreadable: it has no real value." };
  const errors = known.map((wanted) => error(given, wanted));
  const exact = errors.findIndex((size) => size <= EXACT);
  if (exact === 0) return { found: 0 };
  const others = READINGS.map((reading) => along(new Expression(text, variables, reading)));
  if (others.some((other) => error(other, known[0]) <= EXACT)) return { unmarked: AMBIGUOUS };
  if (exact > 0) return { found: exact };

  const digits = variables.length ? undefined : digitsOf(answer.spelt);
  const isRounded = /\./.test(answer.spelt);
  const fits = known.flatMap(([wanted], place) => {
    const rounds = digits?.enough && Math.abs(given[0] - wanted) <= digits.unit * (0.5 + EXACT);
    const isExact = Number.isInteger(wanted) && !digits?.scientific;
    return (rounds && !isExact) || (isRounded && errors[place] <= ROUNDED) ? [place] : [];
  });
  if (fits.length === 1) return { found: fits[0] };
  const [[right]] = known;
  const isCut = digits?.telling && Math.abs(given[0] - right) < 0.999 * digits.unit;
  const isNear =
    !Number.isInteger(right) && (isCut || ((isRounded || digits) && errors[0] <= NEAR));
  if (fits.includes(0) || isNear)
    return { unmarked: "That is too rough to judge. Give more digits, or an exact expression." };
  return { found: -1 };
}

/**
 * The largest relative error. Where the right value is near zero, its usual size is the scale.
 * @param {number[]} given
 * @param {number[]} wanted
 */
function error(given, wanted) {
  const sizes = wanted.map(Math.abs).sort((a, b) => a - b);
  const floor = 1e-3 * (sizes[sizes.length >> 1] || 1e-3);
  const each = wanted.map((right, place) =>
    given[place] === right ? 0 : Math.abs(given[place] - right) / Math.max(Math.abs(right), floor),
  );
  return each.some(Number.isNaN) ? Infinity : Math.max(...each);
}

/**
 * For a bare number: what its last digit is worth; whether it has digits enough to be a try at
 * rounding, and enough to count as rounded.
 * @param {string} text
 */
function digitsOf(text) {
  const [, whole, fraction = "", power] = text.match(/^[-+ ]*(\d*)\.?(\d*)(?:e(\S+))?$/i) ?? [];
  if (whole === undefined) return undefined;
  const count = `${whole}${fraction}`.replace(/^0+/, "").length;
  const unit = 10 ** (Number(power ?? 0) - fraction.length);
  const [telling, enough] = [unit < 1 || count >= 2, count >= (fraction || unit < 1 ? 2 : 3)];
  return { unit, telling, enough, scientific: power !== undefined };
}

/**
 * What is wrong with a key, or nothing.
 * @param {TypedKey} key
 */
export function faultOf({ values, variables }) {
  for (const [place, text] of values.entries()) {
    try {
      const formula = new Expression(text, variables);
      if (points(variables).some((point) => Number.isNaN(formula.at(point))))
        return `\`${text}\` has no real value in part of its variables' ranges`;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return `\`${text}\` cannot be read. ${error.message.replace(/\.$/, "")}`;
    }
    const verdict = judge(text, { values: values.slice(0, place + 1), variables });
    if ("found" in verdict && verdict.found < place)
      return `\`${text}\` is the same as \`${values[verdict.found]}\``;
  }
  return "";
}
