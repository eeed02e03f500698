// All the slides of a page by name, under their sections, to jump by.

import { button, html } from "../page/dom.js";
import { nameFormulas } from "../text/spoken.js";
import { name } from "./slides.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
/** @type {Record<string, number>} A clicker's keys go by sections. */
const LEAPS = { PageDown: 1, PageUp: -1 };

export const optionalTag = () => html("span", { class: "slide-optional" }, "optional");

/**
 * @param {import("./slides.js").Slide[]} slides
 * @param {number} current
 * @param {Element} holder
 */
export function showOverview(slides, current, holder) {
  const links = slides.map(entry);
  links[current].ariaCurrent = "true";
  const groups = html("div", { class: "slide-groups" });
  for (const link of links) {
    if (link.matches(".slide-leads") || !groups.children.length) groups.append(html("ul"));
    groups.lastElementChild?.append(html("li", {}, link));
  }
  const close = button("Back to the slide", () => dialog.close());
  const head = html("div", { class: "slide-overview-head" }, html("h2", {}, "Overview"), close);
  const dialog = html(
    "dialog",
    { class: "slide-overview", "aria-label": "Overview" },
    head,
    groups,
  );
  dialog.addEventListener("close", () => dialog.remove());
  for (const link of links) link.addEventListener("click", () => dialog.close());
  dialog.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const next = after(
      event.key,
      links,
      links.findIndex((link) => link === event.target),
    );
    if (/^(o|escape)$/i.test(event.key)) dialog.close();
    else if (next) next.focus();
    else return;
    event.preventDefault();
  });
  nameFormulas(dialog);
  holder.append(dialog);
  dialog.showModal();
  links[current].focus();
}

/**
 * @param {import("./slides.js").Slide} slide
 * @param {number} place
 */
function entry(slide, place) {
  const leads = slide.source.matches("section");
  const words = html("span", { class: "slide-name" }, ...name(slide));
  for (const link of words.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  const link = html("a", { href: `#${slide.anchor}` }, html("span", {}, `${place + 1} `), words);
  link.classList.toggle("slide-leads", leads);
  if (leads && slide.optional) link.append(" ", optionalTag());
  return link;
}

/**
 * The link to which a key leads.
 * @param {string} key
 * @param {HTMLElement[]} links
 * @param {number} from
 */
function after(key, links, from) {
  if (key in STEPS) return links[from + STEPS[key]];
  if (!(key in LEAPS)) return { Home: links[0], End: links.at(-1) }[key];
  const ahead = LEAPS[key] > 0 ? links.slice(from + 1) : links.slice(0, from).reverse();
  return ahead.find((link) => link.matches(".slide-leads"));
}
