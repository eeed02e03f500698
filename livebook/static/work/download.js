// "Download my notebook": the chapter's own file, with the reader's edits and answers in it.

import { answers } from "./answers.js";
import { book, inBook } from "../page/book.js";
import { button, html } from "../page/dom.js";
import { jsonText, notify, saveText } from "../page/notice.js";

/**
 * @typedef {import("../cell/notebook.js").Notebook} Notebook
 * @typedef {object} Stored  a cell in nbformat 4
 * @property {string} cell_type
 * @property {string} [id]
 * @property {{tags?: string[]}} metadata
 * @property {string | string[]} source
 */

const NAME = "Download my notebook";

/** @param {Notebook} notebook */
export const downloadButton = (notebook) => button(NAME, () => download(notebook));

/**
 * Without scripts these links give the book's own text, which would lack the reader's work.
 * @param {Notebook} notebook
 */
export function takeOverDownloads(notebook) {
  for (const link of document.querySelectorAll(".live-bar a[download]")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      download(notebook);
    });
  }
  for (const link of document.querySelectorAll(".btn-download-source-button")) {
    const item = button("", () => download(notebook), {
      class: link.className,
      "aria-label": NAME,
    });
    const label = html("span", { class: "btn__text-container" }, NAME);
    item.append(...link.querySelectorAll(".btn__icon-container"), label);
    link.replaceWith(item);
  }
}

/** @param {Notebook} notebook */
async function download({ views, edits }) {
  /** @type {{cells: Stored[]} | null} */
  const file = await fetch(inBook(book.notebook), { cache: "no-cache" })
    .then((response) => response.json())
    .catch(() => null);
  if (!file?.cells)
    return notify("The notebook could not be fetched. Check your connection and try again.");
  const { cells } = file;
  const homeless = [...edits.orphans, ...views.flatMap((view) => edits.versions(view.original))];
  const leftOver = homeless.filter((edit) => !edit.folded).map((edit) => edit.edited);
  let firstEdit = cells.length;
  for (const { original, source } of views.filter((view) => view.edited)) {
    const cell = cells[original.index];
    // The book may have been published again since this page was loaded.
    if (cell?.cell_type === "code" && [cell.source].flat().join("") === original.source) {
      cell.source = lines(source);
      firstEdit = Math.min(firstEdit, original.index);
    } else {
      leftOver.push(source);
    }
  }
  for (const [place, cell] of cells.entries()) {
    if (cell.metadata.tags?.includes("install")) cell.source = lines(installation());
    if (cell.cell_type === "code" && place >= firstEdit)
      Object.assign(cell, { outputs: [], execution_count: null });
  }
  addAnswers(cells);
  if (leftOver.length) {
    const source = lines(appendix(leftOver));
    cells.push({
      cell_type: "markdown",
      id: cells[0].id && "other-versions",
      metadata: {},
      source,
    });
  }
  saveText(book.notebook.slice(book.notebook.lastIndexOf("/") + 1), jsonText(file));
}

/**
 * What the reader has typed, written, chosen or ordered, each in a cell below its question.
 * @param {Stored[]} cells
 */
function addAnswers(cells) {
  for (const [name, answer] of answers()) {
    const text = answer.text ?? answer.places?.map((place) => place + 1).join(", ");
    const asks = new RegExp(`^:name: +${name} *$`, "m");
    const place = cells.findIndex(({ source }) => asks.test([source].flat().join("")));
    if (place < 0 || !text?.trim()) continue;
    const source = lines(`*Your answer:*\n\n${fenced(text, "text")}`);
    const id = cells[place].id && `answer-${cells.length}`;
    cells.splice(place + 1, 0, { cell_type: "markdown", id, metadata: {}, source });
  }
}

/** @param {string} text */
const lines = (text) => text.split(/(?<=\n)/);

function installation() {
  // Both addresses outlast a new edition of the site; see wheels.py.
  const [wheel, index] = [book.wheel, book.wheels].map(
    (path) => inBook(path).replaceAll("$", "%24"), // IPython and the shell would expand it
  );
  const { protocol, host } = new URL(index);
  const trust = protocol === "http:" ? ` --trusted-host "${host}"` : ""; // or pip skips the index
  return (
    "**No module named `kernellab`?** This notebook needs the book's own package, which is not " +
    "on PyPI. Run these lines in a new cell, and restart the kernel. They also bring an older " +
    "copy of the package up to date.\n\n" +
    fenced(
      `%pip install "kernellab[chapters] @ ${wheel}"\n` +
        `%pip install --force-reinstall --no-deps --no-index${trust} -f "${index}" kernellab`,
    )
  );
}

/** @param {string[]} versions */
function appendix(versions) {
  const about =
    "You wrote these in the web book, in another tab or browser, or in cells that have since changed.";
  return ["## Your other versions", about, ...versions.map((code) => fenced(code))].join("\n\n");
}

/**
 * Code as Markdown, in a fence longer than any that it holds.
 * @param {string} code
 */
function fenced(code, language = "python") {
  const fence = `${(code.match(/`{3,}/g) ?? ["``"]).sort().pop()}\``;
  return `${fence}${language}\n${code}\n${fence}`;
}
