// On every page: tick the solved code exercises, under each chapter in the contents.

import { book, inBook, root } from "../page/book.js";
import { html } from "../page/dom.js";
import { isSolved, keyOf, read, watch } from "./storage.js";

const entries = [...document.querySelectorAll(".bd-docs-nav a")].filter(
  (entry) => entry instanceof HTMLAnchorElement,
);

for (const [name, exercises] of Object.entries(book.chapters)) {
  const address = inBook(`${name}.html`);
  const entry = entries.find((link) =>
    name === book.name ? link.classList.contains("current") : link.href === address,
  );
  const list = html("ul", { class: "live-solved", "aria-label": "Code exercises" });
  let shown = "";
  watch(() => {
    const passed = read(keyOf(root, name)).filter(isSolved);
    const solved = Object.keys(exercises).filter((label) =>
      passed.some((edit) => edit.passed?.exercise === label),
    );
    if (solved.join() === shown) return;
    shown = solved.join();
    const marks = Object.entries(exercises).map(([label, number], nth) =>
      mark(
        `${name === book.name ? "" : address}#${label}`,
        number || `${nth + 1}`,
        solved.includes(label),
      ),
    );
    list.replaceChildren(...marks);
    if (solved.length) entry?.after(list);
    else list.remove();
  });
}

/**
 * @param {string} href
 * @param {string} number
 * @param {boolean} solved
 */
function mark(href, number, solved) {
  const title = `Exercise ${number}, ${solved ? "solved" : "not solved yet"}`;
  const attributes = { href, title, "aria-label": title, "data-solved": String(solved) };
  return html("li", {}, html("a", attributes, solved ? `✓ ${number}` : number));
}
