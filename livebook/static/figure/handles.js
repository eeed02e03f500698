// Points that the reader moves: a grip on each, over the panel, and a row of buttons.

import { Grips } from "../../../kernellab/live/grips.js";
import { announce } from "../page/announce.js";
import { button, html } from "../page/dom.js";
import { complain } from "./controls.js";
import { roundWithin } from "./numbers.js";
import { typePlace } from "./place.js";

const FINGER = matchMedia("(pointer: coarse)");
const KEYS = "Arrows move it. Enter types its place.";

export class HandleSet {
  #grips;
  /** Says on the panel which set a click adds to. */
  #badge = html("div", { class: "live-badge", "aria-hidden": "true", hidden: "" });
  #hint = html("span", { class: "live-hint" });
  #axes = ["x", "y"];
  #changed;
  #add;
  #remove;
  #clear;

  /**
   * @param {Handles} control
   * @param {() => void} changed
   * @param {string} [group]  names the radio buttons, where two sets take clicks on one panel
   */
  constructor(control, changed, group) {
    const { label, count } = control;
    this.control = control;
    this.limits = count ?? [control.default.length, control.default.length];
    this.#grips = new Grips({ ...control, count: this.limits }, (moved) => {
      if (!moved) return;
      this.#show();
      changed();
    });
    this.#changed = changed;
    // Outside an application, a screen reader keeps the arrow keys for itself.
    const about = { role: "application", ariaLabel: label, ariaDescription: KEYS };
    Object.assign(this.#grips.element, about);
    this.#grips.element.addEventListener("click", ({ target, detail }) => {
      if (detail === 0 && target instanceof HTMLElement) this.#type(target);
    });
    // The last ring has gone, and the focus must not go with it.
    this.#grips.element.addEventListener("keydown", () => this.get().length || this.#add.focus());
    this.radio = group
      ? html("input", { type: "radio", name: group, "aria-label": `A click adds to ${label}` })
      : null;
    this.#add = button("Add", () => this.#append(this.#freePlace()), {
      "aria-label": `Add to ${label}`,
    });
    this.#remove = button("Remove", () => this.#removeChosen(), {
      "aria-label": `Remove from ${label}`,
    });
    const clear = () => {
      this.set([]);
      changed();
    };
    this.#clear = button("Clear", clear, { "aria-label": `Clear ${label}` });
    const name = this.radio ? html("label", {}, this.radio, label) : html("span", {}, label);
    const tools = html(
      "span",
      { class: "live-tools" },
      ...(count ? [this.#add, this.#remove] : []),
      ...(count?.[0] === 0 ? [this.#clear] : []),
      this.#hint,
    );
    this.element = html(
      "div",
      { class: "live-control", role: "group", "aria-label": label },
      name,
      tools,
    );
    this.set(control.default);
  }

  get() {
    return [...this.#grips.points];
  }

  /** @param {Pair[]} points */
  set(points) {
    this.#grips.set(points, points.length - 1);
    this.#show();
  }

  /**
   * Put the grips on a panel that has just been laid out.
   * @param {import("./panel.js").PanelView | undefined} panel
   */
  attach(panel) {
    if (!panel) return;
    const { element, at } = this.#grips;
    const focused = element.querySelector(":focus");
    element.style.inset = panel.area.style.inset;
    panel.stage.append(this.#badge, element);
    if (this.control.count) {
      panel.area.classList.add("live-addable");
      panel.area.addEventListener("click", ({ clientX, clientY }) => {
        if (this.radio?.checked ?? true) this.#append(at(clientX, clientY));
      });
    }
    this.#grips.axes = panel.axes;
    this.#axes = [panel.axes.x.label || "across", panel.axes.y.label || "up"];
    this.#grips.set();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  #show() {
    // Not `disabled`, which would take the focus from the button that has just been pressed.
    this.#remove.ariaDisabled = this.#clear.ariaDisabled = String(this.#fewest);
    this.#add.ariaDisabled = String(this.#full);
    this.#grips.element.ariaHidden = this.#grips.points.length ? null : "true";
    this.showChosen();
  }

  /** Say whether a click on the panel adds to this set. */
  showChosen() {
    const { label, count } = this.control;
    const full = `full at ${this.limits[1]}`;
    const drag = FINGER.matches ? "hold a ring, then drag it" : "drag a ring";
    const hint = !count ? drag : this.#full ? full : "or click the plot";
    this.#hint.textContent = this.radio ? "" : `(${hint})`;
    this.#badge.textContent = this.#full ? `${label}: ${full}` : `A click adds to ${label}`;
    this.#badge.hidden = !this.radio?.checked;
  }

  get #fewest() {
    return this.#grips.points.length <= this.limits[0];
  }

  get #full() {
    return this.#grips.points.length >= this.limits[1];
  }

  /** @param {Pair} point */
  #append(point) {
    this.radio?.click();
    if (this.#full)
      return complain(this.element, `Full: there is room for ${this.limits[1]}. Remove one first.`);
    this.#grips.add(point);
    announce(`Added ${this.#grips.element.lastElementChild?.ariaLabel}.`);
  }

  #removeChosen() {
    if (this.#fewest) return;
    announce(`Removed ${this.#grips.element.children[this.#grips.chosen].ariaLabel}.`);
    this.#grips.remove(this.#grips.chosen);
  }

  /** @param {HTMLElement} ring  pressed by a key */
  #type(ring) {
    const { label, x, y } = this.control;
    const index = [...this.#grips.element.children].indexOf(ring);
    const [name, point] = [`${label}, point ${index + 1}`, this.#grips.points[index]];
    if (!point || (x[0] === x[1] && y[0] === y[1])) return;
    typePlace(this.element, ring, { name, point, ranges: [x, y], axes: this.#axes }, (place) => {
      this.#grips.set(this.#grips.points.with(index, place), index);
      this.#changed();
    });
  }

  /**
   * Steps by irrational shares never land twice on one place; each set starts somewhere else.
   * @returns {Pair}
   */
  #freePlace() {
    const row = [...(this.element.parentElement?.children ?? [])].indexOf(this.element);
    const step = this.#grips.points.length + 101 * row;
    /** @type {(range: Pair, stride: number) => number} */
    const along = ([low, high], stride) =>
      roundWithin(low + (high - low) * (0.1 + 0.8 * ((0.5 + step * stride) % 1)), high - low, 500);
    return [along(this.control.x, 0.7549), along(this.control.y, 0.5698)];
  }
}
