// What the build tells every page about the whole book.

/** @type {Book} */
export const book = JSON.parse(document.getElementById("live-book")?.textContent ?? "");
/** The address of the site's top folder. */
export const root = new URL(document.documentElement.dataset.content_root ?? "", location.href);

/** @param {string} path  from the book's root */
export const inBook = (path) => new URL(path, root).href;
