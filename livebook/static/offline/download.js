// Fetch one file into the book's cache. A long file is kept in pieces as it comes, so that a
// download which is cut short goes on from its last piece.

import { inBook, root } from "../page/book.js";

/** Books on one host share their storage. */
export const [FILES, PIECES] = [`livebook ${root}`, `livebook pieces ${root}`];
const PIECE_BYTES = 125_000;
/** The service worker leaves a request with this header alone. */
const SAVING = { "Livebook-Saving": "1" };

/** Why saving stopped, as the end of a sentence for the reader. */
export class Setback extends Error {}
/** The host can be reached, but does not give the book. */
export class Refusal extends Setback {}
/** The host gives a file that the edition does not list. */
export class Mismatch extends Setback {
  message = "the site is being updated, or its host alters the files.";
}

/** @returns {never} */
export function dropped() {
  throw new Setback("the connection was lost.");
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function get(path, { headers, ...options }) {
  const response = await fetch(inBook(path), {
    mode: "same-origin",
    priority: "low",
    headers: { ...SAVING, ...headers },
    ...options,
  }).catch(dropped);
  if (response.ok) return response;
  throw new Refusal(
    response.type === "opaqueredirect"
      ? "the site sends its readers to another address."
      : `the site answers with error ${response.status}.`,
  );
}

/**
 * The edition that the host has now.
 * @param {AbortSignal} signal
 * @returns {Promise<Edition>}
 */
export async function fetchEdition(signal) {
  const response = await get("edition.json", { cache: "no-cache", redirect: "manual", signal });
  const text = await response.text().catch(dropped);
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal("the site shows something else in place of the book.");
  }
}

/**
 * Where a file's pieces are. Each has the place of its first byte as its query.
 * @param {SiteFile} file
 */
export const piecesAddress = (file) => inBook(encodeURIComponent(file.sha256));

/** @param {SiteFile} file */
export async function piecesOf(file) {
  if (file.size <= PIECE_BYTES) return new Blob();
  const cache = await caches.open(PIECES);
  const pieces = await cache.matchAll(piecesAddress(file), { ignoreSearch: true });
  return new Blob(await Promise.all(pieces.map((piece) => piece.blob())));
}

/** @param {SiteFile} file */
async function dropPieces(file) {
  if (file.size <= PIECE_BYTES) return;
  await (await caches.open(PIECES)).delete(piecesAddress(file), { ignoreSearch: true });
}

/**
 * @param {SiteFile} file
 * @param {(bytes: number) => void} report  how much of the file is here
 * @param {AbortSignal} signal
 */
export async function download(file, report, signal) {
  /** @type {(cache: RequestCache, headers?: HeadersInit) => Promise<Response>} */
  const ask = (cache, headers) => get(file.path + file.query, { cache, headers, signal });
  const anew = () => ask("reload");
  const start = await piecesOf(file);
  // The browser has the files that a page has loaded, though perhaps from another edition.
  const first = start.size
    ? ask("only-if-cached").catch(() => ask("no-store", { Range: `bytes=${start.size}-` }))
    : ask("force-cache");
  const response =
    (await receive(file, await first.catch(anew), start, report)) ??
    (await receive(file, await anew(), start, report));
  if (!response) throw new Mismatch();
  await (await caches.open(FILES)).put(inBook(file.key), response);
  await dropPieces(file);
}

/**
 * Read a response to its end, and give the whole file if its hash is the edition's.
 * @param {SiteFile} file
 * @param {Response} response
 * @param {Blob} start  the bytes before the range that was asked for
 * @param {(bytes: number) => void} report
 */
async function receive(file, response, start, report) {
  const cache = await caches.open(PIECES);
  let kept = response.status === 206 ? start : new Blob(); // a host may ignore the range
  if (!kept.size) await dropPieces(file);
  /** @type {BlobPart[]} */
  const chunks = [];
  let size = kept.size;
  const reader = /** @type {ReadableStream} */ (response.body).getReader();
  for (let read; !(read = await reader.read().catch(dropped)).done;) {
    chunks.push(read.value);
    report(Math.min((size += read.value.length), file.size));
    if (size - kept.size >= PIECE_BYTES && size < file.size) {
      const piece = new Blob(chunks.splice(0));
      await cache.put(`${piecesAddress(file)}?${kept.size}`, new Response(piece));
      kept = new Blob([kept, piece]);
    }
  }
  const content = await new Blob([kept, ...chunks]).arrayBuffer();
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  if (btoa(String.fromCharCode(...hash)) !== file.sha256) {
    await dropPieces(file);
    return undefined;
  }
  const headers = new Headers(response.headers);
  for (const name of ["encoding", "length", "range"]) headers.delete(`content-${name}`);
  return new Response(content, { headers });
}
