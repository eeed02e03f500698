// The bar under a slide: where we are, and the buttons.

import { announce } from "../page/announce.js";
import { button, html } from "../page/dom.js";
import { spoken } from "../text/spoken.js";
import { optionalTag } from "./overview.js";
import { linkTo } from "./place.js";
import { heading, name } from "./slides.js";

const WITHHELD = [
  [".solution", "solution"],
  [".question-answer", "answer"],
];

export class Bar {
  #section = html("span", { class: "slide-section" });
  #optional = optionalTag();
  #count = html("span", { class: "slide-count", role: "status", "aria-live": "off" });
  #link = button("Copy link", () => this.#copy(), { class: "live-button slide-link" });
  #address = "";
  #words = "";
  /** One function, so that a run of turns is announced once, where it ends. */
  #news = () => (this.element.isConnected ? this.#words : "");
  #reveal;

  /** @param {{reveal(): void, overview(): void, turn(by: number): void, close(): void}} deck */
  constructor(deck) {
    this.#reveal = button("Reveal", () => deck.reveal(), { title: "R" });
    this.element = html(
      "nav",
      { "aria-label": "Slides" },
      this.#section,
      this.#optional,
      this.#link,
      this.#reveal,
      button("Overview", () => deck.overview(), { title: "O" }),
      html(
        "span",
        { class: "slide-turning" },
        button("‹", () => deck.turn(-1), { "aria-label": "Previous slide" }),
        this.#count,
        button("›", () => deck.turn(1), { "aria-label": "Next slide" }),
      ),
      button("Close", () => deck.close(), { title: "Escape" }),
    );
  }

  /**
   * @param {import("./slides.js").Slide} slide
   * @param {boolean} revealed
   */
  describe(slide, revealed) {
    const { kind, withheld } = slide;
    this.#section.replaceChildren(...heading(slide.section));
    this.#optional.hidden = !slide.optional;
    this.#address = linkTo(slide);
    this.#link.textContent = "Copy link";
    this.#link.hidden = kind === "figure"; // its own link has its settings too
    const what = withheld && (WITHHELD.find(([kind]) => withheld.matches(kind))?.[1] ?? "proof");
    const [show, hide] = what ? [`Show the ${what}`, `Hide the ${what}`] : ["Reveal", "Hide"];
    this.#reveal.textContent = revealed ? hide : show;
    this.#reveal.hidden = kind !== "figure" && !withheld;
  }

  /**
   * @param {import("./slides.js").Slide[]} slides
   * @param {number} number
   * @param {import("./screens.js").Screens} screens
   */
  count(slides, number, { current, count }) {
    const screen = count > 1 ? `, part ${current + 1} of ${count}` : "";
    const text = `${number + 1} / ${slides.length}${screen}`;
    if (text === this.#count.textContent) return;
    this.#count.textContent = text;
    const title = spoken(html("span", {}, ...name(slides[number])));
    this.#words = `Slide ${number + 1} of ${slides.length}${screen}: ${title}`;
    announce(this.#news);
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(this.#address);
      this.#link.textContent = "Link copied";
    } catch {
      this.#link.textContent = "Copy the address";
    }
    announce(this.#link.textContent);
  }
}
