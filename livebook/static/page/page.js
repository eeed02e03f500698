// What the build says about this page, and the page's one Python.

import { Python } from "../python/python.js";

/** @type {Page} */
export const page = JSON.parse(document.getElementById("live-page")?.textContent ?? "");
export const python = new Python(page.python);
