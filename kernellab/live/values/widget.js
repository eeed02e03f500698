// The front end of `Values` in __init__.py, which joins it with the files that it imports.

import { ValuesView } from "./view.js";

/**
 * @param {object} view
 * @param {{get(key: "scene"): Scene, on(event: string, listener: () => void): void}} view.model
 * @param {HTMLElement} view.el
 */
function render({ model, el }) {
  const view = new ValuesView((array) => /** @type {any} */ (array).values, 4);
  Object.assign(el, { tabIndex: 0, role: "group", ariaLabel: "Text and tables" });
  Object.assign(el.style, { maxWidth: "720px", maxHeight: "28em", overflow: "auto" });
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take the arrow keys
  el.append(view.element);
  const show = () => view.show(model.get("scene"));
  model.on("change:scene", show);
  show();
}

export default { render };
