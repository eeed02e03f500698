// The screen that shows slides, one at a time, over the page.

import { html, part } from "../page/dom.js";
import { giveTabStops } from "../page/scrollers.js";
import { Bar } from "./bar.js";
import { showOverview } from "./overview.js";
import { keep, numberOf } from "./place.js";
import { Screens } from "./screens.js";
import { box, content } from "./slides.js";

/** A focused control keeps the arrow keys. Only a clicker's keys always reach us. */
const CONTROLS =
  'input, select, textarea, .live-picture button, .slide [tabindex="0"], .live-words *';
/** These have a use for the letters too. */
const FIELDS = "input:not([type=range], [type=radio]), select, textarea";
/** @type {Record<string, number>} */
const CLICKER = { PageDown: 1, PageUp: -1 };
/** @type {Record<string, number>} */
const KEYS = { ArrowRight: 1, ArrowLeft: -1, Home: -Infinity, End: Infinity };

export class Deck {
  #slides;
  #number = 0;
  #stage = html("div", { class: "slide", tabindex: 0, role: "group", "aria-label": "Slide" });
  #screens = new Screens(this.#stage);
  #bar = new Bar(this);
  /** Holds a figure's place in the page while the figure is on the stage. */
  #gap = html("div");
  #dialog;
  #listening = new AbortController();

  /**
   * @param {import("./slides.js").Slide[]} slides
   * @param {Element} article  whose styles the slides share
   */
  constructor(slides, article) {
    this.#slides = slides;
    const parts = [this.#stage, this.#bar.element];
    this.#dialog = html("dialog", { class: "slides", "aria-label": "Slides" }, ...parts);
    article.append(this.#dialog);
    const { signal } = this.#listening;
    addEventListener("keydown", (event) => this.#key(event), { capture: true, signal });
    addEventListener("resize", () => this.#fit(), { signal });
    document.fonts.addEventListener("loadingdone", () => this.#fit(), { signal });
    this.#stage.addEventListener("toggle", (event) => this.#unfolded(event), { capture: true });
    this.#dialog.addEventListener("close", () => this.close(), { signal });
    this.#dialog.showModal();
  }

  get isOpen() {
    return this.#dialog.isConnected;
  }

  get #slide() {
    return this.#slides[this.#number];
  }

  get #revealed() {
    return this.#stage.classList.contains("revealed");
  }

  /** @returns {import("./place.js").Place} */
  get #place() {
    return { anchor: this.#slide.anchor, revealed: this.#revealed, screen: this.#screens.current };
  }

  /** @param {import("./place.js").Place} place */
  go({ anchor, revealed = false, screen = 0 }) {
    this.#giveBack();
    this.#show(numberOf(this.#slides, anchor), revealed, screen);
  }

  /** Show, or hide again, a figure's read-out and caption, or what is withheld. */
  reveal() {
    const opened = this.#fill(!this.#revealed);
    this.#fit(opened);
    opened?.focus(); // so that a screen reader goes on from there
    keep(this.#place, true);
  }

  /**
   * A step first shows the rest of a long slide.
   * @param {number} by
   */
  turn(by) {
    const from = this.#stage.scrollTop; // in a small window even one paragraph may not fit
    if (by === 1 && this.#slide.kind === "text")
      this.#stage.scrollBy({ top: 0.8 * this.#stage.clientHeight, behavior: "instant" });
    if (this.#stage.scrollTop > from + 20) return;
    const screen = this.#screens.current + by;
    const number = Math.min(Math.max(this.#number + by, 0), this.#slides.length - 1);
    if (0 <= screen && screen < this.#screens.count) this.#showScreen(screen);
    else if (number !== this.#number) this.#show(number, false, by === -1 ? Infinity : 0);
  }

  overview() {
    this.#stage.focus(); // the focus comes back to it, and the keys go on turning slides
    showOverview(this.#slides, this.#number, this.#dialog);
  }

  /** Back to the page, at this slide. */
  close() {
    const { source } = this.#slide;
    this.remove();
    keep(this.#place, false);
    source.scrollIntoView({ behavior: "instant" });
    source.tabIndex = -1;
    source.focus({ preventScroll: true });
    source.addEventListener("blur", () => source.removeAttribute("tabindex"), { once: true });
  }

  /** Leave the screen, and the address as it is. */
  remove() {
    this.#listening.abort();
    this.#giveBack();
    this.#dialog.close();
    this.#dialog.remove();
  }

  /**
   * @param {number} number
   * @param {boolean} revealed
   * @param {number} screen
   */
  #show(number, revealed, screen) {
    this.#giveBack();
    this.#number = number;
    const { kind, source } = this.#slide;
    this.#stage.dataset.kind = kind;
    if (kind === "figure") {
      this.#gap.style.height = `${source.offsetHeight}px`;
      source.replaceWith(this.#gap);
      this.#stage.replaceChildren(source);
    }
    this.#fill(revealed);
    this.#layOut();
    this.#showScreen(screen);
  }

  /**
   * @param {boolean} revealed
   * @returns the proof, solution or answer, if it is shown
   */
  #fill(revealed) {
    const { kind, withheld } = this.#slide;
    this.#stage.classList.toggle("revealed", revealed);
    this.#bar.describe(this.#slide, revealed);
    if (kind !== "figure") this.#stage.replaceChildren(...content(this.#slide));
    const opened =
      revealed && withheld ? Object.assign(box(withheld), { tabIndex: -1 }) : undefined;
    if (opened) this.#stage.append(opened);
    giveTabStops(this.#stage);
    this.#stage.focus();
    return opened;
  }

  /** @param {number} screen */
  #showScreen(screen) {
    this.#screens.show(screen);
    this.#stage.scrollTop = 0;
    this.#stage.focus();
    this.#bar.count(this.#slides, this.#number, this.#screens);
    keep(this.#place, true);
  }

  /** @param {Event} event */
  #unfolded({ target }) {
    if (this.#slide.kind === "text" && target instanceof Element) this.#fit(target);
  }

  /** @param {Element} [wanted]  what must be in view afterwards */
  #fit(wanted = this.#screens.top) {
    this.#layOut(wanted);
    this.#bar.count(this.#slides, this.#number, this.#screens);
  }

  /** @param {Element} [wanted] */
  #layOut(wanted) {
    const { style } = this.#stage;
    if (this.#slide.kind !== "figure") return this.#screens.fit(wanted);
    this.#screens.clear();
    style.setProperty("--live-scale", String(figureScale()));
    const { source } = this.#slide;
    const below = source.offsetHeight - part(source, ".live-body").offsetHeight;
    style.setProperty("--below", `${below + 1}px`); // its buttons and its caption
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const target = event.target instanceof Element ? event.target : this.#stage;
    const dialog = target.closest("dialog") ?? this.#dialog;
    // The theme has closed its search on this key, and the browser would close the slides too.
    if (!dialog.open) event.preventDefault();
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (dialog !== this.#dialog || event.isComposing || modified) return;
    const held = target.matches(CONTROLS);
    const by = CLICKER[event.key] ?? (held ? undefined : KEYS[event.key]);
    if (event.key === "Escape" && held) {
      // The control has the key first. Then the focus leaves it, and the slides stay open.
      target.addEventListener("keydown", () => this.#stage.focus(), { once: true });
      return event.preventDefault();
    }
    const letter = target.matches(FIELDS) ? "" : event.key.toLowerCase();
    if (by) this.turn(by);
    else if (event.key === " " && target.matches(".slide, .slide-box")) this.turn(1);
    else if (["r", "b", "."].includes(letter)) this.reveal();
    else if (letter === "o") this.overview();
    else if (event.key === "Escape") this.close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #giveBack() {
    if (this.#gap.isConnected) this.#gap.replaceWith(this.#slide.source);
  }
}

/** A figure's text is 21 px in a window of 1280 × 720. It stays small enough for panels abreast. */
function figureScale() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  return Math.max(1, (24 / rem) * Math.min(innerWidth / 1075, innerHeight / 720));
}
