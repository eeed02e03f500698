// A scene's description and its plotted values, as HTML. The page and Jupyter both show this.

import { LONG, PanelTables, SHORT } from "./tables.js";

export class ValuesView {
  element = make("div", { className: "live-values" });
  #description = make("p");
  #longer = make("input", { type: "checkbox" });
  #choice = make("label", {}, this.#longer, " Longer tables");
  #panels = make("div");
  /** What is on show, as JSON: a screen reader loses its place whenever that is replaced. */
  #shown = "";
  #unpack;
  #level;

  /**
   * @param {import("./series.js").Unpack} unpack
   * @param {number} level  of the panels' headings
   */
  constructor(unpack, level) {
    this.#unpack = unpack;
    this.#level = level;
    this.element.append(this.#description, this.#choice, this.#panels);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#longer.onchange = () => this.show(scene);
    const lengths = this.#longer.checked ? LONG : SHORT;
    const panels = scene.panels.map((one) => new PanelTables(one, scene, this.#unpack, lengths));
    const titles = scene.panels.map(({ title }, i, { length }) =>
      [length > 1 ? `Panel ${i + 1} of ${length}` : "", title].filter(Boolean).join(": "),
    );
    if (this.#description.textContent !== scene.description)
      this.#description.textContent = scene.description;
    this.#choice.hidden = !this.#longer.checked && !panels.some(({ sampled }) => sampled);
    const text = JSON.stringify([titles, panels]);
    if (text === this.#shown) return;
    this.#shown = text;
    const heading = { role: "heading", ariaLevel: String(this.#level) };
    this.#panels.replaceChildren(
      ...panels.flatMap(({ facts, tables }, i) => [
        make("div", heading, titles[i] || "Plotted values"),
        make("ul", {}, ...facts.map((fact) => make("li", {}, fact))),
        make("div", { className: "live-tables" }, ...tables.map(table)),
      ]),
    );
  }
}

/** @param {import("./tables.js").Table} table */
function table({ caption, head, rows }) {
  const row = (/** @type {string[]} */ [first, ...cells]) =>
    make("tr", {}, make("th", { scope: "row" }, first), ...cells.map((c) => make("td", {}, c)));
  return make(
    "table",
    {},
    make("caption", {}, caption),
    make("thead", {}, make("tr", {}, ...head.map((text) => make("th", { scope: "col" }, text)))),
    make("tbody", {}, ...rows.map(row)),
  );
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}
