// What all kinds of question share: a state, a verdict, and an answer that is saved.

import { announce } from "../page/announce.js";
import { html, part } from "../page/dom.js";
import { giveTabStops } from "../page/scrollers.js";
import { spoken } from "../text/spoken.js";
import { answerTo, answerTrouble, save, WITHHELD } from "../work/answers.js";
import { TROUBLE, watch } from "../work/storage.js";

export class Question {
  /** @type {Asking} */
  about;
  /** A prediction gets its verdict only once this is true. */
  tried = false;
  /** @type {Form} */
  #form = { given: {}, judge: () => ({ words: [] }) };
  /** The saved answer that it shows, as JSON. */
  #shown = "";
  /** Counts the changes of input, so that a verdict that comes late can be dropped. */
  #turn = 0;
  /** In a review, only an answer that is right at the first try settles the question. */
  #firstTry;
  #afresh;
  #verdict;
  #caution = html("p", { class: "live-caution", role: "alert" });

  /**
   * @param {HTMLElement} element
   * @param {boolean} afresh
   */
  constructor(element, afresh) {
    this.element = element;
    this.about = JSON.parse(part(element, "script").textContent);
    this.kind = element.dataset.kind ?? "";
    this.isPrediction = "prediction" in element.dataset;
    /** If so, it saves its input, and has no key, no button and no answer to open. */
    this.isWithheld = this.about.stamp === WITHHELD;
    this.#verdict = part(element, ".question-verdict");
    this.#afresh = this.#firstTry = afresh;
  }

  /** @param {Form} form */
  start(form) {
    this.#form = form;
    if (!this.#afresh) watch(() => this.#restore());
    if (this.isWithheld) return;
    this.button.addEventListener("click", () => this.check());
    this.button.disabled = false;
    this.element.addEventListener("keydown", ({ key, target, isComposing }) => {
      if (key === "Enter" && !isComposing && target instanceof HTMLInputElement) this.check();
    });
    // Not on "toggle", which a browser's search within the page would send too.
    part(this.#answer, "summary").addEventListener(
      "click",
      () => this.#answer.open || this.#peek(),
    );
  }

  /** "Check". A form may put buttons of its own before it. */
  get button() {
    return /** @type {HTMLButtonElement} */ (part(this.element, ".question-buttons > :last-child"));
  }

  get #answer() {
    return /** @type {HTMLDetailsElement} */ (part(this.element, ".question-answer"));
  }

  get state() {
    return /** @type {State} */ (this.element.dataset.state);
  }

  get saved() {
    return answerTo({ ...this.about, kind: this.kind });
  }

  /** Copies of the items of the answer's list, each without the words that are its key. */
  get replies() {
    const items = this.#answer.querySelectorAll(":scope > :is(ol, ul):last-child > li");
    return [...items].map((item) => {
      const reply = html("div", {}, ...item.cloneNode(true).childNodes);
      const lead = reply.querySelector("strong");
      if (lead && this.kind !== "written") {
        const range = new Range();
        range.setStart(lead.parentNode ?? reply, 0);
        range.setEndAfter(lead);
        range.deleteContents();
      }
      return reply;
    });
  }

  /** A form calls this when its input changes. */
  changed() {
    this.#turn += 1;
    this.say("open", []);
    if (!this.#afresh) this.#save({ state: this.saved?.state ?? "open", changed: true });
  }

  async check() {
    const turn = ++this.#turn;
    const { state, words } = await this.#form.judge();
    if (turn !== this.#turn) return;
    if (!state) this.say(this.state, words);
    else if (this.isPrediction && !this.tried) this.settle("committed", [COMMITTED]);
    else this.settle(state, words);
    this.announce();
  }

  /** Have a screen reader say the verdict, as it stands once the reader is at rest. */
  announce() {
    announce(this.#words);
  }

  #words = () => {
    const words = spoken(this.#verdict);
    const isHere = this.element.contains(document.activeElement);
    return isHere || !words ? words : `${this.about.called}: ${words}`;
  };

  /**
   * Show an outcome, and save it.
   * @param {State} state
   * @param {Words} words
   */
  settle(state, words) {
    this.say(state, words);
    // A goal and a piece of writing are worked at until they are right, and are not asked again.
    const clears = this.#firstTry || ["goal", "written"].includes(this.kind);
    const missed = isMiss(state) || (Boolean(this.saved?.missed) && !clears);
    this.#firstTry = false;
    this.#save({ state, missed });
    if (state === "right" || state === "wrong")
      this.element.dispatchEvent(new Event("live-verdict", { bubbles: true }));
  }

  /**
   * @param {State} state
   * @param {Words} words
   */
  say(state, words) {
    this.element.dataset.state = state;
    this.#verdict.replaceChildren(...words);
    giveTabStops(this.#verdict);
  }

  /** The reader has opened the answer. */
  #peek() {
    this.tried = true;
    if (this.state === "committed") this.check();
    else if (this.#afresh ? this.#firstTry : this.saved?.state !== "right")
      this.settle("shown", []);
  }

  /** @param {{state: State, changed?: boolean, missed?: boolean}} news */
  #save(news) {
    const { name, stamp } = this.about;
    const when = new Date().toISOString();
    const answer = { stamp, missed: this.saved?.missed, ...this.#form.given, ...news, when };
    this.#shown = JSON.stringify(answer);
    save(name, answer);
    const trouble = answerTrouble(name);
    if (!trouble) return this.#caution.remove();
    if (this.#caution.isConnected) return;
    this.#caution.textContent = `${TROUBLE[trouble]}, so this is not saved. “My work” exports it.`;
    this.element.append(this.#caution);
  }

  /** Show the saved answer, which may have come from another tab, an import or a review. */
  async #restore() {
    const saved = this.saved;
    if (!saved || JSON.stringify(saved) === this.#shown) return;
    this.#shown = JSON.stringify(saved);
    const [turn, state] = [++this.#turn, saved.changed ? "open" : saved.state];
    this.#form.given = saved;
    this.tried ||= !["open", "committed"].includes(saved.state);
    this.say(state, state === "committed" ? [COMMITTED] : []);
    if (this.kind === "goal" || (state !== "right" && state !== "wrong")) return;
    const verdict = await this.#form.judge();
    if (turn === this.#turn) this.say(state, verdict.words);
  }
}

const COMMITTED = "Committed. Now try the figure below, and the verdict will follow.";

/** @param {State} state */
const isMiss = (state) => state === "wrong" || state === "shown";

/**
 * A verdict in words: a few in bold, which lead into the explanation.
 * @param {string} lead
 * @param {Element | string} [reply]
 */
export function worded(lead, reply = "") {
  const made = html("div", {}, reply);
  (made.querySelector("p") ?? made).prepend(html("strong", {}, lead), " ");
  return made;
}

/**
 * The boxes to tick, in the order in which the author wrote them.
 * @param {Element} element
 */
export const boxesIn = (element) =>
  [...element.querySelectorAll("input")].sort((a, b) => Number(a.value) - Number(b.value));
