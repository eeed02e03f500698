// Asking the missed questions again, one at a time. Each is taken from its chapter's own page.

import { book, inBook } from "../page/book.js";
import { button, html, part } from "../page/dom.js";
import { giveTabStops } from "../page/scrollers.js";
import { nameFormulas } from "../text/spoken.js";
import { ask } from "./kinds.js";

/** @typedef {Entry & {page: string}} Missed */
/** @type {Record<string, string>} These are worked at in their places. */
const ELSEWHERE = { goal: "Try it again in its figure", written: "Go on with your answer" };

/** @type {(page: string, anchor: string) => string} */
export const addressOf = (page, anchor) =>
  `${page === book.name ? "" : inBook(`${page}.html`)}#${anchor}`;

/**
 * @param {HTMLElement} place
 * @param {Missed[]} missed
 * @param {() => void} done
 */
export async function review(place, missed, done, at = 0) {
  const entry = missed[at];
  const { page, passage, name, kind, called, title } = entry;
  const asked = ELSEWHERE[kind]
    ? [
        html(
          "p",
          {},
          html("a", { href: addressOf(page, name) }, `${called}, ${title}`),
          `. ${ELSEWHERE[kind]}.`,
        ),
      ]
    : await fetched(entry);
  const heading = html("p", { tabindex: -1 }, `Review, ${at + 1} of ${missed.length}.`);
  const link = html("a", { href: addressOf(page, passage[0]) }, passage[1]);
  const next = button("Next", () => review(place, missed, done, at + 1));
  place.replaceChildren(
    heading,
    html("div", { class: "bd-content" }, ...asked),
    html("p", {}, "The passage that explains it: ", link),
    at + 1 < missed.length ? next : "",
    button("Back to the map", done),
  );
  const question = place.querySelector("book-question");
  if (question instanceof HTMLElement) ask(question, true);
  nameFormulas(place);
  giveTabStops(place);
  heading.focus();
}

/**
 * A question as the build wrote it, below the exercise that it is a part of.
 * @param {Missed} entry
 */
async function fetched({ page, name, exercise }) {
  const address = inBook(`${page}.html`);
  const text = await fetch(address)
    .then((response) => response.text())
    .catch(() => "");
  const source = new DOMParser().parseFromString(text, "text/html");
  const question = source.getElementById(name);
  if (!question)
    return [html("p", {}, "This question could not be fetched. Check your connection.")];
  // Its figure is not here, so a prediction is a plain choice.
  question.removeAttribute("data-prediction");
  part(question, ".question-buttons button").textContent = "Check";
  const statement = source.getElementById(exercise);
  const box = html("div", {}, statement ?? "", question);
  for (const hint of box.querySelectorAll(".dropdown")) hint.remove();
  for (const named of box.querySelectorAll("[id]")) named.removeAttribute("id");
  for (const input of box.querySelectorAll("input[name]")) input.setAttribute("name", "review");
  for (const link of box.querySelectorAll("a"))
    link.href = new URL(link.getAttribute("href") ?? "", address).href;
  return [box];
}
