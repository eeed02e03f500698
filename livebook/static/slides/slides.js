// A page as a list of slides. Each is a part of the page itself, so no text is kept twice.

import { html, part } from "../page/dom.js";

/**
 * @typedef {object} Outlined  a slide as outline.py lists it, with selectors for its parts
 * @property {string} anchor
 * @property {string} source
 * @property {string} kind
 * @property {boolean} optional
 * @property {string} [withheld]
 *
 * @typedef {object} Slide
 * @property {string} anchor  its address
 * @property {HTMLElement} source  the part of the page, or the first of them
 * @property {Element[]} passages  all the parts, if it is made of marked prose
 * @property {"heading" | "text" | "figure"} kind
 * @property {boolean} optional  whether it lies in a section that is marked so
 * @property {Element | null} section
 * @property {Element | null} withheld  a proof, a solution or an answer, which opens on request
 */

/** @type {Outlined[]} */
export const outline = JSON.parse(document.getElementById("live-slides")?.textContent ?? "[]");

/**
 * @param {Element} article
 * @returns {Slide[]}
 */
export function findSlides(article) {
  return outline.flatMap(({ anchor, source: selector, kind, optional, withheld }) => {
    const parts = [...article.querySelectorAll(selector)];
    const [source] = parts;
    if (!(source instanceof HTMLElement)) return []; // a figure whose cell has failed
    if (kind === "question") source.id = anchor; // if the build gave it, search would list it
    return {
      anchor,
      source,
      passages: kind === "prose" ? parts : [],
      kind: kind === "heading" || kind === "figure" ? kind : "text",
      optional,
      section: source.parentElement?.closest("section") ?? null,
      withheld: withheld ? article.querySelector(withheld) : null,
    };
  });
}

/**
 * The words of a section's heading, with their formulas.
 * @param {Element | null} section
 */
export function heading(section) {
  const title = section?.querySelector(":scope > :is(h1, h2, h3, h4)");
  return title ? [...copy(title).childNodes] : [];
}

/**
 * What a slide of text shows.
 * @param {Slide} slide
 */
export function content({ source, passages, kind, section }) {
  if (kind === "heading") {
    const notes = [...source.querySelectorAll(":scope > .optional-note")].map(copy);
    return [html("h2", {}, ...heading(source)), ...notes];
  }
  if (source.matches(".question")) return [asked(source)];
  if (source.matches("section"))
    return [titled(heading(source), [...source.children].slice(1).map(copy))];
  if (!passages.length) return [box(source)];
  const made = titled(heading(section), passages.map(copy));
  for (const note of made.querySelectorAll(".admonition")) note.replaceWith(box(note));
  return [made];
}

/**
 * A few words by which a slide is known. They give no answer away, as a figure's caption might.
 * @param {Slide} slide
 * @returns {(Node | string)[]}
 */
export function name({ anchor, source, passages, kind }) {
  if (source.matches("section")) return heading(source);
  if (kind === "figure") {
    const words = anchor.replace(/^figure-|-\d+$/g, "").replaceAll("-", " ");
    return [`${source.querySelector(".caption-number")?.textContent.trim()}: ${words}`];
  }
  const first = passages.length ? "p, div.math" : ".admonition-title, .question-title";
  return [...copy(source.querySelector(first) ?? source).childNodes];
}

/**
 * @param {(Node | string)[]} title
 * @param {Element[]} blocks
 */
const titled = (title, blocks) =>
  html("div", { class: "slide-box" }, html("h2", {}, ...title), ...blocks);

/**
 * A question as a class sees it, with no trace of the presenter's own answer.
 * @param {Element} source
 */
function asked(source) {
  const made = copy(source);
  const options = [...made.querySelectorAll("[data-number]")]
    .map((option) =>
      html("li", { value: option.getAttribute("data-number") ?? "" }, ...option.childNodes),
    )
    .sort((a, b) => a.value - b.value);
  part(made, ".question-title b").append(":");
  const list = options.length ? [html("ol", {}, ...options)] : [];
  const title = [...part(made, ".question-title").childNodes];
  return titled(title, [part(made, ".question-prompt"), ...list]);
}

/**
 * A box of the page with its title, unfolded. A box inside it, such as a hint, stays folded.
 * @param {Element} source
 * @returns {HTMLElement}
 */
export function box(source, inner = false) {
  const [title, ...rest] = copy(source).children;
  const words = source.matches(".question-answer") ? ["Answer"] : [...title.childNodes];
  const made = inner
    ? html("details", { class: "slide-box" }, html("summary", {}, ...words), ...rest)
    : titled(words, rest);
  for (const answer of made.querySelectorAll(".solution, .argument")) answer.remove();
  for (const hint of made.querySelectorAll(".admonition")) hint.replaceWith(box(hint, true));
  return made;
}

/** @param {Element} source */
function copy(source) {
  const made = /** @type {Element} */ (source.cloneNode(true));
  for (const control of made.querySelectorAll("button, .headerlink")) control.remove();
  for (const part of [made, ...made.querySelectorAll("[id], [tabindex]")]) {
    part.removeAttribute("id");
    part.removeAttribute("tabindex");
  }
  return made;
}
