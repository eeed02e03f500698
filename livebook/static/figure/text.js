// "Text and tables": a figure's description and plotted values, which load when first asked for.

import { button, html, part } from "../page/dom.js";
import { unpack } from "./numbers.js";

const BEHIND = "The values for these settings are not ready. The line above says why.";
let made = 0;

export class TextVersion {
  #box = html("div", {
    class: "live-words",
    id: `live-words-${++made}`,
    role: "group",
    "aria-label": "Text and tables",
    tabindex: 0, // it scrolls
    hidden: "",
  });
  button = button("Text and tables", () => this.#toggle(), { "aria-expanded": "false" });
  /** @type {import("../../../kernellab/live/values/view.js").ValuesView | undefined} */
  #view;
  #picture;
  #scene;

  /**
   * @param {HTMLElement} picture
   * @param {Scene} scene
   */
  constructor(picture, scene) {
    this.#picture = picture;
    this.#scene = scene;
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    if (!this.#box.hidden) this.#view?.show(scene);
  }

  async #toggle() {
    if (!this.#box.isConnected) this.#attach();
    this.#box.hidden = !this.#box.hidden;
    this.button.ariaExpanded = String(!this.#box.hidden);
    if (this.#box.hidden) return;
    await this.#load();
    this.show(this.#scene);
    this.#cover();
    this.#box.scrollIntoView({ block: "nearest" });
  }

  #attach() {
    const figure = /** @type {HTMLElement} */ (this.#picture.closest("figure"));
    part(figure, ".live-footer").after(this.#box);
    this.button.setAttribute("aria-controls", this.#box.id);
    const resized = new ResizeObserver(() => this.#cover());
    for (const element of [figure, this.#picture]) resized.observe(element);
  }

  async #load() {
    try {
      const { ValuesView } = await import("../../../kernellab/live/values/view.js");
      if (this.#view) return;
      let level = 1;
      for (let at = this.#box.closest("section"); at; level++)
        at = at.parentElement?.closest("section") ?? null;
      this.#view = new ValuesView(unpack, Math.max(level, 2));
      this.#box.replaceChildren(html("p", { class: "live-behind" }, BEHIND), this.#view.element);
    } catch {
      const advice = "The tables could not be loaded. Check the connection, and reload the page.";
      this.#box.replaceChildren(html("p", {}, this.#scene.description), html("p", {}, advice));
    }
  }

  /** A slide has no room below a figure, so text.css lays the box over the picture there. */
  #cover() {
    const { x, y, width, height } = this.#picture.getBoundingClientRect();
    const outer = /** @type {Element} */ (this.#box.parentElement).getBoundingClientRect();
    const place = { left: x - outer.x, top: y - outer.y, width, height };
    for (const [name, pixels] of Object.entries(place))
      this.#box.style.setProperty(`--${name}`, `${pixels}px`);
  }
}
