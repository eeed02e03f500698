// In "My work": what the reader knows, chapter by chapter, and the way into a review.

import { book, inBook, root } from "../page/book.js";
import { button, html } from "../page/dom.js";
import { answerTo, WITHHELD } from "../work/answers.js";
import { isSolved, keyOf, read } from "../work/storage.js";
import { addressOf, review } from "./review.js";

/** @typedef {"right" | "wrong" | "untried"} Standing */
/** @typedef {{called: string, title: string, href: string, standing: Standing}} Item */
const SIGNS = { right: "✓", wrong: "✗", untried: "○" };

/**
 * Draw the map afresh.
 * @param {HTMLElement} place
 */
export async function drawMap(place) {
  /** @type {Chapter[] | undefined} */
  const chapters = await fetch(inBook(book.questions), { cache: "no-cache" })
    .then((response) => response.json())
    .catch(() => undefined);
  if (!chapters)
    return place.replaceChildren("The list of questions could not be fetched. Try again later.");
  const missed = chapters.flatMap(({ page, questions }) =>
    questions
      .filter((entry) => entry.stamp !== WITHHELD && answerTo(entry)?.missed)
      .map((entry) => ({ ...entry, page })),
  );
  const start = button(`Review the missed questions (${missed.length})`, () =>
    review(place, missed, () => drawMap(place)),
  );
  const about = missed.length
    ? "A question stays in the review until you get it right there at the first try."
    : "A question that you miss will be asked again here.";
  const hadFocus = place.contains(document.activeElement);
  const rest = chapters.filter(({ leftOut }) => leftOut).map(row);
  const fold = html("summary", {}, "Not in this course");
  place.replaceChildren(
    html("p", {}, about),
    missed.length ? start : "",
    ...chapters.filter(({ leftOut }) => !leftOut).map(row),
    rest.length ? html("details", { class: "course-rest" }, fold, ...rest) : "",
  );
  if (hadFocus) place.querySelector("summary")?.focus();
}

/** @param {Chapter} chapter */
function row(chapter) {
  const items = [...questionsOf(chapter), ...codeOf(chapter)];
  const counts = Object.keys(SIGNS).flatMap((standing) => {
    const count = items.filter((item) => item.standing === standing).length;
    return count ? `${count} ${standing}` : [];
  });
  const signs = items.map(({ standing }) => html("i", { "data-standing": standing }));
  const summary = html(
    "summary",
    {},
    html("span", {}, chapter.title),
    html("small", {}, counts.join(", ")),
    html("span", { class: "map-strip", "aria-hidden": "true" }, ...signs),
  );
  const list = items.map(({ called, title, href, standing }) => {
    const sign = html("span", { role: "img", "aria-label": standing }, SIGNS[standing]);
    const link = html("a", { href }, title ? `${called}: ${title}` : called);
    return html("li", { "data-standing": standing }, sign, link);
  });
  return html("details", { class: "map-chapter" }, summary, html("ul", {}, ...list));
}

/** @type {(chapter: Chapter) => Item[]} */
const questionsOf = ({ page, questions }) =>
  questions.map((entry) => {
    const { state } = answerTo(entry) ?? {};
    const isMissed = state === "wrong" || state === "shown";
    const standing = state === "right" ? state : isMissed ? "wrong" : "untried";
    return { ...entry, href: addressOf(page, entry.name), standing };
  });

/** @type {(chapter: Chapter) => Item[]} */
function codeOf({ page }) {
  const solved = read(keyOf(root, page)).filter(isSolved);
  return Object.entries(book.chapters[page] ?? {}).map(([label, number]) => ({
    called: `Exercise ${number}`,
    title: "your code",
    href: addressOf(page, label),
    standing: solved.some(({ passed }) => passed?.exercise === label) ? "right" : "untried",
  }));
}
