// A page as a list of slides. Each is a part of the page itself, so no text is kept twice.

import { html } from "../page/dom.js";

/**
 * @typedef {object} Slide
 * @property {HTMLElement} source  the part of the page; its id is the slide's address
 * @property {"heading" | "text" | "figure"} kind
 * @property {Element} [withheld]  a proof or a solution, which opens on request
 */

const PARTS = "section, .admonition.tip, .proof, .exercise, .solution, live-figure";

/** @param {Element} article */
export function findSlides(article) {
  /** @type {Slide[]} */
  const slides = [];
  let questions = 0;
  for (const source of /** @type {NodeListOf<HTMLElement>} */ (article.querySelectorAll(PARTS))) {
    if (source.parentElement?.closest(".proof, .exercise, .solution, #further-reading")) continue;
    if (source.matches(".argument, .solution")) {
      const statement = slides.findLast((slide) => slide.source.matches(".proof, .exercise"));
      if (statement) statement.withheld ??= source;
    } else if (source.matches("live-figure")) {
      slides.push({ source, kind: "figure" });
    } else if (!source.matches("section")) {
      source.id ||= `question-${++questions}`;
      slides.push({ source, kind: "text" });
    } else if (heading(source) && source.id !== "further-reading") {
      slides.push({ source, kind: source.id === "summary" ? "text" : "heading" });
    }
  }
  return slides;
}

/** @param {Slide} slide */
export const anchor = ({ source }) => source.id || source.querySelector("figure")?.id || "";

/** @param {Element | null | undefined} section */
export const heading = (section) => section?.querySelector(":scope > :is(h1, h2, h3, h4)");

/**
 * What a slide of text shows.
 * @param {Slide} slide
 */
export function content({ source, kind }) {
  if (kind === "heading") return [copy(heading(source) ?? source)];
  return source.matches("section") ? [...source.children].map(copy) : [box(source)];
}

/**
 * A box of the page with its title, unfolded. A box inside it, such as a hint, stays folded.
 * @param {Element} source
 * @returns {HTMLElement}
 */
export function box(source, inner = false) {
  const [title, ...rest] = copy(source).children;
  const made = html(inner ? "details" : "div", { class: "slide-box" });
  made.append(html(inner ? "summary" : "h2", {}, ...title.childNodes), ...rest);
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
