// Points that the reader moves: a grip on each, over the panel, and a row of buttons.

import { complain } from "./controls.js";
import { button, html } from "../page/dom.js";
import { listen } from "./grips.js";
import { clamp, format, roundWithin } from "./numbers.js";

/** @type {Record<string, Pair | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FINGER = matchMedia("(pointer: coarse)");

export class HandleSet {
  /** @type {Pair[]} */
  #points = [];
  /** @type {import("./panel.js").PanelView | undefined} */
  #panel;
  #grips = html("div", { class: "live-grips" });
  /** Says on the panel which set a click adds to. */
  #badge = html("div", { class: "live-badge", "aria-hidden": "true", hidden: "" });
  #hint = html("span", { class: "live-hint" });
  #selected = -1;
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
    this.#changed = changed;
    this.limits = count ?? [control.default.length, control.default.length];
    this.radio = group
      ? html("input", { type: "radio", name: group, "aria-label": `A click adds to ${label}` })
      : null;
    this.#add = button("Add", () => this.#append(this.#freePlace()), {
      "aria-label": `Add to ${label}`,
    });
    this.#remove = button("Remove", () => this.#delete(this.#selected), {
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
    return [...this.#points];
  }

  /** @param {Pair[]} points */
  set(points) {
    this.#points = [...points];
    this.#selected = points.length - 1;
    this.#show();
  }

  /**
   * Put the grips on a panel that has just been laid out.
   * @param {import("./panel.js").PanelView | undefined} panel
   */
  attach(panel) {
    const focused = this.#grips.querySelector(":focus");
    this.#panel = panel;
    panel?.stage.append(this.#badge, this.#grips);
    if (this.control.count) {
      panel?.area.classList.add("live-addable");
      panel?.area.addEventListener("click", (event) => {
        if (this.radio?.checked ?? true) this.#append(panel.toUnits(panel.pointer(event)));
      });
    }
    this.#show();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  #show() {
    const grips = this.#grips;
    while (grips.children.length > this.#points.length) grips.lastChild?.remove();
    while (grips.children.length < this.#points.length)
      grips.append(this.#grip(grips.children.length));
    this.#points.forEach((point, index) => {
      const grip = /** @type {HTMLElement} */ (grips.children[index]);
      const [left, top] = this.#panel?.toShares(point) ?? [0, 0];
      Object.assign(grip.style, { left: `${100 * left}%`, top: `${100 * top}%` });
      grip.setAttribute(
        "aria-label",
        `${this.control.label}, point ${index + 1}, at ${point.map(format).join(", ")}`,
      );
    });
    // Not `disabled`, which would take the focus from the button that has just been pressed.
    this.#remove.ariaDisabled = this.#clear.ariaDisabled = String(this.#fewest);
    this.#add.ariaDisabled = String(this.#full);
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
    return this.#points.length <= this.limits[0];
  }

  get #full() {
    return this.#points.length >= this.limits[1];
  }

  /** @param {number} index */
  #grip(index) {
    const removal = this.control.count ? " Delete or a double click removes it." : "";
    const title = `Drag it, or use the arrow keys.${removal}`;
    const grip = html("button", { type: "button", class: "live-grip", title });
    /** Where the pointer took hold, from the point's centre. @type {Pair} */
    let hold = [0, 0];
    let before = this.#points[index];
    grip.addEventListener("focus", () => (this.#selected = index));
    grip.addEventListener("keydown", (event) => this.#press(index, event));
    listen(grip, {
      press: (event) => {
        if (!this.#panel) return;
        const [x, y] = this.#panel.pointer(event);
        const [left, top] = this.#panel.toPixels(this.#points[index]);
        hold = [x - left, y - top];
        before = this.#points[index];
        this.#selected = index;
      },
      undo: () => this.#put(index, before),
      drag: (event) => {
        if (!this.#panel) return;
        const [x, y] = this.#panel.pointer(event);
        this.#move(index, this.#panel.toUnits([x - hold[0], y - hold[1]]));
      },
      doubleClick: () => this.#delete(index),
    });
    return grip;
  }

  /**
   * @param {number} index
   * @param {KeyboardEvent} event
   */
  #press(index, event) {
    const arrow = ARROWS[event.key];
    if (arrow && this.#panel && !event.altKey) {
      const [x, y] = this.#panel.toPixels(this.#points[index]);
      const stride = event.shiftKey ? 25 : 5;
      const moved = this.#panel.toUnits([x + stride * arrow[0], y + stride * arrow[1]]);
      const [oldX, oldY] = this.#points[index];
      this.#move(index, arrow[0] ? [moved[0], oldY] : [oldX, moved[1]]);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.#delete(index);
      const next = this.#grips.children[Math.min(index, this.#points.length - 1)] ?? this.#add;
      /** @type {HTMLElement} */ (next).focus();
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * @param {number} index
   * @param {Pair} point
   */
  #move(index, point) {
    const [x, y] = [this.control.x, this.control.y].map(([low, high], side) =>
      clamp(roundWithin(point[side], high - low, 500), low, high),
    );
    this.#put(index, [x, y]);
  }

  /**
   * @param {number} index
   * @param {Pair} point
   */
  #put(index, point) {
    this.#points[index] = point;
    this.#show();
    this.#changed();
  }

  /** @param {Pair} point */
  #append(point) {
    this.radio?.click();
    if (this.#full)
      return complain(this.element, `Full: there is room for ${this.limits[1]}. Remove one first.`);
    this.#selected = this.#points.length;
    this.#move(this.#selected, point);
  }

  /** @param {number} index */
  #delete(index) {
    if (this.#fewest) return;
    this.set(this.#points.filter((_, other) => other !== index));
    this.#changed();
  }

  /**
   * Steps by irrational shares never land twice on one place; each set starts somewhere else.
   * @returns {Pair}
   */
  #freePlace() {
    const row = [...(this.element.parentElement?.children ?? [])].indexOf(this.element);
    const step = this.#points.length + 101 * row;
    /** @type {(range: Pair, stride: number) => number} */
    const along = ([low, high], stride) =>
      low + (high - low) * (0.1 + 0.8 * ((0.5 + step * stride) % 1));
    return [along(this.control.x, 0.7549), along(this.control.y, 0.5698)];
  }
}
