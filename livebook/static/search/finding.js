// The passages that answer a query, in order, and each as an entry of a list.

import { book, inBook, root } from "../page/book.js";
import { html } from "../page/dom.js";
import { land, MARK } from "./landing.js";
import { read } from "./query.js";
import { plain, Vocabulary } from "./vocabulary.js";

/**
 * @typedef {{title: string, chapter: string, terms?: string}} About
 * @typedef {{raw_url: string, content: string, excerpt: string, meta: About, filters: {course?: string[]}}} Passage
 * @typedef {{id: string, data: () => Promise<Passage>}} Result
 */

const CONTENDERS = 30;
/** @type {Promise<[any, Vocabulary]> | undefined} */
let engine;

/** Fetch what a search needs, once. */
export const start = () => (engine ??= Promise.all([startPagefind(), fetchVocabulary()]));

async function startPagefind() {
  const pagefind = await import(inBook("_static/search/pagefind.js"));
  await pagefind.options({
    excerptLength: 28,
    ranking: { metaWeights: { chapter: 0.2, terms: 3 } },
  });
  await pagefind.init();
  return pagefind;
}

async function fetchVocabulary() {
  // Its address stays the same when the book changes.
  const response = await fetch(inBook("_static/search/words.txt"), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
  return new Vocabulary((await response.text()).split("\n"));
}

/** @param {string} query */
export async function find(query) {
  const [pagefind, vocabulary] = await start();
  const reading = await read(query, vocabulary);
  if (!reading.terms) return { reading, found: [] };
  const { results } = await pagefind.search(reading.terms);
  const ranked = await Promise.all(
    (await byCourse(pagefind, results, reading.terms)).map((group) =>
      exactFirst(group, reading.meant[0]),
    ),
  );
  return { reading, found: ranked.flat() };
}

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
async function byCourse(pagefind, results, query) {
  /** @type {{results: Result[]}} */
  const rest = book.hasRest
    ? await pagefind.search(query, { filters: { course: "out" } })
    : { results: [] };
  const ids = new Set(rest.results.map(({ id }) => id));
  return [results.filter(({ id }) => !ids.has(id)), rest.results];
}

/** @param {Result[]} results */
export function listed(results) {
  return Promise.all(results.map(async (result) => entry(await result.data())));
}

/**
 * Without the hyphens that search.py puts around a dash.
 * @param {string} text
 */
const asPrinted = (text) => text.replaceAll("-–-", "–");

/** @param {Passage} passage */
function entry({ raw_url, excerpt, meta, filters }) {
  const snippet = new DOMParser().parseFromString(asPrinted(excerpt), "text/html").body;
  const words = [...snippet.querySelectorAll("mark")].flatMap(
    (mark) => mark.textContent.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [],
  );
  // search.py names each passage's file after its address.
  const file = decodeURIComponent(raw_url.slice(1, -".html".length));
  const address = new URL(decodeURIComponent(file), root);
  if (words.length) address.searchParams.set(MARK, [...new Set(words)].join(" "));
  const link = html("a", { href: address.href }, asPrinted(meta.title));
  link.addEventListener("click", (event) => {
    if (address.pathname !== location.pathname || event.ctrlKey || event.metaKey) return;
    event.preventDefault(); // loading this page again would restart its Python
    link.closest("dialog")?.close();
    location.hash = address.hash;
    land(words);
  });
  const chapter = meta.chapter === meta.title ? "" : asPrinted(meta.chapter);
  const place = [chapter, filters.course && "not in this course"].filter(Boolean).join(", ");
  return html("li", {}, link, html("small", {}, place), html("p", {}, ...snippet.childNodes));
}
