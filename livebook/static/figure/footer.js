// The line under a figure: what it is waiting for, and its buttons.

import { html, part } from "../page/dom.js";

export class Footer {
  #progress = html("progress", { "aria-label": "Loading Python", hidden: "" });
  #status;

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement[]} buttons
   */
  constructor(element, buttons) {
    this.#status = part(element, ".live-status");
    this.#status.ariaLive = "off"; // it changes with no act of the reader's; voice.js speaks for it
    this.#status.replaceChildren();
    this.#status.after(this.#progress, ...buttons); // "Full screen" may be there already
  }

  /**
   * @param {string} text
   * @param {number} [progress]  the share of Python that has arrived, while it loads
   */
  say(text, progress) {
    if (text !== this.#status.textContent) this.#status.textContent = text;
    this.#status.classList.toggle("live-long", text.length > 30);
    this.#progress.hidden = progress === undefined;
    this.#progress.value = 0.9 * (progress ?? 0);
  }
}
