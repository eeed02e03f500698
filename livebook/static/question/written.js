// A place to write a proof, and then the points by which its writer marks it.

import { html, part } from "../page/dom.js";
import { nameFormulas } from "../text/spoken.js";
import { boxesIn, worded } from "./question.js";

/** @implements {Form} */
export class WrittenForm {
  #question;
  #text;
  /** What was typed before the scripts came, which is not given up for what was saved. */
  #early;
  #points = html("div", { class: "question-options" });
  #marking = html(
    "div",
    { hidden: "" },
    html(
      "p",
      { class: "question-how" },
      "Tick each point that your answer makes, and check again.",
    ),
    this.#points,
  );

  /** @param {import("./question.js").Question} question */
  constructor(question) {
    this.#question = question;
    this.#text = /** @type {HTMLTextAreaElement} */ (part(question.element, "textarea"));
    this.#text.after(this.#marking);
    this.#early = this.#text.value;
    question.element.addEventListener("input", () => {
      this.#early = "";
      question.changed();
    });
  }

  /** @returns {Given} */
  get given() {
    const places = boxesIn(this.#points).flatMap((box, place) => (box.checked ? place : []));
    return { text: this.#text.value, places };
  }

  /** @param {Given & {state?: State}} saved */
  set given({ text = "", places = [], state }) {
    this.#text.value = text.includes(this.#early) ? text : `${text}\n${this.#early}`;
    this.#early = "";
    if (places.length || state === "wrong") this.#offerPoints();
    boxesIn(this.#points).forEach((box, place) => (box.checked = places.includes(place)));
  }

  /** @returns {Verdict} */
  judge() {
    if (this.#marking.hidden) {
      this.#offerPoints();
      return { words: ["Now mark your answer by the points above."] };
    }
    const [made, all] = [this.given.places?.length, this.#question.about.key.points];
    if (made === all) return { state: "right", words: [worded("Complete,", "by your marking.")] };
    const advice = "Add what is missing, or compare your answer with the solution.";
    return { state: "wrong", words: [worded("Not complete.", advice)] };
  }

  #offerPoints() {
    if (!this.#marking.hidden) return;
    const rows = this.#question.replies.map((point, value) => {
      const words = html("span", {}, ...point.childNodes);
      return html("div", {}, html("label", {}, html("input", { type: "checkbox", value }), words));
    });
    this.#points.append(...rows);
    nameFormulas(this.#points);
    this.#marking.hidden = false;
  }
}
