// Saved code that is in no editor: where each version came from, and the way to bring it back.

import { button, html } from "../page/dom.js";
import { hasPassed } from "./history.js";

/** @type {Record<Kept["why"], string>} */
const ORIGINS = {
  edit: "Your code before you edited it further",
  replaced: "Your code before you replaced it",
  reset: "Your code before Reset",
  swap: "Your code before a swap",
  tab: "Written in another tab, and set aside here",
  import: "Another version",
  full: "As much of your typing as fitted when the browser’s storage filled",
  discard: "Discarded",
};
const ORPHAN = "You edited a cell that has changed in this edition. Your version is kept here.";
const CLOCK = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export class Versions {
  element = html("div");
  #earlier = html("details", { class: "live-history" });
  #shown = "[]";
  #edits;
  #swap;

  /**
   * @param {import("./edits.js").Edits} edits
   * @param {(version: Edit) => void} [swap]  none if the versions have lost their cell
   */
  constructor(edits, swap) {
    this.#edits = edits;
    this.#swap = swap;
  }

  /** @param {Edit[]} versions  oldest first */
  show(versions) {
    if (JSON.stringify(versions) === this.#shown) return;
    this.#shown = JSON.stringify(versions);
    const hadFocus = this.element.contains(document.activeElement);
    const folded = versions.filter((version) => version.folded).reverse();
    const waiting = versions.filter((version) => !version.folded);
    const summary = html("summary", {}, `Earlier versions (${folded.length})`);
    const forget = () =>
      confirm("Delete these earlier versions? That cannot be undone.") &&
      this.#edits.forget(folded);
    this.#earlier.replaceChildren(
      summary,
      ...folded.map((old) => html("div", {}, html("p", {}, story(old)), ...this.#body(old))),
      button("Delete these versions…", forget),
    );
    const notes = waiting.map((version) =>
      html(
        "details",
        { class: "live-orphan" },
        html("summary", {}, this.#swap ? story(version) : ORPHAN),
        ...this.#body(version),
        button("Discard", () => this.#edits.discard(version), {
          title: "Put it with the earlier versions",
        }),
      ),
    );
    this.element.replaceChildren(...notes, ...(folded.length ? [this.#earlier] : []));
    if (hadFocus) summary.focus({ preventScroll: true });
  }

  /** @param {Edit} version */
  #body(version) {
    const swap = this.#swap && button("Swap with the one above", () => this.#swap?.(version));
    return [html("pre", { tabindex: 0 }, version.edited), swap ?? ""];
  }
}

/** @param {Edit} version */
function story(version) {
  const { why, when, file } = version.kept ?? {};
  const origin = why && Object.hasOwn(ORIGINS, why) ? ORIGINS[why] : "From another tab or browser";
  const time = Date.parse(when ?? "");
  const [from, on] = [
    file ? `, imported from ${file}` : "",
    time ? ` on ${CLOCK.format(time)}` : "",
  ];
  const told = why === "import" ? `${origin}${from}${on}` : `${origin}${on}${from}`;
  return `${told}.${hasPassed(version) ? " ✓ It passed its check." : ""}`;
}
