// On every page: bring the questions to life.

import { followFigureLinks } from "./figures.js";
import { ask } from "./kinds.js";

for (const element of document.querySelectorAll("book-question, book-writing")) {
  ask(/** @type {HTMLElement} */ (element));
}
followFigureLinks();
