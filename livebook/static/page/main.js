// Bring the page's figures and cells to life.

import { Notebook } from "../cell/notebook.js";
import { FigureView } from "../figure/figure.js";
import { page, python } from "./page.js";
import { keepSettings } from "../figure/settings.js";
import { part } from "./dom.js";

const figures = [...document.querySelectorAll("live-figure")].map((element) => {
  /** @type {Description} */
  const description = JSON.parse(part(element, "script").textContent);
  // The book's own figures come from the book's own cells, never from the reader's edits.
  return new FigureView(element, description, page.cells, python);
});
new Notebook(page, python, figures);

const linked = figures.find((figure) => figure.follow(location.search));
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
keepSettings(figures, visit.type === "back_forward");
// The browser goes to an anchor by itself, and after Reload or Back to the reader's own place.
if (!document.querySelector(":target") && visit.type === "navigate")
  linked?.element.scrollIntoView({ behavior: "instant" });
