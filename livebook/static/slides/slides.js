// A page as a list of slides. Each is a part of the page itself, so no text is kept twice.

import { html, part } from "../page/dom.js";

/**
 * @typedef {object} Slide
 * @property {string} anchor  its address
 * @property {HTMLElement} source  the part of the page
 * @property {"heading" | "text" | "figure"} kind
 * @property {Element | null} withheld  a proof, a solution or an answer, which opens on request
 */

/** @type {{anchor: string, source: string, kind: string, withheld?: string}[]} by outline.py */
export const outline = JSON.parse(document.getElementById("live-slides")?.textContent ?? "[]");

/**
 * @param {Element} article
 * @returns {Slide[]}
 */
export function findSlides(article) {
  return outline.flatMap(({ anchor, source: selector, kind, withheld }) => {
    const source = article.querySelector(selector);
    if (!(source instanceof HTMLElement)) return []; // a figure whose cell has failed
    if (kind === "question") source.id = anchor; // if the build gave it, search would list it
    return {
      anchor,
      source,
      kind: kind === "heading" || kind === "figure" ? kind : "text",
      withheld: withheld ? article.querySelector(withheld) : null,
    };
  });
}

/** @param {Element | null | undefined} section */
export const heading = (section) => section?.querySelector(":scope > :is(h1, h2, h3, h4)");

/**
 * What a slide of text shows.
 * @param {Slide} slide
 */
export function content({ source, kind }) {
  if (kind === "heading") return [copy(heading(source) ?? source)];
  if (source.matches(".question")) return [asked(source)];
  return source.matches("section") ? [...source.children].map(copy) : [box(source)];
}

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
  const title = html("h2", {}, ...part(made, ".question-title").childNodes);
  const list = options.length ? html("ol", {}, ...options) : "";
  return html("div", { class: "slide-box" }, title, part(made, ".question-prompt"), list);
}

/**
 * A box of the page with its title, unfolded. A box inside it, such as a hint, stays folded.
 * @param {Element} source
 * @returns {HTMLElement}
 */
export function box(source, inner = false) {
  const [title, ...rest] = copy(source).children;
  const made = html(inner ? "details" : "div", { class: "slide-box" });
  const words = source.matches(".question-answer") ? ["Answer"] : title.childNodes;
  made.append(html(inner ? "summary" : "h2", {}, ...words), ...rest);
  for (const answer of made.querySelectorAll(".solution, .argument")) answer.remove();
  for (const hint of made.querySelectorAll(".admonition")) hint.replaceWith(box(hint, true));
  return made;
}

/** @param {Element} source */
export function copy(source) {
  const made = /** @type {Element} */ (source.cloneNode(true));
  for (const control of made.querySelectorAll("button, .headerlink")) control.remove();
  for (const part of [made, ...made.querySelectorAll("[id]")]) part.removeAttribute("id");
  return made;
}
