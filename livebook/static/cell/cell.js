// One code cell on the page: its buttons and its editor.

import { announce } from "../page/announce.js";
import { book } from "../page/book.js";
import { button, html, part } from "../page/dom.js";
import { OutputView } from "./output.js";
import { TROUBLE } from "../work/storage.js";
import { Versions } from "../work/versions.js";

const NO_EDITOR = "The editor could not be loaded. Check your connection and reload.";
const KEPT = "What was here is under “Earlier versions”.";

export class CellView {
  /** @type {ReturnType<typeof import("./editor.js").makeEditor> | undefined} */
  #editor;
  #status = html("span", { class: "live-status" });
  /** Stays for as long as the browser cannot save this cell. */
  #caution = html("p", { class: "live-caution", role: "alert", hidden: "" });
  #input;
  #edits;
  #buttons;
  #versions;
  #copies;
  #run;

  /**
   * @param {HTMLElement} element
   * @param {Source[]} basis  the book's text of the cells that this one needs, and last its own
   * @param {import("../work/edits.js").Edits} edits
   * @param {{run(): void, stop(): void, copies(): Element[]}} actions
   */
  constructor(element, basis, edits, { run, stop, copies }) {
    const original = basis[basis.length - 1];
    this.element = element;
    this.original = original;
    this.source = original.source;
    this.output = new OutputView(element, basis);
    this.#edits = edits;
    this.#run = run;
    this.#copies = copies;
    this.#input = element.querySelector(".cell_input");
    // Stop has a place of its own, so that neither a second click nor a late one hits another button.
    this.#buttons = {
      stop: button("Stop", stop, { hidden: "" }),
      reset: button("Reset", () => this.#reset(), {
        hidden: "",
        title: "Bring back the book’s code",
      }),
      edit: button("Edit", () => this.#open(true)),
      run: button("Run", run, { title: "Shift+Enter in the editor" }),
    };
    this.#versions = new Versions(edits, ({ edited }) => this.#exchange(edited, "swap"));
    if (!this.#input) return;
    this.#input.after(this.#caution, this.#versions.element);
    this.#buttons.reset.classList.add("live-reset");
    const bar = Object.assign(part(this.#input, ".live-bar"), { role: "group" });
    bar.ariaLabel = this.called; // which of the page's many "Run"s this is
    bar.append(this.#status, ...Object.values(this.#buttons));
    part(this.#input, "pre").addEventListener("click", (event) => {
      if (getSelection()?.isCollapsed) this.#open(true, event);
    });
  }

  get edited() {
    return this.source !== this.original.source;
  }

  /** @returns {Source} the cell as it stands */
  get current() {
    return { ...this.original, source: this.source };
  }

  /** The name that it shows, and its exercise. */
  get called() {
    const { name, exercise = "" } = this.original;
    const number = book.chapters[book.name][exercise];
    return number ? `${name} (Exercise ${number})` : name;
  }

  link() {
    return html("a", { href: `#${this.element.id}` }, this.called);
  }

  /** @param {string} text */
  say(text) {
    if (text !== this.#status.textContent) this.#status.textContent = text;
  }

  get running() {
    return !this.#buttons.stop.hidden;
  }

  set running(running) {
    const { run, stop } = this.#buttons;
    if (!running && document.activeElement === stop) run.focus({ preventScroll: true });
    stop.hidden = !running;
    run.ariaDisabled = this.element.ariaBusy = String(running);
  }

  /** Show what is saved for this cell, which another tab or an import may have changed. */
  refresh() {
    if (!this.#input) return;
    this.#versions.show(this.#edits.versions(this.original));
    this.#warn(this.#edits.trouble(this.original));
    const saved = this.#edits.saved(this.original) ?? this.original.source;
    if (saved === this.source) return;
    this.#replace(saved);
    this.#input.closest("details")?.setAttribute("open", "");
    this.say(this.edited ? "Your saved edit, not yet run." : "");
    this.#open(false);
  }

  /**
   * @param {boolean} focus
   * @param {MouseEvent} [click]
   */
  async #open(focus, click) {
    const module = await import("./editor.js").catch(() => null);
    if (!module) {
      if (focus) announce(NO_EDITOR);
      return this.say(NO_EDITOR);
    }
    if (!this.#editor) {
      const changed = (/** @type {string} */ text) => text !== this.source && this.#keep(text);
      this.#editor = module.makeEditor(this.called, this.source, changed, this.#run);
      this.#input?.firstElementChild?.replaceWith(this.#editor.dom);
      this.#buttons.edit.hidden = true;
    }
    const anchor = click && this.#editor.posAtCoords({ x: click.clientX, y: click.clientY }, false);
    if (anchor) this.#editor.dispatch({ selection: { anchor } });
    if (focus) this.#editor.begin();
  }

  /** @param {string} text */
  #keep(text) {
    this.source = text;
    this.#edits.save(this.original, text);
    this.#buttons.reset.hidden = !this.edited;
    this.say(this.edited ? "Edited. Shift+Enter runs it." : "");
  }

  /** @param {keyof typeof TROUBLE | undefined} trouble */
  #warn(trouble) {
    if (this.#caution.hidden === !trouble) return;
    this.#caution.hidden = !trouble;
    if (!trouble) return this.#caution.replaceChildren();
    const news = `${TROUBLE[trouble]}. Export this code before you leave: the browser will not save it.`;
    this.#caution.replaceChildren(`${news} `, ...this.#copies());
  }

  /**
   * Show other code, without saving it.
   * @param {string} insert
   */
  #replace(insert) {
    this.source = insert;
    this.#buttons.reset.hidden = !this.edited;
    if (this.#editor)
      this.#editor.dispatch({ changes: { from: 0, to: this.#editor.state.doc.length, insert } });
    else part(this.element, ".cell_input pre").textContent = insert;
  }

  /**
   * Put other code in the cell. The reader's own goes into its history.
   * @param {string} text
   * @param {"reset" | "swap"} act
   */
  #exchange(text, act) {
    const kept = this.edited;
    this.#replace(text);
    this.#edits.save(this.original, text, act);
    this.say(kept ? KEPT : "");
    if (kept) announce(KEPT);
    if (this.edited) this.#open(false);
  }

  #reset() {
    this.output.reset();
    this.#exchange(this.original.source, "reset");
    this.#buttons.run.focus({ preventScroll: true });
  }
}
