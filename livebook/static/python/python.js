// The page's one Python: a worker that takes a request at a time, and is replaced to stop it.

import { ending, watchEnding } from "./ending.js";

/**
 * @typedef {object} Job
 * @property {() => object} request  asked for at the last moment, so that it has the newest values
 * @property {string} [sent]  the request, once it has been asked for
 * @property {((output: Output) => void) | undefined} listen  only cells have output
 * @property {(reply: any) => void} resolve
 * @property {(reason: Interruption) => void} reject
 */

/** Why a request got no reply, as a sentence for the reader. */
export class Interruption extends Error {}

export const FAILED = "Python could not be loaded. Check your connection and reload the page.";
const STOPPED = "Stopped. Python was restarted, so its variables were reset.";
const LEFT = "Stopped when you left the page. Python was restarted, so its variables were reset.";
const CRASHED = "Python crashed and was restarted, so its variables were reset.";
const FULL = "Python ran out of memory and was restarted, so its variables were reset.";

/** Sends "progress" while it loads, and "state" when `state` or `runningCell` changes. */
export class Python extends EventTarget {
  /** @type {"off" | "loading" | "ready" | "failed"} */
  state = "off";
  /** The share that has been downloaded. */
  progress = 0;
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Job | undefined} */
  #current;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {string | undefined} the one that the worker holds while it lives */
  #lock;
  #runtime;
  /** @type {Map<string, Uint8Array>} the reader's files, for each new worker */
  files = new Map();

  /** @param {Runtime} runtime */
  constructor({ pyodide, archives, stdlib, size }) {
    super();
    const absolute = (/** @type {string} */ path) => new URL(path, location.href).href;
    this.#runtime = {
      pyodide: absolute(pyodide),
      archives: archives.map(absolute),
      stdlib: absolute(stdlib),
      size,
    };
    addEventListener("pagehide", ({ persisted }) => persisted && this.#leave());
  }

  /** Whether a cell occupies the worker, so that figures must wait. */
  get runningCell() {
    return this.#current?.listen !== undefined;
  }

  /** What a reader who is waiting for it should be told. */
  get news() {
    return this.progress < 0.99
      ? `Loading Python… ${Math.floor(100 * this.progress)}%`
      : "Starting Python…";
  }

  /**
   * @param {Job["request"]} request
   * @param {Job["listen"]} [listen]
   * @returns {Promise<any>}
   */
  ask(request, listen) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ request, listen, resolve, reject });
      if (this.state !== "ready") this.start();
      else if (!this.#current) this.#next();
    });
  }

  start() {
    if (this.#worker) return;
    this.progress = 0;
    try {
      this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    } catch {
      return this.#fail();
    }
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = () => this.#fail();
    const { poll, lock } = ending();
    this.#lock = lock;
    this.#worker.postMessage({ ...this.#runtime, poll, lock });
    this.#become("loading");
  }

  /**
   * Put a file in Python's working folder, or with no `content` take it out.
   * @param {string} name
   * @param {Uint8Array | undefined} content
   */
  give(name, content) {
    if (content) this.files.set(name, content);
    else this.files.delete(name);
    if (this.state === "ready") this.#worker?.postMessage({ name, content });
  }

  /** Give up the request that was begun and all waiting cells. Other figures go to a new worker. */
  stop(reason = STOPPED) {
    this.#end((job) => job.listen !== undefined || job.sent !== undefined, reason);
    this.start();
  }

  /** A page that is kept for Back keeps its worker, and WebKit lets a busy one run on. */
  #leave() {
    if (!this.#current) return;
    if (!this.runningCell) {
      this.#waiting.unshift(this.#current); // a figure is drawn when the reader is back
      this.#current = undefined;
    }
    this.#end((job) => job.listen !== undefined, LEFT);
    this.#become("off");
    addEventListener("pageshow", () => this.start(), { once: true });
  }

  /** @param {{progress?: number, ready?: true, output?: string, reply?: string, failure?: string}} message */
  #receive({ progress, ready, output, reply, failure }) {
    if (progress !== undefined) {
      this.progress = progress;
      this.dispatchEvent(new Event("progress"));
    } else if (output !== undefined) {
      this.#current?.listen?.(JSON.parse(output));
    } else if (reply !== undefined) {
      this.#current?.resolve(JSON.parse(reply));
      this.#next();
    } else if (ready) {
      for (const [name, content] of this.files) this.#worker?.postMessage({ name, content });
      this.#become("ready");
      if (!this.#current) this.#next();
    } else {
      this.#fail(failure);
    }
  }

  #next() {
    const wasRunningCell = this.runningCell;
    const job = (this.#current = this.#waiting.shift());
    if (job) this.#worker?.postMessage((job.sent ??= JSON.stringify(job.request())));
    if (this.runningCell !== wasRunningCell) this.dispatchEvent(new Event("state"));
  }

  #fail(cause = "") {
    if (this.state === "ready") return this.stop(cause.includes("MemoryError") ? FULL : CRASHED);
    this.#end(() => true, FAILED);
    this.#become("failed");
  }

  /**
   * @param {(job: Job) => boolean} dropped
   * @param {string} reason
   */
  #end(dropped, reason) {
    this.#worker?.terminate();
    if (this.#lock) watchEnding(this.#lock);
    for (const job of [this.#current, ...this.#waiting.filter(dropped)]) {
      job?.reject(new Interruption(reason));
    }
    this.#waiting = this.#waiting.filter((job) => !dropped(job));
    this.#worker = this.#lock = this.#current = undefined;
  }

  /** @param {Python["state"]} state */
  #become(state) {
    this.state = state;
    this.dispatchEvent(new Event("state"));
  }
}
