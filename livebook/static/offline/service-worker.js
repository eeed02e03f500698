// The service worker. sw.js, which the build writes, loads this after its `EDITION`.
//
// It only reads the cache, which saving.js fills. Pages come from the network whenever it
// gives them, so a new edition shows at once. That edition's worker takes over only when the cache has
// its version of every saved page, so the saved book is always of one edition.

import { clientsClaim } from "workbox-core";
import { registerRoute, setCatchHandler } from "workbox-routing";
import { CacheFirst, NetworkFirst } from "workbox-strategies";

const worker = /** @type {any} */ (self); // tsc cannot mix a worker's types with a page's
/** @type {Edition} */
const edition = worker.EDITION;

/** @type {string} */
const scope = worker.registration.scope;
const cacheName = `livebook ${scope}`; // books on one host share their storage
const FILES = new Map(edition.files.map((file) => [file.path, file]));
/** Seconds that a saved file waits for a network that neither answers nor fails. */
const PATIENCE = 4;
/** In the head of each page of the book; see book.js. */
const MARK = 'id="live-book"';

/**
 * An address as a path in the site. A host may serve a.html as a, and index.html as its folder.
 * @param {string} address
 */
function pathOf(address) {
  const path = address.startsWith(scope) ? address.slice(scope.length).replace(/[?#].*/, "") : "?";
  return [`${path}index.html`, `${path}.html`].find((page) => FILES.has(page)) ?? path;
}

/** @param {string} path */
const keyOf = (path) => new URL(FILES.get(path)?.key ?? path, scope).href;

async function cachedKeys() {
  return new Set((await (await caches.open(cacheName)).keys()).map((request) => request.url));
}

/** @type {(page: string, keys: Set<string>) => boolean} */
const isSaved = (page, keys) =>
  edition.pages[page]?.every((place) => keys.has(keyOf(edition.files[place].path)));

// Answering.

/** @type {import("workbox-core").WorkboxPlugin} */
const savedCopies = {
  cacheKeyWillBeUsed: async ({ request }) => keyOf(pathOf(request.url)),
  cacheWillUpdate: async () => null, // only pages write
};
/** @type {import("workbox-core").WorkboxPlugin} */
const freshOrSaved = {
  // Past the browser's own cache, in which a host may let a page stay for minutes.
  requestWillFetch: async ({ request }) => new Request(request, { cache: "no-cache" }),
  // After an error, Workbox gives the saved copy.
  async fetchDidSucceed({ request, response }) {
    const path = pathOf(request.url);
    if (new URL(request.url).searchParams.has("from-host")) return response; // to log in, say
    if (await isFromBook(path, response)) return response;
    if (await caches.match(keyOf(path), { cacheName })) throw new Error("Not the book's file.");
    return response;
  },
};

/**
 * Whether the host has sent some edition's file, and not an error, a login or a parking page.
 * @param {string} path
 * @param {Response} response
 */
async function isFromBook(path, response) {
  if (response.type === "opaqueredirect") {
    // Its target is hidden, and may be no more than a for a.html.
    const end = await fetch(scope + path, { mode: "same-origin", cache: "no-cache" }).catch(
      () => {},
    );
    return !!end && pathOf(end.url) === path && hasBooksContent(path, end);
  }
  return hasBooksContent(path, response);
}

/**
 * @param {string} path
 * @param {Response} response
 */
async function hasBooksContent(path, response) {
  if (!response.ok) return false;
  if (!path.endsWith(".html")) return !response.headers.get("content-type")?.includes("text/html");
  const reader = response.clone().body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let read; reader && !text.includes(MARK) && !(read = await reader.read()).done;) {
    text += read.value;
  }
  return text.includes(MARK);
}

/**
 * Whether a request has a hash or a version in its address, so that a saved copy is as good as new.
 * @param {URL} url
 */
function isVersioned(url) {
  const path = pathOf(url.href);
  const file = FILES.get(path);
  if (!file) return /^_(static|images)\//.test(path); // a page of another edition may be open
  return file.key === path || (url.search !== "" && url.search === file.query);
}

/** @type {(test: (url: URL) => boolean) => import("workbox-core").RouteMatchCallback} */
const unlessSaving =
  (test) =>
  ({ request, url }) =>
    !request.headers.has("Livebook-Saving") && test(url);

registerRoute(unlessSaving(isVersioned), new CacheFirst({ cacheName, plugins: [savedCopies] }));
registerRoute(
  unlessSaving((url) => FILES.has(pathOf(url.href))),
  new NetworkFirst({
    cacheName,
    networkTimeoutSeconds: PATIENCE,
    plugins: [savedCopies, freshOrSaved],
  }),
);
setCatchHandler(async ({ request }) =>
  request.mode === "navigate" ? notSaved() : Response.error(),
);

async function notSaved() {
  const keys = await cachedKeys();
  const links = Object.entries(edition.titles)
    .filter(([page]) => isSaved(page, keys))
    .map(([page, title]) => `<li><a href="${encodeURI(scope + page)}">${title}</a>`);
  const page = `<!doctype html><html lang="en"><title>Not saved</title>
    <meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
    <body style="font: 1rem/1.6 system-ui; max-width: 36rem; margin: 3rem auto; padding: 0 1rem">
    <h1>This page is not saved</h1>
    <p>The book cannot be reached, and this page has not been opened here before. When you are
    online again, “Save the book offline” keeps every page. These can be read now:
    <ul>${links.join("")}</ul>`;
  return new Response(page, {
    status: 503,
    headers: { "content-type": "text/html; charset=utf-8" },
  });
}

// Taking over.

worker.addEventListener("install", (/** @type {any} */ event) => {
  async function install() {
    const keys = await cachedKeys();
    const inCache = new Set([...keys].map(pathOf));
    const behind = Object.keys(edition.pages).filter((p) => inCache.has(p) && !isSaved(p, keys));
    // A worker that merely waited would take over when the last tab closed.
    if (behind.length && worker.registration.active) throw new Error(`${behind} must be saved.`);
    await worker.skipWaiting();
  }
  event.waitUntil(install());
});
clientsClaim();

/**
 * @param {string} address  of the page that asks
 * @returns {Promise<Holdings>}
 */
async function holdings(address) {
  const keys = await cachedKeys();
  const whole = Object.keys(edition.pages).every((page) => isSaved(page, keys));
  /** @type {{url: string}[]} */
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  return {
    edition: edition.name,
    saved: whole ? "book" : isSaved(pathOf(address), keys) ? "page" : undefined,
    alone: tabs.filter(({ url }) => FILES.has(pathOf(url))).length <= 1,
  };
}

worker.addEventListener("message", (/** @type {any} */ event) => {
  event.waitUntil(holdings(event.source.url).then((reply) => event.ports[0].postMessage(reply)));
});
