// Save this page, and at the press of a button the whole book. After a setback, try again.

import { FILES, Refusal, Setback } from "./download.js";
import { askForBook, holdings, save, wantsBook } from "./saving.js";
import { button, say, showFailure, showProgress } from "./status.js";
import { showSaved, showStart, showWithdrawn } from "./status.js";

/** Seconds without a byte, after which a download is given up. */
const PATIENCE = 20;
/** Seconds before the next try. They double while nothing is gained. */
const [LEAST_PAUSE, MOST_PAUSE] = [2, 60];
/** Seconds between the requests that keep the service worker running. */
const HEARTBEAT = 10;
/** Python's own files are larger than this. */
const LARGE_BYTES = 1e6;
/** @type {Record<string, string>} */
const REASONS = {
  QuotaExceededError: "this browser has no room for it. Free some space, then press the button.",
  SecurityError: "this browser allows no offline storage here. It needs an https address.",
};
const GOES_ON = "What has come is kept, and saving goes on when it can.";

const live = document.getElementById("live-page") !== null;
const python = live ? (await import("../page/page.js")).python : undefined;
const isLoading = () => python?.state === "loading" && python.progress < 0.99;
/** One tab saves at a time, and the others show its progress. */
const tabs = new BroadcastChannel(FILES);

let [asked, pause, furthest, nextTry] = [false, LEAST_PAUSE, 0, 0];
/** @type {import("./saving.js").Progress | undefined} of the present try */
let latest;
/** Whether a setback is on show. It stays until another try has gained something. */
let failed = false;

/** One try, which ends if nothing arrives for a while. */
async function watchedSave() {
  const stop = new AbortController();
  const stall = () => stop.abort(new Setback(`nothing has arrived for ${PATIENCE} seconds.`));
  let timer = 0;
  function alive() {
    clearTimeout(timer);
    timer = setTimeout(stall, 1000 * PATIENCE);
  }
  /** @param {import("./saving.js").Progress} progress */
  function report(progress) {
    if (stop.signal.aborted) return;
    alive();
    if (progress.done > furthest) [furthest, pause] = [progress.done, LEAST_PAUSE];
    if (latest && progress.done > latest.done) failed = false;
    latest = progress;
    if (!failed) showProgress(progress);
    tabs.postMessage(progress);
  }
  // Python's downloads share the link, and what they bring need not be fetched twice.
  python?.addEventListener("progress", alive, { signal: stop.signal });
  const canWait = (/** @type {SiteFile} */ file) => isLoading() && file.size > LARGE_BYTES;
  /** @type {Promise<never>} */
  const stalled = new Promise((_, reject) => {
    stop.signal.addEventListener("abort", () => reject(stop.signal.reason));
  });
  alive();
  try {
    return await Promise.race([stalled, save({ report, canWait, signal: stop.signal })]);
  } finally {
    clearTimeout(timer);
    stop.abort();
  }
}

/** @param {Setback} setback */
async function tryLater(setback) {
  const wanted = (await wantsBook()) ? "book" : "page";
  const { saved } = latest ? { saved: undefined } : await holdings();
  if (saved === "book" || saved === wanted) {
    return setback instanceof Refusal ? showWithdrawn(saved) : showSaved(saved);
  }
  showFailure(latest?.goal ?? wanted, `${setback.message} ${GOES_ON}`);
  failed = true;
  nextTry = setTimeout(start, 1000 * pause);
  pause = Math.min(2 * pause, MOST_PAUSE);
}

/** @param {any} error  one that another try would meet again */
function giveUp(error) {
  if (!asked && !latest) return;
  const reason = navigator.serviceWorker ? REASONS[error.name] : REASONS.SecurityError;
  showFailure(latest?.goal ?? "book", reason ?? `this browser’s storage failed (${error.name}).`);
}

async function saveAndTell() {
  clearTimeout(nextTry);
  tabs.onmessage = null;
  latest = undefined;
  try {
    const saved = await watchedSave();
    return saved ? showSaved(saved) : say();
  } catch (error) {
    if (!(error instanceof Setback)) throw error;
    await tryLater(error);
  }
}

async function start() {
  tabs.onmessage = ({ data }) => showProgress(data);
  try {
    await navigator.locks.request(FILES, saveAndTell);
  } catch (error) {
    giveUp(error);
  }
}

/** Settles when the page has asked for all that it needs at first. */
async function loaded() {
  if (document.readyState !== "complete") {
    await new Promise((done) => addEventListener("load", done));
  }
  if (!live) return;
  await (
    await import("../figure/frames.js")
  ).arrived;
  await new Promise((done) => setTimeout(done, 500)); // for a figure in view to ask for Python
}

/** Settles when Python is not downloading, so that saving does not slow it. */
const quiet = () =>
  new Promise((done) => {
    const look = () => isLoading() || done(null);
    python?.addEventListener("state", look);
    python?.addEventListener("progress", look);
    look();
  });

button.addEventListener("click", () => {
  [asked, failed] = [true, false];
  showStart();
  navigator.storage?.persist(); // or the browser may drop the book when space is short
  askForBook().then(start, giveUp);
});

// A file that is not saved yet comes through the service worker. Firefox ends a worker after 30 s
// with no new request, and with it any download that is under way.
setInterval(() => {
  if (!navigator.serviceWorker?.controller) return;
  fetch(import.meta.url, { cache: "force-cache" }).catch(() => {});
}, 1000 * HEARTBEAT);

await loaded();
if (!(await wantsBook().catch(() => false))) await quiet();
addEventListener("online", start);
start();
