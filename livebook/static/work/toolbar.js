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
  const map = html("div");
  const dialog = workDialog(notebook, map);
  const drawMap = () =>
    import("../question/map.js").then(
      (module) => module.drawMap(map),
      () => map.replaceChildren("The map could not be loaded. Check your connection and reload."),
    );
  const show = () => {
    dialog.showModal();
    notify("");
    drawMap();
  };
  const open = button("My work", show, { "aria-haspopup": "dialog" });
  addEventListener("live-imported", drawMap);
  document.body.append(dialog);
  document
    .querySelector(".header-article-items__start")
    ?.append(html("div", { class: "live-toolbar" }, restart, download, open));
}

/**
 * @param {import("../cell/notebook.js").Notebook} notebook
 * @param {Element} map
 */
function workDialog(notebook, map) {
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
    html("section", {}, html("h3", {}, "What you know"), map),
    section(
      "Go on in Jupyter",
      "This page as a notebook, with your edits, your answers and the lines that install kernellab.",
      downloadButton(notebook),
    ),
    section(
      "Keep a copy, or change browser",
      "One file holds your edits and answers in the whole book. Importing it loses no code or writing.",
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
  // A link to a place on this page would lead behind the dialog.
  map.addEventListener("click", ({ target }) => {
    const link = target instanceof Element ? target.closest("a") : null;
    if (link?.pathname === location.pathname) dialog.close();
  });
  return dialog;
}
