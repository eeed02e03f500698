// A goal. Python judges its figure's settings whenever the reader pauses.

import { button, html, part } from "../page/dom.js";
import { figureAt, goTo, isNoted, note, onMove } from "./figures.js";
import { worded } from "./question.js";

/** Milliseconds without a move. A verdict would hold up the next picture of a drag. */
const PAUSE = 200;
const ABSENT = "The book’s own figure is not live. If you have changed its cell, reset that.";
const LINKED = "A link set the figure so. Find settings of your own to have it count.";

/** @implements {Form} */
export class GoalForm {
  given = {};
  #question;
  #timer = 0;
  /** Whether the figure's last move was the reader's own, and not a link's. */
  #byHand = false;
  /** The verdict in its figure's note. A move that leaves it as it was is no news. */
  #noted = "";

  /** @param {import("./question.js").Question} question */
  constructor(question) {
    this.#question = question;
    const { figure } = question.about;
    const go = button("Go to the figure", () => {
      this.#note([]);
      this.#noted = "";
      goTo(figure);
      this.#follow();
    });
    question.button.before(go);
    onMove(figure, (byHand) => {
      this.#byHand = byHand;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#follow(), PAUSE);
    });
  }

  /** @returns {Promise<Verdict>} */
  async judge() {
    const question = this.#question;
    const figure = figureAt(question.about.figure);
    if (!figure?.isBooks) return { words: [ABSENT] };
    const { python } = await import("../page/page.js");
    if (python.state !== "ready") this.#tell(question.state, "Waiting for Python…");
    const request = () => ({ action: "judge", ...question.about.key, values: figure.values });
    const reply = await python.ask(request).catch(({ message }) => ({ error: message }));
    if (reply.error) return { words: [`It could not be judged. ${reply.error}`] };
    if (reply.passed && !this.#byHand && question.state !== "right")
      return { words: [worded("Reached.", `${reply.message} ${LINKED}`)] };
    if (reply.passed) return { state: "right", words: [worded("Reached.", reply.message)] };
    if (question.state === "right")
      return { words: [worded("Reached before.", `At these settings: ${reply.message}`)] };
    return { state: "wrong", words: [worded("Not yet.", reply.message)] };
  }

  /** On the way, to fall short is no mistake. */
  async #follow() {
    const question = this.#question;
    const { state, words } = await this.judge();
    const isNew = state === "right" && question.state !== "right";
    if (isNew) question.settle("right", words);
    else question.say(question.state, words);
    if (!isNew && !isNoted(question.about.figure, question.about.name)) return;
    this.#note(words);
    const text = words.map((part) => (typeof part === "string" ? part : part.textContent)).join();
    if (text !== this.#noted) question.announce();
    this.#noted = text;
  }

  /** @type {(state: State, news: string) => void} */
  #tell(state, news) {
    const { figure, name } = this.#question.about;
    this.#question.say(state, [news]);
    if (isNoted(figure, name)) this.#note([news]);
  }

  /** @param {Words} verdict */
  #note(verdict) {
    const { about, element } = this.#question;
    const copies = [part(element, ".question-prompt"), ...verdict].map((words) =>
      typeof words === "string" ? html("div", {}, words) : words.cloneNode(true),
    );
    note(about.figure, about, copies);
  }
}
