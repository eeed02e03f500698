// A prediction's verdict waits until its figure has been tried.

import { figureAt, note, onMove } from "./figures.js";

/** The reader has this many milliseconds to look, after a move has been drawn. */
const LOOK = 1200;

/** @param {import("./question.js").Question} question */
export function awaitTrial(question) {
  const { figure: anchor } = question.about;
  let timer = 0;

  function wait() {
    clearTimeout(timer);
    timer = setTimeout(tell, LOOK);
  }

  async function tell() {
    const figure = figureAt(anchor)?.element;
    if (!figure || figure.matches("[aria-busy=true], :active")) return figure && wait();
    question.tried = true;
    if (question.state !== "committed") return;
    const { top } = figure.getBoundingClientRect();
    await question.check();
    // The verdict stands above the figure, and must not push it from under the reader's hand.
    scrollBy({ top: figure.getBoundingClientRect().top - top, behavior: "instant" });
    // A note that is there may be a goal's, which the reader is steering by.
    if (!figure.querySelector(".question-note"))
      note(anchor, question.about, ["Your verdict is ready."]);
  }

  onMove(anchor, (byHand) => byHand && wait());
}
