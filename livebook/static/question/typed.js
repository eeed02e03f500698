// A typed number or formula. The parser and the typesetter come when they are first needed.

import { part } from "../page/dom.js";
import { worded } from "./question.js";

const UNKNOWN = "That is not the value. Go over it again, or show the answer.";
const OFFLINE = "The reader of formulas could not be loaded. Check your connection and reload.";

/** @implements {Form} */
export class TypedForm {
  #question;
  #input;
  #typeset;

  /** @param {import("./question.js").Question} question */
  constructor(question) {
    this.#question = question;
    this.#input = /** @type {HTMLInputElement} */ (part(question.element, "input"));
    this.#typeset = part(question.element, ".question-typeset");
    this.#input.addEventListener("focus", () => this.#show());
    this.#input.addEventListener("input", () => {
      question.changed();
      this.#show();
    });
  }

  /** @returns {Given} */
  get given() {
    return { text: this.#input.value.slice(0, 1000) };
  }

  set given({ text = "" }) {
    this.#input.value = text;
    if (text) this.#show();
    else this.#typeset.replaceChildren();
  }

  /** @returns {Promise<Verdict>} */
  async judge() {
    if (!this.#input.value.trim()) return { words: ["Type an answer first."] };
    const parser = await import("./expression.js").catch(() => undefined);
    if (!parser) return { words: [OFFLINE] };
    const { about, replies } = this.#question;
    const verdict = parser.judge(this.#input.value, about.key);
    if ("unmarked" in verdict) return { words: [verdict.unmarked] };
    if (verdict.found === 0) return { state: "right", words: [worded("Right.", replies[0])] };
    const reply = replies[verdict.found] ?? replies[about.key.values.length] ?? UNKNOWN;
    return { state: "wrong", words: [worded("No.", reply)] };
  }

  /** Typeset the text as it is read. While it cannot be read, which is often, nothing shows. */
  async #show() {
    try {
      const { Expression } = await import("./expression.js");
      const { render } = await import("katex"); // second, since no verdict waits for it
      const { tex } = new Expression(this.#input.value, this.#question.about.key.variables);
      render(tex, this.#typeset, { strict: false });
    } catch {
      this.#typeset.replaceChildren();
    }
  }
}
