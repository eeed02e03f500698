// A reader's own files: handed to the page's Python, and kept for their next visit.

import { button, html } from "../page/dom.js";
import { fileButton } from "../page/notice.js";
import { change, take } from "./shelf.js";

export const DATA_MEGABYTES = 20;

/** @typedef {Map<string, Uint8Array>} Files */

export class DataFiles {
  /** Names the files, each with a button to remove it. */
  list = html("ul", { class: "live-files" });
  #python;

  /** @param {import("../python/python.js").Python} python */
  constructor(python) {
    this.#python = python;
    take("files").then((/** @type {Files} */ files = new Map()) => {
      for (const [name, content] of files) if (!python.files.has(name)) this.#give(name, content);
    });
  }

  button() {
    return fileButton("Add a data file", DATA_MEGABYTES, async (content, given) => {
      const name = given.normalize(); // macOS splits é in two, and a keyboard does not
      this.#give(name, content);
      const kept = await change("files", (files) => new Map(files).set(name, content));
      const literal = JSON.stringify(name);
      const example = /\.np[yz]$/i.test(name)
        ? `np.load(${literal})`
        : `X, y = kl.read_table(${literal})`;
      const news = kept
        ? "Python has your file, and this browser keeps it."
        : "Python has your file until you leave this page: the browser’s storage is blocked or full.";
      return `${news} Read it by its name: ${example}`;
    });
  }

  /** @param {string} name */
  #remove(name) {
    this.#give(name, undefined);
    change("files", (/** @type {Files} */ files = new Map()) => (files.delete(name), files));
  }

  /**
   * @param {string} name
   * @param {Uint8Array | undefined} content
   */
  #give(name, content) {
    this.#python.give(name, content);
    const entries = [...this.#python.files.keys()].map((file) => {
      const remove = button("Remove", () => this.#remove(file), { "aria-label": `Remove ${file}` });
      return html("li", {}, html("span", {}, file), remove);
    });
    this.list.replaceChildren(...entries);
  }
}
