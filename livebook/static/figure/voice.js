// What a figure tells a screen reader: the outcome of the reader's own move, once it is drawn.

import { announce, opening } from "../page/announce.js";

const WAITING = "The figure is waiting for Python…";
const LETTERS = 600;

export class Voice {
  /** Whether the reader has made a move whose outcome has not been said. */
  #moved = false;
  /** What was last said, or was there before the move. It is not said again. */
  #known = { readout: "", trouble: "" };
  #state = { owed: false, trouble: "" };
  #readout;

  /** @param {HTMLElement} readout */
  constructor(readout) {
    this.#readout = readout;
    readout.ariaLive = "off"; // an <output> would otherwise speak at every step of a drag
  }

  /** The reader is about to change the figure. */
  expect() {
    if (!this.#moved) this.#known.readout = this.#readout.textContent;
    this.#moved = true;
  }

  /**
   * @param {boolean} owed  whether the read-out is still to follow the controls
   * @param {string} news  what the figure waits for, or why it cannot be drawn
   */
  follow(owed, news) {
    this.#state = { owed, trouble: owed && news ? WAITING : news };
    if (this.#moved) announce(this.#words);
  }

  #words = () => {
    const [{ owed, trouble }, known] = [this.#state, this.#known];
    const readout = owed ? known.readout : this.#readout.textContent;
    // A slide keeps its read-out back until it is revealed.
    const isNews = readout !== known.readout && this.#readout.getClientRects().length > 0;
    this.#known = { readout, trouble };
    this.#moved = owed;
    const said = [
      isNews ? opening(readout, LETTERS) : "",
      trouble === known.trouble ? "" : trouble,
    ];
    return said.join(" ").trim();
  };
}
