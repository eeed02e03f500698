// The page's cells together: running one, and sending each output to the cell that it came from.

import { announce } from "../page/announce.js";
import { CellView } from "./cell.js";
import { DataFiles } from "../work/data.js";
import { html, part } from "../page/dom.js";
import { downloadButton, takeOverDownloads } from "../work/download.js";
import { Edits } from "../work/edits.js";
import { FigureView } from "../figure/figure.js";
import { withRests } from "../figure/slider.js";
import { Interruption } from "../python/python.js";
import { Safety } from "../work/safety.js";
import { watch } from "../work/storage.js";
import { addToolbar } from "../work/toolbar.js";
import { Versions } from "../work/versions.js";

/** A screen reader is told once that a run goes on, after this many milliseconds. */
const SLOW = 3000;
const UNCOUNTED = "An edited check earns no mark in the contents.";

export class Notebook {
  #python;
  #figures;
  /** @type {Map<number, CellView>} by their places in the notebook */
  #cells = new Map();

  /**
   * @param {Page} page
   * @param {import("../python/python.js").Python} python
   * @param {FigureView[]} figures  the book's own
   */
  constructor(page, python, figures) {
    this.edits = new Edits(page);
    this.safety = new Safety(this.edits);
    this.data = new DataFiles(python);
    this.#python = python;
    this.#figures = figures;
    for (const { index, needs } of page.cells) {
      // A removed cell has no element, but it may still have to run.
      const element = part(document, `.live-cell-${index}`) ?? html("div");
      const basis = page.cells.filter((cell) => [...needs, index].includes(cell.index));
      const actions = {
        run: () => this.#run(this.#at(index)),
        stop: () => python.stop(),
        copies: () => this.safety.buttons(),
      };
      this.#cells.set(index, new CellView(element, basis, this.edits, actions));
    }
    for (const name of document.querySelectorAll(".tag_own-data .live-name"))
      name.after(this.data.button());
    const orphans = new Versions(this.edits);
    watch(() => {
      // Only if there are any: a new element beside the title has the whole chapter restyled.
      if (this.edits.orphans.length && !orphans.element.isConnected)
        document.querySelector("article h1")?.after(orphans.element);
      orphans.show(this.edits.orphans);
      for (const view of this.views) view.refresh();
      this.#markOutdated();
    });
    takeOverDownloads(this);
    addToolbar(this, python);
  }

  get views() {
    return [...this.#cells.values()];
  }

  /** @param {number} index */
  #at(index) {
    return /** @type {CellView} */ (this.#cells.get(index));
  }

  /**
   * The answer and the check of a cell's exercise, or nothing if it has none.
   * @param {CellView} view
   */
  #exercise({ original: { exercise } }) {
    return exercise ? this.views.filter((view) => view.original.exercise === exercise) : [];
  }

  /** Mark each output that came from other code than the page holds. A verdict is taken away. */
  #markOutdated() {
    for (const view of this.views) {
      const changed = view.output.basis
        .filter(({ index, source }) => this.#at(index).source !== source)
        .map(({ index }) => this.#at(index))
        .pop();
      const [answer, check] = this.#exercise(view);
      if (!changed) view.output.mark([]);
      else if (view === check && changed === answer && this.edits.solved(answer.original))
        view.output.mark(["This answer passed its check when you last ran it."], true);
      else if (view === check) view.output.mark(["Not checked since the code changed."], true);
      else if (view === changed) view.output.mark(["Out of date: the code above has changed."]);
      else view.output.mark(["Out of date: it needs ", changed.link(), ", which has changed."]);
    }
  }

  /**
   * Run a cell; if it is an answer, go on to its check.
   * @param {CellView} pressed
   */
  async #run(pressed) {
    const exercise = this.#exercise(pressed);
    const own = exercise.length ? exercise : [pressed];
    const goal = own[own.length - 1];
    if (goal.running) return;
    const cells = this.views.slice(0, this.views.indexOf(goal) + 1).map((view) => view.current);
    const asRun = (/** @type {number[]} */ ...places) =>
      cells.filter(({ index }) => places.includes(index));
    const wait = () =>
      pressed.say(this.#python.state === "ready" ? "Waiting for Python…" : this.#python.news);
    const place = scrollY; // a reader who has moved on is left where they are
    const counts = !goal.edited; // an edited check may pass anything
    /** @type {CellView | undefined} */
    let current;
    let [shown, passed, failure, remark] = [false, false, "", ""];

    /** @param {Output} output */
    const receive = ({ cell, kind, content }) => {
      current = this.#at(cell);
      if (kind === "start") {
        // With no edit in the cells that it needs, the book's output is the one that it would print.
        const basis = asRun(...content, cell);
        const edited = basis.some(({ index }) => this.#at(index).edited);
        shown = own.includes(current) || current.output.rerun || edited;
        if (shown) current.output.clear(basis);
        current.say("");
        pressed.say(own.includes(current) ? "Running…" : `Running ${current.original.name} first…`);
        return;
      }
      if (kind === "error") failure = shown ? gist(content) : content;
      passed ||= kind === "passed" && current === goal;
      if (!shown) return;
      if (kind === "figure") this.#showFigure(current, content, cells);
      else this.#print(current, kind, content);
    };
    /** Say why the run did not reach the end, in the cells that it did not reach. */
    const explain = (/** @type {string} */ text) => {
      const ran = [current ?? goal, ...own].map((view) => view.original.index);
      for (const view of own.slice(current ? own.indexOf(current) + 1 : 0)) {
        view.output.clear(asRun(...ran));
        this.#print(view, "error", text);
      }
    };

    for (const view of own) view.running = true;
    for (const view of own) this.edits.ran(view.original);
    goal.output.reveal();
    this.#python.addEventListener("progress", wait);
    wait();
    const slow = setTimeout(
      () => announce(() => (goal.running ? `${pressed.called} is still running…` : "")),
      SLOW,
    );
    try {
      const { ok } = await this.#python.ask(() => ({ action: "run", cells }), receive);
      if (!ok)
        explain(`This cell needs <cell ${current?.original.index}>, which failed:\n${failure}`);
      const [answer] = asRun(own[0].original.index);
      if (exercise.length && counts && current === goal)
        this.edits.record(own[0].original, answer.source, passed);
      if (passed && exercise.length && !counts) remark = UNCOUNTED;
      pressed.say(remark || (ok ? "Done." : ""));
    } catch (error) {
      if (!(error instanceof Interruption)) throw error;
      if (current && shown) {
        // To wake a figure from a cell that never ended would be to run that cell again.
        current.output.dropFigures();
        this.#print(current, "error", error.message);
      }
      explain(
        `${error.message}${current ? ` It was running <cell ${current.original.index}>.` : ""}`,
      );
      pressed.say("");
    } finally {
      clearTimeout(slow);
      this.#python.removeEventListener("progress", wait);
      for (const view of own) view.running = false;
      for (const view of this.views) view.output.settle();
      this.#markOutdated();
      const told = own.find((view) => view === current) ?? goal;
      const outcome = told.output.outcome(exercise.length > 0 && told === goal);
      announce(`${told.called} ${outcome} ${remark}`.trim());
      if (scrollY === place) told.output.bringIntoView();
      if (own[0].edited) this.safety.remind(goal.element);
    }
  }

  /**
   * In errors and warnings, Python's names for cells become links, and a named button is offered.
   * @param {CellView} view
   * @param {"text" | "passed" | "warning" | "error"} kind
   * @param {string} text
   */
  #print({ output }, kind, text) {
    if (kind === "text" || kind === "passed") return output.print(kind, text);
    const pieces = text.replace(/File "(<cell \d+>)"/g, "$1").split(/<cell (\d+)>/);
    const link = (/** @type {string} */ place) =>
      this.#cells.get(+place)?.link() ?? `<cell ${place}>`;
    output.print(kind, ...pieces.map((piece, nth) => (nth % 2 ? link(piece) : piece)));
    const offers = [downloadButton(this), this.data.button()];
    output.show(...offers.filter((offer) => text.includes(`“${offer.textContent}”`)));
  }

  /**
   * A figure that takes the place of one of the book's keeps its number, anchor and rests.
   * @param {CellView} cell
   * @param {Description} description
   * @param {Source[]} cells
   */
  #showFigure(cell, description, cells) {
    const twin = this.#figures.find(
      ({ description: other }) =>
        other.cell === description.cell &&
        other.nth === description.nth &&
        other.name === description.name,
    );
    const number = twin?.element.querySelector(".caption-number")?.cloneNode(true) ?? "";
    const element = document.createElement("live-figure");
    element.setAttribute("data-state", "still");
    element.append(
      html(
        "figure",
        twin ? { id: part(twin.element, "figure").id } : {},
        html("output", { class: "live-readout" }, description.scene.readout),
        html("div", { class: "live-footer" }, html("p", { class: "live-status" })),
        description.caption && html("figcaption", {}, html("p", {}, number, description.caption)),
      ),
    );
    cell.output.show(element);
    const controls = withRests(description.controls, twin?.description.controls ?? []);
    const view = new FigureView(
      element,
      { ...description, controls, key: twin?.description.key },
      cells,
      this.#python,
    );
    // A link carries no code, so it can lead only to the book's own figure.
    view.link.hidden ||= JSON.stringify(view.origin) !== JSON.stringify(twin?.origin);
  }
}

/**
 * The first sentence of an error, for a cell that points to the whole.
 * @param {string} error
 */
const gist = (error) => error.split(/\. |\n/)[0];
