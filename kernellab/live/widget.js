// The front end of `Grips` in editors.py, which joins it with the two files that it imports.

import { Grips } from "./grips.js";

/**
 * @typedef {object} State
 * @property {boolean} ready
 * @property {import("./grips.js").Limits} control
 * @property {(Grips["axes"] & {box: number[]}) | null} area
 * @property {Grips["points"]} points
 * @property {number} chosen
 * @property {boolean} adding
 * @typedef {object} Model
 * @property {<K extends keyof State>(key: K) => State[K]} get
 * @property {<K extends keyof State>(key: K, value: State[K]) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 */

/** @param {{model: Model, el: HTMLElement}} view */
function render({ model, el }) {
  const grips = new Grips(model.get("control"), () => {
    const { points, chosen } = grips; // each `set` calls `show`, with only a part of the news
    model.set("points", points);
    model.set("chosen", chosen);
    model.save_changes();
  });
  const panel = el.appendChild(grips.element);
  el.classList.add("kernellab-grips");
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take the arrow keys

  function show() {
    const area = model.get("area");
    panel.hidden = !area;
    if (!area) return;
    const [left, top, width, height] = area.box.map((share) => `${100 * share}%`);
    Object.assign(panel.style, { left, top, width, height });
    panel.classList.toggle("adding", model.get("adding"));
    grips.axes = area;
    grips.set(model.get("points"), model.get("chosen"));
  }

  panel.onclick = ({ target, clientX, clientY }) => {
    if (target === panel) grips.add(grips.at(clientX, clientY));
  };
  for (const key of ["area", "points", "chosen", "adding"]) model.on(`change:${key}`, show);
  show();
}

/** @param {{model: Model}} widget */
function initialize({ model }) {
  model.set("ready", true);
  model.save_changes();
}

export default { initialize, render };
