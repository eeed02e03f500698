// Text with formulas as plain words, for a live region or a name, which can hold no MathML.

/** @type {Record<string, string | undefined>} */
const POWERS = { 2: "squared", 3: "cubed", "⊤": "transposed", "′": "prime", "∗": "star" };
/** @type {Record<string, string | undefined>} */
const ACCENTS = { "^": "hat", "~": "tilde", ˉ: "bar", "‾": "bar", "˙": "dot", "¨": "double dot" };
/** What stands below and above these is a range. */
const RANGED = /^[∑∏∫⋃⋂]$/;

/** @param {Node} node */
export const spoken = (node) =>
  words(node)
    .replace(/[\u2061-\u2064]/g, "") // MathML's invisible operators
    .replace(/\s+/g, " ")
    .replace(/ (?=[,.;:](\s|$))/g, "")
    .trim();

/** @type {(node: Node) => string} */
function words(node) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.ariaHidden === "true") return "";
  const parts = [...node.childNodes].map(words);
  if (node instanceof MathMLElement) return formula(node, parts);
  return node.matches("p, div, li, td, th") ? ` ${parts.join("")} ` : parts.join("");
}

/** @type {(element: Element, parts: string[]) => string} */
function formula(element, parts) {
  const [first, second, third] = parts.map((part) => part.trim());
  const isRanged = RANGED.test(first);
  switch (element.localName) {
    case "annotation":
      return "";
    case "mfrac": {
      const between = element.getAttribute("linethickness") === "0px" ? "choose" : "over";
      return `${grouped(first)} ${between} ${grouped(second)}`;
    }
    case "msqrt":
      return `root ${grouped(parts.join(" "))}`;
    case "mroot":
      return `root of order ${grouped(second)} of ${grouped(first)}`;
    case "msub":
    case "munder":
      return `${first} ${isRanged ? "over" : "sub"} ${grouped(second)}`;
    case "msup":
      return `${first} ${raised(second)}`;
    case "mover":
      return `${grouped(first)} ${ACCENTS[second] ?? `with ${grouped(second)} above`}`;
    case "msubsup":
    case "munderover":
      if (isRanged) return `${first} from ${grouped(second)} to ${grouped(third)} of`;
      return `${first} sub ${grouped(second)} ${raised(third)}`;
    case "mtr":
      return `row ${parts.join(", ")};`;
    default:
      return parts.join(" ");
  }
}

/** @type {(exponent: string) => string} */
const raised = (exponent) => POWERS[exponent] ?? `to the ${grouped(exponent)}`;

/** @type {(part: string) => string} */
const grouped = (part) => (/\s/.test(part.trim()) ? `(${part.trim()})` : part.trim());

/**
 * Chromium leaves MathML out of a name, so an option that is only a formula would have none.
 * @param {ParentNode} root
 */
export function nameFormulas(root) {
  const named = "a, button, label, summary, h1, h2, h3, h4, h5, h6, .admonition-title, figcaption";
  for (const math of root.querySelectorAll(`:is(${named}) math`)) math.ariaLabel = spoken(math);
}
