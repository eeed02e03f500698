// A proof to put in order. A ticked step joins the end of the proof, which stands above the rest.

import { announce } from "../page/announce.js";
import { button, html, part } from "../page/dom.js";
import { boxesIn, worded } from "./question.js";

const PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");

/** @implements {Form} */
export class OrderForm {
  /** @type {number[]} */
  #proof = [];
  #question;
  #boxes;
  #rows;

  /** @param {import("./question.js").Question} question */
  constructor(question) {
    this.#question = question;
    this.#boxes = boxesIn(question.element);
    this.#rows = this.#boxes.map((box, step) => {
      const row = /** @type {HTMLElement} */ (box.closest("div"));
      /** @type {(sign: string, way: string, by: number) => HTMLElement} */
      const mover = (sign, way, by) =>
        button(sign, () => this.#move(step, by), { "aria-label": `Move step ${step + 1} ${way}` });
      row.append(html("span", {}, mover("↑", "up", -1), mover("↓", "down", 1)));
      // The first click of two has moved another step under the pointer.
      box.closest("label")?.addEventListener("click", (event) => {
        if (event.detail > 1 && event.pointerType === "mouse") event.preventDefault();
      });
      box.addEventListener("input", () => {
        const others = this.#proof.filter((other) => other !== step);
        this.#change(box.checked ? [...others, step] : others);
      });
      return row;
    });
    this.given = { places: this.#boxes.flatMap((box, step) => (box.checked ? step : [])) };
  }

  /** @returns {Given} */
  get given() {
    return { places: this.#proof };
  }

  set given({ places = [] }) {
    const steps = [...this.#rows.keys()];
    this.#proof = [...new Set(places)].filter((step) => steps.includes(step));
    const focused = document.activeElement;
    const order = [...this.#proof, ...steps.filter((step) => !this.#proof.includes(step))];
    for (const step of steps) {
      this.#boxes[step].checked = this.#proof.includes(step);
      this.#rows[step].classList.remove("question-fault");
      this.#rows[step].classList.toggle("question-last", step === this.#proof.at(-1));
    }
    const list = part(this.#question.element, ".question-options");
    list.append(...order.map((step) => this.#rows[step]));
    if (focused instanceof HTMLElement && list.contains(focused))
      focused.focus({ preventScroll: true });
  }

  /** @returns {Verdict} */
  judge() {
    const [proof, { needs }] = [this.#proof, this.#question.about.key];
    if (!proof.length) return { words: ["Tick the step that comes first, and go on from there."] };
    const place = proof.findIndex(
      (step, at) => !needs[step]?.every((other) => proof.slice(0, at).includes(other)),
    );
    if (place >= 0) return { state: "wrong", words: [this.#fault(place)] };
    if (proof.length < needs.filter(Boolean).length) {
      const words = [worded("Not finished.", "Each of these steps follows, but more are needed.")];
      return { state: "wrong", words };
    }
    const words = [worded("Right.", "Each step follows from those above it, and none is false.")];
    return { state: "right", words };
  }

  /** @param {number} place  in the reader's proof */
  #fault(place) {
    const step = this.#proof[place];
    this.#rows[step].classList.add("question-fault");
    const { about, replies } = this.#question;
    const name = `Step ${step + 1}${PLACES[place] ? `, which you put ${PLACES[place]},` : ""}`;
    const early = place ? "does not follow from those above it" : "needs another step above it";
    const fault = about.key.needs[step] ? early : "is false";
    return worded(`${name} ${fault}.`, replies[about.key.listed.indexOf(step)]);
  }

  /** @type {(step: number, by: number) => void} */
  #move(step, by) {
    const from = this.#proof.indexOf(step);
    const other = this.#proof[from + by];
    if (other !== undefined) this.#change(this.#proof.with(from, other).with(from + by, step));
  }

  /** @param {number[]} places */
  #change(places) {
    this.given = { places };
    this.#question.changed();
    announce(this.#words);
  }

  /** A step has jumped to another row, which only the eye can follow. */
  #words = () =>
    this.#proof.length
      ? `Your proof: ${this.#proof.map((step) => `step ${step + 1}`).join(", ")}.`
      : "Your proof is empty.";
}
