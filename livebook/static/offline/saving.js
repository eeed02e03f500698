// Save pages of the host's edition, and put that edition's service worker in charge.
//
// The page downloads, because a browser ends a service worker's event after a minute or five.

import { inBook, root } from "../page/book.js";
import { FILES, Mismatch, PIECES, dropped } from "./download.js";
import { download, fetchEdition, piecesAddress, piecesOf } from "./download.js";

/**
 * @typedef {"page" | "book" | "edition"} Goal
 * @typedef {{goal: Goal, done: number, total: number}} Progress  in bytes
 * @typedef {object} Run
 * @property {(progress: Progress) => void} report
 * @property {(file: SiteFile) => boolean} canWait  whether to fetch the others first
 * @property {AbortSignal} signal
 */

/** In the cache if the reader asked for the whole book, which then includes chapters to come. */
const WHOLE = inBook("?whole");
/** The site's address and its search go with any chapter. */
const ALWAYS = ["index.html", "search.html"];
const AT_ONCE = 4;

/** The same at once, since the button may be pressed while a page is being saved. */
let whole = false;

export async function wantsBook() {
  if (await caches.match(WHOLE, { cacheName: FILES })) whole = true;
  return whole;
}

export async function askForBook() {
  await (await caches.open(FILES)).put(WHOLE, new Response());
  whole = true;
}

/** Whether the edition in charge has changed since this page was loaded. */
let outdated = false;
navigator.serviceWorker?.addEventListener("controllerchange", () => (outdated = true));

/**
 * Save this page, or the book if that was asked for, with every page that is saved already.
 * @param {Run} run
 */
export async function save(run) {
  const registering = navigator.serviceWorker
    .register(inBook("sw.js"))
    .catch((error) => (error instanceof TypeError ? dropped() : Promise.reject(error)));
  const [registration, edition] = await Promise.all([registering, fetchEdition(run.signal)]);
  const [keys] = await Promise.all([keysIn(FILES), wantsBook()]);
  /** @param {string[]} pages */
  const filesOf = (pages) => [...new Set(pages.flatMap((page) => needs(edition, page)))];
  const pages = Object.keys({ ...edition.titles, ...edition.pages }); // chapters first, in order
  const inCache = new Set([...keys].map((key) => key.split("?")[0]));
  const earlier = registration.active ? pages.filter((page) => inCache.has(inBook(page))) : [];
  const least = [...earlier, ...pages.filter(isOpen), ...ALWAYS];
  const [forPage, forBook] = [filesOf(least), filesOf([...least, ...pages])];
  const wanted = () => (whole ? forBook : forPage);

  /** @type {Map<SiteFile, number>} the bytes that each unsaved file lacks */
  const lacking = new Map();
  for (const file of forBook.filter(({ key }) => !keys.has(inBook(key)))) {
    lacking.set(file, file.size - (await piecesOf(file)).size);
  }
  /** @param {SiteFile[]} files */
  const unsaved = (files) => files.filter((file) => lacking.has(file));
  let renewing = unsaved(filesOf(earlier)).length > 0;
  function report() {
    const total = sum(wanted().map((file) => file.size));
    const done = total - sum(wanted().map((file) => lacking.get(file) ?? 0));
    run.report({ goal: renewing ? "edition" : whole ? "book" : "page", done, total });
  }
  /** @param {SiteFile} file */
  async function fetchFile(file) {
    await download(file, (bytes) => (lacking.set(file, file.size - bytes), report()), run.signal);
    lacking.delete(file);
  }

  if (unsaved(wanted()).length) report();
  await inTurn(edition, () => unsaved(filesOf(earlier)), fetchFile, run.canWait);
  await putInCharge(registration, edition);
  renewing = false;
  await inTurn(edition, () => unsaved(wanted()), fetchFile, run.canWait);
  const { saved, alone } = await holdings();
  if (alone && !outdated) await dropOtherEditions(edition);
  return saved;
}

/** @returns {Promise<Partial<Holdings>>} what the worker in charge can serve */
export async function holdings() {
  const { scope, active } = (await navigator.serviceWorker.getRegistration(root)) ?? {};
  if (!active || scope !== root.href) return {};
  const { port1, port2 } = new MessageChannel();
  active.postMessage({}, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

/** @type {(edition: Edition, page: string) => SiteFile[]} */
const needs = ({ pages, files }, page) => (pages[page] ?? []).map((place) => files[place]);

/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/**
 * A host may serve a.html as a, and index.html as its folder.
 * @param {string} page
 */
const isOpen = (page) =>
  ["", ".html", "index.html"].some((end) => root.origin + location.pathname + end === inBook(page));

/** @param {string} name */
async function keysIn(name) {
  return new Set((await (await caches.open(name)).keys()).map((request) => request.url));
}

/**
 * Fetch a few files at a time, and a page after all that it needs, so that a saved page works.
 * @param {Edition} edition
 * @param {() => SiteFile[]} unsaved
 * @param {(file: SiteFile) => Promise<void>} fetchFile
 * @param {Run["canWait"]} canWait
 */
async function inTurn(edition, unsaved, fetchFile, canWait) {
  /** @type {Map<SiteFile, Promise<unknown>>} */
  const underWay = new Map();
  for (let left; (left = new Set(unsaved())).size;) {
    const isReady = (/** @type {SiteFile} */ file) =>
      !underWay.has(file) && needs(edition, file.path).every((f) => f === file || !left.has(f));
    const ready = [...left].filter(isReady).sort((a, b) => +canWait(a) - +canWait(b));
    for (const file of ready.slice(0, AT_ONCE - underWay.size)) {
      const job = fetchFile(file).then(() => underWay.delete(file));
      underWay.set(file, job);
    }
    await Promise.race(underWay.values());
  }
}

/**
 * @param {ServiceWorkerRegistration} registration
 * @param {Edition} edition
 */
async function putInCharge(registration, edition) {
  await registration.update().catch(() => {}); // what counts is who is in charge afterwards
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((done) => worker.addEventListener("statechange", done, { once: true }));
  }
  if (!registration.active) dropped();
  if ((await holdings()).edition !== edition.name) throw new Mismatch();
}

/** @param {Edition} edition */
async function dropOtherEditions({ files }) {
  const [saved, pieces] = [await caches.open(FILES), await caches.open(PIECES)];
  const current = new Set([WHOLE, ...files.flatMap((f) => [inBook(f.key), piecesAddress(f)])]);
  for (const key of await keysIn(FILES)) if (!current.has(key)) await saved.delete(key);
  for (const key of await keysIn(PIECES)) {
    if (!current.has(key.split("?")[0])) await pieces.delete(key);
  }
}
