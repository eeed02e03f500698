// Text on the stage. It shrinks to fit, and what is still too long is cut into screens.

import { html } from "../page/dom.js";

/** Shares of the full size of text: those tried on one screen, and those tried on several. */
const WHOLE = [1, 0.92, 0.85, 0.78, 0.72, 2 / 3];
const CUT = WHOLE.slice(3);
/** What cannot wrap. If too wide for the smallest text, it shrinks alone, to this share at most. */
const RIGID = "div.math, p:has(.math), .pst-scrollable-table-container";
const NARROWEST = 0.75;
/** What may be cut between its children, if it is too tall for a screen of its own. */
const DIVISIBLE = "div:not(.math), section, details[open], ol, ul, li:has(> p), pre, blockquote";
/** A box's title is repeated on each of its screens. */
const TITLE = "h2, summary";

export class Screens {
  /** @type {Element[][]} the blocks that each screen shows */
  #screens = [];
  /** @type {Element[]} all the blocks, and what has been divided into them */
  #parts = [];
  #stage;
  current = 0;

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  get count() {
    return this.#screens.length || 1;
  }

  /** The first block in view. */
  get top() {
    return this.#screens[this.current]?.[0];
  }

  /** Leave the stage to a figure. */
  clear() {
    for (const part of this.#parts) part.classList.remove("slide-off");
    [this.#screens, this.#parts, this.current] = [[], [], 0];
  }

  /** @param {Element} [wanted]  the screen on which it begins is shown */
  fit(wanted) {
    this.clear();
    const stage = this.#stage;
    for (const code of stage.querySelectorAll("pre:not(:has(.slide-line))")) splitLines(code);
    // Hidden items are not counted, so each is given its number.
    for (const list of stage.querySelectorAll("ol")) {
      const items = [...list.children].filter((item) => item instanceof HTMLLIElement);
      items.forEach((item, place) => (item.value ||= list.start + place));
    }
    const rigid = /** @type {HTMLElement[]} */ ([...stage.querySelectorAll(RIGID)]);
    for (const block of rigid) block.style.fontSize = "";
    const resize = (/** @type {number} */ share) => {
      stage.style.setProperty("--share", String(share));
      return !rigid.some(isWide);
    };
    if (WHOLE.some((share) => resize(share) && !this.#spills())) return;
    const isLong = this.#spills();
    if (isLong) CUT.some(resize);
    for (const block of rigid)
      for (let share = 0.97; share >= NARROWEST && isWide(block); share -= 0.02)
        block.style.fontSize = `${share}em`;
    if (!isLong) return;
    this.#cut();
    const has = (/** @type {Element} */ block) =>
      wanted?.contains(block) || block.contains(wanted ?? null);
    this.show(
      Math.max(
        0,
        this.#screens.findIndex((blocks) => blocks.some(has)),
      ),
    );
  }

  /** @param {number} screen */
  show(screen) {
    this.current = Math.min(screen, this.count - 1);
    this.#only(this.#screens[this.current] ?? []);
  }

  #spills() {
    return this.#stage.scrollHeight > this.#stage.clientHeight;
  }

  /** @param {Element[]} blocks */
  #only(blocks) {
    for (const part of this.#parts)
      part.classList.toggle("slide-off", !blocks.some((block) => part.contains(block)));
  }

  /** @param {Element[]} blocks */
  #fits(blocks) {
    this.#only(blocks);
    return !this.#spills();
  }

  /** Fill one screen after another. */
  #cut() {
    const waiting = this.#divide(this.#stage);
    for (let block; (block = waiting.shift());) {
      const screen = this.#screens.at(-1) ?? [];
      if (screen.length && this.#fits([...screen, block])) screen.push(block);
      else if (block.matches(DIVISIBLE) && block.children.length && !this.#fits([block]))
        waiting.unshift(...this.#divide(block));
      else {
        // A sentence goes over with the formula that ends it.
        const lead = screen.slice(1).slice(-1);
        const follows = lead[0]?.matches("p") && block.matches(".math");
        this.#screens.push(
          follows && this.#fits([...lead, block]) ? [...screen.splice(-1), block] : [block],
        );
      }
    }
  }

  /** @param {Element} whole */
  #divide(whole) {
    const blocks = [...whole.children].filter((child) => !child.matches(TITLE));
    this.#parts.push(...blocks);
    return blocks;
  }
}

/** @param {Element} block */
const isWide = (block) => block.scrollWidth > block.clientWidth;

/**
 * Make a block of each line of code, so that a long one can wrap under its own indentation.
 * @param {Element} code
 */
function splitLines(code) {
  const lines = [html("div", { class: "slide-line" })];
  for (const piece of [...code.childNodes]) {
    const [first, ...rest] = piece instanceof Text ? piece.data.split("\n") : [piece];
    lines.at(-1)?.append(first);
    lines.push(...rest.map((text) => html("div", { class: "slide-line" }, text)));
  }
  if (!lines.at(-1)?.textContent) lines.pop();
  for (const line of lines)
    line.style.setProperty("--indent", `${Math.max(0, line.textContent.search(/\S/))}ch`);
  code.replaceChildren(...lines);
}
