// How safe the reader's work is in this browser, and what is done where it is not.

import { answers, answerTrouble } from "./answers.js";
import { Backup } from "./backup.js";
import { button, html } from "../page/dom.js";
import { change, take } from "./shelf.js";
import { isLasting, TROUBLE, watch } from "./storage.js";
import { exportButton, exported } from "./transfer.js";

/** After a copy, or "Not now", there is no reminder for a day. */
const DAY = 24 * 60 * 60 * 1000;
const ERASABLE =
  "A browser may erase what a site has saved, and Safari does after a week without a visit.";

export class Safety {
  /** Says what is true of the work just now. */
  status = html("p");
  #reminder = html("p", { class: "live-caution" });
  /** Whether the browser has promised not to erase the work; undefined until it has been asked. */
  #promised = /** @type {boolean | undefined} */ (undefined);
  /** The work as it was last exported. */
  #copied = /** @type {string | undefined} */ (undefined);
  #edits;
  #backup;

  /** @param {import("./edits.js").Edits} edits */
  constructor(edits) {
    this.#edits = edits;
    this.#backup = new Backup(() => exported(edits));
    this.#backup.addEventListener("change", () => this.#update());
    this.#reminder.append(
      `Your work is saved in this browser only. ${ERASABLE} `,
      ...this.buttons(),
      button("Not now", () => this.#rest()),
    );
    watch(() => this.#update());
    for (const writing of document.querySelectorAll("book-writing"))
      writing.addEventListener("live-verdict", () => this.remind(writing));
  }

  get #trouble() {
    return this.#edits.trouble() ?? answerTrouble();
  }

  /** The ways to make a copy. */
  buttons(name = "Export a copy") {
    const copy = exportButton(name, this.#edits, (text) => {
      this.#copied = text;
      this.#rest();
    });
    const follow = button("Keep a file up to date", () => this.#backup.start());
    this.#backup.addEventListener("change", () => (follow.hidden = Boolean(this.#backup.name)));
    return Backup.possible ? [copy, follow] : [copy];
  }

  /**
   * Offer a copy, if the work has none and might be erased.
   * @param {Element} cell  the one that the reader has just run, or the writing just marked
   */
  async remind(cell) {
    const rested = Date.now() - ((await take("reminded")) ?? 0) > DAY;
    const due = rested && !this.#promised && !this.#backup.name && !this.#trouble;
    // It stays where it first appears, so that the page does not move at each run.
    if (due && !this.#reminder.isConnected) cell.after(this.#reminder);
  }

  #rest() {
    this.#reminder.remove();
    change("reminded", () => Date.now());
  }

  /** @param {BeforeUnloadEvent} event */
  #askBeforeLeaving = (event) => {
    if (exported(this.#edits) !== this.#copied && !this.#backup.name) event.preventDefault();
  };

  #update() {
    const trouble = this.#trouble;
    // Only while it is needed, since such a listener can keep a page out of the browser's history.
    if (trouble) addEventListener("beforeunload", this.#askBeforeLeaving);
    else removeEventListener("beforeunload", this.#askBeforeLeaving);
    if (this.#promised === undefined && (this.#edits.all.length || answers().size)) {
      this.#promised = false;
      navigator.storage?.persist?.().then((promised) => {
        this.#promised = promised;
        this.#update();
      });
    }
    if (this.#promised || this.#backup.name) this.#reminder.remove();
    this.#describe(isLasting() ? trouble : "blocked");
  }

  /** @param {keyof typeof TROUBLE | undefined} trouble */
  #describe(trouble) {
    const { name } = this.#backup;
    const here = trouble
      ? `${TROUBLE[trouble]}, so what you type now is not saved here.`
      : "Your edits and answers are saved in this browser as you go, and are sent nowhere.";
    const risk = trouble ? "Export your work before you leave this page." : ERASABLE;
    const safe = !trouble && this.#promised;
    const copy = name ? `The file ${name} is kept up to date with them.` : safe ? "" : risk;
    this.status.textContent = `${here} ${copy}`;
    this.status.classList.toggle("live-caution", Boolean(trouble));
  }
}
