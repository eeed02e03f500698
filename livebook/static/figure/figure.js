// A <live-figure>: its controls, picture and read-out, which never disagree unmarked.

import { announce } from "../page/announce.js";
import { button, html, part } from "../page/dom.js";
import { Drawer } from "./drawer.js";
import { Footer } from "./footer.js";
import { focusFirst, frameFocus } from "./framing.js";
import { Inputs } from "./inputs.js";
import { readQuery, writeQuery } from "./link.js";
import { Picture } from "./picture.js";
import { FAILED } from "../python/python.js";
import { Voice } from "./voice.js";

/** A picture that Python has kept waiting for this many milliseconds is dimmed. */
const MOMENT = 300;

export class FigureView {
  /** Stays in the status line until a control moves. */
  #notice = "";
  /** Runs from the last picture, or from the move that outdated it. */
  #timer = 0;
  #overdue = false;
  #python;
  #inputs;
  /** @type {Drawer} */
  #drawer;
  #picture;
  #readout;
  #result;
  #body;
  #footer;
  #voice;
  #buttons;

  /**
   * @param {Element} element
   * @param {Description} description
   * @param {Source[]} cells  the code that made it
   * @param {import("../python/python.js").Python} python
   */
  constructor(element, description, cells, python) {
    const { address, cell, nth, controls, scene } = description;
    this.element = Object.assign(element, { view: this }); // for the questions about it
    this.description = description;
    /** @type {Origin} */
    this.origin = address
      ? { address }
      : { cells: cells.filter(({ index }) => index <= cell), nth };
    this.#python = python;
    this.#inputs = new Inputs(
      controls,
      () => this.#changed(true),
      (name) => this.#drawer.framed(name),
    );
    this.#drawer = new Drawer(description, this.origin, python, {
      values: () => this.#inputs.values,
      restore: (values) => (this.#inputs.values = values),
      draw: (drawing) => this.#draw(drawing),
      fail: (message) => this.#readout.replaceChildren(html("strong", {}, message)),
      refresh: () => this.#refresh(),
    });

    // The build writes the same skeleton around a still; a cell that has just run gives none.
    const figure = part(element, "figure");
    const picture = part(element, ".live-picture") ?? html("div", { class: "live-picture" });
    this.#body = part(element, ".live-body") ?? emptyBody(description);
    this.#readout = part(element, "output");
    this.#voice = new Voice(this.#readout);
    this.#result = html("div", { class: "live-result" }, this.#readout);
    this.#body.replaceChildren(this.#inputs.element, picture, this.#result);
    if (this.#fixed) picture.before(this.#result);
    figure.prepend(this.#body);
    const byControls = (/** @type {boolean} */ so) =>
      this.#body.classList.toggle("live-by-controls", so);
    this.#inputs.element.addEventListener("change", ({ target }) =>
      byControls(!(target instanceof HTMLInputElement && target.type === "radio")),
    );
    picture.addEventListener("focusin", () => byControls(false));
    this.#picture = new Picture(picture, scene, (panels) => this.#inputs.attach(panels));

    this.#buttons = {
      stop: button("Stop", () => python.stop(), { hidden: "" }),
      reset: button("Reset", () => this.#reset()),
      link: button("Copy link", () => this.#share()),
      save: button("Save image", () => this.#save()),
      text: this.#picture.text.button,
    };
    this.link = this.#buttons.link;
    this.link.hidden = !description.key || !controls.length;
    this.#buttons.reset.hidden = !controls.length;
    this.#footer = new Footer(part(element, ".live-footer"), Object.values(this.#buttons));
    this.#holdHeightDuringDrags();
    this.#wakeWhenWanted();
    frameFocus(element);
    this.#refresh();
  }

  /**
   * Take the settings in a link, if it is a link to this figure.
   * @param {string} query
   */
  follow(query) {
    const { key, controls } = this.description;
    const link = key ? readQuery(query, key, controls) : null;
    if (!link) return false;
    this.#set(link.values);
    if (link.refused.length)
      this.#note(
        `The link’s value for ${link.refused.join(" and ")} does not fit, and was left out.`,
      );
    return true;
  }

  get values() {
    return this.#inputs.values;
  }

  /** Whether it is a figure of the book's, and not one from code that the reader has changed. */
  get isBooks() {
    return !this.link.hidden;
  }

  /** Its settings, as a link holds them. */
  get query() {
    return writeQuery(this.description.key ?? "", this.values);
  }

  /** A figure without controls has its one scene, and needs Python no more. */
  get #fixed() {
    return !this.description.controls.length;
  }

  #wakeWhenWanted() {
    /** @param {Event} [event] */
    const wake = (event) => {
      nearby.disconnect();
      this.element.removeEventListener("focusin", wake);
      this.#picture.show();
      if (!this.#fixed) this.#drawer.want();
      if (event instanceof FocusEvent) focusFirst(this.element, event);
    };
    const nearby = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && wake(),
      { rootMargin: "400px" },
    );
    nearby.observe(this.element);
    // Tab can arrive before the page has scrolled. It must find the points, and not the link round
    // the still, which would take the focus with it as it goes.
    this.element.addEventListener("focusin", wake);
    this.#picture.element.querySelector("a:has(img)")?.setAttribute("tabindex", "-1");
    if (this.#fixed) return;
    this.#python.addEventListener("progress", () => this.#drawer.wanted && this.#refresh());
    this.#python.addEventListener("state", () => {
      // A reader's figure that has left the page is gone, but the book's own comes back on Reset.
      if (this.element.isConnected || this.description.frames) this.#drawer.followPython();
    });
  }

  /** A longer read-out must not move the page under the reader's finger. */
  #holdHeightDuringDrags() {
    const { style } = this.#result;
    this.#body.addEventListener("pointerdown", () => {
      style.height = `${this.#result.getBoundingClientRect().height}px`;
      const held = new AbortController();
      const release = () => {
        style.height = "";
        held.abort();
      };
      for (const end of ["pointerup", "pointercancel", "change"]) {
        addEventListener(end, release, { signal: held.signal });
      }
    });
  }

  #reset() {
    this.#voice.expect();
    this.#set({});
  }

  /** @param {Values} values */
  #set(values) {
    this.#inputs.values = values;
    this.#changed(false);
  }

  /** @param {boolean} byHand  and not by a link or by Reset */
  #changed(byHand) {
    this.#notice = "";
    if (byHand) this.#voice.expect();
    if (this.#drawer.owed) this.#drawer.want();
    this.#drawer.update();
    this.element.dispatchEvent(
      new CustomEvent("live-settings", { bubbles: true, detail: { byHand } }),
    );
  }

  /** @param {Drawing} drawing */
  #draw({ scene, warnings }) {
    this.#picture.draw(scene);
    const notes = warnings.map((text) => html("strong", {}, ` Warning: ${text}`));
    this.#readout.replaceChildren(scene.readout, ...notes);
    this.#stopTimer();
  }

  #stopTimer() {
    clearTimeout(this.#timer);
    [this.#timer, this.#overdue] = [0, false];
  }

  /** Show how far the picture can be trusted, and what it is waiting for. */
  #refresh() {
    const { owed, awake, failed, slow } = this.#drawer;
    if (!owed) this.#stopTimer();
    else
      this.#timer ||= setTimeout(() => {
        this.#overdue = true;
        this.#refresh();
      }, MOMENT);
    const stale = failed || (owed && (this.#overdue || !awake));
    const [state, news] = this.#report();
    for (const [name, value] of Object.entries({ "data-state": state, "aria-busy": `${owed}` })) {
      if (this.element.getAttribute(name) !== value) this.element.setAttribute(name, value);
    }
    this.#body.classList.toggle("live-stale", stale);
    this.#body.classList.toggle("live-failed", failed);
    this.#result.dataset.news = stale ? news : "";
    if (!slow && document.activeElement === this.#buttons.stop)
      this.#buttons.reset.focus({ preventScroll: true });
    this.#buttons.stop.hidden = !slow;
    this.#buttons.save.disabled = stale;
    this.#footer.say(this.#notice || news, state === "loading" ? this.#python.progress : undefined);
    this.#voice.follow(owed, owed || state === "error" ? news : "");
  }

  /** @returns {["still" | "loading" | "live" | "error", string]} */
  #report() {
    const { awake, wanted, asking, failed } = this.#drawer;
    const { state, news, runningCell } = this.#python;
    if (this.#fixed) return ["live", ""];
    if (state === "failed") return ["error", FAILED];
    if (failed && !asking) return ["error", ""];
    if (asking && runningCell) return [awake ? "live" : "loading", "Waiting for a running cell…"];
    if (awake) return ["live", ""];
    if (state === "ready") return asking ? ["loading", "Preparing the figure…"] : ["still", ""];
    return wanted ? ["loading", news] : ["still", ""];
  }

  /** @param {string} notice */
  #note(notice) {
    this.#notice = notice;
    this.#refresh();
  }

  /** @param {string} outcome  of a button */
  #tell(outcome) {
    this.#note(outcome);
    announce(outcome);
  }

  async #share() {
    const query = `${this.query}${this.element.closest(".slide") ? "&present" : ""}`;
    history.replaceState(history.state, "", `${query}#${part(this.element, "figure").id}`);
    try {
      await navigator.clipboard.writeText(location.href);
      this.#tell("Link copied.");
    } catch {
      this.#tell("Copy it from the address bar.");
    }
  }

  async #save() {
    try {
      const { saveImage } = await import("./snapshot.js");
      await saveImage(this.#picture.element, `${this.description.name}.png`);
    } catch (error) {
      this.#tell(`The image could not be made. ${error}`);
    }
  }
}

/**
 * With the counts that layout.css needs.
 * @param {Description} description
 */
function emptyBody({ controls, scene: { readout } }) {
  const breaks = readout.split("\n").length - 1;
  const style = `--controls: ${controls.length}; --letters: ${readout.length}; --breaks: ${breaks}`;
  const points = controls.find((control) => control.kind === "handles");
  return html("div", { class: "live-body", style, ...(points && { "data-points": points.panel }) });
}
