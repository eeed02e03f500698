// What this book keeps in IndexedDB: a reader's data files, and how their work was last copied.

import { root } from "../page/book.js";

/** @type {import("idb-keyval").UseStore | undefined} */
let store;

/** Loaded on demand, so that no figure waits for it. */
async function open() {
  const library = await import("idb-keyval");
  store ??= library.createStore(`livebook:${root.pathname}`, "shelf");
  return library;
}

/**
 * Nothing, if there is nothing or storage is blocked.
 * @param {IDBValidKey} key
 */
export const take = (key) =>
  open()
    .then(({ get }) => get(key, store))
    .catch(() => undefined);

/**
 * Replace what is under a key. False if storage is blocked or full.
 * @param {IDBValidKey} key
 * @param {(old: any) => unknown} replace
 */
export const change = (key, replace) =>
  open()
    .then(({ update }) => update(key, replace, store))
    .then(
      () => true,
      () => false,
    );
