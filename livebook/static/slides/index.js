// The ways into a chapter's slides: "Present" and its key, a figure's "Full screen", and the address.

import { button, part } from "../page/dom.js";
import { Deck } from "./deck.js";
import { addressed, inView, isPresenting, kept } from "./place.js";
import { findSlides, outline } from "./slides.js";

const article = part(document, "article.bd-article");
/** @type {Deck | undefined} */
let deck;

/** @param {import("./place.js").Place} place */
function present(place) {
  if (!deck?.isOpen) deck = new Deck(findSlides(article), article);
  deck.go(place);
}

/**
 * Go on where the slides were left. The first time, begin at the part of the page that is in view.
 * @param {boolean} tabbed  to the button, which has scrolled the page, so that only the address tells
 */
function resume(tabbed) {
  present(kept() ?? (tabbed ? addressed() : inView(findSlides(article))));
}

function followAddress() {
  if (isPresenting()) present(addressed());
  else if (deck?.isOpen) deck.remove();
}

/**
 * A letter alone would open the slides when a reader dictates. On a Mac this key types π in a field.
 * @param {KeyboardEvent} event
 */
function isPresentKey({ altKey, ctrlKey, metaKey, key, code, target }) {
  const isField = target instanceof Element && target.matches("input, textarea, [contenteditable]");
  const isP = /^[a-z]$/i.test(key) ? /p/i.test(key) : code === "KeyP" && !isField;
  return altKey && !ctrlKey && !metaKey && isP;
}

if (outline.length) {
  const about = { title: "Show this page as slides (Alt+P)", "aria-keyshortcuts": "Alt+P" };
  const open = button("Present", () => resume(open.matches(":focus-visible")), {
    class: "live-button slides-open",
    ...about,
  });
  part(document, ".article-header-buttons").prepend(open);
  for (const figure of article.querySelectorAll("live-figure")) {
    const fill = () => present({ anchor: part(figure, "figure").id, revealed: true });
    const enlarge = button("", fill, { class: "live-button slides-fill", title: "Full screen" });
    enlarge.ariaLabel = "Full screen";
    figure.querySelector(".live-footer")?.append(enlarge);
  }
  addEventListener("keydown", (event) => {
    if (!isPresentKey(event)) return;
    event.preventDefault();
    if (deck?.isOpen) deck.close();
    else if (!document.querySelector("dialog:modal")) resume(false);
  });
  addEventListener("popstate", followAddress);
  followAddress();
}
