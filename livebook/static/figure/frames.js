// The scenes that the build made, each for a set of moved controls, for use until Python is up.

import { page } from "../page/page.js";

/** Python waits no longer than this many milliseconds for the frames to go first. */
const HEAD_START = 5000;

/** @type {Map<string, Promise<Blob | null>>} */
const downloads = new Map();
/** @type {Promise<Blob | null>} */
let queue = Promise.resolve(null);
// One after another, so that the first is not slowed by the rest; a linked figure goes first.
for (const anchor of new Set([location.hash.slice(1), ...Object.keys(page.frames)])) {
  if (!Object.hasOwn(page.frames, anchor)) continue;
  queue = queue.then(async () => (await fetch(page.frames[anchor])).blob()).catch(() => null);
  downloads.set(anchor, queue);
}

/** Settles when a large download would hold up no frames. */
export const arrived = Promise.race([queue, new Promise((done) => setTimeout(done, HEAD_START))]);

export class Frames {
  /** @type {FrameFile | undefined} */
  #file;
  /** @type {Promise<void> | undefined} */
  #opened;
  #description;
  /** The settings that have a frame, or will when the file is open. */
  #settings;

  /** @param {Description} description */
  constructor(description) {
    this.#description = description;
    this.#settings = description.frames?.settings ?? [];
  }

  /** Settles when `find` has all that it will ever have. */
  open() {
    return (this.#opened ??= this.#read().catch(() => void (this.#settings = [])));
  }

  /**
   * The values that a slider has in any frame, in order, and its default.
   * @param {string} name
   */
  along(name) {
    const values = this.#settings.flatMap((moved) =>
      Object.hasOwn(moved, name) ? [moved[name]] : [],
    );
    const start = this.#description.controls.find((control) => control.name === name)?.default;
    if (!values.length) return undefined;
    return [...new Set([start, ...values])].map(Number).sort((a, b) => a - b);
  }

  /** @param {Values} values */
  covers(values) {
    const moved = this.#moved(values);
    return [{}, ...this.#settings].some((other) => same(other, moved));
  }

  /**
   * @param {Values} values
   * @returns {Drawing | undefined}
   */
  find(values) {
    const [moved, file] = [this.#moved(values), this.#file];
    if (same(moved, {})) return { scene: this.#description.scene, warnings: [] };
    const frame = file?.frames.find((one) => same(one.moved, moved));
    if (!file || !frame) return undefined;
    const panels = frame.panels.map((panel) => ({
      ...panel,
      marks: panel.marks.map((index) => file.marks[index]),
    }));
    const { readout, description, warnings } = frame;
    return { scene: { panels, readout, description }, warnings };
  }

  /** @param {Values} values */
  #moved(values) {
    const moved = this.#description.controls.filter(
      (control) => JSON.stringify(values[control.name]) !== JSON.stringify(control.default),
    );
    return Object.fromEntries(moved.map(({ name }) => [name, values[name]]));
  }

  async #read() {
    const packed = await downloads.get(this.#description.frames?.anchor ?? "");
    const text = packed?.stream().pipeThrough(new DecompressionStream("gzip"));
    this.#file = await new Response(text).json();
  }
}

/** @type {(one: Values, other: Values) => boolean} */
const same = (one, other) =>
  Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);
