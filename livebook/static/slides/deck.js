// The screen that shows slides, one at a time, over the page.

import { button, html } from "../page/dom.js";
import { box, content, copy, heading } from "./slides.js";

/** Text shrinks from its full size to fit a slide, but no further than this share; then it scrolls. */
const SMALLEST = 0.66;
/** A focused control keeps the arrow keys. Only a clicker's keys always reach us. */
const CONTROLS = "input, select, textarea, .live-picture button";
/** These have a use for the letters too. */
const FIELDS = "input:not([type=range], [type=radio]), select, textarea";
/** @type {Record<string, number>} */
const CLICKER = { PageDown: 1, PageUp: -1 };
/** @type {Record<string, number>} */
const KEYS = { ArrowRight: 1, ArrowLeft: -1, Home: -Infinity, End: Infinity };

const WITHHELD = [
  [".solution", "solution"],
  [".question-answer", "answer"],
];

export class Deck {
  #slides;
  #place = 0;
  #stage = html("div", { class: "slide", tabindex: -1 });
  #section = html("span", { class: "slide-section" });
  #count = html("span", { role: "status" });
  #reveal = button("Reveal", () => this.reveal());
  /** Holds a figure's place in the page while the figure is on the stage. */
  #gap = html("div");
  #dialog;

  /**
   * @param {import("./slides.js").Slide[]} slides
   * @param {Element} article  whose styles the slides share
   */
  constructor(slides, article) {
    this.#slides = slides;
    const bar = html(
      "nav",
      { "aria-label": "Slides" },
      this.#section,
      this.#reveal,
      button("‹", () => this.#turn(-1), { "aria-label": "Previous slide" }),
      this.#count,
      button("›", () => this.#turn(1), { "aria-label": "Next slide" }),
      button("Close", () => this.#dialog.close()),
    );
    this.#dialog = html("dialog", { class: "slides", "aria-label": "Slides" }, this.#stage, bar);
    article.append(this.#dialog);
    const open = new AbortController();
    const { signal } = open;
    addEventListener("keydown", (event) => this.#key(event), { capture: true, signal });
    addEventListener("resize", () => this.#fit(), { signal });
    addEventListener("hashchange", () => this.show(placeOf(slides, location.hash)), { signal });
    document.fonts.addEventListener("loadingdone", () => this.#fit(), { signal });
    this.#dialog.addEventListener("close", () => {
      open.abort();
      this.#leave();
    });
    this.#dialog.showModal();
  }

  get #slide() {
    return this.#slides[this.#place];
  }

  /** @param {number} place */
  show(place) {
    this.#giveBack();
    this.#place = place;
    const slide = this.#slide;
    const section = slide.source.parentElement?.closest("section");
    const title = heading(section);
    this.#section.replaceChildren(...(title ? copy(title).childNodes : []));
    if (slide.kind === "figure") {
      this.#gap.style.height = `${slide.source.offsetHeight}px`;
      slide.source.replaceWith(this.#gap);
    }
    this.#stage.replaceChildren(...(slide.kind === "figure" ? [slide.source] : content(slide)));
    this.#stage.dataset.kind = slide.kind;
    this.#count.textContent = `${place + 1} / ${this.#slides.length}`;
    this.#reveal.hidden = slide.kind !== "figure" && !slide.withheld;
    this.reveal(false);
    setAddress(true, slide.anchor);
  }

  /** Show, or hide again, a figure's read-out and caption, or what is withheld. */
  reveal(shown = !this.#stage.classList.contains("revealed")) {
    const { withheld } = this.#slide;
    const name = withheld && (WITHHELD.find(([kind]) => withheld.matches(kind))?.[1] ?? "proof");
    this.#stage.classList.toggle("revealed", shown);
    this.#reveal.textContent = name
      ? `${shown ? "Hide" : "Show"} the ${name}`
      : shown
        ? "Hide"
        : "Reveal";
    if (withheld) this.#stage.replaceChildren(...content(this.#slide));
    const opened = shown && withheld ? this.#stage.appendChild(box(withheld)) : null;
    this.#fit();
    this.#stage.focus();
    this.#stage.scrollTop = opened ? opened.offsetTop - innerHeight / 4 : 0;
  }

  /**
   * A step first shows the rest of a slide that scrolls, such as a long proof.
   * @param {number} by
   */
  #turn(by) {
    const from = this.#stage.scrollTop;
    if (by === 1 && this.#slide.kind === "text")
      this.#stage.scrollBy({ top: 0.8 * this.#stage.clientHeight, behavior: "instant" });
    if (this.#stage.scrollTop > from + 40) return;
    const place = Math.min(Math.max(this.#place + by, 0), this.#slides.length - 1);
    if (place !== this.#place) this.show(place);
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
    if (by) this.#turn(by);
    else if (event.key === " " && target === this.#stage) this.#turn(1);
    else if (/^[rb.]$/i.test(event.key) && !target.matches(FIELDS)) this.reveal();
    else if (event.key === "Escape") this.#dialog.close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #fit() {
    const stage = this.#stage;
    stage.style.setProperty("--live-scale", String(figureScale()));
    const caption = stage.querySelector("figcaption")?.offsetHeight ?? 0;
    stage.style.setProperty("--caption", `${caption}px`);
    const spills = () =>
      stage.scrollHeight > stage.clientHeight ||
      [...stage.querySelectorAll("div.math")].some((line) => line.scrollWidth > line.clientWidth);
    for (let share = 1; share >= SMALLEST; share -= 0.04) {
      stage.style.setProperty("--share", String(share));
      if (this.#slide.kind === "figure" || !spills()) break;
    }
  }

  #giveBack() {
    if (this.#gap.isConnected) this.#gap.replaceWith(this.#slide.source);
  }

  #leave() {
    this.#giveBack();
    this.#dialog.remove();
    setAddress(false, this.#slide.anchor);
    this.#slide.source.scrollIntoView({ behavior: "instant" });
  }
}

/**
 * The slide at an address: the last one that starts at or before the element that it names.
 * @param {import("./slides.js").Slide[]} slides
 * @param {string} hash
 */
export function placeOf(slides, hash) {
  const target = document.getElementById(decodeURIComponent(hash.slice(1)));
  const place = slides.findLastIndex(
    ({ source }) =>
      source === target ||
      (target && source.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING),
  );
  return Math.max(place, 0);
}

/** A figure's text is 21 px in a window of 1280 × 720, and grows with the window. */
function figureScale() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  return Math.max(1, (24 / rem) * Math.min(innerWidth / 1280, innerHeight / 720));
}

/**
 * Keep the rest of the query, which may hold a figure's settings.
 * @param {boolean} presenting
 * @param {string} id
 */
function setAddress(presenting, id) {
  const kept = location.search.split(/[?&]/).filter((field) => !/^(present(=.*)?)?$/.test(field));
  const query = [...kept, ...(presenting ? ["present"] : [])].join("&");
  history.replaceState(history.state, "", `${location.pathname}${query && `?${query}`}#${id}`);
}
