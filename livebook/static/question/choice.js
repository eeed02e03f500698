// A choice of one option, or of several.

import { boxesIn, worded } from "./question.js";

/** @implements {Form} */
export class ChoiceForm {
  #question;
  #boxes;

  /** @param {import("./question.js").Question} question */
  constructor(question) {
    this.#question = question;
    this.#boxes = boxesIn(question.element);
    // A verdict calls an option by its number, which is not in its label.
    this.#boxes.forEach((box, place) => (box.ariaDescription = `Option ${place + 1}`));
    question.element.addEventListener("input", () => question.changed());
  }

  /** @returns {Given} */
  get given() {
    return { places: this.#boxes.flatMap((box, place) => (box.checked ? place : [])) };
  }

  set given({ places = [] }) {
    this.#boxes.forEach((box, place) => (box.checked = places.includes(place)));
  }

  /** @returns {Verdict} */
  judge() {
    const { about, replies, isPrediction } = this.#question;
    const ticked = this.given.places ?? [];
    if (!ticked.length) return { words: ["Choose an option first."] };
    const holding = about.key.right.flatMap((holds, place) => (holds ? place : []));
    const stray = ticked.find((place) => !holding.includes(place));
    const lacking = holding.filter((place) => !ticked.includes(place));
    /** @type {(lead: string, place: number) => HTMLElement} */
    const told = (lead, place) => worded(lead.replace("#", `${place + 1}`), replies[place]);
    const isOne = holding.length === 1;
    if (stray === undefined && !lacking.length) {
      const words = holding.map((place) => told(isOne ? "Right." : "Option # holds.", place));
      return { state: "right", words };
    }
    const words = stray === undefined ? [] : [told(isOne ? "No." : "Not option #.", stray)];
    // The figure has shown the outcome of a prediction, so there is no second guess to spoil.
    if (isPrediction) words.push(...lacking.map((place) => told("Option # holds.", place)));
    else if (stray === undefined) words.push(told("Not all: option # holds too.", lacking[0]));
    return { state: "wrong", words };
  }
}
