// Results under each search field, as the reader types.

import { button, html, part } from "../page/dom.js";
import { find, listed, start } from "./finding.js";

const BATCH = 10;
/** The characters of a query that count. */
const LONGEST = 200;
/** Milliseconds without a key before a search, and from its results to their announcement. */
const PAUSE = 150;
const SILENCE = 900;
const FAILED = "The search could not be loaded. Check your connection and reload the page.";

/** @param {string} text */
const quoted = (text) => `“${text.replace(/^["“”„](.+)["“”]$/, "$1")}”`;
/** @type {(texts: string[], type: Intl.ListFormatType) => string} */
const inWords = (texts, type) => new Intl.ListFormat("en-GB", { type }).format(texts.map(quoted));

/**
 * What to tell the reader, and the other queries to offer.
 * @param {string} query
 * @param {import("./query.js").Reading} reading
 * @param {number} count
 */
function report(query, { lacking, meant, terms }, count) {
  const searched = terms ? meant[0] : query;
  const results = `${count || "No"} result${count === 1 ? "" : "s"} for ${quoted(searched)}.`;
  const offers = terms === undefined ? meant : meant.slice(1);
  if (!lacking.length || lacking[0] === searched) return { news: results, offers };
  const verb = lacking.length === 1 ? "is" : "are";
  return { news: `${inWords(lacking, "conjunction")} ${verb} not in the book. ${results}`, offers };
}

class Results {
  // The eye gets the news at each key, and a screen reader when the typing has stopped.
  #news = html("p", { class: "search-news", "aria-hidden": "true" });
  #status = html("p", { class: "visually-hidden", role: "status" });
  #offers = html("p", { class: "search-offers", hidden: "" });
  #list = html("ol");
  #more = button("More results", () => this.#show(this.#extend()), { hidden: "" });
  /** @type {import("./finding.js").Result[]} */
  #found = [];
  /** The search or the announcement that waits for a pause. */
  #timer = 0;
  #input;

  /** @param {Element} form */
  constructor(form) {
    const input = (this.#input = /** @type {HTMLInputElement} */ (part(form, "input")));
    const parts = [this.#news, this.#status, this.#offers, this.#list, this.#more];
    const box = html("div", { class: "search-results" }, ...parts);
    form.after(box);
    input.addEventListener("input", () => this.search());
    // The last query stays with its results, and typing replaces it.
    input.addEventListener("focus", () => input.select());
    // A key's click has no place, so the theme would close the dialog as for a click outside it.
    box.addEventListener("click", (event) => event.stopPropagation());
    form.parentElement?.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step || event.isComposing) return;
      event.preventDefault();
      const stops = [input, ...box.querySelectorAll("a, button:not([hidden])")];
      const next = stops[stops.findIndex((stop) => stop === event.target) + step];
      if (next instanceof HTMLElement) next.focus();
    });
  }

  search() {
    start().catch(() => {}); // the search itself reports a failure
    this.#after(PAUSE, () => this.#show(this.#find(this.#input.value)));
  }

  /** @param {string} typed */
  async #find(typed) {
    const query = typed.trim().slice(0, LONGEST);
    const { reading, found } = await find(query);
    const entries = await listed(found.slice(0, BATCH));
    if (typed !== this.#input.value) return;
    this.#found = found;
    this.#list.replaceChildren(...entries);
    const { news, offers } = report(query, reading, found.length);
    this.#tell(query && news, offers);
  }

  /**
   * @param {string} news
   * @param {string[]} offers
   */
  #tell(news, offers = []) {
    const ask = this.#list.children.length ? "Or did you mean" : "Did you mean";
    const buttons = offers.map((offer) => button(offer, () => this.#accept(offer)));
    this.#news.textContent = news;
    this.#offers.replaceChildren(`${ask}:`, ...buttons);
    this.#offers.hidden = !offers.length;
    const spoken = offers.length ? `${news} ${ask} ${inWords(offers, "disjunction")}?` : news;
    this.#after(SILENCE, () => {
      if (this.#status.textContent !== spoken) this.#status.textContent = spoken;
    });
  }

  /** @param {string} offer */
  #accept(offer) {
    this.#input.focus();
    this.#input.value = offer;
    this.#input.dispatchEvent(new Event("input"));
  }

  /**
   * @param {number} delay
   * @param {() => void} action  in place of any that still waits
   */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  async #extend() {
    const [found, shown] = [this.#found, this.#list.children.length];
    const entries = await listed(found.slice(shown, shown + BATCH));
    if (found !== this.#found || shown !== this.#list.children.length) return;
    this.#list.append(...entries);
    entries[0].querySelector("a")?.focus();
  }

  /** @param {Promise<void>} work */
  async #show(work) {
    await work.catch(() => this.#tell(FAILED));
    this.#more.hidden = this.#list.children.length >= this.#found.length;
  }
}

for (const form of document.querySelectorAll("form.bd-search")) {
  const results = new Results(form);
  const input = /** @type {HTMLInputElement} */ (part(form, "input"));
  const dialog = form.closest("dialog");
  if (dialog) dialog.ariaLabel = "Search";
  else {
    // The page search.html, whose address holds the query so that Back returns to the results.
    input.value ||= new URLSearchParams(location.search).get("q") ?? "";
    input.addEventListener("input", () =>
      history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`),
    );
    input.focus();
  }
  if (input.value) results.search();
}

// A button's name must hold all that it shows, and the theme's label leaves out "Ctrl+K".
for (const opener of document.querySelectorAll(".search-button-field")) opener.ariaLabel = null;
