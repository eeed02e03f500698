// Typeset in the browser. Only a book that was built without npm loads this.

import katex from "katex";

/** @param {ParentNode} parent */
export function typeset(parent) {
  for (const source of parent.querySelectorAll(".math > .tex")) {
    const displayMode = source.matches("div > *");
    const options = { displayMode, strict: false, throwOnError: false };
    katex.render(source.textContent, /** @type {HTMLElement} */ (source), options);
  }
}

typeset(document);
