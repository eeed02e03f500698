// Ending a worker in WebKit, which cannot do so while the worker stays inside WebAssembly.

import { notify } from "../page/notice.js";

/**
 * @typedef {object} Ending
 * @property {boolean} poll  whether Python must call JavaScript now and then
 * @property {string} [lock]  a lock to hold, which comes free when the worker has really ended
 */

/** Milliseconds that a stopped worker may take to end. */
const GRACE = 10_000;
const LINGERS =
  "The stopped code is still in a long step, which this browser cannot interrupt. " +
  "You can work on, but it uses power until that step ends or you quit the browser.";
const ENDED = "The stopped code has now ended.";

/** Only WebKit's errors have this. Its engine is asked, as any browser on an iPhone may use it. */
const webkit = "line" in new Error();

/**
 * What a new worker must do so that it can be ended. Other engines end one anywhere, and are spared
 * the cost: polling slows Python by a tenth, and a lock can keep a page out of the cache for Back.
 * @returns {Ending}
 */
export const ending = () => ({
  poll: webkit,
  lock: webkit && navigator.locks ? crypto.randomUUID() : undefined,
});

/**
 * One long call in C does not poll. Tell the reader if a worker lingers, for their battery's sake.
 * @param {string} lock  that of a worker which has been told to end
 */
export async function watchEnding(lock) {
  let told = false;
  const timer = setTimeout(() => {
    told = true;
    notify(LINGERS);
  }, GRACE);
  await navigator.locks.request(lock, () => {}).catch(() => {}); // refused where storage is blocked
  clearTimeout(timer);
  if (told) notify(ENDED, true);
}
