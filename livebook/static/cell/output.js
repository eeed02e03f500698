// What stands under a cell: the book's output or this visit's, and the code that it came from.

import { opening } from "../page/announce.js";
import { html } from "../page/dom.js";

/** So much of an output is read out, and so much of an error or a verdict. */
const LETTERS = { output: 200, message: 500 };

export class OutputView {
  #note = html("p", { class: "live-note", hidden: "" });
  #fresh = html("div", { class: "cell_output live-output" });
  #built;
  #builtFrom;
  /** @type {Element | null} */
  #shown;

  /**
   * @param {HTMLElement} cell
   * @param {Source[]} basis  the cells that the book's output came from
   */
  constructor(cell, basis) {
    this.#shown = this.#built = cell.querySelector(".cell_output");
    /** The cells that the output on show came from, as they were then. */
    this.basis = this.#builtFrom = basis;
    if (this.#built) this.#built.before(this.#note);
    else cell.append(this.#note);
  }

  /** Whether the output on show came from this visit rather than from the book. */
  get rerun() {
    return this.#shown === this.#fresh;
  }

  /**
   * Empty it. It keeps its height until `settle`, so that the page does not jump twice.
   * @param {Source[]} basis
   */
  clear(basis) {
    this.#fresh.style.minHeight = `${this.#shown?.clientHeight ?? 0}px`;
    this.#fresh.replaceChildren();
    this.#put(this.#fresh, basis);
  }

  /** Unfold an output that the book hides until the reader has had a guess. */
  reveal() {
    this.#note.closest("details")?.setAttribute("open", "");
  }

  settle() {
    this.#fresh.style.minHeight = "";
  }

  /** Scroll no further than it takes to show the first lines. */
  bringIntoView() {
    const { top, height } = this.#fresh.getBoundingClientRect();
    const hidden = top + Math.min(height + 12, innerHeight / 4) - innerHeight;
    if (height && hidden > 0) scrollBy({ top: hidden });
  }

  /**
   * How the last run went, in few enough words to listen to. They follow the name of the cell.
   * @param {boolean} isCheck  if so, its last line is the verdict
   */
  outcome(isCheck) {
    const texts = (/** @type {string} */ kind) =>
      [...this.#fresh.querySelectorAll(kind)].map((piece) => piece.textContent.trim());
    const error = texts(".live-error").pop();
    if (error) return `did not finish. ${opening(error.split("\n\n")[0], LETTERS.message)}`;
    const printed = texts(".live-text, .live-passed, output").join("\n");
    const warned = texts(".live-warning").length ? ", with a warning" : "";
    if (isCheck)
      return `is checked${warned}. ${opening(printed.split("\n").pop() ?? "", LETTERS.message)}`;
    const drawn = texts("live-figure").length ? " It shows a figure." : "";
    return `is done${warned}.${drawn} ${opening(printed, LETTERS.output)}`.trim();
  }

  /** Bring back the book's. */
  reset() {
    this.#fresh.replaceChildren();
    this.#put(this.#built, this.#builtFrom);
  }

  /**
   * Say why the output does not belong to the code on the page; with no `reason`, it does.
   * @param {(Node | string)[]} reason
   * @param {boolean} withdraw  whether to take the output away meanwhile
   */
  mark(reason, withdraw = false) {
    const outdated = reason.length > 0 && Boolean(this.#shown?.firstElementChild);
    this.#note.hidden = !outdated;
    this.#note.replaceChildren(...(outdated ? reason : []));
    this.#shown?.classList.toggle("live-outdated", outdated);
    if (outdated && withdraw) this.#shown?.remove();
    else if (this.#shown && !this.#shown.parentNode) this.#note.after(this.#shown);
  }

  /**
   * @param {"text" | "passed" | "warning" | "error"} kind
   * @param {(Node | string)[]} pieces
   */
  print(kind, ...pieces) {
    const last = this.#fresh.lastElementChild;
    if (kind !== "error" && last?.className === `live-${kind}`) last.append(...pieces);
    else this.#fresh.append(html("pre", { class: `live-${kind}`, tabindex: 0 }, ...pieces));
  }

  /** @param {Element[]} elements */
  show(...elements) {
    this.#fresh.append(...elements);
  }

  dropFigures() {
    this.#fresh.querySelectorAll("live-figure").forEach((figure) => figure.remove());
  }

  /**
   * @param {Element | null} output
   * @param {Source[]} basis
   */
  #put(output, basis) {
    if (output !== this.#shown) this.#shown?.remove();
    [this.#shown, this.basis] = [output, basis];
    this.mark([]);
  }
}
