// A list of edits for each page, in localStorage. Old ones must keep opening: see docs/web-work.md.

import { hasPassed } from "./history.js";

/** @type {(root: string | URL, name: string) => string} */
export const keyOf = (root, name) =>
  `livebook-edits-1:${new URL(root, location.href).pathname}${name}`;

/** A page's history has an item of its own, so that typing need not write it again. */
const historyKey = (/** @type {string} */ key) => key.replace(/^[^:]*/, "live-history-1");

/** @type {(a: Identity, b: Identity) => boolean} */
export const sameCell = (a, b) => a.original === b.original && a.nth === b.nth && a.of === b.of;

/** @type {(edit: Edit) => boolean} */
export const isSolved = (edit) => !edit.spare && hasPassed(edit);

/** @type {(edit: any) => boolean} */
export const isEdit = (edit) =>
  [edit?.original, edit?.edited].every(isText) &&
  [edit.nth, edit.of].every(Number.isInteger) &&
  (edit.passed === undefined || [edit.passed?.exercise, edit.passed?.code].every(isText)) &&
  (edit.kept === undefined ||
    [edit.kept?.why, edit.kept?.when, edit.kept?.file ?? ""].every(isText));

/** @param {unknown} value */
const isText = (value) => typeof value === "string";

export const TROUBLE = {
  blocked: "This browser blocks storage",
  full: "This browser’s storage is full",
};

/** False where storage is blocked, and boot.js has lent some that ends with the visit. */
export const isLasting = () => localStorage instanceof Storage;

/**
 * Read afresh each time: another tab may have the same page open.
 * @param {string} key
 * @returns {Edit[]}
 */
export const read = (key) => [key, historyKey(key)].flatMap(readItem);

/** @type {Map<string, {text: string, edits: Edit[]}>} since every cell reads at each keystroke */
const parsed = new Map();

/** @param {string} key */
function readItem(key) {
  const text = localStorage.getItem(key) ?? "[]";
  const last = parsed.get(key);
  const edits = last?.text === text ? last.edits : parse(text);
  parsed.set(key, { text, edits });
  return edits;
}

/**
 * @param {string} text
 * @returns {Edit[]} frozen, since all who read them share them
 */
function parse(text) {
  try {
    return JSON.parse(text).filter(isEdit).map(Object.freeze);
  } catch {
    return [];
  }
}

/**
 * Store all of some lists, or none. False if the browser has no room.
 * @param {[key: string, edits: Edit[]][]} lists
 */
export function write(lists) {
  /** @type {(key: string, text: string) => void} */
  const put = (key, text) =>
    text ? localStorage.setItem(key, text) : localStorage.removeItem(key);
  const items = lists
    .flatMap(([key, edits]) => [
      { key, list: edits.filter((edit) => !edit.spare) },
      { key: historyKey(key), list: edits.filter((edit) => edit.spare) },
    ])
    .map(({ key, list }) => {
      const [before, after] = [
        localStorage.getItem(key) ?? "",
        list.length ? JSON.stringify(list) : "",
      ];
      return { key, before, after, growth: after.length - before.length };
    })
    .filter(({ before, after }) => before !== after)
    .sort((a, b) => a.growth - b.growth); // what makes room goes first
  const done = [];
  try {
    for (const item of items) {
      put(item.key, item.after);
      done.unshift(item);
    }
    return true;
  } catch {
    for (const { key, before } of done) put(key, before);
    return false;
  }
}

/** Tell this tab's watchers of a change. The browser tells those in other tabs. */
export const announceChange = () => dispatchEvent(new Event("live-work"));

/**
 * Call `listener` now, and whenever the saved work may have changed.
 * @param {() => void} listener
 */
export function watch(listener) {
  // A page that comes back from the browser's history has missed the events meanwhile.
  for (const type of ["live-work", "storage", "pageshow"]) addEventListener(type, listener);
  listener();
}
