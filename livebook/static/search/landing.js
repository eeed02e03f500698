// Arriving from a search result: mark the words that were found, and bring the first into view.

import { html } from "../page/dom.js";

/** The parameter of a result's address that holds the words. */
export const MARK = "mark";
const UNMARKED = "script, noscript, svg, output, .math, .cm-editor, .headerlink";

/** @param {string[]} words  to mark in the passage that the address names */
export function land(words) {
  for (const mark of document.querySelectorAll("mark.found")) mark.replaceWith(...mark.childNodes);
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!target) return;
  const marks = markWords(target.matches("dt") ? (target.parentElement ?? target) : target, words);
  const first = marks.find((mark) => !mark.closest(".toggle-hidden, details")) ?? marks[0];
  for (let box = first?.parentElement; box; box = box.parentElement) {
    if (box instanceof HTMLDetailsElement) box.open = true;
    if (box.matches(".toggle-hidden")) box.querySelector("button")?.click();
  }
  target.scrollIntoView({ behavior: "instant" });
  if (first && first.getBoundingClientRect().bottom > 0.85 * innerHeight) {
    first.scrollIntoView({ behavior: "instant", block: "center" });
  }
}

/**
 * @param {Element} passage
 * @param {string[]} words
 */
function markWords(passage, words) {
  const wanted = new Set(words);
  const texts = [];
  const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  return texts.flatMap((text) => {
    if (text.parentElement?.closest(UNMARKED)) return [];
    const parts = text.data
      .split(/([\p{L}\p{N}_]+)/u)
      .map((part) =>
        wanted.has(part.toLowerCase()) ? html("mark", { class: "found" }, part) : part,
      );
    const marks = parts.filter((part) => typeof part !== "string");
    if (marks.length) text.replaceWith(...parts);
    return marks;
  });
}

const address = new URL(location.href);
const words = address.searchParams.get(MARK);
if (words) {
  address.searchParams.delete(MARK); // so that a reload keeps the reader's place
  history.replaceState(history.state, "", address);
  // The browser goes on holding the anchor in view until the page has loaded.
  const arrive = () => requestAnimationFrame(() => land(words.split(" ")));
  if (document.readyState === "complete") arrive();
  else addEventListener("load", arrive);
}
