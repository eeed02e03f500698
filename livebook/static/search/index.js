// Results under each search field, as the reader types.

import { book, root } from "../page/book.js";
import { button, html, part } from "../page/dom.js";
import { land, MARK } from "./landing.js";

/**
 * @typedef {{title: string, chapter: string, terms?: string}} About
 * @typedef {{raw_url: string, content: string, excerpt: string, meta: About, filters: {course?: string[]}}} Passage
 * @typedef {{id: string, data: () => Promise<Passage>}} Result
 */

const BATCH = 10;
const CONTENDERS = 30;
const FAILED = "The search could not be loaded. Check your connection and reload the page.";
/** @type {Promise<any> | undefined} */
let engine;

async function startPagefind() {
  const pagefind = await import(new URL("_static/search/pagefind.js", root).href);
  await pagefind.options({
    excerptLength: 28,
    ranking: { metaWeights: { chapter: 0.2, terms: 3 } },
  });
  await pagefind.init();
  return pagefind;
}

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * Pagefind compares stems, and so takes "representation" for "representer". Among its best results,
 * those come first that have the words as typed: in a title or a defined term, or else in the text.
 * @param {Result[]} results
 * @param {string} query
 */
async function exactFirst(results, query) {
  const words = plain(query).match(/[\p{L}\p{N}_]+/gu) ?? [];
  const has = (/** @type {string} */ text) => +words.every((word) => plain(text).includes(word));
  const best = await Promise.all(
    results.slice(0, CONTENDERS).map(async (result) => {
      const { content, meta } = await result.data();
      return { result, rank: has(`${meta.title} ${meta.terms ?? ""}`) + has(content) };
    }),
  );
  best.sort((a, b) => b.rank - a.rank);
  return [...best.map(({ result }) => result), ...results.slice(CONTENDERS)];
}

/**
 * What the course leaves out comes after all that it has.
 * @param {any} pagefind
 * @param {Result[]} results
 * @param {string} query
 */
async function courseFirst(pagefind, results, query) {
  /** @type {{results: Result[]}} */
  const rest = book.hasRest
    ? await pagefind.search(query, { filters: { course: "out" } })
    : { results: [] };
  const ids = new Set(rest.results.map(({ id }) => id));
  const groups = [results.filter(({ id }) => !ids.has(id)), rest.results];
  return (await Promise.all(groups.map((group) => exactFirst(group, query)))).flat();
}

/** @param {Passage} passage */
function entry({ raw_url, excerpt, meta, filters }) {
  const snippet = new DOMParser().parseFromString(excerpt, "text/html").body;
  const words = [...snippet.querySelectorAll("mark")].flatMap(
    (mark) => mark.textContent.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [],
  );
  // search.py names each passage's file after its address.
  const file = decodeURIComponent(raw_url.slice(1, -".html".length));
  const address = new URL(decodeURIComponent(file), root);
  if (words.length) address.searchParams.set(MARK, [...new Set(words)].join(" "));
  const link = html("a", { href: address.href }, meta.title);
  link.addEventListener("click", (event) => {
    if (address.pathname !== location.pathname || event.ctrlKey || event.metaKey) return;
    event.preventDefault(); // loading this page again would restart its Python
    link.closest("dialog")?.close();
    location.hash = address.hash;
    land(words);
  });
  const chapter = meta.chapter === meta.title ? "" : meta.chapter;
  const place = [chapter, filters.course && "not in this course"].filter(Boolean).join(", ");
  return html("li", {}, link, html("small", {}, place), html("p", {}, ...snippet.childNodes));
}

class Results {
  #status = html("p", { role: "status" });
  #list = html("ol");
  #more = button("More results", () => this.#show(this.#extend()), { hidden: "" });
  /** @type {Result[]} */
  #found = [];
  #input;

  /** @param {Element} form */
  constructor(form) {
    const input = (this.#input = /** @type {HTMLInputElement} */ (part(form, "input")));
    const box = html("div", { class: "search-results" }, this.#status, this.#list, this.#more);
    form.after(box);
    input.addEventListener("input", () => this.search());
    // The last query stays with its results, and typing replaces it.
    input.addEventListener("focus", () => input.select());
    form.parentElement?.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step || event.isComposing) return;
      event.preventDefault();
      const stops = [input, ...box.querySelectorAll("a")];
      stops[stops.findIndex((stop) => stop === event.target) + step]?.focus();
    });
  }

  search() {
    this.#show(this.#find(this.#input.value));
  }

  /** @param {string} query */
  async #find(query) {
    const pagefind = await (engine ??= startPagefind());
    const answer = await pagefind.debouncedSearch(query, {}, 150);
    if (!answer) return; // the reader has typed on
    const found = await courseFirst(pagefind, answer.results, query);
    const entries = await listed(found.slice(0, BATCH));
    if (query !== this.#input.value) return;
    this.#found = found;
    this.#list.replaceChildren(...entries);
    const count = this.#found.length;
    const news = `${count || "No"} result${count === 1 ? "" : "s"} for “${query.trim()}”`;
    this.#status.textContent = query.trim() && news;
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
    await work.catch(() => (this.#status.textContent = FAILED));
    this.#more.hidden = this.#list.children.length >= this.#found.length;
  }
}

/** @param {Result[]} results */
function listed(results) {
  return Promise.all(results.map(async (result) => entry(await result.data())));
}

for (const form of document.querySelectorAll("form.bd-search")) {
  const results = new Results(form);
  const input = /** @type {HTMLInputElement} */ (part(form, "input"));
  if (!form.closest("dialog")) {
    // The page search.html, whose address holds the query so that Back returns to the results.
    input.value ||= new URLSearchParams(location.search).get("q") ?? "";
    input.addEventListener("input", () =>
      history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`),
    );
    input.focus();
  }
  if (input.value) results.search();
}
