// What people type for a formula, spelt out as the parser wants it.

/** Why a text cannot be judged, as a sentence for the reader. */
export class Unreadable extends Error {}

export const LONGEST = 200;
const DEEPEST = 12;
export const FUNCTIONS = "sqrt exp log sin cos tan sinh cosh tanh asin acos atan abs".split(" ");
const GREEK = Object.fromEntries(
  (
    "alpha α,beta β,gamma γ,delta δ,varepsilon ε,epsilon ε,eps ε,eta η,theta θ,kappa κ,lambda λ," +
    "lamda λ,lam λ,mu μ,nu ν,xi ξ,pi π,Pi π,PI π,rho ρ,sigma σ,tau τ,phi φ,psi ψ,omega ω,w ω,Delta Δ"
  )
    .split(",")
    .map((pair) => pair.split(" ")),
);
/** Each word, and the parser's for it. */
const WORDS = {
  ...Object.fromEntries(FUNCTIONS.map((name) => [name, name])),
  ...{ "√": "sqrt", root: "sqrt", ln: "log", arcsin: "asin", arccos: "acos", arctan: "atan" },
  ...{
    π: "pi",
    e: "e",
    E: "e",
    "∞": "Infinity",
    infinity: "Infinity",
    infty: "Infinity",
    inf: "Infinity",
  },
};
const RAISED = /[⁻⁺]?[⁰ⁱ¹²³⁴-⁹ⁿᵃᵇᶜᵈʰʲᵏˡᵐᵖʳˢᵗᵘᵛʷˣʸᶻ]+/g;
const NUMBER = /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/i;
/** @type {[RegExp, string][]} */
const SIGNS = [
  [/[−–—‐]/g, "-"],
  [/\*\*/g, "^"],
  [/[×·⋅∙∗]|\\cdot|\\times/g, "*"],
  [/[÷⁄∕]/g, "/"],
  [/[’′]/g, "'"],
  [/\\left|\\right|\\[,;! ]|\$|\b(?:np|math)\./g, ""],
  [/_\{(\w+)\}|_/g, "$1"],
  [/(?<=\d) ?%/g, "e-2"],
  [/[[{]/g, "("],
  [/[\]}]/g, ")"],
];

/** A number, a constant or a variable, once it is spelt. */
const ATOM = String.raw`(?:[\d.]+|\(\w+\))`;
/**
 * What else people mean by a/2b, e^2t, s^1/2 and √2π: each rewrites a spelt formula.
 * @type {[RegExp, string][]}
 */
export const READINGS = [
  [/(?<=[\d.)!]) (?=[\w.(])/g, " * "],
  [/\/ ([\d.]+) /g, "/ ($1) "],
  [new RegExp(String.raw`\^ ((?:- )?${ATOM}(?: ${ATOM})+)`, "g"), "^ ($1)"],
  [new RegExp(String.raw`\^ ((?:- )?${ATOM}(?: ${ATOM})* / ${ATOM})`, "g"), "^ ($1)"],
  [new RegExp(String.raw`sqrt\((${ATOM})\)((?: ${ATOM})+)`, "g"), "sqrt($1$2)"],
];

/**
 * The formula in the parser's words, with `v0`, `v1` and so on for the variables.
 * @param {string} text
 * @param {string[]} variables
 */
export function spelt(text, variables) {
  if (text.length > LONGEST) throw new Unreadable(`It is longer than ${LONGEST} characters.`);
  const tokens = split(withPoints(plain(text)), variables);
  if (!tokens.length) throw new Unreadable("It holds no number or formula.");
  const whole = group(tokens, 0);
  if (tokens.length) throw new Unreadable("A bracket is closed that was never opened.");
  return whole;
}

/** @param {string} text */
function plain(text) {
  // Normalising turns ² into 2 and ½ into 1⁄2, so each gets its brackets first.
  let made = text.replace(RAISED, "^($&)").replace(/(?:(\d+) ?)?([¼-¾⅐-⅞])/g, "(0$1+$2)");
  made = made.replaceAll("(0+", "(").normalize("NFKC");
  const fraction = /\\[dt]?frac\s*(\{[^{}]*\}|\d)\s*(\{[^{}]*\}|\d)/;
  const inner = /(?<!\\[dt]?frac\s*\d?|[}_]\s*)\{([^{}]*)\}/;
  for (let before = ""; before !== made;) {
    before = made;
    made = made.replace(inner, "($1)").replace(fraction, (_, ...parts) => {
      const [over, under] = parts.slice(0, 2).map((part) => part.replace(/[{}]/g, ""));
      return `((${over})/(${under}))`;
    });
  }
  for (const [sign, usual] of SIGNS) made = made.replace(sign, usual);
  return made.replace(/^.*=|^\s*[≈~]|\.\.\.\s*$/g, "").replaceAll("\\", " ");
}

/**
 * A comma is a decimal point, or parts thousands. Where it could be either, the reader must say.
 * @param {string} text
 */
function withPoints(text) {
  return text.replace(/[\d.]*\d,\d[\d,.]*/g, (number) => {
    const [whole, point] = [number.replaceAll(",", ""), number.replace(",", ".")];
    if (/^[1-9]\d{0,2},\d{3}$/.test(number))
      throw new Unreadable(`${number} could be ${whole} or ${point}. Write one of those.`);
    if (/^\d+,\d+$/.test(number)) return point;
    return /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(number) ? whole : number;
  });
}

/**
 * Numbers, signs and words. In a run of letters such as `λm`, the longest word is taken first.
 * @param {string} text
 * @param {string[]} variables
 */
function split(text, variables) {
  const words = new Map(Object.entries(WORDS));
  for (const name of FUNCTIONS) words.set(name[0].toUpperCase() + name.slice(1), name); // a phone's
  const names = variables.map(plain);
  names.forEach((name, place) => words.set(name, `v${place}`));
  for (const [word, letter] of Object.entries(GREEK)) {
    for (const [name, meaning] of [...words])
      if (name.startsWith(letter) && !names.includes(word))
        words.set(name.replace(letter, word), meaning);
  }
  const known = [...words.keys(), ...Object.keys(GREEK).filter((word) => word[1])].sort(
    (a, b) => b.length - a.length,
  );
  const tokens = [];
  for (let rest = text.trim(); rest;) {
    const word = known.find((other) => rest.startsWith(other));
    const sign = rest.match(NUMBER)?.[0] ?? rest.match(/^[-+*/^()|!]/)?.[0];
    const token = sign ?? words.get(word ?? "");
    if (!token) throw stranger(word ?? rest.match(/^(\p{L}{1,12}|.)/su)?.[0] ?? "", variables);
    if (NUMBER.test(token) && NUMBER.test(tokens.at(-1) ?? ""))
      throw new Unreadable("Two numbers stand side by side, with no sign between them.");
    tokens.push(token);
    rest = rest.slice((sign ?? word ?? "").length).trimStart();
  }
  return tokens;
}

/** @type {(word: string, variables: string[]) => Unreadable} */
function stranger(word, variables) {
  const wanted = variables.length ? `a formula in ${variables.join(", ")}` : "one number";
  return new Unreadable(`“${word}” means nothing here. The answer is ${wanted}.`);
}

/**
 * Take tokens up to a closing bracket or bar.
 * @param {string[]} tokens
 * @param {number} depth
 * @param {boolean} barred  whether a bar is open
 * @returns {string}
 */
function group(tokens, depth, barred = false) {
  /** @type {string[]} */
  const parts = [];
  const closes = () => barred && tokens[0] === "|" && /[^-+*/^]$/.test(parts.join(""));
  while (tokens.length && tokens[0] !== ")" && !closes()) parts.push(atom(tokens, depth));
  return parts.join(" ");
}

/**
 * Take a sign, a number, a variable, a bracket, or a function with its argument.
 * @param {string[]} tokens
 * @param {number} depth
 * @returns {string}
 */
function atom(tokens, depth) {
  if (depth > DEEPEST) throw new Unreadable(`It is nested more than ${DEEPEST} deep.`);
  const token = tokens.shift() ?? "";
  if (token === "(" || token === "|") {
    const inside = group(tokens, depth + 1, token === "|");
    if (tokens.shift() !== (token === "(" ? ")" : "|"))
      throw new Unreadable("A bracket or a bar is never closed.");
    return `${token === "|" ? "abs" : ""}(${inside})`;
  }
  // In brackets, or the parser would take m(1 + x) for a function.
  if (!FUNCTIONS.includes(token)) return /^[a-z]/i.test(token) ? `(${token})` : token;
  if (!/^[\w.(|]/.test(tokens[0] ?? "")) throw new Unreadable(`Write ${token}(…), with brackets.`);
  // √2π is π√2, but sin 2x is the sine of 2x.
  const runs = token !== "sqrt" && tokens[0] !== "(";
  const parts = [atom(tokens, depth + 1)];
  while (runs && /^(v\d+|pi)$/.test(tokens[0] ?? "")) parts.push(atom(tokens, depth + 1));
  return `${token}(${parts.join(" ")})`;
}
