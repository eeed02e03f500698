// The buttons that stay at the top of a page with cells, and the dialog behind "My work".

import { DATA_MEGABYTES } from "./data.js";
import { button, html } from "../page/dom.js";
import { downloadButton } from "./download.js";
import { notify } from "../page/notice.js";
import { importButton } from "./transfer.js";

const RESTARTED = "Python was restarted, so its variables were reset. Your code is kept.";

/**
 * @param {import("../cell/notebook.js").Notebook} notebook
 * @param {import("../python/python.js").Python} python
 */
export function addToolbar(notebook, python) {
  const restart = button(
    "Restart",
    () => {
      python.stop(RESTARTED);
      notify(RESTARTED, true);
    },
    { "aria-label": "Restart Python" },
  );
  restart.append(html("span", { class: "live-wide" }, " Python"));
  const download = downloadButton(notebook);
  download.classList.add("live-wide");
  const dialog = workDialog(notebook);
  const open = button("My work", () => (dialog.showModal(), notify("")), {
    "aria-haspopup": "dialog",
  });
  document.body.append(dialog);
  document
    .querySelector(".header-article-items__start")
    ?.append(html("div", { class: "live-toolbar" }, restart, download, open));
}

/** @param {import("../cell/notebook.js").Notebook} notebook */
function workDialog(notebook) {
  /** @type {(title: string, about: string, ...buttons: Element[]) => Element} */
  const section = (title, about, ...buttons) =>
    html("section", {}, html("h3", {}, title), html("p", {}, about), ...buttons);
  const dialog = html(
    "dialog",
    { class: "live-dialog", "aria-label": "My work", closedby: "any" },
    html(
      "header",
      {},
      html("h2", {}, "My work"),
      button("Close", () => dialog.close()),
    ),
    notebook.safety.status,
    html("p", {}, "The contents tick the code exercises that you have solved."),
    section(
      "Go on in Jupyter",
      "This page as a notebook, with your edits and the lines that install kernellab.",
      downloadButton(notebook),
    ),
    section(
      "Keep a copy, or change browser",
      "One file holds your edits to the whole book. Importing it overwrites nothing.",
      ...notebook.safety.buttons("Export my work"),
      importButton(),
    ),
    section(
      "Use your own data",
      `Hand Python a file of at most ${DATA_MEGABYTES} MB, and read it by its name. ` +
        "It stays in this browser, for every page of the book.",
      notebook.data.list,
      notebook.data.button(),
    ),
  );
  return dialog;
}
