// All the controls of one figure.

import { choice, word } from "./controls.js";
import { html } from "../page/dom.js";
import { HandleSet } from "./handles.js";
import { slider } from "./slider.js";

let figures = 0;

export class Inputs {
  #controls;
  /** @type {Input[]} */
  #inputs;

  /**
   * @param {Control[]} controls
   * @param {() => void} changed
   * @param {(name: string) => any[] | undefined} framed  the values that a slider is held to
   */
  constructor(controls, changed, framed) {
    const group = `live-adds-${figures++}`;
    const addable = controls.flatMap((control) =>
      control.kind === "handles" && control.count ? control : [],
    );
    this.#controls = controls;
    this.#inputs = controls.map((control) => {
      if (control.kind === "slider") return slider(control, changed, () => framed(control.name));
      if (control.kind === "choice") return choice(control, changed);
      if (control.kind === "word") return word(control, changed);
      const rivals = addable.filter((other) => other.panel === control.panel);
      const shared = control.count && rivals.length > 1;
      const handles = new HandleSet(
        control,
        changed,
        shared ? `${group}-${control.panel}` : undefined,
      );
      if (handles.radio) handles.radio.checked = control === rivals[0];
      return handles;
    });
    this.element = html(
      "div",
      { class: "live-controls" },
      ...this.#inputs.map((input) => input.element),
    );
    // A radio button is not told when it loses its tick, so every set is.
    const showChosen = () => {
      for (const input of this.#inputs) if (input instanceof HandleSet) input.showChosen();
    };
    this.element.addEventListener("change", showChosen);
    showChosen();
  }

  /** @returns {Values} */
  get values() {
    return Object.fromEntries(this.#controls.map(({ name }, i) => [name, this.#inputs[i].get()]));
  }

  /** A control that is not named goes to its default. */
  set values(values) {
    const given = new Map(Object.entries(values));
    this.#controls.forEach((control, i) =>
      this.#inputs[i].set(given.get(control.name) ?? control.default),
    );
  }

  /** @param {import("./panel.js").PanelView[]} panels */
  attach(panels) {
    for (const input of this.#inputs) {
      if (input instanceof HandleSet) input.attach(panels[input.control.panel]);
    }
  }
}
