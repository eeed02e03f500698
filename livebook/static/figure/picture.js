// A scene's panels and legends. layout.css gives each panel its room, and it is drawn to fit.

import { html } from "../page/dom.js";
import { legendEntry, legends } from "./legend.js";
import { margins, PanelView } from "./panel.js";
import { TextVersion } from "./text.js";

/** For what a screen reader has from the description: titles, legends and the drawings. */
const UNHEARD = { "aria-hidden": "true" };

export class Picture {
  /** @type {PanelView[]} */
  #panels = [];
  /** @type {ReturnType<typeof slot>[]} */
  #slots = [];
  #grid = html("div", { class: "live-panels" });
  #legend = html("ul", { class: "live-legend", ...UNHEARD });
  /** The picture, to a screen reader. It holds nothing, or the points to drag would be lost. */
  #image = html("div", { class: "live-image", role: "img" });
  /** The titles and legends on show, and the axes and sizes that the panels were laid out for. */
  #text = "";
  #frame = "";
  #inks = { blue: [0, 0, 0], negative: [0, 0, 0] };
  /** Each panel's room, in units that are pixels at the usual size of text. @type {Pair[]} */
  #sizes = [];
  #stacked = false;
  // Waiting a frame keeps a new size from being reported inside this same observation.
  #resized = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
  #scene;
  #laidOut;

  /**
   * @param {HTMLElement} element  it keeps what it holds until `show`
   * @param {Scene} scene
   * @param {(panels: PanelView[]) => void} laidOut
   */
  constructor(element, scene, laidOut) {
    this.element = element;
    this.#scene = scene;
    this.#laidOut = laidOut;
    this.text = new TextVersion(element, scene);
    this.draw(scene);
  }

  /** Begin to draw. A page with many figures would freeze if all began at once. */
  show() {
    this.element.replaceChildren(this.#image, this.#grid, this.#legend);
    const recolour = () => {
      const style = getComputedStyle(this.element);
      this.#inks = { blue: ink(style, "blue"), negative: ink(style, "negative") };
      this.draw(this.#scene);
    };
    new MutationObserver(recolour).observe(document.documentElement, {
      attributeFilter: ["data-theme"],
    });
    recolour();
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    if (this.#image.ariaLabel !== scene.description) this.#image.ariaLabel = scene.description;
    this.text.show(scene);
    this.element.parentElement?.setAttribute("data-panels", String(scene.panels.length));
    if (!this.#grid.isConnected) return;
    if (this.#write(scene)) this.#measure();
    this.#paint();
  }

  #fit() {
    if (this.#measure()) this.#paint();
  }

  /**
   * Put up the titles and legends, and say whether they have changed.
   * @param {Scene} scene
   */
  #write(scene) {
    const [{ own, shared }, titles] = [legends(scene), scene.panels.map(({ title }) => title)];
    const data = new Set(["x", "y", "values", "breaks"]);
    const text = JSON.stringify([titles, own, shared], (key, value) => (data.has(key) ? 0 : value));
    if (text === this.#text) return false;
    this.#text = text;
    if (this.#slots.length !== titles.length) {
      this.#slots = titles.map(slot);
      this.#grid.replaceChildren(...this.#slots.map(({ element }) => element));
      this.#resized.disconnect();
      for (const { room } of this.#slots) this.#resized.observe(room);
    }
    this.#slots.forEach(({ title, legend }, index) => {
      title.textContent = titles[index];
      legend.replaceChildren(...own[index].map(legendEntry));
    });
    this.#legend.replaceChildren(...shared.map(legendEntry));
    return true;
  }

  /** Say whether the rooms have changed. */
  #measure() {
    const [before, style] = [String(this.#sizes), getComputedStyle(this.#grid)];
    const unit = parseFloat(style.fontSize) / 14;
    this.#stacked = style.getPropertyValue("--stacked") === "1";
    this.#sizes = this.#slots.map(({ room }) => [
      Math.floor(room.clientWidth / unit),
      Math.floor(room.clientHeight / unit),
    ]);
    return String(this.#sizes) !== before;
  }

  #paint() {
    const { panels } = this.#scene;
    if (!this.#sizes[0][0]) return; // folded away
    const axes = panels.map(({ x, y, title, equal }) => [x, y, title, equal]);
    const frame = JSON.stringify([this.#sizes, axes]);
    if (frame !== this.#frame) this.#layOut(panels);
    this.#frame = frame;
    panels.forEach((panel, index) => this.#panels[index].draw(panel, this.#inks));
  }

  /** @param {Panel[]} panels */
  #layOut(panels) {
    const edges = panels.map(margins);
    const bottom = Math.max(...edges.map((edge) => edge.bottom));
    const left = Math.max(...edges.map((edge) => edge.left));
    const old = this.#panels;
    this.#panels = panels.map((panel, i) => {
      // Line up the y-axes of a stack, and the x-axes of neighbours.
      const edge = { ...edges[i], ...(this.#stacked ? { left } : { bottom }) };
      if (this.#sizes[i][0] < 200 && panel.x.ticks) edge.right = 8; // half a phone has none to spare
      let inner = Math.max(this.#sizes[i][0] - edge.left - edge.right, 40);
      let tall = Math.max(this.#sizes[i][1] - edge.top - edge.bottom, 40);
      if (panel.equal) {
        inner = Math.min(inner, tall / aspect(panel));
        tall = inner * aspect(panel);
      }
      const view = new PanelView(panel, inner, tall, edge);
      this.#slots[i].room.append(view.stage);
      // A title is centred over the plotting area, rather than over that and its axis.
      this.#slots[i].title.style.paddingLeft =
        panel.title.length * 8 < inner ? `${Math.max(edge.left - edge.right, 0) / 13}em` : "";
      return view;
    });
    this.#laidOut(this.#panels);
    for (const { stage } of old) stage.remove();
  }
}

/** The place of one panel. */
function slot() {
  const title = html("div", { class: "live-title", ...UNHEARD });
  const room = html("div", { class: "live-room" });
  const legend = html("ul", { class: "live-legend", ...UNHEARD });
  const element = html("div", { class: "live-panel" }, title, room, legend);
  return { element, title, room, legend };
}

/**
 * Red, green and blue of one of the palette's colours.
 * @param {CSSStyleDeclaration} style
 * @param {string} name
 */
function ink(style, name) {
  const pairs = style.getPropertyValue(`--live-${name}`).match(/\w\w/g) ?? [];
  return pairs.map((pair) => parseInt(pair, 16));
}

/**
 * Height over width, where a unit is as long on both axes.
 * @param {Panel} panel
 */
function aspect({ x, y }) {
  const length = (/** @type {Axis} */ { low, high, log }) =>
    Math.abs(log ? Math.log10(high / low) : high - low);
  return length(y) / length(x);
}
