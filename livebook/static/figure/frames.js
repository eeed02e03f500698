// The scenes that the build made, one control at a time, for use until Python is up.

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
  /** For each control, the values that have a frame, or will when the file is open. */
  #values;

  /** @param {Description} description */
  constructor(description) {
    this.#description = description;
    this.#values = description.frames?.values ?? {};
  }

  /** Settles when `find` has all that it will ever have. */
  open() {
    return (this.#opened ??= this.#read().catch(() => void (this.#values = {})));
  }

  /**
   * The values that one control can take without Python, while the others stay as they are.
   * @param {string} name
   * @param {Values} values
   */
  along(name, values) {
    return this.#moved(values).every((other) => other === name) ? this.#values[name] : undefined;
  }

  /** @param {Values} values */
  covers(values) {
    const [name] = this.#moved(values);
    return name === undefined || !!this.along(name, values)?.includes(values[name]);
  }

  /**
   * @param {Values} values
   * @returns {Drawing | undefined}
   */
  find(values) {
    const [[name, second], file] = [this.#moved(values), this.#file];
    if (name === undefined) return { scene: this.#description.scene, warnings: [] };
    const frame = file?.frames.find((one) => one.name === name && one.value === values[name]);
    if (!file || !frame || second) return undefined;
    const panels = frame.panels.map((panel) => ({
      ...panel,
      marks: panel.marks.map((index) => file.marks[index]),
    }));
    return { scene: { panels, readout: frame.readout }, warnings: frame.warnings };
  }

  /** @param {Values} values */
  #moved(values) {
    return this.#description.controls
      .filter((control) => JSON.stringify(values[control.name]) !== JSON.stringify(control.default))
      .map(({ name }) => name);
  }

  async #read() {
    const packed = await downloads.get(this.#description.frames?.anchor ?? "");
    const text = packed?.stream().pipeThrough(new DecompressionStream("gzip"));
    this.#file = await new Response(text).json();
  }
}
